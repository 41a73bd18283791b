"""Whether the later proposals would have done the same without the one that is to be undone.

A patch shows only what a proposal changed. One that makes spaces 4 to 6 Geysers, where 5 is one
already, leaves no trace on 5. So each is run again, on its own pages, with and without.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Literal

from wikicompile import engine
from wikicompile.diagnostics import Failure
from wikicompile.engine.board_rules import start_phase
from wikicompile.engine.ledger import Pages
from wikicompile.history.packing import unpack
from wikicompile.history.patch import Conflict, Patch, inverse, patched, presence, rewound, unpacked
from wikicompile.proposal import parse
from wikicompile.proposal.syntax.instructions import Proposal
from wikicompile.workflow.log import Record, text_hash
from wikicompile.workflow.rulings import rulings_of
from wikicompile.workflow.session import Session

type Verdict = Literal["same", "differs", "unknown"]


def without(pages: Pages, record: Record) -> Pages:
    """Raises Conflict."""
    return _edited(pages, record, lambda page, patch: patched(page, inverse(patch)))


def _edited(pages: Pages, record: Record, how: Callable[[str, Patch], str]) -> Pages:
    texts = pages._asdict()
    for edit in record.edits:
        texts[edit.role] = how(texts[edit.role] or "", unpacked(edit.patch))
    return Pages(**texts)


def verdicts(
    session: Session, target: Record, later: Sequence[Record]
) -> Iterator[tuple[Record, Verdict]]:
    pages, enacted = session.compiler.pages, dict.fromkeys(session.log.enacted)
    for record in reversed(later):
        enacted.pop(record.name, None)
        with suppress(Conflict):  # after a hand edit. The replay then shows whether that matters.
            pages = _edited(pages, record, rewound)
        try:
            yield record, _verdict(session, target, record, pages, enacted)
        except Conflict:
            yield record, "differs"


def _verdict(
    session: Session, target: Record, record: Record, before: Pages, enacted: dict[str, None]
) -> Verdict:
    if record.kind == "escape":  # it goes by its region's rule alone
        specs = map(session.compiler.spec, (before, without(before, target)))
        old, new = (
            [(each.name, each.escape) for each in spec.regions if each.escape] for spec in specs
        )
        return "same" if old == new else "differs"
    after = _replayed(session, record, before, enacted, as_it_was=True)
    others = {name: None for name in enacted if name != target.name}
    got = _replayed(session, record, without(before, target), others)
    if after is None or record.kind == "record" or not _is(after, record, "made"):
        return "unknown" if got is None or _is(got, target, "absent") else "differs"
    return "same" if got and _words(got) == _words(without(after, target)) else "differs"


def _is(pages: Pages, record: Record, state: str) -> bool:
    edits = ((getattr(pages, edit.role) or "", unpacked(edit.patch)) for edit in record.edits)
    return all(presence(page, patch) == state for page, patch in edits)


def _words(pages: Pages) -> list[list[str]]:
    return [(page or "").split() for page in pages]


def _replayed(
    session: Session,
    record: Record,
    pages: Pages,
    enacted: dict[str, None],
    *,
    as_it_was: bool = False,
) -> Pages | None:
    """`as_it_was`: its conditions must come out as they did, which a hand edit may prevent."""
    compiler = session.compiler
    with suppress(Failure):
        if record.kind == "phase":
            game = compiler.game(pages)
            return start_phase(record.name, game, compiler.spec(pages, game), pages).pages or pages
        if proposal := _proposal_of(session, record):
            blank = compiler.templates.blank_gamestate
            done = engine.enact([proposal], pages, blank, rulings_of(record), enacted)
            voids = done.outcomes[0].voids
            has_drifted = as_it_was and record.text and record.voids != (voids and text_hash(voids))
            return done.pages if done.ok and not has_drifted else None
    return None


def _proposal_of(session: Session, record: Record) -> Proposal | None:
    if record.text:
        text, is_discord = unpack(record.text)
        return parse(text, name=record.name, discord=is_discord)
    filed = (parse(each.text) for each in session.proposals.named(record.name))  # as in format 1
    return next((each for each in filed if each.digest == record.digest), None)
