"""The model-written cases in tests/cases, compared byte for byte."""

from operator import attrgetter

import pytest

from tests.case_files import APPLIED, BLOCKED, CASES


@pytest.mark.parametrize("case", APPLIED, ids=attrgetter("name"))
def test_gives_the_expected_pages(case):
    result = case.enact()
    assert [each for each in result.diagnostics if each.severity == "error"] == []
    assert (result.ruleset, result.gamestate) == case.expected


@pytest.mark.parametrize("case", BLOCKED, ids=attrgetter("name"))
def test_blocks_and_changes_nothing(case):
    """The reason that a case gives starts with the code of its first diagnostic."""
    result = case.enact()
    assert not result.ok
    assert (result.ruleset, result.gamestate) == case.pages
    assert result.diagnostics[0].code == case.fields["expect blocked"].partition(":")[0]


def test_no_two_cases_share_a_name():
    assert len({case.name for case in CASES}) == len(CASES)
