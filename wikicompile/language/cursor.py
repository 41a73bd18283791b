"""A place in a text's tokens, and the few moves from which both grammars are built."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Self, TypeVar

from wikicompile import limits
from wikicompile.diagnostics import Refusal, Span
from wikicompile.language.phrases import END, TOKEN, word_tree
from wikicompile.wikitext.inline import TYPOGRAPHY

T = TypeVar("T")


class NoMatch(Exception):
    """The words here are not what this part of the grammar reads. Another part may read them."""


class Cursor:
    def __init__(self, text: str) -> None:
        self.view = text.translate(TYPOGRAPHY)
        matches = list(TOKEN.finditer(self.view))
        # The empty last token spares every look ahead a bounds check.
        self.words = [match[0].lower() for match in matches] + [""]
        self.starts = [match.start() for match in matches] + [len(text)]
        self.ends = [match.end() for match in matches] + [len(text)]
        self.index = 0
        self.furthest = 0
        self.variables: set[str] = set()
        self._depth = 0

    def word_at(self, index: int) -> str:
        """The token in lower case, or "" past the end of what may be read."""
        return self.words[index]

    @property
    def word(self) -> str:
        return self.word_at(self.index)

    @property
    def next_word(self) -> str:
        return self.word and self.word_at(self.index + 1)

    @property
    def spelling(self) -> str:
        return self.view[self.starts[self.index] : self.ends[self.index]]

    @property
    def offset(self) -> int:
        return self.starts[self.index]

    @property
    def last_end(self) -> int:
        return self.ends[self.index - 1] if self.index else 0

    @property
    def touches(self) -> bool:
        """Whether no space stands between this token and the one before."""
        return self.index > 0 and self.offset == self.last_end

    def span_from(self, index: int) -> Span:
        return Span(self.starts[index], max(self.starts[index], self.last_end))

    def advance(self) -> str:
        spelling = self.spelling
        self.index = min(self.index + 1, len(self.words) - 1)
        return spelling

    def jump(self, offset: int) -> None:
        self.index = min(bisect_left(self.starts, offset), len(self.words) - 1)

    def _end_of(self, phrase: str) -> int | None:
        node, index = word_tree(phrase), self.index
        longest = index if END in node else None
        while self.words[index] in node and self.word_at(index):
            node = node[self.words[index]]
            index += 1
            if END in node:
                longest = index
        return longest

    def at(self, phrase: str) -> bool:
        return self._end_of(phrase) is not None

    def take(self, phrase: str) -> bool:
        """Reads the longest wording of the phrase that stands here, if any does."""
        end = self._end_of(phrase)
        if end is not None:
            self.index = end
        return end is not None

    def expect(self, phrase: str) -> None:
        if not self.take(phrase):
            raise NoMatch

    def pick(self, meanings: Mapping[str, T]) -> T | None:
        """The meaning of the longest phrase that stands here."""
        found, longest = None, self.index
        for phrase, meaning in meanings.items():
            if (end := self._end_of(phrase)) is not None and end > longest:
                found, longest = meaning, end
        self.index = longest
        return found

    def choose(self, meanings: Mapping[str, T]) -> T:
        if (meaning := self.pick(meanings)) is None:
            raise NoMatch
        return meaning

    def attempt(self, read: Callable[[Self], T]) -> T | None:
        """What `read` makes of the words here, or None with nothing read."""
        start = self.index
        try:
            return read(self)
        except NoMatch:
            self.furthest = max(self.furthest, self.index)
            self.index = start
            return None

    def first_of(self, *readers: Callable[[Self], T]) -> T:
        for read in readers:
            if (result := self.attempt(read)) is not None:
                return result
        raise NoMatch

    def after(self, phrase: str, read: Callable[[Self], T]) -> T | None:
        """Reads the phrase and then `read`, or neither."""
        start = self.index
        if self.take(phrase) and (result := self.attempt(read)) is not None:
            return result
        self.index = start
        return None

    def series(self, read: Callable[[Self], T], joint: str = ", [and] | and") -> list[T]:
        found = [read(self)]
        while (another := self.after(joint, read)) is not None:
            found.append(another)
        return found

    def fill(self, slots: T, *readers: Callable[[Self, T], bool]) -> None:
        """Lets each reader fill its slot, in whatever order the words come."""

        def fills(read: Callable[[Self, T], bool]) -> bool | None:
            return self.attempt(lambda cursor: read(cursor, slots))

        while any(map(fills, readers)):
            pass

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self._depth >= limits.NESTING:
            raise too_deep(Span(self.offset, self.ends[self.index]))
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1


def too_deep(span: Span) -> Refusal:
    message = f"this is nested more than {limits.NESTING} deep"
    return Refusal("limit", message, "Split it into simpler sentences.", span)
