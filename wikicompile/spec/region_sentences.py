"""Sentences about regions: their range, their parts, and what each phase does to them."""

from typing import NamedTuple

from wikicompile.language.arithmetic import Expression, evaluate, expression
from wikicompile.language.cursor import NoMatch
from wikicompile.language.numbers import cardinal, integer
from wikicompile.language.wording import singular
from wikicompile.spec.draft import Reading, form
from wikicompile.spec.frames import conditional, words
from wikicompile.spec.glossary import inflections
from wikicompile.spec.model import Escape, Region, RegionPart
from wikicompile.spec.space_sentences import CALLED
from wikicompile.spec.terms import finish, new_name, noun, space_id, subject_name

_MOST_PARTS = 1000
_SPACES = "[all|the|all the|every|each|any] (space|spaces)"
_WITH_IDS = "(whose|with [an]) (id|ids|identifier|identifiers) [is|are|lie|lies|run|runs]|numbered"
_OUTSIDE = "[that is|which is|that lies] (outside [of]|not in)"
_SELECT = "select|choose|pick|draw"
# The region is named between each two of the phrases.
_SEALINGS = (
    (
        "the [set of|sets of] successors (for|of) (each|every) space in",
        f"(is|are) (modified|changed) (such|so) that no space {_OUTSIDE}",
        "succeeds (a|any) space in",
        "",
    ),
    (
        f"{_SPACES} in",
        f"(lose|loses) (each|every|any|all) [of] [its|their] (successor|successors) {_OUTSIDE}",
        "",
    ),
    (
        "(each|every|any|all) (edge|edges) ([that (leads|lead)|leading] out of|leaving)",
        "(is|are) removed",
    ),
    (
        "remove (each|every|any|all) (edge|edges)"
        " ([that (leads|lead)|leading] out of|that (leaves|leave)|leaving)",
        "",
    ),
)


class Division(NamedTuple):
    """How many parts a region has. The next sentence says which spaces each holds."""

    region: Region
    plural: str
    numbers: range


class Draw(NamedTuple):
    """The first half of an escape. The next sentence says what the drawn spaces gain."""

    region: Region
    parts: int


@form("space|spaces")
def extent(reading: Reading) -> None:
    if ends := reading.attempt(_range):
        reading.expect(
            "((is|are|lie|lies) in|make up|form|belong to|belongs to|(is|are) part of"
            f"|(form|make up|are) a region (called|named)|{CALLED}) [the]"
        )
        name = new_name(reading)
    else:
        name = subject_name(reading)
        reading.expect(
            "is [a|the] region [of|made [up] of|containing|consisting of]"
            "|is|consists of|comprises|contains"
        )
        ends = _range(reading)
    finish(reading)
    first, last = sorted(evaluate(end, {}) for end in ends)
    reading.define(reading.draft.regions, [name], first=first, last=last)


def _range(reading: Reading) -> tuple[Expression, Expression]:
    reading.expect(_SPACES)
    reading.take(_WITH_IDS)
    is_between = reading.take("between")
    reading.take("[(within|in) the range [of]] [from]")
    first = expression(reading)
    reading.expect("and" if is_between else "to|through|up to")
    last = expression(reading)
    reading.take(r"[,|\(] inclusive [\)|,]")
    return first, last


def _region(reading: Reading) -> Region:
    return reading.subject(reading.draft.regions, "it|the region|that region")


@form("numbered|counted")
def division(reading: Reading) -> None:
    if reading.take("there are"):
        count, plural = cardinal(reading), noun(reading).lower()
        reading.expect("of|in")
        region = _region(reading)
    else:
        region = _region(reading)
        reading.expect("has|is (divided|split) into|consists of|is made of")
        count, plural = cardinal(reading), noun(reading).lower()
    if (size := reading.after("of", cardinal)) is not None:
        reading.expect("spaces [each]")
    reading.expect("[,] [which are] (numbered|counted) [starting|beginning] [at|from|with]")
    first = integer(reading)
    last = reading.after("to|through", integer)
    finish(reading)
    if not 0 < count <= _MOST_PARTS or last not in (None, first + count - 1) or region.parts:
        raise NoMatch
    if size is None:
        reading.opened = Division(region, plural, range(first, first + count))
        return
    if count * size != region.last - region.first + 1:
        raise NoMatch
    reading.describe(region, part_name=singular(plural))
    starts = enumerate(range(region.first, region.last + 1, size), first)
    region.parts = [RegionPart(number, start, start + size - 1) for number, start in starts]


@form("space|spaces")
def parts(reading: Reading) -> None:
    region, plural, numbers = _opened(reading, Division)
    if reading.take("the") and len(reading.word) == 3 and reading.word.endswith("th"):
        variable, part_name = reading.advance()[0], _part_name(reading, plural)
    else:
        part_name, variable = _part_name(reading, plural), noun(reading)
    if reading.after("of", _region) not in (None, region):
        raise NoMatch
    reading.expect("contains|holds|consists of|is|comprises")
    first, last = _range(reading)
    finish(reading)
    found = [
        RegionPart(number, evaluate(first, {variable: number}), evaluate(last, {variable: number}))
        for number in numbers
    ]
    if not all(region.first <= part.first <= part.last <= region.last for part in found):
        raise NoMatch
    _close(reading, region, part_name=part_name)
    region.parts = found


def _part_name(reading: Reading, plural: str) -> str:
    if (name := noun(reading).lower()) not in inflections(plural):
        raise NoMatch
    return name


def _opened[T](reading: Reading, half: type[T]) -> T:
    if reading.previous and isinstance(reading.previous.opened, half):
        return reading.previous.opened
    raise NoMatch


def _close(reading: Reading, region: Region, **facts: object) -> None:
    """Records a fact that took this sentence and the one before."""
    assert reading.previous is not None
    reading.previous.describe(region, **facts)
    reading.previous.opened = None
    reading.describe(region)


@form("phase")
def sealing(reading: Reading) -> None:
    def sealed(reading: Reading) -> Region:
        for first, *others in _SEALINGS:
            if reading.take(first):
                for phrase in others:
                    region = _region(reading)
                    reading.expect(phrase)
                return region
        raise NoMatch

    each_phase = words("the (beginning|start) of (each|every) phase|(a|each) phase (begins|starts)")
    _, region = conditional(reading, each_phase, sealed, when="at|when|whenever")
    finish(reading)
    reading.describe(region)
    region.sealed_each_phase = True


@form("random")
def draw(reading: Reading) -> None:
    reading.expect(
        "if (no player|nobody|no one) has [yet] done so [yet] this phase"
        "|once (a|per|each|in each) phase"
    )
    reading.expect("[,] (any|a) player (can|may)")
    if reading.take("[,] in #"):  # a chat channel
        reading.advance()
        while reading.touches and reading.word not in ("", ","):
            reading.advance()
    reading.expect(f"[,] ({_SELECT})")
    count = cardinal(reading)
    reading.take("different|distinct")
    is_random = reading.take("random [different|distinct]")
    plural = noun(reading).lower()
    reading.expect("of|in")
    region = _region(reading)
    is_random |= reading.take("at random")
    reading.expect(f"[,] (and [then]|then) [{_SELECT}] (a|one) random space (in|from) each")
    if not reading.take("of them"):
        reading.take("chosen|selected|such")
        reading.attempt(lambda reading: _part_name(reading, plural))
    finish(reading)
    if not (
        is_random and region.part_name in inflections(plural) and 0 < count <= len(region.parts)
    ):
        raise NoMatch
    reading.opened = Draw(region, count)


@form("successor")
def escape(reading: Reading) -> None:
    region, count = _opened(reading, Draw)
    chosen = (
        "(each|every) ((chosen|selected|such) space|space (chosen|selected))"
        "|[each of] (those|these|the chosen|the selected) spaces"
    )
    if reading.take(f"({chosen}) (gain|gains)"):
        successor = space_id(reading)
        reading.expect("as a successor")
    else:
        successor = space_id(reading)
        reading.expect(f"[then] becomes a successor of ({chosen})")
    finish(reading)
    _close(reading, region, escape=Escape(count, successor))
