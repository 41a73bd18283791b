"""The two pages as people type them: what is read, what is refused, and what survives an edit."""

import re

import pytest

from wikicompile import enact
from wikicompile.game.board import Space

RULES = '== Spaces ==\n"Bog" is a type of space. "Wild" is a category of spaces.\n'
HEAD = "{|\n! Space !! Space Type !! Set of Successors !! Notes\n"


def board(*rows, head=HEAD):
    return head + "".join(f"|-\n| {row}\n" for row in rows) + "|}"


def edited(gamestate, proposal, ruleset=RULES):
    result = enact([proposal], ruleset=ruleset, gamestate=gamestate)
    assert result.diagnostics == []
    return result.gamestate


@pytest.fixture(scope="module")
def build(example):
    ruleset, gamestate, *proposals = (
        (example / f"{name}.wiki").read_text(encoding="utf-8")
        for name in ("ruleset", "gamestate", "hell", "skill-upgrades")
    )

    def build(vary_ruleset=str, vary_gamestate=str):
        result = enact(
            proposals, ruleset=vary_ruleset(ruleset), gamestate=vary_gamestate(gamestate)
        )
        assert result.diagnostics == []
        return result

    return build


@pytest.mark.parametrize(
    "vary",
    [
        lambda page: "\ufeff" + page,
        lambda page: page.replace("\n", "\r\n"),
        lambda page: page.replace("\n", "\r"),
        lambda page: "\ufeff" + page.replace("\n", "\r\n"),
    ],
    ids=["BOM", "CRLF", "CR", "BOM and CRLF"],
)
def test_a_page_keeps_its_mark_and_line_ends(build, vary):
    clean, varied = build(), build(vary, vary)
    assert (varied.ruleset, varied.gamestate) == (vary(clean.ruleset), vary(clean.gamestate))
    assert varied.spec == clean.spec


def reordered(page):
    cell = r"(^[|!](?![-}]).*\n)"
    return re.sub(cell * 4, r"\4\3\1\2", page, flags=re.MULTILINE)


def above_header(lines):
    return lambda page: page.replace("!Space\n", f"{lines}\n!Space\n")


BOARD_VARIANTS = {
    "mixed line ends": lambda page: page.replace("|-\n", "|-\r\n").replace("}\n", "}\r\n"),
    "no-break spaces": lambda page: re.sub(r"(?<=[\w,:|]) (?=[-\w])", "\u00a0", page),
    "entities": lambda page: re.sub(r"-(?=\d)", "&minus;", page).replace(", ", ",&nbsp;"),
    "minus signs": lambda page: re.sub(r"-(?=\d)", "\u2212", page),
    "en dashes": lambda page: re.sub(r"-(?=\d)", "\u2013", page),
    "nowiki": lambda page: re.sub(r"(?m)^\| (-.*)", r"|<nowiki>\1</nowiki>", page),
    "empty nowiki": lambda page: page.replace("| -", "|<nowiki/>-"),
    "upper case": str.upper,
    "lower case": str.lower,
    "reordered columns": reordered,
    "a caption": above_header("|+ The board"),
    "a title row": above_header('! colspan="4" | The board\n|-'),
    "a padded title row": above_header("| The board || || ||\n|-"),
    "empty rows": lambda page: page.replace("|-\n", "|-\n|\n|\n|-\n|-\n"),
    "bold headers": lambda page: re.sub(r"(?m)^!(\w.*)", r"|'''\1'''", page),
    "bold ids": lambda page: re.sub(r"(?m)^\|(\d+)$", r"! '''\1'''", page),
    "attributes": lambda page: page.replace("|Blank\n", '| colspan="1" class=a | Blank\n'),
    "indentation": lambda page: page.replace("\n|", "\n  |"),
    "comments": lambda page: page.replace("\n|-\n", " <!-- | -->\n<!--\n|-\n|7\n-->\n|-\n"),
}


def facts(spec):
    def lower(name):
        return name and name.lower()

    return (
        [(each.id, each.type, each.successors, lower(each.pseudo_type)) for each in spec.board],
        [each.id for each in spec.board if each.notes is None],
        [(lower(each.name), each.location) for each in spec.players],
        [(each.name, each.spaces) for each in spec.space_types],
    )


@pytest.mark.parametrize("vary", BOARD_VARIANTS.values(), ids=BOARD_VARIANTS)
def test_a_variant_of_the_gamestate_gives_the_clean_result(build, vary):
    clean, varied = build(), build(vary_gamestate=vary)
    assert varied.gamestate != clean.gamestate
    assert facts(varied.spec) == facts(clean.spec)


@pytest.mark.parametrize(
    "vary",
    [
        lambda page: re.sub(r"(?<=\w) (?=\w)", "\u00a0", page),
        lambda page: re.sub(r'"([\w -]+)" is', r"“\1” is", page),
        lambda page: re.sub(r"(?m)^=.*", lambda heading: heading[0].upper(), page),
        lambda page: "= Ruleset =\n" + page,
    ],
    ids=["no-break spaces", "curly quotes", "upper-case headings", "a title"],
)
def test_a_variant_of_the_ruleset_gives_the_clean_result(build, vary):
    clean, varied = build(), build(vary_ruleset=vary)
    assert varied.gamestate == clean.gamestate
    assert facts(varied.spec) == facts(clean.spec)
    assert varied.spec.categories[1].members == clean.spec.categories[1].members


def test_all_that_is_not_the_board_survives():
    before = """\
Intro {{Box|a}}
{|
! Name !! Location
|-
| A || 1
|}
{| class="wikitable"
|+ The board
! Owner !! Space !! Type !! Successors !! Notes !! Rent
|- style="color:red"
| [[User:A|A]] || 1 || class=x | Wild <!-- why --> || {2, 4} || Pseudo-type: Bog; wet || 3
|-
| B || 2 || Blank || { 1 } || - || 5
<!-- The far side -->
|-
! colspan=6 | Far side
|-
| || 4 || Blank
|} trailing
[[Category:X]]"""
    after = (
        before.replace("Wild <!-- why --> || {2, 4} || Pseudo-type: Bog; wet", "@")
        .replace("@", "Bog <!-- why --> || {4} || wet")
        .replace("|-\n| B || 2 || Blank || { 1 } || - || 5\n", "")
        .replace("4 || Blank\n", "4 || Blank || {5}\n|-\n| || 5 || Blank || {} || - ||\n")
    )
    proposal = (
        "Change space 1 to type Bog. Destroy space 2. Create space 5. Let space 5 succeed space 4."
    )
    assert edited(before, proposal) == after


def test_a_short_row_gains_the_cells_that_it_needs():
    proposal = "Change space 1 to type Wild. Let space 1 succeed space 1."
    assert edited(board("1 || Bog"), proposal) == board("1 || Wild || {1} || Pseudo-type: ?")


def test_a_game_with_no_gamestate_gets_one_once_it_has_a_board():
    assert edited(None, 'Create a rule titled "A" with the text "B."') is None
    page = edited(None, "Create spaces -1 and 0.")
    assert page.startswith("== Board ==\n{|")
    assert page.endswith("|-\n| -1\n|Blank\n|{}\n| -\n|-\n|0\n|Blank\n|{}\n| -\n|}\n")


def test_a_first_board_goes_above_the_trailer_in_the_pages_line_ends():
    page = edited("Notes.\r\n\r\n[[Category:X]]\r\n", "Create space 1.")
    assert page.startswith("Notes.\r\n\r\n== Board ==\r\n")
    assert page.endswith("|}\r\n\r\n[[Category:X]]\r\n")
    assert page.count("\n") == page.count("\r\n")


@pytest.mark.parametrize(
    ("page", "says"),
    [
        (board("1 || Blank || {}")[:-2], "never closed"),
        (board("1 || Blank || {}", "01 || Bog || {}"), "two rows"),
        (board("1 || Blank || {}") + "\n" + board(), "two board tables"),
        (HEAD + "|-\n|-220\n|Blank\n|{}\n|}", "not a space's id"),
        (board("1 || Blank || {2 to 5}"), "cannot be read"),
        (board("1 || Blank || {666,001}"), "cannot be read"),
        (board("1" * 16 + " || Blank || {}"), "not a space's id"),
        (board("1 || rowspan=2 | Bog || {2} || -", "2 || {1} || -"), "merged"),
        (
            board("1 || a || b || {}", head="{|\n! Space !! COLSPAN=2 | Type !! Successors\n"),
            "merged",
        ),
        (board(head="{|\n! Square !! Type !! Successors\n"), "looks like the board"),
        (board(head="{|\n! Where !! What\n|-\n" + HEAD[3:]), "looks like the board"),
        ("{|\n|\n" + board("1 || Blank || {}") + "\n|}", "looks like the board"),
    ],
)
def test_a_board_that_could_be_misread_is_refused(page, says):
    result = enact(["Create space 9."], ruleset=RULES, gamestate=page)
    [fault] = result.diagnostics
    assert (fault.code, fault.page, result.gamestate) == ("bad-board", "gamestate", page)
    assert says in fault.message
    assert fault.line


@pytest.mark.parametrize(
    ("notes", "pseudo_type", "others"),
    [
        ("Pseudo-type: Thin Ice", "Thin Ice", "-"),
        ("'''pseudotype:''' [[Bog]] (since May)", "Bog", "(since May)"),
        ("wet; Pseudo type: Bog", "Bog", "wet"),
        ("wet<br>Pseudo-type: Bog , deep", "Bog", "wet<br>deep"),
        ("Toll: 3", None, "Toll: 3"),
    ],
)
def test_a_pseudo_type_is_read_and_removed_without_the_other_notes(notes, pseudo_type, others):
    space = Space("Wild", frozenset(), notes)
    assert space.pseudo_type == pseudo_type
    assert space.retyped("Bog", is_category=False).notes == others


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "== Z ==\nZed."),
        ("[[Category:X]]", "== Z ==\nZed.\n[[Category:X]]"),
        ("<div>\n== A ==\na\n</div>\n", "<div>\n== A ==\na\n\n== Z ==\nZed.\n</div>\n"),
        ("== 1. A ==\n== 7. B ==\n", "== 1. A ==\n== 7. B ==\n\n== 8. Z ==\nZed.\n"),
    ],
)
def test_where_a_new_rule_goes(before, after):
    assert enact(['Create a rule titled "Z" with the text "Zed."'], ruleset=before).ruleset == after


def test_a_rule_that_an_unclosed_comment_would_hide_is_not_written():
    page = "== A ==\na <!-- b"
    result = enact(['Create a rule titled "Z" with the text "Zed."'], ruleset=page)
    assert ([each.code for each in result.diagnostics], result.ruleset) == (["self-check"], page)
