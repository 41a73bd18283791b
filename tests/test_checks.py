"""`check`, the findings in a plan, and `route`."""

import pytest

from tests.support.games import FolderGame

HELLS_FLAWS = {"unreachable", "severed-by-phase", "outside-claim", "dead-end"}


def spaces_of(run, code):
    return [each["spaces"] for each in run.output["diagnostics"] if each["code"] == code]


def test_the_example_is_sound(game):
    assert game.run("check") == (0, {"ok": True, "diagnostics": []})


@pytest.mark.parametrize("is_applied", [False, True])
def test_hells_four_flaws(game, is_applied):
    if is_applied:
        game.do("apply", "Hell")
    found = game.run("check", *["Hell"] * (not is_applied))
    assert (found.status, set(found.codes)) == (0, HELLS_FLAWS | {"unused-type"})
    assert "100 spaces, all of Hell" in found.message("unreachable")
    assert "no space is a Hell Portal" in found.message("unreachable")
    assert "10 edges" in found.message("severed-by-phase")
    for code in HELLS_FLAWS - {"unreachable"}:
        assert spaces_of(found, code) == [[667000]]


def test_the_real_hell_has_them_too(game, example):
    real = example.parents[2] / "shared" / "cycle15" / "hell.wiki"
    if not real.exists():
        pytest.skip("the real proposals are other people's words, and not in this repository")
    assert set(game.run("check", real).codes) >= HELLS_FLAWS


def test_a_plan_shows_only_what_it_adds(game):
    game.do("apply", "Hell")
    assert game.run("plan", "Skill Upgrades").codes == []
    more = game.run("plan", game.proposal("More", "Create space 666010."))
    assert more.status == 0
    assert spaces_of(more, "unreachable") == spaces_of(more, "dead-end") == [[666010]]
    assert "“Hell”" in more.message("foreign-claim")


def test_a_portal_opens_the_way(game):
    game.do("apply", "Hell")
    game.enact("Gate", "Make space 5 a Hell Portal space.")
    assert "unreachable" not in game.run("check").codes
    way = game.run("route", 3, 666101).output
    assert (way["route"][:4], way["steps"]) == ([3, 4, 5, 666000], 4)
    assert way["portals"] == [{"source": 5, "target": 666000, "portal": "Hell Portal"}]
    assert game.run("route", 666909, 0).output["route"] == [666909, 667000, 0]


def test_route_says_why_there_is_none(game):
    game.do("apply", "Hell")
    assert "no space is a Hell Portal" in game.run("route", -209, 666500).message("no-route")
    game.do("phase", "I")
    assert "until an escape" in game.run("route", 666500, 0).message("no-route")
    assert game.run("route", 0, 12345).errors == ["missing-space"]


def test_a_loop_with_no_way_back(game):
    text = (
        "Create spaces 500 through 502. Make a loop from 500 to 502. Let space 500 succeed space 3."
    )
    found = game.run("check", game.proposal("Trap", text))
    assert spaces_of(found, "no-return") == spaces_of(found, "outside-claim") == [[500, 501, 502]]


@pytest.mark.parametrize(
    ("role", "old", "new", "code", "status"),
    [
        ("gamestate", "{-214, -209}", "{-214, -209, 999}", "missing-successor", 1),
        ("gamestate", "Player A || 14", "Player A || 999", "stranded-player", 1),
        ("gamestate", "|Crystal Beam", "|Crystal Bean", "undefined-type", 1),
        ("gamestate", "Pseudo-type: Blank", "Pseudo-type: Crystal", "stray-pseudo-type", 1),
        ("gamestate", "Pseudo-type: Blank", "Pseudo-type: ?", "stray-pseudo-type", 0),
        ("ruleset", "* Geyser", "* Geyser\n* Lava", "undefined-type", 1),
        ("ruleset", "sent to space 0", "sent to space 999", "missing-space", 1),
        ("ruleset", "It does nothing.", '"Bog" is a type of space.', "unused-type", 0),
        ("ruleset", "=== Garbage ===", "=== Rubbish ===", "dangling-reference", 0),
        ("ruleset", "Crystals wins", 'Crystals wins by rule "Glory"', "dangling-reference", 0),
        ("proposals", "666000 - 666999", "a few", "outside-claim", 0),
    ],
)
def test_a_slip_by_hand(game, role, old, new, code, status):
    game.edit(role, old, new)
    found = game.run("check")
    assert (found.status, found.codes) == (status, [code])


@pytest.mark.parametrize(
    ("one", "other", "why"),
    [
        ("Create space 900.", "Create spaces 899 through 901.", "both create 900"),
        ("Repeal rule Winning.", 'Append "Twice." to rule Winning.', "is blocked"),
        ("Make space 3 a Geyser space.", "Make space 3 a Thin Ice space.", "order decides"),
        ("Repeal rule Phases.", 'Add a subrule to Phases called Days: "Seven."', "is blocked"),
        ('Add "Crystal" to the list in Hazard.', 'Add "Blank" to the list in Hazard.', None),
        ("Let space 5 succeed space 3.", "Let space 7 succeed space 3.", None),
    ],
)
def test_drafts_that_collide(game, one, other, why):
    game.edit("proposals", "= Drafts =", f"= Drafts =\n== One ==\n{one}\n== Other ==\n{other}")
    found = game.run("check")
    assert found.codes == ["draft-collision"] * bool(why)
    assert why is None or why in found.message("draft-collision")


def test_a_game_with_no_board_has_nothing_to_find(tmp_path):
    (tmp_path / "ruleset.wiki").write_text('== Bog ==\n"Bog" is a type of space.\n')
    assert FolderGame(tmp_path).run("check").codes == []
