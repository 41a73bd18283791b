"""Works through the proposals under the Enacted heading."""

from collections.abc import Callable

from wikicompile.diagnostics import Diagnostic
from wikicompile.docket.sections import Section
from wikicompile.engine.ledger import Outcome
from wikicompile.language.wording import quoted
from wikicompile.workflow import journal
from wikicompile.workflow.log import Move, Record, text_hash
from wikicompile.workflow.plan import Plan, log_only, plan_proposals, take
from wikicompile.workflow.provenance import Arrival, arrivals
from wikicompile.workflow.session import Session
from wikicompile.workflow.submissions import Submission, authorship, from_section

_MOST_REASONS = 10


def drain(session: Session, show: Callable[[Plan], None]) -> bool:
    """Returns False where it had to stop."""
    journal.resume(session)
    known: dict[str, Arrival] = {}
    passed_over: set[str] = set()
    while True:
        page = session.proposals
        entry = next((each for each in page.on("enacted") if each.text not in passed_over), None)
        if entry is None:
            return True
        origin = ""
        if session.store.is_shared:
            if entry.text not in known:
                history = session.store.history(session.pages["proposals"])
                known = arrivals(history, session.config.headings, session.config.keepers)
            arrival = known[entry.text]
            origin = authorship("put in the queue", arrival.revision)
            if not arrival.is_vouched:
                _name_unvouched(session, entry, arrival)
                if arrival.displaces:  # what follows may depend on the entry that was there
                    return False
                passed_over.add(entry.text)
                continue
        proposal = from_section(entry, page, session.title("proposals"))
        plan = plan_proposals(session, [Submission(proposal, entry, origin)], to_save=True)
        outcome = plan.outcomes[0]
        plan.carry_out()
        show(plan)
        if outcome.state == "blocked":
            _note_once(session, outcome)
            return False
        if outcome.state == "repeated":
            with session.store.transaction():
                session.keeper()
                move = Move(text_hash(entry.text), "enacted", "implemented")
                journal.file_away(session, entry.name, move, "filed")


def _name_unvouched(session: Session, entry: Section, arrival: Arrival) -> None:
    deed = authorship("altered" if arrival.displaces else "put in the queue", arrival.revision)
    fate = "the queue stops here" if arrival.displaces else "it is passed over"
    message = f"{quoted(entry.name)} was {deed}, and no keeper vouches for it, so {fate}"
    hint = "If it did pass as it stands, a keeper can apply it, or queue it afresh."
    fault = Diagnostic("unvouched", message, hint, "error" if arrival.displaces else "warning")
    session.note(session.proposals_source.locate(fault, entry.span))


def _note_once(session: Session, outcome: Outcome) -> None:
    record = Record("blocked", outcome.name, outcome.proposal.digest)
    for earlier in reversed(session.log.records):
        if earlier.name == record.name and earlier.kind != "ruling":
            if (earlier.kind, earlier.digest) == ("blocked", record.digest):
                return
            break
    reasons = (
        f"{quoted(each.excerpt, 120)}: {each.message}." if each.excerpt else f"{each.message}."
        for each in outcome.diagnostics[:_MOST_REASONS]
    )
    advice = "The queue waits until a keeper runs wikicompile apply on it, and rules on these:"
    take(session, log_only(session, record, advice, *reasons))
