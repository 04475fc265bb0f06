"""A ready-made pack, for a scenario that ships several."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Preset:
    suits: str
    """Whom it suits, in a line marked with `gettext_noop`."""
    pack: Callable[[int], Mapping[str, Any]]
    """Returns the pack's data for a number of sides, which it ignores if there is no choice."""
    sides: range = range(0)
    """The numbers of sides to choose from at set-up, if any."""
    usual_sides: int = 0
