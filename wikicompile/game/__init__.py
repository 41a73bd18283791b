"""The ruleset as a tree and the board as a graph, each tied to its page."""

from collections.abc import Callable

from wikicompile import limits
from wikicompile.diagnostics import Diagnostic, Failure
from wikicompile.game.gamestate import Gamestate
from wikicompile.game.ruleset import Ruleset


class Game:
    """Both pages, read. Raises Failure where one cannot be.

    `blank_gamestate` gives the page on which a game without one gets its board.
    """

    def __init__(
        self, ruleset: str, gamestate: str | None, blank_gamestate: Callable[[], str]
    ) -> None:
        refuse_if_large("ruleset", ruleset)
        refuse_if_large("gamestate", gamestate or "")
        self.ruleset = Ruleset(ruleset)
        self.gamestate = Gamestate(gamestate, blank_gamestate)
        self.board = self.gamestate.board


def refuse_if_large(name: str, text: str, most: int = limits.PAGE_BYTES) -> None:
    if len(text) > most or len(text.encode(errors="replace")) > most:
        message = f"{name} is larger than the limit of {most // 1024:,} KiB"
        raise Failure(Diagnostic("limit", message, "Split it.", page=name))
