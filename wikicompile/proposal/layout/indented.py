"""Payloads with no delimiter: lines that are indented or quoted, and bare lists and rows."""

import re
from collections.abc import Callable
from itertools import pairwise

from wikicompile.diagnostics import Refusal, Span
from wikicompile.proposal.layout.sheet import Sentence, Sheet
from wikicompile.proposal.verbs import GERUNDS, IMPERATIVES, PARTICIPLES
from wikicompile.wikitext.blocks import MARKER, is_wiki_marker
from wikicompile.wikitext.mask import COMMENT, mask_raw

WRAPPED = 50  # no shorter line was broken for its length
_USER_LINK = r"\[\[(?:User|User[ _]talk|Special:Contributions)[:/][^\[\]\n]+\]\]"
_TIME = r"\d\d:\d\d, \d\d? \w+ \d{4} \(\w+\)"
SIGNATURE = (
    rf"(?:--?|[—–])?[ \t]*(?:~{{3,5}}|{_USER_LINK}(?: ?\({_USER_LINK}(?: ?[|·] ?{_USER_LINK})*\))?"
    rf"(?: {_TIME})?)"
)
_SIGNED = re.compile(
    rf"(?:~{{3,5}}|{_TIME}|(?:(?:--?|—) ?|[.!?] |\(){_USER_LINK}\)?|[.!?] (?:--?|—|~) ?\w+"
    r"|(?:^(?:--|—|~)|\n\n-) ?\w+)[ \t]*$"
    r"|\n[^\w\n]*+(?:FOR|AGAINST|ABSTAIN|AYE|NAY|(?i:for|against|aye|nay|support|oppose|yes|no|vote\|\w+)(?=[^\w\n]*$|\}\}|'''))\b",
    re.MULTILINE,
)
# What no rule says, and what would close a payload or open another.
_FOREIGN = re.compile(
    r"""\n[^\n"“]*?\b(?:(?<!\w )I(?: \w|['’]\w)|(?i:lol|imo|btw|tbh|thanks|thoughts\?))"""
    r"|(?<=[.!>\n])\n[ \t]*(?:(?i:nice|agreed|looks good|sounds good|love|seconded|good idea"
    r"|withdrawn|this proposal|vote with|react)\b|\+1\W*$|@\w)"
    r"|\n[ \t]*[\u2600-\u27bf\U0001f300-\U0001faff\ufe0f][^a-zA-Z\n]*(?:<br>)?$"
    r"|\n[ \t:'*]*(?:(?i:rationale|reason(?:ing)?|explanation"
    r"|motivation|comments?|edit|p\.?s\.?|old|new"
    r"|option \w)[':*]*:|OR$|(?:Passed|Failed|Passes|Fails|Enacted)\b.{0,12}\d|<small>)"
    r"|\n.*\b(?:[Yy]ou|[Ww]e)\b.*\?$|<!--.*\d:\d\d|[.!?] [-–—~]{1,2} ?[A-Z]\w+(?: [A-Z]\w+)?$"
    r"|\b\w+ ?[:–-] (?:FOR|AGAINST|ABSTAIN)\W*$"
    r"|~~~|\{\{[Uu]nsigned|\(edited\)|\[\[User[ _]talk:|\d\d:\d\d, .{8,20} \(UTC\)"
    r"|</?blockquote|^[ \t]*(?:>|\{\{[Qq]uote|[{}][ \t]*$)"
    r"""|\A["“][^"“”]+(?:[.!?]["”]|["”][,;](?: and)?\Z|["”],? (?:in"""
    r"""|of|and|from|after|before) (?!"))""",
    re.MULTILINE,
)
_COMMAND = re.compile(
    rf"(?:(?:Also|Then|And|Finally),? (?i:{'|'.join(sorted(IMPERATIVES))})"
    rf"|{'|'.join(sorted(map(str.title, IMPERATIVES)))}|New (?:sub)?rule) "
)
_EDITING = re.compile("(?:Replace|Change|Delete|Remove|Add|Append|Insert|Set|Amend|Strike) ")
_MARKED_LINE = re.compile(r"\s*(?:''|[\[(]|<small)")
_LAST_SIGNATURE = re.compile(rf"(?<=[^\s:])\s*+{SIGNATURE}\s*\Z")
_NESTED_DASHES = re.compile(r"^( *+)[-•] .*\n\1 +[-•] ", re.MULTILINE)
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
_ORDER = re.compile(
    r"^[ \t:*#>-]*+(?:\d+[.)] )?(?:(?:and|also|then|finally) |[^\n.,]{1,60}, )?"
    rf"(?:{'|'.join(sorted(IMPERATIVES))}|in)\b[^\n.]{{0,40}}?"
    r"""(?:"|'''|\br\d|\b(?:sub)?rule\b|\bspaces? -?\d|\bsuccessors? of\b"""
    r"|\b(?:sentence|paragraph|bullet|item|list|table) (?:of|in|from) (?-i:[A-Z])"
    r"|\b(?:all|each|every) (?:\w+ ){0,2}spaces?\b|(?:'s|the) \w+ (?:to|by) \d)"
    r"|^[ \t:*#>-]*+(?:(?:repeal|rename|amend) |(?:rationale|reason|comments?):"
    r"|spaces? -?\d[^\n.]{0,30}? (?:becomes?|now|leads?|succeeds?|precedes?|follows?) "
    rf"|(?:the )?(?:(?:sub)?rule |\")[^\n.]{{0,60}} (?:is"
    rf"|are) (?:hereby )?(?:{'|'.join(sorted(PARTICIPLES))})\b)",
    re.IGNORECASE | re.MULTILINE,
)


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
    may_be_steps = first in "*#" and not is_called_a_list
    _refuse_swallowed_order(sheet, span, span.start if may_be_steps else sheet.line_end(span.start))
    if text.endswith(":") and _MARKED_LINE.match(sheet.view, span.end):
        message = "the line below may be the end of this text, or a remark"
        raise Refusal("ambiguous", message, "Put the text in <blockquote>.", span)
    _refuse_stray_order(text, span, may_be_steps=may_be_steps)
    return _own(_unsigned(text, span), span), span


def is_announced(sheet: Sheet, index: int) -> bool:
    """Whether a colon or a blank line sets this token's line off from the sentence above."""
    return ":" in sheet.words[max(0, index - 3) : index] or sheet.follows_blank_line(index)


def _own(text: str, span: Span) -> str:
    """With no closing delimiter, only its words can show that a line is no longer the payload."""
    if _NESTED_DASHES.search(text):
        message = "the wiki would not show how these dashes are nested"
        raise Refusal("ambiguous", message, "Mark the items with * and **.", span)
    text = _unquoted(tidy(text.removesuffix(_EDITED)))
    if _FOREIGN.search(text):
        message = "a part of this may be talk, a signature or a delimiter, and no part of the text"
        raise Refusal("ambiguous", message, "Put the text in <blockquote>, unindented.", span)
    return text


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
        if line.startswith(":") and not above.startswith((":", ";")) and not above.endswith(":"):
            message = "a line of this text is indented further, so it may be a reply"
            raise Refusal("ambiguous", message, "Put the text in <blockquote>.", span)
        if above[-1:].isalnum() and line[:1].isupper() and not MARKER.match(above):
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
        len(following.split()) > 2 or bool(_ORDER.match(following))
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


def _refuse_swallowed_order(sheet: Sheet, span: Span, start: int) -> None:
    for order in _ORDER.finditer(sheet.view, start, span.end):
        above = sheet.view[span.start : order.start()].rstrip(" \t")
        if order[0].lstrip()[0] in ":*#-" or above.endswith(
            ("\n\n", ".\n", "<br>\n", "> \n", ">\n")
        ):
            raise swallowed_order(sheet.source.line_at(order.end()))


def _refuse_stray_order(text: str, span: Span, *, may_be_steps: bool) -> None:
    """Rules command only in the steps of a list, which have one kind of marker."""
    lines = [line.strip() for line in mask_raw(text).strip().split("\n")]
    markers = [found[0].strip() if (found := MARKER.match(line)) else "" for line in lines]
    if markers[0] and {"*", "#"} <= set(markers) and "" in lines:
        raise swallowed_order(span)
    for index, (line, marker) in enumerate(zip(lines, markers, strict=True)):
        is_step = marker and not (
            may_be_steps and _EDITING.match(line.removeprefix(marker).lstrip())
        )
        is_listed = index and (markers[index - 1] or lines[index - 1].endswith((":", ":<br>")))
        is_afresh = index and not lines[index - 1][-1:].isalnum()
        if _COMMAND.match(line.removeprefix(marker).lstrip()) and (
            (marker and not is_step) or (is_afresh and not (marker and is_listed))
        ):
            raise swallowed_order(span)


def swallowed_order(line: Span) -> Refusal:
    message = "this is set off like the text above it, but reads as an instruction"
    return Refusal("ambiguous", message, "Unindent it, or put the text in <blockquote>.", line)


def _unsigned(text: str, span: Span) -> str:
    """Its author may sign a proposal's last line. Any other signed line may be a reply."""
    if not _SIGNED.search(mask_raw(text)):
        return text
    last = _LAST_SIGNATURE.search(text)
    is_only_a_link = last and re.fullmatch(rf"\W*{_USER_LINK}\s*", last[0])
    if "\n" in text.strip() or not last or is_only_a_link:
        message = "a line of this text is signed, so it may be a reply and no part of the text"
        raise Refusal("ambiguous", message, "Put the text in <blockquote>.", span)
    return _LAST_SIGNATURE.sub("", text)


def _indent_of(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def tidy(text: str) -> str:
    """Drops the indentation, which would make the wiki set a line as code."""
    if "\n" not in text:
        return text.strip()
    lines: list[str] = []
    outer: list[tuple[int, str]] = []  # the open items of a wiki list, by indentation and marker
    position = 0
    for masked in mask_raw(text).split("\n"):
        line = text[position : position + len(masked)]
        position += len(masked) + 1
        content, indent = line.lstrip(" \t\u00a0"), _indent_of(line)
        marker = found[0].strip() if (found := MARKER.match(content)) else ""
        if outer and indent > outer[0][0] and content and not marker:
            lines[-1] = f"{lines[-1].rstrip()} {content}"  # a new line would end the wiki's item
            continue
        outer = [each for each in outer if each[0] < indent and is_wiki_marker(marker)]
        nesting = outer[-1][1] if outer and len(marker) == 1 else ""
        outer += [(indent, nesting + marker)] * is_wiki_marker(marker)
        lines.append(nesting + content)
    return "\n".join(lines).strip()
