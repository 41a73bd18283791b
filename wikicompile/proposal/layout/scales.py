"""Weighs a sentence's words, for the two questions that no grammar answers.

The weights are those of a logistic regression on labelled sentences. scales/README.md says how
they are made and how often they err.
"""

import json
import math
import re
from functools import cached_property
from itertools import pairwise

from wikicompile.bundled import bundled
from wikicompile.wikitext.inline import TYPOGRAPHY

_TOKEN = re.compile(r"""\d+|[^\W\d]+(?:'[a-z]+)?|[^\w\s.]""")
_LONGEST = 400  # characters that are weighed


class Scale:
    def __init__(self, name: str) -> None:
        self.file = bundled("scales") / f"{name}.json"

    @cached_property
    def _weights(self) -> dict[str, float]:
        weights: dict[str, float] = json.loads(self.file.read_bytes())
        return weights

    def weigh(self, sentence: str, setting: str = "") -> float:
        """The log odds that it is of the kind that this scale looks for."""
        found = features(sentence, setting)
        total = math.fsum(self._weights.get(each, 0) for each in found)
        return self._weights[""] + total / math.sqrt(len(found))


def features(sentence: str, setting: str) -> set[str]:
    """Words, pairs, stems and endings. Each word also counts apart in each setting."""
    tokens = _TOKEN.findall(sentence[:_LONGEST].translate(TYPOGRAPHY))
    words = ["0" if token.isdecimal() else token.lower() for token in tokens]
    shapes = [
        "Name" if index and token.istitle() and token != "I" else word
        for index, (token, word) in enumerate(zip(tokens, words, strict=True))
    ]
    return {
        *words,
        *(f"{one} {other}" for one, other in pairwise(["^", *shapes, "$"])),
        *(f"{word[:4]}-" for word in words if len(word) > 3),
        *(f"-{word[-3:]}" for word in words if len(word) > 3),
        *(f"^-{word[-2:]}" for word in words[:1]),
        *(f"{setting}:{word}" for word in ["", *shapes, f"^{''.join(words[:1])}"]),
    }
