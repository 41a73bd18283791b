"""Runs what the rules themselves do to the board: at the start of a phase, and in an escape."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence

from wikicompile.diagnostics import Diagnostic, Failure, Source, Span
from wikicompile.engine.edits.types import create_permanent
from wikicompile.engine.guards.pages import discrepancy
from wikicompile.engine.ledger import Entry, Outcome, Pages
from wikicompile.engine.run import Run
from wikicompile.game import Game
from wikicompile.language.wording import counted, listed, plural, quoted, ranges
from wikicompile.proposal.syntax.instructions import Proposal
from wikicompile.spec.definitions import Definitions
from wikicompile.spec.model import Escape, Region, Spec

Deed = tuple[str, bool]  # what a rule calls for, and whether that changed anything

_PHASE_START = re.compile(
    r"\b(?:beginning|start|outset|opening|dawn|top|turn) of (?:\S+ ){0,3}phases?\b"
    r"|\bphases?(?:['’]s)?[- ](?:\w+ ){0,2}(?:begin|began|begun|start|open|commenc|chang)"
    r"|\b(?:begin|start)\w* (?:\S+ ){0,3}phases?\b"
    r"|\b(?:new|between|before (?:each|every|a)) phases?\b"
)
_EVERY_PHASE = re.compile(r"\b(?:each|every(?: \w+)?|per) phase\b")
_AT_ANOTHER_TIME = re.compile(r"\b(?:may|can|cannot|end|ends)\b")


def edges_out(spec: Spec, region: Region) -> Iterator[tuple[int, int]]:
    for node in spec.board:
        if region.holds(node.id):
            yield from ((node.id, to) for to in node.successors if not region.holds(to))


def start_phase(name: str, game: Game, spec: Spec, before: Pages) -> Outcome:
    """A sentence about phases that the spec could not read becomes a to-do."""
    board, deeds = game.board, []
    for region in (region for region in spec.regions if region.sealed_each_phase):
        _refuse_if_in_doubt(region)
        edges = list(edges_out(spec, region))
        for id, to in edges:
            board.link(id, board.spaces[id].successors - {to})
        deeds.append((f"Remove each edge that leads out of {region.name}.", bool(edges)))
    run = Run(game, Definitions(game.ruleset))
    create_permanent(run)
    deeds += [(f"{note[0].upper()}{note[1:]}.", True) for note in run.trace.notes]
    unread = (each for each in spec.unread_in_force() if _is_for_phase_start(each.sentence))
    todos = (f"By hand, from {each.rule}: {each.sentence}" for each in unread)
    return _outcome(name, game, before, deeds)._replace(todos=tuple(todos))


def _refuse_if_in_doubt(region: Region) -> None:
    """An edge that is wrongly removed cannot be told from the rest afterwards."""
    if region.unread:
        message = (
            f"the phase removes the edges out of {region.name}, but a sentence that was not read"
            f" may change which those are: {quoted(region.unread[0], 200)}"
        )
        hint = "Reword it as docs/spec.md shows. A region is one range of spaces."
        raise Failure(Diagnostic("unread", message, hint, page="ruleset"))


def _is_for_phase_start(sentence: str) -> bool:
    lowered = sentence.lower()
    is_regular = _EVERY_PHASE.search(lowered) and not _AT_ANOTHER_TIME.search(lowered)
    return bool(is_regular or _PHASE_START.search(lowered))


def escape(
    name: str, game: Game, spec: Spec, before: Pages, region: Region, ids: Sequence[int]
) -> Outcome:
    rule, part = _rule_of(region), region.part_name or "part"
    wanted = f"{counted(rule.parts, 'space')} of {region.name}, each in another {part}"
    if len(ids) != rule.parts:
        raise _unlawful(f"an escape takes {wanted}", region)
    for id in (*ids, rule.successor):
        if id not in game.board.spaces:
            raise _unlawful(f"there is no space {id}", region)
    if strays := [id for id in ids if region.part_of(id) is None]:
        raise _unlawful(f"no {part} of {region.name} holds {ranges(strays)}", region)
    if len({region.part_of(id) for id in ids}) < len(ids):
        raise _unlawful(f"{listed(map(str, ids))} share a {part}, and it takes {wanted}", region)
    deeds = []
    for id in ids:
        successors = game.board.spaces[id].successors
        game.board.link(id, successors | {rule.successor})
        deed = f"Give space {id}, in {part} {region.part_of(id)}, the successor {rule.successor}."
        deeds.append((deed, rule.successor not in successors))
    return _outcome(name, game, before, deeds)


def draw(spec: Spec, region: Region, seed: str) -> list[int]:
    """Takes the parts, and a space in each, whose hashes with the seed sort first.

    No random generator is involved, so anyone can repeat it, with sha256sum if they like.
    """

    def rank(kind: str, number: int) -> str:
        return hashlib.sha256(f"{seed} {kind} {number}".encode(errors="replace")).hexdigest()

    spaces = {
        part.number: ids
        for part in region.parts
        if (ids := [node.id for node in spec.board if part.first <= node.id <= part.last])
    }
    count = _rule_of(region).parts
    if len(spaces) < count:
        parts = plural(region.part_name or "part")
        raise _unlawful(f"fewer than {count} {parts} of {region.name} have a space", region)
    chosen = sorted(spaces, key=lambda number: rank("part", number))[:count]
    return sorted(min(spaces[number], key=lambda id: rank("space", id)) for number in chosen)


def _rule_of(region: Region) -> Escape:
    assert region.escape is not None
    return region.escape


def _unlawful(message: str, region: Region) -> Failure:
    return Failure(Diagnostic("bad-escape", message, f"See the rule {region.rule}."))


def _outcome(name: str, game: Game, before: Pages, deeds: Iterable[Deed]) -> Outcome:
    after = Pages(before.ruleset, game.gamestate.page())
    if problem := discrepancy(game, before, after):
        raise Failure(Diagnostic("self-check", problem, page="gamestate"))
    ledger = tuple(
        Entry(name, 0, Span(0, 0), text, "applied" if had_effect else "void")
        for text, had_effect in deeds
    )
    return Outcome(Proposal(name, "", Source(name, ""), ()), "applied", ledger, pages=after)
