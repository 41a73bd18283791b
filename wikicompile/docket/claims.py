"""The table in which players reserve ranges of ids for their proposals."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from wikicompile import limits
from wikicompile.diagnostics import Span
from wikicompile.wikitext.inline import TYPOGRAPHY, name_key, plain
from wikicompile.wikitext.tables import tables

_ID = rf"-?\d{{1,{limits.DIGITS}}}"
_RANGE = re.compile(rf"({_ID})(?:\s*(?:-|—|\.\.\.?|to|through)\s*({_ID}))?", re.IGNORECASE)
_JOINTS = re.compile(r"(?:[\s,;&]|and|spaces?)*", re.IGNORECASE)
_LINK_TARGET = re.compile(r"\[\[([^\[\]|]+)|\[(https?://[^\s\]]+)")


class Claim(NamedTuple):
    """`ranges` is empty where the cell at `span` cannot be read."""

    ranges: tuple[range, ...]
    reason: str
    proposals: frozenset[str]  # the name keys of what the reason may refer to
    span: Span

    def holds(self, id: int) -> bool:
        return any(id in ids for ids in self.ranges)


def read_claims(page: str) -> list[Claim] | None:
    """None if the page has no table of claims."""
    claims = None
    for table in tables(page):
        if "spaces" in table.columns and "reason" in table.columns:
            claims = claims or []
            columns = table.columns.index("spaces"), table.columns.index("reason")
            for row in (row for row in table.records if len(row.cells) > max(columns)):
                spaces, reason = (row.cells[column] for column in columns)
                names = _names(reason.text)
                keys = frozenset(map(name_key, names))
                span = Span(spaces.start, spaces.end)
                claims.append(Claim(_ranges(spaces.text), names[0], keys, span))
    return claims


def _ranges(cell: str) -> tuple[range, ...]:
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", plain(cell).translate(TYPOGRAPHY))
    if not _JOINTS.fullmatch(_RANGE.sub(" ", text)):
        return ()
    ends = (sorted([int(first), int(last or first)]) for first, last in _RANGE.findall(text))
    return tuple(range(first, last + 1) for first, last in ends)


def _names(reason: str) -> list[str]:
    """The sections or subpages that it links to, and then its words."""
    targets = (unquote(page or url).replace("_", " ") for page, url in _LINK_TARGET.findall(reason))
    return [*(each.rpartition("#" if "#" in each else "/")[2] for each in targets), plain(reason)]
