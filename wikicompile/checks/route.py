"""The shortest way between two spaces, on the board as it stands."""

from itertools import pairwise
from typing import NamedTuple

import networkx

from wikicompile.checks.survey import Survey
from wikicompile.diagnostics import Diagnostic, Failure
from wikicompile.language.wording import counted, ranges
from wikicompile.spec.model import Spec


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
    moves = _moves(survey, origin)
    try:
        path = networkx.shortest_path(moves, origin, goal, weight="cost")
    except networkx.NetworkXNoPath:
        message = (
            f"there is no way from {origin} to {goal}: {_why_not(survey, moves, origin, goal)}"
        )
        raise Failure(Diagnostic("no-route", message)) from None
    return [Hop(*edge, moves.edges[edge]["portal"]) for edge in pairwise(path)]


def _moves(survey: Survey, origin: int) -> "networkx.DiGraph[int]":
    moves: networkx.DiGraph[int] = networkx.DiGraph()
    moves.add_nodes_from(survey.nodes)
    step = len(survey.nodes) + 1  # so that portals only break ties
    for node in survey.spec.board:
        portal = node.portal
        if node.id == origin or not (portal and portal.on == "either"):
            successors = ((node.id, to) for to in node.successors if to in survey.nodes)
            moves.add_edges_from(successors, cost=step, portal=None)
        if portal and portal.to in survey.nodes:
            moves.add_edge(node.id, portal.to, cost=1, portal=node.pseudo_type or node.type)
    return moves


def _why_not(survey: Survey, moves: "networkx.DiGraph[int]", origin: int, goal: int) -> str:
    reach = networkx.descendants(moves, origin) | {origin}
    sources = networkx.ancestors(moves, goal) | {goal}
    region = survey.nodes[origin].region
    if region in survey.escapes and all(survey.nodes[id].region == region for id in reach):
        return f"nothing leads out of {region} until an escape is recorded"
    if closed := survey.why_closed(sources):
        return f"{closed}, and no other way leads there"
    if len(reach) == 1:
        return f"nothing leads on from {origin}"
    if len(sources) == 1:
        return f"nothing leads to {goal}"
    if len(reach) <= len(sources):
        return f"{origin} leads only to {counted(len(reach), 'space')}, {ranges(reach, 6)}"
    return f"{goal} is reached only from {counted(len(sources), 'space')}, {ranges(sources, 6)}"
