"""A game's rulings: those in rulings.toml, and those that keepers have shared through the log."""

from collections.abc import Iterable, Sequence
from typing import Any

from wikicompile.diagnostics import Diagnostic
from wikicompile.engine.rulings import Ruling, abbreviate, read_rulings, write_ruling
from wikicompile.language.wording import quoted
from wikicompile.store.files import read_if_there, write_together
from wikicompile.wikitext.encoding import decode
from wikicompile.workflow.log import Record
lazy from wikicompile.workflow.session import Session

_SHARED = ".wikicompile-shared"  # the file's rulings as they stood when each went to the wiki

type Answers = dict[tuple[str, str], list[Ruling]]  # on each sentence, oldest first


class GameRulings:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._file = session.folder / "rulings.toml"

    def logged(self) -> list[Ruling]:
        if not self._session.config.api:  # a folder's rulings are in its file, and nowhere else
            return []
        rulings: list[tuple[str, Ruling]] = []
        for record in self._session.log.records:
            if (record.kind, record.state) == ("undo", "done"):  # what was done by hand goes too
                rulings = [(n, r) for n, r in rulings if (n, r.verdict) != (record.name, "done")]
            rulings += ((record.name, ruling) for ruling in rulings_of(record))
        return [ruling for _, ruling in rulings]

    def own(self) -> list[Ruling]:
        """Those in the file that are newer than the wiki's."""
        logged, shared = _by_sentence(self.logged()), self._read(_SHARED)
        return [
            answers[-1]
            for key, answers in self._read(self._file.name).items()
            if self._is_newer(answers, logged.get(key, []), shared.get(key))
            and not self._has_lapsed(answers)
        ]

    def _has_lapsed(self, answers: list[Ruling]) -> bool:
        """What was done by hand is taken back with its proposal, and must be ruled on afresh."""
        log, last = self._session.log, answers[-1]
        if last.verdict != "done":
            return False
        undone = filter(
            None,
            (log.get(each.undoes) for each in log.records if each.undoes and each.state == "done"),
        )
        uses = sum(
            (r.key, r.verdict) == (last.key, "done") for each in undone for r in rulings_of(each)
        )
        if uses < sum(each.verdict == "done" for each in answers):
            return False
        message = f"the ruling that {quoted(last.sentence)} is done has lapsed with an undo"
        hint = "If it is done again, add the ruling once more. Else delete it."
        self._session.note(Diagnostic("lapsed-ruling", message, hint, "note", self._file.name))
        return True

    def _is_newer(
        self, own: list[Ruling], logged: list[Ruling], shared: list[Ruling] | None
    ) -> bool:
        mine, theirs = _gists(own), _gists(logged)
        if mine[-1] not in theirs or mine[-1] == theirs[-1]:
            return mine[-1] not in theirs
        if shared is not None:  # the wiki has had this answer, and then another
            return mine != _gists(shared)
        if theirs[-1] not in mine:
            message = f"the ruling on {quoted(own[-1].sentence)} has been changed on the wiki"
            hint = "That one counts. To change it back, put it in this file, above yours."
            self._session.note(
                Diagnostic("lapsed-ruling", message, hint, "warning", self._file.name)
            )
        return theirs[-1] in mine

    def note_shared(self, record: Record, *, is_sure: bool) -> None:
        """Until the save is sure, it notes what the file cannot match, so that the file counts."""
        if not (record.rulings and self._session.store.is_shared):
            return
        own, shared = self._read(self._file.name), self._read(_SHARED)
        sent = {
            each.key: own[each.key] * (1 if is_sure else 2)
            for each in rulings_of(record)
            if each.key in own
        }
        if sent:
            text = "".join(
                write_ruling(each) for answers in (shared | sent).values() for each in answers
            )
            write_together([(self._session.folder / _SHARED, text)])

    def keep(self, ruling: Ruling) -> None:
        text, encoding = decode(read_if_there(self._file) or "")
        gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
        write_together([(self._file, encoding.restore(text + gap + write_ruling(ruling)))])

    def _read(self, name: str) -> Answers:
        path = self._session.folder / name
        return _by_sentence(read_rulings(read_if_there(path) or "", str(path)))


def rulings_of(record: Record) -> list[Ruling]:
    fields: Any = record.rulings
    return [Ruling(**each) for each in fields]


def for_the_log(rulings: Sequence[Ruling]) -> tuple[dict[str, str], ...]:
    shortened = (ruling._replace(sentence=abbreviate(ruling.sentence)) for ruling in rulings)
    return tuple({key: text for key, text in each._asdict().items() if text} for each in shortened)


def _by_sentence(rulings: Iterable[Ruling]) -> Answers:
    answers: Answers = {}
    for ruling in rulings:
        answers.setdefault(ruling.key, []).append(ruling)
    return answers


def _gists(rulings: list[Ruling]) -> list[tuple[str, str]]:
    return [(ruling.verdict, ruling.instruction) for ruling in rulings]
