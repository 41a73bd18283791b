"""Draws several spaces as one until a large board fits. Every step is linear in the board."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping

from wikicompile import limits
from wikicompile.language.wording import span_of
from wikicompile.render.map.diagram import BLANK, Change, Diagram, Link, Place, Zone

_MOST_LINKS = 5 * limits.MAP_SPACES
_MOST_LINKS_BETWEEN_RANGES = 200  # these join far ends of the board, and cross one another
_PIECES = 24  # a run is cut at this fraction of the board, so that a long loop stays a loop

Grouping = Mapping[int, Hashable]  # a space that it leaves out stays by itself


def collapsed(diagram: Diagram) -> Diagram:
    spaces = sum(diagram.census.values())
    is_small = spaces <= limits.MAP_SPACES and len(diagram.places) <= 2 * limits.MAP_SPACES
    if is_small and len(diagram.links) <= _MOST_LINKS:
        return diagram
    for grouping, most_links in _ever_coarser(diagram):
        groups: dict[Hashable, list[int]] = {}
        for id in diagram.places:
            groups.setdefault(grouping.get(id, id), []).append(id)
        if len(groups) <= limits.MAP_SPACES:
            links = _links_between(diagram, groups.values())
            if len(links) <= most_links:
                break
    else:
        links = _links_between(diagram, groups.values())
    places = {ids[0]: _merged(diagram, ids, group) for group, ids in groups.items()}
    return diagram._replace(places=places, links=links)


def _ever_coarser(diagram: Diagram) -> Iterator[tuple[Grouping, int]]:
    places = diagram.places
    parts = {id: place.zone for id, place in places.items() if place.zone}
    regions = {id: Zone(zone.region) for id, zone in parts.items()}
    steps = _forced_steps(diagram)
    plain_runs = _runs(
        {a: b for a, b in steps.items() if places[a].type == places[b].type == BLANK}, len(places)
    )
    yield {**plain_runs, **parts}, _MOST_LINKS
    runs = _runs(steps, len(places))
    yield {**runs, **parts}, _MOST_LINKS
    yield {**runs, **regions}, _MOST_LINKS
    outside = [id for id in places if id not in regions]
    yield {**_ranges(outside, 32), **parts}, _MOST_LINKS_BETWEEN_RANGES
    yield {**_ranges(outside, 16), **regions}, _MOST_LINKS_BETWEEN_RANGES
    yield _ranges(list(places), 8), _MOST_LINKS_BETWEEN_RANGES


def _forced_steps(diagram: Diagram) -> dict[int, int]:
    """Each move that is the only way out of one space and the only way into the next."""
    places, marked = diagram.places, {landmark.id for landmark in diagram.landmarks}
    ways_out = Counter(link.source for link in diagram.links)
    ways_in = Counter(link.target for link in diagram.links)
    return {
        a: b
        for a, b, is_portal in diagram.links
        if ways_out[a] == ways_in[b] == 1
        and not (is_portal or a in marked or b in marked or places[b].is_missing)
        and (places[a].zone, places[a].change) == (places[b].zone, places[b].change)
    }


def _runs(steps: dict[int, int], board_size: int) -> Grouping:
    longest = max(10, -(-board_size // _PIECES))
    entered = set(steps.values())
    grouping: dict[int, Hashable] = {}
    # What is left after the runs that have a first space is closed loops.
    for first in (*(id for id in steps if id not in entered), *steps):
        id, length = first, 0
        while id not in grouping:
            grouping[id] = first, length // longest
            id, length = steps.get(id, id), length + 1
    return grouping


def _ranges(ids: list[int], count: int) -> Grouping:
    return {id: ("range", rank * count // len(ids)) for rank, id in enumerate(ids)}


def _links_between(diagram: Diagram, groups: Iterable[list[int]]) -> dict[Link, Change]:
    home = {id: ids for ids in groups for id in ids}
    changes: dict[tuple[int, int, bool], Change] = {}
    for (source, target, is_portal), change in diagram.links.items():
        origin, goal = home[source], home[target]
        closes_loop = source == origin[-1] and target == origin[0]
        if origin is not goal or closes_loop:
            ends = origin[0], goal[0], is_portal
            changes[ends] = change if changes.get(ends, change) == change else ""
    return {Link(*ends): change for ends, change in changes.items()}


def _merged(diagram: Diagram, ids: list[int], group: Hashable) -> Place:
    members = [diagram.places[id] for id in ids]
    if len(members) == 1:
        return members[0]
    if isinstance(group, Zone):
        label = group.label
    elif ids[-1] - ids[0] + 1 == len(ids):
        label = span_of(ids[0], ids[-1])
    else:
        label = f"{ids[0]} … {ids[-1]}"
    return Place(
        tuple(ids),
        label,
        type=_shared((member.type for member in members), None),
        zone=group if isinstance(group, Zone) else _shared((m.zone for m in members), None),
        change=_shared((member.change for member in members), "changed"),
    )


def _shared[T](values: Iterable[T], otherwise: T) -> T:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else otherwise
