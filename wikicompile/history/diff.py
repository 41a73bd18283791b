"""Which words, and which places in an order, have changed."""

import re
from collections import Counter
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

_MOST_COMPARISONS = 4_000_000  # past this, a changed stretch is shown as replaced whole


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def word_diff(old: str, new: str) -> list[Piece]:
    """The pieces of both texts in order. Those that are not added make up the old one."""
    a, b = (re.findall(r"\w+|\s+|.", text) for text in (old, new))
    repeats = Counter(a)
    if sum(repeats[word] for word in b if not word.isspace()) > _MOST_COMPARISONS:
        a, b = (text.splitlines(keepends=True) for text in (old, new))
    pieces: list[Piece] = []
    for tag, i, j, m, n in SequenceMatcher(str.isspace, a, b, len(a) > 5000).get_opcodes():
        if tag == "equal":
            pieces.append(Piece("same", "".join(a[i:j])))
        else:
            pieces += [Piece("removed", "".join(a[i:j])), Piece("added", "".join(b[m:n]))]
    return [piece for piece in pieces if piece.text]


def out_of_order(indexes: list[int]) -> set[int]:
    in_order = sorted(indexes)
    if indexes == in_order:
        return set()
    runs = SequenceMatcher(None, indexes, in_order, autojunk=False).get_matching_blocks()
    return set(indexes).difference(*(indexes[run.a : run.a + run.size] for run in runs))
