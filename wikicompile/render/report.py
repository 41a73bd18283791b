"""One HTML file that shows what proposals do, to post before the vote."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from markupsafe import Markup

from wikicompile.checks.finding import Finding
from wikicompile.diagnostics import Diagnostic
from wikicompile.engine.ledger import Entry, Outcome, Status
from wikicompile.history.diff import Piece, word_diff
from wikicompile.render.changes import RuleChange, board_change, rule_changes
from wikicompile.render.explorer import explorer_data
from wikicompile.render.map import board_svg
from wikicompile.render.templates import Templates
from wikicompile.render.xml import legal
from wikicompile.spec.model import Spec
from wikicompile.wikitext.marks import marks

_CONTEXT = 240  # characters of unchanged text that show on each side of a change


class Run(NamedTuple):
    """A stretch of wikitext, which is either words or the markup around them."""

    text: str
    is_markup: bool


class Sentence(NamedTuple):
    entry: Entry
    depth: int  # in bullets
    runs: list[Run]


class Reading(NamedTuple):
    """`remarks` are the diagnostics that belong to no one sentence."""

    outcome: Outcome
    sentences: list[Sentence]
    tally: dict[Status, int]
    remarks: list[Diagnostic]


class Stretch(NamedTuple):
    """A piece of a diff. One that is folded is unchanged, and far from any change."""

    piece: Piece
    is_folded: bool = False


class Diff(NamedTuple):
    change: RuleChange
    stretches: list[Stretch]


def report_html(
    outcomes: Sequence[Outcome],
    before: Spec,
    after: Spec,
    findings: list[Finding],
    templates: Templates,
) -> str:
    page = templates.render(
        "report.html",
        proposals=[_reading(outcome) for outcome in outcomes],
        findings=findings,
        diffs=[_diff(change) for change in rule_changes(before, after)],
        board_changes=board_change(before, after).lines(),
        map=Markup(board_svg(after, before)),
        explorer=explorer_data(before, after, findings),
        before=before,
        after=after,
    )
    return legal(page)


def _reading(outcome: Outcome) -> Reading:
    source = outcome.proposal.source
    sentences = []
    for entry in outcome.ledger:
        line = source.line_at(entry.span.start).of(source.text)
        depth = len(line) - len(line.lstrip("*#:"))
        sentences.append(Sentence(entry, depth, list(_runs(entry.text))))
    counts = Counter(entry.status for entry in outcome.ledger)
    tally = {status: counts[status] for status in get_args(Status) if counts[status]}
    located = {entry.diagnostic for entry in outcome.ledger}
    remarks = [diagnostic for diagnostic in outcome.diagnostics if diagnostic not in located]
    return Reading(outcome, sentences, tally, remarks)


def _runs(wikitext: str) -> Iterator[Run]:
    position = 0
    for _, start, end, *_ in marks(wikitext):
        yield Run(wikitext[position:start], is_markup=False)
        yield Run(wikitext[start:end], is_markup=True)
        position = end
    yield Run(wikitext[position:], is_markup=False)


def _diff(change: RuleChange) -> Diff:
    pieces = word_diff(*(text.strip() for text in change.texts))
    return Diff(change, [stretch for piece in pieces for stretch in _folded(piece)])


def _folded(piece: Piece) -> list[Stretch]:
    text = piece.text
    start, end = text.find(" ", _CONTEXT), text.rfind(" ", 0, -_CONTEXT)
    if piece.kind != "same" or start < 0 or end - start < _CONTEXT:
        return [Stretch(piece)]
    head, middle, tail = (Piece("same", cut) for cut in (text[:start], text[start:end], text[end:]))
    return [Stretch(head), Stretch(middle, is_folded=True), Stretch(tail)]
