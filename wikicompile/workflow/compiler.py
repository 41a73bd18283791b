"""The pure compiler, bound to one game's pages, log, rulings and templates."""

from collections.abc import Sequence

from wikicompile import engine
from wikicompile.engine.ledger import Pages
from wikicompile.game import Game
from wikicompile.proposal.syntax.instructions import Proposal
from wikicompile.render.templates import Templates
from wikicompile.spec.model import Spec
from wikicompile.spec.reader import read_spec
from wikicompile.workflow.rulings import GameRulings
lazy from wikicompile.workflow.session import Session


class Compiler:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.rulings = GameRulings(session)
        self._specs: dict[Pages, Spec] = {}
        self.templates = Templates(session.template_overrides)

    @property
    def pages(self) -> Pages:
        pages = self._session.pages
        return Pages(pages["ruleset"].text or "", pages["gamestate"].text)

    def game(self, pages: Pages) -> Game:
        return Game(*pages, self.templates.blank_gamestate)

    def spec(self, pages: Pages, game: Game | None = None) -> Spec:
        """`game` saves reading the pages, where the caller has done that."""
        if pages not in self._specs:
            self._specs[pages] = read_spec(game or self.game(pages))
        return self._specs[pages]

    def enact(
        self, proposals: Sequence[Proposal], *, stepwise: bool = False, again: bool = False
    ) -> engine.Enactment:
        blank, enacted = self.templates.blank_gamestate, self._session.log.enacted
        rulings = [*self.rulings.logged(), *self.rulings.own()]
        return engine.enact(
            proposals, self.pages, blank, rulings, enacted, stepwise=stepwise, again=again
        )
