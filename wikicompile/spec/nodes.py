"""The board as the spec gives it: each space with what the rules say of it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeVar

from wikicompile.game.board import NO_NOTES, Board
from wikicompile.spec.model import Category, Node, Portal, Region, RegionPart, Send, SpaceType, Spec
from wikicompile.wikitext.inline import name_key, plain

R = TypeVar("R", Region, RegionPart)


def nodes(board: Board, spec: Spec) -> Iterator[Node]:
    """Also lists each space under its type."""
    key = cache(name_key)
    typed: list[SpaceType | Category] = [*spec.space_types, *spec.categories]
    entries = {key(entry.name): entry for entry in typed}
    portals = {key(type.name): portal_of(type) for type in spec.space_types}
    ids = sorted(board.spaces)
    regions = _holders(ids, spec.regions)
    parts = {region.name: _holders(ids, region.parts) for region in spec.regions}
    for id in ids:
        space, region = board.spaces[id], regions.get(id)
        entry, pseudo_type = entries.get(key(space.type)), space.pseudo_type
        part = parts[region.name].get(id) if region else None
        acts_as = pseudo_type if pseudo_type and isinstance(entry, Category) else space.type
        if entry:
            entry.spaces.append(id)
        yield Node(
            id,
            entry.name if entry else space.type,
            sorted(space.successors),
            pseudo_type,
            None if space.notes == NO_NOTES else plain(space.notes),
            region.name if region else None,
            part.number if part else None,
            portals.get(key(acts_as)),
        )


def _holders(ids: list[int], ranges: Sequence[R]) -> dict[int, R]:
    """The first range that holds each id."""
    found: dict[int, R] = {}
    for each in reversed(ranges):
        held = ids[bisect_left(ids, each.first) : bisect_right(ids, each.last)]
        found.update(dict.fromkeys(held, each))
    return found


def portal_of(type: SpaceType) -> Portal | None:
    sendings = (
        Portal(effect.space, trigger.on)
        for trigger in reversed(type.triggers)
        for effect in reversed(trigger.effects)
        if isinstance(effect, Send)
    )
    return next(sendings, None)
