"""The line that each link takes: along its loop, or straight, or bent past what is in the way."""

from collections.abc import Iterator
from math import pi
from typing import NamedTuple

from wikicompile.render.map.diagram import Change, Diagram, Link
from wikicompile.render.map.figure import Figure
from wikicompile.render.map.geometry import Arc, Box, Ground

_BENDS = [side * sweep for sweep in (0.2, 0.3, 0.45, 0.6, 0.8, 1.1, 1.5, 2) for side in (1, -1)]
_PROBE_SPACING = 12
_MOST_PROBES = 100_000  # the links of a tangle that come after these are not bent


class Route(NamedTuple):
    link: Link
    change: Change
    arc: Arc  # from the edge of one place to the edge of the other
    is_two_way: bool


def route_links(diagram: Diagram, layout: Figure) -> list[Route]:
    return list(_Router(diagram.links, layout).routes())


class _Router:
    def __init__(self, links: dict[Link, Change], layout: Figure) -> None:
        self._links, self._boxes = links, layout.boxes
        self._sweeps = layout.sweeps | {(b, a): -sweep for (a, b), sweep in layout.sweeps.items()}
        names = (band.name_box for band in layout.bands)
        self._ground = Ground(box.grown(4) for box in (*layout.boxes.values(), *names))
        self._probes_left = _MOST_PROBES

    def routes(self) -> Iterator[Route]:
        for link, change in self._links.items():
            a, b, is_portal = link
            if a == b:
                yield Route(link, change, _ear(self._boxes[a], is_portal), False)
                continue
            opposite = self._links.get(Link(b, a, is_portal))
            if opposite != change or a < b:
                must_bend = is_portal or (opposite not in (None, change) and a > b)
                arc = _trimmed(self._arc(a, b, must_bend), self._boxes[a], self._boxes[b])
                yield Route(link, change, arc, opposite == change)

    def _arc(self, a: int, b: int, must_bend: bool) -> Arc:
        start, end = self._boxes[a].centre, self._boxes[b].centre
        if (a, b) in self._sweeps and not must_bend:
            return Arc(start, end, self._sweeps[a, b])
        arcs = [Arc(start, end, sweep) for sweep in (_BENDS if must_bend else (0, *_BENDS))]
        obstacles = {}
        for arc in arcs:
            if self._probes_left < 0:
                break
            obstacles[arc] = self._obstacles(arc)
            if not obstacles[arc]:
                break
        return min(obstacles, key=obstacles.__getitem__, default=arcs[0])

    def _obstacles(self, arc: Arc) -> int:
        probes = arc.points(_PROBE_SPACING)
        self._probes_left -= len(probes)
        crossed = filter(None, map(self._ground.box_at, probes))
        return sum(box.centre not in (arc.start, arc.end) for box in crossed)


def _ear(box: Box, is_below: bool) -> Arc:
    """From a place back to itself."""
    side = -1 if is_below else 1
    middle = box.centre - side * 1j * (box.size.imag / 2 + 1)
    return Arc(middle - 7 * side, middle + 7 * side, 1.45 * pi)


def _trimmed(arc: Arc, source: Box, target: Box) -> Arc:
    backwards = Arc(arc.end, arc.start, -arc.sweep)
    return arc.between(_exit(arc, source), 1 - _exit(backwards, target.grown(1.5)))


def _exit(arc: Arc, box: Box) -> float:
    """How far along the arc leaves the box, whose corners are taken as rounded."""
    inside, outside = 0.0, min(1, abs(box.size) / arc.length)
    for _ in range(7):
        middle = (inside + outside) / 2
        offset = 2 * (arc.at(middle) - box.centre)
        if abs(offset.real / box.size.real) ** 3 + abs(offset.imag / box.size.imag) ** 3 < 1:
            inside = middle
        else:
            outside = middle
    return outside
