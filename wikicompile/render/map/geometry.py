"""Boxes, arcs and free space. A point is a complex number in pixels, with y running down."""

from cmath import rect
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import count, product
from math import pi, sin, sqrt
from typing import NamedTuple

Points = dict[int, complex]

_GOLDEN_ANGLE = pi * (3 - sqrt(5))
_CELL = 64


class Box(NamedTuple):
    centre: complex
    size: complex

    @property
    def corner(self) -> complex:
        return self.centre - self.size / 2

    def grown(self, margin: float) -> Box:
        return Box(self.centre, self.size + 2 * complex(margin, margin))

    def moved(self, by: complex) -> Box:
        return Box(self.centre + by, self.size)

    def overlaps(self, other: Box) -> bool:
        apart, reach = self.centre - other.centre, (self.size + other.size) / 2
        return abs(apart.real) < reach.real and abs(apart.imag) < reach.imag


def bounds(boxes: Iterable[Box]) -> Box:
    corners = [box.centre + side * box.size for box in boxes for side in (-0.5, 0.5)] or [0j]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    low, high = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    return Box((low + high) / 2, high - low)


def mean(points: Collection[complex]) -> complex:
    return sum(points) / len(points)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def spiral(pitch: float) -> Iterator[complex]:
    """Offsets that cover the plane evenly, the nearest first."""
    return (rect(pitch * sqrt(turn), turn * _GOLDEN_ANGLE) for turn in count())


class Disc(NamedTuple):
    centre: complex
    radius: float

    @property
    def box(self) -> Box:
        return Box(self.centre, 2 * complex(self.radius, self.radius))

    def gap_to(self, other: Disc) -> float:
        return abs(self.centre - other.centre) - self.radius - other.radius


class Arc(NamedTuple):
    """It turns clockwise through `sweep` radians, and is straight if that is 0."""

    start: complex
    end: complex
    sweep: float = 0

    @property
    def radius(self) -> float:
        return abs((self.end - self.start) / (2 * sin(self.sweep / 2)))

    @property
    def length(self) -> float:
        return self.radius * abs(self.sweep) if self.sweep else abs(self.end - self.start)

    def at(self, fraction: float) -> complex:
        if not self.sweep:
            return self.start + (self.end - self.start) * fraction
        share = (rect(1, self.sweep * fraction) - 1) / (rect(1, self.sweep) - 1)
        return self.start + (self.end - self.start) * share

    def between(self, first: float, last: float) -> Arc:
        return Arc(self.at(first), self.at(last), self.sweep * (last - first))

    def points(self, spacing: float) -> list[complex]:
        steps = int(self.length / spacing) + 1
        return [self.at(step / steps) for step in range(steps + 1)]


def crossings(lines: list[Arc], others: list[Arc]) -> int:
    """How often one of these straight lines crosses one of the others."""

    def separates(line: Arc, other: Arc) -> bool:
        across = (line.end - line.start).conjugate()
        sides = [((point - line.start) * across).imag for point in (other.start, other.end)]
        return sides[0] * sides[1] < -1

    return sum(separates(a, b) and separates(b, a) for a, b in product(lines, others))


class Ground:
    """The boxes that have been put down, indexed by where they are."""

    def __init__(self, boxes: Iterable[Box] = ()) -> None:
        self._cells: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        self.add(*boxes)

    def add(self, *boxes: Box) -> None:
        for box in boxes:
            for cell in _cells_under(box):
                self._cells[cell].append(box)

    def is_free(self, box: Box) -> bool:
        near = (other for cell in _cells_under(box) for other in self._cells.get(cell, ()))
        return not any(map(box.overlaps, near))

    def box_at(self, point: complex) -> Box | None:
        near = self._cells.get((int(point.real // _CELL), int(point.imag // _CELL)))
        return next(filter(Box(point, 0).overlaps, near), None) if near else None

    def nearest_free(self, box: Box) -> Box:
        return next(filter(self.is_free, map(box.moved, spiral(box.size.imag / 4))))


def are_apart(boxes: Iterable[Box]) -> bool:
    ground = Ground()
    for box in boxes:
        if not ground.is_free(box):
            return False
        ground.add(box)
    return True


def _cells_under(box: Box) -> Iterator[tuple[int, int]]:
    low, high = box.corner, box.corner + box.size
    return product(
        range(int(low.real // _CELL), int(high.real // _CELL) + 1),
        range(int(low.imag // _CELL), int(high.imag // _CELL) + 1),
    )
