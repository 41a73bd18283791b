"""Cuts a message into lines of several kinds. A code fence is part of the line it opens in."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from wikicompile.diagnostics import Span
from wikicompile.proposal.layout.discord.headers import Header, header_at
from wikicompile.wikitext.splice import trimmed

QUOTE_MARK = re.compile(r" *+>(?P<rest>>>)?(?: |$)", re.MULTILINE)
_QUOTED_LINES = re.compile(r"(?: *+>(?: [^\n]*+)?(?:\n|\Z))*+")
_LEAD = re.compile(
    r"(?P<indent>[^\S\n]*+)(?:(?:(?P<HEADING>#{1,3})|(?P<SUBTEXT>-#)|(?P<ITEM>[-*]|[0-9]{1,9}\.))"
    r"[ \t]++(?=\S))?"
)
_FENCE_OR_LINE_END = re.compile(r"\\[\\`]|(?P<fence>```++(?:[\w+#.-]++(?=\n))?)|(?P<end>\n|\Z)")
_FENCE_END = re.compile(r"```+")
_EDITED = "(edited)"


class Kind(Enum):
    PLAIN = auto()
    HEADING = auto()
    SUBTEXT = auto()
    ITEM = auto()
    CONTINUATION = auto()  # indented under an item
    HEADER = auto()
    DOUBTFUL_HEADER = auto()


class Fence(NamedTuple):
    whole: Span
    code: Span
    has_quote_marks: bool


class Line(NamedTuple):
    kind: Kind
    span: Span
    is_quoted: bool
    indent: Span  # which follows the quote mark
    marker: str
    content: Span
    fences: tuple[Fence, ...] = ()
    edited: Span | None = None

    @property
    def is_blank(self) -> bool:
        return self.content.start == self.content.end

    @property
    def starts_with_fence(self) -> bool:
        return bool(self.fences) and self.fences[0].whole.start == self.content.start

    @property
    def ends_with_fence(self) -> bool:
        return bool(self.fences) and self.fences[-1].whole.end == self.content.end

    @property
    def prose(self) -> list[Span]:
        """The content before, between and after the fences."""
        edges = [self.content.start, *(e for f in self.fences for e in f.whole), self.content.end]
        return [Span(*pair) for pair in zip(edges[::2], edges[1::2], strict=True)]


def read_lines(message: str) -> list[Line]:
    lines: list[Line] = []
    for line in _Scanner(message).lines():
        if lines and _continues_item(lines[-1], line):
            line = line._replace(kind=Kind.CONTINUATION)
        lines.append(line)
    return lines


def _continues_item(above: Line, line: Line) -> bool:
    return (
        above.kind in (Kind.ITEM, Kind.CONTINUATION)
        and above.is_quoted == line.is_quoted
        and line.kind is Kind.PLAIN
        and line.indent.end > line.indent.start
        and not line.is_blank
    )


class _Scanner:
    def __init__(self, message: str) -> None:
        self._message = message
        self._authors: set[str] = set()
        self._quotes_the_rest = False
        self._quote_end = 0  # of the latest run of `>` lines

    def lines(self) -> Iterator[Line]:
        message, start = self._message, 0
        while start <= len(message):
            header = self._header(start)
            if header and not header.is_doubtful:
                self._authors.add(header.author)
                self._quotes_the_rest = False
                yield from self._header_lines(header.span)
                end = header.span.end
                start = end + (message[end : end + 1] in ("\n", ""))
                continue
            line = self._line(start)
            yield line._replace(kind=Kind.DOUBTFUL_HEADER) if header else line
            start = line.span.end + 1

    def _header(self, start: int) -> Header | None:
        if start and self._message[start - 1] != "\n":
            return None
        return header_at(self._message, start, self._authors, in_quote=self._quotes_the_rest)

    def _header_lines(self, header: Span) -> Iterator[Line]:
        start = header.start
        for text in header.of(self._message).split("\n"):
            span = Span(start, start + len(text))
            content = trimmed(self._message, *span)
            yield Line(Kind.HEADER, span, False, Span(start, start), "", content)
            start = span.end + 1

    def _line(self, start: int) -> Line:
        message = self._message
        mark = None if self._quotes_the_rest else QUOTE_MARK.match(message, start)
        if mark and mark["rest"]:
            self._quotes_the_rest = True
        lead = _LEAD.match(message, mark.end() if mark else start)
        assert lead is not None
        fences, end = self._fences(start, is_marked=bool(mark) and not self._quotes_the_rest)
        kind = Kind.__members__.get(lead.lastgroup or "", Kind.PLAIN)
        content, marker = trimmed(message, lead.end(), end), lead[0].strip()
        if fences and kind in (Kind.HEADING, Kind.SUBTEXT):  # which cannot hold a block
            kind, content, marker = Kind.PLAIN, Span(lead.end("indent"), content.end), ""
        edited = None
        if message.endswith(_EDITED, *content):
            edited = Span(content.end - len(_EDITED), content.end)
            content = trimmed(message, content.start, edited.start)
        is_quoted = bool(mark) or (self._quotes_the_rest and start < len(message))
        indent = Span(*lead.span("indent"))
        return Line(kind, Span(start, end), is_quoted, indent, marker, content, fences, edited)

    def _fences(self, start: int, *, is_marked: bool) -> tuple[tuple[Fence, ...], int]:
        """The line's fences, and its end. One that opens in a `>` quote must close in it."""
        message = self._message
        if is_marked and start >= self._quote_end:
            quote = _QUOTED_LINES.match(message, start)
            self._quote_end = quote.end() if quote else start
        limit = self._quote_end if is_marked else len(message)
        fences: list[Fence] = []
        position = start
        while (found := _FENCE_OR_LINE_END.search(message, position)) and found["end"] is None:
            position = found.end()
            if found["fence"] and (closer := _FENCE_END.search(message, position, limit)):
                whole, code = Span(found.start(), closer.end()), Span(position, closer.start())
                fences.append(Fence(whole, code, is_marked))
                position = closer.end()
        return tuple(fences), found.start() if found else len(message)
