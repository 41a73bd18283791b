"""What happens to a player: "they gain 3 Crystals and are sent to space 0"."""

from typing import Literal

from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.language.numbers import cardinal
from wikicompile.spec.draft import Reading
from wikicompile.spec.model import (
    Adjust,
    Damage,
    Dice,
    Die,
    Effect,
    Gain,
    Item,
    Lose,
    NamedSpace,
    Restore,
    Send,
    Transfer,
)
from wikicompile.spec.terms import known, new_name, space_id

THEY = "they|that player|the player|he or she"
LOSE = "lose|loses|loose|looses"
_JOINT = ", [and] [then]|and [then]|then|; [then]"
_DIRECTIONS: dict[str, Literal["up", "down"]] = {
    "(rises|increases|goes up|is (increased|raised)) by": "up",
    "(falls|decreases|goes down|is (decreased|reduced|lowered)) by": "down",
}


def effects(reading: Reading) -> list[Effect]:
    reading.take("[,] [then]")
    return reading.series(_effect, _JOINT)


def amount(cursor: Cursor) -> int | Dice:
    count = 1 if cursor.take("a|an") or cursor.word == "d" else cardinal(cursor)
    return Dice(count, cardinal(cursor)) if cursor.take("d") else count


def _effect(reading: Reading) -> Effect:
    reading.take(f"[{THEY}] [immediately|also]")
    return reading.first_of(_damage, _change, _send, _transfer, _restore, _die, _adjust)


def _damage(reading: Reading) -> Effect:
    reading.expect("take|takes|suffer|suffers|(is|are) dealt|receive|receives")
    damage = Damage(amount(reading))
    reading.expect("[(point|points) of] damage")
    return damage


def _change(reading: Reading) -> Effect:
    is_gain = reading.choose({"gain|gains|receive|receives|get|gets|earn|earns": True, LOSE: False})
    count, draft = amount(reading), reading.draft
    what = reading.attempt(lambda reading: known(reading, draft.items)) or known(
        reading, draft.stats
    )
    return Gain(what.name, count) if is_gain else Lose(what.name, count)


def _send(reading: Reading) -> Effect:
    reading.expect(
        "((is|are) [immediately] (sent|moved|teleported|returned|taken)|go|goes|move|moves|return"
        "|returns|teleport|teleports) [back|straight] to"
        "|their (location|position) (is set to|becomes)"
    )
    if (id := reading.attempt(space_id)) is not None:
        return Send(id)
    named = reading.entry(reading.draft.named_spaces, NamedSpace, pronouns="there")
    return Send(named.id, named.name)


def _transfer(reading: Reading) -> Effect:
    if reading.take("(receive|receives|take|takes|get|gets|gain|gains) [possession of] the"):
        return Transfer(known(reading, reading.draft.items).name)
    reading.expect("the")
    item: Item = known(reading, reading.draft.items)
    reading.expect(f"(is (transferred|given|passed)|passes|goes) to (them|{THEY})")
    return Transfer(item.name)


def _restore(reading: Reading) -> Effect:
    is_active = reading.take("(regain|regains|recover|recovers) all [of]")
    reading.expect("their")
    stat = known(reading, reading.draft.stats)
    if not is_active:
        reading.expect(
            "((is|are) (restored|reset|set|refilled)|return|returns|go back) to [their|the|its]"
        )
        reading.expect("maximum|full")
        if reading.attempt(lambda reading: known(reading, reading.draft.stats)) not in (None, stat):
            raise NoMatch
    return Restore(stat.name)


def _die(reading: Reading) -> Effect:
    reading.expect("die|dies")
    return Die()


def _adjust(reading: Reading) -> Effect:
    reading.expect("the")
    return Adjust(new_name(reading), reading.choose(_DIRECTIONS), amount(reading))
