"""The players' reference page, in wikitext."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter

from wikicompile.language.wording import span_of
from wikicompile.render.descriptions import describe, quantity
from wikicompile.render.templates import Templates, Wikitext
from wikicompile.render.xml import legal
from wikicompile.spec.model import Entry, Spec
from wikicompile.wikitext.inline import plain
from wikicompile.wikitext.markup import escape, inert


def reference_page(
    spec: Spec, templates: Templates, *, ruleset_title: str, image: str | None
) -> str:
    """The text as MediaWiki would store it, so that it can be compared with what is there."""
    ids = sorted(node.id for node in spec.board)

    def spaces_in(first: int, last: int) -> list[int]:
        return ids[bisect_left(ids, first) : bisect_right(ids, last)]

    page = templates.render(
        "reference.wiki",
        spec=spec,
        ruleset_title=ruleset_title,
        image=image,
        link=_RuleLinks(spec, ruleset_title).link,
        describe=describe,
        quantity=quantity,
        spaces_in=spaces_in,
        span_of=span_of,
    )
    return unicodedata.normalize("NFC", legal(inert(page))).rstrip()


class _RuleLinks:
    def __init__(self, spec: Spec, ruleset_title: str) -> None:
        self._title = ruleset_title
        self._sections: dict[str, list[tuple[str, str]]] = {}  # by name: anchor and text
        uses: Counter[str] = Counter()
        for rule in spec.rules:
            # MediaWiki numbers the anchors of headings that repeat, whatever their case.
            uses[key := rule.anchor.lower()] += 1
            anchor = rule.anchor if uses[key] == 1 else f"{rule.anchor} {uses[key]}"
            self._sections.setdefault(rule.name, []).append((anchor, rule.text))

    def link(self, entry: Entry, label: str | None = None) -> Wikitext:
        """The entry's name, or else `label`, linked to the rule that defines the entry."""
        shown = escape(label or entry.name)
        if not self._title:
            return Wikitext(shown)
        # In a link, MediaWiki would decode a percent escape.
        anchor = escape(self._anchor(entry)).replace("%", "&#37;")
        return Wikitext(f"[[:{escape(self._title)}#{anchor}|{shown}]]")

    def _anchor(self, entry: Entry) -> str:
        sections = self._sections.get(entry.rule, [(entry.rule, "")])
        if len(sections) > 1:
            sections = [each for each in sections if entry.sentence in plain(each[1])] or sections
        return sections[0][0]
