"""Create, repeal, rename and move rules."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from wikicompile.diagnostics import Span
from wikicompile.language.grammar import (
    Rule,
    cued,
    meaning,
    meanings,
    one_of,
    reads,
    series,
    spanned,
    wordings,
)
from wikicompile.language.wording import is_name
from wikicompile.proposal.grammar import rule_names
from wikicompile.proposal.grammar.basics import AND, COLON, joined, order
from wikicompile.proposal.grammar.names import delimited_name, figure, new_name
from wikicompile.proposal.grammar.parts import READING, announced, given_again
from wikicompile.proposal.grammar.rule_names import (
    CALLED,
    RULE,
    SUBRULE,
    SUBRULES,
    rank,
    rule,
    rule_position,
    rules,
)
from wikicompile.proposal.syntax.instructions import CreateRule, MoveRules, Rename, Repeal, Steps
from wikicompile.proposal.syntax.places import (
    Mentioned,
    Name,
    Named,
    RulePosition,
    RuleRef,
    Scope,
    WholeRuleset,
    Wording,
)

_WITH_TEXT = (
    "[,] [and] (with|containing|having|give it|giving it|and) [the [the]|this] [following]"
    " ([rule|rules|full] text|content|contents|wording|body) [as follows|of]"
    "|. (give it (the following|this) text|its text (is|reads) [as follows|the following])"
    "|[,] [and] whose (text|content|wording) (is|reads) [as follows|the following]"
    "|[,] (with|containing) the following|[,] to read [as follows]"
)
_text: Rule[Wording] = one_of(
    wordings(
        rf"[{_WITH_TEXT}] [[,] [and] ({READING})] [[,|\(] in full [\)]] <text>", text=announced
    ),
    wordings("[,] with <text>", text=given_again),
)
_title = wordings(
    f"([,] [and] ({CALLED}|title|with title) [:]|(.|, [and]|and) (call|name|title) it) <title>",
    title=new_name,
)
_unannounced_title = wordings(
    "[,|:] <title>",
    make=lambda title: title if is_name(title.text) or len(title.text.split()) < 4 else None,
    title=new_name,
)
# In the ways that games which rank their rules write it.
_power: Rule[str] = wordings(
    r"[,] [and] [of|with|at] [a] (power|p|ai) [=|-|of] <number>",
    r"\( (power|p|ai) [=|-|of] <number> \)",
    make=lambda number: f"power {number.text}",
    number=figure,
)
_where = wordings("[,] <position>", position=one_of(rule_position, rule_names.inside))


class Kind(NamedTuple):
    """What “a new dynastic rule” says of a rule."""

    is_subrule: bool
    section: RuleRef | None = None
    title: Name | None = None
    power: str | None = None


@reads(
    "[(the following|this) [text] as] [,] [a|an|another|the [following]|this] [new] [<power>]"
    " [<title>|<section>] <noun>",
    power=_power,
    title=delimited_name,
    section=one_of(rule_names.section_name, meaning("top [-] level", WholeRuleset())),
    noun=meanings({"rule|section": False, SUBRULE: True}),
)
def _kind(
    noun: bool,
    section: RuleRef | None = None,
    title: Name | None = None,
    power: str | None = None,
) -> Kind:
    return Kind(noun, section, title, power)


def _placed(kind: Kind, *given: tuple[RulePosition, Span] | None) -> list[RulePosition | None]:
    """“A subrule of P, after S”: S is looked for under P. Gives no reading where two disagree."""
    positions = [position for position, _ in sorted(filter(None, given), key=lambda p: p[1])]
    if kind.section:
        positions.insert(0, RulePosition("end", kind.section))
    if len(positions) > 1:
        positions = [each for each in positions if each != RulePosition("end", WholeRuleset())]
    match positions:
        case []:
            return [RulePosition("end", WholeRuleset()) if kind.section else None]
        case [only]:
            return [only]
        case [RulePosition("end", outer), RulePosition(_, Named(parent=None) as inner) as near]:
            return [
                near
                if inner.noun == "section"
                else replace(near, rule=replace(inner, parent=outer))
            ]
    return []


_SLOTS = "&(<title>|<text>|<where>|<nearby>|<power>)"
_CREATION = dict(
    kind=_kind,
    title=spanned(one_of(_title, _unannounced_title)),
    text=spanned(_text),
    where=spanned(_where),
    nearby=spanned(_where),
    power=_power,
)


def _creation(
    kind: Kind,
    title: tuple[Name, Span] | None = None,
    text: tuple[Wording, Span] | None = None,
    where: tuple[RulePosition, Span] | None = None,
    nearby: tuple[RulePosition, Span] | None = None,
    power: str | None = None,
) -> list[Steps]:
    name = kind.title or (title and title[0])
    if (
        not (name and text)
        or (kind.title and title)
        or (nearby and not (where and where[1] < nearby[1]))
    ):
        return []
    is_announced = title is None or title[1].start < name.span.start - 2
    if title and not is_announced and text[1] < title[1]:
        return []  # a bare quotation after the text is not its title
    return [
        (
            CreateRule(
                name,
                text[0],
                position,
                kind.is_subrule,
                power or kind.power,
                kind.section is not None and not kind.is_subrule,
            ),
        )
        for position in _placed(kind, where, nearby)
    ]


_new_rule: Rule[Steps] = wordings(f"[<where>] <kind> {_SLOTS}", make=_creation, **_CREATION)


@order("add create append insert make", "<new>", new=series(_new_rule, AND))
def _new_rules(new: tuple[Steps, ...]) -> Steps | None:
    """A place that is given for one of them may be meant for all."""
    rules = [step for step in joined(new) if isinstance(step, CreateRule)]
    is_placed = {
        rule.position is not None for rule in rules if rule.is_subrule == rules[0].is_subrule
    }
    return joined(new) if len(is_placed) == 1 else None


order("add create", f"<kind> {_SLOTS} ^ {_SLOTS}", **_CREATION)(_creation)
fronted_creation: Rule[Steps] = cued(
    f"<where> [,] (add|append|insert|create|enact) <kind> {_SLOTS}", make=_creation, **_CREATION
)


@order("create add", f"it [as a [new] ({RULE})] <text>", text=_text)
def _creation_of_it(text: Wording) -> Steps:
    return (CreateRule(None, text),)


@order("give", "<parent> <new>", parent=rule, new=_new_rule)
def _endowment(parent: RuleRef, new: Steps) -> Steps | None:
    match new:
        case (CreateRule(position=None, is_subrule=True) as creation,):
            return (replace(creation, position=RulePosition("end", parent)),)
    return None


Fate = Literal["repeal", "promote"] | RulePosition

_theirs = meanings(
    {
        (
            f"[all [of]] its ({SUBRULES})|(any|all) ({SUBRULE}"
            f"|{SUBRULES}) ((within|of|under) it|it has)"
        ): False,
        f"[all [of]] their ({SUBRULES})|(any|all) ({SUBRULE}|{SUBRULES}) [thereof]": True,
    }
)
_KEEPING = "[,] (but keep|but keeping|keeping|and keep|but not|and promote|promoting)"
_promotion = wordings("[as] <rank>", rank=rank)


def _fated(fate: Fate, *phrases: str, **holes: Rule[RulePosition]) -> Rule[tuple[bool, Fate]]:
    return wordings(
        *phrases, make=lambda theirs, to=None: (theirs, to or fate), theirs=_theirs, **holes
    )


_fate_of_subrules = one_of(
    _fated("repeal", r"[,|\(] (and|including|[along|together] with|as well as) <theirs> [\)]"),
    _fated(
        "promote",
        f"{_KEEPING} <theirs> [<to>]",
        "[,] and <theirs> (is|are) promoted [<to>]",
        "[,] ((and make|making) <theirs>|and <theirs> (become|becomes)) <to>",
        to=_promotion,
    ),
    _fated("promote", "[,] (and move|moving) <theirs> <to>", to=rule_position),
)
_REPEAL = "<found> [<fate>] ^ [entirely|in its entirety|in full] [<fate>]"


@order("repeal", _REPEAL, found=rules, fate=_fate_of_subrules)
def _repeal(found: tuple[RuleRef, ...], fate: tuple[bool, Fate] | None = None) -> Steps | None:
    if fate and len(found) > 1 and not fate[0]:
        return None  # “A and B and its subrules” does not say so of A's
    return (Repeal(found, fate and fate[1]),)


def _removed(found: tuple[RuleRef, ...], fate: tuple[bool, Fate] | None = None) -> Steps | None:
    """A bare “remove it” is read with the other things that “it” can be."""
    if (fate and len(found) > 1 and not fate[0]) or (found == (Mentioned("it"),) and not fate):
        return None
    return (Repeal(found, fate and fate[1], is_plain=False),)


order("remove", _REPEAL, found=rules, fate=_fate_of_subrules)(_removed)


@order("destroy", _REPEAL, found=rules, fate=_fate_of_subrules)
def _destruction(found: tuple[RuleRef, ...], fate: tuple[bool, Fate] | None = None) -> Steps | None:
    """“Destroy the Shop” is likelier to be about a thing in the game."""
    is_a_rule = rule_names.is_plainly_a_rule(Scope(found))
    return _removed(found, fate) if is_a_rule else None


def _rename(
    title: Name, rule: RuleRef = Mentioned("that rule"), old: Name | None = None
) -> Steps | None:
    if old is None:
        return (Rename(rule, title),)
    return (
        (Rename(replace(rule, title=old), title),)
        if isinstance(rule, Named) and not rule.title
        else None
    )


_NEW_TITLE = f"[from <old>] [,] (to [be|read]|as) [{COLON}] <title>"
_RENAMING = dict(rule=rule, old=new_name, title=new_name)
_HEADING = "(title|name|heading)"
_renaming: Rule[Steps] = wordings(f"[<rule>] {_NEW_TITLE}", make=_rename, **_RENAMING)
order("rename", "<each>", each=series(_renaming, AND))(lambda each: joined(each))
order("rename", f"<rule> ^ {_NEW_TITLE}", "<rule> ^ , <title>", **_RENAMING)(_rename)
order(
    "amend update change set",
    f"(the {_HEADING} of <rule>|<rule> ' s {_HEADING}|(its|the) {_HEADING}) ^ {_NEW_TITLE}",
    **_RENAMING,
)(_rename)


def _move(
    found: tuple[RuleRef, ...],
    to: tuple[RulePosition, Span],
    nearby: tuple[RulePosition, Span] | None = None,
) -> list[Steps]:
    return [(MoveRules(found, each),) for each in _placed(Kind(False), to, nearby) if each]


_MOVE = (
    f"<found> [[,] (and|with|along with) [all [of]] (its|their) ({SUBRULES}) [,]] ^ <to> [<nearby>]"
)
_SO_THAT = "so [that] (it|they) (is|are|becomes|become|comes|come)"
_MOVING = dict(
    found=rules,
    to=spanned(
        one_of(
            wordings(f"[{_SO_THAT}] <to>", to=rule_position),
            wordings(f"({_SO_THAT}|to become|to be) <to>", to=rank),
        )
    ),
    nearby=spanned(_where),
)
_moving: Rule[Steps] = wordings(_MOVE.replace("^", ""), make=_move, **_MOVING)
order("move", "<each>", each=series(_moving, AND))(lambda each: joined(each))
order("move", _MOVE, **_MOVING)(_move)


@order("make promote change", "<found> ^ <to>", found=rules, to=rank)
def _reranking(found: tuple[RuleRef, ...], to: RulePosition) -> Steps:
    return (MoveRules(found, to),)
