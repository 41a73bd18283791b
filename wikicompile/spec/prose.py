"""A rule's sentences and tables, and whether each can be taken at its word."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from wikicompile.diagnostics import Span
from wikicompile.language.sentences import sentences
from wikicompile.spec import lead_ins
from wikicompile.wikitext.blocks import Block, blocks, is_wiki_marker, marker_style
from wikicompile.wikitext.inline import plain
from wikicompile.wikitext.mask import mask_raw
from wikicompile.wikitext.struck import in_force

_QUOTATION = re.compile(
    r"""\"[^"]*+"|“[^“”]*+”|«[^«»]*+»|\([^()]*+\)|\[[^\[\]]*+\]"""
    r"|(?<!\S)['‘](?=\w)(?:[^'‘’]|(?<=\w)['’](?=\w))*+['’]"
)
_OPENING = re.compile(r"""["“«(\['‘]""")
_DISPLAY_TAG = re.compile(r"<(/?)(?:blockquote|q|pre|code)(?:\s[^<>]*)?>", re.IGNORECASE)


class Standing(IntEnum):
    """From the most binding to the least, so that `max` combines two."""

    FREE = 0
    GOVERNED = 1  # under a condition, such as "While it rains:"
    VOID = 2  # struck through, quoted, repealed or an example


class Statement(NamedTuple):
    """A sentence as it shows. `unstruck` is what of it is not struck through."""

    text: str
    unstruck: str
    standing: Standing
    block: Block
    runs_into_indent: bool = False

    @property
    def is_item(self) -> bool:
        return self.block.kind == "item"


class Prose(NamedTuple):
    statements: list[Statement]
    doubtful_tables: set[int]  # where those start that are struck or under a condition
    governs_subrules: bool


def read_prose(text: str, standing: Standing = Standing.FREE) -> Prose:
    """`standing` is what the rule's heading and ancestors leave it."""
    found = blocks(text)
    unstruck = in_force(text)
    said = list(_statements(text, unstruck, found))
    reaching = {
        index: each
        for index, each in enumerate(said)
        if each.unstruck and (each.runs_into_indent or not lead_ins.stands_alone(each.unstruck))
    }
    if not (reaching or standing) and all(block.kind == "prose" for block in found):
        return Prose(said, set(), governs_subrules=False)
    wording = [each.unstruck for each in reaching.values()]
    if any(map(lead_ins.limits_own_rule, wording)):
        standing = max(standing, Standing.GOVERNED)
    governed = _governed(text, said, found, reaching.keys())
    for index, each in enumerate(said):
        if least := max(standing, Standing.GOVERNED if index in governed else Standing.FREE):
            said[index] = each._replace(standing=max(each.standing, least))
    conditions = [each.block.start for each in reaching.values() if _is_condition(each.unstruck)]
    doubtful = {
        block.start
        for block in found
        if block.kind == "table"
        and (
            standing
            or (conditions and conditions[0] < block.start)
            or not block.span.of(unstruck).strip()
        )
    }
    is_left_open = bool(conditions) and conditions[-1] == found[-1].start
    return Prose(said, doubtful, is_left_open or any(map(lead_ins.limits_subrules, wording)))


def _is_condition(sentence: str) -> bool:
    return lead_ins.introduces(sentence) and lead_ins.sets_condition(sentence)


def _statements(text: str, unstruck: str, found: list[Block]) -> Iterator[Statement]:
    quotations = (
        [Span(*match.span()) for match in _QUOTATION.finditer(mask_raw(text))]
        if _OPENING.search(text)
        else []
    )
    displays = _displays(text) if "<" in text else []
    for block in found:
        for span in sentences(text, block.content) if block.kind != "table" else ():
            if not (shown := plain(source := span.of(text))):
                continue
            if span.of(unstruck) != source:
                rest = plain(span.of(unstruck))
                yield Statement(shown, rest, Standing.VOID, block)
            elif _is_inside(span.start, quotations):
                yield Statement(shown, "", Standing.VOID, block)
            else:
                is_displayed = _is_inside(span.start + 1, displays)
                standing = Standing.GOVERNED if is_displayed else Standing.FREE
                yield Statement(shown, shown, standing, block, "\n:" in source)


def _displays(text: str) -> list[Span]:
    """What is set off from the rule's own words. A rule that is all one such block is its own."""
    return [
        Span(opening.start(), closing.end())
        for opening, closing in pairwise(_DISPLAY_TAG.finditer(text))
        if opening.start() and not opening[1]
    ]


def _is_inside(offset: int, spans: list[Span]) -> bool:
    before = bisect_left(spans, (offset,))
    return before > 0 and offset < spans[before - 1].end


def _governed(
    text: str, said: list[Statement], found: list[Block], reaching: Container[int]
) -> set[int]:
    """The positions of the statements that another may put under a condition."""
    under_ends = _ends_of_what_is_under(text, found)
    governed: set[int] = set()
    reach = above = 0  # blocks that start before `reach`, and statements before `above`
    for index, statement in enumerate(said):
        sentence, block = statement.unstruck, statement.block
        if block.start < reach:
            governed.add(index)
        under_end = under_ends[block]
        ends_block = index + 1 == len(said) or said[index + 1].block is not block
        if ends_block and under_end > block.end and lead_ins.may_govern_list(statement.text):
            reach = max(reach, under_end)
        if index not in reaching:
            continue
        if lead_ins.limits_all_above(sentence):
            above = index
        elif lead_ins.limits_previous(sentence):
            governed.add(index - 1)
        reach = max(reach, _reach(statement, under_end, len(text)))
    return governed.union(range(above))


def _reach(statement: Statement, under_end: int, rule_end: int) -> int:
    """A lead-in governs what is set under it. With nothing there, it has no visible end."""
    sentence, block = statement.unstruck, statement.block
    has_under = under_end > block.end
    if lead_ins.introduces(sentence):
        is_listed = statement.is_item and sentence.endswith(",")
        return under_end if has_under or is_listed else rule_end
    return under_end if statement.runs_into_indent or lead_ins.opens_paragraph(sentence) else 0


def _ends_of_what_is_under(text: str, found: list[Block]) -> dict[Block, int]:
    """For each block, the end of the items, indented lines and tables that hang from it."""
    ends: dict[Block, int] = {}
    parents: dict[tuple[int, str], Block] = {}  # by level, outermost first
    end = 0
    for block in found:
        level = _level(text, block)
        while level in parents or (parents and next(reversed(parents))[0] > level[0]):
            ends[parents.popitem()[1]] = end
        parents[level], end = block, block.end
    return ends | dict.fromkeys(parents.values(), end)


def _level(text: str, block: Block) -> tuple[int, str]:
    """A depth, and a style: (a) hangs from 1. though neither is indented."""
    if block.kind == "table":
        return 1, "table"
    if is_wiki_marker(block.marker):
        return len(block.marker.strip()), ""
    line = text[text.rfind("\n", 0, block.start) + 1 : block.end]
    indent = len(line) - len(line.lstrip(": \t"))
    return indent + bool(block.marker), marker_style(block.marker)
