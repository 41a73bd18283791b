"""Replace, delete and move text: each a verb, a target, and a payload or a position."""

from collections.abc import Sequence

from msgspec.structs import replace

from wikicompile.language.grammar import Rule, meaning, one_of, reads, series, wordings
from wikicompile.proposal.grammar import parts, targets
from wikicompile.proposal.grammar.basics import AND, BECOMES, COLON, order, statement
from wikicompile.proposal.grammar.listings import enumerator, one_to_a_line
from wikicompile.proposal.grammar.names import figure
from wikicompile.proposal.grammar.parts import introduced, wording
from wikicompile.proposal.grammar.rule_names import is_plainly_a_rule
from wikicompile.proposal.grammar.targets import Where, located, target, where
from wikicompile.proposal.layout.payloads import quotation
from wikicompile.proposal.syntax.instructions import (
    Delete,
    MoveText,
    Renumber,
    Replace,
    Replacement,
    Steps,
)
from wikicompile.proposal.syntax.places import (
    It,
    Mentioned,
    Part,
    Payload,
    Place,
    Position,
    Quote,
    Scope,
    Wording,
)
from wikicompile.proposal.verbs import active

THE_OTHER_ITEMS = (
    "[the|its|all] [remaining|subsequent|following|other|later]"
    " (list|items|list items|entries|steps|rest) [of the list|in the list]"
)
ACCORDINGLY = "accordingly|appropriately|as (needed|necessary|appropriate)|consecutively"
_IN_FULL = r"[[,|\(] in (full|whole|[its] entirety) [\)|,]]"
_TO_READ = (
    "to [instead] (read|say|state|be)"
    "|(so [that]|such that) [instead] (it|they) [instead|now] (reads|read|says|states)"
)
_CONTEXT = Scope((Mentioned("context"),))

_figure: Rule[Payload] = figure.into(lambda name: Payload(name.text, name.span))
_number: Rule[Place] = wordings(
    "[the] [number] <number> [<where>]",
    make=lambda number, where=None: located(Place(None, (Quote(number),)), where),
    number=_figure,
    where=where,
)


def _pair(
    old: Place, new: Wording, was: Payload | None = None, where: Where | None = None
) -> Replacement | None:
    place = located(replace(old, parts=(*old.parts, Quote(was))) if was else old, where)
    return Replacement(place, new) if place else None


def _pairs(preposition: str) -> Rule[Steps]:
    """One pair or several, run on or one to a line."""
    joint = f"{_IN_FULL} [,] ({preposition}|{_TO_READ}) {_IN_FULL}"
    pair: Rule[Replacement] = one_of(
        wordings(
            f"<old> [[,] from <was>] {joint} <new> [<where>]",
            make=_pair, old=target, was=introduced, new=wording, where=where,
        ),
        wordings((
        f"<old> {joint} <new>"
        " [<where>]"
), make=_pair, old=_number, new=_figure, where=where),
    )  # fmt: skip
    numbered = wordings(
        "[<label>] <pair>", make=lambda pair, label=None: pair, label=enumerator, pair=pair
    )
    listed = wordings(f"[the following] [{COLON}] <pairs>", pairs=one_to_a_line(pair))
    return one_of(series(numbered, AND), listed).into(_replacements)


def _replacements(pairs: tuple[Replacement, ...]) -> list[Steps]:
    return [
        (
            Replace(
                tuple(replace(pair, place=place) for pair, place in zip(pairs, places, strict=True))
            ),
        )
        for places in _shared([pair.place for pair in pairs])
    ]


def _shared(places: Sequence[Place]) -> list[tuple[Place, ...]]:
    """A place that is named once may hold for all that a verb names: whole, in part, or not."""
    said = [index for index, place in enumerate(places) if place.scope or place.parts[1:]]
    if not said or len(said) == len(places):
        return [tuple(places)]
    readings: list[list[Place]] = [[], [], []]
    for index, place in enumerate(places):
        nearest = next((each for each in said if each >= index), said[-1])
        lender = places[nearest]
        outers = [Place(lender.scope, lender.parts[:-1]), Place(lender.scope)]
        outers.append(Place(_CONTEXT) if nearest > index else outers[1])
        for reading, outer in zip(readings, outers, strict=True):
            reading.append(place if index in said else place.within(outer))
    return list(dict.fromkeys(map(tuple, readings)))


replacements_with, replacements_to = _pairs("with|by"), _pairs("to|into")
for _verbs, _rule in {
    "replace": replacements_with,
    "substitute": _pairs("with"),
    "swap": _pairs("for|out for"),
    "change set amend update": replacements_to,
    "rewrite": _pairs("to|as"),
}.items():
    order(_verbs, "<pairs>", pairs=_rule)(lambda pairs: pairs)
listed_replacements = _pairs("with|by|to|becomes|→|- >")


def _one_pair(old: Place, new: Wording, where: Where | None = None) -> Steps | None:
    return (Replace((pair,)),) if (pair := _pair(old, new, None, where)) else None


_PAIR = dict(old=target, new=wording, where=where)
order("replace", "<old> ^ (with|by) <new> [<where>]", **_PAIR)(_one_pair)
order("change amend update rewrite", f"<old> ^ (to|{_TO_READ}) <new> [<where>]", **_PAIR)(_one_pair)
order("substitute", "<new> ^ for <old> [<where>]", **_PAIR)(_one_pair)
order("make", "<old> (read|say) <new> [<where>]", **_PAIR)(_one_pair)
_NOW_READS = "(now|shall [now]) (reads|read|says)"
statement(f"<old> ({BECOMES}|{_NOW_READS}) <new> [<where>]", **_PAIR)(_one_pair)

_IN_ITS_PLACE = "(in (its|their) place|instead)"
order(
    "remove",
    f"[out] <old> ([,] and|,) (({active('replace')}) [it|them] with <new>"
    f"|({active('insert add')}) ({_IN_ITS_PLACE} <new>|<new> {_IN_ITS_PLACE})) [<where>]",
    **_PAIR,
)(_one_pair)


@order(
    "replace change",
    "<old> (with|by|to) <new> [,] respectively [<where>]",
    old=series(parts.part),
    new=series(quotation),
    where=where,
)
def _respectively(
    old: tuple[Part, ...], new: tuple[Payload, ...], where: Where | None = None
) -> Steps | None:
    places = list(filter(None, (located(Place(None, (each,)), where) for each in old)))
    if not len(places) == len(new) > 1:
        return None
    return (Replace(tuple(map(Replacement, places, new, strict=True))),)


def _rewriting(whole: Place, new: Wording) -> Steps:
    return (Replace((Replacement(whole, new),)),)


# A rule's whole text is replaced only where the sentence plainly says so.
_plain_rule = targets.whole_rule.into(
    lambda it: it if it.scope and is_plainly_a_rule(it.scope) else None
)
_it = meaning("it", Place(None, (It(may_be_words=False),)))
_any_whole = one_of(targets.whole_rule, targets.whole_text, _it)
_block = introduced.into(lambda text: text if text.is_block else None)
order(
    "amend update change set rewrite replace",
    f"<whole> ^ {_IN_FULL} [,] ({_TO_READ}) {_IN_FULL} <new>",
    whole=_any_whole,
    new=wording,
)(_rewriting)
order("rewrite", f"<whole> ^ {_IN_FULL} [,] [to|as|with] <new>", whole=_any_whole, new=wording)(
    _rewriting
)
order("make", "<whole> (read|say) <new>", whole=_any_whole, new=wording)(_rewriting)
statement(f"<whole> {_NOW_READS} <new>", whole=_any_whole, new=wording)(_rewriting)
for _verbs, _joint in {"replace": "with|by", "amend update change set": "to|into"}.items():
    _phrase = f"<whole> ^ {_IN_FULL} [,] ({_joint}) {_IN_FULL} <new>"
    order(_verbs, _phrase, whole=one_of(targets.whole_text, _plain_rule), new=wording)(_rewriting)
    order(_verbs, _phrase, whole=targets.whole_rule, new=_block)(_rewriting)


@order(
    "amend update change",
    "<old> ^ [,] from <was> [,] to <new>",
    old=targets.whole_rule,
    was=introduced,
    new=wording,
)
def _from_to(old: Place, was: Payload, new: Wording) -> Steps | None:
    return (Replace((pair,)),) if (pair := _pair(old, new, was)) else None


def _deletions(places: tuple[Place, ...]) -> list[Steps]:
    return [(Delete(each),) for each in _shared(places)]


deletions: Rule[Steps] = wordings(
    "[out] <places>", make=_deletions, places=series(one_of(target, targets.whole_text))
)
order("remove", "<steps> ^", steps=deletions)(lambda steps: steps)


@order("remove", "<place> ^ <where>", place=target, where=where)
def _deletion_from(place: Place, where: Where) -> Steps | None:
    return (Delete((found,)),) if (found := located(place, where)) else None


@order("move", "<place> ^ <position>", place=target, position=targets.position)
def _move(place: Place, position: Position) -> Steps:
    return (MoveText(place, position),)


@order("renumber", f"[{THE_OTHER_ITEMS}] [<where>] [{ACCORDINGLY}]", where=where)
def _renumbering(where: Where = Where()) -> Steps | None:
    return None if where.which else (Renumber(where.outer),)


@reads(
    "(wherever|everywhere [that]|each time [that]) <old> (appears|occurs|is used) [<where>]",
    old=targets.piece,
    where=where,
)
def _everywhere(old: Place, where: Where | None = None) -> Place | None:
    return located(old, Where(which="all"), where)


@statement(
    f"<old> , (({active('replace change')}) it (with|to) <new>|({active('remove')}) it)",
    old=one_of(_everywhere, wordings("where it (says|reads) <old>", old=targets.piece)),
    new=wording,
)
def _wherever(old: Place, new: Wording | None = None) -> Steps:
    return (Replace((Replacement(old, new),)) if new else Delete((old,)),)
