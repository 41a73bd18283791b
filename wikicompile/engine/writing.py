"""The gate through which every proposal's text passes on its way into a page."""

import re
from collections.abc import Iterable

from wikicompile import limits
from wikicompile.diagnostics import Refusal, Span
from wikicompile.engine.run import Run
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import listed
from wikicompile.proposal.places import Name, Payload
from wikicompile.wikitext.markup import imbalance, inert
from wikicompile.wikitext.mask import mask
from wikicompile.wikitext.outline import headings
from wikicompile.wikitext.splice import Splice, spliced

_MARKDOWN_BOLD = re.compile(r"(?<![*\w])\*\*(?=[^\s*])[^*\n]+(?<=\S)\*\*")


def admitted(run: Run, payload: Payload | Name) -> str:
    """The text as it is to be written, or a refusal."""
    text = payload.text
    if "**" in text and _MARKDOWN_BOLD.search(mask(text)):
        hint = "If it was copied from Discord, pass --discord, or save it as a .md file."
        raise Refusal("markdown", "this has Markdown's **bold**", hint, payload.span)
    _refuse_headings(text, payload.span)
    if (safe := inert(text)) != text:
        run.note("markup that a save would expand is wrapped in <nowiki>")
    return safe


def admitted_line(run: Run, payload: Payload | Name) -> str:
    """For a title or a value."""
    text = " ".join(admitted(run, payload).split())
    _refuse_imbalance("", text, payload.span)
    return text


def rewrite(run: Run, rule: Rule, text: str, blame: Span | None = None) -> None:
    if len(text) > limits.PAGE_BYTES:
        raise Refusal("limit", f"this would make {rule.name} larger than a page may be")
    run.spend(len(text) // 200)
    _refuse_headings(text, blame)
    _refuse_imbalance(rule.text, text, blame)
    rule.rewrite(text)
    run.definitions.reread(rule)


def amend(run: Run, edits: Iterable[tuple[Rule, Splice]], blame: Span | None = None) -> None:
    by_rule: dict[Rule, list[Splice]] = {}
    for rule, splice in edits:
        run.spend()
        by_rule.setdefault(rule, []).append(splice)
    for rule, splices in by_rule.items():
        splices.sort(key=lambda splice: splice[:2])
        for index in range(1, len(splices)):  # neighbours may both claim the space between them
            start, end, text = splices[index]
            taken = splices[index - 1].end
            if rule.text[start:taken].strip():
                raise Refusal("ambiguous", "the passages named here overlap", "Name each once.")
            if start < taken and splices[index - 1].text[-1:].isspace():
                text = text.lstrip()
            splices[index] = Splice(max(start, taken), max(end, taken), text)
        text = spliced(rule.text, splices)
        rewrite(run, rule, text.strip("\n") if text.strip() else "", blame)
    run.did(f"amended {listed(rule.path for rule in by_rule)}")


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
