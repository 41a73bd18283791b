"""Create, repeal, rename and move rules."""

from dataclasses import dataclass, field, replace
from typing import Literal

from wikicompile.language.cursor import NoMatch
from wikicompile.proposal import rule_names
from wikicompile.proposal.instructions import CreateRule, MoveRules, Rename, Repeal, Steps
from wikicompile.proposal.names import new_name
from wikicompile.proposal.parts import READING
from wikicompile.proposal.payloads import awaited
from wikicompile.proposal.places import (
    Name,
    Named,
    Payload,
    Previous,
    RulePosition,
    RuleRef,
    WholeRuleset,
)
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.rule_names import CALLED, RULE, SUBRULE, SUBRULES

_TEXT_INTRODUCTION = (
    "[,] [and] (with|containing|having|give it|giving it|and) [the [the]|this] [following]"
    " ([rule|rules|full] text|content|contents|wording|body) [as follows|of]"
    "|. (give it (the following|this) text|its text (is|reads) [as follows|the following])"
    "|[,] [and] whose (text|content|wording) (is|reads) [as follows|the following]"
    "|[,] (with|containing) the following|[,] and reading|[,] to read [as follows]|[,] and text"
)
_THEIR_SUBRULES = (
    f"([all [of]] (its|their) ({SUBRULES})"
    f"|(any|all) ({SUBRULE}|{SUBRULES}) [(within|of|under) it|it has|thereof])"
)
_KEEPING = "[,] (but keep|but keeping|keeping|and keep|but not|and promote|promoting)"


@dataclass
class NewRule:
    """The slots of a new rule, which a sentence may fill in any order."""

    title: Name | None = None
    text: Payload | None = None
    position: RulePosition | None = None
    is_subrule: bool = False
    descriptions: list[str] = field(default_factory=list)


def creation(reader: Reader, position: RulePosition | None = None) -> Steps:
    slots = NewRule(position=position)
    if position is None and not reader.at("a|an"):
        slots.position = reader.after("[,]", rule_names.rule_position)
    if reader.last_named and reader.last_named.title and reader.take("it"):
        slots.title = reader.last_named.title
        if reader.last_named.parent:
            slots.position = RulePosition("end", reader.last_named.parent)
        elif reader.at("as a") and not reader.at(f"as a ({SUBRULE}) (of|to|under)"):
            reader.advance()
            _noun(reader, slots)
    else:
        _noun(reader, slots)
    reader.fill(slots, _description, _title, _position, _text)
    if slots.title is None or slots.text is None:
        raise NoMatch
    reader.last_payload = slots.text
    reader.last_rule = reader.last_named = Named(slots.title)
    return (
        CreateRule(
            slots.title, slots.text, slots.position, slots.is_subrule, tuple(slots.descriptions)
        ),
    )


def _noun(reader: Reader, slots: NewRule) -> None:
    reader.take("(the following|this) [text] as")
    reader.take("[,] (a|an|another|the [following]|this)")
    reader.take("new")
    reader.attempt(lambda reader: _description(reader, slots))
    if reader.word in ('"', "'''") and reader.words[reader.index - 1] in ("a", "an", "new"):
        slots.title = new_name(reader)
    if not (reader.take("top [-] level") or reader.at(RULE)):
        section = rule_names.section_name(reader, RULE)
        if slots.position is None and not reader.at(SUBRULE):
            slots.position = RulePosition("end", section)
    slots.is_subrule = reader.at(f"{SUBRULE}|section")
    reader.expect(RULE)


def _description(reader: Reader, slots: NewRule) -> bool:
    """A rule's power, in the ways that games which rank their rules write it."""
    is_enclosed = reader.take(r"\(")
    reader.take("[,] [and] [of|with|at] [a]")
    start = reader.index
    reader.expect("(power|p|ai) [=|-|of]")
    if not reader.word[:1].isdecimal():
        raise NoMatch
    reader.advance()
    slots.descriptions.append(reader.raw(reader.span_from(start)))
    if is_enclosed:
        reader.expect(r"\)")
    return True


def _title(reader: Reader, slots: NewRule) -> bool:
    if slots.title:
        raise NoMatch
    if (
        reader.take(
            f"[,] [and] ({CALLED}|title|with title) [:]|(.|, [and]|and) (call|name|title) it"
        )
        or (slots.text is None and reader.take(","))
        or (slots.text is None and reader.word in ('"', "'", "'''"))
    ):
        slots.title = new_name(reader)
    elif slots.text is None and reader.take(":"):
        slots.title = new_name(reader)
        if reader.word != "<":
            raise NoMatch  # that was the text
    else:
        raise NoMatch
    return True


def _position(reader: Reader, slots: NewRule) -> bool:
    reader.take(",")
    if reader.take("(to|in) the ruleset"):
        return True
    if reader.at("of|in|within|for") and (slots.is_subrule or reader.word != "for"):
        reader.advance()
        position = RulePosition(
            "end", reader.attempt(rule_names.section) or rule_names.rule(reader)
        )
    else:
        position = rule_names.rule_position(reader)
    slots.position = _narrowed(slots.position, position) if slots.position else position
    return True


def _narrowed(outer: RulePosition, inner: RulePosition) -> RulePosition:
    """ "A subrule of P, after S": S is looked for under P."""
    is_section = isinstance(outer.rule, Named) and outer.rule.is_section
    if not is_section and (outer.edge != "end" or inner.edge not in ("before", "after")):
        raise NoMatch
    if isinstance(inner.rule, Named) and not inner.rule.is_section:
        return replace(inner, rule=_under(inner.rule, outer.rule))
    return inner


def _text(reader: Reader, slots: NewRule) -> bool:
    if slots.text:
        raise NoMatch
    if reader.last_payload and reader.take("[,] with (the above|the same|that) text"):
        slots.text = reader.last_payload
        return True
    if reader.take(_TEXT_INTRODUCTION) | reader.take(READING):
        reader.take(r"[,|\(] in full [\)]")
    slots.text = awaited(reader)
    return True


def repeal(reader: Reader, *, explicit: bool = False) -> Steps:
    rules = rule_names.rules(reader, explicit=explicit)
    if section := reader.after("from", rule_names.section):
        rules = tuple(_under(rule, section) for rule in rules)
    reader.take("entirely|in its entirety|in full")
    return (Repeal(rules, reader.attempt(_fate_of_subrules)),)


def _under(rule: RuleRef, parent: RuleRef) -> RuleRef:
    return replace(rule, parent=rule.parent or parent) if isinstance(rule, Named) else rule


def _fate_of_subrules(reader: Reader) -> Literal["repeal", "promote"] | RulePosition:
    if reader.take(f"{_KEEPING} {_THEIR_SUBRULES}"):
        return reader.attempt(_promotion) or "promote"
    if reader.take(f"[,] (and move|moving) {_THEIR_SUBRULES}"):
        return rule_names.rule_position(reader)
    if reader.take(f"[,] (and make|making) {_THEIR_SUBRULES}"):
        return _new_rank(reader)
    reader.expect(
        rf"[,|\(] (and|including|[along|together] with|as well as) {_THEIR_SUBRULES} [\)]"
    )
    if reader.take("(is|are) promoted"):
        return reader.attempt(_promotion) or "promote"
    return _new_rank(reader) if reader.take("become|becomes") else "repeal"


def _promotion(reader: Reader) -> RulePosition:
    reader.expect("to|as")
    return _new_rank(reader)


def _new_rank(reader: Reader) -> RulePosition:
    """ "A subrule of R", "a top-level rule", "dynastic rules"."""
    reader.take("[into|to [be]] [a]")
    if reader.take(f"({SUBRULE}|{SUBRULES}) (of|to|under)"):
        return RulePosition("end", rule_names.rule(reader))
    if reader.take("top [-] level (rule|rules)"):
        return RulePosition("end", WholeRuleset())
    section = rule_names.section_name(reader, "rule|rules")
    reader.advance()
    return RulePosition("end", section)


def renaming(reader: Reader) -> Steps:
    rule = Previous() if reader.at("to|as") else rule_names.rule(reader)
    if isinstance(rule, Named) and not rule.title and (old := reader.after("from", new_name)):
        rule = replace(rule, title=old)
    if not (reader.take("[,] (to [be]|as)|,") or reader.word == '"'):
        raise NoMatch
    reader.take_colon()
    return (Rename(rule, new_name(reader)),)


def retitling(reader: Reader) -> Steps:
    """What follows "change" in "change the title of R to …"."""
    start = reader.index
    if reader.take("the (title|name|heading) of"):
        return renaming(reader)
    rule: RuleRef = Previous()
    if not reader.take("its|the") or not reader.at("title|name|heading"):
        reader.index = start
        rule = rule_names.rule(reader)
        reader.expect("' s")
    reader.expect("(title|name|heading) to [read]")
    return (Rename(rule, new_name(reader)),)


def endowing(reader: Reader) -> Steps:
    """What follows "give" in "give R a new subrule"."""
    parent = rule_names.rule(reader)
    if not reader.at(f"(a|another|the following) [new] ({SUBRULE})"):
        raise NoMatch
    return creation(reader, RulePosition("end", parent))


def moving(reader: Reader) -> Steps:
    """ "Under R" says where a rule stands now, unless nothing else says where it goes."""
    if steps := reader.attempt(_move):
        return steps
    with reader.leaving("under"):
        return _move(reader)


def _move(reader: Reader) -> Steps:
    rules = rule_names.rules(reader)
    reader.take(f"[,] (and|with|along with) {_THEIR_SUBRULES} [,]")
    is_stated = reader.take("so [that] (it|they) (is|are|becomes|become|comes|come)|to become")
    rank = reader.attempt(_new_rank) if is_stated or reader.at("to be") else None
    position = rank or rule_names.rule_position(reader)
    slots = NewRule(position=position)
    reader.attempt(lambda reader: _position(reader, slots))
    return (MoveRules(rules, slots.position or position),)


def reranking(reader: Reader) -> Steps:
    """What follows the verb in "make R a subrule of S" and "turn R into a core rule"."""
    rules = rule_names.rules(reader)
    return (MoveRules(rules, _new_rank(reader)),)
