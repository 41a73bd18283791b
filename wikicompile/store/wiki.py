"""A game that lives on a MediaWiki."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from datetime import UTC, datetime
from typing import Any, get_args

from wikicompile.diagnostics import Diagnostic, Failure, Misuse
from wikicompile.language.wording import quoted
from wikicompile.store import Changed, Page, Picture, Role
from wikicompile.store.client import Client, Reply
from wikicompile.store.config import FILE, user_name
from wikicompile.store.refusals import refusal
from wikicompile.wikitext.mask import mask_raw

_REVISIONS = {
    "prop": "revisions",
    "rvslots": "main",
    "rvprop": "ids|user|timestamp|comment|content",
}
_CONFLICTS = ("editconflict", "articleexists", "missingtitle", "pagedeleted", "edit-already-exists")
_NO_UPLOADS = ("uploaddisabled", "permissiondenied", "filetype-banned", "protectedpage")
_BOTS = re.compile(
    r"\{\{\s*(?:template:)?(?:(nobots)\s*[|}]|bots\s*\|\s*(allow|deny)\s*=([^{}|]*))", re.IGNORECASE
)


class Wiki:
    is_shared = True

    def __init__(self, api: str, titles: Mapping[Role, str]) -> None:
        self._client = Client(api)
        self._titles = titles

    def read(self) -> dict[Role, Page]:
        """One request, unless the pages are more than a reply may hold. Follows redirects."""
        found: dict[str, Page] = {}
        aliases: dict[str, str] = {}
        request: dict[str, Any] = {"titles": "|".join(self._titles.values()), "redirects": 1}
        while request:
            reply = self._client.query("the game's pages", **request, **_REVISIONS)
            query = reply["query"]
            for alias in (*query.get("normalized", ()), *query.get("redirects", ())):
                aliases[alias["from"]] = alias["to"]
            for page in query.get("pages", ()):
                if page.get("missing") or page.get("revisions"):
                    found[page["title"]] = next(_revisions(page), Page(page["title"]))
            request = request | reply["continue"] if "continue" in reply else {}
        pages = dict.fromkeys(get_args(Role), Page(""))
        for role, title in self._titles.items():
            title = unicodedata.normalize("NFC", title)
            for _ in aliases:
                title = aliases.get(title, title)
            if title not in found or found[title] in pages.values():
                message = f"the {role}, {quoted(title)}, must be a page of its own on this wiki"
                raise Misuse(Diagnostic("configuration", message, page=FILE))
            pages[role] = found[title]
        return pages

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

    def upload(self, name: str, content: bytes, summary: str) -> bool:
        reply = self._client.call(
            "upload", file=content, filename=name, comment=summary, ignorewarnings=1
        )
        code = reply.get("error", {}).get("code")
        if code not in (*_NO_UPLOADS, "fileexists-no-change"):
            self._client.checked(name, reply)
        return code not in _NO_UPLOADS


def _revisions(page: Reply) -> Iterator[Page]:
    for each in page.get("revisions", ()):
        yield Page(
            page["title"],
            each["slots"]["main"].get("content"),
            each["revid"],
            each["parentid"],
            each.get("user", ""),
            each["timestamp"],
            each.get("comment", ""),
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
