"""Additions that the rule has already, or that may be a new version of it."""

from difflib import SequenceMatcher

from wikicompile.diagnostics import Refusal
from wikicompile.engine.edits.sites import Words
from wikicompile.engine.edits.writing import already_there
from wikicompile.engine.find.passage import Passage
from wikicompile.game.rule_text import rule_text
from wikicompile.language.wording import quoted
from wikicompile.wikitext.inline import words_of


def refuse_repetition(found: Passage, new: Words, before: bool) -> None:
    """Whole sentences anywhere in the rule, or a fragment just where it would go."""
    layout = found.layout
    words = words_of(new.without_stop()) or words_of(new.text)
    gap = found.span.start if before else found.span.end
    for span in layout.find(words):
        is_outside = span.end <= gap if before else span.start >= gap
        between = layout.text[span.end : gap] if span.end <= gap else layout.text[gap : span.start]
        is_at_gap = (is_outside or found.unit != "text") and words_of(between) in ([], ["."])
        if is_at_gap and (words != ["."] or not between.strip()):
            raise already_there(f"{found.rule.name} has {quoted(new.text)}")
    if repeated := next(
        (each for each in _sentences(new.text) if each in _sentences(layout.text)), None
    ):
        raise already_there(f"{found.rule.name} has {quoted(repeated)}")


def _sentences(text: str) -> set[str]:
    layout = rule_text(text)
    prose = (span for span in layout.sentences if layout.is_in_force(span))
    found = {" ".join(words_of(span.of(text))).casefold().removesuffix(" .") for span in prose}
    return {each for each in found if " " in each and not each.endswith(":")}


def refuse_new_version(found: Passage, new: Words) -> None:
    """“Amend R with …” adds, but not a text so like the old that it may be its successor."""
    old, given = (words_of(text.casefold())[:400] for text in (found.text, new.text))
    likeness = SequenceMatcher(None, old, given, autojunk=False).ratio()
    openings = {each.split()[0] + each.split()[1] for each in _sentences(found.text)}
    opens_alike = any(
        each.split()[0] + each.split()[1] in openings for each in _sentences(new.text)
    )
    is_whole_one = (
        found.unit in ("list", "table")
        and new.text.count("\n")
        and new.payload.unit in (None, found.unit)
    )
    if likeness > 0.5 or is_whole_one or (opens_alike and new.payload.unit is None):
        message = "this may add to what is there, or be a new version of it"
        raise Refusal("ambiguous", message, "Say “by appending”, or “to read”.", new.payload.span)
