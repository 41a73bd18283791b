"""What an attribute or a trait does, where that is to add something: "Roll 1 extra d4"."""

from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.language.numbers import cardinal
from wikicompile.spec.model import Dice, Modifier
from wikicompile.spec.terms import amount, count, own_words, term

_OCCASION = "when|while|whenever"
_CAP = "up to|to a maximum|capped"
_YOUR = "[the] [your|their|its owner's]"


def modifier(cursor: Cursor) -> Modifier:
    when = cursor.after(_OCCASION, own_words)
    cursor.take("[,] [you]")
    found = cursor.first_of(_increase, _increased, _chance, _additional, _signed)
    if cursor.take("if you (gain|get|take) [any]"):
        if cursor.attempt(term) not in (None, found.target):
            raise NoMatch
        found.only_if_gained = True
    found.when = when or cursor.after(_OCCASION, lambda cursor: own_words(cursor, _CAP))
    if found.is_percent and cursor.take(r"\( values (over|above)"):
        found.at_most = cardinal(cursor)
        cursor.expect("% (are treated as|count as)")
        if cardinal(cursor) != found.at_most:
            raise NoMatch
        cursor.expect(r"% \)")
    elif found.is_percent and cursor.take("[,] (up to|to a maximum of|capped at)"):
        found.at_most = cardinal(cursor)
        cursor.expect("%")
    return found


def _target(cursor: Cursor) -> str:
    return own_words(cursor, "is|are") if cursor.at("chance|chances") else term(cursor)


def _increase(cursor: Cursor) -> Modifier:
    sign = cursor.choose(
        {
            "increase|increases|raise|raises": 1,
            "decrease|decreases|lower|lowers|reduce|reduces": -1,
        }
    )
    cursor.take(_YOUR)
    return _by(cursor, _target(cursor), sign)


def _increased(cursor: Cursor) -> Modifier:
    cursor.take(_YOUR)
    target = _target(cursor)
    cursor.expect("is|are")
    return _by(cursor, target, cursor.choose({"increased|raised": 1, "decreased|reduced": -1}))


def _by(cursor: Cursor, target: str, sign: int) -> Modifier:
    cursor.expect("by")
    return Modifier(target, sign * cardinal(cursor), is_percent=cursor.take("%"))


def _chance(cursor: Cursor) -> Modifier:
    """A bare "10% chance" could be the whole chance, and so needs a sign or a comparative."""
    cursor.take("[gain|have|get] [a|an]")
    is_added = cursor.take("+")
    percent = cardinal(cursor)
    cursor.expect("%")
    is_added |= cursor.take("more|extra|additional|higher")
    if not (is_added and cursor.at("chance")):
        raise NoMatch
    return Modifier(own_words(cursor, _CAP), percent, True)


def _additional(cursor: Cursor) -> Modifier:
    is_roll = cursor.choose({"roll": True, "select|pick|choose|move|gain|get|take|draw": False})
    number = count(cursor)
    cursor.expect("additional|extra|more")
    if not is_roll:
        return Modifier(term(cursor), number)
    if not isinstance(dice := amount(cursor), Dice):
        raise NoMatch
    return Modifier("roll", Dice(number * dice.count, dice.sides))


def _signed(cursor: Cursor) -> Modifier:
    added = -cardinal(cursor) if cursor.take("-") else cursor.after("[gain] +|add|adds", amount)
    if added is None:
        raise NoMatch
    is_percent = cursor.take("%")
    cursor.take(f"to {_YOUR}")
    return Modifier(_target(cursor), added, is_percent)
