"""Turns the traces of a run into the proposal's ledger."""

from collections.abc import Iterable, Iterator, Mapping

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.ledger import Entry, Status
from wikicompile.engine.rulings import Verdict
from wikicompile.engine.run import Trace
from wikicompile.proposal.syntax.instructions import Proposal, Statement

Fate = tuple[Status, str]

_RULED: dict[Verdict, Fate] = {
    "commentary": ("commentary", "ruled commentary"),
    "manual": ("manual", "ruled manual: a person does it"),
    "done": ("void", "ruled done by hand"),
}


def ledger(proposal: Proposal, traces: Mapping[Statement, Trace]) -> tuple[Entry, ...]:
    return tuple(_entries(proposal, proposal.statements, traces, None))


def _entries(
    proposal: Proposal,
    statements: Iterable[Statement],
    traces: Mapping[Statement, Trace],
    inherited: Fate | None,
) -> Iterator[Entry]:
    """`inherited` is the fate of the sentence above, where that kept these from running."""
    source = proposal.source
    for statement in statements:
        trace, span = traces[statement], proposal.typed(statement.span)
        ruling = trace.ruling
        if ruling and ruling.verdict in ("holds", "fails") and trace.condition is None:
            ruling = None  # the game decided, or there was nothing to decide
        name, line = proposal.name or source.name, source.line_of(span.start)
        entry = Entry(name, line, span, span.of(source.text), "commentary", ruling=ruling)
        fate = _RULED.get(ruling.verdict) if ruling else None
        is_excused = ruling or (inherited is not None and inherited[0] in ("commentary", "manual"))
        is_excused = is_excused or inherited == _RULED["done"]
        refusal = trace.refusal or (None if is_excused else statement.fault)
        if fate is None and refusal:
            fate = "blocked", "waits on the sentence above"
            yield _blocked(proposal, entry, refusal, trace)
        elif not (statement.steps or statement.fault or ruling):
            yield entry
        elif fate := fate or (None if trace.was_run else inherited):
            yield entry._replace(status=fate[0], notes=(fate[1],))
        else:
            yield _carried_out(entry, trace)
        yield from _entries(proposal, statement.body, traces, fate)


def _carried_out(entry: Entry, trace: Trace) -> Entry:
    notes = trace.notes or (() if trace.had_effect else ("its condition never held",))
    if entry.ruling:
        notes = (f"ruled {entry.ruling.verdict} {entry.ruling.instruction}".strip(), *notes)
    return entry._replace(status="applied" if trace.had_effect else "void", notes=notes)


def _blocked(proposal: Proposal, entry: Entry, refusal: Refusal, trace: Trace) -> Entry:
    if trace.waits_on is not None:
        line = proposal.source.line_of(
            proposal.typed(Span(trace.waits_on, trace.waits_on + 1)).start
        )
        return entry._replace(
            status="blocked", notes=(f"waits on the blocked sentence at line {line}",)
        )
    start, end = entry.span
    # The spans of a ruling's instruction are not offsets into the proposal.
    is_own = entry.ruling is None or entry.ruling.verdict != "read-as"
    spot = proposal.typed(refusal.span) if is_own and refusal.span else entry.span
    can_mend = is_own and refusal.span is not None and start <= spot.start and spot.end <= end
    text = proposal.source.text
    mended = (
        text[start : spot.start] + near + text[spot.end : end] for near in refusal.near_misses
    )
    return entry._replace(
        status="blocked",
        diagnostic=proposal.source.locate(refusal.diagnostic, spot),
        near_misses=tuple(mended) if can_mend else (),
        condition=trace.condition.text if trace.condition else None,
    )
