"""The paths that leave a loop and rejoin it, and their arrangement inside its circle."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise

import networkx

from wikicompile.render.map.geometry import (
    Arc,
    Box,
    Ground,
    Points,
    are_apart,
    crossings,
    spiral,
    unit,
)
from wikicompile.render.map.measures import ARROW_ROOM

_CLEARANCE = 5
_ROUNDS = 60
_BOWS = [0, *(side * sweep for sweep in (0.6, 1.2, 2, 3, 4, 4.6, 5, 5.3) for side in (1, -1))]


def shortcuts_of(rims: list[list[int]], ties: networkx.Graph[int]) -> list[list[list[int]]]:
    """For each rim, the groups of places that join it twice or more, and join nothing else."""
    rest = ties.copy()
    rest.remove_nodes_from(key for rim in rims for key in rim)
    shortcuts: list[list[list[int]]] = [[] for _ in rims]
    for group in networkx.connected_components(rest):
        ends = {other for key in group for other in ties[key]} - group
        for rim, found in zip(rims, shortcuts, strict=True):
            if len(ends) >= 2 and ends.issubset(rim):
                found.append(sorted(group))
    return shortcuts


def arranged(
    group: list[int],
    fixed: Points,
    radius: float,
    ties: networkx.Graph[int],
    sizes: Mapping[int, complex],
) -> Points:
    """Junctions first, and then each path between them, bowed as much as it needs for room.

    The result is empty if the group does not fit.
    """

    def boxes(points: Points) -> list[Box]:
        return [Box(point, sizes[key]).grown(_CLEARANCE) for key, point in points.items()]

    def has_room(points: Points) -> bool:
        is_inside = all(abs(point) < radius for point in points.values())
        return is_inside and all(map(ground.is_free, boxes(points))) and are_apart(boxes(points))

    ground = Ground(boxes(fixed))
    junctions = [key for key in group if len(ties[key]) != 2]
    paths = list(_paths(set(group), set(junctions), ties))
    step = max(sizes[key].real for key in group) + 2 * ARROW_ROOM
    points = _balanced(junctions, paths, fixed, step)
    placed = {key: points[key] for key in junctions}
    if not has_room(placed):
        return {}
    ground.add(*boxes(placed))
    # The tautest first, as one with length to spare can go round them.
    paths.sort(key=lambda path: -abs(points[path[0]] - points[path[-1]]) / len(path))
    chords = [Arc(points[path[0]], points[path[-1]]) for path in paths]
    for index, path in enumerate(paths):
        options = {}
        for sweep in _BOWS:
            arc = chords[index]._replace(sweep=sweep)
            strung = {key: arc.at(n / (len(path) - 1)) for n, key in enumerate(path[1:-1], 1)}
            if has_room(strung):
                legs = [Arc(*ends) for ends in pairwise([arc.start, *strung.values(), arc.end])]
                options[sweep] = crossings(legs, chords[:index] + chords[index + 1 :]), strung
                if not options[sweep][0]:
                    break
        if not options:
            return {}
        _, strung = min(options.values(), key=lambda option: option[0])
        ground.add(*boxes(strung))
        placed |= strung
    return placed


def _paths(group: set[int], junctions: set[int], ties: networkx.Graph[int]) -> Iterator[list[int]]:
    """The group's unbranched stretches, each with the junctions or rim places at its ends."""
    between = group - junctions
    ends = {end for key in group for end in (key, *ties[key])} - between
    for end in sorted(ends):
        for first in (key for key in ties[end] if end in group or key in group):
            path = [end, first]
            while path[-1] in between:
                path += [key for key in ties[path[-1]] if key != path[-2]]
            if path < path[::-1]:
                yield path


def _balanced(junctions: list[int], paths: list[list[int]], fixed: Points, step: float) -> Points:
    """Each junction where its paths, as elastic, would hold it, but a step from the others."""
    points = fixed | dict(zip(junctions, spiral(step), strict=False))
    pulls: dict[int, list[tuple[int, float]]] = {key: [] for key in junctions}
    for path in paths:
        for end, other in ((path[0], path[-1]), (path[-1], path[0])):
            if end in pulls:
                pulls[end].append((other, 1 / (len(path) - 1)))
    for countdown in range(_ROUNDS, 0, -1):
        tension = min(1, 2 * countdown / _ROUNDS)
        for key, pull in pulls.items():
            rest = sum(points[other] * force for other, force in pull) / sum(f for _, f in pull)
            points[key] += tension * (rest - points[key])
            for other in junctions:
                if other != key and abs(away := points[key] - points[other]) < step:
                    points[key] += unit(away) * (step - abs(away))
    return points
