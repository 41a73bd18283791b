"""Conditions that the game can answer."""

from typing import Literal

from wikicompile.language.arithmetic import Expression, Variable
from wikicompile.language.grammar import Rule, meaning, meanings, one_of, reads, series, wordings
from wikicompile.proposal.grammar import parts, rule_names, successors, targets
from wikicompile.proposal.grammar.basics import expression
from wikicompile.proposal.grammar.board_actions import as_type, variable
from wikicompile.proposal.grammar.names import new_name, proper_name
from wikicompile.proposal.grammar.rule_names import CALLED, SUBRULE
from wikicompile.proposal.grammar.spaces import is_bare_arithmetic, nouned_ids, spaces
from wikicompile.proposal.grammar.successors import Predicate
from wikicompile.proposal.grammar.targets import Where
from wikicompile.proposal.layout.payloads import payload
from wikicompile.proposal.syntax.conditions import (
    Combined,
    Comparator,
    Compare,
    Condition,
    Enacted,
    Exists,
    Linked,
    Not,
    Says,
    SpacesExist,
)
from wikicompile.proposal.syntax.instructions import Link
from wikicompile.proposal.syntax.places import (
    Containing,
    IdRange,
    It,
    Name,
    Named,
    Payload,
    Place,
    RuleRef,
    Spaces,
    Those,
)

_DOES_NOT = "(does|do) not|(doesn|don)'t|no longer"
_IS_NOT = "(is|are) not|(isn|aren)'t"
_THERE = "present|there|in the ruleset|a rule"
_exists = meanings(
    {
        (
            "[already|still|both|all|currently] (exists|exist) [already]"
            f"|(is|are) [already|still] ({_THERE})"
        ): True,
        (
            f"({_DOES_NOT}) [already|yet] (exist|exists) [already"
            f"|yet]|({_IS_NOT}) [already] ({_THERE})"
        ): False,
    }
)
_is = meanings({"is": True, _IS_NOT: False})
_does = meanings({"[already|still]": True, f"({_DOES_NOT}) [already|yet]": False})


def _holds(found: Condition, is_so: bool) -> Condition:
    return found if is_so else Not(found)


@reads(
    f"<noun> [{CALLED}] <title> [(of|in|under) <parent>]",
    noun=rule_names.rule_noun,
    title=new_name,
    parent=rule_names.rule,
)
def _some_rule(noun: rule_names.Noun, title: Name, parent: RuleRef | None = None) -> Condition:
    return Exists(Place.of(Named(title, parent=parent, noun=noun)))


_something: Rule[Condition] = one_of(
    _some_rule, nouned_ids.into(lambda ids: SpacesExist(ids) if len(ids) == 1 else None)
)
_there_is: Rule[Condition] = one_of(
    wordings(
        "<is_so> <found>",
        make=_holds,
        is_so=meanings(
            {
                "there (is|exists) [already] a|the ruleset [already] (contains|has) a": True,
                "there ((is|exists) no|(is not|isn't|does not exist) [already] a)": False,
            }
        ),
        found=_something,
    ),
    wordings("no <found> exists", make=lambda found: Not(found), found=_something),
    wordings(
        f"exactly one rule contains [the ({parts.TEXT})] <text>",
        make=lambda text: Exists(Place.of(Containing(text))),
        text=payload,
    ),
)

_PASSED = "enacted|adopted|passed|implemented"


@reads(
    f"([the|a] proposal [{CALLED}] <name>|[the] <name> [proposal]) <is_so>",
    name=proper_name,
    is_so=meanings(
        {
            f"(is|was|has [already] been) [already] ({_PASSED})": True,
            "[has] passed|passes|(has taken|took) effect": True,
            f"(is not|was not|has not [yet] been|isn't|wasn't|hasn't been) ({_PASSED})": False,
            "(did|does) not pass|(didn|doesn)'t pass|has not (passed|taken effect)": False,
            "[has] failed|fails|(is|was) rejected": False,
        }
    ),
)
def _fate(name: Name, is_so: bool) -> Condition | None:
    return None if name.text.lower().startswith("proposal ") else _holds(Enacted(name), is_so)


@reads("<subject> <is_so> <said>", subject=spaces, is_so=_does, said=successors.predicates)
def _linked(subject: Spaces, is_so: bool, said: tuple[Predicate, ...]) -> Condition | None:
    match successors.predicated(subject, said):
        case (Link("add", (source,), (target,)),) if not (
            isinstance(source, IdRange) or isinstance(target, IdRange)
        ):
            return _holds(Linked(source, target), is_so)
    return None


def _is_one(found: Spaces) -> bool:
    if isinstance(found, Those):
        return not found.is_plural
    return isinstance(found, tuple) and len(found) == 1 and not isinstance(found[0], IdRange)


@reads(
    "<found> <is_so>",
    found=spaces,
    is_so=_exists,
)
def _spaces_exist(found: Spaces, is_so: bool) -> Condition | None:
    """Of several, “do not exist” may mean none of them, or not all."""
    return _holds(SpacesExist(found), is_so) if is_so or _is_one(found) else None


@reads(
    "[the type of] <found> <is_so> <type>",
    found=one_of(spaces, variable.into(lambda name: (Variable(name),))),
    is_so=one_of(_is, meanings({"has": True, f"({_DOES_NOT}) have": False})),
    type=as_type,
)
def _of_type(found: Spaces, is_so: bool, type: Name) -> Condition | None:
    is_named = len(type.text) > 1 and not type.text.islower()
    return _holds(SpacesExist(found, type), is_so) if is_named and _is_one(found) else None


_sign: Rule[Comparator] = meanings(
    {"=|= =|equals": "=", "<": "<", ">": ">", "< =|≤": "<=", "> =|≥": ">="}
)
_comparator: Rule[Comparator] = one_of(
    _sign,
    meanings(
        {
            "equal to": "=",
            "(less|smaller|lower) than|below": "<",
            "(greater|more|larger|higher) than|above": ">",
            "at most|less than or equal to": "<=",
            "at least|greater than or equal to": ">=",
            "divisible by|a multiple of": "divides",
        }
    ),
)
Test = tuple[Comparator, Expression]
_test: Rule[Test] = one_of(
    wordings(
        "<how> <right>", make=lambda how, right: (how, right), how=_comparator, right=expression
    ),
    meanings({"even": ("divides", 2), "positive": (">", 0), "negative": ("<", 0)}),
)


@reads(
    "<left> <is_so> <tests>",
    "<left> <is_so> between <low> and <high>",
    left=expression,
    is_so=_is,
    tests=series(_test, "and|but"),
    low=expression,
    high=expression,
)
def _comparison(
    left: Expression,
    is_so: bool = True,
    tests: tuple[Test, ...] = (),
    low: Expression = 0,
    high: Expression = 0,
) -> Condition | None:
    if tests[1:] and not is_so:
        return None  # the “not” may be of the first alone
    if isinstance(low, int) and isinstance(high, int):
        low, high = sorted((low, high))
    each = tuple(Compare(left, *test) for test in tests or ((">=", low), ("<=", high)))
    return _holds(Combined("all", each) if each[1:] else each[0], is_so)


@reads(
    "<left> <is_so> [equal to] <values>",
    left=expression,
    is_so=one_of(_is, meanings({"=|equals": True, f"! =|≠|({_DOES_NOT}) equal": False})),
    values=series(expression, ", [or]|or"),
)
def _one_among(left: Expression, is_so: bool, values: tuple[Expression, ...]) -> Condition | None:
    if any(map(is_bare_arithmetic, values)):
        return None  # “2-4”, “1 mod 3”
    each = tuple(Compare(left, "=", value) for value in values)
    return _holds(Combined("any", each) if each[1:] else each[0], is_so)


@reads("<left> <is_so> odd", left=expression, is_so=_is)
def _odd(left: Expression, is_so: bool) -> Condition:
    return _holds(Compare(left, "divides", 2), not is_so)


_it = meaning("it|they|such a rule", Place(None, (It(may_be_words=True),)))


@reads(
    "<place> <is_so>",
    place=one_of(targets.container, _it),
    is_so=_exists,
)
def _rule_exists(place: Place, is_so: bool) -> Condition | None:
    is_several = place.scope is not None and len(place.scope.rules) > 1
    if place.parts == (It(may_be_words=False),) or (is_several and not is_so):
        return None
    return _holds(Exists(place), is_so)


@reads(
    "<place> <is_so> [<where>]",
    place=targets.target,
    is_so=meanings(
        {
            "[already|still] (appears|occurs)|is [already|still] present": True,
            f"({_DOES_NOT}) [already] (appear|occur|appears|occurs)|({_IS_NOT}) present": False,
        }
    ),
    where=targets.where,
)
def _text_exists(place: Place, is_so: bool, where: Where | None = None) -> Condition | None:
    found = targets.located(place, where)
    return _holds(Exists(found), is_so) if found else None


@reads(
    "<place> <is_so> <how> <text>",
    place=targets.container,
    is_so=_does,
    how=meanings(
        {
            "(ends|end) (with|in)": "ends",
            "reads|read|says|say": "reads",
            "contains|contain|includes|include|mentions|mention": "contains",
        }
    ),
    text=parts.introduced,
)
def _says(
    place: Place, is_so: bool, how: Literal["reads", "contains", "ends"], text: Payload
) -> Condition | None:
    is_several = place.scope is not None and len(place.scope.rules) > 1
    return None if is_several else _holds(Says(place, how, text), is_so)


@reads(f"<place> <is_so> ({CALLED}) <name>", place=targets.container, is_so=_is, name=new_name)
def _is_called(place: Place, is_so: bool, name: Name) -> Condition:
    return _holds(Says(place, "title", Payload(name.text, name.span)), is_so)


@reads(
    f"<parent> <is_so> (has|have) a ({SUBRULE}) [{CALLED}] <title>",
    parent=rule_names.rule,
    is_so=_does,
    title=new_name,
)
def _has_subrule(parent: RuleRef, is_so: bool, title: Name) -> Condition:
    return _holds(Exists(Place.of(Named(title, parent=parent, noun="subrule"))), is_so)


_signed: Rule[Condition] = wordings(
    "<left> <comparator> <right>", make=Compare, left=expression, comparator=_sign, right=expression
)
_simple: Rule[Condition] = one_of(
    _signed,
    _there_is,
    _fate,
    _linked,
    _comparison,
    _one_among,
    _odd,
    _rule_exists,
    _spaces_exist,
    _of_type,
    _text_exists,
    _says,
    _is_called,
    _has_subrule,
    meaning("present", Exists(Place(None, (It(may_be_words=True),)))),
)
condition: Rule[Condition] = one_of(
    series(_simple, "[,] and [if]").into(
        lambda each: Combined("all", each) if each[1:] else each[0]
    ),
    series(_simple, "[,] or [if]").into(lambda each: Combined("any", each) if each[1:] else None),
)
