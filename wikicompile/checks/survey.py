"""What the checks share: the board as players can move on it, and how findings are grouped."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import networkx

from wikicompile.checks.finding import Finding
from wikicompile.diagnostics import Code
from wikicompile.engine.board_rules import edges_out
from wikicompile.language.wording import counted, ranges
from wikicompile.spec.model import Spec
from wikicompile.spec.reader import portal_of
from wikicompile.wikitext.inline import name_key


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
    def destinations(self) -> dict[str, set[int]]:
        """Where each type may send a player. A category may become any of its members."""
        portals = ((type.name, portal_of(type)) for type in self.spec.space_types)
        sends = {name: {portal.to} for name, portal in portals if portal}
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
        graph.add_edges_from(
            (node.id, to)
            for node in self.spec.board
            for to in (*node.successors, *self.shortcuts(node.id))
            if to in self.nodes
        )
        return graph

    def shortcuts(self, id: int) -> set[int]:
        """Where a player can go from here other than by a lasting successor."""
        node = self.nodes[id]
        sent = self.destinations.get(node.type, set())
        escape = self.escapes.get(node.region) if node.part is not None else None
        return sent if escape is None else sent | {escape}

    @cached_property
    def escapes(self) -> dict[str | None, int]:
        return {each.name: each.escape.successor for each in self.spec.regions if each.escape}

    @cached_property
    def doomed(self) -> list[tuple[int, int]]:
        """The edges that the next phase removes for good."""
        return [
            (id, to)
            for region in self.spec.regions
            for id, to in edges_out(self.spec, region)
            if region.sealed_each_phase and to in self.nodes and to not in self.shortcuts(id)
        ]

    def why_closed(self, ids: frozenset[int] | set[int]) -> str | None:
        """The portal into these spaces that the rules define and the board lacks."""
        for type in self.spec.space_types:
            if not type.spaces and not ids.isdisjoint(self.destinations.get(type.name, ())):
                return f"no space is {'an' if type.name[0] in 'AEIOU' else 'a'} {type.name}"
        return None
