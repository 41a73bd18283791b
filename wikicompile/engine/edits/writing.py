"""The gate through which every proposal's text passes on its way into a page."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wikicompile import limits
from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.guards.text import Licence, fault
from wikicompile.engine.run import Revision, Run
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import listed
from wikicompile.proposal.layout.elisions import elisions_in
from wikicompile.proposal.syntax.places import Name, Payload
from wikicompile.wikitext.blocks import blocks
from wikicompile.wikitext.inline import name_key
from wikicompile.wikitext.markup import imbalance, inert
from wikicompile.wikitext.mask import mask
from wikicompile.wikitext.outline import headings
from wikicompile.wikitext.splice import Splice, spliced

_MARKDOWN_BOLD = re.compile(r"(?<![*\w])\*\*(?=[^\s*])[^*\n]+(?<=\S)\*\*")
_MARKDOWN_LAYOUT = re.compile(
    r"(?m)^(?:\||&#124;) ?:?--+:? ?\||^&#124; .*\|\||\A- .*\n\* |\]\(https?:|(?:\A|\n\n)##+ "
)
_TO_FILL_IN = re.compile(
    r"(?i)\[(?:insert|tbd|todo)\b[^\]]*\]|\(was \d+\)|</(?:s|del)> ?(?:<u>|<ins>|''')"
)
_STRAY_ITALICS = re.compile(r"(?<!')''\W?\Z")
_LOST_PRODUCT = re.compile(r"\w''\w.*\w''\w")  # as Discord shows 2*x + 3*y


class Change(NamedTuple):
    """A splice, with what the instruction named and gave, for the guards to hold it to."""

    rule: Rule
    splice: Splice
    licence: Licence


def admitted(run: Run, payload: Payload | Name) -> str:
    """The text as it is to be written, or a refusal."""
    text = payload.text
    if "**" in text and _MARKDOWN_BOLD.search(mask(text)):
        hint = "If it was copied from Discord, pass --discord, or save it as a .md file."
        raise Refusal("markdown", "this has Markdown's **bold**", hint, payload.span)
    if _LOST_PRODUCT.search(text) or (_STRAY_ITALICS.search(text) and text.count("''") % 2):
        message = "a mark of italics in this may have been meant as an asterisk"
        raise Refusal("markdown", message, "Drop it, or write an asterisk as \\*.", payload.span)
    if _MARKDOWN_LAYOUT.search(text):
        message = "this has a Markdown table, list or link, which the wiki would not show as one"
        raise Refusal("markdown", message, "Write it as wikitext, in a code fence.", payload.span)
    if "<discord>" in text:
        message = (
            "this holds a mention, a spoiler, a diff or the like, which has no form on the wiki"
        )
        raise Refusal("markdown", message, "Write it out in words.", payload.span)
    for name in (each for each in run.variables if each not in ("A", "I")):
        if re.search(rf"(?<![\w']){re.escape(name)}\b", text):
            message = f"{name} here may stand for its value, or be copied as it is"
            raise Refusal("ambiguous", message, "Write out the number.", payload.span)
    if blank := _TO_FILL_IN.search(text):
        message = f"“{blank[0]}” may be meant to be filled in, or to show a change"
        raise Refusal("ambiguous", message, "Give the text as it is to stand.", payload.span)
    _refuse_headings(text, payload.span)
    if (safe := inert(text)) != text:
        run.note("markup that a save would expand is wrapped in <nowiki>")
    return safe


def admitted_line(run: Run, payload: Payload | Name) -> str:
    """For a title or a value."""
    if len(blocks(payload.text)) > 1:
        message = "this has several items or paragraphs, where one line is needed"
        raise Refusal("breaks-page", message, "Write it on one line.", payload.span)
    text = " ".join(admitted(run, payload).split())
    _refuse_imbalance("", text, payload.span)
    return text


def refuse_elision(new: str, old: str, blame: Span) -> None:
    if elisions_in(new) > elisions_in(old):
        message = "this seems to leave out text that is to stay"
        raise Refusal("ambiguous", message, "Give the whole text, or replace just a part.", blame)


def refuse_repeated_title(title: str, payload: Payload) -> None:
    first, _, rest = payload.text.partition("\n")
    if rest and not first.endswith(":") and name_key(first) == name_key(title):
        message = "the first line of this may be the rule's title, or a part of its text"
        raise Refusal("ambiguous", message, "Leave that line out.", payload.span)


def write(run: Run, rule: Rule, text: str, blame: Span | None = None) -> None:
    """Gives a rule a whole new text."""
    before = rule.text
    if text.endswith(",") and not before.endswith(","):
        message = "this ends with a comma, which may be the proposal's own"
        raise Refusal("ambiguous", message, "Put the comma after the closing quote.", blame)
    if before:
        run.ruleset.clear(rule)
        guard(before + rule.tail, text + rule.tail, Licence((before,), (text,)), blame)
    _store(run, rule, "", text, blame)
    run.revisions.append(Revision(rule, before, None, run.trace))


def amend(run: Run, changes: Iterable[Change], blame: Span | None = None) -> None:
    by_rule: dict[Rule, list[Change]] = {}
    for change in changes:
        run.spend()
        by_rule.setdefault(change.rule, []).append(change)
    for rule, own in by_rule.items():
        before, splices = rule.text, _apart(rule.text, [change.splice for change in own])
        text = spliced(before, splices)
        text = text.strip("\n") if text.strip() else ""
        if text == before:
            raise already_there(f"{rule.name} reads so", blame)
        _store(run, rule, before, text, blame)
        guard(before, text, Licence.of(change.licence for change in own), blame)
        run.revisions.append(Revision(rule, before, tuple(splices), run.trace))


def _apart(text: str, splices: list[Splice]) -> list[Splice]:
    """Neighbours may both claim the space between them."""
    splices.sort(key=lambda splice: splice[:2])
    for index in range(1, len(splices)):
        start, end, new = splices[index]
        taken = splices[index - 1].end
        if text[start:taken].strip():
            raise Refusal("ambiguous", "the passages named here overlap", "Name each once.")
        if start < taken and splices[index - 1].text[-1:].isspace():
            new = new.lstrip()
        splices[index] = Splice(max(start, taken), max(end, taken), new)
    return splices


def _store(run: Run, rule: Rule, before: str, text: str, blame: Span | None) -> None:
    if len(text) > limits.PAGE_BYTES:
        raise Refusal("limit", f"this would make {rule.name} larger than a page may be")
    run.spend(len(text) // 200)
    _refuse_headings(text, blame)
    _refuse_imbalance(before, text, blame)
    run.ruleset.rewrite(rule, text)
    run.definitions.reread(rule)


def guard(before: str, after: str, licence: Licence, blame: Span | None) -> None:
    if problem := fault(before, after, licence):
        hint = "Quote a longer passage and give its whole new wording, or rule this manual."
        raise Refusal("self-check", f"the result {problem}", hint, blame)


def already_there(what: str, span: Span | None = None) -> Refusal:
    hint = "If this was applied by hand, rule it done."
    return Refusal("already-there", f"{what} already", hint, span)


def _refuse_headings(text: str, blame: Span | None) -> None:
    if "=" in text and (found := headings(text)):
        message = f"the heading {found[0].line.of(text)} would start a rule that nothing creates"
        raise Refusal("breaks-page", message, "Create it with an instruction of its own.", blame)


def _refuse_imbalance(before: str, after: str, blame: Span | None) -> None:
    old, new = imbalance(before), imbalance(after)
    if changed := sorted(kind for kind in {*old, *new} if new[kind] not in (0, old[kind])):
        message = (
            f"this leaves {listed(changed)} unmatched, which would affect the rest of the page"
        )
        raise Refusal("breaks-page", message, "Close it, or put it in <nowiki>.", blame)
