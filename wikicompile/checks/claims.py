"""Checks new spaces against the ranges that players have claimed."""

from collections.abc import Iterator, Sequence

import networkx

from wikicompile.checks.finding import Finding, finding
from wikicompile.checks.survey import Survey
from wikicompile.diagnostics import Diagnostic, Source
from wikicompile.docket.claims import Claim, read_claims
from wikicompile.engine.ledger import Outcome
from wikicompile.language.wording import listed, quoted, span_of
from wikicompile.wikitext.inline import name_key


def claims(survey: Survey, page: Source, outcomes: Sequence[Outcome]) -> Iterator[Finding]:
    table = read_claims(page.text)
    if table is None:
        return
    for claim in (claim for claim in table if not claim.ranges):
        hint = "Write it as “100 - 199”, or “-39 - -1 and -220 - -200”."
        fault = Diagnostic("outside-claim", "this claim cannot be read", hint, "warning")
        yield Finding(page.locate(fault, claim.span), subject=claim.span.of(page.text))
    for outcome in outcomes:
        own = [claim for claim in table if name_key(outcome.name) in claim.proposals]
        created = outcome.created & survey.nodes.keys()
        beyond = {id for id in created if not any(claim.holds(id) for claim in own)}
        for claim in table:
            taken = set(filter(claim.holds, beyond))
            beyond -= taken
            yield from _foreign(survey, taken, outcome.name, claim)
        yield from _outside(survey, beyond, outcome.name, own)
    accounted = set().union(*(outcome.created for outcome in outcomes))
    for claim, ids in _annexes(survey, table):
        yield from _outside(survey, ids - accounted, claim.reason, [claim])


def _foreign(survey: Survey, ids: set[int], name: str, claim: Claim) -> Iterator[Finding]:
    for group in survey.groups("foreign-claim", ids):
        message = (
            f"{quoted(name)} creates {group.words} in the range claimed for"
            f" {quoted(claim.reason)}, {_extent([claim])}"
        )
        yield finding("foreign-claim", message, "Use other ids.", group.ids)


def _outside(survey: Survey, ids: set[int], name: str, own: list[Claim]) -> Iterator[Finding]:
    for group in survey.groups("outside-claim", ids):
        outside = f"{group.words} {group.verb('is', 'are')} outside"
        message = (
            f"{outside} the range claimed for {quoted(name)}, {_extent(own)}"
            if own
            else f"{outside} every claimed range, and {quoted(name)} has claimed none"
        )
        yield finding("outside-claim", message, "Claim the range, or use other ids.", group.ids)


def _annexes(survey: Survey, table: list[Claim]) -> Iterator[tuple[Claim, set[int]]]:
    """The board does not say who made a space. One entered from one claim alone belongs to it."""
    unclaimed = {id for id in survey.nodes if not any(claim.holds(id) for claim in table)}
    steps: networkx.Graph[int] = networkx.Graph()
    steps.add_nodes_from(unclaimed)
    steps.add_edges_from(
        (id, to) for id in unclaimed for to in survey.nodes[id].successors if to in unclaimed
    )
    for part in networkx.connected_components(steps):
        entries = {source for source, _ in survey.ways.in_edges(part)} - part
        owners = (claim for claim in table if entries and all(map(claim.holds, entries)))
        if survey.start not in part and (owner := next(owners, None)):
            yield owner, part


def _extent(own: list[Claim]) -> str:
    return listed(span_of(ids.start, ids.stop - 1) for claim in own for ids in claim.ranges)
