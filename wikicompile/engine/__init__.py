"""Instructions and a game in, the new game and a ledger out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from wikicompile.diagnostics import Diagnostic
from wikicompile.engine.edits import numbering, types
from wikicompile.engine.guards.pages import discrepancy
from wikicompile.engine.interpreter import Interpreter
from wikicompile.engine.ledger import Outcome, Pages, accounting
from wikicompile.engine.rulings import Ruling, Rulings
from wikicompile.engine.run import Run
from wikicompile.game import Game
from wikicompile.language.wording import quoted
from wikicompile.proposal.syntax.instructions import Proposal
from wikicompile.spec.definitions import Definitions
from wikicompile.wikitext.inline import name_key


class Enactment(NamedTuple):
    """`game` and `pages` are as the proposals before the first blocked one left them."""

    game: Game
    pages: Pages
    outcomes: list[Outcome]

    @property
    def ok(self) -> bool:
        return all(outcome.state != "blocked" for outcome in self.outcomes)


def enact(
    proposals: Sequence[Proposal],
    pages: Pages,
    blank_gamestate: Callable[[], str],
    rulings: Iterable[Ruling] = (),
    logged: Mapping[str, str | None] | None = None,
    *,
    stepwise: bool = False,
    again: bool = False,
) -> Enactment:
    """Applies proposals up to the first that is blocked.

    `logged` has the names of those enacted before, with their digests where known.
    `stepwise` keeps and checks the pages after each proposal, and not only after the last.
    `again` lets a text that has been applied be applied under another name.
    """
    rulings = list(rulings)
    game = Game(*pages, blank_gamestate)
    definitions, book = Definitions(game.ruleset), Rulings(rulings)
    enacted = {name_key(name): digest for name, digest in (logged or {}).items()}
    names = {digest: name for name, digest in (logged or {}).items()}
    outcomes: list[Outcome] = []
    latest, checked = pages, game.ruleset.checkpoint()
    for proposal in proposals:
        run = Run(game, definitions)
        take_back = run.checkpoint()
        twin = None if again else names.get(proposal.digest)
        outcome = _repetition(proposal, enacted, twin) or _apply(proposal, run, book, enacted)
        if outcome.state == "blocked":
            take_back()
        if stepwise or outcome.state == "blocked" or len(outcomes) + 1 == len(proposals):
            written = Pages(game.ruleset.page(), game.gamestate.page())
            edited = game.ruleset.changed_since(checked)
            named = (was.whole for rule, was in edited.items() if was.differs_from(rule))
            if problem := discrepancy(game, latest, written, named):
                if not stepwise and outcomes:  # look again, to learn which proposal is at fault
                    given = proposals, pages, blank_gamestate, rulings, logged
                    return enact(*given, stepwise=True, again=again)
                take_back()
                fault = Diagnostic("self-check", problem, page=proposal.source.name)
                outcome = outcome._replace(state="blocked", diagnostics=(fault,))
            else:
                latest, checked = written, game.ruleset.checkpoint()
        if outcome.state == "blocked":
            return Enactment(game, latest, [*outcomes, outcome])
        if proposal.name:
            enacted[name_key(proposal.name)] = proposal.digest
            names.setdefault(proposal.digest, proposal.name)
        is_current = stepwise or len(outcomes) + 1 == len(proposals)
        outcomes.append(outcome._replace(pages=latest) if is_current else outcome)
    return Enactment(game, latest, outcomes)


def _repetition(
    proposal: Proposal, enacted: Mapping[str, str | None], twin: str | None
) -> Outcome | None:
    """`twin` is the name under which its text has been applied, if it has."""
    key, page = name_key(proposal.name or ""), proposal.source.name
    name = quoted(proposal.name or page)
    if key in enacted and enacted[key] in (proposal.digest, None):
        note = Diagnostic("already-applied", f"{name} has been applied already", "", "note", page)
        return Outcome(proposal, "repeated", diagnostics=(note,))
    if key in enacted:
        message = f"a proposal called {name} has been applied, with other text"
        fault = Diagnostic(
            "name-taken", message, "Give this one another name, or undo that one first."
        )
    elif twin:
        message = f"the same text has been applied as {quoted(twin)}"
        fault = Diagnostic("same-text", message, "If it is meant twice, apply it with --again.")
    else:
        return None
    return Outcome(proposal, "blocked", diagnostics=(fault._replace(page=page),))


def _apply(
    proposal: Proposal, run: Run, rulings: Rulings, enacted: Mapping[str, str | None]
) -> Outcome:
    interpreter = Interpreter(run, proposal, rulings, enacted)
    interpreter.run()
    rolls = types.settle(run)
    numbering.refuse_upset_lists(run)
    interpreter.trace_causes()
    entries = accounting.ledger(proposal, interpreter.traces)
    if faults := tuple(entry.diagnostic for entry in entries if entry.diagnostic):
        lapsed = rulings.lapsed(proposal.name, (entry.text for entry in entries))
        notes = (_lapse(ruling, proposal) for ruling in lapsed)
        return Outcome(proposal, "blocked", entries, (*faults, *notes))
    warnings: tuple[Diagnostic, ...] = ()
    if all(entry.status == "commentary" for entry in entries):
        message = "this proposal holds no instruction"
        warnings = (Diagnostic("no-instruction", message, "", "warning", proposal.source.name),)
    manual = (" ".join(entry.text.split()) for entry in entries if entry.status == "manual")
    todos, created, consulted = (
        (*manual, *rolls),
        frozenset(run.creations),
        frozenset(run.consulted),
    )
    return Outcome(proposal, "applied", entries, warnings, todos, created, consulted)


def _lapse(ruling: Ruling, proposal: Proposal) -> Diagnostic:
    message = f"the ruling on {quoted(ruling.sentence)} fits no sentence of this proposal"
    hint = "A ruling lapses when its sentence changes."
    return Diagnostic("lapsed-ruling", message, hint, "note", proposal.source.name)
