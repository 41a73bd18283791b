"""A passage counts as found only if every reader would find the same one.

Readers may differ on what a text is, such as where its sentences end, and on whether a position
is counted before or after the proposal's earlier changes. So the search is run each way.
"""

from collections.abc import Callable
from functools import partial

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.find.lookup import Absent, Found, Missing, Unknown, look
from wikicompile.engine.find.passage import Passage, whole
from wikicompile.engine.find.passages import narrowed
from wikicompile.engine.run import Area, Revision, Run
from wikicompile.game.rule_text import View
from wikicompile.game.ruleset import Rule
from wikicompile.proposal.syntax.instructions import nodes
from wikicompile.proposal.syntax.places import Counted, Matching, Numbered, Part, Quote

Search = Callable[[list[Passage]], list[Passage]]


def locate(run: Run, area: Area, *, labels: bool = False) -> list[Passage]:
    """With `labels`, a quotation in a list or table stands for the item or row that it heads."""
    if not area.parts:
        return [whole(rule) for rule in area.rules]

    def search(regions: list[Passage]) -> list[Passage]:
        return narrowed(regions, area.parts, throughout=area.throughout, labels=labels)

    found: list[Passage] = []
    misses = []
    for group in area.groups:
        try:
            here = _in_every_view(group, area.parts, search)
        except Missing as missing:
            if area.section is None:
                raise
            misses.append(missing)  # “in each rule” is of those that have it
            continue
        _refuse_shift(run, group, area.parts, search, here)
        found += here
    if not found:
        raise misses[0] if misses else Refusal("missing-rule", "this leaves no rule to look in")
    return found


def _in_every_view(group: list[Rule], parts: tuple[Part, ...], search: Search) -> list[Passage]:
    found: list[Passage] = []
    try:
        found = search([whole(rule) for rule in group])
    except Missing as first:
        missing = first
    for view in _views(group, parts):
        match look(partial(search, [whole(rule, view) for rule in group])):
            case Absent() | Unknown(Missing()):
                pass
            case Found(other) if not found and view is not View.WITH_STRUCK:
                found = other
            case Found(other) if _extents(other, view) == _extents(found, view):
                pass
            case Found() | Unknown():
                message = f"what this names depends on {view.value}"
                raise Refusal("ambiguous", message, "Quote more of the words that are meant.")
    if not found:
        raise missing
    return found


def _extents(found: list[Passage], view: View) -> list[tuple[Rule, int, int]]:
    """Whether a list goes with the paragraph above it is for each edit to judge."""
    return [
        (each.rule, each.span.start, each.span.end * (view is not View.LISTS_APART))
        for each in found
    ]


def _views(group: list[Rule], parts: tuple[Part, ...]) -> list[View]:
    """Those that could make a difference here."""
    text = "\n".join(rule.text for rule in group)
    named = list(nodes(parts, Counted | Numbered | Matching | Quote))
    units = {each.unit for each in named}
    by_words = any(isinstance(each, Quote) for each in named)
    is_relevant = {
        View.WITH_STRUCK: "<" in text or "{{" in text,
        View.WITH_ASIDES: by_words
        and ("{{" in text or "<ref" in text or "<math" in text or "[[" in text),
        View.COMPOUNDS: by_words and ("-" in text or "#" in text),
        View.MORE_SENTENCES: "sentence" in units,
        View.FEWER_SENTENCES: "sentence" in units,
        View.WITHOUT_NAMES: bool(units & {"paragraph", "sentence"}),
        View.LISTS_APART: "paragraph" in units,
        View.LINES_APART: "paragraph" in units,
        View.SHORT_DEFINITIONS: "definition" in units,
        View.WITH_LABELS: bool(units & {"paragraph", "sentence"})
        and ("'''" in text or "<" in text),
    }
    return [view for view, is_so in is_relevant.items() if is_so]


def _refuse_shift(
    run: Run, group: list[Rule], parts: tuple[Part, ...], search: Search, found: list[Passage]
) -> None:
    kind = run.pace.kind
    if not run.revisions or kind == "in order" or not (kind == "at once" or _is_by_position(parts)):
        return
    run.spend(len(run.revisions) // 20)
    since = run.revisions[run.pace.revisions if kind == "at once" else 0 :]
    history = {rule: _since_written(since, rule) for rule in group}
    if not any(history.values()):
        return
    then = [whole(rule, text=past[0].before if past else None) for rule, past in history.items()]
    match look(lambda: search(then)):
        case Found(earlier):
            moved = [(each.rule, _moved(each.span, history[each.rule])) for each in earlier]
            if len(moved) == len(found) and all(map(_is_same, moved, found, strict=True)):
                return
        case Absent() | Unknown() if kind != "at once":
            return
    message = "an earlier instruction has changed which passage this is"
    hint = "Name it by its words, or say that the changes go “in order”."
    raise Refusal("shifted-position", message, hint)


def _is_by_position(parts: tuple[Part, ...]) -> bool:
    return (
        any(each.first is not None and not each.is_current for each in nodes(parts, Counted))
        or any(not each.is_current for each in nodes(parts, Numbered))
        or any(isinstance(each.which, int) for each in nodes(parts, Quote | Matching))
    )


def _since_written(revisions: list[Revision], rule: Rule) -> list[Revision]:
    own: list[Revision] = []
    for revision in (each for each in revisions if each.rule is rule):
        own = [] if revision.splices is None else [*own, revision]
    return own


def _moved(span: Span, revisions: list[Revision]) -> Span:
    """Where a passage has got to. One that was replaced is what took its place."""
    start, end = span
    for revision in revisions:
        growth = [
            (each, len(each.text) - (each.end - each.start)) for each in revision.splices or ()
        ]
        inside = next((each.start for each, _ in growth if each.start < start < each.end), start)
        start = inside + sum(by for each, by in growth if each.end <= inside)
        inside = next((each.end for each, _ in growth if each.start < end < each.end), end)
        end = inside + sum(by for each, by in growth if each.end <= inside and each.start < inside)
    return Span(start, end)


def _is_same(earlier: tuple[Rule, Span], now: Passage) -> bool:
    rule, span = earlier
    return rule is now.rule and bool(
        rule.text[max(span.start, now.span.start) : min(span.end, now.span.end)].strip()
    )
