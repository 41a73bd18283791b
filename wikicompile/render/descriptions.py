"""The spec's typed data in short English, for the reference page and the report."""

from typing import assert_never

from wikicompile.language.wording import counted, listed, singular
from wikicompile.spec import model
from wikicompile.spec.model import Category, Dice, Effect, Item, Region, SpaceType

Describable = SpaceType | Category | Item | Region

OCCASIONS = {"land": "on landing", "pass": "on passing", "either": "on landing or passing"}


def describe(entry: Describable) -> list[str]:
    """Sentences. What a type's rule says that was not read is given in the rule's own words."""
    match entry:
        case SpaceType():
            read = (
                f"{OCCASIONS[trigger.on]}: {', then '.join(map(_effect, trigger.effects))}"
                for trigger in entry.triggers
            )
            return [*map(_sentence, read), *entry.unread]
        case Category():
            members = _all(["Blank", *entry.members], "or")
            return [f"Acts as its pseudo-type: {members}."]
        case Item():
            return [_sentence(fact) for fact in _item_facts(entry) if fact]
        case Region():
            return [_sentence(fact) for fact in _region_facts(entry) if fact]


def quantity(amount: int | Dice, what: str) -> str:
    return f"{_amount(amount)} {singular(what) if amount == 1 else what}"


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _all(names: list[str], joint: str) -> str:
    return listed(names, len(names), joint)


def _amount(amount: int | Dice) -> str:
    return f"{amount.count}d{amount.sides}" if isinstance(amount, Dice) else str(amount)


def _effect(effect: Effect) -> str:
    match effect:
        case model.Gain(what, amount) | model.Lose(what, amount):
            verb = "gain" if isinstance(effect, model.Gain) else "lose"
            return f"{verb} {quantity(amount, what)}"
        case model.Damage(amount):
            return f"take {_amount(amount)} damage"
        case model.Send(space, name):
            return f"go to space {space}" + (f" ({name})" if name else "")
        case model.Transfer(item):
            return f"take the {item}"
        case model.Restore(stat):
            return f"restore your {stat}"
        case model.Adjust(value, direction, amount):
            return f"{value} goes {direction} by {_amount(amount)}"
        case model.Die():
            return "die"
    assert_never(effect)


def _item_facts(item: Item) -> list[str]:
    return [
        {True: "can be traded", False: "cannot be traded", None: ""}[item.tradable],
        "there is only one" if item.unique else "",
        f"may be owned by: {', '.join(item.owners)}" if item.owners else "",
        f"with no owner, it falls to: {item.falls_to}" if item.falls_to else "",
        f"if there is none, one is made for: {item.recreated_for}" if item.recreated_for else "",
        "its owner cannot win" if item.bars_winning else "",
    ]


def _region_facts(region: Region) -> list[str]:
    facts = ["a phase starts by removing each edge that leads out" * region.sealed_each_phase]
    if escape := region.escape:
        parts = counted(escape.parts, f"random {region.part_name or 'part'}")
        facts.append(
            f"once a phase, a space in each of {parts} may gain the successor {escape.successor}"
        )
    return facts
