"""Standard output and error that cannot be written."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def start(game, *arguments, **streams):
    command = [sys.executable, "-m", "wikicompile", "-C", game.folder, *arguments]
    return subprocess.run(command, text=True, **{"stderr": subprocess.PIPE} | streams)


@pytest.fixture
def full():
    with Path("/dev/full").open("w") as device:
        yield device


@pytest.mark.parametrize(
    "arguments", ["plan Hell", "plan Hell --json", "plan Nothing --json", "apply Hell -y", "--help"]
)
def test_a_full_standard_output(game, full, arguments):
    before = game.state
    done = start(game, *arguments.split(), stdout=full)
    assert done.returncode == 2
    assert done.stderr.startswith("error[file]: cannot write standard output: No space left")
    assert done.stderr.count("\n") == 2
    assert game.state == before


def test_with_both_full_the_status_tells(game, full):
    assert start(game, "plan", "Hell", stdout=full, stderr=full).returncode == 2


def test_a_reader_that_has_left_is_no_error(game):
    reading, writing = os.pipe()
    os.close(reading)
    done = start(game, "plan", "Hell", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "")
