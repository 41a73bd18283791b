"""A game in a folder or on the test wiki, driven through the command line."""

import contextlib
import io
import json
import secrets
from typing import NamedTuple

from wikicompile.cli import main


class Run(NamedTuple):
    status: int
    output: dict

    @property
    def codes(self):
        return [each["code"] for each in self.output["diagnostics"]]

    @property
    def errors(self):
        return [each["code"] for each in self.output["diagnostics"] if each["severity"] == "error"]

    def message(self, code):
        return next(each["message"] for each in self.output["diagnostics"] if each["code"] == code)


def run(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        status = main([*map(str, arguments), "--json"])
    return Run(status, json.loads(printed.getvalue()))


class FolderGame:
    def __init__(self, folder):
        self.folder = folder

    def run(self, *arguments):
        return run("-C", self.folder, *arguments)

    def do(self, *arguments):
        """For a command that saves, and must succeed."""
        done = self.run(*arguments, *["--yes"] * (arguments[0] != "sync"))
        assert done.status == 0, done.output["diagnostics"]
        return done

    def proposal(self, name, text):
        path = self.folder.parent / f"{secrets.token_hex(4)}.wiki"
        path.write_text(f"== {name} ==\n{text}\n", encoding="utf-8")
        return path

    def enact(self, name, text):
        return self.do("apply", self.proposal(name, text))

    def text(self, role):
        path = self.folder / f"{role}.wiki"
        return path.read_bytes().decode() if path.exists() else None

    def save(self, role, text, user=None):
        (self.folder / f"{role}.wiki").write_bytes(text.encode())

    def edit(self, role, old, new, user="Player"):
        assert old in self.text(role)
        return self.save(role, self.text(role).replace(old, new, 1), user)

    def enqueue(self, name, text, user="Keeper"):
        heading = "= Implemented Proposals ="
        return self.edit("proposals", heading, f"== {name} ==\n{text}\n\n{heading}", user)

    def shelf(self, heading):
        """The text under one of the proposals page's top headings."""
        return self.text("proposals").split(f"= {heading} =")[1].split("\n= ")[0]

    @property
    def state(self):
        return self.text("ruleset"), self.text("gamestate")


class WikiGame(FolderGame):
    """Each has its own prefix, so that tests can share one wiki."""

    def __init__(self, folder, wiki, proxy, example):
        super().__init__(folder)
        self.wiki, self.proxy = wiki, proxy
        self.prefix = f"Cycle {secrets.token_hex(4)}"
        self.titles = wiki.load(example, self.prefix)
        folder.mkdir()
        self.configure()
        self.titles["log"] = f"{self.prefix}/Ruleset/Log"

    def configure(self, api=None, keepers=("Keeper", "Admin"), **more_titles):
        self.titles |= more_titles
        pages = "".join(f'{role} = "{title}"\n' for role, title in self.titles.items())
        wiki = f'api = "{api or self.proxy.url + "/api.php"}"\nkeepers = {json.dumps(keepers)}\n'
        (self.folder / "wikicompile.toml").write_text(f"[wiki]\n{wiki}[pages]\n{pages}")

    def text(self, role):
        return self.wiki.text(self.titles[role])

    def save(self, role, text, user="Player"):
        return self.wiki.save(self.titles[role], text, user)

    def history(self, role):
        return self.wiki.history(self.titles[role])

    def roll_back(self, role, user="Player"):
        reply = self.wiki.call("Admin", action="query", meta="tokens", type="rollback")
        token = reply["query"]["tokens"]["rollbacktoken"]
        self.wiki.call("Admin", action="rollback", title=self.titles[role], user=user, token=token)

    def hide(self, role, revision, what):
        hiding = {"type": "revision", "target": self.titles[role], "ids": revision, "hide": what}
        with self.wiki.configured("$wgGroupPermissions['sysop']['deleterevision'] = true;"):
            self.wiki.act("Admin", action="revisiondelete", **hiding)
