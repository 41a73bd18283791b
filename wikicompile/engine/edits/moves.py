"""Moves a passage, as a deletion and an insertion."""

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits.insertions import insertion
from wikicompile.engine.edits.joins import balanced
from wikicompile.engine.edits.replacements import deletion
from wikicompile.engine.edits.sites import Words
from wikicompile.engine.edits.text import speak_of
from wikicompile.engine.edits.writing import (
    Change,
    already_there,
    amend,
)
from wikicompile.engine.find.agreement import locate
from wikicompile.engine.find.passage import Passage, units, whole
from wikicompile.engine.find.rules import area_of
from wikicompile.engine.guards.text import Licence
from wikicompile.engine.ledger import notes
from wikicompile.engine.run import Run
from wikicompile.proposal.syntax.instructions import (
    MoveText,
    nodes,
)
from wikicompile.proposal.syntax.places import Counted, Matching, Payload, Quote
from wikicompile.wikitext.splice import Splice


def move(run: Run, step: MoveText) -> None:
    areas = [area_of(run, step.place), area_of(run, step.position.place)]
    moved, target = (locate(run, area, labels=True) for area in areas)
    if len(moved) != 1 or len(target) != 1 or step.position.followed_by:
        raise Refusal("ambiguous", "one passage moves, to one place", "Say “after” or “before” it.")
    source, anchor = _as_entry(moved[0]), _as_entry(target[0])
    if source.unit in ("rule", "column") or (
        source.rule is anchor.rule and source.holds(anchor.span)
    ):
        raise Refusal("bad-move", "this cannot be moved there", "Name another place.")
    if source.unit == "item" and _depth(source) > 1 and _depth(source) != _depth(anchor):
        message = "this item is nested, so it is not clear under which item it would then stand"
        raise Refusal("ambiguous", message, "Move it beside an item of its own depth.")
    _refuse_unclear(step, source)
    before = source.rule.text
    (departure,) = deletion(source)
    amend(run, [departure])
    if source.rule is anchor.rule:
        anchor = _after_edit(anchor, departure.splice)
    unit = None if source.unit == "text" else source.unit
    took_stop = before[source.span.end : departure.splice.end].startswith(".")
    text = balanced(source.layout, source.span, "").of(before).strip() + "." * took_stop
    payload = Payload(text, Span(0, 0), is_block=unit in ("paragraph", "list", "table"), unit=unit)
    arrival, _ = insertion(anchor, step.position.edge, Words(text, payload), unit)
    amend(run, [Change(anchor.rule, arrival, Licence(given=(text,)))])
    if source.rule.text == before:
        raise already_there("it is there")
    run.did(f"moved {notes.passages(moved)} {notes.position(target, step.position.edge)}")
    speak_of(run, areas)


def _refuse_unclear(step: MoveText, source: Passage) -> None:
    target = step.position.place
    is_relative = (
        not target.is_anchored
        and len(target.parts) < 2
        and not any(nodes(target, Quote | Matching))
    )
    is_other_unit = any(each.unit != source.unit for each in nodes(target, Counted))
    if source.unit == "sentence" and step.place.parts[1:] and is_relative and not is_other_unit:
        message = "this may move it within the part that is named, or within the rule"
        raise Refusal("ambiguous", message, "Quote the words that it goes beside.")
    is_whole = source.span in source.layout.paragraphs and source.layout.paragraphs[1:]
    if source.unit == "text" and is_whole:
        message = "these words are a whole paragraph, and may be meant to stay one"
        raise Refusal("ambiguous", message, "Call it a paragraph, or a sentence.")
    if source.unit == "paragraph" and target.parts and step.position.edge in ("start", "end"):
        message = "this may join the two paragraphs, or leave them apart"
        raise Refusal("ambiguous", message, "Say “after” or “before”.")


def _depth(found: Passage) -> int:
    marker = found.layout.block_at(found.span.start).marker
    return marker.count("*") + marker.count("#")


def _as_entry(found: Passage) -> Passage:
    """Words that are all of an item stand for the item."""
    layout = found.layout
    for item in layout.items if found.unit == "text" else ():
        if layout.block_at(item.start).content == found.span:
            return found.narrowed(item.span, "item")
    return found


def _after_edit(found: Passage, edit: Splice) -> Passage:
    shift = len(edit.text) - (edit.end - edit.start)
    start, end = (
        offset + shift if offset >= edit.end else min(offset, edit.start) for offset in found.span
    )
    now = whole(found.rule)
    if found.unit == "rule":
        return now
    if found.unit in ("text", "column", "word"):
        return now._replace(span=Span(start, end), unit=found.unit)
    alike = [each for each in units(now, found.unit) if start <= each.span.start < end]
    if not alike:
        raise Refusal(
            "bad-move", "nothing would be left there to put it beside", "Name another place."
        )
    return alike[0]
