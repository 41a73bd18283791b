"""What a deletion or a replacement may take too much of, or leave behind."""

import re

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits.lists import separator_of
from wikicompile.engine.edits.seams import ends_lead_in
from wikicompile.engine.edits.sites import site_of
from wikicompile.engine.find.passage import Passage
from wikicompile.game.rule_text import RuleText
from wikicompile.language.wording import quoted
from wikicompile.wikitext.marks import marks
from wikicompile.wikitext.tables import Cell, Row, Table

_AFTER_A_LABEL = re.compile(r":| [-=(]| ?[–—]")


def refuse_loose_list(found: Passage) -> None:
    first, *rest = found.layout.blocks_in(found.span)
    is_introduction = first.span.of(found.layout.text).rstrip("'").endswith(":")
    if first.kind == "prose" and rest and rest[0].marker and not is_introduction:
        message = "the list after this paragraph may go with it, or stay"
        raise Refusal("ambiguous", message, "Quote what is deleted.")


def refuse_more_than_a_sentence(found: Passage, new: str) -> None:
    """A term may head a sentence, and a sentence may run on into a list."""
    layout, span = found.layout, found.span
    block = layout.block_at(span.start)
    is_fragment = block.kind == "item" and found.text[0].islower()
    if is_fragment or (ends_lead_in(layout, span.end) and not new.endswith(":")):
        message = "this sentence runs on through a list, so it is not clear how much of that goes"
        raise Refusal("ambiguous", message, "Quote the words, or name the item or the list.")
    own = [each for each in layout.sentences if layout.block_at(each.start) == block]
    if not new and own[1:] and layout.is_a_name(own[0]) and all(map(found.holds, own[1:])):
        message = f"the label {quoted(own[0].of(layout.text))} may go with this sentence, or stay"
        raise Refusal("ambiguous", message, "Quote the words that are meant.")
    for each in layout.definitions:
        term = each.term.of(layout.text)
        is_term = layout.definitions[1:] or any(marks(layout.text[span.start : each.body.start]))
        is_cut = found.holds(each.term) or (not new and found.holds(each.body))
        if is_term and is_cut and not new.casefold().startswith(term.casefold()):
            message = f"the term {quoted(term)} may go with this sentence, or stay"
            raise Refusal("ambiguous", message, "Quote the words that are meant.")


def refuse_wrapped(found: Passage) -> None:
    site = site_of(found.layout, found.span)
    layout = found.layout
    if found.span in layout.paragraphs and sum(map(found.holds, layout.sentences)) > 2:
        raise Refusal("ambiguous", "“line” may mean that paragraph, or a sentence", "Say which.")
    if site.next_word[:1].islower() or (
        site.before in ("word", "mark")
        and (found.text[0].islower() or (site.before == "word" and found.text.endswith(".")))
    ):
        raise Refusal("ambiguous", "lines wrap differently on each screen", "Quote the words.")


def refuse_orphans(found: Passage, span: Span) -> None:
    """Words that are all of an item, or its label, stand for more than themselves."""
    layout = found.layout
    if table := layout.table_at(span.start):
        names = (_naming_cells(table, row) for row in table.records)
        is_name = any(span == (cell.start, cell.end) for cells in names for cell in cells)
        unit = "row" * (is_name or "||" in span.of(layout.text))
    else:
        unit = "item" * (is_a_term(found) or _is_most_of_an_entry(layout, span))
    if unit:
        message = f"this may remove just {quoted(found.text)}, or its whole {unit}"
        raise Refusal("ambiguous", message, f"Say “the {unit} for {found.text}”.")


def _naming_cells(table: Table, row: Row) -> list[Cell]:
    """In the column of names, and the first that is no number."""
    worded = [cell for cell in row.cells if not cell.text[:1].isdigit()]
    return row.cells[table.name_column :][:1] + worded[:1]


def is_a_term(found: Passage) -> bool:
    return any(found.span == each.term for each in found.layout.definitions)


def _is_most_of_an_entry(layout: RuleText, span: Span) -> bool:
    """Whether the span is the label of an item or definition, or all of it but its separator."""
    block = layout.block_at(span.start)
    entries = [each.span for each in layout.items] + [each.span for each in layout.definitions]
    whole = next((each for each in entries if each.start == block.start), block.span)
    is_entry = block.kind == "item" or whole != block.span or layout.text.startswith(":", span.end)
    is_bold = (
        span.of(layout.text).startswith("'''") and layout.text[span.end :].lstrip()[:1].isupper()
    )
    is_label = is_bold or _AFTER_A_LABEL.match(layout.text, span.end) is not None
    has_body_below = block.end <= span.end < whole.end
    is_body = any(span == each.body for each in layout.definitions)
    is_all = block.end - len(separator_of(block.span.of(layout.text))) <= span.end < block.end
    is_head = is_entry and span.start <= block.content.start
    return is_body or (is_head and (is_label or has_body_below or is_all))
