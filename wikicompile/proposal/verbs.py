"""The verbs of instructions, by what they mean."""

# A verb whose gerund and participle are not regular is given with them.
_MEANINGS = {
    "add": "add",
    "append": "append",
    "extend": "extend",
    "prepend": "prepend",
    "insert": "insert place put/putting/put",
    "create": "create enact introduce establish form",
    "amend": "amend modify/modifying/modified",
    "update": "edit update alter revise",
    "rewrite": "rewrite/rewriting/rewritten reword rephrase",
    "change": "change turn convert",
    "set": "set/setting/set reset/resetting/reset",
    "replace": "replace",
    "substitute": "substitute",
    "swap": "swap/swapping/swapped",
    "remove": "delete remove erase strike/striking/struck omit/omitting/omitted",
    "destroy": "destroy",
    "clear": "clear",
    "repeal": "repeal abolish rescind",
    "rename": "rename retitle",
    "move": "move",
    "make": "make/making/made",
    "promote": "promote demote",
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


_FORMS = {meaning: list(map(_forms, words.split())) for meaning, words in _MEANINGS.items()}
IMPERATIVES, GERUNDS, PARTICIPLES = (
    frozenset(forms[index] for verbs in _FORMS.values() for forms in verbs) for index in range(3)
)


def active(meanings: str) -> str:
    """A phrase for the verbs with these meanings: “delete|deleting|…”."""
    return "|".join(form for each in meanings.split() for f in _FORMS[each] for form in f[:2])


def passive(meanings: str) -> str:
    return "|".join(forms[2] for each in meanings.split() for forms in _FORMS[each])
