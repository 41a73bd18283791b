"""Reads a game into its spec."""

import re
from collections.abc import Iterator, Sequence

from wikicompile.diagnostics import Refusal
from wikicompile.game import Game
from wikicompile.game.ruleset import Rule
from wikicompile.language.cursor import NoMatch
from wikicompile.spec import item_sentences as items
from wikicompile.spec import lead_ins
from wikicompile.spec import region_sentences as regions
from wikicompile.spec import space_sentences as spaces
from wikicompile.spec import stat_sentences as stats
from wikicompile.spec.draft import Draft, Form, Reading
from wikicompile.spec.model import Entry, Player, RuleEntry, SpaceType, Spec
from wikicompile.spec.nodes import nodes
from wikicompile.spec.prose import Prose, Standing, read_prose
from wikicompile.spec.region_doubts import note_doubts
from wikicompile.spec.rule_tables import read_table
from wikicompile.spec.scope import Scope, limited_from_elsewhere
from wikicompile.wikitext.tables import tables

_ANCHOR = re.compile(r"""(?:\bid="|\{\{\s*anchor\s*\|)([^"{}\n]{1,300})""", re.IGNORECASE)

# A pass over the whole ruleset for each group, so that a rule can use a name from further down.
_PASSES: tuple[tuple[Form, ...], ...] = (
    (
        spaces.type_declaration,
        spaces.permanent_space,
        spaces.space_name,
        items.entity,
        items.item,
        regions.extent,
    ),
    (
        stats.initial_value,
        stats.derived_value,
        regions.division,
        regions.parts,
    ),
    (
        spaces.trigger,
        spaces.members,
        spaces.inertness,
        spaces.starting_space,
        items.tradability,
        items.ownership,
        items.bar_on_winning,
        items.fallback_owner,
        items.recreation,
        items.uniqueness,
        items.price,
        items.ceiling,
        stats.loss_to_damage,
        stats.maximum_kept,
        stats.death_threshold,
        stats.death,
        stats.reward,
        regions.sealing,
        regions.draw,
        regions.escape,
    ),
)


def read_spec(game: Game) -> Spec:
    draft = Draft()
    scope, limited = Scope(), limited_from_elsewhere(game.ruleset)
    prose = {}
    for rule in game.ruleset:
        least = Standing.GOVERNED if rule in limited else Standing.FREE
        prose[rule] = read_prose(rule.text, max(scope.standing(rule), least))
    readings = {rule: list(_readings(draft, rule, prose[rule])) for rule in prose}
    for forms in _PASSES:
        for found in readings.values():
            _read_rule(draft, found, forms)
    spec = draft.spec
    for rule, found in readings.items():
        entry = _rule_entry(rule, found, is_in_force=not scope.is_void(rule))
        _read_tables(draft, entry, prose[rule])
        spec.rules.append(entry)
    note_doubts(spec)
    spec.players = [Player(*player) for player in game.gamestate.players()]
    spec.board = list(nodes(game.board, spec))
    return spec


def _readings(draft: Draft, rule: Rule, prose: Prose) -> Iterator[Reading]:
    name = rule.name
    previous = introduction = None
    for statement in prose.statements:
        if previous:
            is_under = statement.is_item and not previous.statement.is_item
            is_open = is_under and not lead_ins.is_whole(previous.statement.text)
            previous.is_continued = is_open or previous.statement.text.endswith(":")
        previous = Reading(draft, name, statement, previous)
        if not statement.is_item:
            introduction = previous
        elif introduction:
            introduction.items.append(previous)
        yield previous


def _read_rule(draft: Draft, readings: list[Reading], forms: Sequence[Form]) -> None:
    if all(reading.is_read for reading in readings):
        return
    titular = draft.space_types.get(readings[0].origin.rule)
    own_types: Sequence[Entry] = [titular] if titular else []
    for reading in readings:
        reading.own_types = own_types
        reading.is_read = reading.is_read or _read(reading, forms)
        if reading.declared and isinstance(reading.declared[0], SpaceType):
            own_types = reading.declared


def _read(reading: Reading, forms: Sequence[Form]) -> bool:
    """Whether one of the forms takes the whole sentence."""
    if reading.statement.standing is Standing.VOID:
        return False
    for form in forms:
        if not form.cues.isdisjoint(reading.word_set) and _may_read(reading, form):
            try:
                form.read(reading)
            except NoMatch, Refusal:
                reading.rewind()
            else:
                return True
    return False


def _may_read(reading: Reading, form: Form) -> bool:
    if form is spaces.type_declaration:
        return True
    is_whole = form is spaces.members or not reading.is_continued
    return is_whole and reading.statement.standing is Standing.FREE


def _rule_entry(rule: Rule, readings: list[Reading], *, is_in_force: bool) -> RuleEntry:
    unread = [each.origin.sentence for each in readings if not each.is_read or each.opened]
    path = [ancestor.name for ancestor in rule.lineage()]
    entry = RuleEntry(path[-1], path, rule.level, rule.number, rule.anchor, rule.text, unread)
    entry.is_in_force = is_in_force
    said = (each.statement for each in readings)
    entry.not_in_force = [each.text for each in said if not (is_in_force and each.unstruck)]
    entry.other_anchors = [name for each in _ANCHOR.findall(rule.whole) for name in each.split("|")]
    for reading in readings:
        for declared in reading.declared:
            if isinstance(declared, SpaceType) and unread:
                declared.unread = unread
    return entry


def _read_tables(draft: Draft, entry: RuleEntry, prose: Prose) -> None:
    for table in tables(entry.text):
        if table.span.start not in prose.doubtful_tables:
            read_table(draft, entry, table)
            continue
        entry.unread.append(source := table.span.of(entry.text))
        if not entry.is_in_force:
            entry.not_in_force.append(source)
