"""Create, destroy and retype spaces, and the variables and loops that number them."""

from collections.abc import Iterator
from functools import partial

from wikicompile.language.arithmetic import Expression
from wikicompile.language.grammar import (
    Rule,
    meanings,
    one_of,
    primitive,
    reads,
    said,
    series,
    wordings,
)
from wikicompile.language.tokens import VARIABLE
from wikicompile.proposal.grammar import successors
from wikicompile.proposal.grammar.basics import (
    AND,
    BECOMES,
    cardinal,
    expression,
    joined,
    order,
    statement,
)
from wikicompile.proposal.grammar.names import proper_name
from wikicompile.proposal.grammar.spaces import (
    NARROWERS,
    NARROWING,
    OF_TYPE,
    WITH_ID,
    id_range,
    ids,
    marked_range,
    nouned_ids,
    one_id,
    owners,
    several_ids,
    spaces,
    those,
    type_name,
)
from wikicompile.proposal.grammar.successors import Predicate
from wikicompile.proposal.layout.sheet import Sentence
from wikicompile.proposal.syntax.instructions import (
    CreateSpaces,
    DestroySpaces,
    For,
    Let,
    Retype,
    Retyping,
    Steps,
    nodes,
)
from wikicompile.proposal.syntax.places import Existing, IdRange, Ids, Name, Spaces, Those

NAMELESS = "that space"  # the variable of a loop that names none

_proper_type = proper_name.into(
    lambda name: None if name.text.lower().startswith(("a ", "an ", "type ", "to ")) else name
)
_marked_type: Rule[Name] = wordings(
    "([a|an|the|of] [space] type|(spaces|a space|ones) of type) <name>",
    "[a|an|the] <name> ([-] [space] type [space|spaces]|space|spaces)",
    name=type_name,
)
as_type: Rule[Name] = one_of(_marked_type, wordings("[a|an] <name>", name=type_name))

_given_type: Rule[Name] = one_of(
    wordings(
        rf"\( [{OF_TYPE}|type [:]] <name> \)",
        f"([,] [and] ({OF_TYPE})|(, [and]|and) [the] type [:]) <name>",
        name=type_name,
    ),
    wordings("[,] as [a|an] [[of] type] <name> [space]", name=type_name),
)
_own_type: Rule[Name] = wordings("[,] which is [a|an] [[of] type] <name> [space]", name=type_name)
_shared_type: Rule[Name] = one_of(
    wordings(f"[,] (each|all|both) ({OF_TYPE}) <name>", name=type_name),
    wordings("[,] ([each|all|both] as|which are) <name>", name=as_type),
)
_links: Rule[tuple[Predicate, ...]] = one_of(
    wordings(
        "[,] (and|with|and with) [the|a] (successor|successors|set of successors) [of] <ids>",
        make=lambda ids: (Predicate("add", True, ids),) if ids else None,
        ids=ids,
    ),
    wordings("[,] (which|that) <said>", said=successors.predicates),
    wordings(
        "[,] <said>",
        make=lambda said: (
            said if all(each.number in ("any", "plural noun") for each in said) else None
        ),
        said=successors.predicates,
    ),
)


def _size(entries: Ids) -> int | None:
    """How many spaces are named, where that needs no arithmetic."""
    ranges = [entry for entry in entries if isinstance(entry, IdRange)]
    sizes = [
        r.last - r.first for r in ranges if isinstance(r.first, int) and isinstance(r.last, int)
    ]
    return len(entries) + sum(sizes) if len(sizes) == len(ranges) else None


def _creation(
    verb: str,
    named: Ids | Those | None = None,
    listed: Ids | None = None,
    count: int | None = None,
    type: Name | None = None,
    given: Name | None = None,
    own: Name | None = None,
    shared: Name | None = None,
    links: tuple[Predicate, ...] = (),
    new: bool = False,
    board: bool = False,
) -> Steps | None:
    found, types = named or listed, [each for each in (type, given, own, shared) if each]
    if not found or (named and listed) or types[1:]:
        return None
    if type and type.text.islower() and not (count or new):  # it could be a verb
        return None
    if verb == "make" and links and not (count or new):  # “make space 4 a successor of …”
        return None
    size = 1 + found.is_plural if isinstance(found, Those) else _size(found)
    numbers = {each.number for each in links}
    if count not in (None, size) or not numbers.isdisjoint(
        ("several", "plural noun") if size == 1 else ("one",)
    ):
        return None
    # “… and a space 8, both of type Bog”, and “two new spaces between 3 and 4”.
    if (
        (shared and size == 1)
        or (own and size != 1)
        or ((count or new) and size == 2 and any(nodes(found, IdRange)))
    ):
        return None
    if size != 1 and any(
        isinstance(each.others, tuple) and len(each.others) == size for each in links
    ):
        return None  # they may be meant respectively
    if (
        not count
        and any(nodes(found, IdRange))
        and any(isinstance(each.others, tuple) and _size(each.others) == 1 for each in links)
    ):
        return None  # “spaces 6 through 9 following space 5” may be a line
    is_plain = verb != "add" or bool(new or board or types or links or listed)
    creation = CreateSpaces(
        found,
        next(iter(types), None),
        is_plain,
        bool(links or (types and (verb != "create" or (count == 1 and (type or not new))))),
    )
    steps = successors.predicated(Those(size != 1, is_antecedent=True), links)
    return None if steps is None else (creation, *steps)


_NEW_SPACES = (
    "[<count>|the [following]] [<new>] [<type> [[-] type|at|on]] (<named>|space|spaces) ^"
    f" &(([,] [and] ({WITH_ID}|identifier|id)|,|:|at) <listed>"
    "|<given>|<own>|<shared>|<board>) [<links>]"
)
_CREATION = dict(
    count=one_of(cardinal, meanings({"a|an": 1})),
    new=said("new"),
    type=type_name,
    named=one_of(nouned_ids, those),
    listed=several_ids,
    given=_given_type,
    own=_own_type,
    shared=_shared_type,
    board=said("(to|on) the board"),
    links=_links,
)
for _verb in ("create", "make", "add"):
    _make = partial(_creation, _verb)
    _new: Rule[Steps] = wordings(_NEW_SPACES.replace("^", ""), make=_make, **_CREATION)
    _any = one_of(_new, successors.shapes, successors.edge("add"))
    order(_verb, "<each>", each=series(_any, AND))(lambda each: joined(each))
order("create", _NEW_SPACES, **_CREATION)(partial(_creation, "create"))


def _destruction(is_plain: bool, found: Spaces, board: bool = False) -> Steps:
    return (DestroySpaces(found, is_plain or board),)


for _verbs, _is_plain in {"destroy": True, "remove": False}.items():
    order(_verbs, "<found> ^ [<board>]", found=spaces, board=said("from the board"))(
        partial(_destruction, _is_plain)
    )

_typed: Rule[Spaces] = one_of(
    spaces,
    wordings("the [space] (type|types) of <found>", found=spaces),
    wordings("<found> [space] (type|types)", found=owners),
)


def _retype(spaces: Spaces, type: Name, old: Name | None = None) -> Steps:
    return (Retype((Retyping(spaces, type, old),)),)


_RETYPING = "<spaces> ^ [from <old>] (to [be]|into|with) <type>"
_TYPES = dict(spaces=_typed, old=as_type, type=as_type)
_retyping: Rule[Retyping] = wordings(_RETYPING.replace("^", ""), make=Retyping, **_TYPES)
order("change set replace", "<each>", each=series(_retyping, AND))(lambda each: (Retype(each),))
order("change set replace", _RETYPING, **_TYPES)(_retype)
_plain_type = one_of(_marked_type, wordings("[a|an] <name>", name=_proper_type))
order("make give", "<spaces> [into] <type>", spaces=_typed, type=_plain_type)(_retype)
statement(f"<spaces> ({BECOMES}) <type>", spaces=_typed, type=_plain_type)(_retype)


def _variable(sentence: Sentence, index: int) -> Iterator[tuple[str, int]]:
    yield sentence.sheet.spelling_at(index), index + 1


variable = primitive(_variable, VARIABLE)


def assignments(equals: str) -> Rule[Steps]:
    """“X = 1 and Y = 2”."""
    one = wordings(f"<variable> ({equals}) <value>", make=Let, variable=variable, value=expression)
    return series(one)


order("let", "<each>", each=assignments("=|be [equal to]|equal"))(lambda each: each)

_EACH = "[each|every|all] [<parity>]"
_parity = meanings({"even [-] [numbered]": 0, "odd [-] [numbered]": 1})


@reads(
    f"(each|every|all) [<parity>] [<type> [[-] type]] (space|spaces) [({OF_TYPE}) <type>]"
    f" [[with [the|an] (identifier|id)] <name>] {NARROWING}",
    parity=_parity,
    name=variable,
    **NARROWERS,
)
def _over_spaces(
    parity: int | None = None,
    name: str = NAMELESS,
    type: Name | None = None,
    ids: IdRange | None = None,
    excluding: Ids = (),
) -> For | None:
    if type and type.text.lower() in ("even", "odd"):
        return None
    return For(name, Existing(type, ids, excluding), parity=parity)


@reads(
    f"{_EACH} [integer|integers|number|value of|values of] <name>"
    " (in <listed>|((=|in [the range]) <ends>|<marked>) [[,] (in (steps"
    "|increments) of|step|(counting|stepping) by)"
    " <stride>]|from <top> down (to|through) <bottom>)",
    parity=_parity,
    name=variable,
    listed=ids,
    ends=id_range,
    marked=marked_range,
    stride=expression,
    top=one_id,
    bottom=one_id,
)
def _over_numbers(
    name: str,
    parity: int | None = None,
    listed: Ids = (),
    ends: IdRange | None = None,
    marked: IdRange | None = None,
    stride: Expression = 1,
    top: Expression | None = None,
    bottom: Expression = 0,
) -> For:
    if top is not None:
        return For(name, (IdRange(top, bottom),), stride=-1, parity=parity)
    ends = ends or marked
    return For(name, (ends,) if ends else listed, stride=stride, parity=parity)


# What follows “for”: the variable, and what it runs over. Its steps are left to fill.
loop: Rule[For] = one_of(_over_spaces, _over_numbers)
