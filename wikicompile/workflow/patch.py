"""An edit as changes to units of a page, so that it can be made again or taken back later.

A diff of lines would not do: two rules added at the same place have nothing to do with each other.
"""

import base64
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from wikicompile.render.changes import out_of_order, word_diff
from wikicompile.wikitext.encoding import decode
from wikicompile.wikitext.splice import Splice, spliced
from wikicompile.workflow.units import TOP, units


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
        self.place = key.partition("\n")[0]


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


def patched(page: str, patch: Patch) -> str:
    """The page with the patch made, and all that has been done to it since kept."""
    text, encoding = decode(page)
    present = units(text)
    added = {change.key: change for change in patch if change.old is None}
    for key, old, new, _ in patch:
        if old is None:
            continue
        if key not in present or (new is None and present[key].strip() != old.strip()):
            raise Conflict(key)
        if new is None:
            del present[key]
        else:
            present[key] = _merged(key, old, new, present[key])
    for key in added.keys() & present.keys():
        raise Conflict(key)
    # A rule put back after its old neighbour may capture a subrule that came later.
    conflicts = []
    for side in (0, 1):
        try:
            return encoding.restore(_joined(present, added, side))
        except Conflict as conflict:
            conflicts.append(conflict)
    raise conflicts[0]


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
        if key.partition("\n")[0] != found.partition("\n")[0]:  # it has fallen under another rule
            raise Conflict(key)
    return text


def _merged(key: str, base: str, ours: str, theirs: str) -> str:
    """Both sets of changes to `base`, word by word, unless any two touch."""
    if theirs == base:
        return ours
    splices = sorted([*_splices(base, ours), *_splices(base, theirs)])
    if any(one.end >= other.start for one, other in pairwise(splices)):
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


def packed(patch: Patch) -> str:
    return base64.b64encode(zlib.compress(json.dumps(patch).encode())).decode()


def unpacked(text: str) -> Patch:
    return [Change(*change) for change in json.loads(zlib.decompress(base64.b64decode(text)))]
