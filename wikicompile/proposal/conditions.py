"""Conditions: those that the game can answer, and any other, kept for the keeper."""

from wikicompile.language.arithmetic import Expression, expression
from wikicompile.language.cursor import NoMatch
from wikicompile.proposal import parts, rule_names, successors, targets
from wikicompile.proposal.instructions import (
    Combined,
    Comparator,
    Compare,
    Condition,
    Enacted,
    Exists,
    Link,
    Linked,
    Not,
    Reads,
    SpacesExist,
    Undecidable,
)
from wikicompile.proposal.names import capitalised_name, delimited_name, new_name, parenthesised
from wikicompile.proposal.payloads import payload, quotation
from wikicompile.proposal.places import (
    Containing,
    IdRange,
    Name,
    Named,
    Payload,
    Place,
    Quote,
)
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.rule_names import CALLED, RULE, SUBRULE
from wikicompile.proposal.spaces import OF_TYPE, spaces, type_name
from wikicompile.proposal.verbs import is_verb

_DOES_NOT = "(does|do) not|(doesn|don)'t|no longer"
_IS_NOT = "(is|are) not|(isn|aren)'t"
_EXISTENCE = {
    "[already|still|both|all|currently] (exists|exist) [already]": True,
    "(is|are) [already|still] (present|there|in the ruleset|a rule)": True,
    f"({_DOES_NOT}) [already|yet] (exist|exists) [already|yet]": False,
    f"({_IS_NOT}) [already] (present|there|in the ruleset|a rule)": False,
}
_PASSED = "enacted|adopted|passed|implemented"
_FATES = {
    f"(is|was|has [already] been) [already] ({_PASSED})": True,
    "[has] passed|passes|(has taken|took) effect": True,
    f"(is not|was not|has not [yet] been|isn't|wasn't|hasn't been) ({_PASSED})": False,
    "(did|does) not pass|(didn|doesn)'t pass|has not (passed|taken effect)": False,
    "[has] failed|fails|(is|was) rejected": False,
}
_COMPARATORS: dict[str, Comparator] = {
    "=|= =|equal to|equals|equal": "=",
    "<|(less|smaller|lower) than|below": "<",
    ">|(greater|more|larger|higher) than|above": ">",
    "< =|≤|at most|less than or equal to": "<=",
    "> =|≥|at least|greater than or equal to": ">=",
    "divisible by|a multiple of": "divides",
}
_AFTER_CONDITION = frozenset({",", "then", ":", ".", ";", ")", ""})
_CLAUSE_STARTS = "in|for|if|this proposal|the rest|do|after|before|at|to the"


def condition(reader: Reader, *, trailing: bool = False) -> Condition:
    """A condition that is understood to its last word, or else its words."""
    start = reader.index
    known = reader.attempt(_combined)
    if known and _ends_here(reader, trailing):
        return known
    reader.index = start
    while reader.word and not _ends_here(reader, trailing):
        if reader.word == "." or reader.word in "<{":
            raise NoMatch
        enclosed = reader.attempt(quotation if reader.word == '"' else parenthesised)
        if enclosed is None:
            reader.advance()
    if reader.index == start:
        raise NoMatch
    span = reader.span_from(start)
    return Undecidable(Name(reader.raw(span), span))


def _ends_here(reader: Reader, trailing: bool) -> bool:
    if trailing:
        return reader.word in ("", ".", ";", ")") or reader.at(", otherwise")
    if reader.word in (":", "then") or reader.at(", then"):
        return True
    start = reader.index
    has_comma = reader.take(",")
    starts_clause = is_verb(reader.word) and not reader.word.endswith("ing")
    starts_clause |= has_comma and (reader.at(_CLAUSE_STARTS) or reader.at("space|spaces|rule"))
    reader.index = start
    return starts_clause


def _combined(reader: Reader) -> Condition:
    first = _simple(reader)
    if others := reader.after("[,] and [if]", lambda r: r.series(_simple, "[,] and [if]")):
        return Combined("all", (first, *others))
    if others := reader.after("[,] or [if]", lambda r: r.series(_simple, "[,] or [if]")):
        return Combined("any", (first, *others))
    return first


def _simple(reader: Reader) -> Condition:
    return reader.first_of(_there_is, _fate, _linked, _comparison, _about_spaces, _about_text)


def _holds(found: Condition, is_so: bool) -> Condition:
    return found if is_so else Not(found)


def _there_is(reader: Reader) -> Condition:
    if reader.take("exactly one rule contains"):
        reader.take(f"the ({parts.TEXT})")
        reader.last_quote = payload(reader)
        return Exists(Place.of(Containing(reader.last_quote)))
    start = reader.index
    is_so = reader.choose(
        {
            "[there (is|exists) [already]] a|the ruleset [already] (contains|has) a": True,
            "[there (is|exists)] no|there (is not|isn't|does not exist) [already] a": False,
        }
    )
    is_existential = reader.words[start] in ("there", "the")
    if reader.word == "space":
        found: Condition = SpacesExist(spaces(reader))
    else:
        reader.expect(RULE)
        reader.take(CALLED)
        named = Named(new_name(reader))
        if parent := reader.after("of|in|under", rule_names.rule):
            named = Named(named.title, parent=parent)
        reader.last_rule = reader.last_named = named
        found = Exists(Place.of(named))
    return _holds(found, is_so if is_existential else is_so == reader.choose(_EXISTENCE))


def _fate(reader: Reader) -> Condition:
    if reader.take("[the|a] proposal"):
        reader.take(CALLED)
    else:
        reader.take_article()
    name = reader.first_of(delimited_name, capitalised_name)
    reader.take("proposal")
    return _holds(Enacted(name), reader.choose(_FATES))


def _linked(reader: Reader) -> Condition:
    first = spaces(reader)
    is_so = not reader.take("does not|doesn't")
    reader.take("already")
    match successors.predicates(reader, first):
        case (Link("add", (source,), (target,)),) if not (
            isinstance(source, IdRange) or isinstance(target, IdRange)
        ):
            return _holds(Linked(source, target), is_so)
    raise NoMatch


def _about_spaces(reader: Reader) -> Condition:
    if type_of := reader.after("the type of", spaces):
        is_so = reader.choose({"is": True, _IS_NOT: False})
        return _holds(SpacesExist(type_of, type_name(reader)), is_so)
    found = spaces(reader)
    if (exists := reader.pick(_EXISTENCE)) is not None:
        if not exists and not (isinstance(found, tuple) and len(found) == 1):
            raise NoMatch  # none of them, or not all?
        return _holds(SpacesExist(found), exists)
    is_so = reader.choose({"is|has [the] type": True, f"{_IS_NOT}|({_DOES_NOT}) have type": False})
    is_marked = reader.take(f"{OF_TYPE}|a|an") or reader.words[reader.index - 1] == "type"
    name = type_name(reader) if is_marked else new_name(reader)
    reader.take("[type] space")
    return _holds(SpacesExist(found, name), is_so)


def _comparison(reader: Reader) -> Condition:
    left: Expression = expression(reader)
    if reader.take("! =|≠"):
        return Not(Compare(left, "=", expression(reader)))
    is_so = reader.pick({"is": True, f"{_IS_NOT}|{_DOES_NOT}": False})
    if is_so is not None:
        if (is_even := reader.pick({"even": True, "odd": False})) is not None:
            return _holds(Compare(left, "divides", 2), is_even == is_so)
        if sign := reader.pick({"positive": ">", "negative": "<"}):
            return _holds(Compare(left, ">" if sign == ">" else "<", 0), is_so)
        if reader.take("between"):
            low = expression(reader)
            reader.expect("and")
            bounds = (Compare(left, ">=", low), Compare(left, "<=", expression(reader)))
            return _holds(Combined("all", bounds), is_so)
    comparator = reader.pick(_COMPARATORS)
    if comparator is None and is_so is None:
        raise NoMatch
    found: Condition = Compare(left, comparator or "=", expression(reader))
    if comparator in (None, "=") and (others := reader.after(", [or]|or", _alternatives)):
        found = Combined("any", (found, *(Compare(left, "=", other) for other in others)))
    elif is_so is not False and (
        bound := reader.after("and|but", lambda r: r.choose(_COMPARATORS))
    ):
        found = Combined("all", (found, Compare(left, bound, expression(reader))))
    return _holds(found, is_so is not False)


def _alternatives(reader: Reader) -> list[Expression]:
    found = reader.series(expression, ", [or]|or")
    if reader.word not in _AFTER_CONDITION:
        raise NoMatch
    return found


def _about_text(reader: Reader) -> Condition:
    start = reader.index
    if reader.take("it|they|such a rule") or reader.at("present"):
        if reader.last_place is None:
            raise NoMatch
        place = reader.last_place
    else:
        place = reader.attempt(targets.target) or Place.of(rule_names.rule(reader))
        is_bare = (
            len(place.parts) == 1 and isinstance(place.parts[0], Quote) and place.parts[0].is_bare
        )
        if is_bare and place.scope is None and not reader.at("[does not] (appears|appear|occurs)"):
            reader.index = start
            place = Place.of(rule_names.rule(reader))
        reader.last_place = place
        reader.subject = place if place.parts else None
    if (
        exists := reader.pick(
            _EXISTENCE | {"appears|occurs|present": True, f"({_DOES_NOT}) (appear|occur)": False}
        )
    ) is not None:
        _demand_firm_titles(reader, place)
        if not exists and place.scope and len(place.scope.rules) > 1:
            raise NoMatch  # none of them, or not all?
        return _holds(Exists(targets.located(reader, place)), exists)
    if (
        is_so := reader.pick({f"is ({CALLED})": True, f"({_IS_NOT}) ({CALLED})": False})
    ) is not None:
        name = new_name(reader)
        return _holds(Reads(place, "title", Payload(name.text, name.span)), is_so)
    is_so = not reader.take(_DOES_NOT)
    reader.take("already|still")
    if place.scope and not place.parts and reader.take(f"(has|have) a ({SUBRULE}) [{CALLED}]"):
        if len(place.scope.rules) > 1:
            raise NoMatch
        parent = place.scope.rules[0]
        reader.last_rule = reader.last_named = Named(new_name(reader), parent=parent)
        return _holds(Exists(Place.of(reader.last_rule)), is_so)
    if reader.take("(ends|end) (with|in)"):
        return _holds(Reads(place, "ends", targets.introduced_payload(reader)), is_so)
    if reader.take("reads|read"):
        return _holds(Reads(place, "whole", targets.introduced_payload(reader)), is_so)
    reader.expect("contains|contain|includes|include|mentions|mention")
    reader.last_quote = text = targets.introduced_payload(reader)
    if is_so:
        reader.subject = Place(place.scope, (*place.parts, Quote(text)))
    return _holds(Exists(Place(place.scope, (*place.parts, Quote(text, "all")))), is_so)


def _demand_firm_titles(reader: Reader, place: Place) -> None:
    """A bare title that took in too many words would read as a rule that does not exist."""
    for rule in place.scope.rules if place.scope else ():
        if isinstance(rule, Named) and rule.title and reader.view[rule.title.span.start].isalpha():
            words = rule.title.text.split()
            if len(words) > 1 and (words[-1].islower() or "and" in words):
                raise NoMatch
