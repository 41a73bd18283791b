"""A Discord message as wikitext that looks the same, line for line so that locations hold."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from wikicompile.wikitext.markup import escape

# Discord keeps a message's lines as they are, so only what is inside a line is CommonMark's.
_INLINE = MarkdownIt("zero").enable(
    ["emphasis", "strikethrough", "backticks", "escape", "link", "autolink"]
)
_TAGS = {"strong": "'''", "em": "''"}
_FENCE = re.compile(r"(```.*?```)", re.DOTALL)
_LEAD = re.compile(
    r"(?P<quote>[ \t]*>(?:>>)?(?: |$))?(?P<indent>[ \t]*)"
    r"(?:(?P<heading>#{1,3}) +|(?P<small>-#) +|(?P<bullet>[-*]|\d{1,3}\.) +)?"
)
_WIKI_SYNTAX = re.compile(r"''+|\[\[|\{\{|<(?=[!/a-zA-Z])|&(?=#?\w+;)|~~~+|__(?=[A-Z]+__)")


def from_discord(message: str) -> str:
    """A code fence is how a message quotes text exactly, so what is in one is kept."""
    pieces = _FENCE.split(message)
    pieces[::2] = map(_lines, pieces[::2])
    return "".join(pieces)


def _lines(text: str) -> str:
    leads: list[tuple[str, str]] = []
    contents: list[str] = []
    bullets: list[tuple[int, str]] = []  # the indentation and marker of each open list
    quotes_the_rest = False
    for line in text.split("\n"):
        lead = _LEAD.match(line)
        assert lead is not None
        quotes_the_rest |= ">>>" in (lead["quote"] or "")
        quote = "> " * bool(lead["quote"] or quotes_the_rest)
        content, indent = line[lead.end() :].rstrip(), len(lead["indent"].expandtabs(4))
        if lead["bullet"]:
            bullets = [bullet for bullet in bullets if bullet[0] < indent]
            bullets.append((indent, "#" if lead["bullet"][0].isdigit() else "*"))
            opening, closing = "".join(marker for _, marker in bullets) + " ", ""
        elif lead["heading"]:
            marks = "=" * (len(lead["heading"]) + 1)
            opening, closing = f"{marks} ", f" {marks}"
        elif lead["small"]:
            opening, closing = ("<small>", "</small>") if quote else ("''", "''")
        elif bullets and content and (indent or not content[0].isupper()) and contents[-1]:
            opening, closing = "  ", ""  # a wrapped item, which `tidy` joins up
        else:
            bullets = [] if content else bullets
            opening, closing = lead["indent"], ""
            content = escape(content[0]) + content[1:] if content[:1] in tuple("#;=") else content
        leads.append((quote + opening, closing))
        contents.append(content)
    converted = (line for run in _paragraphs(leads, contents) for line in _inline(run).split("\n"))
    return "\n".join(f"{a}{line}{b}" for (a, b), line in zip(leads, converted, strict=True))


def _paragraphs(leads: list[tuple[str, str]], contents: list[str]) -> list[str]:
    """Lines that belong together, since a bold run may be wrapped."""
    runs: list[list[str]] = []
    for index, content in enumerate(contents):
        is_plain = leads[index][0].strip("> ") == ""
        if index and content and contents[index - 1] and is_plain and not leads[index - 1][1]:
            runs[-1].append(content)
        else:
            runs.append([content])
    return ["\n".join(run) for run in runs]


def _inline(text: str) -> str:
    tokens = _INLINE.parseInline(text)[0].children or [] if text else []
    pieces: list[str] = []
    styles: list[str] = []
    for token in tokens:
        piece = _wikitext(token)
        if piece in _TAGS.values():
            styles = [*styles, piece] if token.nesting > 0 else styles[:-1]
        elif styles:  # the wiki ends a style at each line's end
            piece = piece.replace("\n", "".join([*reversed(styles), "\n", *styles]))
        pieces.append(piece)
    converted = "".join(pieces)
    return converted + "\n" * (text.count("\n") - converted.count("\n"))


def _wikitext(token: Token) -> str:
    slash = "/" * (token.nesting < 0)
    if token.type == "code_inline":
        return f"<code>{escape(token.content)}</code>"
    if token.tag == "a":
        return "]" if slash else f"[{token.attrs['href']} "
    if token.markup == "__":
        return f"<{slash}u>"
    if token.nesting:
        return _TAGS.get(token.tag, f"<{slash}{token.tag}>")
    return _WIKI_SYNTAX.sub(lambda match: f"&#{ord(match[0][0])};{match[0][1:]}", token.content)
