"""The gamestate page: the board, the players' rows and labelled values."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from wikicompile.diagnostics import Diagnostic, Failure, Source, Span
from wikicompile.game.board import Board
from wikicompile.game.board_table import BoardTable, board_columns
from wikicompile.game.whereabouts import (
    LOCATION,
    Player,
    doubtful_lines,
    doubtful_rows,
    doubtful_spaces,
    players_in,
)
from wikicompile.wikitext.encoding import decode
from wikicompile.wikitext.inline import name_key
from wikicompile.wikitext.mask import mask
from wikicompile.wikitext.outline import headings, trailer_start
from wikicompile.wikitext.splice import Splice, spliced
from wikicompile.wikitext.tables import Table, tables

__all__ = ["LOCATION", "Gamestate", "Player"]

_LINE_BREAK = r"<[bB][rR]\s*/?>"
_LABELLED = re.compile(
    rf"(?:^[*#:;]*+|{_LINE_BREAK})([^:\n|!{{=](?:(?!{_LINE_BREAK})[^:\n]){{0,100}}):(?:''+(?=\s)|</\w+>)?"
    rf"[ \t]*+((?:(?!{_LINE_BREAK})[^\n\x01])*(?!{_LINE_BREAK})[^\s\x01])",
    re.MULTILINE,
)
_HEADER_LINE = re.compile(r"\n[ \t]*+![^\n]*")
_SET_CELL = re.compile(r"\| ?-?\d+ ?(?:\|\||\n\|)[^|\n]+(?:\|\||\n\|) ?\{-?\d")
_TRANSCLUSION = re.compile(r"\{\{\s*[/:][^{}]*\}\}")
_BOARD_PLACE = "{|\n|}"  # stands in for the board, so that the rest is cheap to read again


class Gamestate:
    """`rest` is the page without its board, and is edited as plain text."""

    def __init__(self, page: str | None, blank: Callable[[], str]) -> None:
        self._page = page
        self._blank = blank
        text, self._encoding = decode(page or "")
        self.source = Source("gamestate", text)
        self.board_table = _find_board(self.source)
        self.board = Board(dict(self.board_table.spaces) if self.board_table else {})
        span = self.board_table.table.span if self.board_table else Span(len(text), len(text))
        self._before, self._after = text[: span.start], text[span.end :]

    @property
    def rest(self) -> str:
        return self._before + _BOARD_PLACE * bool(self.board_table) + self._after

    def edit(self, splice: Splice) -> None:
        """Applies a splice to `rest`."""
        if splice.start <= len(self._before):
            self._before = spliced(self._before, [splice])
        else:
            shift = len(self._before) + len(_BOARD_PLACE)
            moved = Splice(splice.start - shift, splice.end - shift, splice.text)
            self._after = spliced(self._after, [moved])

    def checkpoint(self) -> tuple[str, str]:
        return self._before, self._after

    def restore(self, checkpoint: tuple[str, str]) -> None:
        self._before, self._after = checkpoint

    def tables(self) -> list[Table]:
        return [table for table in tables(self.rest) if table.head]

    def labelled(self, label: str) -> list[Span]:
        """The values in `rest` on lines such as "Label: value"."""
        lines = _LABELLED.finditer(mask(self.rest))
        return [Span(*line.span(2)) for line in lines if name_key(line[1]) == name_key(label)]

    def players(self) -> Iterator[Player]:
        for table in self.tables():
            yield from players_in(table)

    def may_stand_on(self, ids: set[int]) -> str | None:
        """A player's name, or the row or line of the page, that may be on one of these spaces."""
        players, text = list(self.players()), self.rest
        found, names = tables(text), [player.name for player in players]
        doubts = chain(
            (player.name for player in players if player.location in ids),
            (row for table in found for row in doubtful_rows(table, ids)),
            doubtful_lines(text, found, ids),
            (f"the page {each}" for each in _TRANSCLUSION.findall(text)),
            doubtful_spaces(self.board_table, ids, names) if self.board_table else (),
        )
        return next(doubts, None) if ids else None

    def page(self) -> str | None:
        if self.board_table:
            return self._encoding.restore(
                self._before + self._table(self.board_table) + self._after
            )
        if not self.board.spaces:
            return None if self._page is None else self._encoding.restore(self._before)
        return self._encoding.restore(self._with_first_board())

    def _table(self, board_table: BoardTable) -> str:
        text, span = board_table.table.text, board_table.table.span
        edited = spliced(text, board_table.splices(self.board))
        return edited[span.start : len(edited) - (len(text) - span.end)]

    def _with_first_board(self) -> str:
        blank = self._blank()
        table = _find_board(Source("the gamestate template", blank))
        if table is None:
            raise Failure(Diagnostic("bad-board", "the gamestate template has no board table"))
        section = spliced(blank, table.splices(self.board))
        text = self._before
        if not text.strip():
            return section
        outline = headings(text)
        end = trailer_start(text, mask(text), outline[-1].line.end if outline else 0)
        return f"{text[:end]}\n\n{section.rstrip()}{text[end:]}"


def _find_board(source: Source) -> BoardTable | None:
    """A board that was overlooked would get a second one below it, so doubt is a fault."""

    def fault(message: str, hint: str, span: Span) -> Failure:
        return Failure(source.locate(Diagnostic("bad-board", message, hint), span))

    masked = mask(source.text)
    found = None
    for table in tables(source.text, masked):
        if columns := board_columns(table):
            if found:
                hint = "Merge them, or rename one's columns."
                raise fault("the page has two board tables", hint, table.span)
            found = BoardTable(table, columns, source)
        elif _resembles_board(table, masked):
            hint = "It needs a table of its own, headed Space, Space Type and Set of Successors."
            raise fault(
                "this looks like the board, but its columns are not found", hint, table.span
            )
    return found


def _resembles_board(table: Table, masked: str) -> bool:
    if len(table.columns) > 2 and any("successor" in column for column in table.columns):
        return True
    if table.columns[:2] in (["space", "spacetype"], ["space", "type"]) or _SET_CELL.search(
        masked, *table.span
    ):
        return True
    # A header further down, or in a nested table.
    return "successors" in "".join(_HEADER_LINE.findall(masked, *table.span)).lower()
