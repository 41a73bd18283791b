"""Titles and other names: in quotes, in bold, as a link, or bare."""

import re
from collections.abc import Iterator

from wikicompile.diagnostics import Span
from wikicompile.language.grammar import Readings, Rule, one_of, primitive
from wikicompile.language.numbers import NUMBER_WORDS
from wikicompile.language.tokens import CAPITAL, FIGURES, WORD
from wikicompile.proposal.layout.delimiters import closing_bracket
from wikicompile.proposal.layout.payloads import quotation
from wikicompile.proposal.layout.sheet import Sentence, Sheet
from wikicompile.proposal.syntax.places import Name

# A bare name may end before one of these, and in lower case it must. No verb is among them.
BOUNDARY = frozenset(
    "a an the this that these those its it their them all each every any some both no not new"
    " following same and or but if unless until when while then so only except excluding including"
    " to by with from in into of on as at for under after before above below between which whose"
    " is are was be has have does do now called named titled entitled reading reads"
    " rule rules subrule subrules sub space spaces type types column row list table text".split()
)
_JOINTS = frozenset("of the and a an & for in on to with".split())  # between two capitals
_LONGEST = 12  # words
_LINK = re.compile(r"\[\[(?:[^\[\]|#\n]*#([^\[\]|\n]+)(?:\|[^\[\]\n]*)?|([^\[\]|#\n]+))\]\]")
_TAG = re.compile(r" ?\[[A-Z][\w ]{0,30}\]")


def _delimited(sentence: Sentence, index: int) -> Readings[Name]:
    sheet = sentence.sheet
    start = sheet.starts[index]
    if link := _LINK.match(sheet.view, start):
        title = (link[1] or link[2]).replace("_", " ")
        return [(Name(title, Span(*link.span())), sheet.index_at(link.end()))]
    pieces, end = [], index
    for text, end in quotation.at(sentence, index):  # noqa: B007
        pieces.append(text.text)
    while sheet.words[index] == sheet.words[end] == "'''" and sheet.line_start(end) is None:
        if not pieces or not (more := quotation.at(sentence, end)):
            break
        pieces, end = [*pieces, more[0][0].text], more[0][1]
    words = " ".join(pieces).split()
    return [(Name(" ".join(words), sheet.span(index, end)), end)] if 0 < len(words) <= 40 else []


def _word_end(sheet: Sheet, index: int) -> int:
    """Of one written word, with what it holds of hyphens, digits and apostrophes."""
    index += 1
    while sheet.touches_last(index):
        word, following = sheet.words[index], sheet.words[index + bool(sheet.words[index])]
        joins = (
            word in ("-", "'", "&", "/") and following.isalnum() and (word, following) != ("'", "s")
        )
        if not (word.isalnum() or (joins and sheet.touches_last(index + 1))):
            break
        index += 1
    return index


def _capitalised_ends(sentence: Sentence, index: int) -> Iterator[int]:
    """Each place where Words in Title Case may end."""
    sheet, words = sentence.sheet, sentence.words
    is_noun = words[index] in ("rule", "r", "space") and not words[index + 1].isalpha()
    is_noun &= words[index + 1 : index + 2] != ["."]
    if (
        not sheet.is_capital(index)
        or is_noun
        or (index == sentence.first and words[index] in BOUNDARY)
    ):
        return
    for _ in range(_LONGEST):
        last, index = index, _word_end(sheet, index)
        if words[index : index + 2] == ["'", "s"] and sheet.is_capital(index + 2):
            yield index  # an owner, or else the first word of a title
            index += 2
        following = index
        while words[following] in _JOINTS and not sheet.is_capital(following):
            following += 1
        goes_on = sheet.is_capital(following) or (following == index and words[index].isdecimal())
        if not goes_on or (words[index] in BOUNDARY and words[last] not in _JOINTS):
            tag = _TAG.match(sheet.view, sheet.ends[index - 1])
            yield sheet.index_at(tag.end()) if tag else index
        if not goes_on:
            return
        index = following


def _loose_ends(sentence: Sentence, index: int) -> Iterator[int]:
    """Words in any case, for a name that is looked up: one that takes too much is not found."""
    sheet, words = sentence.sheet, sentence.words
    capitalised = list(_capitalised_ends(sentence, index))
    yield from capitalised
    end = max(capitalised, default=index)
    for _ in range(_LONGEST):
        is_word = words[end][:1].isalpha() and words[end] not in BOUNDARY
        if not is_word or (end == index and words[end] in NUMBER_WORDS):
            return
        if end > index and sheet.line_start(end) is not None:
            return
        yield (end := _word_end(sheet, end))


def _named(sentence: Sentence, index: int, ends: Iterator[int]) -> Iterator[tuple[Name, int]]:
    spans = ((sentence.sheet.span(index, end), end) for end in ends)
    return ((Name(sentence.sheet.raw(span), span), end) for span, end in spans)


def _capitalised(sentence: Sentence, index: int) -> Iterator[tuple[Name, int]]:
    return _named(sentence, index, _capitalised_ends(sentence, index))


def _loose(sentence: Sentence, index: int) -> Iterator[tuple[Name, int]]:
    return _named(sentence, index, _loose_ends(sentence, index))


def _word(sentence: Sentence, index: int) -> Iterator[tuple[Name, int]]:
    word = sentence.words[index]
    is_noun = word.isalpha() and word not in BOUNDARY and word not in NUMBER_WORDS
    return _named(sentence, index, iter([index + 1] * is_noun))


def _figure(sentence: Sentence, index: int) -> Iterator[tuple[Name, int]]:
    return _named(sentence, index, iter([index + 1]))


def _parenthesised(sentence: Sentence, index: int) -> Readings[Name]:
    sheet = sentence.sheet
    closer = closing_bracket(sheet.view, sheet.span(index, index + 1))
    if closer is None or closer.end > sheet.stop:
        return []
    inside = Span(sheet.ends[index], closer.start)
    return [(Name(sheet.raw(inside), inside), sheet.index_at(closer.end))]


delimited_name = primitive(_delimited, "\" ' '' ''' [")
capitalised_name = primitive(_capitalised, CAPITAL)
loose_name = primitive(_loose, WORD)
noun = primitive(_word, WORD)
figure = primitive(_figure, FIGURES)
parenthesised = primitive(_parenthesised, "(")
known_name = one_of(delimited_name, loose_name)
proper_name = one_of(delimited_name, capitalised_name)
# A full stop, comma or colon inside the quotes is the sentence's, not the name's.
new_name: Rule[Name] = proper_name.into(
    lambda name: Name(
        re.sub(r"(?<!\.)(?<!\.[A-Za-z])(?<!etc)(?<!Inc)(?<!Ltd)(?<!Misc)[.,:]$", "", name.text),
        name.span,
    )
)
