"""The verbs of instructions, by what they mean."""

from typing import Literal

Verb = Literal[
    "add", "append", "prepend", "insert", "create", "amend", "rewrite", "change", "replace",
    "delete", "repeal", "rename", "move", "make", "let", "increase", "decrease",
    "renumber",
]  # fmt: skip

# Each verb is given as its imperative and its gerund.
_FORMS: dict[Verb, str] = {
    "add": "add adding",
    "append": "append appending",
    "prepend": "prepend prepending",
    "insert": "insert inserting put putting place placing",
    "create": "create creating enact enacting introduce introducing establish establishing",
    "amend": "amend amending modify modifying edit editing update updating alter altering"
    " revise revising",
    "rewrite": "rewrite rewriting reword rewording rephrase rephrasing",
    "change": "change changing set setting turn turning convert converting",
    "replace": "replace replacing",
    "delete": "delete deleting remove removing strike striking erase erasing destroy destroying",
    "repeal": "repeal repealing abolish abolishing",
    "rename": "rename renaming retitle retitling",
    "move": "move moving",
    "make": "make making",
    "let": "let letting",
    "renumber": "renumber renumbering",
    "increase": "increase increasing raise raising",
    "decrease": "decrease decreasing reduce reducing lower lowering",
}
VERBS: dict[str, Verb] = {form: verb for verb, forms in _FORMS.items() for form in forms.split()}

# What else a sentence that gives an order or sets a condition may start with.
CONDITIONALS = "if|unless|only (if|when|after)|provided|providing|as long as|except|until|otherwise"


def is_verb(word: str) -> bool:
    return word in VERBS
