"""Every order in which two jobs and a person can act on the model wiki.

A job is the product's own code. It is run from its start on the answers that it has had so far,
until it makes a further request. That request may wait any length of time, which is a late save.
Two jobs are in one state if they are at the same line, have started as many records, know the
same pages and ask the same. They differ only in the tries that they have left.
"""

import traceback
from functools import cache
from itertools import count
from typing import NamedTuple
from unittest.mock import patch

from tests.support.model import ModelStore, Read
from wikicompile.diagnostics import Failure
from wikicompile.render.templates import Templates
from wikicompile.workflow import compiler, journal, log
from wikicompile.workflow.journal import steps
from wikicompile.workflow.session import Session

TEMPLATES = Templates()
# Each late save can spoil the next attempt, so the search stops at this many, as if by a kill.
MOST_WITHDRAWALS = 2


class _Waiting(BaseException):
    pass


class _State(NamedTuple):
    request: tuple
    lines: tuple
    records: int
    known: tuple


def run_job(folder, name, job, ask):
    """Returns its failure, or its state where `ask` has no answer. Its ids and times are fixed."""
    ids, store = count(), ModelStore(ask)
    with (
        patch.object(journal.secrets, "token_hex", lambda _: f"{name}{next(ids):07}"),
        patch.object(journal, "now", _noon),
        patch.object(steps, "now", _noon),
        patch.object(compiler, "Templates", lambda _: TEMPLATES),
    ):
        try:
            job(Session(folder, store=store))
        except Failure as failure:
            return failure
        except _Waiting as waiting:
            (request,) = waiting.args
            lines = tuple(
                (f.f_code.co_name, n) for f, n in traceback.walk_tb(waiting.__traceback__)
            )
            is_forgotten = request == Read() and "commit" not in dict(lines)
            return _State(
                request, lines, next(ids), () if is_forgotten else (*store.known.values(),)
            )
    return None


@cache
def _noon():
    return log.now()


def _withdrawals(world):
    return (world.text("log") or "").count('"state": "withdraw')


def alone(folder, job, world, name="f"):
    """The world after the job has run with nobody else about, and its failure."""

    def ask(request):
        nonlocal world
        world, answer = request.on(world)
        return answer

    failure = run_job(folder, name, job, ask)
    return world, failure


def worlds(folder, start, jobs, deeds):
    """Each that can be reached, with how many of the person's deeds are in it.

    That includes each in which jobs are under way, and so each that killing them can leave.
    """

    told = {}  # for each job and state, the first answers that led to it

    def state_after(index, answers):
        given = iter(answers)

        def ask(request):
            for answer in given:
                return answer
            raise _Waiting(request)

        state = run_job(folder, "ab"[index], jobs[index], ask)
        if not isinstance(state, _State):
            return None
        told.setdefault((index, state), answers)
        return state

    @cache
    def answered(index, state, answer):
        return state_after(index, (*told[index, state], answer))

    def moves(world, states, done):
        for index, state in enumerate(states):
            if state:
                after, answer = state.request.on(world)
                state = answered(index, state, answer)
                yield after, (*states[:index], state, *states[index + 1 :]), done
        if done < len(deeds) and (after := deeds[done](world)) not in (None, world):
            yield after, states, done + 1

    seen = {first := (start, tuple(state_after(index, ()) for index in range(len(jobs))), 0)}
    waiting = [first]
    while waiting:
        for state in moves(*waiting.pop()):
            if state not in seen:
                seen.add(state)
                waiting += [state] * (_withdrawals(state[0]) < MOST_WITHDRAWALS)
    return {(world, done) for world, _, done in seen}, len(seen)
