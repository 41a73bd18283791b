"""How new words meet the old: spaces, line breaks and the markup at the cut."""

import re
from collections import Counter

from wikicompile.diagnostics import Refusal, Span
from wikicompile.game.rule_text import RuleText
from wikicompile.wikitext.blocks import blocks, is_wiki_marker
from wikicompile.wikitext.marks import Mark, marks
from wikicompile.wikitext.markup import within_cell
from wikicompile.wikitext.mask import COMMENT, raw_spans
from wikicompile.wikitext.splice import Splice, line_around

BREAK = "\n\n"
_CLINGS_LEFT = re.compile(r"[,;)%”]|[:!?](?![^\W\d])|\.(?![.\w])|\](?!\])|['’]s\b|<ref\b")
_CLINGS_RIGHT = ("(", "“", "‘", "/", "$", "£", "€")
_JOINS_A_WORD = re.compile(r"-(?![\d\s])|/|\]\]")
_OPENING_MARK = re.compile(r"""(?:^|[\s(])['"]+\Z""")
_OPENING_TAG = re.compile(r"<\w+>\Z")
_BREAK_ABOVE = re.compile(r"\s*<br\s*/?>\s*\Z", re.IGNORECASE)
_BREAK_BELOW = re.compile(r"\s*<br\s*/?>\s*", re.IGNORECASE)
_CLOSING_MARK = re.compile(r"""["'’]|</|<br""")
_SPACE = " \t\r\n"


def balanced(layout: RuleText, span: Span, new_text: str) -> Span:
    """The span with the halves of markup that it would otherwise leave behind."""
    all_marks = [mark for mark in layout.shown.marks if mark.pair and mark.kind != "break"]
    if not all_marks:
        return span
    start, end = span
    before, after = {m.end: m for m in all_marks}, {m.start: m for m in all_marks}
    inside = Counter(m.pair for m in all_marks if start <= m.start and m.end <= end)
    own = {mark.pair for mark in marks(new_text)}
    while True:
        left, right = before.get(start), after.get(end)
        if left and inside[left.pair] % 2:
            start, inside[left.pair] = left.start, 0
        elif right and inside[right.pair] % 2:
            end, inside[right.pair] = right.end, 0
        elif left and right and _enclose(left, right) and (not new_text or left.pair in own):
            start, end = left.start, right.end
        elif any(count % 2 for count in inside.values()):
            message = "this passage starts or ends inside a link or a styled run"
            raise Refusal("breaks-page", message, "Quote the whole of that.")
        else:
            return Span(start, end)


def _enclose(left: Mark, right: Mark) -> bool:
    return left.pair == right.pair and left.kind in ("style", "link")


def inline(layout: RuleText, span: Span, new: str) -> Splice:
    """Words in place of a span, which may be empty, with one space at each join."""
    text = layout.text
    block = layout.block_at(span.start)
    _refuse_clashing_markup(layout, span, new)
    new_blocks = blocks(new)
    is_structured = len(new_blocks) > 1 or any(b.kind in ("item", "table") for b in new_blocks)
    if block.kind == "table" and span.end < block.end:
        new, is_structured = _for_cell(text, span, new), False
    elif is_wiki_marker(block.marker) or (block.kind == "prose" and block.marker):
        if is_structured and new_blocks[-1].kind == "prose" and span.end <= block.end:
            message = "several paragraphs cannot stand in one list item"
            raise Refusal("breaks-page", message, "Replace the whole item.")
        if not is_structured:
            if span == block.content and "<br" not in new:
                refuse_several_lines(new)
            new = " ".join(new.split("\n"))  # a line break would end the item
        elif new_blocks[0].kind == "prose" and span.start > block.start:
            new = _nested(new, block.marker.strip())
    new += comments_in(span.of(text))
    start, end = _with_space(text, span)
    left, right = text[start : span.start], text[span.end : end]
    is_insertion = span.start == span.end
    if start > 0 and not (block.marker and span.start == block.content.start):
        is_open = is_insertion or not text[span.start].isalnum()
        left = _joint(text[max(0, start - 8) : start], left, new, is_open)
    if end < len(text):
        is_open = is_insertion or (not text[span.end - 1].isalnum() and text[end].isalnum())
        is_open &= not (
            is_insertion
            and span.start == start > 0
            and _CLOSING_MARK.match(text, end)
            and (text[start - 1].isalnum() or text[start - 1] in ".!?")
        )
        opens_word = is_insertion and start < span.start and text[end] in "-/"
        right = (right or " ") if opens_word else _joint(new, right, text[end : end + 3], is_open)
    if is_structured:
        if new_blocks[0].kind != "prose" and start > 0 and "\n" not in left:
            left = "\n"
        is_same_item = block.kind == "item" and span.start == block.start and span.end < block.end
        is_followed = end < len(text) and "\n" not in right and not is_same_item
        if new_blocks[-1].kind != "prose" and is_followed:
            right = _after_structure(text, end, new_blocks[-1].kind)
    return Splice(start, end, left + new + right)


def open_marks(layout: RuleText, offset: int) -> set[str]:
    """The kinds of link and style that are open there."""
    start = layout.block_at(offset).start
    seen = Counter(
        m.pair
        for m in layout.shown.marks
        if m.pair and m.kind != "break" and start <= m.start and m.end <= offset
    )
    return {pair for pair, count in seen.items() if count % 2}


def _refuse_clashing_markup(layout: RuleText, span: Span, new: str) -> None:
    around = open_marks(layout, span.start)
    is_split = (around and "\n" in new) or ("[" in around and re.search(r"[.!?] [A-Z]", new))
    starts_line = (
        span.start > layout.block_at(span.start).start and layout.text[span.start - 1] == "\n"
    )
    if (
        is_split
        or not around.isdisjoint(mark.pair for mark in marks(new))
        or (starts_line and re.match(r"[:;#*=]\w", new))
    ):
        message = "the new words would clash with the markup around them"
        raise Refusal("breaks-page", message, "Replace the whole sentence, with its markup.")


def one_item_or_several() -> Refusal:
    return Refusal("ambiguous", "this may be one item, or several", "Start each item with *.")


def refuse_several_lines(item: str) -> None:
    """Only a long line that goes on in lower case was broken for its length."""
    if re.search(r"\A.{0,30}\n|\n(?![a-z(])|<br", item):
        raise one_item_or_several()


def _nested(new: str, outer: str) -> str:
    """Words for an item, with the list that they bring along put under it."""
    lead, *lines = new.split("\n")
    inner = [line for line in lines if line[:1] in tuple("*#")]
    is_as_deep = all(line.startswith(outer) for line in inner)
    if is_as_deep and (not lead.endswith(":") or all(line[len(outer)] in "*#" for line in inner)):
        return new
    if inner != lines or not lead.endswith(":"):
        message = "these items may be nested under the old one, or stand beside it"
        raise Refusal("ambiguous", message, "Replace the whole item.")
    return "\n".join([lead, *(outer + line for line in lines)])


def _after_structure(text: str, end: int, kind: str) -> str:
    """What sets the rest of a paragraph off from a new list or table. An item takes a bare stop."""
    if kind == "item" and text[end : line_around(text, end).end].rstrip() == ".":
        return ""
    if _CLINGS_LEFT.match(text, end) or text[end].islower():
        message = f"the rest of that paragraph would run on from the new {kind}"
        raise Refusal("breaks-page", message, "Replace the whole sentence, with its full stop.")
    return "\n"


def comments_in(text: str) -> str:
    """No reader sees them, so no quotation names them."""
    return "".join(span.of(text) for span, filler in raw_spans(text) if filler == COMMENT)


def _for_cell(text: str, span: Span, new: str) -> str:
    if "|" in span.of(text) and "[[" not in span.of(text):
        lost_bar = text[span.start] == "|" != new[0]  # whole cells are being rewritten
        return f"{span.of(text)[: 2 if text[span.start + 1] == '|' else 1]} " * lost_bar + new
    if " || " in new:
        raise Refusal("bad-table", "this looks like a row, not a cell", "Add it as a row, with |.")
    if "\n" in new and any(block.kind == "item" for block in blocks(new)):
        raise Refusal("bad-table", "a list cannot stand in that cell", "Join the items with <br>.")
    return " " * (text[span.start - 1] == "|" and new[:1] in "-+}") + within_cell(new)


def _with_space(text: str, span: Span) -> Span:
    start, end = span
    while start > 0 and text[start - 1] in _SPACE:
        start -= 1
    while end < len(text) and text[end] in _SPACE:
        end += 1
    return Span(start, end)


def _joint(preceding: str, space: str, following: str, may_add: bool) -> str:
    """`may_add` is off where the old words touched their neighbour, as inside a link."""
    last = preceding[-1]
    is_header_cell = following.startswith("!!") or (following[0] == "!" and "\n" in space)
    if is_header_cell:
        return space
    if _CLINGS_LEFT.match(following) and BREAK not in space and last not in "|!":
        return "" if "\n" not in space or following[0] not in ":;" else space
    if space or not may_add or last in _CLINGS_RIGHT:
        return space
    opens = _OPENING_MARK.search(preceding[-8:]) or last in "-[`" or _OPENING_TAG.search(preceding)
    return "" if opens or _JOINS_A_WORD.match(following) else " "


def excision(layout: RuleText, span: Span) -> Splice:
    """Takes words out, and with them a line, a marker or a full stop that is left with nothing."""
    text = layout.text
    block, last_block = layout.block_at(span.start), layout.block_at(span.end - 1)
    if block.kind == "table" and span != block.span:
        start = _with_space(text, span).start
        keeps_space = text[start - 1] in "|!" or "\n" in text[start : span.start]
        return Splice(span.start if keeps_space else start, span.end, "")
    opens_block = span.start <= block.content.start
    if opens_block and span.end >= last_block.end:
        return removal(text, Span(block.start, span.end))
    if (above := _BREAK_ABOVE.search(text, max(0, span.start - 20), span.start)) and (
        span.end >= last_block.end or _BREAK_BELOW.match(text, span.end)
    ):
        return Splice(above.start(), span.end, "")  # a whole line, with the <br> that set it off
    if opens_block and (below := _BREAK_BELOW.match(text, span.end)):
        return Splice(span.start, below.end(), "")
    start, end = _with_space(text, span)
    left, right = text[start : span.start], text[span.end : end]
    if opens_block:
        return Splice(span.start, end, "")
    if span.end >= last_block.end or _CLINGS_LEFT.match(text, end):
        return Splice(start, span.end if span.end >= last_block.end else end, "")
    opens_run = text[start - 1] in _CLINGS_RIGHT or _OPENING_MARK.search(
        text[max(0, start - 8) : start]
    )
    if (opens_run and not left) or (not right and _CLOSING_MARK.match(text, end)):
        return Splice(start, end, "")
    if block != last_block and block.kind == last_block.kind == "prose" and text[end].isupper():
        return Splice(start, end, BREAK)  # what is left of two paragraphs is still two
    if "\n" in right and "\n" not in left and not text[span.start : span.end][:1].islower():
        return Splice(start, end, right)
    return Splice(start, end, left or right or " " * text[end].isalnum())


def removal(text: str, span: Span) -> Splice:
    """Takes out whole lines. Of the gaps above and below them, the wider stays."""
    first_line, last_line = line_around(text, span.start), line_around(text, span.end)
    if text[first_line.start : span.start].strip(" \t:") or text[span.end : last_line.end].strip():
        return Splice(*span, "")  # a comment shares the line
    start, end = _with_space(text, Span(first_line.start, span.end))
    if start == 0 or end == len(text):
        return Splice(
            start, max(span.end, line_around(text, end).start) if end < len(text) else end, ""
        )
    end = line_around(text, end).start
    above, below = text[start : first_line.start], text[span.end : end]
    sides = line_around(text, start).of(text), line_around(text, end).of(text)
    if all(side[:1].isalnum() for side in sides) and text[first_line.start] in "*#{":
        return Splice(start, end, BREAK)  # the list or table was all that kept them apart
    return Splice(start, end, below if below.count("\n") > above.count("\n") else above)


def new_block(text: str, offset: int, new: str, *, before: bool, gap: str = BREAK) -> Splice:
    """A paragraph or an item on lines of its own, before or after the block at `offset`."""
    if not text.strip():
        return Splice(0, len(text), new)
    line = line_around(text, offset)
    if before:
        above = text[_with_space(text, Span(line.start, line.start)).start : line.start]
        needs_gap = line.start > 0 and above.count("\n") < gap.count("\n")
        return Splice(line.start, line.start, "\n" * needs_gap + new + gap)
    below = text[line.end : _with_space(text, Span(line.end, line.end)).end]
    needs_gap = line.end + len(below) < len(text) and below.count("\n") < gap.count("\n")
    return Splice(line.end, line.end, gap + new + "\n" * needs_gap)
