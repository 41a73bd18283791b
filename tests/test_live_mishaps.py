"""Unlucky but ordinary sequences of edits, by keepers, players and administrators."""

import re

import pytest

from tests.support.mediawiki import PASSWORD
from tests.test_live_journal import at, cut_off, is_withdrawal
from tests.test_live_sync import AMEND, RIVALS, TURN

SPIN = "Increase the Wheel Rotation by 1."
HATS = 'Create a rule called Hats: "Wear one."'
A, B = f"== A ==\n{AMEND}\n\n", f"== Turn ==\n{TURN}\n\n"


def saved(done):
    return [each["name"] for each in done.output.get("saved", [])]


def wheel(game):
    return int(game.text("gamestate").split("Wheel Rotation: ")[1].split()[0])


def protect(live, role):
    live.wiki.act(
        "Admin", action="protect", title=live.titles[role], protections="edit=autoconfirmed"
    )


def move(live, role, to):
    live.wiki.act("Admin", action="move", to=to, **{"from": live.titles[role]})


def shop(cost, stock):
    return (
        f"== Shop ==\n{{|\n!Item\n!Stock\n!Cost\n!Note\n|-\n|Rope\n|{stock}\n|{cost}\n|Long\n|}}\n"
    )


def test_a_keepers_summary_that_names_the_tool_on_the_ruleset(live):
    live.enact("Spin", SPIN)
    text = live.text("ruleset").replace("10 Crystals", "12 Crystals")
    live.wiki.save(
        live.titles["ruleset"], text, "Keeper", "Longer, by hand (wikicompile was blocked)"
    )
    live.run("sync")
    assert "12 Crystals" in live.text("ruleset")


def test_a_keepers_summary_that_names_the_tool_on_the_queue(live):
    live.enact("Spin", SPIN)
    text = live.text("proposals").replace("= Implemented", A + "= Implemented")
    live.wiki.save(live.titles["proposals"], text, "Keeper", "Enact A (wikicompile will apply it)")
    done = saved(live.run("sync"))
    assert AMEND in live.text("proposals")
    assert done == ["A"]


def test_a_keepers_summary_that_names_the_tool_on_the_log(live):
    live.enact("Spin", SPIN)
    live.wiki.save(
        live.titles["log"],
        "Note.\n" + live.text("log"),
        "Keeper",
        "Note (wikicompile failed on Monday)",
    )
    first = live.run("sync").errors
    live.edit("log", "Note.\n", "", "Keeper")
    assert (first, live.run("sync").errors) == ([], [])


@pytest.mark.parametrize("new", ["", A.replace("12", "99")], ids=["deleted", "altered"])
def test_the_next_run_stops_at_the_same_entry(live, new):
    live.enqueue("First", "Create space 9000.")
    live.enqueue("A", AMEND)
    live.enqueue("Turn", TURN)
    live.edit("proposals", A, new, "Player")
    first = live.run("sync")
    assert (first.errors, saved(first)) == (["unvouched"], ["First"])
    assert saved(live.run("sync")) == []


def test_respacing_does_not_vouch_on_the_second_run(live):
    live.enqueue("Mine", AMEND, "Player")
    live.enqueue("Turn", TURN)
    live.edit("proposals", "In rule Winning,", "In  rule Winning,", "Keeper")
    assert saved(live.do("sync")) == ["Turn"]
    assert saved(live.run("sync")) == []


@pytest.mark.parametrize("deed", ["respace", "rollback"])
def test_an_altered_entry_still_stops_the_queue(live, deed):
    live.enqueue("A", AMEND)
    live.enqueue("Turn", TURN)
    live.edit("proposals", "12 Crystals", "99 Crystals", "Player")
    assert live.run("sync").errors == ["unvouched"]
    if deed == "respace":
        live.edit("proposals", "In rule Winning,", "In  rule Winning,", "Keeper")
    else:
        live.wiki.maintain("createAndPromote", "Vandal", PASSWORD)
        live.edit("proposals", "99 Crystals", "lol Crystals", "Vandal")
        live.roll_back("proposals", "Vandal")
    assert saved(live.run("sync")) == []


def test_a_keepers_reordering_does_not_adopt_a_strangers(live):
    c, d = "== C ==\nCreate space 9000.\n\n", "== D ==\nCreate space 9001.\n\n"
    live.edit("proposals", "= Implemented", A + B + c + d + "= Implemented", "Keeper")
    live.edit("proposals", A + B, B + A, "Player")
    live.edit("proposals", c + d, d + c, "Keeper")
    assert saved(live.run("sync"))[:1] != ["Turn"]


def test_keeper_restores_after_own_accident(live):
    live.enqueue("Mine", AMEND, "Player")
    live.enqueue("Turn", TURN)
    old = live.text("proposals")
    live.edit("proposals", "= Enacted Proposals =", "= Enacted Proposals", "Keeper")
    live.save("proposals", old, "Keeper")
    assert saved(live.run("sync")) == ["Turn"]


def test_the_ruleset_is_moved_and_the_file_names_its_new_title(live):
    file = live.folder / "wikicompile.toml"
    file.write_text(re.sub(r"(?m)^log.*", "", file.read_text()))
    proposal = live.proposal("Spin", SPIN)
    live.do("apply", proposal)
    move(live, "ruleset", f"{live.prefix}/Rules")
    file.write_text(file.read_text().replace("/Ruleset", "/Rules"))
    live.run("apply", proposal, "--yes")
    assert wheel(live) == 9


def test_the_job_still_has_the_rulesets_old_title(live):
    live.enact("Longer", AMEND)
    file = live.folder / "wikicompile.toml"
    jobs = re.sub(r"(?m)^log.*", "", file.read_text())
    move(live, "ruleset", f"{live.prefix}/Rules")
    file.write_text(jobs.replace("/Ruleset", "/Rules"))
    is_saved = live.run("apply", live.proposal("Spin", SPIN), "--yes").status == 0
    file.write_text(jobs)
    live.run("sync")
    assert wheel(live) == 8 + is_saved


def test_a_ruleset_replaced_by_a_vandal_is_no_ruleset(live):
    live.enqueue("Hats", HATS)
    before = live.text("ruleset")
    live.save("ruleset", "lol", "Player")
    live.run("sync")
    live.save("ruleset", before, "Keeper")
    live.do("sync")
    assert "Wear one." in live.text("ruleset")


def test_protecting_a_page_does_not_adopt_a_redirect(live):
    elsewhere = f"{live.prefix}/Elsewhere"
    live.wiki.save(elsewhere, "An essay.", "Player")
    live.enqueue("Hats", HATS)
    live.save("ruleset", f"#REDIRECT [[{elsewhere}]]", "Player")
    protect(live, "ruleset")
    live.run("sync")
    assert live.wiki.text(elsewhere) == "An essay."


def test_protecting_a_page_does_not_adopt_its_blanking(live):
    live.enqueue("New", "Create space 0.")
    live.save("gamestate", "lol", "Player")
    protect(live, "gamestate")
    assert saved(live.run("sync")) == []


def test_undo_keeps_to_its_cell(game):
    game.save("ruleset", shop(cost=1, stock=14))
    (game.folder / "gamestate.wiki").unlink()
    game.enact("Dearer", "In Shop, set the Cost of Rope to 2.")
    game.save("ruleset", shop(cost=3, stock=2))
    game.run("undo", "Dearer", "--yes")
    assert game.text("ruleset") == shop(cost=3, stock=2)


def test_undo_replays_on_the_pages_as_they_were(game):
    game.enact("A", "Make space 5 a Geyser space.")
    game.enact("B", 'If the rule "Phases" exists, make spaces 4 through 6 Geyser spaces.')
    game.edit("ruleset", "=== Phases ===", "=== Turns ===")
    before = game.state
    done = game.run("undo", "A", "--yes")
    assert game.state == before or "undo-conflict" in done.codes


def test_undo_names_a_later_proposal_that_was_applied_by_hand(game):
    game.enact("A", "Make space 5 a Geyser space.")
    game.enact("B", "Make spaces 4 through 6 Geyser spaces.")
    after = game.text("gamestate")
    game.do("undo", "B")
    game.save("gamestate", after)
    game.do("apply", game.proposal("B", "Make spaces 4 through 6 Geyser spaces."), "--record-only")
    done = game.run("undo", "A", "--yes")
    assert game.text("gamestate") == after or "undo-conflict" in done.codes


def test_a_keeper_makes_the_second_half_in_two_edits(live):
    live.enqueue("Turn", TURN + " Make space 220 a Geyser space.")
    cut_off(live, at(live, "gamestate"), "sync")
    live.edit("gamestate", "Rotation: 8", "Rotation: 9", "Keeper")
    live.edit("gamestate", "|220\n|Crystal Beam", "|220\n|Geyser", "Keeper")
    live.run("sync")
    assert wheel(live) == 9


def test_a_keepers_half_by_hand_outlives_a_withdrawal(live):
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "ruleset"), "sync")
    live.edit("gamestate", "Rotation: 8", "Rotation: 9", "Keeper")
    live.edit("ruleset", "A week has", "Each week has", "Player")
    live.run("sync")
    assert wheel(live) == 9


def test_a_player_makes_the_second_half(live):
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "gamestate"), "sync")
    live.edit("gamestate", "Rotation: 8", "Rotation: 9", "Player")
    live.run("sync")
    assert wheel(live) == 9


def test_hidden_landing(live):
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "proposals"), "sync")
    landing = live.history("gamestate")[0]["revid"]
    live.edit(*RIVALS["merge on the second page"])
    live.hide("gamestate", landing, "content|comment|user")
    live.run("sync")
    assert wheel(live) == 9


def test_a_copy_and_redirect_while_half_made(live):
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "proposals"), "sync")
    live.wiki.save(new := f"{live.prefix}/New", live.text("gamestate"))
    live.save("gamestate", f"#REDIRECT [[{new}]]", "Keeper")
    assert live.run("sync").errors == ["undo-conflict"]
    live.titles["gamestate"] = new
    assert wheel(live) == 9


def test_putting_the_named_page_right_withdraws_it_all(live):
    live.enqueue("Turn", TURN)
    late = cut_off(live, at(live, "gamestate"), "sync")
    live.edit(*RIVALS["merge on the second page"])
    late.forward()
    live.edit("ruleset", "Any player", "Every player")
    stuck = live.run("sync")
    assert stuck.errors == ["undo-conflict"]
    live.edit("ruleset", "Every player to", "The first player to", "Keeper")
    live.do("undo", "Turn", "--record-only")
    live.do("sync")
    assert wheel(live) == 8


def test_admin_rolls_back_the_filing_after_undo(live):
    live.enqueue("Turn", TURN, "Admin")
    live.do("sync")
    live.do("undo", "Turn")
    live.roll_back("proposals", "Keeper")
    assert saved(live.run("sync")) == []


def test_an_undone_entry_does_not_return_with_a_rollback(live):
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "gamestate"), "sync")
    live.save("proposals", "lol", "Player")
    live.do("undo", "Turn")
    live.roll_back("proposals")
    assert saved(live.run("sync")) == []


def test_an_entry_pasted_twice_and_undone(live):
    live.enqueue("Turn", TURN)
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "gamestate"), "sync")
    live.do("undo", "Turn")
    assert saved(live.run("sync")) == []


def test_a_keepers_revert_during_a_withdrawal(live):
    before = live.state
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "gamestate"), "sync")
    live.edit(*RIVALS["merge on the second page"])
    cut_off(live, is_withdrawal, "sync")
    live.save("ruleset", before[0], "Keeper")
    assert saved(live.run("sync")) == []


@pytest.mark.parametrize("user", ["Player", "Keeper"])
def test_a_move_in_the_game_is_no_revert(live, user):
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "proposals"), "sync")
    text = (
        live.text("gamestate").replace("Rotation: 9", "Rotation: 8").replace("A || 14", "A || -218")
    )
    live.save("gamestate", text, user)
    live.run("sync")
    assert (wheel(live), "Any player" in live.text("ruleset")) == (8, True)


def test_a_vandal_changes_the_logs_format_number(live):
    live.enact("Spin", SPIN)
    live.edit("log", "format 2", "format 69", "Player")
    live.roll_back("log")
    live.enqueue("A", AMEND)
    assert saved(live.run("sync")) == ["A"]


def test_a_player_takes_their_paste_out_of_the_log_again(live, game):
    game.enact("Other", AMEND)
    live.enact("Spin", SPIN)
    before = live.text("log")
    live.save("log", game.text("log"), "Player")
    live.save("log", before, "Player")
    assert live.run("sync").errors == ["untrusted-log"]
    live.edit("log", "What the", "All that the", "Keeper")
    live.enqueue("A", AMEND)
    assert saved(live.run("sync")) == ["A"]


def test_a_word_is_taken_out_of_the_log_and_its_revisions_are_hidden(live):
    live.enact("Longer", AMEND)
    old = len(live.history("log"))
    live.enact("Rude", SPIN)
    revisions = [each["revid"] for each in live.history("log")[:-old]]
    live.edit("log", "Rude", "Redacted", "Player")
    for revision in revisions:
        live.hide("log", revision, "content")
    live.edit("log", "What the", "All that the", "Keeper")
    live.enqueue("Hats", HATS)
    assert saved(live.run("sync")) == ["Hats"]


def test_hidden_name_on_the_last_log_save(live):
    proposal = live.proposal("Spin", SPIN)
    live.do("apply", proposal)
    for each in live.history("log"):
        live.hide("log", each["revid"], "user")
    assert saved(done := live.run("apply", proposal, "--yes")) == [] and done.status == 0


def test_a_renamed_entry_is_taken_out_and_queued_afresh(live):
    live.enqueue("A", AMEND)
    live.edit("proposals", "== A ==", "== Z ==", "Player")
    assert live.run("sync").errors == ["unvouched"]
    live.edit("proposals", A.replace("== A", "== Z"), "", "Keeper")
    live.enqueue("Z", AMEND)
    assert saved(live.run("sync")) == ["Z"]


def test_a_keeper_rewords_and_moves_in_one_edit(live):
    live.enqueue("A", AMEND)
    live.enqueue("Turn", TURN)
    live.edit("proposals", A + B, B + A.replace("12", "13"), "Keeper")
    assert saved(live.run("sync")) == ["Turn", "A"]


def test_undo_while_a_repeat_is_being_filed(live):
    live.enact("Spin", SPIN)
    live.enqueue("Spin", SPIN)
    cut_off(live, at(live, "proposals"), "sync")
    live.do("undo", "Spin")
    assert wheel(live) == 8


def test_a_done_ruling_does_not_outlive_the_undo(live):
    rulings = live.folder / "rulings.toml"
    rulings.write_text(
        '[[ruling]]\nproposal = "Song"\nsentence = "Give everyone a hat."\nverdict = "done"'
    )
    live.enqueue("Song", f"Give everyone a hat. {SPIN}")
    live.do("apply", "Song")
    rulings.unlink()
    assert live.do("undo", "Song").output["todos"]
    live.enqueue("Song", f"Give everyone a hat. {SPIN}")
    done = live.run("sync")
    assert done.status == 1 or done.output["todos"]


def test_a_save_under_another_log_is_reported_and_not_taken_back(live):
    live.enact("Longer", AMEND)
    log, other = live.titles["log"], f"{live.prefix}/Other log"
    live.wiki.save(other, "A new start.")
    live.configure(log=other)
    live.enact("Spin", SPIN)
    live.configure(log=log)
    assert (live.run("sync").errors, wheel(live)) == (["untrusted-log"], 9)
