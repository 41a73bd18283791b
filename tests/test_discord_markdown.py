import html
import random
import re
import time

import pytest

from wikicompile.diagnostics import Span
from wikicompile.limits import PROPOSAL_BYTES
from wikicompile.proposal.layout.discord import from_discord
from wikicompile.wikitext.markup import imbalance, inert


def converted(message):
    return from_discord(message).wikitext


def landed(quote):
    """What a `>>>` quote puts on the page."""
    lines = converted(f">>> {quote}").split("\n")
    return "\n".join(line.removeprefix("> ").lstrip() for line in lines)


@pytest.mark.parametrize(
    ("message", "wikitext"),
    [
        ("**b** *i* _i_ __u__ ~~s~~", "'''b''' ''i'' ''i'' <u>u</u> <s>s</s>"),
        ("**Cost: **3, **Cost:**3", "'''Cost: '''3, '''Cost:'''3"),
        ("__Boat__s ~~3 ~~4", "<u>Boat</u>s <s>3 </s>4"),
        ("***a** b* ***c* d**", "'''''a''' b'' '''''c'' d'''"),
        ("*_once_*", "''once''"),
        ("*a*_b_", "''ab''"),
        ("**_a_**_b_", "'''''a'''''<nowiki/>''b''"),
        ("*Ann*'s", "''Ann''&#39;s"),
        ("**two\nlines** of it", "'''two'''\n'''lines''' of it"),
        (r"\*a\* \d", r"&#42;a* \d"),
        ("`*a*` ``a`b`` `{1, 2}`", "<code>*a*</code> <code>a`b</code> <code>{1, 2}</code>"),
        ("`{{ahoy}}`", "<code>&#123;&#123;ahoy&#125;&#125;</code>"),
        ("[**a** map](https://example.org/a_(b))", "[https://example.org/a_(b) '''a''' map]"),
        ("[map](<https://example.org>) <https://a.org>", "[https://example.org map] https://a.org"),
        ("[https://a.org](https://b.org)", "&#91;https://a.org](https://b.org)"),
        ("[[Port]] <b> ~~~ &amp;", "&#91;[Port]] &#60;b> &#126;~~ &#38;amp;"),
        (":gem: is\n*Except\n>so", "&#58;gem: is\n&#42;Except\n&#62;so"),
        ("<:gem:12> <a:spin:3> </roll dice:4>", "&#58;gem: :spin: /roll dice"),
        ("<t:1704650460> <t:1704650460:D>", "7 January 2024 18:01 UTC 7 January 2024"),
        ("<t:5:R>", "<discord>&#60;t:5:R&#62;</discord>"),
        ("<t:99999999999999>", "<discord>&#60;t:99999999999999&#62;</discord>"),
        ("<@1> <#2>", "<discord>&#60;@1&#62;</discord> <discord>&#60;#2&#62;</discord>"),
        ("a ||b||", "a <discord>&#124;&#124;b&#124;&#124;</discord>"),
        ("Go.\n# A\n### B\n-# *why*", "Go.\n== A ==\n==== B ====\n<small>''why''</small>"),
        ("Go. (edited)", "Go. <!-- (edited) -->"),
        ("> Go. (edited)\nStop.", "> Go.\nStop."),
        ("> go (edited)\n> on.", "> go <discord>(edited)</discord>\n> on."),
        ("> a\n>\n> b\nc", "> a\n> \n> b\nc"),
        ("Add:\n- Dig\nrepeal **Tools**", "Add:\n* Dig\nrepeal '''Tools'''"),
        ("Add:\n0. Wait\n1. Roll\nGo.", "Add:\n0. Wait<br>\n1. Roll\nGo."),
        ("3. Repeal A.\n4. Repeal B.", "3. Repeal A.\n4. Repeal B."),
        (">>> Say ```hi```\nRepeal A.\n", "> Say <pre>hi</pre>\n> Repeal A.\n"),
        ("> ```py\n> a\n>   *b*\n> ```\nGo.", "> <pre>\n> a\n> &#32; *b*\n> </pre>\nGo."),
        ("```\nCost: 3\nSpeed: 2\n```", "```\nCost: 3<br>\nSpeed: 2\n```"),
    ],
)
def test_conversion(message, wikitext):
    assert converted(message) == wikitext


@pytest.mark.parametrize(
    "message",
    [
        "",
        "Replace \"a\" with 'b' in #game-actions (twice) [a remark] & go.",
        "-5 succeeds {1, 2} if N<5 or N > 7.",
        "Connect N*100 to N*100+1, (N+1)*2 to X*Y, and 2 * 3 * 4.",
        "[Speed](2), https://example.org/_b_/c, ¯\\_(ツ)_/¯ a_long_name",
        "Cost: 3\nSpeed: 2\n  Indented",
        "```wiki\n'''Boats''' **float**\non <@1> [[water]].\n\n> Yes.\n```",
        "```\nBoats:\n* Raft\n  Small\nEnd.\n{|\n|A\nB\nC\n|}\n== D ==\nE\n```",
        "```\n| Raft || 1\n| Yacht || 2\n{{Box\nA\nB\n}}\nText.\n[[Category:Boats]]\n```",
        "```\nAlice — Today at 7:41 AM\n```",
    ],
)
def test_what_stays_as_typed(message):
    assert converted(message) == message


@pytest.mark.parametrize(
    ("quote", "lands"),
    [
        ("#moves is", "&#35;moves is"),
        ("; a\n\n= b =\n\n| c\n\n{| d", "&#59; a\n\n&#61; b =\n\n&#124; c\n\n&#123;| d"),
        ("----\n\n-5", "&#45;---\n\n-5"),
        ("Cost: 3\nSpeed: 2", "Cost: 3<br>\nSpeed: 2"),
        ("cost: 3\nspeed: 2", "cost: 3<br>\nspeed: 2"),
        ("a) raft\nb) yacht", "a) raft<br>\nb) yacht"),
        ("Boats float on\nthe water.", "Boats float on\nthe water."),
        ("Boats float\n-# mostly", "Boats float<br>\n<small>mostly</small>"),
        ("A.\n# B\nC.\n** **\nD.", "A.\n== B ==\nC.\n\nD."),
        ("Boats:\n- Raft\n  - Small\n* Yacht", "Boats:\n* Raft\n** Small\n* Yacht"),
        ("- 5 for a leak\n+ 5 for a catch", "* 5 for a leak\n+ 5 for a catch"),
        ("- A raft that\n  floats.\n  Cost: 3\n- B", "* A raft that floats.<br>Cost: 3\n* B"),
        ("1. A\n1. B\n   1. C\n7. D", "# A\n# B\n## C\n# D"),
        ("0. Wait\n1. Roll\nthen go", "0. Wait<br>\n1. Roll<br>\nthen go"),
        ("3. A\n3. B\n  - C", "3. A<br>\n4. B\n:* C"),
        ("1. A\n\n2. B\n\n3. C", "1. A\n\n2. B\n\n3. C"),
        ("1. A\n\nOr:\n1. B", "# A\n\nOr:\n# B"),
        ("- A\n  2. B\n  3. C", "* A\n*: 2. B\n*: 3. C"),
    ],
)
def test_what_a_quote_lands_as(quote, lands):
    assert landed(quote) == lands


def test_long_lines_of_like_length_are_wrapped_unless_each_is_a_sentence():
    wrapped = (
        "A player who starts a move on a space beside the river may pay the\n"
        "Ferryman one coin, and is then carried over to the opposite bank.\n"
        "Nobody swims."
    )
    assert landed(wrapped) == wrapped
    sentences = wrapped.replace(" the\n", " him.\n")
    assert landed(sentences) == sentences.replace("\n", "<br>\n")


@pytest.mark.parametrize(
    "line",
    [
        "**Tide up**",
        "__**Tide up**__",
        "**__Tide__ up** ",
        "__Tide up__",
        "### Tide up",
        "# **Proposal:** Tide up",
        "**Proposal: Tide up**",
        "Proposal: **Tide up**",
    ],
)
def test_title(line):
    assert converted(f"{line}\nGo.") == "== Tide up ==\nGo."
    assert converted(f"Al — 7:41\n{line}\nGo.") == "<!-- Al — 7:41 -->\n== Tide up ==\nGo."


@pytest.mark.parametrize(
    "message",
    [
        "**Repeal Boats**\n",
        "**Do this:**\nRepeal Boats.",
        "**Append to Boats**\n> They float.",
        "**Append to Boats**\n```\nThey float.\n```",
        "**Repeal** Boats\nGo.",
        "**Repeal the\nrule Boats**",
        "Go.\n**Repeal Boats**\nGo.",
    ],
)
def test_no_title(message):
    assert converted(message).replace("'''", "") == message.replace("**", "")


@pytest.mark.parametrize(
    "header",
    [
        "Alice — Today at 7:41 AM",
        "Alice — Today at 7:41\u202fAM",
        "Alice - Yesterday at 18:01",
        "Alice — 01/07/2024 6:01 PM",
        "*Alice* B. — 2024-01-07, 18:01",
        "Alice — 07.01.2024 18:01",
        "Dice Bot APP — 6:01 PM",
        "DiceBOT — Today at 6:01 PM",
        "Alice [NOM], OP — 18:01",
        "Alice\nOP\n— Today at 7:41 AM",
        "[6:01 PM]Zed:",
        "[6:01 PM]",
        "Zed — 6:01 PM",
    ],
)
def test_a_header_ends_a_quote(header):
    comments = "\n".join(f"<!-- {line} -->" for line in header.split("\n"))
    wikitext = converted(f"Zed — 6:00 PM\n>>> A.\n{header}\nGo.")
    assert wikitext == f"<!-- Zed — 6:00 PM -->\n> A.\n{comments}\nGo."


def test_a_compact_header_is_parted_from_its_message():
    assert converted("[6:01 PM]Al: **Tide**\nGo.") == "<!-- [6:01 PM]Al: -->\n== Tide ==\nGo."


@pytest.mark.parametrize(
    "quote",
    [
        "Hours\nDawn — 6:00 AM\nDusk — 6:00 PM\nThat is all.",
        "It opens at:\nDawn — 6:00 AM\nThat is all.",
        "Hours\nThe market opens each day — 6:00 AM\nThat is all.",
        "Hours\nDawn - 6:00 AM\nThat is all.",
        "Hours\nDawn — 6:00 AM",
    ],
)
def test_rule_text_is_no_header(quote):
    assert landed(quote) == quote.replace("\n", "<br>\n")


def test_a_line_that_may_be_either_is_marked():
    assert landed("A.\nDawn — 6:00\nB.") == "A.<br>\n<discord>Dawn — 6:00</discord><br>\nB."
    assert "<discord>Al — 1/7/24 6:00</discord>" in landed("By:\nAl — 1/7/24 6:00\nB.")
    assert converted("> Al — Today at 7:41 AM\n> B.") == "> Al — Today at 7:41 AM<br>\n> B."


@pytest.mark.parametrize(
    ("part", "typed"),
    [
        ("Repeal '''Old ''Boats'''''", "Repeal **Old _Boats_**"),
        ("Repeal '''Old ''Boats", "Repeal **Old _Boats_**"),
        ("Boats", "_Boats_"),
        ("Old", "Old"),
        ("&#35;moves *", r"#moves \*"),
        (":gem:", "<:gem:1>"),
        ("[https://a.org map]", "[map](https://a.org)"),
        ("== Tide ==", "**Proposal: Tide**"),
        ("> '''a'''<br>\n> '''b'''", ">>> **a\nb**"),
    ],
)
def test_a_span_is_quoted_back_as_typed(part, typed):
    message = (
        "**Proposal: Tide**\n- Repeal **Old _Boats_**\n"
        "#moves \\* <:gem:1> [map](https://a.org)\n>>> **a\nb**"
    )
    result = from_discord(message)
    start = result.wikitext.index(part)
    assert result.typed(Span(start, start + len(part))).of(message) == typed


JUNK = [
    *"* ** _ __ ~~ ` ``` || \\ ' '' [ ] [[ {{ }} {| <b> <!-- &lt; = : ; # ~~~~ 3 word Word".split(),
    *(" ", " ", "\n", "\n", "\n> ", "\n>>> ", "\n- ", "\n  ", "\n2. ", "\n# ", "\n-# ", "(edited)"),
    *("<@1>", "<:gem:1>", "[a](https://a.org)", "\nAl — Today at 1:00\n", "\n[1:00]Al: "),
]


def junk(seed, count, tokens=JUNK):
    chance = random.Random(seed)
    return ["".join(chance.choices(tokens, k=chance.randint(1, 16))) for _ in range(count)]


def test_any_message_maps_back_and_leaves_no_markup_open():
    for message in junk(1, 2000):
        result = from_discord(message)
        for word in re.finditer("[Ww]ord", result.wikitext):
            assert word[0] in result.typed(Span(*word.span())).of(message), message
        for start in range(len(result.wikitext) + 1):
            typed = result.typed(Span(start, start + 3))
            assert 0 <= typed.start <= typed.end <= len(message), message
        if "```" not in message:
            assert not imbalance(result.wikitext), message
            assert inert(result.wikitext) == result.wikitext, message


@pytest.mark.parametrize(
    "unit", ["*", "_", "`", "[", " ", "**a ", "*a _b ", "[a](http://", "> ```a\n\n", "<t:1", "\\"]
)
def test_the_longest_junk_is_quick(unit):
    start = time.process_time()
    from_discord(unit * (PROPOSAL_BYTES // len(unit)) + "end")
    assert time.process_time() - start < 5


def rendered(wiki, quote):
    page = re.sub(r"<!--.*?-->|</?div[^>]*>", "", wiki.html(landed(quote)), flags=re.DOTALL)
    return html.unescape(page).replace("\n", "")


@pytest.mark.parametrize(
    ("quote", "shown"),
    [
        ("**Cost: **3\n*Ann*'s __Boat__s", "<p><b>Cost: </b>3<br /><i>Ann</i>'s <u>Boat</u>s</p>"),
        ("**_a_**_b_", "<p><i><b>a</b></i><i>b</i></p>"),
        ("0. Wait\n1. Roll", "<p>0. Wait<br />1. Roll</p>"),
        ("1. A\n  B\n2. C\nd", "<ol><li>A<br />B</li><li>C</li></ol><p>d</p>"),
        ("```\n  {{a}} <b>\n* ''c''\n```", "<pre>  {{a}} <b>* ''c''</pre>"),
    ],
)
def test_the_wiki_shows_what_discord_did(wiki, quote, shown):
    assert rendered(wiki, quote) == shown


def test_the_wiki_shows_wikitext_as_text(wiki):
    tokens = "' '' [ ] [[ ]] {{ }} {| <b> </b> <pre> <!-- --> &lt; = == : ; # ---- ! a [//a".split()
    lines = junk(2, 400, tokens)
    paragraphs = re.findall(r"<p>(.*?)\n?</p>", wiki.html(landed("\n\n".join(lines))), re.DOTALL)
    assert list(map(html.unescape, paragraphs)) == lines
