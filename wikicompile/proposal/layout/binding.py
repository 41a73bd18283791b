"""Whether words that are marked as a remark may be meant to bind all the same.

No list of wordings could be complete, so the tests go by what a remark is about, and by its
shape: a clause that stands alone is a condition, and an unknown word before a title is an order.
The less plainly a remark is marked, the less it may speak of.
"""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from wikicompile.diagnostics import Span
from wikicompile.language.sentences import sentences
from wikicompile.proposal.layout.elisions import is_elision
from wikicompile.proposal.layout.talk import is_a_stamp, is_on_its_fate, is_on_its_timing, is_talk
from wikicompile.proposal.verbs import IMPERATIVES, PARTICIPLES
from wikicompile.wikitext.inline import TYPOGRAPHY, plain

Force = Literal["a condition", "a delay", "a withdrawal", "an alternative", "an instruction"]
# An idea is in brackets, a comment or a Todo. An aside is in italics or small print. A rider is in
# parentheses or after “Note:”, where players put what they left out of an instruction.
Marking = Literal["idea", "prose", "aside", "rider"]

_BRIEF = 12  # words. An idea this short is a note to the keeper more often than an argument.
_OPENER = (
    r"^(?:[\s(\[*#:/-]|\d+[.)] |(?:and|but|also|then|please|oh|so"
    r"|plus|additionally|first|finally)\b,?"
    r"|(?:note|nb|n\.b\.|ps|p\.s\.|edit|update|comment|important|condition|to ?do)\b\s*[:-]?)+"
)
_IF = (
    r"(?:if|iff|unless|provided|providing|assuming|supposing|presuming|except|barring|pending"
    r"|(?:as|so) long as|subject to|on (?:the )?condition|in (?:the )?(?:case|event)|without"
    r"|should(?=.*\b(?:pass|fail|exist|be enacted|be adopted)\b)"
    r"|(?:conditional|contingent|dependent|depending) (?:up)?on)"
)
_WHEN = r"(?:when|whenever|once|after|until|till|while(?! we| i\b)|before|upon|as soon as)"
_TIME = (
    r"(?:phase|week|cycle|round|turn|month|day|hour|dynasty|period|reset|season|year|tomorrow"
    r"|tonight|midnight|noon|weekend|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february"
    r"|march|april|june|july|august|september|october|november|december|\d{4})s?"
)
_ITSELF = (
    r"(?:\b(?:this|these|the|that) (?:(?!by )\w+ )?(?:proposal|changes?|repeal|amendments?|part"
    r"|clause|edits?|above|below|rest|following|instructions?|steps?|rename|move)\b"
    r"|^(?:this|it|that|these)\b|\b(?:this|it)(?= (?:only|will|shall|should|does|has|is|takes)))"
)
_AUXILIARY = (
    r"(?:only|will|shall|should|would|must|does|do|is|are|be|not|to"
    r"|all|have|meant|supposed|intended|\w+n't)\b"
)
_TAKES_EFFECT = (
    r"\b(?:appl(?:y|ies|ied)|(?:takes?|taking|into|in|has|have|no|any) (?:effect|force)|effective"
    r"|kicks? in|enact\w*|void|do(?:es)? nothing|happens?|starts?|begins?|counts?|valid|lasts?"
    r"|(?:go|come)(?:es|s)? (?:through|ahead|live|in\w*)|expires?|implement\w*|skip\w*|ignore\w*"
    r"|disregard\w*|wait\w*|hold off|temporary|fails?|activ\w+|(?<=only )(?:works?|done))\b"
)
_QUALIFIED = rf"\b(?:{_IF}|{_WHEN}|only|later|{_TIME})\b"
_GONE = (
    r"(?:withdrawn|retracted|cancell?ed|superseded|abandoned|void(?:ed)?|rejected|failed|pulled"
    r"|obsolete|scrapped|on hold|postponed|vetoed|rescinded|defeated|denied|expired|dropped|tabled"
    r"|(?:did not|didn't|not) (?:pass|enacted|adopted|ready"
    r"|final)\w*|a joke|a draft|killed|self-?kill\w*)"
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
_GAINS = r"(?:gain|lose|get|receive|take|pay|move|go|start|become|earn|owe|drop|keep|return)s?"
_EVERYONE = (
    r"(?:every(?:one|body)|(?:each|every|all|the other) (?:\w+ )?players?"
    r"|players also|we (?:all|each))"
)

Tests = dict[Force, tuple[str, ...]]

# However the remark is marked.
_ALWAYS: Tests = {
    "a withdrawal": (
        rf"^\W*(?:(?:this(?: \w+)?|it|proposal|status)(?: is| was|:)? (?:\w+ )?)?{_GONE}\b",
        r"\b(?:withdr[ae]w(?:n|ing)?|retract(?:ed|ing)?)(?: (?:this|it|my|the prop)|\W*$|,)",
        rf"\b(?:this|it)(?: proposal)?(?: has been| as)? (?!failed \w){_GONE}\b",
        r"\b(?:i|we)\S*(?: \w+)? (?:withdr[ae]w|retract|cancel|pull|veto|scrap"
        r"|(?:self-?)?kill\w* (?:this|it)|take (?:\w+ )?back)",
        r"^(?:withdraw|retract|cancel|ignore|skip|disregard|forget|just kidding|jk\b)",
        r"^(?:just |only )?(?:joking|kidding)\W*$|^keep the\b"
        r"|^illegal\b|\bnot (?:get )?enough votes",
        r"\bleave this (?:one )?alone\b",
        r"\bnever ?mind\b|\bnvm\b|\b(?:scratch|ignore|disregard) (?:that|this|the above)",
        r"\b(?:do not|don't|dont|never) (?:\w+ )?(?:enact|apply|implement|process|vote)\b",
        rf"^{_ITSELF}.{{0,30}}\b(?:does nothing|ha(?:s|ve) no effect|(?:is|are) void)",
    ),
    "an alternative": (
        r"^(?:option|alternative|variant|version|choice|plan|proposal)\s+#?\w{1,3}\b(?:\W*$"
        r"|\s*[:.)-])",
        r"^(?:or|either|otherwise|else|failing that|alternatively)\b|^instead\W*$",
        r"\b(?:pick|choose|vote for|only) (?:just |only )?(?:one of|which|between)\b",
        r"^(?:pick|choose|vote for) (?:just |only )?one\b|\bmutually exclusive\b",
    ),
    "a condition": (
        rf"^(?:only |just |not |even )?(?:{_IF}|{_WHEN})\b(?:(?!, | then ).)*$|^only\b",
        r"^(?:(?:this|it)(?: proposal)? )?(?:requires?|needs|assumes) "
        r"""(?:"|\d|(?-i:[A-Z])|.*\b(?:proposal|pass|vote))""",
        rf"\b(?:like|want) (?:this|it) to {_TAKES_EFFECT}",
        r"\bonly \w+ (?:this|it) (?:if|when|once|after)\b",
        r"\bonly\b.{0,30}\bif\b.{0,60}\b(?:pass(?:es)?|fails|is enacted)\b",
        r"^(?:depends|relies|prerequisite|dependency)\b|\b(?:conditional|contingent) (?:up)?on",
        rf"{_ITSELF} (?:\w+ )?(?:depend\w+|relies) on\b|\b(?:must|has to|needs to) (?:pass"
        r"|be enacted)",
        rf"^(?=.*{_QUALIFIED})(?:.*{_ITSELF}(?:'s| {_AUXILIARY})*+ |"
        rf"(?:\w+ ){{0,3}}){_TAKES_EFFECT}",
        rf"^(?=.*{_QUALIFIED}).*{_TAKES_EFFECT} (?:{_ITSELF}|this\b|it\b)",
    ),
    "a delay": (
        r"^(?:effective|starting|beginning|as of|from|for|at|on|in|not|next|lasts|expires|ends"
        rf"|delayed)\b(?:(?!, ).){{0,40}}\b{_TIME}\b(?:(?!, ).){{0,20}}$",
        r"^\W*(?:part )?\d ?(?:/|of) ?\d\W*$|^(?:to be )?cont(?:inued|'d|\.)|\bnext message\b",
    ),
}

# In an aside or a brief idea, it is enough to speak of these at all.
_TOPICS: Tests = {
    "a withdrawal": (
        r"\b(?:withdr[ae]w\w*|retract\w*|veto\w*|superse\w+|replaced (?:by"
        r"|with) (?:proposal|my)|replaced by|timed out|wip|proto)\b",
        r"\b(?:ignore|disregard|old version|wrong \w+,|second thoughts?|changed my mind)\b",
        rf"\b(?:result|status|outcome|vote)\W+(?:{_GONE}|not|no)\b|^fail\w+,? \(?\d",
        r"^(?:closed|resolved)\b|\b(?:failed|rejected)\W*$",
        r"^(?:duplicate\b|sorry,)|\b(?:by (?:mistake|accident)|in error|was meant|this down)\b",
        r"^draft\b|\bnot (?:an? \w+ proposal|submitted)|\bdid(?: not|n't) (?:pass|reach)",
    ),
    "a condition": (
        rf"^(?:\w+ \w+, |only |just |not )?(?:{_IF}|{_WHEN})\b|\b(?:unless|assuming|provided)\b",
        rf"\b(?:{_IF}|{_WHEN})\b.*\b(?:pass(?:es|ed)?|fail(?:s|ed)?|enacted|adopted|agrees?"
        r"|objects?)\b",
        r"\b(?:unanim\w+|majority|quorum|consent|approv\w+|subject to|prerequisite|builds on)\b",
        rf"^(?=.*{_QUALIFIED}).*\b(?:do(?:es|ing)? (?:{_ITSELF}|this\b|it\b)|done\b|works?\b)",
        r"\bonly (?:if|when|once|after)\b|^(?:optional|example)\W*$|\bnot yet (?:open|final|ready)",
        r"\b(?:takes?|in|into) (?:effect|force) (?:on|at|in|from|when|once)\b|\bdoes not pass\b",
        r"\bvoted down\b|\bno longer want\b",
        r"\b(?:agree|pass|vote|confirm|sign off) first\b|\bfails without\b",
    ),
    "an instruction": (
        r"\b(?:should (?:be|read|say) (?:\d|(?-i:[A-Z][a-z]))|i meant"
        r"|correction|oops|make that|changed to)",
        r"\d.*\bsorry|(?-i:[A-Z\d])\w*, not (?-i:[A-Z\d])",
    ),
    "a delay": (
        r"\b(?:until|till|into force|effect from|effective|activat\w+|sunset|revert\w*|undone)\b",
        r"\b(?:delay\w*|defer\w*|postpon\w+|expir\w+|temporar\w+|as of|wait|hold (?:this|off"
        r"|it))\b",
        rf"\b(?:next|after|starting|from|on|by|for|end of|start of) (?:\w+ ){{0,2}}{_TIME}\b"
        rf"|{_TIME} only",
    ),
}

# Wherever players do not float ideas.
_ORDERS: Tests = {
    "an instruction": (
        rf"^(?:{_VERBS}|grant|award|take|send|double|halve|treat|do|don't|keep|leave|get rid)\b"
        r"(?! (?:me|us|sure|no mistake|in mind)\b) ?\S",
        # An unknown verb, before something of the game's.
        r"^(?!(?:see|read|note|thanks?|cf|compare|like|about|re|from|by|with|of|the|an?|for|in|on"
        r"|at|as|i|we|you|they|not|no|now|is|are|was)\b)[a-z]*[^\Wsg_](?<!ed) "
        r"""(?:["\d-]|(?:all|each|every\w*|spaces?|rules?)\b|the (?:rule|subrule|(?-i:[A-Z])))""",
        r"^(?:in|to|from|for|under|after|before|if|unless|when)\b.*[,:] (?:then |also )?"
        rf"(?:{_VERBS}|keep|leave|skip|do not|don't)\b",
        r"\b(?:same|ditto|likewise|similarly)\b(?: \w+){0,2} (?:for|to|with|in|on)\b|^ditto"
        r"|^likewise",
        r"""\b(?:too|as well|also|included|likewise)(?:\W*$|,)|^(?:including|along with"""
        r"""|with) ["\d]""",
        r"\b(?:is|are|be|gets?) (?:(?:also|hereby|now|then"
        rf"|to be) )*(?:{'|'.join(sorted(PARTICIPLES))}"
        r"|awarded|granted|sent|doubled|halved|refunded|returned|restored|cleared)\b|\bhereby\b",
        r"\b(?:also|still) (?:need|have|want) to\b",
        rf"\balso (?:{_VERBS}|get)s?\b|\b(?:applies|goes|extends) (?:also |equally )?(?:to|for"
        r"|with)\b",
        rf"\b{_GAINS} (?:back )?(?:\d|an? (?-i:[A-Z])|one\b|two\b|three\b|half\b|all\b|to space)",
        r"""["\d] (?:becomes?|is now|are now|now \w+s|should (?:be|read|say))\b""",
        r"\b(?:is|are) now (?:\d|(?-i:[A-Z]))|\bnow costs? \d|\bspaces? -?\d+ (?:also )?(?:succ"
        r"|foll|prec|lead)",
        r"\bgo(?:es)? (?:up|down) (?:by|to) \d",
        r"\b(?:becomes?|is the new|am the new) (?:the |an? )?(?-i:[A-Z])",
        r"^(?!thanks?\b|sorry\b|poor\b|see\b|by\b)\w+ (?-i:[A-Z][a-z]+)\.?$",
        r"\bspaces? becomes? |\b(?:go(?:es)? back|returns?|resets?) to \d"
        r"|^the successors? of \w+ ?-?\d* (?:is|are)",
        rf"[,:]\"? (?:please |also |then )?(?:{_VERBS}|give) "
        r"""(?:["\d]|the rule|spaces? -?\d|each\b|every|(?-i:[A-Z]))""",
        r"\b(?:i meant?\b(?!,)|correction|oops|make that|that should (?:be|read|say))",
        r"^(?=.*\d).*\b(?:typo|sorry|should (?:be|have|read|say)|meant"
        r"|better|instead|use that|\d,? not \d)",
    )
}
_IN_AN_ASIDE: Tests = {
    "an instruction": (
        rf"\b{_EVERYONE} (?:\w+ )?(?:{_GAINS}|is|are|may|can|must|should|will|shall)\b",
        # The rest of the sentence before it.
        r"^(?:(?:along |together )?with|including|excluding|except|not|other than|besides|as|under"
        r"|(?:apart|aside) from|(?:instead|in place) of|rather than|between|above|below|in|into|to"
        r"|at|from|of|on|leaving|keeping|replacing|making|called|named|titled|just|right after)"
        r"(?: \w+){0,4} (?:\"|(?:spaces?|rule) -?\d|(?:sub)?rules?\b|(?-i:[A-Z][a-z]+)\W*$)",
        r"\b(?:go(?:es|ne)? (?:away )?with (?:it|them)|go(?:es)? away|disappears?)\b",
        r"\b(?:simultaneous\w*|at (?:once|the same time)|in (?:reverse|any) order)\b|\d, not \d",
        r"^(?:this|it|which|these) (?:\w+ )?(?:replaces?|overwrites?"
        r"|goes (?:after|before|in|at))\b",
        r"^just (?:the|its|that) (?:\w+ )?(?:sentence|paragraph|item|bullet|row|line|part)",
        rf"^(?:{_EVERYONE}|any(?:one|body)|players) (?:who|with|on|in)\b.* {_GAINS}\b",
        r"^(?:but )?not (?:in|for|to|the|on)\b",
        r"^(?:successors?|predecessors?|type|parent|position|cost|price|ids?):",
        r"\b(?:vice versa|both (?:ways|directions)|(?:two|one).way|the other way|in reverse)\b",
        r"^(?:back|at the (?:very )?(?:start|end|top|bottom|beginning)|everywhere|throughout)\b",
        r"^(?:(?:in|for) )?(?:all|both|each|every|the (?:first|second|last)) (?:\w+ )?"
        r"(?:instance|occurrence|one|time|place|of them|rule)s?\W*$",
        # What the new thing is to be like.
        r"^(?:its|their) (?:\w+ ){1,2}(?:is|are|should|will|shall|becomes?|stays?|go(?:es)?)\b",
        r"^(?:it|they|th[ei]se?|both|all|each)(?: \w+)?(?:'s|'re| is| are| goes| go| \w+ be)"
        r"(?: an?| all| both)? (?:(?-i:[A-Z])|sub|of type|under|after|before|at the)",
        rf"^(?-i:[A-Z])\w+(?<!this)(?<!it)(?<!nobody) (?:also |now )?{_GAINS}(?<=s) ",
        r"\b(?:wins?|stays?|remains?|(?:is|are) (?:kept|exempt|unaffected)|side effect|actually)\b",
        rf"^(?:this|it|which) (?:\w+ )?(?:{_VERBS})e?s (?:\"|\d|the rule|space|(?-i:[A-Z]))",
    )
}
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
_CLOCK = r"\d:\d\d"  # in the line that heads a Discord message
_ON_ITSELF = rf"(?i){_ITSELF}|\bthis\b|\bproposal\b"
_FLOATED = r"(?i)\W*(?:idea|maybe|perhaps|some ?day)\b"
_AFTERTHOUGHT = r"""(?i)\W*(?:and|also|plus),? (?:["\d]|the rule|space|(?-i:[A-HJ-Z]))"""


def force_of(remark: str, marking: Marking, is_read: Callable[[str], bool]) -> Force | None:
    """`is_read` asks the grammar whether a sentence is an instruction."""
    if (marking in ("aside", "rider") and _HEADS_SOMETHING.search(remark)) or (
        marking == "idea" and remark.rstrip().endswith(":") and not re.search(_CLOCK, remark)
    ):
        return "an instruction"
    if marking == "prose" and _HOLDS_A_PAYLOAD.search(remark):
        return "an instruction"
    if is_elision(remark):
        return "an instruction"
    if re.search(_STATUS_TAG, remark) or (marking == "idea" and is_a_stamp(remark)):
        return "a withdrawal"
    words = len(remark.split())
    is_short = marking == "rider" or words <= _BRIEF * (1 if marking == "idea" else 2)
    is_short &= not re.match(_FLOATED, remark)
    forces = (_force_of(each, marking, is_short, is_read) for each in _sentences(remark))
    return next(filter(None, forces), None)


def _force_of(
    sentence: str, marking: Marking, is_short: bool, is_read: Callable[[str], bool]
) -> Force | None:
    """`is_short` is of the whole remark."""
    shown = plain(sentence.replace("'''", '"')).translate(TYPOGRAPHY)[:400]
    bare = re.sub(_OPENER, "", shown, flags=re.IGNORECASE).rstrip(")]*/ ")
    is_on_itself = len(bare.split()) <= _BRIEF and re.search(_ON_ITSELF, bare) is not None
    tables = {
        "idea": [_ALWAYS, *[_TOPICS] * is_short],
        "prose": [_ALWAYS, _ORDERS, *[_TOPICS] * is_on_itself],
    }.get(marking, [_ALWAYS, _TOPICS, _ORDERS, _IN_AN_ASIDE])
    for force, shapes in (test for tests in tables for test in tests.items()):
        if any(re.search(shape, bare, re.IGNORECASE) for shape in shapes):
            return force
    if marking != "idea" and (re.match(_AFTERTHOUGHT, shown) or is_read(sentence)):
        return "an instruction"
    if marking in ("aside", "rider") and not is_talk(bare, is_rider=marking == "rider"):
        return "an instruction"
    may_bind = is_on_its_timing(bare) or (is_short and is_on_its_fate(bare))
    return "a condition" if may_bind else None


def is_withdrawing_title(title: str) -> bool:
    asides = re.findall(r"[\[(]([^()\[\]]+)", title)
    is_qualified = any(_force_of(each, "idea", True, lambda _: False) for each in asides)
    return is_qualified or re.search(_WITHDRAWING_TITLE, title, re.IGNORECASE) is not None


def _sentences(remark: str) -> Iterator[str]:
    """A link's label invites the reader, so only what is outside it can give an order."""
    text = re.sub(r"\[?https?://[^\s\]]*(?:[^\[\]\n]*\])?|~{3,}", "", remark)
    for paragraph in _AFRESH.split(text):
        for span in sentences(paragraph, Span(0, len(paragraph))):
            yield from span.of(paragraph).split("; ")
