"""The ways to name a piece of text: by its words, by its place in line, or by how it begins."""

from typing import Literal

from msgspec.structs import replace

from wikicompile.language.grammar import (
    Readings,
    Recursive,
    Rule,
    first_of,
    meaning,
    meanings,
    one_of,
    primitive,
    reads,
    said,
    series,
    spanned,
    wordings,
)
from wikicompile.proposal.grammar.basics import COLON, cardinal, ordinal
from wikicompile.proposal.grammar.names import known_name, proper_name
from wikicompile.proposal.layout.payloads import delimited_block, payload, quotation
from wikicompile.proposal.layout.sheet import Sentence
from wikicompile.proposal.syntax.places import (
    Beside,
    Counted,
    Echo,
    Matching,
    Name,
    Numbered,
    Part,
    Payload,
    Quote,
    Several,
    Stretch,
    Style,
    Unit,
    Which,
    Wording,
)

How = Literal["begins", "ends", "contains"]

_UNITS: dict[Unit, tuple[str, str]] = {
    "list": ("list", "lists"),
    "paragraph": ("paragraph", "paragraphs"),
    "sentence": ("sentence", "sentences"),
    "item": (
        "[list|bulleted|numbered] (item|entry)|bullet [point]|bulletpoint|point|step",
        "[list|bulleted|numbered] (items|entries)|bullet points|bullets|points|steps",
    ),
    "line": ("line", "lines"),
    "row": ("[table] row", "[table] rows"),
    "table": ("table", "tables"),
    "column": ("column", "columns"),
}
one_unit: Rule[Unit] = meanings({forms[0]: unit for unit, forms in _UNITS.items()})
units: Rule[Unit] = meanings({forms[1]: unit for unit, forms in _UNITS.items()})
any_unit = one_of(one_unit, units)
_style: Rule[Style] = meanings(
    {"(bulleted|bullet [point]) list": "bulleted", "numbered list": "numbered"}
)

TEXT = "text|words|word|phrase|string|clause|passage|wording|term|number|content|contents|fragment"
READING = "([that|which] (reads|read|says|states)|reading|saying|stating) [as follows]|as follows"
how: Rule[How] = meanings(
    {
        "[that|which] (begins|begin|starts|start|opens) [with]": "begins",
        "(beginning|starting|opening) [with]": "begins",
        "[that|which] (ends|end) [with|in]|ending [with|in]": "ends",
        (
            "(that|which) (contains|contain|includes|include|mentions)|containing|mentioning"
        ): "contains",
    }
)

_mark_name = meanings(
    {
        "full stop|period": ".",
        "comma": ",",
        "semicolon|semi-colon": ";",
        "colon": ":",
        "question mark": "?",
        "exclamation (mark|point)": "!",
    }
)
punctuation: Rule[Payload] = spanned(_mark_name).into(lambda found: Payload(*found))


def _after_a_stop(sentence: Sentence, index: int) -> Readings[Payload]:
    sheet = sentence.sheet
    is_own_line = sheet.line_start(sheet.past_break(index + 1)) is not None
    return delimited_block.at(sentence, index + 1) if is_own_line else []


# The payload that a sentence has announced, after a colon or even a full stop.
announced = one_of(wordings(f"[{COLON}] <text>", text=payload), primitive(_after_a_stop, "."))
given_again = meaning("(the above|the same|that) text|the text above", Echo("given"))


@reads(
    f"[the [the] [following]|this|these|a|an] [<count>] [[new] ({TEXT}|<unit>)] [[,] ({READING})]"
    " [[,] instead|below] <text>",
    count=cardinal,
    unit=any_unit,
    text=one_of(announced, punctuation),
)
def introduced(text: Payload, unit: Unit | None = None, count: int | None = None) -> Payload | None:
    """A payload after any words that announce it."""
    return None if count and not unit else replace(text, unit=unit, count=count)


wording: Rule[Wording] = one_of(introduced, given_again)

part: Recursive[Part] = Recursive()

_quoted = wordings(f"[,] [the [{TEXT}|sentence]] [{COLON}] <text>", text=payload)
_label: Rule[Payload] = wordings(
    "[the] <name>", make=lambda name: Payload(name.text, name.span), name=proper_name
)
_ALL = "(all|each|every|any) [of] [the]"
_which: Rule[Which] = one_of(meaning(_ALL, "all"), wordings("[the] <nth>", nth=ordinal))


@reads(
    f"[the [following|existing|current]|this|these] [{TEXT}"
    f"|<unit>] [[,] ({READING})] [{COLON}] <text>",
    unit=any_unit,
    text=payload,
)
def _quote(text: Payload, unit: Unit | None = None) -> Quote:
    return Quote(text, None, unit)


_one = meanings({"instance|occurrence|occurence|use|appearance": False, "mention|reference": True})
_many = meanings(
    {"instances|occurrences|occurences|uses|appearances": False, "mentions|references": True}
)
_both = meaning("both [of] [the]", 2)


@reads(
    "(<which>|the [sole|only]) <one> (of|to) <quote>",
    f"([{_ALL}|the] [<count>]|<both>) <many> (of|to) <quote>",
    which=_which,
    count=cardinal,
    both=_both,
    one=_one,
    many=_many,
    quote=one_of(
        _quote, wordings("[a|the] <mark>", make=lambda mark: Quote(mark), mark=punctuation)
    ),
)
def _occurrences(
    quote: Quote,
    which: Which = None,
    count: int | None = None,
    both: int | None = None,
    one: bool | None = None,
    many: bool | None = None,
) -> Quote:
    which = which if many is None else "all"
    return replace(quote, which=which, count=count or both, is_mention=bool(one or many))


@reads(
    "<which> [word] <text>",
    which=one_of(_which, meaning("the trailing", -1)),
    text=one_of(quotation, punctuation),
)
def _nth_quote(which: Which, text: Payload) -> Quote:
    return Quote(text, which)


def _item_label(sentence: Sentence, index: int) -> Readings[str]:
    words = sentence.words
    index = sentence.sheet.past_break(index)
    if words[index] == "(" and words[index + 1].isalnum() and words[index + 2] == ")":
        return [(sentence.sheet.spelling_at(index + 1), index + 3)]
    return [(words[index], index + 1)] if words[index].isdecimal() else []


_number = primitive(_item_label)
_current = said("(the|what is) (new|now)|what is now [the]|the now")
_NUMBER = "[numbered|number|#]"


@reads(
    f"[the|<now>] <unit> {_NUMBER} <label>",
    now=_current,
    unit=one_of(one_unit, meaning("section|clause|subsection", "item")),
    label=_number,
)
def numbered(unit: Unit, label: str, now: bool = False) -> Part:
    return Numbered(unit, label, now)


@reads(
    f"[the] <unit> {_NUMBER} <labels> [(through|to|-) <last>]",
    unit=units,
    labels=series(_number),
    last=_number,
)
def _numbered_ones(unit: Unit, labels: tuple[str, ...], last: str | None = None) -> Part | None:
    parts = tuple(Numbered(unit, label) for label in labels)
    if last:
        return Stretch(parts[0], Numbered(unit, last)) if len(parts) == 1 else None
    return Several(parts) if parts[1:] else None


_WHOLE = "[existing|entire|whole|top [-] level]"


@reads(
    f"[the|<now>] <nth> {_WHOLE} (<unit>|<style>)",
    style=_style,
    now=_current,
    nth=ordinal,
    unit=one_of(one_unit, meaning("word", "word")),
)
def _nth_unit(nth: int, unit: Unit = "list", now: bool = False, style: Style | None = None) -> Part:
    return Counted(unit, nth, nth, is_current=now, style=style)


@reads("[the] <nth> bullet [point]", nth=ordinal)
def _nth_bullet(nth: int) -> Part:
    """Players call any item a bullet, so this is only a second reading."""
    return Counted("item", nth, nth, style="bulleted")


@reads(
    "[the] <first> (through|to) [the] <last> <unit>",
    "[the] <first> <count> <unit>",
    first=ordinal,
    last=ordinal,
    count=cardinal,
    unit=any_unit,
)
def _unit_range(first: int, unit: Unit, last: int | None = None, count: int = 0) -> Part | None:
    if last is not None:
        return Counted(unit, first, last)
    if abs(first) != 1 or count < 1:
        return None
    return Counted(unit, 1, count) if first == 1 else Counted(unit, -count, -1)


@reads("[the] <nths> <unit>", nths=series(ordinal, "(, [and]|and) [the]"), unit=any_unit)
def _nth_units(nths: tuple[int, ...], unit: Unit) -> Part | None:
    return Several(tuple(Counted(unit, nth, nth) for nth in nths)) if nths[1:] else None


@reads(
    f"[the] [sole|only] {_WHOLE} (<unit>|<style>) [items] [of [the] <subject>]",
    style=_style,
    unit=one_unit,
    subject=known_name,
)
def _only_one(
    unit: Unit = "list", subject: Name | None = None, style: Style | None = None
) -> Part | None:
    return Counted(unit, subject=subject, style=style) if unit in ("list", "table") else None


@reads(
    f"[<which>|the] {_WHOLE} <unit> [,] <how> <text>",
    which=_which,
    unit=one_unit,
    how=how,
    text=_quoted,
)
def _matching(unit: Unit, how: How, text: Payload, which: Which = None) -> Part:
    return Matching(unit, how, (text,), which)


@reads(f"({_ALL}) <unit> <how> <texts>", unit=any_unit, how=how, texts=series(_quoted, "[,] or|,"))
def _all_matching(unit: Unit, how: How, texts: tuple[Payload, ...]) -> Part:
    return Matching(unit, how, texts, "all")


@reads(
    "the [<count>] <unit> <how> <texts>", count=cardinal, unit=units, how=how, texts=series(_quoted)
)
def _each_matching(
    unit: Unit, how: How, texts: tuple[Payload, ...], count: int | None = None
) -> Part | None:
    if len(texts) == 1:
        return None if count else Matching(unit, how, texts, "all")
    fits = count in (None, len(texts))
    return Several(tuple(Matching(unit, how, (text,)) for text in texts)) if fits else None


_LABELLED = "for|headed|labelled|labeled|called|named|titled|whose name is"


@reads(
    f"the <unit> ({_LABELLED}) <name>",
    "the <name> <unit>",
    unit=one_of(one_unit, meaning("definition", "definition")),
    name=_label,
)
def _called(unit: Unit, name: Payload) -> Part | None:
    return None if unit in ("list", "table") else Matching(unit, "called", (name,))


@reads(f"the <unit> ({_LABELLED}) <names>", unit=units, names=series(_label))
def _each_called(unit: Unit, names: tuple[Payload, ...]) -> Part | None:
    return Several(tuple(Matching(unit, "called", (n,)) for n in names)) if names[1:] else None


@reads("<first> and <second>", first=part, second=part)
def _two(first: Part, second: Part) -> tuple[Part, Part]:
    return first, second


def _sharing_a_noun(both: Part) -> tuple[Part, Part] | None:
    return (
        (both.parts[0], both.parts[1])
        if isinstance(both, Several) and len(both.parts) == 2
        else None
    )


the_two = one_of(_two, part.into(_sharing_a_noun))

_EVERYTHING = "([the|all|all [of] the|its] text|everything|all)"
_INCLUSIVE = r"[[,|\(] inclusive [\)]]"
_FROM = f"{_EVERYTHING} (from|beginning [with]|starting [with|from|at])"
_stretch: Rule[Part] = one_of(
    wordings(
        f"{_FROM} (the (start|beginning) [of the rule]|<first> {_INCLUSIVE}) [,]"
        f" ((to|through [to]|up to and including|[and] ending [with|at|in]) <last> {_INCLUSIVE}"
        "|up to [,] but not including [,] <limit>"
        "|(to|through|until) the end [of (the|that) rule]|onwards|onward)",
        make=lambda first=None, last=None, limit=None: (
            Stretch(first, Beside("before", limit) if limit else last)
            if first or last or limit
            else None
        ),
        first=part,
        last=part,
        limit=part,
    ),
    wordings(
        f"{_EVERYTHING} after <it>", make=lambda it: Stretch(Beside("after", it), None), it=part
    ),
    wordings(
        f"{_EVERYTHING} before <it>", make=lambda it: Stretch(None, Beside("before", it)), it=part
    ),
    wordings(
        f"{_EVERYTHING} between <two>",
        make=lambda two: Stretch(Beside("after", two[0]), Beside("before", two[1])),
        two=the_two,
    ),
)

_simple: Rule[Part] = one_of(
    _quote,
    _occurrences,
    _nth_quote,
    wordings("the <mark>", make=lambda mark: Quote(mark), mark=punctuation),
    numbered,
    _numbered_ones,
    _nth_unit,
    _nth_bullet,
    _unit_range,
    _nth_units,
    _only_one,
    _matching,
    _all_matching,
    _each_matching,
    _called,
    _each_called,
    wordings(
        "the (definition|description) of <name>",
        make=lambda name: Matching("definition", "called", (name,)),
        name=_label,
    ),
    meanings(
        {"that text": Echo("quoted"), f"the (replaced|inserted|added|new) ({TEXT})": Echo("given")}
    ),
)
part.define(
    first_of(
        _stretch,
        wordings(
            "<first> [<rest>]",
            make=lambda first, rest=False: Stretch(first, None) if rest else first,
            first=_simple,
            rest=said("and (all [the] text|everything) (after|following|that follows) [it]"),
        ),
    )
)
entry_name = _label
