"""Each command: calls the workflow, says what came of it, and returns the exit status."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
lazy import tempfile

from wikicompile.cli.output import Output, finding_fields
from wikicompile.cli.terminal import Line, Styled
from wikicompile.language.wording import counted, listed
from wikicompile.workflow.session import Session
lazy from wikicompile.bundled import bundled
lazy from wikicompile.checks.route import route
lazy from wikicompile.cli.plan_view import finding_lines
lazy from wikicompile.cli.prompts import Prompts
lazy from wikicompile.store.config import FILE
lazy from wikicompile.workflow import apply, build, phases, review, snapshot
lazy from wikicompile.workflow.build import write_report
lazy from wikicompile.workflow.keeper import Keeper
lazy from wikicompile.workflow.plan import Plan
lazy from wikicompile.workflow.submissions import Request
lazy from wikicompile.workflow.sync import sync
lazy from wikicompile.workflow.undo import undo


def run_plan(arguments: Namespace, output: Output) -> int:
    session = _open(arguments, output)
    planned = review.plan(session, _request(arguments))
    output.plan(planned)
    if arguments.report:
        write_report(session, planned, arguments.report)
        _wrote(output, [arguments.report])
    return _status(planned)


def run_apply(arguments: Namespace, output: Output) -> int:
    parties = _open(arguments, output), _keeper(arguments, output), _request(arguments)
    if arguments.record_only:
        return _status(apply.record_only(*parties))
    return _status(apply.apply(*parties, rulings_only=arguments.rulings_only))


def run_build(arguments: Namespace, output: Output) -> int:
    session = _open(arguments, output, offline=True)
    planned = review.plan(session, _request(arguments))
    written = build.build(session, planned, arguments.out)
    output.plan(planned)
    _wrote(output, written)
    return _status(planned)


def run_check(arguments: Namespace, output: Output) -> int:
    enactment, findings = review.check(_open(arguments, output), _request(arguments))
    output.outcomes(enactment.outcomes)
    severities = [finding.diagnostic.severity for finding in findings]
    tally = listed(counted(severities.count(kind), kind) for kind in ("error", "warning"))
    scope = "" if enactment.ok else ", without the blocked proposal"
    total: Line = [Styled(f"Found {tally}{scope}.", "bold")]
    output.say(*finding_lines(findings), total, diagnostics=finding_fields(findings))
    return 0 if enactment.ok and "error" not in severities else 1


def run_phase(arguments: Namespace, output: Output) -> int:
    session, keeper = _open(arguments, output), _keeper(arguments, output)
    return _status(phases.phase(session, keeper, arguments.label))


def run_escape(arguments: Namespace, output: Output) -> int:
    parties = _open(arguments, output), _keeper(arguments, output), arguments.spaces
    return _status(phases.escape(*parties, region_name=arguments.region, seed=arguments.seed))


def run_route(arguments: Namespace, output: Output) -> int:
    compiler = _open(arguments, output).compiler
    hops = route(compiler.spec(compiler.pages), arguments.origin, arguments.goal)
    way = "".join(f" ⇒ {to} (by {portal})" if portal else f" → {to}" for _, to, portal in hops)
    portals = [hop._asdict() for hop in hops if hop.portal]
    steps = len(hops) - len(portals)
    length = counted(steps, "step") + f" and {counted(len(portals), 'portal')}" * bool(portals)
    path = [arguments.origin, *(hop.target for hop in hops)]
    output.say([f"{arguments.origin}{way}"], [length], route=path, steps=steps, portals=portals)
    return 0


def run_init(arguments: Namespace, output: Output) -> int:
    text, notes = snapshot.init(arguments.folder, arguments.url, arguments.prefix, arguments.keeper)
    output.say(*([line] for line in text.split("\n")))
    _wrote(output, [arguments.folder / FILE])
    for note in notes:
        output.diagnose(note)
    return 0


def run_fetch(arguments: Namespace, output: Output) -> int:
    if changed := snapshot.fetch(_open(arguments, output), force=arguments.force):
        _wrote(output, changed)
    else:
        output.say(["The snapshot is up to date."], files=[])
    return 0


def run_sync(arguments: Namespace, output: Output) -> int:
    session = _open(arguments, output)
    is_through = sync(session, output.plan)
    if is_through and not session.saved:
        output.say(["Nothing to apply."], saved=[])
    return 0 if is_through else 1


def run_undo(arguments: Namespace, output: Output) -> int:
    session, keeper = _open(arguments, output), _keeper(arguments, output)
    return _status(undo(session, keeper, arguments.name, record_only=arguments.record_only))


def run_demo(arguments: Namespace, output: Output) -> int:
    arguments.folder = game = bundled("fixtures") / "cycle15"
    arguments.proposals = [str(game / name) for name in ("hell.wiki", "skill-upgrades.wiki")]
    arguments.out = arguments.out or Path(tempfile.mkdtemp(prefix="wikicompile-demo-"))
    arguments.name, arguments.discord, arguments.as_of = None, False, None
    arguments.again = False
    status = run_build(arguments, output)
    output.say([f"Open {arguments.out / 'report.html'} to see it on the map."])
    return status


COMMANDS: dict[str, Callable[[Namespace, Output], int]] = {
    "plan": run_plan,
    "apply": run_apply,
    "build": run_build,
    "check": run_check,
    "phase": run_phase,
    "escape": run_escape,
    "route": run_route,
    "init": run_init,
    "fetch": run_fetch,
    "sync": run_sync,
    "undo": run_undo,
    "demo": run_demo,
}


def _open(arguments: Namespace, output: Output, *, offline: bool = False) -> Session:
    output.session = Session(arguments.folder, offline=offline)
    return output.session


def _request(arguments: Namespace) -> Request:
    options = arguments.name, arguments.discord, arguments.as_of, arguments.again
    return Request(arguments.proposals, *options)


def _keeper(arguments: Namespace, output: Output) -> Keeper:
    return Prompts(output, yes=arguments.yes)


def _status(planned: Plan) -> int:
    return 0 if planned.ok else 1


def _wrote(output: Output, paths: list[Path]) -> None:
    names = listed((path.name for path in paths), 12)
    where = f" in {paths[0].parent}" * (paths[0].parent != Path())
    output.say([Styled("Wrote ", "green"), names, where], files=list(map(str, paths)))
