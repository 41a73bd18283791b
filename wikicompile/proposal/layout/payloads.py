"""Reads a payload, in any of its delimiters, as one token."""

import re

from wikicompile.diagnostics import Refusal, Span
from wikicompile.language.grammar import Readings, primitive
from wikicompile.language.tokens import MASKED
from wikicompile.proposal.layout.delimiters import closing_bracket, closing_quote, closing_table
from wikicompile.proposal.layout.indented import is_announced, set_off, tidy
from wikicompile.proposal.layout.intrusions import checked
from wikicompile.proposal.layout.sheet import BREAK, LINE_START, Sentence, Sheet
from wikicompile.proposal.syntax.places import Payload

_QUOTES = "\" ' '' '''"
_BLOCKQUOTE = re.compile(r"<blockquote(?:\s[^<>]*)?>", re.IGNORECASE)
_BRACES = re.compile(r"\{\{\{|\{\{(?=[ \t]*\n)|\{(?![{|])")
_FENCE = re.compile(r"```+(?:[a-z][\w+#.-]*(?=\n))?|<<(?=[ \t]*\n)|---(?=[ \t]*\n)")
_FENCE_ENDS = {
    "`": re.compile("```+"),
    "<": re.compile(r"^[ \t]*>>[ \t]*$", re.MULTILINE),
    "-": re.compile(r"^[ \t]*---[ \t]*$", re.MULTILINE),
}
_PRE = re.compile(
    r"<pre(?:\s[^<>]*)?>(?:<nowiki>)?(.*?)(?:</nowiki>)?</pre\s*>", re.IGNORECASE | re.DOTALL
)
_STYLED = re.compile(r"('''|'')((?:[^'\n]|'(?!'))(?:[^\n]{0,2000}?))\1(?!')")
_MORE_ITALICS = re.compile(r"\s*\n[ \t]*''(?!')")
_UNALIGNED = re.compile(r" *[*#] .*\n +[*#] |\S+ *(?:<br>)?\n")
_DELIMITED_TWICE = re.compile(r'["“][^"“”]+["”]|(?:>.*\n?)+|<nowiki>.*</nowiki>')
# Short lines that are aligned by spaces, or each have a label, or draw something.
_LAID_OUT = re.compile(
    r"^\w[^\n|]{0,30}\w {3,}\w[^\n|]{0,30}\n\w[^\n|]{0,30} {2,}\w"
    r"|^\w[\w ]{0,20}: [^\n<]{1,40}(?<!\.)\n\w[\w ]{0,20}: |[\w\]](?:<br>)?\n[|/\\](?:<br>)?\n\[",
    re.MULTILINE,
)
_FORM_LABEL = re.compile(
    r"(?im)^[*#:' -]*(parent(?: rule)?|title|(?:rule )?text|subrule(?: of)?)'*:"
)
_TABLE_START = re.compile(r":*[ \t]*\{\|")
_AFTER_QUOTATION = re.compile(r'[.,;]?|,? ?(?:with|to|to read)\b ?(?:".*)?')


def _quotation(sentence: Sentence, index: int) -> Readings[Payload]:
    """Text in quotes, or in bold or italics."""
    sheet = sentence.sheet
    start, word = sheet.starts[index], sheet.words[index]
    if styled := _STYLED.match(sheet.view, start, sheet.stop):
        inside, end = Span(*styled.span(2)), styled.end()
        is_own_line = sheet.line_start(index) is not None
        if (word == "''" or is_own_line) and _MORE_ITALICS.match(sheet.view, end):
            message = "the next line in italics may be more of this text, or a remark"
            raise Refusal("ambiguous", message, "Put the text in <blockquote>.", Span(start, end))
        if sheet.view[inside.start] == sheet.view[inside.end - 1] == '"':
            inside = Span(inside.start + 1, inside.end - 1)
    elif len(word) > 1 or (sheet.touches_last(index) and sheet.view[start - 1].isalnum()):
        return []
    else:
        closer = closing_quote(sheet.view, sheet.text, start)
        is_set_off = (sheet.indent(index) or 0) > sentence.margin and is_announced(sheet, index)
        if is_set_off and _opens_a_block(sheet, word, closer):
            return []
        closer = _found(sheet, closer, Span(start, start + 1))
        inside, end = Span(start + 1, closer.start), closer.end
    text, after = inside.of(sheet.text), sheet.index_at(end)
    following = sheet.words[after]
    ends_clause = following in ("", BREAK) if text.endswith(".") else following.isalpha()
    ends_clause |= sheet.line_start(after) is not None
    found = Payload(tidy(text), Span(start, end), text.startswith("\n"), ends_clause=ends_clause)
    return [(found, after)]


def _opens_a_block(sheet: Sheet, quote: str, closer: Span | None) -> bool:
    """Whether the quote mark that starts an indented block is its text, and no delimiter."""
    if closer is None:
        return quote == "'"  # as in 'Tis
    return not _AFTER_QUOTATION.fullmatch(sheet.rest_of_line(closer.end))


def braces(sheet: Sheet, index: int) -> tuple[Span, int] | None:
    """What the braces here enclose, and where they end."""
    opener = _BRACES.match(sheet.view, sheet.starts[index], sheet.stop)
    if opener is None:
        return None
    width = len(opener[0])
    closer = closing_bracket(sheet.view, Span(opener.start(), opener.start() + 1))
    end = _found(sheet, closer, Span(*opener.span())).end
    return (
        (Span(opener.end(), end - width), end) if sheet.view.endswith("}" * width, 0, end) else None
    )


def _enclosed(sheet: Sheet, index: int) -> tuple[Span, int] | None:
    view, start = sheet.view, sheet.starts[index]
    if opener := _BLOCKQUOTE.match(view, start):
        closer = closing_bracket(view, Span(*opener.span()))
    elif opener := _FENCE.match(view, start):
        fence = _FENCE_ENDS[opener[0][0]].search(view, opener.end())
        closer = Span(*fence.span()) if fence else None
    elif pre := _PRE.fullmatch(sheet.text, start, sheet.ends[index]):
        return Span(*pre.span(1)), pre.end()
    else:
        return braces(sheet, index)
    closer = _found(sheet, closer, Span(*opener.span()))
    return Span(opener.end(), closer.start), closer.end


def _delimited(sentence: Sentence, index: int) -> Readings[Payload]:
    sheet = sentence.sheet
    index = sheet.past_break(index)
    if not sheet.words[index] or (found := _enclosed(sheet, index)) is None:
        return []
    inside, end = found
    text, margin = (
        inside.of(sheet.text),
        " " * (inside.start - sheet.source.line_at(inside.start).start),
    )
    text = margin + text if f"\n{margin}" in text else text  # later lines align with the first
    if not text.startswith(margin) and _UNALIGNED.match(text):
        message = (
            "the first line of this text may be set differently from the rest, or be no part of it"
        )
        raise Refusal("ambiguous", message, "Start the text on a line of its own.", inside)
    if _DELIMITED_TWICE.fullmatch(text.strip()):
        message = "the marks around this text may be a part of it, or only delimit it again"
        raise Refusal("ambiguous", message, "Use one kind of delimiter.", inside)
    return _with_tables(sheet, tidy(text), Span(sheet.starts[index], end))


def _undelimited(sentence: Sentence, index: int) -> Readings[Payload]:
    sheet = sentence.sheet
    index = sheet.past_break(index)
    if not sheet.words[index] or sheet.line_start(index) is None:
        return []
    if table := _table(sheet, index):
        return _with_tables(sheet, tidy(table.of(sheet.text)), table)
    found = set_off(sentence, index)
    return _with_tables(sheet, *found) if found else []


def _table(sheet: Sheet, index: int) -> Span | None:
    opener = _TABLE_START.match(sheet.view, sheet.starts[index], sheet.stop)
    if opener is None:
        return None
    closer = closing_table(sheet.view, Span(*opener.span()))
    return Span(opener.start(), _found(sheet, closer, Span(*opener.span())).end)


def _with_tables(sheet: Sheet, text: str, span: Span) -> Readings[Payload]:
    """A table directly after a payload belongs to it."""
    if _LAID_OUT.search(text):
        message = "the wiki would run these lines together, and lose their layout"
        raise Refusal("ambiguous", message, "Make them a list or a table.", span)
    if label := _FORM_LABEL.search(text):
        message = f"“{label[1]}” may label a part of the instruction, and be no part of the text"
        raise Refusal("ambiguous", message, "Say it in the sentence, and give just the text.", span)
    while table := _table(sheet, sheet.past_break(sheet.index_at(span.end))):
        text = f"{text}\n{checked(tidy(table.of(sheet.text)), table)}".lstrip("\n")
        span = Span(span.start, table.end)
    return [(Payload(text, span, is_block=True), sheet.index_at(span.end))]


def _found(sheet: Sheet, closer: Span | None, opener: Span) -> Span:
    if closer is not None and closer.end <= sheet.stop:
        return closer
    hint = "Close it, and any quote or <!-- comment inside it."
    raise Refusal("unclosed", f"this {opener.of(sheet.text)} is never closed", hint, opener)


def _payload(sentence: Sentence, index: int) -> Readings[Payload]:
    sheet = sentence.sheet
    is_awaited = (
        sheet.words[index] == BREAK and sheet.words[index - 1] == ":"
    )  # bold, on a new line
    start = index + is_awaited
    quoted = _quotation(sentence, start) if sheet.words[start] in _QUOTES.split() else []
    return quoted or _delimited(sentence, index) or _undelimited(sentence, index)


quotation = primitive(_quotation, _QUOTES)
_DELIMITERS = f"< {{ ` - {MASKED} {LINE_START}"
delimited_block = primitive(_delimited, _DELIMITERS)
payload = primitive(_payload, f"{_QUOTES} {_DELIMITERS}")
