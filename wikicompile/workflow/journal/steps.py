"""The one save that is due next, worked out from the log and the pages alone."""

from contextlib import suppress

from wikicompile.diagnostics import Diagnostic, Failure
from wikicompile.history.patch import Conflict, inverse, patched, presence, unpacked
from wikicompile.language.wording import quoted
from wikicompile.store import Page, Role
from wikicompile.wikitext.markup import escape
from wikicompile.workflow.journal.trail import Stray, Stuck, Trail, trail
from wikicompile.workflow.log import JOURNALLED, Edit, Move, Record, now, text_hash
from wikicompile.workflow.marks import mark_of, marked
from wikicompile.workflow.session import Session
from wikicompile.workflow.submissions import digest_of

_MOST_PARTS = 200  # of a patch, that are sought one by one


def take_next(session: Session, own: str, texts: dict[Role, str]) -> bool:
    """False if nothing is due."""
    record = session.log.unfinished
    trails = {role: trail(session, role) for role in JOURNALLED}
    found = [each.strays[-1] for each in trails.values() if each.strays]
    if record and record.id != own and session.store.is_shared and not record.contested:
        update(session, record._replace(contested=now()))
    elif found:
        _take_back_one(session, found)
    elif record is None:
        return False
    elif not record.is_off and (spoilt := _spoilt(session, record, trails)):
        update(session, spoilt)
    else:
        _advance(session, record, trails, texts if record.id == own else {})
    return True


def _advance(
    session: Session, record: Record, trails: dict[Role, Trail], texts: dict[Role, str]
) -> None:
    for edit in record.edits if record.state == "started" else ():
        if trails[edit.role].landing is None:
            base = session.pages[edit.role].text or ""
            text = texts[edit.role] if texts else patched(base, unpacked(edit.patch))
            session.save(edit.role, text, marked(record.summary, record.id))
            return
    filed = None if trails["proposals"].landing else with_section_moved(session, record.move)
    if filed and record.move:
        shelf = getattr(session.config.headings, record.move.target)
        summary = f"Move {quoted(record.name, 200)} under {shelf}"
        session.save("proposals", filed, marked(summary, record.intent or ""))
    else:
        _close(session, record, trails)


def _spoilt(session: Session, record: Record, trails: dict[Role, Trail]) -> Record | None:
    """The record as withdrawing, if a page is no longer the one that it was planned on."""
    is_whole = all(trails[edit.role].landing for edit in record.edits)
    is_untouched = record.edits and not any(each.landing for each in trails.values())
    has_left = (
        is_untouched and record.is_from_the_queue and not with_section_moved(session, record.move)
    )
    why = "its entry in the queue has changed" if has_left else ""
    for edit in record.edits:
        page, (landing, reverter, _) = session.pages[edit.role], trails[edit.role]
        if reverter:
            revert = f"{reverter.user or 'somebody'} reverted its edit to {page.title}"
            if _is_a_calling_off(session, edit, reverter, is_whole):
                return called_off(session, record, revert)
            why = why or revert * (not is_whole)  # else it is a later edit to a finished change
        is_by_hand = landing and not mark_of(landing.summary)
        if not is_by_hand and (landing.parent if landing else page.revision) != edit.base:
            why = why or f"somebody edited {page.title} meanwhile"
    if record.state != "started" or not why:
        return None
    return record._replace(state="withdrawing", why=why, move=None)


def _is_a_calling_off(session: Session, edit: Edit, reverter: Page, is_whole: bool) -> bool:
    """Once all has landed, a keeper's move in the game may happen to put a value back."""
    if not session.is_keeper(reverter.user) or mark_of(reverter.summary):
        return False
    page = session.pages[edit.role]
    old, new = (session.store.text_at(page, each) for each in (edit.base, reverter.revision))
    return not is_whole or reverter.is_revert or old == new


def called_off(session: Session, record: Record, why: str, *, by_hand: bool = False) -> Record:
    """It leaves the queue too, or the next run would make it again."""
    move = record.move if record.is_from_the_queue else None
    is_move_undone = record.seen and not by_hand  # as a stray, if it has landed
    shelves = ("enacted",) if is_move_undone or not record.move else ("enacted", "implemented")
    for section in session.proposals.named(record.name) if record.digest else ():
        if section.shelf in shelves and digest_of(section) == record.digest:
            move = Move(text_hash(section.text), section.shelf, "reverted")
    move = move and move._replace(target="reverted")
    return record._replace(state="withdrawing", why=why, move=move, is_off=record.kind != "undo")


def _take_back_one(session: Session, strays: list[Stray]) -> None:
    """All that can be taken back is, before a keeper is asked about the rest."""
    for stray in strays[:-1]:
        with suppress(Stuck):
            _take_back(session, stray)
            return
    _take_back(session, strays[-1])


def _take_back(session: Session, stray: Stray) -> None:
    page, id, record = session.pages[stray.role], stray.revision.revision, session.log.unfinished
    name = record.name if record else f"revision {id}"  # by which a keeper can settle it
    mark = mark_of(stray.revision.summary) if session.store.is_shared else None
    owner = (mark or "").partition(" ")[0]
    if owner not in ("", "back") and not session.log.get(owner):
        message = f"revision {id} is by a run that keeps another log than {session.title('log')}"
        hint = f"Give every keeper and job the same log. To go on, run undo --record-only “{name}”."
        raise Failure(Diagnostic("untrusted-log", message, hint, page=page.title))
    edit = f"the tool's revision {id}" if session.store.is_shared else "its edit"
    if stray.patch is None:
        raise Stuck(name, page.title, f"{edit} is hidden")
    try:
        text = patched(page.text or "", inverse(stray.patch))
    except Conflict as conflict:
        raise Stuck(
            name, page.title, f"somebody has edited {conflict.place} since {edit}"
        ) from None
    is_late = mark is not None and not (record and mark == record.id)
    summary = f"Take back the late revision {id}" if is_late else f"Withdraw {quoted(name, 200)}"
    session.save(stray.role, text, marked(summary, f"back {id}"))
    if is_late:
        message = f"a save by another run arrived late, as revision {id}, and has been taken back"
        session.note(Diagnostic("resumed", message, "", "warning", page.title))


def _close(session: Session, record: Record, trails: dict[Role, Trail]) -> None:
    if record.state == "started":
        landings = {role: each.landing for role, each in trails.items() if each.landing}
        links = (f"[[Special:Diff/{page.revision}|{role}]]" for role, page in landings.items())
        line = f"* Diffs: {', '.join(links)}" if session.store.is_shared and landings else ""
        edits = () if record.kind == "undo" else record.edits  # nobody undoes an undo
        record = record._replace(state="done", edits=edits)
    else:
        for edit in record.edits:
            _refuse_if_standing(session, record, edit)
        line = f"* '''Withdrawn''' before it was complete: {escape(record.why)}."
        record = record._replace(state="withdrawn", edits=(), text="")
    update(session, record._replace(seen=session.seen, contested=record.contested and now()), line)


def _refuse_if_standing(session: Session, record: Record, edit: Edit) -> None:
    """Planned again, it would be made twice."""
    page, patch = session.pages[edit.role], unpacked(edit.patch)
    state = "absent" if page.revision == edit.base else presence(page.text or "", patch)
    parts = ([change] for change in patch[:_MOST_PARTS] if state == "unclear")
    if state == "made" or any(presence(page.text or "", part) == "made" for part in parts):
        raise Stuck(
            record.name, page.title, "its edit is there, and no run is known to have made it"
        )


def update(session: Session, record: Record, line: str = "") -> None:
    """`line` takes the place of “in progress”, once the record is closed."""
    text = session.log.page_updating(record, line)
    save_log(session, record, text, f"{record.summary}: {record.state}")


def save_log(session: Session, record: Record, text: str, summary: str) -> None:
    session.save("log", text, marked(summary, f"{record.id} on {session.pages['log'].revision}"))


def with_section_moved(session: Session, move: Move | None) -> str | None:
    """The proposals page as it now is, so that no edit to it can be lost."""
    if move is None:
        return None
    page = session.proposals
    there = (section for section in page if section.shelf == move.source)
    section = next((each for each in there if text_hash(each.text) == move.section), None)
    return section and page.moved(section, move.target)
