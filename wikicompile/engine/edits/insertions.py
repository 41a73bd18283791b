"""Decides whether inserted text is words, a paragraph, items or rows, and where it goes."""

import re
from typing import Literal

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits import joins, stops
from wikicompile.engine.edits.entries import refuse_entry_edge, refuse_new_entry
from wikicompile.engine.edits.footing import refuse_unmodelled
from wikicompile.engine.edits.lists import is_items, item_insertion, separator_of
from wikicompile.engine.edits.repeats import refuse_repetition
from wikicompile.engine.edits.rows import is_rows, row_insertion
from wikicompile.engine.edits.seams import ends_lead_in
from wikicompile.engine.edits.sites import LEADS_ON, Words, site_of
from wikicompile.engine.edits.writing import already_there
from wikicompile.engine.find.passage import Passage, only
from wikicompile.engine.find.passages import refuse_hidden_section
from wikicompile.game.rule_text import rule_text
from wikicompile.language.wording import is_name, quoted
from wikicompile.proposal.syntax.places import Edge, Unit
from wikicompile.wikitext.blocks import blocks, is_label
from wikicompile.wikitext.inline import name_key, words_of
from wikicompile.wikitext.splice import Splice

# “block” stood apart from its sentence, which did not say what it is.
Shape = Literal["rows", "items", "paragraph", "block", "words"]
Outcome = tuple[Splice, str]  # with what was added, for the ledger

_SERIES = re.compile(r"\w+(?: \w+)?(?:[,;] (?:and )?[A-Z]\w*(?: \w+)?)+\.?|\w+(?:, \w+)+,? and \w+")
_NOTES = re.compile(r"(?:<ref\b[^<>]*/>|<ref\b[^<>]*>.*?</ref>|\{\{[^{}]*\}\})+", re.DOTALL)


def shape_of(new: Words, unit: Unit | None) -> Shape:
    if unit == "row" or is_rows(new.text):
        return "rows"
    if unit == "list":
        return "paragraph"
    if unit == "item" or (is_items(new.text) and new.text not in ("*", "#")):
        return "items"
    if unit in ("paragraph", "line", "table", "definition"):
        return "paragraph"
    return "block" if new.payload.is_block else "words"


def insertion(found: Passage, edge: Edge, new: Words, unit: Unit | None) -> Outcome:
    before, beside = edge in ("start", "before"), edge in ("before", "after")
    shape = shape_of(new, unit)
    _refuse_footing(found, shape, before)
    _refuse_odd_definition(found, new, shape, unit)
    if new.text == joins.BREAK:
        return _paragraph_break(found, before), "a paragraph break"
    if found.unit == "definition" and not beside and shape in ("words", "block"):
        found = _body_of(found, before)
    found = (
        _anchor(found, before, new, shape, unit) if beside or found.unit == "definition" else found
    )
    if shape == "rows" or found.unit in ("row", "column") or (found.unit == "table" and not beside):
        return _rows(found, edge, new)
    if unit == "line" and found.unit == "rule" and "<br" in found.text and found.layout.lines:
        found = found.narrowed(found.layout.lines[0 if before else -1], "line")
        return _line(found, new, before)
    return _by_shape(found, edge, new, shape, unit)


def _by_shape(found: Passage, edge: Edge, new: Words, shape: Shape, unit: Unit | None) -> Outcome:
    before, beside = edge in ("start", "before"), edge in ("before", "after")
    match found.unit, beside, shape:
        case ("list", False, _) | ("list", True, "items"):
            return _item(_end_of_list(found, before), new, before)
        case "item", True, _ if (
            unit not in ("sentence", "paragraph", "list", "table") or shape == "items"
        ):
            return _item(found, new, before)
        case "rule" | "paragraph", _, "items":
            return _items_near(found, edge, new, unit)
        case _, _, "items":
            message = "a new item needs a list, or an item to stand beside"
            raise Refusal("missing-text", message, "Name the list, or say “after” the item.")
        case "line", True, _:
            return _line(found, new, before)
        case (
            ("paragraph" | "list" | "table", True, _)
            | ("rule", _, "paragraph" | "block")
            | ("paragraph" | "item", _, "paragraph")
        ):
            return _paragraph(found, new, before)
        case _, _, "paragraph":
            message = f"a {unit} cannot go in the middle of a paragraph"
            raise Refusal("ambiguous", message, "Name the paragraph that it follows.")
    return _words(found, new, before, beside)


def _refuse_footing(found: Passage, shape: Shape, before: bool) -> None:
    if found.unit != "rule":
        refuse_unmodelled(found)
        return
    refuse_hidden_section(found.rule)
    worded = [block for block in found.layout.blocks if block.is_worded]
    if worded and shape not in ("paragraph", "block"):
        edge = Span(0, worded[0].end) if before else Span(worded[-1].start, found.span.end)
        refuse_unmodelled(found, edge)


def _refuse_odd_definition(found: Passage, new: Words, shape: Shape, unit: Unit | None) -> None:
    layout = found.layout
    is_at_term = found.unit == "text" and layout.block_at(found.span.start).marker.startswith(";")
    is_listed = any(layout.block_at(each.span.start).marker for each in layout.definitions)
    is_unlike = (
        unit == "definition"
        and found.unit == "rule"
        and is_listed
        and not blocks(new.text)[0].marker
    )
    if is_unlike or (is_at_term and shape != "words"):
        message = "this may join the rule's list of definitions, or stand apart from it"
        raise Refusal(
            "ambiguous", message, "Mark it as they are, and name the definition it follows."
        )
    terms = {name_key(each.term.of(layout.text)) for each in layout.definitions}
    for term in (each.term.of(new.text) for each in rule_text(new.text).definitions):
        if unit == "definition" and name_key(term) in terms:
            raise already_there(f"{found.rule.name} defines {quoted(term)}")


def _body_of(definition: Passage, before: bool) -> Passage:
    body = next(each.body for each in definition.layout.definitions if each.span == definition.span)
    if definition.layout.blocks_in(body)[1:] and not before:
        message = "this may extend the definition's own words, or what is listed under them"
        raise Refusal("ambiguous", message, "Quote the words that it follows.")
    return definition.narrowed(body, "sentence")


def _rows(found: Passage, edge: Edge, new: Words) -> Outcome:
    before, beside = edge in ("start", "before"), edge in ("before", "after")
    if new.payload.ends_clause and new.text.endswith(","):
        raise new.doubt("this comma may be the proposal's, or be meant for the row")
    match found.unit, beside:
        case "row", True:
            return row_insertion(found, new.text, before=before), "a row"
        case "table" | "rule", False:
            return row_insertion(only(found, "table"), new.text, before=before), "a row"
        case "row" | "column", _:
            raise Refusal("ambiguous", f"text cannot go {edge} a {found.unit}", "Name the cell.")
    raise Refusal("bad-table", "a new row needs a table", "Name the table, or a row of it.")


def _anchor(found: Passage, before: bool, new: Words, shape: Shape, unit: Unit | None) -> Passage:
    """Words at a block's edge stand for the block, where what goes beside them is one too."""
    layout, span = found.layout, found.span
    first, last = layout.block_at(span.start), layout.block_at(span.end - 1)
    if found.unit in ("definition", "line") or (
        found.unit == "paragraph" and first.kind == "item" and first is last
    ):
        is_item = first.kind == "item" and first.start == span.start
        is_whole = span == (first.start, last.end)
        is_paragraph = found.unit == "definition" and is_whole and not first.attached
        is_paragraph &= not first.marker.startswith(";")
        return found._replace(unit="item" if is_item else "paragraph" if is_paragraph else "line")
    if found.unit not in ("text", "sentence"):
        return found
    if first.kind == "prose" and new.text.startswith("- ") and not (unit or new.payload.is_block):
        raise new.doubt("this dash may start an item, or go on with the sentence")
    if table := layout.table_at(span.start):
        rows = (
            Span(row.start, row.end) for row in table.records if row.start <= span.start < row.end
        )
        return (
            found.narrowed(row, "row") if shape == "rows" and (row := next(rows, None)) else found
        )
    line = next((each for each in layout.lines if each.start <= span.start < each.end), span)
    is_a_line = line != first.span and words_of(line.of(layout.text)) == words_of(found.text)
    is_set_off = "<br" in first.span.of(layout.text) or not found.text.endswith(".")
    if is_a_line and is_set_off and first.kind == "prose" and new.kind != "fragment":
        return found.narrowed(line, "line")
    opens = not words_of(layout.text[first.content.start : span.start])
    closes = words_of(layout.text[span.end : last.end]) in ([], ["."], [";"], [","], [":"])
    block = first if before else last
    if block.kind == "item":
        return _anchor_in_item(found, (opens, closes), before, new, shape, unit)
    if not (opens if before else closes):
        return found._replace(unit="line") if unit == "line" else found
    is_whole = opens and closes and found.unit != "sentence" and unit != "sentence"
    if (
        shape in ("items", "paragraph")
        or (shape == "block" and _is_paragraphs(new, found))
        or (is_whole and shape == "block" and new.kind != "fragment")
    ):
        return found.narrowed(block.span, "paragraph")
    return found


def _is_paragraphs(new: Words, found: Passage) -> bool:
    return joins.BREAK in new.text and new.kind == "sentence" and found.unit == "text"


def _anchor_in_item(
    found: Passage,
    covers: tuple[bool, bool],
    before: bool,
    new: Words,
    shape: Shape,
    unit: Unit | None,
) -> Passage:
    opens, closes = covers
    block = found.layout.block_at(found.span.start if before else found.span.end - 1)
    item = next(each.span for each in found.layout.items if each.start == block.start)
    if shape == "items" and (opens or (closes and not before)):
        return found.narrowed(item, "item")
    if shape == "paragraph" and (opens if before else closes):
        return found.narrowed(item, "item")
    first_word = (new.shown.split() or [""])[0]
    leads_on = not first_word[:1].isalnum() or first_word in LEADS_ON
    opens |= bool(rule_text(new.text).definitions)  # it has a label, like an item
    if not (opens and closes) or unit == "sentence" or (leads_on and not before):
        return found
    if shape == "block" and (new.kind != "sentence" or " " in found.text or unit == "item"):
        return found.narrowed(item, "item")
    message = "this may extend that item, or be a new one"
    raise Refusal("ambiguous", message, "Say “as a new item”, or “to the end of the item”.")


def _end_of_list(found: Passage, before: bool) -> Passage:
    items = found.layout.siblings_of(found.span.start)
    last = found.layout.block_at(items[-1].start).content.of(found.layout.text)
    if not before and re.match(
        r"(?i)\W*(?:otherwise|else|finally|lastly|none of|any\w* (?:else|other))\b", last
    ):
        message = "the list's last item may be meant to stay last"
        raise Refusal("ambiguous", message, "Name the new item's neighbour.")
    return found.narrowed(items[0 if before else -1].span, "item")


def _item(neighbour: Passage, new: Words, before: bool) -> Outcome:
    text, items = new.text, neighbour.layout.siblings_of(neighbour.span.start)
    have_stops = any(item.span.of(neighbour.layout.text).endswith(".") for item in items)
    have_commas = any("," in item.span.of(neighbour.layout.text) for item in items)
    if _SERIES.fullmatch(text) and not have_commas:
        raise joins.one_item_or_several()
    if new.payload.ends_clause and not have_stops and new.kind != "sentence":
        text = new.without_stop().removesuffix(",")
    if not text.strip():
        raise Refusal("unread", "the new item is empty", "Give its text.", new.payload.span)
    return item_insertion(neighbour, text, before=before), "an item"


def _items_near(found: Passage, edge: Edge, new: Words, unit: Unit | None) -> Outcome:
    """Items join the list that stands at that edge. Called items, they join the only one."""
    layout, before = found.layout, edge in ("start", "before")
    if unit == "item" and edge in ("start", "end") and (layout.lists or not is_items(new.text)):
        return _item(_end_of_list(only(found, "list"), before), new, before)
    index = layout.block_index(found.span.start if before else found.span.end - 1)
    is_introduction = edge == "after" and layout.blocks[index].kind == "prose"
    for block in layout.blocks[index + is_introduction :][:1]:
        if block.kind == "item" and (unit != "paragraph" or edge in ("start", "end")):
            run = next(run for run in layout.lists if run[0].start <= block.start < run[-1].end)
            is_first = before or is_introduction
            return _item(found.narrowed(run[0 if is_first else -1].span, "item"), new, is_first)
    if not is_items(new.text):
        raise Refusal(
            "missing-text", "a new item needs a list", "Name the list, or start it with *."
        )
    if found.unit == "rule" and layout.lists and unit is None:
        message = "these items may join the rule's list, or stand apart from it"
        raise Refusal("ambiguous", message, "Say “to the list”, or “as a new paragraph”.")
    return _paragraph(found, new, before)


def _paragraph(found: Passage, new: Words, before: bool) -> Outcome:
    refuse_repetition(found, new, before)
    layout = found.layout
    offset = found.span.start if before else found.span.end
    if (
        layout.blocks
        and layout.block_at(offset - (not before)).span[not before] != offset
        and found.unit != "rule"
    ):
        raise Refusal("ambiguous", "no paragraph ends there", "Quote the words that it follows.")
    if any(
        run[0].start < offset < run[-1].end and run[0].marker[0] in "*#" for run in layout.lists
    ):
        message = "a paragraph there would cut the list in two"
        raise Refusal("breaks-page", message, "Add an item, or add a sentence to one.")
    above = len(layout.text[:offset].rstrip())
    if found.unit != "rule" and above and ends_lead_in(layout, above) and not is_items(new.text):
        message = "this would stand between a colon and what that introduces"
        raise Refusal("ambiguous", message, "Put it before that paragraph, or after the table.")
    is_bare = (
        new.is_open and "\n" not in new.text and new.payload.unit is None and not is_items(new.text)
    )
    if is_bare and new.kind != "sentence" and layout.block_at(offset - 1).kind in ("item", "table"):
        raise new.doubt("this is no sentence, so it may be an entry of the list or table")
    follows = layout.block_at(offset - 1).kind == "prose" and not before
    gap = "\n" if is_items(new.text) and follows and new.text[0] in "*#" else joins.BREAK
    return joins.new_block(layout.text, offset, new.text, before=before, gap=gap), "a paragraph"


def _line(found: Passage, new: Words, before: bool) -> Outcome:
    """Set off as its neighbours are."""
    refuse_repetition(found, new, before)
    block = found.layout.block_at(found.span.start)
    if block.marker.startswith(";") and not new.text.startswith(";"):
        message = "this is not written as the definitions around it are"
        raise Refusal("ambiguous", message, "Write it as “;Term” and “:Meaning”, in <blockquote>.")
    joint = "<br>" * ("<br" in block.span.of(found.layout.text)) + "\n"
    offset = found.span.start if before else found.span.end
    site = site_of(found.layout, Span(offset, offset))
    is_mid_line = found.layout.text[offset - before : offset + (not before)].strip("\n<>")
    if not site.opens_sentence and (site.next_word[:1].islower() or (offset and is_mid_line)):
        raise new.doubt("a new line there would stand in the middle of a sentence")
    text = block.marker + new.text if found.span.start == block.start else new.text
    return Splice(offset, offset, text + joint if before else joint + text), "a line"


def _words(found: Passage, new: Words, before: bool, beside: bool) -> Outcome:
    refuse_repetition(found, new, before)
    layout = found.layout
    inside = [block for block in layout.blocks_in(found.span) if block.kind != "figure"]
    if not inside:
        return _paragraph(found, new, before)
    edge = inside[0 if before or found.unit == "item" else -1]
    stands_alone = edge.kind == "table" or is_label(edge.span.of(layout.text))
    if found.unit in ("rule", "paragraph") and stands_alone:
        if new.stop is None and not new.text.endswith(":") and found.unit == "rule":
            message = "this is no sentence, so it may be meant as an entry of what stands there"
            raise Refusal("ambiguous", message, "Call it a row, an item or a paragraph.")
        return _paragraph(found, new, before)
    if found.unit in ("rule", "paragraph") and (edge.kind == "item" or edge.marker):
        message = "this may be a new item, extend an item, or extend the words above the list"
        raise Refusal("ambiguous", message, "Say “to the list”, or name the item or the sentence.")
    span = joins.balanced(layout, found.span, "") if found.unit == "text" else found.span
    offset = max(span.start, edge.content.start) if before else min(span.end, edge.end)
    if (
        found.unit == "item"
        and new.kind == "either"
        and is_name(new.shown)
        and (inside[1:] or is_name(edge.content.of(layout.text)))
    ):
        raise new.doubt("this may extend that item's name, or go under it")
    if beside and found.unit == "text":
        refuse_new_entry(found, edge, new)
    if new.kind != "fragment" and (beside or found.unit != "sentence"):
        refuse_entry_edge(found, edge, offset, new, before)
    if not before and new.kind == "sentence" and (notes := _NOTES.match(layout.text, offset)):
        offset = notes.end()
    if (
        (
            found.unit == "item"
            or (edge.kind == "item" and offset == edge.end and found.unit != "text")
        )
        and not before
        and any(map(str.isalnum, new.text))
        and new.shown not in ("and", "or")
    ):
        offset -= len(separator_of(edge.span.of(layout.text)))
    is_aimed = found.unit in ("text", "sentence", "item", "word") and (
        found.unit == "text" or not beside
    )
    offset, text = stops.for_insertion(layout, offset, new, follows=not before, by_words=is_aimed)
    return joins.inline(layout, Span(offset, offset), text), quoted(text)


def _paragraph_break(found: Passage, before: bool) -> Splice:
    text = found.layout.text
    offset = found.span.start if before else found.span.end
    start, end = len(text[:offset].rstrip()), len(text) - len(text[offset:].lstrip())
    if joins.BREAK in text[start:end] or start == 0 or end == len(text):
        raise already_there("a paragraph ends there")
    if (
        not site_of(found.layout, Span(start, end)).opens_sentence
        or found.layout.block_at(start).kind != "prose"
        or start == end
        or joins.open_marks(found.layout, start)
    ):
        raise Refusal(
            "ambiguous", "no sentence of a paragraph ends there", "Quote its full stop too."
        )
    return Splice(start, end, joins.BREAK)
