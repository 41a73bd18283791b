"""What a check reports."""

from typing import NamedTuple

from wikicompile.diagnostics import Diagnostic


class Finding(NamedTuple):
    """`subject` tells findings of one code apart, where `spaces` do not."""

    diagnostic: Diagnostic
    spaces: frozenset[int] = frozenset()
    subject: str = ""
