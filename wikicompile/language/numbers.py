"""Numbers in figures and in words."""

from wikicompile import limits
from wikicompile.diagnostics import Refusal, Span
from wikicompile.language.cursor import Cursor, NoMatch

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
)
_ENDS = {"last|final|closing": -1, "penultimate": -2, "opening": 1}
NUMBER_WORDS = frozenset([*_SMALL, *_TENS, *_SCALES])
ORDINAL_WORDS = frozenset([*_ORDINALS, *"|".join(_ENDS).split("|")])


def spellings(number: int) -> list[str]:
    """In figures and, for a small one, in a word."""
    return [str(number), *_SMALL[number : number + 1]]


def digits(cursor: Cursor) -> int:
    if not cursor.word.isdecimal():
        raise NoMatch
    if len(cursor.word) > limits.DIGITS:
        raise too_large(Span(cursor.offset, cursor.offset + len(cursor.word)))
    return int(cursor.advance())


def integer(cursor: Cursor) -> int:
    return -digits(cursor) if cursor.take("-") else digits(cursor)


def cardinal(cursor: Cursor) -> int:
    """Such as 7, “twenty-five”, “two dozen” and “one hundred”. No part of a number is left over."""
    number = _unscaled(cursor)
    if cursor.word in _SCALES:
        number *= _SCALES[cursor.advance().lower()]
        if cursor.word == "and" and cursor.next_word in NUMBER_WORDS:
            raise NoMatch
    if cursor.word in NUMBER_WORDS:
        raise NoMatch
    return number


def _unscaled(cursor: Cursor) -> int:
    if cursor.word in _SMALL:
        return _SMALL.index(cursor.advance().lower())
    if cursor.word not in _TENS:
        return digits(cursor)
    tens = 20 + 10 * _TENS.index(cursor.advance().lower())
    if cursor.word == "-" and cursor.touches and cursor.next_word in _SMALL[1:10]:
        cursor.advance()
    return tens + (_SMALL.index(cursor.advance().lower()) if cursor.word in _SMALL[1:10] else 0)


def ordinal(cursor: Cursor) -> int:
    """1 for the first, and -1 for the last."""
    if position := cursor.pick(_ENDS):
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
