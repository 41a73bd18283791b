"""`undo`, and the patches that it rests on."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wikicompile.history.packing import pack
from wikicompile.history.patch import inverse, make_patch, patched, unpacked

PIECES = ["== A ==\n", "=== B ===\n", "== C ==\n", "{|\n", "|-\n", "|a\n", "|b||c\n", "|}\n"]
PIECES += ["word ", "\n", "<!--", "-->", "[[Category:X]]", " "]
pages = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(pages, pages)
def test_a_patch_goes_both_ways_exactly(before, after):
    patch = unpacked(pack(make_patch(before, after)))
    assert patched(before, patch) == after
    assert patched(after, inverse(patch)) == before


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("order", [("Hell", "Skill Upgrades"), ("Skill Upgrades", "Hell")])
def test_undoing_in_any_order_restores_every_byte(game, order, newline):
    for role in ("ruleset", "gamestate"):
        game.save(role, game.text(role).replace("\n", newline))
    before = game.state
    game.do("apply", "Hell", "Skill Upgrades")
    for name in order:
        game.do("undo", name)
    assert game.state == before
    assert game.run("undo", "Hell", "--yes").errors == ["not-in-log"]


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ('In Movement, replace "2d4" with "3d4".', 'In Movement, replace "Once" with "Twice".'),
        ("Repeal rule Rules.", 'Add a subrule to Time called Days: "Seven."'),
        ("Repeal rule Phases.", 'Create a rule called Days: "Seven."'),
        ("Move rule Winning before rule Time.", "Make space 3 a Geyser space."),
        ("Rename rule Winning to Victory.", 'Append "So there." to rule Movement.'),
        ("Make space 3 a Geyser space.", "Let space 7 succeed space 3."),
        ("Destroy space 217.", "Set the Wheel Rotation to 5."),
    ],
)
def test_a_later_unrelated_change_stays(game, first, later):
    game.enact("Alone", later)
    expected = game.state
    game.do("undo", "Alone")
    game.enact("First", first)
    game.enact("Later", later)
    game.do("undo", "First")
    assert game.state == expected


@pytest.mark.parametrize(
    ("later", "why"),
    [
        ('In rule Curse, replace "cannot win" with "cannot lose".', "by “Later”"),
        ('Add a subrule to Curse called Cure: "None."', "Cure"),
        ("Make space 5 a Hell Portal space.", "depend"),
        ("Let space 666000 succeed space 5.", "depend"),
        ("Make space 666001 a Geyser space.", "space 666001"),
        ('Append "See [[#Curse]]." to rule Winning.', "depend"),
        ('If "Hell" has been enacted, repeal rule Phases.', "because of"),
    ],
)
def test_it_refuses_where_a_later_change_conflicts_or_depends(game, later, why):
    game.do("apply", "Hell")
    game.enact("Later", later)
    before = game.state
    assert why in game.run("undo", "Hell", "--yes").message("undo-conflict")
    assert game.state == before


def test_what_was_done_by_hand_is_undone_by_hand(game):
    game.do("apply", "Hell", "--record-only")
    assert game.run("undo", "Hell", "--yes").errors == ["undo-conflict"]
    game.do("undo", "Hell", "--record-only")
    game.do("apply", "Hell")
    assert "Gates of Hell" in game.text("ruleset")


def test_a_gamestate_that_the_proposal_made_goes_with_it(game):
    (game.folder / "gamestate.wiki").unlink()
    game.enact("First", "Create space 0.")
    game.do("undo", "First")
    assert game.text("gamestate") is None
