"""The key under the map. It explains only what this map shows."""

from collections.abc import Iterator, Mapping

from wikicompile.render.map import svg, symbols
from wikicompile.render.map.diagram import BLANK, Change, Diagram
from wikicompile.render.map.geometry import Arc, Box
from wikicompile.render.map.measures import shortened, text_width
from wikicompile.render.map.symbols import Look

_SAMPLE = Box(16, 30 + 18j)
_LINE = Arc(0, 32)
_ROW = 28
_INDENT = 42
_NATURAL_WIDTH = 1100  # under a wider map it grows, to be legible when the whole is in view
_CHANGES: dict[Change, str] = {"added": "Created", "changed": "Retyped", "removed": "Destroyed"}

Key = tuple[str, str]  # a symbol, and what it means


def legend(
    diagram: Diagram, looks: Mapping[str, Look], corner: complex, width: float
) -> tuple[str, float]:
    """The markup, and its height."""
    scale = round(max(1, width / _NATURAL_WIDTH), 2)
    sections = [list(_types(diagram, looks)), list(_signs(diagram))]
    widest = max((text_width(meaning) for keys in sections for _, meaning in keys), default=0)
    columns = max(1, int(width / scale // (_INDENT + widest + 16)))
    parts, top = [svg.curve(Arc(0, width / scale), kind="rule")], 0.0
    for keys in filter(None, sections):
        for index, (symbol, meaning) in enumerate(keys):
            row, column = divmod(index, columns)
            spot = complex(column * width / scale / columns, top + (row + 1) * _ROW)
            words = svg.text(meaning, _INDENT, "ink")
            parts.append(svg.element("g", symbol, words, transform=f"translate({svg.pair(spot)})"))
        top += -(-len(keys) // columns) * _ROW + 10
    transform = f"translate({svg.pair(corner)}) scale({scale})"
    return svg.element("g", *parts, kind="legend", transform=transform), top * scale


def _types(diagram: Diagram, looks: Mapping[str, Look]) -> Iterator[Key]:
    has_blank = any(place.type == BLANK for place in diagram.places.values())
    for name in [BLANK] * has_blank + list(looks):
        count = diagram.census.get(name)
        meaning = shortened(name) + (f" ({count:,})" if count else "")
        yield symbols.shape(_SAMPLE, looks.get(name)), meaning


def _signs(diagram: Diagram) -> Iterator[Key]:
    places, plain = diagram.places.values(), symbols.shape(_SAMPLE, None)
    if any(not link.is_portal for link in diagram.links):
        yield symbols.arrow(_LINE, ""), "Successor"
    if any(link.is_portal for link in diagram.links):
        yield symbols.arrow(_LINE, "portal"), "Portal"
    if any(landmark.kind == "player" for landmark in diagram.landmarks):
        yield svg.element("g", svg.rectangle(_SAMPLE, 5), kind="player"), "Player"
    if any(place.pseudo_type for place in places):
        yield plain + symbols.badge(_SAMPLE, symbols.ANY_TYPE), "Pseudo-type"
    if any(place.is_group and place.type is None for place in places):
        yield symbols.shape(_SAMPLE, None, is_mixed=True), "Several types"
    if any(place.is_group for place in places):
        yield plain + svg.text("…", _SAMPLE.centre - 6 - 3j, "ink"), "Spaces drawn as one"
    if any(place.is_missing for place in places):
        yield svg.element("g", plain, kind="missing"), "No such space"
    for change, meaning in _CHANGES.items():
        if any(place.change == change for place in places):
            yield svg.element("g", plain, symbols.highlight(_SAMPLE, change), kind=change), meaning
    for change in ("added", "removed"):
        if change in diagram.links.values():
            yield symbols.arrow(_LINE, change), f"Edge {change}"
