"""Rules of grammar, built from phrases and from one another.

A rule gives every reading of the words at an index, and changes nothing. So no reading that is
given up leaves a trace, and no choice between two readings is made by accident.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar, overload

from wikicompile import limits
from wikicompile.diagnostics import Refusal, Span
from wikicompile.language.cursor import Cursor, NoMatch, too_deep
from wikicompile.language.phrases import HOLE, State, certain_holes, compiled, rarest_words
from wikicompile.language.tokens import Tokens, opener

T_co = TypeVar("T_co", covariant=True)

type Readings[T] = list[tuple[T, int]]  # each value, with the index of the token after it
type Built[T] = list[T] | T | None  # None is no reading, and a list is several


class Scan:
    """One attempt to read some tokens. It remembers only what saves work or explains a failure."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.words = tokens.words
        self.openers = tokens.openers
        self.known: dict[tuple[object, int], Any] = {}
        self.depth = 0
        self.furthest = 0
        self.awaiting: list[State] = []  # the phrases that got that far
        self.objection: Refusal | None = None  # the first that ruled a reading out

    def expected(self) -> list[str]:
        """The words with which the furthest reading could have gone on."""
        words = (word for state in self.awaiting for word in state.rests if word.isalpha())
        return list(dict.fromkeys(words))


class Rule(Generic[T_co]):  # noqa: UP046, as a list of readings would be inferred invariant
    def at(self, scan: Scan, index: int) -> Readings[T_co]:
        openers = self.openers
        if openers is not None and openers.isdisjoint(scan.openers[index]):
            return []
        found: Readings[T_co] | None = scan.known.get((self, index))
        if found is None:
            found = self._read(scan, index)
            if len(found) > 1:
                found = _distinct(found, scan.tokens.span(index, index + 1))
            scan.known[self, index] = found
        return found

    def _read(self, scan: Scan, index: int) -> Readings[T_co]:
        raise NotImplementedError

    @cached_property
    def openers(self) -> frozenset[str] | None:
        """The words with which it can start, if those are known."""
        return None

    def options(self) -> tuple[Rule[T_co], ...]:
        """The rules whose readings, taken together, are this one's."""
        return (self,)

    def into[U](self, build: Callable[[T_co], Built[U]]) -> Rule[U]:
        return _Built(self, lambda value, _: build(value))


class _Built[U](Rule[U]):
    def __init__[T](self, rule: Rule[T], build: Callable[[T, Span], Built[U]]) -> None:
        self._rule, self._build = rule, build

    @cached_property
    def openers(self) -> frozenset[str] | None:
        return self._rule.openers

    def _read(self, scan: Scan, index: int) -> Readings[U]:
        return [
            (built, end)
            for value, end in self._rule.at(scan, index)
            for built in _each(self._build(value, scan.tokens.span(index, end)))
        ]


def _distinct[T](found: Readings[T], where: Span) -> Readings[T]:
    by_end: dict[int, list[T]] = {}
    for value, end in found:
        values = by_end.setdefault(end, [])
        if value not in values:
            values.append(value)
        if len(values) > limits.READINGS:
            message = f"this can be read in more than {limits.READINGS} ways"
            raise Refusal("limit", message, "Split it into simpler sentences.", where)
    return [(value, end) for end, values in by_end.items() for value in values]


def _each[T](built: Built[T]) -> list[T]:
    return [] if built is None else built if isinstance(built, list) else [built]


def _union(rules: Iterable[Rule[Any]]) -> frozenset[str] | None:
    openers = [rule.openers for rule in rules]
    return None if None in openers else frozenset().union(*filter(None, openers))


class _Wordings[T](Rule[T]):
    def __init__(
        self, phrase: str, holes: Mapping[str, Rule[Any]], build: Callable[..., Built[T]]
    ) -> None:
        if set(HOLE.findall(phrase)) != holes.keys():
            raise TypeError(f"the holes of “{phrase}” are not {', '.join(holes)}")
        self._phrase, self._holes, self._build = phrase, holes, build
        WORDINGS.append(self)

    def check(self) -> None:
        """Raises TypeError unless each wording gives its builder what that needs, and no more."""
        signature = inspect.signature(self._build)
        signature.bind(**self._holes)
        signature.bind(**dict.fromkeys(certain_holes(self._phrase)))

    @cached_property
    def openers(self) -> frozenset[str] | None:
        start = self._start
        inner = _union(self._holes[name] for name, _ in start.holes)
        return None if inner is None or start.is_end else inner.union(map(opener, start.rests))

    @cached_property
    def _start(self) -> State:
        return compiled(self._phrase)

    def _read(self, scan: Scan, index: int) -> Readings[T]:
        found: Readings[T] = []
        paths: list[tuple[State, int, dict[str, Any]]] = [(self._start, index, {})]
        for state, at, filled in paths:
            if at >= scan.furthest:
                if at > scan.furthest:
                    scan.furthest, scan.awaiting = at, []
                scan.awaiting.append(state)
            if state.is_end:
                for value in _each(self._build(**filled)):
                    found.append((value, at))
            if (word := scan.words[at]) in state.rests:
                paths.append((state.after(word), at + 1, filled))
            for name, symbol in state.holes:
                openers = (hole := self._holes[name]).openers
                if name not in filled and (
                    openers is None or not openers.isdisjoint(scan.openers[at])
                ):
                    for value, end in hole.at(scan, at):
                        paths.append((state.after(symbol), end, {**filled, name: value}))
        return found


class _Cued[T](_Wordings[T]):
    @cached_property
    def _cues(self) -> frozenset[str]:
        return rarest_words(self._phrase)

    def at(self, scan: Scan, index: int) -> Readings[T]:
        is_hopeless = self._cues and self._cues.isdisjoint(scan.tokens.vocabulary)
        return [] if is_hopeless else super().at(scan, index)


WORDINGS: list[_Wordings[Any]] = []  # for the test that checks them all


@overload
def wordings[T](*phrases: str, make: Callable[..., Built[T]], **holes: Rule[Any]) -> Rule[T]: ...
@overload
def wordings[T](*phrases: str, **hole: Rule[T]) -> Rule[T]: ...
def wordings(*phrases: str, make: Any = None, **holes: Rule[Any]) -> Rule[Any]:
    """Gives what `make` builds from the holes, or else the value of the only hole."""
    if make is None:
        (name,) = holes
        return _Wordings("|".join(phrases), holes, lambda **filled: filled[name])
    return _Wordings("|".join(phrases), holes, make)


def reads[T](*phrases: str, **holes: Rule[Any]) -> Callable[[Callable[..., Built[T]]], Rule[T]]:
    """Makes a function the builder of these wordings."""
    return lambda build: _Wordings("|".join(phrases), holes, build)


def cued[T](*phrases: str, make: Callable[..., Built[T]], **holes: Rule[Any]) -> Rule[T]:
    """Wordings whose telling word comes late. They are not tried on a text that lacks it."""
    return _Cued("|".join(phrases), holes, make)


def meaning[T](phrase: str, value: T) -> Rule[T]:
    return _Wordings(phrase, {}, lambda: value)


def meanings[T](table: Mapping[str, T]) -> Rule[T]:
    return one_of(*(meaning(phrase, value) for phrase, value in table.items()))


def said(phrase: str) -> Rule[bool]:
    """For an optional hole that records whether some words were there."""
    return meaning(phrase, True)


class _OneOf[T](Rule[T]):
    def __init__(self, rules: tuple[Rule[T], ...], first_only: bool) -> None:
        self._rules, self._first_only = rules, first_only
        self._by_opening: dict[frozenset[str], list[Rule[T]]] = {}

    @cached_property
    def openers(self) -> frozenset[str] | None:
        return _union(self._rules)

    def options(self) -> tuple[Rule[T], ...]:
        return (self,) if self._first_only else self._rules

    @cached_property
    def _known_openers(self) -> frozenset[str]:
        return frozenset().union(*(rule.openers or () for rule in self._rules))

    def _read(self, scan: Scan, index: int) -> Readings[T]:
        opening = self._known_openers & scan.openers[index]
        if (rules := self._by_opening.get(opening)) is None:
            rules = [rule for rule in self._rules if rule.openers is None or opening & rule.openers]
            self._by_opening[opening] = rules
        found: Readings[T] = []
        for rule in rules:
            found += rule.at(scan, index)
            if found and self._first_only:
                break
        return found


def one_of[T](*rules: Rule[T]) -> Rule[T]:
    """The readings of them all."""
    return _OneOf(tuple(option for rule in rules for option in rule.options()), first_only=False)


def first_of[T](*rules: Rule[T]) -> Rule[T]:
    """The readings of the first that has any."""
    return _OneOf(rules, first_only=True)


class _Primitive[T](Rule[T]):
    def __init__(self, read: Callable[[Any, int], Iterable[tuple[T, int]]], opening: str) -> None:
        self._reader, self._opening = read, opening

    @cached_property
    def openers(self) -> frozenset[str] | None:
        return frozenset(self._opening.split()) or None

    def _read(self, scan: Scan, index: int) -> Readings[T]:
        try:
            return list(self._reader(scan, index))
        except Refusal as refusal:
            if refusal.diagnostic.code == "limit":
                raise
            scan.objection = scan.objection or refusal
            return []


def primitive[S: "Scan", T](
    read: Callable[[S, int], Iterable[tuple[T, int]]], opening: str = ""
) -> Rule[T]:
    """A rule that looks at the tokens itself. `opening` lists the words that it can start with."""
    return _Primitive(read, opening)


def by_cursor[T](read: Callable[[Cursor], T], opening: str = "") -> Rule[T]:
    """For numbers and arithmetic, which have one reading."""

    def reading(scan: Scan, index: int) -> Readings[T]:
        cursor = Cursor(scan.tokens, index)
        try:
            return [(read(cursor), cursor.index)]
        except NoMatch:
            return []

    return primitive(reading, opening)


def spanned[T](rule: Rule[T]) -> Rule[tuple[T, Span]]:
    return _Built(rule, lambda value, span: (value, span))


class _Chain[U](Rule[U]):
    def __init__[T](
        self, first: Rule[U], link: Rule[T], extend: Callable[[U, T], Built[U]]
    ) -> None:
        self._first, self._link, self._extend = first, link, extend

    @cached_property
    def openers(self) -> frozenset[str] | None:
        return self._first.openers

    def _read(self, scan: Scan, index: int) -> Readings[U]:
        found: Readings[U] = []
        latest = self._first.at(scan, index)
        for _ in range(limits.SERIES):
            if not latest:
                return found
            found += latest
            longer = [
                (value, end)
                for so_far, at in latest
                for link, end in self._link.at(scan, at)
                for value in _each(self._extend(so_far, link))
            ]
            latest = _distinct(longer, scan.tokens.span(index, index + 1))
        message = f"a sentence may list at most {limits.SERIES} things"
        raise Refusal("limit", message, "Split it.", scan.tokens.span(index, index + 1))


def chain[U, T](first: Rule[U], link: Rule[T], extend: Callable[[U, T], Built[U]]) -> Rule[U]:
    """One thing, extended by any number of links."""
    return _Chain(first, link, extend)


def series[T](item: Rule[T], joint: str = ", [and]|and") -> Rule[tuple[T, ...]]:
    further = wordings(f"({joint}) <item>", item=item)
    first: Rule[tuple[T, ...]] = item.into(lambda one: (one,))
    return chain(first, further, lambda some, one: (*some, one))


class Recursive[T](Rule[T]):
    """A rule that is part of itself. It is named first, and defined once its parts are."""

    def define(self, rule: Rule[T]) -> None:
        self._rule = rule

    @cached_property
    def openers(self) -> frozenset[str] | None:
        return self._rule.openers

    def _read(self, scan: Scan, index: int) -> Readings[T]:
        if scan.depth >= limits.NESTING:
            raise too_deep(scan.tokens.span(index, index + 1))
        scan.depth += 1
        try:
            return self._rule.at(scan, index)
        finally:
            scan.depth -= 1
