"""Which rule or row on one page is which on another."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple


class Unit(NamedTuple):
    """A rule or a row. Of several with one path, each has its `place`, such as "2/3"."""

    path: tuple[str, ...]
    text: str
    place: str = ""
    number: str | None = None


Evidence = Callable[[Unit], Hashable]

# Each identifies a unit where no other, on either page, has the same.
_PROOFS: tuple[Evidence, ...] = (
    lambda unit: (unit.path, unit.place, unit.text.strip()),
    lambda unit: (unit.path, unit.text.strip()),
    lambda unit: not unit.place and unit.path,
)
# Units that share one of these are paired in their order.
_SIGNS: tuple[Evidence, ...] = (
    lambda unit: (unit.path, unit.text),
    lambda unit: unit.path,
    lambda unit: unit.number,
    lambda unit: unit.path[-1],
    lambda unit: unit.text,
)


def sure_pairs(old: Sequence[Unit], new: Sequence[Unit]) -> dict[int, int]:
    """For each new unit's index, that of the old one which it certainly is. An edit needs this."""
    sources: dict[int, int] = {}
    for proof in _PROOFS:
        for olds, news in _groups(old, new, sources, proof):
            if len(olds) == len(news) == 1:
                sources[news[0]] = olds[0]
    return sources


def likely_pairs(old: Sequence[Unit], new: Sequence[Unit]) -> dict[int, int]:
    """Also those that a reader would take to be renamed, moved or reworded. A diff shows this."""
    sources: dict[int, int] = {}
    for sign in _SIGNS:
        for olds, news in _groups(old, new, sources, sign):
            sources |= zip(news, olds, strict=False)
    return sources | _renamed_and_amended(old, new, sources)


def _groups(
    old: Sequence[Unit], new: Sequence[Unit], sources: dict[int, int], evidence: Evidence
) -> list[tuple[list[int], list[int]]]:
    """The unpaired units on both pages, by what they share."""
    groups: dict[Hashable, tuple[list[int], list[int]]] = {}
    for side, (units, paired) in enumerate([(old, set(sources.values())), (new, set(sources))]):
        for index, unit in enumerate(units):
            if index not in paired and (key := evidence(unit)):
                groups.setdefault(key, ([], []))[side].append(index)
    return list(groups.values())


def _renamed_and_amended(
    old: Sequence[Unit], new: Sequence[Unit], sources: dict[int, int]
) -> dict[int, int]:
    """A unit that stands where one went, with most of its words, is that one."""
    found: dict[int, int] = {}
    taken, last = set(sources.values()), -1
    for index, unit in enumerate(new):
        place = last + 1
        if index in sources:
            last = sources[index]
        elif place < len(old) and place not in taken and _is_alike(old[place].text, unit.text):
            found[index] = last = place
            taken.add(place)
    return found


def _is_alike(one: str, other: str) -> bool:
    words, others = Counter(one.split()), Counter(other.split())
    return 2 * (words & others).total() > min(words.total(), others.total())
