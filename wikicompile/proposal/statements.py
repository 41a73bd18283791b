"""Cuts a proposal into statements. What the grammar cannot read to its end becomes a fault."""

from wikicompile.diagnostics import Refusal, Source, Span
from wikicompile.language.cursor import NoMatch
from wikicompile.language.sentences import ends_sentence
from wikicompile.language.wording import quoted
from wikicompile.proposal.clauses import FILLER, clauses, governed
from wikicompile.proposal.commentary import commentary
from wikicompile.proposal.instructions import Statement
from wikicompile.proposal.payloads import braces, payload
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.verbs import CONDITIONALS, is_verb
from wikicompile.wikitext.blocks import MARKER, is_wiki_marker

_OPENERS = f"{CONDITIONALS}|in|for|after|before|at|to|under|throughout"


def reader_of(source: Source) -> Reader:
    return Reader(source, read_body, governed)


def statements(reader: Reader, within: Span) -> tuple[Statement, ...]:
    outer_stop, reader.stop = reader.stop, within.end
    reader.jump(within.start)
    found = []
    try:
        while not reader.exhausted:
            found.append(next_statement(reader))
    finally:
        reader.stop = outer_stop
    return tuple(found)


def next_statement(reader: Reader) -> Statement:
    if (bullet := _bullet(reader)) and reader.rest_of_line(bullet.end):
        reader.jump(bullet.end)
    elif reader.words[reader.index] == ":" and reader.rest_of_line(reader.offset).strip(":"):
        while reader.words[reader.index] == ":":
            reader.advance()
    return commentary(reader) or _statement(reader)


def _bullet(reader: Reader) -> Span | None:
    if reader.line_start(reader.index) is None:
        return None
    marker = MARKER.match(reader.view, reader.offset, reader.stop)
    return Span(*marker.span()) if marker else None


def _statement(reader: Reader) -> Statement:
    reader.begin_statement()
    first = reader.index
    try:
        steps = clauses(reader)
        if reader.body_start is None:
            _end_of_sentence(reader)
    except NoMatch:
        stuck = max(reader.index, reader.furthest)
        span = _skip_sentence(reader, first, stuck)
        return Statement(
            span, fault=_unread(reader, first, stuck, span), last_rule=reader.last_rule
        )
    except Refusal as refusal:
        stuck = reader.index
        return Statement(
            _skip_sentence(reader, first, stuck), fault=refusal, last_rule=reader.last_rule
        )
    span = Span(
        reader.starts[first], reader.last_end if reader.body_start is None else reader.body_start
    )
    return Statement(span, steps, reader.body, last_rule=reader.last_rule)


def _end_of_sentence(reader: Reader) -> None:
    if reader.word in (".", "!"):
        reader.advance()
        if reader.touches and reader.word not in ("", "<", "}"):
            raise NoMatch
        return
    start = reader.index
    ends_line = reader.take("(;|,) [and] [then]|and") and not reader.rest_of_line(reader.last_end)
    if ends_line and (reader.in_context or reader.words[start] == ";" or _bullet(reader)):
        return  # between the bullets of a list of changes
    reader.index = start
    on_new_line = reader.line_start(reader.index) is not None
    after_stop = (
        reader.view[max(0, reader.last_end - 4) : reader.last_end].rstrip("\"'").endswith(".")
    )
    if reader.word and not (
        (on_new_line and reader.word in ("[", "(", "/", "''", "-", "~", "—"))
        or (after_stop and reader.spelling[:1].isupper())
        or (reader.follows_payload(start) and reader.word in ("~", "-"))
    ):
        raise NoMatch


def read_body(reader: Reader) -> bool:
    """Reads the instructions under a sentence, if what stands there is that and no payload."""
    head_end, head_rank = reader.last_end, _rank(reader, reader.first)
    state = reader.index, reader.first, reader.margin, reader.wrap_margin, reader.last_rule

    def hangs_under() -> bool:
        return not reader.exhausted and _rank(reader, reader.index) > head_rank

    braced = reader.attempt(braces)
    if not braced and (reader.line_start(reader.index) is None or not hangs_under()):
        return False
    start = braced[0].start if braced else reader.offset
    body: list[Statement] = []
    if not _opens_instructions(reader, start):
        pass
    elif braced:
        body += statements(reader, braced[0])
    else:
        reader.jump(start)
        while hangs_under() or (not reader.exhausted and reader.line_start(reader.index) is None):
            body.append(next_statement(reader))
    end = braced[1] if braced else reader.last_end
    reader.index, reader.first, reader.margin, reader.wrap_margin, reader.last_rule = state
    if not (any(map(_is_instruction, body)) or (body and not reader.in_context)):
        reader.body, reader.body_start = (), None
        return False
    reader.body, reader.body_start = tuple(body), head_end
    reader.end_payload(end)
    if braced and reader.word == "." and reader.touches:
        reader.advance()
    return True


def _is_instruction(statement: Statement) -> bool:
    is_too_large = statement.fault is not None and statement.fault.diagnostic.code == "limit"
    return bool(statement.steps) or is_too_large


def _opens_instructions(reader: Reader, start: int) -> bool:
    reader.jump(start)
    if bullet := _bullet(reader):
        reader.jump(bullet.end)
    while reader.words[reader.index] == ":":
        reader.advance()
    reader.first = reader.index
    reader.take(FILLER)
    return is_verb(reader.word) or reader.at(_OPENERS) or reader.at("space|spaces|by")


def _rank(reader: Reader, index: int) -> tuple[int, int]:
    """How deep a token's line is nested: by its indentation, and then by its bullet."""
    start, end = reader.source.line_at(reader.starts[index])
    line = reader.view[start : min(end, start + 200)]
    content = line.lstrip()
    marker = MARKER.match(content)
    depth = 0 if marker is None else len(marker[0].strip()) if is_wiki_marker(marker[0]) else 1
    return len(line) - len(content), depth or len(content) - len(content.lstrip(":"))


def _skip_sentence(reader: Reader, first: int, stuck: int) -> Span:
    """Passes over a sentence that was not understood, with its payloads."""
    reader.index = reader.first = first
    reader.wrap_margin, reader.last_spaces = reader.margin, None
    reader.body, reader.body_start = (), None
    while not reader.exhausted:
        if reader.index > first and not reader.word and _starts_next(reader):
            break
        if _skip_payload(reader, first):
            continue
        reader.advance()
        is_stop = reader.words[reader.index - 1] in ".!?" and not reader.touches
        is_past = is_stop and reader.index >= stuck
        if is_past and ends_sentence(reader.view, reader.last_end - 1, reader.spelling[:1]):
            break
    return reader.span_from(first)


def _starts_next(reader: Reader) -> bool:
    index = reader.index
    if reader.starts_block(index):
        previous = reader.words[index - 1]
        return not (previous in (":", "-") or (previous.isalpha() and not _bullet(reader)))
    return (
        reader.follows_blank_line(index)
        or reader.follows_payload(index)
        or is_verb(reader.words[index])
    )


def _skip_payload(reader: Reader, first: int) -> bool:
    if reader.touches and reader.words[reader.index] == "'":
        return False
    if reader.index == first and reader.words[first] not in "<{|>":
        return False
    try:
        return reader.attempt(payload) is not None
    except Refusal:
        return False


def _unread(reader: Reader, first: int, stuck: int, sentence: Span) -> Refusal:
    opening = reader.words[first]
    if stuck <= first + 3 and not (is_verb(opening) or opening in ("if", "in", "for")):
        hint = "If it is a remark, put it in [brackets]. docs/phrasebook.md lists the instructions."
        return Refusal(
            "unread",
            "this is no instruction that I know, and is not marked as a remark",
            hint,
            sentence,
        )
    hint = "Reword it as docs/phrasebook.md shows."
    rest = Span(reader.starts[stuck], sentence.end)
    if rest.start >= rest.end or rest.of(reader.text) == ".":
        end = Span(max(sentence.start, sentence.end - 1), sentence.end)
        return Refusal("unread", "the instruction ends before it is complete", hint, end)
    return Refusal("unread", f"cannot read {quoted(rest.of(reader.text))}", hint, rest)
