"""The page reader and the table writer against a real MediaWiki's parser."""

import re
from html.parser import HTMLParser
from random import Random

import pytest

from wikicompile import enact
from wikicompile.wikitext.inline import plain
from wikicompile.wikitext.markup import escape
from wikicompile.wikitext.outline import headings
from wikicompile.wikitext.splice import spliced
from wikicompile.wikitext.table_edits import (
    RowStyle,
    insert_cell,
    insert_rows,
    remove_cell,
    set_cell,
)
from wikicompile.wikitext.tables import tables


class Rendered(HTMLParser):
    """The headings of a page's HTML, and the cells of its outermost tables."""

    def __init__(self, html):
        super().__init__()
        self._headings, self._tables = [], []
        self._heading = self._cell = None
        self._depth = 0
        self.feed(html)
        self.headings = [(level, _line(text)) for level, text in self._headings]
        self.tables = [
            [[_line(cell) for cell in row] for row in table if row] for table in self._tables
        ]

    def handle_starttag(self, tag, attrs):
        self._depth += tag == "table"
        if re.fullmatch(r"h\d", tag):
            self._headings.append((int(tag[1]), []))
            self._heading = self._headings[-1][1]
        elif self._depth == 1 and tag == "table":
            self._tables.append([])
        elif self._depth == 1 and tag == "tr":
            self._tables[-1].append([])
        elif self._depth == 1 and tag in ("td", "th"):
            self._cell = []
            self._tables[-1][-1].append(self._cell)
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag):
        if re.fullmatch(r"h\d", tag):
            self._heading = None
        elif self._depth == 1 and tag in ("td", "th"):
            self._cell = None
        self._depth -= tag == "table"

    def handle_data(self, data):
        for text in (self._heading, self._cell):
            if text is not None:
                text.append(data)


def _line(pieces):
    return " ".join("".join(pieces).split())


def rendered(wiki, page):
    return Rendered(wiki.html(f"__NOTOC____NOEDITSECTION__\n{page}"))


def our_headings(page):
    return [(heading.level, plain(heading.title.of(page))) for heading in headings(page)]


def our_tables(page):
    return [[list(map(plain, row.texts())) for row in table.rows] for table in tables(page)]


@pytest.mark.parametrize(
    "page",
    [
        "a stray ''\n== A ==",
        "<div>\n== A ==\n</div><blockquote>\n=== B ===\n</blockquote><span>\n= C =\n</span>",
        "== A == extra\n == B ==\n== C == \t\n==D==<!-- x --> <!-- y -->",
        "== A ==\n<!-- never closed\n== B ==",
        "<!-- x -->== A ==\ntext<!--\n-->== B ==\n<!-->\n== C ==\n-->",
        "=== A ==\n== B ===\n======= C =======\n===\n==\n=====",
        "=<!-- x -->= A =<!-- y -->=",
        "<nowiki>\n== A ==\n</nowiki>\n<PRE class=x>\n== B ==\n</pre >\n<nowiki>\n== C ==",
        "<nowiki/>== A ==\n== B ==<nowiki />\n== <nowiki>=</nowiki> ==\n<nowiki />\n== D ==",
        "<nowiki><!--</nowiki>\n== A ==\n<!-- <nowiki> -->\n== B ==\n</nowiki>",
        "<noinclude>== A ==</noinclude>\n== B ==<includeonly>x</includeonly>",
        "== A ==\n<includeonly>\n== B ==",
        "{{Box|\n== A ==\n}}\n{{Box|\n== B ==",
        "a stray {{ here\n== A ==\nand a stray }} there",
        "{{Box|[[x}}\n== A ==\n]]}}\n== B ==",
        "== '''A''' [[B|c]] &amp; [https://example.org d] [[:E]] ==",
        "{|\n|-220\n|a\n|-\n| -220\n| +1\n|-\n|+1\n|-\n|-\n|b\n|}",
        "{|\n|a\n|<!-- x -->-220\n|b\n|<!-- x -->}",
        "{|\n| a | b\n| a | b | c\n| [[a|b]]\n| a | [[b|c]]\n|| d\n|}",
        '{|\n| <span title="a|b">c</span> || <nowiki>|</nowiki> || &#124;\n|}',
        "{|\n! a !! b || c\n|-\n| a !! b || c\nd || e\n|}",
        ":{|\n  |+ title || more\n  ! a\n  |----- class=x\n\t| b\n  |} after",
        "{|\n| a\n<!--\n|-\n| b\n-->\n<!-- x -->|-\n| c<!-- || d -->\n|}",
        "{|\n| never closed\n|-\n| b\n== A ==",
        "|}\n| a\ntext {|\n| b\n|}",
    ],
)
def test_a_trap_is_read_as_mediawiki_reads_it(wiki, page):
    theirs = rendered(wiki, page)
    assert our_headings(page) == theirs.headings
    if "== A ==" not in page:
        assert our_tables(page) == theirs.tables


def test_a_nested_table_is_part_of_its_cell(wiki):
    page = "{|\n| a\n{|\n| b\n|-\n| c || d\n|}\n| e\n|-\n| f\n|}"
    assert rendered(wiki, page).tables == [[["a b c d", "e"], ["f"]]]
    assert [len(row.cells) for row in tables(page)[0].rows] == [2, 1]


HEADING_PIECES = [
    *("\n", "\n", "\n", "\n== A ==", "\n=== B ===", "\n=C=", "=", "==", " ", "d"),
    *("<!--", "-->", "<!-- e -->", "<nowiki>", "</nowiki>", "<nowiki/>", "<pre>", "</pre>"),
    *("{{Box|", "{{ ", "}}", "<noinclude>", "</noinclude>", "<includeonly>f</includeonly>"),
]


@pytest.mark.parametrize("seed", range(40))
def test_headings_of_random_pages(wiki, seed):
    page = "".join(Random(seed).choices(HEADING_PIECES, k=60))
    theirs = rendered(wiki, page).headings
    assert [level for level, _ in our_headings(page)] == [level for level, _ in theirs], page


VALUES = ["a", "b c", "-220", "-", "+1", "}", "{-1, 2}", "", "!", "[[P|d]]", "'''e'''", "f!"]
CELL_PIECES = [*VALUES, " ", " ", "<!-- g -->", "<nowiki>||</nowiki>", "class=h |", "\ni"]
JOINTS = ["\n|", "\n| ", "\n!", "\n |", "||", " || ", "!!", "\n|-\n|", "\n|-\n! ", "\n\n|"]


def random_table(random):
    cells = (
        random.choice(JOINTS) + "".join(random.choices(CELL_PIECES, k=random.randint(0, 2)))
        for _ in range(random.randint(1, 8))
    )
    page = "{|\n| z" + "".join(cells) + "\n|}"
    is_one_table = tables(page)[0].span.end == len(page)
    # A caption in the middle of a row, and runs of quotes, are for the browser to make sense of.
    is_tidy = not re.search(r"\n *\|(<!-- g -->)?\+|''''", page)
    return page if is_one_table and is_tidy else random_table(random)


@pytest.mark.parametrize("seed", range(8))
def test_cells_of_random_tables(wiki, seed):
    random = Random(seed)
    pages = [random_table(random) for _ in range(100)]
    for page, theirs in zip(pages, rendered(wiki, "\n".join(pages)).tables, strict=True):
        assert our_tables(page) == [theirs], page


def random_edit(random, page):
    """The page after one edit, and the cells that it should then show."""
    [table], [cells] = tables(page), our_tables(page)
    index = random.randrange(len(cells))
    row, meant = table.rows[index], cells[index]
    column = random.randrange(len(meant))
    value = random.choice([*VALUES, "j | k", "l || m !! n", "<!-- o -->-1", escape("[[|{{''")])
    match random.choice(["set", "set", "extend", "insert", "remove", "row"]):
        case "set":
            splice, meant[column] = set_cell(page, row, column, value), plain(value)
        case "extend":
            splice = set_cell(page, row, len(meant) + 1, value)
            meant += ["", plain(value)]
        case "insert":
            splice = insert_cell(page, row, column, value)
            meant.insert(column + 1, plain(value))
        case "remove" if len(meant) > 1:
            splice = remove_cell(page, row, column)
            del meant[column]
        case _:
            values = [value, *random.sample(VALUES, 2)]
            splice = insert_rows(table, row.start, RowStyle.of(page, row).row(values))
            cells.insert(index, list(map(plain, values)))
    return spliced(page, [splice]), cells


@pytest.mark.parametrize("seed", range(8))
def test_edited_tables_show_what_was_meant(wiki, seed):
    random = Random(seed)
    originals = [random_table(random) for _ in range(100)]
    edits = [random_edit(random, page) for page in originals]
    for original, (page, meant) in zip(originals, edits, strict=True):
        assert our_tables(page) == [meant], (original, page)
    shown = rendered(wiki, "\n".join(page for page, _ in edits)).tables
    assert shown == [meant for _, meant in edits]


@pytest.mark.parametrize("cell", ["|\na", "|<!-- b -->a", "|class=b|a||c", "!a!!c", "!class=b|"])
def test_a_value_does_not_fuse_with_the_markup_around_it(wiki, cell):
    page = f"{{|\n{cell}\n|}}"
    [row] = tables(page)[0].rows
    values = ["!", "-1", "", "=d="]
    shown = rendered(wiki, "\n".join(spliced(page, [set_cell(page, row, 0, v)]) for v in values))
    assert shown.tables == [[[value, *row.texts()[1:]]] for value in values]
    assert shown.headings == []


@pytest.mark.parametrize("style", ["as it is", "one line", "no page"])
def test_written_pages_show_the_rules_and_the_board(wiki, example, style):
    ruleset, gamestate, *proposals = (
        (example / f"{name}.wiki").read_text(encoding="utf-8")
        for name in ("ruleset", "gamestate", "hell", "skill-upgrades")
    )
    if style == "one line":
        gamestate = re.sub(r"(?<!\|-)\n\|(?![-}])", "||", gamestate)
    elif style == "no page":
        gamestate, proposals = None, proposals[:1]
    proposals.append("Create spaces -900 through -898. Create a loop from -900 to -898.")
    result = enact(proposals, ruleset=ruleset, gamestate=gamestate)
    assert result.ok
    outline = rendered(wiki, result.ruleset.replace("__TOC__", "")).headings
    assert outline == [(rule.level, rule.name) for rule in result.spec.rules]
    rows = rendered(wiki, result.gamestate).tables[-1][1:]
    assert rows[0] == ["-900", "Blank", "{-899}", "-"]
    assert rows == [
        [str(node.id), node.type, f"{{{str(node.successors)[1:-1]}}}", node.notes or "-"]
        for node in result.spec.board
    ]
