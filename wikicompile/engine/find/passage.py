"""A piece of a rule's text, and the units that it holds."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.find.lookup import Missing, Repeated
from wikicompile.game.rule_text import RuleText, View, rule_text
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import counted
from wikicompile.proposal.syntax.places import Unit

Extent = Unit | Literal["rule", "text"]


class Passage(NamedTuple):
    rule: Rule
    layout: RuleText
    span: Span
    unit: Extent
    column: int = 0
    quotation: str | None = None  # by which it was found

    @property
    def text(self) -> str:
        return self.span.of(self.layout.text)

    @property
    def described(self) -> str:
        return self.rule.name if self.unit == "rule" else f"that {self.unit} of {self.rule.name}"

    def narrowed(self, span: Span, unit: Extent) -> Passage:
        return Passage(self.rule, self.layout, span, unit)

    def holds(self, span: Span) -> bool:
        return self.span.start <= span.start and span.end <= self.span.end


def whole(rule: Rule, view: View = View.PLAIN, text: str | None = None) -> Passage:
    text = rule.text if text is None else text
    return Passage(rule, rule_text(text, view), Span(0, len(text)), "rule")


def units(region: Passage, unit: Unit) -> list[Passage]:
    layout = region.layout
    if unit == "column":
        tables = [table for table in layout.tables if region.holds(table.span)]
        return [
            Passage(region.rule, layout, table.span, unit, column)
            for table in tables
            for column in range(len(table.columns))
        ]
    is_own = region.unit == unit  # an item of an item is one nested under it
    return [
        region.narrowed(span, unit)
        for span in _spans(layout, unit)
        if region.holds(span) and not (is_own and span == region.span) and layout.is_in_force(span)
    ]


def _spans(layout: RuleText, unit: Unit) -> Iterator[Span]:
    match unit:
        case "paragraph":
            yield from layout.paragraphs
        case "sentence":
            yield from layout.sentences
        case "item":
            yield from (item.span for item in layout.items)
        case "line":
            yield from layout.lines
        case "definition":
            yield from (definition.span for definition in layout.definitions)
        case "list":
            yield from (Span(run[0].start, run[-1].end) for run in layout.lists)
        case "table":
            yield from (table.span for table in layout.tables)
        case "row":
            yield from (Span(row.start, row.end) for t in layout.tables for row in t.records)
        case "word":
            words = enumerate(layout.shown.words)
            yield from (layout.shown.words_span(i, 1) for i, word in words if word[-1].isalnum())


def only(region: Passage, unit: Unit) -> Passage:
    if region.unit == unit:
        return region
    found = units(region, unit)
    if len(found) > 1:
        message = f"{region.described} has {counted(len(found), unit)}"
        raise Repeated("ambiguous", message, f"Say which, as in “the first {unit}”.")
    if not found:
        message = f"there is no {unit} in {region.described}"
        doubt = f"what a reader takes for a {unit} may not be marked up as one"
        hint = "Check the rule as it is now."
        raise Missing("missing-text", message, hint, subject=region.rule.name, doubt=doubt)
    return found[0]


def in_order(region: Passage, unit: Unit) -> list[Passage]:
    """The units that a position counts: items and rows are counted within their list or table."""
    if unit in ("row", "column"):
        found = only(region, "table")
        table = found.layout.table_at(found.span.start)
        if unit == "row" and table and not table.has_header:
            raise Refusal("ambiguous", "that table's first row may be its header", "Name the row.")
        if unit == "row" and table and table.has_bands:
            raise Refusal("ambiguous", "that table's headings may count as rows", "Name the row.")
        return units(found, unit)
    if unit != "item":
        return units(region, unit)
    inside = units(region, unit) if region.unit == "item" else [only(region, "list")]
    items = region.layout.siblings_of(inside[0].span.start) if inside else []
    in_force = (item.span for item in items if region.layout.is_in_force(item.span))
    return [region.narrowed(span, unit) for span in in_force]


def through(first: Passage, last: Passage) -> Passage:
    is_empty = last.span.end <= first.span.start
    if is_empty or last.span.start < first.span.start or first.unit == "column":
        raise Refusal("missing-text", "this passage ends before it begins", "Check its two ends.")
    unit = first.unit if first.unit == last.unit and first.unit != "rule" else "text"
    between = first.layout.blocks_in(Span(first.span.end, last.span.start + 1))
    skips = (each for each in between if first.span.end <= each.start < last.span.start)
    if first.unit in ("sentence", "paragraph") and any(not each.is_worded for each in skips):
        message = "a table, a picture or a template stands among these, and may be meant to stay"
        raise Refusal("ambiguous", message, "Name each of them by itself.")
    return first.narrowed(Span(first.span.start, last.span.end), unit)
