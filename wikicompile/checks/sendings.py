"""Where the effects of a type of space take a player, death and rewards included."""

from collections.abc import Iterable
from typing import NamedTuple

from wikicompile.spec.model import Damage, Die, Effect, Gain, Lose, Send, SpaceType, Spec, Stat


class Sendings(NamedTuple):
    """Where a player ends up who lands, and one who passes."""

    on_landing: int | None = None
    on_passing: int | None = None
    possible: frozenset[int] = frozenset()  # for some players only, as when damage kills

    @property
    def certain(self) -> set[int]:
        return {to for to in (self.on_landing, self.on_passing) if to is not None}

    @property
    def lets_nobody_by(self) -> bool:
        return self.on_landing is not None and self.on_passing is not None


def sendings(spec: Spec, type: SpaceType) -> Sendings:
    on_death = _last_stop(effect for event in spec.events for effect in event.effects)
    landing, passing = (
        [effect for each in type.triggers if each.on in (on, "either") for effect in each.effects]
        for on in ("land", "pass")
    )
    possible = {
        on_death if _may_kill(effect, stat) else _last_stop(stat.on_increase, on_death)
        for effect in landing + passing
        for stat in spec.stats
        if _may_kill(effect, stat) or _may_raise(effect, stat)
    }
    return Sendings(
        _last_stop(landing, on_death),
        _last_stop(passing, on_death),
        frozenset(to for to in possible if to is not None),
    )


def _last_stop(effects: Iterable[Effect], on_death: int | None = None) -> int | None:
    stop = None
    for effect in effects:
        if isinstance(effect, Send):
            stop = effect.space
        elif isinstance(effect, Die) and on_death is not None:
            stop = on_death
    return stop


def _may_kill(effect: Effect, stat: Stat) -> bool:
    if stat.death_below is None:
        return False
    if isinstance(effect, Damage):
        return bool(stat.lost_to_damage)
    return isinstance(effect, Lose) and effect.what in _sources(stat)


def _may_raise(effect: Effect, stat: Stat) -> bool:
    return isinstance(effect, Gain) and effect.what in _sources(stat)


def _sources(stat: Stat) -> list[str]:
    return [stat.name, *(stat.formula.variables.values() if stat.formula else ())]
