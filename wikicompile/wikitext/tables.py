"""Tables, found line by line as MediaWiki's Parser::handleTables finds them."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from wikicompile.diagnostics import Span
from wikicompile.wikitext.inline import name_key
from wikicompile.wikitext.markup import HTML_TAGS
from wikicompile.wikitext.mask import COMMENT, OPAQUE, fill, mask

_HIDDEN = f"{COMMENT}*+"  # comments go before tables are read, even from inside a token
_LINE_START = rf"\n[ \t{COMMENT}]*+"
_LONE_BAR = rf"\|(?!{_HIDDEN}\|)"
_FRAME = re.compile(
    rf"{_LINE_START}(?:[:{COMMENT}]*+[ \t{COMMENT}]*+(\{{){_HIDDEN}\||\|{_HIDDEN}\}})"
)
_SEPARATOR = re.compile(rf"{_LINE_START}\|{_HIDDEN}-([^\n]*)")
_CELL = re.compile(
    rf"""
    (?: {_LINE_START} (?P<bar> ! | \|(?!{_HIDDEN}[-+]) ) | \|{_HIDDEN}\| )
    (?P<attributes> (?: (?=[^|\n]*+{_LONE_BAR}) (?: (?!\[\[|-\{{) [^|\n] )*+ \| )?+ )
    (?P<content> [^|\n]*+ (?: {_LONE_BAR} [^|\n]*+ )*+ (?: (?!{_LINE_START}[|!]) \n[^\n]*+ )*+ )
    | \n[^\n]*+  # a separator, a caption or stray text, in which || starts no cell
    """,
    re.VERBOSE,
)
_HEADER_LINE = re.compile(rf"({_LINE_START}!)([^\n]*)")
_HEADER_JOINT = re.compile(f"!({_HIDDEN})!")
_TAG_WITH_ATTRIBUTES = re.compile(rf"<(?:{HTML_TAGS})\s[^<>\n]*+>", re.IGNORECASE)
_MERGING = re.compile(r"""(?:row|col)span\s*+=\s*+["']?\s*+(?!1\b)\d""", re.IGNORECASE)
_ROWSPAN = re.compile(r"""rowspan\s*+=\s*+["']?\s*+(?!1\b)(\d{1,4})""", re.IGNORECASE)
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

    @cached_property
    def row_spans(self) -> list[Span]:
        starts = [match.start() + 1 for match in self._find(_SEPARATOR, self.inside)]
        return list(
            map(Span, [self.inside.start, *starts], [*starts, self.inside.end], strict=True)
        )

    def row_at(self, span: Span) -> Row:
        cells, is_header = [], False
        for match, start, end in self._contents(span):
            is_header = match["bar"] == "!" if match["bar"] else is_header
            opening = match.start("attributes")
            cells.append(Cell(self.text[start:end], start, end, opening, is_header))
        return Row(*span, cells)

    def texts_at(self, span: Span) -> list[str]:
        """The row's texts, at half the cost of its cells."""
        return [self.text[start:end] for _, start, end in self._contents(span)]

    def line_end(self, offset: int) -> int:
        """Just past the next line end that is no part of a comment."""
        return self._masked.find("\n", offset) + 1 or len(self._masked)

    def _contents(self, row: Span) -> Iterator[tuple[re.Match[str], int, int]]:
        for match in self._find(_CELL, row):
            if (padded := match["content"]) is not None:
                shown = padded.strip(_BLANK)
                padding = padded.find(shown[0]) if shown else padded.startswith(" ")
                start = match.start("content") + padding
                yield match, start, start + len(shown)

    def _find(self, pattern: re.Pattern[str], lines: Span) -> Iterator[re.Match[str]]:
        # A pattern that starts with the line end above is found far faster than one with ^.
        return pattern.finditer(self._masked, lines.start - 1, lines.end)

    @cached_property
    def rows(self) -> list[Row]:
        """The rows that MediaWiki shows: those with a cell."""
        return [row for row in map(self.row_at, self.row_spans) if row.cells]

    @cached_property
    def head(self) -> Row | None:
        """The first row, not counting a title or an empty row above it."""
        rows = (row for row in map(self.row_at, self.row_spans) if any(row.texts()))
        first = next(rows, None)
        if first is None or any(first.texts()[1:]):
            return first
        wide = next((row for row in rows if len(row.cells) > 1), first)
        return wide if len(first.cells) == 1 or wide.cells[-1].is_header else first

    @cached_property
    def columns(self) -> list[str]:
        """The name keys of the head's cells."""
        return [name_key(text) for text in self.head.texts()] if self.head else []

    @cached_property
    def name_column(self) -> int:
        """The one that says what each row is."""
        return next((i for i, key in enumerate(self.columns) if key in ("name", "player")), 0)

    @cached_property
    def records(self) -> list[Row]:
        """The rows under the header that hold anything."""
        if self.head is None:
            return []
        cells = self.head.cells
        is_header = cells[-1].is_header or all(cell.text.startswith("'''") for cell in cells)
        first = self.head.end if is_header else self.head.start
        return [row for row in self.rows if row.start >= first and any(row.texts())]

    @property
    def has_bands(self) -> bool:
        """Whether some rows head or sum up others."""
        return any(
            len(row.cells) == 1 < len(self.columns)
            or (row.cells[-1].is_header and row != self.head)
            for row in self.records
        )

    @property
    def has_header(self) -> bool:
        return self.records[:1] != [self.head]

    def attributes(self) -> Iterator[Span]:
        """What does not show: the {| line, the |- lines and each cell's attributes."""
        yield Span(self.span.start, self.inside.start)
        yield from (Span(*line.span(1)) for line in self._find(_SEPARATOR, self.inside))
        for row in self.rows:
            yield from (Span(cell.opening, cell.start) for cell in row.cells)

    @cached_property
    def merged_rows(self) -> list[Row]:
        """The head and the records, where a cell of theirs spans columns or rows."""
        if self.head is None or "span" not in self.inside.of(self.text).lower():
            return []
        return [
            row
            for row in [self.head, *self.records]
            if any(_MERGING.search(self.text, cell.opening, cell.start) for cell in row.cells)
        ]

    def tall_cells(self) -> Iterator[Span]:
        """For each cell that spans rows, those rows."""
        for index, row in enumerate(self.rows if self.merged_rows else ()):
            for cell in row.cells:
                if tall := _ROWSPAN.search(self.text, cell.opening, cell.start):
                    yield Span(row.start, self.rows[index : index + max(1, int(tall[1]))][-1].end)

    def is_skewed(self, row: Row) -> bool:
        """Whether a cell's place in the row may not tell its column."""
        is_spanned = any(span.start <= row.start < span.end for span in self.tall_cells())
        return is_spanned or self.head in self.merged_rows or row in self.merged_rows

    def has_merged_cells(self) -> bool:
        return bool(self.merged_rows)


def tables(text: str, masked: str | None = None) -> list[Table]:
    if "|" not in text:
        return []
    masked = mask(text) if masked is None else masked
    frames: list[tuple[int, int, int]] = []  # start, start of the closing line, end
    nested: list[tuple[Span, str]] = []
    unclosed: list[int] = []
    for line in _FRAME.finditer("\n" + masked):
        start, end = line.start(), line.end() - 1
        if line[1]:
            unclosed.append(start)
        elif len(unclosed) == 1:
            frames.append((unclosed.pop(), start, end))
        elif unclosed:
            inner = Span(unclosed.pop(), end)
            if len(unclosed) == 1:
                nested.append((inner, OPAQUE))
    if unclosed:
        frames.append((unclosed[0], len(text), len(text)))
    masked = _with_plain_joints(fill(masked, nested))
    return [
        Table(text, masked, Span(start, end), Span(masked.find("\n", start) + 1 or close, close))
        for start, close, end in frames
    ]


def _with_plain_joints(masked: str) -> str:
    """With || between all cells on one line, and no bar inside an HTML tag."""
    masked = _TAG_WITH_ATTRIBUTES.sub(lambda tag: OPAQUE * len(tag[0]), masked)
    return _HEADER_LINE.sub(lambda line: line[1] + _HEADER_JOINT.sub(r"|\1|", line[2]), masked)
