"""Arithmetic over the items that a player has."""

import re
from string import ascii_lowercase

from wikicompile.language.arithmetic import Call, Expression, Operation, Variable, expression
from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.spec.draft import Reading
from wikicompile.spec.frames import THEY
from wikicompile.spec.model import Formula, Term
from wikicompile.spec.terms import finish, noun
from wikicompile.wikitext.splice import Splice, spliced

# Spoken arithmetic has no agreed precedence: "x plus 1 divided by 2" may halve the sum.
_AMBIGUOUS = re.compile(
    r"\b(?:plus|minus) \w+ (?:times|divided|multiplied|mod)"
    r"|\broot of \w+ (?:plus|minus|times|divided|multiplied|mod)",
    re.IGNORECASE,
)


def formula(reading: Reading) -> Formula:
    text, variables = _with_variables(reading)
    if reading.take("[,] where"):
        for variable, item in reading.series(_binding):
            if variables.setdefault(variable, item) != item:
                raise NoMatch
    cursor = Cursor(text)
    tree = _term(expression(cursor))
    finish(cursor)
    if not variables or _variables(tree) != variables.keys() or _AMBIGUOUS.search(text):
        raise NoMatch
    return Formula(text, tree, variables)


def _with_variables(reading: Reading) -> tuple[str, dict[str, str]]:
    """The arithmetic, with an unused letter in place of each count that it spells out."""
    letters = (letter for letter in f"xyz{ascii_lowercase[1:23]}" if letter not in reading.words)
    start, offset = reading.index, reading.offset
    variables: dict[str, str] = {}
    splices = []
    while reading.word not in ("", ".") and not reading.at("[,] where"):
        count_start = reading.offset
        if (item := reading.attempt(_count)) is None:
            reading.advance()
        elif letter := next(letters, None):
            variables[letter] = item
            splices.append(Splice(count_start - offset, reading.last_end - offset, letter))
        else:
            raise NoMatch
    return spliced(reading.span_from(start).of(reading.view), splices), variables


def _binding(reading: Reading) -> tuple[str, str]:
    variable = noun(reading)
    reading.expect("is")
    return variable, _count(reading)


def _count(reading: Reading) -> str:
    """The item that is counted. With no owner named, it could be the count in the whole game."""
    is_theirs = reading.choose({"their [number of]": True, "the number of|how many": False})
    item = reading.draft.items.read(reading)
    if not is_theirs:
        reading.expect(
            f"(possessed|owned|held) by ({THEY}|them)"
            f"|[that] ({THEY}) (have|has|own|owns|possess|possesses|hold|holds)"
        )
    return item.name


def _term(value: Expression) -> int | str | Term:
    match value:
        case Variable(name):
            return name
        case Operation(operator, left, right):
            return Term(operator, [_term(left), _term(right)])
        case Call(function, argument):
            return Term(function, [_term(argument)])
    return value


def _variables(tree: int | str | Term) -> set[str]:
    if isinstance(tree, Term):
        return {name for operand in tree.operands for name in _variables(operand)}
    return {tree} if isinstance(tree, str) else set()
