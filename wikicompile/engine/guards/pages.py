"""Reads the new pages again, as a stranger would, and compares them with the old and the model."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest

from wikicompile.diagnostics import Failure
from wikicompile.engine.ledger import Pages
from wikicompile.game import Game, refuse_if_large
from wikicompile.game.gamestate import Gamestate
from wikicompile.game.ruleset import Rule, Ruleset
from wikicompile.language.wording import quoted

_FURNITURE = re.compile(r"\[\[\s*category\s*:[^\]]*\]\]|__[A-Z]+__|<references\b", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|<(nowiki|pre)>.*?(?:</\1>|\Z)", re.DOTALL)
_NAMED_NOTE = re.compile(r'<ref name ?= ?"?([^"<>/]+?)"? ?(/?)>', re.IGNORECASE)
_PART_TAG = re.compile(r"<(/?)(div|center|translate|onlyinclude|noinclude)\b[^<>]*(?<!/)>", re.I)


def discrepancy(game: Game, before: Pages, after: Pages, named: Iterable[str] = ()) -> str | None:
    """What is wrong with the pages, if anything is. `named` has the rules that were edited."""
    try:
        if after.ruleset != before.ruleset:
            refuse_if_large("the new ruleset", after.ruleset)
            if problem := _ruleset_discrepancy(game.ruleset, Ruleset(after.ruleset)):
                return problem
            if problem := loss(before.ruleset, after.ruleset, named):
                return problem
        if after.gamestate != before.gamestate:
            refuse_if_large("the new gamestate", after.gamestate or "")
            return _gamestate_discrepancy(game.gamestate, Gamestate(after.gamestate, str))
    except Failure as failure:
        return str(failure)
    return None


def loss(before: str, after: str, named: Iterable[str]) -> str | None:
    """A line that is gone from outside what was named, or furniture that is gone from anywhere."""
    gone = Counter(before.splitlines())
    gone.subtract(after.splitlines())
    allowed = Counter(word for text in named for word in re.findall(r"\w+", text))
    for line in (line for line, count in gone.items() if count > 0):
        if any(word not in allowed for word in re.findall(r"\w+", line)):
            return f"the line {quoted(line)} would be lost, and no instruction names it"
    before, after = _COMMENT.sub("", before), _COMMENT.sub("", after)
    if lost := Counter(_FURNITURE.findall(before)) - Counter(_FURNITURE.findall(after)):
        return f"the page would lose its {next(iter(lost))}"
    if orphans := _orphaned_notes(after) - _orphaned_notes(before):
        return f"the footnote {quoted(min(orphans))} would be cited, and given nowhere"
    if _unmatched_tags(after) - _unmatched_tags(before):
        return "a tag that opens or closes a part of the page would be left unmatched"
    return None


def _orphaned_notes(page: str) -> set[str]:
    notes = _NAMED_NOTE.findall(page)
    return {name for name, _ in notes} - {name for name, is_empty in notes if not is_empty}


def _unmatched_tags(page: str) -> Counter[str]:
    opened: Counter[str] = Counter()
    stray: Counter[str] = Counter()
    for slash, name in _PART_TAG.findall(page):
        if slash and not opened[name.lower()]:
            stray[f"/{name.lower()}"] += 1
        else:
            opened[name.lower()] += -1 if slash else 1
    return opened + stray


def _ruleset_discrepancy(model: Ruleset, reread: Ruleset) -> str | None:
    """Furniture may have passed from one rule's edge to another's, so only texts are compared."""
    for meant, got in zip_longest(model, reread):
        if not (meant and got and _is_same(meant, got)):
            return (
                f"the ruleset would not read back as meant, at {meant.path if meant else 'its end'}"
            )
    return None


def _is_same(meant: Rule, got: Rule) -> bool:
    is_placed = meant.heading == got.heading and len(meant.lineage()) == len(got.lineage())
    return is_placed and got.text.strip() in meant.source


def _gamestate_discrepancy(model: Gamestate, reread: Gamestate) -> str | None:
    if model.board.spaces and not reread.board_table:
        return "markup that the gamestate page leaves unclosed would hide the board"
    if model.board_table and (obstacle := model.board_table.obstacle(model.board)):
        return obstacle
    meant, got = model.board.spaces, reread.board.spaces
    if meant == got:
        return None
    id = min(id for id in meant.keys() | got.keys() if meant.get(id) != got.get(id))
    return f"the board's table cannot hold space {id} as meant; it may lack a Notes column"
