"""The ways to say that one space leads to another, or no longer does."""

from itertools import pairwise
from typing import Literal, NamedTuple

from wikicompile.language.arithmetic import Expression
from wikicompile.language.grammar import (
    Rule,
    meaning,
    meanings,
    one_of,
    reads,
    said,
    series,
    wordings,
)
from wikicompile.proposal.grammar.basics import AND, joined, order, statement
from wikicompile.proposal.grammar.spaces import (
    any_spaces,
    ids,
    marked_range,
    one_id,
    owners,
    spaces,
)
from wikicompile.proposal.syntax.instructions import Connect, Link, Steps
from wikicompile.proposal.syntax.places import IdRange, Ids, Spaces, Those

Change = Literal["add", "remove", "set"]
Number = Literal[
    "plural noun", "one", "several", "any"
]  # of the subjects that a verb's form allows

_BE = "[be|is|are|become|becomes|as]"
_EDGE = "[a|an|the] [new] [one [-] way|directed] (edge|link|connection|arrow|<plural>)"


class Successors(NamedTuple):
    of: Spaces
    assumes_one: bool = False


_noun = meanings(
    {"[set of|list of] successors|successor set|(sole|only) successor": False, "successor": True}
)
successors_of: Rule[Successors] = one_of(
    wordings(
        "the <assumes_one> (of|for|from) <of>", make=Successors, assumes_one=_noun, of=any_spaces
    ),
    wordings("<of> <assumes_one>", make=Successors, assumes_one=_noun, of=owners),
)


class Predicate(NamedTuple):
    """Such as “no longer follows space 1”. With no `others`, each subject is its own object."""

    change: Change
    is_forward: bool  # whether the subject comes first along the edge
    others: Spaces | Literal["each other"] | None
    number: Number = "any"
    is_marked: bool = False  # by “now”

    def of(self, subject: Spaces) -> Steps | None:
        if self.others != "each other":
            ends = (
                (subject, self.others)
                if self.is_forward or not self.others
                else (self.others, subject)
            )
            return (
                Link(
                    self.change,
                    *ends,
                    may_replace=self.is_marked and self.is_forward and self.change == "add",
                ),
            )
        match subject:
            case (one, other) if not (isinstance(one, IdRange) or isinstance(other, IdRange)):
                return Link(self.change, (one,), (other,)), Link(self.change, (other,), (one,))
        return None


_relation: Rule[tuple[bool, Number]] = meanings(
    {
        "succeed|follow|come after": (False, "several"),
        "succeeds|follows|comes after": (False, "one"),
        f"{_BE} successors (of|to)": (False, "plural noun"),
        f"{_BE} predecessors (of|to)": (True, "plural noun"),
        f"succeeding|following|{_BE} (a|an additional|another) successor (of|to)"
        f"|{_BE} preceded by": (False, "any"),
        "precede|lead to|come before": (True, "several"),
        "precedes|leads to|comes before": (True, "one"),
        f"preceding|leading to|{_BE} a predecessor (of|to)|{_BE} (succeeded|followed) by": (
            True,
            "any",
        ),
    }
)


@reads(
    "[is|are|shall] [<change>] [<now>|hereby|[now|hereby] also] <relation> (itself"
    "|themselves|[both] <others>)",
    change=meaning("no longer", "remove"),
    now=said("now"),
    relation=_relation,
    others=one_of(any_spaces, meaning("each other|one another", "each other")),
)
def _related(
    relation: tuple[bool, Number],
    change: Change = "add",
    now: bool = False,
    others: Spaces | Literal["each other"] | None = None,
) -> Predicate | None:
    return None if others == () else Predicate(change, relation[0], others, relation[1], now)


predicates: Rule[tuple[Predicate, ...]] = series(
    one_of(
        _related,
        wordings(
            f"{_BE} [now] the (sole|only) successor (of|to) <others>",
            make=lambda others: Predicate("set", False, others),
            others=any_spaces,
        ),
        meaning("[now] (has|have) no successors", Predicate("set", True, ())),
    )
)


def predicated(subject: Spaces, said: tuple[Predicate, ...]) -> Steps | None:
    links = [predicate.of(subject) for predicate in said]
    if any(
        one.change == "remove" and other.change == "add" and not other.is_marked
        for one, other in pairwise(said)
    ):
        return None  # the “no longer” may cover both
    if any(predicate.change == "set" and predicate.others == () for predicate in said):
        return (Link("set", subject, ()),) if len(said) == 1 else None
    return None if None in links else joined(tuple(filter(None, links)))


relation: Rule[Steps] = wordings(
    "<subject> <said>", make=predicated, subject=any_spaces, said=predicates
)
order("let make", "<each>", each=series(relation, AND))(lambda each: joined(each))
statement("<subject> <said>", subject=spaces, said=predicates)(predicated)
order("add", "successors (such|so) that <each>", each=series(relation, "[,] and [that]|, [that]"))(
    lambda each: joined(each)
)

_is_loop = meanings({"a [new] line|lines": False, "a [new] loop|loops": True})


@reads(
    "<is_loop> [of spaces] [going|running|leading] <each>",
    is_loop=_is_loop,
    each=series(marked_range),
)
def shapes(is_loop: bool, each: tuple[IdRange, ...]) -> Steps:
    """“A loop from 1 to 9”, “lines from 1 to 3 and from 5 to 7”."""
    return tuple(Connect(ends, is_loop) for ends in each)


@reads(
    "<found> ((in|into|as|to form) <is_loop>|to <others>)",
    found=any_spaces,
    is_loop=_is_loop,
    others=any_spaces,
)
def _connection(found: Spaces, is_loop: bool = False, others: Spaces | None = None) -> Steps | None:
    """With “and” in place of “to” it would not say which way."""
    if others is not None:
        return (Link("add", found, others),)
    match found:
        case (IdRange() as ends,):
            return (Connect(ends, is_loop),)
        case Those():
            return (Connect(found, is_loop),)
    return None


order("connect", "<each>", each=series(_connection, AND))(lambda each: joined(each))

# “Spaces 1 to 4 and 4 to 1” may be two pairs, as well as a range and a space.
_pair = wordings("<a> to <b>", make=lambda a, b: Link("add", (a,), (b,)), a=one_id, b=one_id)
order("connect", "spaces <pairs>", pairs=series(_pair))(lambda pairs: pairs if pairs[1:] else None)


def edge(change: Change) -> Rule[Steps]:
    def link(source: Expression, targets: Ids) -> Steps | None:
        is_via = any(isinstance(each, IdRange) for each in targets)  # “to 4 through 7”
        return None if is_via else (Link(change, (source,), targets),)

    ends: Rule[Steps] = wordings(
        "from <source> to <targets>", make=link, source=one_id, targets=ids
    )

    def edges(each: tuple[Steps, ...], plural: bool = False) -> Steps | None:
        steps = joined(each)
        match steps:
            case (Link(targets=(_,)),) if plural:  # “edges from 6 to 9” may be a line
                return None
        return steps

    return wordings(f"{_EDGE} <each>", make=edges, plural=said("edges|links"), each=series(ends))


def _changes(verb: str, change: Change, preposition: str) -> None:
    def link(targets: Spaces, owner: Successors | None = None, sources: Spaces = ()) -> Steps:
        return (Link(change, owner.of if owner else sources, targets, says_successors=True),)

    phrase = (
        f"<targets> ^ ({preposition} <owner>|as (a [new] successor"
        "|successors) (of|to|for) <sources>)"
    )
    holes = dict(targets=any_spaces, owner=successors_of, sources=any_spaces)
    one: Rule[Steps] = wordings(phrase.replace("^", ""), make=link, **holes)
    each = series(one if change == "add" else one_of(one, edge(change)), AND)
    order(verb, "<each>", each=each)(lambda each: joined(each))
    order(verb, phrase, **holes)(link)


_changes("add", "add", "to")
_changes("remove", "remove", "from")


@order(
    "remove clear",
    "[all [of]] <owner> ^",
    "all [of] successors (of|from) <sources>",
    owner=successors_of,
    sources=any_spaces,
)
def _clearing(owner: Successors | None = None, sources: Spaces = ()) -> Steps:
    return (Link("set", owner.of if owner else sources, (), bool(owner and owner.assumes_one)),)


@order(
    "replace", "<old> ^ (with|by) <new> (in|among) <owner>", old=ids, new=ids, owner=successors_of
)
def _redirection(old: Ids, new: Ids, owner: Successors) -> Steps | None:
    if not isinstance(owner.of, tuple) or len(owner.of) > 1 or isinstance(owner.of[0], IdRange):
        return None  # those that lack the old successor would gain the new
    return Link("remove", owner.of, old), Link("add", owner.of, new)


def _setting(owner: Successors, targets: Spaces | None = None) -> Steps | None:
    if (
        isinstance(owner.of, tuple)
        and isinstance(targets, tuple)
        and len(owner.of) == len(targets) > 1
    ):
        return None  # they may be meant respectively
    if isinstance(owner.of, tuple) and owner.of[1:] and isinstance(owner.of[0], IdRange):
        return None  # “spaces 1 to 5 and 2 to 6” may be two pairs
    return (Link("set", owner.of, targets, owner.assumes_one),)


_TO = "[just|only|exactly] (itself|<targets>)"
_SET = dict(
    owner=successors_of, targets=one_of(any_spaces, meaning("none|nothing|the empty set|∅", ()))
)
_one_setting: Rule[Steps] = wordings(f"<owner> (to [be]|with) {_TO}", make=_setting, **_SET)
order("change set replace", "<each>", each=series(_one_setting, AND))(lambda each: joined(each))
order("change set", f"<owner> ^ to [be] {_TO}", **_SET)(_setting)
statement(f"<owner> (is|are|become|becomes) [now] {_TO}", **_SET)(_setting)
