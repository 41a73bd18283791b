"""The ways to name a piece of a rule's text, and a position beside one."""

from dataclasses import replace
from typing import Literal

from wikicompile.language.cursor import NoMatch
from wikicompile.language.numbers import cardinal, ordinal
from wikicompile.proposal import rule_names
from wikicompile.proposal.names import capitalised_name, delimited_name
from wikicompile.proposal.payloads import payload, punctuation, quotation
from wikicompile.proposal.places import (
    Counted,
    Matching,
    Name,
    Named,
    Numbered,
    Part,
    Payload,
    Place,
    Position,
    Previous,
    Quote,
    Run,
    Scope,
    Several,
    Unit,
)
from wikicompile.proposal.reader import Reader

UNITS: dict[str, Unit] = {
    "[bulleted|bullet|bullet point|numbered] list": "list",
    "paragraph|paragraphs": "paragraph",
    "sentence|sentences": "sentence",
    "[list|bulleted|numbered] (item|items|entry|entries)|bullet [point|points]|bullets"
    "|bulletpoint|point|points|step|steps": "item",
    "line|lines": "line",
    "[table] (row|rows)": "row",
    "table": "table",
    "column": "column",
}
TEXT = "text|words|word|phrase|string|clause|passage|wording|term|number|content|contents|fragment"
READING = (
    "[,] ([that|which] (reads|read|says|states)|reading|saying|stating) [as follows]|[,] as follows"
)
_OCCURRENCES = (
    "instance|instances|occurrence|occurrences|occurence|occurences|mention|mentions|use|uses"
    "|appearance|appearances|reference|references"
)
_ALL = "(all|each|every|any|both) [of the]"
_HOW: dict[str, Literal["begins", "ends", "contains", "called"]] = {
    "[that|which] (begins|begin|starts|start|opens) [with]": "begins",
    "(beginning|starting|opening) [with]": "begins",
    "[that|which] (ends|end) [with|in]|ending [with|in]": "ends",
    "(that|which) (contains|contain|includes|include|mentions)|containing|mentioning": "contains",
}
_INSIDE = "[,] (in|of|from|within|inside|under)"
_EVERYWHERE = (
    r"[,|\(] (wherever|everywhere|each time|every time|each place|in each place|both times)"
    r" [[that] (it|they) (appears|appear|occurs|occur)] [\)]"
)


def target(reader: Reader) -> Place:
    """A piece of text or a whole rule, with whatever says where it is."""
    if reader.subject and not reader.at("it (by|to read)") and reader.take("it"):
        return reader.subject
    if not reader.at("its text from") and reader.take("its (text|wording|contents|body)"):
        return Place.of(Previous())
    whole = reader.after(
        "the [entire|whole|full] (text|body|wording|contents|content) of", rule_names.scope
    )
    found = Place(whole) if whole else reader.first_of(_fronted_quote, _explicit_rule, located_part)
    reader.last_place = found
    return found


def container(reader: Reader) -> Place:
    """What follows "in" or "to": here a bare or quoted name is a rule's title."""
    subject = reader.subject
    if subject and not isinstance(subject.parts[-1], Quote) and reader.take("it"):
        return subject
    found = reader.first_of(_described_part, _explicit_rule, _any_rule)
    reader.last_place = found
    return found


def located_part(reader: Reader) -> Place:
    if not reader.at("its text from") and reader.take("its"):
        return Place(Scope((Previous(),)), (_part(reader),))
    return located(reader, Place(None, (_part(reader),)))


def located(reader: Reader, place: Place) -> Place:
    """Reads on through "in the second paragraph", "of rule 5" or "throughout the ruleset"."""
    with reader.nested():
        if reader.take(_EVERYWHERE):
            place = everywhere(place)
        if place.scope is not None:
            return place
        if wide := reader.after("[,] throughout", rule_names.scope):
            return everywhere(Place(wide, place.parts))
        start = reader.index
        outer = reader.after(_INSIDE, container)
        if outer and reader.words[start] == "," and reader.word not in ("", ".", ",", "with", "to"):
            reader.index = start  # ", in rule R do …" starts the next clause
            return place
        return place.within(outer) if outer else place


def everywhere(place: Place) -> Place:
    match place.parts:
        case (*outer, Quote(which=None) as quote):
            return Place(place.scope, (*outer, replace(quote, which="all")))
    return place


def position(reader: Reader) -> Position:
    """ "At the end of …", "after …" or "between … and …"."""
    if reader.take("between"):
        first = Place(None, (_part(reader),))
        reader.expect("and")
        second = located_part(reader)
        return Position("after", Place(second.scope, second.parts[:-1] + first.parts), second)
    if reader.take("[immediately|directly] (thereafter|afterwards)") and reader.last_payload:
        return Position("after", Place(None, (Quote(reader.last_payload),)))
    if edge := reader.pick(rule_names.EDGES):
        if reader.take("the [list] items"):
            place = located(reader, Place(None, (Counted("list"),)))
        else:
            place = container(reader) if edge in ("start", "end") else located_part(reader)
        is_forward = edge in ("after", "end") and place.parts
        following = reader.after("[,] (and|but) before", located_part) if is_forward else None
        return Position(edge, place, following and following.within(Place(place.scope)))
    return Position(
        reader.choose(
            {
                "(to|at|on) (the|its) [very] (end|bottom)": "end",
                "(to|at) (the|its) [very] (start|beginning|top)": "start",
            }
        )
    )


def introduced_payload(reader: Reader) -> Payload:
    """A payload after any words that announce it, or words that point back to one."""
    if reader.last_payload and reader.take("(the above|the same|that) text|the text above"):
        return reader.last_payload
    reader.take("the [the] [following] [new] | this [new] | these [new] | a [new]")
    if not reader.take(TEXT):
        reader.pick(UNITS)
    reader.take(READING)
    reader.take("[,] instead|below")
    reader.take_colon()
    reader.last_payload = reader.first_of(payload, punctuation)
    return reader.last_payload


def _explicit_rule(reader: Reader) -> Place:
    return _with_inner_part(reader, rule_names.scope(reader, explicit=True))


def _any_rule(reader: Reader) -> Place:
    return _with_inner_part(reader, rule_names.scope(reader))


def _with_inner_part(reader: Reader, scope: Scope) -> Place:
    inner = reader.after("' s", _part) or reader.after("[,]", _numbered)
    return Place(scope, (inner,) if inner else ())


def _described_part(reader: Reader) -> Place:
    if reader.word in ('"', "'", "'''", "''"):
        text = quotation(reader)
        if not text.text.endswith(".") or len(text.text.split()) < 6:  # no title is a sentence
            raise NoMatch
        return Place(None, (Quote(text),))
    if table := reader.attempt(_table_by_title):
        return table
    if not reader.word[:1].isalpha() or (
        reader.spelling.istitle() and reader.at("list|table|line")
    ):
        raise NoMatch
    return located_part(reader)


def _table_by_title(reader: Reader) -> Place:
    """ "The Attributes table": the one in the rule of that title."""
    reader.expect("the")
    title = reader.first_of(delimited_name, capitalised_name)
    unit: Unit = reader.choose({"table": "table", "list": "list"})
    if reader.at("item|items|entry|row"):
        raise NoMatch
    place = located(reader, Place(None, (Counted(unit),)))
    return place if place.scope else Place(Scope((Named(title),)), place.parts)


def _part(reader: Reader) -> Part:
    found = reader.first_of(_run, _occurrences, _numbered, _units, _called, _quote, _mark)
    if reader.take("and (all [the] text|everything) (after|following|that follows) [it]"):
        return Run(found, None)
    return found


def _run(reader: Reader) -> Part:
    reader.expect("[the|all|all the|its] text|everything|all")
    reader.expect("from|beginning [with]|starting [with|from|at]")
    inclusive = r"[,|\(] inclusive [\)]"
    first = None if reader.take("the (start|beginning) [of the rule]") else _part(reader)
    reader.take(inclusive)
    if reader.take("[,] (to|through|until) the end [of (the|that) rule]|onwards|onward"):
        return Run(first, None)
    reader.expect("[,] (to|through [to]|up to and including|[and] ending [with|at|in])")
    last = _part(reader)
    reader.take(inclusive)
    return Run(first, last)


def _which(reader: Reader) -> int | Literal["all"] | None:
    if reader.take(_ALL):
        return "all"
    reader.take("the")
    return reader.attempt(ordinal)


def _occurrences(reader: Reader) -> Part:
    which = _which(reader)
    if reader.take(f"({_OCCURRENCES}) (of|to)"):
        is_plural = reader.words[reader.index - 2].endswith("s")
        return replace(_quote(reader), which=which or ("all" if is_plural else None), is_bare=False)
    if which is None:
        raise NoMatch
    if mark := reader.attempt(punctuation):
        return Quote(mark, which)
    if reader.take("word"):
        return (
            Quote(quotation(reader), which)
            if reader.word in "\"'" and reader.word
            else _word(which)
        )
    text = quotation(reader)
    if reader.pick(UNITS):
        raise NoMatch
    return Quote(text, which)


def _word(which: int | Literal["all"]) -> Part:
    if which == "all":
        raise NoMatch
    return Counted("word", which, which)


def _mark(reader: Reader) -> Part:
    reader.expect("the")
    if reader.take("trailing"):
        return Quote(reader.first_of(quotation, punctuation), -1)
    return Quote(punctuation(reader))


def _numbered(reader: Reader) -> Part:
    """ "Item 4", "paragraphs 2 through 3", "the list item numbered (1)"."""
    reader.take("the")
    unit = "item" if reader.take("section|clause|subsection") else reader.choose(UNITS)
    reader.take("numbered|number|#")

    def label(reader: Reader) -> Part:
        is_enclosed = reader.take(r"\(")
        if not (reader.word.isdecimal() or (is_enclosed and reader.word.isalpha())):
            raise NoMatch
        found = Numbered(unit, reader.advance())
        if is_enclosed:
            reader.expect(r"\)")
        return found

    is_plural = reader.words[reader.index - 1].endswith("s")
    if not is_plural:
        return label(reader)
    parts = reader.series(label)
    last = reader.after("through|to|-", label) if len(parts) == 1 else None
    return Run(parts[0], last) if last else Several(tuple(parts))


def _units(reader: Reader) -> Part:
    """ "The last two paragraphs", "the only list", "each item that contains …"."""
    which = _which(reader)
    others: list[int] = []
    through = None
    if isinstance(which, int):
        through = reader.after("(through|to) [the]", ordinal)
        others = reader.after(", [and] [the]|and [the]", lambda r: r.series(ordinal)) or []
    reader.take("sole|only|existing|entire|whole|top [-] level")
    count = reader.attempt(cardinal)
    unit = reader.choose(UNITS)
    if how := reader.pick(_HOW):
        joint = "or|, [or]" if which == "all" else ", [and]|and"
        is_plural = which == "all" or count is not None
        texts = reader.series(_quoted, joint) if is_plural else [_quoted(reader)]
        if count is None:
            return Matching(unit, how, tuple(texts), which)
        if count != len(texts):
            raise NoMatch
        return Several(tuple(Matching(unit, how, (text,)) for text in texts))
    if (
        which is None
        and count is None
        and (name := reader.after("for|headed|labelled|labeled|called|named", _label))
    ):
        return Matching(unit, "called", (name,))
    if unit in ("list", "table"):
        reader.attempt(_subject)
    if not isinstance(which, int):
        if which or count or unit not in ("list", "table"):
            raise NoMatch
        reader.take("items")
        return Counted(unit)
    if others:
        return Several(tuple(Counted(unit, nth, nth) for nth in [which, *others]))
    if count is None:
        return Counted(unit, which, through or which)
    if abs(which) != 1 or count < 1:
        raise NoMatch
    return Counted(unit, 1, count) if which == 1 else Counted(unit, -count, -1)


def _subject(reader: Reader) -> bool:
    """The "of birds" in "the list of birds", which only the one list of a rule can be."""
    reader.expect("of")
    if reader.spelling.istitle():
        capitalised_name(reader)
        if not reader.at("in|of|within"):
            raise NoMatch
    elif reader.word.isalpha() and reader.word.endswith("s") and not reader.at("this|its|rules"):
        reader.advance()
    else:
        raise NoMatch
    return True


def _called(reader: Reader) -> Part:
    """ "The “Lie Low” bullet point", "the definition of the Soul Stone"."""
    if name := reader.after("the (definition|description) of", _label):
        return Matching("line", "called", (name,))
    reader.expect("the")
    name = _label(reader)
    unit = reader.choose(UNITS)
    if unit in ("list", "table"):
        raise NoMatch
    return Matching(unit, "called", (name,))


def _label(reader: Reader) -> Payload:
    if reader.spelling == "the":
        reader.advance()
    name: Name = reader.first_of(delimited_name, capitalised_name)
    return Payload(name.text, name.span)


def _quoted(reader: Reader) -> Payload:
    reader.take(",")
    reader.take(f"the ({TEXT}|sentence)")
    reader.take_colon()
    return payload(reader)


def _quote(reader: Reader) -> Quote:
    if reader.last_quote and reader.take("that text"):
        return Quote(reader.last_quote)
    if reader.last_payload and reader.take(f"the (replaced|inserted|added|new) ({TEXT})"):
        return Quote(reader.last_payload)
    start = reader.index
    reader.take("the [following|existing|current]|this|these")
    unit = None if reader.take(TEXT) else reader.pick(UNITS)
    reader.take(READING)
    is_bare = reader.index == start
    reader.take_colon()
    text = payload(reader)
    if reader.at(rule_names.RULE) and reader.words[start] == "the":
        raise NoMatch  # the “Debts” rule
    reader.last_quote = text
    return Quote(text, None, unit, is_bare and not text.is_block)


def _fronted_quote(reader: Reader) -> Place:
    """ "The following sentence from rule R: …", where the rule comes before the words."""
    reader.expect("the following|this|these")
    unit = None if reader.take(TEXT) else reader.pick(UNITS)
    reader.expect(_INSIDE)
    outer = container(reader)
    reader.take_colon()
    reader.last_quote = payload(reader)
    return Place(None, (Quote(reader.last_quote, None, unit),)).within(outer)
