"""`undo`, and the patches that it rests on."""

import random
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wikicompile
from tests.support.games import FolderGame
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


def table(*rows):
    return "== Shop ==\n{|\n! Item !! Cost\n" + "".join(f"|-\n| {row}\n" for row in rows) + "|}\n"


@pytest.mark.parametrize("above", ["Rope || 1", "Rope || 5"])
def test_rows_that_share_a_first_cell(game, above):
    game.save("ruleset", table("Rope || 2", "Lamp || 4", "Rope || 3"))
    (game.folder / "gamestate.wiki").unlink()
    game.enact("Dearer", 'In Shop, replace "3" with "5".')
    game.save("ruleset", table(above, "Rope || 2", "Lamp || 4", "Rope || 5"))
    done = game.run("undo", "Dearer", "--yes")
    is_told_apart = above == "Rope || 1"
    assert done.errors == ["undo-conflict"] * (not is_told_apart)
    last = "Rope || 3" if is_told_apart else "Rope || 5"
    assert game.text("ruleset") == table(above, "Rope || 2", "Lamp || 4", last)


def test_a_later_proposal_that_found_its_work_done(game):
    game.enact("A", "Make space 5 a Geyser space.")
    game.enact("B", "Make spaces 4 through 6 Geyser spaces.")
    assert "“B” would have" in game.run("undo", "A", "--yes").message("undo-conflict")


def test_an_emptied_ruleset_stays(game):
    game.save("ruleset", "")
    game.enact("First", 'Create a rule called Hats: "Wear one."')
    game.do("undo", "First")
    assert game.text("ruleset") == ""


def test_what_a_person_did_becomes_a_to_do(game):
    (game.folder / "rulings.toml").write_text('[[ruling]]\nsentence = "Sing."\nverdict = "manual"')
    game.enact("Song", "Sing. Repeal rule Winning.")
    assert game.do("undo", "Song").output["todos"] == ["Take back by hand, if it was done: Sing."]
    assert "Take back by hand" in game.text("log")


SMALL_RULES = """== Spaces ==
"Bog" is a type of space. "Pit" is a type of space.

== Trade ==
Hats cost 2. Caps cost 3.
* Fish
* Bake

== Shop ==
{|
! Item !! Cost
|-
| Rope || 2
|-
| Lamp || 4
|}
"""
SMALL_BOARD = (
    "Wheel: 3\n\n{|\n! Space !! Space Type !! Set of Successors !! Notes\n"
    + "".join(f"|-\n| {id} || Blank || {{{(id + 1) % 5}}} || -\n" for id in range(5))
    + "|}\n"
)
INSTRUCTIONS = [
    "Make space {a} a {type} space.",
    "Make spaces 1 through {a} {type} spaces.",
    "Make all Bog spaces Pit spaces.",
    "Let space {a} succeed space {b}.",
    "Create spaces {b} through 6.",
    "Set the Wheel to {a}.",
    "Increase the Wheel by {a}.",
    'In Trade, replace "{a}" with "{b}".',
    'In Trade, add "{name}" to the list.',
    "In Trade, delete the last item.",
    'Append "{name} is free." to Spaces.',
    "In Shop, set the Cost of Rope to {a}.",
    'In Shop, add the row "{name} || {a}" to the table.',
    'Create a rule called {name}: "It is {a}."',
    'If the rule "{name}" exists, set the Wheel to {b}.',
    "Repeal the rule {name}.",
    "Rename the rule Trade to {name}.",
]


def test_undo_equals_a_replay_without_it_or_is_refused(tmp_path):
    dice, undone = random.Random(11), []
    for _ in range(120):
        shutil.rmtree(tmp_path / "game", ignore_errors=True)
        (tmp_path / "game").mkdir()
        game, applied = FolderGame(tmp_path / "game"), {}
        game.save("ruleset", SMALL_RULES)
        game.save("gamestate", SMALL_BOARD)
        while len(applied) < 4:
            values = {"a": dice.randint(2, 4), "b": dice.randint(2, 4)}
            values |= {"type": dice.choice(["Bog", "Pit"]), "name": dice.choice(["Oar", "Net"])}
            name, text = f"P{len(applied)}", dice.choice(INSTRUCTIONS).format(**values)
            if game.run("apply", game.proposal(name, text), "--yes", "--again").status == 0:
                applied[name] = text
        for name in dice.sample(sorted(applied)[:-1], 2):
            before = game.state
            undone.append(game.run("undo", name, "--yes").status == 0)
            if undone[-1]:
                del applied[name]
                replay = wikicompile.enact(
                    applied.values(), ruleset=SMALL_RULES, gamestate=SMALL_BOARD
                )
                assert replay.ok, (name, applied)
                before = replay.ruleset, replay.gamestate
            assert game.state == before, (name, applied)
    assert 0.5 < sum(undone) / len(undone) < 0.95
