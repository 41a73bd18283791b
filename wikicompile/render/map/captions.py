"""Puts the names of players, spaces and regions where they cover nothing."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from wikicompile.language.wording import listed
from wikicompile.render.map.diagram import Diagram, Zone
from wikicompile.render.map.figure import Figure
from wikicompile.render.map.geometry import Box, Ground, spiral
from wikicompile.render.map.measures import badge_box, shortened, text_width
from wikicompile.render.map.routes import Route

Kind = Literal["player", "name", "zone", "part", "region"]

_TRIES = 400  # spots near its place, after which a caption may cover a line
_MOST_ROUTES = 1000  # among more, there is no spot that covers none


class Caption(NamedTuple):
    kind: Kind
    text: str
    box: Box
    anchor: complex | None = None  # what it points at


def place_captions(diagram: Diagram, layout: Figure, routes: list[Route]) -> list[Caption]:
    captions = list(_band_names(layout))
    taken = Ground([*layout.boxes.values(), *(caption.box for caption in captions)])
    taken.add(*(badge_box(layout.boxes[key]) for key, p in diagram.places.items() if p.pseudo_type))
    wanted = [*_landmarks(diagram), *_zone_names(diagram, layout)]
    lines = Ground(
        Box(point, 0)
        for route in (routes if wanted and len(routes) <= _MOST_ROUTES else ())
        for point in route.arc.points(14)
    )
    for kind, text, key in wanted:
        anchor = layout.boxes[key].centre
        above = Box(anchor - 6j, complex(1.1 * text_width(text) + 14, 20)).grown(6)
        near = filter(taken.is_free, map(above.moved, islice(spiral(6), _TRIES)))
        box = (next(filter(lines.is_free, near), None) or taken.nearest_free(above)).grown(-6)
        taken.add(box)
        captions.append(Caption(kind, text, box, anchor))
    return captions


def _band_names(layout: Figure) -> Iterator[Caption]:
    named = set()
    for band in layout.bands:
        if band.zone.region not in named:
            named.add(band.zone.region)
            title, above = shortened(band.zone.region), band.name_box.centre - 0.5j * band.width
            yield Caption("region", title, Box(above, complex(2.2 * text_width(title), 28)))
        yield Caption("part", shortened(band.zone.part_label), band.name_box)


def _landmarks(diagram: Diagram) -> Iterator[tuple[Kind, str, int]]:
    home = {id: key for key, place in diagram.places.items() for id in place.ids}
    together: dict[tuple[Kind, int], list[str]] = {}
    for kind, text, id in diagram.landmarks:
        where = f" ({id})" if diagram.places[home[id]].is_group else ""
        together.setdefault((kind, home[id]), []).append(shortened(text) + where)
    return ((kind, listed(texts, 3), key) for (kind, key), texts in together.items())


def _zone_names(diagram: Diagram, layout: Figure) -> Iterator[tuple[Kind, str, int]]:
    named: set[Zone] = {band.zone for band in layout.bands}
    for key, place in diagram.places.items():
        if place.zone and place.zone not in named and place.label != place.zone.label:
            named.add(place.zone)
            yield "zone", shortened(place.zone.label), key
