"""Integer expressions: read into a tree, and interpreted."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from wikicompile import limits
from wikicompile.diagnostics import Refusal, Span
from wikicompile.language.cursor import Cursor, NoMatch, too_deep
from wikicompile.language.numbers import NUMBER_WORDS, cardinal, too_large
from wikicompile.language.tokens import FIGURES, VARIABLE

Operator = Literal["+", "-", "*", "/", "mod", "^"]


class Variable(Struct, frozen=True):
    name: str
    span: Span | None = None


class Operation(Struct, frozen=True):
    operator: Operator
    left: Expression
    right: Expression


class Call(Struct, frozen=True):
    function: Literal["floor", "ceil", "sqrt"]
    argument: Expression


Expression = int | Variable | Operation | Call

_SUMS: dict[str, Operator] = {"+|plus": "+", "-|minus": "-"}
_PRODUCTS: dict[str, Operator] = {
    "*|×|times|multiplied by": "*",
    "/|÷|divided by": "/",
    "%|mod|modulo": "mod",
}
OPENERS = " ".join([FIGURES, VARIABLE, *NUMBER_WORDS, "- √ sqrt the ⌊ floor ⌈ ceil ("])
_TOO_LARGE = 10**limits.DIGITS
_HIGHEST_POWER = _TOO_LARGE.bit_length()
_ROOT_SCALE = 10 ** (2 * limits.DIGITS)  # fine enough that rounding a root is exact


def expression(cursor: Cursor) -> Expression:
    with cursor.nested():
        value = _chain(cursor, _SUMS, _product)
    if cursor.take("[,] rounded down"):
        return Call("floor", value)
    return Call("ceil", value) if cursor.take("[,] rounded up") else value


def variable(cursor: Cursor) -> Variable:
    """A single letter, or a word that has been given a value."""
    is_letter = len(cursor.word) == 1 and cursor.word.isalpha() and cursor.spelling != "a"
    if not (is_letter or cursor.word in cursor.tokens.variables):
        raise NoMatch
    name = cursor.advance()
    if cursor.touches and cursor.word.isdecimal():
        raise NoMatch
    return Variable(name, cursor.span_from(cursor.index - 1))


def _product(cursor: Cursor) -> Expression:
    return _chain(cursor, _PRODUCTS, _power)


def _power(cursor: Cursor) -> Expression:
    is_negated = cursor.word == "-"
    base = atom(cursor)
    if is_negated:
        return base  # people disagree on whether -2^2 is 4, so that stays unread
    exponent = cursor.pick({"squared": 2, "cubed": 3}) or cursor.after("^|to the power of", atom)
    return base if exponent is None else Operation("^", base, exponent)


def _chain(
    cursor: Cursor, operators: dict[str, Operator], operand: Callable[[Cursor], Expression]
) -> Expression:
    start, value = cursor.index, operand(cursor)
    for _ in range(limits.NESTING):
        is_percentage = cursor.word == "%" and cursor.touches and isinstance(value, int)
        if is_percentage or not (operator := cursor.pick(operators)):
            return value
        is_enclosed, right = cursor.word == "(", operand(cursor)
        if isinstance(right, Operation) and right.operator == "mod" and not is_enclosed:
            raise NoMatch  # people disagree on whether “N+1 mod 5” is (N+1) mod 5
        value = Operation(operator, value, right)
    raise too_deep(cursor.span_from(start))


def atom(cursor: Cursor) -> Expression:
    if cursor.take("-"):
        with cursor.nested():
            value = atom(cursor)
        return -value if isinstance(value, int) else Operation("*", -1, value)
    if cursor.take("√|sqrt|the square root of"):
        with cursor.nested():
            return Call("sqrt", atom(cursor))
    if cursor.take(r"⌊|floor \("):
        return Call("floor", _closed_by(cursor, r"⌋|\)"))
    if cursor.take(r"⌈|ceil \("):
        return Call("ceil", _closed_by(cursor, r"⌉|\)"))
    if cursor.take(r"\("):
        return _closed_by(cursor, r"\)")
    if (number := cursor.attempt(cardinal)) is None:
        return variable(cursor)
    if cursor.touches and (cursor.word == "(" or cursor.word.isalpha()):  # 100N
        with cursor.nested():
            return Operation("*", number, _power(cursor))
    return number


def _closed_by(cursor: Cursor, closer: str) -> Expression:
    value = expression(cursor)
    cursor.expect(closer)
    return value


def evaluate(value: Expression, variables: Mapping[str, int]) -> int:
    return int(_evaluate(value, variables, rounded=False))


def _evaluate(value: Expression, variables: Mapping[str, int], rounded: bool) -> int | Fraction:
    """Fractions are allowed only under a rounding."""
    if isinstance(value, int):
        return value
    if isinstance(value, Variable):
        if value.name not in variables:
            hint = f"Give it one first, as in “Let {value.name}=1.”"
            raise Refusal("bad-arithmetic", f"{value.name} has no value", hint, value.span)
        return variables[value.name]
    if isinstance(value, Call):
        is_root = value.function == "sqrt"
        argument = _evaluate(value.argument, variables, rounded or not is_root)
        result = _root(argument) if is_root else getattr(math, value.function)(argument)
    else:
        left = _evaluate(value.left, variables, rounded)
        result = _operate(value.operator, left, _evaluate(value.right, variables, rounded))
    if abs(result) >= _TOO_LARGE or result.denominator > _ROOT_SCALE**4:
        raise too_large(None)
    if result.denominator != 1 and not rounded:
        message = f"the result, {float(result):g}, is no whole number"
        raise Refusal("bad-arithmetic", message, "Say “rounded down” or “rounded up”.")
    return result


def _operate(operator: Operator, left: int | Fraction, right: int | Fraction) -> int | Fraction:
    match operator:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
        case "^":
            if right.denominator != 1 or not 0 <= right <= _HIGHEST_POWER:
                message = f"an exponent must be a whole number from 0 to {_HIGHEST_POWER}"
                raise Refusal("bad-arithmetic", message, "Check the exponent.")
            return Fraction(left) ** int(right)
    if right == 0:
        raise Refusal("bad-arithmetic", "this divides by zero", "Leave that case out with “If”.")
    return Fraction(left, right) if operator == "/" else left % right


def _root(value: int | Fraction) -> Fraction:
    if value < 0:
        raise Refusal("bad-arithmetic", f"{value} has no square root")
    return Fraction(math.isqrt(math.floor(value * _ROOT_SCALE**2)), _ROOT_SCALE)
