"""Finds a message's title."""

import re

from wikicompile.diagnostics import Span
from wikicompile.proposal.layout.discord.inline import BOLD, UNDERLINE, Run
from wikicompile.proposal.layout.discord.lines import Kind, Line

_LABEL = re.compile(r"\s*+(?:proposal\s*+:\s*+(?=\S))?", re.IGNORECASE)
_EMPHATIC = (BOLD, UNDERLINE)


def find_title(lines: list[Line], runs: list[list[Run]]) -> tuple[int, list[Run]] | None:
    """The index of the title's line, and its words."""
    said = [i for i, line in enumerate(lines) if line.kind is not Kind.HEADER and not line.is_blank]
    if not said:
        return None
    index, line = said[0], lines[said[0]]
    words = _without_label(runs[index])
    if not words or line.is_quoted or line.fences:
        return None
    if line.kind is Kind.HEADING or (
        len(said) > 1 and _is_emphatic(line, words) and not _introduces(words, lines[index + 1])
    ):
        return index, [_unemphatic(run) for run in words]
    return None


def _without_label(runs: list[Run]) -> list[Run]:
    text = "".join(run.text for run in runs)
    label = _LABEL.match(text)
    start, end = label.end() if label else 0, len(text.rstrip())
    kept: list[Run] = []
    for run in runs:
        if start < len(run.text) and end > 0:
            kept.append(run.within(Span(run.origin.start + start, run.origin.start + end)))
        start, end = start - len(run.text), end - len(run.text)
    return kept


def _is_emphatic(line: Line, words: list[Run]) -> bool:
    """Bold that is closed only on a later line is a wrapped sentence."""
    return (
        line.kind is Kind.PLAIN
        and words[-1].origin.end < line.content.end
        and all(run.text.isspace() or set(run.styles) & set(_EMPHATIC) for run in words)
    )


def _introduces(words: list[Run], below: Line) -> bool:
    return words[-1].text.endswith(":") or below.is_quoted or below.starts_with_fence


def _unemphatic(run: Run) -> Run:
    return run._replace(styles=tuple(style for style in run.styles if style not in _EMPHATIC))
