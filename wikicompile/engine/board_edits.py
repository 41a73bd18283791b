"""Create, destroy, retype and link spaces."""

from difflib import get_close_matches

from wikicompile import limits
from wikicompile.diagnostics import Refusal
from wikicompile.engine.run import Run, Typing
from wikicompile.game.board import BLANK, UNROLLED, Space
from wikicompile.language.arithmetic import evaluate
from wikicompile.language.wording import quoted, ranges
from wikicompile.proposal.instructions import (
    Connect,
    CreateSpaces,
    DestroySpaces,
    Link,
    Retype,
    Retyping,
)
from wikicompile.proposal.places import Existing, IdRange, Name, Spaces
from wikicompile.wikitext.inline import name_key, plain


def ids_of(run: Run, spaces: Spaces) -> list[int]:
    if isinstance(spaces, Existing):
        return _existing(run, spaces)
    ids: list[int] = []
    for entry in spaces:
        first, last = bounds(run, entry if isinstance(entry, IdRange) else IdRange(entry, entry))
        run.spend(last - first + 1)
        ids += range(first, last + 1)
    return list(dict.fromkeys(ids))


def bounds(run: Run, ids: IdRange) -> tuple[int, int]:
    first = evaluate(ids.first, run.variables)
    last = first if ids.last is ids.first else evaluate(ids.last, run.variables)
    if first > last:
        message = f"the range from {first} to {last} runs backwards"
        raise Refusal("bad-arithmetic", message, "Put the lower number first.")
    return first, last


def _existing(run: Run, spaces: Existing) -> list[int]:
    board = run.board
    ids = board.between(*bounds(run, spaces.ids)) if spaces.ids else sorted(board.spaces)
    run.spend(len(ids) // 20)
    if spaces.type:
        key = name_key(spaces.type.text)
        spellings = {
            name for name in {board.spaces[id].type for id in ids} if name_key(name) == key
        }
        ids = [id for id in ids if board.spaces[id].type in spellings]
        if not ids and run.definitions.type(spaces.type.text) is None:
            raise undefined_type(run, spaces.type)
    if spaces.excluding:
        left_out = set(present(run, spaces.excluding))
        ids = [id for id in ids if id not in left_out]
    run.spend(len(ids))
    if not ids:
        run.note("no space fits")
    return ids


def present(run: Run, spaces: Spaces) -> list[int]:
    ids = ids_of(run, spaces)
    if missing := [id for id in ids if id not in run.board.spaces]:
        message = f"there is no space {ranges(missing)}"
        raise Refusal("missing-space", message, "Check the id, or create the space first.")
    return ids


def create(run: Run, step: CreateSpaces) -> None:
    ids = ids_of(run, step.spaces)
    new = [id for id in ids if id not in run.board.spaces]
    if len(run.board.spaces) + len(new) > limits.SPACES:
        raise Refusal("limit", f"a board may have at most {limits.SPACES:,} spaces")
    for id in set(ids).difference(new):
        run.trace.spaces["void where the space exists:"].add(id)
    for id in new:
        run.board.put(id, Space())
        run.did_to_space("created", id)
    run.created.update(new)
    if step.type:
        _give_type(run, new, step.type)


def destroy(run: Run, step: DestroySpaces) -> None:
    ids = set(present(run, step.spaces))
    for player in run.gamestate.players():
        if player.location in ids:
            message = f"{player.name} stands on space {player.location}"
            raise Refusal("protected-space", message, "Move the player first.")
    for id, (rule, _) in run.definitions.permanent_spaces().items():
        if id in ids:
            message = f"{rule.path} says that space {id} always exists"
            raise Refusal("protected-space", message, "Amend that rule first.")
    run.board.destroy(ids)
    for id in ids:
        run.typed.pop(id, None)
        run.did_to_space("destroyed", id)


def retype(run: Run, step: Retype) -> None:
    for change, ids in [(change, present(run, change.spaces)) for change in step.changes]:
        _retype(run, change, ids)


def _retype(run: Run, step: Retyping, ids: list[int]) -> None:
    key = name_key(step.type.text)
    for id in ids:
        if step.old and name_key(run.board.spaces[id].type) != name_key(step.old.text):
            message = f"space {id} is {run.board.spaces[id].type}, not {step.old.text}"
            raise Refusal("missing-value", message, "Check the board as it is now.", step.old.span)
        if name_key(run.board.spaces[id].type) == key:
            run.trace.spaces["void where it has that type:"].add(id)
        else:
            run.did_to_space("retyped", id)
    _give_type(run, [id for id in ids if name_key(run.board.spaces[id].type) != key], step.type)


def _give_type(run: Run, ids: list[int], name: Name) -> None:
    typing, spelling = Typing(name, run.trace), plain(name.text)
    for id in ids:
        run.board.put(id, run.board.spaces[id].retyped(spelling, is_category=False))
        run.typed[id] = typing


def settle_types(run: Run) -> list[str]:
    """Spells each given type as its rule does, now that every rule is there. Returns the to-dos."""
    unrolled: dict[str, list[int]] = {}
    for id, (name, trace) in run.typed.items():
        if (defined := run.definitions.type(name.text)) is None:
            trace.refusal = trace.refusal or undefined_type(run, name)
            continue
        space = run.board.spaces[id].retyped(defined.name, is_category=defined.is_category)
        run.board.put(id, space)
        if space.pseudo_type == UNROLLED:
            unrolled.setdefault(defined.name, []).append(id)
    return [f"Roll a {name} pseudo-type for {ranges(ids, 50)}." for name, ids in unrolled.items()]


def create_permanent(run: Run) -> None:
    """A game with no board yet gets none for this alone."""
    if not (run.board.spaces or run.gamestate.board_table):
        return
    for id, (rule, type) in run.definitions.permanent_spaces().items():
        if id not in run.board.spaces:
            defined = run.definitions.type(type or BLANK)
            name, is_category = defined or (type or BLANK, False)
            run.board.put(id, Space().retyped(name, is_category=is_category))
            run.note(f"created {id}, which {rule.name} says always exists")


def undefined_type(run: Run, name: Name) -> Refusal:
    close = get_close_matches(name.text.title(), run.definitions.type_names(), 3, 0.75)
    hint = f'Create a rule that says: "{name.text}" is a type of space.'
    hint = f"Did you mean {quoted(close[0])}?" if close else hint
    message = f"no rule defines {quoted(name.text)} as a type or category of space"
    return Refusal("undefined-type", message, hint, name.span, tuple(f"“{each}”" for each in close))


def connect(run: Run, step: Connect) -> None:
    first, last = (evaluate(end, run.variables) for end in (step.ids.first, step.ids.last))
    if first >= last:
        message = f"a {'loop' if step.is_loop else 'line'} goes up, and {first} is not below {last}"
        raise Refusal("bad-arithmetic", message, "Put the lower number first.")
    for id in present(run, (IdRange(first, last),)):
        if id < last or step.is_loop:
            _link(run, id, run.board.spaces[id].successors | {id + 1 if id < last else first})


def link(run: Run, step: Link) -> None:
    sources = present(run, step.sources)
    read = ids_of if step.change == "remove" else present
    named = None if step.targets is None else frozenset(read(run, step.targets))
    run.spend(len(sources) * len(named or ()) // 2)
    is_sweep = run.loops or any(isinstance(end, Existing) for end in (step.sources, step.targets))
    for id in sources:
        old, targets = run.board.spaces[id].successors, frozenset([id]) if named is None else named
        run.spend(len(old) // 100)
        if step.assumes_one and len(old) > 1:
            message = f"space {id} has several successors: {ranges(old)}"
            raise Refusal("ambiguous", message, "Say “the successors”, or “the sole successor”.")
        if step.change == "remove" and not is_sweep and (absent := targets - old):
            message = f"{ranges(absent)} is not among the successors of space {id}"
            raise Refusal("missing-space", message, "If it was removed by hand, rule this done.")
        _link(run, id, {"add": old | targets, "remove": old - targets, "set": targets}[step.change])


def _link(run: Run, id: int, successors: frozenset[int]) -> None:
    if successors == run.board.spaces[id].successors:
        run.trace.spaces["no change to the successors of"].add(id)
    else:
        run.board.link(id, successors)
        run.did_to_space("changed the successors of", id)
