"""Whether words that are marked as a remark may be meant to bind all the same.

The tests go by a sentence's shape, so that a verb or a condition need not be on any list: a
clause that stands alone is a condition on the proposal, and an unknown first word before a
quoted title is an order.
"""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from wikicompile.diagnostics import Span
from wikicompile.language.sentences import sentences
from wikicompile.proposal.verbs import IMPERATIVES, PARTICIPLES
from wikicompile.wikitext.inline import TYPOGRAPHY, plain

Force = Literal["a condition", "a delay", "a withdrawal", "an alternative", "an instruction"]

_OPENER = re.compile(
    r"""^(?:[\s(\[*#:/-]|(?:and|but|also|then|please|oh|so|plus|additionally|finally)\b,?"""
    r"|(?:note|nb|n\.b\.|ps|p\.s\.|edit|update|comment|important|condition|to ?do)\b\s*[:-]?)+",
    re.IGNORECASE,
)
_IF = (
    r"(?:if|iff|unless|provided|providing|assuming|supposing|presuming|except|barring|pending"
    r"|(?:as|so) long as|subject to|on (?:the )?condition|in (?:the )?(?:case|event)"
    r"|should(?=.*\b(?:pass|fail|exist|be enacted|be adopted)\b)"
    r"|(?:conditional|contingent|dependent|depending) (?:up)?on|without)"
)
_WHEN = r"(?:when|whenever|once|after|until|till|while(?! we| i\b)|before|upon|as soon as)"
_TIME = (
    r"(?:phase|week|cycle|round|turn|month|day|hour|dynasty|tomorrow|tonight|midnight|noon|later"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august"
    r"|september|october|november|december|\d{4})s?"
)
_ITSELF = (
    r"(?:\b(?:this|these|the|that) (?:(?!by )\w+ )?(?:proposal"
    r"|changes?|repeal|amendments?|part|clause"
    r"|edits?|above|below|rest|following|instructions?|steps?)\b|^(?:this|it|that|these)\b"
    r"|\b(?:this|it)(?= (?:only|will|shall|should|does|has|is|takes|applies)))"
)
_TAKES_EFFECT = (
    r"(?:\bappl(?:y|ies|ied)\b|\b(?:takes?|taking|into|in|has|have|no|any) effect\b|\beffective\b"
    r"|\bkicks? in\b|\benact|\bvoid\b|\bdo(?:es)? nothing|\bhappens?\b|\bstarts?\b|\bbegins?\b"
    r"|\bcounts?\b|\bvalid\b|\bgo(?:es)? (?:through|ahead|live)|\blasts?\b|\bexpires?\b"
    r"|\bimplement|\bskip|\bignore|\bdisregard|\bwait|\bhold off|\btemporary|\bfails?\b)"
)
_AUXILIARY = (
    r"(?:only|will|shall|should|would|must|does|do|is|are|be|not|to|all|have|won't|doesn't|meant)\b"
)
_QUALIFIED = rf"\b(?:{_IF}|{_WHEN}|only|{_TIME})\b"
_SHAPES: tuple[tuple[Force, str], ...] = (
    (
        "a withdrawal",
        r"^\W*(?:(?:this(?: \w+)?|it|proposal|status)(?: is| was| has been|:)? (?:\w+ )?)?"
        r"(?:withdrawn|retracted|cancell?ed|superseded|abandoned|void(?:ed)?|rejected|failed"
        r"|obsolete|scrapped|on hold|postponed|vetoed|not ready|not final|a joke)\b"
        r"|\b(?:i|we)(?:'m| am|'ve| have| hereby)? (?:withdr[ae]w"
        r"|retract|cancel|take (?:\w+ )?back)"
        r"|^(?:withdraw|retract|cancel)\w*(?: this|\W*$)|\bnever ?mind\b|\bscratch (?:that|this)"
        r"|^just kidding|^jk\b|^(?:do not|don't|dont|never) (?:actually |yet )?"
        r"(?:enact|apply|implement|do|pass|run|use|count|process)\b"
        r"|^(?:ignore|skip|disregard|forget)\b|\b(?:please )(?:ignore|disregard)\b"
        rf"|^{_ITSELF}.{{0,30}}\b(?:does nothing|ha(?:s|ve) no effect|(?:is|are) void)",
    ),
    (
        "an alternative",
        r"^(?:option|alternative|variant|version|choice|plan|proposal)\s+#?(?:[a-e]|\d|one|two|i+)\b"
        r"(?:\W*$|\s*[:.)-])|^(?:or|either|otherwise|else|failing that|alternatively|instead)\W*$"
        r"|^(?:or|either|otherwise|alternatively),? |\b(?:pick|choose|only) one of\b"
        r"|^(?:pick|choose|vote for) (?:just |only )?one\b",
    ),
    (
        "a condition",
        rf"^(?:only |just |not |even )?(?:{_IF}|{_WHEN})\b(?:(?!, | then ).)*$|^only\b"
        r"""|^(?:requires?|needs|assumes) (?:"|(?-i:[A-Z])|.*\b(?:proposal|pass|enact))"""
        r"|^(?:depends|relies)\b|\b(?:conditional|contingent) (?:up)?on\b"
        rf"|{_ITSELF} (?:\w+ )?(?:requires|depends on|relies on|assumes|needs) .*\b(?:pass|enact)",
    ),
    (
        "a delay",
        rf"^(?:effective|starting|beginning|as of|from|for|at|on|in|not|next|lasts|expires|ends"
        rf"|delayed|temporar\w+)\b(?:(?!, ).){{0,40}}\b{_TIME}\b(?:(?!, ).){{0,20}}$"
        r"|^temporar\w+\W*$",
    ),
    (
        "a condition",
        rf"^(?=.*{_QUALIFIED})(?:.*{_ITSELF}(?: {_AUXILIARY})*+ |(?:\w+ ){{0,3}}){_TAKES_EFFECT}"
        rf"|^(?=.*{_QUALIFIED}).*(?:{_TAKES_EFFECT}|\bdo\b) {_ITSELF}"
        rf"|^(?=.*{_QUALIFIED}).*{_TAKES_EFFECT} (?:this|it)\b",
    ),
)
_GAINS = r"(?:gain|lose|get|receive|take|pay|move|go|start|become|earn|owe|drop|keep|return)s?"
_ORDERS = (
    rf"^(?:{'|'.join(IMPERATIVES)}|grant|award|take|send|double|halve|treat|do|don't|keep|leave)\b"
    r"(?! (?:me|us|sure|no mistake|in mind)\b) ?\S"
    r"|^(?!(?:see|read|note|thanks?|cf|compare|like|about|re|from|by|with|of|the|an?|for|in|on|at"
    r"|as|i|we|you|they|not|no|now|is|are|was)\b)[a-z]*[^\Wsgd_] "
    r"""(?:["\d-]|(?:all|each|every\w*|spaces?|rules?)\b|the (?:rule|subrule|(?-i:[A-Z])))"""
    rf"|^(?:in|to|from|for|under|after|before|if|unless|when)\b.*[,:] (?:then |also )?"
    rf"(?:{'|'.join(IMPERATIVES)})\b"
    r"|\b(?:same|ditto|likewise|similarly)\b(?: \w+){0,2} (?:for|to|with|in|on)\b|^ditto|^likewise"
    r"""|\b(?:too|as well|also|included|likewise)\W*$(?<!me too)(?<!me too\.)"""
    r"""|^(?:including|and|plus|with) ["\d]"""
    r"|\b(?:is|are|be|gets?) (?:(?:also|hereby|now|then"
    rf"|to be) )*(?:{'|'.join(PARTICIPLES)}|awarded"
    r"|granted|sent|doubled|halved)\b|\bhereby\b"
    rf"|\balso (?:{'|'.join(IMPERATIVES)})s?\b|\b(?:applies|goes"
    r"|extends) (?:also |equally )?(?:to|for)\b"
    rf"|\b{_GAINS} (?:back )?(?:\d|an? (?-i:[A-Z])|one\b|two\b|three\b|half\b|all\b|to space)"
    r"""|["\d] (?:becomes?|is now|are now|now \w+s|should (?:be|read|say))\b"""
    r"|\b(?:is|are) now (?:\d|(?-i:[A-Z]))|\bnow costs? \d"
    r"|\bspaces? -?\d+ (?:also )?(?:succ|foll|prec|lead)"
)


def force_of(remark: str, *, may_order: bool, is_read: Callable[[str], bool]) -> Force | None:
    """`may_order` is for the marks in which players float ideas. `is_read` asks the grammar."""
    for sentence in _sentences(remark):
        shown = plain(sentence.replace("'''", '"')).translate(TYPOGRAPHY)[:400]
        bare = _OPENER.sub("", shown).rstrip(")]*/ ")
        for force, shape in _SHAPES:
            if re.search(shape, bare, re.IGNORECASE):
                return force
        if may_order:
            continue
        is_addition = bool(
            re.match(r"""(?i)\W*(?:and|also|plus),? (?:["\d]|the rule|space)""", shown)
        )
        if is_addition or re.search(_ORDERS, bare, re.IGNORECASE) or is_read(sentence):
            return "an instruction"
    return None


def _sentences(remark: str) -> Iterator[str]:
    """A link's label invites the reader, so only what is outside it can give an order."""
    text = re.sub(r"\[?https?://[^\s\]]*(?:[^\[\]\n]*\])?", "", remark)
    for paragraph in re.split(r"\n\s*\n|\n(?=[ \t]*[-*#:])", text):
        for span in sentences(paragraph, Span(0, len(paragraph))):
            yield from span.of(paragraph).split("; ")
