"""Where an edit may stand. Only words for words are safe in a layout that is not modelled."""

import re

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.find.passage import Passage
from wikicompile.game.rule_text import RuleText, View
from wikicompile.wikitext.blocks import MARKER, Block, is_label, is_wiki_marker
from wikicompile.wikitext.marks import marks

_LAYOUT_TAG = re.compile(
    r"</?(?:[uod]l|li|d[td]|table|t[rdh]|p|poem|center|small|gallery)\b", re.IGNORECASE
)

_UNREAD_NUMBER = re.compile(  # “2a.”, “2.1” and “* Step 2:”
    r"^[ \t]*(?:\d+(?:[a-z][.)]|(?:\.\d+)+\.? [A-Z])|[*-] ?'*(?:(?:Step|Phase) \d+:|\d+[.)] ))",
    re.MULTILINE,
)


def refuse_unmodelled(found: Passage, span: Span | None = None) -> None:
    """For an edit that adds, takes or replaces some unit of text, at this span or the passage's."""
    layout = found.layout
    if layout.view is View.WITH_ASIDES:
        message = "these words are in a template, a caption or a footnote"
        raise Refusal("ambiguous", message, "Replace quoted words, or do this by hand.")
    touched = layout.blocks_in(span or found.span)
    if touched and found.unit in ("text", "sentence") and (what := _torn(found, touched)):
        raise Refusal("ambiguous", f"this passage {what}", "Name each part of it by itself.")
    above = (
        layout.blocks[: layout.block_index(found.span.start)][-1:]
        if touched and touched[0].attached
        else []
    )
    if found.unit == "paragraph" and any(
        is_label(each.span.of(layout.text)) for each in above + touched[:1]
    ):
        message = "the line in bold there may belong to the paragraph under it, or stand by itself"
        raise Refusal("ambiguous", message, "Quote the words, or name the sentence.")
    if found.unit == "paragraph" and _is_spaced_list(touched):
        message = "these numbered or marked parts may be one paragraph, or one each"
        raise Refusal("ambiguous", message, "Name the item, or the list.")
    if found.unit in ("paragraph", "line") and found.quotation is None and _is_in_a_glossary(found):
        message = "a term and its definition may be one paragraph, or two"
        raise Refusal("ambiguous", message, "Say “the definition of”.")
    if found.unit == "definition" and _may_go_on(layout, found.span):
        message = "the paragraph after that definition may belong to it"
        raise Refusal("ambiguous", message, "Quote the words, or name the paragraph.")
    for block in touched:
        if what := _unmodelled(layout, block):
            message = f"{found.rule.name} has {what} there, whose layout this could upset"
            raise Refusal("ambiguous", message, "Replace quoted words, or do this by hand.")


def _is_spaced_list(touched: list[Block]) -> bool:
    is_list = bool(touched) and all(block.kind == "item" for block in touched)
    return is_list and any(not block.attached for block in touched[1:])


def _is_in_a_glossary(found: Passage) -> bool:
    """Whether a ;term is counted on the way to it, from either end of the rule."""
    terms = [block.start for block in found.layout.blocks if block.marker.startswith(";")]
    return any(start < found.span.end for start in terms) and bool(
        found.layout.block_at(found.span.end - 1).marker or found.span.end < len(found.layout.text)
    )


def _may_go_on(layout: RuleText, definition: Span) -> bool:
    """Whether something stands between it and the next definition, or speaks of its term."""
    term = next((each.term for each in layout.definitions if each.span == definition), definition)
    below = layout.blocks[layout.block_index(definition.end - 1) + 1 :][:1]
    stem = term.of(layout.text).casefold()
    last = next((b.end for b in below if stem in b.span.of(layout.text).casefold()), definition.end)
    following = (
        each.span.start for each in layout.definitions if each.span.start >= definition.end
    )
    return any(map(str.isalnum, layout.skeleton[definition.end : next(following, last)]))


def _torn(found: Passage, touched: list[Block]) -> str | None:
    rest = found.layout.text[found.span.end : touched[-1].end]
    if len({block.marker.strip()[:1] in tuple("*#:;") for block in touched}) > 1 and any(
        map(str.isalnum, rest)
    ):
        return "ends in the middle of another kind of block than it begins in"
    if found.quotation is None and any(not block.is_worded for block in touched[1:-1]):
        return "takes in a table or a template, which may be meant to stay"
    if found.quotation is None and any(mark.kind == "picture" for mark in marks(found.text)):
        return "takes in a picture, which may be meant to stay"
    if found.unit == "sentence" and found.quotation is None and found.layout.is_a_name(found.span):
        return "may be a label or an item, and no sentence"
    if touched[0].kind == "table" and re.search(
        r"(?m)^[*#]",
        found.layout.text[found.layout.text.rfind("\n", 0, found.span.start) + 1 : found.span.end],
    ):
        return "is in a list within a table"
    if re.search(r"<ref name[^<>/]*>", found.text):
        return "holds a footnote that others may refer to"
    return None


def _unmodelled(layout: RuleText, block: Block) -> str | None:
    text = block.span.of(layout.text)
    if layout.is_a_note(block):
        return "an editor's note"
    if block.kind != "table" and (tag := _LAYOUT_TAG.search(text)):
        return f"a {tag[0].replace('/', '')}> tag"
    if block.kind == "prose" and block.marker and MARKER.match(text, len(block.marker)):
        return "an indented list with typed markers"
    if _UNREAD_NUMBER.search(text):
        return "a line that is numbered in a way of its own"
    if block.kind == "item" and not is_wiki_marker(block.marker):
        siblings = layout.siblings_of(block.start)
        if any("<br" in each.span.of(layout.text).lower() for each in siblings):
            return "a list that is broken with <br>"
    return None
