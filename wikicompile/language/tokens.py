"""A text as words, numbers and marks, each with its place."""

import re
from bisect import bisect_left
from functools import cached_property, lru_cache

from wikicompile.diagnostics import Span
from wikicompile.wikitext.inline import TYPOGRAPHY
from wikicompile.wikitext.mask import COMMENT, OPAQUE

TOKEN = re.compile(rf"[^\W\d_]+|\d+(?:\.\d+)*|'''|''|{OPAQUE}+|[^\s{COMMENT}]")


# A rule of the grammar says how it can start: by words, or by these classes of them.
FIGURES, WORD, CAPITAL, VARIABLE, MASKED = "0 WORD CAPITAL VARIABLE MASKED".split()


def opener(word: str) -> str:
    return FIGURES if word[:1].isdecimal() else MASKED if word[:1] == OPAQUE else word


@lru_cache(maxsize=4096)
def _classes(spelling: str) -> frozenset[str]:
    word = spelling.lower()
    if not word[:1].isalpha():
        return frozenset([opener(word)])
    return frozenset(
        [word, WORD, *[CAPITAL] * spelling[0].isupper(), *[VARIABLE] * (len(word) == 1)]
    )


class Tokens:
    """`words` are in lower case. An empty last one spares every look ahead a bounds check."""

    def __init__(self, text: str, within: Span | None = None) -> None:
        start, end = within or (0, len(text))
        self.view = text if text.isascii() else text.translate(TYPOGRAPHY)
        matches = list(TOKEN.finditer(self.view, start, end))
        self.words = [match[0].lower() for match in matches] + [""]
        self.starts = [match.start() for match in matches] + [end]
        self.ends = [match.end() for match in matches] + [end]

    @cached_property
    def variables(self) -> frozenset[str]:
        """The words, other than single letters, that name a number."""
        return frozenset()

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words)

    @cached_property
    def openers(self) -> list[frozenset[str]]:
        """Each token's word, and the classes that it is in."""
        spellings = (
            self.view[start:end] for start, end in zip(self.starts, self.ends, strict=True)
        )
        found = list(map(_classes, spellings))
        for index in (i for i, word in enumerate(self.words) if word in self.variables):
            found[index] |= {VARIABLE}
        return found

    def spelling_at(self, index: int) -> str:
        return self.view[self.starts[index] : self.ends[index]]

    def is_capital(self, index: int) -> bool:
        return self.spelling_at(index)[:1].isupper()

    def touches_last(self, index: int) -> bool:
        """Whether no space stands between this token and the one before."""
        return index > 0 and self.starts[index] == self.ends[index - 1]

    def span(self, first: int, end: int) -> Span:
        """Of the tokens from `first` up to `end`."""
        start = self.starts[first]
        return Span(start, self.ends[end - 1] if end > first else start)

    def index_at(self, offset: int) -> int:
        """The first token that starts at or after the offset."""
        return min(bisect_left(self.starts, offset), len(self.words) - 1)
