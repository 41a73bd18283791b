"""The prose, list items and tables of a text, and the paragraphs and lists that they form."""

import re
from functools import cache
from typing import Literal, NamedTuple

from wikicompile.diagnostics import Span
from wikicompile.wikitext.inline import LINE_BREAK, UNSEEN, blanked
from wikicompile.wikitext.mask import COMMENT, OPAQUE, fill, mask
from wikicompile.wikitext.tables import tables

MARKER = re.compile(
    r"(?::*[*#][*#:]*|(?:[-•]|\d{1,3}[.)]|\((?:\d{1,3}|[a-zA-Z]|[ivx]+)\)|[a-z][.)])(?=\s))[ \t]*"
)
_INDENT = re.compile(r"[:;]+[ \t]*")
_NO_WORDS = f" \t\r{COMMENT}{OPAQUE}{UNSEEN}{LINE_BREAK}"
_LABEL = re.compile(r"(?:'''|<(?:b|u|big)>)+[^\n'<.!?]{1,60}(?:'''|</(?:b|u|big)>)+:?(?:<br ?/?>)?")
_LINE = re.compile(r"[^\n]*\n?")


class Block(NamedTuple):
    """A figure is a line with no words: a picture, a template, a dividing line or a tag."""

    kind: Literal["prose", "item", "table", "figure"]
    start: int
    end: int
    marker: str = ""  # with the space after it. Prose has one if it is indented, or a ; term
    attached: bool = False  # no blank line stands between it and the block before

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def is_worded(self) -> bool:
        return self.kind in ("prose", "item")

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
        elif _is_figure(text[start:end]):
            found.append(Block("figure", start, end, attached=attached))
        elif indent := _INDENT.match(masked, start, end):
            found.append(Block("prose", start, end, indent[0], attached))
        elif attached and _runs_on(found[-1], text, Span(start, end)):
            found[-1] = found[-1]._replace(end=end)
        else:
            found.append(Block("prose", start, end, attached=attached))
        attached = True
    return found


def _runs_on(block: Block, text: str, line: Span) -> bool:
    """To MediaWiki an item marked "-" or "1." is prose, which the next line continues."""
    if block.kind == "prose":
        return not (block.marker or is_label(block.span.of(text)) or is_label(line.of(text)))
    starts_afresh = text[line.start].isupper() and text[line.start - 1] == "\n"
    return block.kind == "item" and not (is_wiki_marker(block.marker) or starts_afresh)


def is_label(line: str) -> bool:
    """A few words in bold, which serve as a heading."""
    return line.startswith(("'''", "<")) and _LABEL.fullmatch(line) is not None


def _is_figure(line: str) -> bool:
    return line[:1] in "<[{_-&:" and not blanked(line).lstrip(":").replace("----", "").strip(
        _NO_WORDS + "-" * line.startswith("----")
    )


def lists(found: list[Block]) -> list[list[Block]]:
    """Each run of items, as its outermost items. An item's span takes in those nested under it."""
    runs: list[list[Block]] = []
    style_of = cache(marker_style)
    outer = None  # the style of the run that the block before belongs to
    for block in found:
        if outer and block.attached and block.marker.startswith(":") and block.kind == "prose":
            runs[-1][-1] = runs[-1][-1]._replace(end=block.end)  # indented under its item
        elif block.kind != "item":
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
    """Prose with the list and the indented lines attached to it.

    People disagree on a list after a blank line, and on indented lines: `lists_apart` counts
    each as a paragraph, and otherwise they belong to the prose that introduces them.
    """
    spans: list[Span] = []
    follows_text = False
    for block in found:
        if block.kind == "item":
            belongs = block.attached or not lists_apart
        else:
            belongs = bool(block.marker) and block.attached and not lists_apart
        if belongs and follows_text:
            spans[-1] = Span(spans[-1].start, block.end)
        elif block.is_worded:
            spans.append(block.span)
        follows_text = block.is_worded
    return spans
