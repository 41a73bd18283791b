"""The ways to say that one thing follows when another is so, written once for every form."""

from collections.abc import Callable

from wikicompile.spec.draft import Reading

WHEN = "when|whenever|if|each time|every time|any time"
PLAYER = "(a|any|each|every|all) (player|players)|players|someone|anyone"
# Only in what players start with are the new ones all of them.
STARTING_PLAYER = f"{PLAYER}|[a|any|each|every|all] new (player|players)"
# "If all players die" is about the whole table, not about each.
_ONE_PLAYER = "(a|any) player|players|someone|anyone"
THEY = "they|that player|the player|he or she"


def conditional[C, R](
    reading: Reading,
    condition: Callable[[Reading], C],
    result: Callable[[Reading], R],
    when: str = WHEN,
) -> tuple[C, R]:
    """A sentence such as "If A, then B" or "B if A"."""
    if reading.take(when):
        cause = condition(reading)
        reading.take("[,] [then]")
        return cause, result(reading)
    outcome = result(reading)
    reading.expect(f"[,] ({when})")
    return condition(reading), outcome


def of_a_player[C, R](
    reading: Reading,
    condition: Callable[[Reading], C],
    result: Callable[[Reading], R],
    when: str = WHEN,
) -> tuple[C, R]:
    """A conditional about one player. Both readers start at the verb, or at a possessive."""

    def then(cause: C, subject: str = "") -> tuple[C, R]:
        reading.take("[,] [then]")
        reading.expect(subject)
        return cause, result(reading)

    if reading.take(when):  # When a player dies, they …
        reading.expect(_ONE_PLAYER)
        return then(condition(reading), f"[{THEY}]")
    if reading.take("upon|on|after"):  # Upon dying, a player …
        return then(condition(reading), f"{_ONE_PLAYER}|the player")
    if reading.take("whoever"):
        return then(condition(reading))
    reading.expect(PLAYER)
    if reading.take("who|that") or reading.word == "with" or reading.word.endswith("ing"):
        return then(condition(reading))  # A player who dies …
    outcome = result(reading)  # A player … when they die
    reading.expect(f"[,] ({when})")
    reading.take(THEY)
    return condition(reading), outcome


def words(phrase: str) -> Callable[[Reading], None]:
    """A reader of a condition or result that is always the same."""
    return lambda reading: reading.expect(phrase)
