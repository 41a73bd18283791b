"""The person at the terminal, and the steps that each command takes with their consent."""

from typing import Protocol

from wikicompile.engine.ledger import Entry
from wikicompile.engine.rulings import Ruling
from wikicompile.language.wording import quoted
from wikicompile.workflow import journal, reference
from wikicompile.workflow.plan import Plan
from wikicompile.workflow.session import Session


class Keeper(Protocol):
    is_present: bool  # there is somebody to ask

    def rule_on(self, entry: Entry) -> Ruling | None:
        """The answer to a blocked sentence, if they have one."""

    def review(self, plan: Plan) -> None: ...

    def confirm(self, question: str) -> None:
        """Raises Failure unless the answer is yes."""


def catch_up(session: Session, keeper: Keeper) -> None:
    if record := session.log.unfinished:
        keeper.confirm(f"A run was cut short in the middle of {quoted(record.name)}. Finish it?")
        journal.resume(session)
        reference.update(session)


def carry_out(session: Session, keeper: Keeper, plan: Plan) -> Plan:
    keeper.review(plan)
    if plan.steps:
        keeper.confirm("Save this?" if plan.ok else "Save what comes before the blocked sentences?")
        plan.carry_out()
        reference.update(session)
    return plan
