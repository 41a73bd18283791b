"""Holds an edit to what its instruction named and gave, whatever the instruction was."""

import html
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from wikicompile.engine.guards.layout import upset_layout
from wikicompile.language.wording import quoted
from wikicompile.wikitext.census import Piece, census, source_words
from wikicompile.wikitext.tables import tables

_VOWEL_SOUND = r"(?:[ai]\w|e[^uw\W]|o[^n\W]|u[mnprs][^aeiou\W]|un(?!i)|hour|hono|honest|heir)"
_FLAWS = (
    # Marks that meet.
    r"(?<!\.)\.\s*[.,;](?!\.)|[,;:]\s*[,;]|[,;]:|[,;:]\s*\.(?![.\w])|[!?]\.|\w::|\.\)\.",
    r"\(\s*[),;]|,\s*\)|\(\s*\.\s*\)|\(\(|\) \(|\"\"|‘[‘’]|’’",
    r"[—–]\s*[—–]| - - |(?:[—–]|\s-)\s*[.,](?![.\w])",
    r"\w [—–][a-z]|\w[—–] \w|\w/ \w|(?<= )\(\w\)[.,;]",
    # Marks that are left alone.
    r"\w [,;.](?![.\w])|\s\"[.,]\"|(?<!\.) \.\.\.(?:\s|$)",
    r"^[*#]*[ \t]*[,.](?![.\w])|^[*#]+[ \t]*(?:;|:|$)|,<br>\s*(?:$|\|)",
    # Signs and words that are doubled.
    r"%%|% per ?cent|\+\+|°°|@@|(?<!:)//\w|(?<=\w )!!\w|s['’]s\b",
    r"\b([a-z]+(?: [a-z]+)?)s? \1\b|\b(?:an?|the) (?:an|the)\b|[,;] (?:and|or),? (?:and|or)\b",
    # Words that need another after them.
    r"\b(?:and|or|the|of|(?-i:an?)|their|per|than|see)\s*[.;)](?!\w)",
    r"\b(?:the|(?-i:an?))(?:,|['’]s)|[$£€][a-z]",
    # Words that do not fit their neighbours.
    rf"\ba (?!and\b|is\b|or\b){_VOWEL_SOUND}|\ban (?!{_VOWEL_SOUND})(?-i:[A-Za-z][a-z])",
    r"\ban (?!8|1[18]\b)\d|\ba (?:8|1[18]\b)|\ban? (?:\d+|two|three|four|five|ten) [a-z]+s\b",
    r"(?<![\w.,-])(?<!space )(?:1|one) (?-i:[A-Za-z]{2,}[^\Wsu]s)(?=[.,;]| (?:of|per|for|each)\b)",
    r"\b(?:minute|hour|day|week)s? (?:minute|hour|day|week)s\b",
    r"[,;] (?-i:The|An?|Each|Every|Any|If|When|They|It) \w",
)
_BROKEN_PROSE = re.compile("|".join(_FLAWS), re.IGNORECASE | re.MULTILINE)
_UNFINISHED = re.compile(r"^(?![*#|!{:;])[^\n]*\w[ \t]*(?:\n\n|\Z)", re.MULTILINE)
_MARKED_LINE = re.compile(r"^[*#:;!]+ ?\w[^\n]{0,20}", re.MULTILINE)
_EMPTY_MARKUP = re.compile(r"'{6}|(?<!\S)('{2,3})[\s.,]*\1(?!')|<(\w+)>[\s.,]*</\2>|\|\]\]")
_STRAY_ROW = re.compile(r"^[^|!\n]+ \|\| ", re.MULTILINE)
_OPENING = re.compile(r"(\w+)([.!?]?)[ \t]+(?=([A-Z]\w* \w+))")


class Licence(NamedTuple):
    """The texts that an instruction named to go, and those that it gave."""

    named: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    frees_markup: bool = False  # whether a link or a style may go with the words that it is on

    @classmethod
    def of(cls, licences: Iterable[Licence]) -> Licence:
        named, given, frees = zip(*licences, strict=True)
        return cls(sum(named, ()), sum(given, ()), all(frees))


def fault(before: str, after: str, licence: Licence) -> str | None:
    """What is wrong with the text after an edit, to follow “the result”."""
    old, new = _changed_lines(before, after)
    return (
        _loss(old, new, licence)
        or _broken_prose(old, new, licence.given)
        or _unpaired(old, new, licence.given)
        or _joined_lines(old, new)
        or _broken_table(before, after, licence)
        or upset_layout(before, after, licence.named, licence.given)
    )


def _changed_lines(before: str, after: str) -> tuple[str, str]:
    """With the paragraph or the template around them, so that a long text costs no more."""
    start = _alike(before, after)
    end = _alike(before[start:][::-1], after[start:][::-1])
    head, tail = before[:start], before[len(before) - end :]
    start = (
        max(head.rfind("\n\n", 0, max(0, start - 2)), head.rfind("\n|-", 0, max(0, start - 3))) + 1
    )
    if (opening := head.rfind("{{", 0, start)) > head.rfind("}}", 0, start):
        start = opening
    stop = re.search(r"(?<=..)\n(?:\n|\|-)(?![^{]*\}\})", tail[:5000], re.DOTALL)
    end = end - stop.start() if stop else 0
    return before[start : len(before) - end], after[start : len(after) - end]


def _alike(one: str, other: str) -> int:
    """For how many characters two texts start the same."""
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])


def _loss(before: str, after: str, licence: Licence) -> str | None:
    old, new = census(before), census(after)
    named = "\n".join(licence.named)
    if lost := old.words - new.words - source_words(named):
        return f"would lose {quoted(' '.join(lost))}, which the instruction does not name"
    for piece in old.pieces - new.pieces - _free_to_go(named, licence):
        if piece.kind not in ("link", "style") or not licence.frees_markup:
            return f"would lose or change the {piece.kind} {quoted(piece.name.partition('|')[0])}"
    if new.broken > old.broken + sum(census(text).broken for text in set(licence.given)):
        return "would break a link, a template, a tag or a bold run"
    return None


def _free_to_go(named: str, licence: Licence) -> Counter[Piece]:
    """New words take the place of old ones, but not of a picture or a note among those."""
    kept = {"category", "anchor"} | ({"picture", "note"} if any(licence.given) else set())
    return Counter(
        {piece: n for piece, n in census(named).pieces.items() if piece.kind not in kept}
    )


def _broken_prose(before: str, after: str, given: tuple[str, ...]) -> str | None:
    def flaws(text: str) -> Counter[str]:
        bare = re.sub(
            r"''+|\[\[(?:[^\[\]|]*\|)?|<!--.*?-->|&#?\w+;",
            lambda m: html.unescape(m[0]) * (m[0][0] == "&"),
            text,
        )
        return Counter(
            "".join(match[0].split())[-6:].lower() for match in _BROKEN_PROSE.finditer(bare)
        )

    if len(_EMPTY_MARKUP.findall(after)) > len(_EMPTY_MARKUP.findall("\n".join([before, *given]))):
        return "would leave markup around nothing"
    own = sum(map(flaws, given), Counter[str]())
    if new := flaws(after) - flaws(before) - own:
        return f"would read {quoted(next(iter(new)))}, which neither the page nor the proposal has"
    unfinished = sum(len(_UNFINISHED.findall(f"x{text}")) for text in given if text)
    if len(_UNFINISHED.findall(after)) > len(_UNFINISHED.findall(before)) + unfinished:
        return "would have a sentence with no full stop"
    last_words = {word for text in given for word in re.findall(r"\w+", text)[-1:]}
    opened = {opening for _, stop, opening in _OPENING.findall(before) if stop}
    ran_on = {
        (word, opening)
        for word, stop, opening in _OPENING.findall("\n".join([before, *given]))
        if not stop
    }
    for word, stop, opening in _OPENING.findall(after):
        if (
            not stop
            and opening in opened
            and (word, opening) not in ran_on
            and word not in last_words
        ):
            return f"would run one sentence into the next: {quoted(f'{word} {opening}')}"
    return None


def _unpaired(before: str, after: str, given: tuple[str, ...]) -> str | None:
    def odd_ones(text: str) -> tuple[bool, bool]:
        prose = re.sub(r"(?m)^\s*\w{1,3}\)", "", text)
        return prose.count("(") != prose.count(")"), sum(map(prose.count, '"“”')) % 2 == 1

    for was, now, *own in zip(*map(odd_ones, (before, after, *given)), strict=True):
        if now and not was and not any(own):
            return "would have a parenthesis or a quotation mark without its partner"
    return None


def _joined_lines(before: str, after: str) -> str | None:
    for line in set(_MARKED_LINE.findall(before)) - set(_MARKED_LINE.findall(after)):
        if re.search(rf"[^\n*#:;]{re.escape(line)}", after) and before.count(line) == after.count(
            line
        ):
            return f"would run {quoted(line)} into the line above it"
    return None


def _broken_table(before: str, after: str, licence: Licence) -> str | None:
    def ragged(text: str) -> int:
        return sum(
            len(row.cells) != len(table.columns)
            for table in tables(text)
            if not table.has_merged_cells()
            for row in table.records
        )

    if "{|" not in before:
        return None
    if len(_STRAY_ROW.findall(after)) > len(_STRAY_ROW.findall(before)):
        return "would have a table's row with no bar at its start"
    own = sum(ragged(text) for text in licence.given if "{|" in text)
    if ragged(after) > ragged(before) + own:
        return "would give a table's row too few cells, or too many"
    if after.count("{|") + sum(text.count("{|") for text in licence.named) < before.count("{|"):
        return "would lose a table"
    return None
