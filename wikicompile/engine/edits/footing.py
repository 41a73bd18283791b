"""Where an edit may stand. Only words for words are safe in a layout that is not modelled."""

import re

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.find.passage import Passage
from wikicompile.game.rule_text import RuleText, View
from wikicompile.wikitext.blocks import MARKER, Block, is_wiki_marker

_LAYOUT_TAG = re.compile(
    r"</?(?:[uod]l|li|d[td]|table|t[rdh]|p|poem|center|small|gallery)\b", re.IGNORECASE
)


def refuse_unmodelled(found: Passage, span: Span | None = None) -> None:
    """For an edit that adds, takes or replaces some unit of text, at this span or the passage's."""
    layout = found.layout
    if layout.view is View.WITH_ASIDES:
        message = "these words are in a template, a caption or a footnote"
        raise Refusal("ambiguous", message, "Replace quoted words, or do this by hand.")
    for block in layout.blocks_in(span or found.span):
        if what := _unmodelled(layout, block):
            message = f"{found.rule.name} has {what} there, whose layout this could upset"
            raise Refusal("ambiguous", message, "Replace quoted words, or do this by hand.")


def _unmodelled(layout: RuleText, block: Block) -> str | None:
    text = block.span.of(layout.text)
    if block.kind != "table" and (tag := _LAYOUT_TAG.search(text)):
        return f"a {tag[0].replace('/', '')}> tag"
    if block.kind == "prose" and block.marker and MARKER.match(text, len(block.marker)):
        return "an indented list with typed markers"
    if block.kind == "item" and not is_wiki_marker(block.marker):
        siblings = layout.siblings_of(block.start)
        if any("<br" in each.span.of(layout.text).lower() for each in siblings):
            return "a list that is broken with <br>"
    return None
