"""What the engine must know of the rules as they change: types, protections and bounds."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from wikicompile.diagnostics import Refusal
from wikicompile.game.board import BLANK
from wikicompile.game.ruleset import Rule, Ruleset
from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.spec.declarations import Type, declared_types, permanence
from wikicompile.spec.prose import Standing, Statement, read_prose
from wikicompile.spec.scope import Passage, Scope
from wikicompile.wikitext.inline import name_key, plain
lazy from wikicompile.spec import bounds, protections
lazy from wikicompile.spec.bounds import Bounds

_TYPE_CUE = "(?:type|kind|sort)s? of |space type|categor"
_FIXED_TYPE = (
    r"type.{0,40}(?:not|n't|never) (?:be )?chang|(?:not|n't|never) be retyped|\d is always an? "
)


class _Index[K, T]:
    """What sentences of one kind say, by key and rule. A rule is read when it is first needed."""

    def __init__(
        self, rules: Iterable[Rule], cue: str, read: Callable[[Statement, str], dict[K, T]]
    ) -> None:
        self._stale = dict.fromkeys(rules)
        self._cue = re.compile(cue)
        self._read = read
        self._found: dict[K, dict[Rule, T]] = {}
        self._keys: dict[Rule, set[K]] = {}

    def reread(self, rule: Rule) -> None:
        self.forget(rule)
        self._stale[rule] = None

    def forget(self, rule: Rule) -> None:
        self._stale.pop(rule, None)
        for key in self._keys.pop(rule, ()):
            del self._found[key][rule]

    def current(self) -> dict[K, dict[Rule, T]]:
        for rule in self._stale:
            before = ""
            for each in read_prose(rule.text).statements if self._is_cued(plain(rule.text)) else ():
                if self._is_cued(each.text):
                    self._add(rule, each, before)
                before = each.unstruck
        self._stale.clear()
        return self._found

    def _is_cued(self, shown: str) -> bool:
        return self._cue.search(shown.lower()) is not None

    def _add(self, rule: Rule, statement: Statement, before: str) -> None:
        with suppress(NoMatch, Refusal):  # a number past the limit, too, defines nothing
            for key, value in self._read(statement, before).items():
                self._found.setdefault(key, {}).setdefault(rule, value)
                self._keys.setdefault(rule, set()).add(key)


def _types_in(statement: Statement, _before: str) -> dict[str, Type]:
    types = [] if statement.standing is Standing.VOID else declared_types(Cursor(statement.text))
    return {name_key(type.name): type for type in types}


def _permanent_in(statement: Statement, _before: str) -> dict[int, str | None]:
    return dict([permanence(Cursor(statement.text))] if statement.standing is Standing.FREE else [])


def _as_it_stands(statement: Statement, before: str) -> dict[tuple[str, str], bool]:
    """The words in force and the sentence before, with whether they hold unconditionally."""
    is_free = statement.standing is Standing.FREE
    return {(statement.unstruck, before): is_free} if statement.unstruck else {}


def types_declared_in(text: str) -> list[str]:
    if not re.search(_TYPE_CUE, text, re.IGNORECASE):
        return []
    names: list[str] = []
    for statement in read_prose(text).statements:
        with suppress(NoMatch, Refusal):
            names += (type.name for type in _types_in(statement, "").values())
    return names


class Definitions:
    """Kept current by being told of each changed rule, so a proposal never rereads the rest."""

    def __init__(self, ruleset: Ruleset) -> None:
        rules = list(ruleset)
        self._ruleset = ruleset
        self._scope = Scope()
        self._types = _Index(rules, _TYPE_CUE, _types_in)
        self._permanent = _Index(rules, "always", _permanent_in)
        self._cued: dict[str, _Index[tuple[str, str], bool]] = {}
        self.rules_with_tables = {rule: None for rule in rules if "{|" in rule.text}

    def reread(self, rule: Rule) -> None:
        for index in self._indexes():
            index.reread(rule)
        self.rules_with_tables.pop(rule, None)
        if "{|" in rule.text:
            self.rules_with_tables[rule] = None

    def forget(self, rule: Rule) -> None:
        for index in self._indexes():
            index.forget(rule)
        self.rules_with_tables.pop(rule, None)

    def type(self, name: str) -> Type | None:
        defining = self._types.current().get(key := name_key(name), {})
        blank = Type(BLANK, False) if key == name_key(BLANK) else None
        return next(self._in_force(defining), blank)

    def is_void(self, rule: Rule) -> bool:
        return self._scope.is_void(rule)

    def type_names(self) -> list[str]:
        found = self._types.current().values()
        return [type.name for by_rule in found for type in self._in_force(by_rule)]

    def permanent_spaces(self) -> dict[int, tuple[Rule, str | None]]:
        spaces: dict[int, tuple[Rule, str | None]] = {}
        for id, by_rule in self._permanent.current().items():
            for rule, type in by_rule.items():
                is_news = id not in spaces or (type and not spaces[id][1])
                if is_news and self._scope.standing(rule) is Standing.FREE:
                    spaces[id] = rule, type
        return spaces

    def may_protect(self, id: int, type: str | None = None) -> tuple[Rule, str] | None:
        """A sentence, not read as a permanence, that may forbid destroying this space.

        With no `type`, a sentence that protects any type may be about it.
        """

        for passage in self._passages(protections.CUE):
            if protections.may_protect(passage, id, type, self.type_names, self._rules_in_force):
                return passage.rule, passage.sentence
        return None

    def fixed_types(self) -> dict[int, Passage]:
        """The spaces of which a sentence may say that they keep their type."""
        passages = self._passages(_FIXED_TYPE)
        return {
            int(id): each
            for each in passages
            for id in re.findall(r"[Ss]pace (-?\d{1,15})\b", each.sentence)
        }

    def range_of(self, label: str) -> Bounds | None:
        """What the rules say of the bounds of a value or a count, if anything."""

        return bounds.range_of(label, self._passages(bounds.CUE))

    def _indexes(self) -> list[_Index[Any, Any]]:
        return [self._types, self._permanent, *self._cued.values()]

    def _in_force[T](self, by_rule: dict[Rule, T]) -> Iterator[T]:
        return (value for rule, value in by_rule.items() if not self._scope.is_void(rule))

    def _rules_in_force(self) -> Iterator[Rule]:
        return (rule for rule in self._ruleset if not self._scope.is_void(rule))

    def _passages(self, cue: str) -> Iterator[Passage]:
        if cue not in self._cued:
            self._cued[cue] = _Index(self._ruleset, cue, _as_it_stands)
        for (sentence, before), by_rule in self._cued[cue].current().items():
            for rule, is_free in by_rule.items():
                if (standing := self._scope.standing(rule)) is not Standing.VOID:
                    yield Passage(rule, sentence, before, is_free and standing is Standing.FREE)
