"""The wordings of instructions. `statements` is the way in."""
