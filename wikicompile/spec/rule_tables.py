"""The tables in rules: attributes, traits, and any other as records."""

from wikicompile.diagnostics import Refusal
from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.language.numbers import cardinal
from wikicompile.spec.draft import Draft
from wikicompile.spec.effects import amount
from wikicompile.spec.model import Attribute, Dice, Modifier, Records, Trait
from wikicompile.spec.terms import finish, key_of
from wikicompile.wikitext.inline import plain
from wikicompile.wikitext.tables import Table

_OCCASION = "when|while|whenever"
_NOT_IN_A_NAME = frozenset(
    "by when while whenever if unless except until but and or for per instead only not".split()
)


def read_table(draft: Draft, rule: str, table: Table) -> None:
    if table.head is None:
        return
    columns = _distinct([plain(text) for text in table.head.texts()])
    rows = [dict(zip(columns, map(plain, row.texts()), strict=False)) for row in table.records]
    keys = [key_of(column) for column in columns]
    kind = next((key for key in [*keys, key_of(rule)] if key in draft.kinds), None)
    name = _column(columns, ("name", "attribute", "trait"))
    effect = _column(columns, ("effect", "description"))
    if kind is None or name is None or effect is None or table.has_merged_cells():
        draft.spec.tables.append(Records(rule, columns, rows))
        return
    obtaining = _column(columns, ("obtain", "howtoobtain", "method", "howtoget"))
    common = draft.kinds[kind]
    for row in filter(lambda row: row.get(name), rows):
        text = row.get(effect, "")
        entry = (Trait if kind == "trait" else Attribute)(
            name=row[name],
            rule=rule,
            sentence=" | ".join(row.values()),
            basis=common.basis,
            effect=text,
            modifier=(modifier := _read_modifier(text)),
            unread=modifier is None,
            tradable=common.tradable,
            cost=common.cost,
            at_most=common.at_most,
        )
        if isinstance(entry, Trait):
            entry.obtaining = row.get(obtaining or "", "")
            draft.spec.traits.append(entry)
        else:
            draft.spec.attributes.append(entry)


def _distinct(names: list[str]) -> list[str]:
    return [name if name not in names[:i] else f"{name} ({i + 1})" for i, name in enumerate(names)]


def _column(columns: list[str], starts: tuple[str, ...]) -> str | None:
    return next((column for column in columns if key_of(column).startswith(starts)), None)


def _read_modifier(text: str) -> Modifier | None:
    try:
        return Cursor(text).attempt(_modifier)
    except Refusal:
        return None


def _modifier(cursor: Cursor) -> Modifier:
    when = cursor.after(_OCCASION, _words)
    cursor.take("[,] [you]")
    modifier = cursor.first_of(_increase, _chance, _additional, _signed)
    if cursor.take("if you (gain|get|take) [any]"):
        if cursor.attempt(_words) not in (None, modifier.target):
            raise NoMatch
        modifier.only_if_gained = True
    modifier.when = when or cursor.after(_OCCASION, _words)
    if modifier.is_percent and cursor.take(r"\( values (over|above)"):
        modifier.at_most = cardinal(cursor)
        cursor.expect(rf"% (are treated as|count as) {modifier.at_most} % \)")
    elif modifier.is_percent and cursor.take("[,] (up to|to a maximum of|capped at)"):
        modifier.at_most = cardinal(cursor)
        cursor.expect("%")
    finish(cursor)
    return modifier


def _words(cursor: Cursor) -> str:
    """A few words that name one thing, with nothing in them that could qualify it."""
    start = cursor.index
    while (cursor.word.isalpha() or cursor.word == "-") and cursor.word not in _NOT_IN_A_NAME:
        cursor.advance()
    if not 0 < cursor.index - start <= 8:
        raise NoMatch
    return cursor.span_from(start).of(cursor.view)


def _increase(cursor: Cursor) -> Modifier:
    sign = cursor.choose(
        {"increase|increases|raise|raises": 1, "decrease|decreases|lowers|reduces": -1}
    )
    cursor.take("[the] [your|their|its owner's]")
    target = _words(cursor)
    cursor.expect("by")
    return Modifier(target, sign * cardinal(cursor), is_percent=cursor.take("%"))


def _chance(cursor: Cursor) -> Modifier:
    cursor.take("[gain|have|get] [a|an] [+]")
    percent = cardinal(cursor)
    cursor.expect("% [more|extra|additional|higher]")
    if not cursor.at("chance"):
        raise NoMatch
    return Modifier(_words(cursor), percent, is_percent=True)


def _additional(cursor: Cursor) -> Modifier:
    verb = cursor.choose({"roll": "roll", "select|pick|choose|move|gain|get|take|draw": "other"})
    count = 1 if cursor.take("a|an") else cardinal(cursor)
    cursor.expect("additional|extra|more")
    if verb == "roll":
        cursor.expect("d")
        return Modifier("roll", Dice(count, cardinal(cursor)))
    return Modifier(_words(cursor), count)


def _signed(cursor: Cursor) -> Modifier:
    cursor.expect("[gain] +")
    count = amount(cursor)
    cursor.take("to [your]")
    return Modifier(_words(cursor), count)
