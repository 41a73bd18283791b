import pytest

import wikicompile
from wikicompile import Ruling, read_rulings
from wikicompile.diagnostics import Misuse
from wikicompile.engine.rulings import write_ruling
from wikicompile.store.config import read_config

RULESET = "== Moving ==\nPlayers roll 1d6.\n\n== Winning ==\nTen points win.\n"
CHANGED = RULESET.replace("1d6", "2d4")
CHANGE = 'In Moving, replace "1d6" with "2d4".'
GUARDED = 'If most players like it, then in Moving, replace "1d6" with "2d4".'


def enact(sentence, *rulings):
    return wikicompile.enact([f"== Dice ==\n{sentence}"], ruleset=RULESET, rulings=rulings)


@pytest.mark.parametrize(
    ("sentence", "verdict", "instruction", "status", "ruleset"),
    [
        ("Dice are dull.", "commentary", "", "commentary", RULESET),
        ("Everyone sings.", "manual", "", "manual", RULESET),
        ("Everyone sings.", "done", "", "void", RULESET),
        (GUARDED, "holds", "", "applied", CHANGED),
        (GUARDED, "fails", "", "void", RULESET),
        ("Two small dice from now on.", "read-as", CHANGE, "applied", CHANGED),
    ],
)
def test_each_verdict_unblocks(sentence, verdict, instruction, status, ruleset):
    assert not enact(sentence).ok
    result = enact(sentence, Ruling(sentence, verdict, instruction))
    assert (result.ok, result.ledger[-1].status, result.ruleset) == (True, status, ruleset)
    assert result.todos == [sentence] * (verdict == "manual")


def test_a_near_miss_is_offered_and_not_applied():
    sentence = 'In rule "Movng", replace "1d6" with "2d4".'
    blocked = enact(sentence)
    assert (blocked.ok, blocked.ruleset) == (False, RULESET)
    (offer,) = blocked.ledger[-1].near_misses
    assert enact(sentence, Ruling(sentence, "read-as", offer)).ruleset == CHANGED


def test_a_ruling_outlasts_spacing_and_quotes():
    ruling = Ruling('Everyone sings "Hey".', "manual")
    assert enact("Everyone  sings\u00a0“Hey”.", ruling).ok


def test_a_ruling_lapses_with_its_sentence_and_says_so():
    result = enact("Everyone sings twice.", Ruling("Everyone sings.", "manual", proposal="Dice"))
    assert [each.code for each in result.diagnostics] == ["unread", "lapsed-ruling"]


def test_a_ruling_for_another_proposal_does_not_count():
    assert not enact("Everyone sings.", Ruling("Everyone sings.", "manual", proposal="Song")).ok


def test_an_instruction_that_cannot_be_read_blocks():
    result = enact("Everyone sings.", Ruling("Everyone sings.", "read-as", "Sing."))
    assert [each.code for each in result.diagnostics] == ["bad-ruling"]


def test_a_long_sentence_is_written_short_and_still_fits():
    sentence = 'Everyone sings "' + "la \\ " * 100 + 'la".'
    written = write_ruling(Ruling(sentence, "manual", proposal="Dice"))
    assert len(written) < 300
    assert enact(sentence, *read_rulings(written)).ok


@pytest.mark.parametrize(
    "toml",
    [
        """[[ruling]]\nsentence = 'Sing "Hey", "Ho" # twice.'\nverdict = "manual"\n""",
        """\ufeff[[Ruling]]\r\nSentence='Sing "Hey", "Ho" # twice.'\r\nVERDICT="Manual"\r\n""",
        """[[ruling]]\nsentence\u00a0= 'Sing "Hey", "Ho" # twice.'\nverdict =\u00a0"manual\"""",
        """[[ruling]]\nsentence = “Sing \\“Hey\\”, \\“Ho\\” # twice.”\nverdict = ‘manual’ # ok""",
        """[[ruling]] # it’s\nsentence = "Sing “Hey”, “Ho” # twice."\nverdict = “manual”\n""",
    ],
)
def test_a_file_as_people_type_it(toml):
    assert enact('Sing "Hey", "Ho" # twice.', *read_rulings(toml)).ok


def test_a_configuration_may_have_curly_quotes(tmp_path):
    text = "[wiki]\napi = “https://example.org/api.php”\nkeepers = [“O’Neil”, “Bo”]\n"
    text += "[pages]\nruleset = “Rules”\n"
    (tmp_path / "wikicompile.toml").write_text(text, encoding="utf-8")
    assert read_config(tmp_path).keepers == {"O’Neil", "Bo"}


@pytest.mark.parametrize(
    ("toml", "says"),
    [
        ("[[ruling]\n", "not valid TOML"),
        ('[ruling]\nsentence = "A."', "starts with"),
        ('[[ruling]]\nsentence = "A."', "has a sentence and a verdict"),
        ('[[ruling]]\nsentence = "A."\nverdict = "fine"', "is no verdict"),
        ('[[ruling]]\nsentence = "A."\nverdict = "read-as"', "takes an instruction"),
    ],
)
def test_a_malformed_file_is_refused(toml, says):
    with pytest.raises(Misuse) as raised:
        read_rulings(toml)
    assert says in raised.value.diagnostics[0].message
