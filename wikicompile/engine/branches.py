"""How far a condition or a context reaches, and what blocks where that is in doubt."""

import re
from itertools import combinations

from wikicompile.diagnostics import Refusal
from wikicompile.engine.run import Run
from wikicompile.game.ruleset import Rule
from wikicompile.proposal.grammar.readings import body_of
from wikicompile.proposal.resolve import (
    Mentions,
    are_opposites,
    is_unaimed,
    leans_on_last,
    subject_of,
)
from wikicompile.proposal.syntax.conditions import Exists, Says, SpacesExist
from wikicompile.proposal.syntax.instructions import (
    Body,
    If,
    MoveRules,
    Otherwise,
    Statement,
    Steps,
    TextInstruction,
    nodes,
)
from wikicompile.proposal.syntax.places import Mentioned, Named, Quote, Those


class Branches:
    """Of one row of statements, or of one turn of a loop."""

    def __init__(self) -> None:
        self.taken: bool | None = None  # by the “If” that an “Otherwise” would answer
        self._was_passed_over = False  # whether the last sentence ended under a false condition
        self._case_met: object = None  # what an earlier “If” in this row of them was true of
        self._carried_out: tuple[If, ...] = ()

    def refuse_opposite(self, step: If) -> None:
        """For an “If” that holds: it may do so only because the one before was carried out."""
        if any(are_opposites(earlier, step) for earlier in self._carried_out):
            message = "this may be the other case of the “If” before it, or follow on from that"
            raise Refusal("ambiguous", message, "Say “Otherwise”, or drop the condition.")

    def note_if(self, step: If, is_taken: bool) -> None:
        subject = subject_of(step.condition)
        is_one_of_several = not is_taken and subject is not None and subject == self._case_met
        is_nested = any(isinstance(inner, If) for inner in step.steps[-1:])
        self.taken = None if is_nested or is_one_of_several else is_taken
        self._carried_out = (*self._carried_out[-8:], step) if is_taken else self._carried_out
        self._case_met = subject if is_taken or is_one_of_several else None

    def note_passed_over(self, steps: Steps, *, may_go_on: bool) -> None:
        refuse_open_body(steps)
        self._was_passed_over = may_go_on and not body_of(steps)

    def is_otherwise_taken(self) -> bool:
        if self.taken is None:
            message = "it is not clear which “If” this answers"
            raise Refusal("ambiguous", message, "Write out its condition.")
        is_taken = not self.taken
        self.taken, self._was_passed_over, self._case_met = self.taken or None, False, None
        return is_taken

    def refuse_sequel(self, statement: Statement) -> None:
        """After “If C, do A.” with C false, “Then do B” may be under the condition too."""
        was_passed_over, self._was_passed_over = self._was_passed_over, False
        if not was_passed_over or not statement.steps:
            return
        has_own_condition = isinstance(statement.steps[0], If | Otherwise)
        if not has_own_condition and (statement.carries_on or leans_on_last(statement.steps)):
            message = "this may be under the condition before it, which does not hold"
            hint = "Use bullets under the condition, or start afresh."
            raise Refusal("ambiguous", message, hint)


def refuse_open_body(steps: Steps) -> None:
    if (body := body_of(steps)) and (body.is_open or _has_stray_otherwise(body)):
        message = "it is not clear how many of the lines below this governs"
        raise Refusal("ambiguous", message, "Make them bullets under it.")


def _has_stray_otherwise(body: Body) -> bool:
    first = next(nodes(tuple(each.steps for each in body.statements), If | Otherwise), None)
    return isinstance(first, Otherwise)


def refuse_unaimed(step: If) -> None:
    """For a condition that names another rule than the instruction before it did."""
    is_on_a_rule = isinstance(step.condition, Exists) and not step.condition.place.parts
    is_on_other_words = isinstance(step.condition, Says) and not any(nodes(step.steps, Quote))
    if (is_on_a_rule or is_on_other_words) and is_unaimed(step.steps):
        message = "this may change the rule in its condition, or the one named before that"
        raise Refusal("ambiguous", message, "Name the rule.")


def refuse_looking_back(run: Run, step: If, before: Mentions[Rule]) -> None:
    """For a leading condition that has just been decided. `before` is what was named until then."""
    words, named = step.wording.text.lower().split(), run.mentions
    looked_ahead = any(nodes(step.condition, SpacesExist)) and not any(nodes(step.condition, Those))
    if words[0] == "it" and looked_ahead and "spaces" in before.topics:
        message = "“it” may be the space before this condition, or the one after"
        raise Refusal("ambiguous", message, "Give the id.")
    is_busy = (before.is_creating or run.loops) and before.spaces not in ((), named.spaces)
    is_new = before.new_rule in before.rules and before.rules != named.rules
    if (is_busy and any(nodes(step.steps, Those))) or (
        is_new and any(Mentioned("it") in each.rules for each in nodes(step.steps, MoveRules))
    ):
        message = "“it” may be what this condition asks about, or what was named before"
        raise Refusal("ambiguous", message, "Name it.")
    if "rule" in named.topics:
        is_own = (
            any(each.rule in named.rules for each in run.revisions) or named.rules == before.rules
        )
    else:
        is_relinked = bool(named.successors_of) and named.successors_of == before.successors_of
        is_own = is_relinked or not set(named.spaces).isdisjoint(run.creations)
    if "already" in words and is_own:
        message = "this may ask about the game before the proposal, or as it is by now"
        raise Refusal("ambiguous", message, "Put the condition first, with an “Otherwise”.")


def refuse_lapsed_context(run: Run, statement: Statement) -> None:
    """Under “In R:” with no bullets, a sentence about another rule may have ended the context."""
    if run.context and not statement.is_bullet and is_unaimed(statement.steps):
        is_elsewhere = any(each not in run.context.rules for each in run.mentions.rules)
        if is_elsewhere:
            message = "this may be about the rule in the heading above, or the one last named"
            raise Refusal("ambiguous", message, "Name the rule.")


def note_rules_named(run: Run, remark: str) -> None:
    """A short remark such as “[Changes to Trading]” may head what follows it."""
    words = re.findall(r"\w+", remark)
    runs = combinations(range(len(words) + 1), 2) if len(words) < 12 else ()
    names = (" ".join(words[start:end]) for start, end in runs)
    named = (rule for name in names for rule in run.ruleset.titled(name))
    run.mentions = run.mentions._replace(rules=tuple(dict.fromkeys([*run.mentions.rules, *named])))


def refuse_shared_place(steps: Steps) -> None:
    """In “add A and replace B with C in R”, R may be the place of both."""
    later = nodes(steps[1:], TextInstruction)
    if is_unaimed(steps[:1]) and any(any(nodes(each, Named)) for each in later):
        message = "the rule named last may be meant for the first change too"
        raise Refusal("ambiguous", message, "Name the rule first.")
