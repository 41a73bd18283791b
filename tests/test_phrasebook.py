"""Each example in docs/phrasebook.md does what the page says, and nothing else.

A result is a list of claims, separated by semicolons. Text is compared byte for byte, and the
board space by space and edge by edge.
"""

import re
from pathlib import Path
from typing import NamedTuple

import pytest

from wikicompile import enact

PAGE = (Path(__file__).parent.parent / "docs" / "phrasebook.md").read_text(encoding="utf-8")
RULESET, GAMESTATE = re.findall(r"(?s)```wikitext\n(.*?)```", PAGE)
ENACTED = re.findall(r"the log has one proposal, (\w+)\.", PAGE)
BOARD_HEADING = "== Board ==\n"


class Example(NamedTuple):
    proposal: str
    result: str
    discord: bool = False


def table_examples():
    for rows in re.findall(r"(?m)^\| write \| result \|.*\n.*\n((?:\|.*\n)+)", PAGE):
        for row in rows.splitlines():
            write, result, *_ = (cell.replace(r"\|", "|") for cell in row[2:-2].split(" | "))
            yield Example(write[1:-1].replace("`<br>`", "\n"), result)


def fenced_examples():
    pattern = r"(?ms)^(`{3,})(proposal|discord)\n(.*?)^\1\n\nResult: ([^\n]*)"
    for _, language, proposal, result in re.findall(pattern, PAGE):
        yield Example(proposal, result, language == "discord")


EXAMPLES = [*table_examples(), *fenced_examples()]


def read_gamestate(page):
    """The text above the board, each space's type and notes, and the edges."""
    rest, _, table = page.partition(BOARD_HEADING)
    spaces, edges = {}, set()
    for row in re.findall(r"(?m)^\| ?(-?\d.*)", table):
        id, type, successors, notes = (cell.strip() for cell in row.split("||"))
        spaces[id] = type if notes == "-" else f"{type} ({notes})"
        edges |= {f"{id}→{to}" for to in re.findall(r"-?\d+", successors)}
    return rest, spaces, edges


def replaced(texts, old, new):
    old, new = (text.replace("¶", "\n\n").replace("⏎", "\n") for text in (old, new))
    assert sum(text.count(old) for text in texts) == 1, f"{old!r} does not say where"
    return [text.replace(old, new) for text in texts]


def game_after(claims):
    rest, spaces, edges = read_gamestate(GAMESTATE)
    texts = [RULESET, rest]
    for claim in claims:
        if match := re.fullmatch(r"`(.*)` becomes `(.*)`", claim):
            texts = replaced(texts, match[1], match[2])
        elif match := re.fullmatch(r"`(.*)` follows `(.*)`", claim):
            texts = replaced(texts, match[2], match[2] + match[1])
        elif match := re.fullmatch(r"`(.*)` goes", claim):
            texts = replaced(texts, match[1], "")
        elif match := re.fullmatch(r"(-?\d+) is (.*)", claim):
            spaces[match[1]] = match[2]
        elif match := re.fullmatch(r"removes space (-?\d+)", claim):
            del spaces[match[1]]
        elif match := re.fullmatch(r"(adds|removes) (.*)", claim):
            for edge in match[2].split(", "):
                assert (edge in edges) == (match[1] == "removes")
                edges ^= {edge}
        else:
            assert claim in ("void", "commentary"), f"{claim!r} is no claim"
    return *texts, spaces, edges


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.proposal[:60])
def test_the_example_has_its_result(example):
    result = enact(
        [example.proposal],
        ruleset=RULESET,
        gamestate=GAMESTATE,
        enacted=ENACTED,
        discord=example.discord,
    )
    errors = [each for each in result.diagnostics if each.severity == "error"]
    if blocks := re.fullmatch(r"blocks: `(.*)`", example.result):
        assert [error.code for error in errors] == [blocks[1]]
        assert (result.ruleset, result.gamestate) == (RULESET, GAMESTATE)
        return
    assert errors == []
    claims = example.result.split("; ")
    assert (result.ruleset, *read_gamestate(result.gamestate)) == game_after(claims)
    assert bool(result.todos) == ("Pseudo-type: ?" in example.result)
    statuses = {entry.status for entry in result.ledger}
    if claims in (["void"], ["commentary"]):
        assert statuses == set(claims)
        assert result.gamestate == GAMESTATE
    elif "void" in claims:
        assert statuses == {"void", "applied"}


def test_no_example_is_left_out():
    prose = re.sub(r"(?s)```wikitext\n.*?```", "", PAGE)
    assert len(list(table_examples())) == len(re.findall(r"(?m)^\| (?!write |--- )", prose)) > 0
    assert len(list(fenced_examples())) == len(re.findall(r"(?m)^`{3,}\w", prose)) > 0
