"""Reads tests/cases/*.cases: “@@@ name” starts a case, and “@@ field” each of its fields."""

from pathlib import Path
from typing import NamedTuple

import wikicompile

FOLDER = Path(__file__).parent / "cases"


class Case(NamedTuple):
    name: str
    fields: dict[str, str]

    @property
    def proposal(self):
        return self.fields["proposal"]

    @property
    def must_block(self):
        return "expect blocked" in self.fields

    @property
    def pages(self):
        return self.fields["ruleset"], self.fields.get("gamestate")

    @property
    def expected(self):
        """A page for which the case expects nothing stays as it is."""
        ruleset, gamestate = self.pages
        get = self.fields.get
        return get("expect ruleset", ruleset), get("expect gamestate", gamestate)

    def enact(self, proposal=None):
        ruleset, gamestate = self.pages
        return wikicompile.enact(
            [proposal or self.proposal],
            ruleset=ruleset,
            gamestate=gamestate,
            discord="discord" in self.fields,
        )


def read_cases(path):
    cases, lines = [], []
    for line in path.read_text(encoding="utf-8").split("\n"):
        if line.startswith("@@@ "):
            cases.append((line[4:], {}))
        elif line.startswith("@@ "):
            lines = cases[-1][1][line[3:]] = []
        else:
            lines.append(line)
    return [
        Case(name, {key: "\n".join(body).rstrip("\n") + "\n" for key, body in fields.items()})
        for name, fields in cases
    ]


CASES = [case for path in sorted(FOLDER.glob("*.cases")) for case in read_cases(path)]
APPLIED = [case for case in CASES if not case.must_block]
BLOCKED = [case for case in CASES if case.must_block]
