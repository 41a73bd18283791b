"""The ways to name spaces and their types."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wikicompile.diagnostics import Refusal
from wikicompile.language.arithmetic import OPENERS, Expression, Operation, Variable
from wikicompile.language.grammar import (
    Rule,
    chain,
    meaning,
    meanings,
    one_of,
    primitive,
    reads,
    series,
    wordings,
)
from wikicompile.proposal.grammar.basics import expression
from wikicompile.proposal.grammar.names import known_name
from wikicompile.proposal.layout.sheet import Sentence
from wikicompile.proposal.syntax.instructions import nodes
from wikicompile.proposal.syntax.places import (
    Existing,
    IdRange,
    Ids,
    Name,
    Spaces,
    Those,
    is_delimited,
)

WITH_ID = "(with|whose) [the|an] (identifier|identifiers|id|ids) [is|are|of]|numbered|number"
OF_TYPE = "(with|of) [the|a] [space] type [of]|whose [space] type is"
_THOUSANDS = re.compile(r",\d{3}(?!\d)")
_LOOSE_MINUS = re.compile(r"\d\s+-\d")
_CHAIN = re.compile(r"-?\d+ to -?\d+ to -?\d")
_SPACED_DASH = re.compile(r"-\s")
_NO_TYPES = frozenset("a an new type space spaces and to for".split())


def is_bare_arithmetic(value: Expression) -> bool:
    """With no variable, as in “8/4” or “12 plus 20”, it is seldom meant as arithmetic."""
    return isinstance(value, Operation) and not any(nodes(value, Variable))


def _is_hyphenated(value: Expression) -> bool:
    match value:
        case Operation("-", int(), int()):
            return True
    return False


def _id(sentence: Sentence, index: int) -> Iterator[tuple[Expression, int]]:
    sheet = sentence.sheet
    for value, end in expression.at(sentence, index):
        if _THOUSANDS.match(sheet.view, sheet.ends[end - 1]):
            message = "this comma may separate thousands, or two spaces"
            hint = "Drop the comma, or put a space after it."
            raise Refusal("ambiguous", message, hint, sheet.span(index, end + 2))
        if (
            sheet.words[end : end + 2] == [".", "."]
            and sheet.words[index - 1] == ","
            and sheet.words[index - 2].isdecimal()
        ):
            message = "these dots may stand for every id, or go on in the same steps"
            raise Refusal("ambiguous", message, "List the ids.", sheet.span(index, end + 2))
        if _LOOSE_MINUS.search(sheet.view, *sheet.span(index, end)):
            message = "this minus sign may start another id, or subtract"
            hint = "Put a comma before it, or a space after it."
            raise Refusal("ambiguous", message, hint, sheet.span(index, end))
        if (
            _CHAIN.match(sheet.view, sheet.starts[index])
            and "connect" in sheet.words[sentence.first : index]
        ):
            message = "this may be a chain of edges, or a range that leads to one space"
            raise Refusal(
                "ambiguous", message, "Give each edge, or say “through”.", sheet.span(index, end)
            )
        if _SPACED_DASH.match(sheet.view, sheet.starts[index]):
            message = "this dash may be a minus sign, or set off the ids"
            raise Refusal(
                "ambiguous",
                message,
                "Use a colon, or drop the space after it.",
                sheet.span(index, end),
            )
        is_one = sheet.words[index - 1] == "space"
        if is_bare_arithmetic(value) and (is_one or not _is_hyphenated(value)):
            message = "this may list several ids, or be arithmetic"
            raise Refusal(
                "ambiguous", message, "List them with “and”, or use “Let”.", sheet.span(index, end)
            )
        if sheet.words[index] not in ("one", "a") or end > index + 1:  # “one space” is a count
            yield value, end


_bare_id = primitive(_id, OPENERS)
one_id = wordings(
    "[space] [#] <id>", id=_bare_id.into(lambda id: None if is_bare_arithmetic(id) else id)
)
_INCLUSIVE = r"[[,|\(] inclusive [\)]]"
_THROUGH = "through [to]|thru|up to [and including]|. . [.]"


def _range(opening: str, joint: str) -> Rule[IdRange]:
    phrase = f"{opening} <first> ({joint}) <last> {_INCLUSIVE}"
    return wordings(phrase, make=IdRange, first=one_id, last=one_id)


_run = _range("[from|(in|within) the range [from]] [spaces]", f"to|{_THROUGH}")
between: Rule[IdRange] = wordings(
    f"between [spaces] <first> and <last> {_INCLUSIVE}", make=IdRange, first=one_id, last=one_id
)
id_range = one_of(_run, between)
marked_range = one_of(wordings("from <ends>", ends=_run), between)


class _Listing(NamedTuple):
    """Some ids, and whether the last noun before them was “spaces”."""

    ids: Ids
    is_plural: bool | None
    awaits_more: bool = False  # a plural noun has had only one id so far


_noun = meanings({f"[the] space [{WITH_ID}]": False, f"[the] spaces [{WITH_ID}]": True})
_PLURAL = f"[the] spaces [{WITH_ID}]"
_entry: Rule[tuple[bool | None, Expression | IdRange]] = one_of(
    wordings(
        "[<noun>] [#] <value>",
        make=lambda value, noun=None: (noun, value),
        noun=_noun,
        value=one_of(_bare_id, _range("", _THROUGH)),
    ),
    wordings(f"{_PLURAL} <value>", make=lambda value: (True, value), value=one_of(between, _run)),
)
# Only after another run of “spaces”: in “1 to 3, and 4 to 6”, each “to” may be a verb's.
_further_run: Rule[tuple[bool | None, IdRange]] = wordings(
    f"[#] <first> to <last> {_INCLUSIVE}",
    make=lambda first, last: (None, IdRange(first, last)),
    first=_bare_id,
    last=one_id,
)


def _extended(so_far: _Listing, entry: tuple[bool | None, Expression | IdRange]) -> list[_Listing]:
    noun, value = entry
    if noun is not None and so_far.awaits_more:
        return []
    is_plural = so_far.is_plural if noun is None else noun
    values = [value]
    match so_far.ids[-2:], value:
        case (int(one), int(two)), IdRange(int(three)) if two - one == three - two != 1:
            return []  # “10, 12, 14 up to 20” may go on in steps
    match value:
        case Operation("-", int(left), int(right)):  # “spaces 10-15” is no subtraction
            values = [IdRange(left, right)] if is_plural else []
        case Operation("-", left, right) if noun:
            values.append(IdRange(left, right))
    return [
        _Listing((*so_far.ids, each), is_plural, bool(noun) and not isinstance(each, IdRange))
        for each in values
    ]


def _listed(
    first: Rule[tuple[bool | None, Expression | IdRange]], is_plural: bool | None
) -> Rule[Ids]:
    def extended(
        so_far: _Listing, more: tuple[bool, tuple[bool | None, Expression | IdRange]]
    ) -> list[_Listing]:
        has_runs = so_far.is_plural and any(isinstance(each, IdRange) for each in so_far.ids)
        return _extended(so_far, more[1]) if has_runs or not more[0] else []

    further: Rule[tuple[bool, tuple[bool | None, Expression | IdRange]]] = wordings(
        "(, [and]|and) (<entry>|<run>)",
        make=lambda entry=None, run=None: (run is not None, entry or run),
        entry=_entry,
        run=_further_run,
    )
    start: Rule[_Listing] = first.into(lambda one: _extended(_Listing((), is_plural), one))
    found = chain(start, further, extended)
    return found.into(lambda listing: None if listing.awaits_more else listing.ids)


def _member(value: Expression) -> Expression | IdRange | None:
    match value:
        case Operation("-", int(first), int(last)):  # “{7-9}” is no subtraction
            return IdRange(first, last)
    return None if is_bare_arithmetic(value) else value


_set: Rule[Ids] = one_of(
    wordings("[spaces] { <ids> }", ids=series(expression.into(_member))), meaning("{ }", ())
)
# Ids and ranges, each with or without its noun, or a set in braces.
ids: Rule[Ids] = one_of(_listed(_entry, None), _set)
several_ids: Rule[Ids] = _listed(one_of(_entry, _further_run), True)
nouned_ids: Rule[Ids] = _listed(_entry.into(lambda it: None if it[0] is None else it), None)


def _type(name: Name) -> Name | None:
    """Nothing checks a type until the proposal ends, so its name must not swallow a clause."""
    is_quoted = is_delimited(name)
    return name if is_quoted or _NO_TYPES.isdisjoint(name.text.lower().split()) else None


type_name = known_name.into(_type)
NARROWING = (
    f"&(({OF_TYPE}) <type>|[{WITH_ID}] <ids>|on the board)"
    " [[,] (except [for]|excluding|other than) <excluding> [,]]"
)
NARROWERS = dict(type=type_name, ids=id_range, excluding=ids)
# “All Bog spaces”, “every space of type Bog between 1 and 9”.
existing: Rule[Existing] = wordings(
    f"(all [of] [the]|every|each) [<type> [[-] type]] (space|spaces) {NARROWING}",
    make=Existing,
    **NARROWERS,
)
those: Rule[Those] = meanings(
    {
        "it": Those(is_plural=False),
        "(that|this) space": Those(is_plural=False, has_noun=True),
        "them|they|(these|those) spaces": Those(is_plural=True),
        "(the|this|that) new space": Those(is_plural=False, are_new=True),
        "[all [of]] (the|these|those) new spaces": Those(is_plural=True, are_new=True),
    }
)


@reads("both <found>", found=nouned_ids)
def _both(found: Ids) -> Ids | None:
    return found if len(found) == 2 else None


# Spaces named so that they cannot be taken for anything else.
spaces: Rule[Spaces] = one_of(
    those,
    existing,
    _both,
    wordings("[each of|all of|the new] <found>", found=nouned_ids),
    wordings("the following spaces : <found>", found=several_ids),
)
any_spaces: Rule[Spaces] = one_of(spaces, ids)
owners: Rule[Spaces] = one_of(
    wordings("<found> ' [s]", found=spaces),
    meanings({"its": Those(is_plural=False), "their": Those(is_plural=True)}),
)
