"""`build` and the report: a plan as files."""

from pathlib import Path

from wikicompile.diagnostics import Diagnostic, Misuse
from wikicompile.render.graphs import dot, graphml
from wikicompile.render.map import board_png, board_svg
from wikicompile.render.reference import reference_page
from wikicompile.render.report import report_html
from wikicompile.store.files import write_together
from wikicompile.workflow.plan import Plan
from wikicompile.workflow.session import Session


def build(session: Session, plan: Plan, out: Path) -> list[Path]:
    """Returns the files written. If a proposal is blocked, that is the report alone."""
    if out.resolve() == session.folder.resolve():
        message = "--out is the game's own folder, whose pages this would overwrite"
        raise Misuse(Diagnostic("usage", message, "Name another, or use apply."))
    files: dict[str, str | bytes | None] = {}
    if plan.ok:
        spec, title = plan.after, session.config.titles.get("ruleset", "")
        svg = board_svg(spec) if spec.board else None
        files = {
            "ruleset.wiki": plan.pages.ruleset,
            "gamestate.wiki": plan.pages.gamestate,
            "spec.json": spec.to_json(),
            "reference.wiki": reference_page(
                spec, session.compiler.templates, ruleset_title=title, image=None
            ),
            "board.svg": svg,
            "board.png": svg and board_png(svg),
            "board.graphml": svg and graphml(spec),
            "board.dot": svg and dot(spec),
        }
    files["report.html"] = _report(session, plan)
    written = {out / name: content for name, content in files.items() if content is not None}
    write_together(written.items())
    return list(written)


def write_report(session: Session, plan: Plan, path: Path) -> None:
    if path.suffix.lower() in (".wiki", ".md", ".toml") and path.exists():
        message = f"the report would overwrite {path}"
        raise Misuse(Diagnostic("usage", message, "--report takes the name of the HTML file."))
    write_together([(path, _report(session, plan))])


def _report(session: Session, plan: Plan) -> str:
    templates = session.compiler.templates
    return report_html(plan.outcomes, plan.before, plan.after, plan.findings, templates)
