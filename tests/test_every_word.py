"""Every word of an instruction counts: without it, or with another, the sentence is not the same.

The instructions are those of the cases and the phrasebook. "The same" is judged on what they parse
to, so that it does not depend on the pages that they happen to be tried on.
"""

import random
import re

import pytest
from msgspec import Struct

from tests.case_files import APPLIED
from tests.test_phrasebook import EXAMPLES
from wikicompile.diagnostics import Span
from wikicompile.language.grammar import WORDINGS
from wikicompile.proposal import parse
from wikicompile.proposal.syntax.instructions import Body, Doubt, Either, If, Statement, nodes, walk
from wikicompile.proposal.syntax.places import Payload

FILLER = {
    *"a an the this that which its same following".split(),
    *"and then also hereby let already still instead immediately accordingly subsequent".split(),
    *"now very please together along remaining i".split(),
    "make",  # “Space 0 a successor of space 2” has no other meaning
    *"called named titled entitled headed read reading say state".split(),
    # Words that say again what kind of thing is named, or is being made.
    *"new text word instance instances occurrence occurrences changes proposal rule column".split(),
    *"row space spaces type list bullet point points".split(),
}
# A count is checked against what is counted, so another count blocks, though none is the same.
COUNTS = {"both", "all", "three"}
FILLER_AFTER = re.compile(
    r"(?:[Ff]or each|and by|all of|(?:Reword|Rewrite|move|promoted)\b[^:]* to)\Z"
)
STRANGERS = "never no penultimate different seven pony".split()


def meaning(node):
    """Without where each part stood, and without a condition's own words."""
    match node:
        case Span():
            return None
        case Statement():
            return node.fault is None and meaning(node.steps)
        case If():
            return "if", meaning(node.condition), meaning(node.steps), node.is_unless
        case Body():
            return meaning(node.statements)
        case Either():
            return frozenset(map(meaning, node.readings))
        case Payload():
            return node.text, node.is_block, node.unit, node.count
        case Struct():
            return type(node), *(meaning(getattr(node, name)) for name in node.__struct_fields__)
        case tuple():
            return tuple(map(meaning, node))
    return node


def instruction_words(text):
    statements = [each for each in walk(parse(text).statements) if each.steps]
    statements = [each for each in statements if not any(nodes(each.steps, Doubt))]
    payloads = [each.span for statement in statements for each in nodes(statement.steps, Payload)]
    for statement in statements:
        for word in re.compile(r"(?<![\w'])[^\W\d]+(?![\w'])").finditer(text, *statement.span):
            if not any(start <= word.start() < end for start, end in payloads):
                yield word


PROPOSALS = sorted(
    {case.proposal for case in APPLIED if "discord" not in case.fields}
    | {example.proposal for example in EXAMPLES if not example.discord}
)


def test_each_wording_gives_its_builder_what_that_needs():
    for each in WORDINGS:
        each.check()
    assert len(WORDINGS) > 300


def changes_that_pass(proposals, change):
    for text in proposals:
        meant = meaning(parse(text).statements)
        for word in instruction_words(text):
            if FILLER_AFTER.search(text, 0, word.end()):
                continue
            changed = text[: word.start()] + change(word[0]) + text[word.end() :]
            if changed != text and meaning(parse(changed).statements) == meant:
                yield word[0].lower(), changed[max(0, word.start() - 40) : word.end() + 30]


@pytest.mark.parametrize("share", range(4))
def test_only_filler_can_be_dropped(share):
    passed = changes_that_pass(PROPOSALS[share::4], lambda word: "")
    assert [(word, text) for word, text in passed if word not in FILLER | COUNTS] == []


@pytest.mark.parametrize("share", range(4))
def test_no_word_can_be_swapped_for_one_that_means_something_else(share):
    draw = random.Random(share)
    passed = changes_that_pass(PROPOSALS[share::4], lambda word: draw.choice(STRANGERS))
    assert list(passed) == []
