"""What the engine asks before it destroys a space or sets a value."""

import pytest

from wikicompile.game.gamestate import Gamestate
from wikicompile.game.ruleset import Ruleset
from wikicompile.spec.definitions import Definitions

BASE = """== Base ==
Reef is a type of space. Pit is a type of space. Space 2 is called Home. Space 8 is called Away.
Spaces 1 to 3 are in the Deep.
"""


def definitions(text):
    return Definitions(Ruleset(f"{BASE}== Subject ==\n{text}\n"))


@pytest.mark.parametrize(
    "sentence",
    [
        "Spaces 0 and 2 always exist.",
        "Spaces 1 to 5 cannot be destroyed.",
        "Spaces 1-5 can't be deleted.",
        "Spaces between 1 and 5 are indestructible.",
        "Spaces below 10 must always exist.",
        "Space 2 is permanent.",
        "Space two is permanent.",
        "The Home space may never be removed.",
        "Home cannot be destroyed.",
        "No space in the Deep may be destroyed.",
        "Reef spaces cannot be destroyed.",
        "Reefs are permanent.",
        "No proposal may destroy a space.",
        "The Nameless space is permanent.",
        "Space 2 is nice. It cannot be destroyed.",
        "While it rains:\n* Space 2 always exists.",
        "These spaces cannot be destroyed:\n* 7\n* 2",
        "Space <s>3</s> 2 always exists.",
    ],
)
def test_a_sentence_that_may_protect_a_space(sentence):
    rule, _ = definitions(sentence).may_protect(2, "Reef")
    assert rule.name == "Subject"


@pytest.mark.parametrize(
    "sentence",
    [
        "Space 2 always exists.",
        "Spaces 0 and 20 always exist.",
        "Spaces 3 to 5 cannot be destroyed.",
        "Pit spaces cannot be destroyed.",
        "The Away space may never be removed.",
        "Gems cannot be destroyed.",
        "A player's last 2 Gems cannot be removed.",
        "Spare Gems are destroyed until there are only 2.",
        "Landing on space 2 wins the Cup. The Cup cannot be destroyed.",
        "Space 2 may be destroyed.",
        "<s>Space 2 is permanent.</s>",
        "=== Examples ===\nSpace 2 is permanent.",
    ],
)
def test_one_that_does_not(sentence):
    assert definitions(sentence).may_protect(2, "Reef") is None


def test_a_rule_that_is_retitled_as_inactive_defines_nothing():
    ruleset = Ruleset("== Old ==\n=== Bog ===\nBog is a type of space. Space 2 always exists.")
    known = Definitions(ruleset)
    assert (known.type_names(), list(known.permanent_spaces())) == (["Bog"], [2])
    ruleset.rename(ruleset.titled("Old")[0], "Repealed rules")
    assert (known.type("Bog"), known.permanent_spaces()) == (None, {})


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [
        ("The Luck is a number from 0 to 39 that says where the wheel stands.", 0, 39),
        ("Luck cannot exceed 5.", None, 5),
        ("A player's Luck is at most five.", None, 5),
        ("Luck is an integer between -3 and 3, inclusive.", -3, 3),
        ("Luck is a non-negative integer.", 0, None),
        ("Luck is non-negative and cannot exceed 9. Luck may not go above 7.", 0, 7),
        ("Luck is a stat. It can never be negative.", 0, None),
        ("Luck ranges from 1 to 6.", 1, 6),
        ("The maximum Luck is 4.", None, 4),
        ("Luck has a minimum of 2.", 2, None),
        ("No player may have more than 3 Luck.", None, 3),
        ("Players may hold at most 3 Luck.", None, 3),
    ],
)
def test_a_range(text, lowest, highest):
    found = definitions(text).range_of("luck")
    assert (found.lowest, found.highest, found.unread) == (lowest, highest, None)


@pytest.mark.parametrize(
    "text",
    [
        "Luck cannot exceed 5 in winter.",
        "Luck cannot exceed a player's rank.",
        "Luck is a number from 0 to 5 that doubles in winter, up to 10.",
        "In winter:\n* Luck cannot exceed 5.",
        "Bad Luck cannot exceed 5.",
        "If Luck would rise above 5, it is set to 5.",
    ],
)
def test_a_range_that_is_not_read(text):
    found = definitions(text).range_of("Luck")
    assert (found.lowest, found.highest, bool(found.unread)) == (None, None, True)


@pytest.mark.parametrize(
    "text",
    ["A player with at least 5 Luck wins.", "Pluck cannot exceed 5.", "<s>Luck is at most 5.</s>"],
)
def test_no_range(text):
    assert definitions(text).range_of("Luck") is None


def roster(header, *rows):
    return "{|\n! " + "\n|-\n| ".join([header, *rows]) + "\n|}"


@pytest.mark.parametrize(
    "page",
    [
        *(
            roster("Username !! Location", f"Ines || {place}")
            for place in ("2", "2 (stuck)", "#2", "[[#Board|2]]", "Space 2, Marsh", "1 (or 2)")
        ),
        roster("Name !! Location", "Ines || the Marsh"),
        roster("Name !! Square", "Ines || 2"),
        roster("Name !! Where", "Ines || 2"),
        roster("Name !! Perch", "Ines || 2"),
        roster("Pirate !! Space", "Ines || 2"),
        roster("Name !! Coins !! Location", "Ada || rowspan=2 | 1 || 3", "Ines || 2"),
        roster("Who !! Ines", "Location || 2"),
        roster("Name !! Notes", "Ines || stuck on space 2"),
        roster("Space !! Type !! Successors !! Players", "2 || Blank || {} || Ines"),
        "* Ines: space 2",
        "Ines is on 2.",
        "== Positions ==\n* Ines: 2",
    ],
)
def test_somebody_may_stand_there(page):
    assert Gamestate(page, str).may_stand_on({2})


@pytest.mark.parametrize(
    "page",
    [
        roster("Name !! Location !! Coins !! Charm", "Ines || 12 || 2 || 2", "Ada || - || 2 || 2"),
        roster("Name !! Coins !! Score", "Ines || 2 || 2"),
        roster("Name !! Location", "Ines || <s>2</s> 3", "Ada || -2"),
        "== Board ==\nWheel Rotation: 2\nUpdated on 2 May.",
        "== Players ==\n* Ines: 2 coins",
    ],
)
def test_nobody_does(page):
    assert Gamestate(page, str).may_stand_on({2}) is None
