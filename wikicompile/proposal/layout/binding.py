"""Whether words that are marked as a remark may be meant to bind all the same.

A remark's shape can show that, and so can the grammar. The rest is a matter of wording, which no
list could cover, so each sentence is weighed.
"""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from wikicompile.diagnostics import Span
from wikicompile.language.sentences import sentences
from wikicompile.proposal.layout.elisions import is_elision
from wikicompile.proposal.layout.scales import Scale
from wikicompile.proposal.verbs import IMPERATIVES
from wikicompile.wikitext.inline import plain

# An idea is in brackets, a comment or a Todo. An aside is in italics or small print. A rider is in
# parentheses or after “Note:”, where players put what they left out of an instruction.
Marking = Literal["idea", "prose", "aside", "rider"]

BINDING = Scale("remarks")
# Log odds. Below even, since a remark that is missed costs more than a ruling.
_DOUBT = -1.3
# So few words are mostly a stamp, such as “Lapsed”, and must be plainly talk to pass.
_STAMP, _DOUBT_OF_A_STAMP = 3, -2.0
# Longer brackets hold an argument, which touches on more things the longer it is.
_ESSAY = 12  # words
_DOUBT_OF_AN_ESSAY, _PER_WORD = 1.5, 0.05
_GONE = (
    r"(?:withdrawn|retracted|cancell?ed|superseded|abandoned|void(?:ed)?|rejected|failed|pulled"
    r"|obsolete|scrapped|on hold|postponed|vetoed|rescinded|defeated|denied|expired|dropped|tabled"
    r"|(?:did not|didn't|not) (?:pass|enacted|adopted|ready"
    r"|final)\w*|a joke|a draft|killed|self-?kill\w*)"
)
_ON_ITSELF = re.compile(
    r"\b(?:i|we)\S*(?: \w+)? (?:withdr[ae]w|retract|cancel|pull|veto|scrap|take (?:\w+ )?back)"
    r"|\b(?:do not|don't|never) (?:\w+ )?(?:enact|apply|implement|process|vote)\b"
    r"|\b(?:never ?mind|(?:scratch|ignore|disregard) (?:that|this|the above))\b"
    r"|\b(?:this|it|the (?:\w+ )?(?:change|rise|repeal|proposal|amendment))\b.{0,30}"
    r"\b(?:if\b.{0,40}\bfails|unless\b.{0,40}\bpasses|withdrawn|retracted|void)\b"
    r"|\b(?:until|till|before) (?:next )?(?:\w+day|week|phase)\b"
    r"|\bonly\b.{0,30}\b(?:if|when|once|after)\b.{0,60}\b(?:pass(?:es)?|fails|enacted|agrees)\b"
    r"|\bthis (?:\w+ ){0,2}(?:ha(?:s|ve) no effect|do(?:es)? nothing)\b"
    rf"|(?:^|[.!] )(?:{_GONE}|timed out|(?:only )?if [^.]{{0,40}}\b(?:not pass|fails))\b"
    r"|\b(?:make that (?:\w+ ){1,3}(?:rather|not|instead)"
    r"|i meant \d|skip this"
    r"|(?:should|must|can) wait|hold off"
    r"|talked me out)\b|\bi (?:only want|would like) (?:this|it) (?:if|to)\b"
    r"|\bthis \w+s (?:\w+ ){1,2}(?:once|when|after) the current\b"
    r"|\b(?:conditional|contingent) (?:up)?on\b|\b(?:takes? effect|kicks? in) (?:on|at|in|after)\b",
    re.IGNORECASE,
)

_STATUS = rf"(?:{_GONE}|draft|wip|proto|ignore|old|lost)"
_WITHDRAWING_TITLE = (
    rf"(?:^|[:–—-]\s*){_STATUS}(?: proposal)?\s*(?:$|[:–—-])|[\[(]\s*{_STATUS}\b"
    rf"|[-–—] {_GONE} by\b|\b{_GONE} proposal\b|\bproposal (?:#?\d+ )?{_GONE}\b"
    rf"|\b{_STATUS},? \(?\d+ ?[-–/:] ?\d|\b(?=(?-i:[A-Z]{{3}})){_STATUS}\b"
    r"|\b(?:withdrawn|retracted|do not (?:enact|apply))\b"
    r"|\bif\b.{0,80}\b(?:passes|fails|agrees?)\b"
)
_STATUS_TAG = rf"(?i)(?:\[\[category:|\{{\{{)[^\]}}]*\b{_STATUS}\b"
_VERBS = "|".join(sorted(IMPERATIVES))
_HEADS_SOMETHING = re.compile(r":\s*\Z|\A\W*(?:edit|update|addendum)\W*:", re.IGNORECASE)
_HOLDS_A_PAYLOAD = re.compile(
    r"\n(?:>|<blockquote|```|\W*new (?:sub)?rule\b|\W*(?:amendment|proposal|change|action)s?\W*:)",
    re.IGNORECASE,
)
_AFRESH = re.compile(
    rf"\n\s*\n|\n(?=[ \t]*(?:[-*#:']|\(?\d+[.)])|(?:{_VERBS}) [\"'A-Z]"
    rf"|(?<=[.!]\n)[A-Z]|(?=[A-Z])(?i:{_VERBS}|in|if|for"
    r"|spaces?|the (?:rule|successor|type)s?)\b)"
)
_ALTERNATIVE = re.compile(
    r"\W*(?:(?:or|either|else|otherwise|alternatively|failing that)\b"
    r"|(?:option|alternative|variant|version|choice|plan)\s+#?\w{1,3}\s*(?:[:.)-]|$))",
    re.IGNORECASE,
)
_ORDER = re.compile(rf"(?i)(?:(?:and|also|then|please),? )*(?:{_VERBS}) (?!me\b|us\b|no mistake)")
_CLOCK = r"\d:\d\d"  # in the line that heads a Discord message


def may_bind(remark: str, marking: Marking, is_read: Callable[[str], bool]) -> bool:
    """`is_read` asks the grammar whether a sentence is an instruction."""
    if _heads_something(remark, marking) or _ALTERNATIVE.match(remark):
        return True
    if is_elision(remark) or re.search(_STATUS_TAG, remark):
        return True
    length = len(remark.split())
    is_essay = marking == "idea" and length > _ESSAY
    if is_essay and _ON_ITSELF.search(" ".join(remark.split())):
        return True
    doubt = _DOUBT_OF_AN_ESSAY + _PER_WORD * length if is_essay else _DOUBT
    doubt = _DOUBT_OF_A_STAMP if length <= _STAMP else doubt
    return any(
        (marking != "idea" and _ORDER.match(shown(each)) is not None)
        or (marking != "idea" if is_read(each) else BINDING.weigh(shown(each), marking) > doubt)
        for each in sentences_of(remark)
    )


def _heads_something(remark: str, marking: Marking) -> bool:
    match marking:
        case "idea":
            return remark.rstrip().endswith(":") and not re.search(_CLOCK, remark)
        case "prose":
            return _HOLDS_A_PAYLOAD.search(remark) is not None
    return _HEADS_SOMETHING.search(remark) is not None


def is_withdrawing_title(title: str) -> bool:
    asides = re.findall(r"[\[(]([^()\[\]]+)", title)
    is_qualified = any(BINDING.weigh(each, "idea") > _DOUBT for each in asides)
    return is_qualified or re.search(_WITHDRAWING_TITLE, title, re.IGNORECASE) is not None


def shown(sentence: str) -> str:
    return plain(sentence.replace("'''", '"')).lstrip("*#:- ")


def sentences_of(remark: str) -> Iterator[str]:
    """A link's label invites the reader, so only what is outside it can give an order."""
    text = re.sub(r"\[?https?://[^\s\]]*(?:[^\[\]\n]*\])?|~{3,}", "", remark)
    for paragraph in _AFRESH.split(text):
        for span in sentences(paragraph, Span(0, len(paragraph))):
            yield span.of(paragraph)
