"""Keeps users' text from acting on the page around it, or on the wiki that saves it."""

import re
from collections import Counter

from wikicompile.diagnostics import Span
from wikicompile.wikitext.mask import (
    COMMENT,
    OPAQUE,
    RAW_TAGS,
    braced,
    fill,
    mask,
    mask_raw,
    outermost,
)
from wikicompile.wikitext.splice import Splice, spliced

# MediaWiki's Sanitizer lets these through, and they stay open until they are closed.
HTML_TAGS = (
    "b|bdi|big|blockquote|center|cite|code|del|div|dl|em|font|h[1-6]|i|ins|kbd|mark|ol|q|s|samp"
    "|small|span|strike|strong|sub|sup|table|tt|u|ul|var"
)
_TAG = re.compile(
    rf"<(/?)({HTML_TAGS}|{RAW_TAGS}|noinclude|onlyinclude)(?:\s[^<>]*)?(?<!/)>", re.IGNORECASE
)
_TABLE_EDGE = re.compile(rf"\n[ \t:{COMMENT}]*+(\{{\||\|\}})")
_SIGNATURE_OR_PIPE_TRICK = re.compile(r"~{3,}|\[\[[^\[\]|\n]+\|\]\]|\[\[\|[^\[\]|\n]+\]\]")
_SUBST = re.compile(rf"\{{\{{\{{?[\s{COMMENT}]*(?:safe)?subst:", re.IGNORECASE)
_LINK = re.compile(r"\[\[(?:[^\[\]|!]|\|(?!\|)|!(?!!))*+\]\]")
_ACTIVE = re.compile(
    r"[\[\]{}|<>&=]|'(?=')|^'|'$|~(?=~)|_(?=_)|!(?=!)|^[-*#:;!+]"
    # Any word may be a protocol, since a wiki can add its own. What follows the text is unknown.
    r"|:(?=//)|(?<=[^\W\d]):(?! )"
    r"|(?=(?:RFC|PMID|ISBN)(?: \d|$))."  # magic links
)


def imbalance(text: str) -> Counter[str]:
    """How many of each kind of markup the text leaves open. A stray close counts -1."""
    masked = mask_raw(f"\n{text}\n")
    masked = fill(masked, [(span, OPAQUE) for span in outermost(braced(masked))])
    left_open = Counter({"<!--": int(masked.endswith(COMMENT)), "{{": masked.count("{{")})
    for slash, tag in _TAG.findall(masked):
        left_open[f"<{tag.lower()}>"] += -1 if slash else 1
    for edge in _TABLE_EDGE.findall(masked):
        left_open["{|"] += 1 if edge == "{|" else -1
    return Counter({kind: count for kind, count in left_open.items() if count})


def inert(text: str) -> str:
    """The wikitext with what a save would expand (~~~~, subst:, the pipe trick) in <nowiki>."""
    masked = mask_raw(text)
    spans = [Span(*match.span()) for match in _SIGNATURE_OR_PIPE_TRICK.finditer(masked)]
    spans += [span for span in braced(masked) if _SUBST.match(masked, span.start)]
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
