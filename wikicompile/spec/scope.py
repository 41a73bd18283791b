"""What a rule's heading and its ancestors make of all that it says."""

from bisect import bisect_left, bisect_right
from functools import cache
from typing import NamedTuple

from wikicompile.game.ruleset import Rule, Ruleset
from wikicompile.spec import lead_ins
from wikicompile.spec.prose import Standing, read_prose
from wikicompile.wikitext.inline import plain
from wikicompile.wikitext.struck import in_force, struck_spans


class Passage(NamedTuple):
    """A sentence in force, with the one `before` it. If it `is_free`, no condition governs it."""

    rule: Rule
    sentence: str
    before: str
    is_free: bool


class Scope:
    """Remembers by wording, not by rule, so it stays right when rules are renamed or moved."""

    def __init__(self) -> None:
        self._of_heading = cache(_of_heading)
        self._governs_subrules = cache(lambda text: read_prose(text).governs_subrules)

    def is_void(self, rule: Rule) -> bool:
        return self._of_headings(rule.lineage()) is Standing.VOID

    def standing(self, rule: Rule) -> Standing:
        lineage = rule.lineage()
        is_governed = any(self._governs_subrules(each.text) for each in lineage[:-1])
        return max(self._of_headings(lineage), Standing.GOVERNED if is_governed else Standing.FREE)

    def _of_headings(self, lineage: list[Rule]) -> Standing:
        standings = (self._of_heading(each.title) for each in lineage)
        return max(standings, default=Standing.FREE)


def _of_heading(title: str) -> Standing:
    shown = plain(unstruck := in_force(title))
    is_struck = unstruck != title and not any(map(str.isalpha, shown))
    if is_struck or lead_ins.is_void_title(shown):
        return Standing.VOID
    return Standing.GOVERNED if lead_ins.is_conditional_title(shown) else Standing.FREE


def limited_from_elsewhere(ruleset: Ruleset) -> set[Rule]:
    """The rules that another limits by name, with their subrules, or strikes through from above."""
    names = (
        name
        for rule in ruleset
        if "rule " in rule.text.lower()
        for name in lead_ins.rules_limited(plain(in_force(rule.text)))
    )
    named = (rule for name in names for rule in ruleset.titled(name) or ruleset.numbered(name))
    return {each for rule in named for each in (rule, *rule.descendants())} | _struck(ruleset)


def _struck(ruleset: Ruleset) -> set[Rule]:
    page, starts = ruleset.layout()
    rules, offsets = list(starts), list(starts.values())
    return {
        rule
        for start, end in struck_spans(page)
        for rule in rules[bisect_right(offsets, start) : bisect_left(offsets, end)]
    }
