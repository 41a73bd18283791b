"""Finds the piece of text that a proposal names: exactly one, unless it says otherwise."""

import re
from typing import assert_never

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.find.lookup import Missing, Repeated
from wikicompile.engine.find.matching import as_unit, matches, occurrences
from wikicompile.engine.find.near_quotes import nearest_quotation
from wikicompile.engine.find.passage import Passage, in_order, only, through, units
from wikicompile.game.rule_text import rule_text
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import counted, listed, quoted, singular
from wikicompile.proposal.syntax.places import (
    Beside,
    Counted,
    Echo,
    It,
    Matching,
    Name,
    Numbered,
    Part,
    Payload,
    Quote,
    Several,
    Stretch,
    Style,
    Unit,
    Which,
)
from wikicompile.wikitext.blocks import blocks, marker_style
from wikicompile.wikitext.inline import plain

_HOW = {"begins": "begins with", "ends": "ends with", "contains": "contains", "called": "is called"}


def narrowed(
    regions: list[Passage], parts: tuple[Part, ...], *, throughout: bool, labels: bool
) -> list[Passage]:
    """With `labels`, a quotation in a list or table stands for the item or row that it heads."""
    for index, part in enumerate(parts):
        if isinstance(part, Quote):
            is_last = index == len(parts) - 1
            part = _interpreted(part, regions, throughout and is_last, labels and is_last)
        if index and isinstance(part, Counted | Numbered) and is_range(parts[index - 1]):
            message = "this may count through all of those, or in each"
            raise Refusal("ambiguous", message, "Name each by itself.")
        regions = narrow(regions, part)
    return regions


def is_range(part: Part) -> bool:
    return isinstance(part, Stretch) or (isinstance(part, Counted) and part.first != part.last)


def _interpreted(quote: Quote, regions: list[Passage], throughout: bool, labels: bool) -> Part:
    if quote.which is not None:
        if throughout and quote.which != "all" and len(regions) > 1:
            message = "this may count through all the rules, or in each"
            raise Refusal("ambiguous", message, "Say “in each rule”, or name one.", quote.text.span)
        return quote
    implied: dict[str, Unit] = {"list": "item", "table": "row"}
    unit = quote.unit or (implied.get(regions[0].unit) if regions and labels else None)
    if unit == "item" and len(items := _items_of(quote.text)) > 1:
        return Several(tuple(Matching(unit, "called", (item,)) for item in items))
    if unit in ("item", "row", "column"):
        return Matching(unit, "called", (quote.text,))
    return Quote(quote.text, "all", quote.unit) if throughout else quote


def _items_of(payload: Payload) -> list[Payload]:
    """The items of a quotation that is a flat list, and nothing else."""
    found = blocks(payload.text)
    if len({(block.kind, marker_style(block.marker)) for block in found}) > 1:
        return []
    return [Payload(b.content.of(payload.text), payload.span) for b in found if b.kind == "item"]


def narrow(regions: list[Passage], part: Part) -> list[Passage]:
    match part:
        case Quote():
            return _quotation(regions, part)
        case Counted():
            return [_counted(region, part) for region in _each(regions)]
        case Numbered():
            return [_numbered(region, part) for region in _each(regions)]
        case Matching():
            if part.kind and part.kind.text.lower() not in ("item", "entry", "row", "bullet"):
                refuse_other_kind(regions[0], part.kind)
            return _matching(regions, part)
        case Stretch():
            return [_stretch(region, part) for region in _each(regions)]
        case Beside(edge, inner):
            return [_beside(_one(region, inner), edge == "before") for region in _each(regions)]
        case Several(parts):
            return sorted((f for p in parts for f in narrow(regions, p)), key=lambda f: f.span)
        case It() | Echo():
            raise Refusal("ambiguous", "this does not say which text it means", "Quote it.")
        case _:
            assert_never(part)


def _each(regions: list[Passage]) -> list[Passage]:
    if len(regions) != 1 and all(region.unit == "rule" for region in regions):
        raise Refusal("ambiguous", "this does not say in which rule", "Name the rule.")
    for region in regions:
        refuse_hidden_section(region.rule)
    return regions


def refuse_hidden_section(rule: Rule) -> None:
    """Then it is not known where the rule's text ends."""
    if rule_text(rule.text).has_hidden_section or "\n=" in rule.padding + rule.tail:
        message = f"a reader may see another section start within {rule.name}"
        raise Refusal("ambiguous", message, "Quote the words, or make this change by hand.")


def _where(regions: list[Passage]) -> str:
    return regions[0].described if len({each.rule for each in regions}) == 1 else "those rules"


def _selected(
    found: list[Passage], which: Which, what: str, regions: list[Passage], span: Span | None
) -> list[Passage]:
    if isinstance(which, int):
        if not 0 < abs(which) <= len(found):
            message = f"{_where(regions)} has only {len(found)} of the {what}"
            raise Missing("missing-text", message, "Count again.", span, subject=what)
        return [found[which - (which > 0)]]
    if which is None and len(found) > 1:
        message = f"the {what} is in {_where(regions)} {len(found)} times"
        raise Repeated("ambiguous", message, "Say which, as in “the first”, or “each”.", span)
    return found


def _not_there(regions: list[Passage], what: str, text: Payload) -> Missing:
    message, hint = f"there is no {what} in {_where(regions)}", "Check the rule as it is now."
    near_misses: tuple[str, ...] = ()
    if near := nearest_quotation([region.text for region in regions], text.text):
        hint, near_misses = f"It has {quoted(near, 200)}.", (f"“{near}”",)
    doubt = "it has something like that" * bool(near)
    return Missing(
        "missing-text", message, hint, text.span, near_misses, subject=text.text, doubt=doubt
    )


def _matching(regions: list[Passage], part: Matching) -> list[Passage]:
    texts = listed((quoted(text.text) for text in part.texts), joint="or")
    what = f"{part.unit} that {_HOW[part.how]} {texts}"
    if not (found := matches(regions, part)):
        raise _not_there(regions, what, part.texts[0])
    return _selected(found, part.which, what, regions, part.texts[0].span)


def _quotation(regions: list[Passage], quote: Quote) -> list[Passage]:
    text, what = quote.text, f"text {quoted(quote.text.text)}"
    if not (found := occurrences(regions, text.text)):
        raise _not_there(regions, what, text)
    if quote.count not in (None, len(found)):
        message = f"the {what} is in {_where(regions)} {counted(len(found), 'time')}"
        raise Refusal("ambiguous", f"{message}, not {quote.count}", "Count again.", text.span)
    lends_mark = text.ends_clause and text.text[-1] in ".," and len(text.text.split()) < 5
    if lends_mark and text.text[:-1] and len(occurrences(regions, text.text[:-1])) > len(found):
        message = "the last mark in these quotes may be the proposal's own, and then more matches"
        raise Refusal("ambiguous", message, "End the sentence outside the quotes.", text.span)
    try:
        found = _selected(found, quote.which, what, regions, text.span)
    except Repeated as refusal:
        choices = ("the first", "the last", "each") * (quote.unit is None and not text.is_block)
        refusal.near_misses = tuple(f"{nth} instance of “{text.text}”" for nth in choices)
        raise
    if quote.unit in ("sentence", "paragraph", "line"):
        return [as_unit(each, quote.unit, text) for each in found]
    return found


def _counted(region: Passage, part: Counted) -> Passage:
    found = in_order(region, part.unit) if part.first or part.style else []
    if (part.style or (part.is_current and part.unit == "item")) and re.search(
        r"(?m)^(?:#\*|\*#)", region.text
    ):
        message = "this may mean the outer list, or the one nested in it"
        raise Refusal("ambiguous", message, "Quote the item.")
    if part.style:
        found = [each for each in found if _style_of(each) == part.style]
    if part.first is None or part.last is None:
        if part.subject:
            return _about(region, part.unit, part.subject)
        return found[0] if len(found) == 1 else only(region, part.unit)
    for nth in (part.first, part.last):
        if not 0 < abs(nth) <= len(found):
            message = f"{region.described} has {counted(len(found), part.unit)}"
            raise Missing("missing-text", message, "Count again.", subject=region.rule.name)
    first, last = (found[nth - (nth > 0)] for nth in (part.first, part.last))
    kinds = [region.layout.block_at(each.span.start).kind for each in (region, last)]
    if (region.unit, part.unit, kinds) == ("paragraph", "sentence", ["prose", "item"]):
        message = "the list under that paragraph may count as its sentences, or not"
        raise Refusal("ambiguous", message, "Quote the sentence, or name the item.")
    return first if first == last else through(first, last)


def _style_of(found: Passage) -> Style:
    marker = found.layout.block_at(found.span.start).marker
    return "numbered" if "#" in marker or any(map(str.isalnum, marker)) else "bulleted"


def _stem(noun: Name) -> str:
    """What its singular and its plural share."""
    return singular(noun.text.casefold()).removesuffix("y")


def _about(region: Passage, unit: Unit, subject: Name) -> Passage:
    """“The list of birds” is the one that is introduced as that, or its rule's only one."""
    stem = _stem(subject)
    layout, found = region.layout, units(region, unit)
    heads = (layout.blocks_in(each.span) for each in layout.items if unit == "list")
    if any(below and stem in head.span.of(layout.text).casefold() for head, *below in heads):
        message = "this may mean the outer list, or the one nested in it"
        raise Refusal("ambiguous", message, "Name an item of it.", subject.span)

    def introduction(each: Passage) -> str:
        above = [span for span in layout.sentences if span.end <= each.span.start][-1:]
        head = each.text.partition("\n|-\n|")[0] if unit == "table" else ""
        return plain("".join(span.of(layout.text) for span in above) + head).casefold()

    if len(introduced := [each for each in found if stem in introduction(each)]) == 1:
        return introduced[0]
    sole = only(region, unit)
    is_spoken_of = (
        stem in plain(layout.text[: sole.span.start] + layout.text[sole.span.end :]).casefold()
    )
    if stem in region.rule.name.casefold() or not (is_spoken_of or introduction(sole)):
        return sole
    if not is_spoken_of and subject.text.islower():
        return sole  # a common noun, such as “options”
    message = f"the {unit} in {region.rule.name} is not introduced as one of {quoted(subject.text)}"
    raise Refusal("ambiguous", message, f"Say “the {unit}”, or quote the words.", subject.span)


def refuse_other_kind(whole: Passage, kind: Name) -> None:
    """In “the Lamp effect”, the noun may say what Lamp is, or name only a part of its entry."""
    stem, table = _stem(kind), whole.layout.table_at(whole.span.start)
    columns = table.columns if table else []
    naming = columns[table.name_column :][:1] if table else []
    above = whole.layout.text[: table.head.start if table and table.head else whole.span.start]
    is_a_part = any(stem in column for column in columns if column not in naming)
    if is_a_part or stem not in plain(" ".join([whole.rule.name, above, *naming])).casefold():
        message = f"nothing shows that each entry of this {whole.unit} is one {kind.text}"
        raise Refusal("ambiguous", message, "Say “the row” or “the item”.", kind.span)


def _numbered(region: Passage, part: Numbered) -> Passage:
    if part.unit in ("item", "paragraph", "line"):
        items = units(region, "item")
        labels = [region.layout.block_at(item.span.start).marker.strip("().\t ") for item in items]
        if marked := [
            item for item, label in zip(items, labels, strict=True) if label == part.label
        ]:
            return _selected(marked, None, f"item marked {part.label}", [region], None)[0]
        if part.unit == "item" and any(map(str.isalnum, labels)):
            message = f"no item of {region.rule.name} is marked {part.label}"
            raise Missing("missing-text", message, "Check the list.", subject=region.rule.name)
    nth = int(part.label) if part.label.isdecimal() and len(part.label) < 9 else 0
    found = _counted(region, Counted(part.unit, nth, nth))
    if part.unit in ("row", "item"):
        others = matches(
            [region], Matching(part.unit, "begins", (Payload(part.label, region.span),))
        )
        if others and others != [found]:
            message = (
                f"{part.unit} {nth} may be the one at that place, or the one that is numbered so"
            )
            raise Refusal("ambiguous", message, f"Say “the {part.unit} containing”.")
    return found


def _stretch(region: Passage, part: Stretch) -> Passage:
    start, end = region.span
    first = _one(region, part.first) if part.first else region.narrowed(Span(start, start), "text")
    rest = region.narrowed(Span(first.span.end, end), "text")
    if isinstance(part.first, Beside) and rest.text.startswith(tuple(".!?")):
        message = "the full stop after those words may go with the rest, or stay"
        raise Refusal("ambiguous", message, "Quote the stop too.")
    if part.last is None:
        return through(first, rest)
    return through(first, _one(rest if isinstance(part.last, Quote) else region, part.last))


def _beside(found: Passage, is_before: bool) -> Passage:
    text = found.layout.text
    before, after = text[: found.span.start], text[found.span.end :]
    offset = len(before.rstrip()) if is_before else len(text) - len(after.lstrip())
    return found.narrowed(Span(offset, offset), "text")


def _one(region: Passage, part: Part) -> Passage:
    return _selected(narrow([region], part), None, "end of this passage", [region], None)[0]
