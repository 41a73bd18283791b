"""Where sentences end."""

import re

from wikicompile.diagnostics import Span
from wikicompile.wikitext.mask import COMMENT, mask
from wikicompile.wikitext.splice import trimmed

_STOP = re.compile(rf"""(?<![.!?])[.!?]++["'”’)\]]*+(?=[\s{COMMENT}]++(\S))""")
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|cf|vs|viz|syn|approx|mrs?|ms|dr|st)$", re.IGNORECASE)


def ends_sentence(text: str, stop: int, following: str) -> bool:
    """Whether the full stop at `stop` ends a sentence, given the next word's first letter."""
    return not following.islower() and not _ABBREVIATION.search(text, max(0, stop - 8), stop)


def sentences(text: str, within: Span) -> list[Span]:
    """The sentences of one block of prose."""
    piece = mask(within.of(text))
    stops = [m.end() for m in _STOP.finditer(piece) if ends_sentence(piece, m.start(), m[1])]
    visible = piece.replace(COMMENT, " ")
    spans = (
        trimmed(visible, *ends) for ends in zip([0, *stops], [*stops, len(piece)], strict=True)
    )
    return [Span(within.start + start, within.start + end) for start, end in spans if start < end]
