"""The tables in rules: attributes, traits, and any other as records."""

from collections.abc import Callable

from wikicompile.diagnostics import Refusal
from wikicompile.game.board_table import is_struck_by_style
from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.spec.draft import Draft, Kind
from wikicompile.spec.glossary import key_of
from wikicompile.spec.item_sentences import cost
from wikicompile.spec.model import Attribute, Records, RuleEntry, Trait
from wikicompile.spec.modifiers import modifier
from wikicompile.spec.terms import finish
from wikicompile.wikitext.inline import plain
from wikicompile.wikitext.struck import in_force
from wikicompile.wikitext.tables import Row, Table

# The columns of a table of attributes or traits, by how their headers start, likeliest first.
_ROLES = {
    "name": ("name", "attribute", "trait"),
    "effect": ("effect", "description"),
    "obtaining": ("obtain", "howtoobtain", "method", "howtoget"),
    "cost": ("cost", "price"),
}


def read_table(draft: Draft, rule: RuleEntry, table: Table) -> None:
    # With merged cells, a cell's place in its row no longer tells its column.
    if table.has_merged_cells() or is_struck_by_style(table):
        rule.unread.append(table.span.of(table.text))
        return
    if table.head is None:
        return
    header = [] if table.records[:1] == [table.head] else table.head.texts()
    width = max(len(row.cells) for row in [table.head, *table.records])
    columns = _distinct([*map(_shown, header), *[""] * (width - len(header))])
    roles = {role: _column(columns, starts) for role, starts in _ROLES.items()}
    kind = draft.kinds.get(roles["name"] or "") or draft.kinds.get(rule.name)
    if kind and roles["name"] and roles["effect"]:
        for row in table.records:
            record = _record(columns, row)
            cells = {role: record.get(column, "") for role, column in roles.items() if column}
            if cells["name"]:
                _add_ability(draft, kind, rule.name, row, cells)
        if set(columns) <= {roles["name"], roles["effect"], roles["obtaining"]}:
            return
    records = [_record(columns, row) for row in table.records]
    draft.spec.tables.append(Records(rule.name, columns, [r for r in records if any(r.values())]))


def _shown(cell: str) -> str:
    return plain(in_force(cell))


def _record(columns: list[str], row: Row) -> dict[str, str]:
    return dict(zip(columns, map(_shown, row.texts()), strict=False))


def _add_ability(draft: Draft, kind: Kind, rule: str, row: Row, cells: dict[str, str]) -> None:
    entry = (Trait if kind.name == "trait" else Attribute)(
        name=cells["name"],
        rule=rule,
        sentence=" | ".join(map(_shown, row.texts())),
        basis=kind.basis,
        effect=cells["effect"],
        modifier=_whole(cells["effect"], modifier),
        tradable=kind.tradable,
        cost=kind.cost,
        at_most=kind.at_most,
    )
    entry.unread = entry.modifier is None
    if price := cells.get("cost"):
        entry.cost = _whole(price, lambda cursor: cost(cursor, draft))
    if isinstance(entry, Trait):
        entry.obtaining = cells.get("obtaining", "")
        draft.spec.traits.append(entry)
    else:
        draft.spec.attributes.append(entry)


def _distinct(names: list[str]) -> list[str]:
    """A column with no name, or another's, goes by its number."""
    found: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        name = name or str(number)
        while name in found:
            name += f" ({number})"
        found[name] = None
    return list(found)


def _column(columns: list[str], starts: tuple[str, ...]) -> str | None:
    """The shortest header that fits: "Cost" before "Cost to remove"."""
    by_length = sorted(columns, key=len)
    return next(
        (each for start in starts for each in by_length if key_of(each).startswith(start)), None
    )


def _whole[T](text: str, read: Callable[[Cursor], T]) -> T | None:
    cursor = Cursor(text)
    try:
        found = read(cursor)
        finish(cursor)
    except NoMatch, Refusal:
        return None
    return found
