"""Sets aside what MediaWiki's preprocessor does before it looks for headings and tables.

A mask is as long as its text, so an offset found in one is good in the other.
"""

import re
from collections.abc import Iterator

from wikicompile.diagnostics import Span

COMMENT = "\x01"  # invisible: the text around it joins up
OPAQUE = "\x02"  # shows something, but holds no markup of the page's

RAW_TAGS = "nowiki|pre|syntaxhighlight|source|math|gallery|ref|poem|includeonly|templatedata"
_RAW_START = re.compile(rf"<!--|<({RAW_TAGS})(?:\s[^<>]*)?(?<!/)>", re.IGNORECASE)
_BRACES = re.compile(r"\{\{+|\}\}+")


def mask(text: str) -> str:
    """The text with comments, raw tags such as <nowiki>, and templates filled in."""
    masked = mask_raw(text)
    return fill(masked, [(span, OPAQUE) for span in templates(masked)])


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
        if opening[1] is None:
            close = text.find("-->", position)
            position = len(text) if close < 0 else close + 3
            yield Span(opening.start(), position), COMMENT
        elif (tag := opening[1].lower()) not in never_closed:
            if closing := re.compile(rf"</{tag}\s*>", re.IGNORECASE).search(text, position):
                position = closing.end()
                yield Span(opening.start(), position), OPAQUE
            else:
                never_closed.add(tag)


def templates(masked: str, *, nested: bool = False) -> list[Span]:
    """The balanced {{…}} and {{{…}}}, in the order they close. Unclosed braces are text."""
    found: list[Span] = []
    open_runs: list[tuple[int, int]] = []  # where a run starts, and how many braces it has left
    for run in _BRACES.finditer(masked):
        position = run.start()
        if run[0][0] == "{":
            open_runs.append((position, len(run[0])))
            continue
        while open_runs and run.end() - position >= 2:
            start, left = open_runs.pop()
            paired = min(left, run.end() - position, 3)
            left -= paired
            position += paired
            while found and not nested and found[-1].start >= start + left:
                found.pop()
            found.append(Span(start + left, position))
            if left >= 2:
                open_runs.append((start, left))
    return found
