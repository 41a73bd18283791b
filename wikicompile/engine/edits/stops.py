"""Full stops at a splice: each sentence is left with exactly one, at its end."""

import re
from typing import Literal, NamedTuple

from wikicompile.diagnostics import Refusal, Span
from wikicompile.game.rule_text import RuleText
from wikicompile.language.sentences import Certainty, end_at_stop
from wikicompile.proposal.syntax.places import Payload
from wikicompile.wikitext.blocks import blocks
from wikicompile.wikitext.inline import LINE_BREAK, TYPOGRAPHY, UNSEEN, blanked
from wikicompile.wikitext.mask import COMMENT, OPAQUE

_NOTHING = str.maketrans("", "", UNSEEN + COMMENT)
_FINAL_STOP = re.compile(rf"""[.!?]["'”’)\]]*+(?=[{UNSEEN}{COMMENT}{OPAQUE}\s]*\Z)""")
_NEXT_STOP = re.compile(rf"""[{UNSEEN}"”)]*+[.!?]["'”’){UNSEEN}]*+(?![.\w])""")
_REST_OF_A_SERIES = re.compile(r",(?: (?!and|or)[\w'-]+){1,3},?(?:(?: [\w'-]+){1,3},)* (?:and|or) ")
_SURE_ABBREVIATION = re.compile(r"\b(?:etc|(?:[A-Za-z]\.)+[A-Za-z])\.\Z")
_SUFFIXES = frozenset("s es ed d ing ly er".split())
_OPENERS = frozenset("If When Whenever They It This These There Each Every No Any Nobody".split())
_PHRASE = re.compile(  # “Monsters in their space.”
    r"\w+ (?:in|on|of|at|with|and|or|that|who|from)\b(?!.* (?:is"
    r"|are|may|must|can|cannot|has|have) )"
)
_CONJUNCTIONS = frozenset("and or but nor plus except unless".split())


class Site(NamedTuple):
    """What stands on either side of a span, within its line of sense."""

    before: Literal["nothing", "stop", "mark", "word"]
    after: Literal["nothing", "stop", "mark", "word"]
    next_word: str

    @property
    def opens_sentence(self) -> bool:
        return self.before in ("nothing", "stop")


def site_of(layout: RuleText, span: Span) -> Site:
    start, end = (
        layout.block_at(span.start).content.start,
        layout.block_at(max(span.start, span.end - 1)).end,
    )
    if table := layout.table_at(span.start):
        cells = (cell for row in table.rows for cell in row.cells)
        start, end = next(((c.start, c.end) for c in cells if c.start <= span.start <= c.end), span)
    left = _shown(layout.skeleton[start : span.start].rpartition(LINE_BREAK)[2])
    right = _shown(layout.skeleton[span.end : end].partition(LINE_BREAK)[0])
    before: Literal["nothing", "stop", "mark", "word"] = "word"
    left = re.sub(r"""(?:^|\s)["(]+\Z""", "", left)
    if not left or left[-1] in ",;:":
        before = "mark" if left else "nothing"
    elif (stop := _FINAL_STOP.search(left)) and _ends_sentence(left, stop.start()):
        before = "stop"
    if not right or _NEXT_STOP.match(right):
        return Site(before, "stop" if right else "nothing", "")
    return Site(before, "mark" if right[0] in ",;:)" else "word", right.split()[0])


def _shown(skeleton: str) -> str:
    return skeleton.translate(_NOTHING).translate(TYPOGRAPHY).strip()


def _ends_sentence(text: str, stop: int) -> bool:
    return text[stop] != "." or end_at_stop(text[:stop], " A") >= Certainty.LIKELY


def _ends_before(text: str, stop: int, site: Site) -> bool:
    """Some players start no sentence with a capital."""
    if not site.next_word[:1].islower():
        return _ends_sentence(text, stop)
    return text[stop:] == "." and end_at_stop(text[:stop], " a") > Certainty.NONE


class Words(NamedTuple):
    """New text, and what it is."""

    text: str
    payload: Payload

    @property
    def shown(self) -> str:
        return _shown(blanked(self.text).replace(LINE_BREAK, " "))

    @property
    def stop(self) -> int | None:
        """Where its last full stop is, if it ends with one that is no abbreviation's."""
        found = _FINAL_STOP.search(blanked(self.text))
        return found.start() if found and _ends_sentence(self.text, found.start()) else None

    @property
    def kind(self) -> Literal["sentence", "fragment", "either"]:
        words = self.shown.lstrip('"(').split() or [""]
        if self.payload.unit in ("sentence", "paragraph") and words[0][:1].isalnum():
            return "sentence"
        if not (words[0][:1].isupper() or words[0][:1].isdigit()):
            return "fragment"
        is_prose = words[0][0].isupper() and any(word[0].islower() for word in words)
        is_clause = words[0] in _OPENERS and len(words) > 3 and self.is_open
        return "sentence" if is_prose and (self.stop is not None or is_clause) else "either"

    @property
    def is_open(self) -> bool:
        """Whether it breaks off with no mark, and not at a word that leads on."""
        last = (self.shown.split() or [","])[-1]
        return last[-1] not in ".!?,;:-—(" and self.stop is None and last not in _CONJUNCTIONS

    def without_lent_stop(self) -> str:
        """Where no sentence ends, the stop is the proposal's own, or else an abbreviation's."""
        if _SURE_ABBREVIATION.search(self.text):
            return self.text
        if self.stop is not None and not end_at_stop(self.text[: self.stop], " a"):
            raise self.doubt("this full stop may be the proposal's, or an abbreviation's")
        return self.without_stop()

    def without_stop(self) -> str:
        stop = self.stop
        return self.text if stop is None else self.text[:stop] + self.text[stop + 1 :]

    def doubt(self, message: str) -> Refusal:
        payload = self.payload
        near = (f"“{payload.text[:-1]}”{payload.text[-1]}",) * (
            payload.text[-1:] in tuple(".,") and not payload.is_block
        )
        hint = "Quote the whole sentence, and give its whole new wording."
        return Refusal("ambiguous", message, hint, payload.span, near)


def for_replacement(layout: RuleText, span: Span, new: Words) -> tuple[Span, str]:
    site, old = site_of(layout, span), _shown(span.of(layout.skeleton))
    stop = _FINAL_STOP.search(old)
    had_stop = stop and _ends_before(old, stop.start(), site)
    if any(block.kind in ("item", "table") for block in blocks(new.text)[-1:]):
        return span, new.text
    if new.payload.is_block and new.kind == "sentence" and site.before == "word" and old.islower():
        raise new.doubt("this is a whole sentence, but replaces words in the middle of one")
    if stop and had_stop:
        is_respelt = site.opens_sentence and [old.split()[-1].rstrip(".")] == new.shown.split()[-1:]
        if is_respelt and new.is_open:
            raise new.doubt("this ends as the old sentence does, but without its full stop")
        if site.opens_sentence and new.is_open and old[stop.start()] != ".":
            raise new.doubt(f"this may end with {old[stop.start()]} as the old one does, or not")
        return span, new.text + old[stop.start()] * new.is_open
    if new.text[-1] in ":;%" and layout.text.startswith(new.text[-1], span.end):
        return span, new.text[:-1]
    if new.stop is None:
        return span, new.text if old.endswith(",") else _without_lent_comma(new, site)
    if site.after == "stop":
        old_stop = layout.text[span.end]
        is_closed = old_stop == "." and not new.text.endswith(".")
        if is_closed or (old_stop == "?" and site.opens_sentence):
            return Span(span.start, span.end + 1), new.text
        return span, new.without_stop()
    if site.after == "nothing":
        is_lent = new.payload.ends_clause and new.kind != "sentence" and old[-1:] not in ",;:"
        return span, new.without_lent_stop() if is_lent else new.text
    if old[-1:] in ",;:" and site.next_word[:1].isupper():
        return span, new.text
    return span, _in_mid_sentence(new)


def _without_lent_comma(new: Words, site: Site) -> str:
    """In “replace "4" with "5," and …”, the comma may be the proposal's."""
    if not (new.payload.ends_clause and new.text.endswith(",") and new.text[0] != ","):
        return new.text
    if site.after == "word":
        raise new.doubt("this comma may be the proposal's, or be meant for the rule")
    return new.text[:-1]


def _in_mid_sentence(new: Words) -> str:
    """The sentence goes on, so a stop at the end of the new words is the proposal's own."""
    if new.stop is None or _SURE_ABBREVIATION.search(new.text):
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
        stop = _NEXT_STOP.match(layout.skeleton, offset)
        if stop is None or new.kind == "fragment":
            raise new.doubt("this has several paragraphs or items, but would stand in a sentence")
        return stop.end(), new.text
    if is_several or not any(map(str.isalnum, new.text)):
        return offset, new.text
    _refuse_unclear_edge(layout, offset, new, site, follows=follows, by_words=by_words)
    is_after_stop = follows and site.before == "stop"
    if is_after_stop and (clause := _before_the_stop(layout, offset, new, by_words)):
        return clause
    if site.opens_sentence:
        return offset, _as_sentence(new, site, leads_in=not follows and by_words)
    match site.after, new.kind:
        case "stop", "sentence":
            stop = _NEXT_STOP.match(layout.skeleton, offset)
            assert stop is not None
            return stop.end(), new.text + "." * new.is_open
        case "stop", "either" if new.stop is not None:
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


def _refuse_unclear_edge(
    layout: RuleText, offset: int, new: Words, site: Site, *, follows: bool, by_words: bool
) -> None:
    is_appended = follows and not by_words and site.after == "nothing"
    may_run_on = is_appended and not site.opens_sentence and new.kind != "fragment"
    is_command = re.match(r"/(?!or\b)\w", new.text) is not None
    if new.text in _SUFFIXES or is_command or may_run_on:
        raise new.doubt("this may join the words before it, or stand apart from them")
    beyond = layout.text[offset : offset + 1] if follows else layout.text[offset - 1 : offset]
    if beyond in tuple('"“”' + ")" * (site.before == "stop")):
        raise new.doubt("this may go inside the mark there, or outside it")
    if follows and (problem := _unclear_sequel(layout, offset, new, site, by_words)):
        raise new.doubt(problem)
    if follows and site.after == "nothing" and ends_lead_in(layout, offset):
        raise new.doubt("this may go before the colon, or after it")


def _unclear_sequel(layout: RuleText, offset: int, new: Words, site: Site, is_aimed: bool) -> str:
    if new.text.endswith(",") and new.text[0] != "," and layout.text.startswith(",", offset):
        return "this may be a new member of the series, or extend the one before it"
    leads_on = not new.text[0].isalpha() or new.shown.partition(" ")[0] in _CONJUNCTIONS
    is_lower_case = layout.block_at(offset - 1).span.of(layout.text)[:1].islower()
    is_unclear = {
        "fragment": is_lower_case and new.stop is not None and not leads_on,
        "either": (site.before == "stop" and is_aimed and new.is_open)
        or (site[:2] == ("word", "nothing") and (new.stop is not None or ": " in new.shown)),
        "sentence": is_aimed and site.after == "stop" and bool(_PHRASE.match(new.shown)),
    }
    return "this may go on with the words before it, or stand by itself" * is_unclear[new.kind]


def ends_lead_in(layout: RuleText, offset: int) -> bool:
    below = layout.blocks[layout.block_index(offset - 1) + 1 :][:1]
    is_followed = any(block.marker or block.kind == "table" for block in below)
    return is_followed and _shown(layout.skeleton[:offset][-9:]).endswith(":")


def _before_the_stop(
    layout: RuleText, offset: int, new: Words, is_aimed: bool
) -> tuple[int, str] | None:
    """A clause that is added to a finished sentence goes inside it."""
    if new.kind != "fragment" or (new.text[0] == "(" and new.stop is not None):
        return None
    is_clause = is_aimed or new.text[0] in ",;:(" or new.shown.partition(" ")[0] in _CONJUNCTIONS
    if is_clause and _SURE_ABBREVIATION.search(layout.text, max(0, offset - 12), offset):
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
    is_prose = new.text[:1].isupper() and any(word.islower() for word in new.shown.split()[1:])
    if new.kind == "sentence" or (is_prose and site.before == "stop" and not leads_in):
        return f"{new.text}."
    raise new.doubt("this has no full stop, so it may be a sentence or a part of one")


def for_deletion(layout: RuleText, span: Span) -> Span:
    site, old = site_of(layout, span), span.of(layout.text)
    _refuse_loose_ends(layout, span, site)
    if site.opens_sentence and site.after == "stop" and layout.text[span.end] in ".!?":
        return Span(span.start, span.end + 1)
    runs_on = old[-1] not in ".!?" and (site.after == "mark" or site.next_word[:1].islower())
    if site.opens_sentence and old[:1].isupper() and runs_on:
        message = "the rest of that sentence would be left without its beginning"
        raise Refusal("ambiguous", message, "Replace its first words with the new ones.")
    ends_sentence = old[-1] in ".!?" and len(old) > 1 and _ends_before(old, len(old) - 1, site)
    keeps_stop = ends_sentence and not site.opens_sentence
    is_whole = old[0].isupper() and layout.text[: span.start].rstrip().endswith(":")
    if keeps_stop and not is_whole:
        span, site = Span(span.start, span.end - 1), site._replace(after="stop")
    before = layout.text[: span.start].rstrip()
    if site.after == "stop" and before.endswith((",", ";")):
        return Span(len(before) - 1, span.end)
    return span


def _refuse_loose_ends(layout: RuleText, span: Span, site: Site) -> None:
    old, before = _shown(span.of(layout.skeleton)), layout.text[: span.start].rstrip()
    if _FINAL_STOP.search(old) and old[-1] not in ".!?" and not site.opens_sentence:
        message = "the sentence's full stop would go with these words"
    elif old.endswith(",") and site.after == "word" and before.endswith((" may,", " must,")):
        message = "the comma before these words may be meant to go with them"
    elif (
        site.before == "word"
        and old[0].isalnum()
        and (
            _REST_OF_A_SERIES.match(layout.text, span.end)
            or (layout.text.startswith(",", span.end) and before.split()[-1] in ("a", "an", "the"))
        )
    ):
        message = "the comma after these words may be meant to go with them"
    else:
        return
    raise Refusal("ambiguous", message, "Quote the marks too, or replace the sentence.")
