"""Passages by their words: quotations, and units that begin with, hold or are called some."""

import re

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.find.passage import Passage, units
from wikicompile.language.wording import quoted
from wikicompile.proposal.syntax.places import Matching, Payload, Unit
from wikicompile.wikitext.inline import name_key, words_of
from wikicompile.wikitext.struck import in_force

_ELLIPSIS = re.compile(r"^(?:\.\.\.|…)\s*|\s*(?:\[?\.\.\.\]?|…)$")


def occurrences(regions: list[Passage], text: str) -> list[Passage]:
    """In the quotation's own case, or else in any."""
    words = words_of(text)
    for any_case in (False, True):
        if found := [
            Passage(region.rule, region.layout, span, "text", quotation=text)
            for region in regions
            for span in _in_column(region, region.layout.find(words, any_case=any_case))
            if region.holds(span)
        ]:
            return found
    return []


def _in_column(region: Passage, spans: list[Span]) -> list[Span]:
    if region.unit != "column" or (table := region.layout.table_at(region.span.start)) is None:
        return spans
    if table.has_merged_cells():
        raise Refusal("bad-table", "that table has merged cells", "Make this change by hand.")
    cells = [cell for row in table.records for cell in row.cells[region.column :][:1]]
    return [span for span in spans if any(c.start <= span.start < c.end for c in cells)]


def as_unit(found: Passage, unit: Unit, quotation: Payload) -> Passage:
    """Words that the sentence calls a sentence, a paragraph or a line must be whole ones."""
    text = found.layout.text
    touched = [
        each.span
        for each in units(found._replace(span=Span(0, len(text)), unit="rule"), _GRAIN[unit])
        if each.span.start < found.span.end and found.span.start < each.span.end
    ]
    if found.layout.table_at(found.span.start):
        return found
    span = Span(min(found.span.start, touched[0].start), touched[-1].end) if touched else found.span
    marker = (
        found.layout.block_at(span.start).marker if found.layout.is_block_start(span.start) else ""
    )
    around = (
        text[span.start + len(marker) : found.span.start] + " " + text[found.span.end : span.end]
    )
    if any(word[-1].isalnum() for word in words_of(in_force(around))):
        message = f"{quoted(quotation.text)} is only a part of a {unit} of {found.rule.name}"
        hint = f"Quote all of it, or say “the {unit} containing” or “the words”."
        raise Refusal("ambiguous", message, hint, quotation.span)
    return (
        found._replace(span=span, unit="sentence", quotation=None) if unit == "sentence" else found
    )


_GRAIN: dict[Unit, Unit] = {"sentence": "sentence", "paragraph": "line", "line": "line"}


def matches(regions: list[Passage], part: Matching) -> list[Passage]:
    candidates = [found for region in regions for found in units(region, part.unit)]
    for any_case in (False, True):
        found = [c for c in candidates if any(_fits(c, part.how, t, any_case) for t in part.texts)]
        if found:
            return [each for each in found if not _holds_another(each, found)]
    return []


def _holds_another(outer: Passage, found: list[Passage]) -> bool:
    """An item contains what the items under it do, but it is they that are meant."""
    if outer.unit != "item" or len(outer.layout.blocks_in(outer.span)) == 1:
        return False
    return any(f is not outer and f.rule is outer.rule and outer.holds(f.span) for f in found)


def _fits(found: Passage, how: str, payload: Payload, any_case: bool) -> bool:
    layout, source = found.layout, found.text
    if found.unit in ("row", "column") and (table := layout.table_at(found.span.start)):
        row = table.row_at(found.span) if found.unit == "row" else table.head
        texts = row.texts() if row else [""]
        if how == "called":
            column = found.column if found.unit == "column" else table.name_column
            return is_called("".join(texts[column : column + 1]), payload.text)
        source = " | ".join(texts if found.unit == "row" else texts[found.column :][:1])
    marker = (
        layout.block_at(found.span.start).marker if layout.is_block_start(found.span.start) else ""
    )
    if how == "called":
        return _is_named(source.removeprefix(marker), payload.text.removeprefix(marker.strip()))
    wanted = words_of(_ELLIPSIS.sub("", payload.text))
    readings = [words_of(each) for each in {source, in_force(source.removeprefix(marker))}]
    if any_case:
        wanted, *readings = ([word.lower() for word in words] for words in [wanted, *readings])
    return bool(wanted) and any(_stands(wanted, how, words) for words in readings if words)


def is_called(cell: str, name: str) -> bool:
    return name_key(in_force(cell)) in (name_key(name), name_key(f"the {name}"))


def _is_named(entry: str, name: str) -> bool:
    """By all its words, or by those before a colon, a dash or a parenthesis."""
    wanted, words = ([word.lower() for word in words_of(in_force(each))] for each in (name, entry))
    wanted = wanted[:-1] if wanted[-1:] in (["."], [","]) else wanted
    words = words[words[:1] == ["the"] and wanted[:1] != ["the"] :]
    words = [word for word in words if word != '"' or '"' in wanted]
    rest = words[len(wanted) :]
    is_first_line = "\n" in entry and rest[:1] in (["*"], ["#"])
    ends = rest[:1] in ([], [":"], ["."], ["("], ["—"], ["="]) or all(
        w in ".,;" or w in ("and", "or") for w in rest
    )
    if len(wanted) > 3 and rest[:1] in (["."], ["("]) and any(map(str.isalnum, "".join(rest))):
        return False  # a sentence is no name
    is_dashed = rest[:1] == ["-"] and re.search(r"\s[-–]\s", entry)
    is_term = "\n:" in entry
    return (
        bool(wanted)
        and words[: len(wanted)] == wanted
        and bool(
            ends
            or is_dashed
            or is_first_line
            or (is_term and is_called(entry.partition("\n")[0], name))
        )
    )


def _stands(wanted: list[str], how: str, words: list[str]) -> bool:
    if how == "ends":
        return wanted in (
            words[-len(wanted) :],
            words[-len(wanted) - 1 : -1] * (words[-1] in ".;,"),
        )
    wanted = (
        wanted[:-1]
        if wanted[1:] and wanted[-1] in ".," and wanted[-1] not in words[:-1]
        else wanted
    )
    if how == "begins":
        return words[: len(wanted)] == wanted
    return f" {' '.join(wanted)} " in f" {' '.join(words)} "
