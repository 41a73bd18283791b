"""Create, destroy, retype and link spaces."""

from wikicompile import limits
from wikicompile.diagnostics import Refusal
from wikicompile.engine.edits.types import create_permanent, give_type
from wikicompile.engine.find.spaces import VOID_CREATION, ids_of, of_type, present, refuse_feedback
from wikicompile.engine.run import Run
from wikicompile.game.board import Space
from wikicompile.language.arithmetic import evaluate
from wikicompile.language.wording import is_name, quoted, ranges
from wikicompile.proposal.syntax.instructions import (
    Connect,
    CreateSpaces,
    DestroySpaces,
    Link,
    Retype,
    Retyping,
)
from wikicompile.proposal.syntax.places import Existing, IdRange, Spaces, Those
from wikicompile.wikitext.inline import name_key


def _present(run: Run, spaces: Spaces) -> list[int]:
    """A space that a new rule says always exists is made when it is first needed."""
    ids = ids_of(run, spaces)
    if run.revisions and any(id not in run.board.spaces for id in ids):
        create_permanent(run)
    return present(run, tuple(ids)) if any(id not in run.board.spaces for id in ids) else ids


def _speak_of(run: Run, ids: list[int]) -> None:
    run.mentions = run.mentions.about("spaces")._replace(spaces=tuple(ids))


def _goes_on_about_successors(run: Run, step: CreateSpaces | DestroySpaces, ids: list[int]) -> bool:
    """“Add 3 to the successors of 1 and remove space 2” is about those successors throughout."""
    sources, is_removal = run.mentions.successors_of, isinstance(step, DestroySpaces)
    if step.is_plain or not sources:
        return False
    spaces = run.board.spaces
    fits = all(
        id in spaces[source].successors if is_removal else id in spaces
        for id in ids
        for source in sources
    )
    is_same_sentence = any(run.trace.spaces)
    if fits and is_same_sentence and run.mentions.said_successors:
        link(
            run, Link("remove" if is_removal else "add", sources, tuple(ids), says_successors=True)
        )
    elif fits or is_same_sentence:
        message = f"this may be about the board, or about the successors of {ranges(sources)}"
        raise Refusal("ambiguous", message, "Say “create” or “destroy”, or name the successors.")
    return fits


def create(run: Run, step: CreateSpaces) -> None:
    ids = ids_of(run, step.spaces)
    if _goes_on_about_successors(run, step, ids):
        return
    if run.revisions:
        create_permanent(run, typed_only=True)
    new = [id for id in ids if id not in run.board.spaces]
    if len(run.board.spaces) + len(new) > limits.SPACES:
        raise Refusal("limit", f"a board may have at most {limits.SPACES:,} spaces")
    if step.says_more and len(new) < len(ids):
        message = (
            f"{ranges(set(ids).difference(new))} exists, so the rest"
            " of this may be void with its creation"
        )
        raise Refusal("ambiguous", message, "Give its edges or its type a sentence of their own.")
    for id in set(ids).difference(new):
        run.trace.spaces[VOID_CREATION].add(id)
    for id in new:
        run.board.put(id, Space())
        run.did_to_space(f"created as {step.type.text}:" if step.type else "created", id)
    run.creations += new
    if step.type:
        give_type(run, new, step.type)
    batch = (*run.mentions.batch, *new) if run.mentions.is_creating else tuple(new)
    _speak_of(run, ids)
    run.mentions = run.mentions._replace(batch=batch, is_creating=True)


def destroy(run: Run, step: DestroySpaces) -> None:
    listed = _present(run, step.spaces)
    if _goes_on_about_successors(run, step, listed):
        return
    ids = set(listed)
    _refuse_if_protected(run, ids)
    run.board.destroy(ids)
    for id in ids:
        run.did_to_space("destroyed", id)
    _speak_of(run, listed)


def _refuse_if_protected(run: Run, ids: set[int]) -> None:
    for player in run.gamestate.players():
        if player.location in ids:
            message = f"{player.name} stands on space {player.location}"
            raise Refusal("protected-space", message, "Move the player first.")
    if who := run.gamestate.may_stand_on(ids):
        raise Refusal(
            "protected-space", f"somebody may stand there: {who}", "Move the player first."
        )
    for id, (rule, _) in run.definitions.permanent_spaces().items():
        if id in ids:
            message = f"{rule.path} says that space {id} always exists"
            raise Refusal("protected-space", message, "Amend that rule first.")
    for id in sorted(ids):
        if found := run.definitions.may_protect(id, run.board.spaces[id].type):
            message = f"{found[0].path} may protect space {id}: {quoted(found[1], 120)}"
            raise Refusal("protected-space", message, "Amend that rule first.")


def retype(run: Run, step: Retype) -> None:
    changes = [(change, _present(run, change.spaces)) for change in step.changes]
    every = [id for _, ids in changes for id in ids]
    is_by_type = any(isinstance(each.spaces, Existing) for each in step.changes)
    just_typed = {id for each in run.typings if each.trace is run.trace for id in each.ids}
    if (
        len(set(every)) < len(every)
        or (is_by_type and not run.loops and just_typed.intersection(every))
        or any(id in run.seen and run.seen[id].type != run.board.spaces[id].type for id in every)
    ):
        raise Refusal("ambiguous", "this gives one space two types", "Name each space once.")
    for change, ids in changes:
        _retype(run, change, ids)
    _speak_of(run, every if len(changes) == 1 else [])


def _retype(run: Run, step: Retyping, ids: list[int]) -> None:
    if step.old and (others := set(ids).difference(of_type(run, ids, step.old))):
        message = f"space {min(others)} is {run.seen[min(others)].type}, not {step.old.text}"
        raise Refusal("missing-value", message, "Check the board as it is now.", step.old.span)
    refuse_feedback(run, ids)
    key = name_key(step.type.text)
    changed = [id for id in ids if name_key(run.board.spaces[id].type) != key]
    for id in set(ids).difference(changed):
        run.trace.spaces["void where it has that type:"].add(id)
    fixed = run.definitions.fixed_types() if changed else {}
    for id in changed:
        if id in fixed:
            message = (
                f"{fixed[id].rule.path} may fix the type of space {id}:"
                f" {quoted(fixed[id].sentence, 120)}"
            )
            raise Refusal("protected-space", message, "Amend that rule first.")
        old = run.board.spaces[id].type
        is_a_name = old.replace(" ", "").isalnum() and (is_name(old) or " " not in old)
        if not is_a_name and run.definitions.type(old) is None:
            message = f"the type cell of space {id} holds more than a type: {quoted(old)}"
            raise Refusal("ambiguous", message, "Mend that cell first.")
        run.did_to_space(f"retyped to {step.type.text}:", id)
    give_type(run, changed, step.type)
    run.retyped += ids


def connect(run: Run, step: Connect) -> None:
    shape = "loop" if step.is_loop else "line"
    if isinstance(step.spaces, IdRange):
        first, last = (
            evaluate(end, run.variables) for end in (step.spaces.first, step.spaces.last)
        )
    else:
        ids = ids_of(run, step.spaces)
        first, last = ids[0], ids[-1]
        if ids != list(range(first, first + len(ids))):
            raise Refusal("ambiguous", f"a {shape} joins ids that follow on", "Add each edge.")
    if first >= last:
        message = f"a {shape} goes up, and {first} is not below {last}"
        raise Refusal("bad-arithmetic", message, "Put the lower number first.")
    for id in _present(run, (IdRange(first, last),)):
        if id < last or step.is_loop:
            successors = run.board.spaces[id].successors | {id + 1 if id < last else first}
            _link(run, id, successors, f"made a {shape} through")
    is_further = "shape" in run.mentions.topics  # “them” may then be this one's, or all
    _speak_of(run, [] if is_further else list(range(first, last + 1)))
    run.mentions = run.mentions._replace(topics=frozenset(["spaces", "shape"]))


def link(run: Run, step: Link) -> None:
    sources = _present(run, step.sources)
    read = ids_of if step.change == "remove" else _present
    named = None if step.targets is None else frozenset(read(run, step.targets))
    keeps_topic = isinstance(step.sources, Those) or isinstance(step.targets, Those)
    if keeps_topic and named == frozenset(sources) and step.change != "remove":
        message = f"a pronoun here may stand for {ranges(sources)} itself, or for an earlier space"
        raise Refusal("ambiguous", message, "Give the ids, or say “itself”.")
    shared = (named or frozenset()).intersection(sources)
    if step.change != "remove" and 0 < len(shared) < len(sources) == len(named or ()):
        message = "these spaces may be joined in pairs, or each to all"
        raise Refusal("ambiguous", message, "Create a line, or give each space its successors.")
    run.spend(len(sources) * len(named or ()) // 2)
    is_sweep = run.loops or any(isinstance(end, Existing) for end in (step.sources, step.targets))
    for id in sources:
        old, targets = run.board.spaces[id].successors, frozenset([id]) if named is None else named
        run.spend(len(old) // 100)
        if step.assumes_one and len(old) > 1:
            message = f"space {id} has several successors: {ranges(old)}"
            raise Refusal("ambiguous", message, "Say “the successors”, or “the sole successor”.")
        if step.change != "add" and id in run.seen and run.seen[id].successors != old:
            message = f"this changes the successors of space {id} twice at the same time"
            raise Refusal("ambiguous", message, "Set them once, to all that they are to be.")
        if step.may_replace and old - targets:
            message = f"“now” may mean that space {id} no longer leads to {ranges(old - targets)}"
            raise Refusal("ambiguous", message, "Say “also”, or “set the successors”.")
        if step.change == "remove" and not is_sweep and (absent := targets - old):
            message = f"{ranges(absent)} is not among the successors of space {id}"
            raise Refusal("missing-space", message, "If it was removed by hand, rule this done.")
        new = {"add": old | targets, "remove": old - targets, "set": targets}[step.change]
        _link(run, id, new, _deed(run, step, targets))
    has_rival = step.change == "remove" and isinstance(step.targets, tuple)
    _speak_of(run, list(run.mentions.spaces) if keeps_topic and not has_rival else [])
    run.mentions = run.mentions._replace(
        successors_of=tuple(sources),
        said_successors=step.says_successors,
        has_rival=keeps_topic and not run.loops,
    )


def _deed(run: Run, step: Link, targets: frozenset[int]) -> str:
    if run.loops or step.targets is None:
        return "changed the successors of"
    ids = ranges(targets) or "none"
    deeds = {
        "add": f"added {ids} to",
        "remove": f"removed {ids} from",
        "set": f"left only {ids} as",
    }
    return f"{deeds[step.change]} the successors of"


def _link(run: Run, id: int, successors: frozenset[int], deed: str) -> None:
    if successors == run.board.spaces[id].successors:
        run.trace.spaces["no change to the successors of"].add(id)
    else:
        run.board.link(id, successors)
        run.did_to_space(deed, id)
