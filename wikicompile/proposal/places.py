"""How an instruction names a rule, a piece of its text, or some spaces."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from wikicompile.diagnostics import Span
from wikicompile.language.arithmetic import Expression


@dataclass(frozen=True, slots=True)
class Name:
    """A title or a type as the proposal spells it. `span` includes any quotes."""

    text: str
    span: Span = field(compare=False)


@dataclass(frozen=True, slots=True)
class Payload:
    """Users' text, without its delimiters. A block stood apart from its sentence."""

    text: str
    span: Span = field(compare=False)
    is_block: bool = False
    is_bare: bool = False  # it had no delimiters, so it may describe a value and not be one


@dataclass(frozen=True, slots=True)
class Named:
    """A rule by title, number or both. A section's title may lack its last word, "Rules"."""

    title: Name | None = None
    number: Name | None = None
    parent: RuleRef | None = None
    is_section: bool = False


@dataclass(frozen=True, slots=True)
class Previous:
    """ "It", "that rule": what the instruction before named."""


@dataclass(frozen=True, slots=True)
class Containing:
    text: Payload


@dataclass(frozen=True, slots=True)
class SubrulesOf:
    parent: RuleRef


@dataclass(frozen=True, slots=True)
class WholeRuleset:
    pass


RuleRef = Named | Previous | Containing | SubrulesOf | WholeRuleset


@dataclass(frozen=True, slots=True)
class Scope:
    """The rules that an instruction works in: each in turn, or with `deep` as one text."""

    rules: tuple[RuleRef, ...]
    deep: bool = False
    excluding: tuple[RuleRef, ...] = ()
    throughout: bool = False  # so that a quotation means its every match
    titles: bool | None = None  # whether headings count too, where the sentence says


Unit = Literal["paragraph", "sentence", "item", "line", "list", "table", "row", "column", "word"]


@dataclass(frozen=True, slots=True)
class Quote:
    """These words. `which` counts from 1, or back from -1; None demands a single match."""

    text: Payload
    which: int | Literal["all"] | None = None
    unit: Unit | None = None
    is_bare: bool = False  # no noun says that it is text, so it may be a title
    count: int | None = None  # how many matches the sentence says there are


@dataclass(frozen=True, slots=True)
class Counted:
    """The `first` to `last` of a unit; with neither, the only one."""

    unit: Unit
    first: int | None = None
    last: int | None = None


@dataclass(frozen=True, slots=True)
class Numbered:
    """The unit whose marker shows this label, or else that stands at this position."""

    unit: Unit
    label: str


@dataclass(frozen=True, slots=True)
class Matching:
    """The unit that begins with, ends with, contains or is called some words."""

    unit: Unit
    how: Literal["begins", "ends", "contains", "called"]
    texts: tuple[Payload, ...]
    which: int | Literal["all"] | None = None


@dataclass(frozen=True, slots=True)
class Run:
    """From one part through another. None is the start or the end of the text."""

    first: Part | None
    last: Part | None


@dataclass(frozen=True, slots=True)
class Several:
    parts: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Beside:
    """The point just before or after a part, for a run that leaves the part out."""

    edge: Literal["before", "after"]
    part: Part


Part = Quote | Counted | Numbered | Matching | Run | Several | Beside


@dataclass(frozen=True, slots=True)
class Place:
    """Parts narrow one another, outermost first. With no scope, the context gives it."""

    scope: Scope | None = None
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, *rules: RuleRef) -> Place:
        return cls(Scope(rules))

    def within(self, outer: Place) -> Place:
        if self.scope and self.scope != Scope((Previous(),)):
            return self
        if self.scope:
            return Place(outer.scope or self.scope, self.parts)
        return Place(outer.scope, outer.parts + self.parts)


Edge = Literal["start", "end", "before", "after"]


@dataclass(frozen=True, slots=True)
class Position:
    edge: Edge
    place: Place = Place()
    followed_by: Place | None = None  # the second half of "between … and …"


@dataclass(frozen=True, slots=True)
class RulePosition:
    edge: Edge
    rule: RuleRef
    followed_by: RuleRef | None = None  # the second half of "between … and …"


@dataclass(frozen=True, slots=True)
class IdRange:
    first: Expression
    last: Expression


@dataclass(frozen=True, slots=True)
class Existing:
    """The spaces that exist, of a type and in a range where those are given."""

    type: Name | None = None
    ids: IdRange | None = None
    excluding: tuple[Expression | IdRange, ...] = ()


Spaces = tuple[Expression | IdRange, ...] | Existing
