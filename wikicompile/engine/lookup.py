"""Finds the rules that a proposal names."""

import re
from difflib import get_close_matches

from wikicompile.diagnostics import Refusal
from wikicompile.engine.run import Area, Run
from wikicompile.engine.text_layout import Layout
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import listed, quoted
from wikicompile.proposal.places import (
    Containing,
    Name,
    Named,
    Place,
    Previous,
    RuleRef,
    Scope,
    SubrulesOf,
    WholeRuleset,
)
from wikicompile.wikitext.inline import Shown, name_key

_NUMBER_AND_TITLE = re.compile(r"(?:rule\s+)?(\d+(?:\.\d+)*)[.:]?(?:\s+(?:[-–—]\s+)?(.+))?", re.I)


def area_of(run: Run, place: Place) -> Area:
    """Where a place is. One that names no rule is in the context's, or else the previous rule."""
    scope, context = place.scope, run.context
    if context and scope is None:
        return context._replace(parts=context.parts + place.parts)
    if context and scope == Scope((Previous(),)):
        return context._replace(parts=place.parts)
    scope = scope or Scope((Previous(),))
    rules = find_rules(run, scope.rules)
    area = Area([[rule] for rule in rules], place.parts, None, scope.throughout, scope.titles)
    run.previous = rules
    if not scope.deep:
        return area
    left_out = set(find_rules(run, scope.excluding))
    everything = [rule for top in rules for rule in [top, *top.descendants()] if rule.parent]
    run.spend(len(everything) // 10)
    if under := [rule for rule in everything if rule.parent in left_out and rule not in left_out]:
        run.note(f"subrules are not left out with their parents: {listed(r.name for r in under)}")
    kept = [rule for rule in everything if rule not in left_out]
    run.previous = None if rules[0] is run.ruleset.top else rules
    return area._replace(groups=[kept], section=rules[0])


def find_rules(run: Run, refs: tuple[RuleRef, ...]) -> list[Rule]:
    groups = (
        _subrules(run, ref) if isinstance(ref, SubrulesOf) else [find_rule(run, ref)]
        for ref in refs
    )
    return list(dict.fromkeys(rule for group in groups for rule in group))


def _subrules(run: Run, ref: SubrulesOf) -> list[Rule]:
    parent = find_rule(run, ref.parent)
    if not parent.children:
        raise Refusal("missing-rule", f"{parent.name} has no subrules", "Check the title.")
    return parent.children[:]


def find_rule(run: Run, ref: RuleRef) -> Rule:
    match ref:
        case SubrulesOf():
            raise Refusal("ambiguous", "this needs one rule, and names several", "Name the rule.")
        case WholeRuleset():
            return run.ruleset.top
        case Previous():
            return _previous(run)
        case Containing(text):
            run.spend(len(rules := list(run.ruleset)) // 10)
            words = Shown(text.text).words
            found = [rule for rule in rules if Layout(rule.text).find(words)]
            if not found:
                message = f"no rule contains {quoted(text.text)}"
                raise Refusal("missing-rule", message, "Name the rule.", text.span)
            return _only(found, Name(text.text, text.span))
        case Named():
            return _named(run, ref)


def _previous(run: Run) -> Rule:
    previous = run.previous
    if run.context and run.context.section:
        return run.context.section
    if run.context:
        previous = [group[0] for group in run.context.groups]
    if previous is None:
        raise Refusal("missing-rule", "this names no rule", "Start it with “In the rule R,”.")
    if not isinstance(previous, list):
        return find_rule(run, previous)
    if len(previous) > 1:
        message = f"this may mean any of {listed(rule.name for rule in previous)}"
        raise Refusal("ambiguous", message, "Name the rule.")
    if not run.ruleset.holds(previous[0]):
        raise Refusal(
            "missing-rule", f"{previous[0].name} has just been repealed", "Name the rule."
        )
    return previous[0]


def _named(run: Run, ref: Named) -> Rule:
    parent = find_rule(run, ref.parent) if ref.parent else None
    title, number = ref.title, ref.number
    if title and not number:
        found = _titled(run, title, ref.is_section)
        if not found and (both := _NUMBER_AND_TITLE.fullmatch(title.text)):
            number, title = (
                Name(both[1], title.span),
                Name(both[2], title.span) if both[2] else None,
            )
        elif not found and ref.is_section:
            message = f"the ruleset has no section for {quoted(title.text)} rules"
            raise Refusal("missing-rule", message, "Name the rule that it goes under.", title.span)
        elif not found:
            raise _no_such_title(run, title)
    if number:
        found = _numbered(run, number, title)
    name = title or number
    assert name is not None
    if parent:
        inside = [rule for rule in found if parent in rule.lineage()[:-1] or parent.parent is None]
        if not inside:
            message = f"{found[0].path} is not under {parent.path}"
            raise Refusal("missing-rule", message, "Check the path.", name.span)
        found = [rule for rule in inside if rule.parent is parent] or inside
    elif run.context and len(found) > 1:
        outer = run.context.section or run.context.groups[0][0]
        found = [rule for rule in found if outer in rule.lineage()[:-1]] or found
    return _only(found, name)


def _titled(run: Run, title: Name, is_section: bool = False) -> list[Rule]:
    forms = ["{} rules", "{} ruleset", "the {} rules"] * is_section + ["{}", "the {}"]
    return next(filter(None, (run.ruleset.titled(form.format(title.text)) for form in forms)), [])


def _numbered(run: Run, number: Name, title: Name | None) -> list[Rule]:
    ruleset = run.ruleset
    if ruleset.is_numbered:
        found = ruleset.numbered(number.text)
    else:
        now, before = (ruleset.at_position(number.text, as_read=then) for then in (False, True))
        found = [rule for rule in dict.fromkeys([before, now]) if rule and ruleset.holds(rule)]
        if now is not before and title is None:
            message = f"an earlier instruction has changed which rule is number {number.text}"
            near = tuple(f"{number.text} ({rule.name})" for rule in found)
            raise Refusal("shifted-position", message, "Give its title too.", number.span, near)
    if not found:
        near = tuple(rule.number for rule in _titled(run, title) if rule.number) if title else ()
        message = f"there is no rule {number.text}"
        raise Refusal("missing-rule", message, "Check the number.", number.span, near)
    if title is None:
        return found
    if agreeing := [rule for rule in found if _letters(rule.title) == _letters(title.text)]:
        return agreeing
    message = f"rule {number.text} is {quoted(found[0].name)}, not {quoted(title.text)}"
    near = (_respelt(title, found[0].name),)
    raise Refusal("number-mismatch", message, "Correct one of them.", title.span, near)


def _letters(title: str) -> str:
    """Beside a number a title only confirms, so its article and punctuation need not match."""
    return "".join(filter(str.isalnum, name_key(title))).removeprefix("the")


def _only(found: list[Rule], name: Name) -> Rule:
    if len(found) == 1:
        return found[0]
    message = f"{quoted(name.text)} may be {listed((rule.path for rule in found), joint='or')}"
    parents = [(rule, rule.parent) for rule in found if rule.parent and rule.parent.parent]
    near = tuple(f"“{rule.name}” under “{parent.name}”" for rule, parent in parents[:5])
    raise Refusal("ambiguous", message, "Name its parent too.", name.span, near)


def _no_such_title(run: Run, title: Name) -> Refusal:
    run.spend(len(names := {rule.name.casefold(): rule.name for rule in run.ruleset}) // 10)
    close = [names[key] for key in get_close_matches(title.text.casefold()[:200], names, 3, 0.8)]
    hint = f"Did you mean {quoted(close[0])}?" if close else "Check the title."
    near = tuple(f"“{name}”" for name in close)
    return Refusal(
        "missing-rule", f"no rule is called {quoted(title.text)}", hint, title.span, near
    )


def _respelt(title: Name, name: str) -> str:
    is_delimited = title.span.end - title.span.start > len(title.text) + 1
    return f"“{name}”" if is_delimited else name
