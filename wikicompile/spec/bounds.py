"""What the rules say of the lowest and the highest that a value or a count may be."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wikicompile.diagnostics import Refusal
from wikicompile.game.ruleset import Rule
from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.language.numbers import cardinal
from wikicompile.spec.frames import PLAYER
from wikicompile.spec.glossary import Glossary, inflections
from wikicompile.spec.model import Entry
from wikicompile.spec.scope import Passage
from wikicompile.spec.terms import finish
from wikicompile.spec.vocabulary import CONJUNCTIONS, NUMBER_WORDS
from wikicompile.wikitext.inline import TYPOGRAPHY

_LIMITING = (
    r"exceed|negative|positive|\bcap(?:s|ped)?\b|\blimit|\brang(?:e|ing)|\bbound|\bwraps?\b|modulo"
    r"|\b(?:maximum|minimum|max|min|highest|lowest|ceiling|floor)\b"
    r"|\b(?:is|are|runs?|goes|number|integer|value) (?:from )?-?\w+ ?(?:to|through|-) ?-?\d"
    r"|[,(] ?(?:from )?-?\d+ ?(?:to|through|-) ?-?\d|\bout of \d|\bscale\b"
)
_COMPARING = (
    r"\b(?:at most|at least|between|than|(?:above|below)(?= \S)|over|under|beyond|past|up to"
    r"|or (?:more|less|fewer|higher|lower))\b|[<>≤≥]"
)
CUE = f"{_LIMITING}|{_COMPARING}| from "

_LIMITS = re.compile(_LIMITING)
_COMPARES = re.compile(_COMPARING + r"|\b(?:number|integer|value) from\b")
# "A player with at least 10 Gems wins" tests a count, and does not bound it.
_TESTS = re.compile(r"\b(?:if|when|whenever|who|whoever|whose|with|first|while|once)\b")
_BINDS = re.compile(r"\b(?:cannot|not|never|must|always|no|would|set|reset|instead|excess)\b|n't")
_PRONOUNS = "it|they|its value|(this|that|the) (value|number|count|stat)"
_PRONOUN = re.compile(rf"\b(?:{_PRONOUNS}|its)\b")

_CANNOT = "cannot|can not|can't|(may|must|shall|can|will) (not|never)|never"
_BECOME = "be|go|goes|rise|rises|fall|falls|drop|drops|become|becomes|be (raised|reduced|lowered)"
_IS = "(is|are|stays|remains) [always]|(must|shall) [always] (be|stay|remain)"
_ABOVE = "above|over|beyond|past|(more|greater|higher|larger) than"
_BELOW = "below|under|(less|fewer|lower|smaller) than"
_HIGHEST = f"at most|(no|not|never) ({_ABOVE})|capped at|limited to|up to|a (maximum|cap) of"
_LOWEST = f"at least|(no|not|never) ({_BELOW})|a minimum of"
_OWNER = f"[the|their|({PLAYER}) ' [s]] [(number|value) of [the]]"
_HAVE = "have|own|hold|carry|possess"


class Bounds(NamedTuple):
    """Both ends are included. `rule` holds the `unread` sentence, or else the first bound."""

    lowest: int | None
    highest: int | None
    rule: Rule
    unread: str | None = None


class _Ends(NamedTuple):
    lowest: int | None = None
    highest: int | None = None


def range_of(label: str, passages: Iterable[Passage]) -> Bounds | None:
    """Every bound holds, so the tightest count."""
    if not (key := " ".join(label.translate(TYPOGRAPHY).lower().split())):
        return None
    named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, inflections(key)))})(?!\w)")
    names = Glossary(Entry, countable=True)
    names.add(Entry(name=label, rule="", sentence=""))
    read: list[tuple[Rule, _Ends]] = []
    unread: list[Passage] = []
    for passage in (each for each in passages if _is_about(named, each)):
        if passage.is_free and (found := _read(passage, names)):
            read += [(passage.rule, ends) for ends in found]
        elif _looks_like_a_bound(passage.sentence.lower()):
            unread.append(passage)
    if not (read or unread):
        return None
    lowest = max((ends.lowest for _, ends in read if ends.lowest is not None), default=None)
    highest = min((ends.highest for _, ends in read if ends.highest is not None), default=None)
    if unread:
        return Bounds(lowest, highest, unread[0].rule, unread[0].sentence)
    return Bounds(lowest, highest, read[0][0])


def _is_about(named: re.Pattern[str], passage: Passage) -> bool:
    text = passage.sentence
    if _PRONOUN.match(text.lower()) or not passage.is_free:
        text = f"{passage.rule.name}. {passage.before} {text}"
    return bool(named.search(text.translate(TYPOGRAPHY).lower()))


def _looks_like_a_bound(lowered: str) -> bool:
    is_test = _TESTS.search(lowered) and not _BINDS.search(lowered)
    return bool(_LIMITS.search(lowered) or (_COMPARES.search(lowered) and not is_test))


def _read(passage: Passage, names: Glossary[Entry]) -> list[_Ends] | None:
    def subject(cursor: Cursor) -> Entry:
        cursor.take(_OWNER)
        return names.read(cursor)

    def of_the_value(cursor: Cursor) -> list[_Ends]:
        if cursor.take(_PRONOUNS):
            subject(Cursor(passage.before or passage.rule.name))
        else:
            subject(cursor)
        found = cursor.series(_predicate, "[,] (and|but|that|which)|,")
        _skip_description(cursor)
        return found

    def of_its_end(cursor: Cursor) -> list[_Ends]:
        cursor.take(_OWNER)
        is_highest = cursor.choose({"maximum|highest": True, "minimum|lowest": False})
        cursor.take("[possible] [value] [of|for]")
        subject(cursor)
        cursor.expect("is")
        return [_Ends(highest=_number(cursor)) if is_highest else _Ends(_number(cursor))]

    def of_a_holder(cursor: Cursor) -> list[_Ends]:
        if cursor.take(f"((no player|nobody) (may|can)|({PLAYER}) ({_CANNOT})) ({_HAVE})"):
            ends = _excluded(cursor)
        else:
            cursor.expect(f"({PLAYER}) (may|can|must) [only] ({_HAVE})")
            ends = _range(cursor)
        names.read(cursor)
        return [ends]

    cursor = Cursor(passage.sentence)
    try:
        found = cursor.first_of(of_the_value, of_its_end, of_a_holder)
        finish(cursor)
    except NoMatch, Refusal:
        return None
    return found


def _predicate(cursor: Cursor) -> _Ends:
    if cursor.take(f"({_CANNOT}) [ever] (exceed|exceeds)"):
        return _Ends(highest=_number(cursor))
    if cursor.take(f"({_CANNOT}) [ever] ({_BECOME})"):
        return _excluded(cursor)
    if cursor.take("ranges|range|runs|has|have"):
        return _range(cursor)
    cursor.take(_IS)
    if cursor.take("(never|not) negative"):
        return _Ends(0)
    if not cursor.at(f"{_HIGHEST}|{_LOWEST}"):
        cursor.take("a|an")
    lowest = cursor.pick({"non [-] negative|nonnegative": 0, "positive": 1})
    is_number = cursor.take("[whole] (number|numbers|integer|integers|value|count)")
    if lowest is None and not is_number:
        return _range(cursor)
    ends = cursor.attempt(_range) or _Ends()
    if lowest is None and ends == _Ends() and not cursor.at("[,] (and|that|which)"):
        raise NoMatch
    return ends if ends.lowest is not None else ends._replace(lowest=lowest)


def _range(cursor: Cursor) -> _Ends:
    if cursor.take(f"[of] ({_HIGHEST})"):
        return _Ends(highest=_number(cursor))
    if cursor.take(f"[of] ({_LOWEST})"):
        return _Ends(_number(cursor))
    is_between = cursor.choose(
        {"between": True, "[ranging] from|in the range [of|from]|a range of": False}
    )
    first = _number(cursor)
    cursor.expect("and" if is_between else "to|through|up to|-")
    last = _number(cursor)
    cursor.take(r"[,] inclusive|\( inclusive \)")
    return _Ends(*sorted((first, last)))


def _excluded(cursor: Cursor) -> _Ends:
    """After a denial: "cannot be more than 5"."""
    if cursor.take("negative"):
        return _Ends(0)
    is_highest = cursor.choose({_ABOVE: True, _BELOW: False})
    return _Ends(highest=_number(cursor)) if is_highest else _Ends(_number(cursor))


def _number(cursor: Cursor) -> int:
    return -cardinal(cursor) if cursor.take("-") else cardinal(cursor)


def _skip_description(cursor: Cursor) -> None:
    """A clause such as "that says where the wheel stands", with no number or exception in it."""
    rest = cursor.words[cursor.index : -1]
    is_plain = CONJUNCTIONS.isdisjoint(rest) and NUMBER_WORDS.isdisjoint(rest)
    words = " ".join(rest)
    has_bound = re.search(r"\d", words) or _LIMITS.search(words) or _COMPARES.search(words)
    if cursor.at("[,] (that|which)") and is_plain and not has_bound:
        cursor.index += len(rest)
