"""Rough positions for a connected graph of any shape, from Graphviz's neato."""

from cmath import phase, rect
from collections.abc import Iterator
from math import pi, sqrt

import networkx
lazy import pygraphviz

from wikicompile.render.map.geometry import Box, Points, bounds, mean, unit
from wikicompile.render.map.wheel import Wheel

Spring = tuple[int, int, float]

_POINTS_PER_INCH = 72
_MOST_SPREAD = 3
_LONGEST_STRIP = 14  # in steps


def rough_positions(ties: networkx.Graph[int], wheels: list[Wheel], step: float) -> Points:
    """Joined places are about `step` apart. What is inside a wheel is left out."""
    if line := _line(ties):
        return _folded({key: complex(index * step) for index, key in enumerate(line)}, step)
    inside = {key for wheel in wheels for key in wheel.points.keys() - wheel.rim}
    lengths = {(min(a, b), max(a, b)): step for a, b in ties.edges if not {a, b} & inside}
    for wheel in wheels:
        lengths |= {(min(a, b), max(a, b)): length for a, b, length in _braces(wheel)}
    points = _levelled(_neato(lengths, step), list(lengths))
    on_wheels = {key for wheel in wheels for key in wheel.rim}
    spread = _spread(points, [key for key in points if key not in on_wheels], step)
    return _folded({key: point * spread for key, point in points.items()}, step)


def _line(ties: networkx.Graph[int]) -> list[int]:
    """The places from end to end, if they are one unbranched line. Springs would make it wavy."""
    ends = [key for key in ties if len(ties[key]) != 2]
    is_line = len(ends) == 2 and networkx.is_tree(ties)
    return list(networkx.dfs_preorder_nodes(ties, min(ends))) if is_line else []


def _braces(wheel: Wheel) -> Iterator[Spring]:
    """Enough chords to keep the rim round."""
    count = len(wheel.rim)
    for skip in sorted({1, count // 8, count // 4, count // 2} - {0}):
        for index, key in enumerate(wheel.rim):
            other = wheel.rim[(index + skip) % count]
            yield key, other, abs(wheel.points[key] - wheel.points[other])


def _neato(lengths: dict[tuple[int, int], float], step: float) -> Points:
    edges = (f'"{a}"--"{b}" [len={length / step:.3f}]' for (a, b), length in lengths.items())
    options = 'mode=sgd; start=1; splines=""; node [shape=point, label=""]'
    graph = pygraphviz.AGraph(string=f"graph {{ {options}; {'; '.join(edges)} }}")
    graph.layout("neato")
    return {
        int(node): complex(*map(float, node.attr["pos"].split(","))) * step / _POINTS_PER_INCH
        for node in graph
    }


def _levelled(points: Points, edges: list[tuple[int, int]]) -> Points:
    """Turned so that a grid is square to the page, or else so that the graph lies flat.

    Then flipped, so that ids rise to the right and downwards.
    """
    centre = mean(points.values())
    lattice = mean([unit(points[a] - points[b]) ** 4 for a, b in edges])
    elongation = sum((point - centre) ** 2 for point in points.values())
    turn = rect(1, -phase(elongation) / 2)
    if abs(lattice) > 0.7:
        turn *= rect(1, -phase(lattice * turn**4) / 4)
    turned = {key: (points[key] - centre) * turn for key in sorted(points)}
    drift = sum(rank * point for rank, point in enumerate(turned.values()))
    across, down = (-1 if lean < 0 else 1 for lean in (drift.real, drift.imag))
    return {key: complex(across * point.real, down * point.imag) for key, point in turned.items()}


def _spread(points: Points, free: list[int], step: float) -> float:
    """The enlargement that gives most of the free places room."""
    if not free:
        return 1
    nearest = sorted(
        min(abs(points[key] - point) for other, point in points.items() if other != key)
        for key in free
    )
    crowded = nearest[len(nearest) // 3]
    return max(1, 0.8 * step / max(crowded, 0.8 * step / _MOST_SPREAD))


def _folded(points: Points, step: float) -> Points:
    """A long thin strip is bent to and fro, like a path up a hill."""
    strip = bounds(Box(point, 0) for point in points.values())
    if strip.size.real < max(_LONGEST_STRIP * step, 4 * strip.size.imag):
        return points
    points = _straightened(points, reach=3 * step)
    strip = bounds(Box(point, 0) for point in points.values())
    length, pitch = strip.size.real, strip.size.imag + 1.5 * step
    straight, bend = sqrt(1.5 * length * pitch), pi * pitch / 2
    folded = {}
    for key, point in points.items():
        row, along = divmod(point.real - strip.corner.real, straight + bend)
        is_leftward = row % 2 == 1
        aside = (point.imag - strip.centre.imag) * (-1 if is_leftward else 1)
        angle = pi * max(0, along - straight) / bend
        spot = complex(min(along, straight), pitch / 2) + rect(pitch / 2 - aside, angle - pi / 2)
        x = straight - spot.real if is_leftward else spot.real
        folded[key] = complex(x, spot.imag + row * pitch)
    return folded


def _straightened(points: Points, reach: float) -> Points:
    """Without the slow waves that springs leave in a long strip."""

    def midline(x: float) -> float:
        return mean([point for point in points.values() if abs(point.real - x) < reach]).imag

    return {key: point - 1j * midline(point.real) for key, point in points.items()}
