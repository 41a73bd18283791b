"""Several things for one verb, after a colon: on one line, or one to a line."""

from collections.abc import Iterator

from wikicompile.language.grammar import Readings, Rule, chain, primitive, wordings
from wikicompile.language.tokens import FIGURES, VARIABLE
from wikicompile.proposal.layout.sheet import BREAK, LINE_START, Sentence


def _line_opening(sentence: Sentence, index: int) -> Readings[bool]:
    """A new line, with its bullet. Gives whether it has one."""
    sheet = sentence.sheet
    index = sheet.past_break(index)
    if sheet.line_start(index) is None:
        return []
    if (bullet := sheet.bullet(index)) is None:
        return [(False, index)]
    return (
        [(True, sheet.index_at(bullet.end))]
        if sheet.rank(index) > sheet.rank(sentence.first)
        else []
    )


def one_to_a_line[T](item: Rule[T]) -> Rule[tuple[T, ...]]:
    """The lines all have bullets, or else none has and no blank line stands between them."""

    def line(sentence: Sentence, index: int) -> Iterator[tuple[tuple[bool, bool, T], int]]:
        sheet = sentence.sheet
        for has_bullet, start in _line_opening(sentence, index):
            is_apart = sheet.follows_blank_line(sheet.past_break(index))
            for value, end in ended.at(sentence, start):
                if sheet.words[end] in ("", BREAK) or sheet.line_start(end) is not None:
                    yield (has_bullet, is_apart, value), end

    def extend(
        so_far: tuple[bool, tuple[T, ...]], more: tuple[bool, bool, T]
    ) -> tuple[bool, tuple[T, ...]] | None:
        has_bullet, is_apart, value = more
        belongs = has_bullet == so_far[0] and (has_bullet or not is_apart)
        return (has_bullet, (*so_far[1], value)) if belongs else None

    ended, lines = wordings("<item> [,|;|.] [and]", item=item), primitive(line, LINE_START)
    first: Rule[tuple[bool, tuple[T, ...]]] = lines.into(lambda one: (one[0], (one[2],)))
    return chain(first, lines, extend).into(lambda found: found[1])


def _enumerator(sentence: Sentence, index: int) -> Readings[bool]:
    """The “1)” or “(b)” of a list that is run into its sentence."""
    words = sentence.words
    index = sentence.sheet.past_break(index)
    index += words[index] == "("
    is_label = words[index].isdecimal() or words[index] in (*"abcdefghi", "ii", "iii", "iv")
    return [(True, index + 2)] if is_label and words[index + 1] == ")" else []


enumerator = primitive(_enumerator, f"( {FIGURES} {VARIABLE} ii iii iv {LINE_START}")
