"""What the spec says of the example, and of the real proposals that the example rewords."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

import wikicompile
from wikicompile.spec.model import (
    Cost,
    Damage,
    Dice,
    Escape,
    Gain,
    Portal,
    Restore,
    Send,
    Term,
    Transfer,
    json_schema,
)

ROOT = Path(__file__).parent.parent
SCHEMA = ROOT / "docs" / "spec.schema.json"
GAMES = {"example": ROOT / "fixtures" / "cycle15", "real": ROOT.parent / "shared" / "cycle15"}


@pytest.fixture(scope="module", params=GAMES)
def spec(request):
    folder = GAMES[request.param]
    if not folder.is_dir():
        pytest.skip("the real proposals are their authors', and no part of this repository")
    ruleset, gamestate, *proposals = (
        (folder / f"{name}.wiki").read_text(encoding="utf-8")
        for name in ("ruleset", "gamestate", "hell", "skill-upgrades")
    )
    result = wikicompile.enact(proposals, ruleset=ruleset, gamestate=gamestate)
    assert result.ok
    return result.spec


def by_name(entries):
    return {entry.name: entry for entry in entries}


@pytest.mark.parametrize(
    ("name", "triggers"),
    [
        (
            "EXP",
            [("land", [Gain("Experience Points", 3)]), ("pass", [Gain("Experience Points", 1)])],
        ),
        ("Thorns", [("pass", [Damage(1)])]),
        ("Molten Coals", [("land", [Damage(1)])]),
        ("Caltrops", [("either", [Damage(1)])]),
        ("Hell Portal", [("land", [Send(666000, "Gates of Hell")])]),
        ("Deal with the Devil", [("land", [Transfer("Curse"), Send(0)])]),
        ("Blank", []),
    ],
)
def test_space_types(spec, name, triggers):
    type = by_name(spec.space_types)[name]
    assert [(each.on, each.effects) for each in type.triggers] == triggers
    assert (type.rule, type.unread) == (name, [])


def test_a_type_that_is_not_understood_has_its_sentence_and_no_trigger(spec):
    beam = by_name(spec.space_types)["Crystal Beam"]
    assert (beam.triggers, len(beam.unread)) == ([], 1)
    assert beam.unread == by_name(spec.rules)["Crystal Beam"].unread


def test_categories(spec):
    assert {each.name: each.members for each in spec.categories} == {
        "Treasure": ["Crystal", "Crystal Orb"],
        "Hazard": ["Geyser", "Thin Ice", "Thorns", "Molten Coals", "Caltrops"],
    }


def test_hearts_and_death(spec):
    hearts = by_name(spec.stats)["hearts"]
    assert (hearts.initial_maximum, hearts.lost_to_damage, hearts.death_below) == (2, True, 1)
    [death] = spec.events
    assert (death.rule, death.effects) == ("Death", [Send(0), Restore("hearts")])


def test_level(spec):
    level = by_name(spec.stats)["level"]
    assert level.formula.tree == Term("floor", [Term("sqrt", ["x"])])
    points = [0, 1, 3, 4, 99, 100, 10**14 - 1]
    levels = [level.formula.evaluate({"Experience Points": each}) for each in points]
    assert levels == [0, 1, 1, 2, 9, 10, 10**7 - 1]
    assert level.on_increase == [Gain("Skill Points", 1)]


def test_items_and_entities(spec):
    assert {each.name: each.tradable for each in spec.items} == {
        "Experience Points": False,
        "Skill Points": False,
        "Crystals": None,
        "Curse": None,
    }
    curse = by_name(spec.items)["Curse"]
    assert (curse.unique, curse.bars_winning, curse.owners) == (True, True, ["players", "Devil"])
    assert curse.falls_to == curse.recreated_for == "Devil"
    assert list(by_name(spec.entities)) == ["Devil"]


def test_attributes(spec):
    modifiers = {each.name: each.modifier for each in spec.attributes}
    assert {name: (each.target, each.amount) for name, each in modifiers.items()} == {
        "Vitality": ("maximum hearts", 1),
        "Speed": ("roll", Dice(1, 4)),
        "Perseverance": ("spaces", 2),
        "Rizz": ("chance to roll again", 10),
        "Insightfulness": ("garbage", 1),
    }
    assert [each.when for each in modifiers.values()] == [
        None,
        "moving",
        "moving",
        "gambling",
        "landing on a Garbage Pile space",
    ]
    assert (modifiers["Rizz"].is_percent, modifiers["Rizz"].at_most) == (True, 100)
    assert modifiers["Insightfulness"].only_if_gained
    for each in spec.attributes:
        assert (each.cost, each.tradable, each.unread) == (Cost("Skill Points", 1), False, False)


def test_traits(spec):
    assert list(by_name(spec.traits)) == ["Infernal Heart", "Double Trouble", "Dice Deuce"]
    for each in spec.traits:
        assert (each.at_most, each.tradable, each.cost) == (1, False, None)
        assert (each.modifier, each.unread) == (None, True)
    deuce = spec.traits[2]
    assert "reroll" in deuce.effect
    assert deuce.obtaining.startswith("Roll")


def test_another_table_is_records(spec):
    [table] = spec.tables
    assert (table.rule, table.columns) == ("Garbage", ["Name", "Description", "ID"])
    assert [row["ID"] for row in table.rows] == ["1", "2", "3"]


def test_the_region(spec):
    [hell] = spec.regions
    assert (hell.name, hell.first, hell.last, hell.part_name) == ("Hell", 666000, 666999, "circle")
    assert [(each.number, each.first, each.last) for each in hell.parts] == [
        (n, 666000 + 100 * n, 666099 + 100 * n) for n in range(10)
    ]
    assert (hell.sealed_each_phase, hell.escape) == (True, Escape(parts=2, successor=1))


def test_single_spaces(spec):
    assert [(each.name, each.id) for each in spec.named_spaces] == [("Gates of Hell", 666000)]
    permanent = [(each.id, each.type) for each in spec.permanent_spaces]
    assert permanent == [(0, None), (666000, "Blank")]
    assert spec.start.id == 0


def test_the_board(spec):
    nodes = {node.id: node for node in spec.board}
    assert (len(nodes), sum(len(node.successors) for node in spec.board)) == (222, 328)
    places = [(nodes[id].region, nodes[id].part) for id in (0, 666000, 666309, 666909, 667000)]
    assert places == [(None, None), ("Hell", 0), ("Hell", 3), ("Hell", 9), (None, None)]
    assert nodes[667000].portal == Portal(to=0, on="land")
    assert len(by_name(spec.space_types)["EXP"].spaces) == 9


def test_each_entry_names_its_rule_and_keeps_its_sentence(spec):
    rules = {rule.name: " ".join(rule.text.split()) for rule in spec.rules}
    entries = [*spec.space_types, *spec.categories, *spec.items, *spec.stats, *spec.regions]
    sentences = [each for entry in entries for each in (entry, *entry.basis)]
    assert len(sentences) >= 40
    for each in sentences:
        assert each.sentence in rules[each.rule]


def test_the_spec_fits_the_published_schema(spec):
    content = json.loads(spec.to_json())
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_text(encoding="utf-8")))
    assert list(validator.iter_errors(content)) == []
    assert content == spec.to_dict()
    assert not validator.is_valid(content | {"board": [{"id": "1"}]})


def test_the_published_schema_is_current():
    assert SCHEMA.read_text(encoding="utf-8") == json_schema(), "docs/spec.md says how to renew it"


def test_the_grammar_knows_no_coined_name():
    coined = re.compile(r"\b(hell|circles?|hearts?|hazard|curse|devil|crystals?|skill)\b", re.I)
    sources = sorted((ROOT / "wikicompile" / "spec").glob("*.py"))
    assert sources
    assert [path.name for path in sources if coined.search(path.read_text(encoding="utf-8"))] == []


def test_the_manuals_sentences_are_read():
    manual = (ROOT / "docs" / "spec.md").read_text(encoding="utf-8")
    section = manual.partition("## Sentences that are read")[2].partition("\n## ")[0]
    examples = re.findall(r"^- (.*)|^\| [A-Z].*? \| (.*?)(?: \(.*\))? \|$", section, re.M)
    assert len(examples) > 10
    table = "\n\n".join(row for _, row in examples)
    for shape in (shape for shape, _ in examples if shape):  # together they would be restatements
        ruleset = f"== Manual ==\n{shape}\n\n{table}"
        assert wikicompile.enact([], ruleset=ruleset).spec.rules[0].unread == []
