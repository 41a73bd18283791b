"""A loop as a perfect ring, with the paths that cut across it drawn inside."""

from cmath import rect
from collections.abc import Container, Mapping
from itertools import accumulate
from math import pi, sin, sqrt, tau
from typing import NamedTuple

import networkx

from wikicompile.render.map.figure import Figure
from wikicompile.render.map.geometry import (
    Box,
    Disc,
    Points,
)
from wikicompile.render.map.measures import ARROW_ROOM
from wikicompile.render.map.shortcuts import arranged

_MOST_INSIDE = 48
_GROWTHS = (1, 1.1, 1.2, 1.4, 1.7)  # by which a ring is enlarged, to hold its shortcuts


class Wheel(NamedTuple):
    """`points` has the rim and what is inside it, about the origin. The rim runs clockwise."""

    rim: list[int]
    radius: float
    sweeps: list[float]  # from each place of the rim to the next
    points: Points
    exits: list[int]  # the places of the rim that join something outside

    def figure(self, sizes: Mapping[int, complex], turn: complex, is_mirrored: bool) -> Figure:
        boxes = {
            key: Box(turn * (point.conjugate() if is_mirrored else point), sizes[key])
            for key, point in self.points.items()
        }
        moves = zip(self.rim, self.rim[1:] + self.rim[:1], strict=True)
        sweeps = (-sweep if is_mirrored else sweep for sweep in self.sweeps)
        return Figure(boxes, dict(zip(moves, sweeps, strict=True)))

    def disc(self, centre: complex) -> Disc:
        return Disc(centre, self.radius)


def wheel_of(
    rim: list[int],
    shared: Container[int],
    shortcuts: list[list[int]],
    ties: networkx.Graph[int],
    sizes: Mapping[int, complex],
) -> Wheel:
    """`shared` has the places at which loops touch. Of `shortcuts`, those that fit go inside."""
    step = max(sizes[key].real for key in rim) + ARROW_ROOM + 4
    wheels = []
    for growth in _GROWTHS:
        wheel = _bare(rim, shared, step * growth)
        for keys in shortcuts:
            if len(wheel.points) + len(keys) <= len(rim) + min(len(rim), _MOST_INSIDE):
                wheel.points.update(arranged(keys, wheel.points, wheel.radius, ties, sizes))
        wheels.append(wheel)
        if len(wheel.points) == len(rim) + sum(map(len, shortcuts)):
            break
    best = max(wheels, key=lambda wheel: len(wheel.points))
    return best._replace(exits=[key for key in rim if ties[key].keys() - best.points.keys()])


def _bare(rim: list[int], shared: Container[int], step: float) -> Wheel:
    # Touching rings part slowly, so the places next to the point of contact stand further off.
    wide_step = 1.15 * step * max(1, sqrt(len(rim) / tau))
    lengths = [
        wide_step if key in shared or following in shared else step
        for key, following in zip(rim, rim[1:] + rim[:1], strict=True)
    ]
    arc_over_chord = pi / len(rim) / sin(pi / len(rim))
    radius = sum(lengths) / tau * arc_over_chord
    sweeps = [tau * length / sum(lengths) for length in lengths]
    angles = accumulate(sweeps, initial=-pi / 2)
    points = {key: rect(radius, angle) for key, angle in zip(rim, angles, strict=False)}
    return Wheel(rim, radius, sweeps, points, exits=[])
