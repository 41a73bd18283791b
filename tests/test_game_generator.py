"""The benchmarks' games are sound, so that what is timed is the work of a real run."""

from benchmarks.games import generate
from wikicompile import enact


def test_the_examples_proposals_apply_to_a_generated_game(example):
    proposals = [
        (example / name).read_text("utf-8") for name in ("hell.wiki", "skill-upgrades.wiki")
    ]
    ruleset, gamestate = generate(3)
    assert (ruleset, gamestate) == generate(3)
    result = enact(proposals, ruleset=ruleset, gamestate=gamestate)
    assert result.diagnostics == []
    assert len(result.spec.board) == 222 + 2 * 200
    assert {node.type for node in result.spec.board} <= {
        each.name for each in [*result.spec.space_types, *result.spec.categories]
    }


def test_the_largest_gamestate_nearly_fills_a_page():
    assert 0.9 < len(generate(100)[1].encode()) / (2 * 1024 * 1024) < 1
