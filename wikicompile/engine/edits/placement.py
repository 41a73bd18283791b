"""Where a new or moved rule goes, and what keeps it from going there."""

import re

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits.writing import already_there
from wikicompile.engine.find.rules import find_rule, refuse_rival_of_context
from wikicompile.engine.run import Run
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import listed, quoted
from wikicompile.proposal.syntax.instructions import CreateRule
from wikicompile.proposal.syntax.places import (
    Mentioned,
    Name,
    RulePosition,
    WholeRuleset,
)
from wikicompile.wikitext.inline import name_key
from wikicompile.wikitext.outline import DEEPEST

_APPENDICES = ("references", "footnotes", "seealso", "externallinks", "repealedrules", "archive")
_PART = re.compile(r"\brules(?:et)?$", re.IGNORECASE)


def implied_position(run: Run, step: CreateRule, name: Name) -> RulePosition:
    if not step.is_subrule and run.context and run.context.section is None:
        message = f"this may go under {run.context.rules[0].name}, or be a rule of its own"
        raise Refusal("ambiguous", message, "Say “subrule”, or “top-level rule”.", name.span)
    if run.context:
        if (
            step.is_subrule
            and run.mentions.new_rule in run.mentions.rules
            and run.mentions.new_rule
            and not is_a_subrule(run, run.mentions.new_rule)
        ):
            message = f"this may go under {run.mentions.new_rule.name}, or beside it"
            raise Refusal("ambiguous", message, "Name its parent.", name.span)
        refuse_rival_of_context(run)
        return RulePosition("end", Mentioned("context"))
    return RulePosition("end", Mentioned("that rule") if step.is_subrule else WholeRuleset())


def is_a_subrule(run: Run, rule: Rule) -> bool:
    return rule.parent not in (None, run.ruleset.root, run.ruleset.top, *page_parts(run))


def refuse_unclear_parent(
    run: Run, step: CreateRule, position: RulePosition, anchor: Rule, name: Name
) -> None:
    """After a subrule, a pronoun or no parent may stand for that subrule or for its parent."""
    ref, is_under = position.rule, position.edge in ("start", "end")
    is_unnamed = isinstance(ref, Mentioned) and ref.by not in ("context", "that subrule")
    is_plain = ref == Mentioned("it") and anchor is not run.mentions.new_rule
    if is_a_subrule(run, anchor) and is_under and is_unnamed and not is_plain:
        message = f"this may go under {anchor.name}, or beside it"
        raise Refusal("ambiguous", message, "Name its parent.", name.span)
    if step.is_top_level and is_a_subrule(run, anchor) and not is_under:
        message = f"a top-level rule cannot stand beside the subrule {anchor.name}"
        raise Refusal("ambiguous", message, "Name a top-level rule.", name.span)
    if run.ruleset.has_unread_labels(anchor if is_under else anchor.parent):
        message = "the rules there are labelled in a way that I cannot continue"
        raise Refusal("number-mismatch", message, "Make this change by hand.", name.span)


def below_anchor(position: RulePosition, anchor: Rule) -> RulePosition:
    """Beside a top-level rule, a subrule would be no subrule."""
    if position.edge == "before" or position.followed_by or anchor.children:
        message = f"a subrule cannot stand beside the top-level rule {anchor.name}"
        raise Refusal("ambiguous", message, "Say whose subrule it is.")
    return RulePosition("end", position.rule)


def page_parts(run: Run) -> list[Rule]:
    """The top-level headings that divide the page, such as Core Rules, and are no rules."""
    tops = run.ruleset.top.children
    are_all_parts = (
        all(top.level == 1 for top in tops) and sum(bool(top.children) for top in tops) > 1
    )
    return [top for top in tops if are_all_parts or (top.children and _PART.search(top.name))]


def refuse_unsaid_part(run: Run, parent: Rule, blame: Span | None) -> None:
    parts = page_parts(run) if parent is run.ruleset.top else []
    if len(parts) > 1 or any(part.level == 1 for part in parts):
        names = listed((part.name for part in parts), joint="or")
        message = f"this does not say which part of the page takes the rule: {names}"
        raise Refusal("ambiguous", message, "Add “under” and its heading.", blame)


def refuse_stray_number(run: Run, rule: Rule, name: Name) -> None:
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


def refuse_stale_number(run: Run, rule: Rule) -> None:
    """A number such as 1.2 says whose subrule it is."""
    if rule.number and (
        run.ruleset.numbered(rule.number)[1:]
        or any("." in (each.number or "") for each in run.ruleset)
    ):
        message = f"{rule.name} would keep its number, {rule.number}, which does not fit there"
        raise Refusal("number-mismatch", message, "Move and renumber it by hand.")


def anchor_of(run: Run, position: RulePosition) -> Rule:
    anchor = find_rule(run, position.rule)
    if position.followed_by:
        parent, index = slot_at(position, anchor)
        if parent.children[index : index + 1] != [find_rule(run, position.followed_by)]:
            message = "these two rules do not stand side by side"
            raise Refusal("ambiguous", message, "Say “after” or “before” one of them.")
    return anchor


def slot_at(position: RulePosition, anchor: Rule) -> tuple[Rule, int]:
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


def refuse_twin(run: Run, title: str, parent: Rule, rule: Rule | None, blame: Span | None) -> None:
    for twin in run.ruleset.titled(title):
        if twin.parent is parent and twin is not rule:
            raise already_there(f"there is a rule {twin.path}", blame)


def refuse_depth(run: Run, parent: Rule, index: int, height: int) -> None:
    if run.ruleset.level_under(parent, index) + height > DEEPEST:
        message = (
            f"under {parent.name} this needs a heading deeper than the wiki's {DEEPEST} levels"
        )
        raise Refusal("breaks-page", message, "Put it under a higher rule.")
