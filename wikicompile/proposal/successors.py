"""The ways to say that one space leads to another, or no longer does."""

from typing import Literal

from wikicompile.language.cursor import NoMatch
from wikicompile.proposal.instructions import Connect, Link, Steps
from wikicompile.proposal.places import IdRange, Spaces
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.spaces import id_range, ids, one_id, spaces

Change = Literal["add", "remove", "set"]

_SUCCESSORS = "[set of|list of] (successors|successor [set])"
_SOLE = "(sole|only) successor"
_BE = "[be|is|are|become|becomes|as]"
_EDGE = "[a|an|the] [new] [one [-] way|directed] (edge|link|connection|arrow) from"
# Whether the subject comes first along the edge.
_IS_FORWARD = {
    "succeed|succeeds|succeeding|follow|follows|following|(come|comes) after": False,
    f"{_BE} ((a|an additional|another) successor|successors) (of|to)|{_BE} preceded by": False,
    "precede|precedes|preceding|(lead|leads|leading) to|(come|comes) before": True,
    f"{_BE} (a predecessor|predecessors) (of|to)|{_BE} (succeeded|followed) by": True,
}
_SHAPES = {"a [new] line|lines": False, "a [new] loop|loops": True}


def subject(reader: Reader) -> Spaces:
    return reader.attempt(spaces) or ids(reader)


def successors_of(reader: Reader) -> Spaces:
    """ "The successors of space 2", "space 2's successors", "its successors"."""
    if reader.take(f"the ({_SUCCESSORS}|{_SOLE}) (of|for|from)"):
        return subject(reader)
    owner = spaces(reader, possessive=True)
    reader.expect(f"{_SUCCESSORS}|{_SOLE}")
    return owner


def shapes(reader: Reader) -> Steps:
    """ "A loop from 1 to 9", "lines from 1 to 3 and from 5 to 7"."""
    is_loop = reader.choose(_SHAPES)
    reader.take("[of spaces] [going|running|leading]")
    return tuple(Connect(ends, is_loop) for ends in reader.series(id_range))


def connecting(reader: Reader) -> Steps:
    """What follows "connect". With "and" in place of "to" it would not say which way."""
    found = subject(reader)
    if (is_loop := reader.after("in|into|as|to form", lambda r: r.choose(_SHAPES))) is None:
        reader.expect("to")
        return (Link("add", found, ids(reader)),)
    match found:
        case (IdRange() as ends,):
            return (Connect(ends, is_loop),)
    raise NoMatch


def linking(reader: Reader) -> Steps:
    """What follows "add"."""
    if reader.take("successors (such|so) that"):
        return sum(reader.series(relation, "[,] and [that]|, [that]"), ())
    return _change(reader, "add", "to")


def unlinking(reader: Reader) -> Steps:
    """What follows "remove"."""
    if reader.take("all [of] successors (of|from)"):
        return (Link("set", subject(reader), ()),)
    if sources := reader.after("all [of]", successors_of):
        return (Link("set", sources, ()),)
    return _change(reader, "remove", "from")


def edge(reader: Reader, change: Change = "add") -> Steps:
    reader.expect(_EDGE)
    source = one_id(reader)
    reader.expect("to")
    return (Link(change, (source,), ids(reader)),)


def _change(reader: Reader, change: Change, preposition: str) -> Steps:
    if reader.at(_EDGE):
        return edge(reader, change)
    targets = subject(reader)
    if reader.take("as (a [new] successor|successors) (of|to|for)"):
        return (Link(change, subject(reader), targets),)
    reader.expect(preposition)
    return (Link(change, successors_of(reader), targets),)


def clearing(reader: Reader) -> Steps:
    reader.take("all [of]")
    return (Link("set", successors_of(reader), ()),)


def redirecting(reader: Reader) -> Steps:
    """What follows "replace": "space 5 with space 4 in the successors of space 2"."""
    old = ids(reader)
    reader.expect("with|by")
    new = ids(reader)
    reader.expect("in|among")
    sources = successors_of(reader)
    if not isinstance(sources, tuple):
        raise NoMatch  # those that lack the old successor would gain the new
    return Link("remove", sources, old), Link("add", sources, new)


def setting(reader: Reader, joint: str = "to [be]|with") -> Steps:
    start = reader.index
    sources = successors_of(reader)
    wording = reader.words[start : reader.index]
    assumes_one = "successor" in wording and {"sole", "only", "set"}.isdisjoint(wording)
    reader.expect(joint)
    reader.take("just|only|exactly")
    if reader.take("none|nothing|the empty set|∅"):
        return (Link("set", sources, ()),)
    targets = None if reader.take("itself") else ids(reader, as_object=True)
    return (Link("set", sources, targets, assumes_one),)


def declaration(reader: Reader) -> Steps:
    """A sentence with no verb of command: "Space 2 succeeds space 1"."""
    if steps := reader.attempt(lambda reader: setting(reader, "is|are")):
        return steps
    if not reader.at("space|spaces|it|they|all|every|each"):
        raise NoMatch
    return relation(reader)


def relation(reader: Reader) -> Steps:
    return predicates(reader, subject(reader))


def predicates(reader: Reader, first: Spaces) -> Steps:
    """ "Follows space 1 and precedes space 2"."""
    return sum(reader.series(lambda reader: _predicate(reader, first)), ())


def _predicate(reader: Reader, first: Spaces) -> Steps:
    change: Change = "remove" if reader.take("[is|are|shall] no longer") else "add"
    reader.take("[is|are|shall] [now|hereby] [also]")
    if change == "add" and reader.take(f"{_BE} the {_SOLE} (of|to)"):
        return (Link("set", subject(reader), first),)
    if change == "add" and reader.take("(has|have) no successors"):
        return (Link("set", first, ()),)
    is_forward = reader.choose(_IS_FORWARD)
    if reader.take("itself|themselves"):
        return (Link(change, first, None),)
    if reader.take("each other|one another"):
        match first:
            case (one, other) if not (isinstance(one, IdRange) or isinstance(other, IdRange)):
                return Link(change, (one,), (other,)), Link(change, (other,), (one,))
        raise NoMatch
    reader.take("both")
    is_listed = not reader.at("all|every|each|it|them|that|these|those|this")
    others = ids(reader, as_object=True) if is_listed else spaces(reader)
    return (Link(change, first, others) if is_forward else Link(change, others, first),)
