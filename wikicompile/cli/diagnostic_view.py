"""A diagnostic with its line quoted and the spot marked."""

from collections.abc import Iterator

from wikicompile.cli.terminal import Line, Style, Styled
from wikicompile.diagnostics import Diagnostic, Severity

_COLOURS: dict[Severity, Style] = {"error": "red", "warning": "yellow", "note": "blue"}


def diagnostic_lines(diagnostic: Diagnostic) -> Iterator[Line]:
    colour = _COLOURS[diagnostic.severity]
    label = Styled(f"{diagnostic.severity}[{diagnostic.code}]", colour)
    yield [label, Styled(f": {diagnostic.message}", "bold")]
    margin = " " * len(str(diagnostic.line))
    if diagnostic.page:
        place = (diagnostic.page, diagnostic.line, diagnostic.column)
        yield [Styled(f"{margin}--> ", "blue"), ":".join(str(part) for part in place if part)]
    if diagnostic.excerpt:
        text, start = diagnostic.excerpt.replace("\t", " "), diagnostic.mark
        length = max(1, min(diagnostic.length, len(text) - start))
        yield [Styled(f"{margin} |", "blue")]
        yield [Styled(f"{diagnostic.line} | ", "blue"), text]
        yield [Styled(f"{margin} | ", "blue"), " " * start, Styled("^" * length, colour)]
    if diagnostic.hint:
        yield [Styled(f"{margin} = ", "blue"), Styled("help", "bold"), f": {diagnostic.hint}"]
