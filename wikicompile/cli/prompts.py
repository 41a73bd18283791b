"""The keeper at the keyboard."""

import sys

from wikicompile.cli.diagnostic_view import diagnostic_lines
from wikicompile.cli.output import Output
from wikicompile.cli.terminal import Line, Styled
from wikicompile.diagnostics import Diagnostic, Failure, Misuse
from wikicompile.engine.ledger import Entry
from wikicompile.engine.rulings import Ruling, Verdict
from wikicompile.language.wording import quoted
from wikicompile.workflow.plan import Plan

_ALWAYS: dict[str, tuple[str, Verdict]] = {
    "c": ("it is commentary", "commentary"),
    "m": ("it is manual: a person does it, and the log keeps it as a to-do", "manual"),
    "d": ("it was done by hand already", "done"),
    "r": ("read it as an instruction that I type", "read-as"),
}


class Prompts:
    def __init__(self, output: Output, *, yes: bool) -> None:
        self._output = output
        self._terminal = output.terminal
        self._yes = yes
        self.is_present = not (yes or output.as_json) and sys.stdin.isatty()

    def review(self, plan: Plan) -> None:
        self._output.plan(plan)

    def confirm(self, question: str) -> None:
        if self._yes:
            return
        self._output.say()
        if not self.is_present:
            message = f"nothing was saved, since there is nobody to ask: {question}"
            raise Misuse(Diagnostic("unconfirmed", message, "Pass --yes."))
        if (self._terminal.ask(f"{question} [y/N]") or "").lower() not in ("y", "yes"):
            raise Failure(Diagnostic("unconfirmed", "nothing was saved", "", "note"))

    def rule_on(self, entry: Entry) -> Ruling | None:
        assert entry.diagnostic is not None
        choices = _choices(entry)
        labels = {key: label for key, (label, _) in choices.items()} | {"s": "leave it blocked"}
        menu: list[Line] = [[Styled(f"  {key}) ", "bold"), label] for key, label in labels.items()]
        self._terminal.write([[], *diagnostic_lines(entry.diagnostic), *menu], sys.stderr)
        while True:
            answer = (self._terminal.ask("Your ruling [s]:") or "s").lower()
            if answer == "s":
                return None
            if answer not in choices:
                continue
            ruling = choices[answer][1]
            if answer != "r":
                return ruling
            if instruction := self._terminal.ask("Read it as:"):
                return ruling._replace(instruction=instruction)


def _choices(entry: Entry) -> dict[str, tuple[str, Ruling]]:
    def ruling(verdict: Verdict, instruction: str = "") -> Ruling:
        return Ruling(entry.text, verdict, instruction, entry.proposal)

    choices = {
        str(number): (f"read it as {quoted(near, 300)}", ruling("read-as", near))
        for number, near in enumerate(entry.near_misses, 1)
    }
    if entry.condition:
        choices["h"] = f"{quoted(entry.condition)} holds", ruling("holds")
        choices["f"] = "it does not hold", ruling("fails")
    return choices | {key: (label, ruling(verdict)) for key, (label, verdict) in _ALWAYS.items()}
