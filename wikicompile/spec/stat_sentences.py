"""Sentences about the numbers that players have, and about dying."""

from wikicompile.language.cursor import NoMatch
from wikicompile.language.numbers import cardinal
from wikicompile.spec.draft import Reading, form
from wikicompile.spec.effects import LOSE, SUFFER, effects, refuse_restatement
from wikicompile.spec.formulas import formula
from wikicompile.spec.frames import PLAYER, STARTING_PLAYER, of_a_player, words
from wikicompile.spec.model import Event, Stat
from wikicompile.spec.terms import finish, term

_INITIALLY = "initially|at first|to (start|begin) with|by default"
_POSSESSIVE = "' s|their"
_BOUNDS = frozenset({"maximum", "max", "minimum", "min"})
_AMOUNTS = _BOUNDS | {"total"}
_MEASURES = frozenset(
    "point points unit units number amount set sets kind kinds type types".split()
)


def _stat(reading: Reading) -> Stat:
    return reading.draft.stats.read(reading)


def _stat_name(reading: Reading, ending: str = "") -> str:
    """A stat's name, old or new. A known name with words around it is no new stat."""
    name = term(reading, ending)
    first, *others = name.lower().split()
    if reading.draft.stats.get(name):
        return name
    is_measure = others[:1] == ["of"] and first in _MEASURES
    is_qualified = first not in _BOUNDS and reading.qualifies_known(name)
    if reading.is_known(name) or is_qualified or is_measure or not _AMOUNTS.isdisjoint(others):
        raise NoMatch
    return name


@form("initially|first|start|starts|begin|begins|default")
def initial_value(reading: Reading) -> None:
    """As in “Players start with a maximum of 5 lives”, and “A player's luck starts at 3”."""
    is_initial = reading.take(f"({_INITIALLY}) [,]")
    reading.expect(STARTING_PLAYER)
    if reading.take(_POSSESSIVE):
        is_maximum = reading.take("maximum|max")
        name = _stat_name(reading, "start|starts|begin|begins")
        is_initial |= reading.choose(
            {"(start|starts|begin|begins) at|(is|are) initially": True, "is|are": False}
        )
        number = cardinal(reading)
    else:
        starting = "(start|starts|begin|begins) [out|the game] with|initially (have|has)"
        is_initial |= reading.choose({starting: True, "have|has": False})
        is_maximum = reading.take("a maximum of")
        number = cardinal(reading)
        is_maximum |= reading.take("maximum|max")
        name = _stat_name(reading, _INITIALLY)
    is_initial |= reading.take(_INITIALLY)
    finish(reading)
    first, *others = name.split()
    is_qualified = first.lower() in _BOUNDS | {"starting", "initial"}
    if not is_initial or is_qualified or (others and reading.is_known(first)):
        raise NoMatch
    field = "initial_maximum" if is_maximum else "initial"
    reading.define(reading.draft.stats, [name], **{field: number})


@form("player|players")
def derived_value(reading: Reading) -> None:
    """As in “Each player has a rank equal to ⌊√x⌋, where x is the number of Gems they own”."""
    reading.expect(PLAYER)
    if reading.take(_POSSESSIVE):
        name = _stat_name(reading)
        reading.expect("is [equal to]|equals")
    else:
        reading.expect("(have|has) (a|an)")
        name = _stat_name(reading, "of")
        reading.expect("equal to|of")
    value = formula(reading)
    finish(reading)
    reading.define(reading.draft.stats, [name], formula=value)


@form("damage")
def loss_to_damage(reading: Reading) -> None:
    def loss(reading: Reading) -> Stat:
        reading.expect(
            f"({LOSE}) (that many|that much|as many|(an equal|the same) (number|amount) of)"
        )
        return _stat(reading)

    if stat := reading.after("damage (reduces|lowers) a player ' s", _stat):
        reading.expect("by (that|the same|its) amount")
    elif not (stat := reading.after("each point of damage costs a player (1|one)", _stat)):
        _, stat = of_a_player(reading, words(f"({SUFFER}) damage"), loss)
    finish(reading)
    reading.describe(stat, lost_to_damage=True)


@form("maximum")
def maximum_kept(reading: Reading) -> None:
    """It says what is so anyway: damage lowers the stat, and not its maximum."""
    reading.expect(
        "(this|damage) (does not|doesn't|never) (decrease|lower|reduce|change|affect) their maximum"
    )
    stat = reading.attempt(_stat) or reading.antecedent(Stat)
    finish(reading)
    if not stat.lost_to_damage:
        raise NoMatch
    reading.describe(stat)


@form("die|dies")
def death_threshold(reading: Reading) -> None:
    stat, below = of_a_player(reading, _running_low, words("die|dies"))[0]
    finish(reading)
    reading.describe(stat, death_below=below)


def _running_low(reading: Reading) -> tuple[Stat, int]:
    if stat := reading.after(_POSSESSIVE, _stat):
        reading.expect("[ever] (is|are|reach|reaches|(drop|drops|fall|falls) [to])")
        return stat, _upper_bound(reading)
    reading.expect("[ever] (has|have)|with")
    below, stat = _upper_bound(reading), _stat(reading)
    reading.take("left")
    return stat, below


def _upper_bound(reading: Reading) -> int:
    if reading.take("below|(less|fewer) than"):
        return cardinal(reading)
    most = 0 if reading.take("no") else cardinal(reading)
    if not reading.take("or (less|fewer|below)") and most:  # exactly 3 is no bound
        raise NoMatch
    return most + 1


@form("die|dies|dying|death")
def death(reading: Reading) -> None:
    _, done = of_a_player(reading, words("die|dies|dying|death"), effects)
    finish(reading)
    refuse_restatement(done, (each.effects for each in reading.draft.spec.events))
    event = Event(reading.origin.rule, reading.origin.sentence, "death", done)
    reading.draft.spec.events.append(event)


@form("increases|rises|up|gain|gains")
def reward(reading: Reading) -> None:
    def rising(reading: Reading) -> Stat:
        if stat := reading.after("(gain|gains) (a|an)", _stat):
            return stat
        reading.expect(_POSSESSIVE)
        stat = _stat(reading)
        reading.expect(
            "(increases|rises|goes up) [by (1|one)|to the (succeeding|next) (integer|number)]"
        )
        return stat

    stat, done = of_a_player(reading, rising, effects)
    finish(reading)
    refuse_restatement(done, [stat.on_increase])
    reading.describe(stat)
    stat.on_increase += done
