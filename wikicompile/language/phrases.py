"""Tokens, and phrases: the notation in which both grammars list their wordings.

In "with [the] (text|words)" brackets are optional and bars are alternatives. A phrase compiles
to a tree of words, so that trying it costs one look-up for each word read.
"""

import re
from collections.abc import Iterator
from functools import cache

from wikicompile.wikitext.mask import COMMENT, OPAQUE

TOKEN = re.compile(rf"[^\W\d_]+|\d+(?:\.\d+)*|'''|''|{OPAQUE}+|[^\s{COMMENT}]")
_PHRASE_TOKEN = re.compile(r"\\.|" + TOKEN.pattern)

Tree = dict[str, "Tree"]
END = " "  # the key that marks a whole phrase; no token is white space


@cache
def word_tree(phrase: str) -> Tree:
    root: Tree = {}
    for wording in _wordings(iter(_PHRASE_TOKEN.findall(phrase))):
        node = root
        for word in wording:
            node = node.setdefault(word, {})
        node[END] = {}
    return root


def _wordings(tokens: Iterator[str]) -> list[tuple[str, ...]]:
    finished: list[tuple[str, ...]] = []
    growing: list[tuple[str, ...]] = [()]
    for token in tokens:
        if token in (")", "]"):
            break
        if token == "|":
            finished, growing = finished + growing, [()]
            continue
        if token in ("(", "["):
            endings = _wordings(tokens) + [()] * (token == "[")
        else:
            endings = [(token.removeprefix("\\"),)]
        growing = [start + ending for start in growing for ending in endings]
    return finished + growing
