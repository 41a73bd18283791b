"""Whose word counts, on a real MediaWiki that anyone can edit."""

import pytest

from tests.test_live_sync import AMEND, TURN, assert_turned_once

A, B = f"== A ==\n{AMEND}\n\n", f"== Turn ==\n{TURN}\n\n"
QUEUE = "= Enacted Proposals ="


def saved(done):
    return [each["name"] for each in done.output.get("saved", [])]


@pytest.mark.parametrize("role", ["log", "ruleset", "gamestate", "proposals"])
def test_a_strangers_redirect_is_not_followed(live, role):
    live.enact("Longer", AMEND)
    live.enqueue("Turn", TURN)
    text, elsewhere = live.text(role), f"{live.prefix}/Elsewhere"
    live.wiki.save(elsewhere, text, "Player")
    live.save(role, f"#REDIRECT [[{elsewhere}]]", "Player")
    live.proxy.reset()
    assert (live.run("sync").errors, live.proxy.edited) == (["tampered"], [])
    live.roll_back(role)
    live.do("sync")
    assert_turned_once(live)
    assert len(live.wiki.history(elsewhere)) == 1


def test_a_keepers_redirect_and_anybodys_move_are_followed(live):
    laws = f"{live.prefix}/Laws"
    live.wiki.save(laws, live.text("ruleset"))
    live.save("ruleset", f"#REDIRECT [[{laws}]]", "Keeper")
    live.enact("Longer", AMEND)
    live.wiki.act(
        "Player", action="move", to=f"{live.prefix}/Diary", **{"from": live.titles["log"]}
    )
    assert live.enact("Longer", AMEND).codes == ["already-applied"]
    assert "12 Crystals" in live.wiki.text(laws)


@pytest.mark.parametrize("is_recreated", [False, True])
def test_a_deleted_log_is_no_empty_log(live, is_recreated):
    proposal = live.proposal("Spin", "Increase the Wheel Rotation by 1.")
    live.do("apply", proposal)
    live.wiki.act("Admin", action="delete", title=live.titles["log"])
    if is_recreated:
        live.save("log", "Hello.", "Player")
    assert live.run("apply", proposal, "--yes").errors == ["tampered"]
    assert "Wheel Rotation: 9" in live.text("gamestate")
    live.save("log", "A new start.", "Keeper")
    live.enact("Longer", AMEND)


@pytest.mark.parametrize(
    ("role", "text"),
    [("gamestate", ""), ("gamestate", "lol"), ("gamestate", None), ("ruleset", "")],
)
def test_an_emptied_page_is_no_new_game(live, role, text):
    live.enqueue("New", 'Create space 9000. Create a rule called Hats: "Wear one."')
    if text is None:
        live.wiki.act("Admin", action="delete", title=live.titles[role])
    else:
        live.save(role, text, "Player")
    assert (live.run("sync").errors, live.proxy.edited) == (["tampered"], [])
    assert "tampered" in live.run("check").codes


def test_rolling_back_vandalism_vouches_for_nothing_and_loses_nothing(live):
    live.enqueue("Mine", AMEND, "Player")
    live.enqueue("Turn", TURN)
    live.save("proposals", "lol", "Player")
    live.roll_back("proposals")
    assert saved(live.do("sync")) == ["Turn"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("== Mine ==", "==Mine=="),
        ("In rule Winning,", "In  rule Winning,"),
        ("__NOTOC__", "__NOTOC__\n\n== Later ==\n[Nothing in it is of note.]"),
        ("__NOTOC__", "__NOTOC__\n\n=== Notes ===\n[Nothing in it is of note.]"),
    ],
)
def test_only_its_words_vouch_for_a_strangers_entry(live, old, new):
    live.save("proposals", QUEUE, "Keeper")
    live.save("proposals", f"{QUEUE}\n== Mine ==\n{AMEND}\n__NOTOC__", "Player")
    live.edit("proposals", old, new, "Keeper")
    assert "by Player" in live.do("sync").message("unvouched")
    assert "12 Crystals" not in live.text("ruleset")
    live.edit("proposals", "12 Crystals", "13 Crystals", "Keeper")
    live.do("sync")
    assert "13 Crystals" in live.text("ruleset")


@pytest.mark.parametrize("new", ["", A.replace("== A", "== Z")], ids=["deleted", "renamed"])
@pytest.mark.parametrize("is_before_the_next", [False, True])
def test_the_queue_stops_at_an_entry_that_a_stranger_took_out(live, new, is_before_the_next):
    deeds = [lambda: live.enqueue("Turn", TURN), lambda: live.edit("proposals", A, new, "Player")]
    live.enqueue("A", AMEND)
    for deed in deeds[:: -1 if is_before_the_next else 1]:
        deed()
    assert (live.run("sync").errors, live.proxy.edited) == (["unvouched"], [])
    live.edit("proposals", new + B, A + B, "Keeper")
    assert saved(live.do("sync")) == ["A", "Turn"]


def test_a_keeper_may_take_an_entry_out(live):
    live.enqueue("A", AMEND)
    live.enqueue("Turn", TURN)
    live.edit("proposals", A, "", "Keeper")
    assert saved(live.do("sync")) == ["Turn"]


def test_a_swap_during_a_run_stops_it(live):
    live.enqueue("First", "Create space 9000.")
    live.enqueue("A", AMEND)
    live.enqueue("Turn", TURN)
    live.proxy.before(
        lambda request: request.edits(live.titles["gamestate"]),
        lambda: live.edit("proposals", A + B, B + A, "Player"),
    )
    done = live.run("sync")
    assert (done.errors, saved(done)) == (["unvouched"], ["First"])


def test_an_unrelated_hidden_revision_changes_nothing(live):
    live.enqueue("A", AMEND)
    rude = live.edit("proposals", "Draft your", "Rude words", "Player")
    live.edit("proposals", "Rude words", "Draft your", "Keeper")
    live.enqueue("Turn", TURN)
    live.hide("proposals", rude, "content|comment|user")
    assert saved(live.do("sync")) == ["A", "Turn"]


def test_an_entry_that_a_hidden_revision_may_have_brought_stops_the_queue(live):
    rude = live.edit("proposals", "Draft your", "Rude words", "Player")
    live.enqueue("A", AMEND)
    live.enqueue("Turn", TURN)
    live.hide("proposals", rude, "content")
    assert (live.run("sync").errors, live.proxy.edited) == (["unvouched"], [])


@pytest.mark.parametrize("user", ["Keeper", "Player"])
def test_a_heading_at_the_queues_own_level_is_reported(live, user):
    live.enqueue("A", AMEND)
    live.enqueue("Turn", TURN)
    live.edit("proposals", A, f"= Oops =\n{A}", user)
    assert "“Oops”" in live.run("sync").message("held")


@pytest.mark.parametrize("what", ["comment", "content|comment|user"])
def test_hidden_revisions_of_the_log(live, what):
    proposal = live.proposal("Spin", "Increase the Wheel Rotation by 1.")
    live.do("apply", proposal)
    revisions = [each["revid"] for each in live.history("log")]
    if "content" in what:  # the wiki does not hide that of the latest
        live.edit("log", "What the", "All that the", "Keeper")
    for revision in revisions:
        live.hide("log", revision, what)
    assert live.do("apply", proposal).codes == ["already-applied"]
    live.enact("Longer", AMEND)


def test_a_job_that_does_not_know_a_keeper_stops(live):
    live.enact("Longer", AMEND)
    live.enqueue("Turn", TURN, "Admin")
    live.configure(keepers=["Admin"])
    live.proxy.reset()
    done = live.run("sync")
    assert (done.status, done.errors, live.proxy.edited) == (2, ["untrusted-log"], [])
    assert live.run("plan", "Turn").status == 0


def test_the_same_text_waits_until_it_is_meant_twice(live):
    spin = "Increase the Wheel Rotation by 1."
    live.enqueue("Spin", spin)
    live.enqueue("Spin again", spin)
    assert live.run("sync").errors == ["same-text"]
    live.do("apply", "Spin again", "--again")
    live.enqueue("", spin)
    assert live.run("sync").errors == ["held"]
    assert "Wheel Rotation: 10" in live.text("gamestate")
