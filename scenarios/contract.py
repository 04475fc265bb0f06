"""What a scenario is: a record of types and pure functions, which is all that the server knows of a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, Protocol, TypeVar

from pydantic import Field, TypeAdapter

from scenarios.maps import Board, Situation
from scenarios.messages import Action, Correction, Event, Events, Join, Objection
from scenarios.model import Model
from scenarios.people import Viewer
from scenarios.showing import Enlistment, Line, Offer, Page, Todo


class Game(Model):
    """What is live in a campaign. A scenario's state adds its own fields, and keeps no history."""

    pack: Model = Field(exclude=True, repr=False)
    bound: int = 1
    ended: bool = False


S = TypeVar("S", bound=Game)


class Dice(Protocol):
    """A key is rolled once. Asking for it again gives the same number."""

    def ready(self, key: str) -> bool:
        """False when the roll must wait for a person to throw it."""

    def roll(self, key: str, sides: int, thrown: int | None = None) -> int: ...


@dataclass(frozen=True)
class PinRecord:
    town: str
    side: str
    player: int | None
    provisional: bool


@dataclass(frozen=True)
class BattleRecord:
    number: int
    bound: int
    topics: tuple[str, ...]
    facts: Model
    """Public facts only."""


@dataclass(frozen=True)
class Story(Generic[S]):
    """A whole ledger, folded."""

    state: S
    closed: Mapping[int, S]
    """The state as each bound closed."""
    battles: Mapping[int, BattleRecord]


@dataclass(frozen=True)
class Corrections(Generic[S]):
    check: Callable[[Story[S], Correction, Viewer], Iterable[Objection]]
    """Objections that only the whole story can raise."""
    revise: Callable[[Correction, Sequence[Events]], Sequence[Events]]
    """What each earlier entry should have said."""
    redo: Callable[[S, Action, Events, Dice], Events]
    """An entry on another timeline, given what it said. Nothing, if it cannot stand. It never rolls."""
    differences: Callable[[Story[S], Story[S], Viewer], Iterable[str]]


@dataclass(frozen=True)
class Theatre(Generic[S]):
    """For a scenario that is fought as battles for pins on a map."""

    board: Callable[[S], Board]
    situation: Callable[[S, Viewer], Situation]
    pins: Callable[[S], Iterable[PinRecord]]
    battles: Callable[[S], Iterable[BattleRecord]]
    battle_view: Callable[[S, Mapping[str, Any], Viewer], Model]
    battle_view_type: type[Model]


@dataclass(frozen=True, eq=False)
class Scenario(Generic[S]):
    id: str
    shipped_pack: Callable[[], Mapping[str, Any]]
    """The data that a new campaign copies. It has `name` and `summary`."""
    pack_type: type[Model]
    house_rules: Callable[[Any], type[Model]]
    """The settings that a pack allows, with titles and descriptions for the set-up page."""
    state_type: type[S]
    state_version: int
    """Raise it when the state's shape changes. Stored states are then folded afresh."""
    view_type: type[Model]
    actions: Any
    """The union of the actions that people send."""
    chores: Any
    """The union of the actions that only the system takes."""
    events: Any

    start: Callable[[Any, Any], S]
    check: Callable[[S, Action, Viewer], Iterable[Objection]]
    decide: Callable[[S, Action, Viewer, Dice], Iterable[Event]]
    apply: Callable[[S, Event], S]
    due: Callable[[S], Sequence[Action]]
    first: Callable[[S, Action], Sequence[Action]]
    """What the system must do before this action, so that a slow worker cannot change its outcome."""
    corrections: Corrections[S]

    view: Callable[[S, Viewer], Model]
    todo: Callable[[S, Viewer], Iterable[Todo]]
    offers: Callable[[S, Viewer], Iterable[Offer]]
    foresee: Callable[[S, Action, Viewer], Iterable[str]]
    """What an allowed action would do, as far as this viewer may know. It rolls nothing."""
    narrate: Callable[[S, Event, Viewer], Line | None]
    sides: Callable[[S], Sequence[Enlistment]]
    pages: Mapping[str, Page[S]]
    """By address under the campaign's, with `*` for an item: `battles/*/report`. The front page is ``."""
    theatre: Theatre[S] | None = None

    @cached_property
    def sent_action(self) -> TypeAdapter[Action]:
        return _by_type(self.actions)

    @cached_property
    def stored_action(self) -> TypeAdapter[Action]:
        return _by_type(self.actions | self.chores | Join)

    @cached_property
    def stored_event(self) -> TypeAdapter[Event]:
        return _by_type(self.events)


def _by_type(union: Any) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[union, Field(discriminator="type")])
