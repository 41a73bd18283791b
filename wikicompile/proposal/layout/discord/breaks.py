"""Tells the line breaks that an author meant from those that only wrap a paragraph."""

import re
from itertools import groupby, pairwise

_WRAP_WIDTHS = range(50, 121)
_SHORT = 30  # characters. Several such lines with no stop are a list.
_LIKE_LENGTH = 0.75  # of the longest line
_ENDS_SENTENCE = re.compile(r"[.!?:;…][\"'”’)\]]*$")
_STARTS_ENTRY = re.compile(r"[-+•] |\(?\w{1,3}[.)] |[\w'’-]+(?: [\w'’-]+)?(?::| [-—–=]) \S")


def deliberate_breaks(lines: list[str]) -> list[bool]:
    """Whether a break must follow each line. None is needed beside an empty one."""
    breaks: list[bool] = []
    for _, group in groupby(lines, key=bool):
        paragraph = list(group)
        is_filled = _is_filled(paragraph)
        entries = {line for line in paragraph if _is_bare_entry(line)}
        if paragraph[0].endswith(":") and all(map(_is_mid_sentence, paragraph[1:])):
            entries = set(paragraph[1:])
        breaks += [
            bool(above)
            and ((len(entries) > 1 and above in entries) or not _is_wrap(above, below, is_filled))
            for above, below in pairwise(paragraph)
        ]
        breaks.append(False)
    return breaks


def _is_bare_entry(line: str) -> bool:
    return len(line) < _SHORT and _is_mid_sentence(line) and not _STARTS_ENTRY.match(line)


def _is_wrap(above: str, below: str, is_filled: bool) -> bool:
    if all(": " in line[:_SHORT] for line in (above, below)):
        return False
    if _STARTS_ENTRY.match(below) and (
        _STARTS_ENTRY.match(above) or not below[0].isalpha() or below[1] in ".)"
    ):
        return False
    is_label = above.istitle() and len(above) < _SHORT
    return is_filled or (
        _is_mid_sentence(above) and not is_label and below.lstrip("\"'“‘(")[:1].islower()
    )


def _is_filled(paragraph: list[str]) -> bool:
    """Whether the lines run up to one margin. Whole sentences may do that by chance."""
    width = max(map(len, paragraph))
    return (
        width in _WRAP_WIDTHS
        and all(len(line) >= width * _LIKE_LENGTH for line in paragraph[:-1])
        and any(
            _is_mid_sentence(above) and not _is_like(above, below)
            for above, below in pairwise(paragraph)
        )
    )


def _is_like(above: str, below: str) -> bool:
    """Lines that each start with a capital are entries, unless the first plainly leads on."""
    leads_on = re.search(r"\b(?:the|an?|of|to|and|or|in|on|by|each|any)$", above)
    return not (above[0].islower() or below[0].islower() or leads_on)


def _is_mid_sentence(line: str) -> bool:
    return not _ENDS_SENTENCE.search(line)
