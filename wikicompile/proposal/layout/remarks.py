"""What a proposal marks as no instruction."""

import re
from typing import NamedTuple

from wikicompile.diagnostics import Span
from wikicompile.proposal.layout.binding import Marking
from wikicompile.proposal.layout.delimiters import closing_bracket
from wikicompile.proposal.layout.indented import WRAPPED
from wikicompile.proposal.layout.intrusions import SIGNATURE
from wikicompile.proposal.layout.sheet import Sheet
from wikicompile.wikitext.inline import name_key

_IDEAS = {"todo", "to-do", "todos", "todolist"}
_LABELS = "notes?|rationale|discussion|comments?|commentary|reason(?:ing)?|motivation|explanation"
_LINK = r"\[\[[^\[\]\n]*\]\]|<?https?://\S+"
_FIXED = re.compile(
    rf"(?:{SIGNATURE}|{_LINK}|-{{4,}}|__[A-Z]+__)(?=\.?[ \t\x01]*$)\.?", re.MULTILINE
)
_STYLED = re.compile(
    r"(?:(?:''(?!')|'{5})((?:[^'\n]|'(?!')|''')+?)(?:''|'{5})"
    r"|<small>([^\n]*)</small>)\.?[ \t\x01]*$",
    re.MULTILINE,
)
_LABELLED = re.compile(
    rf"(?:''+)?(?:{_LABELS})(?:''+)?:(?:''+)?((?:[^\n]|\n(?![ \t]*\n|=))*+)", re.IGNORECASE
)
_PICTURE = re.compile(r"\[\[\s*(?:file|image)\s*:", re.IGNORECASE)
_RUN_ON = re.compile(r"(?<![.!?])\n[a-z][^\n]*")


class Remark(NamedTuple):
    span: Span
    words: Span  # without the marks
    marking: Marking


def section_remark(title: str, span: Span, words: Span) -> Remark | None:
    """A subsection that holds no instructions."""
    key = name_key(title)
    if key in _IDEAS:
        return Remark(span, words, "idea")
    return Remark(span, words, "prose") if re.fullmatch(_LABELS, key) else None


def remark_at(sheet: Sheet, index: int) -> Remark | None:
    view, start = sheet.view, sheet.starts[index]
    if _PICTURE.match(view, start):  # it may belong to the text above it
        return None
    if match := _FIXED.match(view, start, sheet.stop):
        is_category = match[0].lower().startswith("[[category:")
        return Remark(
            Span(*match.span()), Span(start, match.end() if is_category else start), "idea"
        )
    if view.startswith(("//", "/*"), start):
        return _comment(sheet, start)
    if view[start] in "[(":
        return _bracketed(sheet, index)
    if match := _LABELLED.match(view, start, sheet.stop):
        is_note = match[0].lstrip("'").lower().startswith("note")
        return Remark(Span(*match.span()), Span(*match.span(1)), "rider" if is_note else "prose")
    if match := _STYLED.match(view, start, sheet.stop):
        return Remark(Span(*match.span()), Span(*match.span(match.lastindex or 0)), "aside")
    return None


def _comment(sheet: Sheet, start: int) -> Remark | None:
    if sheet.view.startswith("/*", start):
        end = sheet.view.find("*/", start + 2, sheet.stop)
        return Remark(Span(start, end + 2), Span(start + 2, end), "idea") if end >= 0 else None
    # A mail program spreads a long comment over further lines, which are not plainly marked.
    line = Span(start, sheet.line_end(start))
    while line.end - line.start >= WRAPPED and (
        more := _RUN_ON.match(sheet.view, line.end, sheet.stop)
    ):
        line = Span(*more.span())
    return Remark(
        Span(start, line.end), Span(start + 2, line.end), "idea" if line.start == start else "prose"
    )


def _bracketed(sheet: Sheet, index: int) -> Remark | None:
    view, start = sheet.view, sheet.starts[index]
    closer = closing_bracket(view, Span(start, start + 1))
    if closer is None or closer.end > sheet.stop or sheet.rest_of_line(closer.end) not in ("", "."):
        return None
    span = Span(start, closer.end + view.startswith(".", closer.end))
    is_idea = view[start] == "[" and sheet.line_start(index) is not None
    is_link = view.startswith("[http", start)
    return Remark(
        span, span if is_link else Span(start + 1, closer.start), "idea" if is_idea else "rider"
    )
