"""The state that one proposal's instructions share."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from wikicompile import limits
from wikicompile.diagnostics import Refusal
from wikicompile.engine.find.lookup import Missing
from wikicompile.engine.rulings import Ruling
from wikicompile.game import Game
from wikicompile.game.board import Space
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import ranges
from wikicompile.proposal.resolve import Mentions
from wikicompile.proposal.syntax.places import Echo, Name, Part, Payload, Wording
from wikicompile.spec.definitions import Definitions
from wikicompile.wikitext.splice import Splice


class Area(NamedTuple):
    """A place whose rules have been found. Each group of rules is searched as one text."""

    groups: list[list[Rule]]
    parts: tuple[Part, ...] = ()
    section: Rule | None = None  # the top of a group that takes in subrules
    throughout: bool = False
    titles: bool | None = None

    @property
    def rules(self) -> list[Rule]:
        return [rule for group in self.groups for rule in group]


@dataclass(eq=False)
class Trace:
    """What one sentence has done, over all the turns of the loops around it."""

    was_run: bool = False
    had_effect: bool = False
    refusal: Refusal | None = None
    waits_on: int | None = None  # where the blocked sentence starts from which its refusal follows
    ruling: Ruling | None = None
    condition: Name | None = None  # the one that the game could not decide
    remarks: dict[str, None] = field(default_factory=dict)
    spaces: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))

    @property
    def notes(self) -> tuple[str, ...]:
        return *self.remarks, *(f"{label} {ranges(ids)}" for label, ids in self.spaces.items())


class Typing(NamedTuple):
    """A type need not be defined until the proposal ends."""

    ids: list[int]
    name: Name
    trace: Trace


class Revision(NamedTuple):
    """One change to a rule's text. With no splices, the text was written anew."""

    rule: Rule
    before: str
    splices: tuple[Splice, ...] | None
    trace: Trace


class Pace(NamedTuple):
    """`revisions` and `board` are as they were when the paced steps began."""

    kind: Literal["in order", "at once", "as one"] | None = None
    revisions: int = 0
    board: dict[int, Space] | None = None


class Run:
    def __init__(self, game: Game, definitions: Definitions) -> None:
        self.ruleset = game.ruleset
        self.gamestate = game.gamestate
        self.board = game.board
        self.definitions = definitions
        self.variables: dict[str, int] = {}
        self.loops = 0
        self.retyped: list[int] = []
        self.retyped_in_loop: set[int] = set()  # by the turns before this one
        self.context: Area | None = None  # under “In rule R”
        self.pace = Pace()
        self.mentions: Mentions[Rule] = Mentions()
        self.revisions: list[Revision] = []
        self.typings: list[Typing] = []
        self.creations: list[int] = []
        self.retitlings: list[tuple[Rule, str, Trace]] = []  # each with the title that it had
        self.repeals: list[tuple[Rule, Trace]] = []
        self.consulted: set[str] = set()  # the proposals on whose enactment a condition turned
        self.trace = Trace()
        self._steps_left = limits.STEPS

    def checkpoint(self) -> Callable[[], None]:
        """Gives the function that takes back all that happens from now on."""
        rules, board = self.ruleset.checkpoint(), self.board.checkpoint()
        gamestate, mentions, variables = (
            self.gamestate.checkpoint(),
            self.mentions,
            dict(self.variables),
        )
        logs: list[list[Any]] = [
            self.revisions,
            self.typings,
            self.creations,
            self.retitlings,
            self.retyped,
            self.repeals,
        ]
        lengths = [len(log) for log in logs]

        def restore() -> None:
            changed = self.ruleset.changed_since(rules)
            self.ruleset.restore(rules)
            for rule in changed:
                (self.definitions.reread if rule.parent else self.definitions.forget)(rule)
            self.board.restore(board)
            self.gamestate.restore(gamestate)
            self.mentions, self.variables = mentions, dict(variables)
            for log, length in zip(logs, lengths, strict=True):
                del log[length:]

        return restore

    @property
    def seen(self) -> dict[int, Space]:
        """The board that instructions look at, which simultaneous ones have not yet changed."""
        return self.board.spaces if self.pace.board is None else self.pace.board

    def text_of(self, wording: Wording) -> Payload:
        if not isinstance(wording, Echo):
            return wording
        text = self.mentions.quoted if wording.of == "quoted" else self.mentions.given
        if text is None:
            raise Missing("missing-text", "no text has been given that this can mean", "Quote it.")
        return text

    @property
    def is_spent(self) -> bool:
        return self._steps_left < 0

    def spend(self, steps: int = 1) -> None:
        self._steps_left -= steps
        if self.is_spent:
            message = f"a proposal may take at most {limits.STEPS:,} steps, counting each space"
            raise Refusal("limit", message, "Check the ranges, or split the proposal.")

    def note(self, remark: str) -> None:
        self.trace.remarks[remark] = None

    def did(self, remark: str) -> None:
        self.trace.had_effect = True
        self.note(remark)

    def did_to_space(self, label: str, id: int) -> None:
        self.trace.had_effect = True
        self.trace.spaces[label].add(id)
