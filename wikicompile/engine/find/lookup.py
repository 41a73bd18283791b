"""What a search can come to. That a thing was not found does not show that it is not there."""

from collections.abc import Callable
from dataclasses import dataclass

from wikicompile.diagnostics import Code, Refusal, Span


class Missing(Refusal):
    """The pages have nothing by that name, so this reading of the sentence is not the one meant.

    `subject` is the name, or empty for a pronoun. `doubt` says why it may be there all the same.
    """

    def __init__(
        self,
        code: Code,
        message: str,
        hint: str = "",
        span: Span | None = None,
        near_misses: tuple[str, ...] = (),
        *,
        subject: str = "",
        doubt: str = "",
    ) -> None:
        super().__init__(code, message, hint, span, near_misses)
        self.subject = subject
        self.doubt = doubt


class Repeated(Refusal):
    """Several passages fit, where the sentence names one."""


@dataclass(frozen=True, slots=True)
class Found[T]:
    value: T


@dataclass(frozen=True, slots=True)
class Absent:
    reason: Missing


@dataclass(frozen=True, slots=True)
class Unknown:
    reason: Refusal
    why: str


def look[T](find: Callable[[], T]) -> Found[T] | Absent | Unknown:
    try:
        return Found(find())
    except Missing as missing:
        return Unknown(missing, missing.doubt) if missing.doubt else Absent(missing)
    except Refusal as refusal:
        if refusal.diagnostic.code == "limit":
            raise
        return Unknown(refusal, "")
