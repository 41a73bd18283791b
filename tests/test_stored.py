"""What a release has stored, every later one opens whole. Never regenerate these folders."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.games import FolderGame
from wikicompile.history.packing import pack
from wikicompile.history.patch import make_patch, patched, unpacked
from wikicompile.workflow.log import text_hash

STORED = Path(__file__).with_name("stored")
BEFORE = "== Moving ==\nPlayers roll 2d4.\n\n== Winning ==\nTen points win.\n"


def each_stored(pattern):
    return pytest.mark.parametrize("stored", sorted(STORED.glob(pattern)), ids=lambda p: p.name)


@each_stored("*")
def test_a_stored_game_is_known_undone_and_applied_again(stored, tmp_path):
    game = FolderGame(shutil.copytree(stored, tmp_path / "game"))
    game.do("sync")
    applied = game.state
    assert game.do("apply", "Faster").codes == ["already-applied"]
    game.do("undo", "Faster")
    assert game.state == (BEFORE, None)
    assert game.do("apply", "Faster").output["todos"] == ["Sing."]
    assert game.state == applied


@each_stored("*-half-made")
def test_a_half_made_game_is_withdrawn(stored, tmp_path):
    game = FolderGame(shutil.copytree(stored, tmp_path / "game"))
    game.do("undo", "Faster")
    assert game.do("sync").output["saved"] == []
    assert game.state == (BEFORE, None)


@pytest.mark.parametrize("is_finished_first", [False, True])
def test_format_1_half_made_on_a_wiki(live, is_finished_first):
    """The stored record, with the wiki's revisions and hashes, saved as 0.1.0 saved it."""
    stored = FolderGame(STORED / "format-1-half-made")
    live.configure(gamestate=f"{live.prefix}/New state")
    base = live.save("ruleset", BEFORE, "Keeper")
    above, opening, rest = stored.text("log").partition("format 1\n")
    record = json.loads(rest.partition("\n")[0])
    for edit, old in zip(record["edits"], (BEFORE, ""), strict=True):
        new = patched(old, unpacked(edit["patch"])).rstrip()
        edit |= {"result": text_hash(new), "patch": pack(make_patch(old.rstrip(), new))}
    record["edits"][0]["base"] = base
    line, summary = json.dumps(record) + "\n", f"Apply “Faster” (wikicompile {record['id']})"
    log = f"{above}{opening}{line}seal {text_hash(line)} -->"
    live.wiki.save(live.titles["log"], log, "Keeper", summary)
    live.wiki.save(live.titles["ruleset"], stored.text("ruleset"), "Keeper", summary)
    if is_finished_first:
        assert live.do("sync").output["saved"] == [{"kind": "apply", "name": "Faster"}]
        assert live.wiki.html(live.text("gamestate")).count("<tr>") == 4
    live.do("undo", "Faster")
    assert (live.text("ruleset"), live.text("gamestate") or "") == (BEFORE.rstrip(), "")
