"""Sets aside what MediaWiki's preprocessor does before it looks for headings and tables.

A mask is as long as its text, so an offset found in one is good in the other.
"""

import re
from collections.abc import Iterable, Iterator

from wikicompile.diagnostics import Span

COMMENT = "\x01"  # invisible: the text around it joins up
OPAQUE = "\x02"  # shows something, but holds no markup of the page's

RAW_TAGS = "nowiki|pre|syntaxhighlight|source|math|gallery|ref|poem|includeonly|templatedata"
_RAW_START = re.compile(rf"<!--|<({RAW_TAGS})(?:\s[^<>]*)?(?<!/)>", re.IGNORECASE)
_INCLUSION_TAG = re.compile(r"</?(?:noinclude|onlyinclude)\s*>", re.IGNORECASE)
_BRACKETS = re.compile(r"\{\{+|\}\}+|\[\[|\]\]|\n(?=(?P<heading>==[^\n]*))")
# Braces around what cannot be a page's title, such as a set or several lines, show as typed.
_TEMPLATE_NAME = re.compile(
    rf"\{{\{{[\s{COMMENT}]*+(?:[{{:]|[^\n|:{{}}\[\]<>{OPAQUE}]++[\s{COMMENT}]*+(?:[|:]|\}}\}}|\{{\{{))"
)


def mask(text: str) -> str:
    """The text with comments, raw tags such as <nowiki>, and templates filled in."""
    masked = _INCLUSION_TAG.sub(lambda tag: COMMENT * len(tag[0]), mask_raw(text))
    named = (span for span in braced(masked) if _TEMPLATE_NAME.match(masked, span.start))
    return fill(masked, [(span, OPAQUE) for span in outermost(named)])


def mask_raw(text: str) -> str:
    """The text with comments and raw tags filled in."""
    return fill(text.replace(COMMENT, OPAQUE), list(raw_spans(text)))


def fill(text: str, spans: list[tuple[Span, str]]) -> str:
    pieces, position = [], 0
    for (start, end), filler in spans:
        pieces += [text[position:start], filler * (end - start)]
        position = end
    return "".join([*pieces, text[position:]])


def raw_spans(text: str) -> Iterator[tuple[Span, str]]:
    """Each comment and raw tag, with the filler for its kind."""
    never_closed: set[str] = set()  # remembered, or each further one would search the page again
    position = 0
    while opening := _RAW_START.search(text, position):
        position = opening.end()
        tag = (opening[1] or "").lower()
        if tag in never_closed:
            continue
        closer = re.compile(rf"</{tag}\s*>" if tag else "-->", re.IGNORECASE)
        closing = closer.search(text, position)
        is_invisible = tag in ("", "includeonly")
        if closing or is_invisible:
            position = closing.end() if closing else len(text)
            yield Span(opening.start(), position), COMMENT if is_invisible else OPAQUE
        else:
            never_closed.add(tag)


def braced(masked: str) -> Iterator[Span]:
    """The balanced {{…}} and {{{…}}}, in the order they close. Unclosed braces are text."""
    open_runs: list[tuple[int, int]] = []  # where a run starts, and its braces left; a link has 0
    heading = Span(0, 0)  # braces on a heading's line close nothing that was opened above it
    for run in _BRACKETS.finditer(masked) if "{{" in masked else ():
        position = run.start()
        if run["heading"]:
            heading = Span(*run.span("heading"))
        elif run[0][0] in "{[":
            open_runs.append((position, run[0].count("{")))
        elif run[0] == "]]" and open_runs and not open_runs[-1][1]:
            open_runs.pop()
        while run[0][0] == "}" and open_runs and run.end() - position >= 2:
            start, left = open_runs[-1]
            if not left or start < heading.start < position < heading.end:
                break
            paired = min(left, run.end() - position, 3)
            left, position = left - paired, position + paired
            open_runs[-1:] = [(start, left)] * (left >= 2)
            yield Span(start + left, position)


def outermost(spans: Iterable[Span]) -> list[Span]:
    """Of spans that nest, given in the order they close."""
    found: list[Span] = []
    for span in spans:
        while found and found[-1].start >= span.start:
            found.pop()
        found.append(span)
    return found
