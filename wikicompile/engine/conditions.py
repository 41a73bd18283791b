"""Decides a condition from the game, or refuses to."""

import operator
from collections.abc import Callable, Container

from wikicompile.diagnostics import Refusal
from wikicompile.engine.board_edits import ids_of, present, undefined_type
from wikicompile.engine.locate import locate
from wikicompile.engine.lookup import area_of
from wikicompile.engine.run import Run
from wikicompile.language.arithmetic import evaluate
from wikicompile.language.wording import quoted
from wikicompile.proposal.instructions import (
    Combined,
    Comparator,
    Compare,
    Condition,
    Enacted,
    Exists,
    Linked,
    Not,
    Reads,
    SpacesExist,
    Undecidable,
)
from wikicompile.proposal.places import Place, Previous, Scope
from wikicompile.wikitext.inline import Shown, name_key

_COMPARISONS: dict[Comparator, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "divides": lambda left, right: left % right == 0 if right else left == 0,
}
_HINT = "Rule that it holds, or that it fails."


def decide(run: Run, condition: Condition, enacted: Container[str]) -> bool:
    match condition:
        case Compare(left, comparator, right):
            values = evaluate(left, run.variables), evaluate(right, run.variables)
            return _COMPARISONS[comparator](*values)
        case Not(inner):
            return not decide(run, inner, enacted)
        case Combined(needs, conditions):
            answers = (decide(run, each, enacted) for each in conditions)
            return all(answers) if needs == "all" else any(answers)
        case Exists(place):
            return _exists(run, place)
        case SpacesExist():
            return _spaces_exist(run, condition)
        case Linked(source, target):
            (first,), (second,) = present(run, (source,)), present(run, (target,))
            return second in run.board.spaces[first].successors
        case Reads():
            return _reads(run, condition)
        case Enacted(name) if name_key(name.text) in enacted:
            run.consulted.add(name.text)
            return True
        case Enacted(name):
            message = f"neither this run nor the log has a proposal {quoted(name.text)}"
            raise Refusal("undecided", message, _HINT, name.span)
        case Undecidable(words):
            raise Refusal("undecided", "only a person can judge this condition", _HINT, words.span)


def _exists(run: Run, place: Place) -> bool:
    """A near miss may be a slip of the author's, so it is no proof of absence."""
    try:
        locate(area_of(run, place))
    except Refusal as refusal:
        code = refusal.diagnostic.code
        if code == "ambiguous" and place.parts:
            return True
        is_absent = code == ("missing-text" if place.parts else "missing-rule")
        names_nothing = place.scope in (None, Scope((Previous(),))) and run.previous is None
        if not is_absent or (names_nothing and code == "missing-rule"):
            raise
        if refusal.near_misses and not place.parts:
            message = f"{refusal.diagnostic.message}, but one is nearly"
            hint = f"{refusal.diagnostic.hint} {_HINT}"
            raise Refusal("undecided", message, hint, refusal.span, refusal.near_misses) from None
        if place.scope and not place.parts:
            run.previous = place.scope.rules[0]
        return False
    return True


def _spaces_exist(run: Run, condition: SpacesExist) -> bool:
    if condition.type is None:
        ids = ids_of(run, condition.spaces)
        return bool(ids) and all(id in run.board.spaces for id in ids)
    key = name_key(condition.type.text)
    fits = [name_key(run.board.spaces[id].type) == key for id in present(run, condition.spaces)]
    if not any(fits) and run.definitions.type(condition.type.text) is None:
        raise undefined_type(run, condition.type)
    return all(fits)


def _reads(run: Run, condition: Reads) -> bool:
    found = locate(area_of(run, condition.place))
    if condition.how == "title":
        return all(name_key(each.rule.title) == name_key(condition.text.text) for each in found)
    wanted = Shown(condition.text.text).words
    start = -len(wanted) if condition.how == "ends" else 0
    return all(Shown(each.text).words[start:] == wanted for each in found)
