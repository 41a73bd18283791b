"""The log page: entries for people, newest first, and under them the records for the tool.

The records stand in one comment, a line of JSON each. Its last line is a hash of them all, so
two runs that write at once always conflict, and the wiki lets only one of them through.
"""

import hashlib
import json
import re
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from wikicompile.diagnostics import Diagnostic, Misuse
from wikicompile.docket.sections import Shelf
from wikicompile.language.wording import quoted
from wikicompile.store import Role
from wikicompile.wikitext.encoding import decode
from wikicompile.wikitext.inline import name_key
from wikicompile.wikitext.outline import headings

FORMAT = 2
JOURNALLED: tuple[Role, ...] = "ruleset", "gamestate", "proposals"
UNSEEN = -1  # in place of a revision
Kind = Literal["apply", "record", "undo", "phase", "escape", "blocked", "ruling", "file", "settle"]

_SUMMARIES: dict[Kind, str] = {
    "apply": "Apply {}",
    "record": "Record {} as applied by hand",
    "undo": "Undo {}",
    "phase": "Start {}",
    "escape": "Record {}",
    "blocked": "{} is blocked and needs a keeper",
    "ruling": "Rule on {}",
    "file": "File {} away",
    "settle": "Record {} as put right by hand",
}
_OPENING = "<!-- wikicompile records, format "
_BLOCK = re.compile(rf"{_OPENING}(\d{{1,9}})\n((?:\{{[^\n]*\n)*+)seal (\w+) -->")
_INERT = {ord(character): f"\\u{ord(character):04x}" for character in "<>|~\x7f"}
_LEAD = (
    "What the keepers have done to this game with wikicompile, newest first. The entries may be"
    " edited: the tool goes by the comment at the end of the page."
)


class Edit(NamedTuple):
    """Turns revision `base` of a page into the text whose hash is `result`."""

    role: Role
    base: int
    result: str
    patch: str


class Move(NamedTuple):
    """Files away the section of the proposals page whose text has the hash `section`."""

    section: str
    source: Shelf
    target: Shelf


class Record(NamedTuple):
    """A `started` one is a promise: it has all that another run needs in order to finish it."""

    kind: Kind
    name: str
    digest: str = ""
    id: str = ""
    state: Literal["started", "done", "withdrawing", "withdrawn"] = "started"
    time: str = ""
    keeper: str = ""
    edits: tuple[Edit, ...] = ()
    move: Move | None = None
    rulings: tuple[dict[str, str], ...] = ()
    consulted: tuple[str, ...] = ()
    undoes: str = ""
    voids: str = ""  # a hash of why its void sentences were so
    is_vetted: bool = False  # a job has found the queue in order up to it
    todos: tuple[str, ...] = ()  # of a phase
    text: str = ""  # the proposal, packed
    seen: tuple[int, ...] = ()  # the journalled pages' revisions, up to which all is accounted for
    contested: str = ""  # when a second run last worked on it
    why: str = ""  # it is withdrawn
    is_off: bool = False  # by a keeper's wish, and so not to be planned again

    @property
    def is_open(self) -> bool:
        return self.state in ("started", "withdrawing")

    @property
    def is_from_the_queue(self) -> bool:
        return self.move is not None and self.move.source == "enacted"

    @property
    def intent(self) -> str | None:
        """The mark on the saves that it calls for now."""
        return {"started": self.id, "withdrawing": f"{self.id} off"}.get(self.state)

    def edit_of(self, role: Role) -> Edit | None:
        return next((edit for edit in self.edits if edit.role == role), None)

    def seen_on(self, role: Role) -> int | None:
        edit = self.edit_of(role)
        if edit and self.is_open:
            return edit.base
        if self.seen and (revision := self.seen[JOURNALLED.index(role)]) != UNSEEN:
            return revision
        return None

    @property
    def summary(self) -> str:
        is_proposal = self.kind not in ("phase", "escape")
        return _SUMMARIES[self.kind].format(quoted(self.name, 200) if is_proposal else self.name)

    def to_json(self) -> str:
        fields = self._asdict() | {
            "edits": [edit._asdict() for edit in self.edits],
            "move": self.move and self.move._asdict(),
        }
        line = json.dumps({key: value for key, value in fields.items() if value})
        return line.translate(_INERT)

    @classmethod
    def from_json(cls, line: str) -> Record:
        record = cls(**(fields := json.loads(line)))
        return record._replace(
            edits=tuple(Edit(**edit) for edit in fields.get("edits", ())),
            move=Move(**fields["move"]) if "move" in fields else None,
            rulings=tuple(record.rulings),
            consulted=tuple(record.consulted),
            seen=tuple(record.seen),
            todos=tuple(record.todos),
        )


def text_hash(text: str | None) -> str:
    return hashlib.sha256((text or "").encode()).hexdigest()[:16]


def now(offset: timedelta = timedelta()) -> str:
    return f"{datetime.now(UTC) + offset:%Y-%m-%dT%H:%M:%SZ}"


def moment(timestamp: str) -> str:
    return f"{timestamp[:16].replace('T', ' ')} UTC"


def has_records(page: str) -> bool:
    return _OPENING in page


def read_records(page: str | None, title: str) -> tuple[Record, ...] | None:
    """None where the records have been tampered with."""
    text = decode(page or "")[0]
    if not has_records(text):
        return ()
    block = _BLOCK.match(text, text.rindex(_OPENING))
    if block and int(block[1]) > FORMAT:
        message = "a later release of wikicompile has written this log"
        raise Misuse(Diagnostic("untrusted-log", message, "Upgrade.", page=title))
    if not block or text_hash(block[2]) != block[3]:
        return None
    return tuple(map(Record.from_json, block[2].splitlines()))


class Log:
    """`records` need not be those in `page`: they are the ones that count."""

    def __init__(self, page: str | None, records: tuple[Record, ...]) -> None:
        self.records = records
        text, self._encoding = decode(_LEAD if page is None else page)
        before, opening, rest = text.rpartition(_OPENING)
        self._above = (before if opening else text).rstrip()
        _, closing, after = rest.partition("-->")
        self._below = after if opening and closing else "\n"

    @property
    def unfinished(self) -> Record | None:
        return next((record for record in self.records[-1:] if record.is_open), None)

    @property
    def standing(self) -> list[Record]:
        """What has been done to the game and not been undone, oldest first."""
        done = [record for record in self.records if record.state == "done"]
        undone = {record.undoes for record in done}
        deeds = ("apply", "record", "phase", "escape")
        return [record for record in done if record.kind in deeds and record.id not in undone]

    @property
    def enacted(self) -> dict[str, str]:
        """The standing proposals' digests, by name."""
        return {
            each.name: each.digest for each in self.standing if each.kind in ("apply", "record")
        }

    def latest(self, name: str) -> Record | None:
        key = name_key(name)
        return next((each for each in reversed(self.standing) if name_key(each.name) == key), None)

    def get(self, id: str) -> Record | None:
        return next((record for record in self.records if record.id == id), None)

    def taken_back_by(self, record: Record) -> Record | None:
        """What a finished undo has undone, or the record itself if it was called off."""
        if record.is_off:
            return record
        return self.get(record.undoes) if record.state == "done" else None

    def page(self) -> str:
        return self._page(self._above, self.records)

    def page_with(self, record: Record, entry: str) -> str:
        """With a new record, and its entry above the others."""
        if record.state == "started":
            entry += "\n" + _in_progress(record)
        outline = headings(self._above)
        at = outline[0].line.start if outline else len(self._above)
        pieces = self._above[:at].rstrip(), entry, self._above[at:]
        return self._page("\n\n".join(filter(None, pieces)), (*self.records, record))

    def page_updating(self, record: Record, line: str) -> str:
        """With a record replaced. Once that is closed, `line` stands for “in progress”."""
        above = self._above
        if not record.is_open:
            above = above.replace("\n" + _in_progress(record), f"\n{line}" * bool(line))
        records = (record if each.id == record.id else each for each in self.records)
        return self._page(above, tuple(records))

    def _page(self, above: str, records: tuple[Record, ...]) -> str:
        lines = "".join(record.to_json() + "\n" for record in records)
        block = f"{_OPENING}{FORMAT}\n{lines}seal {text_hash(lines)} -->"
        return self._encoding.restore(f"{above}\n\n{block}{self._below}")


def _in_progress(record: Record) -> str:
    return f"* '''In progress.''' The next run finishes it.<!-- {record.id} -->"
