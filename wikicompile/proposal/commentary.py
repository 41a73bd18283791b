"""What a proposal marks as no instruction."""

import re

from wikicompile.diagnostics import Refusal, Source, Span
from wikicompile.language.sentences import sentences
from wikicompile.proposal.clauses import clauses, governed
from wikicompile.proposal.delimiters import closing_bracket
from wikicompile.proposal.instructions import Statement
from wikicompile.proposal.payloads import WRAPPED
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.verbs import CONDITIONALS, is_verb
from wikicompile.wikitext.inline import name_key

_SECTIONS = {"todo", "to-do", "todos", "todolist", "notes", "note", "rationale", "discussion"}
_USER_LINK = r"\[\[(?:User|User[ _]talk|Special:Contributions)[:/][^\[\]\n]+\]\]"
_SIGNATURE = (
    rf"(?:--?|—)?[ \t]*(?:~{{3,5}}|{_USER_LINK}(?: ?\({_USER_LINK}(?: ?[|·] ?{_USER_LINK})*\))?"
    r"(?: \d\d:\d\d, \d\d? \w+ \d{4} \(\w+\))?)"
)
_LINK = r"\[?\[[^\[\]\n]*\]\]?|<?https?://\S+"
_MARKED = re.compile(
    rf"//[^\n]*|(?:{_SIGNATURE}|{_LINK}|-{{4,}}|__[A-Z]+__)(?=\.?[ \t\x01]*$)\.?", re.MULTILINE
)
_ITALICS = re.compile(
    r"(?:''(?!')|'{5})((?:[^'\n]|'(?!')|''')+?)(?:''|'{5})\.?[ \t\x01]*$", re.MULTILINE
)
_RUN_ON = re.compile(r"(?<![.!?])\n[a-z][^\n]*")
_OPENERS = "[and|but|also|then|please|note :|ps :|edit :] [,]"
_ORDER_OR_CONDITION = (
    f"{CONDITIONALS}|for (each|every)|in [the] (rule|subrule)"
    "|give|grant|award|ignore|skip|do not|don't"
)
_BINDING = re.compile(
    r"\b(?:only (?:if|when|applies|takes effect)|unless"
    r"|(?:proposal|this|above) (?:has no effect|does nothing)"
    r"|(?:is|are) (?:hereby|repealed|amended|renamed|void)"
    r"|(?:applies|takes effect|enacted) (?:only|if)"
    r"|(?:each|every|all) \w+ (?:gain|lose|receive|get)s? \d+"
    r"|(?:conditional|contingent|depends) (?:up)?on|spaces? -?\d+ (?:succeeds|follows|precedes))\b",
    re.IGNORECASE,
)


def is_commentary_section(title: str) -> bool:
    return name_key(title) in _SECTIONS


def commentary(reader: Reader) -> Statement | None:
    """The marked remark that starts here, if one does."""
    start, view = reader.offset, reader.view
    inside = None
    if match := _MARKED.match(view, start, reader.stop):
        end = match.end()
        if view[start] == "[" and reader.line_start(reader.index) is None:
            inside = Span(start + 1, end - 1)
        elif view.startswith("//", start) and (wrapped := _wrapped_lines(reader, start, end)):
            inside, end = wrapped, wrapped.end
    elif view.startswith("/*", start):
        end = view.find("*/", start + 2, reader.stop) + 2
    elif view[start] in "[(":
        closer = closing_bracket(view, Span(start, start + 1))
        if closer is None or reader.rest_of_line(closer.end) not in ("", "."):
            return None
        end = closer.end + view.startswith(".", closer.end)
        if view[start] == "(" or reader.line_start(reader.index) is None:
            inside = Span(start + 1, closer.start)
    elif match := _ITALICS.match(view, start, reader.stop):
        inside, end = Span(*match.span(1)), match.end()
    else:
        return None
    if not start < end <= reader.stop:
        return None
    reader.jump(end)
    return remark(reader.source, Span(start, end), inside)


def _wrapped_lines(reader: Reader, start: int, end: int) -> Span | None:
    """The lines in lower case over which a mail program has spread a long // comment."""
    first_end = end
    while end - start >= WRAPPED and (line := _RUN_ON.match(reader.view, end, reader.stop)):
        start, end = line.span()
    return Span(first_end, end) if end > first_end else None


def remark(source: Source, span: Span, inside: Span | None) -> Statement:
    """Commentary, unless what is `inside` it could be meant to bind."""
    if inside is None or not reads_as_instruction(inside.of(source.text)):
        return Statement(span)
    message = "this is set off like a remark, but reads as an instruction or a condition"
    hint = "Write it as a plain sentence if it binds, or in [brackets] on its own line if not."
    return Statement(span, fault=Refusal("disguised-instruction", message, hint, span))


def reads_as_instruction(text: str) -> bool:
    text = re.sub(r"\[https?://[^\[\]]*\]", "", text)
    for span in sentences(text, Span(0, len(text))):
        sentence = Source("", span.of(text).lstrip("'([*#: "))
        cursor = Reader(sentence, lambda _: False, governed)
        cursor.take(_OPENERS)
        # A gerund starts a title, as in "Editing Drafts", far more often than an order.
        is_order = (
            is_verb(cursor.word) and not cursor.word.endswith("ing") and bool(cursor.next_word)
        )
        is_placed = cursor.at("in|to|after|before|under|throughout|for") and any(
            map(is_verb, cursor.words)
        )
        if is_order or is_placed or cursor.at(_ORDER_OR_CONDITION) or _is_read_whole(cursor):
            return True
    return bool(_BINDING.search(text))


def _is_read_whole(reader: Reader) -> bool:
    try:
        return reader.attempt(clauses) is not None and reader.word in ("", ".", ")")
    except Refusal:
        return False
