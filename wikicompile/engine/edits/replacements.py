"""What takes a passage's place, and what goes with one that is deleted."""

import re
from itertools import takewhile

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits import joins, stops
from wikicompile.engine.edits.footing import refuse_unmodelled
from wikicompile.engine.edits.headwords import (
    refuse_bare_heading,
    refuse_new_body,
    refuse_repeated_label,
)
from wikicompile.engine.edits.lists import item_replacement, refuse_described, separator_of
from wikicompile.engine.edits.remnants import (
    refuse_loose_list,
    refuse_more_than_a_sentence,
    refuse_orphans,
    refuse_wrapped,
)
from wikicompile.engine.edits.rows import column_removal, row_removal, row_replacement
from wikicompile.engine.edits.sites import Words, site_of
from wikicompile.engine.edits.writing import Change
from wikicompile.engine.find.matching import is_called
from wikicompile.engine.find.passage import Passage
from wikicompile.engine.guards.text import Licence
from wikicompile.game.rule_text import RuleText, rule_text
from wikicompile.language.wording import quoted, singular
from wikicompile.wikitext.blocks import MARKER, blocks
from wikicompile.wikitext.inline import Shown, words_of
from wikicompile.wikitext.marks import marks
from wikicompile.wikitext.splice import Splice

_PLACEHOLDER = re.compile(r"[\[(<](?:deleted|removed|nothing|blank|empty)[\])>]", re.IGNORECASE)
_BOLD = re.compile(r"'''(.+?)'''")
_BREAK = re.compile(r"\n\s*\n|\n[*#:;]|<br", re.IGNORECASE)


def replacement(found: Passage, new: Words) -> list[Change]:
    if not new.text:
        return deletion(found)
    if _PLACEHOLDER.fullmatch(new.text):
        raise new.doubt("this may be the new text, or say that the old one goes")
    is_recased = found.text[:1].isupper() and (found.quotation or "")[:1].islower()
    if is_recased and new.text[0].islower() and site_of(found.layout, found.span).opens_sentence:
        raise new.doubt("the rule has a capital there, which this may be meant to keep")
    is_whole = found.quotation is None or _is_whole_sentence(found)
    kept = {word.casefold() for word in words_of(new.text)}
    is_gone = kept.isdisjoint(_marked_words(found)) or any(marks(new.text)) or new.payload.is_block
    licence = Licence((found.quotation or found.text,), (new.text,), is_whole and is_gone)
    if any(mark.kind == "link" for mark in marks(new.text)) and len(_links(found)) == 1:
        licence = licence._replace(frees_markup=True)
    return [Change(found.rule, _replacing(found, new), licence)]


def _belies_a_link(layout: RuleText, span: Span) -> bool:
    """Whether these words of a link's label say where it leads."""
    before, old = layout.text[max(0, span.start - 300) : span.start], span.of(layout.text)
    if piped := re.search(r"\[\[([^\[\]|]*)\|[^\[\]]*\Z", before):
        return any(
            singular(word) in piped[1].casefold() for word in re.findall(r"\w{3,}", old.casefold())
        )
    is_external = re.search(r"\[https?:\S+ (?:the )?\Z", before)
    return bool(is_external) and layout.text.startswith("]", span.end)


def _links(found: Passage) -> list[str]:
    start, end = joins.balanced(found.layout, found.span, "")
    return [
        m.pair for m in found.layout.shown.marks if m.kind == "link" and start <= m.start < end
    ][::2]


def _marked_words(found: Passage) -> set[str]:
    edges = [mark for mark in marks(found.text) if mark.pair]
    runs = (
        found.text[one.end : other.start]
        for one, other in zip(edges[::2], edges[1::2], strict=False)
    )
    return {word.casefold() for run in runs for word in words_of(run)}


def _is_whole_sentence(found: Passage) -> bool:
    site = site_of(found.layout, found.span)
    return site.opens_sentence and (site.after in ("stop", "nothing") or found.text.endswith("."))


def _replacing(found: Passage, new: Words) -> Splice:
    if found.unit != "text" or "\n" in found.text:
        refuse_unmodelled(found)
    new = _with_its_bold_term(found, new)
    match found.unit:
        case "row":
            return row_replacement(found, new.text)
        case "column":
            raise Refusal("bad-table", "a column is replaced cell by cell", "Set each cell.")
        case "list" | "table":
            return _whole_one(found, new)
        case "item":
            return _item(found, new)
        case "definition":
            return _definition(found, new)
        case "paragraph":
            return _paragraph(found, new)
        case "line" if found.layout.block_at(found.span.start).kind == "item":
            return item_replacement(found, new.text)
        case "line":
            refuse_wrapped(found)
        case "sentence" if found.quotation is None:
            refuse_more_than_a_sentence(found, new.shown)
        case "text":
            refuse_new_body(found, new)
            refuse_repeated_label(found, new)
    return _words(found, new)


def _with_its_bold_term(found: Passage, new: Words) -> Words:
    start = max(found.span.start, found.layout.block_at(found.span.start).content.start)
    bold = _BOLD.match(found.layout.text, start, found.span.end - 1)
    is_entry = found.unit in ("item", "paragraph", "line", "sentence")
    if is_entry and bold and re.match(rf"{re.escape(bold[1])}(?!\w)", new.text):
        return new._replace(text=bold[0] + new.text.removeprefix(bold[1]))
    return new


def _whole_one(found: Passage, new: Words) -> Splice:
    kinds = {block.kind for block in blocks(new.text)}
    is_another_kind = ("item" if found.unit == "list" else "table") not in kinds
    if new.payload.unit in ("item", "row") or (is_another_kind and new.text[0] in "|!"):
        message = f"this may be the whole new {found.unit}, or one entry of it"
        raise Refusal("ambiguous", message, f"Give a whole {found.unit}, or name the entry.")
    if is_another_kind and new.payload.unit is None and new.kind != "sentence":
        message = f"this is not written as a {found.unit}"
        raise Refusal("ambiguous", message, "Start each item with *, or call it a paragraph.")
    return Splice(*found.span, new.text)


def _item(found: Passage, new: Words) -> Splice:
    layout = found.layout
    terms = {each.span.start for each in layout.definitions}
    labelled = [
        item.start
        for item in layout.siblings_of(found.span.start)
        if item.start in terms or item.content.of(layout.text).startswith("'''")
    ]
    new_terms = (each.term.of(new.text) for each in rule_text(new.text).definitions[:1])
    has_label = new.text.startswith("'''") or any(
        " " not in term or term in found.text for term in new_terms
    )
    if found.span.start in labelled and labelled[1:] and not (has_label or MARKER.match(new.text)):
        message = "this may replace the whole item, or only what follows its term"
        raise Refusal("ambiguous", message, "Give the term too, or say “the definition of”.")
    is_lent = new.payload.ends_clause and new.kind != "sentence" and not found.text.endswith(".")
    text = new.without_stop() if is_lent else new.text
    own = layout.block_at(found.span.start).span.of(layout.text)
    if Words(text, new.payload).is_open and not new.payload.is_block:
        text += separator_of(own) or "." * own.endswith(".")
    return item_replacement(found, text)


def _definition(found: Passage, new: Words) -> Splice:
    """The term stays, unless the new text brings it along."""
    layout = found.layout
    old = next(each for each in layout.definitions if each.span == found.span)
    if layout.blocks_in(old.body)[1:] and not new.payload.is_block:
        message = "what is listed under this definition may be replaced with it, or stay"
        raise Refusal("ambiguous", message, "Quote what is replaced.")
    term, given = old.term.of(layout.text), rule_text(new.text).definitions[:1]
    if given and is_called(given[0].term.of(new.text), term):
        is_as_marked = (
            any(marks(new.text[: given[0].body.start])) or "(" in new.text[: given[0].body.start]
        )
        if not is_as_marked:
            return Splice(*old.body, new.text[given[0].body.start :])
        is_item = layout.block_at(found.span.start).kind == "item"
        return item_replacement(found, new.text) if is_item else Splice(*found.span, new.text)
    if given or term.casefold() in new.shown.casefold()[: len(term) + 4]:
        message = f"this may replace the term {quoted(term)} too, or only what follows it"
        raise Refusal("ambiguous", message, f"Start it with “{term}:”.", new.payload.span)
    separator = separator_of(old.body.of(layout.text)) * new.is_open
    return _words(found.narrowed(Span(old.body.start, old.body.end - len(separator)), "text"), new)


def _paragraph(found: Passage, new: Words) -> Splice:
    old = found.layout.blocks_in(found.span)
    if old[0].kind == "item" and len(old) == 1:
        return item_replacement(found, new.text)
    if old[1:] and old[-1].kind == "prose" and old[-1].marker and "\n" not in new.text:
        message = "the indented line after this paragraph may be replaced with it, or stay"
        raise Refusal("ambiguous", message, "Quote what is replaced.")
    if old[-1].kind != "item" or any(block.kind == "item" for block in blocks(new.text)):
        is_open = new.is_open and not new.payload.is_block and found.text.endswith(".")
        return Splice(*found.span, new.text + "." * is_open)
    if new.text.endswith(":") and old[0].kind == "prose":
        *_, prose = takewhile(lambda block: block.kind == "prose", old)
        return Splice(found.span.start, prose.end, new.text)
    message = "the list after this paragraph may be replaced with it, or stay"
    raise Refusal("ambiguous", message, "Quote what is replaced.")


def _words(found: Passage, new: Words) -> Splice:
    layout, span = found.layout, found.span
    if found.quotation is not None and not (new.payload.is_block and _is_whole_sentence(found)):
        span, new = _narrowest(found, new)
    is_markup_named = any(marks(found.quotation or ""))
    span = joins.balanced(layout, span, "" if is_markup_named else new.text)
    if _belies_a_link(layout, span) and not any(marks(new.text)):
        raise new.doubt("the link would show these words, but lead where it did before")
    if (
        found.unit == "sentence"
        and found.quotation is None
        and len(layout.blocks_in(span)) > 1
        and not new.payload.is_block
    ):
        raise Refusal("ambiguous", "these sentences are in different paragraphs", "Replace each.")
    if found.quotation is not None and _loses_a_break(span.of(layout.text), found.quotation, new):
        raise new.doubt("the rule has a break among the old words, which may be meant to stay")
    block = layout.block_at(span.start)
    has_marker = bool(MARKER.match(new.text))
    if block.kind == "item" and span.start == block.content.start and has_marker:
        last = layout.block_at(span.end - 1)
        if words_of(layout.text[span.end : last.end]) not in ([], ["."]):
            message = "this is written as an item, but replaces only a part of one"
            raise Refusal("ambiguous", message, "Quote the whole item, or leave out the marker.")
        return item_replacement(found.narrowed(Span(block.start, last.end), "item"), new.text)
    if block.marker and span.start == block.start and not has_marker and span.end <= block.end:
        span = Span(block.content.start, span.end)
    span, text = stops.for_replacement(layout, span, new) if new.text else (span, "")
    if text and found.unit == "text" and "\n" not in text and _is_in_a_word(layout, span, new):
        return Splice(*span, text)
    return joins.inline(layout, span, text) if text else joins.excision(layout, span)


def _loses_a_break(old: str, quotation: str, new: Words) -> bool:
    return bool(_BREAK.search(old)) and not re.search(r"\n|<br", quotation + new.text)


def _is_in_a_word(layout: RuleText, span: Span, new: Words) -> bool:
    """Then the new words take the old ones' place, with no space added: “2d6+1” to “2d6-1”."""
    if (
        re.match(r"['’](?!['’s])", layout.text[span.end :])
        and not new.text.endswith("s")
        and layout.text[span.end - 1] == "s"
    ):
        raise new.doubt("the apostrophe after the old words may not suit these")
    return layout.text[span.start] in "+-" and layout.text[span.start - 1 : span.start].isalnum()


def _narrowest(found: Passage, new: Words) -> tuple[Span, Words]:
    """Without the words that old and new share at either end, so that their markup stays."""
    span = joins.balanced(found.layout, found.span, "x")
    old, given = Shown(span.of(found.layout.text)), Shown(new.text)
    if not old.marks or any(marks(found.quotation or "")) or given.marks or "\n\n" in new.text:
        return found.span, new
    most = min(len(old.words), len(given.words)) - 1
    head = next((i for i in range(most) if old.words[i] != given.words[i]), most)
    tail = next((i for i in range(most - head) if old.words[~i] != given.words[~i]), most - head)
    start, end = old.words_span(head, len(old.words) - head - tail)
    text = given.words_span(head, len(given.words) - head - tail).of(new.text)
    payload = new.payload if not tail else type(new.payload)(text, new.payload.span)
    return Span(span.start + start, span.start + end), Words(text, payload)


def deletion(found: Passage) -> list[Change]:
    licence = Licence((found.quotation or found.text,), (), frees_markup=True)
    return [Change(found.rule, splice, licence) for splice in _deleting(found)]


def _deleting(found: Passage) -> list[Splice]:
    layout = found.layout
    refuse_unmodelled(found)
    match found.unit:
        case "column":
            return column_removal(found)
        case "row":
            return [row_removal(found)]
        case "paragraph":
            refuse_loose_list(found)
        case "sentence" if found.quotation is None:
            refuse_more_than_a_sentence(found, "")
        case "text":
            refuse_bare_heading(found)
        case "line":
            refuse_wrapped(found)
            refuse_orphans(found, found.span)
    first, last = layout.block_at(found.span.start), layout.block_at(found.span.end - 1)
    if found.holds(last.content):
        refuse_described(layout, last)
    if found.unit != "text" and (first.start, last.end) == found.span:
        return [joins.removal(layout.text, found.span)]
    span = joins.balanced(layout, stops.for_deletion(layout, found.span), "")
    if "[" in joins.open_marks(layout, span.start):
        message = "these words are only a part of a link"
        raise Refusal("ambiguous", message, "Replace the whole link.")
    if layout.text.startswith(("<ref", "{{"), span.end) and layout.text[span.start] not in "<{":
        message = "the footnote after these words may go with them, or stay"
        raise Refusal("ambiguous", message, "Quote it too, or make this change by hand.")
    refuse_orphans(found, span)
    return [joins.excision(layout, span)]
