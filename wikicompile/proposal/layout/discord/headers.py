"""The author-and-time lines that come along when messages are copied out of Discord."""

import re
from typing import NamedTuple

from wikicompile.diagnostics import Span
from wikicompile.wikitext.splice import line_around

_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:[^\S\n]?(?i:[ap]\.?m\.?))?"
_DATE = (
    r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
    r"|(?:[A-Z][a-z]+day, )?(?:[A-Z][a-z]{2,8} \d{1,2},|\d{1,2} [A-Z][a-z]{2,8}) \d{4}"
)
_WHEN = (
    rf"(?:(?P<recent>(?i:today|yesterday|last [a-z]{{3,6}}day) at )"
    rf"|(?P<date>{_DATE}),? (?:at )?)?{_TIME}"
)
_NAME = r"(?![>#*-]+ |\d+\. )(?P<name>[^\s`][^\n`]{0,31}?)"  # Discord allows 32 characters
_TAG = r"(?:✓ ?)?(?:BOT|APP|OP|SYSTEM|SERVER)"
_BADGE = r"\[[^\[\]\n]{1,4}\],?|Role icon, [^\n—]{1,100}?"
_GAP = r"[^\S\n]{0,3}\n?[^\S\n]{0,3}"  # a browser copies each part as a line of its own
_COZY = re.compile(
    rf" {{0,3}}{_NAME}(?P<tags>(?:{_GAP}(?<![A-Z])(?:{_TAG}|{_BADGE})){{0,3}})"
    rf"{_GAP}(?<=\s)(?:—|[–-](?= [A-Za-z]+ at ))(?=\s){_GAP}{_WHEN}[^\S\n]*+$",
    re.MULTILINE,
)
_COMPACT = re.compile(
    rf"\[{_WHEN}\](?:[^\S\n]*+$| ?(?P<tags>{_TAG} ?)?{_NAME}(?: {_TAG})?:(?: |$))", re.MULTILINE
)
_DIVIDER = re.compile(rf"(?:{_DATE}|NEW)(?=\n)")  # between two days, or above what is unread
_NAME_WORDS = 3  # more, before a bare time, is likelier a sentence


class Header(NamedTuple):
    span: Span
    author: str
    is_doubtful: bool = False  # it could as well be a line of the quote that it would end


def header_at(message: str, start: int, authors: set[str], *, in_quote: bool) -> Header | None:
    """`Dawn — 6:00 AM` has a header's form too, so a weak form is judged by its surroundings."""
    divider = _DIVIDER.match(message, start)
    if divider and _COZY.match(message, divider.end() + 1):
        return Header(Span(*divider.span()), "", is_doubtful=True)
    match = _COMPACT.match(message, start) or _COZY.match(message, start)
    if match is None:
        return None
    header = Header(Span(*match.span()), match["name"] or "")
    if match["recent"] or re.search(_TAG, match["tags"] or "") or header.author in authors:
        return header
    if match.re is _COMPACT and (authors or not (in_quote and header.author)):
        return header
    above, below = _neighbours(message, header.span)
    if below is None or any(_COMPACT.match(line) or _COZY.match(line) for line in (above, below)):
        return None  # no message follows it, or it is a line of a timetable
    is_announced = above.endswith(":")
    if match["date"]:
        return header._replace(is_doubtful=in_quote and is_announced)
    if is_announced or len(header.author.split()) > _NAME_WORDS:
        return None
    return header._replace(is_doubtful=in_quote)


def _neighbours(message: str, span: Span) -> tuple[str, str | None]:
    above = line_around(message, span.start - 1).of(message) if span.start else ""
    next_start = line_around(message, span.end).end + 1
    below = line_around(message, next_start).of(message) if next_start < len(message) else None
    return above.removeprefix(">>> ").rstrip(), below
