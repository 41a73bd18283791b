"""Create, repeal, rename and move rules."""

import re
from typing import Literal

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits import values
from wikicompile.engine.edits.links import follow_links
from wikicompile.engine.edits.placement import (
    anchor_of,
    below_anchor,
    implied_position,
    is_a_subrule,
    page_parts,
    refuse_depth,
    refuse_stale_number,
    refuse_stray_number,
    refuse_twin,
    refuse_unclear_parent,
    refuse_unsaid_part,
    slot_at,
)
from wikicompile.engine.edits.writing import (
    admitted,
    admitted_line,
    already_there,
    refuse_repeated_title,
    write,
)
from wikicompile.engine.find.lookup import Missing
from wikicompile.engine.find.passage import whole
from wikicompile.engine.find.passages import refuse_hidden_section
from wikicompile.engine.find.rules import find_rule, find_rules
from wikicompile.engine.ledger import notes
from wikicompile.engine.run import Run
from wikicompile.game.rule_text import rule_text
from wikicompile.game.ruleset import UNREAD_LABEL, Rule, labelled
from wikicompile.language.wording import counted, listed, quoted
from wikicompile.proposal.syntax.instructions import CreateRule, MoveRules, Rename, Repeal
from wikicompile.proposal.syntax.places import (
    Mentioned,
    Name,
    Named,
    RulePosition,
    RuleRef,
    WholeRuleset,
    is_delimited,
)
from wikicompile.wikitext.inline import Shown, plain, words_of
from wikicompile.wikitext.markup import imbalance

_FRAME = re.compile(r"\{\{[^{}|]*\b(?:top|bottom|begin|start|end)\s*[|}]", re.IGNORECASE)
_PLACE = re.compile(
    r"(?<= )(in|to|on|of|Instead|Please|Throughout|Everywhere"
    r"|ASAP|Again|Now|Too|Also|\w{4,}ly$)\b ?(.*)"
)


def _speak_of(run: Run, *rules: Rule) -> None:
    run.mentions = run.mentions.about("rule")._replace(rules=rules)


def create(run: Run, step: CreateRule) -> None:
    name, position = (step.title, step.position) if step.title else _the_absent_rule(run)
    number, title = (
        labelled(_title(run, name)) if run.ruleset.is_numbered else (None, _title(run, name))
    )
    payload = run.text_of(step.text)
    if not payload.is_block and len(payload.text) < 80 and run.ruleset.titled(payload.text):
        message = f"{quoted(payload.text)} may be the text, or the rule whose text is meant"
        raise Refusal("ambiguous", message, "Give the text in <blockquote>.", payload.span)
    refuse_repeated_title(title, payload)
    position = position or implied_position(run, step, name)
    anchor = anchor_of(run, position)
    if step.is_subrule and position.edge in ("before", "after") and not is_a_subrule(run, anchor):
        position = below_anchor(position, anchor)
    refuse_unclear_parent(run, step, position, anchor, name)
    parent, index = slot_at(position, anchor)
    if (
        step.is_subrule
        and run.context
        and not run.context.section
        and set(run.context.rules).isdisjoint(parent.lineage())
    ):
        message = f"this would go under {parent.name}, and not under {run.context.rules[0].name}"
        raise Refusal("ambiguous", message, "Give it a sentence of its own.", name.span)
    if (
        position.edge == "after"
        and run.mentions.new_rule in parent.children[index : index + 1]
        and not position.followed_by
    ):
        message = "this may go before the rule that was just put there, or after it"
        raise Refusal("ambiguous", message, "Name that rule as its neighbour.", name.span)
    refuse_unsaid_part(run, parent, name.span)
    refuse_twin(run, title, parent, None, name.span)
    refuse_depth(run, parent, index, 0)
    if number and run.ruleset.numbered(number):
        raise Refusal(
            "number-mismatch", f"there is a rule {number} already", "Drop the number.", name.span
        )
    rule = run.ruleset.create(title, parent, index, number)
    refuse_stray_number(run, rule, name)
    if position.edge == "before":
        run.ruleset.keep_with_next(rule)
    write(run, rule, admitted(run, payload), payload.span)
    is_rival = step.is_subrule and not run.context and is_a_subrule(run, rule)
    _speak_of(run, *[parent] * is_rival, rule)
    run.mentions = run.mentions._replace(new_rule=rule, given=payload)
    run.did(f"created {rule.path}")
    if step.rank:
        run.note(f"{quoted(step.rank)} has no place on the page")


def _the_absent_rule(run: Run) -> tuple[Name, RulePosition | None]:
    match run.mentions.rules:
        case (Named(Name() as title, _, parent, noun),) if "rule" in run.mentions.topics and (
            parent or noun != "subrule"
        ):
            return title, RulePosition("end", parent) if parent else None
    raise Missing(
        "missing-rule", "“it” stands for no rule that is still to be made", "Give the title."
    )


def repeal(run: Run, step: Repeal) -> None:
    _refuse_passage(run, step.rules)
    rules = find_rules(run, step.rules)
    for ref, rule in zip(step.rules, rules, strict=False):
        refuse_outsider(run, ref, rule)
        if not step.is_plain:
            _refuse_namesake(run, ref, rule)
    remove(run, rules, step.subrules)


def _refuse_namesake(run: Run, ref: RuleRef, rule: Rule) -> None:
    """A bare name may stand in the rule that was last changed."""
    if not isinstance(ref, Named) or ref.noun or ref.number or not ref.title:
        return
    others = (each.rule.text for each in run.revisions[-1:] if each.rule is not rule)
    is_words = any(
        ref.title.text.islower() or rule_text(text).find(words_of(ref.title.text))
        for text in others
    )
    if is_words:
        message = f"{quoted(ref.title.text)} may be the rule {rule.name}, or words of the last rule"
        raise Refusal("ambiguous", message, "Say “the rule”.", ref.title.span)


def refuse_outsider(run: Run, ref: RuleRef, rule: Rule) -> None:
    """Under “In R,” a bare name is something of R's, and so is any rule if R has some."""
    if ref == Mentioned("it") and run.mentions.subject:
        raise Refusal("ambiguous", "“it” may be the rule, or what was asked about", "Name it.")
    if run.context is None or not isinstance(ref, Named) or ref.parent:
        return
    name = ref.title or ref.number
    assert name is not None
    outer = [run.context.section] if run.context.section else run.context.rules
    is_inside = any(each in rule.lineage() or each is run.ruleset.top for each in outer)
    is_inside &= bool(ref.title) or rule not in outer
    if not is_inside and (not (ref.noun and ref.title) or any(each.children for each in outer)):
        message, hint = (
            f"{rule.name} is not under {outer[0].name}",
            "Give it a sentence of its own.",
        )
        raise Missing("missing-rule", message, hint, name.span, subject=name.text)


def remove(
    run: Run, rules: list[Rule], subrules: Literal["repeal", "promote"] | RulePosition | None
) -> None:
    anchor = anchor_of(run, subrules) if isinstance(subrules, RulePosition) else None
    for rule in sorted(rules, key=lambda rule: -rule.level):
        if rule.parent is None or rule is run.ruleset.top:
            raise Refusal("ambiguous", "this would repeal the whole ruleset", "Name the rules.")
        path = rule.path
        if rule.children and subrules is None:
            message = f"{rule.name} has subrules: {listed(child.name for child in rule.children)}"
            hint = "Add “and its subrules”, or “but keep its subrules”."
            raise Refusal("has-subrules", message, hint)
        if (
            isinstance(subrules, RulePosition)
            and anchor
            and (anchor is not rule.parent or subrules.edge != "end")
        ):
            _move(run, rule.children[:], subrules, anchor)
        elif subrules != "repeal":
            _move(run, rule.children[:], RulePosition("after", WholeRuleset()), rule)
        gone = [rule, *rule.descendants()]
        for each in gone:
            refuse_hidden_section(each)
            run.definitions.forget(each)
            run.repeals.append((each, run.trace))
        run.ruleset.remove(rule)
        along = f", and {counted(len(gone) - 1, 'subrule')}" * bool(gone[1:])
        run.did(f"repealed {path} ({notes.what_goes(whole(rule))}{along})")
    _speak_of(run, *rules)


def rename(run: Run, step: Rename) -> None:
    if step.rule == Mentioned("it") and run.mentions.topics == {"row"}:
        values.rename_row(run, step.title)
        return
    _refuse_passage(run, (step.rule,))
    rule, title = find_rule(run, step.rule), _title(run, step.title)
    refuse_outsider(run, step.rule, rule)
    _refuse_namesake(run, step.rule, rule)
    if run.context and run.context.throughout:
        message = "this may rename only the rule, or replace its name in all the text"
        raise Refusal("ambiguous", message, "Say “Replace”, or drop the scope.", step.title.span)
    if rule.number and (number := labelled(title)[0]):
        if number != rule.number:
            message = f"a renamed rule keeps its number, {rule.number}"
            raise Refusal("number-mismatch", message, "Drop the number.", step.title.span)
        title = labelled(title)[1]
    if (label := UNREAD_LABEL.match(rule.title)) and not UNREAD_LABEL.match(title):
        title = label[0] + title
    elif not label and run.ruleset.has_unread_labels(rule.parent) and not re.search(r"\d", title):
        message = "the rule's heading may hold a number, which this would lose"
        raise Refusal("number-mismatch", message, "Give the whole new heading.", step.title.span)
    if plain(title) == rule.name:
        raise already_there(f"the rule is called {quoted(title)}", step.title.span)
    retitle(run, rule, _in_old_markup(rule.title, title), step.title.span)
    refuse_stray_number(run, rule, step.title)
    _speak_of(run, rule)


def _in_old_markup(old: str, new: str) -> str:
    """An anchor, a picture or bold around a title stays."""
    shown = Shown(old)
    worded = [index for index, word in enumerate(shown.words) if word[0] < "\U000f0000"]
    if not shown.marks or not worded:
        return new
    start, end = shown.words_span(worded[0], worded[-1] - worded[0] + 1)
    if any(mark.kind == "link" or start < mark.end <= end for mark in shown.marks):
        message = f"the title {quoted(old)} holds markup that a new title would lose"
        raise Refusal("breaks-page", message, "Rename it by hand.")
    return old[:start] + new + old[end:]


def retitle(run: Run, rule: Rule, title: str, blame: Span | None = None) -> None:
    if rule.parent is None:
        raise Refusal("missing-rule", "the ruleset has no title to change", "Name the rule.")
    refuse_twin(run, title, rule.parent, rule, blame)
    path, anchor, is_unique = rule.path, rule.anchor, len(run.ruleset.titled(rule.anchor)) == 1
    run.retitlings.append((rule, rule.name, run.trace))
    run.ruleset.rename(rule, title)
    run.did(f"renamed {path} to {rule.name}")
    follow_links(run, anchor, rule, is_unique and len(run.ruleset.titled(rule.anchor)) == 1)


def move(run: Run, step: MoveRules) -> None:
    _refuse_passage(run, step.rules)
    anchor, rules = anchor_of(run, step.position), find_rules(run, step.rules)
    for ref, rule in zip(step.rules, rules, strict=False):
        refuse_outsider(run, ref, rule)

    if inner := next(
        (each for each in rules if not set(each.lineage()[:-1]).isdisjoint(rules)), None
    ):
        message = f"{inner.name} may stay under its parent, or be moved out of it"
        raise Refusal("ambiguous", message, "Name only the parent: its subrules go with it.")

    def places() -> list[tuple[Rule | None, int]]:
        return [
            (rule.parent, rule.parent.children.index(rule) if rule.parent else 0) for rule in rules
        ]

    before = places()
    _move(run, rules, step.position, anchor)
    if places() == before:
        raise already_there(f"{rules[0].name} is there")
    is_rival = anchor not in (run.ruleset.top, *page_parts(run))
    _speak_of(run, *rules, *[anchor] * is_rival)


def _refuse_passage(run: Run, refs: tuple[RuleRef, ...]) -> None:
    """Before a verb that takes a whole rule, where something smaller was named last."""
    is_in_a_part = {"part", "words"} & run.mentions.topics or (run.context and run.context.parts)
    if is_in_a_part and Mentioned("it") in refs:
        raise Refusal("ambiguous", "“it” may be the rule, or the passage in it", "Name it.")


def _move(run: Run, rules: list[Rule], position: RulePosition, anchor: Rule) -> None:
    for rule in reversed(rules) if position.edge in ("start", "after") else rules:
        if rule in anchor.lineage() or rule.parent is None:
            raise Refusal("bad-move", f"{rule.name} cannot go under or beside itself")
        family = [rule, *rule.descendants()]
        is_framed = any(_FRAME.search(each.padding + each.tail) for each in family)
        refuse_hidden_section(family[-1])
        if is_framed or imbalance("".join(each.whole for each in family).removeprefix(rule.above)):
            message = f"{rule.name} holds one end of a tag whose other end is elsewhere"
            raise Refusal("breaks-page", message, "Move it by hand.")
        path = rule.path
        parent, index = slot_at(position, anchor)
        if parent is not rule.parent:
            refuse_unsaid_part(run, parent, None)
            refuse_stale_number(run, rule)
        refuse_twin(run, rule.title, parent, rule, None)
        refuse_depth(run, parent, index, max(each.level for each in family) - rule.level)
        run.ruleset.detach(rule)
        run.ruleset.place(rule, *slot_at(position, anchor))
        if position.edge == "before":
            run.ruleset.keep_with_next(rule)
        where = (
            f"{position.edge} {anchor.name}"
            if position.edge in ("before", "after")
            else f"to the {position.edge} of {anchor.path or 'the ruleset'}"
        )
        run.did(f"moved {path} {where}")


def _title(run: Run, name: Name) -> str:
    title = admitted_line(run, name)
    if not plain(title):
        raise Refusal("breaks-page", "this title shows as nothing", "Give it words.", name.span)
    is_bare = not is_delimited(name)
    if (
        is_bare
        and (place := _PLACE.search(title))
        and (place[1] != "of" or run.ruleset.titled(place[2]))
    ):
        message = f"{quoted(place[0])} may be a part of the title, or say where the rule is"
        raise Refusal("ambiguous", message, "Put the title in quotes.", name.span)
    head, *rest = re.split(r" ?[/>›→] ?", title)
    if rest and run.ruleset.titled(head):
        message = f"{quoted(head)} may be a part of the title, or the rule that this goes under"
        raise Refusal("ambiguous", message, "Say “a subrule of”.", name.span)
    return title
