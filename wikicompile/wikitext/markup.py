"""Keeps users' text from acting on the page around it, or on the wiki that saves it."""

import re
from collections import Counter

from wikicompile.diagnostics import Span
from wikicompile.wikitext.mask import COMMENT, OPAQUE, RAW_TAGS, fill, mask, mask_raw, templates
from wikicompile.wikitext.splice import Splice, spliced

# MediaWiki's Sanitizer lets these through, and they stay open until they are closed.
HTML_TAGS = (
    "b|bdi|big|blockquote|center|cite|code|del|div|dl|em|font|h[1-6]|i|ins|kbd|mark|ol|q|s|samp"
    "|small|span|strike|strong|sub|sup|table|tt|u|ul|var"
)
_PAIRED = re.compile(
    rf"<(?P<slash>/?)(?P<tag>{HTML_TAGS}|{RAW_TAGS}|noinclude|onlyinclude)(?:\s[^<>]*)?(?<!/)>"
    r"|(?P<braces>\{\{|\}\})|^[ \t:]*+(?P<table>\{\||\|\})",
    re.IGNORECASE | re.MULTILINE,
)
_SIGNATURE_OR_PIPE_TRICK = re.compile(r"~{3,}|\[\[[^\[\]|\n]+\|\]\]|\[\[\|[^\[\]|\n]+\]\]")
_SUBST = re.compile(rf"\{{\{{+[\s{COMMENT}]*(?:safe)?subst:", re.IGNORECASE)
_LINK = re.compile(r"\[\[[^\[\]\n]*\]\]")
_ACTIVE = re.compile(r"[\[\]{}|<>&=]|'(?=')|^'|'$|~(?=~)|_(?=_)|!(?=!)|:(?=//)|^[-*#:;!+]")


def imbalance(text: str) -> Counter[str]:
    """How many of each kind of markup the text leaves open. A stray close counts -1."""
    masked = mask(text + "\n")
    left_open: Counter[str] = Counter()
    if masked.endswith(COMMENT):
        left_open["<!--"] = 1
    for match in _PAIRED.finditer(masked):
        if match["tag"]:
            left_open[f"<{match['tag'].lower()}>"] += -1 if match["slash"] else 1
        elif match["braces"]:
            left_open["{{"] += 1 if match["braces"] == "{{" else 0
        else:
            left_open["{|"] += 1 if match["table"] == "{|" else -1
    return left_open


def inert(text: str) -> str:
    """The wikitext with what a save would expand (~~~~, subst:, the pipe trick) in <nowiki>."""
    masked = mask_raw(text)
    spans = [Span(*match.span()) for match in _SIGNATURE_OR_PIPE_TRICK.finditer(masked)]
    spans += [span for span in templates(masked, nested=True) if _SUBST.match(masked, span.start)]
    splices: list[Splice] = []
    for span in sorted(spans):
        if not splices or span.start >= splices[-1].end:
            splices.append(Splice(*span, f"<nowiki>{span.of(text).replace('<', '&lt;')}</nowiki>"))
    return spliced(text, splices)


def escape(text: str) -> str:
    """Plain text as one line of wikitext that shows just that, in a cell or a link's label."""
    return _ACTIVE.sub(lambda match: f"&#{ord(match[0])};", " ".join(text.split()))


def within_cell(wikitext: str) -> str:
    """The wikitext on one line, with no bar that a table would take for its own."""
    line = " ".join(wikitext.split("\n"))
    if "|" not in line and "!!" not in line:
        return line
    masked = mask(line)
    masked = fill(masked, [(Span(*link.span()), OPAQUE) for link in _LINK.finditer(masked)])
    bars = re.finditer(r"\||!(?=!)", masked)
    return spliced(line, (Splice(*bar.span(), f"&#{ord(bar[0])};") for bar in bars))
