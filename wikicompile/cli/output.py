"""What a command has to say: printed as it comes, or gathered into one JSON object."""

import json
import sys
from collections.abc import Iterable
from typing import Any

from wikicompile.cli.diagnostic_view import diagnostic_lines
from wikicompile.cli.terminal import Line, Styled, Terminal
from wikicompile.diagnostics import Diagnostic, Failure
lazy from wikicompile.checks.finding import Finding
lazy from wikicompile.cli.plan_view import plan_fields, plan_lines, ruling_lines
lazy from wikicompile.engine.ledger import Outcome
lazy from wikicompile.workflow.plan import Plan
lazy from wikicompile.workflow.session import Session


class Output:
    def __init__(self, *, as_json: bool) -> None:
        self.as_json = as_json
        self.terminal = Terminal()
        self.session: Session | None = None
        self._fields: dict[str, Any] = {"diagnostics": []}
        self._notes_told = self._saves_told = 0

    def say(self, *lines: Line, **fields: Any) -> None:
        """`lines` are for a person and `fields` for a program. A list adds to what is there."""
        self._catch_up()
        self._say(lines, fields)

    def diagnose(self, diagnostic: Diagnostic, more: Iterable[Line] = ()) -> None:
        if self.as_json:
            self._fields["diagnostics"].append(diagnostic._asdict())
        else:
            self.terminal.write([*diagnostic_lines(diagnostic), *more], sys.stderr)

    def plan(self, plan: Plan) -> None:
        if self.as_json:
            self._say((), plan_fields(plan) | {"diagnostics": finding_fields(plan.findings)})
        else:
            self._say(plan_lines(plan), {})
        self.outcomes(plan.outcomes)
        self._catch_up()

    def outcomes(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            entries = {entry.diagnostic: entry for entry in outcome.ledger}
            for diagnostic in outcome.diagnostics:
                entry = entries.get(diagnostic)
                self.diagnose(diagnostic, [*ruling_lines(entry), []] if entry else ())

    def fail(self, failure: Failure) -> int:
        self._catch_up()
        for diagnostic in failure.diagnostics:
            self.diagnose(diagnostic)
        return failure.status

    def finish(self, status: int) -> None:
        self._catch_up()
        if self.as_json:
            print(json.dumps({"ok": status == 0, **self._fields}), flush=True)

    def _say(self, lines: Iterable[Line], fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            is_list = isinstance(value, list)
            self._fields[name] = self._fields.get(name, []) + value if is_list else value
        if not self.as_json:
            self.terminal.write(lines)

    def _catch_up(self) -> None:
        """Tells what the session has noted and saved since the last time."""
        if self.session is None:
            return
        notes, saved = self.session.notes, self.session.saved
        for note in notes[self._notes_told :]:
            self.diagnose(note)
        for record in saved[self._saves_told :]:
            line: Line = [Styled("Saved: ", "green"), record.summary]
            self._say([line], {"saved": [{"kind": record.kind, "name": record.name}]})
        self._notes_told, self._saves_told = len(notes), len(saved)


def finding_fields(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    return [each.diagnostic._asdict() | {"spaces": sorted(each.spaces)} for each in findings]
