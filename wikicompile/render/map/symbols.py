"""How places, links and captions look, on the map and in its legend alike."""

from typing import NamedTuple

from wikicompile.render.map import svg
from wikicompile.render.map.diagram import BLANK, Change, Diagram
from wikicompile.render.map.geometry import Arc, Box, unit
from wikicompile.render.map.measures import badge_box

# Okabe and Ito's colours for colour-blind readers, and Paul Tol's wine, each with a legible ink.
_COLOURS = (
    ("#56b4e9", "#000"),
    ("#e69f00", "#000"),
    ("#009e73", "#000"),
    ("#f0e442", "#000"),
    ("#0072b2", "#fff"),
    ("#cc79a7", "#000"),
    ("#d55e00", "#000"),
    ("#882255", "#fff"),
)
# How far in each corner is set, clockwise from the top left, and then the middle of each end.
_OUTLINES = (
    (1, 1, 1, 1, 1),
    (5, 5, 5, 5, -2),
    (4, -1, 4, -1, 1.5),
    (4, 4, -1, -1, 1.5),
    (-1, -1, -1, -1, 3),
)
_ARROWHEAD = (0, -7 + 3.4j, -7 - 3.4j)

STYLE = """
.board{font:12px "Source Sans Pro",Helvetica,Arial,sans-serif;text-anchor:middle}
.board text{stroke:none}
.board .paper{fill:#fff}
.board .ink{fill:#1f2430}
.board .faint{fill:#596273}
.board .tint0{color:#efdccd}.board .tint1{color:#f8ede3}
.board .tint2{color:#d3e5d9}.board .tint3{color:#e6f1ea}
.board .tint4{color:#dcd9ef}.board .tint5{color:#ecebf7}
.board .zone-ground{fill:none;stroke:currentColor;stroke-linecap:round}
.board .link{color:#596273;fill:none;stroke:currentColor;stroke-width:1.4}
.board .head{fill:currentColor;stroke:none}
.board .portal{color:#8a4fc7;stroke-dasharray:7 5}
.board .link.added{color:#00806a;stroke-width:2.2}
.board .link.removed{color:#d1342a;stroke-width:2.2;stroke-dasharray:.1 4.5;stroke-linecap:round}
.board .shape{stroke:#39404e;stroke-width:1;stroke-linejoin:round}
.board .plain{fill:#fff}
.board .mixed{fill:#dde1e8}
.board .missing .shape{stroke-dasharray:2 3}
.board .glow{fill:none;stroke-width:3}
.board .added .glow{stroke:#00a88a}
.board .changed .glow{stroke:#c2188c;stroke-dasharray:7 3}
.board .removed .glow{stroke:#d1342a;stroke-dasharray:.1 5;stroke-linecap:round}
.board .strike{stroke:#d1342a;stroke-width:1.4}
.board .leader{stroke:#1f2430;stroke-width:1.4}
.board .player rect{fill:#1f2430}
.board .player text{fill:#fff;font-weight:bold}
.board .name rect,.board .zone rect{fill:#fff;stroke:#1f2430;stroke-width:.8}
.board .zone text,.board .part text,.board .region text{font-weight:bold}
.board .region text{font-size:24px}
.board .legend{text-anchor:start}
.board .rule{stroke:#c9ced8}
"""


class Look(NamedTuple):
    fill: str
    ink: str
    outline: tuple[float, ...]
    is_hollow: bool = False


ANY_TYPE = Look("#9aa3b2", "#000", _OUTLINES[0])


def looks_of(diagram: Diagram) -> dict[str, Look]:
    """Types also differ in outline, and past eight are hollow: no more colours suit every eye."""
    shown = {name for place in diagram.places.values() for name in (place.type, place.pseudo_type)}
    names = [name for name in diagram.census if name in shown]
    names += sorted(name for name in shown.difference(names) if name)
    return {name: _look(index) for index, name in enumerate(n for n in names if n != BLANK)}


def _look(index: int) -> Look:
    lap, colour = divmod(index, len(_COLOURS))
    fill, ink = _COLOURS[colour]
    outline = _OUTLINES[index % len(_OUTLINES)]
    return Look(fill, "#000", outline, is_hollow=True) if lap % 2 else Look(fill, ink, outline)


def shape(box: Box, look: Look | None, *, is_mixed: bool = False) -> str:
    if look is None:
        kind = "shape mixed" if is_mixed else "shape plain"
        return svg.rectangle(box, min(12, box.size.imag / 2), kind=kind)
    a, b, c, d, waist = (inset * min(1, box.size.imag / 24) for inset in look.outline)
    left, down = box.centre - box.size.real / 2, 0.5j * box.size.imag
    right = left + box.size.real
    corners = [left - down + a, right - down - b, right - waist]
    corners += [right + down - c, left + down + d, left + waist]
    hollow = svg.rectangle(box.grown(-3.5), 6, fill="#fff") if look.is_hollow else ""
    return svg.polygon(corners, kind="shape", fill=look.fill) + hollow


def badge(box: Box, look: Look) -> str:
    """The pseudo-type, small, on the corner of its space."""
    return shape(badge_box(box), look)


def highlight(box: Box, change: Change) -> str:
    if not change:
        return ""
    glow = svg.rectangle(box.grown(3), min(13, box.size.imag / 2), kind="glow")
    across = Arc(box.centre - box.size.real / 2, box.centre + box.size.real / 2)
    return glow + (svg.curve(across, kind="strike") if change == "removed" else "")


def arrow(arc: Arc, kind: str, *, is_two_way: bool = False, **attributes: str) -> str:
    head = min(0.45, 5 / max(1, arc.length))
    ends = [(1, 1 - head), (0, head)] if is_two_way else [(1, 1 - head)]
    heads = (
        svg.polygon(
            [arc.at(tip) + corner * unit(arc.at(tip) - arc.at(base)) for corner in _ARROWHEAD],
            kind="head",
        )
        for tip, base in ends
    )
    shaft = svg.curve(arc.between(head if is_two_way else 0, 1 - head))
    return svg.element("g", shaft, *heads, kind=f"link {kind}", **attributes)
