"""Finds the proposal that an argument means: a file, standard input, or a section of the page."""

import os
import sys
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wikicompile import limits
from wikicompile.diagnostics import Diagnostic, Failure, Misuse
from wikicompile.docket.sections import ProposalsPage, Section, Shelf
from wikicompile.language.wording import listed, quoted
from wikicompile.proposal import digest, parse
from wikicompile.proposal.syntax.instructions import Proposal
from wikicompile.store import Page
from wikicompile.store.files import read_stream, read_text
from wikicompile.wikitext.outline import headings
from wikicompile.workflow.provenance import authorship, with_parents
from wikicompile.workflow.session import Session

_PENDING: tuple[Shelf, ...] = "enacted", "drafts"


class Request(NamedTuple):
    arguments: Sequence[str]
    name: str | None = None
    discord: bool = False
    as_of: str | None = None
    again: bool = False  # a text that has been applied under another name is meant twice


class Submission(NamedTuple):
    """`section` is the proposal on the page as it now is, if it is there."""

    proposal: Proposal
    section: Section | None = None
    origin: str = ""  # who wrote the text, and when


def submissions(session: Session, request: Request) -> list[Submission]:
    if request.name and len(request.arguments) != 1:
        raise Misuse(Diagnostic("usage", "--name is for one proposal at a time"))
    page = session.proposals
    return [_submission(session, page, argument, request) for argument in request.arguments]


def from_section(
    section: Section, page: ProposalsPage, title: str, discord: bool = False
) -> Proposal:
    above = page.text.count("\n", 0, section.span.start)
    return parse(section.text, origin=title, lines_above=above, discord=discord)


def pending_drafts(session: Session) -> Iterator[Proposal]:
    """A section with no instruction of its own, such as "Drafts", only groups those under it."""
    page, title = session.proposals, session.title("proposals")
    waiting = [section for shelf in _PENDING for section in page.on(shelf)]
    for section in waiting:
        end = section.children[0].span.start if section.children else section.span.end
        if any(each.steps for each in parse(page.text[section.span.start : end]).statements):
            if not session.log.latest(section.name):
                yield from_section(section, page, title)
        else:
            waiting += section.children


def _submission(
    session: Session, page: ProposalsPage, argument: str, request: Request
) -> Submission:
    path = next(filter(_is_file, [Path(argument), session.folder / argument]), None)
    if argument == "-":
        text, origin = read_stream(sys.stdin.buffer, "standard input"), "standard input"
        proposal = parse(text, name=request.name, origin=origin, discord=request.discord)
    elif path:
        discord = request.discord or path.suffix.lower() == ".md"
        name = request.name or path.stem
        proposal = parse(read_text(path), name=name, origin=str(path), discord=discord)
    else:
        return _from_page(session, page, argument, request)
    if request.as_of:
        raise Misuse(Diagnostic("usage", f"--as-of is for sections, and {argument} is a file"))
    twins = (each for each in page.named(proposal.name or "") if digest_of(each) == proposal.digest)
    return Submission(proposal, min(twins, key=_precedence, default=None))


def _is_file(path: Path) -> bool:
    """A pipe will do. A section's title may be too long for a path, which lexists tolerates."""
    return os.path.lexists(path) and not path.is_dir()


def _from_page(session: Session, page: ProposalsPage, name: str, request: Request) -> Submission:
    revision, then = session.pages["proposals"], page
    if request.as_of:
        found = next(session.store.history(revision, request.as_of), None)
        if found is None:
            message = f"{revision.title} has no revision as of {request.as_of}"
            raise Misuse(Diagnostic("usage", message))
        revision, then = found, ProposalsPage(found.text, session.config.headings)
    section = _only(then, name, revision)
    proposal = from_section(section, then, revision.title, request.discord)
    now = min(page.named(name), key=_precedence, default=None)
    return Submission(proposal, now, _last_change(session, revision, section))


def _only(page: ProposalsPage, name: str, revision: Page) -> Section:
    sections = sorted(page.named(name), key=_precedence)
    if not sections:
        message = f"{quoted(name)} is neither a file nor a section of the proposals page"
        close = get_close_matches(name, [section.name for section in page])
        hint = f"Did you mean {listed(map(quoted, close), joint='or')}?" if close else ""
        if revision.text is None:
            message = f"there is no file {quoted(name)}, and the game has no proposals page"
        raise Misuse(Diagnostic("usage", message, hint))
    rivals = [section for section in sections if section.shelf in _PENDING]
    if len(set(map(digest_of, rivals))) > 1:
        lines = listed(str(page.text.count("\n", 0, each.span.start) + 1) for each in rivals)
        message = f"the sections at lines {lines} are all called {quoted(name)}, and they differ"
        raise Failure(Diagnostic("ambiguous", message, "Rename one.", page=revision.title))
    return sections[0]


def _precedence(section: Section) -> tuple[int, int]:
    return (*_PENDING, "implemented", "reverted").index(section.shelf), -section.span.start


def digest_of(section: Section) -> str:
    return digest(section.text[headings(section.text)[0].line.end :])


def _last_change(session: Session, start: Page, section: Section) -> str:
    if not session.store.is_shared:
        return ""
    wanted = digest_of(section)
    for revision, earlier in islice(with_parents(session.store.history(start)), limits.REVISIONS):
        namesakes = ProposalsPage(earlier, session.config.headings).named(section.name)
        if wanted not in map(digest_of, namesakes):
            return authorship("last changed", revision)
    return f"unchanged in the page's last {limits.REVISIONS} revisions"
