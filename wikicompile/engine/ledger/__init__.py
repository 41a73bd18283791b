"""What became of each sentence, and of each proposal."""

from typing import Literal, NamedTuple

from wikicompile.diagnostics import Diagnostic, Span
from wikicompile.engine.rulings import Ruling
from wikicompile.proposal.syntax.instructions import Proposal

Status = Literal["applied", "commentary", "void", "manual", "blocked"]


class Entry(NamedTuple):
    """One sentence, with its payloads. A blocked one with no diagnostic waits on another."""

    proposal: str
    line: int
    span: Span
    text: str
    status: Status
    notes: tuple[str, ...] = ()
    ruling: Ruling | None = None
    diagnostic: Diagnostic | None = None
    near_misses: tuple[str, ...] = ()  # whole sentences, any of which can be a ruling
    condition: str | None = None  # the words that the keeper is asked to judge


class Pages(NamedTuple):
    ruleset: str
    gamestate: str | None


class Outcome(NamedTuple):
    proposal: Proposal
    state: Literal["applied", "blocked", "repeated"]
    ledger: tuple[Entry, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    todos: tuple[str, ...] = ()
    created: frozenset[int] = frozenset()
    consulted: frozenset[str] = frozenset()  # the proposals on whose enactment it depends
    pages: Pages | None = None  # as this proposal left them, where that was asked for

    @property
    def name(self) -> str:
        return self.proposal.name or self.proposal.source.name

    @property
    def voids(self) -> str:
        """Why each void sentence is so."""
        return "\n".join(n for entry in self.ledger if entry.status == "void" for n in entry.notes)

    @property
    def rulings(self) -> list[Ruling]:
        return list(dict.fromkeys(entry.ruling for entry in self.ledger if entry.ruling))
