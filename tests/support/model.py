"""A wiki as an immutable value, which saves and merges as MediaWiki does."""

import subprocess
import tempfile
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import NamedTuple, get_args

from wikicompile.store import Changed, Page, Role

ROLES = get_args(Role)


@cache
def merged(base, mine, theirs):
    """By the program that MediaWiki's wfMerge runs. None is a conflict."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in "abc"]
        for file, text in zip(files, (mine, base, theirs), strict=True):
            file.write_text(text.rstrip() + "\n", encoding="utf-8")

        def diff3(*options):
            command = ["diff3", "-a", *options, *files]
            return subprocess.run(command, capture_output=True, encoding="utf-8").stdout

        return None if diff3("--overlap-only") else diff3("-e", "--merge").rstrip()


class World(NamedTuple):
    """Each page's revisions, oldest first. Ids count per page, so that saves to two commute."""

    histories: tuple[tuple[Page, ...], ...] = ((),) * len(ROLES)

    def history(self, role):
        return self.histories[ROLES.index(role)]

    def head(self, role):
        return (self.history(role) or [Page(role)])[-1]

    def text(self, role):
        return self.head(role).text

    def saved(self, role, base, text, summary="", user="Keeper"):
        """The world after it, and its revision, or None if it conflicts or changes nothing."""
        history, head = self.history(role), self.head(role)
        if base != head.revision:
            text = merged(history[base - 1].text, text, head.text) if base else None
        if text is None or text == head.text:
            return self, None
        page = Page(role, text, head.revision + 1, head.revision, user, "2030-01-01", summary)
        histories = (
            (*each, page) if name == role else each
            for name, each in zip(ROLES, self.histories, strict=True)
        )
        return World(tuple(histories)), page

    def edited(self, role, old, new, user="Player"):
        head = self.head(role)
        return self.saved(role, head.revision, (head.text or "").replace(old, new, 1), "", user)[0]


class Read(NamedTuple):
    def on(self, world):
        return world, world


class Save(NamedTuple):
    role: str
    base: int
    text: str
    summary: str

    def on(self, world):
        world, page = world.saved(*self)
        return world, page and world.history(self.role)


class ModelStore:
    """Sends each read and save to `ask`. Old revisions never change, so it keeps those itself."""

    is_shared = True

    def __init__(self, ask):
        self._ask = ask
        self.known = {}

    def read(self):
        world = self._ask(Read())
        self.known = dict(zip(ROLES, world.histories, strict=True))
        return {role: world.head(role) for role in ROLES}

    def save(self, page, text, summary):
        history = self._ask(Save(page.title, page.revision, self.as_stored(text), summary))
        if history is None:
            raise Changed(page.title)
        self.known[page.title] = history
        return history[-1]

    def history(self, page, as_of=None):
        return reversed(self.known[page.title][: page.revision] or [page])

    def revisions_after(self, page, revision):
        return list(self.known[page.title][revision : page.revision])

    def text_at(self, page, revision):
        return self.known[page.title][revision - 1].text if revision else ""

    def last_removal(self, title):
        return None

    def account(self):
        return "Keeper"

    def as_stored(self, text):
        return text.rstrip()

    def vet(self, edits):
        pass

    def transaction(self):
        return nullcontext()
