"""Sentences about items, entities, and attributes and traits as kinds of item."""

from wikicompile.language.cursor import NoMatch
from wikicompile.language.numbers import cardinal
from wikicompile.language.wording import singular
from wikicompile.spec.draft import Kind, Reading
from wikicompile.spec.effects import THEY
from wikicompile.spec.model import Cost, Entry, Item
from wikicompile.spec.space_sentences import WHEN
from wikicompile.spec.terms import finish, known, new_name, subject_name

_AN_ITEM = "(item|items|(type|types|kind|kinds) of (item|items))"
_UNTRADABLE = "untradable|untradeable|non [-] (tradable|tradeable)"
_NOT_TRADED = (
    f"(cannot|can not|can't|may not|can never|may never) be traded|(is|are) ({_UNTRADABLE})"
    "|(is|are) (not|never) (tradable|tradeable|traded)"
)
_OWNED_BY = "ownable [only] by|(can|may) [only] be (owned|held) [only] by"


def entity(reading: Reading) -> None:
    name = subject_name(reading)
    reading.expect("is an entity")
    finish(reading)
    reading.define(reading.draft.entities, Entry, name)


def item(reading: Reading) -> None:
    """ "Crystals are an item", "All attributes are items that cannot be traded"."""
    kind = reading.attempt(_kind)
    name = "" if kind else subject_name(reading)
    reading.expect("(is|are) [a|an]")
    is_unique = reading.take("unique") or None
    is_bound = reading.take(_UNTRADABLE)
    reading.expect(_AN_ITEM)
    joint = "[,] [that|which|and [it|they]] [is|are]"
    owners = reading.after(f"{joint} ({_OWNED_BY})", _owners)
    is_bound |= reading.take(f"[,] (that|which|and [it|they]) ({_NOT_TRADED})")
    finish(reading)
    if kind:
        if owners or is_unique:
            raise NoMatch
        _describe_kind(reading, kind).tradable = False if is_bound else kind.tradable
        return
    defined = reading.define(reading.draft.items, Item, name)
    defined.tradable = False if is_bound else defined.tradable
    defined.unique, defined.owners = is_unique or defined.unique, owners or defined.owners


def _owners(reading: Reading) -> list[str]:
    def owner(reading: Reading) -> str:
        if reading.take("[a|any] (player|players)"):
            return "players"
        reading.take("the")
        return new_name(reading)

    return reading.series(owner, "(,|[,] and|[,] or) [by]")


def _kind(reading: Reading) -> Kind:
    reading.take("all|a|an|each|every|any|the same")
    if (kind := reading.draft.kinds.get(singular(reading.word))) is None:
        raise NoMatch
    reading.advance()
    return kind


def _describe_kind(reading: Reading, kind: Kind) -> Kind:
    kind.basis.append(reading.origin)
    reading.topic = kind
    return kind


def _item(reading: Reading) -> Item:
    """Each mention in one sentence must be of the same item."""
    found = reading.entry(reading.draft.items, Item)
    if reading.topic not in (None, found):
        raise NoMatch
    reading.topic = found
    return found


def _entity(reading: Reading) -> str:
    return reading.entry(reading.draft.entities, Entry, pronouns="it").name


def untradable(reading: Reading) -> None:
    topic = reading.last_topic()
    kind = topic if isinstance(topic, Kind) and reading.take("it|they") else reading.attempt(_kind)
    found = kind or _item(reading)
    reading.expect(_NOT_TRADED)
    finish(reading)
    (
        _describe_kind(reading, found) if isinstance(found, Kind) else reading.describe(found)
    ).tradable = False


def ownership(reading: Reading) -> None:
    found = _item(reading)
    reading.expect(f"[is|are] ({_OWNED_BY})")
    owners = _owners(reading)
    finish(reading)
    reading.describe(found).owners = owners


def bar_on_winning(reading: Reading) -> None:
    owns = "(owns|has|holds|possesses)"
    reading.expect(f"(({WHEN}|while) a player|(a|any) player who|whoever) {owns}")
    found = _item(reading)
    reading.expect(f"[,] [then] [{THEY}] (cannot|can not|can't|may not) win [the game]")
    reading.take(
        "[,] ([other] rules to the contrary notwithstanding"
        "|whatever (any other rule says|other rules say))"
    )
    finish(reading)
    reading.describe(found).bars_winning = True


def fallback_owner(reading: Reading) -> None:
    reading.expect(f"({WHEN}) [ever]")
    found = _item(reading)
    reading.expect("[ever] (lacks an owner|has no owner|is unowned|is without an owner)")
    reading.take("[,] or [if] its owner (is (indeterminate|unknown|unclear)|cannot be determined)")
    reading.take("[,] [then]")
    _item(reading)
    reading.expect(
        "(is [immediately] (transferred|given|returned)"
        "|[immediately] (goes|falls|passes|returns)) [at once] to"
    )
    owner = _entity(reading)
    finish(reading)
    reading.describe(found).falls_to = owner


def recreation(reading: Reading) -> None:
    reading.expect(f"({WHEN}) there is [ever] no")
    found = _item(reading)
    reading.expect("[,] [then] [a new]")
    if not reading.take("one"):
        _item(reading)
    reading.expect(
        "is [immediately] (created|made) (in the possession of|for|and given to|owned by)"
    )
    owner = _entity(reading)
    finish(reading)
    reading.describe(found).recreated_for = owner


def uniqueness(reading: Reading) -> None:
    if reading.take(f"({WHEN}) there (is|are) [ever] (more than one|several|multiple|two or more)"):
        found = _item(reading)
        reading.expect("[,] [then] the (most recently created|newest|youngest|oldest) [one|ones]")
        reading.attempt(_item)
        reading.expect(
            "(is|are) destroyed [,] until (there is [only|just|exactly] one|[only|just] one)"
        )
        reading.attempt(_item)
        reading.take("remains|is left")
    elif reading.take("there is [always|only ever] (only|exactly|at most|never more than) one"):
        found = _item(reading)
    else:
        found = _item(reading)
        reading.expect("is unique")
    finish(reading)
    reading.describe(found).unique = True


def price(reading: Reading) -> None:
    """ "A player may spend 1 Skill Point to gain an attribute", "Each attribute costs …"."""

    def cost(reading: Reading) -> Cost:
        count = 1 if reading.take("a|an") else cardinal(reading)
        return Cost(known(reading, reading.draft.items).name, count)

    if reading.take("(a|any) player (may|can) (use|spend|pay)|players (may|can) (use|spend|pay)"):
        paid = cost(reading)
        reading.expect("to (select|choose|pick|gain|buy|get) [(1|one) [of]]")
        kind = _kind(reading)
        reading.take("of their choice|and (grant (themself|themselves)|gain|get) (1|one) of it")
    else:
        kind = _kind(reading)
        reading.expect("costs|cost")
        paid = cost(reading)
    finish(reading)
    _describe_kind(reading, kind).cost = paid


def ceiling(reading: Reading) -> None:
    """How many of one trait, or one attribute, a player may have."""
    if reading.take(
        f"({WHEN}) a player (would have|has) (multiple|more than one|several|duplicates) of"
    ):
        kind = _kind(reading)
        reading.expect("[,] [then] (they|the extras|the copies) are (removed|destroyed) until")
        reading.expect("[they have] [only|just]")
        most = cardinal(reading)
        reading.take("remains|is left")
    else:
        reading.expect(
            "(a|each) player (has|(may|can) (have|own|hold)) (at most|no more than|only)"
        )
        most = cardinal(reading)
        reading.expect("of")
        kind = _kind(reading)
    finish(reading)
    _describe_kind(reading, kind).at_most = most
