"""Titles and other names: in quotes, in bold, as a link, or bare."""

import re

from wikicompile.diagnostics import Span
from wikicompile.language.cursor import NoMatch
from wikicompile.proposal.delimiters import closing_bracket
from wikicompile.proposal.payloads import quotation
from wikicompile.proposal.places import Name
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.verbs import is_verb

# A bare name in lower case runs up to one of these.
_STOPS = frozenset(
    "to by with from in into as at so that which called named titled entitled is are was has have"
    " exists exist does do contains and or if unless until when while but except excluding"
    " including after before under for then rule rules subrule subrules sub type space spaces"
    " reading reads of it its the this these a an on above below only provided"
    " all each every any some both no not column row".split()
)
_SMALL_WORDS = frozenset({"of", "the", "and", "a", "an", "&"})
_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\||[^\[\]|#\n]*#)?([^\[\]|\n]+)\]\]")
_TAG = re.compile(r"\[[A-Z][\w ]{0,30}\]")


def delimited_name(reader: Reader) -> Name:
    start = reader.offset
    if reader.word == "[" and (link := _LINK.match(reader.view, start)):
        reader.jump(link.end())
        return Name(link[1], Span(*link.span()))
    is_bold = reader.word == "'''"
    pieces = [quotation(reader).text]
    while is_bold and reader.word == "'''" and reader.line_start(reader.index) is None:
        pieces.append(quotation(reader).text)
    text = " ".join(" ".join(pieces).split())
    if not text:
        raise NoMatch
    return Name(text, Span(start, reader.last_end))


def capitalised_name(reader: Reader, joints: frozenset[str] = _SMALL_WORDS) -> Name:
    """Words In Title Case. Nothing checks a new name, so it must not swallow a clause."""
    start = reader.index
    if not _is_capital(reader, start) or (
        reader.at("rule|rules|subrule") and reader.next_word == '"'
    ):
        raise NoMatch
    while True:
        _skip_word(reader)
        following = reader.index
        while reader.word_at(following) in joints and not _is_capital(reader, following):
            following += 1
        is_number = following == reader.index and reader.word.isdecimal()
        names_a_rule = following > reader.index and reader.word_at(following) in ("rule", "r")
        if names_a_rule or not (is_number or _is_capital(reader, following)):
            break
        if following > reader.index and is_verb(reader.words[following]):
            break
        reader.index = following
    if reader.word == "[" and (tag := _TAG.match(reader.view, reader.offset)):
        reader.jump(tag.end())
    return _name_from(reader, start)


def loose_name(reader: Reader, joints: frozenset[str] = _SMALL_WORDS) -> Name:
    """Words in any case, for a name that is looked up: one that takes too much is not found."""
    start = reader.index
    reader.attempt(lambda reader: capitalised_name(reader, joints))
    while reader.word[:1].isalpha() and reader.word not in _STOPS:
        if is_verb(reader.word):
            break
        _skip_word(reader)
    if reader.index == start:
        raise NoMatch
    return _name_from(reader, start)


def new_name(reader: Reader) -> Name:
    """A full stop or comma inside the quotes is the sentence's, not the name's."""
    name = reader.first_of(delimited_name, capitalised_name)
    return Name(re.sub(r"(?<=[^.])[.,]$", "", name.text), name.span)


def known_name(reader: Reader, joints: frozenset[str] = _SMALL_WORDS) -> Name:
    return reader.attempt(delimited_name) or loose_name(reader, joints)


def parenthesised(reader: Reader) -> Name:
    if reader.word != "(":
        raise NoMatch
    opener = Span(reader.offset, reader.offset + 1)
    closer = closing_bracket(reader.view, opener)
    if closer is None or closer.end > reader.stop:
        raise NoMatch
    reader.jump(closer.end)
    inside = Span(opener.end, closer.start)
    return Name(reader.raw(inside), inside)


def _is_capital(reader: Reader, index: int) -> bool:
    return bool(reader.word_at(index)) and reader.view[reader.starts[index]].isupper()


def _skip_word(reader: Reader) -> None:
    """One written word, with what it holds of hyphens, digits and apostrophes."""
    reader.advance()
    while reader.touches and reader.word:
        joins = reader.word in "-'&/" and reader.next_word.isalnum()
        if reader.word == "'" and reader.next_word == "s":
            joins = _is_capital(reader, reader.index + 2)
        if not (joins or reader.word.isalnum()):
            break
        reader.advance()


def _name_from(reader: Reader, start: int) -> Name:
    span = reader.span_from(start)
    return Name(reader.raw(span), span)
