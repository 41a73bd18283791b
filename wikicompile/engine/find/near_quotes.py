"""The passage that a quotation which is a word or two off was probably copied from."""

from difflib import SequenceMatcher

from wikicompile.wikitext.inline import Shown

_MOST_COMPARISONS = 2_000_000  # matching is quadratic, and this is only a courtesy
_SLACK = 3


def nearest_quotation(texts: list[str], quotation: str) -> str | None:
    wanted = [word.lower() for word in Shown(quotation).words]
    if not wanted or len(wanted) * sum(map(len, texts)) > _MOST_COMPARISONS:
        return None
    passages = filter(None, (_nearest_in(text, wanted) for text in texts))
    scored = [(_likeness(passage, quotation), passage) for passage in passages]
    likeness, passage = max(scored, default=(0.0, ""))
    return " ".join(passage.split()) if likeness >= 0.7 else None


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:400].lower(), other[:400].lower(), autojunk=False).ratio()


def _nearest_in(text: str, wanted: list[str]) -> str | None:
    shown = Shown(text)
    words = [word.lower() for word in shown.words]
    anchor = SequenceMatcher(None, words, wanted, autojunk=False).find_longest_match()
    if not anchor.size:
        return max(shown.words, key=lambda word: _likeness(word, wanted[0]), default=None)
    offset = max(0, anchor.a - anchor.b - _SLACK)
    window = words[offset : anchor.a - anchor.b + len(wanted) + _SLACK]
    common = SequenceMatcher(None, window, wanted, autojunk=False).get_matching_blocks()[:-1]
    first = max(0, offset + common[0].a - common[0].b)
    end = min(len(words), offset + common[-1].a + len(wanted) - common[-1].b)
    return shown.words_span(first, end - first).of(text)
