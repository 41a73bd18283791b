"""Full stops at a splice: each sentence is left with exactly one, at its end."""

import re

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits import seams
from wikicompile.engine.edits.sites import (
    CONJUNCTIONS,
    FINAL_STOP,
    LEADS_ON,
    NEXT_STOP,
    SURE_ABBREVIATION,
    Site,
    Words,
    as_shown,
    ends_before,
    site_of,
)
from wikicompile.game.rule_text import RuleText
from wikicompile.language.numbers import NUMBER_WORDS
from wikicompile.wikitext.blocks import MARKER, blocks
from wikicompile.wikitext.mask import OPAQUE

_FIGURE = re.compile(r"[-+−$£€×]?\d[\d.,]*%?")
_SIGNS = frozenset("+-−$£€×")


def for_replacement(layout: RuleText, span: Span, new: Words) -> tuple[Span, str]:
    site, old = site_of(layout, span), as_shown(span.of(layout.skeleton))
    old = old if old.strip(OPAQUE) else span.of(layout.text)  # words inside a template
    _refuse_half_a_number(layout, span, old, new)
    _refuse_unclear_ends(layout, span, old, new)
    span = _with_its_sign(layout, span, new)
    stop = FINAL_STOP.search(old)
    had_stop = stop and ends_before(old, stop.start(), site)
    if site.before == "word" and MARKER.match(new.text):
        raise new.doubt("this is written as an item, but replaces words in a sentence")
    if any(block.kind in ("item", "table") for block in blocks(new.text)[-1:]):
        return span, new.text
    seams.refuse_unclear_replacement(old, new, site, old[stop.start()] if stop and had_stop else "")
    if stop and had_stop:
        return span, new.text + old[stop.start()] * new.is_open
    if new.text[-1] in ":;%" and layout.text.startswith(new.text[-1], span.end):
        return span, new.text[:-1]
    if new.stop is None:
        return span, new.text if old.endswith(",") else _without_lent_comma(new, site)
    if site.after == "stop":
        old_stop = layout.text[span.end]
        is_closed = old_stop == "." and not new.text.endswith(".")
        if old_stop in '"”)' and new.text[-1] in "!?":
            return span, new.text
        if is_closed or (old_stop == "?" and site.opens_sentence):
            return Span(span.start, span.end + 1), new.text
        return span, new.without_stop()
    if site.after == "nothing":
        is_lent = new.payload.ends_clause and new.kind != "sentence" and old[-1:] not in ",;:"
        return span, new.without_lent_stop() if is_lent else new.text
    if old[-1:] in ",;:" and site.next_word[:1].isupper():
        return span, new.text
    return span, _in_mid_sentence(new)


def _refuse_half_a_number(layout: RuleText, span: Span, old: str, new: Words) -> None:
    """As the “10” of “10%” is, and the “two” of “two (2)”."""
    sides = ((span.start, True), (span.end, False))
    is_glued = old.isdecimal() and any(
        seams.is_glued(layout, at, to_left=side) for at, side in sides
    )
    word = re.search(r"(\w+) \(\Z", layout.text[max(0, span.start - 20) : span.start])
    is_spelt = (old.isdecimal() and word and word[1].lower() in NUMBER_WORDS) or (
        old.lower() in NUMBER_WORDS and re.match(r" \(\d+\)", layout.text[span.end :])
    )
    if is_spelt or (is_glued and not _FIGURE.fullmatch(new.without_stop())):
        raise new.doubt("what stands beside the old number may go with it, or stay")


def _refuse_unclear_ends(layout: RuleText, span: Span, old: str, new: Words) -> None:
    if re.search(
        r"(?i)\b(?:non|un|ex|anti|semi)-\Z", layout.text[max(0, span.start - 6) : span.start]
    ):
        raise new.doubt("the old words begin inside a hyphenated word")
    if new.is_open and seams.ends_a_quotation(layout, span):
        raise new.doubt(f"this may end with {old[-1]} as the old words do, or not")


def _with_its_sign(layout: RuleText, span: Span, new: Words) -> Span:
    """A number that brings its own sign or currency takes the old one's place."""
    sign = layout.text[span.start - 1 : span.start]
    if sign not in _SIGNS or new.text[0] not in _SIGNS or not layout.text[span.start].isdigit():
        return span
    if sign != new.text[0]:
        raise new.doubt(f"the {sign} before the old number may go with it, or stay")
    return Span(span.start - 1, span.end)


def _without_lent_comma(new: Words, site: Site) -> str:
    """In “replace "4" with "5," and …”, the comma may be the proposal's."""
    if not (new.payload.ends_clause and new.text.endswith(",") and new.text[0] != ","):
        return new.text
    if site.after == "word":
        raise new.doubt("this comma may be the proposal's, or be meant for the rule")
    return new.text[:-1]


def _in_mid_sentence(new: Words) -> str:
    """The sentence goes on, so a stop at the end of the new words is the proposal's own."""
    if new.stop is None or SURE_ABBREVIATION.search(new.text):
        return new.text
    if new.payload.ends_clause and new.text[1:].endswith(".") and new.payload.unit != "sentence":
        return new.without_lent_stop()
    raise new.doubt("this ends with a full stop, but the rule's sentence goes on after it")


def for_insertion(
    layout: RuleText, offset: int, new: Words, *, follows: bool, by_words: bool
) -> tuple[int, str]:
    """With `follows`, the text goes with what is before it. `by_words`: that was quoted."""
    site = site_of(layout, Span(offset, offset))
    is_several = len(blocks(new.text)) > 1
    if is_several and not site.opens_sentence and site.after != "nothing":
        stop = NEXT_STOP.match(layout.skeleton, offset)
        if stop is None or new.kind == "fragment":
            raise new.doubt("this has several paragraphs or items, but would stand in a sentence")
        return stop.end(), new.text
    if is_several and site.before != "word":
        return offset, new.text
    if not any(map(str.isalnum, new.text)):
        if new.text not in (*",;:.",):
            raise new.doubt("it is not clear how this mark is to be spaced")
        return offset, new.text
    seams.refuse_unclear_edge(layout, offset, new, site, follows=follows, by_words=by_words)
    is_after_stop = follows and site.before == "stop"
    if is_after_stop and (clause := _before_the_stop(layout, offset, new, by_words)):
        return clause
    if site.opens_sentence or (site.before == "mark" and not follows):
        _refuse_stale_capital(layout, new, site)
    if site.opens_sentence:
        return offset, _as_sentence(new, site, leads_in=not follows and by_words)
    return _within_a_sentence(layout, offset, new, site)


def _within_a_sentence(layout: RuleText, offset: int, new: Words, site: Site) -> tuple[int, str]:
    match site.after, new.kind:
        case "stop", "sentence":
            stop = NEXT_STOP.match(layout.skeleton, offset)
            assert stop is not None
            return stop.end(), new.text + "." * new.is_open
        case "stop", "either" if new.stop is not None or new.is_like_a_clause:
            raise new.doubt("this may be the end of that sentence, or a sentence of its own")
        case "stop", _:
            return offset, new.without_stop()
        case "nothing", "sentence" if site.before == "word":
            raise new.doubt(
                "the words before this have no full stop, so the two would run together"
            )
        case "nothing", _:
            return offset, new.text
        case _, "sentence":
            raise new.doubt("this is a sentence, but would stand in the middle of another")
    return offset, _in_mid_sentence(new) if new.stop is not None else _without_lent_comma(new, site)


def _refuse_stale_capital(layout: RuleText, new: Words, site: Site) -> None:
    """Before “Polls last a day”, an opening would leave a capital in mid sentence."""
    word = site.next_word.strip('"(,.:')
    is_opening = new.stop is None and new.kind != "sentence" and not new.text.endswith(":")
    if (
        is_opening
        and word[:1].isupper()
        and not word[1:].isupper()
        and not re.search(rf"[a-z,] ['\[]*{re.escape(word)}\b", layout.text)
    ):
        raise new.doubt(f"“{word}” may keep its capital after this, or lose it")


def _before_the_stop(
    layout: RuleText, offset: int, new: Words, is_aimed: bool
) -> tuple[int, str] | None:
    """A clause that is added to a finished sentence goes inside it."""
    if new.kind != "fragment" or (
        new.text[0] == "(" and new.stop is not None and new.text[-1] == ")"
    ):
        return None
    first_word = new.shown.partition(" ")[0]
    is_clause = new.text[0] in ",;:(" or first_word in CONJUNCTIONS
    is_clause |= is_aimed and (
        first_word in LEADS_ON
        or (
            new.stop is None
            and new.text[0].islower()
            and layout.block_at(offset - 1).span.of(layout.text)[:1].isupper()
        )
    )
    if is_clause and SURE_ABBREVIATION.search(layout.text, max(0, offset - 12), offset):
        return offset, new.text + "." * new.is_open
    if is_clause and layout.text[offset - 1] in ".!?":
        return offset - 1, new.without_stop()
    if is_clause or new.stop is None or new.text[0].islower():
        raise new.doubt("these words may go before the full stop, or after it")
    return None


def _as_sentence(new: Words, site: Site, *, leads_in: bool) -> str:
    if leads_in and new.kind != "sentence":
        if new.stop is not None and new.kind == "either":
            raise new.doubt("this may be the start of that sentence, or a sentence of its own")
        return _in_mid_sentence(new)
    if new.text.endswith(",") and new.payload.ends_clause and site.after == "nothing":
        raise new.doubt("this comma may be the proposal's, or be meant for the rule")
    if not new.is_open or (site.before == "nothing" and site.after == "nothing"):
        return new.text
    if re.search(r"[.!?] \W+\Z", new.text):
        return new.text  # an emoji after its stop
    is_prose = new.text[:1].isupper() and any(word.islower() for word in new.shown.split()[1:])
    if new.kind == "sentence" or (is_prose and site.before == "stop" and not leads_in):
        return f"{new.text}."
    raise new.doubt("this has no full stop, so it may be a sentence or a part of one")


def for_deletion(layout: RuleText, span: Span) -> Span:
    site, old = site_of(layout, span), span.of(layout.text)
    seams.refuse_loose_ends(layout, span, site)
    if site.opens_sentence and site.after == "stop" and layout.text[span.end] in ".!?":
        return Span(span.start, span.end + 1)
    runs_on = old[-1] not in ".!?" and (site.after == "mark" or site.next_word[:1].islower())
    if site.opens_sentence and old[:1].isupper() and runs_on:
        message = "the rest of that sentence would be left without its beginning"
        raise Refusal("ambiguous", message, "Replace its first words with the new ones.")
    ends_sentence = old[-1] in ".!?" and len(old) > 1 and ends_before(old, len(old) - 1, site)
    keeps_stop = ends_sentence and not site.opens_sentence
    is_whole = old[0].isupper() and layout.text[: span.start].rstrip().endswith(":")
    if keeps_stop and not is_whole:
        span, site = Span(span.start, span.end - 1), site._replace(after="stop")
    before = layout.skeleton[: span.start].rstrip()
    is_last = site.after == "stop" or (site.after == "nothing" and before.endswith(","))
    if is_last and before.endswith((",", ";")):
        return Span(len(before) - 1, span.end)
    return span
