"""The board as the spec gives it: each space with what the rules say of it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache

from wikicompile.game.board import Board
from wikicompile.spec.model import Category, Node, Portal, Region, RegionPart, Send, SpaceType, Spec
from wikicompile.wikitext.inline import name_key, plain
from wikicompile.wikitext.struck import in_force


def nodes(board: Board, spec: Spec) -> Iterator[Node]:
    """Also lists each space under its type."""
    key = cache(name_key)
    typed: list[SpaceType | Category] = [*spec.space_types, *spec.categories]
    entries = {key(entry.name): entry for entry in typed}
    portals = {key(type.name): _portal_of(type) for type in spec.space_types}
    places = _places(sorted(board.spaces), spec.regions)
    for id, space in sorted(board.spaces.items()):
        if space.has_notes:
            space = space._replace(notes=in_force(space.notes).strip())
        entry, pseudo_type = entries.get(key(space.type)), space.pseudo_type
        region, part = places.get(id, (None, None))
        acts_as = pseudo_type if pseudo_type and isinstance(entry, Category) else space.type
        if entry:
            entry.spaces.append(id)
        yield Node(
            id,
            entry.name if entry else space.type,
            sorted(space.successors),
            pseudo_type,
            plain(space.notes) if space.has_notes else None,
            region,
            part,
            portals.get(key(acts_as)),
        )


def _places(unclaimed: list[int], regions: list[Region]) -> dict[int, tuple[str, int | None]]:
    """The first region that holds each id, and the first part of it that does."""
    found: dict[int, tuple[str, int | None]] = {}
    for region in regions:
        ids = _claim(unclaimed, region)
        for part in region.parts:
            found |= dict.fromkeys(_claim(ids, part), (region.name, part.number))
        found |= dict.fromkeys(ids, (region.name, None))
    return found


def _claim(ids: list[int], by: Region | RegionPart) -> list[int]:
    """Takes a range out of ascending ids."""
    held = slice(bisect_left(ids, by.first), bisect_right(ids, by.last))
    claimed = ids[held]
    del ids[held]
    return claimed


def _portal_of(type: SpaceType) -> Portal | None:
    sendings = (
        Portal(effect.space, trigger.on)
        for trigger in reversed(type.triggers)
        for effect in reversed(trigger.effects)
        if isinstance(effect, Send)
    )
    return next(sendings, None)
