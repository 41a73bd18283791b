"""The verbs of instructions, by what they mean."""

from typing import Literal

Verb = Literal[
    "add", "append", "prepend", "insert", "create", "amend", "rewrite", "change", "replace",
    "substitute", "swap", "delete", "clear", "repeal", "rename", "move", "make", "give", "let",
    "connect", "increase", "decrease", "subtract", "renumber",
]  # fmt: skip

# A verb whose gerund and participle are not regular is given with them.
_WORDS: dict[Verb, str] = {
    "add": "add",
    "append": "append extend",
    "prepend": "prepend",
    "insert": "insert place put/putting/put",
    "create": "create enact introduce establish form",
    "amend": "amend modify/modifying/modified edit update alter revise",
    "rewrite": "rewrite/rewriting/rewritten reword rephrase",
    "change": "change turn convert set/setting/set reset/resetting/reset",
    "replace": "replace",
    "substitute": "substitute",
    "swap": "swap/swapping/swapped",
    "delete": "delete remove erase destroy strike/striking/struck omit/omitting/omitted",
    "clear": "clear",
    "repeal": "repeal abolish rescind",
    "rename": "rename retitle",
    "move": "move",
    "make": "make/making/made promote demote",
    "give": "give/giving/given",
    "let": "let/letting/let",
    "connect": "connect link",
    "renumber": "renumber",
    "increase": "increase raise",
    "decrease": "decrease reduce lower",
    "subtract": "subtract deduct",
}


def _forms(word: str) -> list[str]:
    stem = word.removesuffix("e")
    return word.split("/") if "/" in word else [word, f"{stem}ing", f"{stem}ed"]


_FORMS = [(verb, _forms(word)) for verb, words in _WORDS.items() for word in words.split()]
VERBS: dict[str, Verb] = {form: verb for verb, forms in _FORMS for form in forms[:2]}
PARTICIPLES: dict[str, Verb] = {forms[2]: verb for verb, forms in _FORMS}

# What else a sentence that gives an order or sets a condition may start with.
CONDITIONALS = "if|unless|only (if|when|after)|provided|providing|as long as|except|until|otherwise"


def is_verb(word: str) -> bool:
    return word in VERBS
