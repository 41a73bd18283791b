"""A region whose parts are loops, as rings one inside another with the first outermost."""

from cmath import rect
from collections.abc import Iterator, Mapping
from math import pi, sin, tau

lazy import networkx

from wikicompile.render.map.diagram import Place, Zone
from wikicompile.render.map.figure import Band, Figure
from wikicompile.render.map.geometry import Box, Disc
from wikicompile.render.map.measures import ARROW_ROOM, size_of, text_width

_MOST_RINGS = 16
_NARROWEST_BAND = 60  # a place, and the part's name above it

Parts = dict[Zone, list[int]]


def concentric_regions(places: Mapping[int, Place], ties: networkx.Graph[int]) -> Iterator[Figure]:
    regions: dict[str, Parts] = {}
    for key, place in places.items():
        if place.zone and place.zone.part is not None:
            regions.setdefault(place.zone.region, {}).setdefault(place.zone, []).append(key)
    for parts in regions.values():
        loops = sum(_is_nearly_a_loop(keys, ties) for keys in parts.values())
        if 2 <= len(parts) <= _MOST_RINGS and 2 * loops > len(parts):
            yield _rings(parts, _core(parts, places, ties), places)


def _is_nearly_a_loop(keys: list[int], ties: networkx.Graph[int]) -> bool:
    """A loop with a spur or two still is. A line is not."""
    members = set(keys)
    on_the_way = sum(len(members.intersection(ties[key])) == 2 for key in keys)
    in_order = sum(map(ties.has_edge, keys, keys[1:] + keys[:1], strict=True))
    has_cycle = ties.subgraph(keys).number_of_edges() >= len(keys)
    return has_cycle and min(on_the_way, in_order) >= 0.7 * len(keys)


def _core(parts: Parts, places: Mapping[int, Place], ties: networkx.Graph[int]) -> int | None:
    """The place outside the region to which its last part leads, and little else does."""
    last = set(list(parts.values())[-1])
    beyond = sorted({other for key in last for other in ties[key] if not places[other].zone})
    return next((k for k in beyond if 2 * len(last.intersection(ties[k])) > len(ties[k])), None)


def _rings(parts: Parts, core: int | None, places: Mapping[int, Place]) -> Figure:
    sizes = {key: size_of(places[key]) for keys in parts.values() for key in keys}
    widest = max(abs(size) for size in sizes.values())
    width = max(_NARROWEST_BAND, widest + ARROW_ROOM - 4)
    figure, radius = Figure(), 0.0
    if core is not None:
        figure.boxes[core] = Box(0, size_of(places[core], names_type=True))
        figure.cores.add(core)
        radius = figure.boxes[core].size.real / 2 - ARROW_ROOM
    for zone, keys in reversed(parts.items()):
        sweep = tau / len(keys)
        room_for_places = width / (2 * sin(min(sweep, pi) / 2))
        radius = max(radius + width, room_for_places, text_width(zone.part_label))
        figure.bands.insert(0, Band(zone, Disc(0, radius), width))
        for index, key in enumerate(keys):
            # Half a step on, so that the top of each ring is free for its name.
            figure.boxes[key] = Box(rect(radius, (index + 0.5) * sweep - pi / 2), sizes[key])
            if len(keys) > 2:
                figure.sweeps[keys[index - 1], key] = sweep
    return figure
