"""Applies Nomic proposals, written in English, to a wiki's ruleset and board."""

from wikicompile.version import __version__

# Lazy, so that a sync with nothing to do never loads the compiler.
lazy from wikicompile.api import Result, enact
lazy from wikicompile.diagnostics import Diagnostic, Failure
lazy from wikicompile.engine.rulings import Ruling, read_rulings

__all__ = ["Diagnostic", "Failure", "Result", "Ruling", "__version__", "enact", "read_rulings"]
