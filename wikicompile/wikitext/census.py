"""What mwparserfromhell finds in a text. It shares no code with the readers that make the edits."""

import re
from collections import Counter
from typing import Any, Literal, NamedTuple

lazy import mwparserfromhell

from wikicompile import limits

Kind = Literal["link", "style", "template", "picture", "note", "tag", "category", "anchor"]

_WORD = re.compile(r"\w+")
_STRAY = re.compile(r"\[\[|\]\]|\{\{|\}\}|</?[a-z]+>")
_STYLES = frozenset("b i u em strong small big code tt sub sup span font nowiki".split())


class Piece(NamedTuple):
    """A template's name has its parameters' names, so one that loses a parameter is another."""

    kind: Kind
    name: str


class Census(NamedTuple):
    words: Counter[str]
    pieces: Counter[Piece]
    broken: int  # brackets that match nothing, links within links, and unpaired bold


def source_words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text.casefold()))


def census(text: str) -> Census:
    bold = [len(re.findall("'''", line)) for line in text.split("\n")] if "''" in text else []
    pieces = Counter({Piece("style", "bold"): sum(bold) // 2}) if bold else Counter()
    broken = sum(count % 2 for count in bold)
    if not ("[" in text or "{{" in text or "<" in text or "]]" in text):
        return Census(source_words(text), pieces, broken)
    unclosed = text.count("{{") - text.count("}}") + text.count("[[") - text.count("]]")
    if unclosed > limits.NESTING:  # the parser would take quadratic time
        return Census(source_words(text), pieces, broken + unclosed)

    # With its table syntax hidden, the parser takes a part of a table for what it is: text.
    text = re.sub(r"(?im)^[ :]*\{\||<br\s*/?>", " ", text)
    code = mwparserfromhell.parse(text, skip_style_tags=True)
    for node in code.ifilter():
        kind = type(node).__name__
        if kind == "Text":
            broken += len(_STRAY.findall(str(node)))
        elif piece := _piece(kind, node):
            pieces[piece] += 1
            broken += piece.kind == "link" and "[[" in str(node)[1:]
    shown = code.strip_code(normalize=False, keep_template_params=True)
    return Census(source_words(shown), pieces, broken)


def _piece(kind: str, node: Any) -> Piece | None:
    match kind:
        case "Wikilink":
            title = str(node.title).strip()
            space = title.partition(":")[0].lower()
            is_picture = space in ("file", "image")
            return Piece(
                "picture" if is_picture else "category" if space == "category" else "link", title
            )
        case "ExternalLink":
            return Piece("link", str(node.url))
        case "Template":
            name = str(node.name).strip()
            parameters = "".join(f"|{str(each.name).strip()}" for each in node.params)
            return Piece("anchor" if name.lower() == "anchor" else "template", name + parameters)
        case "Tag" if not node.wiki_markup and (tag := str(node.tag).lower()) != "br":
            if node.has("id"):
                return Piece("anchor", str(node.get("id").value))
            return Piece("note" if tag == "ref" else "style" if tag in _STYLES else "tag", tag)
    return None
