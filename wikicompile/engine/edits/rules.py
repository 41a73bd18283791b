"""Create, repeal, rename and move rules."""

import re
from typing import Literal
from urllib.parse import unquote

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits import values
from wikicompile.engine.edits.writing import admitted, admitted_line, already_there, write
from wikicompile.engine.find.lookup import Missing
from wikicompile.engine.find.passage import whole
from wikicompile.engine.find.passages import refuse_hidden_section
from wikicompile.engine.find.rules import find_rule, find_rules, refuse_rival_of_context
from wikicompile.engine.ledger import notes
from wikicompile.engine.run import Revision, Run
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
)
from wikicompile.wikitext.inline import Shown, name_key, plain
from wikicompile.wikitext.markup import imbalance
from wikicompile.wikitext.mask import mask_raw
from wikicompile.wikitext.outline import DEEPEST
from wikicompile.wikitext.splice import Splice, spliced

_SECTION_LINK = re.compile(r"\[\[([^\[\]|#\n]*)#([^\[\]|\n]+)")
_APPENDICES = ("references", "footnotes", "seealso", "externallinks")
_FRAME = re.compile(r"\{\{[^{}|]*\b(?:top|bottom|begin|start|end)\s*[|}]", re.IGNORECASE)
_PLACE = re.compile(r"\b(?:in|to|of) (.+)")
_PART = re.compile(r"\w rules(?:et)?$", re.IGNORECASE)


def _speak_of(run: Run, *rules: Rule) -> None:
    run.mentions = run.mentions.about("rule")._replace(rules=rules)


def create(run: Run, step: CreateRule) -> None:
    name, position = (step.title, step.position) if step.title else _the_absent_rule(run)
    number, title = (
        labelled(_title(run, name)) if run.ruleset.is_numbered else (None, _title(run, name))
    )
    payload = run.text_of(step.text)
    position = position or _implied_position(run, step, name)
    anchor = _anchor(run, position)
    if step.is_subrule and position.edge in ("before", "after") and not _is_subrule(run, anchor):
        position = _below(position, anchor)
    _refuse_unclear_parent(run, step, position, anchor, name)
    parent, index = _slot(position, anchor)
    if (
        step.is_subrule
        and run.context
        and not run.context.section
        and set(run.context.rules).isdisjoint(parent.lineage())
    ):
        message = f"this would go under {parent.name}, and not under {run.context.rules[0].name}"
        raise Refusal("ambiguous", message, "Give it a sentence of its own.", name.span)
    _refuse_unsaid_part(run, parent, name.span)
    _refuse_twin(run, title, parent, None, name.span)
    _refuse_depth(run, parent, index, 0)
    if number and run.ruleset.numbered(number):
        raise Refusal(
            "number-mismatch", f"there is a rule {number} already", "Drop the number.", name.span
        )
    rule = run.ruleset.create(title, parent, index, number)
    _refuse_stray_number(run, rule, name)
    if position.edge == "before":
        run.ruleset.keep_with_next(rule)
    write(run, rule, admitted(run, payload), payload.span)
    is_rival = step.is_subrule and not run.context and _is_subrule(run, rule)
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


def _implied_position(run: Run, step: CreateRule, name: Name) -> RulePosition:
    if not step.is_subrule and run.context and run.context.section is None:
        message = f"this may go under {run.context.rules[0].name}, or be a rule of its own"
        raise Refusal("ambiguous", message, "Say “subrule”, or “top-level rule”.", name.span)
    if run.context:
        if (
            step.is_subrule
            and run.mentions.new_rule in run.mentions.rules
            and run.mentions.new_rule
            and not _is_subrule(run, run.mentions.new_rule)
        ):
            message = f"this may go under {run.mentions.new_rule.name}, or beside it"
            raise Refusal("ambiguous", message, "Name its parent.", name.span)
        refuse_rival_of_context(run)
        return RulePosition("end", Mentioned("context"))
    return RulePosition("end", Mentioned("that rule") if step.is_subrule else WholeRuleset())


def _is_subrule(run: Run, rule: Rule) -> bool:
    return rule.parent not in (None, run.ruleset.root, run.ruleset.top, *_parts(run))


def _refuse_unclear_parent(
    run: Run, step: CreateRule, position: RulePosition, anchor: Rule, name: Name
) -> None:
    """After a subrule, a pronoun or no parent may stand for that subrule or for its parent."""
    ref, is_under = position.rule, position.edge in ("start", "end")
    is_unnamed = isinstance(ref, Mentioned) and ref.by not in ("context", "that subrule")
    is_plain = ref == Mentioned("it") and anchor is not run.mentions.new_rule
    if _is_subrule(run, anchor) and is_under and is_unnamed and not is_plain:
        message = f"this may go under {anchor.name}, or beside it"
        raise Refusal("ambiguous", message, "Name its parent.", name.span)
    if step.is_top_level and _is_subrule(run, anchor) and not is_under:
        message = f"a top-level rule cannot stand beside the subrule {anchor.name}"
        raise Refusal("ambiguous", message, "Name a top-level rule.", name.span)
    if run.ruleset.has_unread_labels(anchor if is_under else anchor.parent):
        message = "the rules there are labelled in a way that I cannot continue"
        raise Refusal("number-mismatch", message, "Make this change by hand.", name.span)


def _below(position: RulePosition, anchor: Rule) -> RulePosition:
    """Beside a top-level rule, a subrule would be no subrule."""
    if position.edge == "before" or position.followed_by or anchor.children:
        message = f"a subrule cannot stand beside the top-level rule {anchor.name}"
        raise Refusal("ambiguous", message, "Say whose subrule it is.")
    return RulePosition("end", position.rule)


def _parts(run: Run) -> list[Rule]:
    """The top-level headings that divide the page, such as Core Rules, and are no rules."""
    tops = run.ruleset.top.children
    are_all_parts = (
        all(top.level == 1 for top in tops) and sum(bool(top.children) for top in tops) > 1
    )
    return [top for top in tops if are_all_parts or (top.children and _PART.search(top.name))]


def _refuse_unsaid_part(run: Run, parent: Rule, blame: Span | None) -> None:
    parts = _parts(run) if parent is run.ruleset.top else []
    if len(parts) > 1 or any(part.level == 1 for part in parts):
        names = listed((part.name for part in parts), joint="or")
        message = f"this does not say which part of the page takes the rule: {names}"
        raise Refusal("ambiguous", message, "Add “under” and its heading.", blame)


def repeal(run: Run, step: Repeal) -> None:
    rules = find_rules(run, step.rules)
    for ref, rule in zip(step.rules, rules, strict=False):
        refuse_outsider(run, ref, rule)
        if (
            isinstance(ref, Named)
            and ref.title
            and not ref.noun
            and ref.title.text.islower()
            and run.revisions
        ):
            message = (
                f"{quoted(ref.title.text)} may be the rule {rule.name}, or words of the last rule"
            )
            raise Refusal("ambiguous", message, "Say “the rule”.", ref.title.span)
    remove(run, rules, step.subrules)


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
    anchor = _anchor(run, subrules) if isinstance(subrules, RulePosition) else None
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
        run.ruleset.remove(rule)
        along = f", and {counted(len(gone) - 1, 'subrule')}" * bool(gone[1:])
        run.did(f"repealed {path} ({notes.what_goes(whole(rule))}{along})")
    _speak_of(run, *rules)


def rename(run: Run, step: Rename) -> None:
    if step.rule == Mentioned("it") and run.mentions.topics == {"row"}:
        values.rename_row(run, step.title)
        return
    rule, title = find_rule(run, step.rule), _title(run, step.title)
    refuse_outsider(run, step.rule, rule)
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
    _refuse_stray_number(run, rule, step.title)
    _speak_of(run, rule)


def _refuse_stray_number(run: Run, rule: Rule, name: Name) -> None:
    """A numbered rule's title holds no second number, and 2.1 stands under 2."""
    outer = (rule.number or "").rpartition(".")[0]
    siblings = rule.parent.children if rule.parent else []
    outers = {each.number.rpartition(".")[0] for each in siblings if each.number}
    is_misplaced = outer and (
        len(outers) > 1
        or (name.text.startswith(outer) and rule.parent and rule.parent.number != outer)
    )
    is_misplaced = is_misplaced or any(
        run.ruleset.numbered(each.number)[1:] for each in siblings if each.number
    )
    if rule.number and (is_misplaced or re.match(r"(?i)(?:rule )?#?\d", rule.title)):
        message = f"{quoted(name.text)} may give the rule a number that it cannot have"
        raise Refusal("number-mismatch", message, "Give only its title.", name.span)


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
    _refuse_twin(run, title, rule.parent, rule, blame)
    path, anchor, is_unique = rule.path, rule.anchor, len(run.ruleset.titled(rule.anchor)) == 1
    run.retitlings.append((rule, rule.name, run.trace))
    run.ruleset.rename(rule, title)
    run.did(f"renamed {path} to {rule.name}")
    _follow_links(run, anchor, rule, is_unique and len(run.ruleset.titled(rule.anchor)) == 1)


def _follow_links(run: Run, old: str, renamed: Rule, is_unique: bool) -> None:
    def links(text: str) -> list[re.Match[str]]:
        found = _SECTION_LINK.finditer(mask_raw(text)) if "#" in text else ()
        return [m for m in found if name_key(unquote(m[2]).replace("_", " ")) == name_key(old)]

    run.spend(len(rules := list(run.ruleset)) // 10)
    edges = (run.ruleset.lead, *(rule.above + rule.padding + rule.tail for rule in rules))
    inside = [(rule, link) for rule in rules for link in links(rule.text)]
    beyond = [link for text in (*edges, run.gamestate.rest) for link in links(text)]
    is_linkable = set("[]|{}<>").isdisjoint(renamed.name)
    doubtful = [
        link
        for _, link in inside
        if (link[1] and "rule" in link[1].lower()) or not is_unique or not is_linkable
    ]
    doubtful += [
        link
        for link in beyond
        if "rule" in link[1].lower() or (not link[1] and link[0] not in run.gamestate.rest)
    ]
    in_template = rf"\{{\{{[^{{}}]*[|#]\s*{re.escape(old)}\s*(?=[|}}])"
    doubtful += re.finditer(
        in_template, "\n".join(rule.whole for rule in rules if rule is not renamed)
    )
    if doubtful:
        message = (
            f"the link {quoted(doubtful[0][0])} may lead to this rule, and cannot be followed up"
        )
        raise Refusal("ambiguous", message, "Change that link first, or rename the rule by hand.")
    for rule in dict.fromkeys(rule for rule, link in inside if not link[1]):
        splices = tuple(
            Splice(*link.span(2), renamed.anchor) for link in links(rule.text) if not link[1]
        )
        run.revisions.append(Revision(rule, rule.text, splices, run.trace))
        run.ruleset.rewrite(rule, spliced(rule.text, splices))
        run.note(f"a link to it in {rule.path} follows")


def move(run: Run, step: MoveRules) -> None:
    is_in_a_part = {"part", "words"} & run.mentions.topics or (run.context and run.context.parts)
    if is_in_a_part and Mentioned("it") in step.rules:
        raise Refusal("ambiguous", "“it” may be the rule, or the passage in it", "Name it.")
    anchor, rules = _anchor(run, step.position), find_rules(run, step.rules)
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
    is_rival = anchor not in (run.ruleset.top, *_parts(run))
    _speak_of(run, *rules, *[anchor] * is_rival)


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
        parent, index = _slot(position, anchor)
        if parent is not rule.parent:
            _refuse_unsaid_part(run, parent, None)
            _refuse_stale_number(run, rule)
        _refuse_twin(run, rule.title, parent, rule, None)
        _refuse_depth(run, parent, index, max(each.level for each in family) - rule.level)
        run.ruleset.detach(rule)
        run.ruleset.place(rule, *_slot(position, anchor))
        if position.edge == "before":
            run.ruleset.keep_with_next(rule)
        where = (
            f"{position.edge} {anchor.name}"
            if position.edge in ("before", "after")
            else f"to the {position.edge} of {anchor.path or 'the ruleset'}"
        )
        run.did(f"moved {path} {where}")


def _refuse_stale_number(run: Run, rule: Rule) -> None:
    """A number such as 1.2 says whose subrule it is."""
    if rule.number and (
        run.ruleset.numbered(rule.number)[1:]
        or any("." in (each.number or "") for each in run.ruleset)
    ):
        message = f"{rule.name} would keep its number, {rule.number}, which does not fit there"
        raise Refusal("number-mismatch", message, "Move and renumber it by hand.")


def _anchor(run: Run, position: RulePosition) -> Rule:
    anchor = find_rule(run, position.rule)
    if position.followed_by:
        parent, index = _slot(position, anchor)
        if parent.children[index : index + 1] != [find_rule(run, position.followed_by)]:
            message = "these two rules do not stand side by side"
            raise Refusal("ambiguous", message, "Say “after” or “before” one of them.")
    return anchor


def _slot(position: RulePosition, anchor: Rule) -> tuple[Rule, int]:
    """The new parent, and the index among its children."""
    if position.edge in ("start", "end"):
        index = len(anchor.children) * (position.edge == "end")
        while index and _is_appendix(anchor.children[index - 1]):
            index -= 1
        return anchor, index
    if anchor.parent is None:
        raise Refusal("bad-move", f"nothing goes {position.edge} the ruleset", "Name a rule.")
    return anchor.parent, anchor.parent.children.index(anchor) + (position.edge == "after")


def _is_appendix(rule: Rule) -> bool:
    names = _APPENDICES + ("notes", "navigation") * (not rule.text)
    return not rule.number and name_key(rule.title) in names


def _title(run: Run, name: Name) -> str:
    title = admitted_line(run, name)
    if not plain(title):
        raise Refusal("breaks-page", "this title shows as nothing", "Give it words.", name.span)
    is_bare = name.span.end - name.span.start <= len(name.text) + 1
    if is_bare and (place := _PLACE.search(title)) and run.ruleset.titled(place[1]):
        message = f"{quoted(place[0])} may be a part of the title, or say where the rule is"
        raise Refusal("ambiguous", message, "Put the title in quotes.", name.span)
    return title


def _refuse_twin(run: Run, title: str, parent: Rule, rule: Rule | None, blame: Span | None) -> None:
    for twin in run.ruleset.titled(title):
        if twin.parent is parent and twin is not rule:
            raise already_there(f"there is a rule {twin.path}", blame)


def _refuse_depth(run: Run, parent: Rule, index: int, height: int) -> None:
    if run.ruleset.level_under(parent, index) + height > DEEPEST:
        message = (
            f"under {parent.name} this needs a heading deeper than the wiki's {DEEPEST} levels"
        )
        raise Refusal("breaks-page", message, "Put it under a higher rule.")
