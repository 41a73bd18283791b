"""Where sentences end, as a reader judges it, and where readers might differ."""

import re
from collections.abc import Iterator
from enum import IntEnum

from wikicompile.diagnostics import Span
from wikicompile.wikitext.inline import LINE_BREAK, TYPOGRAPHY, UNSEEN, blanked
from wikicompile.wikitext.mask import COMMENT, OPAQUE
from wikicompile.wikitext.splice import trimmed


class Certainty(IntEnum):
    """That a sentence ends at some place."""

    NONE = 0
    POSSIBLE = 1
    LIKELY = 2
    CERTAIN = 3


_CANDIDATE = re.compile(
    rf"""(?P<stop>(?<![.!?])[.!?]++)["')\]{UNSEEN}{OPAQUE}]*+(?=[\s{COMMENT}{LINE_BREAK}])"""
    r"|(?<=[a-z]{3})(?P<unspaced>\.)(?=[A-Z][a-z])"
    rf"|(?P<break>{LINE_BREAK}++)|(?P<line>\n)"
)
_NEXT_WORD = re.compile(rf"""[\s{COMMENT}{LINE_BREAK}{UNSEEN}"'(\[]*+(\w{{1,20}}|\S)""")
_LAST_WORD = re.compile(r"[\w.]{1,20}\Z")
_BEFORE_A_NUMBER = frozenset("no nos min max lvl ca fig vol p pp".split())
_MAY_END = re.compile(r"(?:\b(?:or|votes?|says?) No|\d (?:\w+ )?(?:min|max))\Z", re.IGNORECASE)
_TIME_ZONE = re.compile(r"UTC|[A-Z]{1,3}T")
_LONE_WORD = re.compile(r"(?:\A|[.!?] )[A-Z][a-z]{1,3}\Z")
_ENCLOSED = re.compile(r'\([^()]*\)|\[[^\[\]]*\]|(?<!\w)"(?=\S)[^"]*"')
_NEVER_LAST = frozenset("e.g i.e eg ie cf vs viz syn approx mr mrs ms dr st prof".split())
_ABBREVIATIONS = frozenset(
    "etc inc ltd misc min max no nos pt pts hr hrs sec mins lvl incl excl ca fig vol p pp al avg"
    " est jr sr gov col sen rev adm dept mt lt sgt capt gen jan feb aug sept oct nov dec mon tue"
    " tues wed thu thurs fri".split()
)
_SHORT = 4  # letters. A longer word before a full stop is seldom an abbreviation.


def sentences(text: str, within: Span, least: Certainty = Certainty.LIKELY) -> list[Span]:
    """The sentences of one block of prose, cut wherever an end is at `least` so certain."""
    piece = blanked(within.of(text)).translate(TYPOGRAPHY)
    cuts = [offset for offset, certainty in _ends(piece) if certainty >= least]
    visible = piece.replace(COMMENT, " ").replace(LINE_BREAK, " ")
    spans = (trimmed(visible, *ends) for ends in zip([0, *cuts], [*cuts, len(piece)], strict=True))
    return [
        Span(within.start + start, within.start + end)
        for start, end in spans
        if any(map(str.isalnum, visible[start:end]))
    ]


def end_at_stop(before: str, after: str) -> Certainty:
    """For a full stop that stands between these two texts."""
    following = match[1] if (match := _NEXT_WORD.match(after)) else ""
    word = match[0].lower() if (match := _LAST_WORD.search(before[-20:])) else ""
    opens = not following[:1].islower() and not following[:1].isdigit()
    if word in _NEVER_LAST:
        may_be_last = word in ("st", "dr", "ms") and re.search(r"[A-Z\d]\w* \w\w\Z", before)
        return Certainty.POSSIBLE if may_be_last and opens else Certainty.NONE
    if word in _ABBREVIATIONS or re.fullmatch(r"(?:[a-z]\.)+[a-z]", word):
        if following[:1].islower() or _TIME_ZONE.fullmatch(following):
            return Certainty.NONE
        if following[:1].isdigit():  # “No. 5” runs on, and “5 p.m. 3 votes” may not
            is_a_label = word in _BEFORE_A_NUMBER and not _MAY_END.search(before)
            return Certainty.NONE if is_a_label else Certainty.POSSIBLE
        return Certainty.POSSIBLE if following[1:].isupper() else Certainty.LIKELY
    if len(word) == 1 and before[-1].isupper():  # an initial, or a variable
        return Certainty.LIKELY if opens else Certainty.POSSIBLE
    if opens and _LONE_WORD.search(before):  # “Gov. Smith”
        return Certainty.LIKELY
    if opens or len(word) > _SHORT or word.isdigit():
        return Certainty.CERTAIN
    return Certainty.LIKELY if following[:1].isdigit() else Certainty.POSSIBLE


def ends_in_abbreviation(before: str) -> bool:
    """Whether a full stop after this text need end no sentence."""
    return end_at_stop(before, " a") is Certainty.NONE


def _ends(piece: str) -> Iterator[tuple[int, Certainty]]:
    enclosures = _ENCLOSED.finditer(piece)
    enclosure = next(enclosures, None)
    for match in _CANDIDATE.finditer(piece):
        while enclosure and enclosure.end() <= match.start():
            enclosure = next(enclosures, None)
        before, after = (
            piece[max(0, match.start() - 20) : match.start()],
            piece[match.end() : match.end() + 60],
        )
        certainty = _certainty(match, before, after)
        if enclosure and enclosure.start() < match.start():
            is_inside = match.end() < enclosure.end()
            runs_on = (word := _NEXT_WORD.match(after)) is not None and (
                word[1][0].islower() or word[1] in ",;:-—"
            )
            if is_inside or runs_on:
                certainty = min(certainty, Certainty.POSSIBLE if is_inside else Certainty.NONE)
        yield match.end(), certainty


def _certainty(match: re.Match[str], before: str, after: str) -> Certainty:
    following = word[1] if (word := _NEXT_WORD.match(after)) else ""
    opens = following[:1].isupper() or following[:1] == OPAQUE
    if match["stop"] == ".":
        return end_at_stop(before, after)
    if match["stop"]:  # “Bang! is a game”, and “wait... then go”
        if not opens:
            return Certainty.POSSIBLE
        return Certainty.LIKELY if match["stop"].startswith("..") else Certainty.CERTAIN
    if match["unspaced"]:
        return Certainty.POSSIBLE
    if match["break"]:
        return Certainty.LIKELY if opens else Certainty.POSSIBLE
    # The wiki runs two lines together, but their author may not have meant that.
    is_new = not after[:1].islower() or ":" in after[:25] or before.endswith(":")
    return Certainty.POSSIBLE if is_new else Certainty.NONE
