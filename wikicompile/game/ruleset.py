"""The ruleset page as a tree of rules that writes back to the same bytes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from wikicompile.wikitext.encoding import decode
from wikicompile.wikitext.furniture import ANCHOR, furniture, text_within
from wikicompile.wikitext.inline import name_key, plain
from wikicompile.wikitext.mask import COMMENT, OPAQUE, mask
from wikicompile.wikitext.outline import headings

# A bare "52 Pickup" is a title, unless the page's other headings are numbered too.
_NUMBER = re.compile(
    r"(?P<word>rule\s+)?(?P<number>\d{1,15}(?:\.\d{1,15})*)(?P<mark>[.:)]|\s+[-–—])?(?:\s+|$)",
    re.IGNORECASE,
)
UNREAD_LABEL = re.compile(
    r"(?:[IVX]+|[A-Z]\d*|\d+[a-z]|§ ?[\d.]+|(?:Article|Section|Law) \w{1,4})[.:)] +"
)
_ANY_LABEL = re.compile(rf"\W*(?:[A-Za-z]{{1,7}} ?)?#?(?:\d|[IVX]+\b)|{UNREAD_LABEL.pattern}")
_GAP = "\n\n"
_OWN_TAIL = re.compile(rf"(?:\s*+[{COMMENT}{OPAQUE}]++[ \t]*+(?=[\r\n]|\Z))*+")
_NOT_OWN = re.compile(rf"{ANCHOR.pattern}|</?(?:no|only)include>", re.IGNORECASE)
_ANCHORS_ABOVE = re.compile(rf"^(?:(?:{ANCHOR.pattern})[ \t\r]*\n)+\Z", re.MULTILINE | re.I)


@dataclass(eq=False, slots=True)
class Rule:
    """On the page, a rule is its fields from `above` to `tail`, in this order."""

    level: int
    above: str = ""  # the page's furniture between the last rule and this, which stays in place
    gap: str = ""  # line ends
    anchors: str = ""  # directly above the heading
    opening: str = ""  # "== "
    label: str = ""  # "12. "
    title: str = ""
    closing: str = ""  # " =="
    padding: str = ""  # white space and furniture
    text: str = ""
    tail: str = ""  # white space, and comments and templates on lines of their own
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

    @property
    def whole(self) -> str:
        return self.above + self.gap + self.anchors + self.source

    def differs_from(self, other: Rule) -> bool:
        return self.parent is not other.parent or self.whole != other.whole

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


class Ruleset:
    """Every change is journalled, so that `restore` can take it back."""

    def __init__(self, page: str) -> None:
        text, self._encoding = decode(page)
        masked = mask(text)
        outline = headings(text, masked)
        self.root = Rule(level=0)
        self._by_title: defaultdict[str, list[Rule]] = defaultdict(list)
        self._by_number: defaultdict[str, list[Rule]] = defaultdict(list)
        self._highest = 0  # a repealed rule's number is not used again
        self._journal: list[tuple[Rule, Rule]] = []

        labels = [_NUMBER.match(heading.title.of(text)) for heading in outline]
        is_numbered = 2 * sum(map(bool, labels)) > len(labels) > 1
        starts = [heading.line.start for heading in outline] + [len(text)]
        lead_end = starts[0] if outline else text_within(text, masked).end
        self.lead = text[:lead_end].rstrip("\r\n")
        between = text[len(self.lead) : starts[0]]
        self._first_gap = between if outline else _GAP * bool(self.lead)
        rule = self.root
        for (level, line, title), label, stop in zip(outline, labels, starts[1:], strict=True):
            parent = rule
            while parent.parent and parent.level >= level:
                parent = parent.parent
            rule = _below(between, level)
            rule.opening, rule.closing = text[line.start : title.start], text[title.end : line.end]
            if label and (is_numbered or label["word"] or label["mark"] or "." in label["number"]):
                rule.label = label[0]
            rule.title, rule.parent = title.of(text)[len(rule.label) :], parent
            body = slice(line.end, stop)
            between = _read_body(rule, text[body], masked[body], is_last=stop == len(text))
            parent.children.append(rule)
            self._index(rule)
        self._end = _below(between, 0)
        self.is_numbered = any(self._by_number)  # if so, a number is no position in the contents
        self._first_children = {rule: rule.children[:] for rule in [self.root, *self]}
        self._first_predecessors = dict(zip([*self, self._end], self._first_children, strict=True))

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

    def has_unread_labels(self, parent: Rule | None) -> bool:
        """Whether most of its latest rules are labelled, such as “II.”, but not in figures."""
        children = parent.children[-9:] if parent else []
        labelled = [each for each in children if not each.label and _ANY_LABEL.match(each.title)]
        openings = {each.title.rstrip("0123456789") for each in labelled}  # “Level 1”, “Level 2”
        return 2 * len(labelled) > len(children) and (
            len(openings) > 1
            or "rule" in "".join(openings).lower()
            or (len(labelled) == 1 and bool(UNREAD_LABEL.match(labelled[0].title)))
        )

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

    def rewrite(self, rule: Rule, text: str) -> None:
        self._touch(rule)
        rule.padding = rule.padding or "\n" * bool(text)
        rule.text = text

    def clear(self, rule: Rule) -> None:
        """Empties the rule. Furniture that stood amid its text stays, below it."""
        self._touch(rule)
        rule.tail = _furniture_amid(rule.text) + rule.tail
        rule.text = ""

    def create(self, title: str, parent: Rule, index: int, number: str | None = None) -> Rule:
        level, label = self.level_under(parent, index), self._next_label(parent)
        if number and (due := _NUMBER.match(label)):
            label = label.replace(due["number"], number)
        marks = "=" * level
        rule = Rule(level, "", _GAP, "", f"{marks} ", label, title, f" {marks}")
        self._attach(rule, parent, index)
        self._index(rule)
        return rule

    def remove(self, rule: Rule) -> None:
        gone = [rule, *rule.descendants()]
        self._leave(rule, "".join(each.above + _furniture_of(each) for each in gone))
        for each in gone:
            self._touch(each)
            self._unindex(each)
            each.parent = None

    def rename(self, rule: Rule, title: str) -> None:
        self._touch(rule)
        self._unindex(rule)
        if rule.label and not rule.title:
            rule.label = rule.label.rstrip() + " "
        rule.title = title
        self._index(rule)

    def detach(self, rule: Rule) -> None:
        self._leave(rule, rule.above)
        rule.above, rule.parent = "", None

    def place(self, rule: Rule, parent: Rule, index: int) -> None:
        """Puts a detached rule back on the page, and re-levels it with its subrules."""
        deeper = self.level_under(parent, index) - rule.level
        for moved in [rule, *rule.descendants()]:
            self._touch(moved)
            old, new = "=" * moved.level, "=" * (moved.level + deeper)
            moved.opening = new.join(moved.opening.rsplit(old, 1))
            moved.closing = moved.closing.replace(old, new, 1)
            moved.level += deeper
        self._attach(rule, parent, index)

    def keep_with_next(self, rule: Rule) -> None:
        """Puts a rule below the furniture that divides it from the next, and not above that."""
        following = self._after(rule)
        self._touch(rule, following)
        rule.above, following.above = rule.above + following.above, ""

    def checkpoint(self) -> tuple[int, int]:
        return len(self._journal), self._highest

    def changed_since(self, checkpoint: tuple[int, int]) -> dict[Rule, Rule]:
        """Each rule that may have changed, with a copy of it as it was."""
        return dict(reversed(self._journal[checkpoint[0] :]))

    def restore(self, checkpoint: tuple[int, int]) -> None:
        for rule, was in self.changed_since(checkpoint).items():
            if rule.parent:
                self._unindex(rule)
            for name in Rule.__slots__:
                setattr(rule, name, getattr(was, name))
            if rule.parent:
                self._index(rule)
        del self._journal[checkpoint[0] :]
        self._highest = checkpoint[1]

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
        pieces, length = [self.lead], len(self.lead)
        starts: dict[Rule, int] = {}
        last = self.root
        for rule in self:
            above = rule.above if starts or self.lead else rule.above.lstrip("\r\n")
            gap = (rule.gap or _GAP) if starts or above else self._first_gap
            pieces += [self._apart(last, rule, above) + gap + rule.anchors, rule.source]
            last = rule
            starts[rule] = length + len(pieces[-2])
            length = starts[rule] + len(pieces[-1])
        end = self._end
        return "".join([*pieces, self._apart(last, end, end.above), end.gap, end.anchors]), starts

    def _apart(self, last: Rule, rule: Rule, above: str) -> str:
        """Furniture that shared a line with one rule's text gets its own under another's."""
        is_moved = above[:1] not in "\r\n" and self._first_predecessors.get(rule) is not last
        return "\n" * (is_moved and (last is not self.root or bool(self.lead))) + above

    def page(self) -> str:
        return self._encoding.restore(self.layout()[0])

    def _touch(self, *rules: Rule) -> None:
        self._journal += ((rule, replace(rule, children=rule.children[:])) for rule in rules)

    def _after(self, rule: Rule) -> Rule:
        """What follows the rule and its subrules on the page."""
        while rule.parent and rule is rule.parent.children[-1]:
            rule = rule.parent
        return (
            rule.parent.children[rule.parent.children.index(rule) + 1] if rule.parent else self._end
        )

    def _leave(self, rule: Rule, left_behind: str) -> None:
        assert rule.parent is not None
        following = self._after(rule)
        self._touch(rule, rule.parent, following)
        following.above = left_behind + following.above
        rule.parent.children.remove(rule)

    def _attach(self, rule: Rule, parent: Rule, index: int) -> None:
        self._touch(rule, parent)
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
        if not self._by_number:
            return ""
        siblings = parent.children or self._first_children.get(parent, [])
        numbered = [child for child in siblings if child.number]
        is_usual = 2 * len(numbered) >= len(siblings)
        model = (numbered if is_usual else siblings)[-1] if siblings else parent
        number = model.number
        if number is None:
            return ""
        if model is parent and any("." in other for other in self._by_number):
            like = next((rule for rule in self if "." in (rule.number or "")), model)
            return like.label.replace(like.number or "", f"{number}.1").rstrip() + " "
        if "." in number:
            used = (
                child.number or "0"
                for child in [*parent.children, *self._first_children.get(parent, ())]
            )
            last = max(int(other.rpartition(".")[2]) for other in used)
            following = f"{number.rpartition('.')[0]}.{last + 1}"
        elif model is parent and self._has_unnumbered_subrules():
            return ""
        else:
            following = str(self._highest + 1).zfill(len(number))
        return model.label.replace(number, following).rstrip() + " "

    def _has_unnumbered_subrules(self) -> bool:
        return any(rule.number and child.number is None for rule in self for child in rule.children)


def labelled(title: str) -> tuple[str | None, str]:
    """A title such as “3. Fairs” as its number and the rest."""
    label = _NUMBER.match(title)
    if label and (label["word"] or label["mark"] or "." in label["number"]) and title != label[0]:
        return label["number"], title[label.end() :]
    return None, title


def _read_body(rule: Rule, body: str, masked: str, *, is_last: bool) -> str:
    """Fills in the rule's text, and returns what is left to stand above the next heading."""
    start, end = text_within(body, masked)
    if body[end:].strip():
        own = _OWN_TAIL.match(masked.replace(OPAQUE, "?") if is_last else masked, end)
        stop = own.end() if own else end
        if anchor := _NOT_OWN.search(body, end, stop):
            stop = max(end, len(body[: anchor.start()].rstrip()))
        if (
            not is_last
            and body.endswith("-->\n")
            and (blank := body.rfind(_GAP + "<!--", end)) >= 0
        ):
            stop = min(stop, blank)  # a comment that leans on the next heading
    else:
        stop = max(end, len(body.rstrip("\r\n")))
    rule.padding, rule.text, rule.tail = body[:start], body[start:end], body[end:stop]
    return body[stop:]


def _below(between: str, level: int) -> Rule:
    """A rule with what stands between the last one and its heading."""
    anchors = found[0] if (found := _ANCHORS_ABOVE.search(between)) else ""
    between = between.removesuffix(anchors)
    above = between.rstrip("\r\n")
    return Rule(level, above, between[len(above) :], anchors)


def _furniture_of(rule: Rule) -> str:
    pieces = [rule.anchors, *ANCHOR.findall(rule.title), _without_comments(rule.padding)]
    lines = "".join(f"\n{piece.strip()}" for piece in pieces if piece.strip())
    return lines + _furniture_amid(rule.text) + _without_comments(rule.tail).rstrip()


def _furniture_amid(text: str) -> str:
    """A dividing line or a template there is part of the text."""
    pieces = (span.of(text) for span in furniture(text, mask(text)))
    kept = (p for p in pieces if not p.startswith(("{{", "--", "<hr", "<br")) or ANCHOR.match(p))
    return "".join(f"\n{piece}" for piece in kept)


def _without_comments(edge: str) -> str:
    return re.sub(r"(?s)\s*<!--.*?-->", "", edge)
