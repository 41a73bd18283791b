"""Cuts a page into sections and table rows, each with a key that other edits leave alone."""

from collections import Counter
from collections.abc import Iterator

from wikicompile.game.board_table import board_columns
from wikicompile.history.identity import Unit
from wikicompile.wikitext.inline import plain
from wikicompile.wikitext.mask import mask
from wikicompile.wikitext.outline import headings, trailer_start
from wikicompile.wikitext.tables import Table, tables

TOP = "the top of the page"


def units(text: str) -> dict[str, str]:
    """In order, and joining up to the text. Each has the white space that stands before it."""
    masked = mask(text)
    outline = headings(text, masked)
    cuts = [(heading.line.start, heading.level, heading.title.of(text)) for heading in outline]
    cuts += [(start, 0, key) for table in tables(text, masked) for start, key in _rows(table)]
    cuts.sort()
    end = trailer_start(text, masked, outline[-1].line.end if outline else 0)

    starts, keys = [0], [TOP]
    path: list[tuple[int, str]] = []
    for start, level, name in cuts:
        if level:
            path = [*(each for each in path if each[0] < level), (level, plain(name))]
        keys.append(" › ".join([*(title for _, title in path), *([] if level else [name])]))
        starts.append(starts[-1] + len(text[starts[-1] : start].rstrip()))
    starts.append(starts[-1] + len(text[starts[-1] : end].rstrip()))
    keys.append("the end of the page\n")
    ends = [*starts[1:], len(text)]
    return {key: text[a:b] for key, a, b in zip(_numbered(keys), starts, ends, strict=True)}


def unit_of(key: str, text: str) -> Unit:
    return Unit((name_of(key),), text, key.partition("\n")[2])


def name_of(key: str) -> str:
    return key.partition("\n")[0]


def _numbered(names: list[str]) -> Iterator[str]:
    """A place among namesakes includes how many they are, so that it lapses when one is added."""
    counts, seen = Counter(names), Counter[str]()
    for name in names:
        seen[name] += 1
        yield name if counts[name] == 1 else f"{name}\n{seen[name]}/{counts[name]}"


def _rows(table: Table) -> Iterator[tuple[int, str]]:
    """A row goes by its space's id, or else by its first cell."""
    columns = board_columns(table)
    column, noun = (columns.id, "space") if columns else (0, "row")
    for span in table.row_spans:
        texts = table.row_at(span).texts()
        if span.start < span.end:
            yield span.start, f"{noun} {plain(''.join(texts[column : column + 1]))}"
    yield table.inside.end, "the end of a table"
