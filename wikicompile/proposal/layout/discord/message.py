"""Converted wikitext, and the way back from it to what was typed."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple, Self

from wikicompile.diagnostics import Span


class Piece(NamedTuple):
    """Wikitext and its source. Where they are as long, they match character for character."""

    text: str
    origin: Span

    @classmethod
    def added(cls, text: str, offset: int) -> Self:
        return cls(text, Span(offset, offset))

    def origin_of(self, index: int) -> Span:
        if len(self.text) != self.origin.end - self.origin.start:
            return self.origin
        return Span(self.origin.start + index, self.origin.start + index + 1)


class Delimited(NamedTuple):
    """A styled stretch of the message, without and with its delimiters."""

    inside: Span
    whole: Span


@dataclass(frozen=True)
class Message:
    wikitext: str
    _pieces: tuple[Piece, ...] = field(repr=False, compare=False)
    _starts: tuple[int, ...] = field(repr=False, compare=False)
    _opening_at: Mapping[int, Delimited] = field(repr=False, compare=False)
    _closing_at: Mapping[int, Delimited] = field(repr=False, compare=False)

    @classmethod
    def of(cls, pieces: Iterable[Piece], styled: list[Delimited]) -> Self:
        kept = tuple(piece for piece in pieces if piece.text)
        return cls(
            "".join(piece.text for piece in kept),
            kept,
            tuple(accumulate((len(piece.text) for piece in kept), initial=0)),
            {style.inside.start: style for style in styled},
            {style.inside.end: style for style in styled},
        )

    def typed(self, span: Span) -> Span:
        """Where a span of the wikitext came from, with the delimiters of each style it covers."""
        if span.start >= len(self.wikitext):
            end = self._pieces[-1].origin.end if self._pieces else 0
            return Span(end, end)
        start = self._origin(span.start).start
        if span.end <= span.start:
            return Span(start, start)
        end = self._origin(min(span.end, len(self.wikitext)) - 1).end
        return self._with_delimiters(Span(start, end))

    def _origin(self, offset: int) -> Span:
        index = bisect_right(self._starts, offset) - 1
        return self._pieces[index].origin_of(offset - self._starts[index])

    def _with_delimiters(self, span: Span) -> Span:
        while True:
            for style in (self._opening_at.get(span.start), self._closing_at.get(span.end)):
                if style and span.start <= style.inside.start and style.inside.end <= span.end:
                    span = Span(min(span.start, style.whole.start), max(span.end, style.whole.end))
                    break
            else:
                return span
