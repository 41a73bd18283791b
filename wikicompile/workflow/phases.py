"""`phase` and `escape`: the board's own rules, planned and logged as a proposal is."""

import secrets
from collections.abc import Sequence

from wikicompile.diagnostics import Diagnostic, Failure, Misuse
from wikicompile.engine import board_rules
from wikicompile.engine.ledger import Outcome
from wikicompile.language.wording import listed, quoted
from wikicompile.spec.model import Region, Spec
from wikicompile.wikitext.inline import name_key
from wikicompile.workflow.keeper import Keeper, carry_out, catch_up
from wikicompile.workflow.log import Kind, Record, moment
from wikicompile.workflow.plan import Plan, Step
from wikicompile.workflow.session import Session


def phase(session: Session, keeper: Keeper, label: str) -> Plan:
    words = label.split()
    if not (words := words[1:] if words[:1] and words[0].lower() == "phase" else words):
        raise Misuse(Diagnostic("usage", "a phase needs a label, such as XIV"))
    catch_up(session, keeper)
    compiler, name = session.compiler, " ".join(["Phase", *words])
    phases = (record for record in session.log.standing if record.kind == "phase")
    if earlier := next((each for each in phases if name_key(each.name) == name_key(name)), None):
        message = f"{earlier.name} was started at {moment(earlier.time)}"
        session.note(Diagnostic("already-applied", message, "", "note"))
        return Plan(session, compiler.pages)
    game = compiler.game(compiler.pages)
    spec = compiler.spec(compiler.pages, game)
    outcome = board_rules.start_phase(name, game, spec, compiler.pages)
    return carry_out(session, keeper, _plan(session, "phase", outcome))


def escape(
    session: Session,
    keeper: Keeper,
    ids: Sequence[int],
    *,
    region_name: str | None = None,
    seed: str | None = None,
) -> Plan:
    """With no ids it draws them, from `seed` or from a new one."""
    catch_up(session, keeper)
    compiler = session.compiler
    game = compiler.game(compiler.pages)
    spec = compiler.spec(compiler.pages, game)
    region = _region(spec, ids, region_name)
    phases = [record.name for record in session.log.standing if record.kind == "phase"]
    name = f"Escape from {region.name}" + (f" in {phases[-1]}" if phases else "")
    if earlier := session.log.latest(name):
        message = f"this phase has had its escape from {region.name}, at {moment(earlier.time)}"
        hint = "Start the next with wikicompile phase LABEL, or take that back with undo escape."
        raise Failure(Diagnostic("bad-escape", message, hint))
    remarks = []
    if not ids:
        whose = "a seed that the keeper chose" if seed else "the random seed"
        seed = seed or secrets.token_hex(8)
        ids = board_rules.draw(spec, region, seed)
        remarks = [f"Drew {listed(map(str, ids))} with {whose}, {quoted(seed, len(seed))}."]
    outcome = board_rules.escape(name, game, spec, compiler.pages, region, ids)
    return carry_out(session, keeper, _plan(session, "escape", outcome, *remarks))


def _region(spec: Spec, ids: Sequence[int], name: str | None) -> Region:
    regions = [region for region in spec.regions if region.escape]
    if name:
        regions = [region for region in regions if name_key(region.name) == name_key(name)]
    if len(regions) > 1 and ids:
        regions = [region for region in regions if region.holds(ids[0])]
    if not regions:
        message = "no rule gives such a region a way out once a phase"
        raise Failure(Diagnostic("bad-escape", message, "docs/spec.md shows how one is worded."))
    if len(regions) > 1:
        message = f"{listed(region.name for region in regions)} each have an escape"
        raise Misuse(Diagnostic("usage", message, "Name one with --region."))
    return regions[0]


def _plan(session: Session, kind: Kind, outcome: Outcome, *remarks: str) -> Plan:
    before = session.compiler.pages
    after = outcome.pages or before
    step = Step(
        Record(kind, outcome.name, todos=outcome.todos), before, after, remarks, outcome.todos
    )
    return Plan(session, after, [outcome], [step], {outcome.name: " ".join(remarks)})
