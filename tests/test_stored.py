"""What a release has stored, every later one opens whole. Never regenerate these folders."""

import shutil
from pathlib import Path

import pytest

from tests.support.games import FolderGame


@pytest.mark.parametrize(
    "stored", sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda path: path.name
)
def test_a_stored_game_is_known_undone_and_applied_again(stored, tmp_path):
    game = FolderGame(shutil.copytree(stored, tmp_path / "game"))
    applied = game.state
    assert game.do("apply", "Faster").codes == ["already-applied"]
    game.do("undo", "Faster")
    assert game.state == (
        "== Moving ==\nPlayers roll 2d4.\n\n== Winning ==\nTen points win.\n",
        None,
    )
    assert game.do("apply", "Faster").output["todos"] == ["Sing."]
    assert game.state == applied
