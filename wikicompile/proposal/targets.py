"""The ways to name a piece of a rule's text, and a position beside one."""

from dataclasses import replace
from typing import Literal

from wikicompile.language.cursor import NoMatch
from wikicompile.language.numbers import ordinal
from wikicompile.proposal import rule_names
from wikicompile.proposal.names import capitalised_name, delimited_name
from wikicompile.proposal.parts import READING, TEXT, UNITS, matching, numbered, part, the_two
from wikicompile.proposal.payloads import awaited, payload, punctuation, quotation
from wikicompile.proposal.places import (
    Counted,
    Named,
    Payload,
    Place,
    Position,
    Previous,
    Quote,
    Scope,
    Unit,
)
from wikicompile.proposal.reader import Reader

_INSIDE = "[,] (in|of|from|within|inside|under)"
_APPEARS = "(it|they) (appears|appear|occurs|occur)"
_WHOLE_TEXT = (
    "([all [of]] the [entire|whole|full|existing] (text|body|wording|contents|content)"
    "|the (entirety|whole))"
)
_ITS_WHOLE = "(the (entire|whole|full) (text|contents|rule)|all [of] (the|its) text)"
_EVERYWHERE = (
    r"[,|\(] (wherever|everywhere|each time|every time|[in] (each|every) (place|case)"
    r"|both times|in (both|all) (places|cases|instances))"
    rf" [[that|where] {_APPEARS}] [\)]"
)


def target(reader: Reader) -> Place:
    """A piece of text or a whole rule, with whatever says where it is."""
    if reader.subject and not reader.at("it (by|to read)") and reader.take("it"):
        return reader.subject
    if not reader.at("its text from") and reader.take("its (text|wording|contents|body)"):
        return Place.of(Previous())
    whole = reader.after(f"{_WHOLE_TEXT} (of|in)", rule_names.scope)
    if whole is None and reader.in_context and reader.at(f"{_ITS_WHOLE} (with|to)"):
        reader.take(_ITS_WHOLE)
        return Place()
    return Place(whole) if whole else reader.first_of(_fronted_quote, _explicit_rule, located_part)


def container(reader: Reader) -> Place:
    """What follows "in" or "to": here a bare or quoted name is a rule's title."""
    subject = reader.subject
    if subject and not isinstance(subject.parts[-1], Quote) and reader.take("it"):
        return subject
    if whole := reader.after("the (text|body) of", rule_names.scope):
        return Place(whole)
    return reader.first_of(_described_part, _explicit_rule, _any_rule)


def located_part(reader: Reader) -> Place:
    if not reader.at("its text from") and reader.take("its"):
        return Place(Scope((Previous(),)), (part(reader),))
    return reader.attempt(_split_part) or located(reader, Place(None, (part(reader),)))


def _split_part(reader: Reader) -> Place:
    """ "The paragraph of rule R that begins …"."""
    reader.expect("the")
    unit = reader.choose(UNITS)
    if unit in ("list", "table") or reader.words[reader.index - 1].endswith("s"):
        raise NoMatch
    reader.expect(_INSIDE)
    with reader.nested():
        outer = container(reader)
    return Place(None, (matching(reader, unit),)).within(outer)


def located(reader: Reader, place: Place) -> Place:
    """Reads on through "in the second paragraph", "of rule 5" or "throughout the ruleset"."""
    with reader.nested():
        is_twice = reader.at(r"[,|\(] [in] both")
        if reader.take(_EVERYWHERE):
            place = _occurring(place, "all", 2) if is_twice else everywhere(place)
        elif nth := reader.attempt(_nth_time):
            place = _occurring(place, nth)
        if place.scope is not None:
            return place
        if wide := reader.after("[,] (throughout|across)", rule_names.scope):
            return everywhere(Place(wide, place.parts))
        if reader.in_context and reader.take("throughout"):
            return everywhere(place)
        start = reader.index
        outer = reader.after(_INSIDE, container)
        if outer and reader.words[start] == "," and reader.word not in ("", ".", ",", "with", "to"):
            reader.index = start  # ", in rule R do …" starts the next clause
            return place
        return place.within(outer) if outer else place


def everywhere(place: Place) -> Place:
    match place.parts:
        case (*_, Quote(which=None)):
            return _occurring(place, "all")
        case (*_, Quote(which=int())):
            raise NoMatch  # "the first …, throughout": of them all, or in each?
    return place


def _occurring(place: Place, which: int | Literal["all"], count: int | None = None) -> Place:
    match place.parts:
        case (*outer, Quote(which=None) as quote):
            return Place(place.scope, (*outer, replace(quote, which=which, count=count)))
    raise NoMatch


def _nth_time(reader: Reader) -> int:
    reader.expect(r"[,|\(] [only] the")
    nth = ordinal(reader)
    reader.expect(rf"time [that] {_APPEARS} [\)]")
    return nth


def position(reader: Reader) -> Position:
    """ "At the end of …", "after …" or "between … and …"."""
    start = reader.index
    if reader.take("between"):
        first, last = the_two(reader)
        second = located(reader, Place(None, (last,)))
        return Position("after", Place(second.scope, (*second.parts[:-1], first)), second)
    if reader.take("[immediately|directly] (thereafter|afterwards)") and reader.last_payload:
        return Position("after", Place(None, (Quote(reader.last_payload),)))
    if reader.take("after (the|its) (existing|current) text") and reader.word not in ('"', ":"):
        return Position("end", located(reader, Place()))
    reader.index = start
    if edge := reader.pick(rule_names.EDGES):
        if reader.take("the [list] items"):
            place = located(reader, Place(None, (Counted("list"),)))
        else:
            place = container(reader) if edge in ("start", "end") else located_part(reader)
        is_forward = edge in ("after", "end") and place.parts
        following = reader.after("[,] (and|but) before", located_part) if is_forward else None
        return Position(edge, place, following and following.within(Place(place.scope)))
    return Position(
        reader.choose(
            {
                "(to|at|on) (the|its) [very] (end|bottom)": "end",
                "(to|at) (the|its) [very] (start|beginning|top)": "start",
            }
        )
    )


def introduced_payload(reader: Reader) -> Payload:
    """A payload after any words that announce it, or words that point back to one."""
    if reader.last_payload and reader.take("(the above|the same|that) text|the text above"):
        return reader.last_payload
    reader.take("the [the] [following] [new] | this [new] | these [new] | a [new]")
    if not reader.take(TEXT):
        reader.pick(UNITS)
    reader.take(READING)
    reader.take("[,] instead|below")
    reader.last_payload = reader.first_of(awaited, punctuation)
    return reader.last_payload


def _explicit_rule(reader: Reader) -> Place:
    return _with_inner_part(reader, rule_names.scope(reader, explicit=True))


def _any_rule(reader: Reader) -> Place:
    return _with_inner_part(reader, rule_names.scope(reader))


def _with_inner_part(reader: Reader, scope: Scope) -> Place:
    inner = reader.after("' s", part) or reader.after("[,]", numbered)
    return Place(scope, (inner,) if inner else ())


def _described_part(reader: Reader) -> Place:
    if reader.word in ('"', "'", "'''", "''"):
        text = quotation(reader)
        if not text.text.endswith(".") or len(text.text.split()) < 6:  # no title is a sentence
            raise NoMatch
        return Place(None, (Quote(text),))
    if table := reader.attempt(_table_by_title):
        return table
    if not reader.word[:1].isalpha() or (
        reader.spelling.istitle() and reader.at("list|table|line")
    ):
        raise NoMatch
    return located_part(reader)


def _table_by_title(reader: Reader) -> Place:
    """ "The Attributes table": the one in the rule of that title."""
    reader.expect("the")
    is_category = reader.take("category")
    title = reader.first_of(delimited_name, capitalised_name)
    unit: Unit = (
        "list" if is_category else reader.choose({"table": "table", "list|category": "list"})
    )
    if reader.at("item|items|entry|row"):
        raise NoMatch
    place = located(reader, Place(None, (Counted(unit),)))
    return place if place.scope else Place(Scope((Named(title),)), place.parts)


def _fronted_quote(reader: Reader) -> Place:
    """ "The following sentence from rule R: …", where the rule comes before the words."""
    reader.expect("the following|this|these")
    unit = None if reader.take(TEXT) else reader.pick(UNITS)
    reader.expect(_INSIDE)
    outer = container(reader)
    reader.take_colon()
    reader.last_quote = payload(reader)
    return Place(None, (Quote(reader.last_quote, None, unit),)).within(outer)
