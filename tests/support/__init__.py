"""What the tests, the benchmark and `make wiki` share."""

import os

import pytest


def unavailable(reason):
    """Skips a test whose program is not installed. In CI that is a failure."""
    if os.environ.get("WIKICOMPILE_NO_SKIPS"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
