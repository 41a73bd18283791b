"""A game that lives on a MediaWiki."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from datetime import UTC, datetime
from itertools import takewhile
from typing import Any, get_args

from wikicompile.diagnostics import Diagnostic, Failure, Misuse
from wikicompile.language.wording import quoted
from wikicompile.store import Changed, Event, Page, Picture, Role
from wikicompile.store.client import Client, Reply
from wikicompile.store.config import FILE, user_name
from wikicompile.store.refusals import refusal
from wikicompile.wikitext.mask import mask_raw

_PROPERTIES = "ids|user|timestamp|comment|tags"
_REVISIONS: dict[str, Any] = {
    "prop": "revisions",
    "rvslots": "main",
    "rvprop": f"{_PROPERTIES}|content",
}
_MOST_REDIRECTS = 5
_REMOVALS = ("delete", "move", "move_redir")
_CONFLICTS = ("editconflict", "articleexists", "missingtitle", "pagedeleted", "edit-already-exists")
_BOTS = re.compile(
    r"\{\{\s*(?:template:)?(?:(nobots)\s*[|}]|bots\s*\|\s*(allow|deny)\s*=([^{}|]*))", re.IGNORECASE
)


class Wiki:
    is_shared = True

    def __init__(self, api: str, titles: Mapping[Role, str], keepers: frozenset[str]) -> None:
        self._client = Client(api)
        self._titles = dict(titles)
        self._keepers = keepers
        self._texts: dict[int, str | None] = {}

    def read(self) -> dict[Role, Page]:
        """One request, unless the pages are more than a reply may hold, or one has been moved."""
        for _ in range(_MOST_REDIRECTS):
            pages = self._pages()
            redirects = {role: page for role, page in pages.items() if page.is_redirect}
            targets = {role: self._target(role, page) for role, page in redirects.items()}
            if not any(targets.values()):
                return pages
            self._titles |= {role: title for role, title in targets.items() if title}
        message = "the game's titles lead through too many redirects"
        raise Misuse(Diagnostic("configuration", message, "Name the pages themselves.", page=FILE))

    def _pages(self) -> dict[Role, Page]:
        found: dict[str, Page] = {}
        aliases: dict[str, str] = {}
        request: dict[str, Any] = {"titles": "|".join(self._titles.values())}
        while request:
            reply = self._client.query(
                "the game's pages", **request, **_REVISIONS | {"prop": "revisions|info"}
            )
            query = reply["query"]
            aliases |= {alias["from"]: alias["to"] for alias in query.get("normalized", ())}
            for page in query.get("pages", ()):
                if page.get("missing") or page.get("revisions"):
                    found[page["title"]] = next(_revisions(page), Page(page["title"]))
            request = request | reply["continue"] if "continue" in reply else {}
        pages = dict.fromkeys(get_args(Role), Page(""))
        for role, title in self._titles.items():
            title = unicodedata.normalize("NFC", title)
            title = aliases.get(title, title)
            if title not in found or found[title] in pages.values():
                message = f"the {role}, {quoted(title)}, must be a page of its own on this wiki"
                raise Misuse(Diagnostic("configuration", message, page=FILE))
            pages[role] = found[title]
        return pages

    def _target(self, role: Role, redirect: Page) -> str | None:
        """Anyone can write a redirect, but a move takes the page's text and history along."""
        query = self._client.query(redirect.title, titles=redirect.title, redirects=1)["query"]
        hops = (each for each in query.get("redirects", ()) if each["from"] == redirect.title)
        target = next((str(hop["to"]) for hop in hops), None)
        # Protecting a page adds a revision that changes nothing.
        *_, redirect = takewhile(lambda each: each.text == redirect.text, self.history(redirect))
        if redirect.user in self._keepers and not redirect.is_revert:
            return target
        if not redirect.parent and self.last_removal(redirect.title) == (redirect.user, target):
            return target
        if role == "reference":  # it is kept, like any other edit to that page
            return None
        message = f"{redirect.user} has made {redirect.title} a redirect, which is not followed"
        hint = f"Revert that edit or, if the page is elsewhere now, give its title in {FILE}."
        raise Failure(Diagnostic("tampered", message, hint))

    def last_removal(self, title: str) -> Event | None:
        request = {"list": "logevents", "letitle": title, "lelimit": 50}
        events = self._client.query(title, **request)["query"]["logevents"]
        removals = (each for each in events if each.get("action") in _REMOVALS)
        return next(
            (Event(e.get("user", ""), e.get("params", {}).get("target_title")) for e in removals),
            None,
        )

    def revisions_after(self, page: Page, revision: int) -> list[Page]:
        if page.revision <= revision:
            return []
        found = [page]
        request: dict[str, Any] = {"rvstartid": page.parent} if page.parent > revision else {}
        options = _REVISIONS | {"rvprop": _PROPERTIES, "rvlimit": "max"}
        options |= {"rvendid": revision} if revision else {}
        while request:
            reply = self._client.call("query", titles=page.title, **request, **options)
            if reply.get("error", {}).get("code") == "badid_rvendid":
                return []
            found += _revisions(self._client.checked(page.title, reply)["query"]["pages"][0])
            request = reply.get("continue", {})
        found = [each for each in reversed(found) if each.revision > revision]
        return found if found[0].parent == revision else []

    def text_at(self, page: Page, revision: int) -> str | None:
        if revision in (page.revision, 0):
            return page.text if revision else ""
        if revision not in self._texts:
            pages = self._client.query(page.title, revids=revision, **_REVISIONS)["query"]
            revisions = (each for found in pages.get("pages", ()) for each in _revisions(found))
            self._texts[revision] = next((each.text for each in revisions), None)
        return self._texts[revision]

    def history(self, page: Page, as_of: str | None = None) -> Iterator[Page]:
        if as_of is None:
            yield page
            if not page.parent:
                return
        start: dict[str, Any] = {"rvstartid": page.parent} if as_of is None else _start(as_of)
        batch = 2  # most questions are settled by the latest revisions, and each is a whole page
        while start:
            reply = self._client.call(
                "query", titles=page.title, rvlimit=batch, **start, **_REVISIONS
            )
            if reply.get("error", {}).get("code") == "badid_rvstartid":
                return
            yield from _revisions(self._client.checked(page.title, reply)["query"]["pages"][0])
            start, batch = reply.get("continue", {}), min(50, batch * 4)

    def account(self) -> str:
        return self._client.user or self._client.log_in()

    def as_stored(self, text: str) -> str:
        return unicodedata.normalize("NFC", text).rstrip(" \t\n\r\0\v")

    def vet(self, edits: Mapping[Page, str]) -> None:
        for page in edits:
            if not page.title:
                message = "this needs a gamestate page, and [pages] names none"
                raise Misuse(Diagnostic("configuration", message, page=FILE))
            self._honour_nobots(page)
        query = self._client.query(
            "the game's pages",
            titles="|".join(page.title for page in edits),
            prop="info",
            intestactions="edit",
            intestactionsdetail="full",
            meta="siteinfo",
        )["query"]
        if query["general"].get("readonly"):
            raise refusal("readonly", "", query["general"].get("readonlyreason", ""))
        for found in query["pages"]:
            for error in found["actions"]["edit"]:
                raise refusal(error["code"], found["title"])
        most = query["general"]["maxarticlesize"]
        for page, text in edits.items():
            if (size := len(text.encode())) > most:
                raise refusal("contenttoobig", page.title, f"{size:,} bytes, and it takes {most:,}")
            self._refuse_rewriting(page, text)

    def _honour_nobots(self, page: Page) -> None:
        ours = {"All", "Wikicompile", self.account()}
        for everyone, verb, names in _BOTS.findall(mask_raw(page.text or "")):
            is_named = not ours.isdisjoint(map(user_name, names.split(",")))
            if everyone or is_named == (verb.lower() == "deny"):
                message = (
                    f"{page.title} asks bots to stay away, with {{{{nobots}}}} or {{{{bots}}}}"
                )
                raise Failure(Diagnostic("nobots", message, "Remove that, or edit by hand."))

    def _refuse_rewriting(self, page: Page, text: str) -> None:
        """Asks the wiki itself whether a save would expand anything."""
        reply = self._client.call("parse", title=page.title, text=text, onlypst=1)
        stored = self._client.checked(page.title, reply)["parse"]["text"]
        if stored != text:
            at = next(
                (i for i, pair in enumerate(zip(stored, text, strict=False)) if len({*pair}) > 1), 0
            )
            message = f"saving would rewrite {quoted(text[max(0, at - 20) : at + 20])}"
            hint, line = "Put it in <nowiki>.", text.count("\n", 0, at) + 1
            raise Failure(Diagnostic("rewritten-on-save", message, hint, "error", page.title, line))

    def transaction(self) -> AbstractContextManager[None]:
        """MediaWiki has none. The log serves as a journal."""
        return nullcontext()

    def save(self, page: Page, text: str, summary: str) -> Page:
        self._honour_nobots(page)
        # With a timestamp in place of baserevid, the wiki overwrites the same account's edits.
        base = {"baserevid": page.revision, "nocreate": 1} if page.revision else {"createonly": 1}
        reply = self._client.call("edit", title=page.title, text=text, summary=summary, **base)
        if reply.get("error", {}).get("code") in _CONFLICTS:
            raise Changed(page.title)
        edit = self._client.checked(page.title, reply)["edit"]
        if edit["result"] != "Success":
            known = (code for code in ("captcha", "spamblacklist") if code in edit)
            raise refusal(next(known, edit.get("code", "failure")), page.title)
        if edit.get("nochange"):  # another run has just made the same edit
            raise Changed(page.title)
        ids, time = (edit["newrevid"], edit["oldrevid"]), edit["newtimestamp"]
        return Page(page.title, self.as_stored(text), *ids, self.account(), time, summary)

    def picture(self, name: str) -> Picture | None:
        reply = self._client.query(
            name, titles=f"File:{name}", prop="imageinfo", iiprop="sha1|comment"
        )
        uploads = reply["query"]["pages"][0].get("imageinfo", ())
        return next(
            (Picture(each.get("sha1", ""), each.get("comment", "")) for each in uploads), None
        )

    def upload(self, name: str, content: bytes, summary: str) -> None:
        reply = self._client.call(
            "upload", file=content, filename=name, comment=summary, ignorewarnings=1
        )
        code = reply.get("error", {}).get("code", "fileexists-no-change")
        if code == "readonly":
            raise refusal(code, name)
        if code != "fileexists-no-change":
            raise Failure(Diagnostic("wiki-error", f"the wiki refuses the upload ({code})"))


def _revisions(page: Reply) -> Iterator[Page]:
    for each in page.get("revisions", ()):
        yield Page(
            page["title"],
            each.get("slots", {}).get("main", {}).get("content"),
            each["revid"],
            each["parentid"],
            each.get("user"),
            each["timestamp"],
            each.get("comment"),
            not {"mw-rollback", "mw-undo"}.isdisjoint(each.get("tags", ())),
            page.get("redirect", False),
        )


def _start(as_of: str) -> dict[str, Any]:
    if as_of.isdecimal() and len(as_of) < 14:  # 14 digits are MediaWiki's own kind of time
        return {"rvstartid": as_of, "rvendid": as_of}
    try:
        text = re.sub(r"^(\d{8})(\d{6})$", r"\1T\2", as_of.strip().removesuffix("UTC").strip())
        moment = datetime.fromisoformat(text)
    except ValueError:
        message = f"{quoted(as_of)} is neither a revision's id nor a time"
        raise Misuse(
            Diagnostic("usage", message, "Write it as 2024-01-07T18:00, in UTC.")
        ) from None
    return {"rvstart": f"{moment.astimezone(UTC) if moment.tzinfo else moment:%Y-%m-%dT%H:%M:%SZ}"}
