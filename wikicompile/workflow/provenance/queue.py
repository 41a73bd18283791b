"""The queue as the keepers have left it, found by replaying the history of the proposals page."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from wikicompile import limits
from wikicompile.docket.sections import Headings, ProposalsPage, Section, queue_stretch
from wikicompile.history.diff import out_of_order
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

    def succeeds(self, other: Wording) -> bool:
        return name_key(self.name) == name_key(other.name) or self.body == other.body

    def has_words_of(self, other: Wording) -> bool:
        """Also but for whole lines, such as a keeper's comment or a section that fell under it."""
        mine, theirs = (
            [tuple(re.findall(r"\w+", line)) for line in (each.name, *mask(each.body).split("\n"))]
            for each in (self, other)
        )
        is_rewrapped = sum(mine, ()) == sum(theirs, ())
        return is_rewrapped or {*mine, ()} <= {*theirs, ()} or {*theirs, ()} <= {*mine, ()}


class Arrival(NamedTuple):
    """`is_vouched` is None where the revision that may have put the entry there is hidden."""

    revision: Page
    is_vouched: bool | None


class _Revision(NamedTuple):
    """`queue` is None where the text is hidden."""

    page: Page
    queue: list[Wording] | None
    has_heading: bool
    nearby: set[str]  # the names of all sections between the queue's heading and the next shelf


class Docket:
    """`agreed` has the keepers' entries in their order, with any that others have taken out."""

    def __init__(self, headings: Headings, keepers: frozenset[str], since: int) -> None:
        """It starts from where the queue was last empty before revision `since`."""
        self._headings, self._keepers, self._since = headings, keepers, since
        self._revision = 0
        self._queue: list[Wording] = []
        self._stretches: list[tuple[Page, str]] = []  # under the queue's heading, however broken
        self._dismissed: set[Wording] = set()  # taken out by a keeper, or filed away
        self._originals: dict[Wording, Wording] = {}  # of the entries that others have altered
        self.arrivals: dict[Wording, Arrival] = {}
        self.agreed: list[Wording] = []
        self.removals: dict[Wording, Page] = {}
        self.last_shuffle: Page | None = None

    def catch_up(self, history: Iterator[Page]) -> None:
        unseen: list[Page] = []  # revisions in which the queue does not show
        for revision, queue, has_heading, nearby in reversed(list(self._new_revisions(history))):
            self._stretches.append((revision, queue_stretch(revision.text or "", self._headings)))
            if queue is None or (self._queue and not has_heading):
                unseen.append(revision)
            else:
                self._take(revision, queue, unseen)
                # A heading of the wrong level hides an entry, and mending it brings none.
                self._dismissed -= {e for e in self._queue if e.name in nearby}
                self._queue, self._revision, unseen = queue, revision.revision, []

    def _new_revisions(self, history: Iterator[Page]) -> Iterator[_Revision]:
        for age, revision in enumerate(history):
            if revision.revision == self._revision:
                return
            page = ProposalsPage(revision.text, self._headings)
            entries = list(dict.fromkeys(map(Wording.of, page.on("enacted"))))
            queue = None if revision.text is None else entries
            yield _Revision(
                revision, queue, page.has("enacted"), {each.name for each in page.near_the_queue()}
            )
            is_old = age >= limits.REVISIONS or (
                revision.revision < self._since and page.has("enacted")
            )
            is_start = is_old and queue == [] and revision.user in self._keepers
            if revision.parent == self._revision or (is_start and not self._revision):
                return

    def _take(self, revision: Page, queue: list[Wording], unseen: list[Page]) -> None:
        """Whatever differs from the last queue that showed is its work, or an unseen one's."""
        gone = [entry for entry in self._queue if entry not in queue]
        new = [entry for entry in queue if entry not in self._queue]
        forebears = {entry: next(filter(entry.succeeds, gone), None) for entry in new}
        for entry in new:
            self.removals.pop(entry, None)
        if all(each.user in self._keepers for each in [*unseen, revision]):
            self._take_keepers(revision, queue, gone, forebears)
            return
        self.removals |= dict.fromkeys(gone, revision)
        for entry, forebear in forebears.items():
            if entry not in self.agreed:
                self._dismissed.discard(entry)
                is_unknown = bool(unseen) or revision.user is None
                self.arrivals[entry] = Arrival(revision, None if is_unknown else False)
                self._inherit(entry, forebear)
        if new or _moved(self._queue, queue):
            self.last_shuffle = revision

    def _inherit(self, entry: Wording, forebear: Wording | None) -> None:
        if forebear:
            self._originals[entry] = self._originals.get(forebear, forebear)

    def _take_keepers(
        self,
        revision: Page,
        queue: list[Wording],
        gone: list[Wording],
        forebears: dict[Wording, Wording | None],
    ) -> None:
        for entry, forebear in forebears.items():
            self.arrivals[entry] = self._arrival(revision, entry, forebear)
            self._dismissed.discard(entry)
            if not self.arrivals[entry].is_vouched:
                self._inherit(entry, forebear)
            elif entry not in self.agreed:
                self._agree(entry, queue)
        self._dismissed.update(gone)
        kept = {self._originals.get(e, e) for e in queue if not self.arrivals[e].is_vouched}
        dropped = {*gone, *(self._originals.get(entry, entry) for entry in gone)} - kept - {*queue}
        self.agreed = [entry for entry in self.agreed if entry not in dropped]
        renewed = {forebear: entry for entry, forebear in forebears.items()}
        for entry in reversed(_moved([renewed.get(each, each) for each in self._queue], queue)):
            if entry in self.agreed:
                self.agreed.remove(entry)
                self._agree(entry, queue)

    def _arrival(self, revision: Page, entry: Wording, forebear: Wording | None) -> Arrival:
        is_restoring = revision.is_revert or mark_of(revision.summary) is not None
        if entry in self.arrivals and (is_restoring or entry not in self._dismissed):
            return self.arrivals[entry]
        if forebear and entry.has_words_of(forebear):
            return self.arrivals[forebear]
        writer = self._writer(entry) or revision
        return Arrival(writer, not is_restoring and writer.user in self._keepers)

    def _writer(self, entry: Wording) -> Page | None:
        """Who put it where it stands, if broken markup above it has kept it from showing."""
        (_, stretch), *earlier = reversed(self._stretches)
        rest = entry.body + stretch.partition(entry.body)[2] if entry.body else "\0"
        holders = list(
            takewhile(lambda each: each[1].endswith(rest) and entry.name in each[1], earlier)
        )
        return holders[-1][0] if holders else None

    def _agree(self, entry: Wording, queue: list[Wording]) -> None:
        """In place of an earlier wording of its own, else before the entry that follows it."""
        for index, earlier in enumerate(self.agreed):
            if earlier not in queue and entry.succeeds(earlier):
                self.agreed[index] = entry
                return
        following = (each for each in queue[queue.index(entry) :] if each in self.agreed)
        self.agreed.insert(next(map(self.agreed.index, following), len(self.agreed)), entry)


def _moved(before: list[Wording], after: list[Wording]) -> list[Wording]:
    kept = [entry for entry in after if entry in before]
    shifted = out_of_order([before.index(entry) for entry in kept])
    return [entry for entry in kept if before.index(entry) in shifted]
