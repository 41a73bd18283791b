"""The instructions, and the statements that hold them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import UnionType
from typing import Any, Literal, overload

from msgspec import Struct
from msgspec.structs import astuple

from wikicompile.diagnostics import Refusal, Source, Span
from wikicompile.language.arithmetic import Expression
from wikicompile.proposal.syntax.conditions import Condition
from wikicompile.proposal.syntax.places import (
    Edge,
    IdRange,
    Name,
    Payload,
    Place,
    Position,
    RulePosition,
    RuleRef,
    Spaces,
    Unit,
    Wording,
)

# Rules


class CreateRule(Struct, frozen=True):
    title: Name | None  # None: “create it”, of a rule that was found not to exist
    text: Wording
    position: RulePosition | None = None
    is_subrule: bool = False
    rank: str | None = None  # such as “power 3”, which the page has no place for
    is_top_level: bool = False


class Repeal(Struct, frozen=True):
    rules: tuple[RuleRef, ...]
    subrules: Literal["repeal", "promote"] | RulePosition | None = None
    is_plain: bool = True  # “remove Shop” may be about something other than the rule


class Rename(Struct, frozen=True):
    rule: RuleRef
    title: Name


class MoveRules(Struct, frozen=True):
    rules: tuple[RuleRef, ...]
    position: RulePosition


# Text


class Replacement(Struct, frozen=True):
    place: Place
    text: Wording


class Replace(Struct, frozen=True):
    """What one verb names is all found before any of it changes."""

    pairs: tuple[Replacement, ...]


class Delete(Struct, frozen=True):
    places: tuple[Place, ...]


class Insert(Struct, frozen=True):
    position: Position
    text: Wording
    unit: Unit | None = None  # what it is to be
    renumbers: bool = False
    may_replace: bool = False  # “amend R with …” adds, unless the text plainly is a new version


class MoveText(Struct, frozen=True):
    place: Place
    position: Position


class Renumber(Struct, frozen=True):
    place: Place


# Tables and values


class AddRecord(Struct, frozen=True):
    """A row for the table of the things called `noun`."""

    place: Place
    noun: Name
    name: Name | None  # None: it is among the fields
    fields: tuple[tuple[Name, Payload], ...]


class RemoveRecord(Struct, frozen=True):
    place: Place
    noun: Name
    name: Name


class AddColumn(Struct, frozen=True):
    place: Place
    header: Name
    values: tuple[tuple[Name, Payload], ...] = ()
    default: Payload | None = None
    beside: tuple[Edge, Name] | None = None  # or else it goes last


class Cell(Struct, frozen=True):
    """A table's cell or, with no row, a labelled value on the gamestate page."""

    label: Name
    row: Name | Literal["its"] | None = None
    place: Place = Place()
    noun: Name | None = None  # what the row is: “the attribute Speed”


class SetValue(Struct, frozen=True):
    cell: Cell
    value: Payload | int  # an int is added to what is there
    old: Payload | None = None


# The board


class CreateSpaces(Struct, frozen=True):
    spaces: Spaces
    type: Name | None = None
    is_plain: bool = True  # a bare “add space 3” may go on about some space's successors
    says_more: bool = False  # the clause gives edges too, or could be meant to retype


class DestroySpaces(Struct, frozen=True):
    spaces: Spaces
    is_plain: bool = True


class Retyping(Struct, frozen=True):
    spaces: Spaces
    type: Name
    old: Name | None = None


class Retype(Struct, frozen=True):
    changes: tuple[Retyping, ...]


class Connect(Struct, frozen=True):
    spaces: Spaces | IdRange
    is_loop: bool


class Link(Struct, frozen=True):
    """Changes the successors of `sources`. With no `targets`, each source is its own."""

    change: Literal["add", "remove", "set"]
    sources: Spaces
    targets: Spaces | None
    assumes_one: bool = False  # the sentence speaks of “the successor”
    says_successors: bool = False  # so a bare “space 3” after it may be one
    may_replace: bool = False  # “space 4 now leads to space 6”


# Control


class Let(Struct, frozen=True):
    variable: str
    value: Expression


class For(Struct, frozen=True):
    variable: str
    values: Spaces
    steps: Steps = ()
    stride: Expression = 1
    parity: int | None = None  # 0 for the even values alone, and 1 for the odd


class If(Struct, frozen=True):
    condition: Condition
    steps: Steps
    wording: Name  # of the condition, for the keeper to judge
    is_unless: bool = False
    is_trailing: bool = False
    stands_apart: bool = False  # after a semicolon, and so not under an earlier condition


class Otherwise(Struct, frozen=True):
    steps: Steps


class Within(Struct, frozen=True):
    place: Place
    steps: Steps


class Paced(Struct, frozen=True):
    """Steps that the proposal says go one after another, or all at once."""

    pace: Literal["in order", "at once", "as one"]
    steps: Steps


class Body(Struct, frozen=True):
    """The statements under this one: its bullets, its braces or the rest of its paragraph."""

    statements: tuple[Statement, ...]
    head_end: int
    is_open: bool = False  # nothing shows where it ends


class Halt(Struct, frozen=True):
    """“This proposal does nothing”, or only the rest of it."""

    whole: bool


class Either(Struct, frozen=True):
    """Words with several readings. Only the pages can show whether they differ."""

    readings: tuple[Steps, ...]


class Doubt(Struct, frozen=True):
    """Words that were read, and do not say enough."""

    message: str
    hint: str


RuleInstruction = CreateRule | Repeal | Rename | MoveRules
TextInstruction = Replace | Delete | Insert | MoveText | Renumber
TableInstruction = AddRecord | RemoveRecord | AddColumn | SetValue
BoardInstruction = CreateSpaces | DestroySpaces | Retype | Connect | Link
Edit = RuleInstruction | TextInstruction | TableInstruction | BoardInstruction
Governor = For | If | Otherwise | Within | Paced
Instruction = Edit | Governor | Let | Body | Halt | Either | Doubt
Steps = tuple[Instruction, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    """A sentence with its payloads. With no steps and no fault, it is commentary."""

    span: Span
    steps: Steps = ()
    body: tuple[Statement, ...] = ()
    fault: Refusal | None = None
    carries_on: bool = False  # from the sentence before: it starts with “Then”, or is nested
    is_bullet: bool = False


@dataclass(frozen=True, slots=True)
class Proposal:
    """Its spans are offsets into `wikitext`. `typed` gives the same span of the source."""

    name: str | None
    digest: str  # of its words, so that its heading and its spacing do not count
    source: Source
    statements: tuple[Statement, ...]
    wikitext: str = ""
    is_discord: bool = False
    typed: Callable[[Span], Span] = lambda span: span


@overload
def nodes[T](value: object, kind: type[T]) -> Iterator[T]: ...
@overload
def nodes(value: object, kind: UnionType) -> Iterator[Any]: ...
def nodes[T](value: object, kind: type[T] | UnionType) -> Iterator[Any]:
    """Every node of a kind in some steps, in order, but for those in statements below."""
    stack = [value]
    while stack:
        if isinstance(value := stack.pop(), kind):
            yield value
        if type(value) is tuple:
            stack += value[::-1]
        elif isinstance(value, Struct):
            stack += astuple(value)[::-1]


def walk(statements: tuple[Statement, ...]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        yield from walk(statement.body)
