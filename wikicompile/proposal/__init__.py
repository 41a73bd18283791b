"""Wikitext in, frozen instructions out. Knows no ruleset."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator

from wikicompile import limits
from wikicompile.diagnostics import Refusal, Source, Span
from wikicompile.proposal.commentary import is_commentary_section, reads_as_instruction, remark
from wikicompile.proposal.instructions import Proposal, Statement
from wikicompile.proposal.statements import next_statement, reader_of, statements
from wikicompile.wikitext.encoding import BOM
from wikicompile.wikitext.inline import TYPOGRAPHY, plain
from wikicompile.wikitext.mask import COMMENT, mask_raw, raw_spans
from wikicompile.wikitext.outline import Heading, headings, section_ends
from wikicompile.wikitext.splice import trimmed


def parse(
    text: str,
    *,
    name: str | None = None,
    origin: str | None = None,
    lines_above: int = 0,
    discord: bool = False,
) -> Proposal:
    """Reads a proposal. Its heading names it, or else `name`.

    `origin` and `lines_above` say where it stands, for diagnostics.
    """
    if (
        len(text) > limits.PROPOSAL_BYTES
        or len(text.encode(errors="replace")) > limits.PROPOSAL_BYTES
    ):
        message = f"a proposal may have at most {limits.PROPOSAL_BYTES // 1024} KiB"
        whole = Statement(Span(0, 1), fault=Refusal("limit", message, "Split it."))
        return Proposal(name, "", Source(origin or name or "proposal", text[:200]), (whole,))
    text = normalised(text)
    if discord:
        from wikicompile.proposal.discord import from_discord  # its library is slow to import

        text = from_discord(text)
    outline = headings(text, mask_raw(text))
    title = _title(text, outline)
    name = (title and plain(title.title.of(text))) or name
    source = Source(origin or name or "proposal", text, lines_above)
    start = title.line.end if title else 0
    found = [*_front_matter(source, title), *_body(source, start, outline[bool(title) :])]
    return Proposal(name, digest(text[start:]), source, _with_comments(text, found))


def parse_statements(source: Source) -> tuple[Statement, ...]:
    return statements(reader_of(source), Span(0, len(source.text)))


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
    is_subsection = is_commentary_section(first.title.of(text)) and reads_as_instruction(above)
    return None if is_subsection else first


def _front_matter(source: Source, title: Heading | None) -> Iterator[Statement]:
    if title:
        above = trimmed(mask_raw(source.text).replace(COMMENT, " "), 0, title.line.start)
        if above.start < above.end:
            yield remark(source, above, above)
        yield Statement(title.line)


def _body(source: Source, start: int, outline: list[Heading]) -> Iterator[Statement]:
    """Statements up to each heading that is not inside a payload."""
    reader = reader_of(source)
    ends = section_ends(outline, len(source.text))
    sections = {
        heading.line.start: (heading, end) for heading, end in zip(outline, ends, strict=True)
    }
    reader.jump(start)
    while not reader.exhausted:
        heading, end = sections.get(reader.source.line_at(reader.offset).start, (None, 0))
        if heading is None:
            yield next_statement(reader)
        elif is_commentary_section(heading.title.of(source.text)):
            yield Statement(trimmed(source.text, heading.line.start, end))
            reader.jump(end)
        else:
            message = "this heading may set a condition on what is under it"
            hint = "Only Todo, Notes, Rationale and Discussion subsections are taken as remarks."
            yield Statement(heading.line, fault=Refusal("unread", message, hint, heading.line))
            reader.jump(heading.line.end)


def _with_comments(text: str, found: list[Statement]) -> tuple[Statement, ...]:
    """Adds the HTML comments that stand between statements."""
    comments = []
    index = 0
    for span, filler in raw_spans(text):
        while index < len(found) and _end_of(found[index]) <= span.start:
            index += 1
        if filler != COMMENT or (index < len(found) and found[index].span.start <= span.start):
            continue
        fault = None
        if not span.of(text).endswith("-->"):
            message = "this comment is never closed, so it hides the rest of the proposal"
            fault = Refusal(
                "unclosed", message, "End it with -->.", Span(span.start, span.start + 4)
            )
        comments.append(Statement(span, fault=fault))
    return tuple(sorted([*found, *comments], key=lambda statement: statement.span))


def _end_of(statement: Statement) -> int:
    return _end_of(statement.body[-1]) if statement.body else statement.span.end
