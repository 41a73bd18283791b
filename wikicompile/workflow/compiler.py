"""The pure compiler, bound to one game's pages, log, rulings and templates."""

from collections.abc import Sequence
from typing import Any

from wikicompile import engine
from wikicompile.engine.ledger import Pages
from wikicompile.engine.rulings import Ruling, abbreviate, read_rulings, write_ruling
from wikicompile.game import Game
from wikicompile.proposal.syntax.instructions import Proposal
from wikicompile.render.templates import Templates
from wikicompile.spec.model import Spec
from wikicompile.spec.reader import read_spec
from wikicompile.store.files import read_if_there, write_together
from wikicompile.wikitext.encoding import decode
lazy from wikicompile.workflow.session import Session


class Compiler:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._rulings_file = session.folder / "rulings.toml"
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

    def enact(self, proposals: Sequence[Proposal], *, stepwise: bool = False) -> engine.Enactment:
        blank, enacted = self.templates.blank_gamestate, self._session.log.enacted
        rulings = [*self._logged_rulings(), *self.own_rulings()]
        return engine.enact(proposals, self.pages, blank, rulings, enacted, stepwise=stepwise)

    def own_rulings(self) -> list[Ruling]:
        """Those in rulings.toml, but for any that the wiki has: it may have a later answer too."""
        text = read_if_there(self._rulings_file) or ""
        logged = {_gist(ruling) for ruling in self._logged_rulings()}
        rulings = read_rulings(text, str(self._rulings_file))
        return [ruling for ruling in rulings if _gist(ruling) not in logged]

    def _logged_rulings(self) -> list[Ruling]:
        if not self._session.config.api:  # a folder's rulings are in its file, and nowhere else
            return []
        fields: Any = (each for record in self._session.log.records for each in record.rulings)
        return [Ruling(**each) for each in fields]

    def keep(self, ruling: Ruling) -> None:
        text, encoding = decode(read_if_there(self._rulings_file) or "")
        gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
        write_together([(self._rulings_file, encoding.restore(text + gap + write_ruling(ruling)))])


def for_the_log(rulings: Sequence[Ruling]) -> tuple[dict[str, str], ...]:
    shortened = (ruling._replace(sentence=abbreviate(ruling.sentence)) for ruling in rulings)
    return tuple({key: text for key, text in each._asdict().items() if text} for each in shortened)


def _gist(ruling: Ruling) -> tuple[object, ...]:
    return ruling.key, ruling.verdict, ruling.instruction
