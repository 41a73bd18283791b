"""What stands at the edges of a section and is the page's, not the section's text."""

import re

from wikicompile.diagnostics import Span
from wikicompile.wikitext.mask import COMMENT, OPAQUE

_PIECE = re.compile(
    r"\[\[\s*(?:category|(?-i:[a-z]{2}(?:-[a-z]+)?))\s*:[^\[\]\n]*\]\]|__(?-i:[A-Z]{3,30})__"
    r"|<(?:references|section|hr|languages)\b[^<>]*>|</references>|^-{4,}"
    r"|<br\s+(?:clear|style)[^<>]*>|</?translate>"
    r"|<(?:span|div)\s[^<>]*(?:/>|>\s*</(?:span|div)>)"
    r"|(?P<tag><(?P<slash>/?)(?P<name>div|center|blockquote|span|small|big|font)(?:\s[^<>]*)?>)"
    rf"|(?P<hidden>{COMMENT}+)|(?P<opaque>{OPAQUE}+)",
    re.IGNORECASE | re.MULTILINE,
)
_CUE = re.compile(rf"[<{COMMENT}{OPAQUE}]|\[\[|__|----")
_UNSEEN_TEMPLATE = re.compile(r"\{\{\s*(?:anchors?\s*\||DEFAULTSORT:|DISPLAYTITLE:)", re.I)
ANCHOR = re.compile(
    r"\{\{\s*anchors?\s*\|[^{}]*\}\}|<(?:span|div)\s+id\s*=[^<>]*(?:/>|>\s*</(?:span|div)>)", re.I
)


def text_within(source: str, masked: str) -> Span:
    """Where a section's own text is, in what stands under its heading.

    An empty span stands where a text would go: after what is directly under the heading.
    """
    start, end = len(masked) - len(masked.lstrip()), len(masked.rstrip())
    if _CUE.search(masked):
        pieces = _pieces(source, masked)
        for piece in reversed(pieces):
            if masked[piece.end : end].strip():
                break
            end = len(masked[: piece.start].rstrip())
        for piece in pieces if end else ():
            if masked[start : piece.start].strip():
                break
            start = len(masked) - len(masked[piece.end :].lstrip())
    if start >= end:
        return Span(0, 0)
    line_start = masked.rfind("\n", 0, start) + 1
    if not masked[line_start:start].replace(COMMENT, "").strip():
        start = line_start  # indentation is markup
    comments = re.compile(rf"[ \t]*{COMMENT}+").match(masked, end)
    return Span(start, comments.end() if comments and _is_comment(source, comments) else end)


def furniture(source: str, masked: str) -> list[Span]:
    """Each piece of it, at an edge or not."""
    pieces = _pieces(source, masked)
    return [piece for piece in pieces if not source.startswith("<!--", piece.start)]


def _is_comment(source: str, match: re.Match[str]) -> bool:
    run = source[match.start() : match.end()].strip()
    return run.startswith("<!--") and run.endswith("-->")


def _pieces(source: str, masked: str) -> list[Span]:
    found = []
    unmatched = _unmatched_tags(masked) if "<" in masked else set()
    for piece in _PIECE.finditer(masked):
        if piece["tag"] and piece.start() not in unmatched:
            continue
        if piece["opaque"] and not _is_fitting(source, masked, piece):
            continue
        found.append(Span(*piece.span()))
    return found


def _unmatched_tags(masked: str) -> set[int]:
    """Where the tags start whose other end is in another section."""
    unmatched: set[int] = set()
    waiting: dict[str, list[int]] = {}
    for tag in _PIECE.finditer(masked):
        if tag["tag"]:
            opened = waiting.setdefault(tag["name"].lower(), [])
            if not tag["slash"]:
                opened.append(tag.start())
            elif opened:
                opened.pop()
            else:
                unmatched.add(tag.start())
    return unmatched.union(*waiting.values())


def _is_fitting(source: str, masked: str, piece: re.Match[str]) -> bool:
    """A template is furniture if it shows nothing, or has its line to itself."""
    if not source.startswith("{{", piece.start()):
        return False
    start, end = masked.rfind("\n", 0, piece.start()) + 1, masked.find("\n", piece.end())
    rest_of_line = _PIECE.sub("", masked[start : len(masked) if end < 0 else end])
    return not rest_of_line.strip() or bool(_UNSEEN_TEMPLATE.match(source, piece.start()))
