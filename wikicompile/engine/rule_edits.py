"""Create, repeal, rename and move rules."""

from typing import Literal

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.lookup import find_rule, find_rules
from wikicompile.engine.run import Run
from wikicompile.engine.writing import admitted, admitted_line, already_there, rewrite
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import listed, quoted
from wikicompile.proposal.instructions import CreateRule, MoveRules, Rename, Repeal
from wikicompile.proposal.places import Name, Previous, RulePosition, WholeRuleset
from wikicompile.wikitext.inline import plain
from wikicompile.wikitext.outline import DEEPEST


def create(run: Run, step: CreateRule) -> None:
    title, text = _title(run, step.title), admitted(run, step.text)
    is_placed = step.is_subrule or run.context is not None
    position = step.position or RulePosition("end", Previous() if is_placed else WholeRuleset())
    if is_placed and not (step.position or run.context) and run.previous == [run.newest_subrule]:
        message = "this may go under the subrule that was just created, or beside it"
        raise Refusal("ambiguous", message, "Name its parent.", step.title.span)
    parent, index = _slot(position, _anchor(run, position))
    _refuse_twin(run, title, parent, None, step.title.span)
    _refuse_depth(run, parent, index, 0)
    rule = run.ruleset.create(title, parent, index)
    run.previous, run.newest_subrule = [rule], rule if step.is_subrule else None
    rewrite(run, rule, text, step.text.span)
    run.did(f"created {rule.path}")
    for description in step.descriptions:
        run.note(f"{quoted(description)} has no place on the page")


def repeal(run: Run, step: Repeal) -> None:
    remove(run, find_rules(run, step.rules), step.subrules)


def remove(
    run: Run, rules: list[Rule], subrules: Literal["repeal", "promote"] | RulePosition | None
) -> None:
    anchor = _anchor(run, subrules) if isinstance(subrules, RulePosition) else None
    for rule in sorted(rules, key=lambda rule: -rule.level):
        if rule.parent is None:
            raise Refusal("ambiguous", "this would repeal the whole ruleset", "Name the rules.")
        path = rule.path
        if rule.children and subrules is None:
            message = f"{rule.name} has subrules: {listed(child.name for child in rule.children)}"
            hint = "Add “and its subrules”, or “but keep its subrules”."
            raise Refusal("has-subrules", message, hint)
        if isinstance(subrules, RulePosition) and anchor and anchor is not rule.parent:
            _move(run, rule.children[:], subrules, anchor)
        elif subrules != "repeal":
            _move(run, rule.children[:], RulePosition("before", Previous()), rule)
        for gone in [rule, *rule.descendants()]:
            run.definitions.forget(gone)
        run.ruleset.remove(rule)
        run.did(f"repealed {path}")
    run.previous = rules


def rename(run: Run, step: Rename) -> None:
    rule, title = find_rule(run, step.rule), _title(run, step.title)
    if plain(title) == rule.name:
        raise already_there(f"the rule is called {quoted(title)}", step.title.span)
    retitle(run, rule, title, step.title.span)
    run.previous = [rule]


def retitle(run: Run, rule: Rule, title: str, blame: Span | None = None) -> None:
    if rule.parent is None:
        raise Refusal("missing-rule", "the ruleset has no title to change", "Name the rule.")
    _refuse_twin(run, title, rule.parent, rule, blame)
    path = rule.path
    run.ruleset.rename(rule, title)
    run.did(f"renamed {path} to {rule.name}")


def move(run: Run, step: MoveRules) -> None:
    anchor, rules = _anchor(run, step.position), find_rules(run, step.rules)
    before = [(rule.parent, rule.parent and rule.parent.children.index(rule)) for rule in rules]
    _move(run, rules, step.position, anchor)
    if before == [
        (rule.parent, rule.parent and rule.parent.children.index(rule)) for rule in rules
    ]:
        raise already_there(f"{rules[0].name} is there")
    run.previous = rules


def _move(run: Run, rules: list[Rule], position: RulePosition, anchor: Rule) -> None:
    for rule in reversed(rules) if position.edge in ("start", "after") else rules:
        if rule in anchor.lineage() or rule.parent is None:
            raise Refusal("bad-move", f"{rule.name} cannot go under or beside itself")
        path, height = rule.path, max((r.level - rule.level for r in rule.descendants()), default=0)
        parent, index = _slot(position, anchor)
        _refuse_twin(run, rule.title, parent, rule, None)
        _refuse_depth(run, parent, index, height)
        run.ruleset.detach(rule)
        run.ruleset.place(rule, *_slot(position, anchor))
        run.did(f"moved {path}" + f" to {rule.path}" * (rule.path != path))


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
        return anchor, len(anchor.children) * (position.edge == "end")
    if anchor.parent is None:
        raise Refusal("bad-move", f"nothing goes {position.edge} the ruleset", "Name a rule.")
    return anchor.parent, anchor.parent.children.index(anchor) + (position.edge == "after")


def _title(run: Run, name: Name) -> str:
    title = admitted_line(run, name)
    if not plain(title):
        raise Refusal("breaks-page", "this title shows as nothing", "Give it words.", name.span)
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
