"""The spec while it is being read, and the sentence that is being read into it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.spec.model import (
    Category,
    Cost,
    Entry,
    Item,
    NamedSpace,
    Region,
    Sentence,
    SpaceType,
    Spec,
    Stat,
)
from wikicompile.spec.terms import key_of, known

E = TypeVar("E", bound=Entry)


@dataclass
class Kind:
    """What the rules say of every attribute, or of every trait."""

    tradable: bool | None = None
    cost: Cost | None = None
    at_most: int | None = None
    basis: list[Sentence] = field(default_factory=list)


@dataclass
class Draft:
    """Each dictionary is keyed by `key_of` its entries' names."""

    spec: Spec = field(default_factory=Spec)
    space_types: dict[str, SpaceType] = field(default_factory=dict)
    categories: dict[str, Category] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    entities: dict[str, Entry] = field(default_factory=dict)
    stats: dict[str, Stat] = field(default_factory=dict)
    regions: dict[str, Region] = field(default_factory=dict)
    named_spaces: dict[str, NamedSpace] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=lambda: {"attribute": Kind(), "trait": Kind()})


class Reading(Cursor):
    """One sentence. `topic` is what "it" means after it, and `items` the list it introduces."""

    def __init__(self, draft: Draft, rule: str, text: str, previous: "Reading | None") -> None:
        super().__init__(text)
        self.draft = draft
        self.origin = Sentence(rule, text)
        self.previous = previous
        self.items: list[Reading] = []
        self.topic: object = None
        self.opened: object = None  # half of a fact, until the next sentence completes it
        self.is_read = False

    def define(self, entries: dict[str, E], kind: type[E], name: str, **fields: Any) -> E:
        """The entry of that name, which this sentence defines unless an earlier one has."""
        key = key_of(name)
        if key in entries:
            return self.describe(entries[key])
        rule, sentence = self.origin.rule, self.origin.sentence
        self.topic = entries[key] = entry = kind(name=name, rule=rule, sentence=sentence, **fields)
        return entry

    def describe(self, entry: E) -> E:
        if entry.sentence != self.origin.sentence and self.origin not in entry.basis[-1:]:
            entry.basis.append(self.origin)
        self.topic = entry
        return entry

    def last_topic(self) -> object:
        """An unread sentence may have changed the subject, so "it" does not reach past one."""
        return self.previous.topic if self.previous else None

    def entry(self, entries: Mapping[str, E], kind: type[E], pronouns: str = "it|they|them") -> E:
        """An entry by its name, or by a pronoun."""
        if self.take(pronouns):
            topic = self.topic or self.last_topic()
            if not isinstance(topic, kind):
                raise NoMatch
            return topic
        if found := self.attempt(lambda reading: known(reading, entries)):
            return found
        self.expect("the|a|an|any|each")
        return known(self, entries)
