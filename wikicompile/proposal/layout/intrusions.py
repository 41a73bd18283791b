"""With no closing delimiter, only its words can show that a line is no longer the payload."""

import re
from collections.abc import Iterator

from wikicompile.diagnostics import Refusal, Span
from wikicompile.language.sentences import Certainty, sentences
from wikicompile.language.wording import quoted
from wikicompile.proposal.layout.scales import Scale
from wikicompile.proposal.verbs import IMPERATIVES, PARTICIPLES
from wikicompile.wikitext.blocks import MARKER, blocks
from wikicompile.wikitext.inline import plain
from wikicompile.wikitext.mask import mask_raw
from wikicompile.wikitext.splice import line_around

TALK = Scale("lines")
_DOUBT, _DOUBT_OF_AN_OPENING = -0.5, 3.0  # log odds
_DELIMIT = "Put the text in <blockquote>, unindented."
_STOP = re.compile(r"[.!?]\W*(?:<br>)?\s*\Z")
_USER_LINK = r"\[\[(?:User|User[ _]talk|Special:Contributions)[:/][^\[\]\n]+\]\]"
_TIME = r"\d\d:\d\d, \d\d? \w+ \d{4} \(\w+\)"
SIGNATURE = (
    rf"(?:--?|[—–])?[ \t]*(?:~{{3,5}}|{_USER_LINK}(?: ?\({_USER_LINK}(?: ?[|·] ?{_USER_LINK})*\))?"
    rf"(?: {_TIME})?)"
)
_AUTHORS_SIGNATURE = re.compile(rf"(?<=[.!?\"”])\s*+(?=.*(?:~~~|{_TIME})){SIGNATURE}\s*\Z")

# What no rule says. A shape that starts with \n is sought only after the first line.
_INTRUSIONS = {
    "a signature": (
        r"~~~|\{\{[Uu]nsigned|\[\[User[ _]talk:|\d\d:\d\d, .{8,20} \(\w+\)",
        rf"(?:(?:--?|—) ?|[.!?] |\(){_USER_LINK}\)?$",
        r"[.!?] [-–—~]{1,2} ?\w+(?: [A-Z]\w+)?$|(?:^(?:--|—|~)|\n\n-) ?\w+(?:$|, \d)",
        r"\n\n\* [A-Z]\w+\Z",
    ),
    "a vote": (
        r"\n[^\w\n]*+(?:For|Against|Abstain|Votes?|Result)'*:",
        r"\n[^\w\n]*+(?:FOR|AGAINST|ABSTAIN|AYE|NAY)\b|\w ?[:–-] (?i:for|against|abstain)\W*$",
        r"\|\+ ?Votes|\| ?(?:FOR|AGAINST|ABSTAIN)\s*(?:$|\|)",
        r"\n[^\w\n]*+(?i:for|against|aye|nay|support|oppose|yes|no|vote\|\w+)(?:[^\w\n]*$|\}\}|[.!]?''')",
        r"\n[:'* ]*(?:Passed|Failed|Passes|Fails|Enacted)\b.{0,12}\d",
        r"\n[\u2600-\u27bf\U0001f300-\U0001faff][^a-zA-Z\n]*(?:<br>)?$",
    ),
    "talk": (
        r"""\n[^\n"“]*?\b(?:(?<!\w )I(?: \w|['’]\w)|(?i:please|lmk|lol|imo|btw|tbh|thanks))""",
        r"(?<=[.!>\n])\n(?:\+1\W*$|@\w|(?i:this proposal|if this passes)\b)|\nProposed by ",
    ),
    "a remark": (
        r"(?i)^[:'* ]*(?:(?:old|new|current|proposed) (?:text|wording)|currently|becomes|body"
        r"|status|proposer|co-?authors?|tl;dr)'*:|\n(?:seconded|submitted|cheers)\b",
        r"\n\n(?:\(.*\)|\[[^\[].*\]|''[^'].*''|(?:Hopefully|Maybe|Honestly)\b.*)\Z|(?:^| )// ",
        r"\n(?:[:'* ]|<u>)*(?i:rationale|reason(?:ing)?|explanation|motivation"
        r"|justification|why|discussion|before|after"
        r"|commentary|notes?|authors?|proposed|previously|now|to"
        r"|comments?|edit|p\.?s\.?|old|new|option \w)(?:'|</u>)*(?::|<br>|$| [-–—] )",
        r"\n(?:OR$|<small>|\[[^\[\]]*\?\]$|\(.*\b(?:continued|message)\b)",
    ),
    "an instruction": (
        r"\n[^\n.]{0,20}\b[Ss]ubrules?\b[^\n.]{0,60}:(?:<br>)?$",
        r"\((?i:(?:only )?if\b[^()]*\b(?:pass(?:es)?|fails)|replac(?:es|ing)|instead of|not sure"
        r"|(?:after|before) the \w+ (?:sentence|paragraph|item)|was \d|new\)|optional\?|maybe)",
        r"\n(?:And|Also|Then),? (?:to|in|for|under) .{1,60}:(?:<br>)?$",
        r"\n\n[*# -]*(?!It|Everyone|Nobody)[A-Z]\w+ (?:gains|loses|gets|receives) \d",
        r"""\A[*# -]*(?i:with|which|that|to|in|at|under|after|before"""
        r"""|current|from|was)\b[^.\n]{0,30}: ?["“\n]""",
        r"""\A(?:with|which|that|reading)\b.{0,30}(?::$|"[A-Z])|\A(?i:current|from|was|old|previously):""",
    ),
    "a part of Discord's window": (
        r"\(edited\)|<!--.*\d:\d\d|(?:Today|Yesterday) at \d"
        r"|\n\d+ Messages?\b|\n(?::|&#58;)\w+:(?:<br>)?$",
    ),
    "a delimiter": (
        r"""\A['*# -]*["“][^"“”]+[.!?]["”]""",
        r"</?blockquote|^(?:>|\{\{[Qq]uote|[{}]$)",
        r"""\A(?:["“][^"“”]+["”]|'[^']+')(?! ?[-–—:(]| (?:is|are|means?"""
        r"""|refers?|spaces?|and ["“])|, ["“])""",
    ),
}

_VERBS = "|".join(sorted(IMPERATIVES))
_LEAD = r"^(?:[ \t:*#>'-]|<u>)*+"
# An instruction's verb, before something that only instructions name.
ORDER = re.compile(
    rf"{_LEAD}(?:\d+[.)] )?(?:(?:and|also|then|finally) |[^\n.,]{{1,60}}, )?"
    rf"(?:{_VERBS}|in)\b[^\n.]{{0,40}}?"
    r"""(?:"|'''|\br\d|\b(?:sub)?rule\b|\bspaces? -?\d|\bsuccessors? of\b"""
    r"|\b(?:sentence|paragraph|bullet|item|list|table) (?:of|in|from) (?-i:[A-Z])"
    r"|\b(?:all|each|every) (?:\w+ ){0,2}spaces?\b|(?:'s|the) \w+ (?:to|by) \d)"
    rf"|{_LEAD}(?:(?:repeal|rename|amend)\b|also,? (?:{_VERBS}) |(?:\w+ ){{1,4}}is hereby "
    r"|spaces? -?\d[^\n.]{0,30}? (?:becomes?|now|leads?|succeeds?|precedes?|follows?) "
    r"|(?:the )?(?:(?:sub)?rule |\")[^\n.]{0,60} (?:is|are) (?:hereby )?"
    rf"(?:{'|'.join(sorted(PARTICIPLES))})\b)",
    re.IGNORECASE | re.MULTILINE,
)
_COMMAND = (
    rf"(?=[A-Z]|also|and|then)(?i:(?:(?:also|then|and|finally),? )?(?:{_VERBS}|new (?:sub)?rule)) "
)
_FURTHER_EDIT = "(?i:(?:and|also|then),? (?:replace|change|delete|remove|add|strike)) [A-Z\"']"
_EDITING = "(?:Replace|Change|Delete|Remove|Add|Append|Insert|Set|Amend|Strike) "


def unsigned(text: str) -> str:
    """Without its author's signature, which only a text of one line can have."""
    if "\n" not in text and (signature := _AUTHORS_SIGNATURE.search(text, max(0, len(text) - 300))):
        return text[: signature.start()]
    return text


def checked(text: str, span: Span) -> str:
    for what, shapes in _INTRUSIONS.items():
        if found := next(
            filter(None, (re.search(each, text, re.MULTILINE) for each in shapes)), None
        ):
            line = line_around(text, found.end() - 1).of(text)
            message = f"{quoted(line)} may be or hold {what}, which is no part of the text"
            raise Refusal("ambiguous", message, _DELIMIT, span)
    return text


def without_talk(text: str, span: Span) -> str:
    """An opening sentence is more surely the text than one after it."""
    for index, sentence in enumerate(plain(each.of(text)) for each in _whole_sentences(text)):
        if TALK.weigh(sentence, "line") > (_DOUBT if index else _DOUBT_OF_AN_OPENING):
            message = f"{quoted(sentence)} may be talk, which is no part of the text"
            raise Refusal("ambiguous", message, _DELIMIT, span)
    return text


def _whole_sentences(text: str) -> Iterator[Span]:
    """Not the rest of a line that was wrapped, nor an item that only names something."""
    for block in (block for block in blocks(text) if block.is_worded):
        for each in sentences(text, block.content, Certainty.POSSIBLE):
            opens = each.start == block.content.start and bool(block.marker or not block.start)
            is_name = block.kind == "item" and text[each.end - 1] not in ".!?"
            if (opens or _STOP.search(text, max(0, each.start - 20), each.start)) and not is_name:
                yield each


def first_order(view: str, span: Span, start: int) -> int | None:
    """Where a line from `start` on, that no sentence runs into, reads as an instruction."""
    for order in ORDER.finditer(view, start, span.end):
        above = view[span.start : order.start()].rstrip(" \t")
        if order[0].lstrip()[0] in ":*#-" or above.endswith(("\n\n", ".\n", ">\n", "> \n")):
            return order.end()
    return None


def has_stray_command(text: str, *, may_be_steps: bool) -> bool:
    """Rules command only in the steps of a list, which have one kind of marker."""
    lines = [line.strip() for line in mask_raw(text).strip().split("\n")]
    markers = [found[0].strip() if (found := MARKER.match(line)) else "" for line in lines]
    if markers[0] and {"*", "#"} <= set(markers) and "" in lines:
        return True
    for index, (line, marker) in enumerate(zip(lines, markers, strict=True)):
        words = plain(line.removeprefix(marker))
        if marker and re.match(_EDITING if may_be_steps else _FURTHER_EDIT, words):
            return True
        above = lines[index - 1]
        is_step = marker and (markers[index - 1] or above.endswith((":", ":<br>")))
        if index and not (is_step or above[-1:].isalnum()) and re.match(_COMMAND, words):
            return True
    return False


def swallowed_order(line: Span) -> Refusal:
    message = "this is set off like the text above it, but reads as an instruction"
    return Refusal("ambiguous", message, "Unindent it, or put the text in <blockquote>.", line)
