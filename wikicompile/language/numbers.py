"""Numbers in figures and in words."""

from wikicompile import limits
from wikicompile.diagnostics import Refusal, Span
from wikicompile.language.cursor import Cursor, NoMatch

_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen twenty"
).split()
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
)


def digits(cursor: Cursor) -> int:
    if not cursor.word.isdecimal():
        raise NoMatch
    if len(cursor.word) > limits.DIGITS:
        raise too_large(Span(cursor.offset, cursor.offset + len(cursor.word)))
    return int(cursor.advance())


def integer(cursor: Cursor) -> int:
    return -digits(cursor) if cursor.take("-") else digits(cursor)


def cardinal(cursor: Cursor) -> int:
    if cursor.word in _CARDINALS:
        return _CARDINALS.index(cursor.advance().lower())
    return digits(cursor)


def ordinal(cursor: Cursor) -> int:
    """1 for the first, and -1 for the last."""
    if position := cursor.pick({"last|final|closing": -1, "penultimate": -2, "opening": 1}):
        return position
    if cursor.word in _ORDINALS:
        position = _ORDINALS.index(cursor.advance().lower()) + 1
    else:
        position = digits(cursor)
        cursor.expect("st|nd|rd|th")
    return -position if cursor.take("[-] [to|from] [-] last") else position


def too_large(span: Span | None) -> Refusal:
    message = f"a number may have at most {limits.DIGITS} digits"
    return Refusal("limit", message, "Use a smaller number.", span)
