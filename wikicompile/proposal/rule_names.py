"""The ways to name a rule. Every verb reads its rules through these."""

from dataclasses import replace

from wikicompile.language.cursor import NoMatch
from wikicompile.proposal.listings import one_to_a_line
from wikicompile.proposal.names import (
    capitalised_name,
    delimited_name,
    known_name,
    loose_name,
    parenthesised,
)
from wikicompile.proposal.payloads import payload
from wikicompile.proposal.places import (
    Containing,
    Edge,
    Name,
    Named,
    Previous,
    RulePosition,
    RuleRef,
    Scope,
    SubrulesOf,
    WholeRuleset,
)
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.verbs import is_verb

SUBRULE = "subrule|subsection|child rule|sub [-] (rule|section)"
SUBRULES = "subrules|subsections|child rules|sub [-] (rules|sections)"
RULE = f"rule|section|{SUBRULE}"
CALLED = "[that is|which is] [currently] (entitled|titled|called|named)|with the (title|name) [of]"
THESE_RULES = (
    "[each of|all of|both of] (the following|these) rules"
    r" [[,|\(] in (order|that order|this order|the order listed) [,|\)]]"
)
_RIGHT = "[to] [immediately|directly|just|right]"
EDGES: dict[str, Edge] = {
    "[to|at] the [very] (start|beginning|top|front) of": "start",
    "[to|at|on|onto] the [very] (end|bottom) of": "end",
    f"{_RIGHT} (before|above|prior to|preceding|in front of)": "before",
    f"{_RIGHT} (after|below|following)": "after",
}
_FIRST_OR_LAST: dict[str, Edge] = {
    f"(as|to be) the first ({RULE}) (of|in|under)": "start",
    f"(as|to be) the (last|final) ({RULE}) (of|in|under)": "end",
}
_AND = ", [and] [then]|and [then]"
_PREVIOUS = f"(that|this|the same|said|the above|the aforementioned|the new) ({RULE})"
_WITHOUT_AND = frozenset({"of", "the", "a", "&"})
_WITHOUT_OF = frozenset({"and", "the", "a", "&"})
_NOT_SECTIONS = frozenset(
    "the a an new same that this its following above said each every any no"
    " to in into of from at on under after before as and with by".split()
)


def rule(reader: Reader) -> RuleRef:
    """A rule in any form, even a title with no noun before it."""
    return reader.attempt(explicit_rule) or _noted(reader, _with_path(reader, _bare_title(reader)))


def explicit_rule(reader: Reader) -> RuleRef:
    """A rule named so that it cannot be taken for a quotation."""
    if reader.take(f"{_PREVIOUS}|it"):
        return Previous()
    if named := reader.attempt(_named):
        return _noted(reader, _with_path(reader, named))
    reader.expect(f"the ({RULE})")
    if reader.take("(that|which) contains|containing"):
        reader.take("the (text|words|phrase|sentence)")
        return _noted(reader, Containing(payload(reader)))
    return Previous()


def rules(reader: Reader, *, explicit: bool = False) -> tuple[RuleRef, ...]:
    if several := reader.after(THESE_RULES, listed_rules) or reader.attempt(_plural):
        return several
    if parent := reader.after(f"(all [of] [the]|the) ({SUBRULES}) of|every ({SUBRULE}) of", rule):
        return (SubrulesOf(parent),)
    if heading := reader.after("all [of] [the]", _section_heading):
        return (SubrulesOf(heading),)
    reader.take("both")
    first = explicit_rule(reader) if explicit else rule(reader)
    return (first, *(reader.after(_AND, lambda r: r.series(_further_rule, _AND)) or ()))


def _section_heading(reader: Reader) -> Named:
    """With its noun, so that "all voting rules" is not taken for the subrules of Voting."""
    start = reader.index
    section_name(reader, "rules")
    reader.advance()
    span = reader.span_from(start)
    return Named(Name(reader.raw(span), span))


def listed_rules(reader: Reader) -> tuple[RuleRef, ...]:
    """After a colon: rules on one line, or one to a line with or without bullets."""
    if not reader.take_colon():
        raise NoMatch
    if reader.line_start(reader.index) is None:
        return rules(reader)
    return tuple(one_to_a_line(reader, rule, ("rule", "r")))


def _further_rule(reader: Reader) -> RuleRef:
    if reader.at("it|(the|that) rule") and not reader.at(f"the rule ({CALLED}|\"|''')"):
        raise NoMatch
    follows_comma = reader.words[reader.index - 1] == ","
    if found := reader.attempt(explicit_rule):
        return found
    title = delimited_name(reader)
    is_subject = follows_comma and reader.at("is|are|becomes|become|shall")
    if is_subject or (reader.next_object and reader.at(reader.next_object)):
        raise NoMatch  # it is a quotation, as in: in rule R, "a" becomes "b"
    return _with_path(reader, Named(title))


def scope(reader: Reader, *, explicit: bool = False) -> Scope:
    """Some rules, or the ruleset or a section of it with exceptions."""
    is_everywhere = reader.at("all|every|each|the (entire|whole)")
    if (whole := reader.attempt(section)) is None:
        found = Scope(rules(reader, explicit=explicit))
        if not reader.take(f"[,] (and|including) [all [of]] (its|their) ({SUBRULES})"):
            return found
    else:
        found = Scope((whole,), throughout=is_everywhere)
    return qualified(reader, replace(found, deep=True))


def qualified(reader: Reader, found: Scope) -> Scope:
    """Reads the exceptions after a wide scope."""
    while True:
        if reader.take(r"[,|\(] including [in] [rule] (titles|headings|names) [\)]"):
            found = replace(found, titles=True)
        elif reader.take(
            r"[,|\(] (excluding|except [in]|but not [in]) [rule] (titles|headings) [\)]"
        ):
            found = replace(found, titles=False)
        elif others := reader.after(
            r"[,|\(] (excluding|except [for|in]|other than|but not in)", rules
        ):
            reader.take(r"\)")
            found = replace(found, excluding=found.excluding + others)
        else:
            return found


def section(reader: Reader) -> RuleRef:
    if reader.take(
        "the [entire|whole] ruleset|(all [the]|the) rules|(every|each) rule|the top level"
    ):
        opens_a_name = reader.word in ('"', "'''") or reader.spelling[:1].isupper()
        is_plural = reader.words[reader.index - 1] == "rules"
        if is_plural and reader.word and (opens_a_name or reader.word.isdigit()):
            raise NoMatch  # "the rules A and B"
        return WholeRuleset()
    reader.expect("the|all [the]")
    name = section_name(reader, "ruleset|rules")
    reader.take("(ruleset|rules) [section]")
    return name


def section_name(reader: Reader, noun: str) -> Named:
    """The "dynastic" of "dynastic rule": one or two words before the noun."""
    start = reader.index
    while not reader.at(noun):
        if not reader.word.isalpha() or reader.word in _NOT_SECTIONS or reader.index > start + 1:
            raise NoMatch
        reader.advance()
    if reader.index == start:
        raise NoMatch
    span = reader.span_from(start)
    return Named(Name(reader.raw(span), span), is_section=True)


def rule_position(reader: Reader) -> RulePosition:
    if reader.take("[to] between"):
        match reader.attempt(_plural) or reader.series(rule):
            case (first, second):
                return RulePosition("after", first, second)
        raise NoMatch
    edge = reader.pick(EDGES | _FIRST_OR_LAST)
    if edge is None:
        reader.expect(
            "[to] (under|beneath)|to|into"
            f"|[to be|to become|as] (a ({SUBRULE})|{SUBRULES}) (of|to|under)"
        )
    return RulePosition(edge or "end", reader.attempt(section) or rule(reader))


def _noted(reader: Reader, found: RuleRef) -> RuleRef:
    reader.last_rule = found
    if isinstance(found, Named):
        reader.last_named = found
    return found


def _named(reader: Reader) -> Named:
    with reader.nested():  # each may name a parent
        return reader.first_of(_with_noun, _by_number, _title_first)


def _with_noun(reader: Reader) -> Named:
    within: RuleRef | None = Previous() if reader.take("its") else None
    reader.take("[the|a] [existing|current]")
    if not reader.at(RULE):
        within = section_name(reader, RULE)
    is_subrule = reader.at(SUBRULE)
    reader.expect(RULE)
    if reader.word == "," and reader.next_word in ('"', "'''"):
        reader.advance()
    if reader.take(CALLED) or not reader.at("number|#|no ."):
        named = reader.attempt(_numbered) or _titled(reader, is_subrule)
    else:
        reader.take("number|#|no .")
        named = _numbered(reader)
    if is_subrule and within is None:
        return replace(named, parent=reader.after("from|in", _parent))
    return replace(named, parent=within)


def _titled(reader: Reader, is_subrule: bool) -> Named:
    title = known_name(reader, _WITHOUT_OF) if is_subrule else known_name(reader)
    return Named(title, reader.attempt(_number_in_parentheses))


def _by_number(reader: Reader) -> Named:
    """R2201, or a number that only a rule's could be."""
    is_marked = reader.word == "r" and reader.take("r") and reader.touches
    named = _numbered(reader)
    if not (
        is_marked
        or named.title
        or (reader.at("by|to read") and reader.words[reader.index - 2] == "amend")
    ):
        raise NoMatch
    return named


def _numbered(reader: Reader) -> Named:
    if not reader.word[:1].isdecimal():
        raise NoMatch
    number = Name(reader.advance(), reader.span_from(reader.index - 1))
    return Named(reader.attempt(_title_after_number), number)


def _title_after_number(reader: Reader) -> Name:
    if reader.word == "(":
        return parenthesised(reader)
    if reader.line_start(reader.index) is not None and reader.follows_blank_line(reader.index):
        raise NoMatch
    is_set_off = reader.take(", | - | — | :")
    if not reader.word or (reader.words[reader.index - 1] == ":" and reader.word in ('"', "'")):
        raise NoMatch
    title = reader.attempt(delimited_name)
    if title and " " in title.text and title.text[0].islower():
        raise NoMatch  # a quotation of text, as in: in rule 3, "a b" becomes …
    if title is None:
        if reader.at("if|in|after|before|at|to|for") and is_set_off:
            raise NoMatch
        start = reader.index
        title = capitalised_name(reader)
        if is_verb(reader.words[start]) and not reader.at(", | by | to read"):
            raise NoMatch
    return title


def _number_in_parentheses(reader: Reader) -> Name:
    reader.expect(r"\( (rule|r)")
    number = _numbered(reader).number
    reader.expect(r"\)")
    assert number is not None
    return number


def _title_first(reader: Reader) -> Named:
    """ "The “Debts” rule", "Crystals (Rule 2685)", "“S”, the subrule of R"."""
    has_article = reader.take_article()
    title = reader.attempt(delimited_name) or capitalised_name(reader)
    if number := reader.attempt(_number_in_parentheses):
        return Named(title, number)
    if parent := reader.attempt(_apposed_parent):
        return Named(title, parent=parent)
    if has_article and reader.take(SUBRULE):
        return Named(title, parent=reader.after("from|in", _parent))
    if has_article and reader.take(RULE):
        return Named(title)
    raise NoMatch


def _apposed_parent(reader: Reader) -> RuleRef:
    is_enclosed = reader.word == "("
    # With nothing to set it off, "a subrule of" is what the rule is to become.
    reader.expect(rf"((,|\(|[,|\(] which is) (the|a)|the) ({SUBRULE}) of")
    parent = rule(reader)
    if is_enclosed:
        reader.expect(r"\)")
    return parent


def _bare_title(reader: Reader) -> Named:
    if reader.spelling == "the":
        reader.advance()
    return Named(reader.attempt(delimited_name) or capitalised_name(reader))


def _with_path(reader: Reader, named: Named) -> Named:
    with reader.nested():
        if child := reader.after(f"[,|' s] ({SUBRULE})", lambda r: _titled(r, True)):
            return _with_path(reader, replace(child, parent=named))
        if child := reader.after("> | → | ›", lambda r: _titled(r, True)):
            return _with_path(reader, replace(child, parent=named))
        is_left = reader.word == reader.next_object == "under"
        if named.parent is None and not is_left and not reader.at("in that order|in the order"):
            parent = reader.after("of|under", _parent) or reader.after("in|from", _explicit_parent)
            if parent is None and reader.at(r"\(|, which is"):
                parent = reader.attempt(_apposed_parent)
            return replace(named, parent=parent)
        return named


def _parent(reader: Reader) -> RuleRef:
    return reader.attempt(section) or rule(reader)


def _explicit_parent(reader: Reader) -> RuleRef:
    return reader.attempt(section) or explicit_rule(reader)


def _plural(reader: Reader) -> tuple[RuleRef, ...]:
    """ "Rules 1 and 2", "the “A” and “B” rules"."""
    noun = f"rules|{SUBRULES}"
    reader.take("[each of|both [of]] [the]")
    if reader.take(noun):
        reader.take(CALLED)
        found = reader.series(lambda r: r.attempt(_numbered) or Named(known_name(r, _WITHOUT_AND)))
    else:
        found = reader.series(
            lambda r: Named(r.attempt(delimited_name) or loose_name(r, _WITHOUT_AND))
        )
        reader.expect(noun)
    reader.take(r"[,|\(|- -|—] in (that|this) order [\)|- -|—]")
    parent = reader.after("of|under", _parent)
    return tuple(_noted(reader, replace(named, parent=parent)) for named in found)
