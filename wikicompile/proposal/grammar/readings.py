"""Several readings of the same words, kept together for the pages to decide between."""

from collections.abc import Iterator

from wikicompile.language.grammar import Readings
from wikicompile.proposal.syntax.instructions import (
    Body,
    Doubt,
    Either,
    Governor,
    Instruction,
    Steps,
)


def packed(readings: Readings[Steps]) -> Readings[Steps]:
    """One for each stretch of words, so that two clauses' readings do not multiply."""
    if len(readings) < 2:
        return readings
    by_end: dict[int, dict[Steps, None]] = {}
    for steps, end in readings:
        match steps:
            case (Either(each),):
                by_end.setdefault(end, {}).update(dict.fromkeys(each))
            case _:
                by_end.setdefault(end, {})[steps] = None
    return [
        ((Either(tuple(each)),) if len(each) > 1 else next(iter(each)), end)
        for end, each in by_end.items()
    ]


def likeliest(readings: Readings[Steps]) -> Readings[Steps]:
    """Lines that read as instructions are no payload, and lines that do not are no body."""
    if len(readings) < 2:
        return readings
    bodies = [body_of(steps) for steps, _ in readings]
    has_orders = [bool(body and any(each.steps for each in body.statements)) for body in bodies]
    doubts = [isinstance(last_step(steps), Doubt) for steps, _ in readings]
    definite = {
        end
        for (_, end), body, doubt in zip(readings, bodies, doubts, strict=True)
        if not (body or doubt)
    }
    last_payload = max(
        (end for (_, end), body in zip(readings, bodies, strict=True) if not body), default=0
    )
    return [
        (steps, end)
        for (steps, end), body, orders, doubt in zip(
            readings, bodies, has_orders, doubts, strict=True
        )
        if not (doubt and (end in definite or any(has_orders)))
        and not (body and (end in definite or (not orders and last_payload >= end)))
    ]


def first_step(steps: Steps) -> Instruction:
    return first_step(steps[0].readings[0]) if isinstance(steps[0], Either) else steps[0]


def last_step(steps: Steps) -> Instruction:
    return last_step(steps[-1].readings[0]) if isinstance(steps[-1], Either) else steps[-1]


def innermost(steps: Steps) -> Iterator[Instruction]:
    """The last step, the last step under that, and so on."""
    yield (last := last_step(steps))
    if isinstance(last, Governor) and last.steps:
        yield from innermost(last.steps)


def body_of(steps: Steps) -> Body | None:
    *_, last = innermost(steps)
    return last if isinstance(last, Body) else None
