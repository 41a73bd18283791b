"""Writes cells, rows and columns in the style of the table that they go into."""

from collections.abc import Sequence
from typing import NamedTuple

from wikicompile.wikitext.markup import within_cell
from wikicompile.wikitext.splice import Splice
from wikicompile.wikitext.tables import Cell, Row, Table

# Straight after a bar, these start a row, a caption or the table's end. A comment may hide one.
_TRAPS = ("-", "+", "}", "<!--")


class RowStyle(NamedTuple):
    one_line: bool = False
    padded: bool = False
    headed: bool = False  # the first cell is a header, on a line of its own

    @classmethod
    def of(cls, text: str, row: Row) -> RowStyle:
        headed = row.cells[0].is_header and not row.cells[-1].is_header
        first, last = row.cells[headed], row.cells[-1]
        telling = [cell for cell in row.cells if cell.text and not cell.text.startswith(_TRAPS)]
        return cls(
            one_line=first is not last and "\n" not in text[first.end : last.opening],
            headed=headed,
            padded=bool(telling) and text[telling[0].start - 1] == " ",
        )

    def row(self, values: Sequence[str]) -> str:
        head = f"!{self._padded(values[0])}\n" * self.headed
        first, *rest = values[self.headed :]
        return f"|-\n{head}|{self._padded(first)}{''.join(map(self.next_cell, rest))}\n"

    def next_cell(self, value: str, bar: str = "|") -> str:
        joint = (" " * self.padded + bar * 2) if self.one_line else "\n" + bar
        return joint + self._padded(value) + " " * (bar == "!" and value.endswith("!"))

    def _padded(self, value: str) -> str:
        needs_space = value.startswith(_TRAPS) or (self.padded and bool(value))
        return " " * needs_space + within_cell(value)


def set_cell(text: str, row: Row, column: int, value: str) -> Splice:
    """Replaces a cell's content, first adding the cells that a short row lacks."""
    if column >= len(row.cells):
        gap = [""] * (column - len(row.cells))
        return _after(text, row, len(row.cells) - 1, [*gap, value])
    cell = row.cells[column]
    value = within_cell(value)
    if value.startswith(("!", "=")) and "\n" in text[cell.opening : cell.start]:
        value = "<nowiki/>" + value  # at the start of a line, it would be a cell or a heading
    if not cell.text and text[cell.start - 1] == "|" and RowStyle.of(text, row).padded:
        value = " " + value
    if not cell.text and text[cell.start - 1 : cell.end + 1] == " |":
        value += " "
    return _kept_apart(text, cell.start, cell.end, value)


def insert_cell(text: str, row: Row, after: int, value: str) -> Splice:
    if after >= len(row.cells):
        return set_cell(text, row, after + 1, value)
    return _after(text, row, after, [value])


def remove_cell(text: str, row: Row, column: int) -> Splice:
    cell = row.cells[column]
    if _has_follower_on_its_line(text, row, column):
        return _kept_apart(text, cell.opening, row.cells[column + 1].opening, "")
    bars = cell.opening - (2 if _follows_on_its_line(text, cell) else 1)
    above = row.start - 1
    return Splice(above + len(text[above:bars].rstrip()), cell.end, "")


def remove_row(table: Table, row: Row) -> Splice:
    """Comments on lines of their own below it stay."""
    return Splice(row.start, table.line_end(row.cells[-1].end), "")


def row_source(text: str, row: Row) -> str:
    """The row's lines, with the |- that a first row may lack."""
    source = text[row.start : row.end]
    return source if source.lstrip().startswith("|-") else "|-\n" + source


def insert_rows(table: Table, offset: int, rows: str) -> Splice:
    """Puts rows, each led by its |-, at the start of a row or the end of the table."""
    follows = table.text[offset : offset + 80].lstrip().startswith(("|-", "|}"))
    return Splice(offset, offset, rows if follows else rows + "|-\n")


def _after(text: str, row: Row, column: int, values: list[str]) -> Splice:
    cell = row.cells[column]
    style = RowStyle.of(text, row)
    if "\n" in text[cell.opening : cell.end]:  # || means nothing on a cell's further lines
        style = style._replace(one_line=False)
    stays_header = row.cells[-1].is_header or _has_follower_on_its_line(text, row, column)
    bar = "!" if cell.is_header and stays_header else "|"
    cells = "".join(style.next_cell(value, bar) for value in values)
    if cell.is_header and not stays_header:  # on a header's line, every cell is a header
        cells = style._replace(one_line=False).next_cell(values[0])
        cells += "".join(map(style.next_cell, values[1:]))
    return _kept_apart(text, cell.end, cell.end, cells)


def _follows_on_its_line(text: str, cell: Cell) -> bool:
    return text[cell.opening - 2] in "|!"


def _has_follower_on_its_line(text: str, row: Row, column: int) -> bool:
    return any(_follows_on_its_line(text, cell) for cell in row.cells[column + 1 : column + 2])


def _kept_apart(text: str, start: int, end: int, new: str) -> Splice:
    """The splice, with a space wherever it would run into its neighbours and make other markup."""
    before, after = text[max(0, start - 3) : start], text[end : end + 4]
    if new and _fuse(new, after):
        new += " "
    return Splice(start, end, " " * _fuse(before, new or after) + new)


def _fuse(left: str, right: str) -> bool:
    return left.endswith(("|", "!", "-->")) and right.startswith(("|", "!", *_TRAPS))
