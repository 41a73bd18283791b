"""Writes runs as wikitext, escaping only what the wiki would otherwise act on."""

import re
from collections.abc import Iterator
from itertools import takewhile

from wikicompile.proposal.layout.discord.inline import CODE, DISCORD_ONLY, LINK_END, Run, Style
from wikicompile.proposal.layout.discord.message import Piece

_ACTIVE = re.compile(
    r"''+|\{\{+|\}\}+|~(?=~~)|`(?=``)|_(?=_[a-z]++__)|&(?=#?\w++;)"
    r"|\[(?=\[|//|[a-z]++://|(?:bitcoin|geo|magnet|mailto|matrix|news|sips?|sms|tel|urn|xmpp):\S)"
    r"|<(?=!--|/?(?:[a-z]{2}|h[1-6]|[bipqsu]\b))",
    re.IGNORECASE,
)
_ACTIVE_IN = {
    CODE.closer: re.compile(r":(?=//)"),
    DISCORD_ONLY.closer: re.compile(r"[<>|]"),
    LINK_END: re.compile(r"[\[\]]"),
}
# What the wiki acts on at the start of a line, and what would be taken for a payload or a row.
STARTS_LINE = re.compile(r"[:*;#=>]|-(?=---)|\{(?=\|)")
STARTS_QUOTED_LINE = re.compile(r"[:*;#=|!\s]|-(?=---)|\{(?=\|)")


def write(runs: list[Run], at_start: re.Pattern[str] | None = None) -> list[Piece]:
    """One line's worth, with each style closed, since the wiki ends bold at a line's end."""
    parts = list(_with_markup(runs))
    line = "".join(part.text for part in parts)
    # Found in the whole line, since text may be harmless until it touches markup: ''Ann'''s.
    active = _offsets(_ACTIVE, line)
    if at_start and at_start.match(line):
        active.add(0)
    pieces: list[Piece] = []
    offset = 0
    for part in parts:
        if isinstance(part, Run):
            indices = {index for index in range(len(part.text)) if offset + index in active}
            pieces += _escaped(part, indices)
        else:
            pieces.append(part)
        offset += len(part.text)
    return pieces


def _with_markup(runs: list[Run]) -> Iterator[Run | Piece]:
    styles: tuple[Style, ...] = ()
    end = 0
    for run in runs:
        pairs = zip(styles, run.styles, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        closers = _closers(styles[shared:])
        openers = "".join(style.opener for style in run.styles[shared:])
        if closers.endswith("'") and openers.startswith("'"):
            closers += "<nowiki/>"  # the wiki would have to guess what the apostrophes mean
        if closers:
            yield Piece.added(closers, end)
        if openers:
            yield Piece.added(openers, run.origin.start)
        yield run
        styles, end = run.styles, run.origin.end
    yield Piece.added(_closers(styles), end)


def _closers(styles: tuple[Style, ...]) -> str:
    return "".join(style.closer for style in reversed(styles))


def _offsets(pattern: re.Pattern[str], text: str) -> set[int]:
    return {offset for match in pattern.finditer(text) for offset in range(*match.span())}


def _escaped(run: Run, indices: set[int]) -> Iterator[Piece]:
    for style in run.styles:
        if style.closer in _ACTIVE_IN:
            indices = indices | _offsets(_ACTIVE_IN[style.closer], run.text)
    if not indices:
        yield Piece(run.text, run.origin)
        return
    characters = [f"&#{ord(c)};" if i in indices else c for i, c in enumerate(run.text)]
    if run.is_verbatim:
        whole = Piece(run.text, run.origin)
        yield from (Piece(text, whole.origin_of(index)) for index, text in enumerate(characters))
    else:
        yield Piece("".join(characters), run.origin)
