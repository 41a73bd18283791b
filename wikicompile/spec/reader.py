"""Reads a game into its spec."""

from collections.abc import Iterator, Sequence

from wikicompile.diagnostics import Refusal
from wikicompile.game import Game
from wikicompile.game.ruleset import Rule
from wikicompile.language.cursor import NoMatch
from wikicompile.spec import item_sentences as items
from wikicompile.spec import region_sentences as regions
from wikicompile.spec import space_sentences as spaces
from wikicompile.spec import stat_sentences as stats
from wikicompile.spec.draft import Draft, Form, Reading
from wikicompile.spec.model import Player, RuleEntry, SpaceType, Spec
from wikicompile.spec.nodes import nodes, portal_of
from wikicompile.spec.prose import statements
from wikicompile.spec.rule_tables import read_table
from wikicompile.wikitext.tables import tables

__all__ = ["portal_of", "read_spec"]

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
    readings = {rule: list(_readings(draft, rule)) for rule in game.ruleset}
    for forms in _PASSES:
        for found in readings.values():
            for reading in found:
                reading.is_read = reading.is_read or _read(reading, forms)
    spec = draft.spec
    spec.rules = [_rule_entry(draft, rule, found) for rule, found in readings.items()]
    spec.players = [Player(*player) for player in game.gamestate.players()]
    spec.board = list(nodes(game.board, spec))
    return spec


def _readings(draft: Draft, rule: Rule) -> Iterator[Reading]:
    name = rule.name
    previous = introduction = None
    for statement in statements(rule.text):
        previous = Reading(draft, name, statement, previous)
        if not statement.is_item:
            introduction = previous
        elif introduction:
            introduction.items.append(previous)
        yield previous


def _read(reading: Reading, forms: Sequence[Form]) -> bool:
    """Whether one of the forms takes the whole sentence."""
    standing, words = reading.statement.standing, set(reading.words)
    for form in forms:
        may_apply = standing == "free" or (standing, form) == ("governed", spaces.type_declaration)
        if may_apply and not form.cues.isdisjoint(words):
            try:
                form.read(reading)
            except (NoMatch, Refusal):
                reading.rewind()
            else:
                return True
    return False


def _rule_entry(draft: Draft, rule: Rule, readings: list[Reading]) -> RuleEntry:
    unread = [each.origin.sentence for each in readings if not each.is_read or each.opened]
    path = [ancestor.name for ancestor in rule.lineage()]
    entry = RuleEntry(path[-1], path, rule.level, rule.number, rule.anchor, rule.text, unread)
    for table in tables(rule.text):
        read_table(draft, entry, table)
    for reading in readings:
        for declared in reading.declared:
            if isinstance(declared, SpaceType) and unread:
                declared.unread = unread
    return entry
