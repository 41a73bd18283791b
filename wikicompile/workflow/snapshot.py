"""`init` and `fetch`: a folder that points at a wiki, and holds a copy of its pages."""

from collections.abc import Sequence
from pathlib import Path

from wikicompile.diagnostics import Diagnostic, Failure, Misuse
from wikicompile.language.wording import listed
from wikicompile.store import Role
from wikicompile.store.client import Client, login_name
from wikicompile.store.config import FILE, user_name
from wikicompile.store.discovery import USUAL_NAMES, find_api, find_pages
from wikicompile.store.files import read_if_there, write_together
from wikicompile.toml import toml_string
from wikicompile.workflow.log import text_hash
from wikicompile.workflow.session import Session

_FETCHED = ".wikicompile-fetched"  # a hash of each file as it was fetched
_ROLES: tuple[Role, ...] = "ruleset", "gamestate", "proposals", "log"


def init(
    folder: Path, url: str, prefix: str, keepers: Sequence[str]
) -> tuple[str, list[Diagnostic]]:
    """Returns the configuration that it has written, and what the keeper should know."""
    if (folder / FILE).exists():
        raise Misuse(Diagnostic("usage", f"{folder / FILE} exists", "Edit it, or delete it first."))
    api, prefix = find_api(url), prefix.strip().rstrip("/")
    client = Client(api)
    titles, notes = find_pages(client, prefix), []
    for role in (role for role in USUAL_NAMES if role not in titles):
        titles[role] = f"{prefix}/{USUAL_NAMES[role][0]}"
        message, hint = (
            f"there is no page {titles[role]} yet",
            f"If it has another title, edit {FILE}.",
        )
        notes.append(Diagnostic("missing-page", message, hint, "warning"))
    try:  # only a name that the wiki accepts is known not to be a misplaced password
        account = (client.user or client.log_in()) if login_name() else ""
    except Misuse as failure:
        account, hint = "", f"{failure.diagnostics[0].hint} Then add the account to {FILE}."
        notes.append(failure.diagnostics[0]._replace(hint=hint, severity="warning"))
    names = sorted({user_name(name) for name in (*keepers, account) if name})
    if not names:
        hint = f"Add their accounts to {FILE} before you save anything."
        notes.append(Diagnostic("not-keeper", "no keeper is named yet", hint, "warning"))
    lines = [
        "[wiki]",
        f"api = {toml_string(api)}",
        f"keepers = [{', '.join(map(toml_string, names))}]",
        "",
        "[pages]",
        *(f"{role} = {toml_string(titles[role])}" for role in USUAL_NAMES),
        f"# log = {toml_string(titles['ruleset'] + '/Log')}",
        f"# reference = {toml_string(prefix + '/Reference')}",
    ]
    text = "\n".join(lines) + "\n"
    write_together([(folder / FILE, text)])
    return text, notes


def fetch(session: Session, *, force: bool) -> list[Path]:
    """Returns the files that it has changed."""
    if not session.store.is_shared:
        message = f"there is no wiki to fetch from: {session.folder / FILE} names none"
        raise Misuse(Diagnostic("configuration", message, "Run wikicompile init."))
    texts = {role: session.pages[role].text for role in _ROLES}
    if texts["log"] is not None:
        texts["log"] = session.log.page().rstrip()  # with the records that count, and no others
    hashes = {role: f"{role}:{text_hash(text)}" for role, text in texts.items()}
    fetched = (read_if_there(session.folder / _FETCHED) or "").split()
    changed: dict[Path, str | None] = {}
    edited = []
    for role, text in texts.items():
        path = session.folder / f"{role}.wiki"
        if (local := read_if_there(path)) != text:
            changed[path] = text
            if local is not None and f"{role}:{text_hash(local)}" not in fetched:
                edited.append(str(path))
    if edited:
        message = f"{listed(edited)} {'has' if len(edited) == 1 else 'have'} been edited here"
        if not force:
            hint = "Nothing was fetched. Keep a copy if you need one, and pass --force."
            raise Failure(Diagnostic("local-edits", message, hint))
        session.note(Diagnostic("local-edits", f"{message}; --force has undone that", "", "note"))
    write_together(
        [*changed.items(), (session.folder / _FETCHED, "\n".join(hashes.values()) + "\n")]
    )
    return list(changed)
