"""Located messages, and the exceptions that carry them. docs/diagnostics.md explains each code."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]
_WIDEST = 108  # of an excerpt

# fmt: off
Code = Literal[
    # Reading a proposal
    "unread", "disguised-instruction", "unclosed", "markdown", "no-instruction", "limit",
    # Carrying it out
    "missing-rule", "missing-text", "missing-space", "missing-value", "ambiguous",
    "number-mismatch", "shifted-position", "already-there", "has-subrules", "bad-move",
    "undecided", "bad-arithmetic", "protected-space", "undefined-type", "breaks-page",
    "bad-table", "bad-board", "out-of-range",
    "self-check", "bad-ruling", "lapsed-ruling", "bad-escape",
    # Findings
    "unreachable", "severed-by-phase", "outside-claim", "foreign-claim", "dead-end", "no-return",
    "missing-successor", "unused-type", "stray-pseudo-type", "stranded-player",
    "dangling-reference", "draft-collision", "no-route",
    # The log and the queue
    "already-applied", "name-taken", "not-in-log", "undo-conflict", "unvouched", "untrusted-log",
    "tampered", "same-text", "held", "waiting", "unconfirmed",
    "resumed", "reference-kept", "local-edits",
    # Files and the wiki
    "usage", "configuration", "file", "not-utf8", "missing-page", "changed", "wrong-address",
    "not-json", "insecure", "bad-password", "login-needed", "login-expired", "not-keeper",
    "protected", "nobots", "read-only", "maxlag", "rate-limited", "server-error", "silence",
    "no-connection", "captcha", "abuse-filter", "too-big", "rewritten-on-save", "wiki-error",
    "internal",
]
# fmt: on


class Span(NamedTuple):
    """Offsets into a text, the end excluded."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Diagnostic(NamedTuple):
    """One thing to tell the user. Lines and columns count from 1, and 0 means none."""

    code: Code
    message: str
    hint: str = ""
    severity: Severity = "error"
    page: str = ""
    line: int = 0
    column: int = 0
    length: int = 0
    excerpt: str = ""  # the line that is pointed at, or of a long one the part with the spot
    mark: int = 0  # how many characters of the excerpt come before the spot


class Source:
    """A named text in which offsets can be located. It may be cut from a page, lines down."""

    def __init__(self, name: str, text: str, lines_above: int = 0) -> None:
        self.name = name
        self.text = text
        self._lines_above = lines_above

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_of(self, offset: int) -> int:
        return self._lines_above + bisect_right(self._line_starts, offset)

    def line_at(self, offset: int) -> Span:
        starts, line = self._line_starts, bisect_right(self._line_starts, offset)
        return Span(starts[line - 1], starts[line] - 1 if line < len(starts) else len(self.text))

    def locate(self, diagnostic: Diagnostic, span: Span) -> Diagnostic:
        line = self.line_at(span.start)
        start = line.start
        if line.end - start > _WIDEST and span.start - start > _WIDEST // 2:
            start = span.start - _WIDEST // 4
        end = min(line.end, start + _WIDEST)
        opening, closing = "…" * (start > line.start), "…" * (end < line.end)
        return diagnostic._replace(
            page=self.name,
            line=self.line_of(span.start),
            column=span.start - line.start + 1,
            length=max(1, min(span.end, line.end) - span.start),
            excerpt=opening + self.text[start:end].rstrip() + closing,
            mark=len(opening) + span.start - start,
        )


class Refusal(Exception):
    """A sentence cannot be read or carried out.

    `near_misses` are texts that, put in place of `span`, would probably say what was meant.
    """

    def __init__(
        self,
        code: Code,
        message: str,
        hint: str = "",
        span: Span | None = None,
        near_misses: tuple[str, ...] = (),
    ) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(code, message, hint)
        self.span = span
        self.near_misses = near_misses


class Failure(Exception):
    """A command cannot go on. The subclass decides the exit status."""

    status = 1

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__("; ".join(diagnostic.message for diagnostic in diagnostics))
        self.diagnostics = diagnostics


class Misuse(Failure):
    """The arguments or the configuration are wrong."""

    status = 2


class TryAgain(Failure):
    """The wiki failed, or changed meanwhile."""

    status = 3
