"""The ways to name a rule. Every verb reads its rules through these."""

from typing import Literal

from msgspec.structs import replace

from wikicompile.language.grammar import (
    Recursive,
    Rule,
    chain,
    meaning,
    meanings,
    one_of,
    reads,
    said,
    series,
    wordings,
)
from wikicompile.proposal.grammar.basics import COLON
from wikicompile.proposal.grammar.listings import one_to_a_line
from wikicompile.proposal.grammar.names import (
    figure,
    known_name,
    loose_name,
    parenthesised,
    proper_name,
)
from wikicompile.proposal.layout.payloads import payload
from wikicompile.proposal.syntax.places import (
    Containing,
    Edge,
    Mentioned,
    Name,
    Named,
    RulePosition,
    RuleRef,
    Scope,
    SubrulesOf,
    WholeRuleset,
)

Noun = Literal["rule", "subrule"]

SUBRULE = "subrule|subsection|child rule|sub [-] (rule|section)"
SUBRULES = "subrules|subsections|child rules|sub [-] (rules|sections)"
RULE = f"rule|section|{SUBRULE}"
CALLED = "[that is|which is] [currently] (entitled|titled|called|named)|with the (title|name) [of]"
THESE_RULES = "[each of|all of|both of] (the following|these) rules"
IN_ORDER = r"[,|\(|- -|—] in (order|(that|this|the following) order|the order listed) [,|\)|- -|—]"
RIGHT = "[to] [immediately|directly|just|right]"

edge: Rule[Edge] = meanings(
    {
        "(to|at) the [very] (start|beginning|top|front) of": "start",
        "(to|at|on|onto) the [very] (end|bottom) of": "end",
        f"{RIGHT} (before|above|prior to|preceding|in front of)": "before",
        f"{RIGHT} (after|below|following)": "after",
    }
)
rule_noun: Rule[Noun] = meanings({"rule|section": "rule", SUBRULE: "subrule"})

rule: Recursive[RuleRef] = Recursive()  # in any form, even a title with no noun before it

_NO_SECTIONS = frozenset("existing current entire whole said aforementioned top first last".split())


@reads("<name>", name=loose_name)
def section_name(name: Name) -> Named | None:
    """The “dynastic” of “dynastic rule”."""
    words = name.text.lower().split()
    return Named(name, noun="section") if len(words) < 3 and words[0] not in _NO_SECTIONS else None


_WHOLE = "the [entire|whole] ruleset|the rules|the top level"
section: Rule[RuleRef] = one_of(
    meaning(_WHOLE, WholeRuleset()),
    wordings("the <name> (ruleset|rules) [section]", name=section_name),
)
_parent = one_of(section, rule)

_title_after_number = one_of(parenthesised, wordings("[,|-|—|:] <title>", title=proper_name))


@reads("[number|#|no .] <number> [<title>]", number=figure, title=_title_after_number)
def _numbered(number: Name, title: Name | None = None) -> Named:
    return Named(title, number, noun="rule")


@reads(r"<title> [\( (rule|r) <number> \)]", title=known_name, number=figure)
def _titled(title: Name, number: Name | None = None) -> Named:
    return Named(title, number)


@reads(
    f"[the|a] [existing|current] [<section>] <noun> [,] [{CALLED}] <named>",
    section=section_name,
    noun=rule_noun,
    named=one_of(_numbered, _titled),
)
def _with_noun(noun: Noun, named: Named, section: Named | None = None) -> Named:
    return replace(named, noun=noun, parent=section)


@reads(
    "the <title> <noun>",
    r"[the] <title> \( (rule|r) <number> \)",
    title=known_name,
    noun=rule_noun,
    number=figure,
)
def _title_first(title: Name, noun: Noun = "rule", number: Name | None = None) -> Named | None:
    is_pronoun = title.text.lower() in _NO_SECTIONS
    return None if is_pronoun else Named(title, number, noun=noun)


@reads("<named>", named=_numbered)
def _number_and_title(named: Named) -> Named | None:
    return named if named.title else None


_named: Rule[Named] = one_of(
    _with_noun,
    wordings("r <named>", named=_numbered),
    _number_and_title,
    _title_first,
    wordings("[the] <title>", make=Named, title=proper_name),
)
_THAT = "that|this|the|the same|said|the above|the aforementioned"
_mentioned: Rule[RuleRef] = meanings(
    {
        "it": Mentioned("it"),
        f"({_THAT}) rule": Mentioned("that rule"),
        f"({_THAT}) section": Mentioned("that section"),
        f"(that|this|the|the same|said) ({SUBRULE})": Mentioned("that subrule"),
        "(the|this|that) (new|newly created) (rule|section)": Mentioned("the new rule"),
        f"(the|this|that) (new|newly created) ({SUBRULE})": Mentioned("the new subrule"),
    }
)


@reads(
    "<named> (of|under|in|from) <parent>",
    f"<named> (,|[,] which is) (the|a) ({SUBRULE}) of <parent> [,]",
    f"<named> the ({SUBRULE}) of <parent>",
    rf"<named> \( [which is] (the|a) ({SUBRULE}) of <parent> \)",
    named=_named,
    parent=_parent,
)
def _with_parent(named: Named, parent: RuleRef) -> Named | None:
    return None if named.parent else replace(named, parent=parent)


_child = wordings(f"([,|' s] ({SUBRULE}) [{CALLED}]|>|→|›) <child>", child=_titled)


def _under(parent: RuleRef, child: Named) -> RuleRef:
    return replace(child, parent=parent, noun="subrule")


rule.define(
    one_of(
        chain(one_of(_mentioned, _named), _child, _under),
        _with_parent,
        wordings(
            f"its ({SUBRULE}) [{CALLED}] <child>",
            make=lambda child: _under(Mentioned("it"), child),
            child=_titled,
        ),
        wordings(
            f"the ({RULE}) ((that|which) contains|containing)"
            " [the (text|words|phrase|sentence)] <text>",
            make=Containing,
            text=payload,
        ),
    )
)


@reads(
    f"[each of|both [of]] [the] (rules|{SUBRULES}) [{CALLED}] <found> [(of|under) <parent>]",
    f"[each of|both [of]] [the] <found> (rules|{SUBRULES}) [(of|under) <parent>]",
    found=series(one_of(_numbered, _titled)),
    parent=_parent,
)
def _plural(found: tuple[Named, ...], parent: RuleRef | None = None) -> tuple[RuleRef, ...] | None:
    return tuple(replace(each, parent=parent, noun="rule") for each in found) if found[1:] else None


def _heading(name: Named) -> RuleRef:
    """With its noun, so that “all voting rules” is not taken for the subrules of Voting."""
    assert name.title is not None
    return Named(Name(f"{name.title.text} rules", name.title.span))


@reads("[<both>] <found>", both=said("both"), found=series(rule, ", [and] [then]|and [then]"))
def _several(found: tuple[RuleRef, ...], both: bool = False) -> tuple[RuleRef, ...] | None:
    has_pronoun = any(isinstance(each, Mentioned) and each.by == "it" for each in found[1:])
    return None if has_pronoun or (both and len(found) != 2) else found


listed_rules = wordings(f"({COLON}) <found>", found=one_of(_several, one_to_a_line(rule)))
rules: Rule[tuple[RuleRef, ...]] = one_of(
    wordings(f"<found> [{IN_ORDER}]", found=one_of(_several, _plural)),
    wordings(f"({THESE_RULES}) [{IN_ORDER}] <found>", found=listed_rules),
    wordings(
        f"((all [of] [the]|the) ({SUBRULES})|every ({SUBRULE})) of <parent>",
        make=lambda parent: (SubrulesOf(parent),),
        parent=rule,
    ),
    wordings(
        "all [of] [the] <name> rules",
        make=lambda name: (SubrulesOf(_heading(name)),),
        name=section_name,
    ),
)

_wide: Rule[Scope] = one_of(
    wordings("<whole>", make=lambda whole: Scope((whole,), deep=True, as_one=True), whole=section),
    meaning("all [of] [the] rules", Scope((WholeRuleset(),), True, True, throughout=True)),
    meaning("(every|each) rule", Scope((WholeRuleset(),), deep=True, throughout=True)),
    wordings(
        "all [of] [the] <name> rules",
        make=lambda name: Scope((name,), deep=True, as_one=True, throughout=True),
        name=section_name,
    ),
    wordings(
        f"<found> [,] (and|including) [all [of]] (its|their) ({SUBRULES})",
        make=lambda found: Scope(found, deep=True, as_one=True),
        found=rules,
    ),
)


@reads(
    r"<wide> &([,|\(] <titles> [\)]|[,|\(] (excluding|except [for|in]|other than|but not in)"
    r" <others> [\)])",
    wide=_wide,
    titles=meanings(
        {
            "including [in] [rule] (titles|headings|names)": True,
            "(excluding|except [in]|but not [in]) [rule] (titles|headings)": False,
        }
    ),
    others=rules,
)
def _qualified(wide: Scope, titles: bool | None = None, others: tuple[RuleRef, ...] = ()) -> Scope:
    return replace(wide, titles=titles, excluding=others)


scope: Rule[Scope] = one_of(_qualified, rules.into(Scope))


@reads("[to] between <found>", found=rules)
def _between(found: tuple[RuleRef, ...]) -> RulePosition | None:
    return RulePosition("after", *found) if len(found) == 2 else None


_under_edge: Rule[Edge] = meanings(
    {
        f"(as|to be) the first ({RULE}) (of|in|under)": "start",
        f"(as|to be) the (last|final) ({RULE}) (of|in|under)": "end",
        f"[to] (under|beneath)|to|into|(to be|to become|as) (a ({SUBRULE})|{SUBRULES})"
        " (of|to|under)": "end",
    }
)
rule_position: Rule[RulePosition] = one_of(
    _between,
    wordings("<edge> <rule>", make=RulePosition, edge=one_of(edge, _under_edge), rule=_parent),
)
# “A subrule of R”, “a top-level rule”, “dynastic rules”.
rank: Rule[RulePosition] = wordings(
    "[into|to [be]] [a] <parent>",
    make=lambda parent: RulePosition("end", parent),
    parent=one_of(
        wordings(f"({SUBRULE}|{SUBRULES}) (of|to|under) <parent>", parent=rule),
        meaning("top [-] level (rule|rules)", WholeRuleset()),
        wordings("<name> (rule|rules)", name=section_name),
    ),
)
inside: Rule[RulePosition] = wordings(
    "(of|in|within) <parent>", make=lambda parent: RulePosition("end", parent), parent=_parent
)


def is_plainly_a_rule(found: Scope) -> bool:
    """Whether a noun, a number or a pronoun shows that it is no quotation."""
    first = found.rules[0]
    return found.deep or not isinstance(first, Named) or bool(first.noun or first.number)
