"""Users' text stays text when the wiki renders it."""

import html
import re

import pytest

from wikicompile.wikitext.markup import escape

EVERY_LINK = (
    "$wgEnableMagicLinks = ['ISBN' => true, 'PMID' => true, 'RFC' => true];"
    " $wgUrlProtocols[] = 'spotify:';"
)
MAGIC = ["RFC 2324", "PMID\u00a012345", "ISBN 978-0-306-40615-7", "ISBN 030640615X"]


@pytest.mark.parametrize("frame", ["“{}”", "* {}/hats", "== {} 1 ==", "{{|\n| {}\n|}}"])
def test_no_protocol_or_magic_word_makes_a_link(wiki, frame):
    with wiki.configured(EVERY_LINK):
        protocols = wiki.call(action="query", meta="siteinfo", siprop="protocols")["query"]
        stems = [case(each) for each in protocols["protocols"] for case in (str, str.upper)]
        links = [f"Breaking {stem}hats" for stem in stems if stem != "//"] + MAGIC
        texts = [*links, *stems, "[//hats]", "RFC"]

        def render(lines):
            page = "\n\n".join(map(frame.format, lines))
            return wiki.html(f"__NOTOC__ __NOEDITSECTION__\n{page}")

        unescaped, escaped = render(links), render(map(escape, texts))
    assert unescaped.count("<a ") >= len(links)
    assert "<a " not in escaped
    shown = html.unescape(re.sub("<[^>]*>", "", escaped))
    assert [text for text in texts if " ".join(text.split()) not in shown] == []


def test_an_escaped_title_still_links(wiki):
    wiki.save("Project:News:rules", "Rules")
    shown = wiki.html(f"[[:{escape('Project:News:rules')}#{escape('RFC 1 tel:x')}|it]]")
    assert re.search(r'href="[^"]*Test:News:rules#RFC_1_tel:x"', shown)


def test_a_name_in_the_log_is_no_link(live):
    live.enact("Breaking news:hats", 'In rule Winning, replace "10 Crystals" with "12 Crystals".')
    shown = live.wiki.html(live.text("log"))
    assert "Breaking news:hats: applied" in html.unescape(shown)
    assert "external" not in shown
