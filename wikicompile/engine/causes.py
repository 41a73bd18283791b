"""Tells a sentence's own fault from one that only follows from an earlier blocked sentence."""

import re

from wikicompile.diagnostics import Refusal
from wikicompile.engine.find.lookup import Missing
from wikicompile.engine.find.spaces import NoSuchSpace
from wikicompile.wikitext.inline import plain

_MAKES_SPACES = re.compile(
    r"\b(?:creat|add|mak|insert)\w*\b.*\bspaces?\b", re.IGNORECASE | re.DOTALL
)


def may_follow_from(refusal: Refusal, earlier: str, earlier_refusal: Refusal | None) -> bool:
    """Whether the blocked sentence `earlier` might have made what is now found missing."""
    if isinstance(refusal, NoSuchSpace):
        figures = set(map(int, re.findall(r"-?\d{1,15}", earlier)))
        is_range = re.search(r"\b(?:through|to|from|between|[B-Z])\b", earlier)
        return bool(_MAKES_SPACES.search(earlier) and (is_range or figures.issuperset(refusal.ids)))
    if isinstance(refusal, Missing):
        is_same_slip = (
            isinstance(earlier_refusal, Missing) and earlier_refusal.subject == refusal.subject
        )
        if refusal.subject and is_same_slip:
            return False
        return _has(earlier, refusal.subject)
    variable, _, lacks = refusal.diagnostic.message.partition(" has no value")
    return (
        refusal.diagnostic.message.endswith("has no value")
        and not lacks
        and _has(earlier, variable)
    )


def _has(sentence: str, name: str) -> bool:
    """A pronoun has no name, and may stand for anything in the sentence."""
    wanted = re.escape(plain(name).casefold().rstrip("."))
    return not name or bool(re.search(rf"(?<!\w){wanted}(?!\w)", plain(sentence).casefold()))
