"""The unattended job. With nothing to do it reads the pages once, and loads no compiler."""

from collections.abc import Callable
from datetime import timedelta

from wikicompile.diagnostics import Diagnostic, Failure
from wikicompile.language.wording import quoted
from wikicompile.store import Changed
from wikicompile.workflow import reference
from wikicompile.workflow.log import JOURNALLED, now
from wikicompile.workflow.marks import mark_of
from wikicompile.workflow.session import Session
lazy from wikicompile.workflow.journal import has_work
lazy from wikicompile.workflow.plan import Plan
lazy from wikicompile.workflow.queue import drain

_PLANS = 4  # after that many were overtaken by other edits, the next run may have more luck
_WATCH = timedelta(days=1)  # for a late save, once two runs have worked on one record


def sync(session: Session, show: Callable[[Plan], None]) -> bool:
    """Returns whether it got to the end of the queue."""
    session.refuse_rival_log()
    if not session.proposals.has("enacted"):
        message = f"there is no heading “{session.config.headings.enacted}”, so there is no queue"
        hint = "Add it to the proposals page, or name another under [headings]."
        session.note(
            Diagnostic("missing-page", message, hint, "warning", session.title("proposals"))
        )
    is_through = _drain(session, show)
    reference.update(session)
    if is_through and (section := session.proposals.in_mid_queue()):
        message = f"{quoted(section.name)} has a heading of the queue's own level, and ends it"
        hint = "If it has passed, make its heading deeper. If not, move it out from there."
        fault = Diagnostic("held", message, hint)
        raise Failure(session.proposals_source.locate(fault, section.span))
    return is_through


def _drain(session: Session, show: Callable[[Plan], None]) -> bool:
    plans = 0
    while session.proposals.on("enacted") or (_may_have_work(session) and has_work(session)):
        try:
            return drain(session, show)
        except Changed:
            if (plans := plans + 1) == _PLANS:
                raise
            session.refresh()
    return True


def _may_have_work(session: Session) -> bool:
    """By what has been read. After a contested record, a stray save may lie under later edits."""
    records, recently = session.log.records, now(-_WATCH)
    if session.log.unfinished or any(record.contested > recently for record in records):
        return True
    heads = (
        (session.pages[role], last.seen_on(role)) for last in records[-1:] for role in JOURNALLED
    )
    return any(
        mark_of(page.summary) and page.revision > (seen or 0)
        for page, seen in heads
        if seen is not None
    )
