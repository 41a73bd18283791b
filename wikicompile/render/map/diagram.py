"""What a map shows, before anything has a position."""

from collections import Counter
from typing import Literal, NamedTuple

from wikicompile.spec.model import Node, Spec

Change = Literal["", "added", "changed", "removed"]
BLANK = "Blank"


class Zone(NamedTuple):
    """A region, or one of its parts."""

    region: str
    part: int | None = None
    part_name: str = ""

    @property
    def part_label(self) -> str:
        return "" if self.part is None else f"{self.part_name} {self.part}"

    @property
    def label(self) -> str:
        return f"{self.region}, {self.part_label}" if self.part_label else self.region


class Place(NamedTuple):
    """A space, or several drawn as one. `type` is None if they differ, or if it is missing."""

    ids: tuple[int, ...]
    label: str
    type: str | None
    pseudo_type: str | None = None
    zone: Zone | None = None
    change: Change = ""
    is_missing: bool = False

    @property
    def is_group(self) -> bool:
        return len(self.ids) > 1


class Link(NamedTuple):
    source: int
    target: int
    is_portal: bool = False


class Landmark(NamedTuple):
    kind: Literal["name", "player"]
    text: str
    id: int


class Diagram(NamedTuple):
    """A place's key is its lowest id, and the keys ascend."""

    places: dict[int, Place]
    links: dict[Link, Change]
    landmarks: list[Landmark]
    census: dict[str, int]  # how many spaces have each type, in the order of the rules


def diagram_of(spec: Spec, before: Spec | None = None) -> Diagram:
    before = before or spec
    old, new = ({node.id: node for node in each.board} for each in (before, spec))
    part_names = {region.name: region.part_name for region in (*before.regions, *spec.regions)}
    links, landmarks = _compared_links(before, spec), _landmarks(spec)
    mentioned = {link.target for link in links} | {landmark.id for landmark in landmarks}
    places = {}
    for id in sorted(old.keys() | new.keys() | mentioned):
        if node := new.get(id) or old.get(id):
            zone = None
            if node.region:
                zone = Zone(node.region, node.part, part_names.get(node.region) or "part")
            change = _change(old.get(id), new.get(id))
            places[id] = Place((id,), str(id), node.type, _acts_as(node), zone, change)
        else:
            places[id] = Place((id,), str(id), None, is_missing=True)
    return Diagram(places, links, landmarks, _census(spec))


def _acts_as(node: Node) -> str | None:
    return None if node.pseudo_type == BLANK else node.pseudo_type


def _change(old: Node | None, new: Node | None) -> Change:
    if old is None or new is None:
        return "added" if new else "removed"
    return "" if (old.type, _acts_as(old)) == (new.type, _acts_as(new)) else "changed"


def _compared_links(before: Spec, after: Spec) -> dict[Link, Change]:
    new = _links(after)
    if before is after:
        return new
    old = _links(before)
    return {
        link: "added" if link not in old else "removed" if link not in new else ""
        for link in new | old
    }


def _links(spec: Spec) -> dict[Link, Change]:
    moves = (Link(node.id, to) for node in spec.board for to in node.successors)
    portals = (Link(node.id, node.portal.to, True) for node in spec.board if node.portal)
    return dict.fromkeys((*moves, *portals), "")


def _landmarks(spec: Spec) -> list[Landmark]:
    names = [Landmark("name", "Start", spec.start.id)] if spec.start else []
    names += [Landmark("name", space.name, space.id) for space in spec.named_spaces]
    ids = {node.id for node in spec.board}
    players = [Landmark("player", player.name, player.location) for player in spec.players]
    return [*(name for name in names if name.id in ids), *players]


def _census(spec: Spec) -> dict[str, int]:
    defined = [BLANK, *(entry.name for entry in (*spec.space_types, *spec.categories))]
    return {**dict.fromkeys(defined, 0), **Counter(node.type for node in spec.board)}
