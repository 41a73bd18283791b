"""Where the gamestate page puts the players: what it says plainly, and what it may say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wikicompile import limits
from wikicompile.game.board_table import BoardTable, read_id
from wikicompile.language.wording import quoted
from wikicompile.wikitext.inline import TYPOGRAPHY, plain
from wikicompile.wikitext.mask import COMMENT, fill, raw_spans
from wikicompile.wikitext.struck import in_force, without
from wikicompile.wikitext.tables import Row, Table

LOCATION = re.compile(r"(?:current)?(?:location|position|space$|spaceid)")
# The headers of a column of names, likeliest first.
_NAMES = (
    re.compile(r"(?:player|user)(?:s|\(s\))?(?:\W?s?names?)?"),
    re.compile(
        r"(?:nick|display|discord)?name(?:s|\(s\))?|(?:participant|member|handle|nick)s?|who"
    ),
)
_PLAIN_LOCATION = re.compile(r"(?:current)?(?:location|position|space|spaceid\w*)(?:\(.*\))?")
_PLACE = r"(?:locat\w+|positions?|pos|loc|spaces?|squares?|tiles?|cells?|nodes?|spots?|places?|hex)"
_PLACE_HEADER = re.compile(rf"\b(?:{_PLACE}|where\w*|stand\w*|room|field|coord\w*)\b|^(?:at|on)$")
_COUNT_HEADER = re.compile(
    r"(?:[^su]s|\b(?:score|gold|money|cash|wealth|balance|hp|mp|xp|exp|health|level|rank|count"
    r"|total|energy|mana|stamina|luck|strength|speed|experience|inventory|age|no|id|food|wood"
    r"|damage|power|karma|debt|silver|life|joined|date|order|number))\W*$|^#$"
)
_TALLY = re.compile(r"\b(?:moved|visited|owned|travell?ed|left|bonus|queue|order)\b")
_PLACE_PHRASE = re.compile(
    rf"\b(?:{_PLACE}\b[^\w\n-]{{0,4}}(?:(?:is|no|number|id)\W+)?|(?:on|at) #?)"
    r"(-?\d++(?:(?:,| and|, and|/) ?-?\d++)*)"
    r"(?![-:.]\d| (?:jan|feb|mar\b|march|apr|may|ju[nl]|aug|sep|oct|nov|dec))"
)
_ROSTER_LEAD = re.compile(rf"\b(?:{_PLACE}|where\w*|players?|roster|tokens?|pawns?)\b")
_BARE_NUMBER = re.compile(r"(?<![\w.])-?\d++(?! ?[a-z])")
_NOWHERE = re.compile(r"\W*(?:none|n/?a|nowhere|off\W*(?:the )?board|out|inactive|left)?\W*")
_OCCUPANTS = re.compile(r"player|occup|who|token|pawn")
_PRESENCE = re.compile(r"\b(?:(?:is|are|stands?|standing) here|occupied)\b")
_NUMBER = re.compile(rf"(?:(?<!\w)-)?\d{{1,{limits.DIGITS}}}")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")


class Player(NamedTuple):
    name: str
    location: int


def name_column(table: Table) -> int | None:
    """Where the players' names are, if this table is a roster."""
    keys = list(enumerate(table.columns))
    return next((index for names in _NAMES for index, key in keys if names.fullmatch(key)), None)


def _location_column(table: Table) -> int | None:
    """Beside a Location, a Position is likelier to be a rank."""
    found = [index for index, key in enumerate(table.columns) if _PLAIN_LOCATION.fullmatch(key)]
    return min(found, key=lambda index: "position" in table.columns[index], default=None)


def players_in(table: Table) -> Iterator[Player]:
    names, places = name_column(table), _location_column(table)
    if names is None or places is None or table.head in table.merged_rows:
        return
    for row in table.records:
        if max(names, places) < len(row.cells) and not _is_displaced(table, row):
            name, place = _shown(row.cells[names].text), _shown(row.cells[places].text)
            location = read_id(re.sub(r"(?i)^space\s+|^#|\s+\(.*", "", place))
            if name and location is not None:
                yield Player(name, location)


def _is_displaced(table: Table, row: Row) -> bool:
    """Whether merged cells may have put its cells under other columns."""
    return table.has_merged_cells() and (
        len(row.cells) != len(table.columns) or table.head in table.merged_rows
    )


def _shown(wikitext: str) -> str:
    return plain(in_force(wikitext))


def _lowered(wikitext: str) -> str:
    return _shown(wikitext).translate(TYPOGRAPHY).lower()


def _names_one_of(ids: set[int], text: str) -> bool:
    numbers = _NUMBER.findall(f"{text} {_THOUSANDS.sub('', text)}")
    return not ids.isdisjoint(map(int, numbers))


def _places_one_on(ids: set[int], text: str) -> bool:
    return any(_names_one_of(ids, numbers) for numbers in _PLACE_PHRASE.findall(text))


def doubtful_rows(table: Table, ids: set[int]) -> Iterator[str]:
    """The rows that may put somebody on one of these spaces."""
    headers = [_lowered(text) for text in table.head.texts()] if table.head else []
    is_roster = name_column(table) is not None
    places = {index for index, header in enumerate(headers) if _is_place(header)}
    if (location := _location_column(table)) is not None:
        places = {index for index in places if not _COUNT_HEADER.search(headers[index])} | {
            location
        }
    others = {index for index, header in enumerate(headers) if not _COUNT_HEADER.search(header)}
    is_headless = table.records[:1] == [table.head]
    suspects = places or (others - {name_column(table)} if is_roster else set())
    for row in table.records:
        cells = [_lowered(text) for text in row.texts()]
        is_loose = is_headless or _is_displaced(table, row) or _is_place(cells[0])
        is_named = is_roster and location is not None and _is_a_name(cells[location : location + 1])
        if is_named or any(
            _names_one_of(ids, cell) if is_loose or index in suspects else _places_one_on(ids, cell)
            for index, cell in enumerate(cells)
        ):
            yield f"the row {quoted(' | '.join(map(_shown, row.texts())))}"


def _is_place(header: str) -> bool:
    return bool(_PLACE_HEADER.search(header)) and not _TALLY.search(header)


def _is_a_name(cells: list[str]) -> bool:
    """A location in words could be any space."""
    return any(not _NUMBER.search(cell) and not _NOWHERE.fullmatch(cell) for cell in cells)


def doubtful_lines(text: str, tables: list[Table], ids: set[int]) -> Iterator[str]:
    """The lines outside tables that may, such as those of a roster that is a list."""
    prose = without(text, [table.span for table in tables])
    prose = in_force(
        fill(prose, [(span, " ") for span, kind in raw_spans(prose) if kind == COMMENT])
    )
    heading = lead_in = ""
    for line in filter(str.strip, prose.split("\n")):
        lowered = _lowered(line)
        if line.startswith("="):
            heading, lead_in = lowered, ""
        elif lowered.endswith(":"):
            lead_in = lowered
        is_listed = _ROSTER_LEAD.search(f"{heading} {lead_in}") and not line.startswith("=")
        bare = " ".join(_BARE_NUMBER.findall(lowered.lstrip("*#: "))) if is_listed else ""
        is_count = _COUNT_HEADER.search(lowered.partition(":")[0]) and line[0] not in "*#"
        if _places_one_on(ids, lowered) or (_names_one_of(ids, bare) and not is_count):
            yield f"the line {quoted(plain(line).lstrip('*# '))}"


def doubtful_spaces(board: BoardTable, ids: set[int], names: list[str]) -> Iterator[str]:
    """The board's own rows that may say who is there."""
    columns = board.table.columns
    listing = {index for index, key in enumerate(columns) if _OCCUPANTS.match(key)}
    for id in sorted(ids & board.rows.keys()):
        cells = [_lowered(text) for text in board.table.texts_at(board.rows[id])]
        notes = _lowered(board.spaces[id].notes)
        is_listed = _is_a_name([cell for index, cell in enumerate(cells) if index in listing])
        is_noted = any(re.search(rf"\b{re.escape(name.lower())}\b", notes) for name in names)
        if is_listed or is_noted or _PRESENCE.search(notes):
            yield f"the board's row for space {id}"
