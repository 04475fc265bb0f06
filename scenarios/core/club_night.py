"""What a scenario gives the umpire's desk, the wall display and a board game's gazette."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import Field

from scenarios.core.messages import Action, Event
from scenarios.core.model import Model
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask, Blank, Todo, nothing

S = TypeVar("S")
Statistic = tuple[str, int | str]


class Matter(Todo):
    """Something that is outstanding, and the umpire's remedy. It has no `button` where he has none."""

    kind: str = Field(description="Such as `unreported` or `disputed`")
    label: str = Field(description="The kind, in words")
    waits_for: tuple[str, ...] = Field((), description="People's names")
    blank: Blank | None = Field(None, description="A number that `action` still needs")


@dataclass(frozen=True)
class Pairings(Generic[S]):
    propose: Callable[[Ask[S], Sequence[int]], Model]
    """Proposes battles for the players who came. It stores nothing, and may raise a refusal."""
    type: type[Model]


@dataclass(frozen=True)
class PastEvent:
    event: Event
    by_hand: bool = False
    """Whether a person caused it since the last night ended, which makes it a decision about the coming one."""


@dataclass(frozen=True)
class Attendance:
    """The players' replies to a night."""

    coming: Collection[int]
    declined: Collection[int]
    was_paired: Callable[[int], bool]
    """Returns whether a battle was booked as part of a whole night."""
    events_of: Callable[[int], Iterable[PastEvent]]
    """Returns the events of a battle so far."""
    called_off: Collection[int] = ()
    """The battles for this night that a person has called off."""


@dataclass(frozen=True)
class Season(Generic[S]):
    """The actions that the server sends when their time comes. The rules are never told what time that is."""

    close: Callable[[S], Action]
    has_result: Callable[[Ask[S]], bool]
    """Returns whether a result was reported in the open bound."""
    fill_tables: Callable[[Callable[[], Ask[S]], Attendance], Iterable[Action]]
    """Yields what gives a table to all who are coming. Each action is taken before the next is asked for."""


@dataclass(frozen=True, kw_only=True)
class ClubNight(Generic[S]):
    outstanding: Callable[[S, Viewer], Iterable[Matter]]
    """Returns what is outstanding, as far as this viewer may know."""
    wall: Callable[[S, Viewer], Mapping[str, Any]]
    """Returns the context for `wall_template`. With a `situation`, the wall shows a map.

    Otherwise a template named by `tabletop` takes the map's place. It may name `stylesheets` of its own.
    """
    wall_template: str
    steps: Callable[[S, Viewer], Iterable[Todo]] = nothing
    """Returns the umpire's ways to move the night on, the likeliest first."""
    score: Callable[[S, Viewer], Iterable[Statistic]] = nothing
    """Returns how the game stands, for the gazette of a scenario that has no chronicle."""
    pairings: Pairings[S] | None = None
    season: Season[S] | None = None
