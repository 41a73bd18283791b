"""A value's new text: its number, within its range, with its unit and its markup."""

import re
from itertools import takewhile

from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.run import Run
from wikicompile.language.wording import quoted
from wikicompile.proposal.syntax.instructions import SetValue
from wikicompile.proposal.syntax.places import Name, Payload
from wikicompile.wikitext.inline import Shown, name_key, plain
from wikicompile.wikitext.struck import in_force

_AMOUNT = re.compile(r"[-+]?[\d.]+%?(?: |$)")
NUMBER = re.compile(r"[-+]?\d{1,15}")
_FIGURE = re.compile(r"[-+]?\d[\d.,]*|\d*d\d+")
_LEADS_A_NUMBER = re.compile(  # a word in lower case, or a month
    r"[a-z]+|(?:Minus|Negative|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*"
)
_NO_PLAIN_AMOUNT = re.compile(
    r"\d \([A-Z]\w+\)|[-−][$£€]|[<>≤≥~] ?\d|\d.* (?:and|or|plus) "
    r"|\d (?:dozen|hundred|thousand"
    r"|[mb]illion|below|above|[ap]\.?m|[kK]"
    r"|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|January|February|March|April|June|July"
    r"|August|September|October|November|December)\b"
)


def new_value(run: Run, step: SetValue, value: Payload | int, old: str, *, is_owned: bool) -> str:
    """Nobody loses more than they have, so a count that `is_owned` stops at 0."""
    current = number_in(old)
    if step.old and name_key(step.old.text) not in (name_key(in_force(old)), str(current)):
        message = f"the value is {quoted(old)}, not {quoted(step.old.text)}"
        raise Refusal("missing-value", message, "Check the page as it is now.", step.old.span)
    is_figure = isinstance(value, int) or _FIGURE.fullmatch(value.text)
    if step.old and name_key(step.old.text) != name_key(in_force(old)) and not is_figure:
        message = f"this may be the whole new value, or only the number in {quoted(old)}"
        raise Refusal("ambiguous", message, "Quote the whole old value.", step.old.span)
    if is_figure and _NO_PLAIN_AMOUNT.search(plain(in_force(old))):
        message = f"the number in {quoted(old)} is only a part of the value"
        raise Refusal("ambiguous", message, "Give the whole new value, in quotes.")
    if isinstance(value, int):
        if current is None:
            raise Refusal(
                "bad-arithmetic", f"the value, {quoted(old)}, is no number", "Set it instead."
            )
        number = max(current + value, 0) if is_owned and current >= 0 else current + value
        _refuse_out_of_range(run, step.cell.label, number, may_be_negative=current < 0)
        return in_place(
            old, str(number).zfill(len(old) * (old.isdecimal() and old[0] == "0")), None
        )
    if value.is_bare and re.search(r"DICE\d", value.text):
        message = "this is a roll, which only a person can make"
        raise Refusal(
            "ambiguous", message, "Give its result, or put the words in quotes.", value.span
        )
    if value.is_bare and any(map(str.isdigit, old)) and not _AMOUNT.match(value.text):
        message = f"the value is a number now, so {quoted(value.text)} may stand for one"
        raise Refusal(
            "ambiguous", message, "Give the number, or put the new value in quotes.", value.span
        )
    if (
        value.is_bare
        and current is not None
        and "%" not in old
        and re.fullmatch(r"\+\d+|\d+%|\d+ (?:More|Less|Fewer|Each|Tomorrow|Again)", value.text)
        and old[0] not in "+-"
    ):
        message = f"{quoted(value.text)} may be the new value, or a change to the old"
        raise Refusal("ambiguous", message, "Give the number, or put it in quotes.", value.span)
    if figure := re.match(r"([-+]?\d{1,15})([.,]\d+)?(?: |$)", value.text):
        _refuse_out_of_range(run, step.cell.label, int(figure[1]), may_be_negative=True)
        if figure[2] and NUMBER.fullmatch(old) and run.definitions.range_of(step.cell.label.text):
            message = f"{step.cell.label.text} has a range, and may have to be a whole number"
            raise Refusal("out-of-range", message, "Give one, or rule this manual.", value.span)
    return in_place(old, value.text, value.span)


def _refuse_out_of_range(run: Run, label: Name, number: int, *, may_be_negative: bool) -> None:
    bounds = run.definitions.range_of(label.text)
    lowest, highest = (bounds.lowest, bounds.highest) if bounds else (None, None)
    if bounds and bounds.unread:
        problem = f"{bounds.rule.path} may limit it: {quoted(bounds.unread, 120)}"
    elif bounds and (
        (lowest is not None and number < lowest) or (highest is not None and number > highest)
    ):
        problem = f"that is outside the range that {bounds.rule.path} gives it"
    elif number < 0 and lowest is None and not may_be_negative:
        problem = "no rule says that it can be negative"
    else:
        return
    hint = "Set it to the value that is meant, or rule this manual."
    raise Refusal(
        "out-of-range", f"{label.text} would be {number}, and {problem}", hint, label.span
    )


def number_in(old: str) -> int | None:
    figures = [word for word in Shown(in_force(old)).words if any(map(str.isdigit, word))]
    return int(figures[0]) if len(figures) == 1 and NUMBER.fullmatch(figures[0]) else None


def in_place(old: str, new: str, blame: Span | None) -> str:
    """A number keeps its unit, and any value the markup around it."""
    shown = Shown(in_force(old))
    if any(mark.kind == "picture" for mark in shown.marks) or re.search(
        r"<(?:span|font) [^<>]*color", old
    ):
        message = "the value has a picture or a colour, which may go with it or stay"
        raise Refusal("ambiguous", message, "Make this change by hand.", blame)
    figures = [index for index, word in enumerate(shown.words) if any(map(str.isdigit, word))]
    first, count = 0, len(shown.words)
    if _FIGURE.fullmatch(new) and (figures or "{{" in old):
        if len(figures) != 1 or not _FIGURE.fullmatch(shown.words[figures[0]]):
            message = f"the value holds more than one plain number: {quoted(old)}"
            raise Refusal("ambiguous", message, "Give the whole new value, in quotes.", blame)
        is_led = figures[0] > 0 and (count > 2 or _LEADS_A_NUMBER.fullmatch(shown.words[0]))
        if is_led and shown.words[0].isalpha():
            message = f"this may be the whole new value, or only the number in {quoted(old)}"
            raise Refusal("ambiguous", message, "Give the whole new value, in quotes.", blame)
        first = figures[0] - (new[0] in "+-" and shown.words[figures[0] - 1] == "+")
        count = figures[0] - first + 1
        _refuse_misfit_unit(shown.words[figures[0] :], new, blame)
    elif (
        _AMOUNT.match(new) and len(Shown(new).words) < count and (figures or _FIGURE.fullmatch(new))
    ):
        message = f"this may be the whole new value, or only the amount in {quoted(old)}"
        raise Refusal("ambiguous", message, "Replace the old words, in quotes.", blame)
    elif shown.marks and len(given := Shown(new).words) == count and not Shown(new).marks:
        changed = [index for index in range(count) if given[index] != shown.words[index]]
        if count > 1 and len(changed) == 1 and changed == figures:
            first, count, new = changed[0], 1, given[changed[0]]
    if not count:
        return f"{old} {new}".strip()
    start, end = shown.words_span(first, count)
    if Shown(new).marks or any(mark.pair and start < mark.end <= end for mark in shown.marks):
        return new
    if any(mark.kind == "link" for mark in shown.marks) and count == len(shown.words):
        message = f"the value is a link, which may be meant to stay one: {quoted(old)}"
        raise Refusal("ambiguous", message, "Give the new value with its link, in quotes.", blame)
    return old[:start] + new + old[end:]


def _refuse_misfit_unit(amount: list[str], new: str, blame: Span | None) -> None:
    """“3 day” and “1 days”. A capital may be a name that has no plural, such as Gold."""
    old, *words = amount
    unit = " ".join(takewhile(str.isalpha, words))
    is_invariant = " " not in unit and not unit.islower() and not (new == "1" and unit[-1:] == "s")
    if "1" in (old, new) and old != new and not is_invariant:
        message = f"{quoted(unit)} may be meant to change with its number"
        raise Refusal("ambiguous", message, "Give the new value with its unit.", blame)
