"""A keeper's slips, repairs and hand edits, around the queue and undo."""

import re

import pytest

from tests.test_live_journal import at, cut_off
from tests.test_live_mishaps import SPIN, saved, wheel
from tests.test_live_sync import AMEND, TURN

GEYSER = "Make space 5 a Geyser space."
SHELF = "= Implemented Proposals ="


def delete(live, role):
    live.wiki.act("Admin", action="delete", title=live.titles[role])


def undelete(live, role):
    live.wiki.act("Admin", action="undelete", title=live.titles[role])


def test_a_copy_of_the_file_that_names_no_gamestate_costs_no_proposal(live):
    live.enact("Spin", SPIN)
    file = live.folder / "wikicompile.toml"
    jobs = file.read_text()
    file.write_text(re.sub(r"(?m)^gamestate.*", "", jobs))
    live.run("apply", live.proposal("Longer", AMEND), "--yes")
    file.write_text(jobs)
    live.run("sync")
    assert wheel(live) == 9


def test_a_restored_proposals_page_keeps_its_filings(live):
    live.enqueue("Spin", SPIN)
    live.do("sync")
    live.do("undo", "Spin")
    before = live.text("proposals")
    delete(live, "proposals")
    live.run("phase", "I", "--yes")
    undelete(live, "proposals")
    live.run("sync")
    assert live.text("proposals") == before


def test_a_gamestate_deleted_and_restored_while_half_made_keeps_earlier_proposals(live):
    live.enact("Geyser", GEYSER)
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "gamestate"), "sync")
    delete(live, "gamestate")
    assert live.run("sync").status != 0
    undelete(live, "gamestate")
    live.run("sync")
    assert "|5\n|Geyser" in live.text("gamestate")


@pytest.mark.parametrize("kind", ["live", "game"])
def test_undo_leaves_the_corrected_namesake_in_the_queue(live, game, kind):
    game = {"live": live, "game": game}[kind]
    game.enqueue("Longer", AMEND)
    game.do("sync")
    game.enqueue("Longer", AMEND.replace("12", "15"))
    assert game.run("sync").errors == ["name-taken"]
    game.do("undo", "Longer")
    game.run("sync")
    assert "15 Crystals" in game.text("ruleset")


@pytest.mark.parametrize("marks", ["=", "==="], ids=["too shallow", "too deep"])
def test_mending_a_neighbours_heading_level_vouches_for_nothing(live, marks):
    live.enqueue("Mine", AMEND, "Player")
    place = "== Mine ==" if marks == "=" else SHELF
    live.edit("proposals", place, f"{marks} Spin {marks}\n{SPIN}\n\n{place}", "Keeper")
    live.edit("proposals", f"{marks} Spin {marks}", "== Spin ==", "Keeper")
    assert saved(live.run("sync")) == ["Spin"]


@pytest.mark.parametrize("remark", ["<!-- This has not passed. -->", ":Has this passed? ~~~~"])
def test_a_keepers_remark_on_a_strangers_entry_vouches_for_nothing(live, remark):
    live.enqueue("Mine", AMEND, "Player")
    live.edit("proposals", AMEND, f"{AMEND}\n{remark}", "Keeper")
    assert saved(live.run("sync")) == []


def test_a_strangers_removal_of_the_last_entry_is_reported(live):
    live.enqueue("Longer", AMEND)
    live.enqueue("Spin", SPIN)
    live.edit("proposals", f"== Spin ==\n{SPIN}\n\n", "", "Player")
    assert "unvouched" in live.run("sync").codes


def test_an_entry_at_the_queues_level_is_reported_whatever_its_name(game):
    game.edit("proposals", SHELF, f"= Faster Proposals =\n{AMEND}\n\n{SHELF}")
    game.enqueue("Spin", SPIN)
    done = game.run("sync")
    assert done.status != 0 or wheel(game) == 9


def test_record_only_keeps_the_half_that_the_tool_made(live):
    live.enqueue("Turn", f"{TURN} Create space 9000.")
    cut_off(live, at(live, "gamestate"), "sync")
    finish_in_own_style(live)
    done = live.run("apply", "Turn", "--record-only", "--yes")
    assert done.status != 0 or "Any player" in live.text("ruleset")


def test_a_second_half_made_by_hand_in_another_style_is_not_made_again(live):
    live.enqueue("Turn", f"{TURN} Create space 9000.")
    cut_off(live, at(live, "gamestate"), "sync")
    finish_in_own_style(live)
    live.run("sync")
    assert wheel(live) == 9


def finish_in_own_style(live):
    above, end, below = live.text("gamestate").rpartition("|}")
    text = f"{above}|-\n| 9000 || Blank || {{}} || -\n{end}{below}"
    live.save("gamestate", text.replace("Rotation: 8", "Rotation: 9"), "Keeper")


def test_a_done_ruling_in_the_file_does_not_outlive_the_undo(game):
    ruling = '[[ruling]]\nproposal = "Song"\nsentence = "Give everyone a hat."\nverdict = "done"'
    (game.folder / "rulings.toml").write_text(ruling)
    game.enqueue("Song", f"Give everyone a hat. {SPIN}")
    game.do("apply", "Song")
    assert game.do("undo", "Song").output["todos"]
    done = game.run("apply", "Song", "--yes")
    assert done.status == 1 or done.output["todos"] or done.codes


def test_undo_of_a_removed_column_minds_a_row_added_by_hand(game):
    game.enact("Terse", 'Remove the Description column from the table in "Garbage".')
    game.edit("ruleset", "|}", "|-\n|Old Boot\n|4\n|}")
    before = game.state
    game.run("undo", "Terse", "--yes")
    assert game.state == before or "|Old Boot\n|4\n" not in game.text("ruleset")


def test_undo_of_a_deletion_that_was_put_back_by_hand(game):
    game.enact("Less", 'Remove "Geyser" from the list in "Hazard".')
    game.edit("ruleset", "* Thin Ice", "* Thin Ice\n* Geyser")
    game.run("undo", "Less", "--yes")
    assert game.text("ruleset").count("* Geyser") == 1


def test_repeating_the_undo_of_a_half_made_phase_leaves_the_one_before(live):
    def is_closing(request):
        return ": withdrawn" in request.fields.get("summary", "")

    live.do("phase", "I")
    live.do("apply", "Hell")
    cut_off(live, at(live, "gamestate"), "phase", "II", "--yes")
    cut_off(live, is_closing, "undo", "phase", "--yes")
    live.do("sync")
    assert saved(live.run("undo", "phase", "--yes")) == []


def test_undo_minds_a_later_escape(game):
    game.do("apply", "Hell")
    game.enact("Exit", 'In rule Hell, replace "gains space 1" with "gains space 5".')
    game.do("escape", 666203, 666705)
    assert "undo-conflict" in game.run("undo", "Exit", "--yes").codes


def test_a_phases_to_do_is_to_be_taken_back_after_its_undo(game):
    rule = "== Pay ==\nWhen a phase begins, each player gains 1 Crystal.\n\n"
    game.edit("ruleset", "== Winning ==", f"{rule}== Winning ==")
    assert game.do("phase", "I").output["todos"]
    assert game.do("undo", "I").output["todos"]


def test_record_only_leaves_an_undone_namesake_where_it_is(game):
    game.enqueue("Spin", SPIN)
    game.do("sync")
    game.do("undo", "Spin")
    game.edit("proposals", SHELF, f"{SHELF}\n== Spin ==\n{SPIN.replace('1', '2')}\n")
    game.edit("gamestate", "Rotation: 8", "Rotation: 10")
    game.run("apply", "Spin", "--record-only", "--yes")
    assert SPIN not in game.shelf("Implemented Proposals")


def test_a_late_first_save_does_not_start_an_entry_that_was_taken_out(live):
    live.enact("Longer", AMEND)
    live.enqueue("Spin", SPIN)
    late = cut_off(live, at(live, "log"), "sync")
    live.edit("proposals", f"== Spin ==\n{SPIN}\n\n", "", "Keeper")
    late.forward()
    live.run("sync")
    assert wheel(live) == 8
