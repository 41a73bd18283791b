"""Several things for one verb, after a colon: on one line, or one to a line."""

from collections.abc import Callable
from typing import TypeVar

from wikicompile.language.cursor import NoMatch
from wikicompile.proposal.reader import Reader
from wikicompile.wikitext.blocks import MARKER

T = TypeVar("T")


def one_to_a_line(
    reader: Reader, read: Callable[[Reader], T], unmarked: tuple[str, ...] = ()
) -> list[T]:
    """A further line needs a bullet, or else to start with one of the words in `unmarked`."""
    found: list[T] = []
    while not reader.exhausted and reader.line_start(reader.index) is not None:
        marker = MARKER.match(reader.view, reader.offset, reader.stop)
        runs_on = reader.words[reader.index] in unmarked
        if found and not marker and (not runs_on or reader.follows_blank_line(reader.index)):
            break
        with reader.line_alone(marker.end() if marker else reader.offset):
            found.append(read(reader))
            reader.take("[,|;|.] [and]")
            if not reader.exhausted:
                raise NoMatch
    if not found:
        raise NoMatch
    reader.end_payload(reader.offset)
    return found


def enumerator(reader: Reader) -> bool:
    """The "1)" or "(b)" of a list that is run into its sentence."""
    reader.take(r"\(")
    if not (reader.word.isdecimal() or len(reader.word) == 1 or reader.at("ii|iii|iv")):
        raise NoMatch
    reader.advance()
    reader.expect(r"\)")
    return True
