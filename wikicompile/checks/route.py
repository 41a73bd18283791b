"""The shortest way between two spaces, on the board as it stands."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import networkx

from wikicompile.checks.doubts import caveat
from wikicompile.checks.survey import Survey
from wikicompile.diagnostics import Diagnostic, Failure
from wikicompile.language.wording import counted, ranges
from wikicompile.spec.model import Spec

# A space, or as (id,) the stepping on one that sends players. Being sent there sets off nothing.
_Place = int | tuple[int]


class Hop(NamedTuple):
    """A step to a successor or, with `portal`, a sending by a space of that type."""

    source: int
    target: int
    portal: str | None


def route(spec: Spec, origin: int, goal: int) -> list[Hop]:
    """The way with the fewest steps. A portal takes none."""
    survey = Survey(spec)
    for id in (origin, goal):
        if id not in survey.nodes:
            raise Failure(Diagnostic("missing-space", f"there is no space {id}"))
    moves = _moves(survey)
    sources: set[_Place] = {place for place in (origin, (origin,)) if place in moves}
    goals: set[_Place] = {place for place in (goal, (goal,)) if place in moves}
    found = []
    for target in goals:
        with suppress(networkx.NetworkXNoPath):
            found.append(networkx.multi_source_dijkstra(moves, sources, target, weight="cost"))
    if not found:
        reach = _spaces(sources, partial(networkx.descendants, moves))
        before = _spaces(goals, partial(networkx.ancestors, moves))
        why = _why_not(survey, origin, goal, reach, before) + _unless(survey, reach, before)
        raise Failure(Diagnostic("no-route", f"there is no way from {origin} to {goal}: {why}"))
    _, path = min(found, key=lambda each: each[0])
    edges = (edge for edge in pairwise(path) if moves.edges[edge]["cost"])
    return [Hop(_id(one), _id(other), moves.edges[one, other]["portal"]) for one, other in edges]


def _id(place: _Place) -> int:
    return place if isinstance(place, int) else place[0]


def _spaces(places: set[_Place], related: Callable[[_Place], set[_Place]]) -> set[int]:
    return {_id(each) for place in places for each in (place, *related(place))}


def _moves(survey: Survey) -> networkx.DiGraph[_Place]:
    moves: networkx.DiGraph[_Place] = networkx.DiGraph()
    moves.add_nodes_from(survey.nodes)
    entrances: dict[int, _Place] = {id: id for id in survey.nodes}
    for node in survey.spec.board:
        if (sendings := survey.acting_sendings(node)).certain:
            entrance = entrances[node.id] = (node.id,)
            moves.add_node(entrance)
            portals = ((entrance, to) for to in sorted(sendings.certain) if to in survey.nodes)
            moves.add_edges_from(portals, cost=1, portal=node.pseudo_type or node.type)
            if not sendings.lets_nobody_by:
                moves.add_edge(entrance, node.id, cost=0, portal=None)
    steps = (
        (node.id, entrances[to])
        for node in survey.spec.board
        for to in node.successors
        if to in entrances
    )
    moves.add_edges_from(steps, cost=len(survey.nodes) + 1, portal=None)  # portals only break ties
    return moves


def _unless(survey: Survey, reach: set[int], sources: set[int]) -> str:
    for id in sorted(reach):
        if chances := survey.acting_sendings(survey.nodes[id]).possible & sources:
            return f", unless a death or a reward on {id} sends the player to {min(chances)}"
    return caveat(survey.doubts.on_ways(sources))


def _why_not(survey: Survey, origin: int, goal: int, reach: set[int], sources: set[int]) -> str:
    region = survey.nodes[origin].region
    if region in survey.escapes and all(survey.nodes[id].region == region for id in reach):
        return f"nothing leads out of {region} until an escape is recorded"
    if closed := survey.why_closed(sources):
        return f"{closed}, and no other way leads there"
    if barred := survey.why_barred(sources - reach):
        return barred
    if len(reach) == 1:
        return f"nothing leads on from {origin}"
    if len(sources) == 1:
        return f"nothing leads to {goal}"
    if len(reach) <= len(sources):
        return f"{origin} leads only to {counted(len(reach), 'space')}, {ranges(reach, 6)}"
    return f"{goal} is reached only from {counted(len(sources), 'space')}, {ranges(sources, 6)}"
