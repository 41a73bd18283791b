"""The board as a picture.

spec ─▶ diagram ─▶ collapse ─▶ layout ─▶ routes ─▶ captions ─▶ drawing
"""

from wikicompile.render.map.captions import place_captions
from wikicompile.render.map.collapse import collapsed
from wikicompile.render.map.diagram import diagram_of
from wikicompile.render.map.drawing import draw
from wikicompile.render.map.layout import lay_out
from wikicompile.render.map.raster import board_png
from wikicompile.render.map.routes import route_links
from wikicompile.spec.model import Spec

__all__ = ["board_png", "board_svg"]


def board_svg(spec: Spec, before: Spec | None = None) -> str:
    """The map. With `before`, what was added, changed and removed since then is highlighted."""
    diagram = collapsed(diagram_of(spec, before))
    layout = lay_out(diagram)
    routes = route_links(diagram, layout)
    return draw(diagram, layout, routes, place_captions(diagram, layout, routes))
