"""Who put a text on a wiki that anyone can edit. Only the page's history can say."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from wikicompile.store import Page
from wikicompile.workflow.log import moment


def with_parents(history: Iterable[Page]) -> Iterator[tuple[Page, str | None]]:
    """Each revision with the text before it, which is None where that is hidden."""
    for revision, parent in pairwise(chain(history, [Page("")])):
        yield revision, parent.text if revision.parent else ""


def authorship(verb: str, revision: Page) -> str:
    who = revision.user or "a hidden account"
    return f"{verb} by {who} at {moment(revision.time)}, in revision {revision.revision}"
