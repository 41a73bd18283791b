"""Checks that whatever the board and the rules name exists."""

import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

from wikicompile.checks.finding import Finding, finding
from wikicompile.checks.survey import Survey
from wikicompile.diagnostics import Diagnostic
from wikicompile.game.board import BLANK, UNROLLED
from wikicompile.language.wording import listed, quoted, ranges
from wikicompile.spec.model import Category, SpaceType
from wikicompile.wikitext.inline import TYPOGRAPHY, name_key
from wikicompile.wikitext.mask import mask_raw

_REFERENCE = re.compile(
    r"\[\[#(?P<link>[^\[\]|\n]{1,300})"
    r"|\b(?:sub)?rule\s+(?:(?:titled|entitled|called|named)\s+)?"
    r"""(?:(?P<mark>"|''')(?P<title>[^"\n]{1,100}?)(?P=mark)|(?P<number>\d+(?:\.\d+)*)\b)""",
    re.IGNORECASE,
)
_ANCHOR = re.compile(r"""(?:\bid="|\{\{\s*anchor\s*\|)([^"{}\n]{1,300})""", re.IGNORECASE)


def missing_successor(survey: Survey) -> Iterator[Finding]:
    nodes = survey.nodes
    broken = (id for id, node in nodes.items() if any(to not in nodes for to in node.successors))
    for group in survey.groups("missing-successor", broken):
        missing = {to for id in group.ids for to in nodes[id].successors if to not in nodes}
        leads = f"{group.words} {group.verb('leads', 'lead')} to {ranges(missing, 6)}"
        hint = "Create the space, or remove the successor."
        yield finding("missing-successor", f"{leads}, which the board lacks", hint, group.ids)


def missing_space(survey: Survey) -> Iterator[Finding]:
    spec = survey.spec
    needs = [(each.id, f"{each.rule} says that it always exists") for each in spec.permanent_spaces]
    needs += [(to, f"the way out of {region} leads there") for region, to in survey.escapes.items()]
    for type in spec.space_types:
        sent = survey.destinations.get(type.name, ())
        needs += [(to, f"{type.name} sends players there") for to in sent]
    for id, why in needs:
        if survey.nodes and id not in survey.nodes:
            message = f"there is no space {id}, but {why}"
            yield finding("missing-space", message, "Create it.", subject=message)


def stranded_player(survey: Survey) -> Iterator[Finding]:
    for player in survey.spec.players:
        if survey.nodes and player.location not in survey.nodes:
            message = f"{player.name} stands on space {player.location}, which does not exist"
            yield finding("stranded-player", message, "Move the player.", subject=player.name)


def undefined_type(survey: Survey) -> Iterator[Finding]:
    defined = {name_key(BLANK), *(name_key(entry.name) for entry in _types(survey))}
    by_type: defaultdict[str, list[int]] = defaultdict(list)
    for node in survey.spec.board:
        by_type[node.type].append(node.id)
    hint = "Correct the name, or create a rule that defines it."
    for type in (type for type in by_type if name_key(type) not in defined):
        for group in survey.groups("undefined-type", by_type[type], type):
            has = f"{group.words} {group.verb('has', 'have')} the type {quoted(type)}"
            yield finding("undefined-type", f"{has}, which no rule defines", hint, group.ids, type)
    for category in survey.spec.categories:
        for member in (member for member in category.members if name_key(member) not in defined):
            message = f"{category.name} contains {quoted(member)}, which no rule defines"
            yield finding("undefined-type", message, hint, subject=message)


def unused_type(survey: Survey) -> Iterator[Finding]:
    in_play = (category for category in survey.spec.categories if category.spaces)
    used = {name_key(BLANK), *(name_key(member) for each in in_play for member in each.members)}
    for entry in _types(survey):
        if survey.nodes and not entry.spaces and name_key(entry.name) not in used:
            message = f"{entry.name} is defined, but no space has that type or can roll it"
            yield finding("unused-type", message, "Put one on the board.", subject=entry.name)


def _types(survey: Survey) -> list[SpaceType | Category]:
    return [*survey.spec.space_types, *survey.spec.categories]


def stray_pseudo_type(survey: Survey) -> Iterator[Finding]:
    members = {category.name: category.members for category in survey.spec.categories}
    pairs: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for node in survey.spec.board:
        if node.pseudo_type or node.type in members:
            pairs[node.type, node.pseudo_type or UNROLLED].append(node.id)
    for (type, pseudo_type), ids in pairs.items():
        allowed = [BLANK, *members[type]] if type in members else []
        if name_key(pseudo_type) in map(name_key, allowed):
            continue
        subject = f"{type}: {pseudo_type}"
        for group in survey.groups("stray-pseudo-type", ids, subject):
            has = f"{group.words} {group.verb('has', 'have')}"
            if allowed and pseudo_type == UNROLLED:
                message = f"{has} no {type} pseudo-type yet"
                note = Diagnostic("stray-pseudo-type", message, "Roll one.", "note")
                yield Finding(note, group.ids, subject)
                continue
            why = f"which is not in {type}" if allowed else f"but {type} is no category"
            hint = f"It may be {listed(allowed, joint='or')}." if allowed else "Remove the note."
            message = f"{has} the pseudo-type {quoted(pseudo_type)}, {why}"
            yield finding("stray-pseudo-type", message, hint, group.ids, subject)


def dangling_reference(survey: Survey) -> Iterator[Finding]:
    rules = survey.spec.rules
    titles = {name_key(rule.name) for rule in rules}
    numbers = {rule.number for rule in rules if rule.number}
    anchors = (anchor for rule in rules for anchor in _ANCHOR.findall(rule.text))
    titles.update(name_key(name.replace("_", " ")) for each in anchors for name in each.split("|"))
    for rule in rules:
        for match in _REFERENCE.finditer(mask_raw(rule.text).translate(TYPOGRAPHY)):
            target = match["title"] or unquote(match["link"] or "").replace("_", " ")
            unnumbered = re.sub(r"(?i)^(?:rule )?[\d.]+\W*| \d+$", "", target)  # "Name 2": a twin
            if match["number"]:
                is_there = not numbers or match["number"] in numbers
            else:
                is_there = not titles.isdisjoint([name_key(target), name_key(unnumbered)])
            if not is_there:
                name = match["number"] or quoted(target)
                message = f"{' › '.join(rule.path)} refers to rule {name}, which does not exist"
                subject = f"{rule.name}: {name}"
                yield finding("dangling-reference", message, "Amend it.", subject=subject)
