"""Keeps the reference page and its picture current, where the configuration names that page."""

import hashlib
import re
from typing import NamedTuple

from wikicompile.diagnostics import Diagnostic, Failure, TryAgain
from wikicompile.version import __version__
from wikicompile.workflow.log import text_hash
from wikicompile.workflow.marks import mark_of, marked
from wikicompile.workflow.session import Session
lazy from wikicompile.render.map import board_png, board_svg
lazy from wikicompile.render.reference import reference_page

_NOTICE = (
    "<!-- Made by wikicompile from the rules. It stops updating a page that is edited by hand."
)
_STAMP = re.compile(rf"{_NOTICE} (\w+) (\w+) (\w+) -->\n?")


class Stamp(NamedTuple):
    """Hashes of what the page was made from, of the map that was uploaded, and of its own text."""

    sources: str = ""
    drawing: str = ""
    body: str = ""


def update(session: Session) -> None:
    if "reference" not in session.config.titles:
        return
    page = session.pages["reference"]
    match = _STAMP.match(page.text or "")
    old, old_body = (
        (Stamp(*match.groups()), match.string[match.end() :]) if match else (Stamp(), "")
    )
    if page.text is not None and text_hash(old_body) != old.body:
        why = "has been edited by hand" if match else "was not made by wikicompile"
        hint = "Revert that edit." if match else "Name another title under [pages]."
        _keep(session, f"{page.title} {why}, so it is left as it is", hint)
        return
    texts = (session.pages[role].text for role in ("ruleset", "gamestate"))
    sources = text_hash(repr([__version__, *texts, session.template_overrides]))
    if sources == old.sources:
        return
    try:
        _render(session, old, old_body, sources)
    except TryAgain:
        raise
    except Failure as failure:  # the game itself has been saved, and must not seem to have failed
        _keep(session, f"{page.title} is not up to date: {failure}", failure.diagnostics[0].hint)


def _render(session: Session, old: Stamp, old_body: str, sources: str) -> None:
    compiler, store = session.compiler, session.store
    spec = compiler.spec(compiler.pages)
    name = re.sub(r"[/:\\]", "-", session.title("reference")) + " board.png"
    svg = board_svg(spec) if spec.board and store.is_shared else ""
    has_picture = bool(svg) and (text_hash(svg) == old.drawing or _upload(session, name, svg))
    ruleset = session.title("ruleset") if store.is_shared else session.config.titles.get("ruleset")
    image = name if has_picture else None
    body = reference_page(spec, compiler.templates, ruleset_title=ruleset or "", image=image)
    body = store.as_stored(body)
    new = Stamp(sources, text_hash(svg) if has_picture else "none", text_hash(body))
    if body != old_body or new.drawing != old.drawing:
        text = store.as_stored(f"{_NOTICE} {' '.join(new)} -->\n{body}")
        with store.transaction():
            session.keeper()
            store.vet({session.pages["reference"]: text})
            session.save("reference", text, marked("Update from the rules", "reference"))


def _upload(session: Session, name: str, svg: str) -> bool:
    there, png = session.store.picture(name), board_png(svg)
    if there and not mark_of(there.summary):
        _keep(session, f"somebody else has uploaded {name}, so it is left as it is", "")
        return False
    if there and there.sha1 == hashlib.sha1(png, usedforsecurity=False).hexdigest():
        return True
    try:
        session.store.upload(name, png, marked("The board", "reference"))
    except TryAgain:
        raise
    except Failure as failure:
        message = f"{failure}, so the reference page has no map"
        session.note(Diagnostic("reference-kept", message, "", "note"))
        return False
    return True


def _keep(session: Session, message: str, hint: str) -> None:
    session.note(Diagnostic("reference-kept", message, hint, "warning"))
