"""What the rules say of spaces, brought onto the board once a proposal's rules are all there."""

import re

from wikicompile.diagnostics import Refusal
from wikicompile.engine.find.spaces import undefined_type
from wikicompile.engine.run import Revision, Run, Typing
from wikicompile.game.board import BLANK, UNROLLED, Space
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import quoted, ranges
from wikicompile.proposal.syntax.places import Name
from wikicompile.spec.definitions import types_declared_in
from wikicompile.wikitext.inline import name_key, plain


def give_type(run: Run, ids: list[int], name: Name) -> None:
    spelling = plain(name.text)
    for id in ids:
        run.board.put(id, run.board.spaces[id].retyped(spelling, is_category=False))
    run.typings.append(Typing(ids, name, run.trace))


def create_permanent(run: Run, *, typed_only: bool = False) -> None:
    """A game with no board yet gets none for this alone.

    Where the rule gives no type, the proposal may yet create the space with one.
    """
    if not (run.board.spaces or run.gamestate.board_table):
        return
    for id, (rule, type) in run.definitions.permanent_spaces().items():
        if id not in run.board.spaces and (type or not typed_only):
            defined = run.definitions.type(type or BLANK)
            name, is_category = defined or (type or BLANK, False)
            run.board.put(id, Space().retyped(name, is_category=is_category))
            author = (each.trace for each in reversed(run.revisions) if each.rule is rule)
            next(author, run.trace).remarks[
                f"created {id}, which {rule.name} says always exists"
            ] = None


def settle(run: Run) -> list[str]:
    """Spells each given type as its rule does, and follows renamed ones. Returns the to-dos."""
    if run.revisions:
        create_permanent(run)
    if run.board.spaces:
        _follow_renamed_types(run)
        _refuse_lost_types(run)
    _refuse_renamed_blank(run)
    latest = {id: typing for typing in run.typings for id in typing.ids if id in run.board.spaces}
    for typing in run.typings:
        if run.definitions.type(typing.name.text) is None:
            typing.trace.refusal = typing.trace.refusal or undefined_type(run, typing.name)
    unrolled: dict[str, list[int]] = {}
    for id, (_, name, _) in latest.items():
        is_as_given = name_key(run.board.spaces[id].type) == name_key(name.text)
        if is_as_given and (defined := run.definitions.type(name.text)):
            space = run.board.spaces[id].retyped(defined.name, is_category=defined.is_category)
            run.board.put(id, space)
            if space.pseudo_type == UNROLLED:
                unrolled.setdefault(defined.name, []).append(id)
    return [f"Roll a {name} pseudo-type for {ranges(ids, 50)}." for name, ids in unrolled.items()]


def _refuse_lost_types(run: Run) -> None:
    reworded = ((each.before, each.trace) for each in run.revisions if "type" in each.before)
    for text, trace in (*((rule.text, trace) for rule, trace in run.repeals), *reworded):
        lost = {
            name_key(name) for name in types_declared_in(text) if not run.definitions.type(name)
        }
        spaces = run.board.spaces if lost else {}
        if ids := [id for id, space in spaces.items() if name_key(space.type) in lost]:
            message = f"no rule would define the type of {ranges(ids)}"
            trace.refusal = trace.refusal or Refusal(
                "undefined-type", message, "Retype those spaces too."
            )


def _refuse_renamed_blank(run: Run) -> None:
    """The board's cells cannot follow, since new spaces are always called so."""
    for each in (each for each in run.revisions if "Blank" in each.before):
        was, now = ({*types_declared_in(text)} for text in (each.before, each.rule.text))
        if "Blank" in was - now and now - was and run.board.spaces:
            message = "the default type is renamed, but the board's spaces would stay Blank"
            each.trace.refusal = each.trace.refusal or Refusal(
                "ambiguous", message, "Do this by hand."
            )


def _follow_renamed_types(run: Run) -> None:
    for rule, title, trace in run.retitlings:
        declared = {name_key(name) for name in types_declared_in(rule.text)}
        on_board = (name_key(space.type) for space in run.board.spaces.values())
        is_a_type = name_key(title) in declared or (
            not declared and run.definitions.type(title) is None and name_key(title) in on_board
        )
        if rule.parent and is_a_type and name_key(rule.name) != name_key(title):
            message = f"the rule is renamed, but its type is still called {quoted(title)}"
            hint = f"Replace {quoted(title)} in the rules as well."
            trace.refusal = trace.refusal or Refusal("ambiguous", message, hint)
    first = {revision.rule: revision for revision in reversed(run.revisions) if revision.before}
    for revision in (each for each in first.values() if each.before not in each.rule.text):
        before, now = (types_declared_in(text) for text in (revision.before, revision.rule.text))
        gone = [name for name in before if run.definitions.type(name) is None]
        if gone and set(now).difference(before) and revision.rule.parent:
            try:
                _rename_type(run, revision, gone, _renaming(run, revision.rule, before, now))
            except Refusal as refusal:
                revision.trace.refusal = revision.trace.refusal or refusal


def _renaming(run: Run, rule: Rule, before: list[str], now: list[str]) -> str | None:
    """The new name, where one type alone has changed, and was replaced by it."""
    changed = [pair for pair in zip(before, now, strict=False) if pair[0] != pair[1]]
    if len(before) != len(now) or len(changed) != 1:
        return None
    ((old, new),) = changed
    for revision in (each for each in run.revisions if each.rule is rule):
        for start, end, text in revision.splices or ():
            cut, put = revision.before[start:end].strip(), text.strip()
            if cut and put and cut in old and put in new:
                return new
    return None


def _rename_type(run: Run, revision: Revision, gone: list[str], new: str | None) -> None:
    keys = set(map(name_key, gone))
    spaces = run.board.spaces
    names = {name for space in spaces.values() for name in (space.type, space.pseudo_type) if name}
    old = {name for name in names if name_key(name) in keys}
    ids = [id for id, space in spaces.items() if space.type in old or space.pseudo_type in old]
    if not ids:
        return
    if new is None:
        message = (
            f"no rule defines {quoted(gone[0])} any longer, and"
            f" {ranges(ids)} may be meant to follow"
        )
        raise Refusal("ambiguous", message, "Say what type those spaces get.")
    still = re.compile(rf"(?<!\w){re.escape(gone[0])}(?!\w)").search
    if rule := next((r for r in run.ruleset if still(plain(r.text).replace(new, ""))), None):
        message = f"{quoted(gone[0])} is renamed, but {rule.name} still speaks of it"
        raise Refusal("ambiguous", message, "Replace it throughout the ruleset.")
    for id in ids:
        space = spaces[id]
        run.board.put(
            id, space._replace(type=new) if space.type in old else space.with_pseudo_type(new)
        )
        revision.trace.spaces[f"{gone[0]} is now {new} at"].add(id)
