"""The words that a reader sees in inline markup, each tied to its place in the source."""

import re
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache

from wikicompile.diagnostics import Span
from wikicompile.wikitext.marks import Mark, marks, may_be_markup
from wikicompile.wikitext.mask import COMMENT, OPAQUE, fill

# One character for one, so that offsets survive.
TYPOGRAPHY = str.maketrans("“”„«»‘’\u2212\u2013\u2011\u00a0\u202f", '"""""' + "''---  ")

LINE_BREAK = "\x03"
UNSEEN = "\x04"  # markup that belongs to the words beside it
_FILLERS = {"comment": COMMENT, "break": LINE_BREAK, "template": OPAQUE, "entity": OPAQUE}

_INDENT = re.compile(r"(?<=\n)[:;]+|\A:+(?=\w)(?![a-z_\d]+:)")
_NUMBER = r"(?<![\w)-])-\d+(?:[.,:/]\d+)*\w*|\d+(?:[.,:/]\d+)+"
_WORD = re.compile(rf"{_NUMBER}|https?://\S*\w|\w+(?:'(?!s\b)\w+)*|\S")
_COMPOUND = re.compile(rf"#?[^\W\d]+(?:-\w+)+|#[^\W\d]\w*|{_WORD.pattern}")


class Shown:
    """A text as it shows, with the way back to its source.

    A template is one word, which only the same template matches. With `asides`, the text in
    templates, captions and notes shows instead. With `compounds`, “non-player” is one word.
    """

    def __init__(self, source: str, *, asides: bool = False, compounds: bool = False) -> None:
        self.marks = list(_opened(source) if asides else marks(source))
        self._pattern = _COMPOUND if compounds else _WORD
        if "\n:" in f"\n{source}" or "\n;" in source:
            source = _INDENT.sub(lambda indent: " " * len(indent[0]), source)
        pieces, position, length = [], 0, 0
        self._shown_ends = []
        for mark in self.marks:
            shown = _as_shown(mark, source)
            pieces += [source[position : mark.start], shown]
            length += mark.start - position + len(shown)
            self._shown_ends.append(length)
            position = mark.end
        self._is_seen = [bool(piece) for piece in pieces[1::2]]
        self.text = "".join([*pieces, source[position:]])

    def source_span(self, start: int, end: int) -> Span:
        """The narrowest source that shows as text[start:end]."""
        closing = bisect_left(self._shown_ends, end)
        if closing < len(self.marks) and self._shown_ends[closing] == end:
            closing += self._is_seen[closing]
        opening = bisect_right(self._shown_ends, start)
        return Span(start + self._shift(opening), end + self._shift(closing))

    def _shift(self, marks_before: int) -> int:
        if not marks_before:
            return 0
        return self.marks[marks_before - 1].end - self._shown_ends[marks_before - 1]

    @cached_property
    def _matches(self) -> list[re.Match[str]]:
        return list(self._pattern.finditer(self.text.translate(TYPOGRAPHY)))

    @cached_property
    def words(self) -> list[str]:
        """Words and punctuation marks, with every kind of quote as one."""
        return ['"' if match[0] == "'" else match[0] for match in self._matches]

    def words_span(self, first: int, count: int) -> Span:
        last = first + count - 1
        return self.source_span(self._matches[first].start(), self._matches[last].end())

    def find(self, words: list[str], *, any_case: bool = False) -> list[Span]:
        """Each place where just these words stand in a row."""
        haystack, needle = f" {' '.join(self.words)} ", f" {' '.join(words)} "
        if any_case:
            haystack, needle = haystack.lower(), needle.lower()
        found, index, position = [], 0, 0
        while words and (hit := haystack.find(needle, position)) >= 0:
            index += haystack.count(" ", position, hit)
            found.append(self.words_span(index, len(words)))
            index, position = index + len(words), hit + len(needle) - 1
        return found


def _as_shown(mark: Mark, source: str) -> str:
    if mark.kind == "template" and not mark.pair:
        return _stand_in(source[mark.start : mark.end])
    return " " if mark.kind == "break" else mark.shown


def _stand_in(template: str) -> str:
    """One character, from Unicode's private planes."""
    return chr(0xF0000 + zlib.crc32("".join(template.split()).encode(errors="replace")) % 0x1FFFD)


def _opened(source: str) -> Iterator[Mark]:
    for mark in marks(source):
        position = mark.start
        for aside in mark.asides:
            yield Mark(mark.kind, position, aside.start, " ", f"aside {mark.start}")
            yield from (inner.shifted(aside.start) for inner in marks(aside.of(source)))
            position = aside.end
        yield (
            Mark(mark.kind, position, mark.end, " ", f"aside {mark.start}") if mark.asides else mark
        )


def words_of(wikitext: str) -> list[str]:
    return Shown(wikitext).words


def blanked(wikitext: str) -> str:
    """The text at its own length, with each piece of markup filled in by what it is to a reader."""
    spans = [
        (Span(m.start, m.end), " " if m.shown.isspace() else _FILLERS.get(m.kind, UNSEEN))
        for m in marks(wikitext)
    ]
    return fill(wikitext, spans) if spans else wikitext


def plain(wikitext: str) -> str:
    """What the wikitext shows, on one line. Templates and pictures stay as they are typed."""
    wikitext = _INDENT.sub("", wikitext) if ":" in wikitext else wikitext
    if may_be_markup(wikitext):
        pieces, position = [], 0
        for mark in marks(wikitext):
            if mark.kind not in ("template", "picture"):
                pieces += [
                    wikitext[position : mark.start],
                    " " * (mark.kind == "break"),
                    mark.shown,
                ]
                position = mark.end
        wikitext = "".join([*pieces, wikitext[position:]])
    return " ".join(wikitext.split())


@lru_cache(maxsize=4096)
def name_key(wikitext: str) -> str:
    """What two spellings of one name share: not their case, spacing, markup or quotes."""
    name = plain(wikitext).translate(TYPOGRAPHY).casefold().replace("'", '"')
    return name.strip('" ').rstrip('.,:" ').replace(" ", "")
