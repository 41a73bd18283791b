"""The passive voice. "X is replaced with Y" is read as "replace X with Y", by the same grammar."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from wikicompile.language.cursor import NoMatch
from wikicompile.proposal.payloads import quotation
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.verbs import PARTICIPLES, Verb

_AUXILIARY = "(is|are|shall be) [hereby|also|then]"
_BECOMES = "[hereby] (becomes|become)|shall become|(is|are) now|(now|shall [now]) (reads|read|says)"
_LONGEST_SUBJECT = 40


class Predicate(NamedTuple):
    """The tokens that name the verb. Where `means_to`, they stand for its "to" as well."""

    verb: Verb
    start: int
    end: int
    means_to: bool = False


@contextmanager
def as_imperative(reader: Reader) -> Iterator[Verb]:
    """Lifts the verb out from behind its subject, and puts it back afterwards."""
    subject, first = reader.index, reader.first
    verb, start, end, means_to = _predicate(reader)
    lifted = end - start - means_to
    moved = slice(subject, end)
    words, starts, ends = reader.words[moved], reader.starts[moved], reader.ends[moved]
    length, offset = start - subject, starts[0]
    reader.words[moved] = [str(verb)] * lifted + words[:length] + ["to"] * means_to
    reader.starts[moved] = [offset] * lifted + starts[:length] + starts[-1:] * means_to
    reader.ends[moved] = [offset] * lifted + ends[:length] + ends[-1:] * means_to
    reader.index = subject + lifted
    reader.first = reader.index if first == subject else first
    try:
        yield verb
        if reader.index < end:
            raise NoMatch  # the subject was not read to its end
    finally:
        reader.words[moved], reader.starts[moved], reader.ends[moved] = words, starts, ends
        reader.first = first


def _predicate(reader: Reader) -> Predicate:
    subject, furthest = reader.index, reader.furthest
    for _ in range(_LONGEST_SUBJECT):
        if reader.word in ("", ".", ":", ";"):
            break
        if (reader.touches and reader.word == "'") or not reader.attempt(quotation):
            reader.advance()
        start = reader.index
        if reader.take(_AUXILIARY) and (verb := PARTICIPLES.get(reader.word)):
            return Predicate(verb, start, reader.index + 1)
        reader.index = start
        if reader.take(_BECOMES):
            return Predicate("change", start, reader.index, means_to=True)
        if reader.at("if|unless|when|that|which|not"):
            break  # a verb after one of these is not the sentence's own
    reader.index, reader.furthest = subject, furthest
    raise NoMatch
