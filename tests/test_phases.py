"""`phase` and `escape`."""

import hashlib
import re

import pytest

import wikicompile


@pytest.fixture
def hell(game):
    game.do("apply", "Hell")
    return game


def board(game):
    return wikicompile.enact(
        [], ruleset=game.text("ruleset"), gamestate=game.text("gamestate")
    ).board


def test_a_phase_seals_the_region_once_and_can_be_undone(hell):
    before = hell.state
    assert len(hell.do("phase", "XIV").output["board"]["edges_removed"]) == 10
    assert board(hell).in_degree(667000) == 0
    hell.do("escape", 666203, 666705)
    assert hell.do("phase", "phase xiv").codes == ["already-applied"]
    assert set(board(hell).predecessors(1)) >= {666203, 666705}
    hell.do("undo", "escape")
    hell.do("undo", "XIV")
    assert hell.state == before


def test_one_escape_a_phase(hell):
    hell.do("escape", 666203, 666705)
    assert hell.run("escape", 666103, 666305, "--yes").errors == ["bad-escape"]
    assert not set(hell.run("check").message("severed-by-phase").split()) & {"1"}
    hell.do("phase", "XV")
    assert not board(hell).has_edge(666203, 1)
    hell.do("escape", 666103, 666305)


@pytest.mark.parametrize(
    "spaces", [[666203], [666203, 666204], [666203, 5], [666203, 666750], [666003, 666103, 666203]]
)
def test_an_escape_must_follow_the_rule(hell, spaces):
    before = hell.state
    assert hell.run("escape", *spaces, "--yes").errors == ["bad-escape"]
    assert hell.state == before


def test_anyone_can_repeat_a_draw_from_the_log(hell):
    drawn = [source for source, _ in hell.do("escape", "--roll").output["board"]["edges_added"]]
    seed = re.search("seed, “(.*?)”", hell.text("log"))[1]

    def first(kind, numbers, count):
        def sha256(number):
            return hashlib.sha256(f"{seed} {kind} {number}".encode()).hexdigest()

        return sorted(numbers, key=sha256)[:count]

    starts = (666000 + 100 * circle for circle in first("part", range(10), 2))
    assert drawn == sorted(first("space", range(id, id + 10), 1)[0] for id in starts)


def test_a_phase_restores_a_permanent_space_and_lists_what_it_cannot_do(game):
    rule = "Space 77 always exists. At the start of each phase, the oldest player sings."
    game.edit("ruleset", "== Winning ==", f"== Song ==\n{rule}\n== Winning ==")
    done = game.do("phase", "I")
    assert done.output["board"]["created"] == [77]
    assert "the oldest player sings" in done.output["todos"][0]


def test_a_game_with_no_such_rule_has_no_escape(game):
    assert game.run("escape", "--roll", "--yes").errors == ["bad-escape"]
