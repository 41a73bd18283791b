"""Finds the cycles that a player would call loops, and so expects to see as rings."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import networkx

_SHORTEST = 3


def find_rims(moves: networkx.DiGraph[int], ties: networkx.Graph[int]) -> list[list[int]]:
    """The places to put on each ring, the longest loop first. Two share one place at most.

    Only two rings can touch at a point, so a place on more loops than that is left off them.
    """
    blocks = [block for block in networkx.biconnected_components(ties) if len(block) >= _SHORTEST]
    numbered = sorted(_numbered_loops(moves, ties), key=len, reverse=True)
    found = (_dominant_cycle(moves, block) for block in blocks)
    loops: list[list[int]] = []
    for loop in (*numbered, *filter(None, found)):
        members = set(loop)
        is_apart = all(len(members.intersection(other)) <= 1 for other in loops)
        if is_apart and _stands_out(members, ties, blocks):
            loops.append(loop)
    uses = Counter(key for loop in loops for key in loop)
    rims = ([key for key in loop if uses[key] <= 2] for loop in loops)
    return [rim for rim in rims if len(rim) >= _SHORTEST]


def _numbered_loops(moves: networkx.DiGraph[int], ties: networkx.Graph[int]) -> Iterator[list[int]]:
    """Lines of places in the order of their ids, with a move from one end to the other."""
    keys = sorted(ties)
    rank = {key: index for index, key in enumerate(keys)}
    for is_rising in (True, False):
        line_start = {keys[0]: 0}
        for low, high in pairwise(keys):
            continues = moves.has_edge(low, high) if is_rising else moves.has_edge(high, low)
            line_start[high] = line_start[low] if continues else rank[high]
        for source, target in moves.edges(keys):
            low, high = (target, source) if is_rising else (source, target)
            if line_start[high] <= rank[low] <= rank[high] - _SHORTEST + 1:
                line = keys[rank[low] : rank[high] + 1]
                yield line if is_rising else line[::-1]


def _dominant_cycle(moves: networkx.DiGraph[int], block: set[int]) -> list[int]:
    """The longest cycle that a depth-first walk closes, if it takes in most of the block."""
    inside: networkx.DiGraph[int] = networkx.DiGraph()
    inside.add_edges_from(edge for edge in moves.edges(sorted(block)) if edge[1] in block)
    path: dict[int, int] = {}  # each place with its depth
    longest: list[int] = []
    for _, key, kind in networkx.dfs_labeled_edges(inside):
        if kind == "forward":
            path[key] = len(path)
        elif kind == "reverse":
            path.popitem()
        elif key in path and len(path) - path[key] > len(longest):
            longest = list(path)[path[key] :]
    return longest if len(longest) >= max(_SHORTEST, len(block) / 2) else []


def _stands_out(loop: set[int], ties: networkx.Graph[int], blocks: list[set[int]]) -> bool:
    """Not so a cycle in a mesh, where most of its places are junctions."""
    block = next(block for block in blocks if loop <= block)
    junctions = sum(len(block.intersection(ties[key])) > 2 for key in loop)
    return 2 * junctions <= len(loop)
