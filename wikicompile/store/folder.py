"""A game that is a folder of .wiki files."""

import getpass
import hashlib
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import get_args

from wikicompile.diagnostics import Diagnostic, Misuse
from wikicompile.store import Changed, Event, Page, Picture, Role
from wikicompile.store.files import read_if_there, write_together


class Folder:
    is_shared = False

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unwritten: list[Page] = []

    def read(self) -> dict[Role, Page]:
        return {role: self._page(str(self._path / f"{role}.wiki")) for role in get_args(Role)}

    def _page(self, title: str) -> Page:
        saved = next((page for page in reversed(self._unwritten) if page.title == title), None)
        return saved or _revision(title, read_if_there(Path(title)))

    def history(self, page: Page, as_of: str | None = None) -> Iterator[Page]:
        if as_of:
            raise Misuse(Diagnostic("usage", "--as-of needs a wiki: a folder has no history"))
        yield page

    def revisions_after(self, page: Page, revision: int) -> list[Page]:
        return []

    def text_at(self, page: Page, revision: int) -> str | None:
        return page.text if revision == page.revision else None

    def last_removal(self, title: str) -> Event | None:
        return None

    def account(self) -> str:
        try:
            return getpass.getuser()
        except KeyError, OSError:  # a container's user may have no name
            return "a keeper"

    def as_stored(self, text: str) -> str:
        return text

    def vet(self, edits: Mapping[Page, str]) -> None:
        """Nothing is written until every file is ready, so a refusal needs no foresight."""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with ExitStack() as stack:
            if sys.platform != "win32":
                import fcntl

                lock = os.open(self._path, os.O_RDONLY)
                stack.callback(os.close, lock)
                fcntl.flock(lock, fcntl.LOCK_EX)
            stack.callback(self._unwritten.clear)
            yield
            for page in {page.title: page for page in reversed(self._unwritten)}.values():
                if _revision(page.title, read_if_there(Path(page.title))).revision != page.parent:
                    raise Changed(page.title)  # by an editor, which takes no lock
            write_together((Path(page.title), page.text) for page in self._unwritten)

    def save(self, page: Page, text: str, summary: str) -> Page:
        if self._page(page.title).revision != page.revision:
            raise Changed(page.title)
        is_gone = not text and Path(page.title).stem == "gamestate"  # a game need not have one
        saved = _revision(page.title, None if is_gone else text)
        saved = saved._replace(parent=page.revision, summary=summary)
        self._unwritten.append(saved)
        return saved

    def picture(self, name: str) -> Picture | None:
        return None

    def upload(self, name: str, content: bytes, summary: str) -> None:
        raise Misuse(Diagnostic("usage", "a folder takes no pictures"))


def _revision(title: str, text: str | None) -> Page:
    """A file's content stands in for its revision's id."""
    if text is None:
        return Page(title)
    return Page(title, text, int.from_bytes(hashlib.sha256(text.encode()).digest()[:6]) + 1)
