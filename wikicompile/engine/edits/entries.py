"""Words added at an item, a cell or a term, which may be meant as an entry of their own."""

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits.sites import LEADS_ON, Words, site_of
from wikicompile.engine.find.passage import Passage
from wikicompile.wikitext.blocks import Block


def refuse_new_entry(found: Passage, block: Block, new: Words) -> None:
    """Beside the name that opens an item or a cell, another name may be an entry of its own."""
    is_entry = block.kind == "table" or bool(block.marker)
    opens = site_of(found.layout, found.span).before == "nothing"
    is_alike = new.kind != "fragment" or found.text[0].islower()
    words = new.shown.split() or [""]
    if (
        is_entry
        and opens
        and is_alike
        and words[0][:1].isalnum()
        and not LEADS_ON & {words[0], words[-1]}
        and not found.text.endswith(".")
    ):
        message = "this may extend that entry, or be a new one"
        raise Refusal("ambiguous", message, "Call it an item or a row, or replace the entry.")


def refuse_entry_edge(found: Passage, block: Block, offset: int, new: Words, before: bool) -> None:
    """Beside a term, or at the edge of an item that was not named, text may be an entry itself."""
    heads = (Span(each.span.start, each.body.start) for each in found.layout.definitions)
    is_by_term = any(start <= offset < end for start, end in heads)
    opening = (each for each in found.layout.sentences if each.start == offset)
    is_by_term |= before and block.kind == "prose" and any(map(found.layout.is_a_name, opening))
    is_counted = found.unit == "sentence" and found.quotation is None
    is_at_edge = offset == (block.content.start if before else block.end)
    if (is_by_term and " " in new.text) or (
        block.marker
        and is_at_edge
        and found.unit != "item"
        and (before or is_counted)
        and new.kind == "sentence"
    ):
        message = "this may join that entry, or stand by itself beside it"
        raise Refusal("ambiguous", message, "Call it an item or a paragraph, or replace the entry.")
