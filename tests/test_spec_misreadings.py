"""Sentences that look like ones that the spec reads, and say something else."""

import pytest

from tests.test_spec_wordings import facts, named
from wikicompile import enact
from wikicompile.spec.model import Damage, Gain

BASE = (
    "== Base ==\nReef is a type of space. Gems and Maps are items. The Kraken is an entity."
    " Players start with 7 stamina.\n"
)
HURTS = "When a player lands on a Reef, they take 9 damage."
BAN = "Gems cannot be traded."


def spec_of(text):
    heading = "" if text.startswith("=") else "== Subject ==\n"
    return enact([], ruleset=f"{BASE}{heading}{text}\n").spec


def unread(spec):
    return [sentence for rule in spec.rules for sentence in rule.unread]


def assert_says_nothing(text):
    spec = spec_of(text)
    assert facts(spec) == facts(spec_of(""))
    assert unread(spec)


@pytest.mark.parametrize(
    "text",
    [
        "New players cannot trade Gems.",
        "When a new player lands on a Reef, they gain 3 Gems.",
        "When a new player dies, they gain 1 Gem.",
        "A new player's rank is the number of Gems they own.",
        "If all players die, the Tide rises by 2.",
        "If every player dies, the Tide rises by 2.",
        "When all players land on a Reef, they gain 1 Gem.",
        "Upon landing on a Reef, all players take 1 damage.",
        "When a player lands on every Reef, they gain 1 Gem.",
        "When a player lands on the same Reef, they gain 1 Gem.",
        "A player who holds all Gems cannot win.",
        "A player may spend 1 Gem to gain every attribute.",
    ],
)
def test_no_word_is_read_and_dropped(text):
    assert_says_nothing(text)


def test_a_limit_on_all_traits_together_is_no_limit_on_each():
    assert unread(spec_of("A player may have at most 3 of the traits."))


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Players start with {amount}."
            for amount in (
                "1 less stamina",
                "2 Gems apiece",
                "3 coins plus one card",
                "2 bonus stamina",
                "3 stamina banked",
                "3 gold total",
                "3 gold maximum",
                "3 coins face down",
                "3 gold weekly",
                "2 random cards",
                "3 points of luck",
                "2 attributes",
                "5k coins",
                "3 gold - probably",
            )
        ),
        "Perhaps Pearls are items.",
        "Two Pearls are items.",
        "Gems in the Deep are items that cannot be traded.",
        "A stolen Gem is an item that cannot be traded.",
        "Spaces 1 to 2 are in the Deep in Winter.",
        "Space 4 is called Home on Tuesdays.",
        '"Rock" and "Roll" is a type of space.',
        "A player's rank is their Gems plus 1 divided by 2, rounded down.",
    ],
)
def test_a_name_swallows_no_qualifier(text):
    assert_says_nothing(text)


@pytest.mark.parametrize(
    ("amount", "number"),
    [("one hundred", 100), ("twenty-five", 25), ("two dozen", 24), ("5 thousand", 5000)],
)
def test_a_number_is_whole_or_unread(amount, number):
    spec = spec_of(f"Players start with {amount} coins.")
    stats = [(each.name, each.initial) for each in spec.stats[1:]]
    assert stats == ([] if unread(spec) else [("coins", number)])


@pytest.mark.parametrize(("factor", "value"), [("twenty-five times", 200), ("50%", 4)])
def test_a_factor_is_whole_or_unread(factor, value):
    spec = spec_of(f"A player's rank is {factor} the number of Gems they own.")
    values = [each.formula.evaluate({"Gems": 8}) for each in spec.stats[1:]]
    assert values == ([] if unread(spec) else [value])


@pytest.mark.parametrize("effect", ["+1 luck to opponents", "Move 1 extra space backwards"])
def test_a_modifier_swallows_no_qualifier(effect):
    spec = spec_of(f"{{|\n! Attribute !! Effect\n|-\n| Charm || {effect}\n|}}")
    assert spec.attributes[0].unread


@pytest.mark.parametrize(
    "text",
    [
        f"While it rains:\n:{BAN}\n:Maps cannot be traded.",
        f"While it rains:\n\n:Maps cannot be traded.\n\n:{BAN}",
        f"In winter:\n\n{BAN}\n\nMaps cannot be traded.",
        f"In winter: Maps cannot be traded. {BAN}",
        f"In winter\n\n{BAN}",
        "Gems cannot be traded:\n* in winter",
        "Gems cannot be traded\n* in winter\n* at sea",
        f"In winter these apply.\n\n{BAN}",
        f"In winter the rules change as described below.\n\n{BAN}",
        f"Ignore this rule in summer. {BAN}",
        f"== Winter ==\nThe following rules are only for winter.\n=== Ice ===\n{BAN}",
        f"== Winter ==\nWhile it snows, the following holds.\n=== Ice ===\n{BAN}",
        f"== Winter ==\n<s>\n=== Ice ===\n{BAN}\n</s>",
        f"; In winter\n: Maps cannot be traded. {BAN}",
        f"If it is raining, then\n* {BAN}",
        f"If it is raining...\n\n{BAN}",
        f"* In winter\n** {BAN}",
        f"* Winter\n** Maps cannot be traded.\n** {BAN}",
        f"1. In winter\n(a) Maps cannot be traded.\n(b) {BAN}",
        f"- In winter\n  - {BAN}",
        f"Some things hold only in winter.\n* {BAN}",
        f"While it rains, the following holds. {HURTS}",
        f"The rest of this rule is for winter.\n\n{BAN}",
        f"{BAN}\n\nThis rule applies only in winter.",
        f"{BAN} This applies only in winter.",
        f"{BAN} But not in winter.",
        f"{BAN} {HURTS}\n\nThe above has no effect in winter.",
        f"For example, take this text. {BAN}",
        f'A rule might say "Gems are nice. {BAN} Maps are nice." and that is fine.',
        f"A rule might say “Gems are nice.\n\nPit is a type of space.\n\n{BAN} Fine.”",
        f"Old rules said this.\n<blockquote>{BAN}</blockquote>",
        f'<span style="text-decoration:line-through">{BAN}</span>',
        "In winter:\n{|\n! Attribute !! Effect\n|-\n| Charm || +1 luck\n|}",
        *(
            f"== {title} ==\n{HURTS} Pit is a type of space. Space 3 always exists."
            for title in (
                "<s>Old Reef</s>",
                "Old Reef [Inactive]",
                "Old Reef (repealed in May)",
                "Old Reef - suspended",
                "Examples",
                "Worked example",
            )
        ),
        f"== Repealed rules ==\n=== Reef ===\n{HURTS}",
        f"== While it rains ==\n{BAN}",
        f"== Winter ==\nThe subrules of this rule apply only in winter:\n=== Ice ===\n{BAN}",
        f"== Winter ==\nThis rule is suspended.\n=== Ice ===\n==== Thin ====\n{BAN}",
        f"== Winter ==\nIn winter:\n=== Ice ===\n{BAN}",
        f'== Thaw ==\nThe rule "Ice" applies only in winter.\n== Ice ==\n{BAN}',
    ],
)
def test_what_governs_a_sentence_is_not_forgotten(text):
    assert_says_nothing(text)


@pytest.mark.parametrize(
    "text",
    [
        f"While it rains:\n* Maps cannot be traded.\n\n{BAN}",
        f"* In winter\n** Maps cannot be traded.\n* {BAN}",
        f"Pearls are items.\n* {BAN}",
        f"Note: parrots talk.\n\n{BAN}",
        f"The following table is for show. {BAN}",
        f"This rule cannot be repealed. {BAN}",
        f"This rule may be amended only by everyone. {BAN}",
        f"Pearls are items\n\n{BAN}",
        f"<s>This rule applies only in winter.</s>\n\n{BAN}",
        f"<blockquote>{BAN}</blockquote>",
        f"== Inactive Players ==\n{BAN}",
        f"== The Void ==\n{BAN}",
        f"== <s>Old</s> New ==\n{BAN}",
        f"== Goods ==\nThe goods are as follows:\n=== Gems ===\n{BAN}",
        f"== Goods ==\n{BAN} Its subrules apply only in winter.",
    ],
)
def test_a_lead_in_reaches_no_further_than_it_may(text):
    assert named(spec_of(text).items, "Gems").tradable is False


@pytest.mark.parametrize(
    "second",
    [
        "Landing on a Reef deals 9 damage.",
        "Landing on a Reef deals 2 damage.",
        "Landing on or passing a Reef deals 9 damage.",
    ],
)
def test_a_restatement_is_no_second_trigger(second):
    spec = spec_of(f"{HURTS} Landing on a Reef gives a player 1 Gem.\n== Summary ==\n{second}")
    effects = [each.effects for each in spec.space_types[0].triggers]
    assert (effects, unread(spec)) == ([[Damage(9)], [Gain("Gems", 1)]], [second])


def test_a_restatement_is_no_second_event():
    spec = spec_of("When a player dies, they lose 1 Gem. A player who dies loses 1 Gem.")
    assert (len(spec.events), len(unread(spec))) == (1, 1)


def test_a_singular_verb_has_one_subject():
    spec = spec_of(
        "Rock and Roll is a type of space. Salt and Pepper is an item. Ace in the Hole is an item."
        " Noise is a category of spaces containing Rock and Roll and Reef."
    )
    assert spec.categories[0].members == ["Rock and Roll", "Reef"]
    assert [each.name for each in spec.items[2:]] == ["Salt and Pepper", "Ace in the Hole"]


def test_a_struck_part_of_a_table_is_not_in_it():
    rows = "| a || <s>3</s>4\n|-\n| b || <s>3</s> 4\n|-\n| <s>c</s> || <s>5</s>"
    [table] = spec_of(f"{{|\n! Ship !! Guns\n|-\n{rows}\n|}}").tables
    assert table.rows == [{"Ship": "a", "Guns": "4"}, {"Ship": "b", "Guns": "4"}]
    assert_says_nothing('{|\n! Ship\n|- style="text-decoration: line-through"\n| a\n|}')


@pytest.mark.parametrize("items", ["* Reef\n** Deadly\n* Pit", "* Reef. Deadly.\n* Pit"])
def test_a_note_on_a_member_is_no_member(items):
    spec = spec_of(f"Shallows is a category of spaces. Its members are:\n{items}")
    assert spec.categories[0].members == []
    assert "Its members are:" in unread(spec)


@pytest.mark.parametrize("pronoun", ["this space", "one", "it"])
def test_a_pronoun_in_one_types_rule_never_means_another(pronoun):
    last = f"When a player lands on {pronoun}, they die."
    spec = spec_of(f"Pit is a type of space. {HURTS} {last}")
    assert ([len(each.triggers) for each in spec.space_types], unread(spec)) == ([1, 0], [last])
