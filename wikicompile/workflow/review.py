"""`plan`, `check` and `route`, which only look."""

from collections.abc import Sequence

from wikicompile.checks.collisions import collisions
from wikicompile.checks.finding import Finding
from wikicompile.checks.suite import findings
from wikicompile.engine import Enactment
from wikicompile.game import Game
from wikicompile.wikitext.inline import name_key
from wikicompile.workflow.plan import Plan, plan_proposals
from wikicompile.workflow.provenance.pages import losses
from wikicompile.workflow.session import Session
from wikicompile.workflow.submissions import Request, pending_drafts, submissions


def plan(session: Session, request: Request) -> Plan:
    _warn(session)
    return plan_proposals(
        session, submissions(session, request), to_save=False, again=request.again
    )


def check(session: Session, request: Request) -> tuple[Enactment, list[Finding]]:
    """Findings on the game as the proposals would leave it, and on them and the other drafts."""
    _warn(session)
    compiler = session.compiler
    proposals = [each.proposal for each in submissions(session, request)]
    enactment = compiler.enact(proposals, again=request.again)
    spec = compiler.spec(enactment.pages, enactment.game)
    found = findings(spec, session.proposals_source, enactment.outcomes)
    if not proposals:
        found = _located(found, enactment.game, session.title("gamestate"))
    named = {name_key(proposal.name or "") for proposal in proposals}
    others = (each for each in pending_drafts(session) if name_key(each.name or "") not in named)
    return enactment, [*found, *collisions([*proposals, *others], compiler.enact)]


def _warn(session: Session) -> None:
    """Of what would stop a command that saves."""
    session.warn_if_rival_log()
    session.warn_if_unfinished()
    for loss in losses(session):
        session.note(loss._replace(severity="warning"))


def _located(found: Sequence[Finding], game: Game, title: str) -> list[Finding]:
    """A finding about spaces points at the row of the first."""
    table, source = game.gamestate.board_table, game.gamestate.source

    def locate(finding: Finding) -> Finding:
        if not (table and finding.spaces):
            return finding
        diagnostic = source.locate(finding.diagnostic, table.id_span(min(finding.spaces)))
        return finding._replace(diagnostic=diagnostic._replace(page=title, excerpt=""))

    return list(map(locate, found))
