"""Cuts and joins that a reader could mend in more than one way. Each blocks."""

import re

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.edits.joins import open_marks
from wikicompile.engine.edits.sites import (
    CONJUNCTIONS,
    FINAL_STOP,
    LEADS_ON,
    UNSHOWN,
    Site,
    Words,
    as_shown,
)
from wikicompile.game.rule_text import RuleText
from wikicompile.language.numbers import NUMBER_WORDS
from wikicompile.language.sentences import ends_in_abbreviation
from wikicompile.language.wording import is_name
from wikicompile.wikitext.inline import LINE_BREAK
from wikicompile.wikitext.mask import OPAQUE

_PHRASE = re.compile(  # “Monsters in their space.”
    r"\w+ (?:in|on|of|at|with|and|or|that|who|from)\b(?!.* (?:is"
    r"|are|may|must|can|cannot|has|have) )"
)
_AFFIX = re.compile(r"s|es|ed|d|ing|ly|er|st|nd|rd|th|un|non|re|x|\(e?s\)|d\d+|\.\d+|/(?!or\b)\w.*")
_DASH = re.compile(r" ?[—–]| -(?= )")
_NO_NOUNS = LEADS_ON | set("each every more from than when then the".split())
_NO_MEMBERS = "and|or|may|must|can|cannot|shall|will|should|is|are"
_MEMBER = rf"(?: ?(?!(?:{_NO_MEMBERS})\b)(?:[^\W\d]|['’-])++){{0,2}}"
_JOINT_BEFORE = re.compile(rf"(?:[,;]|\b(?:and|or)){_MEMBER} ?\Z")
_JOINT_AFTER = re.compile(rf"{_MEMBER}(?:[,;]| (?:and|or) )")
_REST_OF_A_SERIES = re.compile(rf",?(?:(?: (?!(?:{_NO_MEMBERS})\b)[\w'-]+){{1,3}},?)*? (?:and|or) ")
# What may touch a word, and be no part of it.
_FREE_BEFORE = re.compile(
    rf"""(?:\A|[\s|!>{LINE_BREAK}{OPAQUE}—–]|^[*#:;]+)["'“‘(\[]*\Z""", re.MULTILINE
)
_FREE_AFTER = re.compile(
    rf"""[.,;:!?)\]"”]*(?:\Z|[\s|<{LINE_BREAK}{OPAQUE}—–])|['’][.,;:]|[.,;:!?]['’]"""
)
_ENTITY_BEFORE, _ENTITY_AFTER = re.compile(r"&#?\w+;\Z"), re.compile(r"&#?\w+;")


def is_glued(layout: RuleText, offset: int, *, to_left: bool) -> bool:
    """Whether the written word goes on from here, as “10” does in “$10”, “10%” and “2d6+10”."""
    start = max(0, offset - 200)
    if to_left:
        shown = layout.skeleton[start:offset].translate(UNSHOWN)
        return bool(_ENTITY_BEFORE.search(layout.text, start, offset)) or not _FREE_BEFORE.search(
            shown
        )
    shown = layout.skeleton[offset : offset + 200].translate(UNSHOWN)
    return bool(_ENTITY_AFTER.match(layout.text, offset)) or not _FREE_AFTER.match(shown)


def refuse_unclear_replacement(old: str, new: Words, site: Site, old_stop: str) -> None:
    """`old_stop` is the mark with which the old words end a sentence, if they do."""
    is_a_sentence = new.kind == "sentence" and (
        new.payload.is_block or new.payload.unit or old[0] in ",;" or old.split()[0] in CONJUNCTIONS
    )
    if is_a_sentence and not site.opens_sentence and old.islower():
        raise new.doubt("this is a whole sentence, but replaces words in the middle of one")
    is_singular = (
        re.fullmatch(r"[A-Za-z]{2,}[^\Ws][.,;]?", site.next_word)
        and site.next_word not in _NO_NOUNS
    )
    if old in ("1", "one") and is_singular and (new.text.isdecimal() or new.text in NUMBER_WORDS):
        raise new.doubt("the word after the number may be meant to become plural")
    if old.endswith(";") and new.stop is not None and site.next_word[:1].islower():
        raise new.doubt("the words after this full stop would start in lower case")
    if not new.is_open:
        return
    if old.endswith(":") and site.after == "nothing":
        raise new.doubt("the colon may go with the old words, or stay")
    if _is_long_cut(old, site) or _may_be_abbreviated(old, site):
        raise new.doubt("it is not clear how the sentence would then end")
    if old_stop and site.opens_sentence:
        if [old.split()[-1].rstrip(".")] == new.shown.split()[-1:]:
            raise new.doubt("this ends as the old sentence does, but without its full stop")
        if old_stop != ".":
            raise new.doubt(f"this may end with {old_stop} as the old one does, or not")


def _may_join_a_series(layout: RuleText, offset: int, new: Words) -> bool:
    """A word or two with no joint of their own, beside a member of one."""
    words, text = re.sub(r"^(?:an?|the) ", "", new.shown.rstrip(",")).split(), layout.skeleton
    offset -= text[offset - 1 : offset] == "."
    if (
        not (0 < len(words) < 3 or is_name(new.shown))
        or not words[0][0].isalnum()
        or LEADS_ON & {words[0], words[-1]}
    ):
        return False
    before, after = text[max(0, offset - 60) : offset], text[offset : offset + 60]
    return bool(
        _JOINT_BEFORE.search(before.translate(UNSHOWN))
        or _JOINT_AFTER.match(after.translate(UNSHOWN))
    )


def _is_long_cut(old: str, site: Site) -> bool:
    """From the midst of one sentence, to the end of something that has no plain full stop."""
    is_to_an_end = site.after == "nothing" or old[-1:] in ("!", "?")
    is_long = re.search(r"\.\s+[A-Z*#]", old) is not None
    return site.before == "word" and is_long and is_to_an_end and not old.endswith(".")


def _may_be_abbreviated(old: str, site: Site) -> bool:
    """As in “the Min. Bid”, where the capital need not start a sentence."""
    return old.endswith(".") and ends_in_abbreviation(old[:-1]) and site.next_word[:1].isupper()


def refuse_unclear_edge(
    layout: RuleText, offset: int, new: Words, site: Site, *, follows: bool, by_words: bool
) -> None:
    is_appended = follows and not by_words and site.after == "nothing"
    may_run_on = is_appended and not site.opens_sentence and new.kind != "fragment"
    is_in_a_word = by_words and is_glued(layout, offset, to_left=not follows)
    if _AFFIX.fullmatch(new.text) or is_in_a_word or may_run_on:
        raise new.doubt("this may join the words before it, or stand apart from them")
    beyond = layout.text[offset : offset + 1] if follows else layout.text[offset - 1 : offset]
    beyond = (
        '"'
        if follows and layout.text[offset : offset + 2] in ('."', ',"', ".”", ",”") and by_words
        else beyond
    )
    around = open_marks(layout, offset)
    is_at_a_style = any(
        mark.pair in around and offset == (mark.start if follows else mark.end)
        for mark in layout.shown.marks
    )
    if beyond in tuple('"“”' + "()" * site.opens_sentence) or "[" in around or is_at_a_style:
        raise new.doubt("this may go inside the mark there, or outside it")
    if new.is_open and _may_join_a_series(layout, offset, new):
        raise new.doubt("this may be a new member of the series, or extend one")
    if follows and (problem := _unclear_sequel(layout, offset, new, site, by_words)):
        raise new.doubt(problem)
    if follows and site.after == "nothing" and ends_lead_in(layout, offset):
        raise new.doubt("this may go before the colon, or after it")


def _unclear_sequel(layout: RuleText, offset: int, new: Words, site: Site, is_aimed: bool) -> str:
    if new.text.endswith(",") and new.text[0] != "," and layout.text.startswith(",", offset):
        return "this may be a new member of the series, or extend the one before it"
    rest = layout.skeleton[offset : layout.block_at(offset - 1).end].partition(". ")[0]
    is_after_a_joint = is_aimed and new.is_open and layout.text[offset - 1] in ",;"
    if is_after_a_joint and (layout.text[offset - 1] == ";" or re.search(r",|^ (?:and|or) ", rest)):
        return "this may be a new member of the series, or extend the next one"
    leads_on = not new.text[0].isalpha() or new.shown.partition(" ")[0] in CONJUNCTIONS
    is_lower_case = layout.block_at(offset - 1).span.of(layout.text)[:1].islower()
    is_unclear = {
        "fragment": is_lower_case and new.stop is not None and not leads_on,
        "either": (site.before == "stop" and is_aimed and new.is_open)
        or (site[:2] == ("word", "nothing") and (new.stop is not None or ": " in new.shown)),
        "sentence": is_aimed and site.after == "stop" and bool(_PHRASE.match(new.shown)),
    }
    return "this may go on with the words before it, or stand by itself" * is_unclear[new.kind]


def ends_a_quotation(layout: RuleText, span: Span) -> bool:
    """As “Snap!” does in “whoever shouts "Snap!" wins”, where it ends no sentence."""
    return re.match(r'[!?]["”]', layout.text[span.end - 1 : span.end + 1]) is not None


def ends_lead_in(layout: RuleText, offset: int) -> bool:
    below = layout.blocks[layout.block_index(offset - 1) + 1 :][:1]
    is_followed = any(block.marker or block.kind == "table" for block in below)
    last = as_shown(layout.skeleton[max(0, offset - 9) : offset])[-1:]
    block = layout.block_at(offset - 1)
    breaks_off = (
        last.isalpha() and offset == block.end and block.kind == "prose" and not block.marker
    )
    return is_followed and (last == ":" or (breaks_off and below[0].kind == "item"))


def refuse_loose_ends(layout: RuleText, span: Span, site: Site) -> None:
    old = as_shown(span.of(layout.skeleton))
    if FINAL_STOP.search(old) and old[-1] not in ".!?" and not site.opens_sentence:
        message = "the sentence's full stop would go with these words"
    elif (
        _is_long_cut(old, site) or _may_be_abbreviated(old, site) or ends_a_quotation(layout, span)
    ):
        message = "it is not clear how the sentence would then end"
    elif (old[:1].isalnum() and is_glued(layout, span.start, to_left=True)) or (
        old[-1:].isalnum() and is_glued(layout, span.end, to_left=False)
    ):
        message = "what touches these words may be meant to go with them"
    elif _strands_a_joint(layout, span, old):
        message = "a comma or an “and” beside these words may be meant to go with them"
    else:
        return
    raise Refusal("ambiguous", message, "Quote the marks too, or replace the sentence.")


def _strands_a_joint(layout: RuleText, span: Span, old: str) -> bool:
    before = as_shown(layout.skeleton[max(0, span.start - 60) : span.start])
    after = layout.skeleton[span.end : span.end + 200].translate(UNSHOWN)
    dashes = len(_DASH.findall(f" {old} "))
    if dashes % 2 and (_DASH.match(after) or _DASH.fullmatch(before[-1:])):
        return True  # one of a pair
    is_in_series = _REST_OF_A_SERIES.match(after) is not None
    if (before.endswith(",") and old.endswith(",")) or (old.startswith(",") and after[:1] == ","):
        return not is_in_series  # “A player may, once a day, rest”
    if (
        old.lstrip(", ").startswith(("and ", "or "))
        and re.search(r"\w, (?:\w+ ){0,2}\w+,?\Z", before)
        and after[:1] != ","
    ):
        return True  # the series would have no conjunction
    if "," in old[:1] + old[-1:] or not before:
        return False
    if (
        len(old.split()) < 3
        and after.startswith((" and ", " or "))
        and not LEADS_ON & set(old.split())
    ):
        return True
    if before.endswith((" and", " or")) and " " not in old:
        return True
    if before.endswith(","):
        return after.startswith((" and ", " or "))
    is_first = is_in_series or old.istitle() or before.split()[-1] in ("a", "an", "the")
    return after.startswith((",", ";")) and (is_first or before.endswith((")", ";")))
