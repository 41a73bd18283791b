"""Single cells, and labelled values."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits.amounts import NUMBER, in_place, new_value, number_in
from wikicompile.engine.edits.records import cell_text, column_of, rows_called
from wikicompile.engine.edits.rows import table_of
from wikicompile.engine.edits.writing import Change, admitted_line, already_there, amend, guard
from wikicompile.engine.find.agreement import locate
from wikicompile.engine.find.lookup import Missing
from wikicompile.engine.find.rules import area_of
from wikicompile.engine.guards.text import Licence
from wikicompile.engine.run import Run
from wikicompile.game.gamestate import LOCATION
from wikicompile.game.ruleset import Rule
from wikicompile.language.sentences import ends_in_abbreviation
from wikicompile.language.wording import quoted
from wikicompile.proposal.syntax.instructions import Cell, SetValue
from wikicompile.proposal.syntax.places import Name, Payload, Place
from wikicompile.wikitext.inline import name_key, plain
from wikicompile.wikitext.splice import Splice, spliced
from wikicompile.wikitext.struck import in_force
from wikicompile.wikitext.table_edits import set_cell
from wikicompile.wikitext.tables import Row, Table, tables

_OF_THE_VALUE = re.compile(r"color|background|sort-value", re.IGNORECASE)
_ONE_VALUE = re.compile(r"[\w'’%/-]+(?: \w[\w'’%-]*)*\.?")


class Slot(NamedTuple):
    """A cell, in a rule or else on the gamestate page."""

    rule: Rule | None
    table: Table
    row: Row
    column: int

    @property
    def name(self) -> str:
        return plain("".join(self.row.texts()[self.table.name_column :][:1]))


def set_value(run: Run, step: SetValue) -> None:
    cell = step.cell
    row = _row_meant(run, cell)
    slot = _slot(run, cell, row) if row else _slot_in_named_row(run, cell)
    if slot is None:
        _set_labelled(run, step)
        return
    if slot.table.is_skewed(slot.row):
        raise Refusal(
            "bad-table",
            "a merged cell leaves that row's columns uncertain",
            "Make this change by hand.",
        )
    old = "".join(slot.row.texts()[slot.column : slot.column + 1])
    is_location = slot.rule is None and LOCATION.match(slot.table.columns[slot.column])
    value = step.value
    if isinstance(value, Payload):
        value = Payload(
            cell_text(run, value, slot.table, slot.column), value.span, is_bare=value.is_bare
        )
    new = new_value(run, step, value, old, is_owned=slot.rule is None and not is_location)
    if is_location and run.board.spaces and number_in(new) not in run.board.spaces:
        raise Refusal("missing-space", f"there is no space {plain(new)}", "Create it first.")
    if (
        slot.column == slot.table.name_column
        and new != old
        and rows_called(slot.table, Name(new, cell.label.span))
    ):
        raise already_there(f"the table has a row for {quoted(new)}")
    _write(run, slot, old, new, f"{cell.label.text} of {slot.name}")
    is_rule_named_last = cell.place != Place()
    kinds = run.mentions.about("row", "rule") if is_rule_named_last else run.mentions.about("row")
    run.mentions = kinds._replace(row=Name(slot.name, cell.label.span))
    if slot.rule:
        run.mentions = run.mentions._replace(rules=(slot.rule,))


def rename_row(run: Run, name: Name) -> None:
    row, rules = run.mentions.row, [rule for rule in run.mentions.rules if isinstance(rule, Rule)]
    found = [
        (rule, t, r)
        for rule in rules
        for t in tables(rule.text)
        if row
        for r in rows_called(t, row)
    ]
    if len(found) != 1 or rows_called(found[0][1], name):
        raise Refusal("ambiguous", "it is not clear which row this renames", "Replace its name.")
    slot = Slot(*found[0], found[0][1].name_column)
    old = slot.row.texts()[slot.column]
    _write(
        run,
        slot,
        old,
        in_place(old, admitted_line(run, name), name.span),
        f"the name of {slot.name}",
    )
    run.mentions = run.mentions._replace(row=name)


def _write(run: Run, slot: Slot | Span, old: str, new: str, what: str) -> None:
    if new == old:
        run.note(f"{what} is {quoted(plain(old))} already")
        return
    cells = slot.row.cells[slot.column :][:1] if isinstance(slot, Slot) else []
    if isinstance(slot, Slot) and any(
        _OF_THE_VALUE.search(slot.table.text, cell.opening, cell.start) for cell in cells
    ):
        message = "the cell has a colour or a sort key, which may go with its old value"
        raise Refusal("ambiguous", message, "Replace the row, or make this change by hand.")
    licence = Licence((old,), (new,))
    splice = (
        Splice(*slot, new)
        if isinstance(slot, Span)
        else set_cell(slot.table.text, slot.row, slot.column, new)
    )
    if isinstance(slot, Slot) and slot.rule:
        amend(run, [Change(slot.rule, splice, licence)])
    else:
        guard(run.gamestate.rest, spliced(run.gamestate.rest, [splice]), licence, None)
        run.gamestate.edit(splice)
    run.did(f"changed {what} from {quoted(plain(old))} to {quoted(plain(new))}")


def _row_meant(run: Run, cell: Cell) -> Name | None:
    if cell.row != "its":
        return cell.row
    if "row" not in run.mentions.topics or run.mentions.row is None:
        raise Missing("missing-value", "“its” stands for no row here", "Name the row.")
    return run.mentions.row


def _set_labelled(run: Run, step: SetValue) -> None:
    label, is_in_rule = step.cell.label, step.cell.place != Place() or run.context
    spans = [] if is_in_rule else run.gamestate.labelled(label.text)
    if len(spans) != 1:
        message = f"the gamestate page has {len(spans)} lines “{label.text}: …”"
        message = "a value in a rule needs its row named" if is_in_rule else message
        if spans:
            raise Refusal("missing-value", message, "Remove one of them.", label.span)
        raise Missing(
            "missing-value", message, "Name it as the page does.", label.span, subject=label.text
        )
    old, value = spans[0].of(run.gamestate.rest), step.value
    several = Refusal(
        "ambiguous",
        f"the line holds more than one value: {quoted(old)}",
        "Say “from” the whole old value “to” the new.",
        label.span,
    )
    if ": " in plain(old) and not step.old:
        raise several
    if isinstance(value, Payload):
        text = admitted_line(run, value)
        is_lent = value.ends_clause and not (old.endswith(".") or ends_in_abbreviation(text[:-1]))
        text = text.rstrip(".,") if is_lent else text
        value = Payload(text, value.span, is_bare=value.is_bare)
        is_one = _ONE_VALUE.fullmatch(plain(in_force(old)) or "-")
        if not (is_one or step.old or (NUMBER.fullmatch(text) and number_in(old) is not None)):
            raise several
        if value.is_bare and run.gamestate.labelled(text):
            message = f"{quoted(text)} may be these words, or the value of that name"
            raise Refusal("ambiguous", message, "Put the new value in quotes.", value.span)
    _write(run, spans[0], old, new_value(run, step, value, old, is_owned=False), label.text)
    run.mentions = run.mentions.about("words")


def _slot(run: Run, cell: Cell, row: Name) -> Slot:
    key = name_key(cell.label.text)
    candidates = list(_candidate_tables(run, cell.place))
    slots = [
        Slot(rule, table, record, column)
        for rule, table in candidates
        for column, header in enumerate(table.columns)
        if key in (header, header.partition("(")[0])
        for record in rows_called(table, row)
    ]
    what = f"a column {quoted(cell.label.text)} and a row {quoted(row.text)}"
    if len(slots) > 1:
        raise Refusal("ambiguous", f"several cells have {what}", "Name the rule.", row.span)
    if slots:
        return slots[0]
    names = {plain(r.cells[0].text) for _, table in candidates for r in table.records} - {row.text}
    near = tuple(f"“{name}”" for name in get_close_matches(row.text, names, 3, 0.8))
    hint = "Name them as the page does."
    raise Missing("missing-value", f"no table has {what}", hint, row.span, near, subject=row.text)


def _slot_in_named_row(run: Run, cell: Cell) -> Slot | None:
    """For “in the row for X, set the Cost”."""
    if not (cell.place.parts or run.context):
        return None
    match locate(run, area_of(run, cell.place)):
        case [found] if found.unit == "row":
            table = table_of(found, by_column=True)
            if rows := [row for row in table.records if (row.start, row.end) == found.span]:
                return Slot(found.rule, table, rows[0], column_of(table, cell.label))
    return None


def _candidate_tables(run: Run, place: Place) -> Iterator[tuple[Rule | None, Table]]:
    if place != Place() or run.context:
        for found in locate(run, area_of(run, place)):
            yield from ((found.rule, t) for t in found.layout.tables if found.holds(t.span))
        return
    yield from ((None, table) for table in run.gamestate.tables())
    for rule in run.definitions.rules_with_tables:
        run.spend(len(rule.text) // 200)
        yield from ((rule, table) for table in tables(rule.text))
