"""SVG to PNG, in a font that ships with the program so that no machine's fonts show."""

from math import sqrt
from xml.etree import ElementTree

from wikicompile.bundled import bundled

_ZOOM = 1.5
_MOST_PIXELS = 8_000_000  # by default, MediaWiki makes no thumbnail of more than 12.5 million


def board_png(svg: str) -> bytes:
    import resvg_py

    root = ElementTree.fromstring(svg)
    area = float(root.attrib["width"]) * float(root.attrib["height"])
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        zoom=min(_ZOOM, sqrt(_MOST_PIXELS / area)),
        skip_system_fonts=True,
        font_files=sorted(map(str, (bundled("templates") / "fonts").glob("*.ttf"))),
        sans_serif_family="DejaVu Sans",
    )
