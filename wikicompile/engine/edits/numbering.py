"""What depends on the order of a list: typed numbers, its “and”, and mentions of its steps."""

import re

from wikicompile.diagnostics import Refusal
from wikicompile.engine.edits.lists import is_in_order, renumbering, separator_of
from wikicompile.engine.edits.writing import (
    Change,
    amend,
)
from wikicompile.engine.find.agreement import locate
from wikicompile.engine.find.passage import Passage, whole
from wikicompile.engine.find.rules import area_of
from wikicompile.engine.guards.text import Licence
from wikicompile.engine.run import Run
from wikicompile.game.rule_text import RuleText
from wikicompile.proposal.syntax.instructions import (
    Renumber,
)

_STEP = re.compile(
    r"\b(?:step|item|condition|option|point|clause)s? (?:#?\d|one|two|three|four|five)\b"
    r"|\b(?:first|second|third|fourth|fifth) (?:step|condition|option)",
    re.IGNORECASE,
)


def renumber(run: Run, step: Renumber) -> None:
    for found in locate(run, area_of(run, step.place)):
        renumber_list(run, found)


def renumber_list(run: Run, found: Passage) -> None:
    lists = (items for items in found.layout.lists if found.holds(items[0].span))
    disordered = list(filter(None, map(renumbering, lists)))
    if len(disordered) > 1:
        message = f"{found.rule.name} has {len(disordered)} lists whose numbers skip or repeat"
        raise Refusal("ambiguous", message, "Say which list.")
    if not found.layout.lists:
        message = f"{found.rule.name} has no list, and rules are not renumbered"
        raise Refusal("missing-text", message, "Renumber the rules by hand.")
    if not disordered:
        if any(item.marker.strip("(. )").isalpha() for item in found.layout.items):
            raise Refusal("ambiguous", "only figures can be renumbered", "Replace the list.")
        run.note("the numbers are in order")
        return
    text = found.layout.text
    amend(
        run,
        [
            Change(found.rule, each, Licence((text[each.start : each.end],)))
            for each in disordered[0]
        ],
    )
    run.did(f"renumbered the list in {found.rule.path}")


def refuse_upset_lists(run: Run) -> None:
    """Once the proposal has ended, since a later sentence may mend them."""
    first = {each.rule: each for each in reversed(run.revisions) if each.splices}
    for rule, before, _, trace in (each for each in first.values() if each.rule.parent):
        was, now = (whole(rule, text=text).layout for text in (before, rule.text))
        if all(map(is_in_order, was.lists)) and not all(map(is_in_order, now.lists)):
            problem, hint = (
                "would have numbers that repeat, or are out of order",
                "Add “and renumber the list”.",
            )
        elif _has_lost_its_joint(was, now):
            problem, hint = (
                "would have its “and”, its “or” or its last mark in the wrong place",
                "Replace the whole list.",
            )
        elif _STEP.search(rule.text) and _has_shifted(was, now):
            problem, hint = (
                "has items that are named by numbers, which this shifts",
                "Replace the whole list.",
            )
        else:
            continue
        message = f"a list in {rule.name} {problem}"
        trace.refusal = trace.refusal or Refusal("ambiguous", message, hint)


def _has_lost_its_joint(was: RuleText, now: RuleText) -> bool:
    old, new = ([item.span.of(each.text) for item in each.items] for each in (was, now))
    is_edited = not set(new).isdisjoint(old)
    has_lost_it = _joint_places(now).count(2) < _joint_places(was).count(2)
    return is_edited and (has_lost_it or _loose_ends(now) > _loose_ends(was))


def _loose_ends(layout: RuleText) -> int:
    """How many lists end on a joint, or lack one between two items where others have one."""
    count = 0
    for items in layout.lists:
        *inner, last = (separator_of(item.span.of(layout.text)) for item in items)
        count += last not in ("", ";") or (any(inner) and not all(inner))
    return count


def _joint_places(layout: RuleText) -> list[int]:
    """For each list that is joined by one “and” or “or”, how far from its end that stands."""
    places = (
        [
            len(items) - index
            for index, item in enumerate(items)
            if separator_of(item.span.of(layout.text))[-1:].isalpha()
        ]
        for items in layout.lists
    )
    return [each[0] for each in places if len(each) == 1]


def _has_shifted(was: RuleText, now: RuleText) -> bool:
    old, new = (
        [item.span.of(each.text) for items in each.lists for item in items if item.marker[0] == "#"]
        for each in (was, now)
    )
    places = {item: index for index, item in reversed(list(enumerate(new)))}  # the first of twins
    return any(places.get(item, index) != index for index, item in enumerate(old))
