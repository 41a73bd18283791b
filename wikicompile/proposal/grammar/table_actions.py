"""Rows named by what they are, columns, cells, and labelled values."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from msgspec.structs import replace

from wikicompile.language.grammar import (
    Rule,
    meaning,
    meanings,
    one_of,
    primitive,
    reads,
    series,
    spanned,
    wordings,
)
from wikicompile.proposal.grammar import parts, targets
from wikicompile.proposal.grammar.basics import (
    AND,
    BECOMES,
    COLON,
    cardinal,
    integer,
    joined,
    order,
    statement,
)
from wikicompile.proposal.grammar.names import (
    capitalised_name,
    known_name,
    loose_name,
    new_name,
    noun,
    proper_name,
)
from wikicompile.proposal.grammar.rule_names import CALLED
from wikicompile.proposal.layout.payloads import payload
from wikicompile.proposal.layout.sheet import Sentence
from wikicompile.proposal.syntax.instructions import (
    AddColumn,
    AddRecord,
    Cell,
    RemoveRecord,
    SetValue,
    Steps,
    nodes,
)
from wikicompile.proposal.syntax.places import Edge, Name, Payload, Place, is_delimited

_PIECES_OF_TEXT = frozenset(
    f"{parts.TEXT}|section|subsection|paragraph|sentence|line|bullet|point|step|definition".split(
        "|"
    )
)
_NO_VALUES = "The Or Me I Myself Next Previous Random Tomorrow Today Instead".split()
_NO_LABELS = _PIECES_OF_TEXT | {"successor", "successors", "title", "heading"}


def _amount(sentence: Sentence, index: int) -> Iterator[tuple[Payload, int]]:
    """Such as -3, 1d6, 10% and 2 Timber."""
    sheet, words = sentence.sheet, sentence.words
    end = index + (words[index] in ("-", "+"))
    if not words[end][:1].isdecimal():
        return
    end += 1
    while sheet.touches_last(end) and (words[end].isalnum() or words[end] == "%"):
        end += 1
    units = (after for name, after in capitalised_name.at(sentence, end) if name.text.istitle())
    for after in (end, *units):
        span = sheet.span(index, after)
        yield Payload(" ".join(span.of(sheet.view).split()), span, is_bare=True), after


def _in_words(sentence: Sentence, index: int) -> Iterator[tuple[Payload, int]]:
    if sentence.sheet.spelling_at(index).islower():
        for (number, span), end in spanned(cardinal).at(sentence, index):
            yield Payload(str(number), span, is_bare=True), end


def _bare(name: Name) -> Payload | None:
    """A small word could start a further clause, and “Ada's Coins” is a value elsewhere."""
    is_one_name = not {"and", "to", "in", "for", "with", *_NO_VALUES} & set(name.text.split())
    return (
        Payload(name.text, name.span, is_bare=True)
        if is_one_name and "'" not in name.text
        else None
    )


_value: Rule[Payload] = one_of(
    wordings(f"[{COLON}] <text>", text=payload),
    wordings("[space] <amount>", amount=primitive(_amount)),
    primitive(_in_words),
    capitalised_name.into(_bare),
)
_label: Rule[Name] = known_name.into(lambda name: None if name.text.lower() in _NO_LABELS else name)
_kind: Rule[Name] = one_of(
    noun.into(lambda name: None if name.text.lower() in _PIECES_OF_TEXT else name),
    spanned(meaning("row", "row")).into(lambda found: Name(*found)),
)
_TO = "[,] (to|in) <place>"

_field: Rule[tuple[Name, Payload]] = wordings(
    "[with] [the [following]|a|an] <label> [of|is|=] <value>",
    make=lambda label, value: (label, value),
    label=one_of(loose_name, noun),
    value=_value,
)


@reads(
    f"(a|an|the) [new] <kind> &({_TO}|[,] [{CALLED}|for] <name>|[,] (with|having) <fields>)",
    kind=_kind,
    place=targets.container,
    name=new_name,
    fields=series(_field),
)
def _record(
    kind: Name,
    place: Place = Place(),
    name: Name | None = None,
    fields: tuple[tuple[Name, Payload], ...] = (),
) -> Steps | None:
    """“An attribute Luck with the effect …”."""
    is_in_order = fields and (name is None or name.span < fields[0][0].span)
    return (AddRecord(place, kind, name, fields),) if is_in_order else None


order("add create", "<each>", each=series(_record, AND))(lambda each: joined(each))


@order(
    "remove",
    f"the (<kind> [{CALLED}] <name>|<name> <kind>) ^ [(from|in) <place>]",
    kind=_kind,
    name=new_name,
    place=targets.container,
)
def _record_removal(kind: Name, name: Name, place: Place = Place()) -> Steps | None:
    is_text = kind.text in ("item", "row", "entry") or not kind.text.islower() or place.parts
    return None if is_text else (RemoveRecord(place, kind, name),)


_beside_column: Rule[tuple[Edge, Name]] = wordings(
    "[,] <edge> [the] [column] <header> [column]",
    make=lambda edge, header: (edge, header),
    edge=meanings({"before": "before", "after": "after"}),
    header=new_name,
)
_assignment: Rule[tuple[Name, Payload]] = wordings(
    "<row> (to|=|:|is) <value>", make=lambda row, value: (row, value), row=known_name, value=_value
)


@order(
    "add append insert",
    "(a|an|the) [new] [<header>] column ^"
    f" &({_TO}|[,] [{CALLED}|headed|labelled|labeled|for"
    "|with the (header|heading)] <header>|<beside>)"
    " [[,] (and set|with) [the|its] values [as follows] [:] <values>"
    "|[,] (with (a default [value] of|the value|every (value|cell) set to)|defaulting to) <default>"
    " [(in|for) (every|each) row]]",
    header=new_name,
    place=targets.container,
    beside=_beside_column,
    values=series(_assignment, AND),
    default=_value,
)
def _column(
    header: Name | None = None,
    place: Place = Place(),
    beside: tuple[Edge, Name] | None = None,
    values: tuple[tuple[Name, Payload], ...] = (),
    default: Payload | None = None,
) -> Steps | None:
    return (AddColumn(place, header, values, default, beside),) if header else None


@reads(
    "[the] <row> ' [s] <label> [[,] (in|of) <place>]",
    "[the] <label> [column|cell|value|entry] [(of|for) [the] (<kind> <proper>|<row> [row|<kind>])]"
    " [[,] (in|of) <place>]",
    "<its> <label>",
    row=known_name,
    proper=proper_name,
    label=_label,
    kind=noun.into(lambda name: name if name.text.islower() else None),
    its=meaning("its", "its"),
    place=targets.container,
)
def _cell(
    label: Name,
    row: Name | None = None,
    proper: Name | None = None,
    its: Literal["its"] | None = None,
    kind: Name | None = None,
    place: Place = Place(),
) -> Cell | None:
    """“The Cost of the Beacon”, “Player B's Crystals”, “the Wheel Rotation”."""
    is_quoted = is_delimited(label)
    if is_quoted and not (row or proper):
        return None  # it is a quotation
    return Cell(label, row or proper or its, place, kind)


def _setting(
    cell: Cell, value: Payload, old: Payload | None = None, place: Place | None = None
) -> Steps | None:
    if place and cell.place != Place():
        return None
    return (SetValue(replace(cell, place=place) if place else cell, value, old),)


_SETTING = "[[the] <old> in] <cell> ^ [from <old>] [,] to [read|be] <value> [[,] in <place>]"
_SET = dict(cell=_cell, value=_value, old=_value, place=targets.container)
_one_setting: Rule[Steps] = wordings(_SETTING.replace("^", ""), make=_setting, **_SET)


def _alike(each: tuple[Steps, ...]) -> Steps | None:
    """In “Ada's Gems to 3 and Coins to 4”, the Coins may be Ada's too."""
    are_owned = {step.cell.row is not None for step in nodes(each, SetValue)}
    return joined(each) if len(are_owned) == 1 else None


order("change set update", "<each>", each=series(_one_setting, AND))(_alike)
order("change set", _SETTING, **_SET)(_setting)
statement(f"<cell> ({BECOMES}) <value>", cell=_cell, value=_value)(_setting)


def _adjustment(sign: int, cell: Cell, amount: int) -> Steps:
    return (SetValue(cell, sign * amount),)


def _to_an_owner(cell: Cell) -> Cell | None:
    """“Add 2 to Boats” might append a figure to a rule."""
    return cell if cell.row else None


for _sign, _verb, _other, _preposition in (
    (1, "increase", "add", "to"),
    (-1, "decrease", "subtract", "from"),
):
    _make = partial(_adjustment, _sign)
    _by: Rule[Steps] = wordings("<cell> by <amount>", make=_make, cell=_cell, amount=integer)
    order(_verb, "<each>", each=series(_by, AND))(_alike)
    order(_verb, "<cell> ^ by <amount>", cell=_cell, amount=integer)(_make)
    order(
        _other, f"<amount> ^ {_preposition} <cell>", cell=_cell.into(_to_an_owner), amount=integer
    )(_make)
