"""The hooks by which a game tells the correction engine about its entries."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from scenarios.board_games.shared.corrections.messages import EntryCorrected
from scenarios.board_games.shared.seating import Seated
from scenarios.core.contract import FoldedLedger
from scenarios.core.messages import Action, Events
from scenarios.core.people import Viewer
from scenarios.core.presentation import TypedFigure

B = TypeVar("B", bound=Seated)
Disclosure = Literal["everything", "the_fact", "nothing"]


def as_typed(state: Any, action: Action, first: Events) -> Action:
    return action


def no_figures(state: Any, action: Action) -> Iterable[TypedFigure]:
    return ()


def everything(state: Any, event: EntryCorrected, viewer: Viewer) -> Disclosure:
    return "everything"


class Subject(NamedTuple):
    """What some of an entry's figures are about. Entries with the same subject hold the same figures."""

    name: object
    fields: Collection[str] | None = None
    """The figures concerned, or None for all of them."""


def about(name: str) -> Callable[[Any, Action], Sequence[Subject]]:
    """Return the `subjects` of a type of entry whose figures have one value in the whole game."""
    return lambda state, action: [Subject(name)]


class RecordName(NamedTuple):
    key: str
    text: str


@dataclass(frozen=True)
class Register(Generic[B]):
    """One list of records that players name, described so that an amended name changes nothing but the name."""

    keys: Callable[[B], Collection[str]]
    names: Callable[[B, Action], Sequence[RecordName]]
    """Returns the records that an action enters by a typed name."""
    renamed: Callable[[Action, str, RecordName], Action]
    """Returns any action, with the record of that key called by the new name."""
    adds_up: bool = False
    """Whether entries for one record add up, so that amending the name of any but the first moves that entry alone."""


@dataclass(frozen=True)
class EntryKind(Generic[B]):
    """How to correct one type of action, which is decided again whenever something before it changes."""

    figures: Callable[[B, Any], Iterable[TypedFigure]] = no_figures
    """Returns what can be amended, given the state in which the action was entered."""
    fit: Callable[[B, Any, Events], Action | None] = as_typed
    """Returns the action as it can be decided in this state, given its first events, or None if it cannot stand."""
    voidable: bool = False
    """Whether its entries can be voided. One that rolled dice or revealed a secret never can."""
    needed: bool = False
    """Whether a correction that would drop its entry is refused."""
    secret: str | None = None
    """The side whose secret its figures are."""
    subjects: Callable[[B, Any], Sequence[Subject]] = lambda state, action: ()
    """Returns the subjects of figures with one true value, however often entered. A stock or a score has none."""
    restates: Callable[[B, Any], Mapping[str, Any]] = lambda state, action: {}
    """Returns the figures that the action gives again, by field. They amend the first entry with its subject."""
    pinned: Callable[[B, Any, Events], Action] = as_typed
    """Returns the action with the id of the record that its events are about, so a new name finds the same record."""


@dataclass(frozen=True)
class Fact:
    """Something public that a correction may change, such as "the political total" and "14"."""

    subject: str
    value: object
    bound: int | None = None
    """The turn that it belongs to, unless it is how things stand now."""


class Moment(NamedTuple):
    """A stretch of play, such as a player turn, at whose end a forgotten entry can be added."""

    id: str
    name: str


@dataclass(frozen=True)
class Addable:
    """An entry that could have been forgotten. Its type must be voidable, and hold no secret."""

    title: str
    kind: type[Action]
    given: Mapping[str, Any] = field(default_factory=dict)
    """The fields that are known or have a usual value, as JSON."""
    side: str | None = None
    """The side whose entry it is, or None for either."""
    fixed: Collection[str] = ()
    """The figures that the title settles, and so are not asked for."""
    nested: Mapping[str, Any] = field(default_factory=dict)
    """Stand-ins for any nested fields that its `figures` read."""

    @property
    def draft(self) -> Action:
        """Return the action as far as it is known, which is not valid."""
        return self.kind.model_construct(**{**self.given, **self.nested})


@dataclass(frozen=True)
class CorrectionHooks(Generic[B]):
    kinds: Mapping[type[Action], EntryKind[B]]
    """How to correct each type of action. Any other, such as a join, a bid or a draw, always keeps its events."""
    facts: Callable[[FoldedLedger[B]], Iterable[Fact]]
    as_seen: tuple[str, ...]
    """The fields by which an action says what its sender saw. They were judged at the time."""
    moment: Callable[[B], Moment | None]
    """Returns the moment that a state is in, unless nothing can be forgotten in it. No secret entry may change it."""
    addable: Callable[[B], Iterable[Addable]]
    """Returns what could be added in this state, by public facts alone."""
    keeps_secrets: Callable[[B], bool] = lambda state: False
    discloses: Callable[[B, EntryCorrected, Viewer], Disclosure] = everything
    """Returns how much a viewer is told of the correction of a secret."""
    without_secrets: Callable[[B], B] = lambda state: state
    """Returns a state in which no objection to an open entry depends on a secret."""
    anyone_waives: bool = False
    registers: Sequence[Register[B]] = ()
