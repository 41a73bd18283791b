"""What a check reports."""

from typing import NamedTuple

from wikicompile.diagnostics import Code, Diagnostic, Severity

# With these the game cannot be played as its pages stand. The rest may be what players meant.
_ERRORS: frozenset[Code] = frozenset(
    ["missing-successor", "missing-space", "undefined-type", "stray-pseudo-type", "stranded-player"]
)


class Finding(NamedTuple):
    """`subject` tells findings of one code apart, where `spaces` do not."""

    diagnostic: Diagnostic
    spaces: frozenset[int] = frozenset()
    subject: str = ""


def finding(
    code: Code, message: str, hint: str, spaces: frozenset[int] = frozenset(), subject: str = ""
) -> Finding:
    severity: Severity = "error" if code in _ERRORS else "warning"
    return Finding(Diagnostic(code, message, hint, severity), spaces, subject)
