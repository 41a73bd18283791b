"""The command line on a game folder."""

import io
import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.games import run
from wikicompile.cli import main

AMEND = 'In rule Winning, replace "10 Crystals" with "12 Crystals".'


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def command(game, *arguments):
    return [sys.executable, "-m", "wikicompile", "-C", game.folder, *arguments]


def test_build_gives_the_same_bytes_on_every_run(game, tmp_path):
    before = files(game.folder)
    for seed in "12":
        arguments = command(game, "build", "Hell", "skill-upgrades.wiki", "--out", tmp_path / seed)
        subprocess.run(arguments, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    built = files(tmp_path / "1")
    assert built == files(tmp_path / "2")
    assert len(json.loads(built["spec.json"])["board"]) == 222
    assert {"ruleset.wiki", "gamestate.wiki", "board.png", "board.dot", "report.html"} < set(built)
    assert files(game.folder) == before


def test_a_blocked_build_writes_only_its_report(game, tmp_path):
    done = game.run("build", "Hell", game.proposal("Hats", "Hats!"), "--out", tmp_path / "out")
    assert (done.status, list(files(tmp_path / "out"))) == (1, ["report.html"])


def test_no_output_lands_on_an_input(game):
    before = files(game.folder)
    assert game.run("build", "Hell", "--out", game.folder).status == 2
    assert game.run("plan", "Hell", "--report", game.folder / "hell.wiki").status == 2
    assert files(game.folder) == before


def test_the_demo(tmp_path):
    assert run("demo", "--out", tmp_path).status == 0
    assert "Caltrops" in (tmp_path / "ruleset.wiki").read_text(encoding="utf-8")


def test_a_plan_is_short_and_writes_nothing(game, capsys):
    before = files(game.folder)
    assert main(["plan", "Hell", "-C", str(game.folder)]) == 0
    shown = capsys.readouterr().out
    assert "101 spaces created: 666000–666009, " in shown
    assert shown.count("\n") < 70
    assert files(game.folder) == before


def test_a_diagnostic_marks_the_spot_and_prints_a_ruling_that_works(game, capsys):
    proposal = game.proposal("Typo", "Repeal rule Wining.")
    assert main(["-C", str(game.folder), "plan", str(proposal)]) == 1
    shown = capsys.readouterr().err
    assert f"--> {proposal}:2:13\n  |\n2 | Repeal rule Wining.\n  |             ^^^^^^\n" in shown
    (game.folder / "rulings.toml").write_text(shown[shown.index("[[ruling]]") :], encoding="utf-8")
    game.do("apply", proposal)
    assert "Winning" not in game.text("ruleset")


def test_a_proposal_cannot_paint_on_the_terminal(game, capsys):
    main(["-C", str(game.folder), "plan", str(game.proposal("X\x1b[2J", "Hats \x1b[1A\u202e."))])
    assert not {"\x1b", "\u202e"} & set("".join(capsys.readouterr()))


def test_on_a_terminal_apply_asks_and_keeps_the_answers(game):
    text = "Repeal rule Wining. Give everyone a hat. If it rains, repeal rule Phases. Spin it."
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"1\nm\nwhat\nf\nr\nSet the Wheel Rotation to 5.\ny\n")
    arguments = command(game, "apply", game.proposal("Mixed", text))
    subprocess.run(arguments, stdin=terminal, check=True, capture_output=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    ruleset, gamestate = game.state
    assert ("Winning" in ruleset, "Phases" in ruleset) == (False, True)
    assert "Wheel Rotation: 5" in gamestate
    assert "'''To do:''' Give everyone a hat." in game.text("log")
    assert (game.folder / "rulings.toml").read_text(encoding="utf-8").count("[[ruling]]") == 4


def test_proposals_apply_up_to_the_first_that_is_blocked(game):
    hats, longer = game.proposal("Hats", "Hats!"), game.proposal("Longer", AMEND)
    done = game.run("apply", "Hell", hats, longer, "--yes")
    assert (done.status, done.output["saved"]) == (1, [{"kind": "apply", "name": "Hell"}])
    assert "“Longer”" in done.message("waiting")


def test_a_name_is_applied_once(game):
    game.enact("Longer", AMEND)
    assert game.enact("longer", AMEND + "\n").codes == ["already-applied"]
    assert game.run("apply", game.proposal("Longer", "Repeal rule Winning.")).errors == [
        "name-taken"
    ]


def test_standard_input_needs_a_name_to_be_logged(game, monkeypatch):
    for name, status in (([], 2), (["--name", "Longer"], 0)):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(AMEND.encode())))
        assert game.run("apply", "-", "--yes", *name).status == status


def test_what_is_filed_as_implemented_is_not_applied(game):
    game.edit("proposals", "[[Category", f"== Old ==\n{AMEND}\n[[Category")
    assert game.run("apply", "Old", "--yes").errors == ["already-there"]


def test_sync_works_on_a_folder(game):
    game.enqueue("Longer", AMEND)
    game.do("sync")
    assert "12 Crystals" in game.text("ruleset")
    assert game.text("proposals").endswith(f"== Longer ==\n{AMEND}\n\n[[Category:Cycle 15]]\n")


@pytest.mark.parametrize("failing", range(5))
def test_a_full_disk_leaves_the_folder_as_it_was(game, monkeypatch, failing):
    def fsync(_, calls=iter(range(9))):  # noqa: B008
        if next(calls) == failing:
            raise OSError(28, "No space left on device")

    before = files(game.folder)
    monkeypatch.setattr(os, "fsync", fsync)
    assert game.run("apply", "Hell", "--yes").errors == ["file"]
    assert files(game.folder) == before


def kill_after(renames, game, monkeypatch, *arguments):
    def replace(path, target):
        if len(done) == renames:
            raise KeyboardInterrupt
        done.append(os.replace(path, target))  # noqa: PTH105

    done = []
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        assert main(["-C", str(game.folder), *arguments, "--yes"]) == 130


@pytest.mark.parametrize("renames", range(1, 5))
@pytest.mark.parametrize("role", ["ruleset", "gamestate"])
@pytest.mark.parametrize("command", ["sync", "undo"])
def test_a_kill_and_then_a_hand_edit(game, monkeypatch, renames, role, command):
    old, new = {"ruleset": ("two phases", "2 phases"), "gamestate": ("|| 14", "|| 15")}[role]
    game.enqueue("Turn", f"Increase the Wheel Rotation by 1. {AMEND}")
    kill_after(renames, game, monkeypatch, "apply", "Turn")
    game.edit(role, old, new)
    if command == "undo":
        game.do("undo", "Turn")
    game.do("sync")
    is_made = command == "sync"
    assert new in game.text(role)
    assert f"Wheel Rotation: {8 + is_made}" in game.text("gamestate")
    assert ("12 Crystals" in game.text("ruleset")) == is_made


def test_a_kill_and_then_an_edit_to_the_same_words_needs_a_keeper(game, monkeypatch):
    game.enqueue("Spin", "Increase the Wheel Rotation by 1.")
    kill_after(2, game, monkeypatch, "apply", "Spin")
    game.edit("gamestate", "Rotation: 9", "Rotation: 12")
    assert game.run("sync").errors == ["undo-conflict"]
    game.do("undo", "Spin", "--record-only")
    assert game.do("sync").output["saved"] == []


def test_a_deleted_gamestate_is_no_new_game(game):
    game.do("apply", "Hell")
    (game.folder / "gamestate.wiki").unlink()
    assert game.run("apply", game.proposal("New", "Create space 0."), "--yes").errors == [
        "tampered"
    ]


@pytest.mark.parametrize("renames", range(1, 5))
def test_killed_between_two_files_the_next_run_finishes(game, monkeypatch, renames):
    kill_after(renames, game, monkeypatch, "apply", "Hell")
    game.do("sync")
    assert game.text("ruleset").count("== Curse ==") == game.text("gamestate").count("|667000") == 1
    assert "== Hell ==" in game.shelf("Implemented Proposals")


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("ruleset.wiki", "== Café ==".encode("latin-1"), "not-utf8"),
        ("gamestate.wiki", "x".encode("utf-16"), "not-utf8"),
        ("hell.wiki", "x".encode("utf-16-le"), "not-utf8"),
        ("wikicompile.toml", b"[wiki", "configuration"),
        ("wikicompile.toml", b"[wiki]\napi = 'https://example.org/api.php'", "configuration"),
        ("wikicompile.toml", b"[pages]\nrulset = 'x'", "configuration"),
        (
            "wikicompile.toml",
            b"[wiki]\napi = 'https://a:b@c/'\n[pages]\nruleset = 'x'",
            "configuration",
        ),
        ("rulings.toml", b"[[ruling]]\nsentence = 'x'\nverdict = 'maybe'", "bad-ruling"),
        ("log.wiki", b"<!-- wikicompile records, format 1\n{}\nseal 0 -->", "untrusted-log"),
        ("log.wiki", b"<!-- wikicompile records, format 3\nseal 0 -->", "untrusted-log"),
    ],
)
def test_a_bad_file_is_named(game, name, content, code):
    (game.folder / name).write_bytes(content)
    done = game.run("plan", "hell.wiki")
    assert (done.status, done.errors) == (2, [code])
    assert done.output["diagnostics"][0]["page"].endswith(name)


@pytest.mark.parametrize(
    "arguments", [[], ["plan"], ["plan", "Hel"], ["route", "a", "1"], ["escape"], ["fetch"]]
)
def test_bad_usage_is_status_2_in_json_too(game, arguments):
    done = game.run(*arguments)
    assert (done.status, len(done.errors)) == (2, 1)


def test_windows_files_give_the_same_game(game):
    game.do("apply", "Hell")
    expected = game.run("plan", "Skill Upgrades").output
    (game.folder / "wikicompile.toml").write_text('[Headings]\nEnacted = "enacted proposals"\n')
    for path in game.folder.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert game.run("plan", "Skill Upgrades").output == expected
    game.do("apply", "Skill Upgrades")
    for content in files(game.folder).values():
        assert content.startswith(b"\xef\xbb\xbf")
        assert content.count(b"\n") == content.count(b"\r\n")
