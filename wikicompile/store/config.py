"""wikicompile.toml."""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple, cast, get_args
from urllib.parse import urlsplit

from wikicompile.diagnostics import Diagnostic, Misuse
from wikicompile.docket.sections import Headings
from wikicompile.language.wording import listed, quoted
from wikicompile.store import Role
from wikicompile.store.files import read_if_there
from wikicompile.toml import read_toml
from wikicompile.wikitext.encoding import decode
from wikicompile.wikitext.inline import name_key

FILE = "wikicompile.toml"
_KEYS = {"wiki": ("api", "keepers"), "pages": get_args(Role), "headings": Headings._fields}


class Config(NamedTuple):
    """With no `api`, the folder is the game."""

    api: str | None
    keepers: frozenset[str]
    titles: dict[Role, str]
    headings: Headings


def user_name(name: str) -> str:
    """As MediaWiki spells the account, given that or one of its bot passwords' names."""
    name = " ".join(name.partition("@")[0].replace("_", " ").split()).removeprefix("User:")
    return name[:1].upper() + name[1:]


def read_config(folder: Path) -> Config:
    path = folder / FILE
    text = decode(read_if_there(path) or "")[0].replace("\u00a0", " ")

    def fault(message: str, near: str = "") -> Misuse:
        place = re.search(rf"(?im)^[ \t\[]*{re.escape(near)}\b", text) if near else None
        line = text.count("\n", 0, place.start()) + 1 if place else 0
        hint = "docs/keeper.md shows the format."
        return Misuse(Diagnostic("configuration", message, hint, page=str(path), line=line))

    try:
        document = read_toml(text)
    except tomllib.TOMLDecodeError as error:
        raise fault(f"not valid TOML: {error}") from None
    tables: dict[str, dict[str, Any]] = {}
    for name, table in document.items():
        keys = _KEYS.get(name.lower())
        if keys is None or not isinstance(table, dict):
            raise fault(f"{quoted(name)} is not [wiki], [pages] or [headings]", name)
        for key, value in table.items():
            if problem := _problem(key.lower(), value, keys):
                raise fault(f"{quoted(key)} in [{name}] {problem}", key)
        tables[name.lower()] = {key.lower(): value for key, value in table.items()}

    wiki, titles = tables.get("wiki"), cast(dict[Role, str], tables.get("pages", {}))
    headings = Headings(**tables.get("headings", {}))
    if len(set(map(name_key, headings))) < len(headings):
        raise fault("the headings must differ from each other", "headings")
    if wiki is None:
        return Config(None, frozenset(), titles, headings)
    if "api" not in wiki or "ruleset" not in titles:
        raise fault("a wiki needs “api” in [wiki], and “ruleset” in [pages]", "wiki")
    api = wiki["api"].strip()
    if problem := address_problem(api):
        raise fault(problem, "api")
    titles.setdefault("log", titles["ruleset"].strip() + "/Log")
    return Config(api, frozenset(map(user_name, wiki.get("keepers", ()))), titles, headings)


def _problem(key: str, value: object, keys: tuple[str, ...]) -> str | None:
    if key not in keys:
        return f"is unknown; it takes {listed(keys)}"
    if key == "keepers":
        is_names = isinstance(value, list) and all(isinstance(name, str) for name in value)
        return None if is_names else 'must be a list of names, such as ["Example"]'
    if not isinstance(value, str) or not value.strip():
        return "must be text in quotes"
    return "must be a page's title" if "log" in keys and re.search(r"[|#]", value) else None


def address_problem(url: str) -> str | None:
    """The message does not repeat the address, which may hold a password."""
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return "the address cannot be read"
    if "@" in parts.netloc:
        return "the address must not hold a login; set WIKICOMPILE_USERNAME and _PASSWORD"
    return None if is_web else "the address must start with https:// or http://"
