"""Cuts a proposal into statements. What the grammar cannot read to its end becomes a fault."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wikicompile.diagnostics import Refusal, Source, Span
from wikicompile.language.grammar import Readings, primitive
from wikicompile.language.phrases import longest
from wikicompile.language.sentences import Certainty, end_at_stop
from wikicompile.language.wording import listed, quoted
from wikicompile.proposal.grammar.clauses import body, clauses
from wikicompile.proposal.grammar.readings import body_of, likeliest, packed
from wikicompile.proposal.layout.binding import may_bind
from wikicompile.proposal.layout.intrusions import swallowed_order
from wikicompile.proposal.layout.payloads import braces, payload
from wikicompile.proposal.layout.remarks import Remark, remark_at
from wikicompile.proposal.layout.sheet import BREAK, REMARK_OPENERS, Sentence, Sheet, view_of
from wikicompile.proposal.syntax.instructions import Body, If, Statement, Steps, nodes
from wikicompile.proposal.syntax.places import Payload

_SEQUELS = frozenset("then and also next finally additionally furthermore further lastly".split())
_FURTHER_LINE = re.compile(  # that names something
    r"\n[:*#>]+ *([A-Z]\w* (?:.*?[A-Z\d].*|(?:is|are|now) .*))"
)
_LATE_SEQUEL = re.compile(r"(?:\b(?:is|are|be)|,) (?:also|then) ")
_HOW_TO_MARK = "If it is a remark, put it in [brackets]."


def statements(sheet: Sheet, depth: int = 0) -> tuple[Statement, ...]:
    found, index = [], 0
    while sheet.words[index := sheet.past_break(index)]:
        statement, index = statement_at(sheet, index, depth)
        found.append(statement)
    return tuple(found)


def statement_at(sheet: Sheet, index: int, depth: int = 0) -> tuple[Statement, int]:
    is_nested = index > 1 and sheet.bullet(index) and sheet.rank(index) > sheet.rank(index - 2)
    if (bullet := sheet.bullet(index)) and sheet.rest_of_line(bullet.end):
        index = sheet.index_at(bullet.end)
    opens_a_list = (
        bullet and index > 3 and not sheet.lead(sheet.index_at(bullet.start) - 2)[1].strip(": ")
    )
    if (remark := remark_at(sheet, index)) and not (
        opens_a_list and sheet.view.startswith(("[[", "''", "http", "[http"), sheet.starts[index])
    ):
        return commentary(sheet.text, remark), sheet.index_at(remark.span.end)
    sentence = Sentence(sheet, index, depth)
    try:
        if found := _whole(sentence):
            shares_bullet = not bullet and sentence.marker and sheet.line_start(index) is None
            is_sequel = sheet.words[index] in _SEQUELS or _LATE_SEQUEL.search(
                sheet.view, *found[0].span
            )
            runs_on = index > 1 and not (
                bullet or sheet.follows_blank_line(index) or _has_stop(sheet, index)
            )
            carries_on = bool(is_nested or shares_bullet or is_sequel or runs_on)
            _refuse_swallowed_order(sheet, found[0].steps)
            return replace(found[0], carries_on=carries_on, is_bullet=bool(bullet)), found[1]
    except Refusal as refusal:
        end = _skip(sentence)
        return Statement(sheet.span(index, end), fault=refusal), end
    stuck, expected, objection = sentence.furthest, sentence.expected(), sentence.objection
    span = sheet.span(index, end := _skip(sentence))
    return Statement(span, fault=objection or _unread(sentence, stuck, expected, span)), end


def _has_stop(sheet: Sheet, index: int) -> bool:
    """Whether the sentence before this token was brought to an end."""
    return "." in sheet.words[max(0, index - 3) : index]


def commentary(text: str, remark: Remark) -> Statement:
    """A statement with no steps, unless the remark may bind."""
    if not may_bind(remark.words.of(text), remark.marking, _is_read):
        return Statement(remark.span)
    message = "this is set off like a remark, but may be meant to bind"
    hint = "Write it as a plain sentence if it binds. If it does not, rule it commentary."
    return Statement(
        remark.span, fault=Refusal("disguised-instruction", message, hint, remark.span)
    )


def _refuse_swallowed_order(sheet: Sheet, steps: Steps) -> None:
    """A payload with no closing delimiter may have taken in the next instruction."""
    for start, end in {each.span for each in nodes(steps, Payload) if each.is_block}:
        is_open = sheet.view[start] in ":*#>"
        for line in _FURTHER_LINE.finditer(sheet.view, start, end) if is_open else ():
            if _is_read(line[1] + ' "x"' * line[1].endswith(":")):
                raise swallowed_order(Span(*line.span(1)))


def _is_read(text: str) -> bool:
    sheet = Sheet(Source("", text), view_of(text), Span(0, len(text)))
    try:
        return _whole(Sentence(sheet, 0)) is not None
    except Refusal:
        return False


def _whole(sentence: Sentence) -> tuple[Statement, int] | None:
    """The readings that reach furthest and end where a sentence can."""
    sheet, first = sentence.sheet, sentence.first
    ended = [
        (steps, end)
        for steps, at in clauses.at(sentence, first)
        if (end := _end_of_sentence(sentence, steps, at)) is not None
    ]
    if not ended:
        return None
    steps, end = max(packed(likeliest(ended)), key=lambda reading: reading[1])
    if below := body_of(steps):
        return Statement(Span(sheet.starts[first], below.head_end), steps, below.statements), end
    return Statement(sheet.span(first, end), steps), end


def _end_of_sentence(sentence: Sentence, steps: Steps, index: int) -> int | None:
    sheet, words = sentence.sheet, sentence.words
    if words[index] in (".", "!"):
        runs_on = sheet.touches_last(index + 1) and words[index + 1] not in ("", BREAK, "<", "}")
        return None if runs_on else index + 1
    if words[index] in ("", BREAK):
        return index
    # Between the lines of a list of changes.
    end = longest("(;|,) [and] [then]|and", words, index)
    if end and not sheet.rest_of_line(sheet.ends[end - 1]):
        is_listed = sentence.depth or sentence.marker or words[index] == ";"
        return end if is_listed else None
    if sheet.line_start(index) is None:
        is_signed = words[index] in ("~", "-", "—") and words[index - 1] in ('"', ">", "}")
        has_stop = words[index] in ("(", "[") and words[index - 2 : index] == [".", '"']
        return index if is_signed or has_stop or body_of(steps) else None
    is_apart = sheet.follows_blank_line(index) or words[index] in (*REMARK_OPENERS, "-", "~", "—")
    return (
        index if is_apart or sheet.opens_instruction(index) or words[index - 1] in ".>}`" else None
    )


def _body(sentence: Sentence, index: int) -> Readings[Body]:
    """The statements under a sentence: in braces, nested deeper, or the rest of its paragraph."""
    sheet = sentence.sheet
    head_end, start = sheet.ends[index - 1], sheet.past_break(index)
    if not sheet.words[start]:
        return []
    if braced := braces(sheet, start):
        inner = statements(Sheet(sheet.source, sheet.view, braced[0]), sentence.depth)
        return [(Body(inner, head_end), sheet.index_at(braced[1]))] if inner else []
    rank = sheet.rank(sentence.first)
    if sheet.line_start(start) is not None and sheet.rank(start) > rank:
        found = list(_nested(sentence, start))
        return [(Body(tuple(each for each, _ in found), head_end), found[-1][1])]
    if ":" not in sheet.words[index - 2 : index] or sheet.rank(start) < rank:
        return []
    found = list(_rest_of_paragraph(sentence, start))
    end = sheet.past_break(found[-1][1])
    while sheet.words[end] and (remark := remark_at(sheet, end)):
        end = sheet.past_break(sheet.index_at(remark.span.end))
    is_own_line = sheet.line_start(start) is not None
    is_next_case = sheet.words[end] == "if" and not sheet.follows_blank_line(start)
    is_last = is_next_case or sheet.words[end] in ("", "=", "otherwise", "else")
    is_followed = (
        is_own_line or "following" in sheet.words[sentence.first : index]
    ) and not is_last
    has_own_case = sheet.words[sentence.first] == "if" and any(
        isinstance(each.steps[0], If) for each, _ in found[1:] if each.steps
    )
    is_open = is_followed or has_own_case or (is_own_line and rank[1] > 0 and len(found) > 1)
    below = Body(tuple(each for each, _ in found), head_end, is_open)
    return [(below, found[-1][1])] if found[0][0].steps else []


def _nested(sentence: Sentence, index: int) -> Iterator[tuple[Statement, int]]:
    """Lines nested deeper than the sentence's, with the sentences that run on after them."""
    sheet, rank = sentence.sheet, sentence.sheet.rank(sentence.first)

    def belongs(index: int) -> bool:
        if not sheet.words[index] or sheet.line_start(index) is None or sheet.rank(index) > rank:
            return bool(sheet.words[index])
        while (
            sheet.words[index] and sheet.rank(index) <= rank and (remark := remark_at(sheet, index))
        ):
            index = sheet.past_break(sheet.index_at(remark.span.end))  # between two bullets
        return bool(sheet.words[index]) and sheet.rank(index) > rank

    while belongs(index):
        statement, end = statement_at(sheet, index, sentence.depth)
        yield statement, end
        index = sheet.past_break(end)


def _rest_of_paragraph(sentence: Sentence, index: int) -> Iterator[tuple[Statement, int]]:
    sheet = sentence.sheet
    is_own_line = sheet.line_start(index) is not None
    while True:
        statement, end = statement_at(sheet, index, sentence.depth)
        yield statement, end
        index = sheet.past_break(end)
        starts_line = sheet.line_start(index) is not None
        if not sheet.words[index] or (starts_line and not is_own_line) or sheet.words[index] == "=":
            return
        is_head = (
            sheet.rest_of_line(sheet.starts[index]).endswith(":") and sheet.words[index] in _HEADS
        )
        is_answer = sheet.words[index] in ("otherwise", "else") and not any(
            nodes(statement.steps, If)
        )
        if sheet.follows_blank_line(index) or (starts_line and is_head) or is_answer:
            return


_HEADS = ("if", "unless", "otherwise", "else", "in", "for")
body.define(primitive(_body))


def _skip(sentence: Sentence) -> int:
    """The end of a sentence that was not understood, with its payloads."""
    sheet, words = sentence.sheet, sentence.words
    index, stuck = sentence.first, sentence.furthest
    while words[index]:
        is_announced = index > sentence.first and _announces(words[index - 1])
        if words[index] == BREAK and not is_announced and not _is_wrapped(sheet, index + 1):
            break
        may_be_payload = is_announced or words[index] in ('"', "<", "{", "`", "|", ">")
        if may_be_payload and (end := _past_payload(sentence, index)):
            index = end
            continue
        index += 1
        if words[index - 1] in (".", "!", "?") and index >= stuck and _stops_at(sheet, index):
            break
    return index


def _announces(word: str) -> bool:
    return word in (":", "-", "with", "to", "read", "text", "following", "replacing", "deleting")


def _is_wrapped(sheet: Sheet, index: int) -> bool:
    is_word = sheet.words[index].isalpha() and sheet.words[index - 2].isalnum()
    return is_word and not (sheet.follows_blank_line(index) or sheet.opens_instruction(index))


def _past_payload(sentence: Sentence, index: int) -> int | None:
    try:
        return next((end for _, end in payload.at(sentence, index)), None)
    except Refusal:
        return None


def _stops_at(sheet: Sheet, index: int) -> bool:
    stop = sheet.starts[index - 1]
    before, after = sheet.view[max(0, stop - 20) : stop], sheet.view[stop + 1 : stop + 40]
    return not after[:1].strip() and end_at_stop(before, after) >= Certainty.LIKELY


def _unread(sentence: Sentence, stuck: int, expected: list[str], span: Span) -> Refusal:
    sheet = sentence.sheet
    if not sheet.opens_instruction(sentence.first):
        message = "this is no instruction that I know, and is not marked as a remark"
        hint = f"{_HOW_TO_MARK} docs/phrasebook.md lists the instructions."
        return Refusal("unread", message, hint, span)
    hint = "Reword it as docs/phrasebook.md shows."
    if 0 < len(expected) <= 4:
        hint = f"I expected {listed(map(quoted, expected), joint='or')}. {hint}"
    rest = Span(sheet.starts[sheet.past_break(stuck)], span.end)
    if rest.start >= rest.end or rest.of(sheet.text) == ".":
        end = Span(max(span.start, span.end - 1), span.end)
        return Refusal("unread", "the instruction ends before it is complete", hint, end)
    return Refusal("unread", f"cannot read {quoted(rest.of(sheet.text))}", hint, rest)
