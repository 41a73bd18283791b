"""Finds where a quotation, a bracket or a block ends."""

import re
from collections.abc import Callable

from wikicompile import limits
from wikicompile.diagnostics import Span

_QUOTE = re.compile('"')
_APOSTROPHE = re.compile("(?<!')'(?!')")
_PAIRS = {
    "(": re.compile(r"(\()|\)"),
    "[": re.compile(r"(\[)|\]"),
    "{": re.compile(r"(\{)|\}"),
    "<": re.compile(r"(<blockquote(?:\s[^<>]*)?>)|</blockquote\s*>", re.IGNORECASE),
}
_TABLE_EDGE = re.compile(r"^[ \t:]*+(?:(\{\|)|\|\})", re.MULTILINE)


def _closer(
    marks: re.Pattern[str], view: str, start: int, depth_change: Callable[[re.Match[str]], int]
) -> Span | None:
    # Giving up at a depth keeps a text full of unclosed openers from being scanned once for each.
    depth = 1
    for mark in marks.finditer(view, start):
        depth += depth_change(mark)
        if depth == 0:
            return Span(*mark.span())
        if depth > limits.NESTING:
            break
    return None


def _by_group(mark: re.Match[str]) -> int:
    return 1 if mark[1] else -1


def closing_bracket(view: str, opener: Span) -> Span | None:
    """For (, [, { and <blockquote>."""
    return _closer(_PAIRS[view[opener.start]], view, opener.end, _by_group)


def closing_table(view: str, opener: Span) -> Span | None:
    return _closer(_TABLE_EDGE, view, opener.end, _by_group)


def closing_quote(view: str, original: str, opener: int) -> Span | None:
    """A straight quote opens or closes by what stands beside it, as a typesetter reads it."""

    def depth_change(mark: re.Match[str]) -> int:
        at = mark.start()
        before, after = view[at - 1], view[at + 1 : at + 2] or " "
        if original[at] == "”":
            return -1
        if mark[0] == "'" and before.isalnum() and after.isalnum():
            return 0
        opens = (before.isspace() or before in "([{|=>" or at == opener + 1) and (
            after.isalnum() or after in "([{'#*-+"
        )
        return 1 if original[at] == "“" or opens else -1

    return _closer(_QUOTE if view[opener] == '"' else _APOSTROPHE, view, opener + 1, depth_change)
