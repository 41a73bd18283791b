"""One rule's text as its reader sees it: blocks, sentences, words, lines and definitions."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from wikicompile.diagnostics import Span
from wikicompile.language.sentences import Certainty, sentences
from wikicompile.wikitext.blocks import Block, blocks, is_label, lists, paragraphs
from wikicompile.wikitext.inline import LINE_BREAK, UNSEEN, Shown, blanked
from wikicompile.wikitext.mask import COMMENT, OPAQUE, mask, mask_raw
from wikicompile.wikitext.outline import headings
from wikicompile.wikitext.splice import trimmed
from wikicompile.wikitext.struck import struck_spans, without
from wikicompile.wikitext.tables import Table, tables

_TERM = re.compile(
    rf"[{UNSEEN}\"“]*+(?P<term>[^\n:(—–{UNSEEN}\"”{LINE_BREAK}]{{1,60}}?)[{UNSEEN}\"”]*+"
    rf"(?: ?\([^()\n]*\))?(?P<joint> ?:[{UNSEEN}]*+(?!\S)| [-–—=] |—)\s*"
)
_NOTE = re.compile(
    r"(?:''+|\(|\[(?!\[)|History:)[^']*\b(?:amended|enacted|updated|edited|added|created|proposal)\b"
    r"|'*See also\b|[-–—\s]*\[\[User:.*\(UTC\)",
    re.IGNORECASE,
)
_RUN_IN = re.compile(r"''+(?:\S+ ){0,2}\S+''\.?|\w+(?: \d+)?\.")
_LINE_END = rf"{LINE_BREAK}+|(?<=[.!?])\n(?=[A-Z{UNSEEN}])"
_HIDDEN_SECTION = re.compile(
    r"<h[1-6][\s>]|^\{\{\s*(?:[:/]|#(?:lst|section))"
    r"|^(?:\{\||<div).*navbox|^<(?:center|div)[^<>]*>\s*\{\{|^\{\{.*\}\}<br"
    r"|^-{4,}\s*(?:''|<small|last |th(?:is|e) (?:page|ruleset))|\[\[#top\b"  # the page's foot
    r"|^(?:''|<small>)?(?:this page|last (?:updated|edited))\b",
    re.IGNORECASE | re.MULTILINE,
)


class View(Enum):
    """A way to see a text. Each but the first settles one doubt the other way, which it names."""

    PLAIN = ""
    WITH_STRUCK = "whether struck text counts"
    WITH_ASIDES = "whether the text in templates, captions and notes counts"
    COMPOUNDS = "whether part of a hyphenated word counts"
    MORE_SENTENCES = "where the sentences end"
    FEWER_SENTENCES = "which stops end a sentence"
    WITHOUT_NAMES = "whether notes, labels and bare items count"
    LISTS_APART = "whether list items and indented lines count as paragraphs"
    WITH_LABELS = "whether a line in bold counts"
    SHORT_DEFINITIONS = "where the definition ends"
    LINES_APART = "whether a line break starts a paragraph"


_LEAST = {View.MORE_SENTENCES: Certainty.POSSIBLE, View.FEWER_SENTENCES: Certainty.CERTAIN}


class Definition(NamedTuple):
    span: Span
    term: Span
    body: Span


@lru_cache(maxsize=16)
def rule_text(text: str, view: View = View.PLAIN) -> RuleText:
    return RuleText(text, view)


class RuleText:
    """Each part is read when it is first needed."""

    def __init__(self, text: str, view: View) -> None:
        self.text = text
        self.view = view

    @cached_property
    def struck(self) -> list[Span]:
        return struck_spans(self.text)

    @cached_property
    def has_hidden_section(self) -> bool:
        """Whether a reader may see another section start where the wikitext has no heading."""
        masked = mask_raw(self.text)
        return bool(_HIDDEN_SECTION.search(masked) or headings(self.text, masked))

    @cached_property
    def blocks(self) -> list[Block]:
        return blocks(self.text)

    @cached_property
    def lists(self) -> list[list[Block]]:
        return lists(self.blocks)

    @cached_property
    def items(self) -> list[Block]:
        """Items at every depth, each with those nested under it."""
        found, runs = [], self.lists
        while runs:
            level = [item for run in runs for item in run]
            found += level
            runs = [run for item in level for run in lists(self.blocks_in(item.span)[1:])]
        return sorted(found, key=lambda item: item.start)

    @cached_property
    def tables(self) -> list[Table]:
        return tables(self.text)

    @cached_property
    def _counted(self) -> list[Block]:
        if self.view is View.WITH_LABELS:
            return self.blocks
        return [
            block._replace(kind="figure") if is_label(block.span.of(self.text)) else block
            for block in self.blocks
        ]

    @cached_property
    def paragraphs(self) -> list[Span]:
        found = paragraphs(self._counted, lists_apart=self.view is View.LISTS_APART)
        if self.view is View.WITHOUT_NAMES:
            return [span for span in found if not self.is_a_note(self.block_at(span.start))]
        if self.view is not View.LINES_APART:
            return found
        return [piece for span in found for piece in self._cut(span, _LINE_END)]

    @cached_property
    def sentences(self) -> list[Span]:
        least = _LEAST.get(self.view, Certainty.LIKELY)
        worded = (block for block in self._counted if block.is_worded)
        found = [span for block in worded for span in sentences(self.text, block.content, least)]
        if self.view is View.FEWER_SENTENCES:
            return self._run_together(found)
        is_strict = self.view is View.WITHOUT_NAMES
        return [span for span in found if not (is_strict and self.is_a_name(span))]

    def _run_together(self, sentences: list[Span]) -> list[Span]:
        """One with no stop may go on through a formula or an indented line, and below that."""
        joined = sentences[:1]
        for last, span in pairwise(sentences):
            block = self.block_at(span.start)
            is_open = not re.search(r"[.!?]\W*\Z", last.of(self.skeleton))
            is_set_in = bool(block.marker) or self.text[max(0, span.start - 1)] == " "
            goes_on = is_set_in or self.text[span.start].islower() or last.of(self.text)[-1] == ":"
            if is_open and goes_on and block.kind == "prose" and block.marker[:1] != ";":
                joined[-1] = Span(joined[-1].start, span.end)
            else:
                joined.append(span)
        return joined

    def is_a_note(self, block: Block) -> bool:
        """Whether it may be about the rule, as “Last amended in May” is, and no part of it."""
        return _NOTE.match(block.content.of(self.text)[:200]) is not None

    def is_a_name(self, sentence: Span) -> bool:
        """Whether it is a note, a label that runs into its text, or an item of a word or two."""
        block, text = self.block_at(sentence.start), sentence.of(self.text)
        if self.is_a_note(block) or _NOTE.match(text):
            return True
        if sentence == block.content:
            return block.kind == "item" and len(text.split()) < 4 and not text.endswith(".")
        return sentence.start == block.content.start and _RUN_IN.fullmatch(text) is not None

    @cached_property
    def lines(self) -> list[Span]:
        """As the author typed them, or broke them with <br>."""
        worded = (block for block in self.blocks if block.is_worded)
        return [line for block in worded for line in self._cut(block.span, rf"[\n{LINE_BREAK}]+")]

    def _cut(self, span: Span, at: str) -> Iterator[Span]:
        piece = span.of(self.skeleton)
        edges = [0, *(end for cut in re.finditer(at, piece) for end in cut.span()), len(piece)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if piece[start:end].strip(f" \t\r\n{COMMENT}{UNSEEN}"):
                yield trimmed(self.skeleton, span.start + start, span.start + end)

    @cached_property
    def definitions(self) -> list[Definition]:
        """Each item or line that opens with a term, up to the next."""
        found = []
        whole = {item.start: item.span for item in self.items}
        for block, following in pairwise([*self.blocks, Block("prose", 0, 0)]):
            if block.marker.startswith(";") and following.marker.startswith(":"):
                found.append(self._definition_list_entry(block))
            elif block.kind == "item" and (term := self._term_at(block.content.start)):
                found.append(self._definition(whole[block.start], term))
            elif block.kind == "prose":
                found += self._definitions_in(block)
                if found and found[-1].span.end == block.end and not block.marker:
                    found[-1] = self._with_what_it_introduces(found[-1], following)
        return found

    def _term_at(self, offset: int) -> re.Match[str] | None:
        return _TERM.match(self.skeleton, offset)

    def _definition(self, span: Span, term: re.Match[str]) -> Definition:
        return Definition(span, Span(*term.span("term")), Span(min(term.end(), span.end), span.end))

    def _definition_list_entry(self, term: Block) -> Definition:
        index = first = self.block_index(term.start) + 1
        while self.blocks[index + 1 :] and self.blocks[index + 1].marker.startswith(":"):
            index += 1
        end = self.blocks[index].end
        body = Span(self.blocks[first].content.start, end)
        return Definition(Span(term.start, end), term.content, body)

    def _definitions_in(self, block: Block) -> Iterator[Definition]:
        lines = list(self._cut(block.content, rf"[\n{LINE_BREAK}]+"))
        terms = {index: t for index, line in enumerate(lines) if (t := self._term_at(line.start))}
        for index, following in pairwise([*terms, len(lines)]):
            start, last = lines[index].start if index else block.start, index
            while last + 1 < following and self._goes_on(lines[last], lines[last + 1]):
                last += 1
            yield self._definition(Span(start, lines[last].end), terms[index])

    def _goes_on(self, line: Span, following: Span) -> bool:
        is_wrapped = self.text[following.start].islower() or self.text[line.end - 1] in ",:"
        return is_wrapped or self.view is not View.SHORT_DEFINITIONS

    def _with_what_it_introduces(self, definition: Definition, following: Block) -> Definition:
        """A list or a table straight after a definition is surely its own only after a colon."""
        is_announced = definition.span.of(self.skeleton).rstrip(UNSEEN).endswith(":")
        if following.kind not in ("item", "table") and not following.marker.startswith(":"):
            return definition
        if self.view is View.SHORT_DEFINITIONS and not is_announced:
            return definition
        runs = (run[-1].end for run in self.lists if run[0].start == following.start)
        end = next(runs, following.end)
        span, body = Span(definition.span.start, end), Span(definition.body.start, end)
        return Definition(span, definition.term, body)

    @cached_property
    def skeleton(self) -> str:
        """The text with its markup filled in."""
        return blanked(self.text)

    @cached_property
    def shown(self) -> Shown:
        """The words that a reader sees, which a table's attributes are not."""
        unseen = [span for table in self.tables for span in table.attributes()]
        unseen += [Span(0, len(self.text) - len(self.text.lstrip(":;")))]
        text = without(self.text, sorted(unseen))
        if self.view is not View.WITH_STRUCK:
            text = without(text, self.struck)
        asides, compounds = self.view is View.WITH_ASIDES, self.view is View.COMPOUNDS
        return Shown(text, asides=asides, compounds=compounds)

    def is_in_force(self, span: Span) -> bool:
        """Whether any word of it is not struck. In the view that counts those, all are."""
        if not self.struck or self.view is View.WITH_STRUCK:
            return True
        marker = self.block_at(span.start).marker if self.is_block_start(span.start) else ""
        left = without(self.text, self.struck)[span.start + len(marker) : span.end]
        return any(map(str.isalnum, blanked(left))) or OPAQUE in mask(left)

    def find(self, words: list[str], *, any_case: bool = False) -> list[Span]:
        """Where the words stand, but not as the number or letter that marks an item."""
        longest = max(words, key=len, default="")
        if longest.isalnum() and longest.lower() not in self.shown.text.lower():
            return []  # spares most rules from being cut into words
        found = self.shown.find(words, any_case=any_case)
        return [span for span in found if not self._is_in_marker(span)]

    def _is_in_marker(self, span: Span) -> bool:
        block = self.block_at(span.start)
        marker = Span(block.start, block.start + len(block.marker.rstrip()))
        is_whole = span.start == marker.start and span.end >= marker.end
        return marker.start <= span.start < marker.end and not is_whole

    @cached_property
    def _block_starts(self) -> list[int]:
        return [block.start for block in self.blocks]

    def block_index(self, offset: int) -> int:
        return max(0, bisect_right(self._block_starts, offset) - 1)

    def block_at(self, offset: int) -> Block:
        return self.blocks[self.block_index(offset)] if self.blocks else Block("prose", 0, 0)

    def is_block_start(self, offset: int) -> bool:
        return self.block_at(offset).start == offset

    def blocks_in(self, span: Span) -> list[Block]:
        return self.blocks[self.block_index(span.start) : self.block_index(span.end - 1) + 1]

    def table_at(self, offset: int) -> Table | None:
        return next((t for t in self.tables if t.span.start <= offset < t.span.end), None)

    def siblings_of(self, offset: int) -> list[Block]:
        """The items of the innermost list that has one starting here."""
        runs = self.lists
        while run := next((run for run in runs if run[0].start <= offset < run[-1].end), None):
            item = next(item for item in reversed(run) if item.start <= offset)
            if item.start == offset:
                return run
            runs = lists(self.blocks_in(item.span)[1:])
        return []
