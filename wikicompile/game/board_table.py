"""The board's table on the gamestate page: read into spaces, and spliced where they change."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from wikicompile import limits
from wikicompile.diagnostics import Code, Diagnostic, Failure, Source, Span
from wikicompile.game.board import BLANK, NO_NOTES, Board, Space
from wikicompile.language.wording import quoted
from wikicompile.wikitext.inline import TYPOGRAPHY, plain
from wikicompile.wikitext.markup import escape
from wikicompile.wikitext.splice import Splice
from wikicompile.wikitext.struck import in_force
from wikicompile.wikitext.table_edits import RowStyle, remove_row, set_cell
from wikicompile.wikitext.tables import Row, Table

_ID = rf"[-+]?[0-9]{{1,{limits.DIGITS}}}"
_ONE_ID = re.compile(_ID)
_THOUSANDS = r"(?<=[0-9]),0[0-9]"  # 666,001 is not the two spaces 666 and 1
_ID_SET = re.compile(
    rf"\{{?\s*+(?:{_ID}(?:(?!{_THOUSANDS})(?:\s*+[,;]\s*+|\s++){_ID})*+\s*+,?|[-∅—]|(?i:none))?"
    r"\s*+\}?"
)
_IDLE_COMMA = re.compile(r"(?:^|(?<=[{,;]))\s*+[,;]")
_KEEPSAKE = re.compile(r"<ref|\{\{[^!\d-]|\[\[(?:file|image):", re.IGNORECASE)
_NAMES = (
    ("space", "id", "spaceid", "identifier", "spaceidentifier"),
    ("spacetype", "type"),
    ("setofsuccessors", "successors", "successor"),
    ("notes", "note", "note(s)", "comments", "remarks"),
)


class Columns(NamedTuple):
    id: int
    type: int
    successors: int
    notes: int | None


def board_columns(table: Table) -> Columns | None:
    """Where the board's columns are, if this table is a board."""
    id, type, successors, notes = (
        next((index for index, column in enumerate(table.columns) if column in names), None)
        for names in _NAMES
    )
    if id is None or type is None or successors is None:
        return None
    return Columns(id, type, successors, notes)


def read_id(wikitext: str) -> int | None:
    digits = _matching(_ONE_ID, wikitext)
    return None if digits is None else int(digits)


def _matching(pattern: re.Pattern[str], wikitext: str) -> str | None:
    """The text if it fits as it is, or else as it shows."""
    if pattern.fullmatch(wikitext):
        return wikitext
    if "<sup" in wikitext:
        return None
    unstruck = in_force(wikitext)
    shown = plain(unstruck).translate(TYPOGRAPHY)
    if unstruck != wikitext:  # a struck number leaves its comma behind
        shown = _IDLE_COMMA.sub("", shown).strip()
    return shown if pattern.fullmatch(shown) else None


def is_struck_by_style(table: Table) -> bool:
    """Whether the attributes of the table, a row or a cell strike it through."""
    return "line-through" in table.span.of(table.text) and any(
        "line-through" in span.of(table.text) for span in table.attributes()
    )


def _at(texts: list[str], column: int | None) -> str:
    return texts[column] if column is not None and column < len(texts) else ""


def _is_divider(row: Row) -> bool:
    return all(cell.is_header for cell in row.cells) and read_id(row.cells[0].text) is None


class BoardTable:
    def __init__(self, table: Table, columns: Columns, source: Source) -> None:
        self.table = table
        self._columns = columns
        self._source = source
        self.rows: dict[int, Span] = {}
        self.spaces: dict[int, Space] = {}
        self._has_dividers = False
        if not table.is_closed:
            hint = "The page may have been cut short. End the table with |}."
            raise self._fault("the board's table is never closed", hint, table.span)
        for row in table.merged_rows:
            if row == table.head or not _is_divider(row):
                hint = "Give each row a cell in each column."
                first = self._cell_span(Span(row.start, row.end), 0)
                raise self._fault("the board's table has merged cells", hint, first)
        if is_struck_by_style(table):
            hint = "Delete what is no longer so, or strike it with <s> and </s>."
            raise self._fault("a style strikes out part of the board's table", hint, table.span)
        self._type_name = cache(lambda cell: plain(in_force(cell)))
        below_head = table.head.end if table.head else 0
        for span in table.row_spans:
            if span.start >= below_head:
                self._read(span)

    def _read(self, row: Span) -> None:
        texts, columns = self.table.texts_at(row), self._columns
        id = read_id(_at(texts, columns.id))
        if id is None:
            is_gone = all(in_force(text).strip() in ("", NO_NOTES) for text in texts)
            if is_gone or _is_divider(self.table.row_at(row)):
                self._has_dividers |= not is_gone
                return
            hint = "Write a whole number, with a space between a bar and a minus sign: “| -5”."
            message = f"{quoted(_at(texts, columns.id))} is not a space's id"
            raise self._fault(message, hint, self._cell_span(row, columns.id))
        if id in self.rows:
            first = self._source.line_of(self.rows[id].start) + 1
            hint = f"The other is at line {first}. Delete one of them."
            raise self._fault(f"space {id} has two rows", hint, self._cell_span(row, columns.id))
        if len(self.rows) >= limits.SPACES:
            raise self._fault(f"a board may have {limits.SPACES:,} spaces", "", row, "limit")
        successors = _matching(_ID_SET, _at(texts, columns.successors))
        if successors is None:
            message = f"the successors of space {id} cannot be read"
            hint = "Write them as {-214, -209}, or {} for none."
            raise self._fault(message, hint, self._cell_span(row, columns.successors))
        self.rows[id] = row
        self.spaces[id] = Space(
            self._type_name(_at(texts, columns.type)) or BLANK,
            frozenset(map(int, _ONE_ID.findall(successors))),
            _at(texts, columns.notes) or NO_NOTES,
        )

    def obstacle(self, board: Board) -> str | None:
        """Why the table cannot safely be turned into this board, if it cannot."""
        others = set(range(len(self.table.columns))).difference(self._columns)
        if board.spaces != self.spaces and any(
            re.search("predec|from$", self.table.columns[i]) for i in others
        ):
            return "the board's table lists predecessors, which would not be kept up to date"
        ids = list(self.rows)
        if ids[1:] and ids == sorted(ids, reverse=True) and board.spaces.keys() - ids:
            return "the board's table descends, so it is not clear where a new row goes"
        if (id := self._new_at_a_divider(board)) is not None:
            return f"space {id} may go above a heading in the board's table, or below it"
        for id in sorted(board.touched & self.rows.keys() & board.spaces.keys()):
            old, new = self._values(self.spaces[id]), self._values(board.spaces[id])
            texts = self.table.texts_at(self.rows[id])
            changed = [column for column in new if new[column] != old[column]]
            if any(_KEEPSAKE.search(_at(texts, i)) for i in changed if i != self._columns.notes):
                return f"space {id} would lose a footnote, a picture or a template"
            if self._columns.type in changed and not self.spaces[id].has_plain_notes:
                return f"the pseudo-type of space {id} cannot be told from its other notes"
            asides = (
                f"{self.table.columns[i]} {_at(texts, i)}"
                for i in others
                if any(map(str.isalnum, _at(texts, i)))
            )
            if self._columns.type in changed and any("pseudo" in each.lower() for each in asides):
                return f"space {id} has a pseudo-type outside the Notes column"
        return None

    def _new_at_a_divider(self, board: Board) -> int | None:
        if not self._has_dividers:
            return None
        ids = sorted(self.rows)
        for id in sorted(board.touched.intersection(board.spaces).difference(ids)):
            around = ids[max(0, bisect_right(ids, id) - 1) :][:2]
            if (
                id > ids[0]
                and around[1:]
                and self.rows[around[0]].end != self.rows[around[1]].start
            ):
                return id
        return None

    def id_span(self, id: int) -> Span:
        return self._cell_span(self.rows[id], self._columns.id)

    def splices(self, board: Board) -> Iterator[Splice]:
        """What turns the table as it was read into this board."""
        old_ids = sorted(self.rows)
        styles: dict[Span, RowStyle] = {}
        for id in sorted(board.touched):
            space = board.spaces.get(id)
            if id in self.rows:
                yield from self._changed_row(id, space)
            elif space:
                rank = bisect_right(old_ids, id)
                offset, neighbour = self._new_row_place(old_ids, rank)
                if neighbour not in styles:
                    styles[neighbour] = RowStyle.of(self.table.text, self.table.row_at(neighbour))
                values = self._values(space) | {self._columns.id: str(id)}
                cells = [values.get(column, "") for column in range(len(self.table.columns))]
                yield Splice(offset, offset, styles[neighbour].row(cells))

    def _new_row_place(self, old_ids: list[int], rank: int) -> tuple[int, Span]:
        """Where a row goes that `rank` rows precede, and the row whose style it takes."""
        if not old_ids:
            head = self.table.head
            return self.table.inside.end, Span(*head[:2]) if head else self.table.inside
        neighbour = self.rows[old_ids[max(0, rank - 1)]]
        return neighbour.end if rank else neighbour.start, neighbour

    def _changed_row(self, id: int, space: Space | None) -> Iterator[Splice]:
        row, old = self.table.row_at(self.rows[id]), self._values(self.spaces[id])
        if space is None:
            yield remove_row(self.table, row)
            return
        for column, value in sorted(self._values(space).items()):
            if value != old[column]:
                yield set_cell(self.table.text, row, column, value)
                if column >= len(row.cells):  # so that the next missing cell is not padded again
                    row = row._replace(
                        cells=row.cells + row.cells[-1:] * (column + 1 - len(row.cells))
                    )

    def _values(self, space: Space) -> dict[int, str]:
        successors = ", ".join(map(str, sorted(space.successors)))
        values = {
            self._columns.type: escape(space.type),
            self._columns.successors: f"{{{successors}}}",
        }
        if self._columns.notes is not None:
            values[self._columns.notes] = space.notes
        return values

    def _cell_span(self, row: Span, column: int) -> Span:
        cell = self.table.row_at(row).cells[: column + 1][-1]
        return Span(cell.start, cell.end)

    def _fault(self, message: str, hint: str, span: Span, code: Code = "bad-board") -> Failure:
        return Failure(self._source.locate(Diagnostic(code, message, hint), span))
