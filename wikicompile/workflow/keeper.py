"""The person at the terminal, and the steps that each command takes with their consent."""

from typing import Protocol

from wikicompile.diagnostics import Failure
from wikicompile.engine.ledger import Entry
from wikicompile.engine.rulings import Ruling
from wikicompile.language.wording import listed, quoted
from wikicompile.workflow import journal, reference
from wikicompile.workflow.plan import Plan
from wikicompile.workflow.provenance.pages import losses
from wikicompile.workflow.session import Session


class Keeper(Protocol):
    is_present: bool  # there is somebody to ask

    def rule_on(self, entry: Entry) -> Ruling | None:
        """The answer to a blocked sentence, if they have one."""

    def review(self, plan: Plan) -> None: ...

    def confirm(self, question: str) -> None:
        """Raises Failure unless the answer is yes."""


def catch_up(session: Session, keeper: Keeper) -> None:
    session.refuse_rival_log()
    if journal.has_work(session):
        record = session.log.unfinished
        keeper.confirm(
            f"A run was cut short in the middle of {quoted(record.name)}. Finish it?"
            if record
            else "A save by another run has arrived late. Take it back?"
        )
        journal.resume(session)
        reference.update(session)
    refuse_losses(session)


def refuse_losses(session: Session) -> None:
    if found := list(losses(session)):
        raise Failure(*found)


def carry_out(session: Session, keeper: Keeper, plan: Plan) -> Plan:
    keeper.review(plan)
    if plan.steps:
        question = "Save this?" if plan.ok else "Save what comes before the blocked sentences?"
        is_edit = any(step.before != step.after for step in plan.steps)
        if is_edit and (errors := [f"{each.code} ({each.message})" for each in plan.errors]):
            question = f"It leaves the game with an error: {listed(errors)}. {question}"
        keeper.confirm(question)
        plan.carry_out()
        reference.update(session)
    return plan
