"""The names that the rules have coined, for finding again in later sentences."""

from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.language.wording import plural, singular
from wikicompile.spec.model import Entry
from wikicompile.spec.terms import new_name
from wikicompile.wikitext.inline import TYPOGRAPHY

_LONGEST_NAME = 12  # in tokens


def key_of(name: str) -> str:
    """A name's tokens, run together."""
    return "".join(name.translate(TYPOGRAPHY).lower().split())


def inflections(key: str) -> set[str]:
    """The noun's singular and plural. English leaves a choice, and the wrong guesses are idle."""
    if key.endswith("ves"):
        return {key, key[:-1], key[:-3] + "f", key[:-3] + "fe"}
    irregular = {key.removesuffix("e")[:-1] + "ves"} if key.endswith(("f", "fe")) else set()
    return {key, key + "s", key.removesuffix("s"), singular(key), plural(key), *irregular}


class Glossary[E: Entry]:
    """The entries of one kind. If they are `countable`, Gem and Gems are defined as one."""

    def __init__(self, kind: type[E], *, countable: bool = False) -> None:
        self.kind = kind
        self.entries: list[E] = []
        self._countable = countable
        self._by_key: dict[str, E] = {}

    def add(self, entry: E) -> None:
        key = key_of(entry.name)
        for inflection in inflections(key):
            self._by_key.setdefault(inflection, entry)
        self._by_key[key] = entry
        self.entries.append(entry)

    def get(self, name: str) -> E | None:
        """The entry that a definition of this name would be about."""
        entry = self._by_key.get(key := key_of(name))
        return entry if entry and (self._countable or key_of(entry.name) == key) else None

    def read(self, cursor: Cursor) -> E:
        """The entry with the longest name that stands here, quoted or not."""
        is_quoted = cursor.take('"')
        start, found, key = cursor.index, None, ""
        for end, word in enumerate(cursor.words[start : start + _LONGEST_NAME], start + 1):
            key += word
            if word and key in self._by_key:
                found, cursor.index = self._by_key[key], end
        if found is None or (is_quoted and not cursor.take('"')):
            raise NoMatch
        return found

    def name_at(self, cursor: Cursor) -> str:
        """An entry's name as its rule spells it, or else a longer name that no rule defines."""
        start = cursor.index
        entry = cursor.attempt(self.read)
        end, cursor.index = cursor.index, start
        if (name := cursor.attempt(new_name)) and (entry is None or cursor.index > end):
            return known.name if (known := self.get(name)) else name
        if entry is None:
            raise NoMatch
        cursor.index = end
        return entry.name
