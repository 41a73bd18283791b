"""Replace, delete and insert text."""

from bisect import bisect_left

from msgspec.structs import replace as changed

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits import rules
from wikicompile.engine.edits.insertions import insertion, shape_of
from wikicompile.engine.edits.lists import is_items
from wikicompile.engine.edits.numbering import renumber_list
from wikicompile.engine.edits.repeats import refuse_new_version
from wikicompile.engine.edits.replacements import deletion, replacement
from wikicompile.engine.edits.sites import Words
from wikicompile.engine.edits.writing import (
    Change,
    admitted,
    already_there,
    amend,
    refuse_elision,
    refuse_repeated_title,
    write,
)
from wikicompile.engine.find.agreement import locate
from wikicompile.engine.find.lookup import Missing
from wikicompile.engine.find.matching import occurrences
from wikicompile.engine.find.passage import Passage, units, whole
from wikicompile.engine.find.passages import is_range, refuse_hidden_section
from wikicompile.engine.find.rules import area_of
from wikicompile.engine.guards.text import Licence
from wikicompile.engine.ledger import notes
from wikicompile.engine.run import Area, Run
from wikicompile.language.wording import counted, is_name, listed, quoted
from wikicompile.proposal.resolve import kinds_of
from wikicompile.proposal.syntax.instructions import (
    Delete,
    Insert,
    Replace,
    Replacement,
    nodes,
)
from wikicompile.proposal.syntax.places import (
    It,
    Named,
    Payload,
    Place,
    Position,
    Quote,
    Scope,
    Several,
    Wording,
)
from wikicompile.wikitext.inline import Shown, words_of
from wikicompile.wikitext.splice import Splice, spliced


def _given(run: Run, wording: Wording) -> Words:
    payload = run.text_of(wording)
    text = admitted(run, payload)
    if payload.count and payload.unit in ("sentence", "paragraph", "item"):
        held = len(units(whole(run.ruleset.root, text=text), payload.unit))
        held = held or int(not payload.is_block)
        if held and held != payload.count:
            message = f"this is called {counted(payload.count, payload.unit)}, but holds {held}"
            raise Refusal("ambiguous", message, "Check where the text ends.", payload.span)
    return Words(text, payload)


def speak_of(run: Run, areas: list[Area], given: Payload | None = None) -> None:
    parts = [part for area in areas for part in area.parts]
    quotes = [part.text for part in parts if isinstance(part, Quote)]
    mentions = run.mentions.about("rule", "words", *kinds_of(parts))
    named = dict.fromkeys(rule for area in areas if not area.section for rule in area.rules)
    run.mentions = mentions._replace(
        rules=tuple(named),
        quoted=quotes[-1] if quotes else mentions.quoted,
        given=given or mentions.given,
    )


def replace(run: Run, step: Replace) -> None:
    areas = [area_of(run, pair.place) for pair in step.pairs]
    changes = [
        c for pair, area in zip(step.pairs, areas, strict=True) for c in _changes(run, pair, area)
    ]
    last = run.text_of(step.pairs[-1].text)
    amend(run, changes, last.span if len(step.pairs) == 1 else None)
    speak_of(run, areas, last)


def _changes(run: Run, step: Replacement, area: Area) -> list[Change]:
    """A whole rule's text, and any titles, are changed at once and need no splice."""
    new = _given(run, step.text)
    if not area.parts:
        _rewrite(run, area, new)
        return []
    retitled = _replace_in_titles(run, area, new)
    try:
        found = locate(run, area)
    except Missing as missing:
        if retitled:
            return []
        if new.text and occurrences(list(map(whole, area.rules)), new.text):
            hint = f"It has {quoted(new.text)}: if this was applied by hand, rule it done."
            missing.diagnostic = missing.diagnostic._replace(hint=hint)
        raise
    refuse_elision(new.text, found[0].text, new.payload.span)
    _refuse_repetition(found, new)
    passages = _as_passages(found)
    if any(nodes(area.parts[-1:], Several)) and len(passages) > len(
        {each.rule for each in passages}
    ):
        message = (
            "these passages stand apart, so the new text may take the place of each, or of all"
        )
        raise Refusal("ambiguous", message, "Give each its own new text.")
    run.did(
        f"replaced {notes.passages(passages)} with {quoted(new.text)} in {notes.rules(passages)}"
    )
    return [change for each in passages for change in replacement(each, new)]


def _rewrite(run: Run, area: Area, new: Words) -> None:
    payload, found = new.payload, whole(area.rules[0])
    if area.section or len(area.groups) > 1:
        raise Refusal("ambiguous", "this would give several rules one text", "Name one rule.")
    if not payload.is_block and (
        (is_name(new.without_stop()) and len(new.text.split()) > 1)
        or (new.stop is None and len(new.text.split()) < 6)
    ):
        message = "this may be the rule's new title, or its new text"
        hint = "Say “Rename”, or give the text in a <blockquote>."
        raise Refusal("ambiguous", message, hint, payload.span)
    refuse_hidden_section(found.rule)
    refuse_repeated_title(found.rule.title, payload)
    if not found.text and "|" in found.rule.tail:
        message = f"{found.rule.name}'s text may be in the template that stands under its heading"
        raise Refusal("ambiguous", message, "Make this change by hand.")
    if found.text.split() == new.text.split():
        raise already_there(f"{found.rule.name} has this text", payload.span)
    refuse_elision(new.text, found.text, payload.span)
    write(run, found.rule, new.text, payload.span)
    run.did(f"replaced all of {found.rule.path}'s text ({notes.what_goes(found)})")


def _as_passages(found: list[Passage]) -> list[Passage]:
    """Neighbouring paragraphs, sentences or items that are replaced together are one passage."""
    passages = found[:1]
    for each in found[1:]:
        last = passages[-1]
        is_alike = each.rule is last.rule and each.unit == last.unit not in (
            "text",
            "column",
            "word",
        )
        gap = Span(last.span.end, each.span.start)
        if is_alike and gap.start <= gap.end and not gap.of(each.layout.text).strip():
            passages[-1] = last._replace(span=Span(last.span.start, each.span.end))
        else:
            passages.append(each)
    return passages


def _refuse_repetition(found: list[Passage], new: Words) -> None:
    """A match that already stands inside its replacement."""
    words = words_of(new.without_stop() if new.payload.ends_clause else new.text)
    standing = {each.rule: each.layout.find(words) for each in {f.rule: f for f in found}.values()}
    for each in found:
        marker = each.layout.block_at(each.span.start).marker if each.unit == "item" else ""
        start, end = each.span.start + len(marker), each.span.end
        is_restyled = Shown(new.text).marks and new.text not in each.layout.text
        is_unstyled = each.quotation and Shown(each.quotation).marks and each.quotation != new.text
        is_inside = any(span.start <= start and end <= span.end for span in standing[each.rule])
        if is_inside and not (is_restyled or is_unstyled):
            raise already_there(f"{each.rule.name} has {quoted(new.text)}", new.payload.span)


def _replace_in_titles(run: Run, area: Area, new: Words) -> bool:
    """A change throughout many rules must say whether their titles take part."""
    quote = area.parts[0]
    if not (
        area.section and isinstance(quote, Quote) and (quote.which == "all" or area.throughout)
    ):
        return False
    _refuse_lead(run, area, quote)
    words = words_of(quote.text.text)
    hits = {rule: spans for rule in area.rules if (spans := Shown(rule.title).find(words))}
    if hits and area.titles is None:
        message = (
            f"{quoted(quote.text.text)} is also in the title of {listed(r.name for r in hits)}"
        )
        hint = "Add “including titles” or “excluding titles” after the scope."
        raise Refusal("ambiguous", message, hint, quote.text.span)
    for rule, spans in hits.items() if area.titles else ():
        title = spliced(rule.title, (Splice(*span, new.without_stop()) for span in spans))
        rules.retitle(run, rule, title)
    return bool(hits and area.titles)


def _refuse_lead(run: Run, area: Area, quote: Quote) -> None:
    if area.section is run.ruleset.top and Shown(run.ruleset.lead).find(words_of(quote.text.text)):
        message = f"{quoted(quote.text.text)} is also in the text above the first rule"
        raise Refusal("ambiguous", message, "Change that by hand first.", quote.text.span)


def delete(run: Run, step: Delete) -> None:
    _refuse_rule_or_words(run, step)
    if any(quote.is_mention for quote in nodes(step, Quote)):
        message = "it is not clear how many words around a mention go with it"
        raise Refusal("ambiguous", message, "Quote all that is deleted.")
    areas = [area_of(run, place) for place in step.places]
    if not all(area.parts for area in areas):
        if [place.parts for place in step.places] != [(It(may_be_words=True),)] or run.context:
            message = "this may empty the rule, or repeal it"
            raise Refusal("ambiguous", message, "Say “Repeal”, or quote the text.")
        rules.remove(run, areas[0].rules, None)
        return
    found = [each for area in areas for each in locate(run, area, labels=True)]
    order = {rule: index for index, rule in enumerate(dict.fromkeys(each.rule for each in found))}
    passages = _as_passages(sorted(found, key=lambda each: (order[each.rule], each.span)))
    amend(run, [change for each in passages for change in deletion(each)])
    run.did(f"deleted {notes.passages(found)} from {notes.rules(passages)}")
    speak_of(run, areas)


def insert(run: Run, step: Insert) -> None:
    new, position, unit = _given(run, step.text), step.position, step.unit
    if not new.text:
        raise Refusal("unread", "there is nothing to add", "Give the text.", new.payload.span)
    if unit in ("sentence", "paragraph"):
        new = Words(new.text, changed(new.payload, unit=unit))
    refuse_elision(new.text.removesuffix("...").removesuffix("…"), "", new.payload.span)
    area = area_of(run, position.place)
    for ref in position.place.scope.rules if position.place.scope and not area.section else ():
        if isinstance(ref, Named) and not ref.noun:
            rules.refuse_outsider(run, ref, area.rules[0])
    _refuse_unclear_area(run, position, area)
    if position.followed_by:
        found = [_between(run, area, area_of(run, position.followed_by), new)]
    else:
        found = locate(run, area, labels=shape_of(new, unit) in ("items", "rows"))
    if step.may_replace:
        refuse_new_version(found[0], new)
    if step.renumbers and not is_items(new.text) and found[0].unit == "item":
        new = new._replace(text=found[0].layout.block_at(found[0].span.start).marker + new.text)
    outcomes = [insertion(each, position.edge, new, unit) for each in found]
    licence = Licence(given=(new.text,))
    changes = (
        Change(each.rule, splice, licence)
        for each, (splice, _) in zip(found, outcomes, strict=True)
    )
    amend(run, changes, new.payload.span)
    run.did(f"added {outcomes[0][1]} {notes.position(found, position.edge)}")
    for rule in dict.fromkeys(each.rule for each in found) if step.renumbers else ():
        renumber_list(run, whole(rule))
    speak_of(run, [area], new.payload)


def _refuse_unclear_area(run: Run, position: Position, area: Area) -> None:
    if area.section and not area.parts:
        raise Refusal("ambiguous", "this does not say which rule takes the text", "Name the rule.")
    if position.edge in ("start", "end") and any(map(is_range, area.parts[-1:])):
        message = f"this may go at the {position.edge} of each of those, or only of them all"
        raise Refusal("ambiguous", message, "Name each by itself.")
    if not (area.parts or position.place.scope) and "block" in run.mentions.topics:
        message = "this may mean the rule, or the part of it that was last named"
        raise Refusal("ambiguous", message, "Name the rule, or the paragraph.")


def _between(run: Run, one: Area, other: Area, new: Words) -> Passage:
    """Either quotation may occur many times, if they stand side by side only once."""
    firsts, seconds = (locate(run, area._replace(throughout=True)) for area in (one, other))
    if len({each.rule for each in firsts + seconds}) > 1:
        raise Refusal("ambiguous", "“between” needs one rule", "Name each in its own sentence.")
    starts, layout = sorted(each.span.start for each in seconds), firsts[0].layout
    pairs = [
        (each, starts[i])
        for each in firsts
        if (i := bisect_left(starts, each.span.end)) < len(starts)
    ]
    pairs = [
        (each, start)
        for each, start in pairs
        if not any(map(str.isalpha, "".join(words_of(layout.text[each.span.end : start]))))
    ]
    if len(pairs) != 1:
        message = f"these two stand side by side {counted(len(pairs), 'time')}"
        raise Refusal("ambiguous", message, "Say “after” or “before” one of them.")
    found, start = pairs[0]
    block = layout.block_at(found.span.end - 1)
    if found.unit != "text" or (
        not words_of(layout.text[found.span.end : start]) and start < block.end
    ):
        return found
    if start < block.end:
        if new.kind == "sentence" or new.text[0] in ",;":
            return found
        raise Refusal(
            "ambiguous", "a mark stands between these two", "Say “after” or “before” one."
        )
    return found.narrowed(block.span, "item" if block.kind == "item" else "paragraph")


def _refuse_rule_or_words(run: Run, step: Delete) -> None:
    """In “if R contains "steal", delete it”, words that are no sentence may only be the test."""
    match run.mentions.subject:
        case Place(Scope(), (Quote(words),)) if any(nodes(step, It)) and not words.text.endswith(
            "."
        ):
            message = f"“it” may be the rule, or {quoted(words.text)}"
            raise Refusal("ambiguous", message, "Say “that text”, or “repeal that rule”.")
