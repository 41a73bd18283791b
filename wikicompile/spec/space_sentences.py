"""Sentences about types of space, categories, and single spaces."""

from wikicompile.language.cursor import NoMatch
from wikicompile.spec.definitions import declared_types, permanence
from wikicompile.spec.draft import Reading
from wikicompile.spec.effects import amount, effects
from wikicompile.spec.model import (
    Category,
    Damage,
    Effect,
    NamedSpace,
    Occasion,
    PermanentSpace,
    SpaceType,
    Start,
    Trigger,
)
from wikicompile.spec.terms import finish, known, new_name, space_id

WHEN = "when|whenever|if|each time|every time|any time"
_OCCASIONS: dict[str, Occasion] = {
    "(lands|landing|stops|stopping) [on|upon]|(ends|ending) (a|their) move on": "land",
    "(passes|passing|moves|moving) (through|over|across)|passes|passing|crosses|crossing": "pass",
}
_CALLED = (
    "(can|may) [also] be (referred to as|called)|is [also] (called|named|known as|referred to as)"
)


def type_declaration(reading: Reading) -> None:
    draft = reading.draft
    for name, is_category in declared_types(reading):
        if is_category:
            reading.define(draft.categories, Category, name)
        else:
            reading.define(draft.space_types, SpaceType, name)
    # The one exception to reading whole: the engine, too, takes the type as defined.
    finish(reading)


def permanent_space(reading: Reading) -> None:
    id, type = permanence(reading)
    reading.topic = space = PermanentSpace(reading.origin.rule, reading.origin.sentence, id, type)
    reading.draft.spec.permanent_spaces.append(space)


def space_name(reading: Reading) -> None:
    topic = reading.last_topic()
    is_back_reference = isinstance(topic, PermanentSpace) and reading.take("(this|that) space|it")
    id = topic.id if is_back_reference and isinstance(topic, PermanentSpace) else space_id(reading)
    reading.expect(f"({_CALLED}) [the]|is the")
    name = new_name(reading)
    finish(reading)
    reading.define(reading.draft.named_spaces, NamedSpace, name, id=id)


def starting_space(reading: Reading) -> None:
    reading.expect("[a|each|every|all] [new] (player|players) (start|starts|begin|begins) (on|at)")
    id = space_id(reading)
    finish(reading)
    reading.draft.spec.start = Start(reading.origin.rule, reading.origin.sentence, id)


def members(reading: Reading) -> None:
    categories = reading.draft.categories
    if reading.attempt(declared_types):
        category = reading.entry(
            categories, Category, pronouns="[,] (that|which|whose|and [it|its])|:|[,]"
        )
    else:
        category = reading.entry(categories, Category, pronouns="it|its|this category|the category")
    reading.expect(
        "[category] (contains|includes|consists of|holds|containing|consisting of)"
        " [the following|these] [[space] types [of space|of spaces]|spaces]"
        "|[' s] (members|types) are [as follows]"
    )
    reading.take(":")
    names = reading.series(new_name) if reading.word not in ("", ".") else []
    finish(reading)
    listed = [] if names else [item.attempt(_member) for item in reading.items]
    if not (names or listed) or None in listed:
        raise NoMatch
    for item in reading.items if listed else ():
        item.is_read = True
    reading.describe(category).members += [*names, *filter(None, listed)]


def _member(item: Reading) -> str:
    type = item.attempt(lambda item: known(item, item.draft.space_types))
    name = type.name if type else new_name(item)
    item.take("[,|;] [and|or]")
    finish(item)
    return name


def inertness(reading: Reading) -> None:
    if reading.take("nothing happens"):
        type = _space(reading) if reading.at("there|here") else reading.after("on", _space)
    else:
        type = _space(reading)
        reading.expect("(does|do) nothing|(has|have) no effect")
    finish(reading)
    if type is None:
        raise NoMatch
    reading.describe(type)


def trigger(reading: Reading) -> None:
    type, on, done = reading.first_of(_conditional_trigger, _dealing_trigger)
    finish(reading)
    reading.topic = type
    type.triggers.append(Trigger(reading.origin.rule, reading.origin.sentence, on, done))


def _conditional_trigger(reading: Reading) -> tuple[SpaceType, Occasion, list[Effect]]:
    reading.expect(
        f"({WHEN}) (a|any) player|(a|any|each|every) player (who|that)|whoever|anyone who"
    )
    on = _occasion(reading)
    return _space(reading), on, effects(reading)


def _dealing_trigger(reading: Reading) -> tuple[SpaceType, Occasion, list[Effect]]:
    """ "Landing on a Bog space deals 1 damage"."""
    on, type = _occasion(reading), _space(reading)
    reading.expect("deals|causes|does")
    damage = Damage(amount(reading))
    reading.expect("damage [to (the|that) player]")
    return type, on, [damage]


def _occasion(reading: Reading) -> Occasion:
    reading.take("either")
    found = set(reading.series(lambda reading: reading.choose(_OCCASIONS), "[,] or"))
    return found.pop() if len(found) == 1 else "either"


def _space(reading: Reading) -> SpaceType:
    reading.take("a space of [the] type")
    pronouns = "it|one|there|here|such a space|this space|this type"
    type = reading.entry(reading.draft.space_types, SpaceType, pronouns)
    reading.take("[[-] type] (space|spaces)")
    return type
