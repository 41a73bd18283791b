"""Add, append, prepend and insert: a payload and a position, in either order."""

from dataclasses import dataclass, field

from wikicompile.language.cursor import NoMatch
from wikicompile.language.numbers import cardinal, ordinal
from wikicompile.proposal import targets
from wikicompile.proposal.instructions import Insert, Steps
from wikicompile.proposal.names import capitalised_name
from wikicompile.proposal.parts import READING, TEXT, UNITS
from wikicompile.proposal.payloads import awaited, punctuation, quotation
from wikicompile.proposal.places import Counted, Edge, Payload, Place, Position, Unit
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.text_actions import ACCORDINGLY, THE_OTHER_ITEMS
from wikicompile.proposal.verbs import Verb

PARAGRAPH_BREAK = "\n\n"
_KINDS_OF_TEXT = "definition|provision|exception|requirement|restriction|statement|note"
_TO_A_LIST = "to the [(end|bottom) of the] [bulleted|numbered] (list|table)"


@dataclass
class Insertion:
    """The slots of an insertion, which a sentence may fill in any order."""

    texts: list[Payload] = field(default_factory=list)
    unit: Unit | None = None
    position: Position | None = None
    container: Place | None = None
    is_announced: bool = False
    renumbers: bool = False


def insertion(reader: Reader, verb: Verb, position: Position | None = None) -> Steps:
    slots = _filled(reader, Insertion(position=position))
    steps = _steps(reader, verb, slots)
    while slots.position or slots.container:  # "A after B, and C after D"
        if (further := reader.after(", [and]|and", _further)) is None:
            break
        if not (reader.in_context or _names_a_rule(slots)) and _names_a_rule(further):
            raise NoMatch  # the rule that is named last may hold for both
        steps += _steps(reader, verb, slots := further)
    return steps


def extension(reader: Reader) -> Steps:
    """ "Extend R with …"."""
    place = targets.container(reader)
    reader.expect("with")
    return _steps(reader, "append", _filled(reader, Insertion(container=place)))


def _filled(reader: Reader, slots: Insertion) -> Insertion:
    reader.fill(slots, _position, _container, _unit, _announcement, _text, _renumbering)
    if not slots.texts:
        raise NoMatch
    return slots


def _further(reader: Reader) -> Insertion:
    if reader.word != '"' and not reader.at("the following"):
        raise NoMatch
    slots = _filled(reader, Insertion())
    if not (slots.position or slots.container):
        raise NoMatch
    return slots


def _names_a_rule(slots: Insertion) -> bool:
    places = slots.container, slots.position and slots.position.place
    return any(place and place.scope for place in places)


def _steps(reader: Reader, verb: Verb, slots: Insertion) -> tuple[Insert, ...]:
    outer = slots.container or Place()
    is_entry = slots.unit in ("item", "row")
    if verb == "insert" and not (slots.position or outer.parts or is_entry):
        raise NoMatch  # "insert" does not say where, as "append" does
    given = slots.position or Position("start" if verb == "prepend" else "end")
    following = given.followed_by and given.followed_by.within(outer)
    position = Position(given.edge, given.place.within(outer), following)
    is_listed = is_entry or position.place.parts[-1:] == (Counted("list"),)
    if len(slots.texts) > 1 and not (is_listed and position.edge == "end"):
        raise NoMatch
    reader.last_payload = slots.texts[-1]
    return tuple(Insert(position, text, slots.unit, slots.renumbers) for text in slots.texts)


def _position(reader: Reader, slots: Insertion) -> bool:
    if slots.position:
        raise NoMatch
    reader.take(",")
    if slots.unit and (beside := reader.attempt(lambda reader: _beside_one(reader, slots))):
        slots.position = beside
    else:
        slots.position = targets.position(reader)
    return True


def _beside_one(reader: Reader, slots: Insertion) -> Position:
    """ "A new paragraph before the last one"."""
    edge: Edge = reader.choose({"before the": "before", "after the": "after"})
    nth = ordinal(reader)
    reader.expect("one")
    assert slots.unit is not None
    return Position(edge, targets.located(reader, Place(None, (Counted(slots.unit, nth, nth),))))


def _container(reader: Reader, slots: Insertion) -> bool:
    if slots.container:
        raise NoMatch
    reader.expect("[,] (to|in|into|onto|within)")
    with reader.leaving("to" if slots.texts else ""):
        slots.container = targets.container(reader)
    return True


def _unit(reader: Reader, slots: Insertion) -> bool:
    """ "As a new paragraph", or "as the first paragraph of …", which is a position too."""
    reader.expect("[,] as [a|an|the|its [own]] [new|separate|additional]")
    return _counted_unit(reader, slots)


def _counted_unit(reader: Reader, slots: Insertion) -> bool:
    nth = reader.attempt(ordinal)
    unit = reader.choose(UNITS)
    if nth is None and reader.word.isdecimal():  # "a new step 2"
        nth = cardinal(reader)
    if nth is not None:
        if slots.position:
            raise NoMatch
        outer = reader.after("of|in", targets.container) or Place()
        if unit == "paragraph" and abs(nth) == 1:
            slots.position = Position("start" if nth == 1 else "end", outer)
        else:
            # A new third follows the old second, and a new last follows the old last.
            anchor = nth - 1 if nth > 1 else nth
            place = Place(None, (Counted(unit, anchor, anchor),)).within(outer)
            slots.position = Position("before" if nth == 1 else "after", place)
    slots.unit = unit
    return True


def _announcement(reader: Reader, slots: Insertion) -> bool:
    """ "The following two sentences", "a new bullet point"."""
    if slots.is_announced or slots.texts:
        raise NoMatch
    start = reader.index
    reader.take("[,] (the [the] [following]|this|these|a|an|another)")
    count = reader.attempt(cardinal)
    reader.take("new|additional|further|more|extra")
    if reader.take("paragraph break"):
        slots.texts = [Payload(PARAGRAPH_BREAK, reader.span_from(start))]
    elif mark := reader.attempt(punctuation):
        slots.texts = [mark]
    elif reader.words[reader.index - 1] in ("a", "new") and reader.attempt(
        lambda reader: _counted_unit(reader, slots)
    ):
        pass
    elif unit := reader.pick(UNITS):
        slots.unit = slots.unit or unit
    elif not reader.take(f"{TEXT}|{_KINDS_OF_TEXT}"):
        if count or reader.words[reader.index - 1] in ("following", "new"):
            reader.attempt(_kind_of_entry)
        if reader.index == start or reader.words[reader.index - 1] in ("the", "a", "an"):
            raise NoMatch
    slots.is_announced = True
    return True


def _kind_of_entry(reader: Reader) -> bool:
    """What a list's items are, as in "two Obstacles" or "the following option to the list"."""
    if reader.attempt(capitalised_name):
        return True
    if not reader.word.isalpha():
        raise NoMatch
    reader.advance()
    if not reader.at(_TO_A_LIST):
        raise NoMatch
    return True


def _text(reader: Reader, slots: Insertion) -> bool:
    if slots.texts:
        raise NoMatch
    if reader.last_payload and reader.take("(the above|the same) text"):
        slots.texts = [reader.last_payload]
        return True
    if not reader.take(READING):
        reader.take("[,] with (the [following]|this) (text|wording)")
    reader.take(",")
    slots.texts = reader.attempt(_entries) or [awaited(reader)]
    return True


def _entries(reader: Reader) -> list[Payload]:
    """Several quoted entries, or bare names, before "to the list"."""
    names = reader.series(lambda reader: reader.first_of(quotation, _bare_entry))
    if len(names) == 1 and not names[0].is_bare:
        return names
    end = reader.index
    place = reader.after("to [the (end|bottom) of]", targets.container)
    if place is None or place.parts[-1:] != (Counted("list"),):
        raise NoMatch
    reader.index = end
    return names


def _bare_entry(reader: Reader) -> Payload:
    name = capitalised_name(reader, frozenset({"of", "the", "with"}))
    return Payload(name.text, name.span, is_bare=True)


def _renumbering(reader: Reader, slots: Insertion) -> bool:
    reader.expect(r"[,|\(] [and] [by] (renumber|renumbering)")
    reader.take(THE_OTHER_ITEMS)
    reader.take(rf"[{ACCORDINGLY}] [\)]")
    slots.renumbers = True
    return True
