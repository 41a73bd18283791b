"""What the tool's saves have done to a page since the log last accounted for it."""

from contextlib import suppress
from typing import NamedTuple

from wikicompile.diagnostics import Diagnostic, Failure
from wikicompile.history.patch import Conflict, Patch, make_patch, patched, presence, unpacked
from wikicompile.language.wording import quoted
from wikicompile.store import Page, Role
from wikicompile.workflow.log import JOURNALLED, Record, text_hash
from wikicompile.workflow.marks import mark_of
from wikicompile.workflow.session import Session


class Stray(NamedTuple):
    """A save of the tool's that the log does not call for. `patch` is None where it is hidden."""

    role: Role
    revision: Page
    patch: Patch | None


class Trail(NamedTuple):
    """`landing` made the unfinished record's edit, and `reverter` has taken that back."""

    landing: Page | None = None
    reverter: Page | None = None
    strays: tuple[Stray, ...] = ()


class Stuck(Failure):
    def __init__(self, name: str, title: str, why: str) -> None:
        message = f"{quoted(name)} is half made, and can be neither finished nor withdrawn: {why}"
        hint = (
            f"Take back by hand all that it did, then run undo --record-only {quoted(name, 200)}."
        )
        super().__init__(Diagnostic("undo-conflict", message, hint, page=title))


def strays(session: Session) -> list[Stray]:
    return [stray for role in JOURNALLED for stray in trail(session, role).strays]


def trail(session: Session, role: Role) -> Trail:
    if not session.log.records:
        return Trail()
    record = session.log.records[-1]
    if not session.store.is_shared:
        return _in_a_folder(session, role, record)
    since = record.seen_on(role)
    revisions = [] if since is None else session.store.revisions_after(session.pages[role], since)
    return _Walk(session, role, record).through(revisions)


def _in_a_folder(session: Session, role: Role, record: Record) -> Trail:
    """No save is late there, and only the file's text can show whether it was written."""
    page, edit = session.pages[role], record.edit_of(role)
    if not (edit and record.is_open) or page.revision == edit.base:
        return Trail()
    patch = unpacked(edit.patch)
    state = "made" if text_hash(page.text) == edit.result else presence(page.text or "", patch)
    if state == "unclear":
        raise Stuck(record.name, page.title, "the same words have been edited since")
    if state == "absent":
        return Trail()
    landing = page._replace(parent=edit.base)
    is_wanted = record.state == "started"
    return Trail(landing) if is_wanted else Trail(strays=(Stray(role, landing, patch),))


class _Walk:
    """Sorts a page's revisions, oldest first, into the landing, strays, and people's edits."""

    def __init__(self, session: Session, role: Role, record: Record) -> None:
        self._session, self._role, self._record = session, role, record
        self._edit = record.edit_of(role) if record.is_open else None
        self._landing: Page | None = None
        self._withdrawer: Page | None = None  # a person who forestalled the withdrawal
        self._strays: dict[int, Stray] = {}
        self._reverted: dict[int, Stray] = {}  # by a person, whose edit may be rolled back

    def through(self, revisions: list[Page]) -> Trail:
        for revision in revisions:
            mark = self._mark(revision)
            target = mark.removeprefix("back ") if mark else ""
            if mark is None:
                self._heed(revision)
            elif mark == self._record.intent and self._landing is None:
                self._landing = revision
            elif target != mark and int(target) in self._strays:
                del self._strays[int(target)]
            else:
                self._strays[revision.revision] = Stray(self._role, revision, self._patch(revision))
        found = tuple(stray for _, stray in sorted(self._strays.items()))
        return Trail(self._landing, self._withdrawer or self._reverter(revisions), found)

    def _mark(self, revision: Page) -> str | None:
        """A keeper may make just that edit by hand, and an administrator may hide our summary."""
        if not (revision.user is None or self._session.is_keeper(revision.user)):
            return None
        if mark := mark_of(revision.summary):
            return None if mark.endswith(" withdrawn") else mark  # format 1 took back like that
        is_awaited = self._record.state == "started" and self._landing is None
        if self._edit and (is_awaited or revision.summary is None):
            with suppress(Conflict):
                made = patched(self._text(revision.parent) or "", unpacked(self._edit.patch))
                if made.split() == (self._text(revision.revision) or "").split():
                    return self._record.id
        return None

    def _heed(self, revision: Page) -> None:
        for id, stray in list(self._strays.items()):
            if self._presence(revision.revision, stray.patch) == "absent":
                self._reverted[id] = self._strays.pop(id)
                if self._landing is None and mark_of(stray.revision.summary) == self._record.id:
                    self._withdrawer = revision
        for id, stray in list(self._reverted.items()) if revision.is_revert else ():
            if self._presence(revision.revision, stray.patch) == "made":
                self._strays[id] = self._reverted.pop(id)

    def _reverter(self, revisions: list[Page]) -> Page | None:
        if not (self._landing and self._edit) or self._landing is revisions[-1]:
            return None
        patch, later = unpacked(self._edit.patch), revisions[revisions.index(self._landing) + 1 :]
        if self._presence(later[-1].revision, patch) != "absent":
            return None
        return next(each for each in later if self._presence(each.revision, patch) == "absent")

    def _text(self, revision: int) -> str | None:
        return self._session.store.text_at(self._session.pages[self._role], revision)

    def _presence(self, revision: int, patch: Patch | None) -> str:
        text = self._text(revision)
        return "unclear" if text is None or patch is None else presence(text, patch)

    def _patch(self, revision: Page) -> Patch | None:
        """What it did as it landed, which a merge may have made less than it meant."""
        before, after = self._text(revision.parent), self._text(revision.revision)
        return None if before is None or after is None else make_patch(before, after)
