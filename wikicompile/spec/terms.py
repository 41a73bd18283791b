"""The small phrases from which the rules' sentences are built."""

from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.language.numbers import cardinal, integer
from wikicompile.spec.model import Dice

_LONGEST_TERM = 8  # in tokens
_SMALL_WORDS = frozenset({"of", "the", "with", "in", "to", "on", "a", "&", "-", "'", "s"})
# Words that bring in a condition, an exception or another clause.
CONJUNCTIONS = frozenset(
    "after and before but by during except for if instead not only or per unless until when"
    " whenever while".split()
)
# A term ends at one of these and a name does not start with one, so neither swallows a qualifier.
_FUNCTION_WORDS = CONJUNCTIONS | frozenset(
    "again all also always any are as at both can currently each either equal equals every few"
    " formerly from has have however in initially is it its many may most neither never no none"
    " normally nothing now often on once otherwise some sometimes such that their then there these"
    " they this those twice usually where which who with within without".split()
)


def finish(cursor: Cursor) -> None:
    """Demands that nothing is left. A reader calls this before it records anything."""
    cursor.take(".|:|!")
    if cursor.word:
        raise NoMatch


def new_name(cursor: Cursor) -> str:
    """In quotes, or in Capitals with small words between."""
    name = _quoted_name(cursor) if cursor.word in ('"', "'") else _capitalised_name(cursor)
    if not name:
        raise NoMatch
    return name


def _quoted_name(cursor: Cursor) -> str:
    quote, start = cursor.advance(), cursor.index
    while cursor.word != quote or (quote == "'" and cursor.next_word == "s"):
        if not cursor.advance():
            raise NoMatch
    name = cursor.span_from(start).of(cursor.view).rstrip(".,")
    cursor.advance()
    return name


def _capitalised_name(cursor: Cursor) -> str:
    start = end = cursor.index
    while cursor.spelling[:1].isupper() or (end > start and _continues_name(cursor)):
        is_small = cursor.word in _SMALL_WORDS and not cursor.touches
        cursor.advance()
        end = end if is_small and end > start else cursor.index
    cursor.index = end
    return cursor.span_from(start).of(cursor.view)


def _continues_name(cursor: Cursor) -> bool:
    return cursor.word in _SMALL_WORDS or (cursor.touches and cursor.word.isalnum())


def subject_name(cursor: Cursor) -> str:
    """A name that starts a sentence, where a capital may be another word's."""
    if not cursor.take("the|a|an") and cursor.word in _FUNCTION_WORDS:
        raise NoMatch
    return new_name(cursor)


def term(cursor: Cursor, ending: str = "", stops: frozenset[str] = _FUNCTION_WORDS) -> str:
    """A few words in any case that name one thing, up to a stop or the phrase `ending`."""
    start = cursor.index
    while (cursor.word.isalpha() or cursor.word == "-") and cursor.word not in stops:
        if ending and cursor.at(ending):
            break
        cursor.advance()
    if not 0 < cursor.index - start <= _LONGEST_TERM:
        raise NoMatch
    return cursor.span_from(start).of(cursor.view)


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
