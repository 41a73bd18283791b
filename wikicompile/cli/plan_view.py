"""A plan for a person: the ledger, the rules' diffs, the board's change and the findings."""

from collections.abc import Iterable, Iterator
from typing import Any

from wikicompile.checks.finding import Finding
from wikicompile.cli.diagnostic_view import diagnostic_lines
from wikicompile.cli.terminal import Line, Style, Styled
from wikicompile.engine.ledger import Entry, Outcome, Status
from wikicompile.engine.rulings import Ruling, write_ruling
from wikicompile.history.diff import word_diff
from wikicompile.language.wording import listed, quoted
from wikicompile.render.changes import Hunk, board_change, hunks, rule_changes
from wikicompile.wikitext.inline import plain
from wikicompile.workflow.plan import Plan

_STATUS_STYLES: dict[Status, Style] = {
    "applied": "green",
    "commentary": "dim",
    "void": "yellow",
    "manual": "yellow",
    "blocked": "red",
}
_SENTENCE_WIDTH = 82
_WITHOUT_EDITS = {
    "record": "To be logged as applied by hand: {}",
    "ruling": "To be saved with the log: the rulings on {}",
    "undo": "To be undone: {}",
}


def plan_lines(plan: Plan) -> Iterator[Line]:
    for outcome in plan.outcomes:
        title = outcome.name + " is blocked, so none of it takes effect" * (
            outcome.state == "blocked"
        )
        yield from _titled(title, _ledger(outcome), plan.origins.get(outcome.name, ""))
    for step in plan.steps:
        if wording := _WITHOUT_EDITS.get(step.record.kind):
            yield from [[Styled(wording.format(quoted(step.record.name)), "bold")], []]
    if not plan.changes_nothing:
        yield from _titled("Rules", _rule_diffs(plan))
        board = board_change(plan.before, plan.after).lines()
        yield from _titled("Board", ([f"  {line}"] for line in board))
        yield from _titled("Gamestate", _diff(plan.gamestate_hunks))
    yield from _titled("To do by hand", ([f"  {todo}"] for todo in plan.todos))
    yield from _titled("New findings", finding_lines(plan.findings))


def finding_lines(findings: Iterable[Finding]) -> Iterator[Line]:
    return (line for finding in findings for line in diagnostic_lines(finding.diagnostic))


def _titled(title: str, lines: Iterable[Line], remark: str = "") -> list[Line]:
    body = list(lines)
    head: Line = [Styled(title, "bold"), Styled(f"  {remark}" * bool(remark), "dim")]
    return [head, *body, []] if body else []


def _ledger(outcome: Outcome) -> Iterator[Line]:
    for entry in outcome.ledger:
        style = _STATUS_STYLES[entry.status]
        start = entry.text[: _SENTENCE_WIDTH * 10]
        words = plain(start) or " ".join(start.split())
        words = words if len(words) <= _SENTENCE_WIDTH else words[: _SENTENCE_WIDTH - 1] + "…"
        yield [
            Styled(f"{entry.line or '':>4} ", "dim"),
            Styled(f"{entry.status:<11}", style),
            Styled(words, style if entry.status == "commentary" else None),
        ]
        yield from ([Styled(f"{'':16}↳ {note}", "dim")] for note in entry.notes)


def _rule_diffs(plan: Plan) -> Iterator[Line]:
    for change in rule_changes(plan.before, plan.after):
        was = " › ".join(change.old.path) if change.old else change.path
        verbs = listed(change.verbs) + f"; it was {was}" * (was != change.path)
        yield [Styled(f"  {change.path}", "blue"), Styled(f" ({verbs})", "dim")]
        yield from _diff(hunks(*change.texts))


def _diff(found: Iterable[Hunk]) -> Iterator[Line]:
    for context, old, new in found:
        yield from ([Styled(f"    {line}", "dim")] for line in context)
        pieces = word_diff("\n".join(old), "\n".join(new))
        sides: tuple[tuple[list[str], str, str, Style, Style], ...] = (
            (old, "  - ", "added", "red", "struck"),
            (new, "  + ", "removed", "green", "inserted"),
        )
        for lines, sign, other_side, colour, emphasis in sides:
            shown: list[list[Styled]] = [[Styled(sign, colour)]]
            for kind, text in (piece for piece in pieces if piece.kind != other_side):
                style = emphasis if kind != "same" and old and new else colour
                first, *rest = text.split("\n")
                shown[-1].append(Styled(first, style))
                shown += ([Styled(sign, colour), Styled(line, style)] for line in rest)
            yield from shown if lines else ()


def likeliest_ruling(entry: Entry) -> Ruling:
    """What to offer first. It is never applied unasked."""
    ruling = Ruling(entry.text, "manual", proposal=entry.proposal)
    if entry.near_misses:
        return ruling._replace(verdict="read-as", instruction=entry.near_misses[0])
    if entry.condition:
        return ruling._replace(verdict="holds")
    is_there = entry.diagnostic and entry.diagnostic.code == "already-there"
    return ruling._replace(verdict="done") if is_there else ruling


def ruling_lines(entry: Entry) -> Iterator[Line]:
    others = "fails, " * bool(entry.condition) + "commentary, manual, done, read-as"
    lead = f": to settle it, add this to rulings.toml (other verdicts: {others})"
    yield [Styled(" " * len(str(entry.line)) + " = ", "blue"), Styled("ruling", "bold"), lead]
    lines = write_ruling(likeliest_ruling(entry)).split("\n")[:-1]
    yield from ([Styled(f"      {line}", "dim")] for line in lines)


def plan_fields(plan: Plan) -> dict[str, Any]:
    """The same for a program."""
    fields: dict[str, Any] = {
        "ledger": [_entry_fields(entry) for each in plan.outcomes for entry in each.ledger],
        "todos": plan.todos,
        "origins": {name: origin for name, origin in plan.origins.items() if origin},
    }
    fields["rules"] = [
        {
            "path": change.path,
            "changes": change.verbs,
            "old": change.texts[0],
            "new": change.texts[1],
        }
        for change in rule_changes(plan.before, plan.after)
    ]
    return fields | {"board": board_change(plan.before, plan.after)._asdict()}


def _entry_fields(entry: Entry) -> dict[str, Any]:
    shown = ("proposal", "line", "text", "status", "notes", "near_misses")
    fields = {name: getattr(entry, name) for name in shown}
    suggestion = write_ruling(likeliest_ruling(entry)) if entry.diagnostic else None
    return fields | {
        "verdict": entry.ruling and entry.ruling.verdict,
        "suggested_ruling": suggestion,
    }
