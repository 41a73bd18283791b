"""A cursor that knows a proposal's layout: where a line break ends a sentence or starts a block."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wikicompile.diagnostics import Source, Span
from wikicompile.language.cursor import Cursor
from wikicompile.proposal.instructions import Statement, Steps, Within
from wikicompile.proposal.places import Named, Payload, Place, RuleRef, Spaces
from wikicompile.proposal.verbs import is_verb
from wikicompile.wikitext.blocks import MARKER
from wikicompile.wikitext.mask import COMMENT, mask_raw

BLOCK_MARK = re.compile(rf"{MARKER.pattern}|[:>|!=]|\{{\|")
_BOLD_LINE = re.compile(r"^'''((\w+) (?:[^'\n]|'(?!''))*)'''(?=[:.]?[ \t]*$)", re.MULTILINE)
_LINE_START = re.compile(rf"^[ \t{COMMENT}]*+(?=[^\n])", re.MULTILINE)

# No sentence ends on one of these, so a capital after it is only a wrapped line.
_HANGING = frozenset(
    "amend repeal retitle rename rule rules subrule the a new of in to from and by , entitled"
    " titled called named type space spaces with proposal".split()
)


class Reader(Cursor):
    def __init__(
        self,
        source: Source,
        read_body: Callable[["Reader"], bool],
        read_governed: Callable[["Reader"], Steps],
    ) -> None:
        super().__init__(_without_line_bold(mask_raw(source.text)))
        # The grammar's two ways back up: a clause can hold statements, and an action clauses.
        self.read_body = read_body
        self.read_governed = read_governed
        self.source = source
        self.text = source.text
        self.stop = len(source.text)  # the end of the braces being read, or of the text
        self._line_starts: dict[int, int] = {}  # from the offset of a line's first token
        for line in _LINE_START.finditer(self.view):
            self._line_starts[line.end()] = line.start()
        self._after_payload: set[int] = set()

        # The statement being read.
        self.first = 0
        self.margin = 0  # a line indented further than this starts a block
        self.wrap_margin = 0
        self.body: tuple[Statement, ...] = ()
        self.body_start: int | None = None
        self.subject: Place | None = None  # the text that its condition is about
        self.in_context = False  # under "In rule R," or "Amend rule R by"
        self.next_object = ""

        # What later words can refer back to.
        self.last_rule: RuleRef | None = None
        self.last_named: Named | None = None
        self.last_place: Place | None = None  # what "it" means in a condition
        self.last_quote: Payload | None = None
        self.last_payload: Payload | None = None
        self.last_spaces: Spaces | None = None

    def begin_statement(self) -> None:
        line = self.source.line_at(self.offset)
        indent = len(line.of(self.text)[:200]) - len(line.of(self.text)[:200].lstrip())
        bullet = MARKER.match(self.view, line.start + indent, self.offset)
        self.first = self.index
        self.furthest = self.index
        self.margin = self.wrap_margin = bullet.end() - line.start if bullet else indent
        self.body, self.body_start, self.last_rule, self.subject = (), None, None, None
        self.last_place = None

    def word_at(self, index: int) -> str:
        start = self.starts[index]
        if start >= self.stop:
            return ""
        is_break = start in self._line_starts or index in self._after_payload
        if is_break and index != self.first and self._starts_afresh(index):
            return ""
        return self.words[index]

    @property
    def exhausted(self) -> bool:
        return self.offset >= self.stop

    def line_start(self, index: int) -> int | None:
        """Where the token's line starts, if it is the first on it."""
        return self._line_starts.get(self.starts[index])

    def indent(self, index: int) -> int | None:
        start = self.line_start(index)
        if start is None:
            return None
        space = self.view[start : self.starts[index]].partition(COMMENT)[0]
        return len(space.expandtabs(4))

    def starts_block(self, index: int) -> bool:
        indent = self.indent(index)
        if indent is None:
            return False
        is_preposition = self.words[index] in ("with", "to") and self.follows_payload(index)
        if is_preposition and (self.words[index + 1] == ":" or self._is_alone(index)):
            return False  # it joins two blocks, however it is indented
        return indent > self.wrap_margin or bool(BLOCK_MARK.match(self.view, self.starts[index]))

    def follows_blank_line(self, index: int) -> bool:
        return self.view.count("\n", self.ends[index - 1], self.starts[index]) > 1

    def follows_payload(self, index: int) -> bool:
        return index in self._after_payload

    def _starts_afresh(self, index: int) -> bool:
        return self.starts_block(index) or self._starts_sentence(index)

    def _starts_sentence(self, index: int) -> bool:
        word, first_letter = self.words[index], self.view[self.starts[index]]
        if word in ("(", "[", "/", "''", "'''") and self.line_start(index) is not None:
            return self.follows_blank_line(index) or self.follows_payload(index)
        if not first_letter.isupper() or word == "with":
            return False
        if word == "to" and (self.words[index + 1] in (":", "read") or self._is_alone(index)):
            return False
        return self.follows_blank_line(index) or self.words[index - 1] not in _HANGING

    def _is_alone(self, index: int) -> bool:
        return self.line_start(index + 1) is not None

    @contextmanager
    def line_alone(self, offset: int) -> Iterator[None]:
        """Reads from here to the end of the line as if it were a sentence."""
        outer = self.first, self.stop
        self.jump(offset)
        self.first, self.stop = self.index, min(self.stop, self.source.line_at(offset).end)
        try:
            yield
        finally:
            self.first, self.stop = outer

    @contextmanager
    def leaving(self, preposition: str) -> Iterator[None]:
        """A quotation before this preposition is the verb's next object, not one more rule."""
        outer, self.next_object = self.next_object, preposition
        try:
            yield
        finally:
            self.next_object = outer

    def within(self, place: Place, read: Callable[["Reader"], Steps]) -> Steps:
        """Reads steps that work in this place, unless they name another."""
        was_in_context, self.in_context = self.in_context, True
        try:
            return (Within(place, read(self)),)
        finally:
            self.in_context = was_in_context

    def take_article(self) -> bool:
        """A "the" that is no part of a title."""
        return (self.spelling != "The" or self.index == self.first) and self.take("the")

    def take_colon(self) -> bool:
        """A colon, or the ":-" of older games."""
        is_there = self.take(":")
        if is_there and self.touches:
            self.take("-")
        return is_there

    def end_payload(self, offset: int) -> None:
        self.jump(offset)
        self._after_payload.add(self.index)

    def rest_of_line(self, offset: int) -> str:
        end = min(self.source.line_at(offset).end, self.stop, offset + 200)
        return self.view[offset:end].replace(COMMENT, "").strip()

    def raw(self, span: Span) -> str:
        return " ".join(span.of(self.text).split())


def _without_line_bold(view: str) -> str:
    """An instruction in bold from end to end is still an instruction."""

    def unwrapped(line: re.Match[str]) -> str:
        is_instruction = is_verb(line[2].lower()) or line[2] in ("In", "If", "To", "For")
        return f"{COMMENT * 3}{line[1]}{COMMENT * 3}" if is_instruction else line[0]

    return _BOLD_LINE.sub(unwrapped, view)
