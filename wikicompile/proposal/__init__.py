"""Wikitext in, frozen instructions out. Knows no ruleset."""

import dataclasses
import hashlib
import re
import unicodedata
from collections.abc import Iterator

from wikicompile import limits
from wikicompile.diagnostics import Refusal, Source, Span
from wikicompile.proposal.grammar.statements import commentary, statement_at, statements
from wikicompile.proposal.layout.binding import is_withdrawing_title
from wikicompile.proposal.layout.remarks import Remark, section_remark
from wikicompile.proposal.layout.sheet import Sheet, view_of
from wikicompile.proposal.syntax.instructions import Proposal, Statement, nodes, walk
from wikicompile.proposal.syntax.places import Payload
from wikicompile.wikitext.encoding import BOM
from wikicompile.wikitext.inline import TYPOGRAPHY, plain
from wikicompile.wikitext.mask import COMMENT, mask_raw, raw_spans
from wikicompile.wikitext.outline import Heading, headings, section_ends
from wikicompile.wikitext.splice import trimmed
from wikicompile.wikitext.struck import struck_spans
lazy from wikicompile.proposal.layout.discord import from_discord

_SIGNER = re.compile(r"[-—–\s]*(?:\[\[User:([^|\]]+)|~~~)")
_PAGE_TITLE = re.compile(r"(?i:editing) .*|[\w ]+(?:/[\w ]+)+")
_AUTHOR = re.compile(r"^<!-- (?:\[[^\]]*\] ?)?(.+?)(?: —|: ?-->)", re.MULTILINE)


def parse(
    text: str,
    *,
    name: str | None = None,
    origin: str | None = None,
    lines_above: int = 0,
    discord: bool = False,
) -> Proposal:
    """Reads a proposal. Its title names it, or else `name`.

    `origin` and `lines_above` say where it stands, for diagnostics.
    """
    if (
        max(len(text), len(text[: limits.PROPOSAL_BYTES].encode(errors="replace")))
        > limits.PROPOSAL_BYTES
    ):
        message = f"a proposal may have at most {limits.PROPOSAL_BYTES // 1024} KiB"
        whole = Statement(Span(0, 1), fault=Refusal("limit", message, "Split it."))
        return Proposal(name, "", Source(origin or name or "proposal", text[:200]), (whole,))
    typed = text = normalised(text)
    if discord:
        converted = from_discord(typed)
        text = converted.wikitext
    outline = headings(text, mask_raw(text))
    title = _title(text, outline)
    name = (title and plain(title.title.of(text))) or name
    start = title.line.end if title else 0
    found = [*_front_matter(text, title), *_body(text, start, outline[bool(title) :])]
    found += _other_authors(text) if discord else list(_signed_replies(text, found))
    source = Source(origin or name or "proposal", typed, lines_above)
    proposal = Proposal(name, digest(text[start:]), source, _with_comments(text, found), text)
    return (
        dataclasses.replace(proposal, is_discord=True, typed=converted.typed)
        if discord
        else proposal
    )


def parse_statements(text: str, *, discord: bool = False) -> tuple[Statement, ...]:
    """Instructions with no title, such as those of a ruling."""
    text = normalised(text)
    if discord:
        text = from_discord(text).wikitext
    return statements(Sheet(Source("", text), view_of(text), Span(0, len(text))))


def normalised(text: str) -> str:
    """As MediaWiki would store it."""
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text.removeprefix(BOM)))


def digest(body: str) -> str:
    # A section's headings change level when it is moved on the proposals page.
    words = re.sub(r"(?m)^=+(.*?)=+[ \t]*$", r"= \1 =", body.translate(TYPOGRAPHY)).split()
    return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()[:16]


def _title(text: str, outline: list[Heading]) -> Heading | None:
    """The first heading, if no more than a page's title stands above it."""
    if not outline:
        return None
    first = outline[0]
    above = mask_raw(text[: first.line.start]).replace(COMMENT, "").strip()
    if "\n" in above or above.endswith((":", ">", "{")):
        return None
    is_subsection = above and section_remark(first.title.of(text), first.line, first.line)
    return None if is_subsection else first


def _front_matter(text: str, title: Heading | None) -> Iterator[Statement]:
    if title is None:
        return
    above = trimmed(mask_raw(text).replace(COMMENT, " "), 0, title.line.start)
    if above.start < above.end:
        is_a_sentence = above.of(text).endswith((".", "!"))
        remark = Remark(above, above, "rider" if is_a_sentence else "prose")
        yield (
            Statement(above) if _PAGE_TITLE.fullmatch(above.of(text)) else commentary(text, remark)
        )
    fault = None
    if is_withdrawing_title(plain(title.title.of(text))) or struck_spans(title.title.of(text)):
        message = "the title marks this proposal as one that is not to be applied"
        fault = Refusal("disguised-instruction", message, "Retitle it, if it is.", title.title)
    yield Statement(title.line, fault=fault)


def _body(text: str, start: int, outline: list[Heading]) -> Iterator[Statement]:
    """Statements up to each heading that is not inside a payload."""
    sheet = Sheet(Source("", text), view_of(text), Span(start, len(text)))
    ends = section_ends(outline, len(text))
    sections = {each.line.start: (each, end) for each, end in zip(outline, ends, strict=True)}
    index = 0
    while sheet.words[index := sheet.past_break(index)]:
        heading, end = sections.get(sheet.source.line_at(sheet.starts[index]).start, (None, 0))
        if heading is None:
            statement, index = statement_at(sheet, index)
        else:
            statement = _subsection(text, heading, end)
            index = sheet.index_at(statement.span.end)
        yield statement


def _other_authors(text: str) -> Iterator[Statement]:
    headers = list(_AUTHOR.finditer(text))
    is_headed = headers and not mask_raw(text[: headers[0].start()]).replace(COMMENT, "").strip()
    for header in (each for each in headers if not is_headed or each[1] != headers[0][1]):
        span = Span(header.start(), text.index("-->", header.start()) + 3)
        message = "somebody else's message starts here, and may be no part of the proposal"
        yield Statement(span, fault=Refusal("ambiguous", message, "Copy only the proposal.", span))


def _signed_replies(text: str, found: list[Statement]) -> Iterator[Statement]:
    """An instruction that stands between two people's signatures may be a reply."""
    signer, is_instructed = None, False
    for statement in walk(tuple(found)) if "[[User" in text else ():
        if statement.steps:
            is_instructed = True
        elif user := _SIGNER.match(text, *statement.span):
            is_indented = text[text.rfind("\n", 0, user.start()) + 1] == ":"
            if is_instructed and (is_indented or signer not in (None, user[1] or user[0])):
                message = "somebody else has signed this, so it may be no part of the proposal"
                fault = Refusal("ambiguous", message, "Copy only the proposal.", statement.span)
                yield Statement(Span(*user.span()), fault=fault)
            signer, is_instructed = signer or user[1] or user[0], False


def _subsection(text: str, heading: Heading, end: int) -> Statement:
    span = trimmed(text, heading.line.start, end)
    if remark := section_remark(heading.title.of(text), span, Span(heading.line.end, end)):
        return commentary(text, remark)
    message = "this heading may set a condition on what is under it"
    hint = "Only Todo, Notes, Rationale and Discussion subsections are taken as remarks."
    return Statement(heading.line, fault=Refusal("unread", message, hint, heading.line))


def _with_comments(text: str, found: list[Statement]) -> tuple[Statement, ...]:
    """Adds the HTML comments that are in no payload and no other remark."""
    comments = [span for span, filler in raw_spans(text) if filler == COMMENT]
    if not comments:
        return tuple(found)
    taken = bytearray(len(text))
    for statement in walk(tuple(found)):
        spans = (
            [each.span for each in nodes(statement.steps, Payload)]
            if statement.steps
            else [statement.span]
        )
        for start, end in spans:
            taken[start:end] = b"\1" * (end - start)
    loose = (_comment(text, span) for span in comments if not taken[span.start])
    return tuple(sorted([*found, *loose], key=lambda statement: statement.span))


def _comment(text: str, span: Span) -> Statement:
    if span.of(text).endswith("-->"):
        return commentary(text, Remark(span, Span(span.start + 4, span.end - 3), "idea"))
    message = "this comment is never closed, so it hides the rest of the proposal"
    opener = Span(span.start, span.start + 4)
    return Statement(span, fault=Refusal("unclosed", message, "End it with -->.", opener))
