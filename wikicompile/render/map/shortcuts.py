"""The paths that leave a loop and rejoin it, and their arrangement inside its ring."""

from collections.abc import Iterator, Mapping
from itertools import chain, combinations, pairwise, product

import networkx

from wikicompile.render.map.geometry import Arc, Points, crossings, mean, spiral, unit
from wikicompile.render.map.measures import ARROW_ROOM

_ROUNDS = 60
_JUNCTION_GAPS = (1.3, 2, 2.5, 3)  # in steps
_BOWS = [0, *(side * sweep for sweep in (0.6, 1.2, 2, 3, 3.6, 4.2, 4.8) for side in (1, -1))]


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
    """`fixed` with the group inside it, or nothing if the group does not fit."""
    junctions = [key for key in group if len(ties[key]) != 2]
    paths = list(_paths(set(group), set(junctions), ties))
    step = max(sizes[key].real for key in group) + ARROW_ROOM
    for gap in _JUNCTION_GAPS if len(junctions) > 1 else (0,):
        points = _balanced(junctions, paths, fixed, step, gap * step)
        has_room = _has_room({key: points[key] for key in junctions}, fixed, radius, sizes)
        if has_room and (strung := _strung(paths, points, radius, sizes)):
            return strung
    return {}


def _strung(
    paths: list[list[int]], ends: Points, radius: float, sizes: Mapping[int, complex]
) -> Points:
    """Each path between its ends, bowed as much as it needs for room and to cross no other."""
    # The tautest first, as one with length to spare can go round them.
    paths = sorted(paths, key=lambda path: -abs(ends[path[0]] - ends[path[-1]]) / len(path))
    chords = [Arc(ends[path[0]], ends[path[-1]]) for path in paths]
    points = dict(ends)
    for index, path in enumerate(paths):
        options: list[tuple[int, Points]] = []
        for sweep in _BOWS:
            arc = chords[index]._replace(sweep=sweep)
            beads = {key: arc.at(n / (len(path) - 1)) for n, key in enumerate(path[1:-1], 1)}
            if _has_room(beads, points, radius, sizes):
                legs = [Arc(*leg) for leg in pairwise([arc.start, *beads.values(), arc.end])]
                tangles = crossings(legs, chords[:index] + chords[index + 1 :])
                options.append((tangles, beads))
                if not tangles:
                    break
        if not options:
            return {}
        points |= min(options, key=lambda option: option[0])[1]
    return points


def _has_room(new: Points, old: Points, radius: float, sizes: Mapping[int, complex]) -> bool:
    # By distance and not by boxes, as the ring has yet to be turned.
    pairs = chain(combinations(new.items(), 2), product(new.items(), old.items()))
    return all(abs(point) < radius for point in new.values()) and all(
        abs(p - q) >= (sizes[a].real + sizes[b].real) / 2 + ARROW_ROOM - 3
        for (a, p), (b, q) in pairs
    )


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


def _balanced(
    junctions: list[int], paths: list[list[int]], fixed: Points, step: float, gap: float
) -> Points:
    """Each junction where its paths, as springs, would hold it, but a gap from the others."""
    points = fixed | dict(zip(junctions, spiral(step), strict=False))
    springs: dict[int, list[tuple[int, float]]] = {key: [] for key in junctions}
    for path in paths:
        for end, other in ((path[0], path[-1]), (path[-1], path[0])):
            if end in springs and end != other:
                # None is so long as to push a junction past the centre, or two far apart.
                longest = abs(fixed[other]) if other in fixed else gap
                springs[end].append((other, min(longest, (len(path) - 1) * step)))
    for _ in range(_ROUNDS):
        for key, held_by in springs.items():
            rests = [points[k] + unit(points[key] - points[k]) * length for k, length in held_by]
            points[key] = mean(rests)
            for other in junctions:
                if other != key and abs(away := points[key] - points[other]) < gap:
                    points[key] += unit(away) * (gap - abs(away)) / 2
    return points
