"""The ways to name a piece of text: by its words, by its place in line, or by how it begins."""

from dataclasses import replace
from typing import Literal

from wikicompile.language.cursor import NoMatch
from wikicompile.language.numbers import cardinal, ordinal
from wikicompile.proposal import rule_names
from wikicompile.proposal.names import capitalised_name, delimited_name
from wikicompile.proposal.payloads import payload, punctuation, quotation
from wikicompile.proposal.places import (
    Beside,
    Counted,
    Matching,
    Name,
    Numbered,
    Part,
    Payload,
    Quote,
    Run,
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
_OTHER_NOUNS = "|".join([*UNITS, TEXT])
_LABELLED = "for|headed|labelled|labeled|called|named|titled|whose name is"
_ALL = "(all|each|every|any|both) [of the]"
_HOW: dict[str, Literal["begins", "ends", "contains", "called"]] = {
    "[that|which] (begins|begin|starts|start|opens) [with]": "begins",
    "(beginning|starting|opening) [with]": "begins",
    "[that|which] (ends|end) [with|in]|ending [with|in]": "ends",
    "(that|which) (contains|contain|includes|include|mentions)|containing|mentioning": "contains",
}


def part(reader: Reader) -> Part:
    found = reader.first_of(_run, _occurrences, numbered, _units, _called, _quote, _mark, _entry)
    if reader.take("and (all [the] text|everything) (after|following|that follows) [it]"):
        return Run(found, None)
    return found


def the_two(reader: Reader) -> tuple[Part, Part]:
    """What follows "between": two parts, which may share their noun."""
    first = part(reader)
    if isinstance(first, Several) and len(first.parts) == 2:
        return first.parts[0], first.parts[1]
    reader.expect("and")
    return first, part(reader)


def _run(reader: Reader) -> Part:
    reader.expect("[the|all|all [of] the|its] text|everything|all")
    with reader.nested():
        return reader.first_of(_exclusive_run, _inclusive_run)


def _exclusive_run(reader: Reader) -> Part:
    if reader.take("after"):
        return Run(Beside("after", part(reader)), None)
    if reader.take("before"):
        return Run(None, Beside("before", part(reader)))
    reader.expect("between")
    first, last = the_two(reader)
    return Run(Beside("after", first), Beside("before", last))


def _inclusive_run(reader: Reader) -> Part:
    reader.expect("from|beginning [with]|starting [with|from|at]")
    inclusive = r"[,|\(] inclusive [\)]"
    first = None if reader.take("the (start|beginning) [of the rule]") else part(reader)
    reader.take(inclusive)
    if reader.take("[,] (to|through|until) the end [of (the|that) rule]|onwards|onward"):
        return Run(first, None)
    if reader.take("[,] up to [,] but not including [,]"):
        return Run(first, Beside("before", part(reader)))
    reader.expect("[,] (to|through [to]|up to and including|[and] ending [with|at|in])")
    last = part(reader)
    reader.take(inclusive)
    return Run(first, last)


def _which(reader: Reader) -> int | Literal["all"] | None:
    if reader.take(_ALL):
        return "all"
    reader.take("the")
    return reader.attempt(ordinal)


def _occurrences(reader: Reader) -> Part:
    count = 2 if reader.word == "both" else None
    which = _which(reader)
    if not isinstance(which, int):
        count = count or reader.attempt(cardinal)
    if reader.take(f"[sole|only] ({_OCCURRENCES}) (of|to)"):
        is_plural = reader.words[reader.index - 2].endswith("s")
        which = which or ("all" if is_plural else None)
        return replace(_quote(reader), which=which, is_bare=False, count=count)
    if which is None or count:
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


def numbered(reader: Reader) -> Part:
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
    if which is None and count is None and (name := reader.after(_LABELLED, _label)):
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


def matching(reader: Reader, unit: Unit) -> Part:
    """ "That begins with …", where other words stand between that and its noun."""
    return Matching(unit, reader.choose(_HOW), (_quoted(reader),))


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
    if reader.word.isalpha() and reader.next_word == "from" and not reader.at(_OTHER_NOUNS):
        reader.advance()  # what the entries are, as in "the “Fish” action from the list"
        return Matching(_unit_of_entries(reader), "called", (name,))
    unit = reader.choose(UNITS)
    if unit in ("list", "table"):
        raise NoMatch
    return Matching(unit, "called", (name,))


def _entry(reader: Reader) -> Part:
    """A bare name, which the list or table that comes next shows to be an entry."""
    name = _label(reader)
    return Matching(_unit_of_entries(reader), "called", (name,))


def _unit_of_entries(reader: Reader) -> Unit:
    start = reader.index
    reader.expect("(from|in) the")
    unit: Unit = reader.choose({"list": "item", "table": "row"})
    reader.index = start
    return unit


def _label(reader: Reader) -> Payload:
    reader.take_article()
    name: Name = reader.first_of(delimited_name, capitalised_name)
    return Payload(name.text, name.span)


def _quoted(reader: Reader) -> Payload:
    reader.take(",")
    reader.take(f"the [{TEXT}|sentence]")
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
