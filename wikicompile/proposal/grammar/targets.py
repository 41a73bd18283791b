"""Pieces of text with where they are, and positions beside them."""

from typing import NamedTuple

from msgspec.structs import replace

from wikicompile.language.grammar import (
    Recursive,
    Rule,
    meaning,
    meanings,
    one_of,
    reads,
    wordings,
)
from wikicompile.proposal.grammar import parts, rule_names
from wikicompile.proposal.grammar.basics import COLON, ordinal
from wikicompile.proposal.grammar.names import noun, proper_name
from wikicompile.proposal.grammar.parts import TEXT, How, part
from wikicompile.proposal.grammar.rule_names import scope
from wikicompile.proposal.layout.payloads import payload, quotation
from wikicompile.proposal.syntax.places import (
    Counted,
    Echo,
    Edge,
    It,
    Matching,
    Mentioned,
    Name,
    Named,
    Part,
    Payload,
    Place,
    Position,
    Quote,
    Scope,
    Unit,
    Which,
    is_delimited,
)

INSIDE = "in|of|from|within|inside|under"
_APPEARS = "(it|they) (appears|appear|occurs|occur)"
_ITS = Scope((Mentioned("it"),))

container: Recursive[Place] = Recursive()  # what follows “in” or “to”


class Where(NamedTuple):
    """What follows a part: the place that it is in, and which of its matches are meant."""

    outer: Place = Place()
    which: Which = None
    times: int | None = None


_nth_time = wordings(
    rf"[only] the <nth> time [that] {_APPEARS}", "(at|in) its <nth> occurrence", nth=ordinal
)
_how_often: Rule[Where] = one_of(
    _nth_time.into(lambda nth: Where(which=nth)),
    meanings(
        {
            "(wherever|everywhere|each time|every time|[in] (each|every) (place|case)"
            f"|in all (places|cases|instances)) [[that|where] {_APPEARS}]|throughout": Where(
                which="all"
            ),
            f"(both times|in both (places|cases|instances)) [[that|where] {_APPEARS}]": Where(
                which="all", times=2
            ),
        }
    ),
)


@reads(
    rf"&([,] <often>|\( <often> \)|[,] ({INSIDE}) <outer>|[,] (throughout|across) <wide>)",
    often=_how_often,
    outer=container,
    wide=scope,
)
def where(
    often: Where | None = None, outer: Place | None = None, wide: Scope | None = None
) -> Where | None:
    if wide:
        return None if outer or often else Where(Place(replace(wide, throughout=True)))
    return (often or Where())._replace(outer=outer or Place()) if often or outer else None


def located(place: Place, *wheres: Where | None) -> Place | None:
    """The place with what is said of it, or None if that cannot all be so."""
    for outer, which, count in filter(None, wheres):
        if place.is_anchored and outer != Place():
            return None
        if which:
            match place.parts:
                case (*others, Quote(which=None) as quote):
                    place = replace(
                        place, parts=(*others, replace(quote, which=which, count=count))
                    )
                case (*_, Quote(which="all") | Matching(which="all")) if (
                    which == "all" and not count
                ):
                    pass
                case _:
                    return None
        place = place.within(outer)
    return place


@reads("[<its>] <part> [<where>]", its=meaning("its", _ITS), part=part, where=where)
def _part(part: Part, its: Scope | None = None, where: Where | None = None) -> Place | None:
    return located(Place(its, (part,)), where)


@reads(
    f"the <unit> ({INSIDE}) <outer> <how> [,] [the ({TEXT})] [{COLON}] <text>",
    unit=parts.one_unit,
    outer=container,
    how=parts.how,
    text=payload,
)
def _split(unit: Unit, outer: Place, how: How, text: Payload) -> Place:
    """“The paragraph of rule R that begins …”."""
    return Place(None, (Matching(unit, how, (text,)),)).within(outer)


@reads(
    f"(the following|this|these) [{TEXT}|<unit>] ({INSIDE}) <outer> [{COLON}] <text>",
    unit=parts.any_unit,
    outer=container,
    text=payload,
)
def _fronted(outer: Place, text: Payload, unit: Unit | None = None) -> Place:
    """“The following sentence from rule R: …”, where the rule comes before the words."""
    return Place(None, (Quote(text, None, unit),)).within(outer)


@reads("<name> [<kind>] (from|in) <outer>", name=parts.entry_name, kind=noun, outer=container)
def _entry(name: Payload, outer: Place, kind: Name | None = None) -> Place | None:
    """A name, which the list or table that comes next shows to be an entry."""
    is_quoted = is_delimited(name)
    match outer.parts:
        case (*others, Counted("list" | "table" as unit) as whole) if kind or not is_quoted:
            entry = Matching("item" if unit == "list" else "row", "called", (name,), kind=kind)
            return Place(
                outer.scope, (*others, replace(whole, subject=whole.subject or kind), entry)
            )
    return None


@reads(
    "the <title> <unit> [<where>]",
    "the <category> <title>",
    title=proper_name,
    unit=meanings({"table": "table", "list|category": "list"}),
    category=meaning("category", "list"),
    where=where,
)
def _by_title(
    title: Name, unit: Unit = "list", category: Unit = "list", where: Where | None = None
) -> Place | None:
    """“The Attributes table”: the one in the rule of that title, unless another is named."""
    if where:
        return located(Place(None, (Counted(unit, subject=title),)), where)
    return Place(Scope((Named(title),)), (Counted(unit),))


@reads("<scope> (' s <inner>|[,] <number>)", scope=scope, inner=part, number=parts.numbered)
def _rule_first(
    scope: Scope, inner: Part | None = None, number: Part | None = None
) -> Place | None:
    found = inner or number
    return Place(scope, (found,)) if found else None


piece: Rule[Place] = one_of(_part, _split, _fronted, _entry, _by_title, _rule_first)
target: Rule[Place] = one_of(piece, meaning("it", Place(None, (It(may_be_words=True),))))

_TEXT_OF = (
    "([all [of]] the [entire|whole|full|existing|current] (text|body|wording|contents|content)"
    "|the (entirety|whole))"
)
whole_text: Rule[Place] = one_of(
    wordings(
        f"{_TEXT_OF} (of|in) <scope>", "<scope> ' s (text|wording|body)", make=Place, scope=scope
    ),
    meaning("[all [of]] its [entire|whole|full] (text|wording|contents|body)", Place(_ITS)),
    meaning(
        "the (entire|whole|full) (text|contents|rule)|all [of] the text",
        Place.of(Mentioned("context")),
    ),
)


def _described(place: Place) -> Place | None:
    """Here a quotation is a title, unless it is a sentence or a noun says that it is text."""
    match place.parts[-1]:
        case Quote(text, None, None) if not text.is_block and len(text.text.split()) < 6:
            return None
        case Echo():
            return None
    return place


whole_rule: Rule[Place] = scope.into(lambda found: None if found == _ITS else Place(found))
container.define(
    one_of(
        whole_rule,
        whole_text,
        meaning("it", Place(None, (It(may_be_words=False),))),
        piece.into(_described),
    )
)


@reads("between <two> [<where>]", two=parts.the_two, where=where)
def _between(two: tuple[Part, Part], where: Where | None = None) -> Position | None:
    first, second = (located(Place(None, (each,)), where) for each in two)
    return Position("after", first, second) if first and second else None


_list_items = wordings(
    "the [list] items [<where>]",
    make=lambda where=None: located(Place(None, (Counted("list"),)), where),
    where=where,
)
_FOLLOWED_BY = "[[,] (and|but) before <following>]"
_end: Rule[Edge] = rule_names.edge.into(lambda edge: edge if edge in ("start", "end") else None)
_side: Rule[Edge] = rule_names.edge.into(lambda edge: None if edge in ("start", "end") else edge)


def _position(edge: Edge, place: Place, following: Place | None = None) -> Position | None:
    if following and not (edge in ("after", "end") and place.parts):
        return None
    return Position(edge, place, following and following.within(Place(place.scope)))


position: Rule[Position] = one_of(
    _between,
    wordings(
        f"<edge> <place> {_FOLLOWED_BY}",
        make=_position,
        edge=_end,
        place=one_of(
            container, _list_items, quotation.into(lambda text: Place(None, (Quote(text),)))
        ),
        following=piece,
    ),
    wordings(
        f"<edge> <place> {_FOLLOWED_BY}",
        make=_position,
        edge=_side,
        place=one_of(target, _list_items),
        following=piece,
    ),
    wordings(
        "after (the|its) (existing|current) text [<where>]",
        make=lambda where=Where(): Position("end", where.outer),
        where=where,
    ),
    meanings(
        {
            "[immediately|directly] (thereafter|afterwards)": Position(
                "after", Place(None, (Echo("given"),))
            ),
            "(to|at|on) (the|its) [very] (end|bottom)": Position("end"),
            "(to|at) (the|its) [very] (start|beginning|top)": Position("start"),
        }
    ),
)
