"""Writes the map as SVG, from the back to the front."""

from collections.abc import Iterable, Iterator, Mapping

from wikicompile.language.wording import counted, ranges
from wikicompile.render.map import svg, symbols
from wikicompile.render.map.captions import Caption
from wikicompile.render.map.diagram import Diagram, Place
from wikicompile.render.map.figure import Figure
from wikicompile.render.map.geometry import Arc, Box, bounds
from wikicompile.render.map.legend import legend
from wikicompile.render.map.measures import lines_of
from wikicompile.render.map.routes import Route
from wikicompile.render.map.symbols import Look

_MARGIN = 28
_NARROWEST = 420
_ZONE_MARGIN = 12


def draw(diagram: Diagram, layout: Figure, routes: list[Route], captions: list[Caption]) -> str:
    looks = symbols.looks_of(diagram)
    if not diagram.places:
        captions = [Caption("part", "The board has no spaces.", Box(0, 200 + 60j))]
    bulges = (Box(route.arc.at(part), 0) for route in routes for part in (0.25, 0.5, 0.75))
    content = bounds([layout.extent, *bulges, *(caption.box for caption in captions)])
    content = Box(content.centre, complex(max(_NARROWEST, content.size.real), content.size.imag))
    below = content.corner + 1j * (content.size.imag + _MARGIN)
    key, key_height = legend(diagram, looks, below, content.size.real)
    page = bounds([content, Box(below + 1j * key_height, 0)]).grown(_MARGIN)
    layers = [
        svg.element("title", f"The board: {counted(sum(diagram.census.values()), 'space')}"),
        svg.element("style", symbols.STYLE),
        svg.rectangle(page, kind="paper"),
        *_zone_grounds(diagram, layout, routes),
        *map(_link, sorted(routes, key=lambda route: (route.link.is_portal, route.change))),
        *(_leader(caption) for caption in captions if caption.anchor is not None),
        *(_place(place, layout, looks) for place in diagram.places.values()),
        *map(_caption, captions),
        key,
    ]
    root = svg.element(
        "svg",
        "\n".join(["", *layers, ""]),
        xmlns="http://www.w3.org/2000/svg",
        kind="board",
        width=page.size.real,
        height=page.size.imag,
        viewBox=f"{svg.pair(page.corner)} {svg.pair(page.size)}",
    )
    return root + "\n"


def _zone_grounds(diagram: Diagram, layout: Figure, routes: list[Route]) -> Iterator[str]:
    """A tint under each region's places and the moves between them, alternating by part."""
    zones = {key: place.zone for key, place in diagram.places.items() if place.zone}
    regions = list(dict.fromkeys(zone.region for zone in zones.values()))
    strokes = {band.zone: [svg.ring(band.disc, band.width)] for band in layout.bands}
    banded = set(strokes)
    for key, zone in zones.items():
        if zone not in banded:
            box = layout.boxes[key]
            reach = (box.size.real - box.size.imag) / 2 + 1
            across = Arc(box.centre - reach, box.centre + reach)
            pad = svg.curve(across, stroke_width=box.size.imag + 2 * _ZONE_MARGIN)
            strokes.setdefault(zone, []).append(pad)
    for (a, b, is_portal), _, arc, _ in routes:
        is_within = a != b and a in zones and zones[a] == zones.get(b)
        if is_within and zones[a] not in banded and not is_portal:
            strokes[zones[a]].append(svg.curve(arc, stroke_width=4 * _ZONE_MARGIN))
    for zone, drawn in strokes.items():
        tint = regions.index(zone.region) % 3 * 2 + (zone.part or 0) % 2
        yield svg.element("g", *drawn, kind=f"zone-ground tint{tint}")


def _link(route: Route) -> str:
    source, target, is_portal = route.link
    kind = f"portal {route.change}" if is_portal else route.change
    ends = f"{source} {target}"
    return symbols.arrow(route.arc, kind, is_two_way=route.is_two_way, data_ends=ends)


def _place(place: Place, layout: Figure, looks: Mapping[str, Look]) -> str:
    box, look = layout.boxes[place.ids[0]], looks.get(place.type or "")
    lines = lines_of(place, names_type=place.ids[0] in layout.cores)
    parts = [
        svg.element("title", svg.literal(_tooltip(place))),
        symbols.shape(box, look, is_mixed=place.is_group and place.type is None),
    ]
    for index, line in enumerate(lines):
        middle = box.centre + 14j * (index - (len(lines) - 1) / 2)
        ink = "" if look else "faint" if index or place.is_missing else "ink"
        parts.append(svg.text(line, middle, ink, fill=look.ink if look else ""))
    parts.append(symbols.highlight(box, place.change))
    if place.pseudo_type:
        parts.append(symbols.badge(box, looks[place.pseudo_type]))
    kind = f"place {'missing' if place.is_missing else place.change}"
    return svg.element("g", *parts, kind=kind, data_spaces=_runs(place.ids))


def _tooltip(place: Place) -> str:
    what = "no such space" if place.is_missing else place.type or "several types"
    return f"{ranges(place.ids)}: {what}" + (f" ({place.pseudo_type})" if place.pseudo_type else "")


def _runs(ids: Iterable[int]) -> str:
    """Such as “-3 1:40”, by which the report finds the place that holds a space."""
    runs: list[list[int]] = []
    for id in ids:
        if runs and runs[-1][-1] == id - 1:
            runs[-1][1:] = [id]
        else:
            runs.append([id])
    return " ".join(":".join(map(str, run)) for run in runs)


def _leader(caption: Caption) -> str:
    return svg.curve(Arc(caption.box.centre, caption.anchor or 0), kind="leader")


def _caption(caption: Caption) -> str:
    plate = "" if caption.anchor is None else svg.rectangle(caption.box, 5)
    words = svg.text(caption.text, caption.box.centre, "" if caption.kind == "player" else "ink")
    return svg.element("g", plate, words, kind=f"caption {caption.kind}")
