"""What the rules hand to pages and clients, beyond each scenario's own view."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, Protocol, TypeVar

from pydantic import Field

from scenarios.core.i18n import _
from scenarios.core.maps import Side
from scenarios.core.messages import Event
from scenarios.core.model import Model
from scenarios.core.people import Viewer

S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)


class Line(Model):
    """A sentence of history."""

    text: str
    detail: str = ""
    link: str = Field("", description="A page, relative to the campaign's")
    news: bool = Field(False, description="Whether it deserves the front page")
    secret: bool = Field(False, description="Whether others are kept from it")


class Todo(Model):
    """Something that this viewer should do, most urgent first."""

    type: str = Field(description="The type of the action that it calls for")
    title: str
    detail: str = ""
    button: str
    link: str = Field(description="A page, relative to the campaign's")
    action: dict[str, Any] | None = Field(None, description="The whole action, where one tap is enough")
    or_button: str = Field("", description="Another way to go about it")
    or_link: str = ""
    optional: bool = Field(False, description="Whether nobody is waiting for it, so that it earns no notice")

    @property
    def page(self) -> str:
        return self.link.partition("#")[0].partition("?")[0]


class Blank(Model):
    """A field of an offer that is still to be filled in: one of `options`, or a number, or else text."""

    field: str = Field(description="Nested fields are joined by dots")
    options: tuple[str | int | bool | None, ...] = ()
    least: int = 0
    most: int | None = None
    pool: str | None = Field(None, description="Blanks of one pool add up to `most` at most")


def one_of(field: str, options: Iterable[str | int | bool | None]) -> Blank:
    return Blank(field=field, options=tuple(options))


class Offer(Model):
    """An action that this viewer may take now."""

    action: dict[str, Any]
    blanks: tuple[Blank, ...] = ()


class TypedFigure(Model):
    """One field of an earlier entry, which a correction can change or fill in."""

    field: str = Field(description="Its key in an amendment's `figures`")
    label: str
    value: Any = Field(None, description="As it stands. Null if it was left out.")
    kind: str = Field("number", description="`number`, `text`, `words` for a list of them, or `choice`")
    options: tuple[tuple[str | bool, str], ...] = Field((), description="Each value of a choice, and its name")
    blank: str | None = Field(None, description="What leaving it out means. Null if it is needed.")
    group: str = ""


class TypedEntry(Model):
    """An earlier entry that this viewer may correct."""

    id: str
    type: str = Field(description="The type of its action")
    bound: int
    stage: str
    text: str
    detail: str
    status: str = Field(description="`stands`, `amended`, `voided`, or `dropped` by the correction of another")
    secret: bool
    added: bool = Field(False, description="Whether it was forgotten at the time, and added by a correction")
    can_void: bool
    figures: tuple[TypedFigure, ...]


class Addition(Model):
    """An entry that this viewer could add to a past moment."""

    title: str
    action: dict[str, Any] = Field(description="Its `type`, and the fields that are known")
    figures: tuple[TypedFigure, ...] = Field(description="The fields to fill in. Nested ones are joined by dots.")


class PastMoment(Model):
    """A stretch of play that is over, such as a player turn."""

    id: str
    name: str
    bound: int
    additions: tuple[Addition, ...]


@dataclass(frozen=True)
class Enlistment:
    """A side that a person can join, and the commands that he would get, with names to suggest for each."""

    side: Side
    about: str
    players: tuple[int, ...]
    commands: Mapping[Side, Sequence[str]]
    left: tuple[int, ...] = ()
    """The players who have left a command on this side, which can be taken up again."""
    open: bool = True
    """Whether others can choose it. Where no side is open, a player joins with none and becomes his own."""


def each_his_own(sides: Iterable[Enlistment]) -> bool:
    """Return whether every player is a side of his own, so that nobody chooses one."""
    return not any(each.open for each in sides)


class History(Protocol[S_co]):
    """A campaign's history, as one viewer may read it."""

    def at(self, bound: int) -> S_co | None:
        """Return the state when that bound closed. Bound 0 is the start."""

    def battle(self, number: int) -> Mapping[str, Any] | None: ...

    def battles(
        self, *, topic: str | None = None, bound: int | None = None, most: int | None = None
    ) -> Sequence[Mapping[str, Any]]:
        """Return the facts of the battles that match, newest first."""

    def battle_topics(
        self, *, topic: str | None = None, most: int | None = None
    ) -> Sequence[tuple[int, int, Sequence[str]]]:
        """Return only the number, bound and topics of the battles that match, newest first."""

    def own_events(self, topic: str) -> Iterable[tuple[str | None, Event]]:
        """Return the events of this person's own actions in any campaign of the scenario, newest first.

        Each comes with its campaign's slug, or None for this one.
        """

    def lines(self, *, topic: str | None = None, news: bool = False, most: int = 200) -> Sequence[Any]:
        """Return narrated events, newest first."""

    def typed_entries(self) -> Sequence[TypedEntry]:
        """Return the entries that this viewer may correct, oldest first."""

    def past_moments(self) -> Sequence[PastMoment]:
        """Return the moments to which this viewer may add a forgotten entry, oldest first."""


@dataclass(frozen=True)
class Ask(Generic[S_co]):
    """A request for a page."""

    state: S_co
    viewer: Viewer
    history: History[S_co]
    item: str
    """The last part of the address, on a page that is about one thing."""
    typed: Mapping[str, Any]
    """The query string, or else what was posted, with dotted names nested."""
    posted: bool = False
    rows: Sequence[Mapping[str, Any]] = ()
    """The units of a list that was uploaded or pasted, each with `name`, `points`, `count` and so on."""
    replies: Mapping[int, bool] = field(default_factory=dict)
    """Whether each player is coming to the night, for a page that `takes_replies`. One left out has not said."""

    def text(self, name: str) -> str:
        given = self.typed.get(name)
        return given if isinstance(given, str) else ""

    def group(self, name: str) -> Mapping[str, Any]:
        given = self.typed.get(name)
        return given if isinstance(given, Mapping) else {}

    def several(self, name: str) -> list[str]:
        given = self.typed.get(name)
        return given if isinstance(given, list) else []


Context = Mapping[str, Any]
Title = str | Callable[[S], str | None] | None
"""A name marked with `gettext_noop`, or a function that gives a campaign's own, or None where it has no such page."""


@dataclass(frozen=True)
class Page(Generic[S]):
    """A scenario's page: a template, and the function that gives its context. Any page can be posted an action."""

    template: str
    show: Callable[[Ask[S]], Context | None]
    """Returns the context, or None if there is no such page for this viewer."""
    tab: Title[S] = None
    """Its name in the navigation, if it has a place there."""
    under: str | None = None
    """The address of the tab that it belongs to, if it is not one itself."""
    name: str | None = None
    """Its name in the row of that tab's pages, if it has a place there."""
    desk: Title[S] = None
    """Its name among the tools on the umpire's desk, if it is one."""
    purpose: Literal["play", "mend", "finish"] = "play"
    """The group that it has on the desk: running the night, putting something right, or finishing."""
    live: bool = False
    """Whether it refreshes itself. A form that takes long to fill in must not."""
    read: Callable[[Ask[S]], Mapping[str, Any]] | None = None
    """Turns its form into an action, where the two differ."""
    shortfall: Callable[[Ask[S]], str | None] | None = None
    """Returns which part of a posted form could not be done, given the state after the rest was."""
    kept: bool = False
    """Whether a phone fetches the page as soon as it is due, so that it can be filled in with no signal."""
    takes_spreadsheets: bool = False
    """Whether a form of it includes `partials/list_upload.html`, so that `read` may find units in `Ask.rows`."""
    takes_replies: bool = False
    """Whether it is given `Ask.replies`."""
    keeps_secrets: Callable[[S, Viewer], bool] | None = None
    """Returns whether the viewer could have secrets now. If so, the dispatches fold his away from onlookers."""
    hides_entries: bool = False
    """Whether a whole entry can be such a secret, so that naming the last entry could give it away."""


def title_in(state: S, title: Title[S]) -> str | None:
    return title(state) if callable(title) else title and _(title)


def whole_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def nothing(*given: Any) -> tuple[Any, ...]:
    """Return no items, as the default for a function that a scenario may leave out."""
    return ()
