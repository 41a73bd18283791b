"""The ruleset page as a tree of rules that writes back to the same bytes."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from wikicompile.wikitext.encoding import decode
from wikicompile.wikitext.inline import name_key, plain
from wikicompile.wikitext.mask import COMMENT, mask
from wikicompile.wikitext.outline import headings, trailer_start

# A bare "52 Pickup" is a title, unless the page's other headings are numbered too.
_NUMBER = re.compile(
    r"(?P<word>rule\s+)?(?P<number>\d{1,15}(?:\.\d{1,15})*)(?P<mark>[.:)]|\s+[-–—])?(?:\s+|$)",
    re.IGNORECASE,
)
_GAP = "\n\n"


@dataclass(eq=False, slots=True)
class Rule:
    """A rule's source is its fields from `gap` to `tail`, in this order."""

    level: int
    gap: str = ""  # the line ends above the heading
    opening: str = ""  # "== "
    label: str = ""  # "12. "
    title: str = ""
    closing: str = ""  # " =="
    padding: str = ""
    text: str = ""
    tail: str = ""  # white space, and comments on lines of their own
    parent: Rule | None = field(default=None, repr=False)
    children: list[Rule] = field(default_factory=list, repr=False)

    @property
    def name(self) -> str:
        return plain(self.title) or self.label.strip()

    @property
    def number(self) -> str | None:
        match = _NUMBER.match(self.label)
        return match["number"] if match else None

    @property
    def anchor(self) -> str:
        """What a link to its section names: the heading as shown, with its number."""
        return plain(self.label + self.title)

    @property
    def heading(self) -> str:
        return self.opening + self.label + self.title + self.closing

    @property
    def source(self) -> str:
        return self.heading + self.padding + self.text + self.tail

    def lineage(self) -> list[Rule]:
        """Its ancestors, outermost first, and then itself."""
        return [*self.parent.lineage(), self] if self.parent else []

    @property
    def path(self) -> str:
        return " › ".join(rule.name for rule in self.lineage())

    def descendants(self) -> Iterator[Rule]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def rewrite(self, text: str) -> None:
        self.padding = self.padding or "\n" * bool(text)
        self.text = text


class Ruleset:
    def __init__(self, page: str) -> None:
        text, self._encoding = decode(page)
        masked = mask(text)
        outline = headings(text, masked)
        end = trailer_start(text, masked, outline[-1].line.end if outline else 0)
        self.root = Rule(level=0)
        self._trailer = text[end:]
        self._by_title: defaultdict[str, list[Rule]] = defaultdict(list)
        self._by_number: defaultdict[str, list[Rule]] = defaultdict(list)
        self._highest = 0  # a repealed rule's number is not used again

        labels = [_NUMBER.match(heading.title.of(text)) for heading in outline]
        is_numbered = 2 * sum(map(bool, labels)) > len(labels) > 1
        starts = [heading.line.start for heading in outline] + [end]
        self._lead = text[: starts[0]].rstrip("\r\n")
        gap = text[len(self._lead) : starts[0]]
        self._first_gap = gap if outline else _GAP * bool(self._lead)
        rule = self.root
        for (level, line, title), label, stop in zip(outline, labels, starts[1:], strict=True):
            parent = rule
            while parent.parent and parent.level >= level:
                parent = parent.parent
            rule = Rule(level, gap, text[line.start : title.start], parent=parent)
            if label and (is_numbered or label["word"] or label["mark"] or "." in label["number"]):
                rule.label = label[0]
            rule.title = title.of(text)[len(rule.label) :]
            rule.closing = text[title.end : line.end]
            gap = _read_body(rule, text[line.end : stop], masked[line.end : stop])
            parent.children.append(rule)
            self._index(rule)
        self.is_numbered = any(self._by_number)  # if so, a number is no position in the contents
        self._last_as_read = rule
        self._first_children = {rule: rule.children[:] for rule in [self.root, *self]}

    def __iter__(self) -> Iterator[Rule]:
        return self.root.descendants()

    @property
    def top(self) -> Rule:
        """The parent of the top-level rules: the page, or a lone = title = over them all."""
        first = self._first_children[self.root]
        is_title = len(first) == 1 and first[0].level == 1 and self._first_children[first[0]]
        return first[0] if is_title and first[0].parent else self.root

    def holds(self, rule: Rule) -> bool:
        while rule.parent:
            rule = rule.parent
        return rule is self.root

    def titled(self, title: str) -> list[Rule]:
        return self._by_title.get(name_key(title), [])

    def numbered(self, number: str) -> list[Rule]:
        return self._by_number.get(number, [])

    def at_position(self, position: str, *, as_read: bool = False) -> Rule | None:
        """The rule that the table of contents numbers so, now or when the page was read."""
        rule = self.root
        for step in position.split("."):
            children = self._first_children.get(rule, []) if as_read else rule.children
            if len(step) > 9 or not 1 <= int(step) <= len(children):
                return None
            rule = children[int(step) - 1]
        return rule

    def create(self, title: str, parent: Rule, index: int) -> Rule:
        level = self.level_under(parent, index)
        marks = "=" * level
        rule = Rule(level, _GAP, f"{marks} ", self._next_label(parent), title, f" {marks}")
        self._attach(rule, parent, index)
        self._index(rule)
        return rule

    def remove(self, rule: Rule) -> None:
        for gone in [rule, *rule.descendants()]:
            self._unindex(gone)
        self.detach(rule)

    def rename(self, rule: Rule, title: str) -> None:
        self._unindex(rule)
        if rule.label and not rule.title:
            rule.label = rule.label.rstrip() + " "
        rule.title = title
        self._index(rule)

    def detach(self, rule: Rule) -> None:
        if rule.parent:
            rule.parent.children.remove(rule)
        rule.parent = None

    def place(self, rule: Rule, parent: Rule, index: int) -> None:
        """Puts a detached rule back on the page, and re-levels it with its subrules."""
        deeper = self.level_under(parent, index) - rule.level
        for moved in [rule, *rule.descendants()]:
            old, new = "=" * moved.level, "=" * (moved.level + deeper)
            moved.opening = new.join(moved.opening.rsplit(old, 1))
            moved.closing = moved.closing.replace(old, new, 1)
            moved.level += deeper
        self._attach(rule, parent, index)

    def level_under(self, parent: Rule, index: int) -> int:
        """One below the parent, but never so shallow that the next sibling would fall under it."""
        siblings = parent.children
        if index < len(siblings):
            return siblings[index].level
        if parent is self.root:
            return siblings[-1].level if siblings else 2
        return parent.level + 1

    def layout(self) -> tuple[str, dict[Rule, int]]:
        """The page with plain line ends, and where each rule's heading starts in it."""
        pieces, length = [self._lead], len(self._lead)
        starts: dict[Rule, int] = {}
        rule = self.root
        for rule in self:
            gap = (rule.gap or _GAP) if starts else self._first_gap
            source = rule.source
            starts[rule] = length + len(gap)
            length += len(gap) + len(source)
            pieces += [gap, source]
        if rule is not self._last_as_read and self._trailer[:1] not in ("", "\r", "\n"):
            pieces.append("\n")
        return "".join([*pieces, self._trailer]), starts

    def page(self) -> str:
        return self._encoding.restore(self.layout()[0])

    def _attach(self, rule: Rule, parent: Rule, index: int) -> None:
        rule.parent = parent
        parent.children.insert(index, rule)

    def _index(self, rule: Rule) -> None:
        for key in {name_key(rule.title), name_key(rule.label + rule.title)}:
            self._by_title[key].append(rule)
        if number := rule.number:
            self._by_number[number].append(rule)
            if number.isdecimal():
                self._highest = max(self._highest, int(number))

    def _unindex(self, rule: Rule) -> None:
        for key in {name_key(rule.title), name_key(rule.label + rule.title)}:
            self._by_title[key].remove(rule)
        if number := rule.number:
            self._by_number[number].remove(rule)

    def _next_label(self, parent: Rule) -> str:
        model = parent.children[-1] if parent.children else parent
        number = model.number
        if number is None:
            return ""
        if model is parent and any("." in other for other in self._by_number):
            following = f"{number}.1"
        elif "." in number:
            used = (child.number or "0" for child in parent.children)
            last = max(int(other.rpartition(".")[2]) for other in used)
            following = f"{number.rpartition('.')[0]}.{last + 1}"
        elif model is parent and self._has_unnumbered_subrules():
            return ""
        else:
            following = str(self._highest + 1)
        return model.label.replace(number, following).rstrip() + " "

    def _has_unnumbered_subrules(self) -> bool:
        return any(rule.number and child.number is None for rule in self for child in rule.children)


def _read_body(rule: Rule, body: str, masked: str) -> str:
    """Fills in the rule's text, and returns the gap that is left for the next heading."""
    stop = len(body.rstrip("\r\n"))
    visible = len(masked.replace(COMMENT, " ").rstrip())
    if not visible:
        rule.tail = body[:stop]
        return body[stop:]
    line_end = masked.find("\n", visible)
    end = len(body[: stop if line_end < 0 else line_end].rstrip())
    start = body.rfind("\n", 0, len(body) - len(body.lstrip())) + 1
    rule.padding, rule.text, rule.tail = body[:start], body[start:end], body[end:stop]
    return body[stop:]
