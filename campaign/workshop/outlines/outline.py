"""The record that describes one scenario's pages."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from scenarios.core.authoring import Document, Finding, Path
from scenarios.core.model import Model


class Location(NamedTuple):
    """Where a part of a pack is edited."""

    page: str
    anchor: Path
    row: str = ""
    """The page under `page`, if the part has one."""


@dataclass(frozen=True, kw_only=True)
class Outline:
    tabs: Callable[[Document], Mapping[str, str]]
    """Returns the names of the pages by address, in the order in which they are filled in."""
    locate: Callable[[Document, Path], Location]
    contents: Callable[[Document], Iterable[tuple[str, str]]]
    """Yields a page and what it holds, in a line, for the overview."""
    lacks_map: Callable[[Document], bool]
    words: type[Model]
    """The model of the pack's `words`, whose fields have titles."""
    more_findings: Callable[[Document], Iterable[Finding]] = lambda document: ()
