"""Replace, delete, insert and move: each a verb, a target or position, and a payload."""

from dataclasses import dataclass, replace

from wikicompile.language.cursor import NoMatch
from wikicompile.language.numbers import cardinal, ordinal
from wikicompile.proposal import targets
from wikicompile.proposal.instructions import Delete, Insert, MoveText, Renumber, Replace, Steps
from wikicompile.proposal.names import capitalised_name
from wikicompile.proposal.payloads import payload, punctuation
from wikicompile.proposal.places import Counted, Edge, Payload, Place, Position, Quote, Unit
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.targets import READING, TEXT, UNITS, introduced_payload
from wikicompile.proposal.verbs import Verb

PARAGRAPH_BREAK = "\n\n"
_IN_FULL = r"[,|\(] in (full|whole|[its] entirety) [\)]"
_TO_READ = (
    "[,] to [instead] (read|say|state|be)"
    "|[,] so [that] [instead] (it|they) [instead|now] (reads|read|says|states)"
)
_IN_ITS_PLACE = "[,] and ((replace|replacing) (it|them) with|(insert|inserting) in its place)"


def new_wording(reader: Reader, preposition: str) -> Payload:
    """ "To read, in full: …", or the verb's own preposition and then the payload."""
    reader.take(_IN_FULL)
    if not reader.take(_TO_READ):
        reader.expect(f"[,] ({preposition})")
    reader.take(_IN_FULL)
    return introduced_payload(reader)


def replacements(reader: Reader, preposition: str) -> Steps:
    """One pair or several. A place that is named once holds for them all."""

    def pair(reader: Reader) -> Replace:
        reader.attempt(_enumerator)
        place = targets.target(reader)
        return replacement_of(reader, place, preposition)

    pairs = reader.series(pair, "(,|;) [and]|and")
    shared = next((pair.place.scope for pair in (pairs[0], pairs[-1]) if pair.place.scope), None)
    return tuple(
        replace(pair, place=Place(pair.place.scope or shared, pair.place.parts)) for pair in pairs
    )


def _enumerator(reader: Reader) -> bool:
    """The "1)" or "(b)" of a list that is run into its sentence."""
    reader.take(r"\(")
    if not (reader.word.isdecimal() or len(reader.word) == 1):
        raise NoMatch
    reader.advance()
    reader.expect(r"\)")
    return True


def replacement_of(reader: Reader, place: Place, preposition: str) -> Replace:
    if preposition != "with" and (old := reader.after("[,] from", introduced_payload)):
        place = Place(place.scope, (*place.parts, Quote(old)))
    text = new_wording(reader, preposition)
    reader.last_place = place = targets.located(reader, place)
    return Replace(place, text)


def deletions(reader: Reader) -> Steps:
    reader.take("out")
    places = reader.series(targets.target)
    last = places[-1]
    outer = Place(last.scope, last.parts[:-1])
    places = [place.within(outer) for place in places[:-1]] + [last]
    if len(places) == 1 and (text := reader.after(_IN_ITS_PLACE, introduced_payload)):
        return (Replace(last, text),)
    return tuple(Delete(place) for place in places)


def move_text(reader: Reader) -> Steps:
    place = targets.located_part(reader)
    return (MoveText(place, targets.position(reader)),)


def renumbering(reader: Reader) -> Steps:
    reader.take(
        "[the|its|all] [remaining|subsequent|following|other|later] (list|items|list items|entries)"
        " [of the list|in the list]"
    )
    place = targets.located(reader, Place())
    reader.take("accordingly|appropriately|as (needed|necessary|appropriate)|consecutively")
    return (Renumber(place),)


@dataclass
class Insertion:
    """The slots of an insertion, which a sentence may fill in any order."""

    text: Payload | None = None
    unit: Unit | None = None
    position: Position | None = None
    container: Place | None = None
    is_announced: bool = False


def insertion(reader: Reader, verb: Verb, position: Position | None = None) -> Steps:
    slots = Insertion(position=position)
    reader.fill(slots, _position, _container, _unit, _announcement, _text)
    if slots.text is None:
        raise NoMatch
    edge: Edge = "start" if verb == "prepend" else "end"
    outer = slots.container or Place()
    if (
        slots.position is None
        and verb == "insert"
        and not outer.parts
        and slots.unit not in ("item", "row")
    ):
        raise NoMatch  # "insert" does not say where, as "append" does
    position = slots.position or Position(edge)
    following = position.followed_by and position.followed_by.within(outer)
    position = Position(position.edge, position.place.within(outer), following)
    reader.last_payload = slots.text
    return (Insert(position, slots.text, slots.unit),)


def _position(reader: Reader, slots: Insertion) -> bool:
    if slots.position:
        raise NoMatch
    reader.take(",")
    slots.position = targets.position(reader)
    return True


def _container(reader: Reader, slots: Insertion) -> bool:
    if slots.container:
        raise NoMatch
    reader.expect("[,] (to|in|into|onto|within)")
    slots.container = targets.container(reader)
    return True


def _unit(reader: Reader, slots: Insertion) -> bool:
    """ "As a new paragraph", or "as the first paragraph of …", which is a position too."""
    reader.expect("[,] as [a|an|the|its [own]] [new|separate|additional]")
    nth = reader.attempt(ordinal)
    unit = reader.choose(UNITS)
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
    if slots.is_announced or slots.text:
        raise NoMatch
    start = reader.index
    reader.take("[,] (the [the] [following]|this|these|a|an|another)")
    count = reader.attempt(cardinal)
    reader.take("new|additional|further|more|extra")
    if reader.take("paragraph break"):
        slots.text = Payload(PARAGRAPH_BREAK, reader.span_from(start))
    elif mark := reader.attempt(punctuation):
        slots.text = mark
    elif unit := reader.pick(UNITS):
        slots.unit = slots.unit or unit
    elif not reader.take(TEXT):
        if count or reader.words[reader.index - 1] in ("following", "new"):
            reader.attempt(capitalised_name)  # what the list's items are, as in "two Obstacles"
        if reader.index == start or reader.words[reader.index - 1] in ("the", "a", "an"):
            raise NoMatch
    slots.is_announced = True
    return True


def _text(reader: Reader, slots: Insertion) -> bool:
    if slots.text:
        raise NoMatch
    if reader.last_payload and reader.take("(the above|the same) text"):
        slots.text = reader.last_payload
        return True
    if not reader.take(READING):
        reader.take("[,] with (the [following]|this) (text|wording)")
    if not reader.take(","):
        reader.take_colon()
    slots.text = payload(reader)
    return True
