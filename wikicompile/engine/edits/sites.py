"""The two sides of a splice: the new words, and what stands around their place."""

import re
from typing import Literal, NamedTuple

from wikicompile.diagnostics import Refusal, Span
from wikicompile.game.rule_text import RuleText
from wikicompile.language.sentences import Certainty, end_at_stop, ends_in_abbreviation
from wikicompile.proposal.syntax.places import Payload
from wikicompile.wikitext.inline import LINE_BREAK, TYPOGRAPHY, UNSEEN, blanked
from wikicompile.wikitext.mask import COMMENT, OPAQUE

UNSHOWN = str.maketrans("", "", UNSEEN + COMMENT)
FINAL_STOP = re.compile(rf"""[.!?]["'”’)\]]*+(?=[{UNSEEN}{COMMENT}{OPAQUE}\s]*\Z)""")
NEXT_STOP = re.compile(rf"""[{UNSEEN}"”)]*+[.!?]["'”’){UNSEEN}]*+(?![.\w])""")
SURE_ABBREVIATION = re.compile(r"\b(?:etc|(?:[A-Za-z]\.)+[A-Za-z])\.\Z")
_OPENERS = frozenset("If When Whenever They It This These There Each Every No Any Nobody".split())
_IN_NAMES = frozenset("of the and or a an in on for to with".split())
CONJUNCTIONS = frozenset("and or but nor plus except unless".split())
LEADS_ON = CONJUNCTIONS | set("with without of for to in on at per if".split())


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
    left = as_shown(layout.skeleton[start : span.start].rpartition(LINE_BREAK)[2])
    right = as_shown(layout.skeleton[span.end : end].partition(LINE_BREAK)[0])
    before: Literal["nothing", "stop", "mark", "word"] = "word"
    left = re.sub(r"""(?:^|\s)["(]+\Z""", "", left)
    if not left or left[-1] in ",;:":
        before = "mark" if left else "nothing"
    elif (stop := FINAL_STOP.search(left)) and _ends_sentence(left, stop.start()):
        before = "stop"
    if not right or NEXT_STOP.match(right):
        return Site(before, "stop" if right else "nothing", "")
    return Site(before, "mark" if right[0] in ",;:)" else "word", right.split()[0])


def as_shown(skeleton: str) -> str:
    return skeleton.translate(UNSHOWN).translate(TYPOGRAPHY).strip()


def _ends_sentence(text: str, stop: int) -> bool:
    return text[stop] != "." or end_at_stop(text[:stop], " A") >= Certainty.LIKELY


def ends_before(text: str, stop: int, site: Site) -> bool:
    """Some players start no sentence with a capital."""
    if not site.next_word[:1].islower():
        return _ends_sentence(text, stop)
    return text[stop:] == "." and not ends_in_abbreviation(text[:stop])


class Words(NamedTuple):
    """New text, and what it is."""

    text: str
    payload: Payload

    @property
    def shown(self) -> str:
        return as_shown(blanked(self.text).replace(LINE_BREAK, " "))

    @property
    def stop(self) -> int | None:
        """Where its last full stop is, if it ends with one that is no abbreviation's."""
        found = FINAL_STOP.search(blanked(self.text))
        return found.start() if found and _ends_sentence(self.text, found.start()) else None

    @property
    def kind(self) -> Literal["sentence", "fragment", "either"]:
        words = self.shown.lstrip('"(').split() or [""]
        if self.payload.unit in ("sentence", "paragraph") and not self.text.startswith(
            (*",;:", "(")
        ):
            return "sentence"
        if not (words[0][:1].isupper() or words[0][:1].isdigit()):
            leads_on = re.match(r"[a-z]+\b|[-—–,;:(.!?]", self.text) or self.stop is None
            return "fragment" if leads_on or len(words) < 3 else "either"
        is_prose = words[0][0].isupper() and any(word[0].islower() for word in words)
        is_clause = words[0] in _OPENERS and len(words) > 3 and self.is_open
        return "sentence" if is_prose and (self.stop is not None or is_clause) else "either"

    @property
    def is_like_a_clause(self) -> bool:
        """As “Guests pay 3 Coins” is, and a name such as “Bank of Nomic” is not."""
        first, *rest = self.shown.split() or [""]
        return first.istitle() and any(w.islower() and w not in _IN_NAMES for w in rest)

    @property
    def is_open(self) -> bool:
        """Whether it breaks off with no mark, and not at a word that leads on."""
        last = (self.shown.split() or [","])[-1]
        return last[-1] not in ".!?,;:-—(" and self.stop is None and last not in CONJUNCTIONS

    def without_lent_stop(self) -> str:
        """Where no sentence ends, the stop is the proposal's own, or else an abbreviation's."""
        if SURE_ABBREVIATION.search(self.text):
            return self.text
        if self.stop is not None and ends_in_abbreviation(self.text[: self.stop]):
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
