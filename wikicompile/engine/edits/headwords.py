"""Words that head an entry. Quoted, they may stand for the entry, and not for themselves."""

import re

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits.joins import balanced
from wikicompile.engine.edits.remnants import is_a_term
from wikicompile.engine.edits.sites import Words
from wikicompile.engine.find.passage import Passage
from wikicompile.language.wording import is_name, quoted
from wikicompile.wikitext.blocks import is_label
from wikicompile.wikitext.inline import plain
from wikicompile.wikitext.tables import Table

_RUN_IN = re.compile(r"'''(\w+(?: \w+)?)\.''' ")
_HAS_A_VALUE = re.compile(r" (?:is|are|=|equals) (?:[-+$]?\d[^.]*)")


def refuse_new_body(found: Passage, new: Words) -> None:
    """Only another name of the same sort is surely meant to take a headword's place."""
    body = _headed_by(found)
    if body is None:
        return
    old, text = plain(found.text), new.without_stop()
    is_prose = len(text.split()) > 2 and not is_name(text) and len(old.split()) < len(text.split())
    is_an_entry = is_a_term(found) and " " in text and re.search(r":| [-–—] |\.$", new.shown)
    is_a_value = text[0] in "+-$0123456789" and not any(map(str.isdigit, old))
    is_like_its_body = " " not in body and body.istitle() and text.istitle() and " " not in text
    if is_prose or is_a_value or is_like_its_body or is_an_entry:
        raise new.doubt(f"this may be a new name for {quoted(old)}, or what goes with that name")


def refuse_repeated_label(found: Passage, new: Words) -> None:
    label = found.layout.text[
        found.layout.block_at(found.span.start).content.start : found.span.start
    ]
    if plain(label) and len(label) < 40 and plain(new.text).startswith(f"{plain(label)} "):
        raise new.doubt(f"{quoted(plain(label))} stands before the old words, and would be doubled")


def refuse_bare_heading(found: Passage) -> None:
    """For a deletion."""
    layout, span = found.layout, balanced(found.layout, found.span, "")
    table, block = layout.table_at(span.start), layout.block_at(span.start)
    heads = table.head.cells if table and table.head and table.has_header else []
    is_a_label = is_label(block.span.of(layout.text)) and span.end >= block.end - 1
    run_in = _RUN_IN.match(layout.text, block.start) if block.kind == "prose" else None
    is_parted = run_in and (
        plain(found.text).strip(".") == run_in[1] or _fills(span, run_in.end(), block.end - 1)
    )
    if (
        is_a_label
        or (is_parted and not found.holds(block.span))
        or any(_fills(span, cell.start, cell.end) for cell in heads)
    ):
        message = f"this may remove just {quoted(found.text)}, or all that it heads"
        raise Refusal("ambiguous", message, "Name the column, or quote all that goes.")


def _fills(span: Span, start: int, end: int) -> bool:
    return span.start <= start and end <= span.end


def _headed_by(found: Passage) -> str | None:
    """What these words head, if they do."""
    layout, span = found.layout, balanced(found.layout, found.span, "")
    if table := layout.table_at(span.start):
        return _rest_of_row(table, span)
    for each in layout.definitions:
        if _fills(span, *each.term) and span.end <= each.body.start:
            return plain(each.body.of(layout.text))
    block = layout.block_at(span.start)
    opening = re.compile(r"'''[^'\n]+'''").match(layout.text, block.content.start)
    is_bold = opening and plain(opening[0]).strip(".:") == plain(found.text).strip(".:")
    nested = (each for each in layout.items if each.start == block.start and each.end > block.end)
    if (is_bold and opening and span.end <= opening.end()) or (
        span == block.content and any(nested)
    ):
        return ""
    return "" if _HAS_A_VALUE.match(layout.text, span.end) and found.text.istitle() else None


def _rest_of_row(table: Table, span: Span) -> str | None:
    for row in table.records:
        names = [row.cells[0], *row.cells[table.name_column :][:1]]
        if any((cell.start, cell.end) == span for cell in names):
            return " ".join(row.texts()[1:]) + " "  # a row's cells are no one value
    return None
