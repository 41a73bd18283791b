"""What differs between two specs, in the terms that a plan, a log and a report show."""

from difflib import SequenceMatcher
from typing import NamedTuple

from wikicompile.game.board_table import board_columns
from wikicompile.history.diff import out_of_order
from wikicompile.history.identity import Unit, likely_pairs
from wikicompile.language.wording import counted, ranges
from wikicompile.spec.model import RuleEntry, Spec
from wikicompile.wikitext.splice import Splice, spliced
from wikicompile.wikitext.tables import tables


class RuleChange(NamedTuple):
    """`old` is None for a rule that was created, and `new` for one that was repealed."""

    old: RuleEntry | None
    new: RuleEntry | None
    verbs: tuple[str, ...]  # of created, repealed, renamed, moved and amended

    @property
    def path(self) -> str:
        rule = self.new or self.old
        return " › ".join(rule.path) if rule else ""

    @property
    def texts(self) -> tuple[str, str]:
        return self.old.text if self.old else "", self.new.text if self.new else ""


class BoardChange(NamedTuple):
    created: list[int]
    destroyed: list[int]
    retyped: dict[str, list[int]]  # by the new type, with any new space that is not Blank
    edges_added: list[tuple[int, int]]
    edges_removed: list[tuple[int, int]]

    def lines(self) -> list[str]:
        def spaces(ids: list[int], what: str) -> str:
            return f"{counted(len(ids), 'space')} {what}: {ranges(ids)}" if ids else ""

        def edges(pairs: list[tuple[int, int]], what: str) -> str:
            if len(pairs) <= 4:
                which = ", ".join(f"{source} → {target}" for source, target in pairs)
            else:
                which = f"from {ranges({source for source, _ in pairs}, 4)}"
            return f"{counted(len(pairs), 'edge')} {what}: {which}" if pairs else ""

        lines = [
            spaces(self.created, "created"),
            spaces(self.destroyed, "destroyed"),
            *(spaces(ids, f"now {type}") for type, ids in self.retyped.items()),
            edges(self.edges_added, "added"),
            edges(self.edges_removed, "removed"),
        ]
        return list(filter(None, lines))


def board_change(before: Spec, after: Spec) -> BoardChange:
    old, new = ({node.id: node.type for node in spec.board} for spec in (before, after))
    old_edges, new_edges = (
        {(node.id, to) for node in spec.board for to in node.successors} for spec in (before, after)
    )
    retyped: dict[str, list[int]] = {}
    for id, type in new.items():
        if type.casefold() != old.get(id, "Blank").casefold():
            retyped.setdefault(type, []).append(id)
    return BoardChange(
        sorted(new.keys() - old.keys()),
        sorted(old.keys() - new.keys()),
        retyped,
        sorted(new_edges - old_edges),
        sorted(old_edges - new_edges),
    )


def rule_changes(before: Spec, after: Spec) -> list[RuleChange]:
    """In the new page's order, and then what was repealed."""
    sources = likely_pairs(_units(before), _units(after))
    shifted = out_of_order([sources[index] for index in sorted(sources)])
    paths = {tuple(before.rules[i].path): after.rules[j].path for j, i in sources.items()}
    changes = []
    for index, new in enumerate(after.rules):
        if index not in sources:
            changes.append(RuleChange(None, new, ("created",)))
            continue
        old = before.rules[sources[index]]
        has_new_parent = paths.get(tuple(old.path[:-1]), []) != new.path[:-1]
        tests = {
            "renamed": old.name != new.name,
            "moved": has_new_parent or sources[index] in shifted,
            "amended": old.text != new.text,
        }
        if verbs := tuple(verb for verb, is_so in tests.items() if is_so):
            changes.append(RuleChange(old, new, verbs))
    kept = set(sources.values())
    gone = (old for index, old in enumerate(before.rules) if index not in kept)
    return [*changes, *(RuleChange(old, None, ("repealed",)) for old in gone)]


def _units(spec: Spec) -> list[Unit]:
    return [Unit(tuple(rule.path), rule.text, number=rule.number) for rule in spec.rules]


class Hunk(NamedTuple):
    """Lines that differ, and the one above them if there is one."""

    context: list[str]
    old: list[str]
    new: list[str]


def hunks(old: str, new: str) -> list[Hunk]:
    a, b = old.splitlines(), new.splitlines()
    opcodes = SequenceMatcher(None, a, b).get_opcodes()
    return [Hunk(a[i - 1 : i], a[i:j], b[m:n]) for tag, i, j, m, n in opcodes if tag != "equal"]


def gamestate_hunks(before: str | None, after: str | None) -> list[Hunk]:
    """What has changed on the page outside the board, unless the page is new or gone."""

    def without_board(page: str) -> str:
        boards = (table.span for table in tables(page) if board_columns(table))
        return spliced(page, (Splice(*span, "") for span in boards))

    if not before or not after or before == after:
        return []
    return hunks(without_board(before), without_board(after))
