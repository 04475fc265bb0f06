"""One thing that is wrong with a pack."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

Document = dict[str, Any]
"""A pack as JSON data."""

Path = tuple[str | int, ...]
"""Keys and indexes into the pack's document, such as ("awards", 3, "rolls")."""


@dataclass(frozen=True)
class Finding:
    text: str
    """A sentence that names its own subject, so that it can stand in a list."""
    path: Path
    severity: Literal["error", "warning"] = "error"
    """An error stops a campaign from starting. A warning does not."""
    towns: tuple[str, ...] = ()
    """The towns to point out on the map."""

    @property
    def is_error(self) -> bool:
        return self.severity == "error"


def errors_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: not finding.is_error)
