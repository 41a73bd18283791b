"""A loop as a true circle, with the paths that cut across it drawn inside."""

from __future__ import annotations

from cmath import rect
from collections.abc import Container, Mapping
from itertools import accumulate
from math import asin, pi, sqrt, tau
from typing import NamedTuple

import networkx

from wikicompile.render.map.figure import Figure
from wikicompile.render.map.geometry import Box, Circle, are_apart, mean, spiral, unit
from wikicompile.render.map.measures import ARROW_ROOM

_MOST_INSIDE = 48
_ROUNDS = 120


class Wheel(NamedTuple):
    """`points` has the rim and what is inside it, about the origin. The rim runs clockwise."""

    rim: list[int]
    radius: float
    sweeps: list[float]  # from each place of the rim to the next
    points: dict[int, complex]

    def figure(self, sizes: Mapping[int, complex], turn: complex, is_mirrored: bool) -> Figure:
        boxes = {
            key: Box(turn * (point.conjugate() if is_mirrored else point), sizes[key])
            for key, point in self.points.items()
        }
        moves = zip(self.rim, self.rim[1:] + self.rim[:1], strict=True)
        sweeps = (-sweep if is_mirrored else sweep for sweep in self.sweeps)
        return Figure(boxes, dict(zip(moves, sweeps, strict=True)))

    def circle(self, centre: complex) -> Circle:
        return Circle(centre, self.radius)


def wheel_of(
    rim: list[int],
    shared: Container[int],
    crossings: list[list[int]],
    ties: networkx.Graph[int],
    sizes: Mapping[int, complex],
) -> Wheel:
    """`shared` has the places at which loops touch. Of `crossings`, those that fit go inside."""
    step = max(sizes[key].real for key in rim) + ARROW_ROOM + 4
    # Touching circles part slowly, so the places next to the point of contact stand further off.
    wide_step = 1.15 * max(step, sqrt(step * step * len(rim) / tau))
    lengths = [
        wide_step if key in shared or following in shared else step
        for key, following in zip(rim, rim[1:] + rim[:1], strict=True)
    ]
    arc_over_chord = asin(min(1, pi / len(rim))) / min(1, pi / len(rim))
    radius = sum(lengths) / tau * arc_over_chord
    sweeps = [tau * length / sum(lengths) for length in lengths]
    angles = accumulate(sweeps, initial=-pi / 2)
    points = {key: rect(radius, angle) for key, angle in zip(rim, angles, strict=False)}
    for keys in crossings:
        if len(points) + len(keys) <= len(rim) + min(len(rim), _MOST_INSIDE):
            trial = points | _strung(keys, points, radius, ties, sizes)
            if are_apart(Box(point, sizes[key]).grown(2) for key, point in trial.items()):
                points = trial
    return Wheel(rim, radius, sweeps, points)


def crossings_of(loops: list[list[int]], ties: networkx.Graph[int]) -> list[list[list[int]]]:
    """For each loop, the groups of places that join it twice or more, and join nothing else."""
    rest = networkx.Graph(ties)
    rest.remove_nodes_from(key for loop in loops for key in loop)
    crossings: list[list[list[int]]] = [[] for _ in loops]
    for group in networkx.connected_components(rest):
        ends = {other for key in group for other in ties[key]} - group
        for loop, found in zip(loops, crossings, strict=True):
            if len(ends) >= 2 and ends.issubset(loop):
                found.append(sorted(group))
    return crossings


def _strung(
    keys: list[int],
    fixed: dict[int, complex],
    radius: float,
    ties: networkx.Graph[int],
    sizes: Mapping[int, complex],
) -> dict[int, complex]:
    """Pulls the paths taut, and then slackens them while crowded places push apart."""
    step = max(sizes[key].real for key in keys) + ARROW_ROOM
    inner = [key for key, point in fixed.items() if abs(point) < radius - 1] + keys
    points = fixed | dict(zip(keys, spiral(step / 2), strict=False))
    for round in range(_ROUNDS):
        tension = min(1, 2 * (1 - round / _ROUNDS)) ** 2
        for key in keys:
            point = points[key]
            point += tension * (mean([points[other] for other in ties[key]]) - point)
            for other in inner:
                if other != key and abs(away := point - points[other]) < step:
                    point += unit(away) * (step - abs(away)) / 2
            points[key] = unit(point) * min(abs(point), radius - 0.8 * step)
    return {key: points[key] for key in keys}
