"""Create, destroy and retype spaces, and the variables and loops that number them."""

from dataclasses import dataclass

from wikicompile.language.arithmetic import Expression, Variable, expression
from wikicompile.language.cursor import NoMatch
from wikicompile.language.numbers import cardinal
from wikicompile.proposal.instructions import (
    CreateSpaces,
    DestroySpaces,
    For,
    Let,
    Link,
    Retype,
    Retyping,
    Steps,
)
from wikicompile.proposal.places import Existing, IdRange, Name, Spaces
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.spaces import (
    OF_TYPE,
    WITH_ID,
    id_range,
    ids,
    narrowed,
    spaces,
    type_name,
)
from wikicompile.proposal.successors import predicates

_NAMELESS = "that space"  # the variable of a loop that names none


@dataclass
class NewSpaces:
    """The slots of new spaces, which a sentence may fill in any order."""

    ids: tuple[Expression | IdRange, ...] = ()
    count: int | None = None
    type: Name | None = None
    links: Steps = ()


def creation(reader: Reader) -> Steps:
    slots = NewSpaces()
    if isinstance(reader.last_spaces, tuple) and reader.take("it|them"):
        slots.ids = reader.last_spaces
    else:
        _noun(reader, slots)
    reader.fill(slots, _ids, _type, _board, _links)
    if not slots.ids or (slots.count is not None and slots.count != _size(slots.ids)):
        raise NoMatch
    return CreateSpaces(slots.ids, slots.type), *slots.links


def _noun(reader: Reader, slots: NewSpaces) -> None:
    reader.take("a|an|the [following]")
    slots.count = reader.attempt(cardinal)
    reader.take("new")
    if not reader.at("space|spaces"):
        slots.type = type_name(reader)
        reader.take("[-] type|at|on")
    if not reader.at("space|spaces"):
        raise NoMatch
    slots.ids = reader.attempt(ids) or ()
    if not slots.ids:
        reader.advance()


def _ids(reader: Reader, slots: NewSpaces) -> bool:
    if slots.ids:
        raise NoMatch
    reader.expect(f"[,] [and] ({WITH_ID}|identifier|id)|,|:|at")
    slots.ids = ids(reader, is_plural=True)
    return True


def _type(reader: Reader, slots: NewSpaces) -> bool:
    if slots.type:
        raise NoMatch
    if reader.take(r"\("):
        reader.take(f"{OF_TYPE}|type [:]")
        slots.type = type_name(reader)
        reader.expect(r"\)")
    elif reader.take(f"[,] [each|all|both|and] ({OF_TYPE}|[the] type [:])"):
        slots.type = type_name(reader)
    else:
        reader.expect("[,] [each|all|both] as|[,] (which is|which are)")
        slots.type = _as_type(reader)
    return True


def _board(reader: Reader, slots: NewSpaces) -> bool:
    reader.expect("(to|on) the board")
    return True


def _links(reader: Reader, slots: NewSpaces) -> bool:
    if not slots.ids:
        raise NoMatch
    if reader.take("[,] (and|with|and with) [the|a] (successor|successors|set of successors) [of]"):
        slots.links += (Link("add", slots.ids, ids(reader, as_object=True)),)
    elif reader.take("[,] (which|that)") or (reader.take(",") | reader.word.endswith("ing")):
        slots.links += predicates(reader, slots.ids)
    else:
        raise NoMatch
    return True


def _size(entries: tuple[Expression | IdRange, ...]) -> int:
    """How many spaces are named, where that needs no arithmetic."""
    size = 0
    for entry in entries:
        match entry:
            case IdRange(int(first), int(last)):
                size += last - first + 1
            case IdRange():
                raise NoMatch
            case _:
                size += 1
    return size


def destruction(reader: Reader) -> Steps:
    found = spaces(reader)
    reader.take("from the board")
    return (DestroySpaces(found),)


def retyping(reader: Reader) -> Steps:
    """What follows "change", "replace", "make" or "give"."""
    return (Retype(tuple(reader.series(_retyping, "(,|;) [and]|and"))),)


def _retyping(reader: Reader) -> Retyping:
    if (found := reader.attempt(_type_of)) is None:
        found = spaces(reader)
    old = reader.after("from", _as_type)
    reader.take("to [be]|into|with")
    return Retyping(found, _as_type(reader), old)


def _type_of(reader: Reader) -> Spaces:
    if reader.take("the [space] (type|types) of"):
        return spaces(reader)
    found = spaces(reader, possessive=True)
    reader.expect("[space] (type|types)")
    return found


def _as_type(reader: Reader) -> Name:
    if not reader.spelling.istitle():
        reader.take("[a|an|the|of] [[space] type] | (spaces|a space|ones) of type")
    name = type_name(reader)
    reader.take("[[-] [space] type] [space|spaces]")
    return name


def assignment(reader: Reader, equals: str = "=|be [equal to]|equal") -> Steps:
    """What follows "let" or "where": "X = 1 and Y = 2"."""

    def one(reader: Reader) -> Let:
        if not reader.word.isalpha() or reader.at("space|spaces|it|them"):
            raise NoMatch
        name = reader.advance()
        reader.expect(equals)
        value = expression(reader)
        reader.variables.add(name.lower())
        return Let(name, value)

    return tuple(reader.series(one))


def loop(reader: Reader) -> For:
    """What follows "for": the variable, and what it runs over. Its steps are left to fill."""
    reader.take("each|every|all")
    parity = reader.pick({"even [-] [numbered]": 0, "odd [-] [numbered]": 1})
    over_spaces = reader.attempt(_space_noun)
    reader.take("integer|integers|number|value of|values of|with [the|an] (identifier|id)")
    if over_spaces and (not reader.word.isalpha() or reader.at("between|from|in|on|numbered")):
        name = _NAMELESS
    elif reader.word.isalpha():
        name = reader.advance()
        reader.variables.add(name.lower())
    else:
        raise NoMatch
    if over_spaces:
        values = narrowed(reader, over_spaces)
        reader.last_spaces = (Variable(name),)
        return For(name, values, parity=parity)
    reader.take("=")
    if listed := reader.after("in", lambda reader: reader.attempt(_one_range) or ids(reader)):
        return For(name, listed, parity=parity)
    if countdown := reader.after("from", _countdown):
        return For(name, (countdown,), stride=-1, parity=parity)
    ends = id_range(reader)
    stride = reader.after("[,] (in (steps|increments) of|step|(counting|stepping) by)", expression)
    return For(name, (ends,), stride=1 if stride is None else stride, parity=parity)


def _countdown(reader: Reader) -> IdRange:
    first = expression(reader)
    reader.expect("down (to|through)")
    return IdRange(first, expression(reader))


def _one_range(reader: Reader) -> Spaces:
    reader.take("the range")
    return (id_range(reader),)


def _space_noun(reader: Reader) -> Existing:
    type = None if reader.at("space|spaces") else type_name(reader)
    reader.expect("[[-] type] (space|spaces)")
    return Existing(type or reader.after(OF_TYPE, type_name))
