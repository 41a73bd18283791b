"""Finds a wiki's API from any of its addresses, and a game's pages from their prefix."""

import html
import re
from urllib.parse import urljoin, urlsplit

import requests

from wikicompile.diagnostics import Diagnostic, Misuse
from wikicompile.language.wording import listed, quoted
from wikicompile.store import Role
from wikicompile.store.client import TIMEOUT, USER_AGENT, Client, unreachable
from wikicompile.store.config import address_problem

# What follows the prefix, the likeliest first.
USUAL_NAMES: dict[Role, tuple[str, ...]] = {
    "ruleset": ("Ruleset", "Rules"),
    "gamestate": ("Gamestate", "Board"),
    "proposals": ("Proposal Drafting", "Proposals", "Proposal Drafts", "Drafts"),
}
_API_LINK = re.compile(r'<link rel="EditURI"[^<>]*? href="([^"]+)"')


def find_api(url: str) -> str:
    url = url if "://" in url else f"https://{url}"
    if problem := address_problem(url):
        raise Misuse(Diagnostic("wrong-address", problem))
    try:
        response = requests.get(url, timeout=TIMEOUT, headers={"User-Agent": USER_AGENT})
    except requests.RequestException as error:
        raise unreachable(url, error) from None
    # Every page that MediaWiki renders has the link, its errors and its login form too.
    link = _API_LINK.search(response.text)
    path = urlsplit(urljoin(response.url, html.unescape(link[1]) if link else "")).path
    if not path.endswith("/api.php"):
        message = f"{url} is not a MediaWiki page (HTTP {response.status_code})"
        hint = "Give the address of one, or of the wiki's api.php."
        raise Misuse(Diagnostic("wrong-address", message, hint))
    return urljoin(response.url, path)  # the password goes to no host that a page names


def find_pages(api: str, prefix: str) -> dict[Role, str]:
    client = Client(api)
    found = client.query(prefix, titles=f"{prefix}/x")["query"].get("pages", [{}])[0]
    if "ns" not in found:
        raise Misuse(Diagnostic("usage", f"{quoted(prefix)} cannot begin a page's title"))
    prefix = found["title"].removesuffix("/x")
    start = prefix.partition(":")[2] if found["ns"] else prefix
    request = {"list": "allpages", "apnamespace": found["ns"], "apprefix": start, "aplimit": "max"}
    titles: list[str] = []
    while request:
        reply = client.query(prefix, **request)
        titles += (page["title"] for page in reply["query"]["allpages"])
        request = request | reply["continue"] if "continue" in reply else {}
    by_name = {_key(title.removeprefix(prefix)): title for title in titles}
    pages = {
        role: by_name[_key(name)]
        for role, names in USUAL_NAMES.items()
        for name in reversed(names)
        if _key(name) in by_name
    }
    if "ruleset" not in pages:
        hint = f"The wiki has {listed(titles)}." if titles else "No page's title starts so."
        raise Misuse(Diagnostic("missing-page", f"there is no page {prefix}/Ruleset", hint))
    return pages


def _key(name: str) -> str:
    return re.sub(r"\W", "", name).lower()
