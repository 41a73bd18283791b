"""The spec while it is being read, and the sentence that is being read into it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.spec.glossary import Glossary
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
from wikicompile.spec.prose import Statement


class Kind(Entry, kw_only=True):
    """What the rules say of every attribute, or of every trait."""

    tradable: bool | None = None
    cost: Cost | None = None
    at_most: int | None = None


class Draft:
    """The glossaries' entries are the spec's own lists."""

    def __init__(self) -> None:
        self.space_types = Glossary(SpaceType)
        self.categories = Glossary(Category)
        self.items = Glossary(Item, countable=True)
        self.entities = Glossary(Entry)
        self.stats = Glossary(Stat, countable=True)
        self.regions = Glossary(Region)
        self.named_spaces = Glossary(NamedSpace)
        self.kinds = Glossary(Kind, countable=True)
        for name in ("attribute", "trait"):
            self.kinds.add(Kind(name=name, rule="", sentence=""))
        self.spec = Spec(
            space_types=self.space_types.entries,
            categories=self.categories.entries,
            items=self.items.entries,
            entities=self.entities.entries,
            stats=self.stats.entries,
            regions=self.regions.entries,
            named_spaces=self.named_spaces.entries,
        )


class Reading(Cursor):
    """One sentence, as one form after another tries to read it."""

    def __init__(
        self, draft: Draft, rule: str, statement: Statement, previous: Reading | None
    ) -> None:
        super().__init__(statement.text)
        self.draft = draft
        self.word_set = frozenset(self.words)
        self.statement = statement
        self.origin = Sentence(rule, statement.text)
        self.previous = previous
        self.items: list[Reading] = []  # the list that it introduces
        self.declared: Sequence[Entry] = ()  # the types that stand even if the rest is unread
        self.topics: Sequence[object] = ()  # what "it" or "they" means after it
        self.opened: object = None  # half of a fact, until the next sentence completes it
        self.own_types: Sequence[Entry] = ()  # what its rule is about, as far as it has got
        self.is_continued = False  # what comes after it may be the rest of it
        self.is_read = False

    def rewind(self) -> None:
        self.index, self.topics = 0, self.declared

    def is_known(self, name: str) -> bool:
        """Whether players already have something of this name."""
        return any(
            each.get(name) for each in (self.draft.items, self.draft.stats, self.draft.kinds)
        )

    def qualifies_known(self, name: str) -> bool:
        """Whether this is a known name after other words, as "bonus stamina" is."""
        words = name.split()
        return any(self.is_known(" ".join(words[start:])) for start in range(1, len(words)))

    def define[E: Entry](
        self, glossary: Glossary[E], names: Sequence[str], **facts: Any
    ) -> list[E]:
        """The entries of these names, which this sentence defines unless an earlier one has."""
        _refuse_contradiction([entry for name in names if (entry := glossary.get(name))], facts)
        rule, sentence = self.origin.rule, self.origin.sentence
        for name in names:
            if glossary.get(name) is None:
                glossary.add(glossary.kind(name=name, rule=rule, sentence=sentence, **facts))
        entries = [entry for name in names if (entry := glossary.get(name))]
        self.describe(*entries, **facts)
        return entries

    def describe(self, *entries: Entry, **facts: object) -> None:
        """Records the facts, of which None is none, with this sentence as their basis."""
        _refuse_contradiction(entries, facts)
        for entry in entries:
            for field, value in facts.items():
                if value is not None:
                    setattr(entry, field, value)
            if entry.sentence != self.origin.sentence and self.origin not in entry.basis[-1:]:
                entry.basis.append(self.origin)
        self.topics = entries

    def antecedents(self) -> Sequence[object]:
        """An unread sentence may have changed the subject, so "it" does not reach past one."""
        return self.topics or (self.previous.topics if self.previous else ())

    def antecedent[E: Entry](self, kind: type[E]) -> E:
        match self.antecedents():
            case [topic] if isinstance(topic, kind):
                return topic
        raise NoMatch

    def mention[E: Entry](self, glossary: Glossary[E], pronouns: str = "", articles: str = "") -> E:
        """An entry by its name, with or without an article, or else by a pronoun.

        "All Reefs" is any Reef only as the subject: to land on all Reefs is another thing.
        """
        articles = articles or "the|a|an|any" + "|each|every|all" * (self.index == 0)
        if found := self.attempt(glossary.read) or self.after(articles, glossary.read):
            return found
        if not (pronouns and self.take(pronouns)):
            raise NoMatch
        return self.antecedent(glossary.kind)

    def subject[E: Entry](self, glossary: Glossary[E], pronouns: str) -> E:
        """A mention that must be of the same entry each time in one sentence."""
        found = self.mention(glossary, pronouns)
        if any(topic is not found for topic in self.topics):
            raise NoMatch
        self.topics = [found]
        return found


def _refuse_contradiction(entries: Sequence[Entry], facts: dict[str, object]) -> None:
    """The spec holds one value, so a sentence that gives a second stays unread."""
    for field, value in facts.items():
        if value is not None and any(getattr(each, field) not in (None, value) for each in entries):
            raise NoMatch


class Form(NamedTuple):
    """A kind of sentence. `read` takes all of it and records it, or raises NoMatch."""

    read: Callable[[Reading], None]
    cues: frozenset[str]


def form(cues: str) -> Callable[[Callable[[Reading], None]], Form]:
    """Only a sentence that holds one of the `cues` is tried."""
    return lambda read: Form(read, frozenset(cues.split("|")))
