"""Where a game's pages are kept: a folder or a live wiki, behind one protocol."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Literal, NamedTuple, Protocol

from wikicompile.diagnostics import Diagnostic, TryAgain

Role = Literal["ruleset", "gamestate", "proposals", "log", "reference"]


class Page(NamedTuple):
    """One revision. `text` is None where the page is missing, and anything hidden is None."""

    title: str
    text: str | None = None
    revision: int = 0
    parent: int = 0
    user: str | None = ""
    time: str = ""
    summary: str | None = ""
    is_revert: bool = False  # made with the wiki's rollback or undo
    is_redirect: bool = False


class Changed(TryAgain):
    """Somebody else has edited a page since it was read."""

    def __init__(self, title: str, why: str = "") -> None:
        message = (
            f"the change is withdrawn: {why}"
            if why
            else f"{title} has changed since the plan was made"
        )
        hint = "Nothing was overwritten. Run the command again."
        super().__init__(Diagnostic("changed", message, hint))


class Picture(NamedTuple):
    sha1: str
    summary: str


class Event(NamedTuple):
    """A page was deleted, or moved to `target`."""

    user: str
    target: str | None


class Store(Protocol):
    is_shared: bool  # anyone can edit it, and it keeps a history of who did

    def read(self) -> dict[Role, Page]:
        """Every page, at one moment. Follows a move, and a keeper's redirect."""

    def history(self, page: Page, as_of: str | None = None) -> Iterator[Page]:
        """Its revisions, newest first, from that one or from a time or a revision's id."""

    def revisions_after(self, page: Page, revision: int) -> list[Page]:
        """Oldest first and without their texts. Empty, unless that revision is this page's."""

    def text_at(self, page: Page, revision: int) -> str | None: ...

    def last_removal(self, title: str) -> Event | None: ...

    def account(self) -> str:
        """Who saves."""

    def as_stored(self, text: str) -> str:
        """The text as a read would return it after a save."""

    def vet(self, edits: Mapping[Page, str]) -> None:
        """Raises Failure if it can be told that one of the saves would be refused or altered."""

    def transaction(self) -> AbstractContextManager[None]:
        """Surrounds saves that belong together."""

    def save(self, page: Page, text: str, summary: str) -> Page:
        """Raises Changed, or returns a revision whose `parent` tells whether it was merged."""

    def picture(self, name: str) -> Picture | None:
        """The file of that name, if there is one."""

    def upload(self, name: str, content: bytes, summary: str) -> None:
        """Raises Failure, and TryAgain only if a later attempt may succeed."""
