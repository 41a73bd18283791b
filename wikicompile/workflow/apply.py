"""A keeper applies proposals, or tells the log about them."""

from collections.abc import Sequence

from wikicompile.diagnostics import Diagnostic, Failure, Misuse
from wikicompile.engine.ledger import Outcome
from wikicompile.language.wording import quoted
from wikicompile.workflow import journal
from wikicompile.workflow.keeper import Keeper, carry_out, catch_up
from wikicompile.workflow.log import Record
from wikicompile.workflow.plan import Plan, Step, log_only, move_of, packed, plan_proposals
from wikicompile.workflow.rulings import for_the_log
from wikicompile.workflow.session import Session
from wikicompile.workflow.submissions import Request, Submission, submissions


def apply(
    session: Session, keeper: Keeper, request: Request, *, rulings_only: bool = False
) -> Plan:
    found = _named_submissions(session, keeper, request)
    for proposal, section, _ in found:
        if section and section.shelf == "implemented" and not session.log.latest(section.name):
            message = f"{quoted(section.name)} stands under {session.config.headings.implemented}"
            hint = "If it was applied by hand, log it with --record-only. If not, move it out."
            raise Failure(Diagnostic("already-there", message, hint, page=proposal.source.name))
    _gather_rulings(session, keeper, found, request.again)
    plan = plan_proposals(session, found, to_save=True, again=request.again)
    steps = [] if rulings_only else list(plan.steps)
    for outcome in plan.outcomes:
        if rulings_only or outcome.state == "blocked":
            steps += _sharing_rulings(session, outcome, steps)
    plan.steps = steps
    return carry_out(session, keeper, plan)


def record_only(session: Session, keeper: Keeper, request: Request) -> Plan:
    """Logs proposals that were applied by hand. They need not be ones that the tool can read."""
    steps: dict[str, Step] = {}
    begun = session.log.unfinished
    if begun and begun.digest in (each.proposal.digest for each in submissions(session, request)):
        keeper.confirm(
            f"A run was cut short in the middle of {quoted(begun.name)}. Did you finish it?"
        )
        journal.finish_by_hand(session, begun._replace(kind="record"))
    for proposal, section, _ in _named_submissions(session, keeper, request):
        name = proposal.name or ""
        if known := session.log.latest(name):
            message = f"the log has {quoted(name)} already"
            if known.digest != proposal.digest:
                raise Failure(Diagnostic("name-taken", f"{message}, with other text"))
            session.note(Diagnostic("already-applied", message, "", "note"))
        else:
            record = Record(
                "record",
                name,
                proposal.digest,
                move=move_of(section, "implemented"),
                text=packed(proposal),
            )
            steps[name] = log_only(session, record)
    return carry_out(session, keeper, Plan(session, session.compiler.pages, (), [*steps.values()]))


def _named_submissions(session: Session, keeper: Keeper, request: Request) -> list[Submission]:
    catch_up(session, keeper)
    found = submissions(session, request)
    if not all(each.proposal.name for each in found):
        message = "the log needs a name for this proposal"
        raise Misuse(Diagnostic("usage", message, "Give it a heading, or pass --name."))
    return found


def _gather_rulings(
    session: Session, keeper: Keeper, found: Sequence[Submission], again: bool
) -> None:
    """Asks about one sentence at a time, since an answer may settle or uncover others."""
    if not keeper.is_present:
        return
    passed_over = set()
    while True:
        outcome = session.compiler.enact([each.proposal for each in found], again=again).outcomes[
            -1
        ]
        blocked = (each for each in outcome.ledger if each.diagnostic and each not in passed_over)
        if (entry := next(blocked, None)) is None:
            return
        if ruling := keeper.rule_on(entry):
            session.compiler.rulings.keep(ruling)
        else:
            passed_over.add(entry)


def _sharing_rulings(session: Session, outcome: Outcome, earlier: list[Step]) -> list[Step]:
    """Rulings on a proposal that is not being applied go to the wiki all the same, for the job."""
    own = session.compiler.rulings.own()
    rulings = [ruling for ruling in outcome.rulings if ruling in own]
    if not rulings or not session.store.is_shared:
        return []
    pages = earlier[-1].after if earlier else session.compiler.pages
    return [Step(Record("ruling", outcome.name, rulings=for_the_log(rulings)), pages, pages)]
