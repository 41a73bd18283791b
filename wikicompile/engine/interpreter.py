"""Runs one proposal's statements in order, and accounts for each."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, assert_never

from wikicompile.diagnostics import Refusal
from wikicompile.engine.branches import (
    Branches,
    note_rules_named,
    refuse_lapsed_context,
    refuse_looking_back,
    refuse_open_body,
    refuse_shared_place,
    refuse_unaimed,
)
from wikicompile.engine.causes import may_follow_from
from wikicompile.engine.conditions import decide
from wikicompile.engine.edits import board, moves, numbering, records, rules, text, values
from wikicompile.engine.find.agreement import locate
from wikicompile.engine.find.lookup import Missing
from wikicompile.engine.find.rules import area_of
from wikicompile.engine.find.spaces import ids_of
from wikicompile.engine.readings import the_reading
from wikicompile.engine.rulings import Ruling, Rulings
from wikicompile.engine.run import Pace, Run, Trace
from wikicompile.language.arithmetic import Variable, evaluate
from wikicompile.language.wording import quoted
from wikicompile.proposal import parse_statements
from wikicompile.proposal.resolve import Mentions, kinds_of, passing_over
from wikicompile.proposal.syntax import instructions as do
from wikicompile.proposal.syntax.instructions import Proposal, Statement, Steps, nodes, walk
from wikicompile.proposal.syntax.places import Existing, IdRange, It, Named, Those

_EDITS: dict[type, Callable[[Run, Any], None]] = {
    do.CreateRule: rules.create,
    do.Repeal: rules.repeal,
    do.Rename: rules.rename,
    do.MoveRules: rules.move,
    do.Replace: text.replace,
    do.Delete: text.delete,
    do.Insert: text.insert,
    do.MoveText: moves.move,
    do.Renumber: numbering.renumber,
    do.AddRecord: records.add_record,
    do.RemoveRecord: records.remove_record,
    do.AddColumn: records.add_column,
    do.SetValue: values.set_value,
    do.CreateSpaces: board.create,
    do.DestroySpaces: board.destroy,
    do.Retype: board.retype,
    do.Connect: board.connect,
    do.Link: board.link,
}
_MOST_CAUSES = 20  # of the blocked sentences before one, that it is held against


class _Halted(Exception):
    """The rest of the proposal does nothing."""


class Interpreter:
    def __init__(self, run: Run, proposal: Proposal, rulings: Rulings, enacted: Container[str]):
        self._run = run
        self._proposal = proposal
        self._enacted = enacted
        self._statement: Statement | None = None
        self._branches = Branches()
        self.traces = {
            each: Trace(ruling=rulings.on(proposal, each.span))
            for each in walk(proposal.statements)
        }

    def run(self) -> None:
        # “If …, this proposal does nothing” is about the game before any of the proposal.
        in_order = sorted(self._proposal.statements, key=lambda each: not _is_guard(each))
        with suppress(_Halted):
            self._statements(in_order)

    def trace_causes(self) -> None:
        """Marks each refusal that may only follow from a blocked sentence before it."""
        blocked: list[tuple[Statement, Refusal]] = []
        for statement, trace in self.traces.items():
            if (refusal := trace.refusal) is None:
                continue
            for earlier, its_refusal in (
                blocked[-_MOST_CAUSES:] if refusal is not statement.fault else ()
            ):
                words = self._proposal.wikitext[
                    earlier.span.start : max(s.span.end for s in walk((earlier,)))
                ]
                if may_follow_from(refusal, words, its_refusal):
                    trace.waits_on = self.traces[earlier].waits_on or earlier.span.start
            blocked.append((statement, refusal))

    def _statements(self, statements: Iterable[Statement]) -> None:
        run = self._run
        outer = self._statement, run.trace, self._branches
        self._branches = Branches()
        try:
            for statement in statements:
                self._statement, run.trace = statement, self.traces[statement]
                if not run.is_spent and run.trace.refusal is None:
                    self._attempt(statement, run.trace)
        finally:
            self._statement, run.trace, self._branches = outer

    def _attempt(self, statement: Statement, trace: Trace) -> None:
        run, ruling = self._run, trace.ruling
        trace.was_run = True
        if ruling and ruling.verdict in ("commentary", "manual", "done"):
            self._branches.taken = None
            run.mentions = (
                passing_over(run.mentions, statement.steps) if statement.steps else Mentions()
            )
        elif statement.steps or statement.fault or ruling:
            take_back = run.checkpoint()
            try:
                if ruling is None:
                    self._branches.refuse_sequel(statement)
                    refuse_lapsed_context(run, statement)
                self._steps(self._reading(statement, ruling))
            except Refusal as refusal:
                take_back()
                trace.refusal, run.mentions = refusal, Mentions()
                self._branches.taken = True  # its “Otherwise” waits with it
        elif run.mentions.rules:
            note_rules_named(run, statement.span.of(self._proposal.wikitext))

    def _reading(self, statement: Statement, ruling: Ruling | None) -> Steps:
        if ruling is None or ruling.verdict != "read-as":
            if statement.fault:
                raise statement.fault
            return statement.steps
        # A head is parsed with a stand-in body, and then runs the body that the proposal gave it.
        instruction = ruling.instruction + "\n* Let X=0." * bool(statement.body)
        steps: Steps = ()
        for each in parse_statements(instruction, discord=self._is_markdown(ruling)):
            faults = [part.fault for part in walk((each,)) if part.fault]
            if faults or (each.body and not statement.body):
                problem = faults[0].diagnostic.message if faults else "it has bullets of its own"
                hint = "Reword the ruling's instruction."
                raise Refusal("bad-ruling", f"the ruling cannot be read: {problem}", hint)
            steps += each.steps
        return steps

    def _is_markdown(self, ruling: Ruling) -> bool:
        """A ruling on a message is in Markdown too, unless it has wikitext's bold or tags."""
        return self._proposal.is_discord and not any(
            mark in ruling.instruction for mark in ("''", "</", "[[")
        )

    def _steps(self, steps: Steps) -> None:
        if steps[1:] and not (self._run.context or self._run.loops):
            refuse_shared_place(steps)
        for step in steps:
            self._run.spend()
            if self._run.context and isinstance(step, do.BoardInstruction):
                message = "this is said of a rule, but would change the board"
                raise Missing("ambiguous", message, "Quote the rule's new words, or name no rule.")
            if isinstance(step, do.Edit):
                self._branches.taken = None
                _EDITS[type(step)](self._run, step)
                if isinstance(
                    step, do.Repeal | do.Delete | do.Rename | do.MoveRules
                ):  # “that text” may be theirs
                    self._run.mentions = self._run.mentions._replace(given=None)
            else:
                self._control(step)

    def _control(
        self, step: do.Governor | do.Let | do.Body | do.Halt | do.Either | do.Doubt
    ) -> None:
        run = self._run
        match step:
            case do.Let(variable, value):
                run.variables[variable] = evaluate(value, run.variables)
                run.trace.had_effect, self._branches.taken = True, None
            case do.If():
                self._if(step)
            case do.Otherwise(inner):
                self._otherwise(inner)
            case do.For():
                self._for(step)
            case do.Within():
                self._within(step)
            case do.Paced():
                self._paced(step)
            case do.Body():
                self._body()
            case do.Halt(whole):
                self._halt(whole)
            case do.Either(readings):
                self._steps(the_reading(run, readings, self._trial))
            case do.Doubt(message, hint):
                raise Refusal("ambiguous", message, hint)
            case _:
                assert_never(step)

    def _trial(self, steps: Steps) -> tuple[str, ...]:
        run, real = self._run, self.traces
        outer, self._branches = (run.trace, self._branches), copy(self._branches)
        scratch = run.trace = Trace(
            ruling=run.trace.ruling,
            spaces=defaultdict(set, {label: set(ids) for label, ids in run.trace.spaces.items()}),
        )
        assert self._statement is not None
        self.traces = {
            each: Trace(ruling=real[each].ruling) for each in walk(self._statement.body)
        } | {self._statement: scratch}
        try:
            with suppress(_Halted):
                self._steps(steps)
            return tuple(note for trace in self.traces.values() for note in trace.notes)
        finally:
            self.traces, (run.trace, self._branches) = real, outer
            run.trace.condition = run.trace.condition or scratch.condition

    def _within(self, step: do.Within) -> None:
        run = self._run
        outer, area = run.context, area_of(run, step.place)
        if area.parts:
            locate(run, area)
        run.context = area
        run.mentions = run.mentions.about(
            "rule", "part" if area.parts else "rule", *kinds_of(area.parts)
        )
        named = run.mentions.rules
        try:
            self._steps(step.steps)
        finally:
            run.context = outer
        run.mentions = run.mentions._replace(topics=run.mentions.topics.union(kinds_of(area.parts)))
        # After “In A: in its subrule B, …”, “that rule” could be either.
        is_inner = any(each is not run.mentions.new_rule for each in run.mentions.rules)
        if is_inner and not area.section and not isinstance(step.steps[-1], do.Within):
            run.mentions = run.mentions._replace(
                rules=tuple(dict.fromkeys(named + run.mentions.rules))
            )

    def _paced(self, step: do.Paced) -> None:
        run, outer = self._run, self._run.pace
        if step.pace == "at once":
            refuse_open_body(step.steps)
            if len([*nodes(step.steps, do.Let)]) > 1:
                raise Refusal("ambiguous", "variables are set one by one", "Give each a sentence.")
        may_look_back = step.pace == "at once" and outer.kind is None and _is_one_change(step)
        if may_look_back and any(trace.had_effect for trace in self.traces.values()):
            message = "this may be meant to happen together with the sentence before it"
            raise Refusal("ambiguous", message, "Put both changes in one sentence.")
        if outer.kind != "at once" and (step.pace != "as one" or outer.kind is None):
            board = dict(run.board.spaces) if step.pace == "at once" else None
            run.spend(len(board or ()) // 100)
            run.pace = Pace(step.pace, len(run.revisions), board)
        try:
            self._steps(step.steps)
        finally:
            run.pace = outer

    def _body(self) -> None:
        assert self._statement is not None
        self._run.trace.had_effect = True
        self._statements(self._statement.body)
        self._branches.taken = None

    def _if(self, step: do.If) -> None:
        run, before = self._run, self._run.mentions
        holds = self._holds(step)
        if not step.is_trailing:
            refuse_looking_back(run, step, before)
        if step.is_trailing:  # no pronoun stands for what comes after it
            run.mentions = before
        if is_taken := holds != step.is_unless:
            if before.rules not in ((), run.mentions.rules) and not run.context:
                refuse_unaimed(step)
            self._branches.refuse_opposite(step)
            self._steps(step.steps)
        else:
            asked = run.mentions.rules if any(nodes(step.condition, Named)) else ()
            self._pass_over(step.steps, may_go_on=not step.is_trailing)
            run.mentions = run.mentions._replace(
                rules=tuple(dict.fromkeys([*asked, *run.mentions.rules]))
            )
            if not run.loops:
                run.note(f"{quoted(step.wording.text)} {'holds' if holds else 'does not hold'}")
        self._branches.note_if(step, is_taken)

    def _pass_over(self, steps: Steps, *, may_go_on: bool) -> None:
        self._branches.note_passed_over(steps, may_go_on=may_go_on)
        self._run.mentions = passing_over(self._run.mentions, steps)

    def _holds(self, step: do.If) -> bool:
        run, trace = self._run, self._run.trace
        try:
            return decide(run, step.condition, self._enacted)
        except Refusal as refusal:
            is_first = trace.condition in (None, step.wording)
            if refusal.diagnostic.code == "limit" or not is_first:
                trace.condition = None
                raise
            trace.condition = step.wording
            if trace.ruling is None or trace.ruling.verdict not in ("holds", "fails"):
                raise
            # Its words may have named anything, so no pronoun reaches back past them.
            run.mentions = Mentions(new_rule=run.mentions.new_rule)
            return trace.ruling.verdict == "holds"

    def _otherwise(self, steps: Steps) -> None:
        if self._branches.is_otherwise_taken():
            self._steps(steps)
        else:
            self._pass_over(steps, may_go_on=True)

    def _for(self, step: do.For) -> None:
        run = self._run
        refuse_open_body(step.steps)
        before, over_spaces = dict(run.variables), isinstance(step.values, Existing)
        values = self._values(step)
        if not values and step.steps[1:] and not any(nodes(step.steps[-1], Variable | Those | It)):
            message = "no space fits, and the last clause may be outside the loop"
            raise Refusal("ambiguous", message, "Give it a sentence of its own.")
        run.loops += 1
        try:
            for value in values:
                run.spend()
                if (over_spaces and value not in run.board.spaces) or step.parity not in (
                    None,
                    value % 2,
                ):
                    continue
                run.variables[step.variable] = value
                run.mentions = run.mentions.about("spaces")._replace(spaces=(value,) * over_spaces)
                self._branches, typed = Branches(), len(run.retyped)
                self._steps(step.steps)
                if run.pace.kind is None and run.loops == 1:
                    run.retyped_in_loop.update(run.retyped[typed:])
        finally:
            run.loops -= 1
            run.retyped_in_loop = run.retyped_in_loop if run.loops else set()
            self._branches = Branches()
            kept = {name: run.variables[name] for name in before if name != step.variable}
            run.variables = before | kept
        run.mentions = run.mentions.about("spaces")._replace(spaces=())

    def _values(self, step: do.For) -> Sequence[int]:
        run = self._run
        stride = evaluate(step.stride, run.variables)
        match step.values:
            case (IdRange(first, last),) if stride != 1:
                start, end = evaluate(first, run.variables), evaluate(last, run.variables)
                if stride == 0 or (end - start) * stride < 0:
                    message = f"steps of {stride} never lead from {start} to {end}"
                    raise Refusal("bad-arithmetic", message, "Check the step.")
                values = range(start, end + (1 if stride > 0 else -1), stride)
                run.spend(len(values))
                return values
        return ids_of(run, step.values)

    def _halt(self, whole: bool) -> None:
        others = (trace for trace in self.traces.values() if trace is not self._run.trace)
        if whole and (self._run.trace.had_effect or any(trace.had_effect for trace in others)):
            message = "this would take back what the proposal has done so far"
            raise Refusal("ambiguous", message, "Put it in a sentence of its own.")
        self._run.did("the proposal does nothing" if whole else "the rest does nothing")
        raise _Halted


def _is_one_change(step: do.Paced) -> bool:
    changes, pairs = nodes(step, do.Edit), nodes(step, do.Retyping | do.Replacement)
    return len([*changes]) == 1 and len([*pairs]) <= 1 and not any(nodes(step, do.For | do.Body))


def _is_guard(statement: Statement) -> bool:
    match statement.steps:
        case (do.Halt(True),) | (do.If(steps=(do.Halt(True),)),):
            return True
    return False
