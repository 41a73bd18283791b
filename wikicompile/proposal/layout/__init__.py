"""How a proposal is laid out: its sentences' edges, its payloads and its remarks."""
