"""Text that is struck through. A reader sees it, and knows that it is not in force."""

import re

from wikicompile.diagnostics import Span
from wikicompile.wikitext.mask import mask_raw

_CUE = re.compile(r"<(?:s|del|strike)[\s>]|line-through|\{\{\s*(?:s|del|strike\w*)\s*\|", re.I)
_TAG = re.compile(r"<(/?)(s|del|strike|span|div|font|p)((?:\s[^<>]*)?)>", re.IGNORECASE)
_TEMPLATE = re.compile(r"\{\{\s*(?:s|del|strike\w*)\s*\|[^{}]*+\}\}", re.IGNORECASE)


def struck_spans(text: str) -> list[Span]:
    """Each struck run with its tags, in order. One that is never closed runs to the end."""
    if not _CUE.search(text):
        return []
    masked = mask_raw(text)
    found: list[Span] = []
    name, start, depth = "", 0, 0
    for tag in _TAG.finditer(masked):
        if depth and tag[2].lower() == name:
            depth += -1 if tag[1] else 1
            if not depth:
                found.append(Span(start, tag.end()))
        elif not depth and not tag[1] and _CUE.search(tag[0]):
            name, start, depth = tag[2].lower(), tag.start(), 1
    if depth:
        found.append(Span(start, len(text)))
    templates = (Span(*match.span()) for match in _TEMPLATE.finditer(without(masked, found)))
    return sorted([*found, *templates])


def without(text: str, spans: list[Span]) -> str:
    """The text with spaces in place of the spans, so that its offsets hold."""
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position:start], " " * (end - start)]
        position = end
    return "".join([*pieces, text[position:]])


def in_force(text: str) -> str:
    """The wikitext with spaces in place of what is struck."""
    return without(text, struck_spans(text))
