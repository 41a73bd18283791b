"""The small phrases from which the rules' sentences are built."""

from collections.abc import Callable
from itertools import pairwise

from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.language.numbers import cardinal, integer
from wikicompile.spec.model import Dice
from wikicompile.spec.vocabulary import (
    CONJUNCTIONS,
    FUNCTION_WORDS,
    NUMBER_WORDS,
    QUALIFIERS,
    is_adverb,
    is_participle,
    is_plural,
)

_LONGEST_TERM = 8  # in tokens
_SMALL_WORDS = frozenset({"of", "the", "with", "to", "a", "&", "-", "'", "s"})
# After a name these may start a qualifier, as in "the Deep in Winter", or a second name.
_DOUBTFUL_WORDS = frozenset({"in", "on", "and"})
_CONDITIONS = frozenset({"if", "unless", "when", "whenever", "while", "until", "except", "during"})
_TERM_STOPS = FUNCTION_WORDS | NUMBER_WORDS | QUALIFIERS


def finish(cursor: Cursor) -> None:
    """Demands that nothing is left. A reader calls this before it records anything."""
    cursor.take(".|:|!")
    if cursor.word:
        raise NoMatch


def new_name(cursor: Cursor, small_words: frozenset[str] = _SMALL_WORDS) -> str:
    """In quotes, or in Capitals with small words between."""
    is_quoted = cursor.word in ('"', "'")
    name = _quoted_name(cursor) if is_quoted else _capitalised_name(cursor, small_words)
    if not name:
        raise NoMatch
    return name


def sole_name(cursor: Cursor) -> str:
    """A name where the sentence has room for just one, so that "Rock and Roll" is whole."""
    return new_name(cursor, _SMALL_WORDS | _DOUBTFUL_WORDS)


def _quoted_name(cursor: Cursor) -> str:
    quote, start = cursor.advance(), cursor.index
    while cursor.word != quote or (quote == "'" and cursor.next_word == "s"):
        if not cursor.advance():
            raise NoMatch
    name = cursor.span_from(start).of(cursor.view).rstrip(".,")
    cursor.advance()
    return name


def _capitalised_name(cursor: Cursor, small_words: frozenset[str]) -> str:
    start = end = cursor.index
    while cursor.spelling[:1].isupper() or (end > start and _continues_name(cursor, small_words)):
        if end > start and cursor.word in _CONDITIONS:
            break
        is_small = cursor.word in small_words and not cursor.touches
        cursor.advance()
        end = end if is_small and end > start else cursor.index
    cursor.index = end
    return cursor.span_from(start).of(cursor.view)


def _continues_name(cursor: Cursor, small_words: frozenset[str]) -> bool:
    if cursor.word == "-":  # with space around it, it is a dash
        return cursor.touches
    return cursor.word in small_words or (cursor.touches and cursor.word.isalnum())


def subject_name(cursor: Cursor, read: Callable[[Cursor], str] = new_name) -> str:
    """A name that starts a sentence, where a capital may be another word's."""
    if not cursor.take("the|a|an") and cursor.word in FUNCTION_WORDS:
        raise NoMatch
    return read(cursor)


def subject_names[C: Cursor](cursor: C, read: Callable[[C], str] = subject_name) -> list[str]:
    """The names before "is" or "are". The verb tells whether "and" joins two or is part of one."""
    singular = "[space] is"
    start = cursor.index
    name = cursor.attempt(lambda cursor: subject_name(cursor, sole_name))
    if name and cursor.at(singular):
        return [name]
    cursor.index = start
    is_counted = cursor.word in NUMBER_WORDS  # "Two Maps are items"
    names = cursor.series(read)
    if is_counted or (len(names) > 1 and cursor.at(singular)):
        raise NoMatch
    return names


def term(cursor: Cursor, ending: str = "") -> str:
    """A few words in any case that name one thing, up to a qualifier or the phrase `ending`."""
    start = cursor.index
    name = _run_of_words(cursor, ending, _TERM_STOPS)
    words = cursor.words[start : cursor.index]
    # A plural is its phrase's last word, so in "coins apiece" the rest is about the coins.
    runs_on = any(is_plural(one) and other not in ("of", "-") for one, other in pairwise(words))
    is_qualified = any(map(is_adverb, words)) or any(map(is_participle, words[1:]))
    if runs_on or is_qualified or words[0] == "of" or words[-1] == "of":
        raise NoMatch
    return name


def own_words(cursor: Cursor, ending: str = "") -> str:
    """A phrase that the spec keeps as it is, qualifiers and all, up to another clause."""
    return _run_of_words(cursor, ending, CONJUNCTIONS)


def _run_of_words(cursor: Cursor, ending: str, stops: frozenset[str]) -> str:
    start = cursor.index
    if cursor.touches and cursor.words[start - 1].isalnum():  # the rest of "5k" or "3rd"
        raise NoMatch
    while cursor.word not in stops and not (ending and cursor.at(ending)):
        if not (cursor.word.isalpha() or (cursor.index > start and _is_hyphen(cursor))):
            break
        cursor.advance()
    if not 0 < cursor.index - start <= _LONGEST_TERM or cursor.words[cursor.index - 1] == "-":
        raise NoMatch
    return cursor.span_from(start).of(cursor.view)


def _is_hyphen(cursor: Cursor) -> bool:
    return cursor.word == "-" and cursor.touches


def noun(cursor: Cursor) -> str:
    if not cursor.word.isalpha():
        raise NoMatch
    return cursor.advance()


def count(cursor: Cursor) -> int:
    return 1 if cursor.take("a|an") else cardinal(cursor)


def amount(cursor: Cursor) -> int | Dice:
    number = 1 if cursor.word == "d" else count(cursor)
    return Dice(number, cardinal(cursor)) if cursor.take("d") else number


def space_id(cursor: Cursor) -> int:
    cursor.expect("[a|the] space [(with|whose) [the|an] (identifier|id|number) [is]|numbered]")
    return integer(cursor)
