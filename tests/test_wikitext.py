"""The page reader on any text: no byte is lost, and nothing raises."""

from itertools import pairwise
from random import Random

import pytest

from wikicompile import enact
from wikicompile.diagnostics import Failure
from wikicompile.game.gamestate import Gamestate
from wikicompile.game.ruleset import Ruleset
from wikicompile.wikitext.blocks import blocks, lists, paragraphs
from wikicompile.wikitext.encoding import decode
from wikicompile.wikitext.inline import Shown, name_key, plain
from wikicompile.wikitext.markup import escape, imbalance, inert
from wikicompile.wikitext.mask import mask
from wikicompile.wikitext.outline import headings, relevelled
from wikicompile.wikitext.tables import tables

PIECES = [
    *"\n\n\n\n\r \t\u00a0\ufeff\x01\x02\x0c\x1c\u2028=|!-+*#:'\"{}[]<>&.,1aİß−²٣",
    *("\r\n", "\n== A ==\n", "\n=== 2. B ===\n", "\n= C =", "==", "\n* ", "\n(a) ", "''", "'''"),
    *("<!--", "-->", "<nowiki>", "</nowiki>", "<pre>", "<div>", "</div>", "<s>", "<noinclude>"),
    *("{{", "}}", "{{a|", "[[", "]]", "[[a|b]]", "[https://example.org ", "[[Category:C]]"),
    *("&amp;", "&#1;", "&#xD800;", "&#99999999;", "~~~~", "__NOTOC__", "<includeonly>"),
    *("\n{|\n", "\n|}", "\n|-\n", "\n|", "||", "\n! ", "!!", " colspan=2 | "),
    *("\n{|\n!Space!!Type!!Successors\n", "|-\n|1||Blank||{1}\n|}", "Pseudo-type: "),
    *("Bog is a type of space", "When a player lands on ", " are items", "Space 1 always exists"),
]


def random_pages(seed):
    random = Random(seed)
    return ["".join(random.choices(PIECES, k=random.randint(0, 30))) for _ in range(250)]


@pytest.fixture(params=range(4))
def pages(request):
    return random_pages(request.param)


def test_a_page_is_written_back_as_it_was_read(pages):
    for page in pages:
        text, encoding = decode(page)
        assert encoding.restore(text) == page
        assert Ruleset(page).page() == page
        try:
            assert Gamestate(page, str).page() == page
        except Failure as failure:
            assert [each.code for each in failure.diagnostics] == ["bad-board"]


def test_any_ruleset_has_a_spec(pages):
    for page in pages:
        assert enact([], ruleset=page).spec.to_json().startswith("{"), page


def test_a_new_rule_takes_nothing_from_the_page(pages):
    applied = 0
    for page in pages:
        result = enact(['Create a rule titled "Z" with the text "Zed."'], ruleset=page)
        written = iter(result.ruleset)
        assert all(character in written for character in page), page
        applied += result.ok
    assert applied > len(pages) / 2  # the others end in an unclosed comment or the like


def test_spans_are_in_order_and_inside_the_text(pages):
    for page in pages:
        assert len(mask(page)) == len(page)
        found, shown = blocks(page), Shown(page)
        for spans in (
            [heading.line for heading in headings(page)],
            [block.span for block in found],
            [item.span for run in lists(found) for item in run],
            paragraphs(found, lists_apart=True),
            [cell[1:3] for table in tables(page) for row in table.rows for cell in row.cells],
            [mark[1:3] for mark in shown.marks],
            [shown.words_span(index, 1) for index in range(len(shown.words))],
        ):
            offsets = [0, *(offset for span in spans for offset in span), len(page)]
            assert all(a <= b for a, b in pairwise(offsets)), page


def test_relevelling_changes_only_the_marks(pages):
    for page in pages:
        levels = [heading.level for heading in headings(page)]
        deeper = relevelled(page, 1)
        assert deeper.replace("=", "") == page.replace("=", "")
        assert [heading.level for heading in headings(deeper)] == [min(6, n + 1) for n in levels]
        assert 6 in levels or relevelled(deeper, -1) == page


def test_escaped_text_shows_as_itself(pages):
    for page in pages:
        text = " ".join(page.replace("\x01", "").split())
        assert plain(escape(text)) == text


@pytest.mark.parametrize(
    ("text", "left_open"),
    [
        ("<b>a</b> {{b|c}} {{1, 2}, {3}} <nowiki><div></nowiki> <ref name=a/>", {}),
        ("a <!-- b", {"<!--": 1}),
        ("{{a|", {"{{": 1}),
        ("<NOWIKI>a", {"<nowiki>": 1}),
        ("</div>\n{|\n| a", {"<div>": -1, "{|": 1}),
        ("<noinclude>a", {"<noinclude>": 1}),
    ],
)
def test_unclosed_markup_is_counted(text, left_open):
    assert imbalance(text) == left_open


@pytest.mark.parametrize("text", ["~~~~", "{{subst:a}}", "{{ safesubst:a|{{b}}}}", "[[a (b)|]]"])
def test_what_a_save_would_expand_is_made_inert(text):
    assert inert(f"a {text} b") == f"a <nowiki>{text}</nowiki> b"
    assert inert(inert(text)) == inert(text)


def test_spellings_of_one_name_share_a_key():
    spellings = ["Devil's Deal", "'''devil’s\u00a0 DEAL'''", "“[[x|Devil's]] Deal.”<!-- c -->"]
    assert set(map(name_key, spellings)) == {name_key(spellings[0])}
    assert name_key("Devil's Deals") != name_key(spellings[0])
