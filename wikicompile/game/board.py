"""The board: spaces, their types and their successors."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

lazy import networkx

from wikicompile.wikitext.inline import plain
from wikicompile.wikitext.struck import in_force

BLANK = "Blank"
NO_NOTES = "-"
UNROLLED = "?"

# The ways to write no notes. VisualEditor guards the dash, which after a bar would start a row.
_DASHES = ("", NO_NOTES, "–", "—", "<nowiki>-</nowiki>", "<nowiki/>-")
_PSEUDO_TYPE = re.compile(
    r"(?:(?<!')'{2,}+)?pseudo[- ]?type(?:''+)?\s*+:(?:''+(?=\s))?\s*+"
    r"(?P<type>(?:[^\S\n]*+(?![-–—/]\s)(?:[^;,.<()\s]|\.(?=\w)))*+)"
    r"(?P<joint>\s*(?:[-–—/;,.\n]|<br\s*/?>|(?=[()<])|$)\s*)",
    re.IGNORECASE,
)
_LOOSE_JOINT = re.compile(r"(?:[;,]|\s[-–—/]|<br\s*/?>|\(\s*\))$")


class Space(NamedTuple):
    type: str = BLANK
    successors: frozenset[int] = frozenset()
    notes: str = NO_NOTES  # wikitext

    @property
    def has_notes(self) -> bool:
        return self.notes not in _DASHES

    @property
    def pseudo_type(self) -> str | None:
        match = _PSEUDO_TYPE.search(in_force(self.notes)) if ":" in self.notes else None
        return plain(match["type"]) if match else None

    @property
    def has_plain_notes(self) -> bool:
        """Whether any pseudo-type in them can be taken out, and leave the rest as it was."""
        if "pseudo" not in self.notes.lower():
            return True
        name = re.fullmatch(r"(?:(?!(?:and|but|by|is)\b)[\w'?-]+ ?){1,3}", self.pseudo_type or "")
        is_tangled = re.search(
            r"(?im)^[*#]|<(?:s|del|strike)>|[\[>]pseudo.*[\]>]|pseudo(?s:.*)pseudo", self.notes
        )
        return bool(name) and not is_tangled

    def with_pseudo_type(self, name: str) -> Space:
        match = _PSEUDO_TYPE.search(self.notes)
        assert match is not None and self.pseudo_type
        renamed = match["type"].replace(self.pseudo_type, name)
        notes = self.notes[: match.start("type")] + renamed + self.notes[match.end("type") :]
        return self._replace(notes=notes)

    def retyped(self, name: str, *, is_category: bool) -> Space:
        """A pseudo-type belongs to the category it was rolled for. Other notes stay."""
        notes = self.notes
        if self.pseudo_type is not None:
            notes = _LOOSE_JOINT.sub("", _PSEUDO_TYPE.sub("", notes, 1).strip())
            notes = notes.strip() or NO_NOTES
        if is_category:
            others = [] if notes in _DASHES else [notes]
            notes = "; ".join([f"Pseudo-type: {UNROLLED}", *others])
        return Space(name, self.successors, notes)


class Board:
    """Spaces by id. A successor may name a space that does not exist; `check` reports it."""

    def __init__(self, spaces: dict[int, Space]) -> None:
        self.spaces = spaces
        self.touched: set[int] = set()
        self._journal: list[tuple[int, Space | None]] = []

    def put(self, id: int, space: Space | None) -> None:
        old = self.spaces.get(id)
        self._journal.append((id, old))
        self.touched.add(id)
        if space is None:
            del self.spaces[id]
            return
        self.spaces[id] = space
        if "_ever_led_to" in self.__dict__:
            for successor in space.successors - (old.successors if old else frozenset()):
                self._ever_led_to[successor].add(id)

    def checkpoint(self) -> int:
        return len(self._journal)

    def restore(self, checkpoint: int) -> None:
        for id, space in dict(reversed(self._journal[checkpoint:])).items():
            if space or id in self.spaces:
                self.put(id, space)
        del self._journal[checkpoint:]

    def link(self, id: int, successors: frozenset[int]) -> None:
        """Makes these the space's successors."""
        space = self.spaces[id]
        self.put(id, Space(space.type, successors, space.notes))

    def destroy(self, ids: set[int]) -> None:
        for id in ids:
            self.put(id, None)
        for source in {source for id in ids for source in self._ever_led_to[id]}:
            if source in self.spaces:
                self.link(source, self.spaces[source].successors - ids)

    @cached_property
    def _ever_led_to(self) -> defaultdict[int, set[int]]:
        sources = defaultdict(set)
        for id, space in self.spaces.items():
            for successor in space.successors:
                sources[successor].add(id)
        return sources

    def between(self, first: int, last: int) -> list[int]:
        """The spaces that exist in a range, ascending."""
        if last - first < len(self.spaces):
            return [id for id in range(first, last + 1) if id in self.spaces]
        return sorted(id for id in self.spaces if first <= id <= last)

    def graph(self) -> networkx.DiGraph[int]:
        graph: networkx.DiGraph[int] = networkx.DiGraph()
        spaces = sorted(self.spaces.items())
        graph.add_nodes_from((id, {"type": space.type}) for id, space in spaces)
        graph.add_edges_from(
            (id, successor)
            for id, space in spaces
            for successor in sorted(space.successors)
            if successor in self.spaces
        )
        return graph
