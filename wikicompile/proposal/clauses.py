"""A sentence as clauses: dispatch on the verb, and the conditions, loops and contexts around it."""

from dataclasses import replace

from wikicompile.diagnostics import Refusal
from wikicompile.language.cursor import NoMatch
from wikicompile.proposal import (
    board_actions,
    rule_actions,
    rule_names,
    successors,
    targets,
)
from wikicompile.proposal.actions import MANNER, action
from wikicompile.proposal.conditions import condition
from wikicompile.proposal.insertions import insertion
from wikicompile.proposal.instructions import (
    Compare,
    Condition,
    CreateRule,
    CreateSpaces,
    Delete,
    Exists,
    For,
    Halt,
    If,
    Insert,
    Link,
    Not,
    Otherwise,
    Rename,
    Repeal,
    Replace,
    Replacement,
    Retype,
    Retyping,
    RunBody,
    SpacesExist,
    Steps,
    Undecidable,
)
from wikicompile.proposal.listings import enumerator
from wikicompile.proposal.passive import as_imperative
from wikicompile.proposal.places import (
    Name,
    Named,
    Place,
    Position,
    Previous,
    Spaces,
)
from wikicompile.proposal.reader import Reader
from wikicompile.proposal.verbs import VERBS, Verb, is_verb

FILLER = (
    "(also|then|next|finally|additionally|furthermore|further|lastly|first|hereby|and|please) [,]"
    "|i [hereby] propose (to|that [we])|(upon|on) enactment ,"
)
_JOINT = "(,|;) [and] [then|also] [,] [by]|and [then|also] [,] [by]|then [by]"
_IF_IT_ENDS = r"[,|\(] (if|unless) it [does not|doesn't] [already] (end|ends)"
_IT_EXISTS = "it [still|already] exists|it (does not|doesn't) [yet|already] exist"
_OTHERWISE = "(otherwise|else|if not|failing that) [,]"
_THESE_CHANGES = (
    "(do|doing|make|making|apply|applying|perform|performing) [all of] the following"
    " [[rule] changes|amendments|edits] [to (its text|the ruleset)]"
)


def clauses(reader: Reader) -> Steps:
    """Clauses joined by "and", up to an "otherwise" or a new "in …"."""
    with reader.nested():
        steps = _clause(reader)
        count = 1
        while reader.body_start is None and (more := reader.after(_JOINT, _further_clause)):
            steps, count = steps + more, count + 1
        if reader.body_start is not None or reader.word in ("", "."):
            return steps
        if lets := reader.after("[,] where", lambda r: board_actions.assignment(r, "=|is|equals")):
            steps = lets + steps
        reader.last_place = _object_of(steps, reader)
        if (head := reader.attempt(_trailing_condition) or reader.attempt(_trailing_loop)) is None:
            return steps
        if count > 1:
            message = "the end of this sentence may govern its last clause, or all of them"
            hint = "Put it first, or give each clause its own sentence."
            raise Refusal("ambiguous", message, hint, reader.span_from(reader.first))
        return (replace(head, steps=steps), *_alternative(reader))


def _object_of(steps: Steps, reader: Reader) -> Place | None:
    """What the "it" of "if it exists" stands for, where that is beyond doubt."""
    match steps:
        case (Repeal((rule,)),) | (Rename(rule),):
            return Place.of(rule)
        case (CreateRule(title, _, position),):
            is_under = position is not None and position.edge in ("start", "end")
            return Place.of(Named(title, parent=position.rule if position and is_under else None))
        case (Delete((place,)),) | (Replace((Replacement(place),)),):
            return place
        case (Insert(Position("end", place)),) if reader.at(_IF_IT_ENDS):
            return place
        case (Insert(Position(_, place)),) if reader.at(r"[,|\(] if it [still] exists"):
            return place  # "if it is not there" would be the new text
    return None


def _conditional(reader: Reader, is_so: bool) -> Steps:
    opens_with_it = reader.last_spaces is None and reader.at(_IT_EXISTS)
    reader.last_place = reader.last_place or Place.of(reader.last_rule or Previous())
    guard = _guard(reader, is_so)
    named_before = reader.last_rule
    steps = governed(reader)
    # "If it exists, repeal R" looks ahead to R.
    if opens_with_it and reader.last_rule is not named_before:
        place = _object_of(steps, reader)
        found: Condition = Exists(place) if place else Undecidable(guard.wording)
        is_denied = place is not None and isinstance(guard.condition, Not)
        guard = replace(guard, condition=Not(found) if is_denied else found)
    return (replace(guard, steps=steps), *_alternative(reader))


def _trailing_loop(reader: Reader) -> For:
    reader.expect("[,] for")
    head = board_actions.loop(reader)
    reader.last_spaces = None
    if reader.words[reader.first : reader.index].count(head.variable.lower()) < 2:
        raise NoMatch  # "for each space" may then be how much, and not how often
    return head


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
    match found:
        case SpacesExist(tuple() as named) | Not(SpacesExist(tuple() as named)):
            reader.last_spaces = named
        case Compare() | Not(Compare()):
            pass
        case _:
            reader.last_spaces = None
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
        reader.after(f"[,|;] [or|and] {_OTHERWISE}", governed)
        if reader.body_start is None
        else None
    )
    return (Otherwise(steps),) if steps else ()


def _clause(reader: Reader) -> Steps:
    while reader.take(FILLER):
        pass
    if reader.word == "(" or reader.next_word == ")":
        reader.attempt(enumerator)
    if reader.at(_THESE_CHANGES) and (steps := reader.attempt(_preface)):
        return steps
    if verb := VERBS.get(reader.word):
        reader.advance()
        return _action(reader, verb)
    if reader.take(_OTHERWISE):
        return (Otherwise(governed(reader)),)
    if (is_so := reader.pick({"if|should": True, "unless": False})) is not None:
        return _conditional(reader, is_so)
    if reader.take("for"):
        head = board_actions.loop(reader)
        return (replace(head, steps=governed(reader)),)
    return reader.first_of(_in_context, _fronted_position, _wherever, _halt, _declaration, _passive)


def _action(reader: Reader, verb: Verb) -> Steps:
    steps = action(reader, verb)
    reader.last_spaces = _topic(steps, reader.last_spaces)
    return steps


def _declaration(reader: Reader) -> Steps:
    steps = successors.declaration(reader)
    reader.last_spaces = _topic(steps, reader.last_spaces)
    return steps


def _topic(steps: Steps, before: Spaces | None) -> Spaces | None:
    """The spaces that a following "it" or "them" can only mean."""
    links = [step for step in steps if isinstance(step, Link)]
    match [step for step in steps if not isinstance(step, Link)]:
        case [CreateSpaces(tuple() as named) | Retype((Retyping(tuple() as named),))]:
            return named
        case [] if all(link.sources is before or link.targets is before for link in links):
            return before
    return None


def _passive(reader: Reader) -> Steps:
    with as_imperative(reader) as verb:
        return _action(reader, verb)


def _preface(reader: Reader) -> Steps:
    """ "Make the following changes:", over a list."""
    reader.expect(_THESE_CHANGES)
    reader.take(MANNER)
    if not (reader.take_colon() and reader.read_body(reader)):
        raise NoMatch
    return (RunBody(),)


def _wherever(reader: Reader) -> Steps:
    """ "Wherever “X” appears in R, replace it with …"."""
    if reader.in_context and reader.take("where it (says|reads)"):
        reader.subject = targets.located_part(reader)
    else:
        reader.expect("wherever|everywhere [that]|each time [that]")
        place = targets.located_part(reader)
        reader.expect("appears|occurs|is used")
        reader.subject = targets.everywhere(targets.located(reader, place))
    reader.expect(",")
    if not reader.at("(replace|change|delete|remove) it"):
        raise NoMatch
    return _clause(reader)


def governed(reader: Reader) -> Steps:
    """What a condition, a loop or a context applies to: more clauses, or the statements below."""
    reader.take("[,] [then] [,]")
    while reader.take(MANNER) or reader.attempt(_announcement):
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


def _in_context(reader: Reader) -> Steps:
    if reader.take("throughout|across"):
        scope = rule_names.scope(reader)
        return reader.within(Place(replace(scope, throughout=True)), governed)
    reader.expect("in|under|within|from")
    return reader.within(targets.container(reader), governed)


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
        return reader.within(targets.container(reader), governed)
    reader.take(",")
    return insertion(reader, _insertion_verb(reader), position)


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
