"""Rows named by what they are, columns, cells, and labelled values."""

from wikicompile.language.cursor import NoMatch
from wikicompile.language.numbers import cardinal, integer
from wikicompile.proposal import parts, targets
from wikicompile.proposal.instructions import AddColumn, AddRecord, RemoveRecord, SetValue, Steps
from wikicompile.proposal.names import capitalised_name, delimited_name, known_name, new_name
from wikicompile.proposal.payloads import payload, quotation
from wikicompile.proposal.places import Edge, Name, Payload, Place
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.rule_names import CALLED, RULE

_ONE_NAME: frozenset[str] = frozenset()  # no small word joins the capitals of a label
_NOT_RECORDS = (
    f"{RULE}|{parts.TEXT}|following|space|spaces|column|paragraph|sentence|line|bullet|new"
)


def record(reader: Reader) -> Steps:
    """ "An attribute Luck with the effect …"."""
    reader.expect("(a|an|the) [new]")
    noun = _noun(reader)
    place = reader.after("to|in", targets.container)
    reader.take(f"[,] [{CALLED}|for]")
    name = None if reader.at("with") else new_name(reader)
    place = place or reader.after("[,] (to|in)", targets.container)
    reader.expect("[,] (with|having)")
    fields = reader.series(_field)
    place = place or reader.after("[,] (to|in)", targets.container)
    return (AddRecord(place or Place(), noun, name, tuple(fields)),)


def record_removal(reader: Reader) -> Steps:
    reader.expect("the")
    if reader.spelling.islower():
        noun = _noun(reader)
        reader.take(CALLED)
        name = new_name(reader)
    else:
        name = new_name(reader)
        noun = _noun(reader)
    if noun.text in ("item", "row", "entry", "table", "list", "point", "step"):
        raise NoMatch  # a piece of text, which `targets` reads
    return (RemoveRecord(reader.after("from|in", targets.container) or Place(), noun, name),)


def _noun(reader: Reader) -> Name:
    if not reader.word.isalpha() or reader.at(_NOT_RECORDS):
        raise NoMatch
    return Name(reader.advance(), reader.span_from(reader.index - 1))


def _field(reader: Reader) -> tuple[Name, Payload]:
    reader.take("[with] [the [following]|a|an]")
    start = reader.index
    while reader.word.isalpha() and not reader.at("of|is") and reader.index < start + 3:
        if reader.index > start and reader.spelling.istitle():
            break
        reader.advance()
    span = reader.span_from(start)
    if reader.index == start:
        raise NoMatch
    reader.take("of|is|=")
    return Name(reader.raw(span), span), _value(reader)


def column(reader: Reader) -> Steps:
    reader.expect("(a|an|the) [new]")
    header = reader.attempt(new_name)
    reader.expect("column")
    place = reader.after("to|in", targets.container)
    if header is None:
        reader.take(f"[,] [{CALLED}|headed|labelled|labeled|for|with the (header|heading)]")
        header = new_name(reader)
    beside = reader.attempt(_beside_column)
    place = place or reader.after("[,] (to|in)", targets.container) or Place()
    beside = beside or reader.attempt(_beside_column)
    if reader.take("[,] (and set|with) [the|its] values [as follows] [:]"):
        values = tuple(reader.series(_assignment, "(,|;) [and]|and"))
        return (AddColumn(place, header, values, beside=beside),)
    default = reader.after(
        "[,] (with (a default [value] of|the value|every (value|cell) set to)|defaulting to)",
        _value,
    )
    if default:
        reader.take("(in|for) (every|each) row")
    return (AddColumn(place, header, default=default, beside=beside),)


def _beside_column(reader: Reader) -> tuple[Edge, Name]:
    edge: Edge = reader.choose({"[,] before": "before", "[,] after": "after"})
    reader.take("[the] [column]")
    header = new_name(reader)
    reader.take("column")
    return edge, header


def _assignment(reader: Reader) -> tuple[Name, Payload]:
    row = known_name(reader, _ONE_NAME)
    reader.expect("to|=|:|is")
    return row, _value(reader)


def setting(reader: Reader) -> Steps:
    """ "The Cost of the Beacon to …", "Player B's Crystals to …", "the Wheel Rotation to …"."""
    old = reader.attempt(_old_value)
    label, row, place = _cell(reader)
    old = old or reader.after("from", _value)
    reader.expect("[,] to [read|be]")
    value = _value(reader)
    return (SetValue(targets.located(reader, place), label, row, value, old),)


def adjustment(reader: Reader, sign: int) -> Steps:
    label, row, place = _cell(reader)
    reader.expect("by")
    return (SetValue(place, label, row, sign * integer(reader)),)


def addition(reader: Reader, sign: int = 1) -> Steps:
    """ "2 to Ada's Coins", or from them."""
    amount = sign * integer(reader)
    reader.expect("to" if sign > 0 else "from")
    label, row, place = _cell(reader)
    if row is None or place.scope or reader.in_context:
        raise NoMatch
    return (SetValue(place, label, row, amount),)


def _old_value(reader: Reader) -> Payload:
    reader.take("the")
    old = _value(reader)
    reader.expect("in")
    if not reader.at("the") or reader.at(f"the ({RULE}|ruleset)"):
        raise NoMatch
    return old


def _cell(reader: Reader) -> tuple[Name, Name | None, Place]:
    """The label or column, the row, and where the table is."""
    if row := reader.attempt(_owner):
        label = known_name(reader, _ONE_NAME)
    else:
        reader.take("the")
        is_quoted = reader.word in ('"', "'")
        label = known_name(reader, _ONE_NAME)
        reader.take("column|cell|value|entry")
        row = reader.after("(of|for) [the]", _row)
        if row is None and (is_quoted or not label.text[0].isupper()) and reader.in_context:
            raise NoMatch
        if row is None and is_quoted:
            raise NoMatch
    return label, row, targets.located(reader, Place())


def _row(reader: Reader) -> Name:
    if reader.at(f"{RULE}|r"):
        raise NoMatch
    if reader.spelling.islower() and reader.word.isalpha() and not reader.at("to|in"):
        start = reader.index
        reader.advance()  # what it is, as in "of the attribute Speed"
        if name := reader.attempt(new_name):
            return name
        reader.index = start
    name = known_name(reader, frozenset({"&"}))
    reader.take("row|attribute|trait|item")
    return name


def _owner(reader: Reader) -> Name:
    reader.take_article()
    start = reader.index
    name = reader.attempt(delimited_name)
    if name is None:
        while reader.word not in ("", "'", '"', "to", "of", ".", ",") and reader.index < start + 8:
            reader.advance()
        span = reader.span_from(start)
        name = Name(reader.raw(span), span)
    if not name.text or not reader.touches:
        raise NoMatch
    reader.expect("' [s]")
    return name


def _value(reader: Reader) -> Payload:
    """A payload, or a bare number or name. Bare words in lower case could be a further clause."""
    if reader.take_colon() or not reader.word or reader.word in "<{":
        return payload(reader)
    if quoted := reader.attempt(quotation):
        return quoted
    if reader.word == "space" and (reader.next_word.isdecimal() or reader.next_word == "-"):
        reader.advance()
    start = reader.index
    if reader.spelling.islower() and (number := reader.attempt(cardinal)) is not None:
        return Payload(str(number), reader.span_from(start), is_bare=True)
    reader.take("-|+")
    if reader.word[:1].isdecimal():
        reader.advance()
        while reader.touches and (reader.word.isalnum() or reader.word == "%"):
            reader.advance()
        reader.attempt(lambda reader: capitalised_name(reader, _ONE_NAME))
    elif reader.index == start:
        capitalised_name(reader, frozenset({"of", "the"}))
    else:
        raise NoMatch
    span = reader.span_from(start)
    if "'" in reader.words[start : reader.index]:
        raise NoMatch  # "to Ada's Coins" names a value elsewhere
    return Payload(" ".join(span.of(reader.view).split()), span, is_bare=True)
