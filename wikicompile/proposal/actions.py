"""Dispatch on the verb: what each verb can govern, in the order that its readings are tried."""

from collections.abc import Callable
from dataclasses import replace

from wikicompile.language.cursor import NoMatch
from wikicompile.proposal import (
    board_actions,
    rule_actions,
    rule_names,
    successors,
    table_actions,
    targets,
    text_actions,
)
from wikicompile.proposal.insertions import extension, insertion
from wikicompile.proposal.instructions import (
    CreateRule,
    Delete,
    Exists,
    If,
    Otherwise,
    Repeal,
    Replace,
    Steps,
    Within,
)
from wikicompile.proposal.places import Name, Named, Place, Previous, Quote, RulePosition, Scope
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.verbs import Verb, is_verb

Read = Callable[[Reader], Steps]

MANNER = (
    r"[,|\(] (as a single (amendment|change|edit)|in (order|that order|the following order|each)"
    r"|simultaneously) [,|\)]"
)
# After a whole reading, a word in lower case can only join another clause or a condition to it.
_FOLLOWERS = frozenset(
    "and then if unless but only provided as for where otherwise else or".split()
)


def action(reader: Reader, verb: Verb) -> Steps:
    """What follows the verb."""
    if verb in ("replace", "delete", "change") and (outer := reader.attempt(_place_first)):
        with reader.nested():
            return reader.within(outer, lambda reader: action(reader, verb))
    for read in _ACTIONS[verb]:
        start = reader.index
        if steps := reader.attempt(read):
            is_cut_short = reader.word.isalpha() and reader.spelling.islower()
            if reader.body_start is not None or not is_cut_short or reader.word in _FOLLOWERS:
                return steps
            reader.furthest, reader.index = max(reader.furthest, reader.index), start
    raise NoMatch


def _place_first(reader: Reader) -> Place:
    """ "Remove from R the words …"."""
    reader.expect("[,] (in|from|within)")
    place = targets.container(reader)
    reader.take(",")
    return place


def _governing(reader: Reader, place: Place) -> Steps:
    return reader.within(place, reader.read_governed)


def _amendment(reader: Reader) -> Steps:
    """ "Amend R by …", "amend R to read …". Out of context, a quoted name here is a rule's."""
    start = reader.index
    place = reader.attempt(targets.target)
    match place:
        case Place(None, (Quote(is_bare=True),)) if not reader.in_context or reader.at("[,] by"):
            place = None
    if place is None:
        reader.index = start
        place = targets.container(reader)
    return _amendment_of(reader, place)


def _amendment_of_listed(reader: Reader) -> Steps:
    """ "Amend the following rules by …:", and then the rules."""
    reader.expect(f"({rule_names.THESE_RULES}) by")
    (within,) = _governing(reader, Place())
    assert isinstance(within, Within)
    return (replace(within, place=Place.of(*rule_names.listed_rules(reader))),)


def _amendment_of(reader: Reader, place: Place) -> Steps:
    reader.take(MANNER)
    leads_to_verb = reader.word in (",", "to", ":") and is_verb(reader.next_word)
    if reader.take("[,] by [by]") or (leads_to_verb and reader.advance()):
        return _governing(reader, place)
    if reader.at('(so|such) that "'):
        reader.take("(so|such) that")
        return _governing(reader, place)
    if steps := reader.after(
        "[,] (as follows|thus|thusly|in the following (way|ways|manner))",
        lambda r: _as_follows(r, place),
    ):
        return steps
    if steps := reader.attempt(lambda reader: _rewriting_or_creating(reader, place)):
        return steps
    step = text_actions.replacement_of(reader, place, "to|as|with|into")
    if not step.place.parts and reader.at("[,] (in|throughout)"):
        raise NoMatch  # it was a quotation after all, and this is its rule
    return (Replace((step,)),)


def _as_follows(reader: Reader, place: Place) -> Steps:
    return reader.attempt(lambda reader: _governing(reader, place)) or (
        Replace.one(place, targets.introduced_payload(reader)),
    )


def _rewriting_or_creating(reader: Reader, place: Place) -> Steps:
    """ "Rewrite R to the following (or, if it does not exist, create it with this text): …"."""
    reader.expect("(to [read]|as) [the following [text]|follows|as follows]")
    reader.expect(
        r"(\(|,) (or [,] if it (does not|doesn't) exist [,] create it [with this text]"
        r"|creating it if (necessary|it (does not|doesn't) exist)) [\)]"
    )
    text = targets.introduced_payload(reader)
    match place:
        case Place(Scope((Named(Name() as title, None, parent),)), ()):
            creation = CreateRule(title, text, RulePosition("end", parent) if parent else None)
            return If(Exists(place), (Replace.one(place, text),), title), Otherwise((creation,))
    raise NoMatch


def _rewording(reader: Reader) -> Steps:
    """With no preposition: "rewrite R: …", "make R read …"."""
    place = targets.container(reader)
    reader.expect("[in full|in its entirety] [read|say]")
    if not (reader.word == ":" or reader.words[reader.index - 1] in ("read", "say")):
        raise NoMatch
    return (Replace.one(place, targets.introduced_payload(reader)),)


def _explicit_amendment(reader: Reader) -> Steps:
    """After "change" a quotation is text, so the rule must be named as one."""
    place = targets.target(reader)
    if place.parts and not reader.at("[,] by"):
        raise NoMatch
    return _amendment_of(reader, place)


def _removal_of_rules(reader: Reader) -> Steps:
    steps = rule_actions.repeal(reader, explicit=True)
    if (
        reader.at("' s|[,] (paragraph|item|sentence|line)")
        or reader.words[reader.index - 1] == "it"
    ):
        raise NoMatch
    return steps


def _removal_of_it(reader: Reader) -> Steps:
    """ "Remove it" takes the text that the sentence's condition spoke of, or else the rule."""
    reader.expect("it")
    if reader.at("from"):
        raise NoMatch
    return (Delete((reader.subject,)),) if reader.subject else (Repeal((Previous(),)),)


def _these_replacements(reader: Reader) -> Steps:
    reader.expect("the following (replacements|substitutions)")
    place = reader.after("in|to", targets.container) or Place()
    reader.take_colon()
    return reader.within(place, _replacing("with|by|to|becomes|→|- >"))


def _these_changes(reader: Reader) -> Steps:
    reader.expect("the following (changes|amendments|edits) (to|in)")
    return _governing(reader, targets.container(reader))


def _inserting(verb: Verb) -> Read:
    return lambda reader: insertion(reader, verb)


def _replacing(preposition: str) -> Read:
    return lambda reader: text_actions.replacements(reader, preposition)


def _each(read: Read) -> Read:
    """One verb for several objects: "rename A to B and C to D"."""
    return lambda reader: sum(reader.series(read, "(,|;) [and]|and"), ())


def _indefinite_rules(reader: Reader) -> Steps:
    """After a verb that does not only create, "the rule" is one that exists."""
    if reader.at("the") and not reader.at("the (following|new)"):
        raise NoMatch
    return _NEW_RULES(reader)


_NEW_RULES = _each(rule_actions.creation)
_NEW_ON_BOARD = _each(
    lambda reader: reader.first_of(successors.shapes, successors.edge, board_actions.creation)
)
_ACTIONS: dict[Verb, tuple[Read, ...]] = {
    "add": (
        _NEW_RULES,
        _each(successors.linking),
        _NEW_ON_BOARD,
        table_actions.column,
        _each(table_actions.record),
        _inserting("add"),
        table_actions.addition,
    ),
    "append": (_indefinite_rules, table_actions.column, _inserting("append"), extension),
    "prepend": (_inserting("prepend"),),
    "insert": (_indefinite_rules, table_actions.column, _inserting("insert")),
    "create": (_NEW_RULES, _NEW_ON_BOARD, _each(table_actions.record)),
    "amend": (rule_actions.retitling, _amendment_of_listed, _amendment, _replacing("to")),
    "rewrite": (_amendment, _replacing("to|as"), _rewording),
    "change": (
        _each(successors.setting),
        board_actions.retyping,
        rule_actions.retitling,
        _explicit_amendment,
        _replacing("to|into"),
        _each(table_actions.setting),
        rule_actions.reranking,
    ),
    "replace": (
        successors.redirecting,
        successors.setting,
        board_actions.retyping,
        _replacing("with|by"),
    ),
    "substitute": (text_actions.substitution, _replacing("with")),
    "swap": (_replacing("for|out for"),),
    "delete": (
        _each(successors.unlinking),
        board_actions.destruction,
        _removal_of_it,
        _removal_of_rules,
        text_actions.deletions,
        table_actions.record_removal,
    ),
    "clear": (successors.clearing,),
    "repeal": (rule_actions.repeal,),
    "rename": (_each(rule_actions.renaming),),
    "move": (text_actions.move_text, _each(rule_actions.moving)),
    "make": (
        _indefinite_rules,
        _each(successors.relation),
        board_actions.retyping,
        _NEW_ON_BOARD,
        rule_actions.reranking,
        _these_changes,
        _these_replacements,
        _rewording,
    ),
    "give": (board_actions.retyping, rule_actions.endowing),
    "connect": (_each(successors.connecting),),
    "renumber": (text_actions.renumbering,),
    "let": (board_actions.assignment, _each(successors.relation)),
    "increase": (_each(lambda reader: table_actions.adjustment(reader, 1)),),
    "decrease": (_each(lambda reader: table_actions.adjustment(reader, -1)),),
    "subtract": (_each(lambda reader: table_actions.addition(reader, -1)),),
}
