"""The guards, fed edits that are wrong, and then made to catch a broken editor."""

import pytest

import wikicompile
from wikicompile.engine.edits import joins
from wikicompile.engine.guards.pages import loss
from wikicompile.engine.guards.text import Licence, fault
from wikicompile.game.ruleset import Ruleset
from wikicompile.wikitext.splice import Splice

TABLE = "{|\n! Name !! Cost\n|-\n| Rope || 2\n|-\n| Lamp || 5\n|}"


@pytest.mark.parametrize(
    ("before", "after", "named", "given", "says"),
    [
        ("Pay 4. Stalls close.", "Pay 5.", "4", "5", "would lose “stalls close”"),
        ("Pay 4 florins.", "Stalls are shared.", "", "Stalls are shared.", "would lose"),
        ("Shut at dusk.", "Shut at noon..", "dusk", "noon.", "would read “..”"),
        ("Shut at dusk.", "Shut at dusk., or later", "", ", or later", "would read “.,”"),
        ("Red, green, blue.", "Red,, blue.", "green", "", "would read “,,”"),
        ("Pay (in gold) now.", "Pay () now.", "in gold", "", "would read “()”"),
        ("Go to the market.", "Go to the the fair.", "market", "the fair", "would read"),
        ("Pass if tired.", "Pass", "if tired.", "", "no full stop"),
        ("Pass if tired. Turns last.", "Pass Turns last.", "if tired.", "", "into the next"),
        ("See [[Wind|the wind]].", "See the wind.", "", "", "the link “Wind”"),
        ("See [[Cart]].", "See [[Wagon]].", "Cart", "Wagon", "the link “Cart”"),
        ("See [[A|the wind]].", "See [[A|the [[B]]]].", "wind", "[[B]]", "would break"),
        ("Pay '''4''' now.", "Pay 5''' now.", "4", "5", "style"),
        ("Roll {{Die|six}}.", "Roll {{Die|x=1}}.", "six", "x=1", "the template “Die”"),
        ("Pay.<ref>Why</ref>", "Earn.", "Pay.<ref>Why</ref>", "Earn.", "the note “ref”"),
        ("[[File:A.png]] Pay.", "Earn.", "[[File:A.png]] Pay.", "Earn.", "the picture"),
        ("Pay. [[Category:A]]", "", "Pay. [[Category:A]]", "", "the category"),
        ('<span id="a"></span>Pay.', "Pay.", '<span id="a"></span>', "", "the anchor “a”"),
        ("<s>Old</s> new.", "Old new.", "", "", "the tag “s”"),
        ("; A : one\n; B : two", "; A : six; B : two", "one", "six", "into the line above"),
        (TABLE, TABLE.replace("|| 2", "|| 2 || 3"), "", "3", "too few cells, or too many"),
        (TABLE, TABLE.replace("| Rope || 2", "| Rope 2"), "", "", "too few cells"),
    ],
)
def test_a_wrong_edit_is_caught(before, after, named, given, says):
    assert says in fault(before, after, Licence((named,), (given,)))


@pytest.mark.parametrize(
    ("before", "after", "named", "given"),
    [
        ("Pay 4. Stalls close.", "Pay 5. Stalls close.", "4", "5"),
        ("Typos stay.. Pay 4.", "Typos stay.. Pay 5.", "4", "5"),
        ("Pay.", "Pay. Typos come,, too", "", "Typos come,, too"),
        ("See [[Cart]].", "See [[Wagon]].", "[[Cart]]", "[[Wagon]]"),
        (TABLE, TABLE.replace("|-\n| Rope || 2\n", ""), "| Rope || 2", ""),
    ],
)
def test_a_right_edit_passes(before, after, named, given):
    assert fault(before, after, Licence((named,), (given,))) is None


PAGE = "<div>\n== A ==\nOne.\n</div>\n\n== B ==\nTwo.\n\n[[Category:X]]\n__NOTOC__\n"


@pytest.mark.parametrize(
    ("gone", "says"),
    [
        ("One.\n", "the line “One.” would be lost"),
        ("[[Category:X]]\n", "would lose its [[Category:X]]"),
        ("__NOTOC__\n", "would lose its __NOTOC__"),
        ("</div>\n", "left unmatched"),
    ],
)
def test_a_page_that_loses_what_was_not_named_is_caught(gone, says):
    assert says in loss(PAGE, PAGE.replace(gone, ""), [PAGE[PAGE.index("</div>") :]])


def test_an_editor_that_cuts_too_much_changes_nothing(monkeypatch):
    monkeypatch.setattr(joins, "inline", lambda layout, span, new: Splice(0, span.end, new))
    result = wikicompile.enact(['In A, replace "4" with "5".'], ruleset="== A ==\nPay 4 now.\n")
    assert [each.code for each in result.diagnostics] == ["self-check"]
    assert result.ruleset == "== A ==\nPay 4 now.\n"


def test_a_repeal_that_takes_the_furniture_changes_nothing(monkeypatch):
    leave = Ruleset._leave
    monkeypatch.setattr(Ruleset, "_leave", lambda self, rule, left: leave(self, rule, ""))
    result = wikicompile.enact(['Repeal "B".'], ruleset=PAGE)
    assert [each.code for each in result.diagnostics] == ["self-check"]
    assert result.ruleset == PAGE
