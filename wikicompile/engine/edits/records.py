"""Rows named by what they are, and new columns."""

from difflib import get_close_matches

from wikicompile.diagnostics import Refusal
from wikicompile.engine.edits.replacements import deletion
from wikicompile.engine.edits.rows import end_of_rows, has_summary, neighbours_style, table_of
from wikicompile.engine.edits.writing import Change, admitted_line, already_there, amend
from wikicompile.engine.find.agreement import locate
from wikicompile.engine.find.lookup import Missing
from wikicompile.engine.find.matching import is_called
from wikicompile.engine.find.passage import Passage, only
from wikicompile.engine.find.passages import narrow, refuse_other_kind
from wikicompile.engine.find.rules import area_of
from wikicompile.engine.guards.text import Licence
from wikicompile.engine.ledger import notes
from wikicompile.engine.run import Run
from wikicompile.language.wording import listed, plural, quoted
from wikicompile.proposal.syntax.instructions import AddColumn, AddRecord, RemoveRecord
from wikicompile.proposal.syntax.places import Matching, Name, Named, Payload, Place
from wikicompile.wikitext.inline import name_key, plain
from wikicompile.wikitext.table_edits import insert_cell, insert_rows
from wikicompile.wikitext.tables import Row, Table


def add_record(run: Run, step: AddRecord) -> None:
    found = _table_for(run, step.place, step.noun)
    table = table_of(found, by_column=True)
    values = {table.name_column: admitted_line(run, step.name)} if step.name else {}
    if step.name:
        _refuse_unnamed_rows(table, step.name)
    for label, value in step.fields:
        column = column_of(table, label)
        if column in values:
            raise Refusal("ambiguous", f"{label.text} is given twice", "Give it once.", label.span)
        values[column] = cell_text(run, value, table, column)
    name = Name(values.get(table.name_column, ""), (step.name or step.noun).span)
    if not name.text:
        raise Refusal("bad-table", "the new row has no name", "Give its first cell.", name.span)
    if rows_called(table, name):
        raise already_there(f"the table has {quoted(name.text)}", name.span)
    headers = table.head.texts() if table.head else []
    cells = [values.get(column, "") for column in range(len(headers))]
    splice = insert_rows(table, end_of_rows(table), neighbours_style(table).row(cells))
    amend(run, [Change(found.rule, splice, Licence(given=tuple(cells)))])
    run.did(f"added the row {quoted(' | '.join(cells))} to {found.rule.path}")
    if empty := [plain(header) for column, header in enumerate(headers) if column not in values]:
        run.note(f"left empty: {listed(empty)}")
    run.mentions = run.mentions.about("row", "rule")._replace(row=name)


def _refuse_unnamed_rows(table: Table, name: Name) -> None:
    names = ("".join(row.texts()[table.name_column :][:1]) for row in table.records)
    if (
        not name.text[0].isdigit()
        and table.records
        and all(plain(each)[:1].isdigit() for each in names)
    ):
        message = (
            f"the table's first column holds numbers, so {quoted(name.text)} may go in another"
        )
        raise Refusal("ambiguous", message, "Give each cell with its column's name.", name.span)


def cell_text(run: Run, value: Payload, table: Table, column: int) -> str:
    """Without the proposal's own stop or comma, where the column's cells have none."""
    text = admitted_line(run, value)
    cells = (cell for row in table.records for cell in row.texts()[column : column + 1])
    is_lent = value.ends_clause and (text.endswith(",") or not any(c.endswith(".") for c in cells))
    return text[:-1] if is_lent and text.endswith((".", ",")) and len(text.split()) < 4 else text


def remove_record(run: Run, step: RemoveRecord) -> None:
    found = _table_for(run, step.place, step.noun)
    rows = narrow([found], Matching("row", "called", (Payload(step.name.text, step.name.span),)))
    amend(run, deletion(rows[0]))
    run.did(f"deleted {notes.passages(rows)} from {found.rule.path}")
    run.mentions = run.mentions.about("rule", "part")


def add_column(run: Run, step: AddColumn) -> None:
    found = _table_for(run, step.place, None)
    table = table_of(found, by_column=True)
    if name_key(step.header.text) in table.columns:
        raise already_there(f"the table has a column {quoted(step.header.text)}", step.header.span)
    assert table.head is not None
    if not table.has_header:
        raise Refusal("bad-table", "that table has no row of headers", "Replace the table.")
    if step.default and (table.has_bands or has_summary(table)):
        message = "the table's total, or a heading in it, would get this value too"
        raise Refusal("ambiguous", message, "Give each row's value.", step.default.span)
    after = len(table.columns)
    values = {
        row.start: cell_text(run, step.default, table, after)
        for row in table.records
        if step.default
    }
    values[table.head.start] = admitted_line(run, step.header)
    for name, value in step.values:
        if len(rows := rows_called(table, name)) != 1:
            message = f"the table has {len(rows)} rows for {quoted(name.text)}"
            hint = "Name it as its first cell does."
            raise Missing("missing-value", message, hint, name.span, subject=name.text)
        values[rows[0].start] = cell_text(run, value, table, after)
    if step.beside:
        after = column_of(table, step.beside[1]) + (step.beside[0] == "after")
    if after == 0:
        message = "the first column names the rows, so no column goes before it"
        raise Refusal("bad-table", message, "Put it after that one, or replace the table.")
    rows = [row for row in table.rows if row.start >= table.head.start]
    cells = ((row, values.get(row.start, "")) for row in rows)
    amend(
        run,
        [
            Change(
                found.rule, insert_cell(table.text, row, after - 1, text), Licence(given=(text,))
            )
            for row, text in cells
        ],
    )
    run.did(f"added the column {quoted(step.header.text)} to {found.rule.path}")
    run.mentions = run.mentions.about("rule", "row", "part")._replace(row=None)


def _table_for(run: Run, place: Place, noun: Name | None) -> Passage:
    """The table that the sentence points to, or else the one in the rule named after the noun."""
    if noun and place == Place() and not run.context and noun.text not in ("row", "entry"):
        title = noun.text if run.ruleset.titled(noun.text) else plural(noun.text)
        place = Place.of(Named(Name(title, noun.span)))
    found = locate(run, area_of(run, place))
    if len(found) != 1:
        raise Refusal("ambiguous", "this does not say which table", "Name its rule.")
    table = only(found[0], "table")
    if noun and noun.text not in ("row", "entry"):
        refuse_other_kind(table, noun)
    return table


def rows_called(table: Table, name: Name) -> list[Row]:
    column = table.name_column
    return [row for row in table.records if is_called("".join(row.texts()[column:][:1]), name.text)]


def column_of(table: Table, label: Name) -> int:
    if table.columns.count(name_key(label.text)) == 1:
        return table.columns.index(name_key(label.text))
    headers = [plain(text) for text in table.head.texts()] if table.head else []
    near = tuple(get_close_matches(label.text.title(), headers, 2, 0.6))
    message, hint = (
        f"the table has no column {quoted(label.text)}",
        f"Its columns are {listed(headers)}.",
    )
    raise Missing("bad-table", message, hint, label.span, near, subject=label.text)
