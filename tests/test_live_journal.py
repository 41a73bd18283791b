"""Late saves and half-made changes, on a real MediaWiki."""

import pytest

from tests.test_live_sync import RIVALS, TURN, assert_turned_once, sync_process


def cut_off(live, wanted, *arguments):
    """Runs a command up to a request, which is held back and returned."""
    held = []
    live.proxy.once(wanted, held.append)
    assert live.run(*arguments).status == 3
    return held[0]


def at(live, role):
    return lambda request: request.edits(live.titles[role])


def is_withdrawal(request):
    return request.fields.get("summary", "").startswith("Withdraw")


def test_a_withdrawal_that_arrives_after_the_change_was_made_again(live):
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "gamestate"), "sync")
    live.edit(*RIVALS["merge on the second page"])
    late = cut_off(live, is_withdrawal, "sync")
    live.do("sync")
    late.forward()
    assert "Any player" not in live.text("ruleset")
    assert "taken back" in live.do("sync").message("resumed")
    assert_turned_once(live)


def test_the_job_whose_save_was_late_takes_it_back_itself(live):
    def meanwhile():
        assert sync_process(live) == 0

    live.enqueue("Turn", TURN)
    live.enqueue("Back", "Decrease the Wheel Rotation by 1.")
    live.proxy.before(at(live, "gamestate"), meanwhile)
    live.do("sync")
    assert "Wheel Rotation: 8" in live.text("gamestate")
    assert "Any player" in live.text("ruleset")
    assert "Withdrawn" not in live.text("log")


@pytest.fixture
def late_turn(live):
    """The wheel has been turned and put back, and a killed job's save has turned it again."""
    live.enqueue("Turn", TURN)
    late = cut_off(live, at(live, "gamestate"), "sync")
    live.do("sync")
    live.edit("gamestate", "Rotation: 9", "Rotation: 8")
    late.forward()
    return live


def test_a_late_save_is_found_under_later_edits(late_turn):
    late_turn.edit(*RIVALS["merge on the second page"])
    late_turn.do("sync")
    assert "Wheel Rotation: 8" in late_turn.text("gamestate")
    assert "Player A || 15" in late_turn.text("gamestate")


def test_a_late_save_that_was_built_on_waits_for_a_keeper(late_turn):
    name = f"revision {late_turn.history('gamestate')[0]['revid']}"
    late_turn.edit("gamestate", "Rotation: 9", "Rotation: 12")
    assert name in late_turn.run("sync").message("undo-conflict")
    late_turn.do("undo", name, "--record-only")
    assert late_turn.do("sync").codes == []
    assert "Wheel Rotation: 12" in late_turn.text("gamestate")


@pytest.mark.parametrize("is_served", [False, True])
@pytest.mark.parametrize("save", range(5))
def test_an_interrupted_undo_is_finished_by_repeating_it(live, save, is_served):
    before = live.state
    live.enqueue("Turn", TURN)
    live.do("sync")
    live.proxy.reset()
    request = cut_off(live, lambda _: len(live.proxy.edited) == save + 1, "undo", "Turn", "--yes")
    if is_served:
        request.forward()
    assert live.run("undo", "Turn", "--yes").errors == ["not-in-log"] * (is_served and save == 4)
    assert live.state == before
    assert "== Turn ==" in live.shelf("Reverted Proposals")


@pytest.mark.parametrize("is_finished_meanwhile", [False, True])
def test_repeating_the_undo_of_a_phase_leaves_the_one_before(live, is_finished_meanwhile):
    live.do("apply", "Hell")
    live.do("phase", "I")
    live.enact("Way out", "Let space 0 succeed space 666001.")
    live.do("phase", "II")
    cut_off(live, at(live, "gamestate"), "undo", "phase", "--yes")
    if is_finished_meanwhile:
        live.do("sync")
    assert live.run("undo", "phase", "--yes").errors == ["not-in-log"] * is_finished_meanwhile
    assert live.do("phase", "I").codes == ["already-applied"]


@pytest.mark.parametrize("user", ["Keeper", "Player"])
def test_the_first_half_is_reverted(live, user):
    before = live.state
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "gamestate"), "sync")
    live.save("ruleset", before[0], user)
    assert f"{user} reverted" in live.do("sync").message("resumed")
    if user == "Keeper":
        assert live.state == before
        assert "== Turn ==" in live.shelf("Reverted Proposals")
    else:
        assert_turned_once(live)


def test_a_keeper_makes_the_second_half_by_hand(live):
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "gamestate"), "sync")
    live.edit("gamestate", "Rotation: 8", "Rotation: 9", "Keeper")
    live.do("sync")
    assert_turned_once(live)


@pytest.mark.parametrize("role", ["ruleset", "gamestate", "proposals"])
def test_undo_takes_a_half_made_proposal_out_of_the_queue(live, role):
    before = live.state
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, role), "sync").forward()
    live.do("undo", "Turn")
    assert live.do("sync").output["saved"] == []
    assert live.state == before
    assert "== Turn ==" in live.shelf("Reverted Proposals")


def test_a_half_that_cannot_be_withdrawn_is_left_to_a_keeper(live):
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "gamestate"), "sync")
    live.edit("ruleset", "Any player", "No player")
    live.edit(*RIVALS["merge on the second page"])
    for _ in range(2):
        assert live.run("sync").errors == ["undo-conflict"]
    live.do("undo", "Turn", "--record-only")
    assert live.do("sync").output["saved"] == []
    assert "No player" in live.text("ruleset")


def test_a_hidden_summary_does_not_hide_the_first_half(live):
    live.enqueue("Turn", TURN)
    cut_off(live, at(live, "gamestate"), "sync")
    live.hide("ruleset", live.history("ruleset")[0]["revid"], "comment")
    live.do("sync")
    assert_turned_once(live)
    assert len(live.history("ruleset")) == 2


def test_sync_holds_a_proposal_that_leaves_an_error(live):
    before = live.state
    live.enqueue("Gap", 'In rule Geyser, replace "space 0" with "space 9999".')
    for _ in range(2):
        assert live.run("sync").errors == ["missing-space", "held"]
    assert (live.state, len(live.history("log"))) == (before, 1)
    assert "missing-space" in live.run("apply", "Gap").message("unconfirmed")
    live.do("apply", "Gap")
    assert "space 9999" in live.text("ruleset")


def test_a_ruling_that_is_changed_and_changed_back(live):
    def rule(number):
        instruction = f"Set the Wheel Rotation to {number}."
        ruling = f'sentence = "Spin it."\nverdict = "read-as"\ninstruction = "{instruction}"\n'
        (live.folder / "rulings.toml").write_text(f"[[ruling]]\n{ruling}")
        live.do("apply", "Spin", "--rulings-only")

    live.enqueue("Spin", "Spin it.")
    for number in (1, 2, 1):
        rule(number)
    live.do("sync")
    assert "Wheel Rotation: 1" in live.text("gamestate")
