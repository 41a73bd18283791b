"""Reads the new pages again, as a stranger would, and compares them with the model."""

from wikicompile.diagnostics import Failure
from wikicompile.engine.ledger import Pages
from wikicompile.game import Game, refuse_if_large
from wikicompile.game.gamestate import Gamestate
from wikicompile.game.ruleset import Ruleset


def discrepancy(game: Game, before: Pages, after: Pages) -> str | None:
    """What is wrong with the pages, if anything is."""
    try:
        if after.ruleset != before.ruleset:
            refuse_if_large("the new ruleset", after.ruleset)
            if problem := _ruleset_discrepancy(game.ruleset, Ruleset(after.ruleset)):
                return problem
        if after.gamestate != before.gamestate:
            refuse_if_large("the new gamestate", after.gamestate or "")
            return _gamestate_discrepancy(game.gamestate, Gamestate(after.gamestate, str))
    except Failure as failure:
        return str(failure)
    return None


def _ruleset_discrepancy(model: Ruleset, reread: Ruleset) -> str | None:
    def outline(ruleset: Ruleset) -> list[tuple[int, int, str]]:
        return [(len(rule.lineage()), rule.level, rule.source.strip()) for rule in ruleset]

    meant, got = outline(model), outline(reread)
    if meant == got:
        return None
    wrong = next((rule for rule, a, b in zip(model, meant, got, strict=False) if a != b), None)
    return f"the ruleset would not read back as meant, at {wrong.path if wrong else 'its end'}"


def _gamestate_discrepancy(model: Gamestate, reread: Gamestate) -> str | None:
    if model.board.spaces and not reread.board_table:
        return "markup that the gamestate page leaves unclosed would hide the board"
    meant, got = model.board.spaces, reread.board.spaces
    if meant == got:
        return None
    id = min(id for id in meant.keys() | got.keys() if meant.get(id) != got.get(id))
    return f"the board's table cannot hold space {id} as meant; it may lack a Notes column"
