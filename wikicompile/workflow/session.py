"""One command's view of a game: its configuration, its pages as last seen, and its log."""

from functools import cached_property
from pathlib import Path

from wikicompile.diagnostics import Diagnostic, Misuse, Source
from wikicompile.docket.sections import ProposalsPage
from wikicompile.language.wording import listed, quoted
from wikicompile.store import Page, Role, Store
from wikicompile.store.config import FILE, read_config, user_name
from wikicompile.store.files import read_text
from wikicompile.store.folder import Folder
from wikicompile.workflow.log import JOURNALLED, UNSEEN, Log, Record, read_records
from wikicompile.workflow.provenance.records import trusted_records
lazy from wikicompile.store.wiki import Wiki
lazy from wikicompile.workflow.compiler import Compiler


class Session:
    """`notes` and `saved` gather what the user must hear, even if the command then fails."""

    def __init__(self, folder: Path, *, offline: bool = False, store: Store | None = None) -> None:
        self.folder = folder
        self.config = read_config(folder)
        self.notes: list[Diagnostic] = []
        self.saved: list[Record] = []
        self.store: Store
        if store:
            self.store = store
        elif self.config.api and not offline:
            self.store = Wiki(self.config.api, self.config.titles, self.config.keepers)
        else:
            self.store = Folder(folder)
        self._log: tuple[Page, Log] | None = None
        self._rival: Diagnostic | None = None
        self.refresh()

    def refresh(self) -> None:
        self.pages = self.store.read()
        if self.pages["ruleset"].text is None:
            hint = "Name the game's folder with -C, or start one with wikicompile init."
            if self.config.api:
                hint = f"Check {FILE}." if self.store.is_shared else "Run wikicompile fetch first."
            raise Misuse(Diagnostic("missing-page", f"there is no {self.title('ruleset')}", hint))

    def title(self, role: Role) -> str:
        return self.pages[role].title

    def note(self, diagnostic: Diagnostic) -> None:
        if diagnostic not in self.notes:
            self.notes.append(diagnostic)

    def warn_if_rival_log(self) -> None:
        if self.log and self._rival:
            self.note(self._rival._replace(severity="warning"))

    def warn_if_unfinished(self) -> None:
        if record := self.log.unfinished:
            message = f"{quoted(record.name)} is begun and not finished, so it may be half made"
            hint = "The next apply or sync finishes it, and undo withdraws it."
            self.note(Diagnostic("resumed", message, hint, "warning"))

    def save(self, role: Role, text: str, summary: str) -> Page:
        saved = self.store.save(self.pages[role], text, summary)
        if saved.parent == self.pages[role].revision:
            self.pages[role] = saved
        else:  # the wiki has merged it with an edit that we have not seen
            self.refresh()
        return saved

    def keeper(self) -> str:
        """The account that saves. What any other put in the log would not count."""
        account, keepers = self.store.account(), self.config.keepers
        if not self.is_keeper(account):
            message = f"{account} is not among the keepers ({listed(sorted(keepers)) or 'none'})"
            hint = "Add it to “keepers” in [wiki], here and wherever else the tool runs."
            raise Misuse(Diagnostic("not-keeper", message, hint, page=FILE))
        self.refuse_rival_log()
        return account

    def is_keeper(self, account: str | None) -> bool:
        return not self.store.is_shared or user_name(account or "") in self.config.keepers

    def refuse_rival_log(self) -> None:
        """A save would erase those records."""
        if self.log and self._rival:
            raise Misuse(self._rival)

    @property
    def seen(self) -> tuple[int, ...]:
        """A page that is deleted, or not named here, stays accounted for as far as it was."""
        earlier = [record.seen for record in self.log.records[-1:] if record.seen]
        last = earlier[0] if earlier else (UNSEEN,) * len(JOURNALLED)
        revisions = (self.pages[role].revision for role in JOURNALLED)
        seen = tuple(new or old for new, old in zip(revisions, last, strict=True))
        return seen if self.store.is_shared else ()

    @property
    def proposals(self) -> ProposalsPage:
        return ProposalsPage(self.pages["proposals"].text, self.config.headings)

    @property
    def proposals_source(self) -> Source:
        return Source(self.title("proposals"), self.proposals.text)

    @property
    def log(self) -> Log:
        page = self.pages["log"]
        if self._log is None or self._log[0] is not page:
            self._log = page, Log(page.text, self._records(page))
        return self._log[1]

    def _records(self, page: Page) -> tuple[Record, ...]:
        if not self.store.is_shared:
            records = read_records(page.text, page.title)
            if records is None:
                message = "the records at the end of the log have been edited"
                hint = "Restore them from a backup or from version control."
                raise Misuse(Diagnostic("untrusted-log", message, hint, page=page.title))
            return records
        records, rival = trusted_records(self.store.history(page), self.config.keepers)
        self._rival = None
        if rival:
            message = f"the log has records from {rival.user}, who is not among the keepers"
            hint = f"If that account is a keeper's, add it to {FILE}. If not, a keeper must"
            hint += " revert its edit or, if that has been done, edit the page."
            self._rival = Diagnostic("untrusted-log", message, hint, page=page.title)
        elif read_records(page.text, page.title) != records:
            message = (
                "the log's records are not as a keeper's run left them, so that run's are used"
            )
            self.note(Diagnostic("untrusted-log", message, "", "warning", page.title))
        return records

    @cached_property
    def template_overrides(self) -> dict[str, str]:
        files = sorted((self.folder / "templates").glob("[!.]*"))
        return {file.name: read_text(file) for file in files if file.is_file()}

    @cached_property
    def compiler(self) -> Compiler:
        return Compiler(self)
