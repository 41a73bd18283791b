"""Pages that would read as those of a new game, though the game is not new."""

from collections.abc import Iterator
from itertools import islice

from wikicompile import limits
from wikicompile.diagnostics import Diagnostic
from wikicompile.game.board_table import board_columns
from wikicompile.language.wording import quoted
from wikicompile.store import Page, Role
from wikicompile.wikitext.tables import tables
from wikicompile.workflow.provenance import authorship
from wikicompile.workflow.session import Session

_RESTORE = "Restore it. If it is meant to start afresh, a keeper must say so by saving the page."


def losses(session: Session) -> Iterator[Diagnostic]:
    roles: tuple[Role, ...] = "ruleset", "gamestate"
    found = [(role, _emptying(session, role)) for role in roles]
    for role, what in [*found, ("log", _removal_of_log(session))]:
        if what:
            yield Diagnostic("tampered", f"{session.title(role)} {what}", _RESTORE)


def _emptying(session: Session, role: Role) -> str | None:
    page = session.pages[role]
    if not page.title or (role == "ruleset" and (page.text or "").strip()):
        return None
    if not (page.text or "").strip():
        makers = (r for r in session.log.standing if any(edit.role == role for edit in r.edits))
        if maker := next(makers, None):
            return f"is empty or gone, though {quoted(maker.name)} has written to it"
    if page.text is None:
        return _removal(session, page)
    return _strangers_erasure(session, page) if session.store.is_shared else None


def _strangers_erasure(session: Session, page: Page) -> str | None:
    """Of all its text or of its board, since a keeper last saved it."""
    left, newer = _substance(page.text), page
    for revision in islice(session.store.history(page), limits.REVISIONS) if left < 2 else ():
        if _substance(revision.text) > left:
            return f"was {authorship('emptied', newer)}"
        if session.is_keeper(revision.user):
            break
        newer = revision
    return None


def _substance(text: str | None) -> int:
    return bool((text or "").strip()) + any(map(board_columns, tables(text or "")))


def _removal_of_log(session: Session) -> str | None:
    page = session.pages["log"]
    if session.log.records or not (what := _removal(session, page)):
        return None
    saves = (each for each in session.store.history(page) if each.parent or each.text is not None)
    is_afresh = any(
        session.is_keeper(each.user) and "#REDIRECT" not in (each.text or "") for each in saves
    )
    return None if is_afresh else what


def _removal(session: Session, page: Page) -> str | None:
    event = session.store.last_removal(page.title)
    if event is None:
        return None
    return f"was {f'moved to {event.target}' if event.target else 'deleted'} by {event.user}"
