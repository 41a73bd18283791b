"""The links to a rule, which follow it when it is renamed."""

import re
from urllib.parse import unquote

from wikicompile.diagnostics import Refusal
from wikicompile.engine.run import Revision, Run
from wikicompile.game.ruleset import Rule
from wikicompile.language.wording import quoted
from wikicompile.wikitext.inline import name_key
from wikicompile.wikitext.mask import mask_raw
from wikicompile.wikitext.splice import Splice, spliced

_SECTION_LINK = re.compile(r"\[\[([^\[\]|#\n]*)#([^\[\]|\n]+)")


def follow_links(run: Run, old: str, renamed: Rule, is_unique: bool) -> None:
    def links(text: str) -> list[re.Match[str]]:
        found = _SECTION_LINK.finditer(mask_raw(text)) if "#" in text else ()
        return [m for m in found if name_key(unquote(m[2]).replace("_", " ")) == name_key(old)]

    run.spend(len(rules := list(run.ruleset)) // 10)
    edges = (run.ruleset.lead, *(rule.above + rule.padding + rule.tail for rule in rules))
    inside = [(rule, link) for rule in rules for link in links(rule.text)]
    beyond = [link for text in (*edges, run.gamestate.rest) for link in links(text)]
    is_linkable = set("[]|{}<>").isdisjoint(renamed.name)
    doubtful = [
        link
        for _, link in inside
        if (link[1] and "rule" in link[1].lower()) or not is_unique or not is_linkable
    ]
    doubtful += [
        link
        for link in beyond
        if "rule" in link[1].lower() or (not link[1] and link[0] not in run.gamestate.rest)
    ]
    in_template = rf"\{{\{{[^{{}}]*[|#]\s*{re.escape(old)}\s*(?=[|}}])"
    in_address = rf"https?://[^\s#]+#{re.escape(old.replace(' ', '_'))}(?![\w%])"
    doubtful += re.finditer(
        f"{in_template}|{in_address}",
        "\n".join(rule.whole for rule in rules if rule is not renamed),
    )
    if doubtful:
        message = (
            f"the link {quoted(doubtful[0][0])} may lead to this rule, and cannot be followed up"
        )
        raise Refusal("ambiguous", message, "Change that link first, or rename the rule by hand.")
    for rule in dict.fromkeys(rule for rule, link in inside if not link[1]):
        splices = tuple(
            Splice(*link.span(2), renamed.anchor) for link in links(rule.text) if not link[1]
        )
        run.revisions.append(Revision(rule, rule.text, splices, run.trace))
        run.ruleset.rewrite(rule, spliced(rule.text, splices))
        run.note(f"a link to it in {rule.path} follows")
