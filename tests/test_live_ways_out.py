"""Where the tool must stop for a keeper, and that the way out which it names works."""

import pytest

from tests.test_live_journal import at, cut_off
from tests.test_live_mishaps import HATS, SPIN, saved, wheel
from tests.test_live_repairs import GEYSER, delete
from tests.test_live_sync import AMEND, TURN, VAGUE

QUEUE = "= Enacted Proposals ="
MINE = f"== Mine ==\n{AMEND}\n\n"


def rule(game, verdict, instruction=""):
    lines = f'[[ruling]]\nproposal = "Song"\nsentence = "{VAGUE}"\nverdict = "{verdict}"\n'
    lines += f'instruction = "{instruction}"\n' * bool(instruction)
    (game.folder / "rulings.toml").write_text(lines)


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("= Enacted Proposals", QUEUE),
        (f"{QUEUE}\n= Oops =", QUEUE),
        (f"{QUEUE}\n<!-- note", f"{QUEUE}\n<!-- note -->"),
    ],
    ids=["broken heading", "stray heading", "open comment"],
)
def test_mending_the_markup_above_a_strangers_entry_vouches_for_nothing(live, broken, mended):
    live.edit("proposals", QUEUE, f"{broken}\n{MINE}", "Player")
    live.edit("proposals", broken, mended, "Keeper")
    assert saved(live.run("sync")) == []


def test_a_keepers_comment_on_the_same_line_vouches_for_nothing(live):
    live.enqueue("Mine", AMEND, "Player")
    live.edit("proposals", AMEND, f"{AMEND} <!-- This has not passed. -->", "Keeper")
    assert saved(live.run("sync")) == []


def test_a_keepers_apply_does_not_bury_an_entry_that_a_stranger_deleted(live):
    live.enqueue("Mine", AMEND)
    live.edit("proposals", MINE, "", "Player")
    live.edit("proposals", "Draft your", "Write your", "Keeper")
    live.enqueue("Spin", SPIN)
    first = live.run("apply", "Spin", "--yes")
    live.enqueue("Hats", HATS)
    assert "unvouched" in first.codes + live.run("sync").codes


@pytest.mark.parametrize("removal", ["moved", "deleted"])
def test_a_ruleset_that_a_stranger_made_anew_is_no_new_game(live, removal):
    live.enact("Turn", TURN)
    live.enqueue("Hats", HATS)
    if removal == "moved":
        titles = {"from": live.titles["ruleset"], "to": f"{live.prefix}/On wheels"}
        live.wiki.act("Player", action="move", **titles)
    else:
        delete(live, "ruleset")
    live.save("ruleset", "Where has this page gone?", "Player")
    done = live.run("sync")
    assert (saved(done), done.errors) == ([], ["tampered"])


def test_a_ruling_changed_back_after_a_lost_reply_counts(live):
    one, five = SPIN, SPIN.replace("1", "5")
    live.enqueue("Song", VAGUE)
    rule(live, "read-as", one)
    live.run("apply", "Song", "--rulings-only", "--yes")
    rule(live, "read-as", five)
    cut_off(live, at(live, "log"), "apply", "Song", "--rulings-only", "--yes").forward()
    live.run("apply", "Song", "--rulings-only", "--yes")
    rule(live, "read-as", one)
    live.do("apply", "Song")
    assert wheel(live) == 9


def test_undo_of_a_half_made_proposal_leaves_a_to_do_for_what_was_done_by_hand(live):
    live.enqueue("Song", f"{VAGUE} {TURN}")
    rule(live, "done")
    cut_off(live, at(live, "gamestate"), "apply", "Song", "--yes")
    done = live.do("undo", "Song")
    assert done.output.get("todos") or "Take back by hand" in live.text("log")


def test_a_late_save_can_be_settled_while_another_change_is_half_made(live):
    live.enqueue("Spin", SPIN)
    late = cut_off(live, at(live, "gamestate"), "sync")
    live.do("sync")
    live.edit("gamestate", "Rotation: 9", "Rotation: 8")
    live.enqueue("Longer", AMEND)
    cut_off(live, at(live, "ruleset"), "sync")
    late.forward()
    name = f"revision {live.history('gamestate')[0]['revid']}"
    live.edit("gamestate", "Rotation: 9", "Rotation: 12")
    assert name in live.run("sync").message("undo-conflict")
    live.edit("gamestate", "Rotation: 12", "Rotation: 11", "Keeper")
    live.do("undo", "Longer", "--record-only")
    live.do("apply", "Longer")
    assert wheel(live) == 11


def test_a_keepers_move_in_the_game_is_not_taken_for_the_missing_half(live):
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "gamestate"), "sync")
    text = live.text("gamestate").replace("Player A || 14", "Player A || 17")
    live.save("gamestate", text.replace("Rotation: 8", "Rotation: 9"), "Keeper")
    done = live.run("sync")
    assert done.status != 0 or wheel(live) == 10


def test_undo_leaves_another_proposals_subsection_of_the_same_name(game):
    game.enqueue("Hats", HATS)
    game.do("sync")
    game.enqueue("Bundle", f"{SPIN}\n=== Hats ===\nThey stay as they are.")
    game.do("apply", "Bundle", "--record-only")
    game.do("undo", "Hats")
    reverted = game.shelf("Reverted Proposals")
    assert (HATS in reverted, "They stay" in reverted) == (True, False)


def test_undo_replays_a_later_condition_as_it_stood_then(game):
    game.enact("A", GEYSER)
    game.enact("B", f"If space 6 is Blank, make space 5 a Geyser space. {AMEND}")
    game.edit("gamestate", "|6\n|Blank", "|6\n|Crystal")
    done = game.run("undo", "A", "--yes")
    assert "undo-conflict" in done.codes or "|5\n|Geyser" in game.text("gamestate")


def test_a_gamestate_under_a_new_title_can_be_made(live):
    live.enact("Longer", AMEND)
    live.configure(gamestate=f"{live.prefix}/Board")
    done = live.run("apply", live.proposal("First", "Create space 0."), "--yes")
    assert done.errors == []


def test_a_phase_runs_once_though_a_proposal_has_its_name(game):
    game.do("phase", "II")
    game.enact("Phase II", AMEND)
    assert "already-applied" in game.do("phase", "II").codes


def test_an_entry_that_a_stranger_renamed_and_reworded_is_put_back_and_taken_out(live):
    live.enqueue("Mine", AMEND)
    live.enqueue("Spin", SPIN)
    live.edit("proposals", MINE, MINE.replace("Mine", "Longer").replace("12", "13"))
    assert live.run("sync").errors == ["unvouched"]
    live.roll_back("proposals")
    live.edit("proposals", MINE, "", "Keeper")
    done = live.run("sync")
    assert (done.errors, saved(done)) == ([], ["Spin"])


def test_taking_an_entry_out_while_the_job_plans_stops_it(live):
    live.enqueue("Mine", AMEND)
    live.proxy.before(at(live, "log"), lambda: live.edit("proposals", MINE, "", "Keeper"))
    assert saved(live.run("sync")) == []
