"""The inline markup of a text: what each piece is, and where."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

lazy import mwparserfromhell

from wikicompile import limits
from wikicompile.diagnostics import Span
from wikicompile.wikitext.markup import HTML_TAGS
from wikicompile.wikitext.mask import COMMENT, OPAQUE, mask

Kind = Literal[
    "style",  # one end of bold, italics or a tag
    "link",  # one end of a link, whose label shows
    "entity",
    "break",  # <br>, or a tag that starts a new line
    "comment",
    "hidden",  # a category, an anchor, a switch
    "note",  # a <ref>, which shows at the foot of the page
    "picture",
    "template",  # or another thing whose text only the wiki knows, such as <math>
]


class Mark(NamedTuple):
    kind: Kind
    start: int
    end: int
    shown: str = ""
    pair: str = ""  # what the two ends of one run share
    asides: tuple[Span, ...] = ()  # text in it that may show: a caption, an argument, a note

    def shifted(self, by: int) -> Mark:
        asides = tuple(Span(start + by, end + by) for start, end in self.asides)
        return self._replace(start=self.start + by, end=self.end + by, asides=asides)


_BLOCK_TAGS = "p|li|dd|dt|div|blockquote|center|ul|ol|dl|h[1-6]|table|tr|td|th"
_LINK_TEXT = r"(?:[^\[\]]++|\[(?!\[)[^\[\]]*+\]|\[\[[^\[\]]*+\]\])"
_MARKUP = re.compile(
    rf"(?P<comment>{COMMENT}+)|(?P<opaque>{OPAQUE}+)|(?P<style>''+)"
    r"|(?P<hidden><(?:nowiki|references|section|ref)\b[^<>]*/>|__(?-i:[A-Z]{3,30})__"
    r"|</?translate>|<(?:span|div) id=[^<>]*></(?:span|div)>)"
    r"|(?P<break></?(?:br|hr)\b[^<>]{0,100}>)"
    rf"|(?P<tag></?(?P<name>{HTML_TAGS}|{_BLOCK_TAGS}|abbr)(?:\s[^<>]*)?>)"
    rf"|(?P<node>\[\[{_LINK_TEXT}{{1,50}}+\]\]|\[https?://[^\[\]\n]{{1,2000}}+\]|&#?\w{{1,10}};)",
    re.IGNORECASE,
)
_IS_BLOCK_TAG = re.compile(_BLOCK_TAGS).fullmatch
_NO_CHARACTER = re.compile(r"[\x00-\x08\ud800-\udfff]")  # an entity for one shows as typed
_RAW = re.compile(r"(<(\w+)(?:\s[^<>]*)?>).*?(</\2\s*>)", re.IGNORECASE | re.DOTALL)
_ENTITY = re.compile(r"&#?\w{1,10};")
_UNSEEN_LINK = re.compile(r"\s*(?:category|(?-i:[a-z]{2}(?:-[a-z]+)?))\s*:", re.IGNORECASE)
_PICTURE = re.compile(r"\s*(?:file|image)\s*:", re.IGNORECASE)
_PICTURE_OPTION = re.compile(r"\s*(?:\w+\s*=.*|\d*x?\d+\s*px|[a-z]+)\s*", re.DOTALL)
_UNSEEN_TEMPLATE = re.compile(r"\{\{\s*(?:anchors?\s*\||DEFAULTSORT:|DISPLAYTITLE:)", re.I)


def may_be_markup(text: str) -> bool:
    return "<" in text or "[" in text or "&" in text or "''" in text or "{{" in text or "__" in text


def marks(text: str, depth: int = 0) -> Iterator[Mark]:
    """In order. A link's label and a <nowiki> are looked into, and templates and notes are not."""
    if depth > limits.NESTING or not may_be_markup(text):
        return
    for match in _MARKUP.finditer(mask(text)):
        start, end = match.span()
        match match.lastgroup:
            case "node":
                yield from (mark.shifted(start) for mark in _node(text[start:end], depth))
            case "opaque":
                yield from _set_aside(text, start, end)
            case "style":
                yield from _quotes(start, end)
            case "tag":
                name = match["name"].lower()
                is_block = _IS_BLOCK_TAG(name)
                yield Mark("break" if is_block else "style", start, end, pair=f"<{name}")
            case "break":
                yield Mark("break", start, end)
            case name:
                is_comment = name == "comment" and text.startswith("<!--", start)
                yield Mark("comment" if is_comment else "hidden", start, end)


def _quotes(start: int, end: int) -> Iterator[Mark]:
    """Five are bold and italics. Of four, or of more than five, the first are apostrophes."""
    if end - start >= 5:
        yield Mark("style", end - 5, end - 3, pair="''")
    width = 2 if end - start == 2 else 3
    yield Mark("style", end - width, end, pair="'" * width)


def _set_aside(text: str, start: int, end: int) -> Iterator[Mark]:
    """The templates and raw tags that the mask has run together."""
    while start < end:
        raw = _RAW.match(text, start, end)
        if raw is None:
            template = _template(text[start:end]).shifted(start)
            yield template
            start = template.end
            continue
        name, inside = raw[2].lower(), Span(raw.end(1), raw.start(3))
        if name in ("nowiki", "pre", "poem"):
            yield Mark("style", *raw.span(1), pair=f"<{name}")
            for entity in _ENTITY.finditer(text, *inside):
                yield from (mark.shifted(entity.start()) for mark in _node(entity[0], 0))
            yield Mark("style", *raw.span(3), pair=f"<{name}")
        elif name == "ref":
            yield Mark("note", *raw.span(), asides=(inside,))
        else:
            kind: Kind = "picture" if name == "gallery" else "template"
            yield Mark(kind, *raw.span(), asides=(inside,) * (name == "math"))
        start = raw.end()


def _parsed(source: str) -> Any:
    # Imported late, and handed one closed node at a time: it is quadratic on unclosed markup.

    return mwparserfromhell.parse(source, skip_style_tags=True).nodes[0]


def _template(source: str) -> Mark:
    node = _parsed(source) if source.count("{{") <= limits.NESTING else None
    if node is None or not hasattr(node, "params"):
        return Mark("template", 0, len(source))
    if _UNSEEN_TEMPLATE.match(source):
        return Mark("hidden", 0, len(str(node)))
    values, offset = [], len("{{") + len(str(node.name))
    for parameter in node.params:
        offset += len("|") + len(str(parameter))
        values.append(Span(offset - len(str(parameter.value)), offset))
    return Mark("template", 0, len(str(node)), asides=tuple(values))


def _node(source: str, depth: int) -> Iterator[Mark]:
    node, end = _parsed(source), len(source)
    if len(str(node)) != end:
        return
    match type(node).__name__:
        case "HTMLEntity" if not _NO_CHARACTER.match(node.normalize()):
            yield Mark("entity", 0, end, node.normalize())
        case "ExternalLink":
            yield from _link(source, str(node.title or ""), "]", depth)
        case "Wikilink" if _UNSEEN_LINK.match(str(node.title)):
            yield Mark("hidden", 0, end)
        case "Wikilink" if _PICTURE.match(str(node.title)):
            yield Mark("picture", 0, end, asides=_caption(source))
        case "Wikilink":
            label = str(node.title).removeprefix(":") if node.text is None else str(node.text)
            yield from _link(source, label, "]]", depth)


def _caption(picture: str) -> tuple[Span, ...]:
    inside = re.sub(r"\[\[[^\[\]]*\]\]", lambda link: "_" * len(link[0]), picture[2:-2])
    _, bar, last = inside.rpartition("|")
    end = len(picture) - 2
    return (Span(end - len(last), end),) if bar and not _PICTURE_OPTION.fullmatch(last) else ()


def _link(source: str, label: str, closer: str, depth: int) -> Iterator[Mark]:
    label_end = len(source) - len(closer)
    label_start = label_end - len(label)
    yield Mark("link", 0, label_start, pair="[")
    yield from (mark.shifted(label_start) for mark in marks(label, depth + 1))
    yield Mark("link", label_end, len(source), pair="[")
