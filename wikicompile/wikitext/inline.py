"""The words that a reader sees in inline markup, each tied to its place in the source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from wikicompile.diagnostics import Span
from wikicompile.wikitext.markup import HTML_TAGS
from wikicompile.wikitext.mask import COMMENT, mask_raw

# One character for one, so that offsets survive.
TYPOGRAPHY = str.maketrans("“”„«»‘’\u2212\u2013\u2011\u00a0\u202f", '"""""' + "''---  ")

_MARKUP = re.compile(
    rf"(?P<hidden>{COMMENT}+|<nowiki\s*/>|</?(?:noinclude|onlyinclude)\s*>)"
    r"|(?P<style>''+)|(?P<space><br\s*/?>|^:+)"
    rf"|(?P<tag></?(?:{HTML_TAGS})(?:\s[^<>]*)?>)"
    r"|\[\[(?:[^\[\]{}<>\n|]{1,500}+\||:)?(?P<label>[^\[\]{}<\n]{1,500}+)\]\]"
    r"|(?P<node>\[https?://[^\[\]{}<\n]{1,2000}+\]|&#?\w{1,10};)"
    r"|(?P<raw>\x02+)",
    re.IGNORECASE | re.MULTILINE,
)
_NO_CHARACTER = re.compile(r"[\x00-\x08\ud800-\udfff]")  # an entity for one shows as typed
_NOWIKI = re.compile(r"</?(?:nowiki|pre)\s*>", re.IGNORECASE)
_WORD = re.compile(r"\d+(?:[.,]\d+)+|\{\{\s*\w+|https?://\S*\w|\w+(?:'(?!s\b)\w+)*|\S")


class Mark(NamedTuple):
    """Source that shows as `shown`, which is mostly nothing. Links and styles open and close."""

    start: int
    end: int
    shown: str = ""
    pair: str = ""


def _may_be_markup(text: str) -> bool:
    return "<" in text or "[" in text or "&" in text or "''" in text or "\n:" in f"\n{text}"


def marks(text: str) -> Iterator[Mark]:
    if not _may_be_markup(text):
        return
    for match in _MARKUP.finditer(mask_raw(text)):
        start, end = match.span()
        if match["label"]:
            yield from _link_marks(Span(start, end), match["label"], "]]")
        elif match["node"]:
            yield from _node_marks(text[start:end], start)
        elif match["raw"]:
            yield from (
                Mark(*tag.span(), pair="<nowiki") for tag in _NOWIKI.finditer(text, start, end)
            )
        elif match["style"]:
            yield Mark(start, end, pair=match[0])
        elif match["tag"]:
            yield Mark(start, end, pair="<" + re.findall(r"\w+", match[0])[0].lower())
        else:
            yield Mark(start, end, " " if match["space"] else "")


def _node_marks(source: str, start: int) -> Iterator[Mark]:
    # Imported late, and handed one small node at a time: it is quadratic on unclosed markup.
    import mwparserfromhell
    from mwparserfromhell.nodes import ExternalLink, HTMLEntity

    match mwparserfromhell.parse(source, skip_style_tags=True).nodes:
        case [HTMLEntity() as entity] if not _NO_CHARACTER.match(entity.normalize()):
            yield Mark(start, start + len(source), entity.normalize())
        case [ExternalLink() as link]:
            yield from _link_marks(Span(start, start + len(source)), str(link.title or ""), "]")


def _link_marks(link: Span, label: str, closer: str) -> Iterator[Mark]:
    label_end = link.end - len(closer)
    label_start = label_end - len(label)
    yield Mark(link.start, label_start, pair="[")
    for mark in marks(label):
        yield mark._replace(start=label_start + mark.start, end=label_start + mark.end)
    yield Mark(label_end, link.end, pair="[")


class Shown:
    """A text as it shows, with the way back to its source."""

    def __init__(self, source: str) -> None:
        self.marks = list(marks(source))
        pieces, position, length = [], 0, 0
        self._shown_ends = []
        for mark in self.marks:
            pieces += [source[position : mark.start], mark.shown]
            length += mark.start - position + len(mark.shown)
            self._shown_ends.append(length)
            position = mark.end
        self.text = "".join([*pieces, source[position:]])

    def source_span(self, start: int, end: int) -> Span:
        """The narrowest source that shows as text[start:end]."""
        closing = bisect_left(self._shown_ends, end)
        if closing < len(self.marks) and self._shown_ends[closing] == end:
            closing += bool(self.marks[closing].shown)
        opening = bisect_right(self._shown_ends, start)
        return Span(start + self._shift(opening), end + self._shift(closing))

    def _shift(self, marks_before: int) -> int:
        if not marks_before:
            return 0
        return self.marks[marks_before - 1].end - self._shown_ends[marks_before - 1]

    @cached_property
    def _matches(self) -> list[re.Match[str]]:
        return list(_WORD.finditer(self.text.translate(TYPOGRAPHY)))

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


def plain(wikitext: str) -> str:
    """What the wikitext shows, on one line."""
    shown = Shown(wikitext).text if _may_be_markup(wikitext) else wikitext
    return " ".join(shown.split())


def name_key(wikitext: str) -> str:
    """What two spellings of one name share: not their case, spacing, markup or quotes."""
    name = plain(wikitext).translate(TYPOGRAPHY).casefold().replace("'", '"')
    return name.strip('" ').rstrip('.,:" ').replace(" ", "")
