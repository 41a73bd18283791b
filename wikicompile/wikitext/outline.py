"""Headings, the sections under them, and the trailer that belongs to no section."""

import re
from typing import NamedTuple

from wikicompile.diagnostics import Span
from wikicompile.wikitext.markup import imbalance
from wikicompile.wikitext.mask import COMMENT, mask
from wikicompile.wikitext.splice import Splice, spliced, trimmed

DEEPEST = 6

_CANDIDATE = re.compile(rf"\n{COMMENT}*+(=[^\n]*)")
_TRAILER_PIECE = re.compile(
    rf"\[\[\s*category\s*:[^\[\]\n]*\]\]|__[a-z]+__|</(\w+)\s*>|{COMMENT}+",
    re.IGNORECASE,
)


class Heading(NamedTuple):
    level: int
    line: Span
    title: Span


def headings(text: str, masked: str | None = None) -> list[Heading]:
    found = []
    for match in _CANDIDATE.finditer("\n" + (mask(text) if masked is None else masked)):
        line = match[1].rstrip(f" \t\r{COMMENT}")
        opening, closing = len(line) - len(line.lstrip("=")), len(line) - len(line.rstrip("="))
        if level := min(opening, closing, DEEPEST, (len(line) - 1) // 2):
            start = match.start(1) - 1
            title = trimmed(text, start + level, start + len(line) - level)
            found.append(Heading(level, Span(match.start(), match.end() - 1), title))
    return found


def section_ends(outline: list[Heading], page_end: int) -> list[int]:
    """Where each heading's section ends, its subsections included."""
    ends = [page_end] * len(outline)
    unended: list[int] = []
    for index, heading in enumerate(outline):
        while unended and outline[unended[-1]].level >= heading.level:
            ends[unended.pop()] = heading.line.start
        unended.append(index)
    return ends


def relevelled(text: str, by: int) -> str:
    """The text with each heading `by` levels deeper."""
    splices = []
    for level, _, title in headings(text):
        old, new = "=" * level, "=" * min(DEEPEST, level + by)
        for start in (text.rindex(old, 0, title.start), text.index(old, title.end)):
            splices.append(Splice(start, start + level, new))
    return spliced(text, splices)


def trailer_start(text: str, masked: str, last_section: int) -> int:
    """Where the page's closing category links and tags begin, with the line ends before them."""
    start = position = len(text)
    stray = imbalance(text[last_section:])
    for piece in reversed(list(_TRAILER_PIECE.finditer(masked, last_section))):
        if masked[piece.end() : position].strip():
            break
        if tag := (piece[1] or "").lower():
            if stray[f"<{tag}>"] >= 0:  # it closes something in the section itself
                break
            stray[f"<{tag}>"] += 1
        position = piece.start()
        if not text.startswith("<!--", position):
            start = position
    return max(last_section, len(text[:start].rstrip("\r\n")))
