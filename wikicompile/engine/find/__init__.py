"""Finds what an instruction names: rules, passages and spaces."""
