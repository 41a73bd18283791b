"""A place in a text's tokens, for reading that has one way forward: numbers, and the spec."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Self

from wikicompile import limits
from wikicompile.diagnostics import Refusal, Span
from wikicompile.language.phrases import longest
from wikicompile.language.tokens import Tokens


class NoMatch(Exception):
    """The words here are not what this part of the grammar reads. Another part may read them."""


class Cursor:
    def __init__(self, text: str | Tokens, index: int = 0) -> None:
        self.tokens = Tokens(text) if isinstance(text, str) else text
        self.view, self.words = self.tokens.view, self.tokens.words
        self.index = index
        self._depth = 0

    @property
    def word(self) -> str:
        return self.words[self.index]

    @property
    def next_word(self) -> str:
        return self.word and self.words[self.index + 1]

    @property
    def spelling(self) -> str:
        return self.tokens.spelling_at(self.index)

    @property
    def offset(self) -> int:
        return self.tokens.starts[self.index]

    @property
    def last_end(self) -> int:
        return self.tokens.ends[self.index - 1] if self.index else 0

    @property
    def touches(self) -> bool:
        return self.tokens.touches_last(self.index)

    def span_from(self, index: int) -> Span:
        return self.tokens.span(index, self.index)

    def advance(self) -> str:
        spelling = self.spelling
        self.index = min(self.index + 1, len(self.words) - 1)
        return spelling

    def at(self, phrase: str) -> bool:
        return longest(phrase, self.words, self.index) is not None

    def take(self, phrase: str) -> bool:
        """Reads the longest wording of the phrase that stands here, if any does."""
        end = longest(phrase, self.words, self.index)
        if end is not None:
            self.index = end
        return end is not None

    def expect(self, phrase: str) -> None:
        if not self.take(phrase):
            raise NoMatch

    def pick[T](self, meanings: Mapping[str, T]) -> T | None:
        """The meaning of the longest phrase that stands here."""
        found, furthest = None, self.index
        for phrase, meaning in meanings.items():
            if (end := longest(phrase, self.words, self.index)) is not None and end > furthest:
                found, furthest = meaning, end
        self.index = furthest
        return found

    def choose[T](self, meanings: Mapping[str, T]) -> T:
        if (meaning := self.pick(meanings)) is None:
            raise NoMatch
        return meaning

    def attempt[T](self, read: Callable[[Self], T]) -> T | None:
        """What `read` makes of the words here, or None with nothing read."""
        start = self.index
        try:
            return read(self)
        except NoMatch:
            self.index = start
            return None

    def first_of[T](self, *readers: Callable[[Self], T]) -> T:
        for read in readers:
            if (result := self.attempt(read)) is not None:
                return result
        raise NoMatch

    def after[T](self, phrase: str, read: Callable[[Self], T]) -> T | None:
        """Reads the phrase and then `read`, or neither."""
        start = self.index
        if self.take(phrase) and (result := self.attempt(read)) is not None:
            return result
        self.index = start
        return None

    def series[T](self, read: Callable[[Self], T], joint: str = ", [and] | and") -> list[T]:
        found = [read(self)]
        while (another := self.after(joint, read)) is not None:
            found.append(another)
        return found

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self._depth >= limits.NESTING:
            raise too_deep(self.tokens.span(self.index, self.index + 1))
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1


def too_deep(span: Span) -> Refusal:
    message = f"this is nested more than {limits.NESTING} deep"
    return Refusal("limit", message, "Split it into simpler sentences.", span)
