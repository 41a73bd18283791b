"""The spec as typed data. spec.json and its JSON Schema are both made from these classes."""

import json
from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct

from wikicompile.language.arithmetic import evaluate, expression
from wikicompile.language.cursor import Cursor

VERSION = 1


class Sentence(Struct):
    """A sentence of a rule, as it shows."""

    rule: str
    sentence: str


class Entry(Struct, kw_only=True):
    """Something that `sentence` of `rule` defines. `basis` has the others that describe it."""

    name: str
    rule: str
    sentence: str
    basis: list[Sentence] = []


class Dice(Struct):
    count: int
    sides: int


class Gain(Struct, tag_field="kind", tag="gain"):
    """The player gains this much of an item or a stat."""

    what: str
    amount: int | Dice


class Lose(Struct, tag_field="kind", tag="lose"):
    """The player loses this much of an item or a stat."""

    what: str
    amount: int | Dice


class Damage(Struct, tag_field="kind", tag="damage"):
    amount: int | Dice


class Send(Struct, tag_field="kind", tag="send"):
    """The player goes to a space. `name` is what the rule calls it, if not by its id."""

    space: int
    name: str | None = None


class Transfer(Struct, tag_field="kind", tag="transfer"):
    """The item goes to the player from whoever has it."""

    item: str


class Restore(Struct, tag_field="kind", tag="restore"):
    """The player's stat goes back to its maximum."""

    stat: str


class Adjust(Struct, tag_field="kind", tag="adjust"):
    """A value of the game's, and no player's, goes up or down."""

    value: str
    direction: Literal["up", "down"]
    amount: int | Dice


class Die(Struct, tag_field="kind", tag="die"):
    pass


Effect = Gain | Lose | Damage | Send | Transfer | Restore | Adjust | Die
Occasion = Literal["land", "pass", "either"]


class Trigger(Sentence):
    """Effects, in order, on a player who lands on a space, passes through it, or does either."""

    on: Occasion
    effects: list[Effect]


class Event(Sentence):
    """Effects, in order, on a player who dies."""

    on: Literal["death"]
    effects: list[Effect]


class SpaceType(Entry, kw_only=True):
    """`unread` has what its rule says that is not in `triggers`."""

    triggers: list[Trigger] = []
    unread: list[str] = []
    spaces: list[int] = []


class Category(Entry, kw_only=True):
    members: list[str] = []
    spaces: list[int] = []


class Item(Entry, kw_only=True):
    """A field that is null is one on which no sentence that was read has anything to say."""

    tradable: bool | None = None
    unique: bool | None = None
    owners: list[str] | None = None
    falls_to: str | None = None
    recreated_for: str | None = None
    bars_winning: bool | None = None


class Cost(Struct):
    item: str
    amount: int


class Modifier(Struct):
    """What one of an attribute adds to `target`. `when` is the rule's own word for the occasion."""

    target: str
    amount: int | Dice
    is_percent: bool = False
    when: str | None = None
    only_if_gained: bool = False
    at_most: int | None = None


class Ability(Entry, kw_only=True):
    """A table's row. With no `modifier`, its `effect` is unread."""

    effect: str
    modifier: Modifier | None = None
    unread: bool = False
    tradable: bool | None = None
    cost: Cost | None = None
    at_most: int | None = None


class Attribute(Ability, kw_only=True):
    pass


class Trait(Ability, kw_only=True):
    obtaining: str = ""


class Term(Struct):
    """An operator or function, applied to numbers, variables and other terms."""

    operator: Literal["+", "-", "*", "/", "mod", "^", "floor", "ceil", "sqrt"]
    operands: list[int | str | Term]


class Formula(Struct):
    """`variables` says which item's count each variable stands for."""

    text: str
    tree: int | str | Term
    variables: dict[str, str]

    def evaluate(self, counts: Mapping[str, int]) -> int:
        """Its value for a player who has these counts of items."""
        values = {variable: counts[item] for variable, item in self.variables.items()}
        return evaluate(expression(Cursor(self.text)), values)


class Stat(Entry, kw_only=True):
    """A number that each player has."""

    initial: int | None = None
    initial_maximum: int | None = None
    lost_to_damage: bool | None = None
    death_below: int | None = None
    formula: Formula | None = None
    on_increase: list[Effect] = []


class RegionPart(Struct):
    number: int
    first: int
    last: int


class Escape(Struct):
    """Once a phase, a space in each of `parts` random parts gains `successor`."""

    parts: int
    successor: int


class Region(Entry, kw_only=True):
    """A range of ids. If `sealed_each_phase`, a phase starts by removing each edge out of it.

    `unread` has the sentences that may give it other spaces, or spare some of those edges.
    """

    first: int
    last: int
    part_name: str | None = None
    parts: list[RegionPart] = []
    sealed_each_phase: bool = False
    escape: Escape | None = None
    unread: list[str] = []

    def holds(self, id: int) -> bool:
        return self.first <= id <= self.last

    def part_of(self, id: int) -> int | None:
        return next((part.number for part in self.parts if part.first <= id <= part.last), None)


class NamedSpace(Entry, kw_only=True):
    id: int


class PermanentSpace(Sentence):
    """A space that always exists, and the type with which it is created."""

    id: int
    type: str | None = None


class Start(Sentence):
    id: int


class RuleEntry(Struct):
    """`text` is wikitext. `unread` has each sentence of it that the spec does not express.

    `not_in_force` has those of them that bind nobody. `other_anchors` also lead to the rule.
    """

    name: str
    path: list[str]
    level: int
    number: str | None
    anchor: str
    text: str
    unread: list[str] = []
    not_in_force: list[str] = []
    is_in_force: bool = True
    other_anchors: list[str] = []


class Records(Struct):
    """A table that defines neither attributes nor traits."""

    rule: str
    columns: list[str]
    rows: list[dict[str, str]]


class Portal(Struct):
    to: int
    on: Occasion


class Node(Struct):
    """A space. `portal` is where its type, or its pseudo-type, sends a player."""

    id: int
    type: str
    successors: list[int]
    pseudo_type: str | None = None
    notes: str | None = None
    region: str | None = None
    part: int | None = None
    portal: Portal | None = None


class Player(Struct):
    name: str
    location: int


class Spec(Struct, kw_only=True):
    """What a game's rules define, and its board."""

    version: int = VERSION
    rules: list[RuleEntry] = []
    attributes: list[Attribute] = []
    traits: list[Trait] = []
    space_types: list[SpaceType] = []
    categories: list[Category] = []
    items: list[Item] = []
    entities: list[Entry] = []
    stats: list[Stat] = []
    events: list[Event] = []
    regions: list[Region] = []
    named_spaces: list[NamedSpace] = []
    permanent_spaces: list[PermanentSpace] = []
    start: Start | None = None
    tables: list[Records] = []
    players: list[Player] = []
    board: list[Node] = []

    def unread_in_force(self) -> list[Sentence]:
        found = []
        for rule in self.rules:
            void = set(rule.not_in_force)
            found += [Sentence(rule.name, each) for each in rule.unread if each not in void]
        return found

    def to_dict(self) -> dict[str, Any]:
        content: dict[str, Any] = msgspec.to_builtins(self)
        return content

    def to_json(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self), indent=1).decode() + "\n"


def json_schema() -> str:
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **msgspec.json.schema(Spec),
    }
    return json.dumps(schema, indent=1, ensure_ascii=False) + "\n"
