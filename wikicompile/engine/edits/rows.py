"""Rows given as wikitext, and columns, in the tables of rules."""

import re

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits.writing import already_there
from wikicompile.engine.find.passage import Passage
from wikicompile.language.wording import counted, quoted
from wikicompile.wikitext.inline import name_key
from wikicompile.wikitext.splice import Splice
from wikicompile.wikitext.table_edits import (
    RowStyle,
    insert_rows,
    remove_cell,
    remove_row,
    row_source,
)
from wikicompile.wikitext.tables import Row, Table, tables

_LAST_ROW = re.compile(
    r"(?:grand)?total|sum$|average|(?:all|any\w*|every\w*)?(?:others?|else|otherwise)$"
)


def is_rows(text: str) -> bool:
    return text.startswith("|")


def table_of(found: Passage, *, by_column: bool = False) -> Table:
    table = found.layout.table_at(found.span.start)
    assert table is not None
    if not table.is_closed or table.head is None:
        message = f"the table in {found.rule.name} is empty or never closed"
        raise Refusal("bad-table", message, "Mend it by hand first.")
    if len(headers := list(filter(None, table.columns))) > len(set(headers)) and table.has_header:
        message = f"the table in {found.rule.name} repeats its columns, so a row may hold several"
        raise Refusal("bad-table", message, "Make this change by hand.")
    if by_column and table.has_merged_cells():
        message = f"the table in {found.rule.name} has merged cells, so its columns are uncertain"
        raise Refusal("bad-table", message, "Make this change by hand.")
    return table


def row_insertion(found: Passage, new: str, *, before: bool) -> Splice:
    """Rows beside a row, or first or last in a table."""
    table = table_of(found)
    offset = found.span.start if before else found.span.end
    if found.unit == "table":
        if before and not table.has_header:
            raise Refusal("ambiguous", "that table's first row may be its header", "Name a row.")
        offset = end_of_rows(table, first=before)
    _refuse_merged_rows(found, table, offset, offset)
    present = {_key(row) for row in table.records}
    return insert_rows(table, offset, _rows(table, new, present))


def has_summary(table: Table) -> bool:
    return any(_LAST_ROW.match(name_key(row.cells[0].text)) for row in table.records[-1:])


def end_of_rows(table: Table, *, first: bool = False) -> int:
    if table.has_bands:
        message = "the table has parts, and this does not say which takes the row"
    elif not first and has_summary(table):
        message = "the table's last row may be meant to stay last"
    else:
        return table.records[0].start if first and table.records else table.rows[-1].end
    raise Refusal("ambiguous", message, "Name the new row's neighbour.")


def row_replacement(found: Passage, new: str) -> Splice:
    table = table_of(found)
    _refuse_merged_rows(found, table, *found.span)
    others = {_key(row) for row in table.records if not found.holds(Span(row.start, row.end))}
    rows = _rows(table, new, others)
    if (
        tables(f"{{|\n{rows}|}}")[0].rows[0].texts() == table.row_at(found.span).texts()
        and "\n|-" not in found.text + rows
    ):
        raise already_there("the table has that row")
    return Splice(*found.span, rows)


def row_removal(found: Passage) -> Splice:
    table = table_of(found)
    _refuse_merged_rows(found, table, *found.span)
    rows = [row for row in table.rows if found.span.start <= row.start < found.span.end]
    return Splice(found.span.start, remove_row(table, rows[-1]).end, "")


def _refuse_merged_rows(found: Passage, table: Table, start: int, end: int) -> None:
    if any(span.start < end and start < span.end for span in table.tall_cells()):
        message = f"a merged cell in {found.rule.name} spans this row and another"
        raise Refusal("bad-table", message, "Make this change by hand.")


def column_removal(found: Passage) -> list[Splice]:
    table = table_of(found, by_column=True)
    if len(table.columns) == 1:
        raise Refusal("bad-table", "this is the table's only column", "Remove the table instead.")
    rows = [row for row in table.rows if table.head and row.start >= table.head.start]
    return [remove_cell(table.text, row, found.column) for row in rows if row.cells[found.column :]]


def neighbours_style(table: Table) -> RowStyle:
    return RowStyle.of(table.text, (table.records or table.rows)[-1])


def _key(row: Row) -> tuple[str, ...]:
    return tuple(name_key(text) for text in row.texts())


def _rows(table: Table, new: str, present: set[tuple[str, ...]]) -> str:
    if "||" in new and not new.startswith(("|", "{|")):
        new = "| " + new
    if not new.startswith(("|", "{|")):
        message = "this is not written as a table's row"
        raise Refusal("bad-table", message, "Write it as “|-” and then “| one || two”.")
    source = new if new.startswith("{|") else "{|\n" + new.removesuffix("|}").rstrip() + "\n|}"
    given = tables(source)[0]
    rows = [row for row in given.rows if list(_key(row)) != table.columns]
    if not rows or given.span.end < len(source) or not given.is_closed:
        raise Refusal("bad-table", "this holds no rows, or more than rows", "Give only the rows.")
    column = table.name_column
    names = {"".join(key[column : column + 1]) for key in present}
    names = names if len(names) == len(present) else set()  # first cells that repeat are no names
    written = []
    for row in rows:
        is_bold = all(cell.text.startswith("'''") for cell in row.cells)
        if row.cells[1:] and (
            row.cells[-1].is_header or is_bold or set(_key(row)) == set(table.columns)
        ):
            message = "these headers are not the table's, or are in another order"
            raise Refusal("bad-table", message, "Give only the rows, in the table's order.")
        has_attributes = any(source[cell.opening : cell.start].strip() for cell in row.cells)
        if any(re.search(r"^[^=]*\|", source[cell.opening : cell.start]) for cell in row.cells):
            message = "the wiki would hide what stands before a single bar in this row"
            raise Refusal("bad-table", message, "Separate cells with ||.")
        if len(row.cells) != len(table.columns) and not given.has_merged_cells():
            message = f"the row has {counted(len(row.cells), 'cell')}, and the table"
            hint = "Separate cells with ||."
            raise Refusal("bad-table", f"{message} {counted(len(table.columns), 'column')}", hint)
        if _key(row) in present:
            raise already_there(f"the table has the row {quoted(row.cells[0].text)}")
        if (name := "".join(_key(row)[column : column + 1])) and name in names:
            message = f"the table has another row for {quoted(row.cells[column].text)}"
            raise Refusal("ambiguous", message, "Replace that row, or rule this manual.")
        own = row_source(source, row)
        is_plain = own.startswith("|-\n") and not has_attributes and "<!--" not in own
        is_plain &= not any("\n" in cell.text or cell.is_header for cell in row.cells)
        written.append(neighbours_style(table).row(row.texts()) if is_plain else own)
    return "".join(written)
