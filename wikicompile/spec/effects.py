"""What happens to a player: "they gain 3 Gems and are sent to space 0"."""

from collections.abc import Iterable
from typing import Literal

from wikicompile.language.cursor import NoMatch
from wikicompile.spec.draft import Reading
from wikicompile.spec.frames import THEY
from wikicompile.spec.model import (
    Adjust,
    Damage,
    Die,
    Effect,
    Gain,
    Lose,
    Restore,
    Send,
    Transfer,
)
from wikicompile.spec.terms import amount, new_name, space_id

LOSE = "lose|loses|loose|looses"
SUFFER = "take|takes|taking|suffer|suffers|suffering|(is|are|being) dealt|receive|receives"
_RECEIVE = "gain|gains|receive|receives|get|gets|(is|are) (given|awarded)"
_THEM = "them|(a|the|that) player"
_JOINT = ", [and] [then]|and [then]|then|; [then]"
_DIRECTIONS: dict[str, Literal["up", "down"]] = {
    "(rises|increases|goes up|is (increased|raised)) by": "up",
    "(falls|decreases|goes down|is (decreased|reduced|lowered)) by": "down",
}


def effects(reading: Reading) -> list[Effect]:
    """With the player as the subject: "takes 1 damage"."""
    return reading.series(_effect, _JOINT)


def caused_effects(reading: Reading) -> list[Effect]:
    """With the player as the object: "deals 1 damage"."""
    return reading.series(_caused, _JOINT)


def refuse_restatement(new: list[Effect], earlier: Iterable[list[Effect]]) -> None:
    """A second sentence on the same matter may repeat the first, replace it or add to it."""
    matters = {_matter(effect) for done in earlier for effect in done}
    if not matters.isdisjoint(map(_matter, new)):
        raise NoMatch


def _matter(effect: Effect) -> tuple[type, str]:
    match effect:
        case Gain(name) | Lose(name) | Transfer(name) | Restore(name) | Adjust(name):
            return type(effect), name
    return type(effect), ""


def destination(reading: Reading) -> Send:
    if (id := reading.attempt(space_id)) is not None:
        return Send(id)
    named = reading.mention(reading.draft.named_spaces, pronouns="there")
    return Send(named.id, named.name)


def _effect(reading: Reading) -> Effect:
    if reading.at("(send|move|teleport|return|give|grant|deal) (them|that player)"):
        return _caused(reading)
    reading.take(f"[{THEY}] [immediately|also]")
    return reading.first_of(_suffered, _change, _send, _transfer, _restore, _die, _adjust)


def _caused(reading: Reading) -> Effect:
    if reading.take(f"(send|sends|move|moves|teleport|teleports|return|returns) ({_THEM})"):
        reading.expect("[back|straight] to")
        return destination(reading)
    if reading.take(f"(give|gives|grant|grants|earn|earns) ({_THEM})"):
        return _quantity(reading, Gain)
    if reading.take(f"(cost|costs) ({_THEM})"):
        return _quantity(reading, Lose)
    reading.expect(f"(deal|deals|cause|causes|do|does) [{_THEM}]")
    damage = _damage(reading)
    reading.take("to (them|the player|that player)")
    return damage


def _suffered(reading: Reading) -> Effect:
    reading.expect(SUFFER)
    return _damage(reading)


def _damage(reading: Reading) -> Effect:
    damage = Damage(amount(reading))
    reading.expect("[(point|points) of] damage")
    return damage


def _change(reading: Reading) -> Effect:
    is_gain = reading.choose({f"{_RECEIVE}|earn|earns|collect|collects": True, LOSE: False})
    return _quantity(reading, Gain if is_gain else Lose)


def _quantity(reading: Reading, change: type[Gain | Lose]) -> Effect:
    count, draft = amount(reading), reading.draft
    return change((reading.attempt(draft.items.read) or draft.stats.read(reading)).name, count)


def _send(reading: Reading) -> Effect:
    reading.expect(
        "((is|are) [immediately] (sent|moved|teleported|returned|taken)|go|goes|move|moves|return"
        "|returns|teleport|teleports) [back|straight] to"
        "|their (location|position) (is set to|becomes)"
    )
    return destination(reading)


def _transfer(reading: Reading) -> Effect:
    is_active = reading.take(f"({_RECEIVE}|take|takes) [possession of]")
    reading.expect("the")
    item = reading.draft.items.read(reading)
    if not is_active:
        reading.expect(f"(is (transferred|given|passed)|passes|goes) to (them|{THEY})")
    return Transfer(item.name)


def _restore(reading: Reading) -> Effect:
    is_active = reading.take("(regain|regains|recover|recovers) all [of]")
    reading.expect("their")
    stat = reading.draft.stats.read(reading)
    if not (is_active or reading.take("(is|are) fully (restored|refilled)")):
        reading.expect(
            "((is|are) (restored|reset|set|refilled)|return|returns|go back) to [their|the|its]"
        )
        reading.expect("maximum|full")
        if reading.attempt(reading.draft.stats.read) not in (None, stat):
            raise NoMatch
    return Restore(stat.name)


def _die(reading: Reading) -> Effect:
    reading.expect("die|dies")
    return Die()


def _adjust(reading: Reading) -> Effect:
    reading.expect("the")
    return Adjust(new_name(reading), reading.choose(_DIRECTIONS), amount(reading))
