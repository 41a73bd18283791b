"""Carries out each kind of instruction."""
