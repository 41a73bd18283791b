"""Words that stand for text which is to stay, in a payload or in a remark beside one."""

import re

_DOTS = r"\.\.\.|…|\. \. \."
_STAYS = (
    r"\b(?:snip|unchanged|as (?:before|is|above|now)|(?:stays?|remains?|is|are) the same"
    r"|(?:does not|doesn't|do not|don't) change|rest of (?:the )?(?:rule|text|list|table)"
    r"|(?:existing|current|original|remaining|old|other) (?:text|items?|list|table|rows?|rules?"
    r"|paragraphs?|sentences?|entries|wording)|keep the|same (?:\w+ )?as|no changes?"
    r"|and so (?:on|forth)|as it (?:is|was|stands)|not? (?:changed|edits?)|untouched|omitted)\b"
)
_BRIEFLY = r"\.\.|\b(?:same|etc|existing|old|rest|keep|stays?)\b"
_IN_A_PAYLOAD = re.compile(
    rf"(?<!\[)\[(?!\[|http)[^\[\]\n]{{0,40}}?(?:{_DOTS}|{_STAYS}|{_BRIEFLY})[^\[\]\n]{{0,30}}\]"
    rf"|[(<][!\w ,-]{{0,30}}?(?:{_DOTS}|{_STAYS})[\w ,.-]{{0,30}}[)>]|\((?:(?:the )?same|etc\.?)\)"
    r"|\b(?:first|second|third|last|other) (?:sentence|paragraph)s? (?:stay|remain|is unchanged)"
    r"|\b(?:rest|every\w+ else)\b[\w ]{0,20} (?:is|stays|remains) (?:unchanged|the same|as)"
    rf"|^[ *#]*(?:{_DOTS})|[.:!?] (?:{_DOTS}|etc\b)|(?:{_DOTS})\Z",
    re.IGNORECASE | re.MULTILINE,
)
_IN_A_REMARK = re.compile(rf"\W*(?:{_DOTS}|etc)\W*|[\w ,]{{0,30}}{_STAYS}[\w ]{{0,10}}\W*", re.I)


def elisions_in(text: str) -> int:
    return len(_IN_A_PAYLOAD.findall(text))


def is_elision(remark: str) -> bool:
    return _IN_A_REMARK.fullmatch(remark.strip()) is not None
