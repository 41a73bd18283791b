"""Sentences about types of space, categories, and single spaces."""

from wikicompile.language.cursor import NoMatch
from wikicompile.spec.declarations import declared_types, permanence
from wikicompile.spec.draft import Reading, form
from wikicompile.spec.effects import caused_effects, destination, effects, refuse_restatement
from wikicompile.spec.frames import PLAYER, STARTING_PLAYER, of_a_player
from wikicompile.spec.model import (
    Category,
    Effect,
    Occasion,
    PermanentSpace,
    SpaceType,
    Start,
    Trigger,
)
from wikicompile.spec.prose import Standing
from wikicompile.spec.terms import finish, new_name, space_id, subject_name
from wikicompile.spec.vocabulary import FUNCTION_WORDS
from wikicompile.wikitext.blocks import marker_style

CALLED = (
    "(can|may) [also] be (referred to as|called)"
    "|(is|are) [also] (called|named|known as|referred to as)"
)
_LAND = "land|lands|landing|stop|stops|stopping"
_CROSS = "pass|passes|passing|cross|crosses|crossing"
_MOVE = "move|moves|moving"
_OCCASIONS: dict[str, Occasion] = {
    f"({_LAND}) [on|upon]|(end|ends|ending) (a|their) move on": "land",
    f"({_CROSS}) [through|over|across]|({_MOVE}) (through|over|across)": "pass",
}
_Visit = tuple[Occasion, SpaceType]


@form("type|types|kind|kinds|sort|sorts|category|categories")
def type_declaration(reading: Reading) -> None:
    """The one exception to reading whole: the engine, too, takes the type as defined."""
    draft, types = reading.draft, declared_types(reading)
    names = [type.name for type in types]
    if types[0].is_category:
        reading.declared = reading.define(draft.categories, names)
    else:
        reading.declared = reading.define(draft.space_types, names)
    finish(reading)
    if reading.statement.standing is not Standing.FREE:
        raise NoMatch


@form("always")
def permanent_space(reading: Reading) -> None:
    space = PermanentSpace(reading.origin.rule, reading.origin.sentence, *permanence(reading))
    earlier = reading.draft.spec.permanent_spaces
    types = {each.type for each in (*earlier, space) if each.id == space.id and each.type}
    if len(types) > 1:
        raise NoMatch
    earlier.append(space)
    reading.topics = [space]


@form("space|called|named|known|referred")
def space_name(reading: Reading) -> None:
    if (id := reading.attempt(_numbered_space)) is not None:
        reading.expect(f"({CALLED}) [the]|is the")
        name = new_name(reading)
    else:
        name = subject_name(reading)
        reading.expect("is [another name for]")
        id = space_id(reading)
    finish(reading)
    reading.define(reading.draft.named_spaces, [name], id=id)


def _numbered_space(reading: Reading) -> int:
    match reading.antecedents():
        case [PermanentSpace(id=id)] if reading.take("(this|that) space|it"):
            return id
    return space_id(reading)


@form("start|starts|begin|begins")
def starting_space(reading: Reading) -> None:
    reading.expect(STARTING_PLAYER)
    reading.expect("(start|starts|begin|begins) [the game] (on|at)")
    id, spec = destination(reading).space, reading.draft.spec
    finish(reading)
    if spec.start and spec.start.id != id:
        raise NoMatch
    spec.start = spec.start or Start(reading.origin.rule, reading.origin.sentence, id)


@form("contains|includes|consists|holds|containing|consisting|members|types|belong|belongs")
def members(reading: Reading) -> None:
    category, names = reading.first_of(_category_first, _members_first)
    finish(reading)
    names = names or _listed_members(reading.items)
    reading.describe(category)
    category.members = list(dict.fromkeys([*category.members, *names]))


def _listed_members(items: list[Reading]) -> list[str]:
    """One name to each item of one flat list. Anything under or after a name may qualify it."""
    blocks = {item.statement.block for item in items}
    if len(blocks) < len(items) or len({marker_style(block.marker) for block in blocks}) != 1:
        raise NoMatch
    names = [_listed_member(item) for item in items]
    for item in items:
        item.is_read = True
    return names


def _category_first(reading: Reading) -> tuple[Category, list[str]]:
    if reading.attempt(declared_types):
        reading.take("[,] [that|which|whose|and [it|its]]")
        category = reading.antecedent(Category)
    else:
        category = reading.mention(reading.draft.categories, "it|its|(this|the) category")
    reading.expect(
        "[category] (contains|includes|consists of|holds|containing|consisting of)"
        "|[' s] (members|types) are [as follows]"
    )
    reading.take("[the following|these] [[space] types [of space|of spaces]|spaces] [:]")
    return category, reading.series(_member) if reading.word not in ("", ".") else []


def _members_first(reading: Reading) -> tuple[Category, list[str]]:
    names = reading.series(lambda reading: reading.mention(reading.draft.space_types, "it").name)
    reading.expect("(belong|belongs) to [the category]")
    category = reading.mention(reading.draft.categories)
    reading.take("category")
    return category, names


def _member(reading: Reading) -> str:
    """A type as its rule spells it. One that no rule defines is kept, for `check` to report."""
    return reading.draft.space_types.name_at(reading)


def _listed_member(item: Reading) -> str:
    if item.statement.standing is Standing.VOID:
        raise NoMatch
    if type := item.draft.space_types.get(item.statement.text):
        return type.name
    item.rewind()
    name = _member(item)
    if name.lower() in FUNCTION_WORDS:  # "None"
        raise NoMatch
    item.take("[,|;] [and|or]")
    finish(item)
    return name


@form("nothing|effect")
def inertness(reading: Reading) -> None:
    if reading.take("nothing happens"):
        reading.take("on")
        type = _space(reading)
    else:
        type = _space(reading)
        reading.expect("(does|do) nothing|(has|have) no effect")
    finish(reading)
    reading.describe(type)


@form(f"{_LAND}|{_CROSS}|{_MOVE}")
def trigger(reading: Reading) -> None:
    (on, type), done = reading.first_of(_player_as_subject, _visit_as_subject, _space_as_subject)
    finish(reading)
    overlapping = (each for each in type.triggers if each.on == on or "either" in (each.on, on))
    refuse_restatement(done, (each.effects for each in overlapping))
    reading.topics = [type]
    type.triggers.append(Trigger(reading.origin.rule, reading.origin.sentence, on, done))


def _player_as_subject(reading: Reading) -> tuple[_Visit, list[Effect]]:
    """As in “A player who lands on a Bog takes 1 damage”."""
    return of_a_player(reading, _visit, effects)


def _visit_as_subject(reading: Reading) -> tuple[_Visit, list[Effect]]:
    """As in “Landing on a Bog deals 1 damage”."""
    return _visit(reading), caused_effects(reading)


def _space_as_subject(reading: Reading) -> tuple[_Visit, list[Effect]]:
    """As in “A Bog deals 1 damage to any player who lands on it”."""
    reading.topics = [type := _space(reading)]
    done = caused_effects(reading)
    reading.expect(f"to (({PLAYER}) (who|that)|whoever)")
    visit = _visit(reading)
    if visit[1] is not type:
        raise NoMatch
    return visit, done


def _visit(reading: Reading) -> _Visit:
    reading.take("either")
    found = set(reading.series(lambda reading: reading.choose(_OCCASIONS), "[,] or"))
    reading.take(",")
    return found.pop() if len(found) == 1 else "either", _space(reading)


def _space(reading: Reading) -> SpaceType:
    pronouns = "it|they|them|one|there|here|such a space|this (space|type [of space])"
    types = reading.draft.space_types
    type = reading.after("a space of [the] type", types.read) or reading.attempt(
        lambda reading: reading.mention(types)
    )
    if type is None:
        reading.expect(pronouns)
        type = reading.antecedent(SpaceType)
        # In one type's rule, "this space" after a sentence about another could mean either.
        if not reading.topics and reading.own_types and type not in reading.own_types:
            raise NoMatch
    reading.take("[[-] type] (space|spaces)")
    return type
