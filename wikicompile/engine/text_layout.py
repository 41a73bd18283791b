"""One rule's text, read as far as an instruction needs it."""

from bisect import bisect_right
from functools import cached_property

from wikicompile.diagnostics import Span
from wikicompile.language.sentences import sentences
from wikicompile.wikitext.blocks import Block, blocks, lists
from wikicompile.wikitext.inline import Shown
from wikicompile.wikitext.tables import Table, tables


class Layout:
    def __init__(self, text: str) -> None:
        self.text = text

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
    def sentences(self) -> list[Span]:
        worded = (block for block in self.blocks if block.kind != "table")
        return [span for block in worded for span in sentences(self.text, block.content)]

    @cached_property
    def shown(self) -> Shown:
        """The words that a reader sees, which a table's attributes are not."""
        characters = list(self.text) if self.tables else []
        for start, end in (span for table in self.tables for span in table.attributes()):
            characters[start:end] = " " * (end - start)
        return Shown("".join(characters) or self.text)

    def find(self, words: list[str], *, any_case: bool = False) -> list[Span]:
        longest = max(words, key=len, default="")
        if longest.isalnum() and longest.lower() not in self.shown.text.lower():
            return []  # spares most rules from being cut into words
        return self.shown.find(words, any_case=any_case)

    @cached_property
    def _block_starts(self) -> list[int]:
        return [block.start for block in self.blocks]

    def block_index(self, offset: int) -> int:
        return max(0, bisect_right(self._block_starts, offset) - 1)

    def block_at(self, offset: int) -> Block:
        return self.blocks[self.block_index(offset)] if self.blocks else Block("prose", 0, 0)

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
