"""Finds the spaces that a proposal names."""

import re
from difflib import get_close_matches

from wikicompile.diagnostics import Refusal
from wikicompile.engine.find.lookup import Missing
from wikicompile.engine.run import Run
from wikicompile.language.arithmetic import evaluate
from wikicompile.language.wording import quoted, ranges, singular
from wikicompile.proposal.syntax.places import Existing, IdRange, Name, Spaces, Those
from wikicompile.wikitext.inline import name_key

VOID_CREATION = "void where the space exists:"


class NoSuchSpace(Refusal):
    def __init__(self, ids: list[int]) -> None:
        hint = "Check the id, or create the space first."
        super().__init__("missing-space", f"there is no space {ranges(ids)}", hint)
        self.ids = ids


def ids_of(run: Run, spaces: Spaces) -> list[int]:
    if isinstance(spaces, Existing):
        return _existing(run, spaces)
    if isinstance(spaces, Those):
        return _those(run, spaces)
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


def _those(run: Run, those: Those) -> list[int]:
    mentions = run.mentions
    if those.are_new:
        ids = [id for id in dict.fromkeys(run.creations) if id in run.board.spaces]
        is_last = mentions.spaces == tuple(ids[-1:]) and not those.is_plural
        if not is_last and those.is_plural and set(ids).difference(mentions.batch):
            message = "this may be the spaces that were last created, or all that were"
            raise Refusal("ambiguous", message, "Give the ids.")
        is_void = mentions.is_creating and not set(ids).issuperset(mentions.spaces)
        ids = ids[-1:] if is_last else ids
        if is_void and not those.is_plural:
            raise Refusal("ambiguous", "the space last named was not new", "Give the id.")
    else:
        ids = list(mentions.spaces)
        if mentions.is_creating and run.trace.spaces.get(VOID_CREATION, set()).intersection(ids):
            message = "that space exists, so the rest of this may be void with its creation"
            raise Refusal("ambiguous", message, "Give the rest a sentence of its own.")
        may_be_more = those.is_plural and mentions.is_creating and not those.is_antecedent
        is_unclear = may_be_more and set(mentions.batch).difference(ids)
        ids = [] if is_unclear or (those.has_noun and mentions.has_rival) else ids
    if not ids and (those.are_new or "spaces" not in mentions.topics):
        raise Missing("missing-space", "this stands for no space here", "Give the id.")
    if not ids or (len(ids) > 1) != those.is_plural:
        raise Refusal("ambiguous", "it is not clear which spaces this stands for", "Give the ids.")
    return ids


def _existing(run: Run, spaces: Existing) -> list[int]:
    is_narrowed = spaces.type or spaces.ids or run.loops
    if not is_narrowed and (
        run.mentions.spaces[1:]
        or "shape" in run.mentions.topics
        or (run.creations[1:] and "spaces" in run.mentions.topics)
    ):
        message = "this may be all the spaces of the board, or all those just named"
        raise Refusal("ambiguous", message, "Give the ids, or put this sentence first.")
    seen = run.seen
    ids = sorted(seen)
    if spaces.ids:
        first, last = bounds(run, spaces.ids)
        few = last - first < len(seen)
        ids = [
            id
            for id in (range(first, last + 1) if few else ids)
            if id in seen and first <= id <= last
        ]
    run.spend(len(ids) // 20)
    if spaces.excluding:
        left_out = set(present(run, spaces.excluding))
        ids = [id for id in ids if id not in left_out]
    ids = of_type(run, ids, spaces.type) if spaces.type else ids
    run.spend(len(ids))
    if not ids:
        run.note("no space fits")
    return ids


def of_type(run: Run, ids: list[int], name: Name) -> list[int]:
    """A cell that holds more than a type's name is not thereby known to be of another type."""
    seen, key = run.seen, name_key(name.text)
    holds_it = re.compile(rf"(?<!\w){re.escape(singular(name.text))}", re.IGNORECASE).search
    spellings = set()
    for type in {seen[id].type for id in ids}:
        if name_key(type) == key:
            spellings.add(type)
        elif (
            holds_it(type) or "{{" in type or "[[" in type or not type[0].isalnum()
        ) and not _is_a_type(run, type):
            id = next(id for id in ids if seen[id].type == type)
            message = f"space {id} has the type {quoted(type)}, which may be {quoted(name.text)}"
            raise Refusal("ambiguous", message, "Mend that cell, or give the ids.", name.span)
    if not spellings and run.definitions.type(name.text) is None:
        raise undefined_type(run, name)
    is_unused = run.revisions and all(name_key(space.type) != key for space in seen.values())
    if is_unused and (old := [t for t in {seen[id].type for id in ids} if not _is_a_type(run, t)]):
        message = f"{quoted(name.text)} may be the new name of the board's {quoted(min(old))}"
        raise Refusal("ambiguous", message, "Change the board first, or give the ids.", name.span)
    return [id for id in ids if seen[id].type in spellings]


def refuse_feedback(run: Run, ids: list[int]) -> None:
    if fed := run.retyped_in_loop.intersection(ids):
        message = f"an earlier turn of the loop has changed the type of space {min(fed)}"
        raise Refusal("ambiguous", message, "Say “simultaneously”, or list the spaces.")


def _is_a_type(run: Run, name: str) -> bool:
    is_given = any(name_key(each.name.text) == name_key(name) for each in run.typings)
    return is_given or run.definitions.type(name) is not None


def present(run: Run, spaces: Spaces) -> list[int]:
    ids = ids_of(run, spaces)
    if missing := [id for id in ids if id not in run.board.spaces]:
        raise NoSuchSpace(missing)
    return ids


def undefined_type(run: Run, name: Name) -> Missing:
    close = get_close_matches(name.text.title(), run.definitions.type_names(), 3, 0.75)
    hint = f'Create a rule that says: "{name.text}" is a type of space.'
    hint = f"Did you mean {quoted(close[0])}?" if close else hint
    message = f"no rule defines {quoted(name.text)} as a type or category of space"
    near = tuple(f"“{each}”" for each in close)
    return Missing(
        "undefined-type", message, hint, name.span, near, subject=name.text, doubt=message
    )
