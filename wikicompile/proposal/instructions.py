"""What a proposal says, as frozen values. Nothing here knows whether it can be done."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from wikicompile.diagnostics import Refusal, Source, Span
from wikicompile.language.arithmetic import Expression
from wikicompile.proposal.places import (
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
)

# Rules


@dataclass(frozen=True, slots=True)
class CreateRule:
    title: Name
    text: Payload
    position: RulePosition | None  # None: a rule of the context's, or a top-level one
    is_subrule: bool = False
    descriptions: tuple[str, ...] = ()  # such as "power 3", which the page has no place for


@dataclass(frozen=True, slots=True)
class Repeal:
    rules: tuple[RuleRef, ...]
    subrules: Literal["repeal", "promote"] | RulePosition | None = None


@dataclass(frozen=True, slots=True)
class Rename:
    rule: RuleRef
    title: Name


@dataclass(frozen=True, slots=True)
class MoveRules:
    rules: tuple[RuleRef, ...]
    position: RulePosition


# Text


@dataclass(frozen=True, slots=True)
class Replacement:
    place: Place
    text: Payload


@dataclass(frozen=True, slots=True)
class Replace:
    """What one verb names is all found before any of it changes."""

    pairs: tuple[Replacement, ...]

    @classmethod
    def one(cls, place: Place, text: Payload) -> Replace:
        return cls((Replacement(place, text),))


@dataclass(frozen=True, slots=True)
class Delete:
    places: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class Insert:
    position: Position
    text: Payload
    unit: Unit | None = None
    renumbers: bool = False


@dataclass(frozen=True, slots=True)
class MoveText:
    place: Place
    position: Position


@dataclass(frozen=True, slots=True)
class Renumber:
    place: Place


# Tables and values


@dataclass(frozen=True, slots=True)
class AddRecord:
    """A row for the table of the things called `noun`."""

    place: Place
    noun: Name
    name: Name | None  # None: it is among the fields
    fields: tuple[tuple[Name, Payload], ...]


@dataclass(frozen=True, slots=True)
class RemoveRecord:
    place: Place
    noun: Name
    name: Name


@dataclass(frozen=True, slots=True)
class AddColumn:
    place: Place
    header: Name
    values: tuple[tuple[Name, Payload], ...] = ()
    default: Payload | None = None
    beside: tuple[Edge, Name] | None = None  # or else it goes last


@dataclass(frozen=True, slots=True)
class SetValue:
    """A table's cell or, with no row, a labelled value on the gamestate page."""

    place: Place
    label: Name
    row: Name | None
    value: Payload | int  # an int is added to what is there
    old: Payload | None = None


# The board


@dataclass(frozen=True, slots=True)
class CreateSpaces:
    spaces: Spaces
    type: Name | None = None


@dataclass(frozen=True, slots=True)
class DestroySpaces:
    spaces: Spaces


@dataclass(frozen=True, slots=True)
class Retyping:
    spaces: Spaces
    type: Name
    old: Name | None = None


@dataclass(frozen=True, slots=True)
class Retype:
    changes: tuple[Retyping, ...]


@dataclass(frozen=True, slots=True)
class Connect:
    ids: IdRange
    is_loop: bool


@dataclass(frozen=True, slots=True)
class Link:
    """Changes the successors of `sources`. With no `targets`, each source is its own."""

    change: Literal["add", "remove", "set"]
    sources: Spaces
    targets: Spaces | None
    assumes_one: bool = False  # the sentence speaks of "the successor"


# Conditions

Comparator = Literal["=", "<", ">", "<=", ">=", "divides"]


@dataclass(frozen=True, slots=True)
class Exists:
    place: Place


@dataclass(frozen=True, slots=True)
class SpacesExist:
    spaces: Spaces
    type: Name | None = None


@dataclass(frozen=True, slots=True)
class Linked:
    source: Expression
    target: Expression


@dataclass(frozen=True, slots=True)
class Reads:
    """A rule's title is, or a place's text is or ends with, these words."""

    place: Place
    how: Literal["title", "whole", "ends"]
    text: Payload


@dataclass(frozen=True, slots=True)
class Enacted:
    proposal: Name


@dataclass(frozen=True, slots=True)
class Compare:
    left: Expression
    comparator: Comparator
    right: Expression


@dataclass(frozen=True, slots=True)
class Not:
    condition: Condition


@dataclass(frozen=True, slots=True)
class Combined:
    needs: Literal["all", "any"]
    conditions: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class Undecidable:
    text: Name


Condition = Exists | SpacesExist | Linked | Reads | Enacted | Compare | Not | Combined | Undecidable

# Control


@dataclass(frozen=True, slots=True)
class Let:
    variable: str
    value: Expression


@dataclass(frozen=True, slots=True)
class For:
    variable: str
    values: Spaces
    steps: Steps = ()
    stride: Expression = 1
    parity: int | None = None  # 0 for the even values alone, and 1 for the odd


@dataclass(frozen=True, slots=True)
class If:
    condition: Condition
    steps: Steps
    wording: Name  # of the condition, for the keeper to judge
    is_unless: bool = False


@dataclass(frozen=True, slots=True)
class Otherwise:
    steps: Steps


@dataclass(frozen=True, slots=True)
class Within:
    place: Place
    steps: Steps


@dataclass(frozen=True, slots=True)
class RunBody:
    """Runs the statements under this one: its bullets, or its braces."""


@dataclass(frozen=True, slots=True)
class Halt:
    """ "This proposal does nothing", or only the rest of it."""

    whole: bool


RuleInstruction = CreateRule | Repeal | Rename | MoveRules
TextInstruction = Replace | Delete | Insert | MoveText | Renumber
TableInstruction = AddRecord | RemoveRecord | AddColumn | SetValue
BoardInstruction = CreateSpaces | DestroySpaces | Retype | Connect | Link
Control = Let | For | If | Otherwise | Within | RunBody | Halt
Instruction = RuleInstruction | TextInstruction | TableInstruction | BoardInstruction | Control
Steps = tuple[Instruction, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    """A sentence with its payloads. With no steps and no fault, it is commentary."""

    span: Span
    steps: Steps = ()
    body: tuple[Statement, ...] = ()
    fault: Refusal | None = None
    last_rule: RuleRef | None = None  # what "it" means afterwards, should the steps not run


@dataclass(frozen=True, slots=True)
class Proposal:
    name: str | None
    digest: str  # of its words, so that its heading and its spacing do not count
    source: Source
    statements: tuple[Statement, ...]
