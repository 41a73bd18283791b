"""Where `build` and `plan --report` may write, and what they leave there."""

import shutil

import pytest

from tests.support.games import FolderGame


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def names(folder):
    return {path.name for path in folder.iterdir()}


@pytest.fixture
def out(game, tmp_path):
    """An earlier build's folder."""
    assert game.run("build", "--out", tmp_path / "out").status == 0
    return tmp_path / "out"


def assert_refused(game, *arguments):
    before = files(game.folder.parent)
    done = game.run(*arguments)
    assert (done.status, done.errors) == (2, ["usage"])
    assert files(game.folder.parent) == before


@pytest.mark.parametrize(
    "theirs",
    [
        ["ruleset.wiki"],
        ["ruleset.wiki", "report.html"],
        ["ruleset.wiki", "spec.json"],
        ["wikicompile.toml"],
        ["board.png"],
    ],
)
@pytest.mark.parametrize("way", ["other", "other/new/.."])
def test_it_keeps_out_of_a_folder_that_no_build_made(game, tmp_path, theirs, way):
    (tmp_path / "other").mkdir()
    for name in theirs:
        (tmp_path / "other" / name).write_text("{}")
    assert_refused(game, "build", "Hell", "--out", tmp_path / way)
    assert_refused(game, "build", game.proposal("Hats", "Hats!"), "--out", tmp_path / way)


def test_a_build_that_has_been_played_in_is_a_game(game, out):
    FolderGame(out).enact("Longer", 'In rule Winning, replace "10 Crystals" with "12 Crystals".')
    assert_refused(game, "build", "--out", out)


@pytest.mark.parametrize("name", ["ruleset.wiki", "board.dot", "report.html"])
@pytest.mark.parametrize("owner", ["game", "other"])
def test_it_writes_through_no_link_to_a_page(game, out, tmp_path, name, owner):
    shutil.copytree(game.folder, tmp_path / "other")
    (out / name).unlink()
    (out / name).symlink_to(tmp_path / owner / "ruleset.wiki")
    assert_refused(game, "build", "Hell", "--out", out)
    assert_refused(game, "plan", "Hell", "--report", out / name)


@pytest.mark.parametrize("name", ["ruleset.wiki", "report.html"])
def test_it_writes_nowhere_that_a_page_links_to(game, out, name):
    (game.folder / "ruleset.wiki").replace(out / name)
    (game.folder / "ruleset.wiki").symlink_to(out / name)
    assert_refused(game, "build", "Hell", "--out", out)
    assert_refused(game, "plan", "Hell", "--report", out / name)


def test_it_makes_no_page_or_template_for_the_game(game, tmp_path):
    (tmp_path / "link").symlink_to(game.folder)
    assert_refused(game, "build", "--out", tmp_path / "link")
    assert_refused(game, "build", "--out", game.folder / "templates")
    assert_refused(game, "plan", "Hell", "--report", game.folder / "templates" / "report.html")
    assert_refused(game, "plan", "Hell", "--report", game.folder / "log.wiki")


def test_a_report_replaces_a_report_but_not_its_proposal(game, tmp_path):
    proposal = game.proposal("Hats", "Repeal rule Winning.").rename(tmp_path / "hats.txt")
    for _ in range(2):
        assert game.run("plan", proposal, "--report", game.folder / "report.html").status == 0
    assert_refused(game, "plan", proposal, "--report", proposal)


def test_a_rebuild_is_as_a_first_build(game, out, tmp_path):
    (tmp_path / "link").symlink_to(out)
    for place in ("link", "fresh", "game/out", "game/out"):
        assert game.run("build", "Hell", "--out", tmp_path / place).status == 0
    built = [
        {name: (each / name).read_bytes() for name in names(each)}
        for each in (out, tmp_path / "fresh")
    ]
    assert built[0] == built[1]
    assert len(built[0]) == 9


def test_a_blocked_build_clears_the_last_one_and_nothing_else(game, out):
    whole = names(out)
    (out / "notes.wiki").write_text("Mine")
    assert game.run("build", game.proposal("Hats", "Hats!"), "--out", out).status == 1
    assert names(out) == {"report.html", "notes.wiki"}
    assert game.run("build", "--out", out).status == 0
    assert names(out) == whole | {"notes.wiki"}


def test_a_build_with_no_board_clears_the_last_ones(game, out):
    (game.folder / "gamestate.wiki").unlink()
    assert game.run("build", "--out", out).status == 0
    assert names(out) == {"ruleset.wiki", "spec.json", "reference.wiki", "report.html"}
