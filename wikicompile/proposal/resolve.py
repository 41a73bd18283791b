"""What “it”, “that rule” and “that text” refer to, by kind.

A pronoun is a node like any other. `Mentions` is what the instructions so far have named. The
engine keeps it, since only the pages show which reading of a sentence was the one that held.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from wikicompile.language.arithmetic import Variable
from wikicompile.proposal.syntax.conditions import (
    Combined,
    Compare,
    Condition,
    Exists,
    Linked,
    Not,
    Says,
    SpacesExist,
    Undecidable,
)
from wikicompile.proposal.syntax.instructions import (
    BoardInstruction,
    Body,
    CreateRule,
    CreateSpaces,
    Delete,
    DestroySpaces,
    If,
    Insert,
    Link,
    Rename,
    Repeal,
    Replace,
    Replacement,
    Retype,
    Retyping,
    Steps,
    Within,
    nodes,
)
from wikicompile.proposal.syntax.places import (
    Counted,
    Echo,
    IdRange,
    It,
    Matching,
    Mentioned,
    Name,
    Named,
    Numbered,
    Part,
    Payload,
    Place,
    Position,
    Quote,
    RuleRef,
    Spaces,
    Those,
)

# A block is a part that has sentences of its own. A shape is a line or a loop.
Kind = Literal["rule", "part", "block", "words", "row", "spaces", "shape"]


class Mentions[R](NamedTuple):
    """A rule that was named, but not looked for or not found, is kept as it was named."""

    rules: tuple[R | RuleRef, ...] = ()
    new_rule: R | None = None
    quoted: Payload | None = None
    given: Payload | None = None
    spaces: tuple[int, ...] = ()
    successors_of: tuple[int, ...] = ()  # where the last instruction changed their successors
    said_successors: bool = False  # whether it used that word
    batch: tuple[int, ...] = ()  # the spaces that the last run of creations made
    is_creating: bool = False
    has_rival: bool = False  # another space has been named since `spaces`, at an edge's far end
    row: Name | None = None
    subject: Place | None = None  # the part or words that a condition asked about
    topics: frozenset[Kind] = frozenset()  # the kinds of thing that the last instruction named

    def about(self, *kinds: Kind) -> Mentions[R]:
        return self._replace(
            topics=frozenset(kinds),
            subject=None,
            successors_of=(),
            is_creating=False,
            has_rival=False,
        )


def kinds_of(parts: Iterable[Part]) -> Iterator[Kind]:
    for part in (each for each in parts if not isinstance(each, Quote)):
        yield "part"
        units = {each.unit for each in nodes(part, Counted | Numbered | Matching)}
        if not units.isdisjoint(("paragraph", "item", "definition")):
            yield "block"


def passing_over[R](mentions: Mentions[R], steps: Steps) -> Mentions[R]:
    """After steps that were not run: what they name is named all the same."""
    for step in nodes(steps, Body):
        steps += tuple(each for statement in step.statements for each in statement.steps)
    parents = {each.parent for each in nodes(steps, Named)}
    named = [each for each in nodes(steps, Named) if each not in parents]
    created = list(nodes(steps, CreateRule))
    named += (Named(each.title, noun="rule") for each in created if each.title)
    if named:
        mentions = mentions.about("rule")._replace(rules=tuple(dict.fromkeys(named)))
    given = [each.text for each in nodes(steps, Replacement | Insert | CreateRule)]
    quotes = list(nodes(steps, Quote))
    on_board = (each for each in nodes(steps, BoardInstruction) if not any(nodes(each, Those)))
    if any(on_board):
        mentions = mentions.about("spaces")._replace(spaces=())
    return mentions._replace(
        new_rule=None if created else mentions.new_rule,
        quoted=quotes[-1].text if quotes else mentions.quoted,
        given=given[-1] if given and isinstance(given[-1], Payload) else mentions.given,
    )


def leans_on_last(steps: Steps) -> bool:
    """Whether they start with a pronoun, or with text in no rule, and so go on from the last."""
    first = next(nodes(steps, It | Those | Mentioned | Named | CreateRule | Echo), None)
    return isinstance(first, It | Those | Mentioned | Echo) or is_unaimed(steps)


def is_unaimed(steps: Steps) -> bool:
    """Whether they edit text, and say nothing of where it is."""
    is_aimed = any(nodes(steps, It | Those | Mentioned | Named | CreateRule | Echo))
    return not is_aimed and any(nodes(steps, Replace | Delete | Insert))


def subject_of(found: Condition) -> object:
    """What a condition is about, where several about the same thing would be cases of it."""
    match _bare(found):
        case Compare(Variable(name)):
            return name
        case Compare(subject) | Says(subject) | SpacesExist(subject):
            return subject
    return None


def are_opposites(one: If, other: If) -> bool:
    """Whether they ask about the same thing, and could not both hold at one time."""
    is_reversed = _is_affirmative(one) != _is_affirmative(other)
    match _bare(one.condition), _bare(other.condition):
        case Says(text=first), Says(text=second) if first.text == second.text:
            return is_reversed
        case Says(), Says(text=second):
            return any(each.text == second.text for each in nodes(one.steps, Payload))
        case Linked() as edge, Linked() as other_edge:
            return is_reversed and _ids_in(edge) == _ids_in(other_edge)
        case SpacesExist(spaces, type=Name(type)), SpacesExist(others, type=Name(other_type)):
            is_same = _ids_in(spaces) == _ids_in(others) or isinstance(others, Those)
            return is_same and (is_reversed or type != other_type)
        case (Exists() | SpacesExist()) as test, (Exists() | SpacesExist()) as other_test:
            is_pronoun = any(nodes(other_test, It | Those | Mentioned))
            is_same = is_pronoun or _thing_in(test) == _thing_in(other_test)
            return is_reversed and is_same and not any(nodes(other_test, Quote))
    return False


def _is_affirmative(step: If) -> bool:
    return isinstance(step.condition, Not) == step.is_unless


def _thing_in(test: Exists | SpacesExist) -> object:
    if isinstance(test, SpacesExist):
        return test.spaces
    return _titles_in(test)


def _ids_in(value: object) -> list[int | str]:
    return [each if isinstance(each, int) else each.name for each in nodes(value, int | Variable)]


def may_be_of_the_last(found: Condition, steps: Steps) -> bool:
    """“Destroy space 7, and space 20 if space 20 exists”: it asks about one of several."""
    listed: list[object] = [
        each
        for step in nodes(steps, CreateSpaces | DestroySpaces | Retyping)
        if isinstance(step.spaces, tuple)
        for each in step.spaces
    ]
    listed += (
        each
        for step in nodes(steps, Link)
        if isinstance(step.targets, tuple)
        for each in step.targets
    )
    listed += (each for step in nodes(steps, Repeal) for each in step.rules)
    asked = {*_ids_in(found), *_titles_in(found)}
    return (
        len(listed) > 1
        and not asked.isdisjoint([*_ids_in(listed[-1]), *_titles_in(listed[-1])])
        and any(nodes(found, Exists | SpacesExist))
    )


def _titles_in(value: object) -> list[str]:
    return [each.title.text.casefold() for each in nodes(value, Named) if each.title]


def looking_ahead(found: Condition, wording: Name, steps: Steps, *, is_trailing: bool) -> Condition:
    """In “repeal R if it exists” and “if it exists, repeal R”, “it” is named by the instruction."""
    if not any(nodes(found, It | Those | Mentioned)):
        return found
    thing = _object_of(steps, found)
    is_pronoun = any(nodes(thing or steps, It | Those))
    if is_pronoun or Mentioned("it") in nodes(thing or steps, Mentioned):
        return found
    if not (is_trailing or isinstance(_bare(found), Exists | SpacesExist)):
        return found  # “If it ends with a comma, …” looks back
    return (_about(found, thing) if thing is not None else None) or Undecidable(wording)


def _bare(found: Condition) -> Condition:
    return found.condition if isinstance(found, Not) else found


def _about(found: Condition, thing: Place | Spaces) -> Condition | None:
    match found:
        case Not(inner):
            return Not(about) if (about := _about(inner, thing)) else None
        case Combined():
            return None
        case Exists(Place(None, (It(),))):
            return Exists(thing) if isinstance(thing, Place) else SpacesExist(thing)
        case SpacesExist(Those()):
            return (
                Exists(thing)
                if isinstance(thing, Place) and not found.type
                else (None if isinstance(thing, Place) else replace(found, spaces=thing))
            )
        case Says(Place(None, (It(),))) if isinstance(thing, Place):
            return replace(found, place=thing)
        case Exists(place) | Says(place) if not any(nodes(place, It)):
            return found if Mentioned("it") not in nodes(place, Mentioned) else None
    return None


def _object_of(steps: Steps, found: Condition) -> Place | Spaces | None:
    """The one thing that the steps name, where that is beyond doubt."""
    match steps:
        case (Repeal((rule,)),) | (Rename(rule),):
            return Place.of(rule)
        case (CreateRule(Name() as title, _, position),):
            is_under = position is not None and position.edge in ("start", "end")
            parent = position.rule if position and is_under else None
            return Place.of(Named(title, parent=parent, noun="rule"))
        case (Delete((place,)),) | (Replace((Replacement(place),)),):
            return place if isinstance(_bare(found), Exists | SpacesExist) else None
        case (Insert(Position(_, place)),):  # “if it is not there” would be the new text
            return place if isinstance(_bare(found), Says) else None
        case (CreateSpaces(spaces),) | (DestroySpaces(spaces),) | (Retype((Retyping(spaces),)),):
            is_one = isinstance(spaces, Those) or (
                isinstance(spaces, tuple) and len(spaces) == 1 and not any(nodes(spaces, IdRange))
            )
            is_plural = any(each.is_plural for each in nodes(found, Those))
            # “Every space …, unless it is a Bog” asks about each in turn.
            return spaces if is_one or (is_plural and isinstance(spaces, tuple)) else None
        case (Within(place),) if not place.parts:
            return place if isinstance(_bare(found), Says) else None
    return None
