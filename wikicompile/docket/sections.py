"""The page on which proposals are drafted, queued and filed away."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from wikicompile.diagnostics import Span
from wikicompile.wikitext.encoding import decode
from wikicompile.wikitext.inline import name_key, plain
from wikicompile.wikitext.markup import escape
from wikicompile.wikitext.mask import mask
from wikicompile.wikitext.outline import headings, relevelled, section_ends, trailer_start
from wikicompile.wikitext.splice import Splice, spliced

Shelf = Literal["drafts", "enacted", "implemented", "reverted"]
_LIKE_A_SHELF = re.compile(
    r"(?:(?:rejected|failed|pending|open|active|current|new|old|draft|archived?|withdrawn"
    r"|enacted|implemented|reverted|passed) ?)?"
    r"(?:proposals?|drafts?|drafting|archives?| )*",
    re.IGNORECASE,
)


class Headings(NamedTuple):
    enacted: str = "Enacted Proposals"
    implemented: str = "Implemented Proposals"
    reverted: str = "Reverted Proposals"


class Section(NamedTuple):
    """A heading with all that is under it. `shelf` is where on the page it stands."""

    name: str
    level: int
    span: Span
    text: str
    shelf: Shelf
    children: list[Section]


def queue_stretch(page: str, titles: Headings) -> str:
    """The raw text from the queue's title to the next shelf's, whatever its markup."""
    below = page.partition(titles.enacted)[2]
    ends = (below.find(title) for title in (titles.implemented, titles.reverted))
    return below[: min((end for end in ends if end >= 0), default=None)]


class ProposalsPage:
    def __init__(self, page: str | None, titles: Headings) -> None:
        self.text, self._encoding = decode(page or "")
        self._titles = titles
        masked = mask(self.text)
        outline = headings(self.text, masked)
        self._end = trailer_start(self.text, masked, outline[-1].line.end if outline else 0)
        shelves: dict[str, Shelf] = {
            name_key(titles.enacted): "enacted",
            name_key(titles.implemented): "implemented",
            name_key(titles.reverted): "reverted",
        }
        self._shelves: list[Section] = []
        self._drafts: list[Section] = []
        self._top_level = min((heading.level for heading in outline), default=2)
        parents: list[Section] = []
        for heading, end in zip(outline, section_ends(outline, self._end), strict=True):
            while parents and parents[-1].level >= heading.level:
                parents.pop()
            title, start = heading.title.of(self.text), heading.line.start
            own = shelves.get(name_key(title))
            text = self.text[start:end].rstrip()
            shelf = own or (parents[-1].shelf if parents else "drafts")
            section = Section(plain(title), heading.level, Span(start, end), text, shelf, [])
            siblings = parents[-1].children if parents else self._drafts
            (self._shelves if own else siblings).append(section)
            parents.append(section)

    def on(self, shelf: Shelf) -> list[Section]:
        """The outermost sections there."""
        if shelf == "drafts":
            return self._drafts
        return [entry for each in self._shelves if each.shelf == shelf for entry in each.children]

    def near_the_queue(self) -> Iterator[Section]:
        """Each section between its heading and the next shelf's, whatever its level."""
        for section in self:
            above = [each for each in self._shelves if each.span.start < section.span.start]
            if above and above[-1].shelf == "enacted" and section.shelf in ("enacted", "drafts"):
                yield section

    def in_mid_queue(self) -> Section | None:
        """One that ends the queue before the next shelf, and is not titled as a shelf would be."""
        for queue, following in pairwise(self._shelves):
            for section in self._drafts if queue.shelf == "enacted" else ():
                is_next = section.span.start == queue.span.end < following.span.start
                if is_next and not _LIKE_A_SHELF.fullmatch(section.name):
                    return section
        return None

    def has(self, shelf: Shelf) -> bool:
        return any(each.shelf == shelf for each in self._shelves)

    def __iter__(self) -> Iterator[Section]:
        """Every section but the shelves themselves."""
        waiting = [*self._drafts, *(entry for each in self._shelves for entry in each.children)]
        for section in waiting:
            waiting += section.children
            yield section

    def named(self, name: str) -> list[Section]:
        key = name_key(name)
        return sorted((each for each in self if name_key(each.name) == key), key=lambda s: s.span)

    def moved(self, section: Section, shelf: Shelf) -> str:
        """The page with the section last on the shelf, which is created if need be."""
        start, end = section.span
        if end == self._end:  # the last section takes the gap above it along
            start = len(self.text[:start].rstrip())
        page = ProposalsPage(spliced(self.text, [Splice(start, end, "")]), self._titles)
        found = next((each for each in page._shelves if each.shelf == shelf), None)
        if found is None:
            marks = "=" * self._top_level
            level, at = self._top_level + 1, len(page.text[: page._end].rstrip())
            opening = f"{marks} {escape(getattr(self._titles, shelf))} {marks}\n\n"
        else:
            level = found.children[-1].level if found.children else found.level + 1
            at, opening = found.span.start + len(found.text), ""
        entry = "\n\n" * bool(at) + opening + relevelled(section.text, level - section.level)
        return self._encoding.restore(spliced(page.text, [Splice(at, at, entry)]))
