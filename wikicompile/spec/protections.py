"""Sentences that may forbid destroying a space, in words that the spec does not read.

Nothing here reads a sentence whole. It only rules out those that are plainly about other things.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from wikicompile import limits
from wikicompile.diagnostics import Refusal
from wikicompile.game.ruleset import Rule
from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.spec.declarations import permanence
from wikicompile.spec.prose import read_prose
from wikicompile.spec.scope import Passage
from wikicompile.spec.vocabulary import FUNCTION_WORDS
from wikicompile.wikitext.inline import TYPOGRAPHY

_DESTROY = r"(?:destr[ou]|remov|delet|demolish|eras|eliminat|ceas|abolish|taken off)"
_LASTING = r"permanent|eternal|forever|immutable|protected|indelible|guaranteed|at all times"
CUE = rf"{_DESTROY}|{_LASTING}|exist|always|remain|stay|board must|space|^(?:neither|nor|so) "

_DESTRUCTION = re.compile(_DESTROY)
_DENIAL = re.compile(
    r"\b(?:cannot|not|never|no|nobody|nothing|neither|none|immune|safe|exempt|fails?|void"
    r"|forbidden|prohibited|illegal|impossible|ignored|would|instead|banned|disallowed)\b|n't"
    rf"|^only\b|\bonly (?:be )?{_DESTROY}|{_DESTROY}\w* only\b"
)
_PERMANENCE = re.compile(
    rf"\b(?:{_LASTING}|(?:in|un|ir){_DESTROY}\w+|(?:always|must|shall|will) (?:\w+ )?exists?"
    r"|exists? always|there (?:\w+ )?always|always (?:be )?(?:present|there|on the board|part of)"
    r"|(?:always|must|shall) (?:remain|stay)s?|board (?:\w+ )?(?:always|must) \w+)\b"
)
_SINGLING = re.compile(
    r"\b(?:must|never|cannot|can't|not|neither|nor|so|same|too|also|likewise|safe|[iu]n\w+[ai]ble"
    r"|banned|disallowed|kept)\b"
)
_ECHO = re.compile(r"^(?:neither|nor|so|likewise|the same)\b|\b(?:too|also|as well|either)\b")
_SPACE = re.compile(r"\b(?:spaces?|squares?|tiles?|board)\b")
_EVENT = re.compile(r"^(?:when|whenever|if)\b|\b(?:land|pass)(?:s|es|ing)?\b")
_PRONOUN = re.compile(r"\b(?:it|they|them|(?:this|that|these|those|such)(?! (?:sub)?rule))\b")
# All that a sentence may say, beside ids and names, and be known to protect no other space.
_PLAIN_WORDS = re.compile(
    rf"\b(?:{_DESTROY}\w*|(?:in|un|ir){_DESTROY}\w+|{_LASTING}|spaces?|the|an?|and|of|type|is|are"
    r"|be|can|cannot|can't|may|must|shall|will|not|never|no|always|exists?|from|board|in|by|any"
    r"|proposals?|players?|ever)\b|\W"
)
_NUMBER = rf"(?<![\w-])-?\d{{1,{limits.DIGITS}}}"
_RANGE = re.compile(
    rf"({_NUMBER}) ?(?:to|through|thru|up to|-|\.\.+) ?(?:space )?(-?\d{{1,{limits.DIGITS}}})"
    rf"|between (?:spaces? )?({_NUMBER}) and (?:space )?({_NUMBER})"
)
_PLAIN_IDS = re.compile(
    r"(?:\bspaces?|^|\*) ?(?:between |from )?-?\d+(?:(?:,|,? and"
    r"|,? or| to| through|-) ?(?:space )?-?\d+)*"
)
_NAME = re.compile(r"\b[A-Z]\w+(?: [A-Z]\w+)*|(?<=\bthe )[a-z]+(?= space\b)")
_NO_NAMES = FUNCTION_WORDS | {"the", "an", "space", "spaces", "player", "players", "nobody"}


def may_protect(
    passage: Passage,
    id: int,
    type: str | None,
    type_names: Callable[[], list[str]],
    rules: Callable[[], Iterable[Rule]],
) -> bool:
    text = passage.sentence.translate(TYPOGRAPHY)
    if passage.is_free and _is_read(text):
        return False
    is_repeated = _ECHO.search(text.lower()) and _forbids(passage.before.lower())
    if not (is_repeated or _forbids(text.lower())):
        is_echo = _forbids(passage.before.lower()) or not _EVENT.search(text.lower())
        return is_echo and _is_singled_out(text.lower(), id)
    if not _ranges(text.lower()) and (_PRONOUN.search(text.lower()) or not passage.is_free):
        text = f"{passage.rule.name}. {passage.before.translate(TYPOGRAPHY)} {text}"
    if text.endswith(":") or "following" in text:
        text = f"{text} {passage.rule.text}"
    lowered = text.lower()
    is_of_spaces = bool(_SPACE.search(lowered) or re.match(_NUMBER, lowered))
    types = [name for name in type_names() if _mentions(lowered, name)]
    if _mentions(lowered, type) if type else types:
        return True
    if is_of_spaces and (
        _covers(lowered, id) or _is_open_ended(lowered, [*types, *_names(text, types)])
    ):
        return True
    meanings = [each for name in _names(text, types) for each in _meanings(name, rules())]
    if any(_covers(each, id) for each in meanings):
        return True
    return is_of_spaces and not (types or meanings or _ranges(lowered))


def _is_open_ended(lowered: str, names: Iterable[str]) -> bool:
    """Whether it may mean more spaces than the ids and names that it plainly lists."""
    rest = _PLAIN_IDS.sub("", lowered)
    for name in names:
        rest = re.sub(rf"(?<!non-)\b{re.escape(name.lower())}(?:e?s)?\b", "", rest)
    return bool(_PLAIN_WORDS.sub("", rest))


def _is_singled_out(lowered: str, id: int) -> bool:
    """In any words: “So does space 5”, “Space 5 is invulnerable”."""
    lists = " ".join(found[0] for found in _PLAIN_IDS.finditer(lowered) if "space" in found[0])
    is_allowed = _DESTRUCTION.search(lowered) and re.search(r"\b(?:may|can) be\b", lowered)
    return (
        str(id) in re.findall(_NUMBER, lists) and bool(_SINGLING.search(lowered)) and not is_allowed
    )


def _forbids(lowered: str) -> bool:
    is_denied = _DESTRUCTION.search(lowered) and _DENIAL.search(lowered)
    return bool(is_denied or _PERMANENCE.search(lowered))


def _is_read(sentence: str) -> bool:
    with suppress(NoMatch, Refusal):
        return bool(permanence(Cursor(sentence)))
    return False


def _mentions(lowered: str, name: str) -> bool:
    name = name.translate(TYPOGRAPHY).lower()
    return name in lowered and bool(re.search(rf"(?<!\w){re.escape(name)}(?:e?s)?(?!\w)", lowered))


def _ranges(lowered: str) -> list[tuple[int, int]]:
    """Each number and each run of numbers that the words give."""
    ids = [int(each) for each in re.findall(_NUMBER, lowered)]
    ids += [
        int(each.replace(",", "")) for each in re.findall(rf"{_NUMBER}(?:,\d{{3}}){{1,4}}", lowered)
    ]
    runs = ([int(end) for end in ends if end] for ends in _RANGE.findall(lowered))
    return [(id, id) for id in ids] + [(min(ends), max(ends)) for ends in runs]


def _covers(lowered: str, id: int) -> bool:
    return any(first <= id <= last for first, last in _ranges(lowered))


def _names(text: str, types: list[str]) -> set[str]:
    """What may be the name of a space or a region."""
    runs = (run.lower().split() for run in _NAME.findall(text))
    names = {" ".join(word for word in run if word not in _NO_NAMES) for run in runs}
    return {name for name in names if name and not any(_mentions(name, each) for each in types)}


def _meanings(name: str, rules: Iterable[Rule]) -> Iterable[str]:
    """The sentences that put this name beside the ids of spaces."""
    for rule in rules:
        if name not in rule.text.translate(TYPOGRAPHY).lower():
            continue
        before = ""
        for statement in read_prose(rule.text).statements:
            lowered = statement.unstruck.translate(TYPOGRAPHY).lower()
            context = f"{before} {lowered}" if _PRONOUN.match(lowered) else lowered
            is_naming = _mentions(lowered, name) and not _EVENT.search(lowered)
            if is_naming and _SPACE.search(context) and _ranges(context):
                yield context
            before = lowered
