"""`check`, `route` and `phase` use every fact that was read, and own up to what was not."""

import pytest

from tests.support.games import FolderGame

PIT = "Pit is a type of space. "
RING = ["0 Blank {1}", "1 Pit {2}", "2 Blank {0}"]
DEEP = (
    "Spaces 1 to 2 are in the Deep. At the start of each phase, remove every edge that leaves it."
)
LOOP = ["0 Blank {1}", "1 Blank {2}", "2 Blank {5}", "5 Blank {6}", "6 Blank {0}"]


@pytest.fixture
def make(tmp_path):
    def make(rules, board, players=""):
        game = FolderGame(tmp_path)
        rows = "".join("|-\n| " + " || ".join(row.split(" ", 2)) + "\n" for row in board)
        game.save("ruleset", rules if rules.startswith("=") else f"== Rules ==\n{rules}\n")
        game.save("gamestate", f"{players}\n{{|\n! Space !! Type !! Successors\n{rows}|}}\n")
        return game

    return make


@pytest.mark.parametrize(
    "rules",
    [
        "When a player lands on a Pit, they die. A player who dies is sent to space 3.",
        "Landing on a Pit sends a player to space 3. Passing a Pit sends a player to space 2.",
    ],
)
def test_every_sending_is_a_way(make, rules):
    game = make(PIT + rules, [*RING, "3 Blank {0}"])
    assert game.run("check").codes == []
    assert game.run("route", 0, 3).output["route"] == [0, 1, 3]


def test_damage_that_may_kill_is_a_way_but_no_route(make):
    rules = (
        "Players start with 2 lives. Landing on a Pit deals 1 damage. Damage reduces a player's"
        " lives by that amount. A player with no lives dies. A player who dies goes to space 3."
    )
    game = make(PIT + rules, [*RING, "3 Blank {0}"])
    assert game.run("check").codes == []
    assert "unless a death" in game.run("route", 0, 3).message("no-route")


@pytest.mark.parametrize(
    "rules",
    [
        "When a player lands on or passes a Pit, they are sent to space 0.",
        "Landing on a Pit sends a player to space 0. Passing a Pit sends a player to space 0.",
    ],
)
def test_nobody_gets_by_a_space_that_sends_everyone_away(make, rules):
    game = make(PIT + rules, RING)
    assert "space 2 cannot be reached" in game.run("check").message("unreachable")
    assert "steps on 1 is sent elsewhere" in game.run("route", 0, 2).message("no-route")


def test_being_sent_to_a_portal_does_not_set_it_off(make):
    rules = (
        "Gate is a type of space. Landing on a Gate sends a player to space 5."
        " Landing on or passing a Pit sends a player to space 0."
    )
    game = make(PIT + rules, ["0 Blank {1}", "1 Gate {0}", "5 Pit {6}", "6 Blank {0}"])
    assert game.run("check").codes == []
    assert game.run("route", 0, 6).output["route"] == [0, 1, 5, 6]


def test_a_finding_names_the_unread_sentence_that_may_undo_it(make):
    game = make(PIT + "A player on a Pit may jump to space 3.", [*RING, "3 Blank {0}"])
    assert "may jump" in game.run("check").message("unreachable")
    assert "may jump" in game.run("route", 0, 3).message("no-route")
    game.edit("ruleset", "A player on", "<s>A player on")
    assert "may jump" not in game.run("check").message("unreachable")


def test_check_says_when_it_does_not_know_the_start(make):
    game = make("Players begin on the lowest space.", ["1 Blank {2}", "2 Blank {1}"])
    assert "not checked" in game.run("check").message("unreachable")


@pytest.mark.parametrize(
    "sentence",
    [
        "Spaces 5 to 6 are in the Deep.",
        "Space 5 is also part of the Deep.",
        "Space 2 is not in the Deep.",
        "The Deep also includes spaces 5 and 6.",
        "So are spaces 5 and 6.",
        "Edges to space 5 are never removed.",
    ],
)
def test_a_phase_does_not_seal_a_region_that_is_in_doubt(make, sentence):
    game = make(f"{DEEP} {sentence}", LOOP)
    before = game.state
    assert sentence in game.run("phase", "P1", "--yes").message("unread")
    assert game.state == before
    assert sentence in game.run("check").message("severed-by-phase")


@pytest.mark.parametrize(
    "sentence",
    [
        "A player who is in the Deep loses 1 Gem a day.",
        "The Deep is dark, and has 2 moods.",
        "While in the Deep, players move 1 space less.",
        "<s>Spaces 5 to 6 are in the Deep.</s>",
    ],
)
def test_other_talk_of_a_region_does_not_stop_a_phase(make, sentence):
    done = make(f"{DEEP} {sentence}", LOOP).do("phase", "P1")
    assert done.output["board"]["edges_removed"] == [[2, 5]]


@pytest.mark.parametrize(
    ("sentence", "count"),
    [
        ("Every phase, the tide turns.", 1),
        ("Whenever a new phase has begun, the tide turns.", 1),
        ("At each phase's start, the tide turns.", 1),
        ("Once per phase a player may move.", 0),
        ("<s>At the start of each phase, the tide turns.</s>", 0),
    ],
)
def test_what_a_phase_leaves_to_the_keeper(make, sentence, count):
    assert len(make(sentence, LOOP).do("phase", "P1").output["todos"]) == count


@pytest.mark.parametrize("successors", ["{<s>1</s> 2}", "{<s>1</s>, 2}", "{2, <del>1</del>}"])
def test_a_struck_successor_is_none(make, successors):
    game = make("", [f"0 Blank {successors}", "1 Blank {0}", "2 Blank {0}"])
    assert game.run("route", 0, 1).errors == ["no-route"]


@pytest.mark.parametrize(
    "rules", ["Players start on space 9.", "A player who dies is sent to space 9."]
)
def test_a_space_that_a_rule_needs(make, rules):
    assert make(rules, LOOP).run("check").codes == ["missing-space"]


@pytest.mark.parametrize("header", ["Players", "Username", "Player name", "Player(s)"])
def test_a_roster_by_any_name(make, header):
    players = f"{{|\n! {header} !! Position !! Location\n|-\n| Ada || 1 || 9\n|}}"
    assert make("", LOOP, players).run("check").codes == ["stranded-player"]


@pytest.mark.parametrize(
    "rules",
    [
        "== Votes ==\nSee rule 2.\n== 10 - Minute Rule ==\nBe quick.",
        *(
            f"== 1. Votes ==\n{text}\n== 2. Time ==\n{{{{anchor|Clock}}}}\nBe quick."
            for text in (
                "As a rule 5 players vote.",
                'This rule "expires" on Friday.',
                "<s>See rule 9.</s>",
                "See rule 9 of chess.",
                "See rule 2.1 and [[#Clock]].",
                "=== Examples ===\nSee rule 9.",
            )
        ),
    ],
)
def test_what_is_no_dangling_reference(make, rules):
    assert make(rules, LOOP).run("check").codes == []


def test_what_is_one(make):
    game = make("== 1. Votes ==\nSee rule 9.\n== 2. Time ==\nBe quick.", LOOP)
    assert game.run("check").codes == ["dangling-reference"]
