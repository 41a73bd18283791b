"""Replace, delete and move text: each a verb, a target, and a payload or a position."""

from collections.abc import Callable
from dataclasses import replace

from wikicompile.language.cursor import NoMatch
from wikicompile.language.wording import is_name
from wikicompile.proposal import targets
from wikicompile.proposal.instructions import (
    Delete,
    MoveText,
    Renumber,
    Replace,
    Replacement,
    Steps,
)
from wikicompile.proposal.listings import enumerator, one_to_a_line
from wikicompile.proposal.parts import part
from wikicompile.proposal.payloads import quotation
from wikicompile.proposal.places import Payload, Place, Quote
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.targets import introduced_payload

THE_OTHER_ITEMS = (
    "[the|its|all] [remaining|subsequent|following|other|later]"
    " (list|items|list items|entries|steps|rest) [of the list|in the list]"
)
ACCORDINGLY = "accordingly|appropriately|as (needed|necessary|appropriate)|consecutively"
_IN_FULL = r"[,|\(] in (full|whole|[its] entirety) [\)]"
_TO_READ = (
    "[,] to [instead] (read|say|state|be)"
    "|[,] (so [that]|such that) [instead] (it|they) [instead|now] (reads|read|says|states)"
)
_IN_ITS_PLACE = "in (its|their) place|instead"


def new_wording(reader: Reader, preposition: str) -> Payload:
    """ "To read, in full: …", or the verb's own preposition and then the payload."""
    reader.take(_IN_FULL)
    if not reader.take(_TO_READ):
        reader.expect(f"[,] ({preposition})")
    reader.take(_IN_FULL)
    return introduced_payload(reader)


def replacements(reader: Reader, preposition: str) -> Steps:
    """One pair or several. A place that is named once holds for them all."""

    def pair(reader: Reader) -> Replacement:
        reader.attempt(enumerator)
        if reader.at("[the] number") or reader.word[:1].isdecimal():
            return reader.first_of(lambda reader: _figures(reader, preposition), quoted_pair)
        return quoted_pair(reader)

    def quoted_pair(reader: Reader) -> Replacement:
        return replacement_of(reader, targets.target(reader), preposition)

    pairs = reader.first_of(
        lambda reader: reader.series(pair, "(,|;) [and]|and"),
        lambda reader: _listed(reader, pair),
        lambda reader: _respectively(reader, preposition),
    )
    shared = next((pair.place.scope for pair in (pairs[0], pairs[-1]) if pair.place.scope), None)
    placed = (replace(p, place=Place(p.place.scope or shared, p.place.parts)) for p in pairs)
    return (Replace(tuple(placed)),)


def _listed(reader: Reader, pair: Callable[[Reader], Replacement]) -> list[Replacement]:
    reader.take("the following")
    reader.take_colon()
    return one_to_a_line(reader, pair)


def _respectively(reader: Reader, preposition: str) -> list[Replacement]:
    old = reader.series(part)
    reader.expect(preposition)
    new = reader.series(quotation)
    reader.expect("[,] respectively")
    if len(old) != len(new):
        raise NoMatch
    outer = targets.located(reader, Place())
    places = (Place(outer.scope, (*outer.parts, each)) for each in old)
    return list(map(Replacement, places, new))


def _figures(reader: Reader, preposition: str) -> Replacement:
    """One number for another needs no quotes."""
    reader.take("[the] number")
    place = targets.located(reader, Place(None, (Quote(_figure(reader)),)))
    reader.expect(preposition)
    new = _figure(reader)
    return Replacement(targets.located(reader, place), new)


def _figure(reader: Reader) -> Payload:
    if not reader.word[:1].isdecimal():
        raise NoMatch
    return Payload(reader.advance(), reader.span_from(reader.index - 1))


def substitution(reader: Reader) -> Steps:
    """ "Substitute A for B" puts A in."""
    new = introduced_payload(reader)
    reader.expect("for")
    return (Replace.one(targets.target(reader), new),)


def replacement_of(reader: Reader, place: Place, preposition: str) -> Replacement:
    if preposition != "with" and (old := reader.after("[,] from", introduced_payload)):
        place = Place(place.scope, (*place.parts, Quote(old)))
    text = new_wording(reader, preposition)
    with reader.leaving(preposition):
        place = targets.located(reader, place)
    return Replacement(place, text)


def deletions(reader: Reader) -> Steps:
    reader.take("out")
    with reader.leaving("from|in"):
        places = reader.series(targets.target)
    last = places[-1]
    outer = Place(last.scope, last.parts[:-1])
    places = [
        p.within(outer) if len(p.parts) == 1 else p.within(Place(last.scope)) for p in places[:-1]
    ]
    places.append(last)
    if len(places) == 1 and (text := reader.attempt(_in_its_place)):
        return (Replace.one(last, text),)
    return (Delete(tuple(places)),)


def _in_its_place(reader: Reader) -> Payload:
    reader.expect("[,] and|,")
    if reader.take("(replace|replacing) [it|them] with"):
        return introduced_payload(reader)
    reader.expect("insert|inserting|put|putting|add|adding")
    is_said = reader.take(_IN_ITS_PLACE)
    text = introduced_payload(reader)
    if not is_said:
        reader.expect(_IN_ITS_PLACE)
    return text


def move_text(reader: Reader) -> Steps:
    place = targets.located_part(reader)
    match place:
        case Place(None, (Quote(text, is_bare=True),)) if (
            is_name(text.text) and not reader.in_context
        ):
            raise NoMatch  # it is a rule's title
    return (MoveText(place, targets.position(reader)),)


def renumbering(reader: Reader) -> Steps:
    reader.take(THE_OTHER_ITEMS)
    place = targets.located(reader, Place())
    reader.take(ACCORDINGLY)
    return (Renumber(place),)
