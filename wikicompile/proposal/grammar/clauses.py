"""A sentence as clauses, with the conditions, loops and contexts around them."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from wikicompile.language.arithmetic import Variable
from wikicompile.language.grammar import (
    Readings,
    Recursive,
    Rule,
    chain,
    first_of,
    meaning,
    meanings,
    one_of,
    primitive,
    reads,
    spanned,
    wordings,
)
from wikicompile.proposal import resolve
from wikicompile.proposal.grammar import (
    board_actions,
    contexts,
    insertions,
    rule_actions,
    table_actions,  # noqa: F401  (its wordings register themselves)
)
from wikicompile.proposal.grammar.basics import COLON, ORDERS, STATEMENTS, governed
from wikicompile.proposal.grammar.conditions import condition
from wikicompile.proposal.grammar.contexts import THESE_CHANGES, pace
from wikicompile.proposal.grammar.listings import enumerator
from wikicompile.proposal.grammar.names import parenthesised
from wikicompile.proposal.grammar.readings import (
    first_step,
    innermost,
    last_step,
    likeliest,
    packed,
)
from wikicompile.proposal.layout.payloads import quotation
from wikicompile.proposal.layout.sheet import BREAK, Sentence
from wikicompile.proposal.syntax.conditions import Condition, Undecidable
from wikicompile.proposal.syntax.instructions import (
    BoardInstruction,
    Body,
    CreateSpaces,
    DestroySpaces,
    Doubt,
    For,
    Halt,
    If,
    Instruction,
    Link,
    Otherwise,
    Paced,
    Steps,
    Within,
    nodes,
)
from wikicompile.proposal.syntax.places import Name, Those
from wikicompile.proposal.verbs import GERUNDS, IMPERATIVES

Joint = Literal["comma", "and", "semicolon"]

_FILLER = (
    "(also|then|next|finally|additionally|furthermore|further|lastly|first|hereby|and|please) [,]"
    "|i hereby|i [hereby] propose (to|that [we])|(upon|on) enactment ,"
)
_THEN = "[then|also] [,] [by]"
_joint: Rule[Joint] = meanings(
    {f", {_THEN}": "comma", f"[,] and {_THEN}|then [by]": "and", f"; [and] {_THEN}": "semicolon"}
)

body: Recursive[Body] = Recursive()  # see `statements`
clause: Recursive[Steps] = Recursive()


def _may_follow(governor: Instruction, joint: Joint, following: Instruction) -> bool:
    """Whether a clause can stand outside the governor before it, which else runs to the stop."""
    match governor:
        case Body():
            return False
        case If(is_trailing=True):
            return joint != "comma" or isinstance(following, Otherwise)
        case If():
            return joint == "semicolon" or isinstance(following, If | Otherwise)
        case For() | Otherwise():
            return joint == "semicolon"
        case Paced() if isinstance(following, BoardInstruction):
            return False
        case Within() | Paced():
            return isinstance(following, Otherwise) or contexts.leaves_context(following)
    return True


def _may_share_an_ending(step: Instruction, following: Instruction) -> bool:
    """“Remove space 4 and add space 8 to the successors of space 3”."""
    bare = [each for each in nodes(step, CreateSpaces | DestroySpaces) if not each.is_plain]
    links = [each for each in nodes(following, Link) if not any(nodes(each, Those))]
    return any(one.spaces not in (link.sources, link.targets) for one in bare for link in links)


def _joined(steps: Steps, more: tuple[Joint, Steps]) -> Steps | None:
    joint, following = more
    first, open_ones = first_step(following), list(innermost(steps))
    if isinstance(first, Otherwise):
        is_answer = isinstance(open_ones[0], If) or (
            isinstance(open_ones[0], Otherwise) and isinstance(last_step(open_ones[0].steps), If)
        )
        return steps + following if is_answer and not isinstance(open_ones[-1], Body) else None
    if not all(_may_follow(each, joint, first) for each in open_ones[:1] + open_ones[-1:]):
        return None
    if _may_share_an_ending(steps[-1], following[0]):
        return None
    if joint == "semicolon" and isinstance(following[0], If) and not following[0].is_trailing:
        following = (replace(following[0], stands_apart=True), *following[1:])
    return steps + following


_further = wordings(
    "<joint> <more>", make=lambda joint, more: (joint, more), joint=_joint, more=clause
)
_run_of_clauses = chain(clause, _further, _joined)


def _words_until(sentence: Sentence, index: int) -> Iterator[int]:
    """Each place after one more word, quotation or parenthesis of the same sentence."""
    words = sentence.words
    while words[index] not in ("", BREAK, ".", "!", "<", "{", ")", ":", ";"):
        whole = (
            quotation.at(sentence, index)
            if words[index] == '"'
            else parenthesised.at(sentence, index)
        )
        yield (index := whole[0][1] if whole else index + 1)


def _undecidable(sentence: Sentence, index: int, end: int) -> tuple[Condition, int]:
    span = sentence.sheet.span(index, end)
    return Undecidable(Name(sentence.sheet.raw(span), span)), end


def _leading_words(sentence: Sentence, index: int) -> Readings[Condition]:
    """A condition for the keeper to judge, up to the first place where an instruction can start."""
    words = sentence.words
    for end in _words_until(sentence, index):
        if end == index + 1 and words[index] == "not" and words[end] == ",":
            break  # “If not, …” answers an earlier condition
        is_marked = words[end] in (",", "then", ":") or words[end] in IMPERATIVES
        if is_marked and governed.at(sentence, end):
            return [_undecidable(sentence, index, end)]
    return []


def _trailing_words(sentence: Sentence, index: int) -> Readings[Condition]:
    """To the sentence's end, unless an instruction may stand in them, which would be lost."""
    words, end = sentence.words, index
    for end in _words_until(sentence, index):
        if words[end] == "," and words[end + 1] in ("otherwise", "else"):
            break
        if words[end - 1] in (",", "and", "then", "also") and words[end] in IMPERATIVES | GERUNDS:
            return []
    return [_undecidable(sentence, index, end)] if end > index else []


def _worded(found: Rule[Condition]) -> Rule[tuple[Condition, Name]]:
    def read(sentence: Sentence, index: int) -> Readings[tuple[Condition, Name]]:
        readings = spanned(found).at(sentence, index)
        return [
            ((each, Name(sentence.sheet.raw(span), span)), end) for (each, span), end in readings
        ]

    return primitive(read)


def _if(
    test: tuple[Condition, Name], steps: Steps, is_so: bool, is_trailing: bool = False
) -> Steps | None:
    if any(each.stands_apart for each in nodes(steps, If)):
        return None
    found = resolve.looking_ahead(test[0], test[1], steps, is_trailing=is_trailing)
    return (If(found, steps, test[1], not is_so, is_trailing),)


def _whole_condition(sentence: Sentence, index: int) -> Readings[Condition]:
    """In “if there is no rule S in R, …”, the “in R” does not open what follows."""
    readings = condition.at(sentence, index)
    return [
        each for each in readings if sentence.words[each[1]] not in ("in", "under", "to", "from")
    ]


_opening = meanings({"if|should": True, "unless": False})
_conditional: Rule[Steps] = first_of(
    *(
        wordings(
            "<is_so> <test> <steps>", make=_if, is_so=_opening, test=_worded(test), steps=governed
        )
        for test in (primitive(_whole_condition), primitive(_leading_words))
    )
)


def _at_clause_end(found: Rule[Condition]) -> Rule[Condition]:
    def read(sentence: Sentence, index: int) -> Readings[Condition]:
        words = sentence.words
        readings = found.at(sentence, index)
        return [
            (each, end)
            for each, end in readings
            if words[end] in ("", BREAK, ".", "!", ";", ")") or _further.at(sentence, end)
        ]

    return primitive(read)


@reads(
    "[,] <is_so> <test>",
    r"\( <is_so> <test> \)",
    is_so=meanings({"[but] ([only] if|provided [that]|as long as)": True, "unless": False}),
    test=_worded(first_of(_at_clause_end(condition), primitive(_trailing_words))),
)
def _trailing_condition(is_so: bool, test: tuple[Condition, Name]) -> If:
    return If(test[0], (), test[1], not is_so, is_trailing=True)


_ALL_OR_THE_LAST = Doubt(
    "this condition may be on all that the sentence lists, or only on the last",
    "Give the last a sentence of its own.",
)


def _trailed(steps: Steps, lets: Steps = (), head: If | For | None = None) -> Steps | None:
    if (lets or head) and any(isinstance(each, Body | If | For) for each in innermost(steps)):
        return None
    match head:
        case If() if resolve.may_be_of_the_last(head.condition, steps):
            return (_ALL_OR_THE_LAST,)
        case If():
            return _if((head.condition, head.wording), lets + steps, not head.is_unless, True)
        case For():  # “for each space” with no use of the space says how much, and not how often
            is_used = any(each.name == head.variable for each in nodes(steps, Variable))
            return (replace(head, steps=lets + steps),) if is_used else None
    return lets + steps


def _with_trailers(steps: Rule[Steps]) -> Rule[Steps]:
    return wordings(
        "<steps> [[,] where <lets>] [<head>]",
        make=_trailed,
        steps=steps,
        lets=board_actions.assignments("=|is|equals"),
        head=one_of(_trailing_condition, wordings("[,] for <head>", head=board_actions.loop)),
    )


_instruction = first_of(
    one_of(*ORDERS),
    one_of(rule_actions.fronted_creation, insertions.fronted_insertion, *STATEMENTS),
)


def _simple(sentence: Sentence, index: int) -> Readings[Steps]:
    return packed(likeliest(_instruction.at(sentence, index)))


_HALTS = "(does nothing|has no effect|is void)"
_any_clause: Rule[Steps] = one_of(
    _with_trailers(
        one_of(
            primitive(_simple),
            meaning(f"this proposal {_HALTS}", (Halt(whole=True),)),
            meaning(f"the (rest|remainder) of (this|the) proposal {_HALTS}", (Halt(whole=False),)),
        )
    ),
    _conditional,
    contexts.in_context,
    wordings(
        "(otherwise|else|if not|failing that|or else|or otherwise) <steps>",
        make=lambda steps: (Otherwise(steps),),
        steps=governed,
    ),
    wordings(
        "for <head> <steps>",
        make=lambda head, steps: (replace(head, steps=steps),),
        head=board_actions.loop,
        steps=governed,
    ),
    wordings(
        f"({THESE_CHANGES}) [<how>] ({COLON}) <below>",
        make=lambda below, how=None: (Paced(how, (below,)),) if how else (below,),
        how=pace,
        below=body,
    ),
    wordings(
        "<how> <steps>", make=lambda how, steps: (Paced(how, steps),), how=pace, steps=governed
    ),
)
clause.define(
    wordings(
        f"[{_FILLER}] [{_FILLER}] [<label>] <steps>",
        make=lambda steps, label=None: steps,
        label=enumerator,
        steps=_any_clause,
    )
)
# “A and B if C”: the condition may be on the last clause, or on them all.
clauses: Rule[Steps] = one_of(
    _run_of_clauses,
    _with_trailers(_run_of_clauses.into(lambda steps: steps if steps[1:] else None)),
)


def _paced(
    steps: Steps, how: contexts.Pace | None = None, also: contexts.Pace | None = None
) -> Steps:
    for each in filter(None, (how, also)):
        steps = (Paced(each, steps),)
    return steps


_below: Rule[Steps] = body.into(lambda found: (found,))
_LEAD = "[,] [then] [,] [in each [,]] [<how>]"
governed.define(
    one_of(
        wordings(
            f"{_LEAD} [{THESE_CHANGES}|do [this]] [<also>] [{COLON}] <steps>",
            make=_paced,
            how=pace,
            also=pace,
            steps=_below,
        ),
        wordings(f"{_LEAD} <steps>", make=_paced, how=pace, steps=clauses),
    )
)
