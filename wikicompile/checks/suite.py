"""Every check on one game, in the order in which they report."""

from collections.abc import Iterable, Sequence

from wikicompile.checks import consistency, movement, references
from wikicompile.checks.claims import claims
from wikicompile.checks.finding import Finding
from wikicompile.checks.survey import Survey
from wikicompile.diagnostics import Source
from wikicompile.engine.ledger import Outcome
from wikicompile.spec.model import Spec

_CHECKS = (
    consistency.missing_successor,
    consistency.missing_space,
    consistency.stranded_player,
    consistency.undefined_type,
    consistency.stray_pseudo_type,
    movement.unreachable,
    movement.severed_by_phase,
    movement.dead_end,
    movement.no_return,
    consistency.unused_type,
    references.dangling_reference,
)


def findings(
    spec: Spec,
    proposals_page: Source,
    outcomes: Sequence[Outcome] = (),
    known: Iterable[Finding] = (),
) -> list[Finding]:
    """What is wrong with the game that `outcomes` led to, apart from what is `known`."""
    survey = Survey(spec, known)
    found = [finding for check in _CHECKS for finding in check(survey)]
    found += claims(survey, proposals_page, outcomes)
    return [finding for finding in dict.fromkeys(found) if survey.is_new(finding)]
