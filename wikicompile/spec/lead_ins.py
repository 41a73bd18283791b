"""The wordings by which one sentence, or a heading, puts other sentences under a condition."""

import re


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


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
    r"|holds? (?:in|during|while|when|if|unless|until|on)|active|effective|valid|binding"
    rf"|flavou?r text|(?:is|are) (?:\w+ ){{0,2}}(?:examples?|drafts?)"
    rf"|(?:is|are|been|remains?) (?:\w+ )?{_SUSPENDED}(?! (?:when|if|at|on|after|once)\b))"
)
_TEXT = r"(?:(?:sub-?)?(?:rule|section)s?|sentences?|paragraphs?|clauses?|effects?|provisions?)"

_HAS_CONDITION = _pattern(rf"\b{_CONDITION}\b|^\W*(?:in|on|at|for|after|before|upon)\b")
_HAS_FORCE = _pattern(rf"\b{_FORCE}\b")
_BARE_CONDITION = _pattern(rf"^\W*{_OPENER}\b[^,]*+(?:,\s*(?:then)?\W*)?$|\bonly\W*$")
_EXAMPLE = _pattern(
    r"\b(?:examples?|for instance|e\.g|hypothetical\w*)\b|^\W*(?:suppose|imagine)\b"
)
_DANGLING = _pattern(r"(?:[:,—–-]|\.\.\.|…|\bthen)\s*$")
_FULL_STOP = re.compile(r"""[.!?]["'”’)\]]*$""")
_INNER_COLON = re.compile(r":(?=\s)")
_LISTING = _pattern(r"\b(?:contain|includ|consist|member|categor|always exist)")
_POINTER = _pattern(r"\bfollow|\bbelow\b(?! [-\d])|\bthese\b")
_ONWARD = _pattern(
    r"\bthe following\b(?! (?:table|list|diagram|map|phase|turn|round|day|week|move|space)s?\b)"
    r"|\b(?:what|as|that) follows?\b|\b(?:rest|remainder) of this\b|\bfrom here on\b"
    rf"|\b(?:{_TEXT}|everything|text|the) below\b|\b(?:next|remaining) (?:\w+ )?{_TEXT}\b"
)
_BACKWARD = _pattern(rf"\b(?:above|foregoing|preceding|previous {_TEXT}|all of (?:this|that))\b")
_THIS = _pattern(r"^(?:(?:but|however),? )?(?:this|that|these|those|(?:none|neither|both) of)\b")
_AFTERTHOUGHT = _pattern(rf"^\W*(?:but |and )?(?:{_CONDITION}|not)\b[^,]*+$")
_OWN_RULE = _pattern(r"\b(?:this|these) (?:whole |entire )?(?:sub-?)?(?:rule|section)s?\b")
_PART = _pattern(r"\b(?:rest|remainder|sub-?(?:rule|section)s?) (?:of|to|under|in) this \w+")
_SUBRULES = _pattern(
    r"\b(?:its|the|these|following|all|each|every) sub-?(?:rule|section)s?\b"
    r"|\b(?:rules|sections|everything) (?:below|under)\b|\bfollowing (?:rules|sections)\b"
)
_OTHER_RULE = _pattern(
    r"\b(?:sub)?rule (?:titled |called |named )?(.{1,80}?) (?:is|only|applies|does|has|takes)\b"
)
_RETIRED = rf"(?:{_SUSPENDED}|old|former|past|draft|proposed|unused|removed|deleted|historical)"
_VOID_TITLE = _pattern(
    rf"(?:[\[(]|[-–—:,] )\s*(?:\w+ )?(?:{_RETIRED}|not (?:yet )?in \w+|no longer \w+)\b"
    r"(?:[^\[\]()]{0,40}[\])]|\s*$)"
    rf"|^{_RETIRED}(?::| [-–—]| (?:\w+ )?(?:(?:sub)?rule(?:s|set)?|sections?|text|versions?)$)"
    r"|^(?:repealed|inactive|suspended|deprecated|obsolete|archived?|drafts)$"
    r"|\brules (?:not|no longer) in\b|\bexamples?\b|^samples?\b|^flavou?r text$"
)
_SHOUTED = re.compile(rf"\b{_SUSPENDED.upper()}\b")
_CONDITIONAL_TITLE = _pattern(
    r"^(?:if|unless|when|while|whilst|during|until|only|in(?! general| brief| short))\s"
    r"|\bonly\W*$|\((?:if|unless|when|while|during|until|only|in)\s"
)


def introduces(sentence: str) -> bool:
    """Whether it is incomplete without what comes after it."""
    if _DANGLING.search(sentence) or _ONWARD.search(sentence):
        return True
    return not _FULL_STOP.search(sentence) and sets_condition(sentence)


def opens_paragraph(sentence: str) -> bool:
    """As “In winter: …” and “For example, …” do, whose reach may pass their own full stop."""
    head, *tail = _INNER_COLON.split(sentence, 1)
    is_label = bool(tail) and (not _LISTING.search(head) or bool(_HAS_CONDITION.search(head)))
    return is_label or bool(_EXAMPLE.search(sentence))


def may_govern_list(sentence: str) -> bool:
    """A list stands free only under a whole sentence that neither limits it nor points to it."""
    return not _FULL_STOP.search(sentence) or any(
        cue.search(sentence) for cue in (_HAS_CONDITION, _POINTER, _HAS_FORCE, _EXAMPLE)
    )


def sets_condition(lead_in: str) -> bool:
    """Whether it limits what it introduces, where “The types are:” only announces it."""
    is_limited = _HAS_CONDITION.search(lead_in) and _HAS_FORCE.search(lead_in)
    is_retired = _VOID_TITLE.search(lead_in.rstrip(":"))
    return bool(is_limited or is_retired or _BARE_CONDITION.search(lead_in))


def limits_previous(sentence: str) -> bool:
    """As “This applies only in winter” and “But not in winter” do."""
    if _AFTERTHOUGHT.search(sentence):
        return bool(_FULL_STOP.search(sentence)) and not _ONWARD.search(sentence)
    return bool(_THIS.search(sentence) and _HAS_FORCE.search(sentence))


def limits_all_above(sentence: str) -> bool:
    return bool(_BACKWARD.search(sentence) and _HAS_FORCE.search(sentence))


def speaks_of_force(text: str) -> bool:
    """Whether it may say that some rule does or does not hold."""
    return bool(_HAS_FORCE.search(text))


def limits_own_rule(sentence: str) -> bool:
    return bool(_OWN_RULE.search(_PART.sub("", sentence)) and _HAS_FORCE.search(sentence))


def limits_subrules(sentence: str) -> bool:
    names_them = _OWN_RULE.search(sentence) or _SUBRULES.search(sentence)
    return bool(names_them and _HAS_FORCE.search(sentence))


def rules_limited(sentence: str) -> list[str]:
    """The title or number in a sentence such as “Rule 4 is suspended”."""
    return _OTHER_RULE.findall(sentence) if _HAS_FORCE.search(sentence) else []


def is_void_title(title: str) -> bool:
    """“Examples” and “Ice [Inactive]” are. “Inactive Players” is a rule like any other."""
    return bool(_VOID_TITLE.search(title) or (_SHOUTED.search(title) and not title.isupper()))


def is_conditional_title(title: str) -> bool:
    return bool(_CONDITIONAL_TITLE.search(title))
