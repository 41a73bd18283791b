"""Finds drafts that each work alone, but not together."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from wikicompile.checks.finding import Finding, finding
from wikicompile.engine import Enactment
from wikicompile.game import Game
from wikicompile.game.board import Space
from wikicompile.language.wording import listed, quoted, ranges
from wikicompile.proposal.syntax.instructions import Proposal

Enact = Callable[[Sequence[Proposal]], Enactment]
Thing = int | str  # a space, a rule, or the rest of the gamestate


def collisions(drafts: Sequence[Proposal], enact: Enact) -> Iterator[Finding]:
    """Only drafts that touch the same thing are tried together."""
    if len(drafts) < 2:
        return
    game = enact([]).game
    before = _contents(game)
    created: dict[int, frozenset[int]] = {}
    touching: defaultdict[Thing, list[int]] = defaultdict(list)
    for index, draft in enumerate(drafts):
        if (alone := enact([draft])).ok:
            created[index] = alone.outcomes[0].created
            for thing in _footprint(before, alone):
                touching[thing].append(index)
    for i, j in sorted({pair for each in touching.values() for pair in combinations(each, 2)}):
        if shared := created[i] & created[j]:
            why: str | None = f"both create {ranges(shared, 6)}"
        else:
            why = _clash(drafts[i], drafts[j], enact)
        if why:
            pair = f"{quoted(drafts[i].name or '')} and {quoted(drafts[j].name or '')}"
            hint = "Merge them, or make one conditional on the other."
            yield finding("draft-collision", f"{pair} collide: {why}", hint, subject=pair)


def _clash(one: Proposal, other: Proposal, enact: Enact) -> str | None:
    results = []
    for first, second in ((one, other), (other, one)):
        both = enact([first, second])
        if not both.ok:
            after = f"after {quoted(first.name or '')}, {quoted(second.name or '')} is blocked"
            return f"{after}, since {both.outcomes[-1].diagnostics[0].message}"
        results.append(_contents(both.game))
    if differing := _differences(*results):
        names = sorted(f"space {each}" if isinstance(each, int) else each for each in differing)
        return f"their order decides what becomes of {listed(names, 4)}"
    return None


def _footprint(before: dict[Thing, object], alone: Enactment) -> set[Thing]:
    """What it changes, with the rules above those and the spaces that it newly leads to."""
    after = _contents(alone.game)
    changed = _differences(before, after)
    needed: set[Thing] = set()
    for thing in changed:
        if isinstance(thing, str):
            path = thing.split(" › ")
            needed.update(" › ".join(path[:depth]) for depth in range(1, len(path)))
        elif isinstance(space := after.get(thing), Space):
            needed |= space.successors
    return changed | needed


def _contents(game: Game) -> dict[Thing, object]:
    """Two drafts may add to one list in either order, so the order of lines does not count."""
    contents: dict[Thing, object] = {"the gamestate": game.gamestate.rest}
    texts: defaultdict[str, list[list[str]]] = defaultdict(list)  # two rules may share a path
    for rule in game.ruleset:
        texts[rule.path].append(sorted(rule.text.split("\n")))
    contents.update(texts.items())
    contents.update(game.board.spaces.items())
    return contents


def _differences(one: dict[Thing, object], other: dict[Thing, object]) -> set[Thing]:
    return {thing for thing in one.keys() | other.keys() if one.get(thing) != other.get(thing)}
