"""What every part of the grammar shares: filler, numbers, and the two voices of a verb."""

from collections.abc import Callable
from typing import Any

from wikicompile.language import arithmetic, numbers
from wikicompile.language.grammar import Built, Recursive, Rule, by_cursor, cued, reads
from wikicompile.language.tokens import FIGURES
from wikicompile.proposal.syntax.instructions import Steps
from wikicompile.proposal.verbs import active, passive

COLON = ": [-]"  # with the dash of older games
AND = "(,|;) [and]|and"
_IS = "(is|are|shall be) [hereby|also|then]"
BECOMES = "[hereby] (becomes|become)|shall become|(is|are) now"

cardinal = by_cursor(numbers.cardinal, " ".join([FIGURES, *numbers.NUMBER_WORDS]))
ordinal = by_cursor(numbers.ordinal, " ".join([FIGURES, *numbers.ORDINAL_WORDS]))
integer = by_cursor(numbers.integer, f"{FIGURES} -")
expression = by_cursor(arithmetic.expression, arithmetic.OPENERS)

governed: Recursive[Steps] = Recursive()  # what follows “amend R by” or “if C,”. See `clauses`

ORDERS: list[Rule[Steps]] = []
STATEMENTS: list[Rule[Steps]] = []


def order(
    verbs: str, *phrases: str, **holes: Rule[Any]
) -> Callable[[Callable[..., Built[Steps]]], Rule[Steps]]:
    """Wordings of an instruction, each after its verb. A ^ marks the end of the verb's object.

    So “<rule> ^ to <title>” is “rename R to T”, and also “R is hereby renamed to T”.
    """

    def register(build: Callable[..., Built[Steps]]) -> Rule[Steps]:
        voiced = (f"({active(verbs)}) ({phrase.replace('^', '')})" for phrase in phrases)
        ORDERS.append(rule := reads(*voiced, **holes)(build))
        predicate = f"{_IS} ({passive(verbs)})"
        if turned := [phrase.replace("^", predicate) for phrase in phrases if "^" in phrase]:
            used = {name: hole for name, hole in holes.items() if f"<{name}>" in "".join(turned)}
            STATEMENTS.append(cued(*turned, make=build, **used))
        return rule

    return register


def statement(
    *phrases: str, **holes: Rule[Any]
) -> Callable[[Callable[..., Built[Steps]]], Rule[Steps]]:
    """Wordings of an instruction that do not start with a verb: “space 2 succeeds space 1”."""

    def register(build: Callable[..., Built[Steps]]) -> Rule[Steps]:
        STATEMENTS.append(rule := cued(*phrases, make=build, **holes))
        return rule

    return register


def joined(groups: tuple[Steps, ...]) -> Steps:
    return sum(groups, ())
