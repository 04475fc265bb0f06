"""The hooks by which a game gives its verdict as things stand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from scenarios.board_games.shared.ending.state import Endable
from scenarios.core.messages import Event

E = TypeVar("E", bound=Endable)
Progress = Literal["setting_up", "playing", "counting"]


@dataclass(frozen=True)
class Reckoning:
    """A verdict, worked out from public facts alone."""

    level: str
    """The level, in words."""
    event: Event
    """The game's own event that ends it with this verdict."""
    winner: str | None = None
    working: Sequence[str] = ()
    figures: tuple[object, ...] = ()
    """What it rests on, in no language. A proposal lapses when these change."""


@dataclass(frozen=True, kw_only=True)
class EndingHooks(Generic[E]):
    progress: Callable[[E], Progress]
    reckon: Callable[[E], Reckoning | None]
    """Returns the verdict if the game were to stop now, or None until the table has been counted."""
    least_victory: Callable[[E, str], Reckoning]
    """Returns the lowest level at which a side wins. A concession gives it that much at least."""
    uncounted: str = ""
    """What to enter when there is no verdict, in words marked with `gettext_noop`."""
    count_form: str = ""
    """The template of the form that enters it."""
    reveals: Callable[[E], str] = lambda state: ""
    """Returns the kinds of secret that the end shows, in words that do not depend on whether there are any."""
