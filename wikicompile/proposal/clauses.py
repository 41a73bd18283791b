"""A sentence as clauses: dispatch on the verb, and the conditions, loops and contexts around it."""

from collections.abc import Callable
from dataclasses import replace

from wikicompile.diagnostics import Refusal
from wikicompile.language.cursor import NoMatch
from wikicompile.proposal import (
    board_actions,
    rule_actions,
    rule_names,
    table_actions,
    targets,
    text_actions,
)
from wikicompile.proposal.conditions import condition
from wikicompile.proposal.instructions import (
    CreateRule,
    Delete,
    Exists,
    For,
    Halt,
    If,
    Otherwise,
    Rename,
    Repeal,
    Replace,
    RunBody,
    Steps,
    Within,
)
from wikicompile.proposal.names import new_name
from wikicompile.proposal.places import Name, Named, Place, Previous, Quote, RulePosition, Scope
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.verbs import VERBS, Verb, is_verb

Read = Callable[[Reader], Steps]

FILLER = (
    "(also|then|next|finally|additionally|furthermore|further|lastly|first|hereby|and|please) [,]"
)
_JOINT = "(,|;) [and] [then|also] [,] [by]|and [then|also] [,] [by]|then [by]"
_OTHERWISE = "(otherwise|else|if not|failing that) [,]"
_MANNER = (
    r"[,|\(] (as a single (amendment|change|edit)|in (order|that order|the following order|each)"
    r"|simultaneously) [,|\)]"
)
_THESE_CHANGES = (
    "(do|doing|make|making|apply|applying|perform|performing) [all of] the following"
    " [changes|amendments|edits] [to its text]"
)


def clauses(reader: Reader) -> Steps:
    """Clauses joined by "and", up to an "otherwise" or a new "in …"."""
    with reader.nested():
        steps = _clause(reader)
        count = 1
        while reader.body_start is None and (more := reader.after(_JOINT, _further_clause)):
            steps, count = steps + more, count + 1
        if reader.body_start is None and (guard := reader.attempt(_trailing_condition)):
            if count > 1:
                message = "this condition may govern the last clause, or all of them"
                hint = "Put the condition first, or give each clause its own sentence."
                raise Refusal("ambiguous", message, hint, reader.span_from(reader.first))
            return (replace(guard, steps=steps), *_alternative(reader))
        return steps


def _further_clause(reader: Reader) -> Steps:
    if reader.at(_OTHERWISE) or (reader.in_context and reader.at("in [the] (rule|r)")):
        raise NoMatch
    steps = _clause(reader)
    if reader.in_context and isinstance(steps[0], CreateRule) and not steps[0].is_subrule:
        raise NoMatch  # "In R, …, and create a rule": that one is not in R
    return steps


def _guard(reader: Reader, is_so: bool, *, trailing: bool = False) -> If:
    start = reader.index
    found = condition(reader, trailing=trailing)
    span = reader.span_from(start)
    return If(found, (), Name(reader.raw(span), span), is_unless=not is_so)


def _trailing_condition(reader: Reader) -> If:
    is_enclosed = reader.take(r"\(")
    is_so = reader.choose(
        {"[,] [but] ([only] if|provided [that]|as long as)": True, "[,] unless": False}
    )
    guard = _guard(reader, is_so, trailing=True)
    if is_enclosed:
        reader.expect(r"\)")
    return guard


def _alternative(reader: Reader) -> Steps:
    steps = (
        reader.after(f"[,|;] [or|and] {_OTHERWISE}", _governed)
        if reader.body_start is None
        else None
    )
    return (Otherwise(steps),) if steps else ()


def _clause(reader: Reader) -> Steps:
    while reader.take(FILLER):
        pass
    if verb := VERBS.get(reader.word):
        reader.advance()
        return reader.first_of(*_ACTIONS[verb])
    if reader.take(_OTHERWISE):
        return (Otherwise(_governed(reader)),)
    if (is_so := reader.pick({"if": True, "unless": False})) is not None:
        guard = _guard(reader, is_so)
        return (replace(guard, steps=_governed(reader)), *_alternative(reader))
    if reader.take("for"):
        variable, values, stride = board_actions.loop_values(reader)
        return (For(variable, values, _governed(reader), stride),)
    return reader.first_of(
        _in_context, _fronted_position, _halt, board_actions.declaration, _passive
    )


def _governed(reader: Reader) -> Steps:
    """What a condition, a loop or a context applies to: more clauses, or the statements below."""
    reader.take("[,] [then] [,]")
    while reader.take(_MANNER) or reader.attempt(_announcement):
        pass
    start = reader.index
    reader.take_colon()
    if reader.read_body(reader):
        return (RunBody(),)
    if (
        reader.index > start
        and not reader.word
        and (is_verb(reader.words[reader.index]) or reader.words[reader.index] in ("in", "by"))
    ):
        reader.first = reader.index  # "In R:" with its one instruction on the next line
    return clauses(reader)


def _announcement(reader: Reader) -> bool:
    reader.expect(f"{_THESE_CHANGES}|do [this]")
    if reader.at("replacements|substitutions"):
        raise NoMatch
    return True


def _within(reader: Reader, place: Place) -> Steps:
    was_in_context, reader.in_context = reader.in_context, True
    try:
        return (Within(place, _governed(reader)),)
    finally:
        reader.in_context = was_in_context


def _in_context(reader: Reader) -> Steps:
    if reader.take("throughout"):
        scope = rule_names.scope(reader)
        return _within(reader, Place(replace(scope, throughout=True)))
    reader.expect("in|under|within|from")
    return _within(reader, targets.container(reader))


def _fronted_position(reader: Reader) -> Steps:
    """ "After …, add", "To rule 2, add", "As a subrule of R, add"."""
    if reader.at("as"):
        where = rule_names.rule_position(reader)
        reader.take(",")
        _insertion_verb(reader)
        return rule_actions.creation(reader, where)
    position = reader.attempt(targets.position)
    if position is None:
        reader.expect("to")
        return _within(reader, targets.container(reader))
    reader.take(",")
    return text_actions.insertion(reader, _insertion_verb(reader), position)


def _insertion_verb(reader: Reader) -> Verb:
    verb = VERBS.get(reader.advance().lower())
    if verb not in ("add", "append", "insert", "create"):
        raise NoMatch
    return verb


def _halt(reader: Reader) -> Steps:
    whole = reader.choose(
        {"this proposal": True, "the (rest|remainder) of (this|the) proposal": False}
    )
    reader.expect("does nothing|has no effect|is void")
    return (Halt(whole),)


def _passive(reader: Reader) -> Steps:
    rules = rule_names.rules(reader, explicit=True)
    reader.expect("(is|are|shall be) [hereby]")
    if reader.take("repealed|removed|deleted"):
        return (Repeal(rules),)
    if len(rules) == 1 and reader.take("(renamed|retitled) [to|as]"):
        return (Rename(rules[0], new_name(reader)),)
    reader.expect("amended|changed|reworded|rewritten|replaced")
    return _amendment_of(reader, Place(Scope(rules)))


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
    (within,) = _within(reader, Place())
    assert isinstance(within, Within)
    return (replace(within, place=Place.of(*rule_names.listed_rules(reader))),)


def _amendment_of(reader: Reader, place: Place) -> Steps:
    reader.take(_MANNER)
    if reader.take("[,] by [by]"):
        return _within(reader, place)
    if steps := reader.after(
        "[,] (as follows|in the following (way|ways|manner))", lambda r: _as_follows(r, place)
    ):
        return steps
    if steps := reader.attempt(lambda reader: _rewriting_or_creating(reader, place)):
        return steps
    step = text_actions.replacement_of(reader, place, "to|as|with|into")
    if not step.place.parts and reader.at("[,] (in|throughout)"):
        raise NoMatch  # it was a quotation after all, and this is its rule
    return (step,)


def _as_follows(reader: Reader, place: Place) -> Steps:
    return reader.attempt(lambda reader: _within(reader, place)) or (
        Replace(place, targets.introduced_payload(reader)),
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
            return If(Exists(place), (Replace(place, text),), title), Otherwise((creation,))
    raise NoMatch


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
    return (Delete(reader.subject),) if reader.subject else (Repeal((Previous(),)),)


def _these_replacements(reader: Reader) -> Steps:
    reader.expect("the following (replacements|substitutions)")
    place = reader.after("in|to", targets.container) or Place()
    reader.take_colon()
    return (Within(place, text_actions.replacements(reader, "with|by|to|becomes|→|- >")),)


def _these_changes(reader: Reader) -> Steps:
    reader.expect("the following (changes|amendments|edits) (to|in)")
    return _within(reader, targets.container(reader))


def _inserting(verb: Verb) -> Read:
    return lambda reader: text_actions.insertion(reader, verb)


def _replacing(preposition: str) -> Read:
    return lambda reader: text_actions.replacements(reader, preposition)


_ACTIONS: dict[Verb, tuple[Read, ...]] = {
    "add": (
        rule_actions.creation,
        board_actions.linking,
        board_actions.creation,
        table_actions.column,
        table_actions.record,
        _inserting("add"),
    ),
    "append": (rule_actions.creation, table_actions.column, _inserting("append")),
    "prepend": (_inserting("prepend"),),
    "insert": (rule_actions.creation, table_actions.column, _inserting("insert")),
    "create": (rule_actions.creation, board_actions.creation, table_actions.record),
    "amend": (rule_actions.retitling, _amendment_of_listed, _amendment, _replacing("to")),
    "rewrite": (_amendment, _replacing("to|as")),
    "change": (
        board_actions.successor_setting,
        board_actions.retyping,
        rule_actions.retitling,
        _explicit_amendment,
        _replacing("to|into"),
        table_actions.setting,
    ),
    "replace": (board_actions.retyping, _replacing("with|by")),
    "delete": (
        board_actions.unlinking,
        board_actions.destruction,
        _removal_of_it,
        _removal_of_rules,
        text_actions.deletions,
        table_actions.record_removal,
    ),
    "repeal": (rule_actions.repeal,),
    "rename": (rule_actions.renaming,),
    "move": (text_actions.move_text, rule_actions.moving),
    "make": (
        rule_actions.creation,
        lambda reader: (board_actions.relation(reader),),
        board_actions.retyping,
        board_actions.creation,
        rule_actions.reranking,
        _these_changes,
        _these_replacements,
    ),
    "renumber": (text_actions.renumbering,),
    "let": (board_actions.assignment, lambda reader: (board_actions.relation(reader),)),
    "increase": (lambda reader: table_actions.adjustment(reader, 1),),
    "decrease": (lambda reader: table_actions.adjustment(reader, -1),),
}
