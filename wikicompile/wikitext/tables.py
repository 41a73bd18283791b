"""Tables, found line by line as MediaWiki's Parser::handleTables finds them."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from wikicompile.diagnostics import Span
from wikicompile.wikitext.inline import name_key
from wikicompile.wikitext.mask import COMMENT, OPAQUE, fill, mask

_INDENT = rf"^[ \t{COMMENT}]*+"
_FRAME = re.compile(rf"{_INDENT}(?::*+[ \t]*+(\{{\|)|(\|\}}))", re.MULTILINE)
_SEPARATOR = re.compile(rf"{_INDENT}\|-[^\n]*", re.MULTILINE)
_CELL_LINE = re.compile(
    rf"{_INDENT}(\|[-+]?|!)([^\n]*)(?:\n(?![ \t{COMMENT}]*+[|!])[^\n]*)*+", re.MULTILINE
)
_BLANK = f" \t\r\n\u00a0{COMMENT}"


class Cell(NamedTuple):
    """`start` and `end` hold the content. `opening` is just past the bar, before attributes."""

    text: str
    start: int
    end: int
    opening: int
    is_header: bool


class Row(NamedTuple):
    """Whole lines, from the row's |- (which a first row may lack) to the next row's."""

    start: int
    end: int
    cells: list[Cell]

    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]


class Table:
    """`inside` holds the lines between {| and |}. A nested table is part of its cell."""

    def __init__(self, text: str, masked: str, span: Span, inside: Span) -> None:
        self.text = text
        self._masked = masked
        self.span = span
        self.inside = inside
        self.is_closed = inside.end < span.end

    def row_spans(self) -> list[Span]:
        starts = [match.start() for match in _SEPARATOR.finditer(self._masked, *self.inside)]
        return list(map(Span, [self.inside.start, *starts], [*starts, self.inside.end]))

    def row_at(self, span: Span) -> Row:
        return Row(*span, _cells(self.text, self._masked, *span))

    @cached_property
    def rows(self) -> list[Row]:
        """The rows that MediaWiki shows: those with a cell."""
        return [row for row in map(self.row_at, self.row_spans()) if row.cells]

    @cached_property
    def head(self) -> Row | None:
        """The first row, not counting a one-cell title or an empty row above it."""
        rows = (row for row in map(self.row_at, self.row_spans()) if any(row.texts()))
        first = next(rows, None)
        if first is None or len(first.cells) > 1:
            return first
        return next((row for row in rows if len(row.cells) > 1), first)

    @cached_property
    def columns(self) -> list[str]:
        """The name keys of the head's cells."""
        return [name_key(text) for text in self.head.texts()] if self.head else []

    @cached_property
    def records(self) -> list[Row]:
        """The rows under the header that hold anything."""
        if self.head is None:
            return []
        cells = self.head.cells
        is_header = cells[-1].is_header or all(cell.text.startswith("'''") for cell in cells)
        first = self.head.end if is_header else self.head.start
        return [row for row in self.rows if row.start >= first and any(row.texts())]

    def attributes(self) -> Iterator[Span]:
        """What does not show: the {| line, the |- lines and each cell's attributes."""
        yield Span(self.span.start, self.inside.start)
        for separator in _SEPARATOR.finditer(self._masked, *self.inside):
            yield Span(separator.end() - len(separator[0].split("|-", 1)[1]), separator.end())
        for row in self.rows:
            yield from (Span(cell.opening, cell.start) for cell in row.cells)

    def has_merged_cells(self) -> bool:
        spanning = (
            self.text[cell.opening : cell.start] for row in self.records for cell in row.cells
        )
        return any("rowspan" in attributes or "colspan" in attributes for attributes in spanning)


def tables(text: str, masked: str | None = None) -> list[Table]:
    if "{|" not in text:
        return []
    masked = mask(text) if masked is None else masked
    frames: list[tuple[int, int, int]] = []  # start, start of the closing line, end
    nested: list[tuple[Span, str]] = []
    unclosed: list[int] = []
    for line in _FRAME.finditer(masked):
        if line[1]:
            unclosed.append(line.start())
        elif len(unclosed) == 1:
            frames.append((unclosed.pop(), line.start(), line.end()))
        elif unclosed:
            start = unclosed.pop()
            if len(unclosed) == 1:
                nested.append((Span(start, line.end()), OPAQUE))
    if unclosed:
        frames.append((unclosed[0], len(text), len(text)))
    masked = fill(masked, nested)
    return [
        Table(text, masked, Span(start, end), Span(masked.find("\n", start) + 1 or close, close))
        for start, close, end in frames
    ]


def _cells(text: str, masked: str, row_start: int, row_end: int) -> list[Cell]:
    cells = []
    for line in _CELL_LINE.finditer(masked, row_start, row_end):
        bar, content = line.groups()
        if len(bar) > 1:  # the separator, or a caption
            continue
        is_header = bar == "!"
        pieces = (content.replace("!!", "||") if is_header else content).split("||")
        opening, line_end = line.span(2)
        for piece in pieces:
            start, end = opening, opening + len(piece)
            if "|" in piece:
                attributes = piece.partition("|")[0]
                if "[[" not in attributes and "-{" not in attributes:
                    start += len(attributes) + 1
            padded = masked[start : line.end() if end == line_end else end]
            if length := len(padded.strip(_BLANK)):
                start += len(padded) - len(padded.lstrip(_BLANK))
            elif padded[:1] == " ":
                start += 1
            cells.append(
                Cell(text[start : start + length], start, start + length, opening, is_header)
            )
            opening = end + 2
    return cells
