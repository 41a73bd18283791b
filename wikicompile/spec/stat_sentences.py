"""Sentences about the numbers that players have, and about dying."""

from wikicompile.language.arithmetic import Call, Expression, Operation, Variable, expression
from wikicompile.language.cursor import NoMatch
from wikicompile.language.numbers import cardinal
from wikicompile.spec.draft import Reading
from wikicompile.spec.effects import LOSE, THEY, effects
from wikicompile.spec.model import Event, Formula, Stat, Term
from wikicompile.spec.space_sentences import WHEN
from wikicompile.spec.terms import finish, key_of, known, noun

_PLAYERS = "(all|each|every|a) [new] (player|players)|players"


def initial_value(reading: Reading) -> None:
    """ "All players have 2 maximum hearts initially", "Players start with a maximum of …"."""
    is_initial = reading.take("(initially|at first) [,]")
    reading.expect(_PLAYERS)
    if reading.take("(start|starts|begin|begins) [out] with|initially (have|has)"):
        is_initial = True
    else:
        reading.expect("have|has")
    is_maximum = reading.take("a maximum of")
    count = cardinal(reading)
    is_maximum |= reading.take("maximum|max")
    name = noun(reading)
    is_initial |= reading.take("initially|at first|to (start|begin) with|by default")
    finish(reading)
    if not is_initial or key_of(name) in reading.draft.items:
        raise NoMatch
    stat = reading.define(reading.draft.stats, Stat, name)
    stat.initial_maximum, stat.initial = (
        (count, stat.initial) if is_maximum else (stat.initial_maximum, count)
    )


def formula(reading: Reading) -> None:
    """ "Each player has a level equal to ⌊√x⌋, where x is the number of … that they own"."""
    if reading.take("(a|each|every) player ' s"):
        name = noun(reading)
        reading.expect("is [equal to]|equals")
    else:
        reading.expect(f"({_PLAYERS}) (have|has) (a|an)")
        name = noun(reading)
        reading.expect("equal to|of")
    start = reading.index
    tree = _term(expression(reading))
    text = reading.span_from(start).of(reading.view)
    reading.expect("[,] where")
    variables = dict(reading.series(_binding))
    finish(reading)
    if _variables(tree) != variables.keys():
        raise NoMatch
    reading.define(reading.draft.stats, Stat, name).formula = Formula(text, tree, variables)


def _binding(reading: Reading) -> tuple[str, str]:
    variable = noun(reading)
    reading.expect("is (the number of|how many|their [number of])")
    item = known(reading, reading.draft.items)
    reading.take(
        f"(possessed|owned|held) by ({THEY}|them)"
        f"|[that] ({THEY}) (have|has|own|owns|possess|possesses|hold|holds)"
    )
    return variable, item.name


def _term(value: Expression) -> int | str | Term:
    match value:
        case Variable(name):
            return name
        case Operation(operator, left, right):
            return Term(operator, [_term(left), _term(right)])
        case Call(function, argument):
            return Term(function, [_term(argument)])
    return value


def _variables(tree: int | str | Term) -> set[str]:
    if isinstance(tree, Term):
        return {name for operand in tree.operands for name in _variables(operand)}
    return {tree} if isinstance(tree, str) else set()


def loss_to_damage(reading: Reading) -> None:
    reading.expect(
        f"(({WHEN}) a player|a player who) (takes|suffers|is dealt) damage [,] [then] [{THEY}]"
    )
    reading.expect(f"({LOSE}) (that many|as many|an equal number of|the same number of)")
    stat = known(reading, reading.draft.stats)
    finish(reading)
    reading.describe(stat).lost_to_damage = True


def maximum_kept(reading: Reading) -> None:
    """It says what is so anyway: damage lowers the stat, and not its maximum."""
    reading.expect(
        "(this|damage) (does not|doesn't|never) (decrease|lower|reduce|change|affect) their maximum"
    )
    stat = (
        reading.attempt(lambda reading: known(reading, reading.draft.stats)) or reading.last_topic()
    )
    finish(reading)
    if not isinstance(stat, Stat) or not stat.lost_to_damage:
        raise NoMatch
    reading.describe(stat)


def death_threshold(reading: Reading) -> None:
    reading.expect(f"({WHEN}) a player [ever] has|a player (who has|with)")
    if reading.take("no|0|zero"):
        below = 1
    else:
        reading.expect("(less|fewer) than")
        below = cardinal(reading)
    stat = known(reading, reading.draft.stats)
    reading.expect(f"[left] [,] [then] [{THEY}] (die|dies)")
    finish(reading)
    reading.describe(stat).death_below = below


def death(reading: Reading) -> None:
    reading.expect(f"({WHEN}) a player dies|a player who dies")
    done = effects(reading)
    finish(reading)
    reading.draft.spec.events.append(
        Event(reading.origin.rule, reading.origin.sentence, "death", done)
    )


def reward(reading: Reading) -> None:
    reading.expect(f"({WHEN}) a player ' s")
    stat = known(reading, reading.draft.stats)
    reading.expect(
        "(increases|rises|goes up) [by (1|one)|to the (succeeding|next) (integer|number)]"
    )
    done = effects(reading)
    finish(reading)
    reading.describe(stat).on_increase += done
