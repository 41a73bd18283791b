"""The ledger says what was understood, and blames each fault on the sentence that has it."""

import pytest

import wikicompile
from wikicompile.render.changes import rule_changes

RULESET = """\
== Market ==
A stall costs 4 florins. Stalls close at dusk.

== Errands ==
* Sweep
* Carry

== Ground ==
"Marsh" is a type of space.
"""
GAMESTATE = """\
Tide: 4
{|
! Space !! Type !! Successors
|-
| 1 || Blank || {2}
|-
| 2 || Blank || {1}
|}
"""


def enact(proposal, **options):
    return wikicompile.enact([proposal], ruleset=RULESET, gamestate=GAMESTATE, **options)


@pytest.mark.parametrize(
    ("proposal", "note"),
    [
        (
            'Amend Market to read: "Stalls are free."',
            "replaced all of Market's text (2 sentences go)",
        ),
        ('In Market, replace "4" with "5".', "replaced “4” with “5” in Market"),
        ('Amend Market with "Rent is due."', "added “Rent is due.” at the end of Market"),
        (
            "Delete the last sentence of Market.",
            "deleted the sentence “Stalls close at dusk.” from Market",
        ),
        ('Add "Dig" to the list in Errands.', "added an item at the end of the list in Errands"),
        ("Rename Market to Bazaar.", "renamed Market to Bazaar"),
        ("Repeal Errands.", "repealed Errands (2 list items go)"),
        ("Move Errands before Market.", "moved Errands before Market"),
        ("Increase the Tide by 2.", "changed Tide from “4” to “6”"),
        ("Let space 1 succeed space 1.", "added 1 to the successors of 1"),
        ("Change space 2 to Marsh.", "retyped to Marsh: 2"),
    ],
)
def test_a_note_says_what_was_understood(proposal, note):
    assert enact(proposal).ledger[-1].notes == (note,)


@pytest.mark.parametrize(
    "proposal",
    [
        'Craete a rule "Fairs": "Fairs are fun."\nIn "Fairs", replace "fun" with "dull".',
        'In Market, replace "5 florins" with "6 pence".\nIn Market, delete "6 pence".',
        'Frob the rule Errands.\nIn that rule, replace "Sweep" with "Mop".',
        "Create spaces 5 through 9 quickly.\nLet space 7 succeed space 1.",
        "Let X = 1/0.\nCreate space X.",
        'Craete a rule "Fen": ""Fen" is a type of space."\nChange space 1 to Fen.',
    ],
)
def test_a_fault_that_only_follows_from_another_is_not_its_own(proposal):
    result = enact(proposal)
    assert [each.line for each in result.diagnostics] == [1]
    assert (result.ledger[-1].status, result.ledger[-1].notes) == (
        "blocked",
        ("waits on the blocked sentence at line 1",),
    )


@pytest.mark.parametrize(
    "proposal",
    ['Repeal "Markit".\nRepeal "Erands".', 'Repeal "Markit".\nRename "Markit" to "Bazaar".'],
)
def test_faults_of_their_own_are_all_reported(proposal):
    assert [each.line for each in enact(proposal).diagnostics] == [1, 2]


def test_a_message_is_quoted_as_it_was_typed():
    sentence = 'In **Markit**, replace "4" with "5".'
    result = enact(f"**Proposal: Dearer**\n{sentence}", discord=True)
    title, entry = result.ledger
    assert (title.text, title.proposal, entry.text) == ("**Proposal: Dearer**", "Dearer", sentence)
    assert (entry.diagnostic.excerpt, entry.diagnostic.column) == (sentence, 4)
    ruling = wikicompile.Ruling(sentence, "read-as", entry.near_misses[0])
    assert "5 florins" in enact(f"**Dearer**\n{sentence}", discord=True, rulings=[ruling]).ruleset


def test_a_ruling_on_the_wikitext_of_a_message_holds():
    ruling = wikicompile.Ruling("'''Everyone''' sings.", "manual")
    assert enact("**Everyone** sings.", discord=True, rulings=[ruling]).ok


@pytest.mark.parametrize(
    ("proposal", "verbs"),
    [
        ('Rename Market to Bazaar. In it, replace "dusk" with "dawn".', [("renamed", "amended")]),
        (
            'Repeal Errands. Create a rule "Naps" after Market with the text "Anyone may nap."',
            [("created",), ("repealed",)],
        ),
    ],
)
def test_a_rename_reads_as_a_rename_even_with_new_words(proposal, verbs):
    changes = rule_changes(enact("[Nothing.]").spec, enact(proposal).spec)
    assert [change.verbs for change in changes] == verbs
