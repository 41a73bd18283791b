"""Finds a wiki's API from any of its addresses, and a game's pages from their prefix."""

import html
import re
from itertools import takewhile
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
    response = _get(url, follow=True)
    # Every page that MediaWiki renders has the link, its errors and its login form too.
    link = _API_LINK.search(response.text)
    path = urlsplit(urljoin(response.url, html.unescape(link[1]) if link else "")).path
    if path.endswith("/api.php"):
        return urljoin(response.url, path)  # the password goes to no host that a page names
    message = f"{url} is not a MediaWiki page (HTTP {response.status_code})"
    hint = "Give the address of one, or of the wiki's api.php."
    if response.status_code == 403:  # some hosts keep programs off the articles, but not the API
        is_same_host = urlsplit(response.url).hostname == urlsplit(url).hostname
        if api := next(filter(_is_api, _usual_places(response.url if is_same_host else url)), None):
            return api
        message = f"{url} answers HTTP 403, and no API answers in the usual places"
        hint = "Give the address of the wiki's api.php, which its page Special:Version shows."
    raise Misuse(Diagnostic("wrong-address", message, hint))


def _usual_places(url: str) -> list[str]:
    """The nearest to the page first, since a host may have several wikis."""
    address = urlsplit(url)
    steps = list(takewhile(lambda step: not step.endswith(".php"), address.path.split("/")))[:3]
    above = ["/".join(steps[:depth]) for depth in range(len(steps), 0, -1)]
    folders = [*(each.rstrip("/") + end for each in above for end in ("", "/w")), "/wiki"]
    site = f"{address.scheme}://{address.netloc}"
    return [f"{site}{folder}/api.php" for folder in dict.fromkeys([*folders, "/mediawiki"])]


def _is_api(url: str) -> bool:
    """Even a private wiki answers this."""
    response = _get(f"{url}?action=rsd", follow=False)
    return response.status_code == 200 and ">MediaWiki</engineName>" in response.text


def _get(url: str, *, follow: bool) -> requests.Response:
    headers = {"User-Agent": USER_AGENT}
    try:
        return requests.get(url, timeout=TIMEOUT, headers=headers, allow_redirects=follow)
    except requests.RequestException as error:
        raise unreachable(url, error) from None


def find_pages(client: Client, prefix: str) -> dict[Role, str]:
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
