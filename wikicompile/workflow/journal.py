"""Makes a change to several pages exactly once, on a wiki that has no transactions.

The log is saved first, with a started record that holds every edit. Whichever run then sees that
record makes the edits that are still due and marks it done. If somebody has edited one of the
pages first, it withdraws those that were made, and the change must be planned again.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from typing import Literal, NamedTuple

from wikicompile.diagnostics import Diagnostic, Failure
from wikicompile.docket.sections import ProposalsPage, Section
from wikicompile.engine.ledger import Pages
from wikicompile.language.wording import quoted
from wikicompile.store import Changed, Page, Role
from wikicompile.wikitext.markup import escape
from wikicompile.workflow.log import Edit, Move, Record, moment, text_hash
from wikicompile.workflow.patch import Conflict, inverse, make_patch, packed, patched, unpacked
from wikicompile.workflow.provenance import mark_of, marked
from wikicompile.workflow.session import Session

_TRIES = 4
_ROLES: tuple[Role, Role] = "ruleset", "gamestate"


class Progress(NamedTuple):
    """How far one of a record's edits has come. `revision` is ours, if one of ours stands."""

    state: Literal["due", "made", "overtaken"]
    revision: Page | None = None


def commit(
    session: Session, record: Record, before: Pages, after: Pages, entry: Callable[[Record], str]
) -> None:
    """Takes the game from `before` to `after`, or raises Changed and leaves it be."""
    store = session.store
    with store.transaction():
        now = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
        record = record._replace(id=secrets.token_hex(4), time=now, keeper=session.keeper())
        _refuse_if_changed(session, record, before)
        texts: dict[Role, str] = {}
        for role, old, new in zip(_ROLES, before, after, strict=True):
            if (new or "") != (old or ""):
                texts[role] = text = store.as_stored(new or "")
                patch = packed(make_patch(session.pages[role].text or "", text))
                edit = Edit(role, session.pages[role].revision, text_hash(text), patch)
                record = record._replace(edits=(*record.edits, edit))
        planned = dict(texts)
        if record.move and (section := _section_to_move(page := session.proposals, record.move)):
            planned["proposals"] = store.as_stored(page.moved(section, record.move.target))
        record = record._replace(state="started" if planned else "done")
        planned["log"] = store.as_stored(session.log.page_with(record, entry(record)))
        store.vet({session.pages[role]: text for role, text in planned.items()})
        session.save("log", planned["log"], marked(record.summary, record.id))
        if session.log.get(record.id) is None:
            raise Changed(session.title("log"))
        if record.state == "started":
            with _warning_if_left_unfinished(session):
                _finish(session, record, texts)
    session.saved.append(record)


def resume(session: Session) -> None:
    """Finishes what a run that was cut short has started, or else withdraws it."""
    if (record := session.log.unfinished) is None:
        return
    began = f"a run was cut short in the middle of {quoted(record.name)}, at {moment(record.time)}"
    with session.store.transaction():
        session.keeper()
        try:
            with _warning_if_left_unfinished(session):
                _finish(session, record, {})
        except Changed as changed:
            if session.log.unfinished:
                raise
            message = f"{began}; it has been withdrawn, because {changed}"
            session.note(Diagnostic("resumed", message, "", "warning"))
            return
    session.note(Diagnostic("resumed", f"{began}; it is finished now", "", "note"))
    session.saved.append(record)


def withdraw(session: Session, record: Record, why: str, *, keep_edits: bool = False) -> None:
    """Takes back whichever of a started record's edits were made."""
    for edit in () if keep_edits else record.edits:
        _persist(session, partial(_take_back, session, record, edit))
    withdrawn = record._replace(state="withdrawn", edits=())
    _close(session, withdrawn, f"* '''Withdrawn''' before it was complete: {escape(why)}.")


def file_away(session: Session, name: str, move: Move, mark: str) -> Page | None:
    """Moves the section on the page as it now is, so that no edit to that can be lost."""
    title = getattr(session.config.headings, move.target)
    saved = None

    def attempt() -> None:
        nonlocal saved
        if section := _section_to_move(page := session.proposals, move):
            summary = marked(f"Move {quoted(name, 200)} under {title}", mark)
            saved = session.save("proposals", page.moved(section, move.target), summary)

    _persist(session, attempt)
    return saved


@contextmanager
def _warning_if_left_unfinished(session: Session) -> Iterator[None]:
    try:
        yield
    except Failure:
        if session.store.is_shared:
            session.warn_if_unfinished()
        raise


def _refuse_if_changed(session: Session, record: Record, before: Pages) -> None:
    seen, records = session.pages, session.log.records
    session.refresh()
    for role in (*_ROLES, "proposals") if record.move else _ROLES:
        if session.pages[role].revision != seen[role].revision:
            raise Changed(session.title(role))
    for role, text in zip(_ROLES, before, strict=True):
        if (session.pages[role].text or "") != session.store.as_stored(text or ""):
            raise Changed(session.title(role))
    if session.log.records != records or session.log.unfinished:
        raise Changed(session.title("log"))


def _finish(session: Session, record: Record, texts: dict[Role, str]) -> None:
    def overtaken() -> Edit | None:
        edits = (e for e in record.edits if _progress(session, record, e).state == "overtaken")
        return next(edits, None)

    def make(edit: Edit) -> None:
        if not overtaken() and _progress(session, record, edit).state == "due":
            base = session.pages[edit.role].text or ""
            text = texts[edit.role] if texts else patched(base, unpacked(edit.patch))
            session.save(edit.role, text, marked(record.summary, record.id))

    for edit in record.edits:
        _persist(session, partial(make, edit))
    if spoilt := overtaken():
        title = session.title(spoilt.role)
        withdraw(session, record, f"somebody edited {title} meanwhile")
        raise Changed(title)
    made = {edit.role: _progress(session, record, edit).revision for edit in record.edits}
    if record.move:
        made["proposals"] = file_away(session, record.name, record.move, record.id)
    links = (f"[[Special:Diff/{page.revision}|{role}]]" for role, page in made.items() if page)
    line = ", ".join(links) if session.store.is_shared else ""
    edits = () if record.kind == "undo" else record.edits  # nobody undoes an undo
    _close(session, record._replace(state="done", edits=edits), line and f"* Diffs: {line}")


def _progress(session: Session, record: Record, edit: Edit) -> Progress:
    page = session.pages[edit.role]
    if page.revision == edit.base:
        return Progress("due")
    is_result = text_hash(page.text) == edit.result
    if not session.store.is_shared:
        return Progress("made", page) if is_result else Progress("overtaken")
    for revision in session.store.history(page):
        mark = mark_of(revision.summary) if session.is_keeper(revision.user) else None
        if mark == record.id:  # with another parent, the wiki has merged it into an unplanned page
            return Progress("made" if revision.parent == edit.base else "overtaken", revision)
        if mark == f"{record.id} withdrawn" or revision.parent <= edit.base:
            break
    return Progress("overtaken")


def _take_back(session: Session, record: Record, edit: Edit) -> None:
    if _progress(session, record, edit).revision is None:
        return
    try:
        text = patched(session.pages[edit.role].text or "", inverse(unpacked(edit.patch)))
    except Conflict as conflict:
        message = (
            f"{quoted(record.name)} is half applied, and cannot be withdrawn:"
            f" somebody has edited {conflict.place} since"
        )
        hint = "Finish or revert it by hand, and then close its record with undo --record-only."
        title = session.title(edit.role)
        raise Failure(Diagnostic("undo-conflict", message, hint, page=title)) from None
    summary = marked(f"Withdraw {quoted(record.name, 200)}", f"{record.id} withdrawn")
    session.save(edit.role, text, summary)


def _close(session: Session, record: Record, line: str) -> None:
    def attempt() -> None:
        if (unfinished := session.log.unfinished) and unfinished.id == record.id:
            summary = marked(f"{record.summary}: {record.state}", record.id)
            session.save("log", session.log.page_closing(record, line), summary)

    _persist(session, attempt)


def _persist(session: Session, attempt: Callable[[], None]) -> None:
    """For an attempt that works out afresh, from the pages, what is left to do."""
    for tries_left in reversed(range(_TRIES)):
        try:
            attempt()
            break
        except Changed:
            if not tries_left:
                raise
            session.refresh()


def _section_to_move(page: ProposalsPage, move: Move) -> Section | None:
    there = (section for section in page if section.shelf == move.source)
    return next((section for section in there if text_hash(section.text) == move.section), None)
