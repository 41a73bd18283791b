import re
from html import unescape
from urllib.parse import unquote

import pytest

import wikicompile
from wikicompile.diagnostics import Misuse
from wikicompile.render.descriptions import describe
from wikicompile.render.reference import reference_page
from wikicompile.render.templates import Templates
from wikicompile.spec import model
from wikicompile.spec.model import Spec

AWKWARD = "a|b ]] [[c]] {{d}} ''e'' \"f\" <script>g</script> ~~~~ !! __TOC__ %41 {{subst:h}}"


@pytest.fixture(scope="module")
def game(example):
    def text(name):
        return (example / f"{name}.wiki").read_text(encoding="utf-8")

    proposals = [text("hell"), text("skill-upgrades")]
    return wikicompile.enact(proposals, ruleset=text("ruleset"), gamestate=text("gamestate"))


@pytest.fixture(scope="module")
def awkward():
    origin = {"name": AWKWARD, "rule": AWKWARD, "sentence": ""}
    parts = [model.RegionPart(1, 0, 9)]
    return Spec(
        space_types=[model.SpaceType(**origin, unread=[AWKWARD])],
        categories=[model.Category(**origin, members=[AWKWARD])],
        attributes=[model.Attribute(**origin, effect=AWKWARD, cost=model.Cost(AWKWARD, 2))],
        traits=[model.Trait(**origin, effect=AWKWARD, obtaining=AWKWARD)],
        items=[model.Item(**origin, falls_to=AWKWARD)],
        named_spaces=[model.NamedSpace(**origin, id=-1)],
        regions=[model.Region(**origin, first=0, last=9, part_name="a|b", parts=parts)],
    )


def page_of(spec, overrides=None, title="Reference test/Ruleset", image="Board.png"):
    return reference_page(spec, Templates(overrides), ruleset_title=title, image=image)


def rows(html):
    """The text of each table row's cells."""
    return [
        [
            " ".join(unescape(re.sub("<[^>]*>", " ", cell)).split())
            for cell in re.findall("<td.*?>(.*?)</td>", row, re.DOTALL)
        ]
        for row in re.findall(r"<tr>\s*<td.*?</tr>", html, re.DOTALL)
    ]


def anchors(html):
    return {unquote(unescape(anchor)) for anchor in re.findall('href="[^"#]+#([^"]+)"', html)}


def test_the_wiki_shows_sortable_tables_of_what_the_rules_define(wiki, game):
    html = wiki.html(page_of(game.spec))
    table = {name: rest for name, *rest in rows(html)}
    assert html.count('<table class="wikitable sortable">') == 7
    assert table["Crystal"] == ["On landing or passing: gain 1 Crystal.", "1", "0"]
    assert table["Deal with the Devil"][0] == "On landing: take the Curse, then go to space 0."
    assert table["Treasure"] == ["Crystal, Crystal Orb", "1", "-20"]
    assert table["Vitality"] == ["Raises your maximum hearts by 1.", "1 Skill Point"]
    assert table["Double Trouble"][1] == "Roll a matching pair, or better, in a move."
    assert "Its owner cannot win." in table["Curse"][0]
    assert table["Circle 9"] == ["666900–666999", "10", "666900–666909"]


def test_each_link_leads_to_a_heading_of_the_ruleset(wiki, game):
    wiki.save("Reference test/Ruleset", game.ruleset)
    headings = set(re.findall('id="([^"]+)"', wiki.html(game.ruleset)))
    assert {"Hell", "Thin_Ice", "Traits"} <= anchors(wiki.html(page_of(game.spec))) <= headings


def test_names_stay_text(wiki, awkward):
    html = wiki.html(page_of(awkward))
    assert rows(html) == [
        [AWKWARD, AWKWARD, "0", "—"],
        [AWKWARD, AWKWARD, "0", "—"],
        [AWKWARD, AWKWARD, f"2 {AWKWARD}"],
        [AWKWARD, AWKWARD, AWKWARD],
        [AWKWARD, f"With no owner, it falls to: {AWKWARD}."],
        [AWKWARD, "-1"],
        ["A|b 1", "0–9", "0", "—"],
    ]
    assert "<script" not in html


def test_saving_changes_nothing(wiki, game, awkward):
    careless = {"reference.wiki": "Cafe\u0301 ~~~~ [[A (b)|]] {{ '{{subst:x}}' | wikitext }} \n\n"}
    for page in (page_of(game.spec), page_of(awkward), page_of(Spec(), careless)):
        wiki.save("Reference test/Page", page)
        assert wiki.text("Reference test/Page") == page


def test_of_two_rules_with_one_name_the_link_is_to_the_right_one():
    ruleset = (
        '== Pit ==\nMind it.\n== Spaces ==\n=== Pit ===\n"Pit" is a type of space.\n'  # two Pits
    )
    spec = wikicompile.enact([], ruleset=ruleset).spec
    assert "[[:Rules#Pit 2|Pit]]" in page_of(spec, title="Rules")


def test_without_a_title_or_an_image_there_is_no_link(game):
    assert "[[File:Board.png|" in page_of(game.spec)
    assert "[[" not in page_of(game.spec, title="", image=None)


def test_an_empty_game_has_no_tables():
    assert "{|" not in page_of(Spec())


def test_a_game_overrides_the_template(game):
    template = "{% for trait in spec.traits[:1] %}* {{ link(trait) }}{% endfor %}"
    page = page_of(game.spec, {"reference.wiki": template}, title="R")
    assert page == "* [[:R#Traits|Infernal Heart]]"


def test_an_override_runs_in_the_sandbox():
    with pytest.raises(Misuse, match="unsafe"):
        page_of(Spec(), {"reference.wiki": "{{ describe.__globals__ }}"})


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (model.Lose("Coins", model.Dice(2, 6)), "lose 2d6 Coins"),
        (model.Damage(1), "take 1 damage"),
        (model.Send(5, "Jail"), "go to space 5 (Jail)"),
        (model.Restore("lives"), "restore your lives"),
        (model.Adjust("Tide", "down", 2), "Tide goes down by 2"),
        (model.Die(), "die"),
    ],
)
def test_effects_are_put_in_words(effect, words):
    trigger = model.Trigger("", "", "pass", [effect])
    type = model.SpaceType(name="Pit", rule="", sentence="", triggers=[trigger])
    assert describe(type) == [f"On passing: {words}."]


def test_a_link_to_a_numbered_rule_has_its_number():
    ruleset = (
        "== 1. Spaces ==\nA Pond space is a space type.\n\n== 2. Swords ==\nA Sword is an item."
    )
    spec = wikicompile.enact([], ruleset=ruleset).spec
    assert "[[:Reference test/Ruleset#2. Swords|Sword]]" in page_of(spec)
