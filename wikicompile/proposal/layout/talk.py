"""The kinds of sentence that are known to be talk. A short remark of another kind may bind."""

import re

from wikicompile.proposal.verbs import IMPERATIVES

# How a proposal fares, in single words, since no list of phrases would be complete.
_PROCEDURE = re.compile(
    r"(?i)\b(?:vot(?:e[ds]?|ing)|against|pass(?:e[ds]|ing)?|fail\w*|enact\w*|adopt\w*|ratif\w+"
    r"|agree\w*|objects?|objections?|support\w*|permission|okays|says so|signs? off|queue"
    r"|appl(?:y|ie[ds])|implemented|official|final|binding|pending|submit\w*|trial|sketch|test"
    r"|placeholder|unfinished|incomplete|outdated|stale|dead(?! end)|moot|invalid|yet|resubmi\w+"
    r"|repost\w*|newer|revised|shelved|illegal|ruled|posted|ignore|joke|on hold"
    r"|(?:old|other|new) (?:version|one|price|value|wording)"
    r"|retroactive\w*|retrospective\w*|grandfather\w*|existing)\b|^already\b"
)
_OWN_SUBJECT = re.compile(
    r"(?i)(?:the|an?|nobody|no one|people|they|most|half|there)\b(?!.*\b(?:this(?! month| week)|it"
    r"|proposal|vote|keeper)\b)|\w+(?<!thi)s (?:are|were|have|keep|never|always)\b"
)
_THIS = re.compile(
    r"(?i)\bthis\b(?! (?:way|rule|game|cycle|month|week|year|section|undefined|time)\b)"
    r"|\b(?:the|my) (?:proposal|above(?! \w+ was))\b"
)
# It says what the proposal is for, or what its author thinks of it.
_EXPLAINS = re.compile(
    r"(?i)\b(?:this|that|which|it)(?: proposal)? (?:\w+ )?(?:makes|fixes|lets|allows|closes|stops"
    r"|prevents|keeps|means|helps|brings|matches|leaves|clarifies|avoids|removes|gives|moves"
    r"|seems|feels|sounds|has been|was|(?:may|might) be|is (?:to|an?|the|just|too|so|why|mostly)"
    r"|should (?:help|make|fix|stop|speed|slow|leave|keep|encourage|be (?:fun|fair))"
    r"|does(?: not|n't) (?:affect|change|need))\b|\b(?:like|love|enjoy|wrote|included) this\b"
)
_COURTESY = re.compile(
    r"(?i)\b(?:thanks?|credit|inspired|suggested|(?:co-?)?author\w*|(?:identified|spotted|idea) by"
    r"|looking at you|blame)\b|^(?:see|cf|sorry|poor)\b"
)
_IN_THE_PAST = re.compile(
    r"(?i)\b(?:was|were|had|did|been|used to|felt|seem(?:s|ed)?|feels?|sound(?:s|ed)?|too \w+"
    r"|nobody|no one|currently|at the moment|right now|anyway|last \w+|ago|that's|fun|boring)\b"
)
_WISH = re.compile(
    r"(?i)\b(?:wants?|needs?|ha(?:s|ve) to|could|can (?:we|you|someone)|would|please|let's|mean"
    r"|ought|better|rather|instead|only(?! think)|except|also|from now|is gone|to go)\b|, not\b"
)
_NAMES_SOMETHING = re.compile(r"""\d|"|[\w,:] (?!I\b)[A-Z]""")
_OF_THE_GAME = re.compile(
    r"(?i)\b(?:spaces?|successors?|subrules?|may|must|cannot|shall|will|this|these|every\w+|each"
    r"|both|all(?! *\W*$)|(?<=\w )(?:two|three|four|five|six|ten)|half|double|twice|instead|if"
    r"|unless|only|except|until|once|after|before|same|also|rules?|text|items?|list|table|rows?"
    r"|paragraphs?|sentences?|bullets?|order)\b|^(?:as|in|at|on|under|with|from)\b"
)
_FRAGMENT = re.compile(r"[a-z]\w*(?: \w+){0,4}")
_A_WORD_OR_TWO = re.compile(r"(?!\w+ing\b|\w*(\w)\1\1)\w+(?: \w+)?\.?")
_AUTHORS_ACT = re.compile(  # “I'm scrapping this one”
    r"(?i)^(?:i|we|let's)\b(?!\S* (?:\w+ )?(?:think|hope|like|love|know|wrote|made|stole|guess"
    r"|promise|swear|feel|found|doubt|want\w*)\b).*\b(?:this|it)\b"
)
_CHAT = re.compile(
    r"(?i)\?|\b(?:i|we|my|our|me|us|you|because|since|so|typo|idea|by|probably|maybe|hopefully"
    r"|why|lol|might|yes|really|finally|draft|version|fair)\b|^\w+!$"
)
_RELATES = re.compile(  # “Stands or falls with Harbour”
    rf"(?!(?:(?:{'|'.join(sorted(IMPERATIVES))})e?[sd]?|the|unchanged|\w+ (?:is|are|has|have))\b)"
    r"(?:\w+ ){1,4}"
    r"""(?:with|on|of|to|by|after|before|behind|alongside|from) (?:"|(?-i:[A-Z][a-z]))""",
    re.IGNORECASE,
)
_STATUS = re.compile(r"(?i)(?!(?:inspired|suggested|unchanged|moved|typed)\b)\w{3,}ed\b(?! \w+s\b)")
_THE_CHANGE = re.compile(
    r"(?i)\b(?:this|it|the (?:\w+ )?(?:change|rise|repeal|proposal|amendment))\b.{0,30}"
    r"\b(?:if\b.{0,40}\bfails|unless\b.{0,40}\bpasses)\b|\b(?:until|till|through|before) "
    r"(?:next )?(?:\w+day|week|phase)\b|\bthe (?:\w+ )?(?:change|rise|cut|repeal) is\b.*\bonly\b"
    r"|\b(?:goes|comes|drops|changes) back\b.*\b(?:after|when|next|once)\b"
)
_LONGEST_STAMP = 8  # words
_NO_STAMP = re.compile(
    rf"(?i)^\W*(?:(?:{'|'.join(sorted(IMPERATIVES))}|clarif[yi]|fix"
    r"|do|think|define|prevent|allow)(?:e?s)?"
    r"|idea|hi|hello|to ?do|comment|note)\b|\d:\d\d|\b(?:is|are|was|were|has"
    r"|have|had|can|cannot|may|might|should|does|do|i|we|\w+n't|\w+'s|already|typos?|clean-?up|fix(?:es)?|check|draft)\b"
)
_FURTHER_CLAUSE = re.compile(r"(?i),? (?:and|but|so|who|which|then)\b")
_OF_WHAT_WILL_BE = re.compile(
    r"(?i)\b(?:gives?|gets?|gains?|loses?|pays?|takes?|comes?|goes|becomes?|keeps?|will|must|may"
    r"|repeals?|resets?|removes?|moves?|starts?|now|her|him|them)\b"
)


def is_on_its_timing(sentence: str) -> bool:
    """Even in a long remark."""
    return _THE_CHANGE.search(sentence) is not None


def is_a_stamp(remark: str) -> bool:
    """A few words with no verb, as in “[No longer needed]”, mostly say how a proposal stands."""
    words = remark.split()
    is_brief = 0 < len(words) <= _LONGEST_STAMP and words[0][0].isupper()
    return is_brief and not (_NO_STAMP.search(remark) or _COURTESY.search(remark))


def is_on_its_fate(sentence: str) -> bool:
    """Whether it may say how the proposal fares, in whatever way it is marked."""
    if _STATUS.match(sentence):
        return True
    if _COURTESY.match(sentence) and not _PROCEDURE.search(sentence):
        return False
    if _PROCEDURE.search(sentence) and not _OWN_SUBJECT.match(sentence):
        return True
    if _THIS.search(sentence):
        is_explained = _EXPLAINS.search(sentence) or _COURTESY.search(sentence)
        return not is_explained or re.search(r"(?i)\b(?:only|except)\b", sentence) is not None
    return _RELATES.match(sentence) is not None and not _COURTESY.search(sentence)


def is_talk(sentence: str, *, is_rider: bool) -> bool:
    """For a remark that stands where players also put what they left out of an instruction."""
    if _AUTHORS_ACT.search(sentence) or (re.search(r"\d", sentence) and len(sentence.split()) < 6):
        return False
    if any(map(_OF_WHAT_WILL_BE.search, _FURTHER_CLAUSE.split(sentence)[1:])):
        return False  # whatever its first clause is
    is_known = any(kind.search(sentence) for kind in (_COURTESY, _IN_THE_PAST, _EXPLAINS))
    is_loaded = _OF_THE_GAME.search(sentence) or _A_WORD_OR_TWO.fullmatch(sentence)
    if _NAMES_SOMETHING.search(sentence):
        return is_known and not _WISH.search(sentence)
    if is_loaded or (is_rider and _FRAGMENT.fullmatch(sentence)):
        return bool(is_known or _CHAT.search(sentence)) and not _WISH.search(sentence)
    return not (is_rider and _WISH.search(sentence))
