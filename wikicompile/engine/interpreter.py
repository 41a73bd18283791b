"""Runs one proposal's statements in order, and accounts for each."""

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from typing import Any

from wikicompile.diagnostics import Refusal, Source
from wikicompile.engine import board_edits, rule_edits, text_edits, value_edits
from wikicompile.engine.conditions import decide
from wikicompile.engine.lookup import area_of
from wikicompile.engine.rulings import Ruling, Rulings
from wikicompile.engine.run import Run, Trace
from wikicompile.language.arithmetic import evaluate
from wikicompile.language.wording import quoted
from wikicompile.proposal import instructions as do
from wikicompile.proposal import normalised, parse_statements
from wikicompile.proposal.instructions import Proposal, Statement, Steps
from wikicompile.proposal.places import Existing, IdRange, Previous

_EDITS: dict[type, Callable[[Run, Any], None]] = {
    do.CreateRule: rule_edits.create,
    do.Repeal: rule_edits.repeal,
    do.Rename: rule_edits.rename,
    do.MoveRules: rule_edits.move,
    do.Replace: text_edits.replace,
    do.Delete: text_edits.delete,
    do.Insert: text_edits.insert,
    do.MoveText: text_edits.move,
    do.Renumber: text_edits.renumber,
    do.AddRecord: value_edits.add_record,
    do.RemoveRecord: value_edits.remove_record,
    do.AddColumn: value_edits.add_column,
    do.SetValue: value_edits.set_value,
    do.CreateSpaces: board_edits.create,
    do.DestroySpaces: board_edits.destroy,
    do.Retype: board_edits.retype,
    do.Connect: board_edits.connect,
    do.Link: board_edits.link,
}


class _Halted(Exception):
    """The rest of the proposal does nothing."""


class Interpreter:
    def __init__(self, run: Run, proposal: Proposal, rulings: Rulings, enacted: Container[str]):
        self._run = run
        self._proposal = proposal
        self._enacted = enacted
        self._statement: Statement | None = None
        self._branch_taken: bool | None = None  # by the "If" that an "Otherwise" would answer
        self.traces = {
            statement: Trace(
                ruling=rulings.on(proposal.name, statement.span.of(proposal.source.text))
            )
            for statement in walk(proposal.statements)
        }

    def run(self) -> None:
        # "If …, this proposal does nothing" is about the game before any of the proposal.
        in_order = sorted(self._proposal.statements, key=lambda each: not _is_guard(each))
        with suppress(_Halted):
            self._statements(in_order)

    def _statements(self, statements: Iterable[Statement]) -> None:
        run = self._run
        outer = self._statement, run.trace
        self._branch_taken = None
        try:
            for statement in statements:
                self._statement, run.trace = statement, self.traces[statement]
                if not run.is_spent and run.trace.refusal is None:
                    self._attempt(statement, run.trace)
        finally:
            self._statement, run.trace = outer

    def _attempt(self, statement: Statement, trace: Trace) -> None:
        run, ruling = self._run, trace.ruling
        trace.was_run, previous = True, run.previous
        if ruling and ruling.verdict in ("commentary", "manual", "done"):
            self._branch_taken = None
        else:
            try:
                self._steps(self._reading(statement, ruling))
                if trace.had_effect and not run.loops:
                    board_edits.create_permanent(run)
            except Refusal as refusal:
                trace.refusal = refusal
                self._branch_taken = True  # its "Otherwise" waits with it
        was_idle = run.previous is previous and not trace.had_effect
        if was_idle and statement.last_rule not in (None, Previous()):
            run.previous = statement.last_rule

    def _reading(self, statement: Statement, ruling: Ruling | None) -> Steps:
        if ruling is None or ruling.verdict != "read-as":
            if statement.fault:
                raise statement.fault
            return statement.steps
        # A head is parsed with a stand-in body, and then runs the body that the proposal gave it.
        text = normalised(ruling.instruction) + "\n* Let X=0." * bool(statement.body)
        steps: Steps = ()
        for each in parse_statements(Source("the ruling", text)):
            faults = [part.fault for part in walk([each]) if part.fault]
            if faults or (each.body and not statement.body):
                problem = faults[0].diagnostic.message if faults else "it has bullets of its own"
                hint = "Reword the ruling's instruction."
                raise Refusal("bad-ruling", f"the ruling cannot be read: {problem}", hint)
            steps += each.steps
        return steps

    def _steps(self, steps: Steps) -> None:
        run = self._run
        for step in steps:
            run.spend()
            taken, self._branch_taken = self._branch_taken, None
            match step:
                case do.Let(variable, value):
                    run.variables[variable] = evaluate(value, run.variables)
                    run.trace.had_effect = True
                case do.If():
                    self._if(step)
                case do.Otherwise(inner):
                    self._otherwise(inner, taken)
                case do.For():
                    self._for(step)
                case do.Within(place, inner):
                    outer, run.context = run.context, area_of(run, place)
                    previous = run.previous
                    try:
                        self._steps(inner)
                    finally:
                        run.context = outer
                    run.previous = run.previous or previous
                case do.RunBody():
                    assert self._statement is not None
                    run.trace.had_effect = True
                    self._statements(self._statement.body)
                    self._branch_taken = None
                case do.Halt(whole):
                    self._halt(whole)
                case _:
                    _EDITS[type(step)](run, step)

    def _if(self, step: do.If) -> None:
        run, trace = self._run, self._run.trace
        try:
            holds = decide(run, step.condition, self._enacted)
        except Refusal as refusal:
            is_first = trace.condition in (None, step.wording)
            if refusal.diagnostic.code == "limit" or not is_first:
                trace.condition = None
                raise
            trace.condition = step.wording
            if trace.ruling is None or trace.ruling.verdict not in ("holds", "fails"):
                raise
            holds = trace.ruling.verdict == "holds"
        if holds != step.is_unless:
            self._steps(step.steps)
        elif not run.loops:
            run.note(f"{quoted(step.wording.text)} {'holds' if holds else 'does not hold'}")
        is_nested = any(isinstance(inner, do.If) for inner in step.steps[-1:])
        self._branch_taken = None if is_nested else holds != step.is_unless

    def _otherwise(self, steps: Steps, taken: bool | None) -> None:
        if taken is None:
            message = "it is not clear which “If” this answers"
            raise Refusal("ambiguous", message, "Write out its condition.")
        if taken:
            self._branch_taken = True
        else:
            self._steps(steps)

    def _for(self, step: do.For) -> None:
        run = self._run
        before = dict(run.variables)
        values = self._values(step)
        run.loops += 1
        try:
            for value in values:
                run.spend()
                was_destroyed = isinstance(step.values, Existing) and value not in run.board.spaces
                if was_destroyed or step.parity not in (None, value % 2):
                    continue
                run.variables[step.variable] = value
                self._branch_taken = None
                self._steps(step.steps)
        finally:
            run.loops -= 1
            self._branch_taken = None
            kept = {name: run.variables[name] for name in before if name != step.variable}
            run.variables = before | kept

    def _values(self, step: do.For) -> Iterable[int]:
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
        return board_edits.ids_of(run, step.values)

    def _halt(self, whole: bool) -> None:
        others = (trace for trace in self.traces.values() if trace is not self._run.trace)
        if whole and any(trace.had_effect for trace in others):
            message = "this would take back what the proposal has done so far"
            raise Refusal("ambiguous", message, "Put it in a sentence of its own.")
        self._run.did("the proposal does nothing" if whole else "the rest does nothing")
        raise _Halted


def walk(statements: Iterable[Statement]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        yield from walk(statement.body)


def _is_guard(statement: Statement) -> bool:
    match statement.steps:
        case (do.Halt(True),) | (do.If(steps=(do.Halt(True),)),):
            return True
    return False
