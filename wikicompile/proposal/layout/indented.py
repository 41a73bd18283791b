"""Payloads with no delimiter: lines that are indented or quoted, and bare lists and rows."""

import re
from collections.abc import Callable
from itertools import pairwise

from wikicompile.diagnostics import Refusal, Span
from wikicompile.proposal.layout import intrusions
from wikicompile.proposal.layout.sheet import Sentence, Sheet
from wikicompile.proposal.verbs import GERUNDS, IMPERATIVES
from wikicompile.wikitext.blocks import MARKER, is_wiki_marker, marker_style
from wikicompile.wikitext.mask import COMMENT, mask_raw

WRAPPED = 50  # no shorter line was broken for its length
_MARKED_LINE = re.compile(r"[ \t]*\n[ \t]*(?:''|[\[(]|<small)|\s*(?:''|\[\[)")
_EDITED = " <!-- (edited) -->"
_QUOTE_MARK = re.compile(r"^[ \t]*> ?", re.MULTILINE)
_BETWEEN_MESSAGES = re.compile(rf"\n\s*+{COMMENT}++\n")
_JOINTS = frozenset("with to and by then if in as unless otherwise".split())
_DELIMITED = re.compile(
    r'["“]((?:[^"“”]|(?<= )["“][^"“”]+["”])++)["”]\.?'
    r"|<blockquote>((?:(?!</?blockquote).)+)</blockquote>|\{\{\{([^{}]+)\}\}\}",
    re.DOTALL,
)
_LIST_WORDS = frozenset("list item items bullet bullets step steps text".split())


def set_off(sentence: Sentence, index: int) -> tuple[str, Span] | None:
    """The text and the span of the lines that start at this token."""
    sheet, first = sentence.sheet, sentence.words[index]
    start = sheet.line_start(index) or 0
    if first in "|!":
        span = _lines(sheet, start, lambda line: line.lstrip()[:1] in "|!", across_gaps=False)
        return _own(span.of(sheet.text), span), span
    if (
        first != ">"
        and not is_announced(sheet, index)
        and re.match(r"[\s:*#-]*[a-z]", sheet.rest_of_line(start))
    ):
        return None  # the sentence goes on
    found = (
        _quoted(sheet, start)
        if first == ">"
        else _under_colons(sentence, start) or _indented(sentence, start) or _list(sentence, start)
    )
    if found is None:
        return None
    text, span = found
    is_called_a_list = not _LIST_WORDS.isdisjoint(sheet.words[sentence.first : index])
    _refuse_unclear_end(sheet, text, span, may_be_steps=first in "*#" and not is_called_a_list)
    text = _own(text, span)
    is_set_like_a_reply = re.search(r"(?m)^(?:[:>*#]|- )", span.of(sheet.view))
    return intrusions.without_talk(text, span) if is_set_like_a_reply else text, span


def _refuse_unclear_end(sheet: Sheet, text: str, span: Span, *, may_be_steps: bool) -> None:
    start = span.start if may_be_steps else sheet.line_end(span.start)
    if (order := intrusions.first_order(sheet.view, span, start)) is not None:
        raise intrusions.swallowed_order(sheet.source.line_at(order))
    if intrusions.has_stray_command(text, may_be_steps=may_be_steps):
        raise intrusions.swallowed_order(span)
    is_unfinished = re.search(r"[\w:,]\Z", text) and not MARKER.match(
        text.rpartition("\n")[2].lstrip()
    )
    if is_unfinished and " " in text.strip() and _MARKED_LINE.match(sheet.view, span.end):
        message = "the line below may be the end of this text, or a remark"
        raise Refusal("ambiguous", message, "Put the text in <blockquote>.", span)


def is_announced(sheet: Sheet, index: int) -> bool:
    """Whether a colon or a blank line sets this token's line off from the sentence above."""
    return ":" in sheet.words[max(0, index - 3) : index] or sheet.follows_blank_line(index)


def _own(text: str, span: Span) -> str:
    return intrusions.checked(
        _unquoted(intrusions.unsigned(tidy(text.removesuffix(_EDITED)))), span
    )


def _quoted(sheet: Sheet, start: int) -> tuple[str, Span]:
    span = _lines(sheet, start, lambda line: line.lstrip().startswith(">"))
    if header := _BETWEEN_MESSAGES.search(sheet.view, *span):
        span = Span(start, header.start())
    return _QUOTE_MARK.sub("", span.of(sheet.text)), span


def _unquoted(text: str) -> str:
    """Quotes or tags around all of it delimit it a second time."""
    match = _DELIMITED.fullmatch(text)
    return match[match.lastindex or 0].strip() if match else text


def _under_colons(sentence: Sentence, start: int) -> tuple[str, Span] | None:
    """Lines that start with a colon more than the sentence's own line does."""
    sheet, outer = sentence.sheet, sentence.marker.strip()
    outer = outer if outer[:1] in "*#:" else ""
    prefix = f"{outer}:" if sheet.view.startswith(f"{outer}:", start) else ":" * (len(outer) + 1)
    if not sheet.view.startswith(prefix, start):
        prefix = ":" if is_wiki_marker(outer) and sheet.view.startswith(":", start) else ""
    if not prefix:
        return None
    span = _lines(sheet, start, lambda line: line.startswith(prefix))
    lines = [line.removeprefix(prefix) for line in span.of(sheet.text).split("\n")]
    depth = min((len(line) - len(line.lstrip(":")) for line in lines if line.strip()), default=0)
    for above, line in pairwise(line[depth:].strip() for line in lines):
        is_deeper = (
            line.startswith(":") and not above.startswith((":", ";")) and not above.endswith(":")
        )
        if is_deeper or lines[0][depth:].startswith(":"):
            message = "the lines of this text are not indented alike, so some may be a reply"
            raise Refusal("ambiguous", message, "Put the text in <blockquote>.", span)
        if above[-1:].isalnum() and re.match(r"[A-Z\d]", line) and not MARKER.match(above):
            message = "without their colons, these lines would run together"
            raise Refusal("ambiguous", message, "Make them a list, or end each with a stop.", span)
    return "\n".join(line[depth:].lstrip() for line in lines), span


def _indented(sentence: Sentence, start: int) -> tuple[str, Span] | None:
    """With the stubs that a mail program leaves at the margin when it wraps a long line."""
    sheet = sentence.sheet
    depth = _indent_of(sheet.source.line_at(start).of(sheet.view))
    if depth <= sentence.margin:
        return None

    def belongs(line: str) -> bool:
        is_joint = _indent_of(line) < depth and line.strip(" \t:").lower() in _JOINTS
        return _indent_of(line) > sentence.margin and not is_joint

    span = _lines(sheet, start, belongs)
    while _has_stub(sheet, span.end):
        span = Span(start, _lines(sheet, span.end + 1, belongs).end)
    return span.of(sheet.text), span


def _has_stub(sheet: Sheet, line_end: int) -> bool:
    """Whether a long line breaks off in mid sentence, and the next is no clause of the proposal."""
    line = sheet.source.line_at(line_end).of(sheet.view).rstrip()
    following = sheet.rest_of_line(line_end + 1) if line_end < sheet.stop else ""
    if len(line) < WRAPPED or not line[-1].isalnum() or not following[:1].isalnum():
        return False
    word = re.split(r"\W", following.lower(), maxsplit=1)[0]
    is_clause = word in _JOINTS or word in IMPERATIVES or word in GERUNDS or following[-1] == ":"
    is_clause |= following[0].isupper() and (
        len(following.split()) > 2 or bool(intrusions.ORDER.match(following))
    )
    return not is_clause or line.count("(") > line.count(")")


def _list(sentence: Sentence, start: int) -> tuple[str, Span] | None:
    """Under a bullet, only deeper bullets are a payload; the others are further instructions."""
    sheet, outer = sentence.sheet, sentence.marker.strip()
    first = sheet.source.line_at(start).of(sheet.view)

    def belongs(line: str) -> bool:
        marker = MARKER.match(line.lstrip())
        if marker is None:
            is_indented = line.startswith(f"{outer}:") and bool(line.strip(": "))
            return is_indented or _indent_of(line) > max(_indent_of(first), sentence.margin)
        return marker[0].startswith(outer) and marker[0].strip() != outer

    if not (MARKER.match(first.lstrip()) and belongs(first)) or outer[:1] not in "*#:":
        return None
    span = _lines(sheet, start, belongs)
    return re.sub(rf"(?m)^{re.escape(outer)}", "", span.of(sheet.text)), span


def _lines(
    sheet: Sheet, start: int, belongs: Callable[[str], bool], *, across_gaps: bool = True
) -> Span:
    """The run of lines from `start` that belong, with the blank lines between them."""
    end = position = start
    while position < sheet.stop:
        line_end = sheet.view.find("\n", position, sheet.stop)
        line_end = sheet.stop if line_end < 0 else line_end
        line = sheet.view[position:line_end]
        if line.replace(COMMENT, "").strip():
            if end > start and not belongs(line):
                break
            end = line_end
        elif not across_gaps:
            break
        position = line_end + 1
    return Span(start, end)


def _indent_of(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def tidy(text: str) -> str:
    """Drops the indentation, which would make the wiki set a line as code."""
    if "\n" not in text:
        return text.strip()
    lines: list[str] = []
    outer: list[tuple[int, str]] = []  # the open items of a wiki list, by indentation and marker
    typed: dict[str, int] = {}  # where the first item of each other style stands
    position = 0
    for masked in mask_raw(text).split("\n"):
        line = text[position : position + len(masked)]
        position += len(masked) + 1
        content, indent = line.lstrip(" \t\u00a0"), _indent_of(line)
        marker = found[0].strip() if (found := MARKER.match(content)) else ""
        if (
            marker
            and not is_wiki_marker(marker)
            and typed.setdefault(marker_style(marker), indent) + 1 < indent
        ):
            message = "the wiki would not show how these items are nested"
            raise Refusal("ambiguous", message, "Mark them with * and **, or # and ##.")
        if outer and indent > outer[0][0] and content and not marker:
            if len(lines[-1]) < 25 and lines[-1][-1:].isalnum() and content[0].isupper():
                message = "without its indentation, this line would run on from the item above it"
                raise Refusal("ambiguous", message, "Put them on one line, with a colon between.")
            joint = " " * (not lines[-1].endswith("<br>"))  # a new line would end the wiki's item
            lines[-1] = lines[-1].rstrip() + joint + content
            continue
        outer = [each for each in outer if each[0] < indent and is_wiki_marker(marker)]
        nesting = outer[-1][1] if outer and len(marker) == 1 else ""
        outer += [(indent, nesting + marker)] * is_wiki_marker(marker)
        lines.append(nesting + content)
    return "\n".join(lines).strip()
