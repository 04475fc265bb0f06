"""What a scenario gives the workshop, so that a club can make packs of its own for it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from scenarios.core.authoring.finding import Document, Finding, Path

__all__ = ["Amending", "Authoring", "Document", "Finding", "Path"]


@dataclass(frozen=True)
class Amending:
    """How a running campaign's pack is changed. The `base` is the document that the editor was opened with."""

    base: Callable[[Any], Document]
    """Returns the base, given the campaign's state."""
    examine: Callable[[Document], list[Finding]]
    """Returns the findings that matter to a campaign that has started."""
    actions: Callable[[Any, Document, Document], list[Document]]
    """Returns the actions that make the changes, without a reason, given the state, the base and the document."""


@dataclass(frozen=True)
class Authoring:
    title: str
    """The name of its file format."""
    blank: Callable[[], Document]
    complete: Callable[[Any], Document]
    """Returns a copy with every field, or refuses what has not the form of a pack. Its values may be wrong."""
    examine: Callable[[Document], list[Finding]]
    """Returns the findings in a complete document, with the errors first."""
    amending: Amending | None = None
