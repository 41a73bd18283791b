"""What a command would do, worked out and not yet saved."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from wikicompile.checks.finding import Finding
from wikicompile.checks.suite import findings
from wikicompile.diagnostics import Diagnostic
from wikicompile.docket.sections import Section, Shelf
from wikicompile.engine.ledger import Outcome, Pages
from wikicompile.history.packing import pack
from wikicompile.language.wording import quoted
from wikicompile.proposal.syntax.instructions import Proposal
from wikicompile.render.changes import Hunk, board_change, gamestate_hunks, rule_changes
from wikicompile.spec.model import Spec
from wikicompile.workflow import journal
from wikicompile.workflow.log import Move, Record, moment, text_hash
from wikicompile.workflow.rulings import for_the_log
from wikicompile.workflow.session import Session
from wikicompile.workflow.submissions import Submission


class Step(NamedTuple):
    """What becomes one entry in the log."""

    record: Record
    before: Pages
    after: Pages
    remarks: tuple[str, ...] = ()
    todos: tuple[str, ...] = ()


class Plan:
    """`origins` says, by name, who wrote each proposal's text."""

    def __init__(
        self,
        session: Session,
        after: Pages,
        outcomes: Sequence[Outcome] = (),
        steps: Sequence[Step] = (),
        origins: dict[str, str] | None = None,
    ) -> None:
        self._session = session
        self._earlier = session.compiler.pages
        self.pages = after
        self.outcomes = outcomes
        self.steps = steps
        self.origins = origins or {}

    @property
    def ok(self) -> bool:
        return all(outcome.state != "blocked" for outcome in self.outcomes)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [each for outcome in self.outcomes for each in outcome.diagnostics]

    @property
    def todos(self) -> list[str]:
        """An undo has steps, and no outcome."""
        return [todo for each in self.outcomes or self.steps for todo in each.todos]

    @property
    def before(self) -> Spec:
        return self._session.compiler.spec(self._earlier)

    @property
    def after(self) -> Spec:
        return self._session.compiler.spec(self.pages)

    @property
    def changes_nothing(self) -> bool:
        return self.pages == self._earlier

    @property
    def gamestate_hunks(self) -> list[Hunk]:
        return gamestate_hunks(self._earlier.gamestate, self.pages.gamestate)

    @cached_property
    def findings(self) -> list[Finding]:
        """Those that the plan would add."""
        if self.changes_nothing:
            return []
        page = self._session.proposals_source
        return findings(self.after, page, self.outcomes, known=findings(self.before, page))

    @property
    def errors(self) -> list[Diagnostic]:
        """With which the game could not be played."""
        return [each.diagnostic for each in self.findings if each.diagnostic.severity == "error"]

    def carry_out(self) -> None:
        for step in self.steps:
            take(self._session, step)


def plan_proposals(
    session: Session, found: Sequence[Submission], *, to_save: bool, again: bool = False
) -> Plan:
    compiler = session.compiler
    enactment = compiler.enact([each.proposal for each in found], stepwise=to_save, again=again)
    compiler.spec(enactment.pages, enactment.game)
    steps, pages = [], compiler.pages
    for submission, outcome in zip(found, enactment.outcomes, strict=False):
        if to_save and outcome.pages and outcome.state == "applied":
            record = Record(
                "apply",
                outcome.name,
                outcome.proposal.digest,
                move=move_of(submission.section, "implemented"),
                rulings=for_the_log(outcome.rulings),
                consulted=tuple(sorted(outcome.consulted)),
                text=packed(outcome.proposal),
                voids=outcome.voids and text_hash(outcome.voids),
            )
            remarks = (f"Its text was {submission.origin}.",) * bool(submission.origin)
            steps.append(Step(record, pages, outcome.pages, remarks, outcome.todos))
            pages = outcome.pages
    for skipped in found[len(enactment.outcomes) :]:
        name = quoted(skipped.proposal.name or skipped.proposal.source.name)
        session.note(Diagnostic("waiting", f"{name} waits behind the blocked proposal", "", "note"))
    origins = {each.proposal.name or "": each.origin for each in found}
    return Plan(session, enactment.pages, enactment.outcomes, steps, origins)


def packed(proposal: Proposal) -> str:
    return pack([proposal.source.text, proposal.is_discord])


def move_of(section: Section | None, target: Shelf) -> Move | None:
    if section is None or section.shelf == target:
        return None
    return Move(text_hash(section.text), section.shelf, target)


def take(session: Session, step: Step) -> None:
    compiler = session.compiler
    rules, board = [], []
    if step.before != step.after:
        specs = compiler.spec(step.before), compiler.spec(step.after)
        rules, board = rule_changes(*specs), board_change(*specs).lines()

    def entry(record: Record) -> str:
        return compiler.templates.render(
            "log_entry.wiki",
            record=record,
            when=moment(record.time),
            ruleset=session.title("ruleset") if session.store.is_shared else None,
            rules=rules,
            board=board,
            gamestate=gamestate_hunks(step.before.gamestate, step.after.gamestate),
            remarks=step.remarks,
            todos=step.todos,
        ).strip()

    compiler.rulings.note_shared(step.record, is_sure=False)
    journal.commit(session, step.record, step.before, step.after, entry)
    compiler.rulings.note_shared(step.record, is_sure=True)


def log_only(session: Session, record: Record, *remarks: str) -> Step:
    return Step(record, session.compiler.pages, session.compiler.pages, remarks)
