"""Checks on where players can go."""

from collections.abc import Iterator

import networkx

from wikicompile.checks.doubts import caveat
from wikicompile.checks.finding import Finding, finding
from wikicompile.checks.survey import Survey
from wikicompile.diagnostics import Diagnostic
from wikicompile.language.wording import counted, quoted, ranges


def unreachable(survey: Survey) -> Iterator[Finding]:
    if survey.start is None:
        yield from _unknown_start(survey)
        return
    cut_off = survey.nodes.keys() - networkx.descendants(survey.ways, survey.start) - {survey.start}
    for group in survey.groups("unreachable", cut_off):
        them, place = group.verb("it", "them"), group.region or group.verb("it", "them")
        entries = {source for source, _ in survey.ways.in_edges(group.ids)} - group.ids
        if closed := survey.why_closed(group.ids):
            why, hint = f"{closed}, so nobody can enter {place}", "Give some space that type."
        elif barred := survey.why_barred(group.ids):
            why, hint = barred, "Add a successor that leads around."
        elif entries:
            why, hint = f"the only way in is from {ranges(entries, 4)}, which nobody can reach", ""
        else:
            why, hint = f"no successor or portal leads to {them}", "Add one that does."
        message = f"{group.words} cannot be reached from space {survey.start}: {why}"
        yield finding("unreachable", message + _caveat(survey, group.ids), hint, group.ids)


def _unknown_start(survey: Survey) -> Iterator[Finding]:
    if survey.nodes and not survey.spec.start and (doubt := survey.doubts.on_the_start):
        message = (
            f"which spaces can be reached is not checked, since {doubt.rule} may say where players"
            f" start in words that were not read: {quoted(doubt.sentence, 100)}"
        )
        hint = "Word it as “Players start on space 1.”"
        yield Finding(Diagnostic("unreachable", message, hint, "note"), subject="the start")


def _caveat(survey: Survey, ids: frozenset[int]) -> str:
    """For a finding about the ways from or to the start."""
    guessed_start = None if survey.spec.start else survey.doubts.on_the_start
    return caveat(guessed_start or survey.doubts.on_ways(ids))


def severed_by_phase(survey: Survey) -> Iterator[Finding]:
    for region in survey.spec.regions:
        edges = set(survey.doomed_by(region))
        for group in survey.groups("severed-by-phase", (to for _, to in edges), region.name):
            lost = counted(sum(to in group.ids for _, to in edges), "edge")
            message = (
                f"{group.words} {group.verb('is', 'are')} outside {region.name}, so the next phase"
                f" removes the {lost} from {region.name} to {group.verb('it', 'them')}"
            )
            if len(group.ids) == 1 and edges.issuperset(survey.ways.in_edges(group.ids)):
                message += f", and then nothing leads to that {survey.nodes[min(group.ids)].type}"
            if region.unread:
                unread = survey.spec.unread_in_force()
                message += caveat(next(each for each in unread if each.sentence in region.unread))
            hint = f"Use ids from {region.first} to {region.last}, or make the way out a portal."
            yield finding("severed-by-phase", message, hint, group.ids, region.name)


def dead_end(survey: Survey) -> Iterator[Finding]:
    ends = (node for node in survey.spec.board if not node.successors)
    ids = (node.id for node in ends if not survey.acting_sendings(node).lets_nobody_by)
    for group in survey.groups("dead-end", ids):
        message = (
            f"{group.words} {group.verb('has', 'have')} no successor, so a roll that would pass"
            f" through {group.verb('it', 'one')} cannot be completed"
        )
        yield finding("dead-end", message, "Add a successor.", group.ids)


def no_return(survey: Survey) -> Iterator[Finding]:
    if survey.start is None:
        return
    lasting = survey.ways.copy() if survey.doomed else survey.ways
    lasting.remove_edges_from(survey.doomed)
    trapped = survey.nodes.keys() - networkx.ancestors(lasting, survey.start) - {survey.start}
    dead_ends = {id for id in trapped if not survey.nodes[id].successors}  # reported as such
    severed = {id for id, _ in survey.doomed}
    for group in survey.groups("no-return", trapped - dead_ends):
        when = " once a phase has begun" * (not severed.isdisjoint(group.ids))
        message = f"{group.words} {group.verb('has', 'have')} no way back to space {survey.start}"
        hint = "Add a successor or a portal that leads out."
        yield finding("no-return", message + when + _caveat(survey, group.ids), hint, group.ids)
