"""Replace, delete, insert and move text."""

from bisect import bisect_left

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine import joins, rule_edits
from wikicompile.engine.insertions import insertion
from wikicompile.engine.list_edits import is_items, item_replacement, renumbering
from wikicompile.engine.locate import Found, locate, occurrences, whole
from wikicompile.engine.lookup import area_of
from wikicompile.engine.row_edits import column_removal, row_replacement
from wikicompile.engine.run import Area, Run
from wikicompile.engine.writing import admitted, already_there, amend, rewrite
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import counted, is_name, listed, quoted
from wikicompile.proposal.instructions import (
    Delete,
    Insert,
    MoveText,
    Renumber,
    Replace,
    Replacement,
)
from wikicompile.proposal.places import Payload, Place, Quote
from wikicompile.wikitext.blocks import MARKER, blocks
from wikicompile.wikitext.inline import Shown
from wikicompile.wikitext.splice import Splice, spliced


def replace(run: Run, step: Replace) -> None:
    if edits := [edit for pair in step.pairs for edit in _edits_for(run, pair)]:
        amend(run, edits, step.pairs[0].text.span if len(step.pairs) == 1 else None)


def _edits_for(run: Run, step: Replacement) -> list[tuple[Rule, Splice]]:
    """A whole rule's text, and any titles, are changed at once and need no splice."""
    new = admitted(run, step.text)
    titled = _rule_for_quotation(run, step.place) if step.text.is_block else None
    area = Area([[titled]]) if titled else area_of(run, step.place)
    if not area.parts:
        if is_name(new) and not step.text.is_block:
            message = "this may be the rule's new title, or its new text"
            hint = "Say “Rename”, or give the text in a <blockquote>."
            raise Refusal("ambiguous", message, hint, step.text.span)
        _rewrite(run, area, new, step.text.span)
        return []
    retitled = _replace_in_titles(run, area, new)
    try:
        found = locate(area)
    except Refusal as refusal:
        if refusal.diagnostic.code == "missing-text" and retitled:
            return []
        if refusal.diagnostic.code == "missing-text" and _has_instead(area, new):
            refusal.diagnostic = refusal.diagnostic._replace(
                hint=f"It has {quoted(new)}: if this was applied by hand, rule it done."
            )
        raise
    _refuse_repetition(found, new, step.text.span)
    return [(each.rule, _replacement(each, new, step.text)) for each in _as_passages(found)]


def _rewrite(run: Run, area: Area, new: str, blame: Span) -> None:
    if area.section or len(area.groups) > 1:
        raise Refusal("ambiguous", "this would give several rules one text", "Name one rule.")
    rule = area.groups[0][0]
    if rule.text.split() == new.split():
        raise already_there(f"{rule.name} has this text", blame)
    rewrite(run, rule, new, blame)
    run.previous = [rule]
    run.did(f"rewrote {rule.path}")


def _has_instead(area: Area, new: str) -> bool:
    return bool(occurrences([whole(rule) for group in area.groups for rule in group], new))


def _as_passages(found: list[Found]) -> list[Found]:
    """Neighbouring paragraphs, sentences or items that are replaced together are one passage."""
    passages = found[:1]
    for each in found[1:]:
        last = passages[-1]
        is_alike = each.rule is last.rule and each.unit == last.unit not in ("text", "column")
        gap = Span(last.span.end, each.span.start)
        if is_alike and gap.start <= gap.end and not gap.of(each.layout.text).strip():
            passages[-1] = last._replace(span=Span(last.span.start, each.span.end))
        else:
            passages.append(each)
    return passages


def _refuse_repetition(found: list[Found], new: str, blame: Span) -> None:
    words = Shown(new).words
    standing: dict[Rule, list[Span]] = {}
    for each in found:
        if each.rule not in standing:
            standing[each.rule] = each.layout.find(words)
        marker = each.layout.block_at(each.span.start).marker if each.unit == "item" else ""
        start, end = each.span.start + len(marker), each.span.end
        for span in standing[each.rule]:
            is_restyled = Shown(new).marks and new not in each.layout.text
            if span.start <= start and end <= span.end and not is_restyled:
                raise already_there(f"{each.rule.name} has {quoted(new)}", blame)


def _replacement(found: Found, new: str, payload: Payload) -> Splice:
    layout, span = found.layout, found.span
    if not new:
        return _deletion(found)[0]
    match found.unit:
        case "row":
            return row_replacement(found, new)
        case "item":
            return item_replacement(found, new)
        case "column":
            raise Refusal("bad-table", "a column is replaced cell by cell", "Set each cell.")
        case "list" | "table":
            return Splice(*span, new)
        case "paragraph":
            return _paragraph_replacement(found, new)
    span = joins.balanced(layout, span, new)
    block = layout.block_at(span.start)
    if block.kind == "item" and span.start == block.content.start and MARKER.match(new):
        span = Span(block.start, span.end)  # the new text brings its own marker
    elif block.kind == "item" and span.start == block.start and not MARKER.match(new):
        span = Span(block.content.start, span.end) if span.end <= block.end else span
    if new.endswith(".") and not span.of(layout.text).endswith("."):
        following = layout.text[span.end : span.end + 40].lstrip(" ")
        is_mid_sentence = following[:1].isalnum() and span.of(layout.text)[-1] not in "!?:;,"
        runs_on = following[:1].islower() or following[:1] in (",", ";") or is_mid_sentence
        runs_on &= new.count(".") == 1
        if following.startswith(".") and (payload.is_block or found.unit == "sentence"):
            new = new[:-1] or new
        elif following.startswith(".") or runs_on:
            message = "this full stop may be the proposal's, for the rule's sentence has its own"
            near = (f"“{payload.text[:-1]}”" + "." * (not payload.is_block),)
            raise Refusal("ambiguous", message, "Put it outside the quotes.", payload.span, near)
    return joins.inline(layout, span, new)


def _paragraph_replacement(found: Found, new: str) -> Splice:
    old = found.layout.blocks_in(found.span)
    if old[-1].kind != "item" or any(block.kind == "item" for block in blocks(new)):
        return Splice(*found.span, new)
    if new.endswith(":") and old[0].kind == "prose":
        prose = [block for block in old if block.kind == "prose"][-1]
        return Splice(found.span.start, prose.end, new)
    message = "the list after this paragraph may be replaced with it, or stay"
    raise Refusal("ambiguous", message, "Quote what is replaced.")


def _replace_in_titles(run: Run, area: Area, new: str) -> bool:
    """A change throughout many rules must say whether their titles take part."""
    quote = area.parts[0]
    if not (
        area.section and isinstance(quote, Quote) and (quote.which == "all" or area.throughout)
    ):
        return False
    words = Shown(quote.text.text).words
    hits = {rule: spans for rule in area.groups[0] if (spans := Shown(rule.title).find(words))}
    if hits and area.titles is None:
        message = (
            f"{quoted(quote.text.text)} is also in the title of {listed(r.name for r in hits)}"
        )
        hint = "Add “including titles” or “excluding titles” after the scope."
        raise Refusal("ambiguous", message, hint, quote.text.span)
    for rule, spans in hits.items() if area.titles else ():
        rule_edits.retitle(run, rule, spliced(rule.title, (Splice(*span, new) for span in spans)))
    return bool(hits and area.titles)


def delete(run: Run, step: Delete) -> None:
    titled = [_rule_for_quotation(run, place) for place in step.places]
    doomed: dict[Rule, list[Found]] = {}
    for place in (place for place, rule in zip(step.places, titled, strict=True) if not rule):
        for found in _doomed(run, place):
            doomed.setdefault(found.rule, []).append(found)
    in_order = (sorted(found, key=lambda each: each.span) for found in doomed.values())
    passages = [passage for found in in_order for passage in _as_passages(found)]
    if passages:
        amend(run, [(each.rule, splice) for each in passages for splice in _deletion(each)])
    if any(titled):
        rule_edits.remove(run, list(dict.fromkeys(filter(None, titled))), None)


def _doomed(run: Run, place: Place) -> list[Found]:
    area = area_of(run, place)
    if not area.parts:
        message = "this may empty the rule, or repeal it"
        raise Refusal("ambiguous", message, "Say “Repeal”, or quote the text.")
    found = locate(area, labels=True)
    for each in found:
        if each.unit == "text" and (unit := _entry_named_by(each)):
            message = f"this may remove the name {quoted(each.text)}, or its whole {unit}"
            raise Refusal("ambiguous", message, f"Say “the {unit} for {each.text}”.")
    return found


def _entry_named_by(found: Found) -> str | None:
    layout = found.layout
    start, end = joins.balanced(layout, found.span, "")
    if table := layout.table_at(start):
        names = (row.cells[0] for row in table.records)
        return "row" if any((start, end) == (cell.start, cell.end) for cell in names) else None
    block = layout.block_at(start)
    is_label = start == block.content.start and layout.text.startswith((":", " - ", " ("), end)
    return "item" if block.kind == "item" and is_label else None


def _deletion(found: Found) -> list[Splice]:
    match found.unit:
        case "column":
            return column_removal(found)
        case "row":
            return [Splice(*found.span, "")]
        case "paragraph" | "item" | "list" | "table":
            return [joins.removal(found.layout.text, found.span)]
    return [joins.excision(found.layout, joins.balanced(found.layout, found.span, ""))]


def _rule_for_quotation(run: Run, place: Place) -> Rule | None:
    """The rule whose title a bare quotation is, where it cannot be meant as text."""
    match place.parts:
        case (Quote(text, None, None, True),) if rules := run.ruleset.titled(text.text):
            pass
        case _:
            return None
    if place.scope or run.context:
        area = area_of(run, place)
        outer = {area.section, *(group[0] for group in area.groups)}
        rules = [rule for rule in rules if outer.intersection(rule.lineage()[:-1])]
        around = [rule for group in area.groups for rule in group if rule not in rules]
    else:
        around = run.previous if isinstance(run.previous, list) else []
    if len(rules) != 1:
        return None
    if occurrences([whole(rule) for rule in around], text.text):
        message = f"{quoted(text.text)} is both a rule's title and text in {around[0].name}"
        near = (f"the rule “{text.text}”", f"the text “{text.text}”")
        raise Refusal("ambiguous", message, "Say “the rule” or “the text”.", text.span, near)
    return rules[0]


def insert(run: Run, step: Insert) -> None:
    new, position = admitted(run, step.text), step.position
    if not new:
        raise Refusal("unread", "there is nothing to add", "Give the text.", step.text.span)
    area = area_of(run, position.place)
    if area.section and not area.parts:
        raise Refusal("ambiguous", "this does not say which rule takes the text", "Name the rule.")
    if position.followed_by:
        found = [_between(area, area_of(run, position.followed_by))]
    else:
        found = locate(area, labels=step.unit in ("item", "row") or is_items(new))
    if step.renumbers and not is_items(new) and found[0].unit == "item":
        new = found[0].layout.block_at(found[0].span.start).marker + new  # put right below
    splices = (insertion(f, position.edge, new, step.text.is_block, step.unit) for f in found)
    amend(run, zip((each.rule for each in found), splices, strict=True), step.text.span)
    if step.renumbers:
        for rule in dict.fromkeys(each.rule for each in found):
            _renumber(run, whole(rule))


def _between(one: Area, other: Area) -> Found:
    """Either quotation may occur many times, if they stand side by side only once."""
    firsts, seconds = (locate(area._replace(throughout=True)) for area in (one, other))
    seconds.sort(key=lambda each: each.span)

    def is_followed(first: Found) -> bool:
        index = bisect_left(seconds, first.span.end, key=lambda each: each.span.start)
        if index == len(seconds):
            return False
        return not any(
            map(str.isalnum, first.layout.text[first.span.end : seconds[index].span.start])
        )

    if len({each.rule for each in firsts + seconds}) > 1:
        raise Refusal("ambiguous", "“between” needs one rule", "Name each in its own sentence.")
    if len(found := list(filter(is_followed, firsts))) != 1:
        message = f"these two stand side by side {counted(len(found), 'time')}"
        raise Refusal("ambiguous", message, "Say “after” or “before” one of them.")
    return found[0]


def move(run: Run, step: MoveText) -> None:
    moved = locate(area_of(run, step.place), labels=True)
    target = locate(area_of(run, step.position.place), labels=True)
    if len(moved) != 1 or len(target) != 1:
        raise Refusal("ambiguous", "one passage moves, to one place", "Name each once.")
    source, anchor = moved[0], target[0]
    if source.unit in ("rule", "column") or (
        source.rule is anchor.rule and source.holds(anchor.span)
    ):
        raise Refusal("bad-move", "this cannot be moved there", "Name another place.")
    departure = _deletion(source)[0]
    amend(run, [(source.rule, departure)])
    if source.rule is anchor.rule:
        anchor = _after_edit(anchor, departure)
    unit = None if source.unit == "text" else source.unit
    is_block = unit in ("paragraph", "list", "table")
    arrival = insertion(anchor, step.position.edge, source.text.strip(), is_block, unit)
    amend(run, [(anchor.rule, arrival)])


def renumber(run: Run, step: Renumber) -> None:
    for found in locate(area_of(run, step.place)):
        _renumber(run, found)


def _renumber(run: Run, found: Found) -> None:
    lists = (items for items in found.layout.lists if found.holds(items[0].span))
    disordered = list(filter(None, map(renumbering, lists)))
    if len(disordered) > 1:
        message = f"{found.rule.name} has {len(disordered)} lists whose numbers skip or repeat"
        raise Refusal("ambiguous", message, "Say which list.")
    if disordered:
        amend(run, [(found.rule, splice) for splice in disordered[0]])
    else:
        run.note("the numbers are in order")


def _after_edit(found: Found, edit: Splice) -> Found:
    shift = len(edit.text) - (edit.end - edit.start)
    start, end = (
        offset + shift if offset >= edit.end else min(offset, edit.start) for offset in found.span
    )
    return whole(found.rule)._replace(span=Span(start, end), unit=found.unit)
