"""Gives list items the wiki's markers, or their numbers as text where the wiki's would differ."""

from dataclasses import dataclass
from typing import NamedTuple

from wikicompile.limits import NESTING
from wikicompile.proposal.layout.discord.lines import Kind, Line


class Marker(NamedTuple):
    text: str
    is_prose: bool = False  # the wiki sees no item, and would run it on with the next line


@dataclass
class _List:
    """Discord counts on from the first number. The wiki counts from 1, anew after any gap."""

    is_numbered: bool
    number: int
    is_counted_alike: bool = True

    @property
    def mark(self) -> str:
        if not self.is_numbered:
            return "*"
        return "#" if self.is_counted_alike else ":"


class _Level(NamedTuple):
    indent: int
    list: _List


def markers(message: str, lines: list[Line]) -> dict[int, Marker]:
    """By the index of each item's line."""
    items: dict[int, tuple[list[_List], int]] = {}
    levels: list[_Level] = []
    numbered: _List | None = None  # the latest at the top level, which may go on after a gap
    for index, line in enumerate(lines):
        if index and line.is_quoted != lines[index - 1].is_quoted and not line.is_blank:
            levels = []
        if line.kind is Kind.ITEM:
            indent = len(line.indent.of(message).expandtabs(4))
            levels = _enter(levels, indent, line.marker, numbered)
            items[index] = [level.list for level in levels], levels[-1].list.number
            numbered = levels[0].list if levels[0].list.is_numbered else numbered
        elif line.kind is not Kind.CONTINUATION:
            levels = []
    return {index: _marker(*item) for index, item in items.items()}


def _enter(levels: list[_Level], indent: int, marker: str, earlier: _List | None) -> list[_Level]:
    """The lists that are open once this item has been counted."""
    outer = [level for level in levels if level.indent < indent][: NESTING - 1]
    is_numbered = marker.endswith(".")
    number = int(marker[:-1]) if is_numbered else 1
    if len(levels) > len(outer) and levels[len(outer)].list.is_numbered == is_numbered:
        own = levels[len(outer)].list
        own.number += 1
    elif earlier and not outer and number == earlier.number + 1 != 1:
        own = earlier
        own.number, own.is_counted_alike = number, False
    else:
        own = _List(is_numbered, number, is_counted_alike=number == 1)
    return [*outer, _Level(indent, own)]


def _marker(path: list[_List], number: int) -> Marker:
    marks = "".join(level.mark for level in path)
    if marks == ":":
        return Marker(f"{number}. ", is_prose=True)
    return Marker(f"{marks} {number}. " if marks.endswith(":") else f"{marks} ")
