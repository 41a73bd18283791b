"""Who put a text on a wiki that anyone can edit. Only the page's history can say."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from wikicompile.docket.sections import Headings, ProposalsPage
from wikicompile.store import Page
from wikicompile.wikitext.inline import name_key
from wikicompile.workflow.log import Record, has_records, read_records

_MARK = re.compile(r"\(wikicompile ([\w ]+)\)$")


def marked(summary: str, mark: str) -> str:
    """An edit summary by which the tool knows its own edits, with any link or section inert."""
    inert = re.sub(r"\[(?=\[)|/(?=\*)|&", lambda match: f"&#{ord(match[0])};", summary)
    return f"{inert[:400]} (wikicompile {mark})"


def mark_of(summary: str) -> str | None:
    match = _MARK.search(summary)
    return match[1] if match else None


def with_parents(history: Iterable[Page]) -> Iterator[tuple[Page, str | None]]:
    """Each revision with the text before it, which is None where that is hidden."""
    for revision, parent in pairwise(chain(history, [Page("")])):
        yield revision, parent.text if revision.parent else ""


def trusted_records(history: Iterable[Page], keepers: frozenset[str]) -> tuple[Record, ...]:
    """As the tool last saved them for a keeper or, if it never has, as a keeper pasted them."""
    seen = []
    for revision in history:
        if revision.user in keepers and mark_of(revision.summary):
            records = read_records(revision.text, revision.title)
            if records:
                return records
        seen.append(revision)
    for revision, earlier in with_parents(seen):
        if revision.user in keepers and earlier is not None and not has_records(earlier):
            records = read_records(revision.text, revision.title)
            if records:
                return records
    return ()


class Arrival(NamedTuple):
    """The revision that put an entry in the queue as it now stands."""

    revision: Page
    is_vouched: bool
    displaces: bool  # it altered or reordered an entry that was there


def arrivals(
    history: Iterable[Page], headings: Headings, keepers: frozenset[str]
) -> dict[str, Arrival]:
    """For the text of each entry now in the queue."""

    def queue(text: str | None) -> dict[str, str]:
        entries = ProposalsPage(text, headings).on("enacted")
        return {entry.text: name_key(entry.name) for entry in entries}

    found: dict[str, Arrival] = {}
    now = newer = None
    for revision, earlier in with_parents(history):
        newer = queue(revision.text) if newer is None else newer
        now = newer if now is None else now
        older = queue(earlier)
        by_keeper = revision.user in keepers and not mark_of(revision.summary)
        reordered = _reordered(older, newer) & _reordered(older, now)  # and not put right since
        for text in now.keys() - found.keys():
            if text not in older or (text in reordered and revision.user not in keepers):
                is_vouched = by_keeper and earlier is not None
                found[text] = Arrival(revision, is_vouched, now[text] in older.values())
        if len(found) == len(now):
            break
        newer = older
    return found


def _reordered(before: Collection[str], after: Collection[str]) -> set[str]:
    kept = set(before) & set(after)
    orders = ([text for text in texts if text in kept] for texts in (before, after))
    return {was for was, now in zip(*orders, strict=True) if was != now}
