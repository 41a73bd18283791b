"""Reads a game into its spec."""

from collections.abc import Callable, Iterator

from wikicompile.diagnostics import Refusal
from wikicompile.game import Game
from wikicompile.game.board import NO_NOTES
from wikicompile.game.ruleset import Rule
from wikicompile.language.cursor import NoMatch
from wikicompile.spec import item_sentences as items
from wikicompile.spec import region_sentences as regions
from wikicompile.spec import space_sentences as spaces
from wikicompile.spec import stat_sentences as stats
from wikicompile.spec.definitions import shown_sentences
from wikicompile.spec.draft import Draft, Reading
from wikicompile.spec.model import Category, Node, Player, Portal, RuleEntry, Send, SpaceType, Spec
from wikicompile.spec.rule_tables import read_table
from wikicompile.wikitext.blocks import blocks
from wikicompile.wikitext.inline import name_key, plain
from wikicompile.wikitext.tables import tables

Read = Callable[[Reading], None]

# A pass over the whole ruleset for each group, so that a rule can use a name from further down.
# Each reader is given with words of which its sentences hold at least one.
_PASSES: tuple[dict[Read, str], ...] = (
    {
        spaces.type_declaration: "type types kind kinds sort sorts category categories",
        spaces.permanent_space: "always",
        spaces.space_name: "referred called named known is",
        spaces.starting_space: "start starts begin begins",
        items.entity: "entity",
        items.item: "item items",
        regions.extent: "space spaces",
    },
    {
        stats.initial_value: "initially first start starts begin begins default",
        stats.formula: "where",
        regions.division: "numbered counted",
        regions.parts: "space spaces",
    },
    {
        spaces.trigger: "player whoever anyone damage",
        spaces.members: "contains includes consists holds containing consisting members types",
        spaces.inertness: "nothing effect",
        items.untradable: "traded tradable tradeable untradable untradeable",
        items.ownership: "ownable owned held",
        items.bar_on_winning: "win",
        items.fallback_owner: "owner unowned",
        items.recreation: "created made",
        items.uniqueness: "one unique",
        items.price: "use spend pay cost costs",
        items.ceiling: "trait traits attribute attributes",
        stats.loss_to_damage: "damage",
        stats.maximum_kept: "maximum",
        stats.death_threshold: "die dies",
        stats.death: "dies",
        stats.reward: "increases rises up",
        regions.sealing: "phase",
        regions.draw: "random",
        regions.escape: "successor",
    },
)


def read_spec(game: Game) -> Spec:
    draft = Draft()
    readings = {rule: list(_readings(draft, rule)) for rule in game.ruleset}
    for readers in _PASSES:
        cues = [(read, frozenset(words.split())) for read, words in readers.items()]
        for reading in (each for found in readings.values() for each in found if not each.is_read):
            _read(reading, [read for read, words in cues if not words.isdisjoint(reading.words)])
    spec = draft.spec
    for rule, found in readings.items():
        unread = [each.origin.sentence for each in found if not each.is_read or each.opened]
        path = [ancestor.name for ancestor in rule.lineage()]
        spec.rules.append(RuleEntry(path[-1], path, rule.level, rule.number, rule.text, unread))
        for topic in (each.topic for each in found):
            if isinstance(topic, SpaceType) and topic.rule == path[-1]:
                topic.unread = unread
        for table in tables(rule.text):
            read_table(draft, path[-1], table)
    spec.space_types, spec.categories = [*draft.space_types.values()], [*draft.categories.values()]
    spec.items, spec.entities = [*draft.items.values()], [*draft.entities.values()]
    spec.stats, spec.regions = [*draft.stats.values()], [*draft.regions.values()]
    spec.named_spaces = [*draft.named_spaces.values()]
    spec.players = [Player(*player) for player in game.gamestate.players()]
    spec.board = list(_nodes(game, spec))
    return spec


def _readings(draft: Draft, rule: Rule) -> Iterator[Reading]:
    name, text = rule.name, rule.text
    previous = introduction = None
    for block in blocks(text):
        for sentence in shown_sentences(text, block.content) if block.kind != "table" else ():
            reading = Reading(draft, name, sentence, previous)
            if block.kind == "item" and introduction:
                introduction.items.append(reading)
            previous, introduction = reading, reading if block.kind == "prose" else introduction
            yield reading


def _read(reading: Reading, readers: list[Read]) -> None:
    """Unless one of the readers takes the whole sentence, it stays unread."""
    declared = reading.topic
    for read in readers:
        reading.index, reading.topic = 0, declared
        try:
            read(reading)
        except (NoMatch, Refusal):
            declared = reading.topic if read is spaces.type_declaration else declared
        else:
            reading.is_read = True
            return
    reading.index, reading.topic = 0, declared


def _nodes(game: Game, spec: Spec) -> Iterator[Node]:
    typed: list[SpaceType | Category] = [*spec.space_types, *spec.categories]
    entries = {name_key(entry.name): entry for entry in typed}
    portals = {name_key(type.name): portal_of(type) for type in spec.space_types}
    keys = {name: name_key(name) for name in {space.type for space in game.board.spaces.values()}}
    regions = {
        id: region
        for region in reversed(spec.regions)
        for id in game.board.between(region.first, region.last)
    }
    for id, space in sorted(game.board.spaces.items()):
        entry, pseudo_type, region = (
            entries.get(keys[space.type]),
            space.pseudo_type,
            regions.get(id),
        )
        if entry:
            entry.spaces.append(id)
        acts_as = (
            name_key(pseudo_type)
            if pseudo_type and isinstance(entry, Category)
            else keys[space.type]
        )
        yield Node(
            id,
            entry.name if entry else space.type,
            sorted(space.successors),
            pseudo_type,
            None if space.notes == NO_NOTES else plain(space.notes),
            region.name if region else None,
            region.part_of(id) if region else None,
            portals.get(acts_as),
        )


def portal_of(type: SpaceType) -> Portal | None:
    sendings = (
        Portal(effect.space, trigger.on)
        for trigger in reversed(type.triggers)
        for effect in reversed(trigger.effects)
        if isinstance(effect, Send)
    )
    return next(sendings, None)
