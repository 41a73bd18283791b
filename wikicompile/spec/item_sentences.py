"""Sentences about items, entities, and attributes and traits as kinds of item."""

from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.language.numbers import cardinal
from wikicompile.spec.draft import Draft, Kind, Reading, form
from wikicompile.spec.frames import PLAYER, WHEN, conditional, of_a_player, words
from wikicompile.spec.model import Cost, Item
from wikicompile.spec.terms import count, finish, new_name, subject_name, subject_names, term

_AN_ITEM = "item|items|(type|types|kind|kinds) of (item|items)"
_CANNOT = "cannot|can not|can't|may not|can never|may never"
_UNTRADABLE = "untradable|untradeable|non [-] (tradable|tradeable)"
_IS_TRADABLE = {
    f"({_CANNOT}) be traded": False,
    f"(is|are) ({_UNTRADABLE}|(not|never) (tradable|tradeable|traded))": False,
    "(can|may) be [freely] traded|(is|are) (tradable|tradeable)": True,
}
_OWNED_BY = "[is|are] ownable [only] by|(can|may) [only] be (owned|held) [only] by"
_OWNS = "own|owns|owning|has|have|hold|holds|holding|possess|possesses|possessing|with"
_WHICH = "[,] (that|which|and [it|they])"


@form("entity|entities")
def entity(reading: Reading) -> None:
    names = subject_names(reading)
    reading.expect("is an entity|are entities")
    finish(reading)
    reading.define(reading.draft.entities, names)


@form("item|items")
def item(reading: Reading) -> None:
    """As in “Gems are an item”, and “All attributes are items that cannot be traded”."""
    if reading.take(f"there is (a|an) ({_AN_ITEM}) (called|named)"):
        reading.take("the")
        name = new_name(reading)
        finish(reading)
        reading.define(reading.draft.items, [name])
        return
    kinds = reading.attempt(lambda reading: reading.series(_every_kind))
    names = [] if kinds else subject_names(reading, _item_name)
    reading.expect("(is|are) [a|an]")
    unique = reading.take("unique") or None
    tradable = reading.pick({_UNTRADABLE: False, "tradable|tradeable": True})
    reading.expect(_AN_ITEM)
    owners = reading.after(f"[{_WHICH}] ({_OWNED_BY})", _owners)
    if tradable is None:
        tradable = reading.after(_WHICH, lambda reading: reading.choose(_IS_TRADABLE))
    finish(reading)
    if not kinds:
        reading.define(reading.draft.items, names, tradable=tradable, unique=unique, owners=owners)
    elif owners or unique:
        raise NoMatch
    else:
        reading.describe(*kinds, tradable=tradable)


def _item_name(reading: Reading) -> str:
    if name := reading.after("each|every|all", new_name):
        return name
    if (
        (name := reading.after("a|an", term))
        and name[0].islower()
        and reading.qualifies_known(name)
    ):
        raise NoMatch
    return name or subject_name(reading)


def _owners(reading: Reading) -> list[str]:
    def owner(reading: Reading) -> str:
        if reading.take("[a|any] (player|players)"):
            return "players"
        reading.take("the")
        return reading.draft.entities.name_at(reading)

    return reading.series(owner, "(,|[,] and|[,] or) [by]")


def _kind(reading: Reading) -> Kind:
    return reading.mention(reading.draft.kinds)


def _every_kind(reading: Reading) -> Kind:
    return reading.mention(reading.draft.kinds, articles="the|a|an|any|each|every|all")


def _one_kind(reading: Reading) -> Kind:
    """After "at most 3 of". With "the traits" or "all traits", that would be their total."""
    reading.expect("the same|a|an|any [one]|each|every")
    return reading.draft.kinds.read(reading)


def _item(reading: Reading) -> Item:
    return reading.subject(reading.draft.items, "it|they|them")


def _entity(reading: Reading) -> str:
    return reading.mention(reading.draft.entities).name


@form("trade|traded|tradable|tradeable|untradable|untradeable")
def tradability(reading: Reading) -> None:
    if reading.take(f"({PLAYER}) ({_CANNOT}) trade"):
        goods, tradable = _goods(reading), False
    else:
        goods, tradable = _goods(reading), reading.choose(_IS_TRADABLE)
    finish(reading)
    reading.describe(*goods, tradable=tradable)


def _goods(reading: Reading) -> list[Item | Kind]:
    def good(reading: Reading) -> Item | Kind:
        return reading.attempt(_kind) or reading.mention(reading.draft.items)

    is_one = reading.word == "it"
    if not reading.take("it|they|them"):
        return reading.series(good)
    goods = [topic for topic in reading.antecedents() if isinstance(topic, Item | Kind)]
    if not goods or (is_one and len(goods) > 1):
        raise NoMatch
    return goods


@form("ownable|owned|held|only")
def ownership(reading: Reading) -> None:
    if reading.take("only"):
        owners = _owners(reading)
        reading.expect("(can|may) (own|hold|possess)")
        found = _item(reading)
    else:
        found = _item(reading)
        reading.expect(_OWNED_BY)
        owners = _owners(reading)
    finish(reading)
    reading.describe(found, owners=owners)


@form("win")
def bar_on_winning(reading: Reading) -> None:
    def owning(reading: Reading) -> Item:
        reading.expect(_OWNS)
        return _item(reading)

    cannot_win = words(f"({_CANNOT}) win [the game]")
    if found := reading.after("the (owner|holder) of", _item):
        cannot_win(reading)
    else:
        found, _ = of_a_player(reading, owning, cannot_win, f"{WHEN}|while|as long as")
    reading.take(
        "[,] ([other] rules to the contrary notwithstanding"
        "|whatever (any other rule says|other rules say))"
    )
    finish(reading)
    reading.describe(found, bars_winning=True)


@form("owner|unowned|owns|holds")
def fallback_owner(reading: Reading) -> None:
    def unowned(reading: Reading) -> Item:
        reading.take("ever")
        if not (found := reading.after("(nobody|no one) (owns|holds)", _item)):
            found = _item(reading)
            reading.expect("[ever] (lacks an owner|has no owner|is unowned|is without an owner)")
        reading.take(
            "[,] or [if] its owner (is (indeterminate|unknown|unclear)|cannot be determined)"
        )
        return found

    def passing(reading: Reading) -> str:
        _item(reading)
        reading.expect(
            "(is [immediately] (transferred|given|returned)"
            "|[immediately] (goes|falls|passes|returns)) [at once] to"
        )
        return _entity(reading)

    found, owner = conditional(reading, unowned, passing)
    finish(reading)
    reading.describe(found, falls_to=owner)


@form("created|made")
def recreation(reading: Reading) -> None:
    def missing(reading: Reading) -> Item:
        if not (found := reading.after("there is [ever] no", _item)):
            found = _item(reading)
            reading.expect("does not exist|[ever] ceases to exist")
        return found

    def creation(reading: Reading) -> str:
        reading.take("a new")
        if not reading.take("one"):
            _item(reading)
        reading.expect(
            "is [immediately] (created|made) (in the possession of|for|and given to|owned by)"
        )
        return _entity(reading)

    found, owner = conditional(reading, missing, creation)
    finish(reading)
    reading.describe(found, recreated_for=owner)


@form("one|unique")
def uniqueness(reading: Reading) -> None:
    just_one = "(only [ever]|exactly|at most|never more than) one"
    if reading.take(f"({WHEN}) there (is|are) [ever] (more than one|several|multiple|two or more)"):
        found = _item(reading)
        reading.expect("[,] [then] the (most recently created|newest|youngest|oldest) [one|ones]")
        reading.attempt(_item)
        reading.expect(
            "(is|are) destroyed [,] until (there is [only|just|exactly] one|[only|just] one)"
        )
        reading.attempt(_item)
        reading.take("remains|is left")
    elif reading.take(f"there (is [always]|(can|may) be) ({just_one})|there (can|may) only be one"):
        found = _item(reading)
    elif reading.take(just_one):
        found = _item(reading)
        reading.expect("(exists|(can|may) exist) [at (a|any) time|at once]")
    else:
        found = _item(reading)
        reading.expect("is unique")
    finish(reading)
    reading.describe(found, unique=True)


@form("use|spend|pay|buy|cost|costs")
def price(reading: Reading) -> None:
    """As in “A player may spend 1 Gem to gain an attribute”, and “Each trait costs 1 Gem”."""
    if not reading.take(f"({PLAYER}) (may|can)"):
        kind = _kind(reading)
        reading.expect("costs|cost")
        paid = cost(reading, reading.draft)
        reading.take("each")
    elif reading.take("buy [(1|one) [of]]"):
        kind = _kind(reading)
        reading.expect("for")
        paid = cost(reading, reading.draft)
    else:
        reading.expect("use|spend|pay")
        paid = cost(reading, reading.draft)
        reading.expect("to (select|choose|pick|gain|buy|get) [(1|one) [of]]")
        kind = _kind(reading)
        reading.take("of their choice|and (grant (themself|themselves)|gain|get) (1|one) of it")
    finish(reading)
    reading.describe(kind, cost=paid)


def cost(cursor: Cursor, draft: Draft) -> Cost:
    number = count(cursor)
    return Cost(draft.items.read(cursor).name, number)


@form("trait|traits|attribute|attributes")
def ceiling(reading: Reading) -> None:
    """How many of one trait, or one attribute, a player may have."""
    if reading.take(
        f"({WHEN}) a player (would have|has) (multiple|more than one|several|duplicates) of"
    ):
        kind = _one_kind(reading)
        reading.expect("[,] [then] (they|the extras|the copies) are (removed|destroyed) until")
        reading.expect("[they have] [only|just]")
        most = cardinal(reading)
        reading.take("remains|is left")
    else:
        reading.expect(
            "(a player|each player|players) (has|(may|can) (have|own|hold))"
            " (at most|no more than|only)"
            "|(no player (may|can)|(a player|players) (cannot|may not)) (have|own|hold) more than"
        )
        most = cardinal(reading)
        reading.expect("of")
        kind = _one_kind(reading)
    finish(reading)
    reading.describe(kind, at_most=most)
