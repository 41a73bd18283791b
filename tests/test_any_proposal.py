"""Properties that hold for every proposal: nothing unread gets through, and nothing crashes."""

import random
import re

import pytest

import wikicompile
from tests.case_files import APPLIED, CASES

UNKNOWN_CLAUSES = [
    "unless the moon is full",
    "for the next three phases",
    "and give everyone a pony",
    "except on weekends",
    "but only for new players",
    "as soon as the Judge agrees",
    "(only while it rains)",
    "or something to that effect",
    "with the consent of the Mayor",
    "until further notice",
    "and tell the Mayor",
    "where that makes sense",
    "twice",
]
SHARDS = [
    *"\"“”'{}[]()<>|*#:=.,;-\n \t\r\x00\x01\ud800−…",
    *"{{ }} {| |} |- <!-- --> ''' ``` <blockquote> </blockquote> <nowiki> == ** ~~~~".split(),
    *" if | for each | and | not | all | it | rule | 0 | -1 | 99999999999999999999 ".split("|"),
]


def sentences_that_took_effect(case):
    return [entry for entry in case.enact().ledger if entry.status == "applied"]


@pytest.mark.parametrize("clause", UNKNOWN_CLAUSES)
def test_an_unknown_clause_blocks_any_instruction(clause):
    draw, tried = random.Random(clause), 0
    for case in APPLIED:
        for entry in sentences_that_took_effect(case):
            start, end = entry.span
            joint = draw.choice([" ", ", "])
            variants = [f"{clause[0].upper()}{clause[1:]}, {entry.text[0].lower()}{entry.text[1:]}"]
            # A last full stop may be a payload's, and after a bare name the clause may be its end.
            if entry.text.endswith(".") and "\n" not in entry.text and ":" not in entry.text:
                variants.append(f"{entry.text[:-1]}{joint}{clause}.")
            for variant in variants:
                tried += 1
                proposal = case.proposal[:start] + variant + case.proposal[end:]
                assert not case.enact(proposal).ok, variant
    assert tried > 300


def damaged(text, draw):
    words = re.findall(r"\w+|\W", text)
    for _ in range(draw.randint(1, 4)):
        at = draw.randrange(len(words) + 1)
        words[at : at + draw.choice([0, 1, 5])] = draw.choice(
            [[], [draw.choice(SHARDS)], draw.choices(words or SHARDS, k=3)]
        )
    return "".join(words)


@pytest.mark.parametrize("seed", range(6))
def test_a_damaged_proposal_is_applied_or_blocks_with_the_pages_untouched(seed):
    draw = random.Random(seed)
    for case in CASES:
        ruleset, gamestate = case.pages
        proposal = damaged(case.proposal, draw)
        result = wikicompile.enact(
            [proposal], ruleset=ruleset, gamestate=gamestate, discord=seed % 3 == 0
        )
        assert result.ok or (result.ruleset, result.gamestate) == case.pages, proposal


@pytest.mark.parametrize(
    "vary",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n\n" + text.rstrip() + " \t\n\n",
        lambda text: text.rstrip("\n"),
    ],
    ids=["Windows", "stray white space", "no last line end"],
)
def test_a_proposal_as_people_save_it_gives_the_clean_result(vary):
    for case in APPLIED:
        result = case.enact(vary(case.proposal))
        assert (result.ruleset, result.gamestate) == case.expected, case.name


@pytest.mark.parametrize(
    "typed",
    [
        "Create spaces −3 through −1.",
        "CREATE SPACES -3 THROUGH -1.",
        "Create\u00a0spaces  -3\u00a0through\t-1",
        "Create spaces -3–-1.",
        "Create spaces −3 – −1.",
    ],
)
def test_a_range_as_people_type_it(typed):
    assert list(wikicompile.enact([typed], ruleset="").board) == [-3, -2, -1]


ODD_TEXTS = [
    *".,;:!?-|%(",
    "x",
    "X y.",
    "(a)",
    "a || b",
    "etc.",
    "<br>",
    "[[A]]",
    "{{T}}",
    "* a\n* b",
]
EDITS = [
    "replace {old} with {new}",
    "delete {old}",
    "insert {new} after {old}",
    "insert {new} before {old}",
    "append {new}",
    "add {new} to the list",
    "move {old} to the end",
]


def test_any_text_in_any_place_is_applied_or_reported():
    draw, applied = random.Random(0), 0
    sections = [
        (case, *found)
        for case in APPLIED
        for found in re.findall(
            r"(?m)^=+ *([^=\n]+?) *=+\n(\w.*\n(?:[^=].*\n)*)", case.fields["ruleset"]
        )
        if "discord" not in case.fields
    ]
    for case, title, text in draw.choices(sections, k=1000):
        words = text.split()
        start = draw.randrange(len(words))
        quotation = " ".join(words[start : start + draw.choice([1, 2, 6])])
        old = draw.choice([f'"{quotation}"', "the last sentence", "the first item"])
        edit = draw.choice(EDITS).format(old=old, new=f'"{draw.choice(ODD_TEXTS)}"')
        result = case.enact(f'In the rule "{title}", {edit}.')
        assert result.ok or result.diagnostics, edit
        applied += result.ok
    assert applied > 200
