"""Wikitext as spans into its source, so that what no edit touches is copied byte for byte."""
