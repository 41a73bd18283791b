"""A rule's sentences, and whether each can be taken at its word."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from wikicompile.language.sentences import sentences
from wikicompile.wikitext.blocks import blocks
from wikicompile.wikitext.inline import plain
from wikicompile.wikitext.mask import OPAQUE

_STRIKE = re.compile(r"<(/?)(?:s|del|strike)(?:\s[^<>]*)?>", re.IGNORECASE)


class Statement(NamedTuple):
    """A sentence as it shows.

    It is `governed` under a lead-in, such as "While it rains:" or "Then the following hold."
    """

    text: str
    standing: Literal["free", "governed", "struck"]
    is_item: bool


def has_strike(wikitext: str) -> bool:
    return _STRIKE.search(wikitext) is not None


def statements(text: str) -> Iterator[Statement]:
    standing = _without_struck(text)
    after_colon = governs_items = False
    for block in blocks(text):
        is_item = block.kind == "item"
        is_governed = after_colon or (is_item and governs_items)
        shown = ""
        for span in sentences(text, block.content) if block.kind != "table" else ():
            if shown := plain(source := span.of(text)):
                if span.of(standing) != source:
                    yield Statement(shown, "struck", is_item)
                else:
                    yield Statement(shown, "governed" if is_governed else "free", is_item)
        after_colon = shown.endswith(":")
        governs_items = is_governed if is_item else "follow" in shown


def _without_struck(text: str) -> str:
    """The text with what is struck through filled in."""
    pieces, position, depth = [], 0, 0
    for tag in _STRIKE.finditer(text):
        piece = text[position : tag.start()]
        pieces += [OPAQUE * len(piece) if depth else piece, tag[0]]
        position, depth = tag.end(), max(0, depth - 1 if tag[1] else depth + 1)
    return "".join([*pieces, OPAQUE * (len(text) - position) if depth else text[position:]])
