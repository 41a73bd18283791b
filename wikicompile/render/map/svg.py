"""Writes SVG elements, in which text stays text."""

from html import escape
from math import pi

from wikicompile.render.map.geometry import Arc, Box, Disc
from wikicompile.render.xml import legal


def element(name: str, *children: str, **attributes: str | float) -> str:
    """`kind` is the class, and an underscore in a name is a hyphen. Empty values are left out."""
    written = "".join(
        f' {"class" if key == "kind" else key.replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value != ""
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def _value(value: str | float) -> str:
    return literal(value.strip()) if isinstance(value, str) else number(value)


def literal(words: str) -> str:
    return escape(legal(words))


def number(value: float) -> str:
    return f"{value:z.1f}".removesuffix(".0")


def pair(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"


def text(words: str, middle: complex, kind: str = "", **attributes: str) -> str:
    # Not dominant-baseline, on which renderers disagree.
    return element(
        "text", literal(words), kind=kind, x=middle.real, y=middle.imag + 4.3, **attributes
    )


def rectangle(box: Box, rounding: float = 0, **attributes: str) -> str:
    corner, size = box.corner, box.size
    return element(
        "rect",
        x=corner.real,
        y=corner.imag,
        width=size.real,
        height=size.imag,
        rx=rounding or "",
        **attributes,
    )


def ring(disc: Disc, width: float) -> str:
    centre, radius = disc
    return element(
        "ellipse", cx=centre.real, cy=centre.imag, rx=radius, ry=radius, stroke_width=width
    )


def polygon(corners: list[complex], **attributes: str) -> str:
    return element("path", d=f"M{' '.join(map(pair, corners))}Z", **attributes)


def curve(arc: Arc, **attributes: str | float) -> str:
    stroke = "L"
    if arc.sweep:
        radius = number(arc.radius)
        stroke = f"A{radius} {radius} 0 {abs(arc.sweep) > pi:d} {arc.sweep > 0:d} "
    return element("path", d=f"M{pair(arc.start)}{stroke}{pair(arc.end)}", **attributes)
