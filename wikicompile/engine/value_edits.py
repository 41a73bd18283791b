"""Rows named by what they are, new columns, single cells and labelled values."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from wikicompile.diagnostics import Refusal
from wikicompile.engine.locate import Found, locate, narrow, only, whole
from wikicompile.engine.lookup import area_of
from wikicompile.engine.row_edits import neighbours_style, table_of
from wikicompile.engine.run import Run
from wikicompile.engine.writing import admitted_line, already_there, amend
from wikicompile.game.board_table import read_id
from wikicompile.game.gamestate import LOCATION
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import listed, plural, quoted
from wikicompile.proposal.instructions import AddColumn, AddRecord, RemoveRecord, SetValue
from wikicompile.proposal.places import Matching, Name, Named, Payload, Place
from wikicompile.wikitext.inline import name_key, plain
from wikicompile.wikitext.splice import Splice
from wikicompile.wikitext.table_edits import insert_cell, insert_rows, set_cell
from wikicompile.wikitext.tables import Row, Table, tables

_AMOUNT = re.compile(r"[-+]?[\d.]+%?(?: |$)")


class Slot(NamedTuple):
    """A cell, in a rule or else on the gamestate page."""

    rule: Rule | None
    table: Table
    row: Row
    column: int


def add_record(run: Run, step: AddRecord) -> None:
    found = _table_for(run, step.place, step.noun)
    table = table_of(found, by_column=True)
    values = {_name_column(table): admitted_line(run, step.name)} if step.name else {}
    for label, value in step.fields:
        column = _column(table, label)
        if column in values:
            raise Refusal("ambiguous", f"{label.text} is given twice", "Give it once.", label.span)
        values[column] = admitted_line(run, value)
    name = Name(values.get(_name_column(table), ""), (step.name or step.noun).span)
    if not name.text:
        raise Refusal("bad-table", "the new row has no name", "Give its first cell.", name.span)
    if any(_is_row(table, row, name) for row in table.records):
        raise already_there(f"the table has {quoted(name.text)}", name.span)
    headers = table.head.texts() if table.head else []
    if empty := [plain(header) for column, header in enumerate(headers) if column not in values]:
        run.note(f"left empty: {listed(empty)}")
    row = neighbours_style(table).row([values.get(column, "") for column in range(len(headers))])
    amend(run, [(found.rule, insert_rows(table, table.rows[-1].end, row))])


def remove_record(run: Run, step: RemoveRecord) -> None:
    found = _table_for(run, step.place, step.noun)
    table_of(found, by_column=True)
    row = narrow([found], Matching("row", "called", (Payload(step.name.text, step.name.span),)))[0]
    amend(run, [(row.rule, Splice(*row.span, ""))])


def add_column(run: Run, step: AddColumn) -> None:
    found = _table_for(run, step.place, None)
    table = table_of(found, by_column=True)
    if name_key(step.header.text) in table.columns:
        raise already_there(f"the table has a column {quoted(step.header.text)}", step.header.span)
    assert table.head is not None
    values = {row.start: admitted_line(run, step.default) for row in table.records if step.default}
    values[table.head.start] = admitted_line(run, step.header)
    for name, value in step.values:
        rows = [row for row in table.records if _is_row(table, row, name)]
        if len(rows) != 1:
            message = f"the table has {len(rows)} rows for {quoted(name.text)}"
            raise Refusal("missing-value", message, "Name it as its first cell does.", name.span)
        values[rows[0].start] = admitted_line(run, value)
    after = len(table.columns) - 1
    if step.beside:
        edge, neighbour = step.beside
        after = _column(table, neighbour) - (edge == "before")
    if after < 0:
        message = "the first column names the rows, so no column goes before it"
        raise Refusal("bad-table", message, "Put it after that one, or replace the table.")
    rows = [row for row in table.rows if row.start >= table.head.start]
    cells = (insert_cell(table.text, row, after, values.get(row.start, "")) for row in rows)
    amend(run, [(found.rule, cell) for cell in cells])


def set_value(run: Run, step: SetValue) -> None:
    slot = _slot(run, step, step.row) if step.row else _slot_in_named_row(run, step)
    if slot is None:
        _set_labelled(run, step)
        return
    if slot.table.has_merged_cells():
        raise Refusal("bad-table", "that table has merged cells", "Make this change by hand.")
    old = "".join(slot.row.texts()[slot.column : slot.column + 1])
    new = _new_value(run, step, old)
    is_location = slot.rule is None and LOCATION.match(slot.table.columns[slot.column])
    if is_location and run.board.spaces and read_id(new) not in run.board.spaces:
        raise Refusal("missing-space", f"there is no space {new}", "Create it first.")
    splice = set_cell(slot.table.text, slot.row, slot.column, new)
    if new == old:
        run.note(f"it is {quoted(old)} already")
    elif slot.rule:
        run.previous = [slot.rule]
        amend(run, [(slot.rule, splice)])
    else:
        run.gamestate.edit(splice)
        run.did(
            f"set {step.label.text} of {plain(slot.row.texts()[_name_column(slot.table)])} to {new}"
        )


def _set_labelled(run: Run, step: SetValue) -> None:
    is_in_rule = step.place.scope or run.context
    spans = [] if is_in_rule else run.gamestate.labelled(step.label.text)
    if len(spans) != 1:
        message = f"the gamestate page has {len(spans)} lines “{step.label.text}: …”"
        message = "a value in a rule needs its row named" if is_in_rule else message
        raise Refusal("missing-value", message, "Name it as the page does.", step.label.span)
    old = spans[0].of(run.gamestate.rest)
    new = _new_value(run, step, old)
    if read_id(new) is not None and read_id(old) is None and any(map(str.isdigit, old)):
        message = f"the line holds more than a number: {quoted(old)}"
        raise Refusal("ambiguous", message, "Give the whole new value, in quotes.", step.label.span)
    if new == old:
        run.note(f"it is {quoted(old)} already")
    else:
        run.gamestate.edit(Splice(*spans[0], new))
        run.did(f"set {step.label.text} to {new}")


def _new_value(run: Run, step: SetValue, old: str) -> str:
    if step.old and name_key(step.old.text) != name_key(old):
        message = f"the value is {quoted(old)}, not {quoted(step.old.text)}"
        raise Refusal("missing-value", message, "Check the page as it is now.", step.old.span)
    if isinstance(step.value, Payload):
        if step.value.is_bare and read_id(old) is not None and not _AMOUNT.match(step.value.text):
            message = f"the value is a number now, so {quoted(step.value.text)} may stand for one"
            hint = "Give the number, or put the new value in quotes."
            raise Refusal("ambiguous", message, hint, step.value.span)
        return admitted_line(run, step.value)
    if (number := read_id(old)) is None:
        raise Refusal(
            "bad-arithmetic", f"the value, {quoted(old)}, is no number", "Set it instead."
        )
    return str(number + step.value)


def _slot(run: Run, step: SetValue, row: Name) -> Slot:
    key = name_key(step.label.text)
    candidates = list(_candidate_tables(run, step.place))
    slots = [
        Slot(rule, table, record, column)
        for rule, table in candidates
        for column, header in enumerate(table.columns)
        if key in (header, header.partition("(")[0])
        for record in table.records
        if _is_row(table, record, row)
    ]
    what = f"a column {quoted(step.label.text)} and a row {quoted(row.text)}"
    if len(slots) > 1:
        raise Refusal("ambiguous", f"several cells have {what}", "Name the rule.", row.span)
    if slots:
        return slots[0]
    names = [plain(r.cells[0].text) for _, table in candidates for r in table.records]
    near = tuple(
        f"“{name}”" for name in get_close_matches(row.text, set(names) - {row.text}, 3, 0.8)
    )
    raise Refusal(
        "missing-value", f"no table has {what}", "Name them as the page does.", row.span, near
    )


def _slot_in_named_row(run: Run, step: SetValue) -> Slot | None:
    """For "in the row for X, set the Cost"."""
    if not (step.place.parts or run.context):
        return None
    match locate(area_of(run, step.place)):
        case [Found(unit="row") as found]:
            table = table_of(found, by_column=True)
            if rows := [row for row in table.records if (row.start, row.end) == found.span]:
                return Slot(found.rule, table, rows[0], _column(table, step.label))
    return None


def _candidate_tables(run: Run, place: Place) -> Iterator[tuple[Rule | None, Table]]:
    if place.scope or place.parts or run.context:
        for found in locate(area_of(run, place)):
            yield from ((found.rule, t) for t in found.layout.tables if found.holds(t.span))
        return
    yield from ((None, table) for table in run.gamestate.tables())
    for rule in run.definitions.rules_with_tables:
        run.spend(len(rule.text) // 200)
        yield from ((rule, table) for table in tables(rule.text))


def _table_for(run: Run, place: Place, noun: Name | None) -> Found:
    """The table that the sentence points to, or else the one in the rule named after the noun."""
    if (
        noun
        and not (place.scope or place.parts or run.context)
        and noun.text not in ("row", "entry")
    ):
        title = noun.text if run.ruleset.titled(noun.text) else plural(noun.text)
        place = Place.of(Named(Name(title, noun.span)))
    found = locate(area_of(run, place))
    if len(found) != 1:
        raise Refusal("ambiguous", "this does not say which table", "Name its rule.")
    return only(found[0] if found[0].unit != "text" else whole(found[0].rule), "table")


def _name_column(table: Table) -> int:
    return next((i for i, key in enumerate(table.columns) if key in ("name", "player")), 0)


def _is_row(table: Table, row: Row, name: Name) -> bool:
    cell = "".join(row.texts()[_name_column(table) :][:1])
    return name_key(cell) in (name_key(name.text), name_key(f"the {name.text}"))


def _column(table: Table, label: Name) -> int:
    if table.columns.count(name_key(label.text)) == 1:
        return table.columns.index(name_key(label.text))
    headers = [plain(text) for text in table.head.texts()] if table.head else []
    near = tuple(get_close_matches(label.text.title(), headers, 2, 0.6))
    message = f"the table has no column {quoted(label.text)}"
    raise Refusal("bad-table", message, f"Its columns are {listed(headers)}.", label.span, near)
