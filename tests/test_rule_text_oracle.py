"""The model of a rule against MediaWiki's own rendering, on generated pages."""

import re
from html.parser import HTMLParser
from random import Random

import pytest

from wikicompile.game.rule_text import View, rule_text
from wikicompile.game.ruleset import Ruleset

WORDS = "boats float near every quiet harbour while sailors count their ropes".split()
MARKUP = [
    *["{}"] * 6,
    "'''{}'''",
    "''{}''",
    "'''''{}'''''",
    "<u>{}</u>",
    "<s>{}</s>",
    '<span style="text-decoration:line-through">{}</span>',
    '<span title="unseen words">{}</span>',
    "[[Unseen target|{}]]",
    "[[{}]]s",
    "[https://example.org/unseen {}]",
    "<nowiki>[[{}]]</nowiki>",
    "{}<!-- unseen. Comment -->",
    "{} &amp;",
    "{} [[Category:Unseen]]",
    '<span id="unseen"></span>{}',
    "{}<br>",
]
FURNITURE = ["[[Category:Unseen]]", "__NOTOC__", "----", "{{DEFAULTSORT:Unseen}}", "<!-- x -->"]


class Seen(HTMLParser):
    """The text that is not struck, the paragraphs and the list items."""

    def __init__(self, html):
        super().__init__()
        self.text, self.paragraphs, self.items = "", [], 0
        self._open = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.items += tag == "li"
        self.paragraphs += [""] * (tag == "p")
        self.text += " " * (tag in ("br", "li", "p", "td", "th", "dd", "dt"))
        if tag not in ("br", "hr"):
            is_struck = tag in ("s", "h2") or "line-through" in (dict(attrs).get("style") or "")
            self._open.append((tag, is_struck))

    def handle_endtag(self, tag):
        if tag not in ("br", "hr"):
            self._open.pop()

    def handle_data(self, data):
        is_struck = any(struck for _, struck in self._open)
        self.text += " " if is_struck else data
        if any(tag == "p" for tag, _ in self._open):
            self.paragraphs[-1] += data


def sentence(draw):
    rest = (draw.choice(MARKUP).format(word) for word in draw.choices(WORDS, k=draw.randint(1, 5)))
    return f"{draw.choice(WORDS).title()} {' '.join(rest)} harbour."


def page(draw):
    """With how many sentences of prose and list items it has."""
    blocks, sentences = [], 0
    for kind in draw.choices(["prose", "prose", "list", "table"], k=draw.randint(1, 5)):
        parts = [sentence(draw) for _ in range(draw.randint(1, 3))]
        sentences += len(parts) * (kind != "table")
        if kind == "prose":
            blocks.append(draw.choice([" ", "\n"]).join(parts))
        elif kind == "list":
            blocks.append("\n".join(f"{draw.choice(['*', '#'])} {part}" for part in parts))
        else:
            blocks.append(
                '{| class="unseen"\n|-\n| class="unseen" | ' + " || ".join(parts) + "\n|}"
            )
    above, below = ("\n".join(draw.sample(FURNITURE, draw.randint(0, 2))) for _ in range(2))
    return "\n\n".join(filter(None, ["== Rule ==", above, *blocks, below])) + "\n", sentences


@pytest.mark.parametrize("seed", range(3))
def test_a_rule_is_read_as_the_wiki_shows_it(wiki, seed):
    draw = Random(seed)
    for source, sentences in (page(draw) for _ in range(20)):
        seen = Seen(wiki.html(f"__NOEDITSECTION__\n{source}"))
        (rule,) = Ruleset(source)
        model = rule_text(rule.text)
        assert re.findall(r"\w+", model.shown.text) == re.findall(r"\w+", seen.text), source
        prose = [block for block in model.blocks if block.kind == "prose"]
        assert len(prose) == sum(bool(text.strip()) for text in seen.paragraphs), source
        assert len(model.items) == seen.items, source
        assert len(rule_text(rule.text, View.FEWER_SENTENCES).sentences) == sentences, source
        assert not any(rule.text.startswith(each) or rule.text.endswith(each) for each in FURNITURE)
