"""The numbers that are typed into a list."""

from wikicompile.diagnostics import Refusal
from wikicompile.engine.edits.lists import is_in_order, renumbering
from wikicompile.engine.edits.writing import (
    Change,
    amend,
)
from wikicompile.engine.find.agreement import locate
from wikicompile.engine.find.passage import Passage, whole
from wikicompile.engine.find.rules import area_of
from wikicompile.engine.guards.text import Licence
from wikicompile.engine.run import Run
from wikicompile.proposal.syntax.instructions import (
    Renumber,
)


def renumber(run: Run, step: Renumber) -> None:
    for found in locate(run, area_of(run, step.place)):
        renumber_list(run, found)


def renumber_list(run: Run, found: Passage) -> None:
    lists = (items for items in found.layout.lists if found.holds(items[0].span))
    disordered = list(filter(None, map(renumbering, lists)))
    if len(disordered) > 1:
        message = f"{found.rule.name} has {len(disordered)} lists whose numbers skip or repeat"
        raise Refusal("ambiguous", message, "Say which list.")
    if not disordered:
        if any(item.marker.strip("(. )").isalpha() for item in found.layout.items):
            raise Refusal("ambiguous", "only figures can be renumbered", "Replace the list.")
        run.note("the numbers are in order")
        return
    text = found.layout.text
    amend(
        run,
        [
            Change(found.rule, each, Licence((text[each.start : each.end],)))
            for each in disordered[0]
        ],
    )
    run.did(f"renumbered the list in {found.rule.path}")


def refuse_disordered_lists(run: Run) -> None:
    """Once the proposal has ended, since a later sentence may renumber them."""
    first = {each.rule: each for each in reversed(run.revisions) if each.splices}
    for rule, before, _, trace in first.values():
        was, now = (
            all(map(is_in_order, whole(rule, text=text).layout.lists))
            for text in (before, rule.text)
        )
        if was and not now and rule.parent:
            message = f"the numbers of a list in {rule.name} would repeat, or be out of order"
            trace.refusal = trace.refusal or Refusal(
                "ambiguous", message, "Add “and renumber the list”."
            )
