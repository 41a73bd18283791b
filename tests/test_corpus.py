"""Real proposals. They belong to their authors, so they are read from beside the checkout."""

import json
import re
from pathlib import Path

import pytest

import wikicompile

SHARED = Path(__file__).parent.parent.parent / "shared"

pytestmark = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the real proposals are not beside the checkout, in ../shared"
)

# Where the Rulekeepor's record is not what the proposal says.
DEPARTURES = {
    "agora-8250": "keeps a paragraph that the proposal replaces",
    "agora-8899": "drops two commas that stand outside the quotations",
    "agora-9009": "ends a sentence with two full stops",
    "agora-9074": "joins two words, where a splice leaves one space",
    "agora-9282": "drops a full stop that stands outside the quotation",
}


def rules(page):
    """Titles and words, without what the Rulekeepor chose: numbers, order and line breaks."""
    _, *pieces = re.split(r"(?m)^=+ *(?:\d+\. )?(.*?) *=+$", page)
    return sorted(zip(pieces[::2], map(str.split, pieces[1::2]), strict=True))


@pytest.fixture(scope="module")
def agora():
    verdicts = {}
    with (SHARED / "corpus" / "agora.jsonl").open(encoding="utf-8") as lines:
        for entry in map(json.loads, lines):
            result = wikicompile.enact([entry["proposal"]], ruleset=entry["ruleset"])
            if result.ok:
                is_right = "expect blocked" not in entry and rules(result.ruleset) == rules(
                    entry.get("expect ruleset", entry["ruleset"])
                )
                verdicts[entry["name"]] = "exact" if is_right else "differs"
            else:
                assert result.ruleset == entry["ruleset"]
                verdicts[entry["name"]] = "exact" if "expect blocked" in entry else "blocked"
    return verdicts


def test_agora_differs_only_where_the_record_departs_from_the_proposal(agora):
    assert {name for name, verdict in agora.items() if verdict == "differs"} == set(DEPARTURES)


def test_each_agora_proposal_keeps_its_verdict(agora):
    lines = (Path(__file__).parent / "agora-verdicts.txt").read_text(encoding="utf-8").splitlines()
    assert agora == dict(line.split() for line in lines if not line.startswith("#"))


def cycle15(name):
    return (SHARED / "cycle15" / f"{name}.wiki").read_text(encoding="utf-8")


def enact_cycle15(*names):
    pages = {"ruleset": cycle15("ruleset"), "gamestate": cycle15("gamestate")}
    result = wikicompile.enact(list(map(cycle15, names)), **pages)
    assert result.diagnostics == []
    return result


@pytest.fixture(scope="module")
def before():
    return enact_cycle15()


@pytest.fixture(scope="module")
def after():
    return enact_cycle15("hell", "skill-upgrades")


def paths(page):
    found, lineage = [], {}
    for marks, title in re.findall(r"(?m)^(=+) *(.*?) *\1$", page):
        lineage = {level: name for level, name in lineage.items() if level < len(marks)}
        lineage[len(marks)] = title
        found.append("/".join(lineage.values()))
    return found


def test_thirteen_rules_are_created_in_their_places(before, after):
    types = ["Hell Portal", "Deal with the Devil", "EXP", "Thorns", "Molten Coals", "Caltrops"]
    assert [path for path in paths(after.ruleset) if path not in paths(before.ruleset)] == [
        "Players/Hearts",
        "Players/Hearts/Death",
        "Players/Level",
        "Players/Attributes",
        "Players/Attributes/Traits",
        *(f"Board/Spaces/{name}" for name in types),
        "Board/Hell",
        "Curse",
    ]


def test_the_hazards_gain_three(after):
    assert "* Thin Ice\n* Thorns\n* Molten Coals\n* Caltrops\n" in after.ruleset


def test_every_old_line_of_the_ruleset_stays_in_order(before, after):
    remaining = iter(after.ruleset.split("\n"))
    assert all(line in remaining for line in before.ruleset.split("\n"))


def test_the_board_gains_ten_linked_loops_and_a_way_out(before, after):
    ids = [666000 + 100 * circle + step for circle in range(10) for step in range(10)]
    loops = {(id, id - 9 if id % 10 == 9 else id + 1) for id in ids}
    descents = {(id, id + 100 if id < 666900 else 667000) for id in ids}
    assert (len(before.board), len(before.board.edges)) == (121, 128)
    assert (len(after.board), len(after.board.edges)) == (222, 328)
    assert set(after.board.edges) == set(before.board.edges) | loops | descents


def test_spaces_get_their_types(after):
    types = dict(after.board.nodes(data="type"))
    assert types[667000] == "Deal with the Devil"
    assert list(types.values()).count("EXP") == 9


def test_the_spec_has_the_tables(after):
    spec = after.spec.to_dict()
    sizes = [len(spec[kind]) for kind in ("attributes", "traits", "categories", "board")]
    assert sizes == [5, 3, 2, 222]


def test_the_todo_list_and_the_link_are_commentary(after):
    remarks = " ".join(entry.text for entry in after.ledger if entry.status == "commentary")
    assert "=== Todo ===" in remarks
    assert "https://" in remarks


def test_a_second_run_gives_the_same_bytes(after):
    again = enact_cycle15("hell", "skill-upgrades")
    assert (again.ruleset, again.gamestate) == (after.ruleset, after.gamestate)


@pytest.mark.parametrize(
    "wording", ["create A New subrule", "CREATE A NEW SUBRULE", "create a new subrule"]
)
def test_the_letter_case_of_an_instruction_does_not_matter(after, wording):
    pages = {"ruleset": cycle15("ruleset"), "gamestate": cycle15("gamestate")}
    proposals = [
        cycle15(name).replace("Create a new subrule", wording)
        for name in ("hell", "skill-upgrades")
    ]
    result = wikicompile.enact(proposals, **pages)
    assert (result.ruleset, result.gamestate) == (after.ruleset, after.gamestate)
