"""The sentences that the engine, too, must read: types of space, and permanent spaces."""

from typing import NamedTuple

from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.spec.terms import finish, new_name, space_id, subject_names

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
        names = subject_names(cursor)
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
