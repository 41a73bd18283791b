"""New list items, marked and spaced as their neighbours are."""

import re
import textwrap
from itertools import pairwise

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits.joins import BREAK, new_block, refuse_several_lines
from wikicompile.engine.edits.writing import already_there
from wikicompile.engine.find.passage import Passage
from wikicompile.game.rule_text import RuleText
from wikicompile.language.wording import quoted
from wikicompile.wikitext.blocks import Block, blocks, is_wiki_marker, marker_style
from wikicompile.wikitext.inline import name_key
from wikicompile.wikitext.splice import Splice, line_around, spliced
from wikicompile.wikitext.struck import in_force

_SEPARATOR = re.compile(r"[;,](?: (?:and|or|and/or))?\Z| (?:and|or)\Z")


def is_items(text: str) -> bool:
    found = blocks(text)
    return bool(found) and all(block.kind == "item" for block in found)


def item_insertion(item: Passage, new: str, *, before: bool) -> Splice:
    """Items beside this one."""
    layout = item.layout
    anchor = item.span.start if before else _last_outer_item(item).start
    given, own = blocks(new)[0].marker.strip(), layout.block_at(anchor).marker.strip()
    if is_wiki_marker(own) and given.startswith(own) and given != own:  # it is nested deeper
        if before or len(given) > len(layout.blocks_in(item.span)[-1].marker.strip()) + 1:
            raise Refusal("ambiguous", "this item is nested under nothing", "Name its place.")
        return new_block(layout.text, item.span.end, new, before=False, gap="\n")
    is_lettered = given.strip("().").isalpha() and not own.strip("().").isalpha()
    is_deeper = is_wiki_marker(given) and len(given) > (len(own) if is_wiki_marker(own) else 1)
    is_outer = is_wiki_marker(own) and own.startswith(given) and given not in ("", own)
    if is_lettered or is_deeper or is_outer:
        raise Refusal(
            "ambiguous",
            "this may be an item of the inner list, or the outer",
            "Name its neighbour.",
        )
    siblings = layout.siblings_of(anchor)
    neighbour = next(sibling for sibling in siblings if sibling.start == anchor)
    _refuse_twins(layout, siblings, new)
    if not before:
        refuse_described(layout, layout.block_at(neighbour.end - 1))
    number, place = re.match(r"\d+", given), siblings.index(neighbour) + 2 - before
    if number and own.endswith("#") and int(number[0]) != place:
        message = f"this is numbered {number[0]}, but would be item {place}"
        raise Refusal("number-mismatch", message, "Name the item that it follows.")
    is_last = not before and neighbour is siblings[-1]
    marked = _marked(new, neighbour.marker, _next_marker(neighbour.marker) if is_last else None)
    spaced = (
        layout.text.count("\n", siblings[0].end, siblings[1].start) > 1 if siblings[1:] else False
    )
    gap = BREAK if spaced else "\n"
    if (margin := layout.text[line_around(layout.text, anchor).start : anchor]).isspace():
        marked = textwrap.indent(marked, margin)
    return new_block(
        layout.text, anchor if before else neighbour.end, marked, before=before, gap=gap
    )


def refuse_described(layout: RuleText, item: Block) -> None:
    """A line of prose straight under an item, and above another, may describe it."""
    index = layout.block_index(item.start)
    kinds = [block.kind for block in layout.blocks[index : index + 3]]
    is_alike = index > 1 and [block.kind for block in layout.blocks[index - 2 : index]] == kinds[:2]
    if (
        kinds[:2] == ["item", "prose"]
        and (is_alike or kinds[2:] == ["item"])
        and layout.blocks[index + 1].start == item.end + 1
    ):
        message = "the line under that item may belong to it, or stand by itself"
        raise Refusal("ambiguous", message, "Quote both, and replace them.")


def item_replacement(item: Passage, new: str) -> Splice:
    """A replaced item keeps its marker."""
    old = item.layout.blocks_in(item.span)
    marker = old[0].marker
    is_one = _last_outer_item(item).start == old[0].start
    if is_one and old[1:] and len(_outermost(new)) == len(blocks(new)):
        message = "the items nested under this one may go with it, or stay"
        raise Refusal("ambiguous", message, "Quote what is replaced.")
    others = [each for each in item.layout.siblings_of(old[0].start) if not item.holds(each.span)]
    _refuse_twins(item.layout, others, new)
    return Splice(old[0].start, item.span.end, _marked(new, marker, marker, replaces=True))


def _refuse_twins(layout: RuleText, siblings: list[Block], new: str) -> None:
    present = [layout.block_at(each.start).content.of(layout.text) for each in siblings]
    terms = {_term(text) for text in present}
    for given in (block.content.of(new) for block in _outermost(new)):
        if _key(given) in map(_key, present):
            raise already_there(f"the list has {quoted(given)}")
        if len(terms) == len(present) and _term(given) in terms:
            message = f"the list has another item like {quoted(given)}"
            raise Refusal("ambiguous", message, "Replace that item, or rule this manual.")


def separator_of(item: str) -> str:
    """The “;” or “, or” with which an item leads on to the next."""
    return found[0] if (found := _SEPARATOR.search(item)) else ""


def is_in_order(items: list[Block]) -> bool:
    numbers = [int(found[0]) for item in items if (found := re.search(r"\d+", item.marker))]
    labels = [item.marker.strip() for item in items if _is_counting(item.marker)]
    letters = [label.strip("().") for label in labels if re.fullmatch(r"\W?[a-hj-u]\W", label)]
    is_alphabetical = letters == sorted(letters) and len(set(labels)) == len(labels)
    return is_alphabetical and all(one < other for one, other in pairwise(numbers))


def counted_lists(layout: RuleText) -> list[list[Block]]:
    """Typed numbers that do not start again go on from the list above, whatever stands between."""
    runs: list[list[Block]] = []
    for items in layout.lists:
        number = re.search(r"\d+", items[0].marker)
        is_alike = runs and marker_style(runs[-1][0].marker) == marker_style(items[0].marker)
        if is_alike and number and int(number[0]) > 1:
            runs[-1] = [*runs[-1], *items]
        else:
            runs.append(items)
    return runs


def renumbering(items: list[Block]) -> list[Splice]:
    """What makes a list's written numbers count up from 1, or from 0 if it starts there."""
    numbers = [re.search(r"\d+", item.marker) for item in items]
    first = 0 if numbers[0] and numbers[0][0] == "0" else 1
    return [
        Splice(item.start + number.start(), item.start + number.end(), str(due))
        for due, (item, number) in enumerate(zip(items, numbers, strict=True), first)
        if number and int(number[0]) != due
    ]


def _last_outer_item(item: Passage) -> Block:
    siblings = item.layout.siblings_of(item.span.start)
    return [sibling for sibling in siblings if sibling.start < item.span.end][-1]


def _key(item: str) -> str:
    return name_key(in_force(item.removesuffix(separator_of(item))))


def _term(item: str) -> str:
    return _key(re.split(r":| [-–—] |—| \(", item, maxsplit=1)[0])


def _outermost(new: str) -> list[Block]:
    found = blocks(new)
    if not found or found[0].kind != "item":
        return found[:1]
    return [block for block in found if marker_style(block.marker) == marker_style(found[0].marker)]


def _is_counting(marker: str) -> bool:
    return any(character.isalnum() for character in marker)


def _next_marker(marker: str) -> str | None:
    if number := re.search(r"\d+", marker):
        return marker.replace(number[0], str(int(number[0]) + 1))
    letter = re.search(r"\b[a-hj-uwyA-Y]\b", marker)  # i, v and x may be Roman
    return marker.replace(letter[0], chr(ord(letter[0]) + 1)) if letter else None


def _marked(new: str, style: str, counted: str | None, *, replaces: bool = False) -> str:
    """`counted` is the marker for the first new item, in a list whose markers count."""
    found = blocks(new)
    if not found:
        raise Refusal("unread", "the new item is empty", "Give its text.")
    if re.match(r"#\d", new):
        message = "this # may be a list's marker, or a part of the item"
        raise Refusal("ambiguous", message, "Start the item with its own marker and a space.")
    if found[0].kind == "item" and _is_counting(found[0].marker) and _is_counting(style):
        if any(map(str.isdigit, found[0].marker)) != any(map(str.isdigit, style)):
            message = "this item is not numbered as the others are"
            raise Refusal("ambiguous", message, "Write it with their kind of marker, or with none.")
        return new
    if found[0].kind == "prose" or re.search(r"\n(?:--|[+>o~] )", new):
        refuse_several_lines(found[0].span.of(new))
    splices = []
    outermost = _outermost(new)
    for block in found:
        if block in outermost:
            marker = style
            if _is_counting(style):
                if counted is None or (replaces and block is not found[0]):
                    message = "the items after this one would have to be renumbered"
                    raise Refusal("ambiguous", message, "Write the new item with its number.")
                marker, counted = counted, _next_marker(counted)
            content = block.content.of(new)
            content = _on_one_line(content) if is_wiki_marker(style) else content
            splices.append(
                Splice(
                    *block.span,
                    marker + " " * (content[:1] in "*#:;" and marker[-1] != " ") + content,
                )
            )
        elif is_wiki_marker(block.marker) and is_wiki_marker(style):
            splices.append(Splice(*_outer_marker(block, found[0]), style.strip()))
        elif is_wiki_marker(style) and not block.marker and _starts_afresh(block, new):
            message = "this may be one item of several paragraphs, or several items"
            raise Refusal("ambiguous", message, "Start each item with *.")
    return spliced(new, splices)


def _outer_marker(nested: Block, outer: Block) -> Span:
    if not nested.marker.startswith(outer.marker.strip()):
        message = "these items have two kinds of marker, so some may be nested"
        raise Refusal("ambiguous", message, "Nest them as the wiki does, with ** or #*.")
    return Span(nested.start, nested.start + len(outer.marker.strip()))


def _on_one_line(item: str) -> str:
    return " ".join(item.removesuffix("<br>").split("\n"))


def _starts_afresh(block: Block, text: str) -> bool:
    """Prose that is more than the wrapped end of the line above."""
    is_wrapped = text[block.start].islower() and not text.endswith("\n\n", 0, block.start)
    return block.kind == "prose" and not is_wrapped
