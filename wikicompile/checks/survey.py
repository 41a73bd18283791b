"""What the checks share: the board as players can move on it, and how findings are grouped."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import networkx

from wikicompile.checks.doubts import Doubts
from wikicompile.checks.finding import Finding
from wikicompile.checks.sendings import Sendings, sendings
from wikicompile.diagnostics import Code
from wikicompile.engine.board_rules import edges_out
from wikicompile.language.wording import counted, ranges
from wikicompile.spec.model import Node, Region, Spec
from wikicompile.wikitext.inline import name_key

_NO_SENDINGS = Sendings()


class Group(NamedTuple):
    """Spaces of one region, or of none."""

    ids: frozenset[int]
    region: str | None
    words: str  # such as "100 spaces, all of Outland,"

    def verb(self, one: str, several: str) -> str:
        return one if len(self.ids) == 1 else several


class Survey:
    """`known` findings are left out, so that a plan shows only what its proposals add."""

    def __init__(self, spec: Spec, known: Iterable[Finding] = ()) -> None:
        self.spec = spec
        self.nodes = {node.id: node for node in spec.board}
        self._ids = sorted(self.nodes)
        self.doubts = Doubts(spec)
        start = spec.start.id if spec.start else 0
        self.start = start if start in self.nodes else None
        self._known: defaultdict[tuple[Code, str], set[int]] = defaultdict(set)
        for finding in known:
            self._known[finding.diagnostic.code, finding.subject] |= finding.spaces

    def is_new(self, finding: Finding) -> bool:
        return bool(finding.spaces) or (finding.diagnostic.code, finding.subject) not in self._known

    def groups(self, code: Code, ids: Iterable[int], subject: str = "") -> Iterator[Group]:
        by_region: defaultdict[str | None, set[int]] = defaultdict(set)
        for id in sorted(set(ids).difference(self._known.get((code, subject), ()))):
            by_region[self.nodes[id].region].add(id)
        for region, group in by_region.items():
            yield Group(frozenset(group), region, self._describe(group, region))

    def _describe(self, ids: set[int], region: str | None) -> str:
        if len(ids) == 1:
            return f"space {min(ids)}"
        if region and len(ids) == sum(node.region == region for node in self.spec.board):
            return f"{counted(len(ids), 'space')}, all of {region},"
        return f"{counted(len(ids), 'space')}{f' of {region}' * bool(region)} ({ranges(ids, 6)})"

    @cached_property
    def sendings(self) -> dict[str, Sendings]:
        return {type.name: sendings(self.spec, type) for type in self.spec.space_types}

    def acting_sendings(self, node: Node) -> Sendings:
        """Those of its type or, for a category, of its present pseudo-type."""
        if node.pseudo_type and node.type in self._category_names:
            return self._sendings_by_key.get(name_key(node.pseudo_type), _NO_SENDINGS)
        return self.sendings.get(node.type, _NO_SENDINGS)

    @cached_property
    def _category_names(self) -> set[str]:
        return {category.name for category in self.spec.categories}

    @cached_property
    def _sendings_by_key(self) -> dict[str, Sendings]:
        return {name_key(name): each for name, each in self.sendings.items()}

    @cached_property
    def barriers(self) -> set[int]:
        """The spaces that send away whoever steps on them."""
        types = (type for type in self.spec.space_types if self.sendings[type.name].lets_nobody_by)
        return {id for type in types for id in type.spaces}

    @cached_property
    def destinations(self) -> dict[str, set[int]]:
        """Where each type may send a player. A category may become any of its members."""
        sends = {name: each.certain | each.possible for name, each in self.sendings.items()}
        by_key = {name_key(name): ids for name, ids in sends.items()}
        for category in self.spec.categories:
            members = (by_key.get(name_key(member), ()) for member in category.members)
            sends[category.name] = set().union(*members)
        return sends

    @cached_property
    def ways(self) -> networkx.DiGraph[int]:
        """Successors, portals, and each edge that a region's escape may add."""
        graph: networkx.DiGraph[int] = networkx.DiGraph()
        graph.add_nodes_from(self.nodes)
        closed = self.barriers - self._standing_places()
        graph.add_edges_from(
            (node.id, to)
            for node in self.spec.board
            for to in (*(() if node.id in closed else node.successors), *self.shortcuts(node.id))
            if to in self.nodes
        )
        return graph

    def _standing_places(self) -> set[int | None]:
        """To start on a space or be sent there is no landing, so a player can go on from it."""
        types = {node.type for node in self.spec.board}
        return {self.start, *(to for type in types for to in self.destinations.get(type, ()))}

    def shortcuts(self, id: int) -> set[int]:
        """Where a player can go from here other than by a lasting successor."""
        sent = self.destinations.get(self.nodes[id].type, set())
        return sent | self._ways_out[id] if id in self._ways_out else sent

    @cached_property
    def _ways_out(self) -> dict[int, set[int]]:
        found: defaultdict[int, set[int]] = defaultdict(set)
        for region in self.spec.regions:
            for part in region.parts if region.escape else ():
                for id in self._between(part.first, part.last):
                    found[id].add(self.escapes[region.name])
        return found

    def _between(self, first: int, last: int) -> list[int]:
        return self._ids[bisect_left(self._ids, first) : bisect_right(self._ids, last)]

    @cached_property
    def escapes(self) -> dict[str | None, int]:
        return {each.name: each.escape.successor for each in self.spec.regions if each.escape}

    @cached_property
    def doomed(self) -> list[tuple[int, int]]:
        """The edges that the next phase removes for good."""
        return [edge for region in self.spec.regions for edge in self.doomed_by(region)]

    def doomed_by(self, region: Region) -> list[tuple[int, int]]:
        edges = edges_out(self.spec, region) if region.sealed_each_phase else ()
        return [(id, to) for id, to in edges if to in self.nodes and to not in self.shortcuts(id)]

    def why_barred(self, ids: frozenset[int] | set[int]) -> str | None:
        """The spaces before these that let nobody by."""
        before = (id for id in self.barriers - ids if not ids.isdisjoint(self.nodes[id].successors))
        if barriers := set(before):
            return f"whoever steps on {ranges(barriers, 4)} is sent elsewhere"
        return None

    def why_closed(self, ids: frozenset[int] | set[int]) -> str | None:
        """The portal into these spaces that the rules define and the board lacks."""
        for type in self.spec.space_types:
            if not type.spaces and not ids.isdisjoint(self.sendings[type.name].certain):
                return f"no space is {'an' if type.name[0] in 'AEIOU' else 'a'} {type.name}"
        return None
