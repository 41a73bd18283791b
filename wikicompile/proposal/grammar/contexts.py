"""“In R, …” and “Amend R by …”: a place for the instructions that follow."""

from typing import Literal

from msgspec.structs import replace

from wikicompile.language.grammar import Rule, meanings, one_of, reads, wordings
from wikicompile.proposal.grammar import parts, rule_names, targets, text_actions
from wikicompile.proposal.grammar.basics import COLON, governed, order
from wikicompile.proposal.grammar.names import figure
from wikicompile.proposal.grammar.rule_names import IN_ORDER, THESE_RULES
from wikicompile.proposal.syntax.conditions import Exists
from wikicompile.proposal.syntax.instructions import (
    BoardInstruction,
    CreateRule,
    Delete,
    Doubt,
    Either,
    For,
    If,
    Insert,
    Instruction,
    Otherwise,
    Rename,
    Repeal,
    Replace,
    Replacement,
    Steps,
    Within,
    nodes,
)
from wikicompile.proposal.syntax.places import (
    Mentioned,
    Name,
    Named,
    Payload,
    Place,
    RulePosition,
    RuleRef,
    Scope,
)

Pace = Literal["in order", "at once", "as one"]

THESE_CHANGES = (
    "(do|doing|make|making|apply|applying|perform|performing) [all of] the following"
    " [[rule] changes|amendments|edits] [to (its text|the ruleset|the board)]"
)
pace: Rule[Pace] = meanings(
    {
        IN_ORDER: "in order",
        r"[,|\(] (simultaneously|at the same time|all at once) [,|\)]": "at once",
        r"[,|\(] as a single (amendment|change|edit) [,|\)]": "as one",
    }
)


def leaves_context(step: Instruction) -> bool:
    """“In R, …, and create a rule”: that one is not in R."""
    is_new_rule = isinstance(step, CreateRule) and not step.is_subrule
    return is_new_rule or isinstance(step, BoardInstruction)


def _ignores_context(steps: Steps) -> bool:
    is_text = all(isinstance(step, Replace | Delete | Insert) for step in steps)
    scopes = (place.scope for place in nodes(steps, Place))
    return is_text and all(scope and Mentioned("context") not in scope.rules for scope in scopes)


def _within(place: Place, steps: Steps) -> Steps | None:
    first, *others = steps
    if any(map(leaves_context, others)):
        return None
    if isinstance(first, CreateRule) and first.position is None:
        first = replace(first, position=RulePosition("end", Mentioned("context")))
    if isinstance(first, Either):  # a reading that makes nothing of “In R” drops those words
        heeding = tuple(each for each in first.readings if not _ignores_context(each))
        first = Either(heeding or first.readings)
    return (Within(place, (first, *others)),)


@reads("(throughout|across) <scope>", scope=rule_names.scope)
def _throughout(scope: Scope) -> Place:
    return Place(replace(scope, throughout=True))


def _in(place: Place, steps: Steps) -> Steps | None:
    """In “In R, rename it”, “it” is not R."""
    is_of_it = any(each.rule == Mentioned("it") for each in nodes(steps[:1], Rename))
    return (
        None
        if is_of_it or Mentioned("it") in nodes(tuple(nodes(steps[:1], Repeal)), Mentioned)
        else _within(place, steps)
    )


def _at(place: Place, steps: Steps) -> Steps | None:
    """“To R, add …” and “From R, remove …”: the place is the verb's own."""
    is_on_text = not any(nodes(steps[:1], BoardInstruction | Within | For | Repeal | Rename))
    return _within(place, steps) if is_on_text or any(nodes(steps[:1], Either)) else None


in_context: Rule[Steps] = one_of(
    wordings(
        "<place> <steps>",
        make=_in,
        place=one_of(_throughout, wordings("(in|under|within) <place>", place=targets.container)),
        steps=governed,
    ),
    wordings("(from|to) <place> <steps>", make=_at, place=targets.container, steps=governed),
)

_ADDED_OR_REPLACED = Doubt(
    "this does not say whether the text is added, or replaces what is there",
    "Say “to read”, or “by appending”.",
)
_AS_FOLLOWS = "[,] (as follows|thus|thusly|in the following (way|ways|manner))"
_amended = one_of(
    targets.container, figure.into(lambda number: Place.of(Named(number=number, noun="rule")))
)
_AMEND = "amend update change rewrite"
order(
    _AMEND,
    f"<place> ^ ([,] by [by]|[,] to|(so|such) that|{_AS_FOLLOWS}|,|{COLON}) <steps>",
    place=_amended,
    steps=governed,
)(_within)
order(
    "make",
    "the following (changes|amendments|edits) (to|in) <place> <steps>",
    place=_amended,
    steps=governed,
)(_within)
order(
    "make",
    f"the following (replacements|substitutions) [(in|to) <place>] [{COLON}] <steps>",
    place=targets.container,
    steps=text_actions.listed_replacements,
)(lambda steps, place=Place(): _within(place, steps))


@order(
    _AMEND,
    f"({THESE_RULES}) [{IN_ORDER}] by <steps> <found>",
    steps=governed,
    found=rule_names.listed_rules,
)
def _listed_after(steps: Steps, found: tuple[RuleRef, ...]) -> Steps | None:
    return _within(Place.of(*found), steps)


def _place_first(verbs: str, objects: Rule[Steps]) -> None:
    """“Remove from R the words …”."""
    order(
        verbs, "[,] (in|from|within) <place> [,] <steps>", place=targets.container, steps=objects
    )(_within)


_place_first("remove", text_actions.deletions)
_place_first("replace", text_actions.replacements_with)
_place_first("change", text_actions.replacements_to)


@order(
    "amend update change",
    f"<place> ^ ({_AS_FOLLOWS}) <text>",
    "<place> ^ <text>",
    place=targets.container,
    text=parts.announced,
)
def _unsaid(place: Place, text: Payload) -> Steps | None:
    if not text.is_block and place.parts:
        return None
    return (_ADDED_OR_REPLACED,)


@order(
    "update",
    "<place> ^ with <text>",
    place=targets.container,
    text=parts.introduced,
)
def _update_with(place: Place, text: Payload) -> Steps | None:
    return (_ADDED_OR_REPLACED,)


@order(
    _AMEND,
    "<place> (to [read]|as) [the following [text]|follows|as follows]"
    r" (\(|,) (or [,] if it (does not|doesn't) exist [,] create it [with this text]"
    r"|creating it if (necessary|it (does not|doesn't) exist)) [\)] <text>",
    place=targets.whole_rule,
    text=parts.introduced,
)
def _rewriting_or_creating(place: Place, text: Payload) -> Steps | None:
    match place:
        case Place(Scope((Named(Name() as title, None),)), ()):
            rewriting = If(Exists(place), (Replace((Replacement(place, text),)),), title)
            return rewriting, Otherwise((CreateRule(None, text),))
    return None
