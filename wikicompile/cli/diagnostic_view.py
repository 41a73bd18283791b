"""A diagnostic with its line quoted and the spot marked."""

from collections.abc import Iterator

from wikicompile.cli.terminal import Line, Style, Styled
from wikicompile.diagnostics import Diagnostic, Severity

_COLOURS: dict[Severity, Style] = {"error": "red", "warning": "yellow", "note": "blue"}
_WIDEST = 110


def diagnostic_lines(diagnostic: Diagnostic) -> Iterator[Line]:
    colour = _COLOURS[diagnostic.severity]
    label = Styled(f"{diagnostic.severity}[{diagnostic.code}]", colour)
    yield [label, Styled(f": {diagnostic.message}", "bold")]
    margin = " " * len(str(diagnostic.line))
    if diagnostic.page:
        place = (diagnostic.page, diagnostic.line, diagnostic.column)
        yield [Styled(f"{margin}--> ", "blue"), ":".join(str(part) for part in place if part)]
    if diagnostic.excerpt:
        text, start, length = _window(diagnostic)
        yield [Styled(f"{margin} |", "blue")]
        yield [Styled(f"{diagnostic.line} | ", "blue"), text]
        yield [Styled(f"{margin} | ", "blue"), " " * start, Styled("^" * length, colour)]
    if diagnostic.hint:
        yield [Styled(f"{margin} = ", "blue"), Styled("help", "bold"), f": {diagnostic.hint}"]


def _window(diagnostic: Diagnostic) -> tuple[str, int, int]:
    """The part of a long line that has the spot, and where the spot is in it."""
    line, start = diagnostic.excerpt.replace("\t", " "), diagnostic.column - 1
    if len(line) > _WIDEST and start > _WIDEST // 2:
        cut = start - _WIDEST // 4
        line, start = "…" + line[cut:], start - cut + 1
    if len(line) > _WIDEST:
        line = line[: _WIDEST - 1] + "…"
    return line, start, max(1, min(diagnostic.length, len(line) - start))
