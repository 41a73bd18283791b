"""Finds the piece of text that a proposal names: exactly one, unless it says otherwise."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.near_quotes import nearest_quotation
from wikicompile.engine.run import Area
from wikicompile.engine.text_layout import Layout
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import counted, is_name, listed, quoted
from wikicompile.proposal.places import (
    Beside,
    Counted,
    Matching,
    Numbered,
    Part,
    Payload,
    Quote,
    Run,
    Several,
    Unit,
)
from wikicompile.wikitext.blocks import blocks, marker_style, paragraphs
from wikicompile.wikitext.inline import Shown, name_key

_ELLIPSIS = re.compile(r"^(?:\.\.\.|…)\s*|\s*(?:\[?\.\.\.\]?|…)$")


class Found(NamedTuple):
    rule: Rule
    layout: Layout
    span: Span
    unit: Unit | Literal["rule", "text"]
    column: int = 0

    @property
    def text(self) -> str:
        return self.span.of(self.layout.text)

    def narrowed(self, span: Span, unit: Unit | Literal["text"]) -> "Found":
        return Found(self.rule, self.layout, span, unit)

    def holds(self, span: Span) -> bool:
        return self.span.start <= span.start and span.end <= self.span.end


def whole(rule: Rule) -> Found:
    return Found(rule, Layout(rule.text), Span(0, len(rule.text)), "rule")


def locate(area: Area, *, labels: bool = False) -> list[Found]:
    """With `labels`, a quotation in a list or table stands for the item or row that it heads."""
    found = []
    for group in area.groups:
        regions = [whole(rule) for rule in group]
        for part in area.parts:
            if isinstance(part, Quote):
                part = _interpreted(part, regions, area.throughout, labels)
            regions = narrow(regions, part)
        found += regions
    return found


def _interpreted(quote: Quote, regions: list[Found], throughout: bool, labels: bool) -> Part:
    if quote.which is not None:
        return quote
    implied: dict[str, Unit] = {"list": "item", "table": "row"}
    unit = quote.unit or implied.get(regions[0].unit if regions else "")
    if unit == "item" and labels and len(items := _items_of(quote.text)) > 1:
        return Several(tuple(Matching(unit, "called", (item,)) for item in items))
    if unit in ("item", "row", "column"):
        named = Matching(unit, "called", (quote.text,))
        matches = _matching(regions, named)
        is_whole = all(_words(m.text)[-1:] == _words(quote.text.text)[-1:] for m in matches)
        if matches and (labels or quote.unit or (unit == "item" and is_whole)):
            return named
        if labels and is_name(quote.text.text):
            return named  # it is missing, and must not be cut out of a longer name
    return Quote(quote.text, "all", quote.unit) if throughout else quote


def _items_of(payload: Payload) -> list[Payload]:
    """The items of a quotation that is a flat list, and nothing else."""
    found = blocks(payload.text)
    if len({(block.kind, marker_style(block.marker)) for block in found}) > 1:
        return []
    return [Payload(b.content.of(payload.text), payload.span) for b in found if b.kind == "item"]


def narrow(regions: list[Found], part: Part) -> list[Found]:
    match part:
        case Quote():
            return _quotation(regions, part)
        case Counted():
            return [found for region in _each(regions) for found in _counted(region, part)]
        case Numbered():
            return [_numbered(region, part) for region in _each(regions)]
        case Matching(unit, how, texts, which):
            what = f"{unit} that {_HOW[how]} {listed((quoted(t.text) for t in texts), joint='or')}"
            return _selected(_matching(regions, part), which, what, regions, texts[0].span)
        case Run():
            return [_run(region, part) for region in _each(regions)]
        case Beside(edge, inner):
            return [_beside(_one(region, inner), edge) for region in _each(regions)]
        case Several(parts):
            return sorted((f for p in parts for f in narrow(regions, p)), key=lambda f: f.span)


_HOW = {"begins": "begins with", "ends": "ends with", "contains": "contains", "called": "is called"}


def _each(regions: list[Found]) -> list[Found]:
    if len(regions) != 1 and all(region.unit == "rule" for region in regions):
        raise Refusal("ambiguous", "this does not say in which rule", "Name the rule.")
    return regions


def _where(regions: list[Found]) -> str:
    if len({region.rule for region in regions}) != 1:
        return "those rules"
    region = regions[0]
    return (
        region.rule.name if region.unit == "rule" else f"that {region.unit} of {region.rule.name}"
    )


def _selected(
    found: list[Found], which: int | str | None, what: str, regions: list[Found], span: Span | None
) -> list[Found]:
    if not found:
        message = f"there is no {what} in {_where(regions)}"
        raise Refusal("missing-text", message, "Check the rule as it is now.", span)
    if isinstance(which, int):
        if not 0 < abs(which) <= len(found):
            message = f"{_where(regions)} has only {len(found)} of the {what}"
            raise Refusal("missing-text", message, "Count again.", span)
        return [found[which - (which > 0)]]
    if which is None and len(found) > 1:
        message = f"the {what} is in {_where(regions)} {len(found)} times"
        raise Refusal("ambiguous", message, "Say which, as in “the first”, or “each”.", span)
    return found


def _words(text: str) -> list[str]:
    return Shown(text).words


def occurrences(regions: list[Found], text: str) -> list[Found]:
    """In the quotation's own case, or else in any."""
    words = _words(text)
    for any_case in (False, True):
        if found := [
            region.narrowed(span, "text")
            for region in regions
            for span in region.layout.find(words, any_case=any_case)
            if region.holds(span)
        ]:
            return found
    return []


def _quotation(regions: list[Found], quote: Quote) -> list[Found]:
    text = quote.text
    found = occurrences(regions, text.text)
    what = f"text {quoted(text.text)}"
    if found and quote.count not in (None, len(found)):
        message = f"the {what} is in {_where(regions)} {counted(len(found), 'time')}"
        raise Refusal("ambiguous", f"{message}, not {quote.count}", "Count again.", text.span)
    try:
        found = _selected(found, quote.which, what, regions, text.span)
    except Refusal as refusal:
        raise _with_near_misses(refusal, regions, quote, len(found)) from None
    return [each._replace(unit="sentence") for each in found] if quote.unit == "sentence" else found


def _with_near_misses(refusal: Refusal, regions: list[Found], quote: Quote, count: int) -> Refusal:
    if count and quote.is_bare:
        choices = ("the first", "the last", "each")
        refusal.near_misses = tuple(f"{nth} instance of “{quote.text.text}”" for nth in choices)
    elif not count and (near := nearest_quotation([r.text for r in regions], quote.text.text)):
        refusal.diagnostic = refusal.diagnostic._replace(hint=f"It has {quoted(near, 200)}.")
        refusal.near_misses = (f"“{near}”",)
    return refusal


def units(region: Found, unit: Unit, *, lists_apart: bool = False) -> list[Found]:
    if unit == "column":
        tables = [table for table in region.layout.tables if region.holds(table.span)]
        return [
            Found(region.rule, region.layout, table.span, unit, column)
            for table in tables
            for column in range(len(table.columns))
        ]
    spans = _spans(region.layout, unit, lists_apart)
    is_own = region.unit == unit  # an item of an item is one nested under it
    inside = (span for span in spans if region.holds(span) and not (is_own and span == region.span))
    return [region.narrowed(span, unit) for span in inside]


def _spans(layout: Layout, unit: Unit, lists_apart: bool) -> Iterator[Span]:
    match unit:
        case "paragraph":
            yield from paragraphs(layout.blocks, lists_apart=lists_apart)
        case "sentence":
            yield from layout.sentences
        case "item":
            yield from (item.span for item in layout.items)
        case "line":
            yield from (block.span for block in layout.blocks if block.kind != "table")
        case "list":
            yield from (Span(run[0].start, run[-1].end) for run in layout.lists)
        case "table":
            yield from (table.span for table in layout.tables)
        case "row":
            yield from (Span(row.start, row.end) for t in layout.tables for row in t.records)
        case "word":
            words = enumerate(layout.shown.words)
            yield from (layout.shown.words_span(i, 1) for i, word in words if word[0].isalnum())


def only(region: Found, unit: Unit) -> Found:
    if region.unit == unit:
        return region
    found = units(region, unit)
    if len(found) > 1:
        message = f"{_where([region])} has {counted(len(found), unit)}"
        raise Refusal("ambiguous", message, f"Say which, as in “the first {unit}”.")
    return _selected(found, None, unit, [region], None)[0]


def _in_order(region: Found, unit: Unit) -> list[Found]:
    """The units that a position counts: items and rows are counted within their list or table."""
    if unit in ("row", "column"):
        return units(only(region, "table"), unit)
    if unit != "item":
        return units(region, unit)
    inside = units(region, unit) if region.unit == "item" else [only(region, "list")]
    items = region.layout.siblings_of(inside[0].span.start) if inside else []
    return [region.narrowed(item.span, unit) for item in items]


def _counted(region: Found, part: Counted) -> list[Found]:
    if part.first is None or part.last is None:
        return [only(region, part.unit)]
    found = _in_order(region, part.unit)
    first, last = (_nth(found, nth, part.unit, region) for nth in (part.first, part.last))
    if part.unit == "paragraph":
        _demand_one_count(region, part.first, first)
    if part.unit == "line" and region.layout.text.count("\n") >= 2 * len(found):
        raise Refusal("ambiguous", "lines wrap differently on each screen", "Quote the words.")
    return [first] if first == last else [_through(first, last)]


def _nth(found: list[Found], nth: int, unit: Unit, region: Found) -> Found:
    if not 0 < abs(nth) <= len(found):
        message = f"{_where([region])} has {counted(len(found), unit)}"
        raise Refusal("missing-text", message, "Count again.")
    return found[nth - (nth > 0)]


def _demand_one_count(region: Found, nth: int, found: Found) -> None:
    apart = units(region, "paragraph", lists_apart=True)
    if abs(nth) > len(apart) or apart[nth - (nth > 0)].span.start != found.span.start:
        message = "which paragraph this is depends on whether list items count as paragraphs"
        raise Refusal("ambiguous", message, "Name it by its first words.")


def _numbered(region: Found, part: Numbered) -> Found:
    if part.unit in ("item", "paragraph", "line"):
        items = units(region, "item")
        markers = [region.layout.block_at(item.span.start).marker.strip("().\t ") for item in items]
        if marked := [
            item for item, mark in zip(items, markers, strict=True) if mark == part.label
        ]:
            return _selected(marked, None, f"item marked {part.label}", [region], None)[0]
    nth = int(part.label) if part.label.isdecimal() and len(part.label) < 9 else 0
    return _counted(region, Counted(part.unit, nth, nth))[0]


def _matching(regions: list[Found], part: Matching) -> list[Found]:
    candidates = [found for region in regions for found in units(region, part.unit)]
    if part.unit == "paragraph":  # an item that stands apart can be named as one
        starts = {found.span.start for found in candidates}
        apart = (
            found for region in regions for found in units(region, "paragraph", lists_apart=True)
        )
        candidates += [f._replace(unit="item") for f in apart if f.span.start not in starts]
    is_worded = part.how == "called" and part.unit not in ("column", "row")
    tests = ("called", "opens") if is_worded else (part.how,)
    for how, any_case in ((how, any_case) for how in tests for any_case in (False, True)):
        found = [c for c in candidates if any(_fits(c, how, t, any_case) for t in part.texts)]
        if found:
            return [each for each in found if not _holds_another(each, found)]
    return []


def _holds_another(outer: Found, found: list[Found]) -> bool:
    """An item contains what the items under it do, but it is they that are meant."""
    if outer.unit not in ("item", "paragraph") or len(outer.layout.blocks_in(outer.span)) == 1:
        return False
    return any(f is not outer and f.rule is outer.rule and outer.holds(f.span) for f in found)


def _fits(found: Found, how: str, payload: Payload, any_case: bool) -> bool:
    wanted = _words(_ELLIPSIS.sub("", payload.text))
    source = found.text
    if (
        table := found.layout.table_at(found.span.start)
        if found.unit in ("row", "column")
        else None
    ):
        row = table.row_at(found.span) if found.unit == "row" else table.head
        texts = row.texts() if row else [""]
        if how == "called":
            return name_key(texts[found.column]) == name_key(payload.text)
        source = " ".join(texts)
    marker = found.layout.block_at(found.span.start).marker if found.unit != "sentence" else ""
    readings = [_words(source), _words(source.removeprefix(marker))]
    if how == "opens":  # with the name, and not with the first half of a longer one
        readings = [r for r in readings if not "".join(r[len(wanted) :][:1])[:1].isupper()]
    if any_case:
        wanted, *readings = ([word.lower() for word in words] for words in [wanted, *readings])
    return bool(wanted) and any(_stands(wanted, how, words) for words in readings)


def _stands(wanted: list[str], how: str, words: list[str]) -> bool:
    rest = words[len(wanted) :]
    match how:
        case "begins" | "opens":
            return words[: len(wanted)] == wanted
        case "called":
            return words[: len(wanted)] == wanted and not (rest and rest[0][0].isalnum())
        case "ends":
            return wanted in (
                words[-len(wanted) :],
                words[-len(wanted) - 1 : -1] * (words[-1] == "."),
            )
    return f" {' '.join(wanted)} " in f" {' '.join(words)} "


def _run(region: Found, part: Run) -> Found:
    start, end = region.span
    first = _one(region, part.first) if part.first else region.narrowed(Span(start, start), "text")
    rest = region.narrowed(Span(first.span.end, end), "text")
    if part.last is None:
        return _through(first, rest)
    return _through(first, _one(rest if isinstance(part.last, Quote) else region, part.last))


def _beside(found: Found, edge: Literal["before", "after"]) -> Found:
    text = found.layout.text
    before, after = text[: found.span.start], text[found.span.end :]
    offset = len(before.rstrip()) if edge == "before" else len(text) - len(after.lstrip())
    return found.narrowed(Span(offset, offset), "text")


def _one(region: Found, part: Part) -> Found:
    found = narrow([region], part)
    return _selected(found, None, "end of this passage", [region], None)[0]


def _through(first: Found, last: Found) -> Found:
    is_empty = last.span.end <= first.span.start
    if is_empty or last.span.start < first.span.start or first.unit == "column":
        raise Refusal("missing-text", "this passage ends before it begins", "Check its two ends.")
    unit = first.unit if first.unit == last.unit and first.unit != "rule" else "text"
    return first.narrowed(Span(first.span.start, last.span.end), unit)
