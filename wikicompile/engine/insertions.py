"""Decides whether inserted text is words, a paragraph, items or rows, and where it goes."""

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine import joins
from wikicompile.engine.list_edits import is_items, item_insertion
from wikicompile.engine.locate import Found, only, units
from wikicompile.engine.row_edits import is_rows, row_insertion
from wikicompile.engine.writing import already_there
from wikicompile.language.wording import quoted
from wikicompile.proposal.places import Edge, Unit
from wikicompile.wikitext.inline import Shown
from wikicompile.wikitext.splice import Splice

_STOPS = (".", "!", "?")


def insertion(found: Found, edge: Edge, new: str, is_block: bool, unit: Unit | None) -> Splice:
    before, beside = edge in ("start", "before"), edge in ("before", "after")
    if found.unit == "column" or (found.unit == "rule" and beside):
        raise Refusal("ambiguous", f"text cannot go {edge} a {found.unit}", "Say where it goes.")
    if new == joins.BREAK:
        return _paragraph_break(found, before)
    if found.unit in ("text", "sentence", "line") and beside:
        found = _as_block(found, before, new, is_block, unit)
    if (
        unit == "row"
        or is_rows(new)
        or found.unit == "row"
        or (found.unit == "table" and not beside)
    ):
        return row_insertion(
            found if found.unit == "row" else only(found, "table"), new, before=before
        )
    if (item := _neighbouring_item(found, edge, new, unit)) is not None:
        return item_insertion(item, new, before=before)
    if unit == "item" and not is_items(new) and (found.unit != "item" or beside):
        message = "a new item needs a list, or an item to stand beside"
        raise Refusal("missing-text", message, "Name the list, or start the item with *.")
    _refuse_repetition(found, new, before)
    is_apart = is_block or unit in ("paragraph", "line") or is_items(new)
    if found.unit in ("paragraph", "item", "list", "table") and beside:
        return _paragraph(found, new, before)
    if (found.unit == "rule" and is_apart) or (unit == "paragraph" and found.unit == "paragraph"):
        return _paragraph(found, new, before)
    if unit == "paragraph":
        message = "a paragraph cannot go in the middle of another"
        raise Refusal("ambiguous", message, "Name the paragraph that it follows.")
    return _words(found, new, before)


def _as_block(found: Found, before: bool, new: str, is_block: bool, unit: Unit | None) -> Found:
    """Words at a block's edge stand for the block, where what goes beside them is one too."""
    layout, span = found.layout, found.span
    takes_the_stop = found.unit == "sentence" or unit in ("sentence", "paragraph", "item")
    if takes_the_stop and not before and layout.text.startswith(_STOPS, span.end):
        span = Span(span.start, span.end + 1)
    if (table := layout.table_at(span.start)) and (unit == "row" or is_rows(new)):
        row = next((row for row in table.rows if row.start <= span.start < row.end), table.rows[0])
        return found.narrowed(Span(row.start, row.end), "row")
    first, last = layout.block_at(span.start), layout.block_at(span.end - 1)
    opens = not Shown(layout.text[first.content.start : span.start]).words
    closes = not Shown(layout.text[span.end : last.end]).words
    block = first if before else last
    is_declared = unit in ("paragraph", "item") or is_items(new)
    if unit == "item" and first.kind == "item" and opens and first is last:
        return found.narrowed(_with_nested(found, first.start), "item")  # named by its first words
    if block.kind == "table" or not (opens if before else closes):
        return found._replace(span=span)
    if block.kind == "item" and (is_declared or (opens and closes and new[:1].isupper())):
        if not (is_declared or is_block or unit):
            message = "this may extend that item, or be a new one"
            raise Refusal("ambiguous", message, "Say “as a new item”, or “to the end of the item”.")
        if unit != "sentence":
            return found.narrowed(block.span, "item")
    is_whole = opens and closes and found.unit != "sentence" and unit != "sentence"
    if is_declared or (is_whole and is_block and not new[:1].islower()):
        return found.narrowed(block.span, "paragraph")
    return found._replace(span=span)


def _with_nested(found: Found, start: int) -> Span:
    return next(item.span for item in found.layout.items if item.start == start)


def _neighbouring_item(found: Found, edge: Edge, new: str, unit: Unit | None) -> Found | None:
    """The item beside which the text goes, if it is itself items."""
    before, beside = edge in ("start", "before"), edge in ("before", "after")
    is_declared = unit == "item" or is_items(new)
    if found.unit == "item":
        return found if beside and (is_declared or unit != "paragraph") else None
    if found.unit == "list":
        if beside and not is_declared:
            return None
    elif found.unit not in ("rule", "paragraph") or not is_declared:
        return None
    elif unit != "item" or not found.layout.lists:
        layout = found.layout
        index = layout.block_index(found.span.start if before else found.span.end - 1)
        if beside and not before and layout.blocks[index].kind == "prose":
            index, before = index + 1, True  # after the words that introduce a list: its first item
        if index < len(layout.blocks) and layout.blocks[index].kind == "item" and edge != "after":
            offset = layout.blocks[index].start
            run = next(run for run in layout.lists if run[0].start <= offset < run[-1].end)
            return found.narrowed(run[0 if before else -1].span, "item")
        if found.unit == "rule" and len(layout.lists) == 1 and unit is None and not before:
            message = "these items may join the rule's list, or go after its last paragraph"
            raise Refusal("ambiguous", message, "Say “to the list”, or “as a new paragraph”.")
        return None
    items = found.layout.siblings_of(only(found, "list").span.start)
    return found.narrowed(items[0 if before else -1].span, "item")


def _paragraph(found: Found, new: str, before: bool) -> Splice:
    layout = found.layout
    offset = found.span.start if before else found.span.end
    follows = layout.block_at(offset - 1).kind == "prose" and not before
    gap = "\n" if is_items(new) and follows and new[0] in "*#" else joins.BREAK
    return joins.new_block(layout.text, offset, new, before=before, gap=gap)


def _words(found: Found, new: str, before: bool) -> Splice:
    layout = found.layout
    if not layout.text:
        return Splice(0, 0, new)
    span = joins.balanced(layout, found.span, "") if found.unit == "text" else found.span
    inside = layout.blocks_in(span)
    edge = inside[0 if before else -1]
    if found.unit in ("rule", "paragraph") and edge.kind == "table":
        return _paragraph(found, new, before)
    if found.unit in ("rule", "paragraph") and edge.kind == "item":
        message = "this may be a new item, extend an item, or extend the words above the list"
        raise Refusal("ambiguous", message, "Say “to the list”, or name the item or the sentence.")
    if found.unit == "item":
        span = inside[0].content
    offset = max(span.start, edge.content.start) if before else min(span.end, edge.end)
    is_clause = not before and not new.endswith(_STOPS) and (new[:1].islower() or new[0] in ",;")
    if is_clause and found.unit != "text" and layout.text[offset - 1] == ".":
        message = "these words may go before the full stop, or after it"
        raise Refusal("ambiguous", message, "Replace the end of the sentence instead.")
    return joins.inline(layout, Span(offset, offset), new)


def _paragraph_break(found: Found, before: bool) -> Splice:
    text = found.layout.text
    offset = found.span.start if before else found.span.end
    start, end = len(text[:offset].rstrip()), len(text) - len(text[offset:].lstrip())
    if joins.BREAK in text[start:end] or start == 0 or end == len(text):
        raise already_there("a paragraph ends there")
    return Splice(start, end, joins.BREAK)


def _refuse_repetition(found: Found, new: str, before: bool) -> None:
    """Whole sentences anywhere in the rule, or a fragment just where it would go."""
    layout = found.layout
    for start, end in layout.find(Shown(new).words):
        between = (
            layout.text[end : found.span.start] if before else layout.text[found.span.end : start]
        )
        is_beside = (end <= found.span.start if before else start >= found.span.end) and not Shown(
            between
        ).words
        is_at_edge = found.unit != "text" and (
            start == found.span.start if before else end == found.span.end
        )
        rule = found._replace(span=Span(0, len(layout.text)), unit="rule")
        is_whole = any(
            _is_at(layout.text, s.span.start, start) for s in units(rule, "sentence")
        ) and any(_is_at(layout.text, end, s.span.end) for s in units(rule, "sentence"))
        if is_beside or is_at_edge or (is_whole and any(map(str.isalnum, new))):
            raise already_there(f"{found.rule.name} has {quoted(new)}")


def _is_at(text: str, one: int, other: int) -> bool:
    """Whether only markup or a list marker's width of punctuation lies between two offsets."""
    return abs(one - other) <= 8 and not any(
        map(str.isalnum, text[min(one, other) : max(one, other)])
    )
