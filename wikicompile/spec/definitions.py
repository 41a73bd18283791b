"""What the engine must know of the rules as they change: types of space, and permanent spaces."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from wikicompile.diagnostics import Refusal
from wikicompile.game.board import BLANK
from wikicompile.game.ruleset import Rule, Ruleset
from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.spec.prose import Statement, statements
from wikicompile.spec.terms import finish, new_name, space_id, subject_name
from wikicompile.wikitext.inline import name_key, plain

K = TypeVar("K")
T = TypeVar("T")

_TYPE_CUE = "(?:type|kind|sort)s? of |space type|categor"
_SORT = "(type|types|kind|kinds|sort|sorts)"
_IS_CATEGORY = {
    f"[a|an|another] [new|special] ({_SORT} of (space|spaces)|space (type|types))": False,
    "[a|an|another] [new|special] ((category|categories) of (space|spaces|space types)"
    "|space (category|categories))": True,
}
# A relative clause says more about a type, and does not unsay that it is one.
_RELATIVE = "that|which|where|whose|on which|,|;|:|—|-|containing|consisting|made|and"


class Type(NamedTuple):
    name: str
    is_category: bool


class Permanence(NamedTuple):
    id: int
    type: str | None


def declared_types(cursor: Cursor) -> list[Type]:
    """As in “Bog is a type of space”, up to the end or a relative clause."""
    if cursor.take("there (is|exists)"):
        is_category = cursor.choose(_IS_CATEGORY)
        cursor.expect("[,] (called|named|known as)")
        names = [new_name(cursor)]
    else:
        names = cursor.series(subject_name)
        cursor.expect("[space|spaces] (is|are) [each|both|all]")
        is_category = cursor.choose(_IS_CATEGORY)
    if cursor.word not in ("", ".") and not cursor.at(_RELATIVE):
        raise NoMatch
    return [Type(name, is_category) for name in names]


def permanence(cursor: Cursor) -> Permanence:
    """As in “Space 0 always exists”, with how it is made where it does not."""
    if cursor.take("there is always|there always exists"):
        id = space_id(cursor)
    else:
        id = space_id(cursor)
        cursor.expect("always exists|(must|shall|will) always exist")
    type = None
    missing = "(if|whenever|when) [ever] it (does not [exist]|doesn't [exist]|is [ever] missing)"
    if cursor.take("[,] and|;|:"):
        cursor.take(f"[,] ({missing}) [,]")
        cursor.expect(
            "[it] is [immediately] (created|recreated|made) [again] [immediately|at once]"
        )
        if cursor.take("(with|as) [the|a] [[space] type]"):
            type = new_name(cursor)
            cursor.take("[space] [type]")
        cursor.take(f"[,] ({missing})")
    finish(cursor)
    return Permanence(id, type)


class _Index(Generic[K, T]):
    """What sentences of one kind say, by key and rule. A rule is read when it is first needed."""

    def __init__(
        self, rules: Iterable[Rule], cue: str, read: Callable[[Statement], dict[K, T]]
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
            for statement in statements(rule.text) if self._is_cued(plain(rule.text)) else ():
                if self._is_cued(statement.text):
                    self._add(rule, statement)
        self._stale.clear()
        return self._found

    def _is_cued(self, shown: str) -> bool:
        return self._cue.search(shown.lower()) is not None

    def _add(self, rule: Rule, statement: Statement) -> None:
        with suppress(NoMatch, Refusal):  # a number past the limit, too, defines nothing
            for key, value in self._read(statement).items():
                self._found.setdefault(key, {}).setdefault(rule, value)
                self._keys.setdefault(rule, set()).add(key)


def _types_in(statement: Statement) -> dict[str, Type]:
    types = [] if statement.standing == "struck" else declared_types(Cursor(statement.text))
    return {name_key(type.name): type for type in types}


def _permanent_in(statement: Statement) -> dict[int, str | None]:
    return dict([permanence(Cursor(statement.text))] if statement.standing == "free" else [])


class Definitions:
    """Kept current by being told of each changed rule, so a proposal never rereads the rest."""

    def __init__(self, ruleset: Ruleset) -> None:
        rules = list(ruleset)
        self._types = _Index(rules, _TYPE_CUE, _types_in)
        self._permanent = _Index(rules, "always", _permanent_in)
        self.rules_with_tables = {rule: None for rule in rules if "{|" in rule.text}

    def reread(self, rule: Rule) -> None:
        self._types.reread(rule)
        self._permanent.reread(rule)
        self.rules_with_tables.pop(rule, None)
        if "{|" in rule.text:
            self.rules_with_tables[rule] = None

    def forget(self, rule: Rule) -> None:
        self._types.forget(rule)
        self._permanent.forget(rule)
        self.rules_with_tables.pop(rule, None)

    def type(self, name: str) -> Type | None:
        if defining := self._types.current().get(key := name_key(name)):
            return next(iter(defining.values()))
        return Type(BLANK, False) if key == name_key(BLANK) else None

    def type_names(self) -> list[str]:
        return [
            type.name for by_rule in self._types.current().values() for type in by_rule.values()
        ]

    def permanent_spaces(self) -> dict[int, tuple[Rule, str | None]]:
        found = self._permanent.current()
        return {id: (rule, type) for id in found for rule, type in found[id].items()}
