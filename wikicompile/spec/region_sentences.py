"""Sentences about regions: their range, their parts, and what each phase does to them."""

from typing import NamedTuple

from wikicompile.language.arithmetic import Expression, evaluate, expression
from wikicompile.language.cursor import NoMatch
from wikicompile.language.numbers import cardinal, integer
from wikicompile.language.wording import singular
from wikicompile.spec.draft import Reading
from wikicompile.spec.model import Escape, Region, RegionPart
from wikicompile.spec.terms import finish, new_name, noun, space_id, subject_name

_MOST_PARTS = 1000
_SPACES = "[all|the|all the|every|each|any] (space|spaces)"
_WITH_IDS = (
    "[(whose|with [an]) (id|ids|identifier|identifiers) [is|are|lie|lies|run|runs]|numbered]"
)
_OUTSIDE = "[that is|which is|that lies] (outside [of]|not in)"


class Division(NamedTuple):
    """How many parts a region has. The next sentence says which spaces each holds."""

    region: Region
    part_name: str
    numbers: range


class Draw(NamedTuple):
    """The first half of an escape. The next sentence says what the drawn spaces gain."""

    region: Region
    parts: int


def extent(reading: Reading) -> None:
    if reading.take(f"{_SPACES} {_WITH_IDS}"):
        first, last = _range(reading)
        reading.expect(
            "(is|are|lie|lies) in [the]|(make up|form|belong to|belongs to|(is|are) part of) [the]"
        )
        name = new_name(reading)
    else:
        name = subject_name(reading)
        reading.expect(
            "is [a|the] region [of|made of|containing|consisting of]"
            "|is|consists of|comprises|contains"
        )
        reading.expect(f"{_SPACES} {_WITH_IDS}")
        first, last = _range(reading)
    finish(reading)
    ends = evaluate(first, {}), evaluate(last, {})
    reading.define(reading.draft.regions, Region, name, first=min(ends), last=max(ends))


def _range(reading: Reading) -> tuple[Expression, Expression]:
    is_between = reading.take("between")
    reading.take("[(within|in) the range [of]] [from]")
    first = expression(reading)
    reading.expect("and" if is_between else "to|through|up to")
    last = expression(reading)
    reading.take(r"[,|\(] inclusive [\)|,]")
    return first, last


def _region(reading: Reading) -> Region:
    """Each mention in one sentence must be of the same region."""
    found = reading.entry(reading.draft.regions, Region, pronouns="it|the region|that region")
    if reading.topic not in (None, found):
        raise NoMatch
    reading.topic = found
    return found


def division(reading: Reading) -> None:
    if reading.take("there are"):
        count, part_name = cardinal(reading), noun(reading)
        reading.expect("of|in")
        region = _region(reading)
    else:
        region = _region(reading)
        reading.expect("has|is (divided|split) into|consists of|is made of")
        count, part_name = cardinal(reading), noun(reading)
    reading.expect("[,] [which are] (numbered|counted) [starting|beginning] [at|from|with]")
    first = integer(reading)
    last = reading.after("to|through", integer)
    finish(reading)
    if count > _MOST_PARTS or last not in (None, first + count - 1):
        raise NoMatch
    reading.opened = Division(region, singular(part_name).lower(), range(first, first + count))


def parts(reading: Reading) -> None:
    found = reading.previous and reading.previous.opened
    if not isinstance(found, Division):
        raise NoMatch
    if reading.take("the") and len(reading.word) == 3 and reading.word.endswith("th"):
        variable = reading.advance()[0]
        _part_noun(reading, found.part_name)
    else:
        _part_noun(reading, found.part_name)
        variable = noun(reading)
    if reading.after("of", _region) not in (None, found.region):
        raise NoMatch
    reading.expect(f"(contains|holds|consists of|is|comprises) {_SPACES} {_WITH_IDS}")
    first, last = _range(reading)
    finish(reading)
    found.region.parts = [
        RegionPart(number, evaluate(first, {variable: number}), evaluate(last, {variable: number}))
        for number in found.numbers
    ]
    found.region.part_name = found.part_name
    _describe_with_previous(reading, found.region)


def _part_noun(reading: Reading, part_name: str | None) -> None:
    if singular(noun(reading).lower()) != part_name:
        raise NoMatch


def _describe_with_previous(reading: Reading, region: Region) -> None:
    assert reading.previous is not None
    reading.previous.describe(region)
    reading.previous.opened = None
    reading.describe(region)


def sealing(reading: Reading) -> None:
    reading.expect(
        "at the (beginning|start) of (each|every) phase [,]|when (a|each) phase (begins|starts) [,]"
    )
    wordings = (
        (
            "the [set of|sets of] successors (for|of) (each|every) space in",
            f"(is|are) (modified|changed) (such|so) that no space {_OUTSIDE}",
            "succeeds (a|any) space in",
            "",
        ),
        (
            "(each|every) space in",
            f"loses (each|every|any|all) [of] [its] (successor|successors) {_OUTSIDE}",
            "",
        ),
        (
            "(each|every|any|all) (edge|edges) [that (leads|lead)|leading] out of",
            "(is|are) removed",
        ),
    )
    for first, *others in wordings:  # the region is named between each two of the phrases
        if reading.take(first):
            for phrase in others:
                region = _region(reading)
                reading.expect(phrase)
            finish(reading)
            reading.describe(region).sealed_each_phase = True
            return
    raise NoMatch


def draw(reading: Reading) -> None:
    reading.expect(
        "if (no player|nobody|no one) has [yet] done so [yet] this phase"
        "|once (a|per|each|in each) phase"
    )
    reading.expect("[,] (any|a) player (can|may)")
    if reading.take("[,] in #"):  # a chat channel
        while reading.word not in ("", ",", "select", "choose", "pick"):
            reading.advance()
    reading.expect("[,] (select|choose|pick|draw)")
    count = cardinal(reading)
    reading.expect("[different|distinct] random [different|distinct]")
    part_name = singular(noun(reading).lower())
    reading.expect("of|in")
    region = _region(reading)
    reading.expect(
        "[,] (and [then]|then) [select|choose|pick|draw] (a|one) random space (in|from) each"
    )
    if not reading.take("of them"):
        reading.take("chosen|selected|such")
        if singular(reading.word) == part_name:
            reading.advance()
    finish(reading)
    if part_name != region.part_name or not 0 < count <= len(region.parts):
        raise NoMatch
    reading.opened = Draw(region, count)


def escape(reading: Reading) -> None:
    found = reading.previous and reading.previous.opened
    if not isinstance(found, Draw):
        raise NoMatch
    chosen = (
        "(each|every) ((chosen|selected|such) space|of (those|these) spaces"
        "|space (chosen|selected))"
    )
    if reading.take(f"({chosen}) gains"):
        successor = space_id(reading)
        reading.expect("as a successor")
    else:
        successor = space_id(reading)
        reading.expect(f"[then] becomes a successor of ({chosen})")
    finish(reading)
    found.region.escape = Escape(found.parts, successor)
    _describe_with_previous(reading, found.region)
