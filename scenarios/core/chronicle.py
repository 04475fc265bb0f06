"""What a scenario of battles tells the gazette, the spreadsheets and the write-ups."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple

from scenarios.core.people import Names, Viewer
from scenarios.core.presentation import Ask, Context, S

Outcome = Literal["won", "drawn", "lost"]
CsvRow = list[str | int | None]
CsvRows = Sequence[CsvRow]
"""The rows of a CSV file. The first is the header."""


class Encounter(NamedTuple):
    """A resolved battle, as it went for one of its players."""

    battle: int
    opponents: Sequence[int]
    outcome: Outcome


@dataclass(frozen=True, kw_only=True)
class Chronicle(Generic[S]):
    gazette_template: str
    """The gazette's template, which extends stories/gazette.html."""
    chronicle_template: str
    """The chronicle's template, which extends battles/chronicle.html and has the context of the standings page."""
    gazette: Callable[[Ask[S], S, S], Context]
    """Returns a gazette's context, given the states as its bound opened and closed. It must have `battles`."""
    headline: Callable[[S, S, Names], tuple[str, str]]
    """Returns a title and a sentence to go under it, given the same two states."""
    fighters: Callable[[S, Mapping[str, Any]], Collection[int]]
    """Returns the numbers of those who fought a stored battle."""
    encounters: Callable[[Ask[S], int], Iterable[Encounter]]
    """Returns the resolved battles of the player with this number, newest first."""
    standings: Callable[[S, Viewer], CsvRows]
    battles: Callable[[S, Sequence[Mapping[str, Any]], Viewer], CsvRows]
