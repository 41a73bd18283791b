"""What the engine must know of the rules as they change: types of space, and permanent spaces."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wikicompile.diagnostics import Refusal
from wikicompile.game.board import BLANK
from wikicompile.game.ruleset import Rule, Ruleset
from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.spec.prose import Statement, statements
from wikicompile.spec.terms import finish, new_name, space_id, subject_name
from wikicompile.wikitext.inline import name_key, plain

_MAY_DEFINE = re.compile(r"(?:type|kind|sort)s?\s+of\s|space\s+type|categor|always", re.IGNORECASE)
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


class Definitions:
    """Kept current by being told of each changed rule, so a proposal never rereads the rest."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._stale = dict.fromkeys(ruleset)
        self._types: dict[str, dict[Rule, Type]] = {}
        self._keys: dict[Rule, list[str]] = {}
        self._permanent: dict[Rule, list[Permanence]] = {}
        self.rules_with_tables = {rule: None for rule in self._stale if "{|" in rule.text}

    def reread(self, rule: Rule) -> None:
        self.forget(rule)
        self._stale[rule] = None
        if "{|" in rule.text:
            self.rules_with_tables[rule] = None

    def forget(self, rule: Rule) -> None:
        for index in (self._stale, self._permanent, self.rules_with_tables):
            index.pop(rule, None)
        for key in self._keys.pop(rule, ()):
            self._types[key].pop(rule, None)

    def type(self, name: str) -> Type | None:
        self._refresh()
        if defining := self._types.get(key := name_key(name)):
            return next(iter(defining.values()))
        return Type(BLANK, False) if key == name_key(BLANK) else None

    def type_names(self) -> list[str]:
        self._refresh()
        return [type.name for defining in self._types.values() for type in defining.values()]

    def permanent_spaces(self) -> dict[int, tuple[Rule, str | None]]:
        self._refresh()
        return {id: (rule, type) for rule, found in self._permanent.items() for id, type in found}

    def _refresh(self) -> None:
        for rule in self._stale:
            for statement in _candidates(rule.text):
                try:
                    self._read(rule, statement)
                except Refusal:  # such as a number past the limit, which then defines nothing
                    continue
        self._stale.clear()

    def _read(self, rule: Rule, statement: Statement) -> None:
        cursor = Cursor(statement.text)
        if statement.standing == "free" and (permanent := cursor.attempt(permanence)):
            self._permanent.setdefault(rule, []).append(permanent)
        for type in cursor.attempt(declared_types) or ():
            self._types.setdefault(name_key(type.name), {})[rule] = type
            self._keys.setdefault(rule, []).append(name_key(type.name))


def _candidates(text: str) -> Iterator[Statement]:
    for statement in statements(text) if _MAY_DEFINE.search(plain(text)) else ():
        if statement.standing != "struck" and _MAY_DEFINE.search(statement.text):
            yield statement
