"""What a scenario is: a record of types and pure functions, which is all that the server knows of a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Annotated, Any, Generic, Protocol, TypeVar

from pydantic import Field, TypeAdapter

from scenarios.core.authoring import Authoring
from scenarios.core.calculators import Calculator
from scenarios.core.chronicle import Chronicle
from scenarios.core.club_night import ClubNight
from scenarios.core.i18n import _
from scenarios.core.maps import Board, Situation
from scenarios.core.messages import Action, Correction, Event, Events, Join, Objection, TakeBack, fingerprint
from scenarios.core.model import Model
from scenarios.core.oversight import Oversight
from scenarios.core.people import Viewer
from scenarios.core.presentation import Ask, Enlistment, Line, Offer, Page, PastMoment, Todo, TypedEntry, nothing
from scenarios.core.presets import Preset


class Game(Model):
    """The current state of a campaign. Each scenario adds its own fields, and keeps no history in them."""

    pack: Model = Field(exclude=True, repr=False)
    rules: Model
    """The house rules that hold now."""
    bound: int = 1
    """The current bound, or a board game's turn, counted from 1. History and the dice's secrets are kept by it."""
    ended: bool = False
    table_dice: bool = False
    oversight: Oversight = Oversight()

    @property
    def secrets_are_out(self) -> bool:
        """Return whether the campaign has ever ended. Reopening does not hide secrets that date from the start."""
        return self.ended or self.oversight.reopened


S = TypeVar("S", bound=Game)
S_co = TypeVar("S_co", bound=Game, covariant=True)
S_contra = TypeVar("S_contra", bound=Game, contravariant=True)


def is_lot(key: str) -> bool:
    """Return whether a roll draws a lot, such as a card. The server draws those even where dice are thrown by hand."""
    return key.startswith("lot.")


class Dice(Protocol):
    """The source of rolls. Each key is rolled once, and asking for it again gives the same number."""

    def ready(self, key: str) -> bool:
        """Return whether the roll can be made now, or False if it must wait for a person. No lot ever waits."""

    def roll(self, key: str, sides: int, thrown: int | None = None, *, secret: bool = False) -> int:
        """Return a number from 1 to `sides`. A secret roll is not published until the campaign ends."""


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
    """The battle's facts, which must all be public."""


@dataclass(frozen=True)
class FoldedLedger(Generic[S]):
    """The result of applying every event in a ledger."""

    state: S
    closed: Mapping[int, S]
    """The state as each bound closed."""
    battles: Mapping[int, BattleRecord]


class LedgerReader(Protocol[S_co]):
    """Read access to a whole ledger, which may be too long to hold in memory."""

    @property
    def start(self) -> S_co: ...

    @property
    def state(self) -> S_co: ...

    def entries(self, topic: str | None = None) -> Iterable[tuple[int, "TimelineEntry"]]:
        """Return (position, entry) pairs, oldest first. A topic keeps those that had it as first decided."""

    def closed(self, bound: int) -> S_co:
        """Return the state as that bound closed."""

    def battle(self, number: int) -> Mapping[str, Any] | None:
        """Return the facts of a battle that is no longer in the state."""


class Comparison(Protocol[S_contra]):
    """Compares a corrected timeline with the old one during a replay, keeping only what it needs for that."""

    def replace(self, old: Events, new: Events) -> None:
        """Record that one entry's events change."""

    def note(self, state: S_contra) -> None:
        """Record the corrected state as a bound closes."""

    def differences(self, state: S_contra, viewer: Viewer) -> Iterable[str]:
        """Describe what changed, given the corrected state at the end of the replay."""


@dataclass(frozen=True)
class Corrections(Generic[S]):
    check: Callable[[LedgerReader[S], Correction, Viewer], Iterable[Objection]]
    """Returns the objections to a correction that need the whole ledger to find."""
    topic: Callable[[Correction], str]
    """Returns the topic of the entries that a correction revises."""
    revise: Callable[[Correction, Sequence[Events]], Sequence[Events]]
    """Returns the events that each of those entries should have had."""
    redo: Callable[[S, Action, Events, Dice], Events]
    """Decides an entry again on another state, given its events. It never rolls, and gives none if it cannot stand."""
    comparison: Callable[[LedgerReader[S], Correction], Comparison[S]]
    trace: Callable[[LedgerReader[S], S, Correction], Iterable[Event]]
    """Returns the correction's own events, given the state that it leads to."""


class Retyping(Protocol[S]):
    """The alternative to `Corrections`, which corrects an entry by deciding its action again with other figures."""

    def plan(
        self, start: S, entries: Sequence["TimelineEntry"], change: Correction, actor: Viewer
    ) -> "CorrectionPlan[S]": ...

    def typed_entries(self, start: S, entries: Sequence["TimelineEntry"], viewer: Viewer) -> Sequence[TypedEntry]:
        """Return the entries that this viewer may correct, oldest first."""

    def past_moments(self, start: S, entries: Sequence["TimelineEntry"], viewer: Viewer) -> Sequence[PastMoment]:
        """Return the moments to which this viewer may add a forgotten entry, oldest first."""

    def restated(self, past: LedgerReader[S], action: Action, actor: Viewer) -> Sequence[Action]:
        """Return what to enter for an action, in order.

        One that gives an earlier entry's figure again amends that entry, and is itself entered only if it says more.
        """


@dataclass(frozen=True)
class Theatre(Generic[S]):
    """The extra functions of a scenario that is fought as battles, most often for places on a map."""

    board: Callable[[S], Board | None]
    """Returns the map as it now stands, or None for a campaign that has none. Every bound is drawn on it."""
    boards: Callable[[Any], Iterable[Board]]
    """Returns every board that a campaign with this pack could be played on."""
    situation: Callable[[S, Viewer], Situation]
    """Returns what stands on the map. It is called only if there is a board."""
    pins: Callable[[S], Iterable[PinRecord]]
    battles: Callable[[S], Iterable[BattleRecord]]
    battle_view: Callable[[S, Mapping[str, Any], Viewer], Model]
    battle_view_type: type[Model]
    """The model of a battle's view. With force lists, each of its `seats` has a `list` of `units`, or else None."""
    chronicle: Chronicle[S]
    own_lists: Callable[[Ask[S]], Model | None] | None = None
    """Returns the viewer's earlier force lists, or None for a campaign that has no lists."""
    own_lists_type: type[Model] | None = None


@dataclass(frozen=True)
class SamplePlay(Generic[S]):
    """Plays plausible club nights, for a sample campaign."""

    sides: Callable[[S, int], Sequence[str]]
    """Returns a side for each of that many players, which is empty where each is his own."""
    evening: Callable[[Callable[[], S], Random, bool], Iterable[tuple[int | None, Action]]]
    """Yields who acts, or None for the umpire, and his action. The flag says whether to play on to the close."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Scenario(Generic[S]):
    id: str
    shipped_pack: Callable[[], Mapping[str, Any]]
    """Returns the pack data that a new campaign copies. It has `name` and `summary`."""
    presets: Mapping[str, Preset] = field(default_factory=dict)
    """The packs to start from, by id, if it ships several. `shipped_pack` is then the first."""
    suits: str = ""
    """Whom it suits, in a line marked with `gettext_noop`. Presets have their own."""
    pack_type: type[Model]
    admit_pack: Callable[[Any], Model] | None = None
    """Turns a club's own pack from JSON into a model, and refuses one that is not fit to play."""
    authoring: Authoring | None = None
    """What the workshop needs to make such packs."""
    house_rules: Callable[[Any], type[Model]]
    """Returns the model of the house rules that a pack allows, with titles and descriptions for the set-up page."""
    state_type: type[S]
    state_version: int
    """The version of the state's shape and its battles' topics. Raising it has every campaign folded afresh."""
    view_type: type[Model]
    actions: Any
    """The union of the actions that people send."""
    events: Any

    start: Callable[[Any, Any], S]
    check: Callable[[S, Action, Viewer], Iterable[Objection]]
    decide: Callable[[S, Action, Viewer, Dice], Iterable[Event]]
    apply: Callable[[S, Event], S]

    view: Callable[[S, Viewer], Model]
    todo: Callable[[S, Viewer], Iterable[Todo]]
    offers: Callable[[S, Viewer], Iterable[Offer]]
    narrate: Callable[[S, Event, Viewer], Line | None]
    sides: Callable[[S], Sequence[Enlistment]]
    pages: Mapping[str, Page[S]]
    """The pages, by address under the campaign's, with `*` for an item: `battles/*/report`. The front one is ""."""
    stage: Callable[[S, int], str]
    """Returns what a bound is called, such as Bound 4 or Jul I 41."""

    rolls_dice: bool = True
    """Whether any rule rolls. If none does, set-up does not ask who throws."""
    bound_word: Callable[[S], str] = lambda state: _("bound")
    """Returns what pages call a bound, in lower case."""
    calculators: Mapping[str, Calculator] = field(default_factory=dict)
    preview: Callable[[S, Action, Viewer], Iterable[str]] = nothing
    """Previews what an allowed action would do, as far as this viewer may know. It rolls nothing."""
    system_actions: Any = None
    """The union of the actions that only the system takes."""
    due: Callable[[S], Sequence[Action]] = nothing
    first: Callable[[S, Action], Sequence[Action]] = nothing
    """Returns the system actions to take before this one, so that a slow worker cannot change its outcome."""
    corrections: Corrections[S] | None = None
    retyping: Retyping[S] | None = None
    theatre: Theatre[S] | None = None
    club_night: ClubNight[S] | None = None
    sample: SamplePlay[S] | None = None

    def begin(self, pack: Model, house_rules: Model, *, table_dice: bool) -> S:
        return self.start(pack, house_rules).but(table_dice=table_dice)

    def board(self, state: S) -> Board | None:
        return self.theatre.board(state) if self.theatre else None

    @cached_property
    def sent_action(self) -> TypeAdapter[Action]:
        return _by_type(self.actions | TakeBack)

    @cached_property
    def stored_action(self) -> TypeAdapter[Action]:
        return _by_type(self.actions | TakeBack | Join | (self.system_actions or Join))

    @cached_property
    def stored_events(self) -> TypeAdapter[Events]:
        event: Any = Annotated[self.events, Field(discriminator="type")]
        return TypeAdapter(tuple[event, ...])


def _by_type(union: Any) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[union, Field(discriminator="type")])


@dataclass(frozen=True)
class TimelineEntry:
    action: Action
    decided: Events
    """The events as first decided. They are kept, so that a dropped entry returns if its reason does."""
    events: Events
    """The events as the corrections so far have left them."""
    player: int | None = None
    taken_back: bool = False


@dataclass(frozen=True)
class CorrectionPlan(Generic[S]):
    replacements: Mapping[int, Events]
    """New events, by the position of the entry."""
    waived: tuple[str, ...]
    state: S
    differences: tuple[str, ...]
    trace: Events
    """The correction's own events."""

    @property
    def faces(self) -> dict[str, int]:
        """Return the dice in the new events, by key. One that differs from its roll was mistyped at the table."""
        return {key: face for events in self.replacements.values() for x in events for key, face in x.rolls().items()}

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.differences)
