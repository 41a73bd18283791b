"""Works through the proposals under the Enacted heading."""

from collections.abc import Callable, Iterable

from wikicompile.diagnostics import Diagnostic, Failure
from wikicompile.docket.sections import Section
from wikicompile.engine.ledger import Outcome
from wikicompile.language.wording import quoted
from wikicompile.proposal import digest
from wikicompile.wikitext.inline import name_key
from wikicompile.workflow import journal
from wikicompile.workflow.keeper import refuse_losses
from wikicompile.workflow.log import Record
from wikicompile.workflow.plan import Plan, log_only, move_of, plan_proposals, take
from wikicompile.workflow.provenance import authorship
from wikicompile.workflow.provenance.queue import Docket, Wording
from wikicompile.workflow.session import Session
from wikicompile.workflow.submissions import Submission, from_section

_MOST_REASONS = 10
_REVERT = "Put the queue back as it was. A keeper may then change the entry, or take it out."


def drain(session: Session, show: Callable[[Plan], None]) -> bool:
    """Returns False where a proposal is blocked or held."""
    journal.resume(session)
    refuse_losses(session)
    filed = (each for each in reversed(session.log.records) if each.is_vetted)
    since = next((each.seen_on("proposals") or 0 for each in filed), 0)
    docket = Docket(session.config.headings, session.config.keepers, since)
    while turn := _next(session, docket):
        entry, origin = turn
        proposal = from_section(entry, session.proposals, session.title("proposals"))
        if not proposal.name:
            fault = Diagnostic("held", "this entry's heading is blank", "Give it a name.")
            raise Failure(session.proposals_source.locate(fault, entry.span))
        plan = plan_proposals(session, [Submission(proposal, entry, origin)], to_save=True)
        if not _carry_out(session, plan, entry, show):
            return False
    return True


def _carry_out(session: Session, plan: Plan, entry: Section, show: Callable[[Plan], None]) -> bool:
    outcome, errors = plan.outcomes[0], plan.errors
    if not errors:
        plan.steps = [s._replace(record=s.record._replace(is_vetted=True)) for s in plan.steps]
        plan.carry_out()
    show(plan)
    if errors:
        message = f"{quoted(outcome.name)} would leave the game with an error, so it is not saved"
        session.note(Diagnostic("held", message, "A keeper can apply it all the same."))
        _note_once(session, outcome, "and accepts these:", errors)
    elif outcome.state == "blocked":
        _note_once(session, outcome, "and rules on these:", outcome.diagnostics)
    elif outcome.state == "repeated":
        record = Record("file", outcome.name, move=move_of(entry, "implemented"))
        take(session, log_only(session, record))
    return plan.ok and not errors


def _next(session: Session, docket: Docket) -> tuple[Section, str] | None:
    """The entry whose turn it is, and who queued it."""
    entries = session.proposals.on("enacted")
    if not session.store.is_shared:
        return (entries[0], "") if entries else None
    docket.catch_up(session.store.history(session.pages["proposals"]))
    due = next((each for each in docket.agreed if _is_awaited(session, docket, each)), None)
    if due and (removal := docket.removals.get(due)):
        is_altered = any(name_key(each.name) == name_key(due.name) for each in entries)
        raise _stop(due, authorship("altered" if is_altered else "taken out or renamed", removal))
    for entry in entries:
        wording = Wording.of(entry)
        revision, is_vouched = docket.arrivals[wording]
        if wording == due:
            return entry, authorship("put in the queue", revision)
        if is_vouched and _is_awaited(session, docket, wording):
            raise _stop(wording, authorship("moved up", docket.last_shuffle or revision))
        if is_vouched is None:
            deed = f"put in the queue in or just before revision {revision.revision}"
            raise _stop(wording, deed, "A keeper can apply it, or take it out and queue it afresh.")
        deed = authorship("put in the queue", revision)
        deed += ", and taken back since" * bool(is_vouched)
        message = f"{quoted(entry.name)} was {deed}; no keeper vouches for it, so it is passed over"
        hint = "If it did pass as it stands, a keeper can apply it, or queue it afresh."
        fault = Diagnostic("unvouched", message, hint, "warning")
        session.note(session.proposals_source.locate(fault, entry.span))
    return None


def _is_awaited(session: Session, docket: Docket, entry: Wording) -> bool:
    """Not if it has been applied some other way, or was undone after it was queued."""
    if entry in docket.removals and session.log.latest(entry.name):
        return False
    log, arrival = session.log, docket.arrivals[entry].revision.revision
    for record in (each for each in log.records if arrival <= (each.seen_on("proposals") or 0)):
        undone = log.taken_back_by(record)
        if undone and (name_key(undone.name), undone.digest) == (
            name_key(entry.name),
            digest(entry.body),
        ):
            return False
    return True


def _stop(entry: Wording, deed: str, hint: str = _REVERT) -> Failure:
    """What follows may depend on the entry that was due."""
    message = f"{quoted(entry.name)} was {deed}; no keeper vouches for that, so the queue stops"
    return Failure(Diagnostic("unvouched", message, hint))


def _note_once(session: Session, outcome: Outcome, task: str, faults: Iterable[Diagnostic]) -> None:
    record = Record("blocked", outcome.name, outcome.proposal.digest)
    for earlier in reversed(session.log.records):
        if earlier.name == record.name and earlier.kind != "ruling":
            if (earlier.kind, earlier.digest) == ("blocked", record.digest):
                return
            break
    reasons = [
        f"{quoted(each.excerpt, 120)}: {each.message}." if each.excerpt else f"{each.message}."
        for each in faults
    ]
    advice = f"The queue waits until a keeper runs wikicompile apply on it, {task}"
    take(session, log_only(session, record, advice, *reasons[:_MOST_REASONS]))
