"""What depends on the order of a list: typed numbers, its “and”, and mentions of its steps."""

import re

from wikicompile.diagnostics import Refusal
from wikicompile.engine.edits.footing import refuse_unmodelled
from wikicompile.engine.edits.lists import counted_lists, is_in_order, renumbering, separator_of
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
from wikicompile.game.ruleset import Rule
from wikicompile.language.numbers import spellings
from wikicompile.language.wording import quoted, singular
from wikicompile.proposal.syntax.instructions import (
    Renumber,
)

_STEP = re.compile(
    r"\b(?:step|item|condition|option|point|clause|phase|stage|part|action|number|case)s? "
    r"(?:[#(]?\d|one|two|three|four|five)\b|(?<=\w )(?:\(\w\)|#\d)"
    r"|\b(?:back to|repeat(?: from)?|skip to) \d"
    r"|\b(?:first|second|third|fourth|fifth) (?:step|condition|option|phase|stage)",
    re.IGNORECASE,
)

_POINTER = re.compile(
    r"\b(?:(?:same )?as (?:above|below)|ditto|see (?:above|below)|the (?:former|latter)"
    r"|(?:previous|preceding|next|last|final|first) (?:(?:two |three )?(?:step|item|row|entry"
    r"|option)s?|(?:two |three )?of these))\b",
    re.IGNORECASE,
)
_COUNT = re.compile(
    r"\b(?:there are|following|these|all|one of(?: the)?|the|in|has|have)"
    r" (\w+) (?:\w+ ?){1,4}[:.]$",
    re.IGNORECASE | re.MULTILINE,
)


def renumber(run: Run, step: Renumber) -> None:
    for found in locate(run, area_of(run, step.place)):
        renumber_list(run, found)


def renumber_list(run: Run, found: Passage) -> None:
    lists = (
        items for items in counted_lists(found.layout) if any(found.holds(i.span) for i in items)
    )
    disordered = list(filter(None, map(renumbering, lists)))
    if len(disordered) > 1:
        message = f"{found.rule.name} has {len(disordered)} lists whose numbers skip or repeat"
        raise Refusal("ambiguous", message, "Say which list.")
    if not found.layout.lists:
        message = f"{found.rule.name} has no list, and rules are not renumbered"
        raise Refusal("missing-text", message, "Renumber the rules by hand.")
    refuse_unmodelled(found)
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
        if all(map(is_in_order, counted_lists(was))) and not all(
            map(is_in_order, counted_lists(now))
        ):
            problem, hint = (
                "would have numbers that repeat, or are out of order",
                "Add “and renumber the list”.",
            )
        elif _has_lost_its_joint(was, now):
            problem, hint = (
                "would have its “and”, its “or” or its last mark in the wrong place",
                "Replace the whole list.",
            )
        elif _has_shifted(was, now) and _is_cited(run, rule):
            problem, hint = (
                "has items that are named by numbers, which this shifts",
                "Replace the whole list.",
            )
        elif words := _stale_words(was, now):
            problem, hint = (
                f"would no longer fit the words {quoted(words)}",
                "Change those words too, or replace the whole text.",
            )
        else:
            continue
        message = f"a list or table in {rule.name} {problem}"
        trace.refusal = trace.refusal or Refusal("ambiguous", message, hint)


def _stale_words(was: RuleText, now: RuleText) -> str | None:
    """Those that count the entries, or point at one by its place, where the entries changed."""
    for old, new in zip(_entries(was), _entries(now), strict=False):
        if len(old) == len(new) and (old == new or set(old) != set(new)):
            continue
        for pointer in _POINTER.finditer(was.text):
            is_above_the_change = new[: len(old)] == old and any(pointer[0] in e for e in old)
            if pointer[0] in now.text and not is_above_the_change:
                return pointer[0]
        for count in _COUNT.finditer(was.text):
            is_stale = count[1].lower() in spellings(len(old)) and len(old) != len(new)
            if is_stale and count[0] in now.text:
                return count[0]
    return None


def _entries(layout: RuleText) -> list[list[str]]:
    """Of each list, and of each table."""
    items = ([item.content.of(layout.text) for item in run] for run in layout.lists)
    rows = ([" ".join(row.texts()) for row in table.records] for table in layout.tables)
    return [*items, *rows]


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


def _is_cited(run: Run, rule: Rule) -> bool:
    """Whether its own text, or a rule that is under it or names it, speaks of a numbered step."""
    name = singular(rule.name.casefold())
    near = (each for each in run.ruleset if rule in each.lineage() or name in each.text.casefold())
    return any(_STEP.search(each.text) for each in near)


def _has_shifted(was: RuleText, now: RuleText) -> bool:
    old, new = _numbered_items(was), _numbered_items(now)
    labels = dict(reversed(new))  # the first of twins
    return len(new) < len(old) or any(labels.get(item, label) != label for item, label in old)


def _numbered_items(layout: RuleText) -> list[tuple[str, str]]:
    """Each item's words, with its typed marker or else the number that the wiki gives it."""
    return [
        (item.content.of(layout.text), str(nth) if item.marker[0] == "#" else item.marker.strip())
        for items in layout.lists
        for nth, item in enumerate(items, 1)
    ]
