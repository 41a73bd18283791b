"""Makes a change to several pages exactly once, on a wiki that has no transactions.

    started ──▶ done
       └──▶ withdrawing ──▶ withdrawn

Only the log's saves exclude each other, so only the log decides. A save to any other page may
land at any time, even twice, and is afterwards judged by the log. docs/journal.md says why
that is right.
"""

import secrets
from collections.abc import Callable

from wikicompile.diagnostics import Diagnostic, Failure
from wikicompile.engine.ledger import Pages
from wikicompile.history.packing import pack
from wikicompile.history.patch import make_patch
from wikicompile.language.wording import quoted
from wikicompile.store import Changed, Role
from wikicompile.workflow.journal import steps
from wikicompile.workflow.journal.trail import strays
from wikicompile.workflow.log import Edit, Record, moment, now, text_hash
from wikicompile.workflow.session import Session

_GAME: tuple[Role, Role] = "ruleset", "gamestate"
_MOST_CONFLICTS = 8  # after so many, the next run may have more luck


def commit(
    session: Session, record: Record, before: Pages, after: Pages, entry: Callable[[Record], str]
) -> None:
    """Takes the game from `before` to `after`, or raises Changed and leaves it be."""
    store = session.store
    with store.transaction():
        record = record._replace(id=secrets.token_hex(4), time=now(), keeper=session.keeper())
        _refuse_if_changed(session, record, before)
        texts: dict[Role, str] = {}
        for role, new in zip(_GAME, after, strict=True):
            page, text = session.pages[role], store.as_stored(new or "")
            if text != (page.text or ""):
                texts[role] = text
                patch = pack(make_patch(page.text or "", text))
                edit = Edit(role, page.revision, text_hash(text), patch)
                record = record._replace(edits=(*record.edits, edit))
        planned = dict(texts)
        if filed := steps.with_section_moved(session, record.move):
            planned["proposals"] = store.as_stored(filed)
        record = record._replace(state="started" if planned else "done", seen=session.seen)
        planned["log"] = store.as_stored(session.log.page_with(record, entry(record)))
        store.vet({session.pages[role]: text for role, text in planned.items()})
        steps.save_log(session, record, planned["log"], record.summary)
        if session.log.get(record.id) is None:
            raise Changed(session.title("log"))
        if record.is_from_the_queue:  # it may have been taken out just now
            session.refresh()
        _run(session, record.id, texts)
    closed = session.log.get(record.id)
    if closed is None or closed.state != "done":
        raise Changed(session.title("log"), closed.why if closed else "")
    session.saved.append(record)


def has_work(session: Session) -> bool:
    return bool(session.log.unfinished or strays(session))


def resume(session: Session) -> None:
    """Finishes or withdraws what another run has started, and takes back any stray save."""
    if not has_work(session):
        return
    with session.store.transaction():
        session.keeper()
        record = session.log.unfinished
        _run(session)
    if record is None or (closed := session.log.get(record.id)) is None:
        return
    began = f"a run was cut short in the middle of {quoted(record.name)}, at {moment(record.time)}"
    if closed.state == "done":
        session.note(Diagnostic("resumed", f"{began}; it is finished now", "", "note"))
        session.saved.append(record)
    else:
        message = f"{began}; it has been withdrawn, because {closed.why}"
        session.note(Diagnostic("resumed", message, "", "warning"))


def call_off(session: Session, record: Record, *, by_hand: bool) -> None:
    """Withdraws an unfinished record. `by_hand`: the keeper has seen to the pages."""
    with session.store.transaction():
        ended = steps.called_off(
            session, record, f"{session.keeper()} called it off", by_hand=by_hand
        )
        steps.update(session, _without_edits(session, ended) if by_hand else ended)
        if (saved := session.log.get(record.id)) is None or saved.why != ended.why:
            raise Changed(session.title("log"))
        _run(session)


def finish_by_hand(session: Session, record: Record) -> None:
    """The keeper has made an unfinished record's edits."""
    with session.store.transaction():
        session.keeper()
        steps.update(session, _without_edits(session, record)._replace(state="started"))
        _run(session)


def _without_edits(session: Session, record: Record) -> Record:
    return record._replace(edits=(), seen=session.seen)


def _run(session: Session, own: str = "", texts: dict[Role, str] | None = None) -> None:
    """`own` is the id of the record that this run has started, and `texts` are its new pages."""
    conflicts = 0
    try:
        while True:
            try:
                if not steps.take_next(session, own, texts or {}):
                    return
            except Changed:
                if (conflicts := conflicts + 1) == _MOST_CONFLICTS:
                    raise
                session.refresh()
    except Failure:
        if session.store.is_shared:
            session.warn_if_unfinished()
        raise


def _refuse_if_changed(session: Session, record: Record, before: Pages) -> None:
    seen, records = session.pages, session.log.records
    session.refresh()
    for role in (*_GAME, "proposals") if record.move else _GAME:
        if session.pages[role].revision != seen[role].revision:
            raise Changed(session.title(role))
    for role, text in zip(_GAME, before, strict=True):
        if (session.pages[role].text or "") != session.store.as_stored(text or ""):
            raise Changed(session.title(role))
    if session.log.records != records or session.log.unfinished:
        raise Changed(session.title("log"))
    session.keeper()  # the log may have a rival by now
    if record.kind != "settle" and (found := strays(session)):
        raise Changed(session.title(found[0].role))
