"""The wordings by which one sentence, or a heading, puts other sentences under a condition."""

import re
from functools import cached_property


class _Pattern:
    """Matches in any case. It is compiled on first use, since most rules need few."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def search(self, text: str) -> bool:
        return self._compiled.search(text.lower()) is not None

    def opens(self, text: str) -> bool:
        return self._compiled.match(text.lower()) is not None

    def findall(self, text: str) -> list[str]:
        return self._compiled.findall(text.lower())


_CONDITION = (
    r"(?:if|unless|when|whenever|while|whilst|during|until|once|provided|providing|except|only"
    r"|suppose|supposing|assuming|imagine|otherwise|(?:as|so) long as)"
)
_OPENER = rf"(?:{_CONDITION}|in|on|at|for|after|before|upon|within|under|from|each|every)"
_SUSPENDED = (
    r"(?:inactive|suspended|disabled|dormant|deprecated|obsolete|defunct|repealed|void|ignored"
    r"|optional|retired|archived|expired|revoked|superseded)"
)
_FORCE = (
    r"(?:appl(?:y|ies|icable)|in (?:force|effect|play|use)"
    r"|(?:takes?|ha(?:s|ve)|into) (?:no )?effect"
    r"|(?:holds?|works?|counts?|happens?|occurs?|used) only|only (?:hold|work|count|happen|occur)s?"
    r"|following holds?|holds? (?:in|during|while|when|if|unless|until|on)"
    r"|active|effective|valid|binding"
    rf"|flavou?r text|(?:is|are) (?:\w+ ){{0,2}}(?:examples?|drafts?)"
    rf"|(?:is|are|been|remains?) (?:\w+ )?{_SUSPENDED}(?! (?:when|if|at|on|after|once)\b))"
)
_TEXT = r"(?:(?:sub-?)?(?:rule|section)s?|sentences?|paragraphs?|clauses?|effects?|provisions?)"

_HAS_CONDITION = _Pattern(rf"\b{_CONDITION}\b|^\W*(?:in|on|at|for|after|before|upon)\b")
_HAS_FORCE = _Pattern(rf"\b{_FORCE}\b")
_RESTRICTS = _Pattern(r"\b(?:only|ignored?|disregard(?:ed)?|(?:is|are) (?:meant )?for)\b")
_OF_AMENDING = _Pattern(r"\b(?:amend|repeal|chang|modif|edit)")
_BARE_CONDITION = _Pattern(rf"^\W*{_OPENER}\b[^,]*+(?:,\s*(?:then)?\W*)?$|\bonly\W*$")
_EXAMPLE = _Pattern(
    r"\b(?:examples?|for instance|e\.g|hypothetical\w*)\b|^\W*(?:suppose|imagine)\b"
)
_DANGLING = _Pattern(r"(?:[:,—–-]|\.\.\.|…|\bthen)\s*$")
_FULL_STOP = re.compile(r"""[.!?]["'”’)\]]*$""")
_INNER_COLON = re.compile(r":(?=\s)")
_LISTING = _Pattern(r"\b(?:contain|includ|consist|member|categor|always exist)")
_POINTER = _Pattern(r"\bfollow|\bbelow\b(?! [-\d])|\bthese\b")
_ONWARD = _Pattern(
    r"\bthe following\b(?! (?:table|list|diagram|map|phase|turn|round|day|week|move|space)s?\b)"
    r"|\b(?:what|as|that) follows?\b|\b(?:rest|remainder) of this\b|\bfrom here on\b"
    rf"|\b(?:{_TEXT}|everything|text|the) below\b|\b(?:next|remaining) (?:\w+ )?{_TEXT}\b"
    r"|\bthese (?:\w+ )?(?:apply|hold|are true)\b|\bnext (?:\w+ )?(?:things|statements|lines)\b"
    rf"|^(?:{_CONDITION}|in)\b.*\bbelow\W*$"
)
_BACKWARD = _Pattern(rf"\b(?:above|foregoing|preceding|previous {_TEXT}|all of (?:this|that))\b")
_THIS = _Pattern(r"^(?:(?:but|however),? )?(?:this|that|these|those|(?:none|neither|both) of)\b")
_AFTERTHOUGHT = _Pattern(rf"^\W*(?:but |and )?(?:{_CONDITION}|not)\b[^,]*+$")
_OWN_RULE = _Pattern(
    r"(?<!rest of )(?<!remainder of )(?<!rules of )(?<!rule of )(?<!sections of )"
    r"\b(?:this|these) (?:whole |entire )?(?:sub-?)?(?:rule|section)s?\b"
)
_SUBRULES = _Pattern(
    r"\bsub-?(?:rule|section)s\b|\b(?:each|every|its) sub-?(?:rule|section)\b"
    r"|\bthis (?:\w+ )?(?:rule|section)\b"
    r"|\b(?:rules|sections|everything) (?:below|under)\b|\b(?:following|these) (?:rules|sections)\b"
)
_OTHER_RULE = _Pattern(
    r"\b(?:sub)?rule (?:titled |called |named )?(.{1,80}?) (?:is|only|applies|does|has|takes)\b"
)
_RETIRED = rf"(?:{_SUSPENDED}|old|former|past|draft|proposed|unused|removed|deleted|historical)"
_VOID_TITLE = _Pattern(
    rf"(?:[\[(]|[-–—:,] )\s*(?:\w+ )?(?:{_RETIRED}|not (?:yet )?in \w+|no longer \w+)\b"
    r"(?:[^\[\]()]{0,40}[\])]|\s*$)"
    rf"|^{_RETIRED}(?::| [-–—]| (?:\w+ )?(?:(?:sub)?rule(?:s|set)?|sections?|text|versions?)$)"
    r"|^(?:repealed|inactive|suspended|deprecated|obsolete|archived?|drafts|ideas|suggestions)$"
    r"|^proposed (?:changes|amendments|additions)$"
    r"|\brules (?:not|no longer) in\b|\bexamples?\b|^samples?\b|^flavou?r text$"
)
_SHOUTED = re.compile(rf"\b{_SUSPENDED.upper()}\b")
_CONDITIONAL_TITLE = _Pattern(
    r"^(?:if|unless|when|while|whilst|during|until|only|in(?! general| brief| short))\s"
    r"|\bonly\W*$|\((?:if|unless|when|while|during|until|only|in)\s"
)
# A whole sentence reaches beyond itself only by one of these words, or by how it starts.
_REACHING = frozenset(
    "this these following follow follows below above foregoing preceding previous next remaining"
    " rest remainder here subrule subrules sub subsection subsections under example examples"
    " instance g hypothetical hypothetically suppose imagine".split()
)
_WORD = re.compile(r"[a-z]+")


def stands_alone(sentence: str) -> bool:
    """A quick test that spares most sentences all the others."""
    if ":" in sentence or not sentence.endswith(".") or sentence.endswith(".."):
        return False
    is_reaching = not _REACHING.isdisjoint(_WORD.findall(sentence.lower()))
    return not (is_reaching or _THIS.opens(sentence) or _AFTERTHOUGHT.opens(sentence))


def is_whole(sentence: str) -> bool:
    return _FULL_STOP.search(sentence) is not None


def introduces(sentence: str) -> bool:
    """Whether it is incomplete without what comes after it."""
    if _DANGLING.search(sentence) or _ONWARD.search(sentence):
        return True
    return not is_whole(sentence) and sets_condition(sentence)


def opens_paragraph(sentence: str) -> bool:
    """As “In winter: …” and “For example, …” do, whose reach may pass their own full stop."""
    head, *tail = _INNER_COLON.split(sentence, 1)
    is_label = bool(tail) and (not _LISTING.search(head) or _HAS_CONDITION.search(head))
    return is_label or _EXAMPLE.search(sentence)


def may_govern_list(sentence: str) -> bool:
    """A list stands free only under a whole sentence that neither limits it nor points to it."""
    return not is_whole(sentence) or any(
        cue.search(sentence) for cue in (_HAS_CONDITION, _POINTER, _HAS_FORCE, _EXAMPLE)
    )


def sets_condition(lead_in: str) -> bool:
    """Whether it limits what it introduces, where “The types are:” only announces it."""
    is_limited = _HAS_CONDITION.search(lead_in) and _HAS_FORCE.search(lead_in)
    is_retired = _VOID_TITLE.search(lead_in.rstrip(":"))
    return is_limited or is_retired or _BARE_CONDITION.search(lead_in)


def limits_previous(sentence: str) -> bool:
    """As “This applies only in winter” and “But not in winter” do."""
    if _AFTERTHOUGHT.search(sentence):
        return is_whole(sentence) and not _ONWARD.search(sentence)
    return _THIS.search(sentence) and _HAS_FORCE.search(sentence)


def limits_all_above(sentence: str) -> bool:
    return _BACKWARD.search(sentence) and _limits(sentence)


def _limits(sentence: str) -> bool:
    is_restricted = _RESTRICTS.search(sentence) and not _OF_AMENDING.search(sentence)
    return is_restricted or _HAS_FORCE.search(sentence)


def limits_own_rule(sentence: str) -> bool:
    return _OWN_RULE.search(sentence) and _limits(sentence)


def limits_subrules(sentence: str) -> bool:
    return _SUBRULES.search(sentence) and _limits(sentence)


def rules_limited(sentence: str) -> list[str]:
    """The title or number in a sentence such as “Rule 4 is suspended”."""
    names = _OTHER_RULE.findall(sentence)
    return names if names and _HAS_FORCE.search(sentence) else []


def is_void_title(title: str) -> bool:
    """“Examples” and “Ice [Inactive]” are. “Inactive Players” is a rule like any other."""
    return bool(_VOID_TITLE.search(title) or (_SHOUTED.search(title) and not title.isupper()))


def is_conditional_title(title: str) -> bool:
    return _CONDITIONAL_TITLE.search(title)
