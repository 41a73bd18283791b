"""Reads Discord's inline Markdown into runs of styled text.

Discord goes from left to right, and pairs an opener with the first closer that fits. What a
pair encloses is read by itself. A pattern fails only where no opener of its kind is left to
fail again, or at the next one, so reading takes linear time at each depth.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from wikicompile.diagnostics import Span
from wikicompile.limits import NESTING
from wikicompile.proposal.layout.discord.mentions import MENTION, plain_form
from wikicompile.proposal.layout.discord.message import Delimited
from wikicompile.wikitext.splice import trimmed


class Style(NamedTuple):
    opener: str
    closer: str


BOLD = Style("'''", "'''")
ITALIC = Style("''", "''")
UNDERLINE = Style("<u>", "</u>")
STRUCK = Style("<s>", "</s>")
CODE = Style("<code>", "</code>")
DISCORD_ONLY = Style("<discord>", "</discord>")
LINK_END = "]"


class Run(NamedTuple):
    """Text as a reader sees it. The styles are outermost first."""

    text: str
    origin: Span
    styles: tuple[Style, ...] = ()
    is_verbatim: bool = True

    def within(self, span: Span) -> Run:
        """The part that was typed there. A run that stands for something else is not cut."""
        start, end = max(span.start, self.origin.start), min(span.end, self.origin.end)
        if not self.is_verbatim:
            return self
        text = self.text[start - self.origin.start : max(start, end) - self.origin.start]
        return Run(text, Span(start, start + len(text)), self.styles)


def _pair(opener: str, inside: str, closer: str) -> re.Pattern[str]:
    return re.compile(f"{opener}(?P<inside>{inside}){closer}", re.DOTALL)


# The longest match wins, and of two as long the first.
_PAIRS = {
    "*": {
        _pair(r"\*(?=\S)", r"(?:\s*+(?:\*\*|\\.|[^\s*\\]))++", r"\*"): ITALIC,
        _pair(r"\*\*", r"(?:\\.|[^\\])+?", r"\*\*(?!\*)"): BOLD,
    },
    "_": {
        _pair("_", r"(?:__|\\.|[^_\\])++", r"_(?!\w)"): ITALIC,
        _pair("__", r"(?:\\.|[^\\])+?", "__(?!_)"): UNDERLINE,
    },
    "~": {_pair("~~", ".+?", "~~"): STRUCK},
    "`": {
        _pair("``", "(?:[^`]|`(?!`))++", "``(?!`)"): CODE,
        _pair("`", "[^`]++", "`(?!`)"): CODE,
    },
    "|": {_pair(r"\|\|", ".+?", r"\|\|"): DISCORD_ONLY},
}
_SPECIAL = re.compile(r"[*_~`|\\<\[]|(?P<literal>https?://[^\s<]*[^\s<.,:;\"')\]]|¯\\_\(ツ\)_/¯)")
_SHOWS_ITS_INSIDE = re.compile(r"\\([^0-9A-Za-z\s])|<(https?://[^\s<>]++)>")
_LINK = re.compile(
    r"\[(?P<inside>(?:\\[^\n]|[^\[\]\\\n])++)\]"
    r"\( *+<?(?P<url>https?://(?:[^\s<>()]|\([^\s<>()]*+\))++)>?(?: ++\"[^\"\n]*+\")? *+\)"
)
_PRODUCT = re.compile(r"(?<=[0-9)])\*[\w(]|(?<=[A-Za-z])\*[0-9(]|(?<=\b[A-Za-z])\*[A-Za-z]\b")


class InlineReader:
    """Reads spans of a text, and keeps where it found each style."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._keeps_products = False
        self.styled: list[Delimited] = []

    def read(self, span: Span, *, keeps_products: bool) -> list[Run]:
        """Discord sets `N*2 and N*3` in italics, which would garble an instruction's arithmetic."""
        self._keeps_products = keeps_products
        runs: list[Run] = []
        self._read(span, (), runs)
        return runs

    def _read(self, span: Span, nesting: tuple[Style, ...], runs: list[Run]) -> None:
        styles = tuple(dict.fromkeys(nesting))
        plain_start = span.start
        is_literal = CODE in styles or len(nesting) >= NESTING
        for whole, meaning in () if is_literal else self._constructs(span):
            self._add(Span(plain_start, whole.start), styles, runs)
            if isinstance(meaning, str):
                runs.append(Run(meaning, whole, styles, is_verbatim=False))
            elif meaning[0] == DISCORD_ONLY:
                self._add(whole, (*styles, DISCORD_ONLY), runs)
            else:
                style, inside = meaning
                self.styled.append(Delimited(trimmed(self._text, *inside), whole))
                self._read(inside, (*nesting, style), runs)
            plain_start = whole.end
        self._add(Span(plain_start, span.end), styles, runs)

    def _add(self, span: Span, styles: tuple[Style, ...], runs: list[Run]) -> None:
        if span.start < span.end:
            runs.append(Run(span.of(self._text), span, styles))

    def _constructs(self, span: Span) -> Iterator[tuple[Span, str | tuple[Style, Span]]]:
        """Each with the text that it stands for, or with its style and what that encloses."""
        position = span.start
        while special := _SPECIAL.search(self._text, position, span.end):
            position = special.end()
            rest = Span(special.start(), span.end)
            if not special["literal"] and (found := self._single(rest) or self._paired(rest)):
                yield found
                position = found[0].end

    def _single(self, rest: Span) -> tuple[Span, str | tuple[Style, Span]] | None:
        if match := _SHOWS_ITS_INSIDE.match(self._text, *rest):
            return Span(*match.span()), match[1] or match[2]
        if match := MENTION.match(self._text, *rest):
            whole = Span(*match.span())
            return whole, plain_form(match) or (DISCORD_ONLY, whole)
        match = _LINK.match(self._text, *rest)
        # Discord makes no link whose label could pass for another address.
        if match and match["inside"].strip() and "://" not in match["inside"]:
            return Span(*match.span()), (_link(match["url"]), Span(*match.span("inside")))
        return None

    def _paired(self, rest: Span) -> tuple[Span, tuple[Style, Span]] | None:
        if self._keeps_products and _PRODUCT.match(self._text, *rest):
            return None
        pairs = _PAIRS.get(self._text[rest.start], {})
        matches = [match for pair in pairs if (match := pair.match(self._text, *rest))]
        if not matches:
            return None
        longest = max(matches, key=lambda match: match.end())
        return Span(*longest.span()), (pairs[longest.re], Span(*longest.span("inside")))


def _link(url: str) -> Style:
    address = quote(url, safe="%/:?#@!$&()*+,;=", errors="replace").replace("~~", "%7E%7E")
    return Style(f"[{address.replace('__', '%5F%5F')} ", LINK_END)
