"""Add, append, prepend and insert: a payload and a position, in either order."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from wikicompile.language.grammar import (
    Rule,
    chain,
    cued,
    meaning,
    meanings,
    one_of,
    reads,
    said,
    series,
    spanned,
    wordings,
)
from wikicompile.proposal.grammar import parts, targets
from wikicompile.proposal.grammar.basics import cardinal, order, ordinal
from wikicompile.proposal.grammar.names import capitalised_name, noun
from wikicompile.proposal.grammar.parts import READING, TEXT
from wikicompile.proposal.grammar.text_actions import ACCORDINGLY, THE_OTHER_ITEMS
from wikicompile.proposal.layout.payloads import quotation
from wikicompile.proposal.syntax.instructions import Insert, Steps
from wikicompile.proposal.syntax.places import (
    Counted,
    Edge,
    Mentioned,
    Name,
    Payload,
    Place,
    Position,
    Scope,
    Unit,
    Wording,
)
from wikicompile.proposal.verbs import active

PARAGRAPH_BREAK = "\n\n"
_KINDS_OF_TEXT = "provision|exception|requirement|restriction|statement|note"
_NEW = "[new|additional|further|more|extra|separate]"


class Role(NamedTuple):
    """What a sentence says that the new text is to be."""

    unit: Unit | None = None
    number: int | None = None
    position: Position | None = None  # that “a new second paragraph” gives
    kind: Name | None = None  # of a list's entries: “two Obstacles”


@reads(
    "<nth> <unit> [(of|in) <outer>]",
    "<unit> <number> [(of|in) <outer>]",
    nth=ordinal,
    number=cardinal,
    unit=parts.one_unit,
    outer=targets.container,
)
def _nth_role(unit: Unit, nth: int = 0, number: int = 0, outer: Place = Place()) -> Role | None:
    """A new third follows the old second, and a new last follows the old last."""
    if not (nth := nth or number):
        return None
    if unit == "paragraph" and abs(nth) == 1:
        return Role(unit, 1, Position("start" if nth == 1 else "end", outer))
    anchor = nth - 1 if nth > 1 else nth
    place = Place(None, (Counted(unit, anchor, anchor, is_current=True),)).within(outer)
    return Role(unit, 1, Position("before" if nth == 1 else "after", place))


_unit: Rule[Unit] = one_of(parts.any_unit, meaning("definition", "definition"))
_as_role: Rule[Role] = wordings(
    f"[,] as [a|an|the|its [own]] {_NEW} <role>", role=one_of(_nth_role, _unit.into(Role))
)


@reads(
    f"[,] ((the [the]|this|these|a|an|another) [following] [<count>] {_NEW}"
    f"|<count> {_NEW}|new|following)"
    f" ({TEXT}|{_KINDS_OF_TEXT}|<unit>)",
    "[,] (the [the] following|this|these)",
    f"[,] (the following|these|<count>) {_NEW} <kind>",
    "[,] (a|an|this) new <kind>",
    count=cardinal,
    unit=_unit,
    kind=one_of(capitalised_name, noun),
)
def _announcement(
    unit: Unit | None = None, count: int | None = None, kind: Name | None = None
) -> Role | None:
    """“The following two sentences”, “a new bullet point”."""
    if kind and (kind.text.lower() in _NO_KINDS or kind.text.lower()[:-1] in _NO_KINDS):
        return None
    return Role("item" if kind else unit, count, None, kind) if unit or kind or not count else None


_NO_KINDS = frozenset(
    f"{TEXT}|{_KINDS_OF_TEXT}|paragraph|sentence|item|entry|entrie|bullet|point|step|line|section"
    "|subsection|definition".split("|")
)
_bare_entry: Rule[Payload] = capitalised_name.into(
    lambda name: None if " and " in name.text else Payload(name.text, name.span, is_bare=True)
)
_texts: Rule[tuple[Wording, ...]] = one_of(
    wordings(
        f"[[,] ({READING})|[,] with (the [following]|this) (text|wording)|,] <text>",
        make=lambda text: (text,),
        text=parts.announced,
    ),
    wordings("[:] <texts>", texts=series(one_of(quotation, _bare_entry))),
    wordings("(a|an) <mark>", make=lambda mark: (mark,), mark=parts.punctuation),
    spanned(said("a [new] paragraph break")).into(lambda it: (Payload(PARAGRAPH_BREAK, it[1]),)),
    parts.given_again.into(lambda echo: (echo,)),
)


class Beside(NamedTuple):
    """“Before the last one”, which is of the unit that is added."""

    edge: Edge
    nth: int


_SLOTS = (
    "&(<announced>|<texts>|<role>|[,] <position>|[,] (to|in|into"
    "|onto|within) <outer>|<beside>|<renumbers>)"
)
_HOLES = dict(
    announced=one_of(_announcement, wordings(f"[,] (a|an) {_NEW} <role>", role=_nth_role)),
    texts=_texts,
    role=_as_role,
    position=targets.position,
    outer=targets.container,
    beside=wordings(
        "[,] <edge> the <nth> one",
        make=Beside,
        edge=meanings({"before": "before", "after": "after"}),
        nth=ordinal,
    ),
    renumbers=said(
        rf"[,|\(] [and] [by] (renumber|renumbering) [{THE_OTHER_ITEMS}] [{ACCORDINGLY}] [\)]"
    ),
)


def _insertion(
    default: Edge | None,
    texts: tuple[Wording, ...] = (),
    announced: Role = Role(),
    role: Role = Role(),
    position: Position | None = None,
    outer: Place = Place(),
    beside: Beside | None = None,
    renumbers: bool = False,
) -> Steps | None:
    """`default` is where the verb itself says that text goes."""
    unit = role.unit or announced.unit
    if beside and unit:
        neighbour = Place(None, (Counted(unit, beside.nth, beside.nth),))
        role = role._replace(position=Position(beside.edge, neighbour))
    given = list(filter(None, [position, role.position, announced.position]))
    is_entry = unit in ("item", "row")
    if not texts or given[1:] or (beside and not unit):
        return None
    if not (given or default or outer.parts or is_entry):
        return None  # “insert” does not say where, as “append” does
    place = _inside(given[0] if given else Position(default or "end"), outer, announced.kind)
    if place is None or not _fit(texts, place, is_entry, announced):
        return None
    described = (_described(text, announced) if len(texts) == 1 else text for text in texts)
    return tuple(Insert(place, text, unit, renumbers) for text in described)


def _inside(position: Position, outer: Place, kind: Name | None) -> Position | None:
    if position.place.scope == Scope((Mentioned("it"),)) and outer.scope and not outer.parts:
        position = replace(position, place=Place(None, position.place.parts))  # “in R, after its …”
    if position.place.is_anchored and outer != Place():
        return None
    place, following = position.place.within(outer), position.followed_by
    if kind:
        match place.parts:
            case (*others, Counted("list" | "table") as whole):
                place = replace(
                    place, parts=(*others, replace(whole, subject=whole.subject or kind))
                )
            case _:
                return None
    return Position(position.edge, place, following and following.within(outer))


def _fit(texts: tuple[Wording, ...], position: Position, is_entry: bool, announced: Role) -> bool:
    """Several texts, and a bare name, can only be entries of a list."""
    last = position.place.parts[-1:]
    is_listed = any(isinstance(part, Counted) and part.unit == "list" for part in last)
    if any(isinstance(text, Payload) and text.is_bare for text in texts):
        return is_listed and position.edge == "end" and announced == Role()
    is_counted = announced.number in (None, len(texts))
    return len(texts) == 1 or ((is_listed or is_entry) and position.edge == "end" and is_counted)


def _described(text: Wording, announced: Role) -> Wording:
    return (
        replace(text, unit=announced.unit, count=announced.number)
        if isinstance(text, Payload)
        else text
    )


def _with_another(so_far: Steps, more: Steps) -> list[Steps]:
    """“A after B, and C after D in R”: the rule that is named last may hold for both."""
    last, first = so_far[-1], more[0]
    assert isinstance(last, Insert) and isinstance(first, Insert)
    if Place() in (last.position.place, first.position.place):
        return []
    scope = first.position.place.scope
    if last.position.place.is_anchored or scope is None:
        return [so_far + more]
    return [_in(so_far, each) + more for each in (scope, Scope((Mentioned("context"),)))]


def _in(steps: Steps, scope: Scope) -> Steps:
    return tuple(
        replace(step, position=_inside(step.position, Place(scope), None) or step.position)
        for step in steps
        if isinstance(step, Insert)
    )


_DEFAULTS: dict[str, Edge | None] = {"add append": "end", "prepend": "start", "insert": None}
for _verbs, _edge in _DEFAULTS.items():
    _one: Rule[Steps] = wordings(_SLOTS, make=partial(_insertion, _edge), **_HOLES)
    _each = chain(_one, wordings("(, [and]|and) <more>", more=_one), _with_another)
    order(_verbs, "<each>", each=_each)(lambda each: each)
    order(_verbs, f"(<announced> [<texts>]|<texts>) ^ {_SLOTS}", **_HOLES)(
        partial(_insertion, _edge)
    )

fronted_insertion: Rule[Steps] = cued(
    f"<position> [,] ({active('add append insert')}) {_SLOTS}",
    make=partial(_insertion, None),
    **_HOLES,
)


@order("extend", "<outer> ^ with <text>", outer=targets.container, text=parts.introduced)
def _extension(outer: Place, text: Payload) -> Steps:
    return (Insert(Position("end", outer), text, text.unit),)


@order("amend", "<outer> ^ with <text>", outer=targets.container, text=parts.introduced)
def _amendment_with(outer: Place, text: Payload) -> Steps | None:
    """It adds to a rule, a list or a table. Of a sentence or a quotation it might not."""
    if outer.parts and not (
        isinstance(last := outer.parts[-1], Counted) and last.unit in ("list", "table")
    ):
        return None
    return (Insert(Position("end", outer), text, text.unit, may_replace=True),)
