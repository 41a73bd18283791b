"""Holds an edit to the layout around it: what ran on still does, and nothing new is cut."""

import re
from itertools import groupby, pairwise

from wikicompile.wikitext.blocks import MARKER, blocks
from wikicompile.wikitext.inline import blanked
from wikicompile.wikitext.marks import marks

_STOP = re.compile(r"[.!?]\W*\Z")
_JOINS_ON = re.compile(
    r"(?:and|or|but|unless|except|provided|which|who|where|with|without|of|to|for|at|if|until"
    r"|as|so|than)\b|[,;]"
)
_CUT_COUNT = re.compile(r"(?m)^#.*\n(?:(?:[^A-Z#'\n].*)?\n)+#")  # by no new introduction
_SENTENCE_END = re.compile(r"[a-z][.!?] [A-Z]")


def upset_layout(
    before: str, after: str, named: tuple[str, ...], given: tuple[str, ...]
) -> str | None:
    """What is wrong with the text after an edit, to follow “the result”."""
    if before.count("\n") != after.count("\n"):
        if _run_ons(after) < _run_ons(before) - sum(map(_run_ons, named)):
            return "would cut a sentence that runs on through a list or a formula"
        if _fragments(after) > _fragments(before) and not _is_whole(before, named):
            return "would have a part of a sentence as a paragraph"
        if _lone_lead_ins(after) > _lone_lead_ins(before) + sum(map(_lone_lead_ins, given)):
            return "would have words that introduce a list, and no list"
        if _restarts_a_count(before, after, given):
            return "would cut a numbered list in two, so that its numbers start again"
    if _styled_ends(after) > _styled_ends(before) + sum(map(_styled_ends, given)):
        return "would carry bold or italics on into another sentence"
    return None


def _is_whole(text: str, named: tuple[str, ...]) -> bool:
    return not text or any(text.startswith(each) and len(each) > len(text) / 2 for each in named)


def _plain_prose(text: str) -> list[str]:
    return [each.span.of(text) for each in blocks(text) if each.kind == "prose" and not each.marker]


def _run_ons(text: str) -> int:
    """As in “A player who”, a list, and “may trade.”"""
    return sum(
        tail[0].islower() and not _STOP.search(blanked(lead))
        for lead, tail in pairwise(_plain_prose(text))
    )


def _fragments(text: str) -> int:
    prose = _plain_prose(text)
    loose = sum(
        (bool(_JOINS_ON.match(words)) and bool(_STOP.search(above)) and above[0].isupper())
        or (above.endswith(",") and words[0].isupper())
        for above, words in pairwise(prose)
    )
    return loose + sum(words.endswith(",") for words in prose[-1:])


def _lone_lead_ins(text: str) -> int:
    return int(text.rstrip("' \n").endswith(":"))


def _restarts_a_count(before: str, after: str, given: tuple[str, ...]) -> bool:
    """Only a list that the new text itself introduces may start again from 1."""

    def counts(text: str) -> int:
        return sum(
            is_numbered for is_numbered, _ in groupby(line[:1] == "#" for line in text.split("\n"))
        )

    introduced = sum(counts(text) for text in given if not MARKER.match(text))
    return 0 < counts(before) < counts(after) - introduced and bool(_CUT_COUNT.search(after))


def _styled_ends(text: str) -> int:
    if "''" not in text and "<" not in text:
        return 0
    edges = [mark for mark in marks(text) if mark.pair and mark.kind == "style"]
    runs = (
        text[one.end : other.start] for one, other in zip(edges[::2], edges[1::2], strict=False)
    )
    return sum(len(_SENTENCE_END.findall(run)) for run in runs)
