"""Checks that the spaces and types which the board and the rules name exist."""

from collections import defaultdict
from collections.abc import Iterator

from wikicompile.checks.doubts import caveat
from wikicompile.checks.finding import Finding, finding
from wikicompile.checks.survey import Survey
from wikicompile.diagnostics import Diagnostic
from wikicompile.game.board import BLANK, UNROLLED
from wikicompile.language.wording import listed, quoted, ranges
from wikicompile.spec.model import Category, Send, SpaceType, Spec
from wikicompile.wikitext.inline import name_key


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
    if spec.start:
        needs.append((spec.start.id, f"{spec.start.rule} starts players there"))
    needs += [(to, f"{cause} sends players there") for cause, to in _sends(spec)]
    for id, why in needs:
        if survey.nodes and id not in survey.nodes:
            message = f"there is no space {id}, but {why}"
            yield finding("missing-space", message, "Create it.", subject=message)


def _sends(spec: Spec) -> Iterator[tuple[str, int]]:
    causes = [(type.name, each.effects) for type in spec.space_types for each in type.triggers]
    causes += [(event.on, event.effects) for event in spec.events]
    causes += [(f"a rise in {stat.name}", stat.on_increase) for stat in spec.stats]
    for cause, effects in causes:
        yield from ((cause, effect.space) for effect in effects if isinstance(effect, Send))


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
            message = f"{has}, which no rule defines{caveat(survey.doubts.on_type(type))}"
            yield finding("undefined-type", message, hint, group.ids, type)
    for category in survey.spec.categories:
        for member in (member for member in category.members if name_key(member) not in defined):
            message = f"{category.name} contains {quoted(member)}, which no rule defines"
            unless = caveat(survey.doubts.on_type(member))
            yield finding("undefined-type", message + unless, hint, subject=message)


def unused_type(survey: Survey) -> Iterator[Finding]:
    in_play = [category for category in survey.spec.categories if category.spaces]
    used = {name_key(BLANK), *(name_key(member) for each in in_play for member in each.members)}
    for entry in _types(survey):
        if survey.nodes and not entry.spaces and name_key(entry.name) not in used:
            message = f"{entry.name} is defined, but no space has that type or can roll it"
            message += caveat(survey.doubts.on_membership(entry.name, (c.name for c in in_play)))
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
            message += caveat(survey.doubts.on_membership(pseudo_type, [type]))
            yield finding("stray-pseudo-type", message, hint, group.ids, subject)
