"""Create, destroy, retype and link spaces."""

from typing import Literal

from wikicompile.language.arithmetic import Expression, expression
from wikicompile.language.cursor import NoMatch
from wikicompile.proposal.instructions import (
    Connect,
    CreateSpaces,
    DestroySpaces,
    Let,
    Link,
    Retype,
    Steps,
)
from wikicompile.proposal.places import Existing, IdRange, Name, Spaces
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.spaces import OF_TYPE, id_range, ids, narrowed, spaces, type_name

_SUCCESSORS = "the [set of] successors (of|for)"
_A_SUCCESSOR = "(a successor|successors) (of|to)"
_FORWARD: dict[str, bool] = {
    f"succeed|succeeds|follow|follows|[be|is|are|become|becomes] ({_A_SUCCESSOR})": False,
    "precede|precedes|(lead|leads) to|[be|is|are|become|becomes] (succeeded|followed) by": True,
}


def creation(reader: Reader) -> Steps:
    if (is_loop := reader.pick({"a [new] line": False, "a [new] loop": True})) is not None:
        return (Connect(id_range(reader), is_loop),)
    start = reader.index
    reader.take("[a|an] [new]")
    type = None if reader.at("[the] (space|spaces)") else type_name(reader)
    reader.take("[-] type")
    found = spaces(reader)
    if isinstance(found, Existing) or reader.index == start:
        raise NoMatch
    reader.take("to the board")
    if type is None:
        type = reader.after(f"[,] [each|all|and] ({OF_TYPE}|type)", type_name)
        type = type or reader.after("[,] (as|with)", _as_type)
    steps: Steps = (CreateSpaces(found, type),)
    if successors := reader.after("[,] (and|with|and with) [the] (successor|successors)", ids):
        steps += (Link("add", found, successors),)
    return steps


def destruction(reader: Reader) -> Steps:
    found = spaces(reader)
    reader.take("from the board")
    return (DestroySpaces(found),)


def retyping(reader: Reader) -> Steps:
    """What follows "change", "replace" or "make"."""
    reader.take("the [space] (type|types) of")
    found = spaces(reader)
    reader.take("' [s] [space] type")
    reader.take("to [be]|into|with")
    return (Retype(found, _as_type(reader)),)


def _as_type(reader: Reader) -> Name:
    if reader.spelling.islower():
        reader.take("[a|an|the] [[space] type] | (spaces|a space|ones) of type")
    name = type_name(reader)
    reader.take("[[-] [space] type] [space|spaces]")
    return name


def linking(reader: Reader) -> Steps:
    """What follows "add"."""
    if reader.take("successors (such|so) that"):
        return tuple(reader.series(relation, "[,] and [that]|, [that]"))
    if reader.take("an edge from"):
        return (_edge(reader, "add"),)
    targets = ids(reader)
    reader.expect(f"to {_SUCCESSORS}|as ({_A_SUCCESSOR})")
    return (Link("add", _subject(reader), targets),)


def unlinking(reader: Reader) -> Steps:
    """What follows "remove"."""
    if reader.take("the (edge|link|connection) from"):
        return (_edge(reader, "remove"),)
    if reader.take("all [of] [the] successors (of|from)"):
        return (Link("set", _subject(reader), ()),)
    targets = ids(reader)
    reader.expect(f"from {_SUCCESSORS}|as ({_A_SUCCESSOR})")
    return (Link("remove", _subject(reader), targets),)


def _edge(reader: Reader, change: Literal["add", "remove"]) -> Link:
    reader.take("space")
    source = expression(reader)
    reader.expect("to")
    return Link(change, (source,), ids(reader))


def successor_setting(reader: Reader) -> Steps:
    """What follows "set"."""
    if reader.take("the [set of|sole|only] (successors|successor) (of|for)"):
        sources = _subject(reader)
    else:
        sources = spaces(reader)
        reader.expect("' [s] [set of] (successors|successor)")
    reader.expect("to [be]")
    return (Link("set", sources, _successors(reader)),)


def _successors(reader: Reader) -> Spaces | None:
    if reader.take("none|nothing|the empty set|∅"):
        return ()
    return None if reader.take("itself") else ids(reader, as_object=True)


def declaration(reader: Reader) -> Steps:
    """A sentence with no verb of command: "Space 2 succeeds space 1"."""
    if reader.take("the [set of|sole|only] (successors|successor) of"):
        sources = _subject(reader)
        reader.expect("(is|are) [now]|becomes|become")
        return (Link("set", sources, _successors(reader)),)
    if not reader.at("space|spaces"):
        raise NoMatch
    return (reader.first_of(relation, _new_type),)


def _new_type(reader: Reader) -> Link | Retype:
    found = spaces(reader)
    reader.expect("(becomes|become|(is|are) now) [of]")
    return Retype(found, _as_type(reader))


def relation(reader: Reader) -> Link | Retype:
    subject = _subject(reader)
    change: Literal["add", "remove"] = "add"
    if reader.take("[is|are] no longer"):
        change = "remove"
    reader.take("now|also")
    is_forward = reader.choose(_FORWARD)
    if reader.take("itself|themselves"):
        return Link(change, subject, None)
    others = reader.attempt(_all_of_some) or ids(reader, as_object=True)
    return Link(change, subject, others) if is_forward else Link(change, others, subject)


def _all_of_some(reader: Reader) -> Spaces:
    if not reader.at("all|every|each"):
        raise NoMatch
    return spaces(reader)


def _subject(reader: Reader) -> Spaces:
    return reader.attempt(spaces) or ids(reader)


def assignment(reader: Reader) -> Steps:
    """What follows "let": "X = 1 and Y = 2"."""

    def one(reader: Reader) -> Let:
        if not reader.word.isalpha() or reader.at("space|spaces"):
            raise NoMatch
        name = reader.advance()
        reader.expect("=|be [equal to]|equal")
        value = expression(reader)
        reader.variables.add(name.lower())
        return Let(name, value)

    return tuple(reader.series(one))


def loop_values(reader: Reader) -> tuple[str, Spaces, Expression]:
    """What follows "for": the variable, what it runs over, and its stride."""
    reader.take("each|every|all")
    over_spaces = reader.attempt(_space_noun)
    reader.take("integer|number|value of|with [the|an] (identifier|id)")
    if not reader.word.isalpha():
        raise NoMatch
    name = reader.advance()
    reader.variables.add(name.lower())
    if over_spaces:
        return name, narrowed(reader, over_spaces), 1
    reader.take("=")
    if listed := reader.after("in", lambda reader: reader.attempt(_one_range) or ids(reader)):
        return name, listed, 1
    values: IdRange = id_range(reader)
    stride = reader.after("[,] (in steps of|step|counting by)", expression)
    return name, (values,), 1 if stride is None else stride


def _one_range(reader: Reader) -> Spaces:
    reader.take("the range")
    return (id_range(reader),)


def _space_noun(reader: Reader) -> Existing:
    type = None if reader.at("space") else type_name(reader)
    reader.expect("[[-] type] space")
    return Existing(type or reader.after(OF_TYPE, type_name))
