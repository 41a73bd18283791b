"""Input past a limit is refused, by a process that may not take more than 1 GB."""

import json
import resource
import subprocess
import sys

import pytest

from wikicompile import limits

LOOP = "For {} from 1 to 90000:"
PAST = {
    "a billion spaces": "Create spaces 1 through 1000000000.",
    "a billion edges": "Make a loop from 1 to 1000000000.",
    "nested loops": f"{LOOP.format('X')}\n* {LOOP.format('Y')}\n** Let Z = X + Y.",
    "5,000 digits": f"Create space {'9' * 5000}.",
    "repeated squaring": "Let X = 9.\nFor Y from 1 to 99:\n* Let X = X * X.",
    "deep brackets": f"Let X = {'(' * 5000}1{')' * 5000}.",
    "deep bullets": "\n".join(f"{'*' * depth} If 1 = 1:" for depth in range(1, 300)),
    "deep places": f"Delete {'the paragraph of ' * 2000}Players.",
    "deep parents": f"Repeal {'the subrule Spaces from ' * 2000}Board.",
    "deep appositions": f"Repeal {'Spaces, the subrule of ' * 2000}Board.",
    "deep contexts": f"Remove {'from Players ' * 2000}the last sentence.",
    "a long proposal": "[A remark.]\n" * limits.PROPOSAL_BYTES,
}


def plan(game, proposal):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    path = game.proposal("Large", proposal)
    command = [sys.executable, "-m", "wikicompile", "-C", game.folder, "plan", path, "--json"]
    done = subprocess.run(command, capture_output=True, preexec_fn=cap, timeout=60)
    return done.returncode, [each["code"] for each in json.loads(done.stdout)["diagnostics"]]


@pytest.mark.parametrize("name", PAST)
def test_a_proposal_past_a_limit_blocks(game, name):
    status, codes = plan(game, PAST[name])
    assert status == 1
    assert "limit" in codes


def test_unclosed_templates_block(game):
    assert plan(game, f'Append "{"{{a|" * 8192}" to Players.')[0] == 1


def test_thousands_of_faults_on_one_line_are_all_reported(game):
    assert plan(game, "Sing aloud. " * 10_000) == (1, ["unread"] * 10_000)


def test_a_page_past_its_limit_is_refused(game):
    game.save("ruleset", "a" * (limits.PAGE_BYTES + 1))
    assert plan(game, "Create space 5000.")[1] == ["limit"]
