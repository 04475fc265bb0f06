"""Describing a calculator's figures."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from scenarios.messages import Objection, Refusal
from scenarios.words import _


def asked(title: str, default: Any = ..., about: str | None = None, choices: Mapping[Any, str] | None = None) -> Any:
    """The default is validated, so that an amount's plain 0 becomes a `Fraction`."""
    extra: dict[str, Any] | None = {"choices": dict(choices)} if choices else None
    return Field(default, title=title, description=about, json_schema_extra=extra, validate_default=True)


def at_most(part: Any, whole: Any, rule: str, field: str) -> None:
    if part > whole:
        raise Refusal(Objection("input", rule, _("That is more than there are."), field))
