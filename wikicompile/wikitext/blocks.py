"""The prose, list items and tables of a text, and the paragraphs and lists that they form."""

import re
from functools import cache
from typing import Literal, NamedTuple

from wikicompile.diagnostics import Span
from wikicompile.wikitext.mask import COMMENT, OPAQUE, fill, mask
from wikicompile.wikitext.tables import tables

MARKER = re.compile(
    r"(?::*[*#][*#:]*|(?:[-•]|\d{1,3}[.)]|\((?:\d{1,3}|[a-zA-Z]|[ivx]+)\)|[a-z]\))(?=\s))[ \t]*"
)
_LINE = re.compile(r"[^\n]*\n?")


class Block(NamedTuple):
    kind: Literal["prose", "item", "table"]
    start: int
    end: int
    marker: str = ""  # with the space after it
    attached: bool = False  # no blank line stands between it and the block before

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def content(self) -> Span:
        return Span(self.start + len(self.marker), self.end)


def is_wiki_marker(marker: str) -> bool:
    return marker.lstrip(":")[:1] in ("*", "#")


def marker_style(marker: str) -> str:
    """What the markers of sibling items share: (1) and (2) have one style."""
    return re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", re.sub(r"\d+", "1", marker.strip())))


def blocks(text: str) -> list[Block]:
    masked = mask(text)
    table_spans = [table.span for table in tables(text, masked)]
    table_starts = {span.start for span in table_spans}
    found: list[Block] = []
    attached = False
    for line in _LINE.finditer(fill(masked, [(span, OPAQUE) for span in table_spans])):
        content = line[0].replace(COMMENT, " ").rstrip()
        if not content:
            attached = attached and COMMENT in line[0]
            continue
        start, end = line.end() - len(line[0].lstrip()), line.start() + len(content)
        if line.start() in table_starts:
            found.append(Block("table", line.start(), end, attached=attached))
        elif marker := MARKER.match(masked, start, line.end()):
            found.append(Block("item", start, end, marker[0][: end - start], attached))
        elif attached and _runs_on(found[-1]):
            found[-1] = found[-1]._replace(end=end)
        else:
            found.append(Block("prose", start, end, attached=attached))
        attached = True
    return found


def _runs_on(block: Block) -> bool:
    # To MediaWiki an item marked "-" or "1." is prose, which the next line continues.
    return block.kind != "table" and not is_wiki_marker(block.marker)


def lists(found: list[Block]) -> list[list[Block]]:
    """Each run of items, as its outermost items. An item's span takes in those nested under it."""
    runs: list[list[Block]] = []
    style_of = cache(marker_style)
    outer = None  # the style of the run that the block before belongs to
    for block in found:
        if block.kind != "item":
            outer = None
        elif outer is None or _starts_afresh(block.marker, outer):
            runs.append([block])
            outer = style_of(block.marker)
        elif style_of(block.marker) == outer:
            runs[-1].append(block)
        else:
            runs[-1][-1] = runs[-1][-1]._replace(end=block.end)
    return runs


def _starts_afresh(marker: str, outer: str) -> bool:
    return not marker.startswith(outer) and is_wiki_marker(marker) and outer[-1] in "*#:"


def paragraphs(found: list[Block], *, lists_apart: bool) -> list[Span]:
    """Prose with the list attached to it.

    People disagree on a list after a blank line: `lists_apart` counts its items as paragraphs,
    and otherwise they belong to the prose that introduces them.
    """
    spans: list[Span] = []
    previous = None
    for block in found:
        follows_text = previous is not None and previous.kind != "table"
        if block.kind == "item" and follows_text and (block.attached or not lists_apart):
            spans[-1] = Span(spans[-1].start, block.end)
        elif block.kind != "table":
            spans.append(block.span)
        previous = block
    return spans
