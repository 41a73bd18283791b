"""Applies Nomic proposals, written in English, to a wiki's ruleset and board."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wikicompile.api import Result, enact
    from wikicompile.diagnostics import Diagnostic, Failure
    from wikicompile.engine.rulings import Ruling, read_rulings

__version__ = "0.1.0"
__all__ = ["Diagnostic", "Failure", "Result", "Ruling", "enact", "read_rulings"]


def __getattr__(name: str) -> Any:
    # Late, so that a sync with nothing to do never loads the compiler.
    if name not in __all__:
        raise AttributeError(f"module 'wikicompile' has no attribute {name!r}")
    return getattr(import_module("wikicompile.api"), name)


def __dir__() -> list[str]:
    return __all__
