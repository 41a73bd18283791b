"""The spec's grammar on rules that share no name, number or sentence with the example's."""

import pytest

from wikicompile import enact
from wikicompile.spec.model import (
    Adjust,
    Damage,
    Dice,
    Die,
    Escape,
    Gain,
    Lose,
    Restore,
    Send,
    Spec,
    Transfer,
)

BACKGROUND = """\
== Things ==
Gold Coins are an item. The Black Spot is an item. The Kraken is an entity.
Each player starts with a maximum of 7 stamina. Space 40 is called Port Royal.
== Reef ==
"Reef" is a type of space.
== Sandbar ==
"Sandbar" is a type of space.
== The Deep ==
Spaces 500 to 559 are in the Deep.
"""
TRENCHES = (
    "The Deep has three trenches, numbered from 1."
    " Trench K holds the spaces 480 + 20*K through 499 + 20*K. "
)
RANK = "Each player's rank is ⌊g/5⌋, where g is how many Gold Coins they own. "


def spec_of(text: str) -> Spec:
    return enact([], ruleset=f"{BACKGROUND}== Subject ==\n{text}\n").spec


def named(entries, name):
    return next(entry for entry in entries if entry.name.lower() == name.lower())


def triggers(spec):
    return [(each.on, each.effects) for each in named(spec.space_types, "Reef").triggers]


def spot(field):
    return lambda spec: getattr(named(spec.items, "Black Spot"), field)


def stamina(field):
    return lambda spec: getattr(named(spec.stats, "stamina"), field)


def deep(field):
    return lambda spec: getattr(named(spec.regions, "Deep"), field)


def rank_of_37_coins(spec):
    return named(spec.stats, "rank").formula.evaluate({"Gold Coins": 37})


# What to look at, what it must be, the sentences to put first, and one wording a line.
# fmt: off
FACTS = [
    (lambda spec: [each.name for each in spec.space_types[2:]], ["Whirlpool"], "", """
        Whirlpool is a space type.
        '''Whirlpool''' is a new kind of space.
        There is a type of space called “Whirlpool”.
        A Whirlpool is a type of space.
        'Whirlpool' is a type of space.
        There exists a space type named Whirlpool.
        Whirlpool spaces are a type of space."""),
    (triggers, [("land", [Damage(4)])], "", """
        If a player lands on a Reef, that player suffers four points of damage.
        Players who land on a Reef space take 4 damage.
        A player takes 4 damage when they land on a Reef space.
        Upon landing on a Reef space, a player takes 4 damage.
        A player landing on a Reef takes 4 damage.
        Reef spaces deal 4 damage to any player who lands on them.
        Whenever someone lands on a Reef space, they are dealt 4 damage.
        Any player that ends their move on a Reef space takes 4 damage.
        When a player lands on a space of type Reef, they take 4 damage."""),
    (triggers, [("pass", [Lose("Gold Coins", Dice(2, 6))])], "", """
        Each time a player crosses a Reef space, they lose 2d6 Gold Coins.
        Passing through a Reef space costs a player 2d6 Gold Coins.
        Players lose 2d6 Gold Coins whenever they pass over a Reef space."""),
    (triggers, [("either", [Gain("Gold Coins", 1)])], "", """
        When a player passes or lands on a Reef space, they get a Gold Coin.
        Landing on or passing through a Reef space gives the player 1 Gold Coin.
        A player who lands on, or moves through, a Reef space is awarded one Gold Coin."""),
    (triggers, [("land", [Send(40, "Port Royal")])], "", """
        Anyone who lands on a Reef is teleported to Port Royal.
        Landing on a Reef space sends the player to Port Royal.
        When a player lands on a Reef space, move them to Port Royal."""),
    (triggers, [("land", [Transfer("Black Spot"), Lose("stamina", 2), Send(-3)])], "", """
        A player who lands on a Reef receives the Black Spot, loses 2 stamina and goes to space -3.
        Whoever lands on a Reef is given the Black Spot, loses 2 stamina, \
            then goes to space −3."""),
    (triggers, [("land", [Adjust("Tide", "down", 2), Die()])], "", """
        When a player lands on a Reef space, the Tide goes down by 2 and they die."""),
    (lambda spec: [(each.name, each.members) for each in spec.categories],
     [("Shallows", ["Reef", "Sandbar"])], "", """
        Shallows is a category of spaces containing Reef and Sandbar.
        "Shallows" is a space category. Its members are "Reef" and "Sandbar".
        Shallows is a category of spaces. The Shallows category consists of Reef and Sandbar.
        Shallows is a category of spaces. Reef and Sandbar belong to the Shallows category.
        Shallows is a category of spaces. It includes these types:¶# [[#Reef|Reef]]¶# sandbar"""),
    (lambda spec: [(each.name, each.tradable) for each in spec.items[2:]],
     [("Maps", False), ("Oars", False)], "", """
        Maps and Oars are items that cannot be traded.
        Maps are non-tradable items. Oars are items which may not be traded.
        Maps are items. Oars are items. Maps and Oars are untradeable.
        There is an item called Maps. It can't be traded. Oars are an untradable item.
        Maps are items. Players cannot trade Maps. Oars are items. Players may not trade them."""),
    (spot("tradable"), True, "", """
        The Black Spot can be traded.
        The Black Spot is tradable."""),
    (spot("unique"), True, "", """
        There is only ever one Black Spot.
        Only one Black Spot can exist at a time.
        There can be only one Black Spot.
        Exactly one Black Spot exists."""),
    (spot("owners"), ["players", "Kraken"], "", """
        The Black Spot can only be held by a player or the Kraken.
        Only players and the Kraken may own the Black Spot."""),
    (spot("falls_to"), "Kraken", "", """
        If the Black Spot is unowned, it goes to the Kraken.
        If nobody owns the Black Spot, it is given to the Kraken.
        The Black Spot passes to the Kraken whenever it has no owner."""),
    (spot("recreated_for"), "Kraken", "", """
        If there is no Black Spot, a new one is created and given to the Kraken.
        If the Black Spot does not exist, it is created in the possession of the Kraken."""),
    (spot("bars_winning"), True, "", """
        A player who has the Black Spot may not win.
        The owner of the Black Spot cannot win the game.
        A player cannot win while they hold the Black Spot.
        Players holding the Black Spot can't win."""),
    (lambda spec: [(each.name, each.initial, each.initial_maximum) for each in spec.stats[1:]],
     [("hit points", 12, None)], "", """
        Every player begins with 12 hit points.
        Players start the game with twelve hit points.
        Initially, each player has 12 hit points."""),
    (lambda spec: [(each.name, each.initial_maximum) for each in spec.stats[1:]],
     [("morale", 9)], "", """
        Each player's maximum morale is initially 9.
        A player's maximum morale starts at 9."""),
    (stamina("lost_to_damage"), True, "", """
        Whenever a player suffers damage, they lose the same amount of stamina.
        Each point of damage costs a player 1 stamina.
        Damage reduces a player's stamina by that amount."""),
    (stamina("death_below"), 1, "", """
        A player with no stamina left dies.
        A player dies when their stamina reaches 0.
        If a player's stamina drops below 1, they die.
        A player dies if they have 0 or fewer stamina."""),
    (lambda spec: [each.effects for each in spec.events],
     [[Send(40, "Port Royal"), Restore("stamina")]], "", """
        When a player dies, they return to Port Royal and their stamina is reset to its maximum.
        Upon dying, a player is moved to Port Royal and recovers all of their stamina.
        Players who die go to Port Royal, and their stamina is fully restored."""),
    (rank_of_37_coins, 7, "", """
        A player's rank equals floor(c / 5), where c is the number of Gold Coins they have.
        A player's rank is the number of Gold Coins they own divided by 5, rounded down.
        Every player has a rank of ⌈√n⌉, where n is their number of Gold Coins.
        A player's rank is the square root of their Gold Coins, rounded up."""),
    (lambda spec: named(spec.stats, "rank").on_increase, [Gain("stamina", 2)], RANK, """
        Whenever a player's rank rises, they gain 2 stamina.
        Each time a player gains a rank, they receive 2 stamina.
        A player gains 2 stamina whenever their rank increases by 1."""),
    (lambda spec: [(each.name, each.first, each.last) for each in spec.regions[1:]],
     [("Sargasso Sea", -90, -61)], "", """
        The Sargasso Sea consists of spaces -90 through -61.
        All spaces numbered between −90 and −61, inclusive, belong to the Sargasso Sea.
        The Sargasso Sea is the region made up of the spaces with IDs from -90 to -61.
        Spaces -90 to -61 form a region called the Sargasso Sea.
        The spaces from -90 to -61 are known as the Sargasso Sea."""),
    (lambda spec: [(each.number, each.first, each.last) for each in deep("parts")(spec)],
     [(1, 500, 519), (2, 520, 539), (3, 540, 559)], "", """
        The Deep is split into 3 shelves, numbered 1 to 3. \
            The Kth shelf is spaces 480+20K to 499+20K.
        The Deep is divided into three trenches of 20 spaces each, numbered from 1."""),
    (deep("sealed_each_phase"), True, "", """
        At the start of every phase, all edges leading out of the Deep are removed.
        At the start of each phase, remove every edge that leaves the Deep.
        Spaces in the Deep lose all successors outside the Deep at the beginning of each phase."""),
    (deep("escape"), Escape(3, 77), TRENCHES + "Once each phase, any player may ", """
        choose 3 random trenches of the Deep, and a random space in each. \
            Each such space gains space 77 as a successor.
        pick three trenches of the Deep at random, then a random space from each. \
            Those spaces gain space 77 as a successor."""),
    (lambda spec: [(each.id, each.type) for each in spec.permanent_spaces], [(-8, "Reef")], "", """
        Space -8 must always exist; if it does not, it is created as a Reef space.
        There is always a space numbered -8, and is recreated with type Reef if it is missing."""),
    (lambda spec: [(each.name, each.id) for each in spec.named_spaces[1:]],
     [("Crow's Nest", 9)], "", """
        Space 9 is named "Crow's Nest".
        The Crow's Nest is space 9.
        Space 9 always exists. It is also known as the Crow's Nest."""),
    (lambda spec: spec.start.id, 40, "", """
        Every new player begins at space 40.
        Players start the game on Port Royal."""),
]
# fmt: on
WORDINGS = [
    pytest.param(look, expected, lead + line.strip().replace("¶", "\n"), id=line.strip())
    for look, expected, lead, lines in FACTS
    for line in lines.strip().splitlines()
]


@pytest.mark.parametrize(("look", "expected", "text"), WORDINGS)
def test_a_wording_is_read_whole(look, expected, text):
    spec = spec_of(text)
    assert spec.rules[-1].unread == []
    assert look(spec) == expected


def facts(spec: Spec) -> dict:
    """All that the spec says, without the sentences that it quotes."""

    def bare(value):
        if isinstance(value, dict):
            quoting = ("rules", "basis", "unread")
            return {key: bare(each) for key, each in value.items() if key not in quoting}
        return [bare(each) for each in value] if isinstance(value, list) else value

    return bare(spec.to_dict())


QUALIFIERS = [
    "{}, unless the moon is full.",
    "{} on odd days.",
    "{} (except in winter).",
    "While the moon is full:\n* {}.",
    "While the moon is full:\n\n{}.",
    "The following hold in winter.\n* {}.",
    "If the moon is full, {}.",
    "Sometimes {}.",
    "Until Friday {}.",
    "<s>{}.</s>",
    "<del>Old.\n\n{}. Older.</del>",
]


@pytest.mark.parametrize(
    "text", [each.values[2] for each in WORDINGS if ". " not in each.values[2]]
)
def test_a_sentence_with_an_unknown_clause_says_nothing(text):
    nothing = facts(spec_of(""))
    # A type is declared by its main clause, whatever is around it; the next test has that.
    declares = "Whirlpool" in text or "Shallows" in text
    for qualifier in QUALIFIERS[6 * declares :]:
        spec = spec_of(qualified := qualifier.format(text.removesuffix(".")))
        assert facts(spec) == nothing, qualified
        assert spec.rules[-1].unread, qualified


def test_a_type_with_an_unknown_relative_clause_is_declared_and_marked_unread():
    text = "Fog is a type of space that hides whoever stands on it."
    fog = named(spec_of(text).space_types, "Fog")
    assert (fog.triggers, fog.unread) == ([], [text])


@pytest.mark.parametrize(
    "text",
    [
        "When a player lands on a Reef space, they take 1 damage and sing a shanty.",
        "When a player lands on a Reef space, they may go to space 3.",
        "When a player lands on a Reef space, they deal 1 damage.",
        "A player who lands on a Reef space sends a player to space 3.",
        "A player dies when their stamina reaches 3.",
        "A player's rank is the number of Gold Coins.",
        "When a player lands on a Reef space, they take 1 damage or go to space 3.",
        "When a player lands on a Reef space, they gain 1 Doubloon.",
        "When a player lands on a Reef space, they go to Atlantis.",
        "When a player lands on a Reef space, they take 1234567890123456789 damage.",
        "A player's rank is x + y, where x is how many Gold Coins they own.",
        "Only Pearls are items.",
        "Most Pearls are items.",
        "Pearls are not items.",
        "Spaces 600 to 610 are in the Deep.",
        "Space 41 is called Port Royal.",
        "Each player starts with a maximum of 8 stamina.",
        "The Deep has three trenches, numbered from 1.",
        "The Deep is divided into 3 trenches of 21 spaces each, numbered from 1.",
    ],
)
def test_what_cannot_be_expressed_stays_unread(text):
    spec = spec_of(text)
    assert spec.rules[-1].unread == [text]
    assert facts(spec) == facts(spec_of(""))


def test_a_pronoun_does_not_reach_past_an_unread_sentence():
    spec = spec_of("Maps are items. Parrots talk. They cannot be traded.")
    assert named(spec.items, "Maps").tradable is None
    assert spec.rules[-1].unread == ["Parrots talk.", "They cannot be traded."]


def test_a_pronoun_for_several_names_never_means_only_the_last():
    spec = spec_of("Maps and Oars are items. They cannot be traded.")
    assert [each.tradable for each in spec.items[2:]] == [False, False]
    spec = spec_of("Fog and Mist are types of space. Landing on one deals 1 damage.")
    assert [each.unread for each in spec.space_types[2:]] == [
        ["Landing on one deals 1 damage."]
    ] * 2


def test_one_unread_member_leaves_the_whole_list_unread():
    spec = spec_of("Shallows is a category of spaces. It contains:\n* Reef\n* Sandbar, at low tide")
    assert spec.categories[0].members == []
    assert spec.rules[-1].unread == ["It contains:", "Reef", "Sandbar, at low tide"]


def test_types_that_differ_by_a_plural_are_two():
    spec = spec_of("Reefs is a type of space. Landing on Reefs deals 2 damage.")
    assert [(each.name, len(each.triggers)) for each in spec.space_types] == [
        ("Reef", 0),
        ("Sandbar", 0),
        ("Reefs", 1),
    ]


@pytest.mark.parametrize(
    ("many", "one"),
    [("Cookies", "Cookie"), ("Axes", "Axe"), ("Rubies", "Ruby"), ("Knives", "Knife")],
)
def test_an_item_is_known_in_the_singular(many, one):
    spec = spec_of(f"{many} are items. A player who lands on a Reef gains 1 {one}.")
    assert triggers(spec) == [("land", [Gain(many, 1)])]
