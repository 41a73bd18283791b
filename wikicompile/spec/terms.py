"""The small phrases from which the rules' sentences are built."""

from collections.abc import Mapping
from typing import TypeVar

from wikicompile.language.cursor import Cursor, NoMatch
from wikicompile.language.numbers import integer
from wikicompile.language.wording import singular

T = TypeVar("T")

_LONGEST_NAME = 8  # in tokens
_SMALL_WORDS = frozenset({"of", "the", "with", "in", "to", "on", "a", "&", "-", "'", "s"})
WITH_ID = "(with|whose) [the|an] (identifier|id|number) [is]|numbered"


def finish(cursor: Cursor) -> None:
    """Demands that nothing is left. A reader calls this before it records anything."""
    cursor.take(".|:|!")
    if cursor.word:
        raise NoMatch


def key_of(name: str) -> str:
    """The same for a name's singular and plural, in any case."""
    return singular("".join(Cursor(name).words))


def new_name(cursor: Cursor) -> str:
    """In quotes, or in Capitals with small words between."""
    if cursor.take('"'):
        start = cursor.index
        while cursor.word != '"':
            if not cursor.word:
                raise NoMatch
            cursor.advance()
        name = cursor.span_from(start).of(cursor.view).rstrip(".,")
        cursor.advance()
    else:
        start = end = cursor.index
        while cursor.spelling[:1].isupper() or (end > start and _continues_name(cursor)):
            is_small = cursor.word in _SMALL_WORDS and not cursor.touches
            cursor.advance()
            end = end if is_small and end > start else cursor.index
        cursor.index = end
        name = cursor.span_from(start).of(cursor.view)
    if not name:
        raise NoMatch
    return name


def _continues_name(cursor: Cursor) -> bool:
    return cursor.word in _SMALL_WORDS or (cursor.touches and cursor.word.isalnum())


def subject_name(cursor: Cursor) -> str:
    """A name that starts a sentence, where a capital may be an article's."""
    if cursor.take("it|they|this|these|each|every|no|there|some|nothing|none"):
        raise NoMatch
    cursor.take("the|a|an")
    return new_name(cursor)


def known(cursor: Cursor, entries: Mapping[str, T]) -> T:
    """The entry with the longest name that stands here, quoted or not."""
    is_quoted = cursor.take('"')
    start, found, key = cursor.index, None, ""
    for index in range(start, min(start + _LONGEST_NAME, len(cursor.words) - 1)):
        key += cursor.words[index]
        if (entry := entries.get(singular(key))) is not None:
            found, cursor.index = entry, index + 1
    if found is None:
        raise NoMatch
    if is_quoted:
        cursor.expect('"')
    return found


def noun(cursor: Cursor) -> str:
    if not cursor.word.isalpha():
        raise NoMatch
    return cursor.advance()


def space_id(cursor: Cursor) -> int:
    cursor.expect(f"[a|the] space [{WITH_ID}]")
    return integer(cursor)
