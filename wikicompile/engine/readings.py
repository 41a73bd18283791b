"""Where words have several readings, the pages choose: or the sentence blocks.

A reading that names something the pages lack is not the one that was meant. If those that are
left do not all give the same pages, nothing is guessed.
"""

from collections.abc import Callable

from wikicompile.diagnostics import Refusal
from wikicompile.engine.find.lookup import Missing
from wikicompile.engine.run import Run
from wikicompile.language.wording import listed
from wikicompile.proposal.syntax.instructions import Steps

Trial = Callable[[Steps], tuple[str, ...]]  # runs some steps on scratch traces, for their notes


def the_reading(run: Run, readings: tuple[Steps, ...], trial: Trial) -> Steps:
    viable: list[Steps] = []
    refusals: list[Refusal] = []
    for steps in readings:
        take_back = run.checkpoint()
        try:
            trial(steps)
            viable.append(steps)
        except Refusal as refusal:
            refusals.append(refusal)
        finally:
            take_back()
    if obstacle := next((each for each in refusals if not isinstance(each, Missing)), None):
        raise obstacle
    if not viable:
        raise max(refusals, key=_how_far)
    if viable[1:]:
        _refuse_if_they_differ(run, viable, trial)
    return viable[0]


def _how_far(refusal: Refusal) -> tuple[bool, bool, bool]:
    """The reading that came nearest to working explains most."""
    named = isinstance(refusal, Missing) and bool(refusal.subject)
    return named, bool(refusal.near_misses), refusal.diagnostic.code != "missing-rule"


def _refuse_if_they_differ(run: Run, readings: list[Steps], trial: Trial) -> None:
    results: dict[tuple[str, str | None], str] = {}
    for steps in readings:
        take_back = run.checkpoint()
        notes = trial(steps)
        pages = run.ruleset.page(), run.gamestate.page()
        run.spend(len(pages[0]) // 2000)
        results.setdefault(pages, listed(notes, 3) or "changed nothing")
        take_back()
    if len(results) > 1:
        one, other, *_ = results.values()
        message = f"this can be read in two ways. In one it has {one}; in the other it has {other}"
        raise Refusal(
            "ambiguous", message, "Say what kind of thing each name is, one change to a sentence."
        )
