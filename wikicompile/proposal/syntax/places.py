"""How an instruction names a rule, a piece of its text, or some spaces."""

from typing import Literal

from msgspec import Struct

from wikicompile.diagnostics import Span
from wikicompile.language.arithmetic import Expression

Unit = Literal[
    "paragraph", "sentence", "item", "line", "definition", "list", "table", "row", "column", "word"
]
Which = int | Literal["all"] | None  # counts from 1, or back from -1. None demands a single one
Style = Literal["bulleted", "numbered"]
Edge = Literal["start", "end", "before", "after"]


class Name(Struct, frozen=True):
    """A title or a type as the proposal spells it. `span` includes any quotes."""

    text: str
    span: Span


class Payload(Struct, frozen=True):
    """Users' text, without its delimiters."""

    text: str
    span: Span
    is_block: bool = False  # it stood apart from its sentence
    is_bare: bool = False  # it had no delimiters, so it may describe a value and not be one
    ends_clause: bool = False  # so a stop or comma inside its quotes may be the proposal's own
    unit: Unit | None = None  # what the sentence calls it
    count: int | None = None  # of those units, where the sentence says


def is_delimited(words: Name | Payload) -> bool:
    """Whether quotes or other marks stood around them."""
    return words.span.end - words.span.start > len(words.text) + 1


class Echo(Struct, frozen=True):
    """“That text”, which was quoted from a rule, or “the above text”, which was given for one."""

    of: Literal["quoted", "given"]


Wording = Payload | Echo

# Rules


class Named(Struct, frozen=True):
    """A rule by title, number or both. A section's title may lack its last word, “Rules”."""

    title: Name | None = None
    number: Name | None = None
    parent: RuleRef | None = None
    noun: Literal["rule", "subrule", "section"] | None = None  # with none, it may be no rule


class Mentioned(Struct, frozen=True):
    """A rule that the proposal has named before. “context” is the R of “In R,”."""

    by: Literal[
        "it",
        "that rule",
        "that section",
        "that subrule",
        "the new rule",
        "the new subrule",
        "context",
    ]


class Containing(Struct, frozen=True):
    text: Payload


class SubrulesOf(Struct, frozen=True):
    parent: RuleRef


class WholeRuleset(Struct, frozen=True):
    pass


RuleRef = Named | Mentioned | Containing | SubrulesOf | WholeRuleset


class Scope(Struct, frozen=True):
    """The rules that an instruction works in: each in turn, or with `as_one` as one text."""

    rules: tuple[RuleRef, ...]
    deep: bool = False  # with their subrules
    as_one: bool = False
    excluding: tuple[RuleRef, ...] = ()
    throughout: bool = False  # so that a quotation means its every match
    titles: bool | None = None  # whether headings count too, where the sentence says


class RulePosition(Struct, frozen=True):
    edge: Edge
    rule: RuleRef
    followed_by: RuleRef | None = None  # the second half of “between … and …”


# Text


class Quote(Struct, frozen=True):
    text: Payload
    which: Which = None
    unit: Unit | None = None
    count: int | None = None  # how many matches the sentence says there are
    is_mention: bool = False  # “a reference to” the words may take in more than them


class Counted(Struct, frozen=True):
    """The `first` to `last` of a unit; with neither, the only one."""

    unit: Unit
    first: int | None = None
    last: int | None = None
    subject: Name | None = None  # the birds of “the list of birds”
    is_current: bool = False  # counted as the text now is, whatever has shifted
    style: Style | None = None  # of a list


class Numbered(Struct, frozen=True):
    """The unit whose marker shows this label, or else that stands at this position."""

    unit: Unit
    label: str
    is_current: bool = False


class Matching(Struct, frozen=True):
    """The unit that begins with, ends with, contains or is called some words."""

    unit: Unit
    how: Literal["begins", "ends", "contains", "called"]
    texts: tuple[Payload, ...]
    which: Which = None
    kind: Name | None = None  # what the sentence says that it is: “the Rope tool”


class Stretch(Struct, frozen=True):
    """From one part through another. None is the start or the end of the text."""

    first: Part | None
    last: Part | None


class Several(Struct, frozen=True):
    parts: tuple[Part, ...]


class Beside(Struct, frozen=True):
    """The point just before or after a part, for a stretch that leaves the part out."""

    edge: Literal["before", "after"]
    part: Part


class It(Struct, frozen=True):
    """A rule or a part of one. After a verb such as “delete”, quoted words too."""

    may_be_words: bool


Part = Quote | Counted | Numbered | Matching | Stretch | Several | Beside | It | Echo


class Place(Struct, frozen=True):
    """Parts narrow one another, outermost first. With no scope, the context gives it."""

    scope: Scope | None = None
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, *rules: RuleRef) -> Place:
        return cls(Scope(rules))

    @property
    def is_anchored(self) -> bool:
        """Whether it says which rule it is in."""
        return self.scope is not None or any(isinstance(part, It) for part in self.parts[:1])

    def within(self, outer: Place) -> Place:
        return self if self.is_anchored else Place(outer.scope, outer.parts + self.parts)


class Position(Struct, frozen=True):
    edge: Edge
    place: Place = Place()
    followed_by: Place | None = None  # the second half of “between … and …”


# Spaces


class IdRange(Struct, frozen=True):
    first: Expression
    last: Expression


Ids = tuple[Expression | IdRange, ...]


class Existing(Struct, frozen=True):
    """The spaces that exist, of a type and in a range where those are given."""

    type: Name | None = None
    ids: IdRange | None = None
    excluding: Ids = ()


class Those(Struct, frozen=True):
    """“It” or “them”: the spaces last named. With `are_new`, those that the proposal created."""

    is_plural: bool
    are_new: bool = False
    has_noun: bool = False  # “that space”, and not “it”
    is_antecedent: bool = False  # of a clause such as “which succeeds space 1”


Spaces = Ids | Existing | Those
