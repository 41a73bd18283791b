"""Checks that know no grammar. They compare text before and after, and block what is amiss."""
