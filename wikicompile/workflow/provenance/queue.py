"""The queue as the keepers have left it, found by replaying the history of the proposals page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wikicompile import limits
from wikicompile.docket.sections import Headings, ProposalsPage, Section
from wikicompile.store import Page
from wikicompile.wikitext.inline import name_key
from wikicompile.wikitext.mask import mask
from wikicompile.wikitext.outline import trailer_start
from wikicompile.workflow.marks import mark_of


class Wording(NamedTuple):
    """An entry, whatever the spacing of its heading and the page's furniture after it."""

    name: str
    body: str

    @classmethod
    def of(cls, entry: Section) -> Wording:
        body = entry.text.partition("\n")[2]
        return cls(entry.name, body[: trailer_start(body, mask(body), 0)].strip("\n").rstrip())

    def has_words_of(self, other: Wording) -> bool:
        """Also where a new section has fallen under it, which changes none of its own."""
        own = self.body[: len(other.body)] if self._goes_on_from(other) else self.body
        mine, theirs = (re.findall(r"\w+", " ".join(each)) for each in ((self.name, own), other))
        return mine == theirs

    def _goes_on_from(self, other: Wording) -> bool:
        rest = self.body.removeprefix(other.body)
        return rest != self.body and re.match(r"(?:\s|__\w+__|\[\[.*?\]\])*\n=", rest) is not None


class Arrival(NamedTuple):
    """`is_vouched` is None where the revision that may have put the entry there is hidden."""

    revision: Page
    is_vouched: bool | None


class Docket:
    """`agreed` has the keepers' entries in their order, with any that others have taken out."""

    def __init__(self, headings: Headings, keepers: frozenset[str], since: int) -> None:
        """Entries that left the queue before revision `since` are of no account."""
        self._headings, self._keepers, self._since = headings, keepers, since
        self._revision = 0
        self._queue: list[Wording] = []
        self._dismissed: set[Wording] = set()  # taken out by a keeper, or filed away
        self.arrivals: dict[Wording, Arrival] = {}
        self.agreed: list[Wording] = []
        self.removals: dict[Wording, Page] = {}
        self.last_shuffle: Page | None = None

    def catch_up(self, history: Iterator[Page]) -> None:
        hidden: list[Page] = []
        for revision, queue in reversed(list(self._unseen(history))):
            if queue is None:
                hidden.append(revision)
            else:
                self._take(revision, queue, hidden)
                self._queue, self._revision, hidden = queue, revision.revision, []
        old = {entry for entry, by in self.removals.items() if by.revision <= self._since}
        self.agreed = [entry for entry in self.agreed if entry not in old]

    def _unseen(self, history: Iterator[Page]) -> Iterator[tuple[Page, list[Wording] | None]]:
        """Back to a keeper's revision that has none of the entries which matter."""
        wanted: set[Wording] = set()
        for age, revision in enumerate(history):
            if revision.revision == self._revision:
                return
            entries = ProposalsPage(revision.text, self._headings).on("enacted")
            queue = None if revision.text is None else list(dict.fromkeys(map(Wording.of, entries)))
            yield revision, queue
            if revision.parent == self._revision:
                return
            if age == 0 or (revision.revision >= self._since and age < limits.REVISIONS):
                wanted.update(queue or ())
            elif queue is not None and wanted.isdisjoint(queue) and revision.user in self._keepers:
                return

    def _take(self, revision: Page, queue: list[Wording], hidden: list[Page]) -> None:
        """Whatever differs from the last visible revision is its work, or a hidden one's."""
        is_keepers = all(each.user in self._keepers for each in [*hidden, revision])
        gone = [entry for entry in self._queue if entry not in queue]
        new = [entry for entry in queue if entry not in self._queue]
        if is_keepers:
            self._take_keepers(revision, queue, gone, new)
            return
        is_unknown = bool(hidden) or revision.user is None
        self.removals |= dict.fromkeys(gone, revision)
        for entry in new:
            if entry not in self.agreed:
                self._dismissed.discard(entry)
                self.arrivals[entry] = Arrival(revision, None if is_unknown else False)
            self.removals.pop(entry, None)
        self.last_shuffle = (
            revision if new or _is_reordered(self._queue, queue) else self.last_shuffle
        )

    def _take_keepers(
        self, revision: Page, queue: list[Wording], gone: list[Wording], new: list[Wording]
    ) -> None:
        is_restoring = revision.is_revert or mark_of(revision.summary) is not None
        for entry in new:
            twin = next(filter(entry.has_words_of, gone), None)
            is_back = entry in self.arrivals and (is_restoring or entry not in self._dismissed)
            if not is_back:
                self.arrivals[entry] = (
                    self.arrivals[twin] if twin else Arrival(revision, not is_restoring)
                )
            self._dismissed.discard(entry)
            self.removals.pop(entry, None)
            if self.arrivals[entry].is_vouched and entry not in self.agreed:
                self._agree(entry, queue)
        names = {name_key(entry.name) for entry in gone}
        self._dismissed.update(gone)
        self.agreed = [e for e in self.agreed if e in queue or name_key(e.name) not in names]
        if _is_reordered(self._queue, queue):
            order = (entry for entry in queue if entry in self.agreed)
            self.agreed = [next(order) if entry in queue else entry for entry in self.agreed[:]]

    def _agree(self, entry: Wording, queue: list[Wording]) -> None:
        """In place of its own earlier wording, else before the entry that follows it."""
        for index, earlier in enumerate(self.agreed):
            if earlier not in queue and name_key(earlier.name) == name_key(entry.name):
                self.agreed[index] = entry
                return
        following = (each for each in queue[queue.index(entry) :] if each in self.agreed)
        self.agreed.insert(next(map(self.agreed.index, following), len(self.agreed)), entry)


def _is_reordered(before: list[Wording], after: list[Wording]) -> bool:
    return [each for each in before if each in after] != [each for each in after if each in before]
