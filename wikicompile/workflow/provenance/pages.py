"""Pages that would read as those of a new game, though the game is not new."""

from collections.abc import Iterator
from itertools import islice

from wikicompile import limits
from wikicompile.diagnostics import Diagnostic
from wikicompile.game.board_table import board_columns
from wikicompile.language.wording import quoted
from wikicompile.store import Page, Role
from wikicompile.wikitext.outline import headings
from wikicompile.wikitext.tables import tables
from wikicompile.workflow.log import JOURNALLED
from wikicompile.workflow.marks import mark_of
from wikicompile.workflow.provenance import authorship, with_parents
from wikicompile.workflow.session import Session

_RESTORE = "Restore it, or give its title in [pages]. To start afresh, a keeper saves the page."


def losses(session: Session) -> Iterator[Diagnostic]:
    roles: tuple[Role, ...] = "ruleset", "gamestate"
    found = [(role, _emptying(session, role)) for role in roles]
    for role, what in [*found, ("log", _loss_of_log(session))]:
        if what:
            yield Diagnostic("tampered", f"{session.title(role)} {what}", _RESTORE)


def _emptying(session: Session, role: Role) -> str | None:
    page = session.pages[role]
    if not page.title:
        return None
    if role == "gamestate" and not (page.text or "").strip():
        makers = (r for r in session.log.standing if any(edit.role == role for edit in r.edits))
        if maker := next(makers, None):
            return f"is empty or gone, though {quoted(maker.name)} has written to it"
    if page.text is None:
        return _removal(session, page)
    if not session.store.is_shared:
        return None
    return _strangers_erasure(session, role) or _replacement(session, role)


def _replacement(session: Session, role: Role) -> str | None:
    """By another page of that title, which no keeper has saved."""
    page = session.pages[role]
    seen = next((record.seen_on(role) for record in session.log.records[-1:]), None)
    is_known = seen and (page.revision == seen or session.store.revisions_after(page, seen))
    if is_known or any(
        session.is_keeper(each.user)
        for each in islice(session.store.history(page), limits.REVISIONS)
    ):
        return None
    return _removal(session, page)


def _strangers_erasure(session: Session, role: Role) -> str | None:
    """Of all its text, or of its rules or board, since a keeper last changed it."""

    def substance(text: str) -> int:
        parts = headings(text) if role == "ruleset" else list(filter(board_columns, tables(text)))
        return bool(text.strip()) + bool(parts)

    left = substance(session.pages[role].text or "")
    changes = with_parents(session.store.history(session.pages[role]))
    for revision, earlier in islice(changes, limits.REVISIONS) if left < 2 else ():
        if session.is_keeper(revision.user) and revision.text != earlier:
            break
        if substance(earlier or "") > left:
            return f"was {authorship('emptied', revision)}"
    return None


def _loss_of_log(session: Session) -> str | None:
    page = session.pages["log"]
    if session.log.records:
        return None
    saves = (each for each in session.store.history(page) if each.text is not None)
    if any(session.is_keeper(each.user) and "#REDIRECT" not in (each.text or "") for each in saves):
        return None
    revisions = (
        r for role in JOURNALLED for r in session.store.revisions_after(session.pages[role], 0)
    )
    is_used = any(session.is_keeper(each.user) and mark_of(each.summary) for each in revisions)
    return (
        _removal(session, page) or "has no records, though the tool has edited this game" * is_used
    )


def _removal(session: Session, page: Page) -> str | None:
    event = session.store.last_removal(page.title)
    if event is None:
        return None
    return f"was {f'moved to {event.target}' if event.target else 'deleted'} by {event.user}"
