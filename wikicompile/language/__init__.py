"""Sentences, tokens, numbers and arithmetic: what the spec's and the proposals' grammars share."""
