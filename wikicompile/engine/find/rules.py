"""Finds the rules that a proposal names."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from wikicompile.diagnostics import Refusal
from wikicompile.engine.find.lookup import Missing
from wikicompile.engine.run import Area, Run
from wikicompile.game.rule_text import rule_text
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import listed, quoted
from wikicompile.proposal.resolve import Kind
from wikicompile.proposal.syntax.places import (
    Containing,
    Counted,
    Echo,
    It,
    Mentioned,
    Name,
    Named,
    Numbered,
    Place,
    Quote,
    RuleRef,
    Scope,
    SubrulesOf,
    WholeRuleset,
    is_delimited,
)
from wikicompile.wikitext.inline import name_key, words_of

_NUMBER_AND_TITLE = re.compile(r"(?:rule\s+)?(\d+(?:\.\d+)*)[.:]?(?:\s+(?:[-–—]\s+)?(.+))?", re.I)
_NOUNS = {"part": "a part of it", "words": "some words", "row": "a row", "spaces": "a space"}


def area_of(run: Run, place: Place) -> Area:
    """Where a place is. One that names no rule is in the context's, or else the previous rule."""
    scope, context = place.scope, run.context
    parts = tuple(Quote(run.text_of(p)) if isinstance(p, Echo) else p for p in place.parts)
    if parts and isinstance(parts[0], It):
        return area_of(run, Place(None, parts[1:]).within(_place_of_it(run, parts[0])))
    if context and scope in (None, Scope((Mentioned("context"),))):
        if scope is None:
            refuse_rival_of_context(run)
        area = context._replace(parts=context.parts + parts)
    else:
        area = _area(run, scope or Scope((Mentioned("that rule"),)))._replace(parts=parts)
        if scope in (None, Scope((Mentioned("it"),))):
            _refuse_other_reach(run, area, is_implied=scope is None)
    named = [area.section] if area.section else area.rules
    run.mentions = run.mentions._replace(rules=tuple(rule for rule in named if rule.parent))
    return area


def refuse_rival_of_context(run: Run) -> None:
    """In “In R, rename S and add …”, the second verb may go on about S."""
    assert run.context is not None
    own = [run.context.section] if run.context.section else run.context.rules
    rivals = [each for each in run.mentions.rules if each not in (*own, run.mentions.new_rule)]
    if (
        rivals
        and run.trace.had_effect
        and not (run.context.section and "words" in run.mentions.topics)
    ):
        message = "this may be about the rule that the sentence began with, or the one last named"
        raise Refusal("ambiguous", message, "Name the rule.")


def _refuse_other_reach(run: Run, area: Area, *, is_implied: bool) -> None:
    """Words that name no rule may mean less than the last one, or more."""
    match area.parts[:1]:
        case (Counted("sentence" | "word") | Numbered("sentence"),) if (
            "block" in run.mentions.topics
        ):
            message = "this may count in the rule, or in the part of it that was last named"
            raise Refusal("ambiguous", message, "Name the rule, or the paragraph.")
        case (Quote(text, None, None),) if (
            is_implied
            and run.ruleset.titled(text.text)
            and not any(text.text in rule.text for rule in area.rules)
            and any(_containing(run, area.rules, text.text))
        ):
            message = f"{quoted(text.text)} may be the rule of that name, or words of the last rule"
            raise Refusal("ambiguous", message, "Say “the rule”, or name the rule to look in.")
        case (Quote(text, "all"),) if is_implied:
            others = (rule for rule in run.ruleset if rule not in area.rules)
            if other := next(_containing(run, others, text.text), None):
                message = f"this may reach {other.name} too, or only the rule last named"
                raise Refusal(
                    "ambiguous", message, "Name the rule, or say “throughout the ruleset”."
                )


def _containing(run: Run, rules: Iterable[Rule], text: str) -> Iterator[Rule]:
    run.spend(len(rules := list(rules)) // 10)
    words = words_of(text)
    return (rule for rule in rules if rule_text(rule.text).find(words, any_case=True))


def _area(run: Run, scope: Scope) -> Area:
    rules = find_rules(run, scope.rules)
    area = Area([[rule] for rule in rules], (), None, scope.throughout, scope.titles)
    if not scope.deep:
        return area
    left_out = set(find_rules(run, scope.excluding))
    everything = [rule for top in rules for rule in [top, *top.descendants()] if rule.parent]
    run.spend(len(everything) // 10)
    if under := [rule for rule in everything if rule.parent in left_out and rule not in left_out]:
        run.note(f"subrules are not left out with their parents: {listed(r.name for r in under)}")
    kept = [rule for rule in dict.fromkeys(everything) if rule not in left_out]
    groups = [kept] if scope.as_one else [[rule] for rule in kept]
    return area._replace(groups=groups, section=rules[0])


def _place_of_it(run: Run, it: It) -> Place:
    subject = run.mentions.subject
    if subject and (it.may_be_words or not isinstance(subject.parts[-1], Quote)):
        return subject
    _refuse_rivals(run, {"part", "words"} if it.may_be_words else {"part"})
    return Place.of(Mentioned("it"))


def _refuse_rivals(run: Run, kinds: set[Kind]) -> None:
    topics = run.mentions.topics
    if "rule" not in topics and not kinds & topics:
        raise Missing("missing-rule", "“it” stands for no rule here", "Name the rule.")
    if rivals := sorted(kinds & topics):
        message = f"“it” may be the rule, or {_NOUNS[rivals[0]]}"
        raise Refusal("ambiguous", message, "Name what is meant.")


def find_rules(run: Run, refs: tuple[RuleRef, ...]) -> list[Rule]:
    groups = (
        _subrules(run, ref) if isinstance(ref, SubrulesOf) else [find_rule(run, ref)]
        for ref in refs
    )
    return list(dict.fromkeys(rule for group in groups for rule in group))


def _subrules(run: Run, ref: SubrulesOf) -> list[Rule]:
    parent = find_rule(run, ref.parent)
    if not parent.children:
        message = f"{parent.name} has no subrules"
        raise Missing("missing-rule", message, "Check the title.", subject=parent.name)
    return parent.children[:]


def find_rule(run: Run, ref: RuleRef) -> Rule:
    match ref:
        case SubrulesOf():
            raise Refusal("ambiguous", "this needs one rule, and names several", "Name the rule.")
        case WholeRuleset():
            return run.ruleset.top
        case Mentioned():
            return _mentioned(run, ref)
        case Containing(text):
            found = list(_containing(run, run.ruleset, text.text))
            if not found:
                message = f"no rule contains {quoted(text.text)}"
                raise Missing(
                    "missing-rule", message, "Name the rule.", text.span, subject=text.text
                )
            return _only(found, Name(text.text, text.span))
        case Named():
            return _named(run, ref)


def _mentioned(run: Run, ref: Mentioned) -> Rule:
    context = run.context and ([run.context.section] if run.context.section else run.context.rules)
    candidates = list(run.mentions.rules)
    match ref.by:
        case "context":
            candidates = list(context or ())
        case "the new rule" | "the new subrule":
            candidates = list(_new_rules(run, is_subrule=ref.by == "the new subrule"))
        case "that subrule":
            candidates = candidates[-1:] if run.mentions.new_rule in candidates else candidates
        case "that rule" | "that section":
            candidates = list(dict.fromkeys([*(context or ()), *candidates]))
        case "it":
            is_wide = run.context and run.context.section
            candidates = list(dict.fromkeys([*(() if is_wide else context or ()), *candidates]))
            _refuse_rivals(run, {"row", "spaces"})
    if not candidates:
        raise Missing("missing-rule", "this names no rule", "Start it with “In the rule R,”.")
    rules = [each if isinstance(each, Rule) else find_rule(run, each) for each in candidates]
    if len(set(rules)) > 1:
        message = f"this may mean any of {listed(rule.name for rule in dict.fromkeys(rules))}"
        raise Refusal("ambiguous", message, "Name the rule.")
    if not run.ruleset.holds(rules[0]):
        raise Refusal("missing-rule", f"{rules[0].name} has just been repealed", "Name the rule.")
    if ref.by == "that section" and rules[0].parent is not run.ruleset.top:
        message = f"“section” may be {rules[0].name}, or the one that it is in"
        raise Refusal("ambiguous", message, "Name it.")
    if ref.by.endswith("subrule") and len(rules[0].lineage()) < 2:
        raise Refusal("missing-rule", f"{rules[0].name} is no subrule", "Name the subrule.")
    return rules[0]


def _new_rules(run: Run, *, is_subrule: bool) -> list[Rule]:
    """The last that was created, and its parent if that is new too."""
    last = run.mentions.new_rule
    created = {each.rule for each in run.revisions if each.splices is None and not each.before}
    outer = (
        [] if is_subrule or not last else [each for each in last.lineage()[:-1] if each in created]
    )
    return [*outer, last] if last else []


def _named(run: Run, ref: Named) -> Rule:
    parent = find_rule(run, ref.parent) if ref.parent else None
    name = ref.title or ref.number
    assert name is not None
    found = _numbered(run, ref.number, ref.title) if ref.number else _by_title(run, ref, name)
    if parent:
        inside = [rule for rule in found if parent in rule.lineage()[:-1] or parent.parent is None]
        if not inside:
            message = f"{found[0].path} is not under {parent.path}"
            doubt = "a rule of that name is elsewhere" * (ref.noun != "subrule")
            raise Missing(
                "missing-rule",
                message,
                "Check the path.",
                name.span,
                subject=name.text,
                doubt=doubt,
            )
        found = inside
    elif run.context:
        found = _in_context(run.context, found, ref, name)
    return _only(found, name)


def _in_context(context: Area, found: list[Rule], ref: Named, name: Name) -> list[Rule]:
    outer = {context.section, *context.rules}
    if inside := [rule for rule in found if not outer.isdisjoint(rule.lineage()[:-1])]:
        return inside
    if (ref.noun == "subrule" or context.section) and not outer.issuperset(found):
        message = f"{found[0].path} is not under {(context.section or context.rules[0]).path}"
        raise Missing("missing-rule", message, "Check the path.", name.span, subject=name.text)
    return found


def _by_title(run: Run, ref: Named, title: Name) -> list[Rule]:
    if found := _titled(run, title, ref.noun == "section"):
        return found
    if ref.noun == "section":
        message = f"the ruleset has no section for {quoted(title.text)} rules"
        hint = "Name the rule that it goes under."
        raise Missing("missing-rule", message, hint, title.span, subject=title.text, doubt=message)
    both = _NUMBER_AND_TITLE.fullmatch(title.text)
    # Unless a noun says so, “3” and “3 coins” are text, and not the rule at that position.
    if both and (
        ref.noun or title.text[0].isalpha() or (both[2] and _titled(run, Name(both[2], title.span)))
    ):
        return _numbered(
            run, Name(both[1], title.span), Name(both[2], title.span) if both[2] else None
        )
    raise _no_such_title(run, title, is_a_rule=ref.noun is not None)


def _titled(run: Run, title: Name, is_section: bool = False) -> list[Rule]:
    forms = ["{} rules", "{} ruleset", "the {} rules"] * is_section + ["{}", "the {}"]
    return next(filter(None, (run.ruleset.titled(form.format(title.text)) for form in forms)), [])


def _numbered(run: Run, number: Name, title: Name | None) -> list[Rule]:
    ruleset = run.ruleset
    if ruleset.is_numbered:
        found = ruleset.numbered(number.text)
    elif ruleset.has_unread_labels(ruleset.top) and title is None:
        message = "the rules are numbered in a way that I cannot read"
        raise Refusal("number-mismatch", message, "Give the whole heading.", number.span)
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
        doubt = (
            "a rule has that title"
            if near
            else "its rules have no numbers" * (not ruleset.is_numbered)
        )
        hint = "Check the number."
        raise Missing(
            "missing-rule", message, hint, number.span, near, subject=number.text, doubt=doubt
        )
    if title is None:
        return found
    if agreeing := [rule for rule in found if _letters(rule.title) == _letters(title.text)]:
        return agreeing
    message = f"rule {number.text} is {quoted(found[0].name)}, not {quoted(title.text)}"
    near = (_respelt(title, found[0].name),)
    kind = Refusal if _titled(run, title) else Missing  # or else the words are no title at all
    refusal = kind("number-mismatch", message, "Correct one of them.", title.span, near)
    if isinstance(refusal, Missing):
        refusal.subject, refusal.doubt = title.text, "the number and the title disagree"
    raise refusal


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


def _no_such_title(run: Run, title: Name, *, is_a_rule: bool) -> Missing:
    run.spend(len(names := {rule.name.casefold(): rule.name for rule in run.ruleset}) // 10)
    wanted = title.text.casefold()[:200]
    close = [names[key] for key in get_close_matches(wanted, names, 3, 0.8)]
    hint = f"Did you mean {quoted(close[0])}?" if close else "Check the title."
    near = tuple(f"“{name}”" for name in close)
    message = f"no rule is called {quoted(title.text)}"
    is_within = re.compile(
        rf"(?<!\w){re.escape(wanted.removeprefix('the ').rstrip('sy.,'))}"
    ).search
    is_quoted = is_delimited(title)
    if close or any(
        is_within(name) or f" {name} " in f" {wanted.replace('/', ' ')} " for name in names
    ):
        doubt = "one is nearly"
    elif not is_quoted and title.text.islower():
        doubt = "that may describe a rule, and not be its title"
    elif not is_a_rule:
        doubt = "it may be something other than a rule" * (
            not is_quoted or _is_on_the_pages(run, wanted)
        )
    else:
        doubt = "the page may show one that has no heading" * _may_be_hidden(run, wanted)
    return Missing("missing-rule", message, hint, title.span, near, subject=title.text, doubt=doubt)


def _is_on_the_pages(run: Run, name: str) -> bool:
    stem = name.removeprefix("the ").rstrip("s.,")
    texts = [run.gamestate.source.text, *(rule.source for rule in run.ruleset)]
    return any(stem in text.casefold() for text in texts) or _may_be_hidden(run, name)


def _may_be_hidden(run: Run, name: str) -> bool:
    """A transcluded page may hold any rule, and a line in bold may serve as a heading."""
    page = run.ruleset.page()
    as_heading = rf"^[\W_]*+(?:h\d[^>]*>)?{re.escape(name)}(?:\W*+$|</h|'''|:)"
    return bool(re.search(rf"(?im)^\{{\{{\s*[:/]|{as_heading}", page))


def _respelt(title: Name, name: str) -> str:
    return f"“{name}”" if is_delimited(title) else name
