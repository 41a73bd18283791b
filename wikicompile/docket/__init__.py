"""The proposals page: where each proposal stands on it, and the ranges that are claimed."""
