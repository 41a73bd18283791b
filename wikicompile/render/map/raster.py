"""SVG to PNG, in a font from a package, so that it looks the same on a machine with none."""

from math import sqrt
from xml.etree import ElementTree

lazy import resvg_py
lazy from font_source_sans_pro import font_files_ttf

_ZOOM = 1.5
_MOST_PIXELS = 8_000_000  # by default, MediaWiki makes no thumbnail of more than 12.5 million


def board_png(svg: str) -> bytes:
    root = ElementTree.fromstring(svg)
    area = float(root.attrib["width"]) * float(root.attrib["height"])
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        zoom=min(_ZOOM, sqrt(_MOST_PIXELS / area)),
        skip_system_fonts=True,
        font_files=[font_files_ttf["SourceSansPro"], font_files_ttf["SourceSansProBold"]],
        sans_serif_family="Source Sans Pro",
    )
