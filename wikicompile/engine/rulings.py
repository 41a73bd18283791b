"""The keeper's answers to blocked sentences, and the TOML in which they are kept."""

import hashlib
import re
import tomllib
from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from wikicompile.diagnostics import Diagnostic, Misuse, Span
from wikicompile.language.wording import listed, quoted
from wikicompile.proposal import normalised
from wikicompile.proposal.syntax.instructions import Proposal
from wikicompile.toml import read_toml, toml_string
from wikicompile.wikitext.inline import TYPOGRAPHY, name_key

Verdict = Literal["commentary", "manual", "done", "holds", "fails", "read-as"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)

_LONGEST = 160
_DIGEST = re.compile(r"… #([0-9a-f]{12})$")


class Ruling(NamedTuple):
    """With no `proposal`, it holds for that sentence in any. `instruction` is for read-as."""

    sentence: str
    verdict: Verdict
    instruction: str = ""
    proposal: str | None = None

    @property
    def key(self) -> tuple[str, str]:
        return name_key(self.proposal or ""), fingerprint(self.sentence)


def fingerprint(sentence: str) -> str:
    """What stays the same while a sentence's words do."""
    if abbreviated := _DIGEST.search(sentence):
        return abbreviated[1]
    words = " ".join(normalised(sentence).translate(TYPOGRAPHY).split())
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:12]


def abbreviate(sentence: str) -> str:
    """One line that stands for the sentence, however long its payloads are."""
    line = " ".join(sentence.split())
    return line if len(line) <= _LONGEST else f"{line[: _LONGEST - 20]}… #{fingerprint(line)}"


class Rulings:
    """A later ruling on a sentence replaces an earlier one."""

    def __init__(self, rulings: Iterable[Ruling]) -> None:
        self._by_key = {_checked(ruling).key: ruling for ruling in rulings}

    def on(self, proposal: Proposal, span: Span) -> Ruling | None:
        """A sentence of a Discord message goes by how it was typed, or by its wikitext."""
        if not self._by_key:
            return None
        forms = proposal.typed(span).of(proposal.source.text), span.of(proposal.wikitext)
        keys = (
            (name, fingerprint(form))
            for name in (name_key(proposal.name or ""), "")
            for form in forms
        )
        return next(filter(None, map(self._by_key.get, keys)), None)

    def lapsed(self, proposal: str | None, sentences: Iterable[str]) -> list[Ruling]:
        """Those made for this proposal that fit none of its sentences."""
        name = name_key(proposal or "")
        own = {key: each for (made_for, key), each in self._by_key.items() if made_for == name}
        if not (name and own):
            return []
        present = set(map(fingerprint, sentences))
        return [ruling for key, ruling in own.items() if key not in present]


def _checked(ruling: Ruling, page: str = "", line: int = 0) -> Ruling:
    if ruling.verdict not in VERDICTS:
        problem = f"{quoted(str(ruling.verdict))} is no verdict; they are {listed(VERDICTS)}"
    elif (ruling.verdict == "read-as") != bool(ruling.instruction.strip()):
        problem = "the verdict read-as, and no other, takes an instruction"
    else:
        return ruling
    message = f"the ruling on {quoted(ruling.sentence)}: {problem}"
    raise Misuse(Diagnostic("bad-ruling", message, page=page, line=line))


def read_rulings(toml: str, page: str = "rulings.toml") -> list[Ruling]:
    text = normalised(toml)
    hint = "docs/keeper.md shows the format."
    try:
        document = {key.lower(): value for key, value in read_toml(text).items()}
    except tomllib.TOMLDecodeError as error:
        raise Misuse(
            Diagnostic("bad-ruling", f"not valid TOML: {error}", hint, page=page)
        ) from None
    tables = document.pop("ruling", [])
    if document or not isinstance(tables, list):
        raise Misuse(
            Diagnostic("bad-ruling", "each ruling starts with [[ruling]]", hint, page=page)
        )
    lines = [n for n, line in enumerate(text.split("\n"), 1) if line.lstrip().startswith("[[")]
    rulings = []
    for table, line in zip(tables, lines + [0] * len(tables), strict=False):
        fields = {key.lower(): value for key, value in table.items()} if type(table) is dict else {}
        is_complete = {"sentence", "verdict"} <= fields.keys() <= set(Ruling._fields)
        if not is_complete or not all(isinstance(value, str) for value in fields.values()):
            message = "a ruling has a sentence and a verdict, and may have a proposal and an"
            raise Misuse(
                Diagnostic("bad-ruling", f"{message} instruction", hint, "error", page, line)
            )
        fields["verdict"] = fields["verdict"].strip().lower()
        rulings.append(_checked(Ruling(**fields), page, line))
    return rulings


def write_ruling(ruling: Ruling) -> str:
    fields = {
        "proposal": ruling.proposal,
        "sentence": abbreviate(ruling.sentence),
        "verdict": ruling.verdict,
        "instruction": ruling.instruction,
    }
    lines = (f"{key} = {toml_string(value)}\n" for key, value in fields.items() if value)
    return "[[ruling]]\n" + "".join(lines)
