"""The Python interface: texts in, texts out."""

from collections.abc import Iterable
from functools import cached_property

lazy import networkx

from wikicompile import engine
from wikicompile.diagnostics import Diagnostic, Failure
from wikicompile.engine.ledger import Entry, Pages
from wikicompile.engine.rulings import Ruling, read_rulings
from wikicompile.game import Game
from wikicompile.proposal import parse
from wikicompile.render.templates import Templates
lazy from wikicompile.spec.model import Spec
lazy from wikicompile.spec.reader import read_spec

__all__ = ["Diagnostic", "Failure", "Result", "Ruling", "enact", "read_rulings"]


class Result:
    """The game after the proposals that come before the first blocked one."""

    def __init__(
        self, pages: Pages, game: Game | None, ledger: list[Entry], diagnostics: list[Diagnostic]
    ) -> None:
        self.ruleset, self.gamestate = pages
        self.ledger = ledger
        self.diagnostics = diagnostics
        self.todos: list[str] = []
        self._game = game

    @property
    def ok(self) -> bool:
        return all(diagnostic.severity != "error" for diagnostic in self.diagnostics)

    @cached_property
    def board(self) -> networkx.DiGraph[int]:
        return self._readable_game().board.graph()

    @cached_property
    def spec(self) -> Spec:
        return read_spec(self._readable_game())

    def _readable_game(self) -> Game:
        if self._game is None:
            raise Failure(*self.diagnostics)
        return self._game


def enact(
    proposals: Iterable[str],
    *,
    ruleset: str,
    gamestate: str | None = None,
    rulings: Iterable[Ruling] = (),
    enacted: Iterable[str] = (),
    discord: bool = False,
    again: bool = False,
) -> Result:
    """Applies proposals in order. `enacted` names those that the game has had already.

    With `again`, one text may be applied under several names.
    """
    if isinstance(proposals, str) or isinstance(enacted, str):
        raise TypeError("proposals and enacted are lists of strings")
    pages = Pages(ruleset, gamestate)
    parsed = [parse(text, discord=discord) for text in proposals]
    try:
        done = engine.enact(
            parsed, pages, Templates().blank_gamestate, rulings, dict.fromkeys(enacted), again=again
        )
    except Failure as failure:
        return Result(pages, None, [], list(failure.diagnostics))
    ledger = [entry for outcome in done.outcomes for entry in outcome.ledger]
    result = Result(
        done.pages, done.game, ledger, [d for each in done.outcomes for d in each.diagnostics]
    )
    result.todos = [todo for outcome in done.outcomes for todo in outcome.todos]
    return result
