"""`build` and the report: a plan as files."""

import json
import os
from pathlib import Path

from wikicompile.diagnostics import Diagnostic, Misuse
from wikicompile.render.graphs import dot, graphml
from wikicompile.render.map import board_png, board_svg
from wikicompile.render.reference import reference_page
from wikicompile.render.report import report_html
from wikicompile.store.config import FILE
from wikicompile.store.files import write_together
from wikicompile.workflow.plan import Plan
from wikicompile.workflow.session import Session

_SPEC, _REPORT = "spec.json", "report.html"
_BOARD = "board.svg", "board.png", "board.graphml", "board.dot"
# The spec vouches for the rest, so it is the first to come and the last to go.
_BUILT = _SPEC, "ruleset.wiki", "gamestate.wiki", "reference.wiki", *_BOARD, _REPORT
_ONLY_IN_A_GAME = FILE, "proposals.wiki", "log.wiki", "rulings.toml"
_SOURCE_SUFFIXES = ".wiki", ".md", ".toml"


def build(session: Session, plan: Plan, out: Path) -> list[Path]:
    """Returns the files written. If a proposal is blocked, that is the report alone."""
    if problem := _folder_problem(session, plan, out):
        hint = "Name a new folder, or an earlier build's. To change a game, use apply."
        raise Misuse(Diagnostic("usage", f"--out cannot be {out}: {problem}", hint))
    files = (_products(session, plan) if plan.ok else {}) | {_REPORT: _report(session, plan)}
    written = {out / name: files[name] for name in _BUILT if files.get(name) is not None}
    stale = [(out / name, None) for name in reversed(_BUILT) if out / name not in written]
    write_together([*written.items(), *stale])
    return list(written)


def write_report(session: Session, plan: Plan, path: Path) -> None:
    suffixes = {each.suffix.lower() for each in (path, path.resolve())}
    if suffixes.intersection(_SOURCE_SUFFIXES) or _is_source(session, plan, path):
        message = f"the report would take the place of a game's file, at {path}"
        raise Misuse(Diagnostic("usage", message, "--report takes the name of the HTML file."))
    write_together([(path, _report(session, plan))])


def _products(session: Session, plan: Plan) -> dict[str, str | bytes | None]:
    spec, title = plan.after, session.config.titles.get("ruleset", "")
    files: dict[str, str | bytes | None] = {
        _SPEC: spec.to_json(),
        "ruleset.wiki": plan.pages.ruleset,
        "gamestate.wiki": plan.pages.gamestate,
        "reference.wiki": reference_page(
            spec, session.compiler.templates, ruleset_title=title, image=None
        ),
    }
    if spec.board:
        svg = board_svg(spec)
        files.update(zip(_BOARD, (svg, board_png(svg), graphml(spec), dot(spec)), strict=True))
    return files


def _folder_problem(session: Session, plan: Plan, out: Path) -> str | None:
    """Why a build may not write and remove its files there."""
    folder = out.resolve()  # as it will be written: "new/.." exists only once it is resolved
    for name in _BUILT:
        if _is_source(session, plan, folder / name):
            return f"the game would read its {name}, directly or through a link"
        if os.path.islink(folder / name):  # noqa: PTH114
            return f"its {name} is a link, which no build makes"
    there = [name for name in (*_ONLY_IN_A_GAME, *_BUILT) if os.path.lexists(folder / name)]
    ours = _BUILT if _is_spec(folder / _SPEC) else (_REPORT,)
    return next((f"its {name} is not from a build" for name in there if name not in ours), None)


def _is_source(session: Session, plan: Plan, path: Path) -> bool:
    """Whether the game reads that place, or would once it is filled, by whatever links."""
    names = ("ruleset.wiki", "gamestate.wiki", "reference.wiki", "templates", *_ONLY_IN_A_GAME)
    sources = [
        *(session.folder / name for name in names),
        *(each for each in session.folder.glob("*") if each.suffix.lower() in _SOURCE_SUFFIXES),
        *session.folder.glob("templates/*"),
        *(Path(each.proposal.source.name) for each in plan.outcomes),
    ]
    return any(path.resolve().is_relative_to(each.resolve()) for each in sources)


def _is_spec(path: Path) -> bool:
    try:
        spec = json.loads(path.read_bytes()) if path.is_file() else None
    except OSError, ValueError, RecursionError:
        return False
    return isinstance(spec, dict) and spec.keys() >= {"version", "rules", "space_types", "board"}


def _report(session: Session, plan: Plan) -> str:
    templates = session.compiler.templates
    return report_html(plan.outcomes, plan.before, plan.after, plan.findings, templates)
