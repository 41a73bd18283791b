"""Which of the records in the log's history count."""

from collections.abc import Iterator
from itertools import count, islice, takewhile
from typing import NamedTuple

from wikicompile.diagnostics import Misuse
from wikicompile.store import Page
from wikicompile.workflow.log import Record, has_records, read_records
from wikicompile.workflow.marks import mark_of


class Trusted(NamedTuple):
    """`rival` has later records from an account that is not among the keepers."""

    records: tuple[Record, ...]
    rival: Page | None = None


class _Past:
    """A history, newest first, that is fetched only as far as it is read."""

    def __init__(self, history: Iterator[Page]) -> None:
        self._rest = history
        self.read: list[Page] = []

    def at(self, index: int) -> Page | None:
        self.read += islice(self._rest, max(0, index + 1 - len(self.read)))
        return self.read[index] if index < len(self.read) else None

    def starting(self, index: int) -> Iterator[Page]:
        return (each for each in takewhile(bool, map(self.at, count(index))) if each)


def trusted_records(history: Iterator[Page], keepers: frozenset[str]) -> Trusted:
    """As the tool last saved them for a keeper or, if it never has, as a keeper pasted them."""
    past = _Past(history)
    for counts in (_is_the_tools, _is_pasted):
        for index, revision in enumerate(past.starting(0)):
            is_keepers = revision.user in keepers or revision.user is None
            if is_keepers and counts(past, index, keepers) and (records := _records(revision)):
                return Trusted(records, _rival(past.read[:index], records, keepers))
    return Trusted((), _rival(past.read, (), keepers))


def _records(revision: Page | None) -> tuple[Record, ...]:
    return (revision and read_records(revision.text, revision.title)) or ()


def _is_the_tools(past: _Past, index: int, keepers: frozenset[str]) -> bool:
    revision = past.read[index]
    if mark := mark_of(revision.summary):
        # A late save merges where somebody has put old records back. It must not replace newer.
        base = int(mark.partition(" on ")[2] or revision.parent)
        older = past.starting(index + 1) if base != revision.parent else iter(())
        between = takewhile(lambda each: each.revision > base, older)
        return not any(each.user in keepers and mark_of(each.summary) for each in between)
    if revision.is_revert or revision.user is None:
        return False
    # Where the tool's own save is hidden, a keeper's later edit of the same records stands for it.
    others = (each for each in past.starting(index + 1) if _block(each) != _block(revision))
    other = next(others, None)
    is_first = past.at(index + 1) is other
    return (other is not None and other.text is None) or (is_first and revision.summary is None)


def _block(revision: Page) -> str | None:
    return revision.text and revision.text.rpartition("<!-- wikicompile")[2]


def _is_pasted(past: _Past, index: int, keepers: frozenset[str]) -> bool:
    parent = past.at(index + 1)
    is_first = parent is None or (parent.text is not None and not has_records(parent.text))
    return is_first and not past.read[index].is_revert and past.read[index].user in keepers


def _rival(newer: list[Page], trusted: tuple[Record, ...], keepers: frozenset[str]) -> Page | None:
    """It may be a forger's, or that of a keeper who is not listed. Only a keeper can say."""
    known = {(record.id, record.state) for record in trusted}
    ids = {id for id, _ in known}
    rival, last = None, trusted
    for revision in reversed(newer):
        try:
            records = _records(revision)
        except Misuse:  # it claims a later format, which counts only from the tool
            continue
        if revision.user in keepers:
            rival = None if records == trusted else rival
        elif records != last and any(
            record.id not in ids
            or (mark_of(revision.summary) and (record.id, record.state) not in known)
            for record in records
        ):
            rival = revision
        last = records
    return rival
