"""Decides a condition from the game, or refuses to. Not found is not the same as not there."""

import operator
import re
from collections.abc import Callable, Container
from typing import assert_never

from wikicompile.diagnostics import Refusal
from wikicompile.engine.edits.types import create_permanent
from wikicompile.engine.find.agreement import locate
from wikicompile.engine.find.lookup import Absent, Found, Missing, Repeated, Unknown, look
from wikicompile.engine.find.passage import Passage
from wikicompile.engine.find.rules import area_of
from wikicompile.engine.find.spaces import ids_of, of_type, present, refuse_feedback
from wikicompile.engine.run import Area, Run
from wikicompile.language.arithmetic import evaluate
from wikicompile.language.wording import quoted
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
    Undecidable,
)
from wikicompile.proposal.syntax.instructions import nodes
from wikicompile.proposal.syntax.places import (
    Containing,
    It,
    Matching,
    Mentioned,
    Named,
    Place,
    Quote,
)
from wikicompile.wikitext.inline import name_key, words_of
from wikicompile.wikitext.struck import in_force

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
        case Combined():
            return _combined(run, condition, enacted)
        case Exists(place):
            return _exists(run, place)
        case SpacesExist():
            return _spaces_exist(run, condition)
        case Linked(source, target):
            (first,), (second,) = present(run, (source,)), present(run, (target,))
            run.mentions = run.mentions.about("spaces")._replace(spaces=(), successors_of=(first,))
            return first in run.seen and second in run.seen[first].successors
        case Says():
            return _says(run, condition)
        case Enacted(name):
            if name_key(name.text) not in enacted:
                message = f"neither this run nor the log has a proposal {quoted(name.text)}"
                raise Refusal("undecided", message, _HINT, name.span)
            run.consulted.add(name.text)
            return True
        case Undecidable(words):
            raise Refusal("undecided", "only a person can judge this condition", _HINT, words.span)
        case _:
            assert_never(condition)


def _combined(run: Run, condition: Combined, enacted: Container[str]) -> bool:
    """After two rules or two spaces, “it” could be either."""
    before = run.mentions
    answers = (decide(run, each, enacted) for each in condition.conditions)
    holds = all(answers) if condition.needs == "all" else any(answers)
    things = {
        tuple(name.title and name.title.text for name in nodes(each.place, Named))
        for each in nodes(condition, Exists | Says)
        if any(nodes(each.place, Named))
    } | {each.spaces for each in nodes(condition, SpacesExist)}
    if run.mentions is not before and len(things) > 1:
        run.mentions = run.mentions.about()._replace(rules=(), spaces=())
    return holds


def _undecided(reason: Refusal, why: str) -> Refusal:
    if not why:
        return reason
    message, hint = f"{reason.diagnostic.message}, but {why}", f"{reason.diagnostic.hint} {_HINT}"
    return Missing(
        "undecided",
        message,
        hint,
        reason.span,
        reason.near_misses,
        subject=getattr(reason, "subject", ""),
    )


def _exists(run: Run, place: Place) -> bool:
    match look(lambda: area_of(run, place)):
        case Found(area):
            if not area.section and (
                gone := next(filter(run.definitions.is_void, area.rules), None)
            ):
                raise Refusal(
                    "undecided", f"{gone.path} is on the page, but may not be in force", _HINT
                )
            run.mentions = run.mentions.about("rule")
            for each in nodes(place, Containing):
                run.mentions = run.mentions._replace(quoted=each.text)
            return _holds_part(run, area, place) if area.parts else True
        case Absent(reason):
            named = run.mentions.rules if place.scope is None else place.scope.rules
            if place.parts[place.scope is None :] or not reason.subject:
                raise reason
            if any(nodes(place, Containing)) or re.match(r"[a-z]+ing ", reason.subject):
                raise _undecided(reason, "one may have it in other words")
            is_by_name = not any(isinstance(each, Mentioned) for each in named)
            run.mentions = run.mentions.about("rule")._replace(
                rules=named if is_by_name else run.mentions.rules
            )
            return False
        case Unknown(reason, why):
            raise _undecided(reason, why)


def _holds_part(run: Run, area: Area, place: Place) -> bool:
    *outer, last = area.parts
    regions = locate(run, area._replace(parts=tuple(outer)))
    run.mentions = run.mentions.about("rule", "words" if isinstance(last, Quote) else "part")
    run.mentions = run.mentions._replace(
        subject=Place(
            place.scope,
            area.parts[len(run.context.parts) if run.context and not place.scope else 0 :],
        )
    )
    if isinstance(last, Quote):
        run.mentions = run.mentions._replace(quoted=last.text)
    match look(lambda: locate(run, area, labels=True)):
        case Found() | Unknown(Repeated()):
            return True
        case Absent(reason):
            texts = (
                [last.text]
                if isinstance(last, Quote)
                else last.texts
                if isinstance(last, Matching)
                else []
            )
            if any(_may_hold(region, text.text) for region in regions for text in texts):
                raise _undecided(reason, "the words are near it, or in another form")
            return False
        case Unknown(reason, why):
            raise _undecided(reason, why)


def _may_hold(region: Passage, text: str) -> bool:
    """In any form: in part of a word, in a subrule, or where only the wiki can tell."""
    sources = [
        region.text,
        region.rule.title * (region.unit == "rule"),
        *(rule.source for rule in region.rule.descendants() if region.unit == "rule"),
    ]
    wanted = "".join(filter(str.isalnum, text.casefold())).removesuffix("s")
    held = ("".join(filter(str.isalnum, "".join(words_of(each)).casefold())) for each in sources)
    return any(wanted in each for each in held) or "{{" in region.rule.source


def _spaces_exist(run: Run, condition: SpacesExist) -> bool:
    if run.revisions:
        create_permanent(run, typed_only=True)
    ids = (
        ids_of(run, condition.spaces) if condition.type is None else present(run, condition.spaces)
    )
    run.mentions = run.mentions.about("spaces")._replace(spaces=tuple(ids))
    if condition.type:
        refuse_feedback(run, ids)
        return of_type(run, [id for id in ids if id in run.seen], condition.type) == ids
    if len({id in run.seen for id in ids}) > 1:
        raise Refusal("undecided", "some of those spaces exist, and some do not", _HINT)
    return bool(ids) and ids[0] in run.seen


def _says(run: Run, condition: Says) -> bool:
    place, text = condition.place, condition.text
    if condition.how == "contains":
        return _exists(run, Place(place.scope, (*place.parts, Quote(text))))
    area = area_of(run, place)
    (found, *others) = locate(run, area)
    if others:
        raise Refusal("undecided", "this is asked of several passages", _HINT, text.span)
    subject = run.mentions.subject if any(nodes(place, It)) else place if place.parts else None
    run.mentions = run.mentions.about("rule")._replace(subject=subject)
    if condition.how == "title":
        return name_key(found.rule.title) == name_key(text.text)
    held, wanted = (
        [word.casefold() for word in words_of(in_force(each))] for each in (found.text, text.text)
    )
    if wanted != ["."] and any(map(str.isalnum, text.text)):
        held, wanted = (
            words[:-1] if words[-1:] in (["."], [","]) else words for words in (held, wanted)
        )
    if condition.how == "ends":
        is_so = held[-len(wanted) :] == wanted
        return is_so and _exists(run, Place(place.scope, (*place.parts, Quote(text, -1))))
    # “If R still reads …” mostly quotes only the words that matter.
    return held == wanted or _exists(run, Place(place.scope, (*place.parts, Quote(text))))
