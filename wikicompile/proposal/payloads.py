"""Reads a payload, in any of its delimiters, as one token."""

import re
from collections.abc import Callable
from dataclasses import replace

from wikicompile.diagnostics import Refusal, Span
from wikicompile.language.cursor import NoMatch
from wikicompile.proposal.delimiters import closing_bracket, closing_quote, closing_table
from wikicompile.proposal.places import Payload
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.verbs import is_verb
from wikicompile.wikitext.blocks import MARKER, is_wiki_marker
from wikicompile.wikitext.mask import COMMENT, mask_raw

_BLOCKQUOTE = re.compile(r"<blockquote(?:\s[^<>]*)?>", re.IGNORECASE)
_BRACES = re.compile(r"\{\{\{|\{\{(?=[ \t]*\n)|\{(?![{|])")
_FENCE = re.compile(r"```+(?:\w+(?=\n))?|<<(?=[ \t]*\n)|---(?=[ \t]*\n)")
_FENCE_ENDS = {
    "`": re.compile("```+"),
    "<": re.compile(r"^[ \t]*>>[ \t]*$", re.MULTILINE),
    "-": re.compile(r"^[ \t]*---[ \t]*$", re.MULTILINE),
}
_PRE = re.compile(r"<pre(?:\s[^<>]*)?>(.*)</pre\s*>", re.IGNORECASE | re.DOTALL)
_STYLED = re.compile(r"('''|'')((?:[^'\n]|'(?!'))(?:[^\n]{0,2000}?))\1(?!')")
_TABLE_START = re.compile(r":*[ \t]*\{\|")
_QUOTE_MARK = re.compile(r"^[ \t]*> ?", re.MULTILINE)
_AFTER_QUOTATION = re.compile(r'[.,;]?|,? ?(?:with|to|to read)\b ?(?:".*)?')
WRAPPED = 50  # no shorter line was broken for its length
_CLOSES_PARENTHESIS = re.compile(r"\n[^\n()]+\)")
_STUB = re.compile(
    r"\n(?!(?:with|to|and|by|then|if|in|as|unless|otherwise)\b)(\w+)[^\n:]{0,20}$", re.I | re.M
)
_SWALLOWED = re.compile(
    r"\n[ \t]*\n[ \t]*((?:Amend|Retitle) (?:[Rr]ule |R)\d+[^.\n]*:)$", re.MULTILINE
)
_PUNCTUATION_NAMES = {
    "full stop|period": ".",
    "comma": ",",
    "semicolon|semi-colon": ";",
    "colon": ":",
    "question mark": "?",
    "exclamation (mark|point)": "!",
}


def payload(reader: Reader) -> Payload:
    if reader.exhausted:
        raise NoMatch
    return reader.first_of(_block, quotation, _indented)


def awaited(reader: Reader) -> Payload:
    """The payload that a sentence has announced, after a colon or even a full stop."""
    if reader.word == "." and reader.line_start(reader.index + 1) is not None:
        reader.advance()
        return _block(reader)
    reader.take_colon()
    return payload(reader)


def quotation(reader: Reader) -> Payload:
    """Text in quotes, or in bold or italics."""
    start, indent = reader.offset, reader.indent(reader.index)
    if reader.exhausted or reader.words[reader.index] not in ('"', "'", "'''", "''"):
        raise NoMatch
    if styled := _STYLED.match(reader.view, start):
        if not reader.word:
            raise NoMatch
        inside, end = Span(*styled.span(2)), styled.end()
        if reader.view[inside.start] == reader.view[inside.end - 1] == '"':
            inside = Span(inside.start + 1, inside.end - 1)
    elif len(reader.words[reader.index]) > 1:
        raise NoMatch
    else:
        closer = closing_quote(reader.view, reader.text, start)
        is_indented = indent is not None and indent > reader.margin
        if is_indented and _is_part_of_block(reader, closer):
            raise NoMatch
        closer = _found(reader, closer, 1)
        inside, end = Span(start + 1, closer.start), closer.end
    reader.wrap_margin = max(reader.wrap_margin, indent or 0)
    reader.end_payload(end)
    text = inside.of(reader.text)
    return Payload(tidy(text), Span(start, end), is_block=text.startswith("\n"))


def _is_part_of_block(reader: Reader, closer: Span | None) -> bool:
    """Whether the quote mark that starts an indented block is its text, and no delimiter."""
    if closer is None:
        return reader.words[reader.index] == "'"  # as in 'Tis
    return not _AFTER_QUOTATION.fullmatch(reader.rest_of_line(closer.end))


def punctuation(reader: Reader) -> Payload:
    """A mark given by its name."""
    start = reader.index
    reader.take("a|an")
    return Payload(reader.choose(_PUNCTUATION_NAMES), reader.span_from(start))


def braces(reader: Reader) -> tuple[Span, int]:
    """What the braces here enclose, and where they end."""
    opener = _BRACES.match(reader.view, reader.offset)
    if opener is None or reader.exhausted:
        raise NoMatch
    width = len(opener[0])
    closer = closing_bracket(reader.view, Span(opener.start(), opener.start() + 1))
    end = _found(reader, closer, width).end
    if reader.view[end - width : end] != "}" * width:
        raise NoMatch
    return Span(opener.end(), end - width), end


def _block(reader: Reader) -> Payload:
    start = reader.offset
    if opener := _BLOCKQUOTE.match(reader.view, start):
        closer = _found(reader, closing_bracket(reader.view, Span(*opener.span())), len(opener[0]))
        inside, end = Span(opener.end(), closer.start), closer.end
    elif opener := _FENCE.match(reader.view, start):
        fence = _FENCE_ENDS[opener[0][0]].search(reader.view, opener.end())
        closer = _found(reader, Span(*fence.span()) if fence else None, len(opener[0]))
        inside, end = Span(opener.end(), closer.start), closer.end
    elif pre := _PRE.fullmatch(reader.text, start, reader.ends[reader.index]):
        inside, end = Span(*pre.span(1)), pre.end()
    else:
        inside, end = braces(reader)
    reader.wrap_margin = max(reader.wrap_margin, reader.indent(reader.index) or 0)
    return _finish(reader, tidy(inside.of(reader.text)), Span(start, end))


def _indented(reader: Reader) -> Payload:
    """Lines set off by spaces, colons or >, or a list or a table with no delimiter."""
    start, indent = reader.line_start(reader.index), reader.indent(reader.index)
    if start is None or indent is None:
        raise NoMatch
    first = reader.view[reader.offset]
    if table := _table(reader):
        return _finish(reader, tidy(table.of(reader.text)), table)
    if first == ">":
        span = _lines(reader, start, lambda line: line.lstrip().startswith(">"))
        text = _QUOTE_MARK.sub("", span.of(reader.text))
    elif first == ":":
        span = _lines(reader, start, lambda line: line.startswith(":"))
        lines = span.of(reader.text).split("\n")
        depth = min(len(line) - len(line.lstrip(":")) for line in lines if line.strip())
        text = "\n".join(line[depth:].lstrip() for line in lines)
    elif indent > reader.margin:
        span = _indented_lines(reader, start)
        text = span.of(reader.text)
    elif first in "|!":
        span = _lines(reader, start, lambda line: line.lstrip()[:1] in "|!", across_gaps=False)
        text = span.of(reader.text)
    elif MARKER.match(reader.view, reader.offset):
        span, text = _list(reader, start, indent)
    else:
        raise NoMatch
    return _finish(reader, tidy(text), span)


def _indented_lines(reader: Reader, start: int) -> Span:
    """With the stubs that a mail program leaves at the margin when it wraps a long line."""
    depth = _indent_of(reader.source.line_at(start).of(reader.view))

    def belongs(line: str) -> bool:
        is_joint = _indent_of(line) < depth and line.strip().lower() in ("with", "with:", "to:")
        return _indent_of(line) > reader.margin and not is_joint

    span = _lines(reader, start, belongs)
    while _has_stub(reader, span.end):
        span = Span(start, _lines(reader, span.end + 1, belongs).end)
    if order := _SWALLOWED.search(reader.view, *span):
        message = "this is indented like the text above, but reads as an instruction"
        hint = "Unindent it, or put the whole text in <blockquote>."
        raise Refusal("ambiguous", message, hint, Span(*order.span(1)))
    return span


def _has_stub(reader: Reader, line_end: int) -> bool:
    line = reader.source.line_at(line_end).of(reader.view).rstrip()
    if len(line) < WRAPPED or not line[-1].isalnum():
        return False
    if line.count("(") > line.count(")"):
        return bool(_CLOSES_PARENTHESIS.match(reader.view, line_end, reader.stop))
    stub = _STUB.match(reader.view, line_end, reader.stop)
    return stub is not None and not is_verb(stub[1].lower())


def _list(reader: Reader, start: int, indent: int) -> tuple[Span, str]:
    """Under a bullet, only deeper bullets are a payload; the others are further instructions."""
    line = reader.source.line_at(reader.starts[reader.first])
    bullet = MARKER.match(reader.view, line.start + _indent_of(line.of(reader.view)[:200]))
    outer = bullet[0].strip() if bullet else ""

    def belongs(line: str) -> bool:
        marker = MARKER.match(line.lstrip())
        if marker is None:
            return _indent_of(line) > max(indent, reader.margin)
        return marker[0].startswith(outer) and marker[0].strip() != outer

    if not belongs(reader.source.line_at(start).of(reader.view)) or (
        outer and not is_wiki_marker(outer)
    ):
        raise NoMatch
    span = _lines(reader, start, belongs)
    return span, re.sub(rf"(?m)^{re.escape(outer)}", "", span.of(reader.text))


def _lines(
    reader: Reader, start: int, belongs: Callable[[str], bool], *, across_gaps: bool = True
) -> Span:
    """The run of lines from `start` that belong, with the blank lines between them."""
    end = position = start
    while position < reader.stop:
        line_end = reader.view.find("\n", position, reader.stop)
        line_end = reader.stop if line_end < 0 else line_end
        line = reader.view[position:line_end]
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


def _table(reader: Reader) -> Span | None:
    opener = _TABLE_START.match(reader.view, reader.offset)
    if opener is None or reader.exhausted:
        return None
    closer = closing_table(reader.view, Span(*opener.span()))
    return Span(opener.start(), _found(reader, closer, len(opener[0])).end)


def _finish(reader: Reader, text: str, span: Span) -> Payload:
    reader.end_payload(span.end)
    found = Payload(text, span, is_block=True)
    while table := _table(reader):  # a table directly after a payload belongs to it
        text = f"{found.text}\n{tidy(table.of(reader.text))}".lstrip("\n")
        found = replace(found, text=text, span=Span(span.start, table.end))
        reader.end_payload(table.end)
    return found


def _found(reader: Reader, closer: Span | None, opener_length: int) -> Span:
    if closer is not None and closer.end <= reader.stop:
        return closer
    opener = Span(reader.offset, reader.offset + opener_length)
    hint = "Close it, and any quote or <!-- comment inside it."
    raise Refusal("unclosed", f"this {opener.of(reader.text)} is never closed", hint, opener)


def tidy(text: str) -> str:
    """Drops the indentation, which would make the wiki set a line as code."""
    if "\n" not in text:
        return text.strip()
    lines: list[str] = []
    item_indent = None
    position = 0
    for masked in mask_raw(text).split("\n"):
        line = text[position : position + len(masked)]
        position += len(masked) + 1
        content, indent = line.lstrip(" \t\u00a0"), _indent_of(line)
        marker = MARKER.match(content)
        if not marker and content and item_indent is not None and indent > item_indent:
            lines[-1] = f"{lines[-1].rstrip()} {content}"  # a new line would end the wiki's item
        else:
            item_indent = indent if marker and is_wiki_marker(marker[0]) else None
            lines.append(content)
    return "\n".join(lines).strip()
