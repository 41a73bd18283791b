"""How often the scales err on sentences that they were not trained on."""

import pytest

import wikicompile
from wikicompile.bundled import bundled

SETTINGS = {
    "idea": "Repeal rule Boats.\n[{}]",
    "rider": "Repeal rule Boats.\n({})",
    "aside": "Repeal rule Boats.\n''{}''",
    "prose": "Repeal rule Boats.\nRationale: {}",
    "line": "Append to rule Boats:\n:Boats leak.\n:{}",
}


def rows(name):
    lines = (bundled("scales") / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]


@pytest.mark.parametrize(
    ("name", "missed", "stopped"), [("remarks", 0.04, 0.37), ("lines", 0.08, 0.12)]
)
def test_the_shares_that_are_missed_and_needlessly_stopped(name, missed, stopped):
    errors = {"stop": [], "pass": []}
    for label, setting, text in rows(f"{name}-unseen"):
        result = wikicompile.enact([SETTINGS[setting].format(text)], ruleset="== Boats ==\nRow.\n")
        errors[label].append(result.ok == (label == "stop"))
    print({label: f"{sum(each)} of {len(each)}" for label, each in errors.items()})
    assert sum(errors["stop"]) <= missed * len(errors["stop"])
    assert sum(errors["pass"]) <= stopped * len(errors["pass"])
