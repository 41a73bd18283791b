"""The unattended job, on a wiki that anyone can edit."""

import re
from concurrent.futures import ThreadPoolExecutor
from subprocess import run as run_process
from sys import executable

import pytest

from tests.support.proxy import Request
from wikicompile.workflow.log import Log, Record

# Applied twice, this would show in both pages.
TURN = 'Increase the Wheel Rotation by 1. In rule Winning, replace "The first" with "Any".'
AMEND = 'In rule Winning, replace "10 Crystals" with "12 Crystals".'
VAGUE = "Give everyone a hat."


def assert_turned_once(live):
    assert "Wheel Rotation: 9" in live.text("gamestate")
    assert "Any player to own" in live.text("ruleset")
    assert live.text("proposals").count("== Turn ==") == 1
    assert "== Turn ==" in live.shelf("Implemented Proposals")
    assert "In progress" not in live.text("log")


def test_it_applies_the_queue_in_order_and_no_draft(live):
    live.enqueue("First", AMEND)
    live.enqueue("Second", 'In rule Winning, replace "12 Crystals" with "a dozen Crystals".')
    assert [each["name"] for each in live.do("sync").output["saved"]] == ["First", "Second"]
    assert "a dozen Crystals" in live.text("ruleset")
    assert "Hell" not in live.text("ruleset")
    assert live.shelf("Enacted Proposals").strip() == ""


def test_with_nothing_to_do_it_makes_one_request(live):
    live.enqueue("Turn", TURN)
    live.do("sync")
    live.proxy.reset()
    assert live.do("sync").codes == []
    assert len(live.proxy.requests) == 1


def test_a_blocked_entry_stops_it_and_is_noted_once_until_a_laptop_rules(live):
    live.enqueue("Hats", f"{AMEND} {VAGUE}")
    live.enqueue("Turn", TURN)
    before = live.state
    first, second = live.run("sync"), live.run("sync")
    assert (first.status, second.status, live.state) == (1, 1, before)
    assert len(live.history("log")) == 1
    assert VAGUE in live.text("log")

    rulings = live.folder / "rulings.toml"
    rulings.write_text(first.output["ledger"][-1]["suggested_ruling"])
    live.do("apply", "Hats", "--rulings-only")
    assert live.state == before
    rulings.unlink()
    live.do("sync")
    assert f"'''To do:''' {VAGUE}" in live.text("log")
    assert_turned_once(live)


def test_a_strangers_entry_is_named_and_the_tools_edits_do_not_vouch_for_it(live):
    live.enqueue("Mine", AMEND, "Player")
    live.enqueue("Turn", TURN)
    for _ in range(2):
        assert "by Player" in live.do("sync").message("unvouched")
    assert "12 Crystals" not in live.text("ruleset")
    assert_turned_once(live)


def test_an_entry_that_a_stranger_altered_stops_the_queue(live):
    live.enqueue("Longer", AMEND)
    live.enqueue("Turn", TURN)
    live.edit("proposals", "12 Crystals", "2 Crystals", "Player")
    live.edit("proposals", "Draft your", "Write your", "Keeper")
    done = live.run("sync")
    assert (done.status, done.errors, live.proxy.edited) == (1, ["unvouched"], [])
    live.edit("proposals", '"2 Crystals', '"12 Crystals', "Keeper")
    live.do("sync")
    assert "12 Crystals" in live.text("ruleset")


def test_a_stranger_cannot_reorder_the_queue(live):
    live.enqueue("A", AMEND)
    live.enqueue("B", TURN)
    a, b = f"== A ==\n{AMEND}\n\n", f"== B ==\n{TURN}\n\n"
    live.edit("proposals", a + b, b + a, "Player")
    assert live.run("sync").errors == ["unvouched"]
    live.edit("proposals", b + a, a + b, "Keeper")
    assert [each["name"] for each in live.do("sync").output["saved"]] == ["A", "B"]


def test_only_a_keeper_brings_back_what_was_undone(live):
    live.enqueue("Turn", TURN)
    queued = live.text("proposals")
    live.do("sync")
    live.do("undo", "Turn")
    live.save("proposals", queued, "Player")
    assert live.do("sync").codes == ["unvouched"]
    live.edit("proposals", f"== Turn ==\n{TURN}\n\n", "", "Keeper")
    live.enqueue("Turn", TURN)
    live.do("sync")
    assert_turned_once(live)


def test_forged_records_and_rulings_do_not_count(live):
    live.enqueue("Hats", VAGUE)
    ruling = {"sentence": VAGUE, "verdict": "read-as", "instruction": AMEND}
    forged = Log(None, (Record("ruling", "Hats", id="1", state="done", rulings=(ruling,)),))
    live.wiki.save(live.titles["log"], forged.page(), "Player", "Rule on it (wikicompile 0000000a)")
    live.edit("log", "What the", "All that the", "Keeper")
    assert live.run("sync").errors == ["untrusted-log"]
    live.save("log", "Cleared.", "Keeper")
    assert live.run("sync").errors == ["unread"]
    assert "12 Crystals" not in live.text("ruleset")


def test_a_blanked_log_is_not_forgotten(live):
    proposal = live.proposal("Spin", "Increase the Wheel Rotation by 1.")
    live.do("apply", proposal)
    live.save("log", "lol", "Player")
    assert "already-applied" in live.do("apply", proposal).codes
    assert "Wheel Rotation: 9" in live.text("gamestate")


def test_a_folders_log_can_be_pasted_onto_the_wiki(live, game):
    game.do("apply", "Hell", "--record-only")
    live.save("log", game.text("log"), "Keeper")
    assert live.do("apply", "Hell").codes == ["already-applied"]


def test_an_entry_that_the_log_has_is_only_filed(live):
    live.enact("Turn", TURN)
    live.enqueue("Turn", TURN)
    live.do("sync")
    assert_turned_once(live)


def test_the_headings_are_configurable(live):
    with (live.folder / "wikicompile.toml").open("a") as file:
        file.write('[headings]\nenacted = "Passed"\nimplemented = "Done"\n')
    assert live.do("sync").codes == ["missing-page"]
    live.edit("proposals", "= Enacted Proposals =", f"= passed =\n== Longer ==\n{AMEND}", "Keeper")
    live.do("sync")
    assert "== Longer ==" in live.shelf("Done")


# An edit to the same line conflicts. One to another line is merged by the server.
RIVALS = {
    "conflict": ("ruleset", "10 Crystals wins", "11 Crystals wins"),
    "merge": ("ruleset", "two phases", "2 phases"),
    "conflict on the second page": ("gamestate", "Wheel Rotation: 8", "'''Wheel Rotation''': 8"),
    "merge on the second page": ("gamestate", "Player A || 14", "Player A || 15"),
}


@pytest.mark.parametrize("user", ["Player", "Keeper"])
@pytest.mark.parametrize(("role", "old", "new"), RIVALS.values(), ids=RIVALS)
def test_apply_never_overwrites_an_edit_made_after_the_plan(live, role, old, new, user):
    expected = {"ruleset": live.text("ruleset"), "gamestate": live.text("gamestate")}
    expected[role] = expected[role].replace(old, new)
    live.proxy.before(lambda r: r.edits(live.titles[role]), lambda: live.edit(role, old, new, user))
    done = live.run("apply", live.proposal("Turn", TURN), "--yes")
    assert (done.status, done.errors) == (3, ["changed"])
    assert live.state == tuple(expected.values())
    assert "Withdrawn" in live.text("log")


def test_an_edit_while_the_keeper_reads_the_plan_stops_apply_before_any_save(live):
    rival = RIVALS["merge"]
    live.proxy.before(lambda request: request.action == "login", lambda: live.edit(*rival))
    assert live.run("apply", "Hell", "--yes").status == 3
    assert live.proxy.edited == []


@pytest.mark.parametrize(
    ("role", "old", "new"),
    [
        RIVALS["conflict"],
        RIVALS["merge on the second page"],
        ("proposals", "Draft your", "Write your"),
        ("proposals", "= Implemented Proposals =\n", "= Implemented Proposals =\nOld ones.\n"),
    ],
)
def test_sync_plans_again(live, role, old, new):
    live.enqueue("Turn", TURN)
    live.proxy.before(lambda r: r.edits(live.titles[role]), lambda: live.edit(role, old, new))
    live.do("sync")
    assert new in live.text(role)
    assert_turned_once(live)


@pytest.mark.parametrize("is_served", [False, True], ids=["request lost", "reply lost"])
@pytest.mark.parametrize("save", range(5))
def test_cut_off_at_any_save_the_next_run_finishes(live, save, is_served):
    """A cut at a read leaves the wiki as the save before it did."""

    def cut(request):
        if is_served:
            request.forward()

    live.enqueue("Turn", TURN)
    live.proxy.once(lambda request: len(live.proxy.edited) == save + 1, cut)
    assert live.run("sync").status == 3
    assert [path.name for path in live.folder.iterdir()] == ["wikicompile.toml"]
    live.do("sync")
    assert_turned_once(live)
    assert [len(live.history(role)) for role in ("ruleset", "gamestate")] == [2, 2]


@pytest.mark.parametrize("role", ["ruleset", "gamestate"])
def test_a_half_made_change_survives_later_edits(live, role):
    live.enqueue("Turn", TURN)
    live.proxy.once(lambda request: request.edits(live.titles["gamestate"]), lambda request: None)
    assert live.run("sync").status == 3
    assert "resumed" in live.run("check").codes
    _, old, new = RIVALS["merge" if role == "ruleset" else "merge on the second page"]
    live.edit(role, old, new)
    live.do("sync")
    assert new in live.text(role)
    assert_turned_once(live)


@pytest.mark.parametrize("save", range(5))
def test_a_second_job_that_overtakes_at_any_save_applies_it_once(live, save):
    def second_job():
        live.proxy.handle = Request.forward
        statuses.append(sync_process(live))

    statuses = []
    live.enqueue("Turn", TURN)
    live.proxy.before(lambda request: len(live.proxy.edited) == save + 1, second_job)
    live.do("sync")
    assert statuses == [0]
    assert_turned_once(live)
    assert len(re.findall("== Turn: ", live.text("log"))) == 1


def test_two_jobs_at_once(live):
    live.enqueue("Turn", TURN)
    live.enqueue("Longer", AMEND)
    with ThreadPoolExecutor() as pool:
        assert set(pool.map(sync_process, [live, live])) <= {0, 3}
    live.do("sync")
    assert_turned_once(live)


def sync_process(live):
    command = [executable, "-m", "wikicompile", "-C", live.folder, "sync"]
    return run_process(command, capture_output=True).returncode
