"""The unread sentences that could prove a finding wrong."""

import re
from collections.abc import Iterable
from functools import cached_property

from wikicompile.language.wording import quoted
from wikicompile.spec.model import Sentence, Spec

_MOVES = re.compile(
    r"\b(?:sen[dt]|mov|go(?:es)?\b|return|jump|travel|fl[yi]|slid|advanc|tak|carri|push|pull|swap"
    r"|respawn|fall|climb|sail|put|plac)\w*(?: \S+){0,5}"
    r" (?:(?:to|onto|on|at) (?:\S+ ){0,3}(?i:spaces?\b)|to (?:the )?[A-Z\d-]|forward|back|places)"
    r"|(?i:\b(?:teleport|warp|transport)|\b(?:location|position) (?:is set|becomes)"
    r"|\b(?:gain|become|add|get)\w* [^.]{0,60}\b(?:successor|edge))"
)
_STARTS = re.compile(
    r"\b(?:players?|everyone|everybody)\b.{0,60}\b(?:start|begin|enter|join|placed)\w*(?: \w+){0,2}"
    r" (?:on|at|in|from) (?:.{0,30}\bspace|(?:the )?(?-i:[A-Z\d]))"
    r"|\bstart(?:ing)? (?:space|location)",
    re.IGNORECASE,
)
_GROUPS = re.compile(r"\b(?:contain|includ|consist|member|belong|categor)", re.IGNORECASE)


class Doubts:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec

    @cached_property
    def _unread(self) -> list[Sentence]:
        return self._spec.unread_in_force()

    @cached_property
    def _moving(self) -> list[Sentence]:
        return [each for each in self._unread if _MOVES.search(each.sentence)]

    @cached_property
    def on_the_start(self) -> Sentence | None:
        return next((each for each in self._unread if _STARTS.search(each.sentence)), None)

    def on_ways(self, ids: Iterable[int]) -> Sentence | None:
        """One that may move a player, and for choice one that names one of these spaces."""
        numbers = set(map(str, ids)) if self._moving else set()
        naming = (
            each for each in self._moving if numbers & set(re.findall(r"-?\d+", each.sentence))
        )
        return next(naming, None) or next(iter(self._moving), None)

    def on_type(self, name: str) -> Sentence | None:
        """One that may define this type."""
        defining = re.compile(
            rf"(?<!\w){re.escape(name)}\W*(?:spaces? )?(?:is|are|$)", re.IGNORECASE
        )
        return next((each for each in self._unread if defining.search(each.sentence)), None)

    def on_membership(self, type: str, categories: Iterable[str]) -> Sentence | None:
        """One that may put this type in one of these categories."""
        names = set(categories)
        rules = {each.rule for each in self._spec.categories if each.name in names}
        for each in self._unread if names else ():
            is_of_category = each.rule in rules or any(name in each.sentence for name in names)
            is_of_type = type.lower() in each.sentence.lower() or (
                each.rule == type and _GROUPS.search(each.sentence)
            )
            if is_of_category and is_of_type:
                return each
        return None


def caveat(doubt: Sentence | None) -> str:
    """The end of a message."""
    if doubt is None:
        return ""
    return (
        f", unless an unread sentence of {doubt.rule} says otherwise: {quoted(doubt.sentence, 100)}"
    )
