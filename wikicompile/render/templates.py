"""Our Jinja templates, and a game's own in place of them. Both run in Jinja's sandbox."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

lazy from jinja2 import (
    ChoiceLoader,
    DictLoader,
    Environment,
    FileSystemLoader,
    StrictUndefined,
    TemplateError,
)
lazy from jinja2.sandbox import ImmutableSandboxedEnvironment

from wikicompile.bundled import bundled
from wikicompile.diagnostics import Diagnostic, Misuse
from wikicompile.language.wording import counted, listed, ranges
from wikicompile.wikitext.markup import escape


class Wikitext(str):
    """Markup that is meant as such. Any other value in a .wiki template is escaped."""


class Templates:
    def __init__(self, overrides: Mapping[str, str] | None = None) -> None:
        self._overrides = dict(overrides or {})

    def render(self, name: str, **values: Any) -> str:
        environment = self._for_wikitext if name.endswith(".wiki") else self._for_markup
        try:
            return environment.get_template(name).render(values)
        except (TemplateError, ArithmeticError, TypeError, ValueError, RecursionError) as error:
            if not self._overrides:
                raise
            message, line = f"the template cannot be rendered: {error}", getattr(error, "lineno", 0)
            raise Misuse(
                Diagnostic("configuration", message, page=f"templates/{name}", line=line)
            ) from None

    def blank_gamestate(self) -> str:
        return self.render("gamestate.wiki")

    @cached_property
    def _for_wikitext(self) -> Environment:
        environment = self._environment(autoescape=False, finalize=_as_wikitext)
        environment.filters["wikitext"] = Wikitext
        return environment

    @cached_property
    def _for_markup(self) -> Environment:
        return self._environment(autoescape=True)

    def _environment(self, **options: Any) -> Environment:
        environment = ImmutableSandboxedEnvironment(
            loader=ChoiceLoader(
                [DictLoader(self._overrides), FileSystemLoader(bundled("templates"))]
            ),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            **options,
        )
        environment.filters.update(counted=counted, listed=listed, ranges=ranges)
        return environment


def _as_wikitext(value: object) -> str:
    return value if isinstance(value, Wikitext) else escape("" if value is None else str(value))
