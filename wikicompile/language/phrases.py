r"""Phrases: the notation in which both grammars list their wordings.

    with [the] (text|words)         brackets are optional, and bars are alternatives
    rename <rule> to <title>        a hole, which another rule of the grammar fills
    add &(<text>|to <rule>)         any of these, once each, in any order
    \( inclusive \)                 a backslash makes a mark stand for itself

A phrase is followed one word at a time, and its states are worked out as they are first reached.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from wikicompile.language.tokens import TOKEN

HOLE = re.compile(r"<(\w+)>")
_SYMBOL = re.compile(rf"\\.|<\w+>|&\(|{TOKEN.pattern}")


class _Group(NamedTuple):
    options: tuple[_Sequence, ...]
    in_any_order: bool = False


_Sequence = tuple["str | _Group", ...]


class State:
    """What may come next, after some words of a phrase."""

    __slots__ = ("_next", "holes", "is_end", "rests")

    def __init__(self, sequences: Iterable[_Sequence]) -> None:
        self.rests: dict[str, list[_Sequence]] = {}  # by the word or hole that comes first
        self.is_end = False
        self._next: dict[str, State] = {}
        for sequence in sequences:
            self._admit(sequence)
        self.holes = [(symbol[1:-1], symbol) for symbol in self.rests if HOLE.fullmatch(symbol)]

    def _admit(self, sequence: _Sequence) -> None:
        if not sequence:
            self.is_end = True
            return
        first, rest = sequence[0], sequence[1:]
        if isinstance(first, str):
            self.rests.setdefault(first, []).append(rest)
        elif first.in_any_order:
            for index, option in enumerate(first.options):
                others = _Group(first.options[:index] + first.options[index + 1 :], True)
                self._admit((*option, others, *rest))
            self._admit(rest)
        else:
            for option in first.options:
                self._admit(option + rest)

    def after(self, symbol: str) -> State:
        if (state := self._next.get(symbol)) is None:
            state = self._next[symbol] = State(self.rests[symbol])
        return state


@cache
def compiled(phrase: str) -> State:
    return State(_parsed(phrase))


def longest(phrase: str, words: list[str], index: int) -> int | None:
    """Where the longest wording of the phrase that stands at `index` ends."""
    state = compiled(phrase)
    end = index if state.is_end else None
    while words[index] in state.rests:
        state = state.after(words[index])
        index += 1
        if state.is_end:
            end = index
    return end


def certain_holes(phrase: str) -> set[str]:
    """The holes that every wording of the phrase has."""

    def of(options: Iterable[_Sequence]) -> set[str]:
        return set.intersection(*(set().union(*map(within, option)) for option in options))

    def within(element: str | _Group) -> set[str]:
        if isinstance(element, str):
            return set(HOLE.findall(element))
        return set() if element.in_any_order else of(element.options)

    return of(_parsed(phrase))


def rarest_words(phrase: str) -> frozenset[str]:
    """Some words, of which every wording has one, or none. Long words are taken to be rare."""

    def of(options: Iterable[_Sequence]) -> frozenset[str]:
        each = [max(map(within, option), key=shortest, default=frozenset()) for option in options]
        return frozenset().union(*each) if all(each) else frozenset()

    def within(element: str | _Group) -> frozenset[str]:
        if isinstance(element, str):
            return frozenset(() if HOLE.fullmatch(element) else (element,))
        return frozenset() if element.in_any_order else of(element.options)

    def shortest(words: frozenset[str]) -> int:
        return min(map(len, words), default=0)

    return of(_parsed(phrase))


@cache
def _parsed(phrase: str) -> tuple[_Sequence, ...]:
    return _options(iter(_SYMBOL.findall(phrase)), "")


def _options(symbols: Iterator[str], closer: str) -> tuple[_Sequence, ...]:
    options: list[list[str | _Group]] = [[]]
    for symbol in symbols:
        if symbol in (")", "]"):
            if symbol != closer:
                raise ValueError(f"a phrase has a stray {symbol}")
            break
        if symbol == "|":
            options.append([])
        elif symbol == "[":
            options[-1].append(_Group((*_options(symbols, "]"), ())))
        elif symbol in ("(", "&("):
            options[-1].append(_Group(_options(symbols, ")"), symbol == "&("))
        else:
            options[-1].append(symbol.removeprefix("\\"))
    else:
        if closer:
            raise ValueError(f"a phrase lacks a {closer}")
    return tuple(map(tuple, options))
