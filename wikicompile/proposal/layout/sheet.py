"""A proposal's tokens, with a break wherever its layout shows that no sentence runs on."""

import re
from functools import cached_property

from wikicompile.diagnostics import Source, Span
from wikicompile.language.grammar import Scan
from wikicompile.language.tokens import Tokens
from wikicompile.proposal.verbs import GERUNDS, IMPERATIVES
from wikicompile.wikitext.blocks import MARKER, is_wiki_marker
from wikicompile.wikitext.mask import COMMENT, mask_raw

BREAK = "\n"
LINE_START = "LINE_START"  # a class of tokens
REMARK_OPENERS = ("(", "[", "/", "''", "'''")
_BLOCK_MARK = re.compile(rf"{MARKER.pattern}|[:>|!=]|\{{\||<small>|-{{4}}")
_BOLD_LINE = re.compile(r"^'''((\w+) (?:[^'\n]|'(?!''))*)'''(?=[:.]?[ \t]*$)", re.MULTILINE)
_LINE_START = re.compile(rf"^[ \t{COMMENT}]*+(?=[^\s{COMMENT}])", re.MULTILINE)
_CLOSED = re.compile(r"""(?:[.!?](?:"|'++)|</blockquote>|[}`])\s*+(?=[A-Z])""", re.IGNORECASE)
_VARIABLE = re.compile(
    r"\b(?:let|where|and) (\w+) ?(?:=|be\b|equal|is\b)"
    r"|\bfor (?:\w+ ){0,6}?(\w+) ?(?:=|from\b|in\b|between\b)",
    re.IGNORECASE,
)
_NO_VARIABLES = frozenset("space spaces it them that this there rule type number integer".split())

# No sentence ends on one of these, so a capital after it is only a wrapped line.
_HANGING = frozenset(
    "amend repeal retitle rename rule rules subrule the a new of in to from and by , entitled"
    " titled called named type space spaces with proposal".split()
)


def view_of(text: str) -> str:
    """The text without its comments. An instruction in bold from end to end is still one."""

    def unwrapped(line: re.Match[str]) -> str:
        is_instruction = line[2].lower() in IMPERATIVES or line[2] in ("In", "If", "To", "For")
        return f"{COMMENT * 3}{line[1]}{COMMENT * 3}" if is_instruction else line[0]

    return _BOLD_LINE.sub(unwrapped, mask_raw(text))


class Sheet(Tokens):
    """The whole of a proposal, or what some braces in it enclose."""

    def __init__(self, source: Source, view: str, within: Span) -> None:
        super().__init__(view, within)
        self.source, self.text, self.stop = source, source.text, within.end
        lines = _LINE_START.finditer(self.view, *within)
        self._line_starts = {line.end(): line.start() for line in lines}
        closers = _CLOSED.finditer(self.view, *within)
        candidates = map(self.index_at, sorted({*self._line_starts, *(c.end() for c in closers)}))
        self._insert_breaks([index for index in candidates if index and self._starts_afresh(index)])

    @cached_property
    def variables(self) -> frozenset[str]:
        names = {(one or other).lower() for one, other in _VARIABLE.findall(self.view)}
        return frozenset(names) - _NO_VARIABLES

    @cached_property
    def openers(self) -> list[frozenset[str]]:
        found = super().openers
        for index in map(self.index_at, self._line_starts):
            found[index] |= {LINE_START}
        for index in (i for i, word in enumerate(self.words) if word == BREAK):
            found[index] = frozenset([BREAK, LINE_START])
        return found

    def _insert_breaks(self, before: list[int]) -> None:
        """A break has no width, and stands where the token before it ends."""
        words: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        for first, end in zip([0, *before], [*before, len(self.words)], strict=True):
            if first:
                words.append(BREAK)
                starts.append(ends[-1])
                ends.append(ends[-1])
            words += self.words[first:end]
            starts += self.starts[first:end]
            ends += self.ends[first:end]
        self.words, self.starts, self.ends = words, starts, ends

    def _starts_afresh(self, index: int) -> bool:
        word, last = self.words[index], self.words[index - 1]
        if self.line_start(index) is None:
            return (word in IMPERATIVES and last in ">}`") or (
                self.is_capital(index) and not self._joins_payloads(index)
            )
        if _BLOCK_MARK.match(self.view, self.starts[index]):
            return True
        if word in REMARK_OPENERS:
            return self.follows_blank_line(index) or last in ("}", ">", "`")
        if self.is_capital(index):
            is_wrapped = last in _HANGING and not self.follows_blank_line(index)
            return not (is_wrapped or self._joins_payloads(index))
        # In lower case, “if A, …” opens the next sentence, where “if A.” ends this one.
        opens = word in ("if", "in", "for") and "," in self.rest_of_line(self.starts[index])[:-1]
        return opens and last not in _HANGING and last != ":"

    def _joins_payloads(self, index: int) -> bool:
        word, following = self.words[index : index + 2]
        is_alone = self.line_start(index + 1) is not None
        return word == "with" or (word == "to" and (following in (":", "read", '"') or is_alone))

    def past_break(self, index: int) -> int:
        return index + (self.words[index] == BREAK)

    def line_start(self, index: int) -> int | None:
        """Where the token's line starts, if it is the first on it."""
        return self._line_starts.get(self.starts[index]) if self.words[index] != BREAK else None

    def indent(self, index: int) -> int | None:
        start = self.line_start(index)
        if start is None:
            return None
        return len(self.view[start : self.starts[index]].partition(COMMENT)[0].expandtabs(4))

    def follows_blank_line(self, index: int) -> bool:
        return self.view.count("\n", self.ends[index - 1], self.starts[index]) > 1

    def line_end(self, offset: int) -> int:
        return min(self.source.line_at(offset).end, self.stop)

    def rest_of_line(self, offset: int) -> str:
        end = min(self.line_end(offset), offset + 200)
        return self.view[offset:end].replace(COMMENT, "").strip()

    def raw(self, span: Span) -> str:
        return " ".join(span.of(self.text).split())

    def bullet(self, index: int) -> Span | None:
        """The list marker, or the colons, with which the token opens its line."""
        if self.line_start(index) is None:
            return None
        start = self.starts[index]
        marker = MARKER.match(self.view, start, self.stop) or re.compile(":+").match(
            self.view, start
        )
        return Span(*marker.span()) if marker else None

    def lead(self, index: int) -> tuple[int, str]:
        """The indentation of the token's line, and the marker or colons after that."""
        start, end = self.source.line_at(self.starts[index])
        line = self.view[start : min(end, start + 200)].expandtabs(4)
        content = line.lstrip()
        marker = MARKER.match(content) or re.match(":*[ ]*", content)
        return len(line) - len(content), marker[0] if marker else ""

    def rank(self, index: int) -> tuple[int, int]:
        """How deep a token's line is nested: by its indentation, and then by its marker."""
        indent, marker = self.lead(index)
        is_counted = is_wiki_marker(marker) or marker.startswith(":")
        return indent, len(marker.strip()) if is_counted else bool(marker)

    def opens_instruction(self, index: int) -> bool:
        word = self.words[index]
        return word in IMPERATIVES or word in GERUNDS or word in ("in", "if", "for", "also", "then")


class Sentence(Scan):
    """An attempt to read the sentence that starts at `first`."""

    def __init__(self, sheet: Sheet, first: int, depth: int = 0) -> None:
        super().__init__(sheet)
        self.sheet, self.first, self.furthest, self.depth = sheet, first, first, depth
        indent, self.marker = sheet.lead(first)
        self.margin = indent + len(self.marker)  # a line indented further than this is a block
