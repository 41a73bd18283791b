"""Checks that the rules to which rules refer exist."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from wikicompile.checks.finding import Finding, finding
from wikicompile.checks.survey import Survey
from wikicompile.language.wording import quoted
from wikicompile.spec.model import RuleEntry
from wikicompile.wikitext.inline import TYPOGRAPHY, name_key
from wikicompile.wikitext.mask import mask_raw
from wikicompile.wikitext.struck import in_force

_REFERENCE = re.compile(
    r"\[\[#(?P<link>[^\[\]|\n]{1,300})"
    r"|\b(?:sub)?rule\s+(?P<titled>(?:titled|entitled|called|named)\s+)?"
    r"""(?:(?P<mark>"|''')(?P<title>[^"\n]{1,100}?)(?P=mark)|(?P<number>\d+(?:\.\d+)*+)\b)""",
    re.IGNORECASE,
)
# After these, "rule" is a verb or a whole noun phrase, and what follows is not its name.
_NO_NAME_FOLLOWS = re.compile(
    r"\b(?:an?|this|each|every|any|no|one|per|another|same|new|may|can|shall|must|they|who)\s+$",
    re.IGNORECASE,
)
_OF_ANOTHER_TEXT = re.compile(r"\s+(?:times\b|of (?!this\b|these\b|the (?:current )?rule))")


def dangling_reference(survey: Survey) -> Iterator[Finding]:
    rules = survey.spec.rules
    titles = {name_key(name) for rule in rules for name in (rule.name, rule.anchor)}
    titles.update(name_key(name.replace("_", " ")) for rule in rules for name in rule.other_anchors)
    numbers = _numbers(rules)
    for rule in (rule for rule in rules if rule.is_in_force):
        text = mask_raw(in_force(rule.text)).translate(TYPOGRAPHY)
        for match in filter(_is_reference, _REFERENCE.finditer(text)):
            target = match["title"] or unquote(match["link"] or "").replace("_", " ")
            unnumbered = re.sub(r"(?i)^(?:rule )?[\d.]+\W*| \d+$", "", target)  # "Name 2": a twin
            if match["number"]:
                is_there = not numbers or _is_numbered(match["number"], numbers)
            else:
                is_there = not titles.isdisjoint([name_key(target), name_key(unnumbered)])
                is_there |= bool(match["link"]) and name_key(target) in ("top", "toc")
            if not is_there:
                name = match["number"] or quoted(target)
                message = f"{' › '.join(rule.path)} refers to rule {name}, which does not exist"
                subject = f"{rule.name}: {name}"
                yield finding("dangling-reference", message, "Amend it.", subject=subject)


def _is_reference(match: re.Match[str]) -> bool:
    if match["link"] or match["titled"]:
        return True
    text = match.string
    if _NO_NAME_FOLLOWS.search(text, max(0, match.start() - 20), match.start()):
        return False
    return not (match["number"] and _OF_ANOTHER_TEXT.match(text, match.end()))


def _numbers(rules: list[RuleEntry]) -> set[str]:
    """The headings' numbers, unless they are so few that they are parts of titles."""
    numbered = [rule for rule in rules if rule.number]
    levels = {rule.level for rule in numbered}
    peers = [rule for rule in rules if rule.level in levels] if len(numbered) > 1 else rules
    return {rule.number or "" for rule in numbered} if 2 * len(numbered) > len(peers) else set()


def _is_numbered(number: str, numbers: set[str]) -> bool:
    """Where headings have no numbers such as 4.2, that is a part of rule 4."""
    has_no_parts = not any("." in each for each in numbers)
    return number in numbers or (has_no_parts and number.partition(".")[0] in numbers)
