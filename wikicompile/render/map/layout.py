"""Gives every place a box that overlaps no other."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby

import networkx

from wikicompile.render.map.concentric import concentric_regions
from wikicompile.render.map.diagram import Diagram
from wikicompile.render.map.figure import Figure, packed
from wikicompile.render.map.geometry import (
    Box,
    Disc,
    Ground,
    Points,
    are_apart,
    mean,
    spiral,
    unit,
)
from wikicompile.render.map.loops import find_rims
from wikicompile.render.map.measures import ARROW_ROOM, size_of
from wikicompile.render.map.shortcuts import shortcuts_of
from wikicompile.render.map.springs import rough_positions
from wikicompile.render.map.wheel import Wheel, wheel_of


def lay_out(diagram: Diagram) -> Figure:
    places = diagram.places
    moves: networkx.DiGraph[int] = networkx.DiGraph()
    moves.add_nodes_from(places)
    moves.add_edges_from((a, b) for a, b, is_portal in diagram.links if not is_portal and a != b)
    figures = list(concentric_regions(places, networkx.Graph(moves)))
    moves.remove_nodes_from(key for figure in figures for key in figure.boxes)
    for component in networkx.weakly_connected_components(moves):
        sizes = {key: size_of(places[key]) for key in sorted(component)}
        figures.append(_connected(moves, sizes))
    figures.sort(key=lambda figure: min(figure.boxes))
    by_zone = groupby(figures, key=lambda figure: places[min(figure.boxes)].zone)
    return packed([packed(list(together), spacing=16) for _, together in by_zone], spacing=28)


def _connected(moves: networkx.DiGraph[int], sizes: Mapping[int, complex]) -> Figure:
    """Loops are put down whole near their rough positions, and the other places around them."""
    if len(sizes) == 1:
        return Figure({key: Box(0, size) for key, size in sizes.items()})
    ties: networkx.Graph[int] = networkx.Graph(list(moves.edges(sizes)))
    wheels = _wheels(find_rims(moves, ties), ties, sizes)
    if wheels and len(wheels[0].points) == len(sizes):
        return wheels[0].figure(sizes, turn=1, is_mirrored=False)
    crowding = min(2, max(1, ties.number_of_edges() / len(ties) / 2))  # 1 for a grid
    step = (max(size.real for size in sizes.values()) + 1.5 * ARROW_ROOM) * crowding
    rough = rough_positions(ties, wheels, step)
    site = _Site(sizes, rough, step)
    while wheels:
        touching = (wheel for wheel in wheels if not site.discs.keys().isdisjoint(wheel.rim))
        wheels.remove(wheel := next(touching, wheels[0]))
        site.put_wheel(wheel)
    for key in sorted(sizes, key=lambda key: -len(ties[key])):
        if key not in site.figure.boxes:
            site.put_place(key)
    return site.figure


def _wheels(
    rims: list[list[int]], ties: networkx.Graph[int], sizes: Mapping[int, complex]
) -> list[Wheel]:
    shared = {key for key, uses in Counter(k for rim in rims for k in rim).items() if uses > 1}
    return [
        wheel_of(rim, shared, shortcuts, ties, sizes)
        for rim, shortcuts in zip(rims, shortcuts_of(rims, ties), strict=True)
    ]


class _Site:
    """A figure being built, on which nothing is put where something already is."""

    def __init__(self, sizes: Mapping[int, complex], rough: Points, step: float) -> None:
        self.figure = Figure()
        self.discs: dict[int, Disc] = {}  # on which each place of a rim lies
        self._sizes, self._rough, self._step = sizes, rough, step
        self._ground = Ground()

    def put_place(self, key: int) -> None:
        wanted = Box(self._rough[key], self._sizes[key]).grown(ARROW_ROOM - 3)
        box = Box(self._ground.nearest_free(wanted).centre, self._sizes[key])
        self._ground.add(box)
        self.figure.boxes[key] = box

    def put_wheel(self, wheel: Wheel) -> None:
        """One that touches another where it has no room is left to be put down place by place."""
        centre = mean([self._rough[key] for key in wheel.rim])
        turn, is_mirrored = self._best_fit(wheel, centre)
        contacts = [key for key in wheel.rim if key in self.discs]
        host = self.discs[contacts[0]] if contacts else None
        if host:
            contact, spoke = self.figure.boxes[contacts[0]].centre, wheel.points[contacts[0]]
            outward = unit(contact - host.centre)
            centre = contact + outward * wheel.radius
            turn = -outward / unit(spoke.conjugate() if is_mirrored else spoke)
        else:
            spots = (centre + offset for offset in spiral(self._step / 2))
            centre = next(spot for spot in spots if self._is_clear(wheel.disc(spot)))
        figure = wheel.figure(self._sizes, turn, is_mirrored)
        boxes = {key: box.moved(centre) for key, box in figure.boxes.items() if key not in contacts}
        is_clear = len(contacts) <= 1 and self._is_clear(wheel.disc(centre), host)
        if is_clear and are_apart([*self.figure.boxes.values(), *boxes.values()]):
            self._ground.add(*boxes.values())
            self.figure.include(Figure(boxes, figure.sweeps))
            self.discs |= dict.fromkeys(wheel.rim, wheel.disc(centre))
        else:
            self._rough |= {key: box.centre for key, box in boxes.items()}

    def _best_fit(self, wheel: Wheel, centre: complex) -> tuple[complex, bool]:
        """The turn, and whether to mirror, that bring the rim nearest its rough positions."""
        if len(wheel.exits) == 1:  # either way round would do, so it runs clockwise
            return unit(
                (self._rough[wheel.exits[0]] - centre) / wheel.points[wheel.exits[0]]
            ), False
        pairs = [(wheel.points[key], self._rough[key] - centre) for key in wheel.rim]
        direct = sum(point.conjugate() * goal for point, goal in pairs)
        mirrored = sum(point * goal for point, goal in pairs)
        return (unit(mirrored), True) if abs(mirrored) > abs(direct) else (unit(direct), False)

    def _is_clear(self, disc: Disc, host: Disc | None = None) -> bool:
        others = set(self.discs.values()) - {host}
        return all(disc.gap_to(other) >= 0.8 * self._step for other in others)
