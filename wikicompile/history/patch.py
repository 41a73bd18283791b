"""An edit as changes to units of a page, so that it can be made again or taken back later.

A diff of lines would not do: two rules added at the same place have nothing to do with each other.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from wikicompile.history.diff import out_of_order, word_diff
from wikicompile.history.identity import sure_pairs
from wikicompile.history.packing import unpack
from wikicompile.history.units import TOP, name_of, unit_of, units
from wikicompile.wikitext.encoding import decode
from wikicompile.wikitext.splice import Splice, spliced

_ROW = re.compile(r"\s*(?:\|(?!\})|!)")
_CELL = re.compile(r"(\n[|!]|\|\||!!)")


class Change(NamedTuple):
    """A unit that is added has no `old`, and one that is removed no `new`.

    Either has the keys of the units before and after it, on the page that has it.
    """

    key: str
    old: str | None
    new: str | None
    neighbours: tuple[str, ...] = ()


class Conflict(Exception):
    def __init__(self, key: str) -> None:
        self.key = key
        self.place = name_of(key)


Patch = list[Change]


def make_patch(before: str, after: str) -> Patch:
    old, new = (units(decode(page)[0]) for page in (before, after))
    ranks = {key: rank for rank, key in enumerate(old)}
    moved = out_of_order([ranks[key] for key in new if key in old])
    kept = {key for key in new if key in old and ranks[key] not in moved}
    return [
        *(Change(key, old[key], None, around) for key, around in _placed(old, kept)),
        *(Change(key, old[key], new[key]) for key in new if key in kept and old[key] != new[key]),
        *(Change(key, None, new[key], around) for key, around in _placed(new, kept)),
    ]


def _placed(page: dict[str, str], kept: set[str]) -> Iterator[tuple[str, tuple[str, str]]]:
    keys = list(page)  # the first and the last are always kept
    for previous, key, following in zip(keys, keys[1:], keys[2:], strict=False):
        if key not in kept:
            yield key, (previous, following)


def inverse(patch: Patch) -> Patch:
    return [change._replace(old=change.new, new=change.old) for change in patch]


def presence(page: str, patch: Patch) -> Literal["made", "absent", "unclear"]:
    """It is unclear where the same words have been edited again."""

    def fits(patch: Patch) -> bool:
        try:
            patched(page, patch)
        except Conflict:
            return False
        return True

    can_be_made, can_be_taken_back = fits(patch), fits(inverse(patch))
    return "unclear" if can_be_made == can_be_taken_back else "absent" if can_be_made else "made"


def rewound(page: str, patch: Patch) -> str:
    """Without the patch, and without any later edit to the same words: roughly the page before."""
    return patched(page, inverse(patch), overrides=True)


def patched(page: str, patch: Patch, *, overrides: bool = False) -> str:
    """The page with the patch made, and all that has been done to it since kept."""
    text, encoding = decode(page)
    present = units(text)
    for key, (_, old, new, _) in list(_located(patch, present)):
        assert old is not None
        if new is not None:
            present[key] = _merged(key, old, new, present[key], overrides)
        elif present.pop(key).strip() != old.strip() and not overrides:
            raise Conflict(key)
    added = {change.key: change for change in patch if change.old is None}
    names = set(map(name_of, present))
    for key in (key for key in added if key in present or (key == name_of(key) and key in names)):
        raise Conflict(key)
    # A rule put back after its old neighbour may capture a subrule that came later.
    conflicts = []
    for side in (0, 1):
        try:
            return encoding.restore(_joined(present, added, side))
        except Conflict as conflict:
            conflicts.append(conflict)
    raise conflicts[0]


def _located(patch: Patch, present: dict[str, str]) -> Iterator[tuple[str, Change]]:
    """Each change to a unit that is there, with the key that it has now."""
    changes = [change for change in patch if change.old is not None]
    names = {name_of(change.key) for change in changes}
    keys = [key for key in present if name_of(key) in names]
    expected = [unit_of(change.key, change.old or "") for change in changes]
    pairs = sure_pairs([unit_of(key, present[key]) for key in keys], expected)
    for index, change in enumerate(changes):
        if index not in pairs:
            raise Conflict(change.key)
        yield keys[pairs[index]], change


def _joined(present: dict[str, str], added: dict[str, Change], side: int) -> str:
    """With each added unit after its former predecessor (side 0), or before its successor."""
    beside: defaultdict[str, list[Change]] = defaultdict(list)
    for change in added.values():
        beside[change.neighbours[side]].append(change)
    step = -1 if side else 1
    meant: list[tuple[str, str]] = []
    for key, text in list(present.items())[::step]:
        waiting = [(key, text)]
        while waiting:
            meant.append(waiting.pop())
            waiting += [(each.key, each.new or "") for each in beside.pop(meant[-1][0], ())]
    for strays in beside.values():
        raise Conflict(strays[0].key)
    meant = meant[::step]
    text = "".join(text for _, text in meant)
    for (key, _), found in zip(meant, [*units(text), TOP], strict=False):
        if name_of(key) != name_of(found):  # it has fallen under another rule
            raise Conflict(key)
    return text


def _merged(key: str, base: str, ours: str, theirs: str, overrides: bool) -> str:
    """Both sets of changes to `base`, word by word, unless any two touch."""
    if theirs == base:
        return ours
    if not _ROW.match(base):
        return _merged_words(key, base, ours, theirs, overrides)
    cells = [_CELL.split(text) for text in (base, ours, theirs)]
    if len(set(map(len, cells))) == 1:  # a word's diff could match one cell with the next
        return "".join(
            _merged_words(key, a, b, c, overrides) for a, b, c in zip(*cells, strict=True)
        )
    if overrides:
        return ours
    raise Conflict(key)


def _merged_words(key: str, base: str, ours: str, theirs: str, overrides: bool) -> str:
    splices = sorted([*_splices(base, ours), *_splices(base, theirs)])
    if any(one.end >= other.start for one, other in pairwise(splices)):
        if overrides:
            return ours
        raise Conflict(key)
    return spliced(base, splices)


def _splices(old: str, new: str) -> list[Splice]:
    found: list[Splice] = []
    position = 0
    for kind, text in word_diff(old, new):
        start, position = position, position + len(text) * (kind != "added")
        if kind != "same":
            first = found.pop() if found and found[-1].end == start else Splice(start, start, "")
            found.append(Splice(first.start, position, first.text + text * (kind == "added")))
    return found


def unpacked(text: str) -> Patch:
    return [Change(*change) for change in unpack(text)]
