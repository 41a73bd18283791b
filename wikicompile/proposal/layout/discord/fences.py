"""Writes a code fence: in a quote it is code, and elsewhere it gives wikitext exactly."""

import re
from collections.abc import Iterator

from wikicompile.diagnostics import Span
from wikicompile.proposal.layout.discord.breaks import deliberate_breaks
from wikicompile.proposal.layout.discord.inline import DISCORD_ONLY, Run
from wikicompile.proposal.layout.discord.lines import QUOTE_MARK, Fence
from wikicompile.proposal.layout.discord.message import Piece
from wikicompile.proposal.layout.discord.writing import STARTS_QUOTED_LINE, write

_VERBATIM_TAGS = "pre|nowiki|math|gallery|poem|syntaxhighlight|source|table|ol|ul"
_OPENS = re.compile(rf"^[\s:]*+\{{\||\{{\{{|<!--|<(?:{_VERBATIM_TAGS})\b[^<>/]*+>", re.IGNORECASE)
_CLOSES = re.compile(rf"^\s*+\|\}}|\}}\}}|-->|</(?:{_VERBATIM_TAGS})>", re.IGNORECASE)
_ITEM = re.compile(r"[*#:;]")
_LINKS = re.compile(r"\[\[[^\[\]]*+\]\]|\{\{[^{}]*+\}\}")
_BLOCK_TAG = r"</?(?:br|hr|p|div|blockquote|center|li|references|h[1-6])\b[^<>]*+>"
_STRUCTURE = re.compile(rf"^(?:[=!|]|----|__[A-Z]+__|<!--|{_BLOCK_TAG})|\|\||{_BLOCK_TAG}$")
# The wiki would show neither the colours of a diff nor the nesting of dashes.
_UNWRITABLE = re.compile(
    r"```(?:diff|patch)\n(?s:.*?)^([-+].*)|^[-•] .*\n[ \t]+([-•] .*)|^-.*\n(\+.*)"
    r"|```(?:md|markdown)\n(?s:.*?)^(#+ .*)",
    re.MULTILINE,
)
_FURNITURE = re.compile(r"\{\{.*\}\}|\[\[(?:Category|File|Image):.*\]\]", re.IGNORECASE)


def as_wikitext(message: str, fence: Fence) -> Iterator[Piece]:
    spans = list(_code_lines(message, fence))
    if shape := _UNWRITABLE.search(message, *fence.whole):
        start, end = shape.span(shape.lastindex or 0)
        yield Piece(message[fence.whole.start : start], Span(fence.whole.start, start))
        yield from write([Run(message[start:end], Span(start, end), (DISCORD_ONLY,))])
        yield Piece(message[end : fence.whole.end], Span(end, fence.whole.end))
        return
    breaks = deliberate_breaks(list(_prose([span.of(message) for span in spans])))
    start = fence.whole.start
    for span, is_broken in zip(spans, breaks, strict=True):
        if is_broken:
            yield Piece(message[start : span.end], Span(start, span.end))
            yield Piece.added("<br>", span.end)
            start = span.end
    yield Piece(message[start : fence.whole.end], Span(start, fence.whole.end))


def as_code(message: str, fence: Fence) -> Iterator[Piece]:
    yield Piece("<pre>", Span(fence.whole.start, fence.code.start))
    end = None
    for span in _code_lines(message, fence):
        if end is not None:
            yield Piece("\n", Span(end, end + 1))
            yield Piece("> ", Span(end + 1, span.start))
        yield from write([Run(span.of(message), span)], STARTS_QUOTED_LINE)
        end = span.end
    yield Piece("</pre>", Span(fence.code.end, fence.whole.end))


def _code_lines(message: str, fence: Fence) -> Iterator[Span]:
    start = fence.code.start
    for text in fence.code.of(message).split("\n"):
        is_marked = fence.has_quote_marks and start > fence.code.start
        mark = QUOTE_MARK.match(text) if is_marked else None
        yield Span(start + (mark.end() if mark else 0), start + len(text))
        start += len(text) + 1


def _prose(lines: list[str]) -> Iterator[str]:
    """Each line that is plain prose, and an empty one for each that the wiki lays out itself."""
    depth = 0
    in_item = False
    for line in lines:
        text = line.strip()
        was_open = depth > 0
        depth = max(0, depth + len(_OPENS.findall(line)) - len(_CLOSES.findall(line)))
        in_item = bool(_ITEM.match(text)) or (in_item and line[:1].isspace())
        is_structure = _FURNITURE.fullmatch(text) or _STRUCTURE.search(_LINKS.sub("link", text))
        yield "" if was_open or depth or in_item or is_structure else text
