"""The unattended job. With nothing to do it reads the pages once, and loads no compiler."""

from collections.abc import Callable

from wikicompile.diagnostics import Diagnostic
from wikicompile.store import Changed
from wikicompile.workflow import reference
from wikicompile.workflow.session import Session
lazy from wikicompile.workflow.plan import Plan
lazy from wikicompile.workflow.queue import drain

_PLANS = 4  # after that many were overtaken by other edits, the next run may have more luck


def sync(session: Session, show: Callable[[Plan], None]) -> bool:
    """Returns whether it got to the end of the queue."""
    if not session.proposals.has("enacted"):
        message = f"there is no heading “{session.config.headings.enacted}”, so there is no queue"
        hint = "Add it to the proposals page, or name another under [headings]."
        session.note(
            Diagnostic("missing-page", message, hint, "warning", session.title("proposals"))
        )
    is_through = True
    for plans_left in reversed(range(_PLANS)):
        if not (session.log.unfinished or session.proposals.on("enacted")):
            break

        try:
            is_through = drain(session, show)
            break
        except Changed:
            if not plans_left:
                raise
            session.refresh()
    reference.update(session)
    return is_through
