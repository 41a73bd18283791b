"""The state that one proposal's instructions share."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from wikicompile import limits
from wikicompile.diagnostics import Refusal
from wikicompile.engine.rulings import Ruling
from wikicompile.game import Game
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import ranges
from wikicompile.proposal.places import Name, Part, RuleRef
from wikicompile.spec.definitions import Definitions


class Area(NamedTuple):
    """A place whose rules have been found. Each group of rules is searched as one text."""

    groups: list[list[Rule]]
    parts: tuple[Part, ...] = ()
    section: Rule | None = None  # the top of a group that takes in subrules
    throughout: bool = False
    titles: bool | None = None


@dataclass(eq=False)
class Trace:
    """What one sentence has done, over all the turns of the loops around it."""

    was_run: bool = False
    had_effect: bool = False
    refusal: Refusal | None = None
    ruling: Ruling | None = None
    condition: Name | None = None  # the one that the game could not decide
    remarks: dict[str, None] = field(default_factory=dict)
    spaces: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))

    @property
    def notes(self) -> tuple[str, ...]:
        return *self.remarks, *(f"{label} {ranges(ids)}" for label, ids in self.spaces.items())


class Typing(NamedTuple):
    name: Name
    trace: Trace


class Run:
    def __init__(self, game: Game, definitions: Definitions) -> None:
        self.ruleset = game.ruleset
        self.gamestate = game.gamestate
        self.board = game.board
        self.definitions = definitions
        self.variables: dict[str, int] = {}
        self.loops = 0
        self.context: Area | None = None  # under "In rule R"
        self.previous: list[Rule] | RuleRef | None = None  # what "it" means
        self.newest_subrule: Rule | None = None
        self.typed: dict[int, Typing] = {}  # a type need not be defined until the proposal ends
        self.created: set[int] = set()
        self.consulted: set[str] = set()  # the proposals on whose enactment a condition turned
        self.trace = Trace()
        self._steps_left = limits.STEPS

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
