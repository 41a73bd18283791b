"""Puts a message's lines together as wikitext."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from wikicompile.diagnostics import Span
from wikicompile.proposal.layout.discord import fences
from wikicompile.proposal.layout.discord.breaks import deliberate_breaks
from wikicompile.proposal.layout.discord.inline import DISCORD_ONLY, InlineReader, Run
from wikicompile.proposal.layout.discord.lines import Kind, Line, read_lines
from wikicompile.proposal.layout.discord.lists import markers
from wikicompile.proposal.layout.discord.message import Message, Piece
from wikicompile.proposal.layout.discord.titles import find_title
from wikicompile.proposal.layout.discord.writing import STARTS_LINE, STARTS_QUOTED_LINE, write
from wikicompile.wikitext.blocks import MARKER
from wikicompile.wikitext.splice import Splice, spliced

_PROSE = (Kind.PLAIN, Kind.CONTINUATION)


def from_discord(message: str) -> Message:
    """The message's lines end in a bare line feed."""
    lines = read_lines(message)
    reader = InlineReader(_prose_only(message, lines))
    runs = [run for passage in _passages(lines) for run in _read(reader, message, passage)]
    return Message.of(_Writer(message, lines, runs).pieces(), reader.styled)


def _prose_only(message: str, lines: list[Line]) -> str:
    """With blanks for the quote marks, fences and (edited) marks, which a style may run across."""
    hidden = [Span(line.span.start, line.indent.start) for line in lines if line.is_quoted]
    hidden += [fence.whole for line in lines for fence in line.fences]
    hidden += [line.edited for line in lines if line.edited]
    return spliced(message, (Splice(start, end, " " * (end - start)) for start, end in hidden))


def _passages(lines: list[Line]) -> Iterator[list[Line]]:
    """The lines that one style can span."""
    passage: list[Line] = []
    for line in lines:
        if passage and not _goes_on(passage[-1], line):
            yield passage
            passage = []
        passage.append(line)
    yield passage


def _goes_on(above: Line, line: Line) -> bool:
    are_plain = above.kind is line.kind is Kind.PLAIN
    return line.kind is Kind.CONTINUATION or (are_plain and above.is_quoted == line.is_quoted)


def _read(reader: InlineReader, message: str, passage: list[Line]) -> list[Run]:
    first = passage[0]
    span = Span(first.content.start, passage[-1].content.end)
    if first.kind is Kind.HEADER:
        return []
    if first.kind is Kind.DOUBTFUL_HEADER:
        return [Run(span.of(message), span, (DISCORD_ONLY,))]
    return reader.read(span, keeps_products=not first.is_quoted)


class _Writer:
    def __init__(self, message: str, lines: list[Line], runs: list[Run]) -> None:
        self._message = message
        self._lines = lines
        self._runs = runs
        self._run_starts = [run.origin.start for run in runs]
        self._run_ends = [run.origin.end for run in runs]
        self._words = [self._runs_in(line.content) for line in lines]
        self._texts = ["".join(run.text for run in words).strip() for words in self._words]
        self._markers = markers(message, lines)
        self._title = find_title(lines, self._words)

    def pieces(self) -> Iterator[Piece]:
        breaks = self._breaks()
        for index, line in enumerate(self._lines):
            if index:
                end = self._lines[index - 1].span.end
                yield from _joint(end, line, is_broken=breaks[index - 1])
            yield from self._line(index, line)
            if line.edited:
                yield from self._edited(index, line.edited)

    def _runs_in(self, span: Span) -> list[Run]:
        first = bisect_right(self._run_ends, span.start)
        runs = self._runs[first : bisect_left(self._run_starts, span.end)]
        cut = (run.within(span) for run in runs)
        return [run for run in cut if run.text and run.origin.start >= span.start]

    def _breaks(self) -> list[bool]:
        """Whether the wiki has to be told to break after each line."""
        lines, texts = self._lines, self._texts
        is_enclosed = self._enclosed()
        is_wrappable = [
            (line.is_quoted or is_enclosed[index] or is_enclosed[index - 1])
            and (line.kind in _PROSE or self._is_continued(index))
            for index, line in enumerate(lines)
        ]
        meant = deliberate_breaks([text * is_wrappable[i] for i, text in enumerate(texts)])
        breaks: list[bool] = []
        is_announced = False  # a list under a colon may be a payload, though it is not quoted
        for index, (above, below) in enumerate(pairwise(lines)):
            are_items = [
                lines[each].kind in (Kind.ITEM, Kind.CONTINUATION) or MARKER.match(texts[each])
                for each in (index, index + 1)
            ]
            if above.kind is Kind.PLAIN and not (above.is_blank or are_items[0]):
                is_announced = texts[index].endswith(":")
            is_listed = is_announced and all(are_items)
            may_land = below.is_quoted or is_listed or is_enclosed[index]
            is_wrap = is_wrappable[index] and below.kind in _PROSE and not meant[index]
            breaks.append(may_land and self._runs_on(index) and not is_wrap)
        return breaks

    def _enclosed(self) -> list[bool]:
        """Whether each line's end is within a quotation, braces or indented prose."""
        found, quotes, depth = [False] * len(self._lines), 0, 0
        for index, (above, below) in enumerate(pairwise(self._lines)):
            text, following = self._texts[index : index + 2]
            if not above.is_quoted:
                quotes += sum(map(text.count, '"“”'))
                depth += text.count("{") - text.count("}")
                quotes += text == "---"
            is_indented = all(each.indent.end > each.indent.start for each in (above, below))
            is_edge = (
                text.endswith(("{", ': "', ": “"))
                or text in '"“'
                or "---" in (text, following)
                or following.rstrip(".,") in '"”'
                or following[:1] == "}"
            )
            is_prose = above.kind is below.kind is Kind.PLAIN and not above.is_quoted
            found[index] = (
                is_prose and not is_edge and (quotes % 2 == 1 or depth > 0 or is_indented)
            )
        return found

    def _is_continued(self, index: int) -> bool:
        return any(line.kind is Kind.CONTINUATION for line in self._lines[index + 1 : index + 2])

    def _runs_on(self, index: int) -> bool:
        """Whether the wiki would show this line and the next as one."""
        above, below = self._lines[index : index + 2]
        if above.is_quoted != below.is_quoted or above.ends_with_fence or below.starts_with_fence:
            return False
        return self._is_continued(index) or (self._flows(index) and self._flows(index + 1))

    def _flows(self, index: int) -> bool:
        while self._lines[index].kind is Kind.CONTINUATION:
            index -= 1
        if index in self._markers:
            return self._markers[index].is_prose
        return bool(self._texts[index]) and self._lines[index].kind is not Kind.HEADING

    def _line(self, index: int, line: Line) -> Iterator[Piece]:
        if line.kind is Kind.HEADER:
            yield from _comment(self._message, line.content)
        elif self._title and index == self._title[0]:
            yield Piece.added("== ", line.indent.end)
            yield from write(self._title[1])
            yield Piece.added(" ==", line.content.end)
        elif _joins_item(line):
            yield from self._content(line, starts_line=False)
        else:
            lead = Span(line.span.start, line.indent.end)
            yield Piece(self._indentation(line), lead)
            if self._texts[index] or line.fences or index in self._markers:
                opener, closer = self._delimiters(index, line)
                yield Piece(opener, Span(lead.end, line.content.start))
                yield from self._content(line, starts_line=not opener)
                yield Piece.added(closer, line.content.end)

    def _indentation(self, line: Line) -> str:
        if line.is_quoted:
            return "> "
        return line.indent.of(self._message) if line.kind in _PROSE and not line.is_blank else ""

    def _delimiters(self, index: int, line: Line) -> tuple[str, str]:
        if line.kind is Kind.HEADING:
            marks = "=" * (len(line.marker) + 1)
            return f"{marks} ", f" {marks}"
        if line.kind is Kind.SUBTEXT:
            return "<small>", "</small>"
        return self._markers[index].text if index in self._markers else "", ""

    def _content(self, line: Line, *, starts_line: bool) -> Iterator[Piece]:
        at_start = STARTS_QUOTED_LINE if line.is_quoted else STARTS_LINE
        write_fence = fences.as_code if line.is_quoted else fences.as_wikitext
        first, *others = line.prose
        yield from write(self._runs_in(first), at_start if starts_line else None)
        for fence, prose in zip(line.fences, others, strict=True):
            yield from write_fence(self._message, fence)
            yield from write(self._runs_in(prose))

    def _edited(self, index: int, mark: Span) -> Iterator[Piece]:
        """Discord puts the mark at a message's end, so within a quote it may be the rule's own."""
        line = self._lines[index]
        gap = Piece(" " * (not line.is_blank), Span(line.content.end, mark.start))
        if not line.is_quoted:
            yield from (gap, *_comment(self._message, mark))
        elif self._quote_goes_on(index):
            yield from (gap, *write([Run(mark.of(self._message), mark, (DISCORD_ONLY,))]))

    def _quote_goes_on(self, index: int) -> bool:
        below = (self._lines[later] for later in range(index + 1, len(self._lines)))
        return next((line.is_quoted for line in below if line.edited or not line.is_blank), False)


def _joins_item(line: Line) -> bool:
    """A new line would end the wiki's item."""
    return line.kind is Kind.CONTINUATION and line.is_quoted


def _joint(end: int, below: Line, *, is_broken: bool) -> Iterator[Piece]:
    if _joins_item(below):
        yield Piece("<br>" if is_broken else " ", Span(end, below.content.start))
    else:
        yield Piece.added("<br>" * is_broken, end)
        yield Piece("\n", Span(end, below.span.start))


def _comment(message: str, span: Span) -> Iterator[Piece]:
    yield Piece.added("<!-- ", span.start)
    yield Piece(span.of(message).replace("-->", "--&#62;"), span)
    yield Piece.added(" -->", span.end)
