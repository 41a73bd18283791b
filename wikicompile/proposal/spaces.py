"""The ways to name spaces and their types."""

import re

from wikicompile.diagnostics import Refusal
from wikicompile.language.arithmetic import Expression, Operation, Variable, expression
from wikicompile.language.cursor import NoMatch
from wikicompile.proposal.names import known_name
from wikicompile.proposal.places import Existing, IdRange, Name, Spaces
from wikicompile.proposal.reader import Reader

WITH_ID = "(with|whose) [the|an] (identifier|identifiers|id|ids) [is|are|of]|numbered|number"
OF_TYPE = "(with|of) [the|a] [space] type [of]|whose [space] type is"
_RELATIONS = (
    "succeeds|follows|precedes|leads|succeed|follow|precede|lead|is|are|be|becomes|become"
    "|no longer|now|shall|a (successor|predecessor)"
)
_THOUSANDS = re.compile(r",\d{3}(?!\d)")
_TYPE_JOINTS = frozenset({"of", "the", "with", "in", "a", "&"})


def spaces(reader: Reader, *, possessive: bool = False) -> Spaces:
    """Spaces named so that they cannot be taken for anything else."""
    if possessive and reader.last_spaces and reader.take("its|their"):
        return reader.last_spaces
    found = reader.first_of(_mentioned, existing, _listed)
    if possessive:
        reader.expect("' [s]")
    return found


def _mentioned(reader: Reader) -> Spaces:
    match reader.last_spaces:
        case (Variable(name, None),) if name == reader.spelling:  # the space that a loop is at
            reader.advance()
            if reader.at(r"+|-|*|/|^|,|plus|minus|times|and|through"):
                raise NoMatch
        case _:
            reader.expect("it|them|they|(that|this|the new) space|(these|those|the new) spaces")
    if reader.last_spaces is None or reader.attempt(expression) is not None:
        raise NoMatch
    return reader.last_spaces


def _listed(reader: Reader) -> Spaces:
    if reader.take("the following spaces :"):
        return ids(reader, is_plural=True)
    reader.take("[both|each of|all of] [the|a] [new]")
    if not reader.at("space|spaces"):
        raise NoMatch
    return ids(reader)


def ids(
    reader: Reader, *, as_object: bool = False, is_plural: bool = False
) -> tuple[Expression | IdRange, ...]:
    """Ids and ranges, each with or without its noun, or a set in braces."""

    count = 0

    def entry(reader: Reader) -> Expression | IdRange:
        nonlocal is_plural, count
        if has_noun := reader.at("[the] (space|spaces)"):
            is_plural = reader.at("[the] spaces")
            reader.take(f"[the] (space|spaces) [{WITH_ID}]")
        found = _id_or_range(reader, is_plural)
        if as_object and reader.at(_RELATIONS):
            if count > 1 and not (has_noun and reader.word.endswith("s")):
                message = "it is not clear where one list of spaces ends and the next begins"
                span = reader.span_from(reader.first)
                raise Refusal("ambiguous", message, "Give each clause its own sentence.", span)
            raise NoMatch  # "… and space 3 follows …": the subject of the next clause
        count += 1
        return found

    if reader.take("[spaces] {"):
        found = [] if reader.word == "}" else reader.series(expression)
        reader.expect("}")
        return tuple(found)
    return tuple(reader.series(entry))


def id_range(reader: Reader) -> IdRange:
    is_between = reader.take("between")
    if not is_between:
        reader.take("from|(in|within) the range [from]")
    reader.take("spaces")
    first = one_id(reader)
    reader.expect("and" if is_between else "through [to]|thru|to|up to [and including]|. . [.]")
    last = one_id(reader)
    reader.take(r"[,|\(] inclusive [\)]")
    return IdRange(first, last)


def existing(reader: Reader) -> Existing:
    """ "All Bog spaces", "every space of type Bog between 1 and 9"."""
    reader.expect("all [of] [the]|every|each")
    type = None if reader.at("space|spaces") else type_name(reader)
    reader.expect("[[-] type] (space|spaces)")
    return narrowed(reader, Existing(type))


def narrowed(reader: Reader, found: Existing) -> Existing:
    type = found.type or reader.after(OF_TYPE, type_name)
    span = found.ids or reader.after(f"[{WITH_ID}]", id_range)
    type = type or reader.after(OF_TYPE, type_name)
    reader.take("on the board")
    excluding = reader.after("[,] (except [for]|excluding|other than)", ids)
    return Existing(type, span, excluding or ())


def type_name(reader: Reader) -> Name:
    if reader.at("space|spaces|type"):
        raise NoMatch
    start = reader.index
    name = known_name(reader, _TYPE_JOINTS)
    if reader.words[start].isalpha() and reader.words[reader.index - 1] in ("space", "spaces"):
        raise NoMatch
    return name


def one_id(reader: Reader) -> Expression:
    reader.take("[space] [#]")
    start = reader.index
    value = expression(reader)
    if reader.touches and _THOUSANDS.match(reader.view, reader.offset):
        message = "this comma may separate thousands, or two spaces"
        hint = "Drop the comma, or put a space after it."
        raise Refusal("ambiguous", message, hint, reader.span_from(start))
    return value


def _id_or_range(reader: Reader, is_plural: bool) -> Expression | IdRange:
    start = reader.index
    if (found := reader.attempt(id_range)) is not None:
        # After the singular, "to" belongs to the verb: "set the successor of space 2 to 3".
        if is_plural or "to" not in reader.words[start : reader.index]:
            return found
        reader.index = start
    value = one_id(reader)
    if not (isinstance(value, Operation) and value.operator == "-") or reader.words[start] == "(":
        return value
    are_numbers = isinstance(value.left, int) and isinstance(value.right, int)
    is_alone = reader.words[start - 1] == "spaces" and not reader.at(", | and")
    if is_plural and (are_numbers or is_alone):
        return IdRange(value.left, value.right)  # "spaces 10-15" is no subtraction
    if are_numbers and " " not in reader.span_from(start).of(reader.view):
        hint = "Say “spaces … through …”, or put a space on each side of the minus."
        raise Refusal(
            "ambiguous", "this may be a range, or a subtraction", hint, reader.span_from(start)
        )
    return value
