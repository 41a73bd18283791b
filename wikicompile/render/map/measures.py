"""How much room text and places take. Widths are estimates that hold in any common sans-serif."""

from unicodedata import east_asian_width

from wikicompile.language.wording import counted
from wikicompile.render.map.diagram import Place
from wikicompile.render.map.geometry import Box

FONT_SIZE = 12
ARROW_ROOM = 15  # the least distance between two places that a move joins
_LONGEST_TEXT = 40


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1].rstrip() + "…"


def text_width(text: str) -> float:
    return FONT_SIZE * sum(map(_ems, text))


def _ems(character: str) -> float:
    if character in "MWmw…@%" or east_asian_width(character) in "WF":
        return 1
    if character in " -.,:;'|!()[]fijlrtI":
        return 0.36
    return 0.72 if character.isupper() else 0.58


def lines_of(place: Place, *, names_type: bool = False) -> list[str]:
    if place.is_group:
        return [shortened(place.label), counted(len(place.ids), "space")]
    return [place.label, shortened(place.type)] if names_type and place.type else [place.label]


def size_of(place: Place, *, names_type: bool = False) -> complex:
    lines = lines_of(place, names_type=names_type)
    width = max(map(text_width, lines))
    return complex(width + 20, 40) if len(lines) > 1 else complex(max(26, width + 12), 24)


def badge_box(place: Box) -> Box:
    """On the top right corner."""
    return Box(place.corner + place.size.real - 1 - 2j, 15 + 13j)
