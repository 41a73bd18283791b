"""The tables in rules: attributes with their modifiers, and records."""

import pytest

from wikicompile import enact
from wikicompile.spec.model import Cost, Dice, Modifier, Spec


def spec_of(text: str) -> Spec:
    return enact([], ruleset=f"== Money ==\nGold Coins are an item.\n== Subject ==\n{text}").spec


def table(*rows: str) -> str:
    return "{|\n" + "\n|-\n".join(rows) + "\n|}"


def attribute(effect: str, text: str = ""):
    rows = table("! Attribute !! Effect", f"| Sea Legs || {effect}")
    return spec_of(f"{text}\n{rows}").attributes[0]


@pytest.mark.parametrize(
    ("effect", "modifier"),
    [
        ("+3 maximum stamina", Modifier("maximum stamina", 3)),
        ("-1 to your luck.", Modifier("luck", -1)),
        ("Your maximum stamina is increased by 3.", Modifier("maximum stamina", 3)),
        ("Reduces the price of repairs by 15%.", Modifier("price of repairs", -15, True)),
        ("Roll two extra d8 when sailing.", Modifier("roll", Dice(2, 8), when="sailing")),
        ("Roll an additional 1d8 when sailing.", Modifier("roll", Dice(1, 8), when="sailing")),
        ("Add 1d6 to your movement roll.", Modifier("movement roll", Dice(1, 6))),
        ("While fishing, draw one more card.", Modifier("card", 1, when="fishing")),
        ("+5% chance to dodge, capped at 60%.", Modifier("chance to dodge", 5, True, at_most=60)),
        ("Draw 1 extra card unless it rains.", None),
        ("Draw 1 extra card during the first phase.", None),
        ("Draw 1 extra card every other turn.", None),
        ("Draw 1 extra card. Then discard it.", None),
        ("When fishing, draw 1 extra card when it rains.", None),
        ("+2 luck on Tuesdays", None),
        ("You have a 10% chance to sink.", None),
        ("<s>+2 luck</s>", None),
    ],
)
def test_modifiers(effect, modifier):
    read = attribute(effect)
    assert (read.modifier, read.unread) == (modifier, modifier is None)


@pytest.mark.parametrize(
    ("text", "field", "expected"),
    [
        ("Each attribute costs 25 Gold Coins.", "cost", Cost("Gold Coins", 25)),
        ("Players can buy an attribute for 25 Gold Coins.", "cost", Cost("Gold Coins", 25)),
        ("Attributes cost a Gold Coin each.", "cost", Cost("Gold Coins", 1)),
        ("A player can have no more than 3 of each attribute.", "at_most", 3),
        ("No player may have more than three of the same attribute.", "at_most", 3),
        ("Attributes may never be traded.", "tradable", False),
    ],
)
def test_what_is_said_of_every_attribute(text, field, expected):
    assert getattr(attribute("+1 luck", text), field) == expected


@pytest.mark.parametrize(
    ("rows", "records"),
    [
        (["! Ship !! Guns", "| '''Sloop''' || 4", "| ||"], [{"Ship": "Sloop", "Guns": "4"}]),
        (["! A !! A", "| 1 || 2 || 3"], [{"A": "1", "A (2)": "2", "3": "3"}]),
        (["| a || b", "| c || d"], [{"1": "a", "2": "b"}, {"1": "c", "2": "d"}]),
        (
            ["! Name !! Attribute !! Effect", "| Rum || Luck || +1 luck"],
            [{"Name": "Rum", "Attribute": "Luck", "Effect": "+1 luck"}],
        ),
    ],
)
def test_any_other_table_is_records(rows, records):
    spec = spec_of(table(*rows))
    assert ([each.rows for each in spec.tables], spec.attributes) == ([records], [])


def test_a_table_with_merged_cells_is_unread():
    source = table("! Ship !! Guns", "| rowspan=2 | Sloop || 4", "| 6")
    spec = spec_of(source)
    assert (spec.tables, spec.rules[-1].unread) == ([], [source])


def test_a_cost_column_outranks_the_common_cost_and_no_column_is_lost():
    rows = table("! Attribute !! Effect !! Cost", "| A || +1 luck || 9 Gold Coins", "| B || x || ?")
    spec = spec_of(f"Each attribute costs 2 Gold Coins.\n{rows}")
    assert [each.cost for each in spec.attributes] == [Cost("Gold Coins", 9), None]
    assert [row["Cost"] for row in spec.tables[0].rows] == ["9 Gold Coins", "?"]
