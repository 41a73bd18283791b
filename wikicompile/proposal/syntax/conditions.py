"""What an “if” can ask."""

from typing import Literal

from msgspec import Struct

from wikicompile.language.arithmetic import Expression
from wikicompile.proposal.syntax.places import Name, Payload, Place, Spaces

Comparator = Literal["=", "<", ">", "<=", ">=", "divides"]


class Exists(Struct, frozen=True):
    place: Place


class SpacesExist(Struct, frozen=True):
    spaces: Spaces
    type: Name | None = None


class Linked(Struct, frozen=True):
    source: Expression
    target: Expression


class Says(Struct, frozen=True):
    """A rule's title is these words, or a place's text is them, holds them or ends with them."""

    place: Place
    how: Literal["title", "reads", "contains", "ends"]
    text: Payload


class Enacted(Struct, frozen=True):
    proposal: Name


class Compare(Struct, frozen=True):
    left: Expression
    comparator: Comparator
    right: Expression


class Not(Struct, frozen=True):
    condition: Condition


class Combined(Struct, frozen=True):
    needs: Literal["all", "any"]
    conditions: tuple[Condition, ...]


class Undecidable(Struct, frozen=True):
    """Words that only a person can judge."""

    text: Name


Condition = Exists | SpacesExist | Linked | Says | Enacted | Compare | Not | Combined | Undecidable
