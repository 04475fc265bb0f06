"""A conquest pack: data and a closed list of effects, which fill in the figures of rules Q1 to Q17."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar

from pydantic import Field, model_validator

from scenarios.core.i18n import gettext_noop
from scenarios.core.maps import FARTHEST, Backdrop, Board, Colour, Shape, Symbol, Town, UnderPicture
from scenarios.core.messages import NOT_A_FLAG
from scenarios.core.model import Model
from scenarios.core.texts import Name, Text, Words

MOST_SIDES = 12
MOST_PLACES = 500
MOST_ROUNDS = 1000
# Short, since the key of a roll holds two of them.
Id = Annotated[str, Field(max_length=24, pattern=r"^[a-z0-9](-?[a-z0-9_])*$")]
Word = Annotated[Name, Field(max_length=24)]
Points = Annotated[int, Field(ge=0, le=100_000), NOT_A_FLAG]
Change = Annotated[int, Field(ge=-100_000, le=100_000), NOT_A_FLAG]
Round = Annotated[int, Field(ge=1, le=MOST_ROUNDS), NOT_A_FLAG]
_DICE = r"([1-9]|10)?d([2-9]|[1-9][0-9]|100)"
DiceText = Annotated[str, Field(pattern=rf"^{_DICE}$", description="Up to ten dice, such as `d6` or `2d6`")]
DiceAmount = Annotated[str, Field(pattern=rf"^{_DICE}(x[1-9][0-9]{{0,3}})?(\+[1-9][0-9]{{0,4}})?$")]
Amount = Change | DiceAmount
Incomes = Annotated[dict[Id, Amount], Field(max_length=4, description="By counter: a number, or dice such as `2d6x10`")]
Amounts = Annotated[dict[Id, Change], Field(max_length=12, description="By counter")]
Links = Annotated[tuple[tuple[Id, Id], ...], Field(max_length=5000)]


class Handful(NamedTuple):
    """Some dice, and what is done with their total."""

    number: int
    sides: int
    times: int = 1
    plus: int = 0

    @classmethod
    def of(cls, text: str) -> Self:
        found = re.fullmatch(r"(\d*)d(\d+)(?:x(\d+))?(?:\+(\d+))?", text)
        assert found, "a pack's dice have been validated"
        number, sides, times, plus = found.groups()
        return cls(int(number or 1), int(sides), int(times or 1), int(plus or 0))

    @property
    def dice(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}"

    @property
    def totals(self) -> range:
        return range(self.number, self.number * self.sides + 1)


class Vocabulary(Model):
    """What the pages call things, in lower case."""

    round: Word = Field("round", title=gettext_noop("One round"), description=gettext_noop("Such as week or season"))
    rounds: Word = Field("rounds", title=gettext_noop("Several rounds"))
    side: Word = Field("side", title=gettext_noop("One side"), description=gettext_noop("Such as faction or house"))
    sides: Word = Field("sides", title=gettext_noop("Several sides"))
    place: Word = Field("place", title=gettext_noop("One place"), description=gettext_noop("Such as town or planet"))
    places: Word = Field("places", title=gettext_noop("Several places"))


class Team(Model):
    """One of the equal sides (Q1)."""

    id: Id
    name: Name = Field(description="As in the middle of a sentence, such as Red or the Allies")
    colour: Colour
    shape: Shape


class Named(Model):
    id: Id
    name: Name
    retired: bool = Field(False, description="Whether it is out of play, and kept only because history names it")


class PlaceKind(Named):
    """What a place gives its holder (Q2)."""

    symbol: Symbol = "plain"
    value: Points = 1
    income: Incomes = {}
    defence: Points = 0
    boon: Text = ""
    mission: Text = ""


class Place(Named):
    """A place. Any of `value`, `income`, `defence`, `boon` and `mission` that is null is as its kind's (Q2)."""

    kind: Id
    home: bool = False
    holder: Id | None = Field(None, description="The side that holds it at the start")
    lat: float | None = Field(None, ge=-90, le=90)
    lon: float | None = Field(None, ge=-360, le=360)
    x: float | None = Field(None, ge=-FARTHEST, le=FARTHEST)
    y: float | None = Field(None, ge=-FARTHEST, le=FARTHEST)
    value: Points | None = None
    income: Incomes | None = None
    defence: Points | None = None
    boon: Text | None = None
    mission: Text | None = None

    @cached_property
    def differences(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in ("value", "income", "defence", "boon", "mission")}
        return {name: value for name, value in own.items() if value is not None}


class Counter(Named):
    """A whole number that each player, or each side, has (Q8)."""

    of: Literal["player", "side"]
    start: Change = 0
    scores: bool = False
    by_umpire: bool = Field(False, description="Whether the umpire hands it out, so that nothing else need give it")
    singular: Name | None = Field(None, description="What just one is called, if not its `name`")

    def called(self, amount: int | str) -> str:
        """Return its name as it reads after this amount."""
        return self.singular if self.singular and amount in (1, -1) else self.name


class Grade(Named):
    """A kind of win (Q6). A report that names none means the first."""

    takes: bool = True
    winner: Amounts = {}
    loser: Amounts = {}


class TallyKind(Named):
    """A figure that each seat reports (Q6)."""

    counter: Id | None = Field(None, description="The counter that it adds to")
    most: Points = 1000


class Allowance(Model):
    """The points for a battle, from a round on (Q5)."""

    round: Round
    points: Points


class Underdog(Model):
    step: Points = Field(description="Points for each point of score by which a side trails")
    most: Points


class BonusEffect(Model):
    do: Literal["next_battle", "for_good"]
    points: Change


class CounterEffect(Model):
    do: Literal["counter"]
    counter: Id
    by: Change


class KindEffect(Model):
    do: Literal["kind"]
    of: tuple[Id, ...] = Field(min_length=1, max_length=50, description="The kinds that can be changed")
    to: Id


Effect = Annotated[BonusEffect | CounterEffect | KindEffect, Field(discriminator="do")]


class Purchase(Named):
    """Something that a counter buys (Q10). With no effect, it is words alone."""

    counter: Id
    cost: Points
    text: Text = ""
    effect: Effect | None = None


class TableRow(Model):
    up_to: int = Field(ge=1, le=1000, description="The highest total that gives this row")
    text: Words
    effect: Effect | None = None


class RollTable(Named):
    """A table to roll on (Q11)."""

    when: Literal["booking", "win", "draw", "loss", "close", "umpire"]
    rolled_for: Literal["each_side", "each_player", "everyone"] = Field(
        "each_side", description="At the close: whether there is one roll for everyone, or one each"
    )
    dice: DiceText
    rows: tuple[TableRow, ...] = Field(min_length=1, max_length=100)

    def row(self, total: int) -> TableRow:
        return next((row for row in self.rows if total <= row.up_to), self.rows[-1])


class Finish(Model):
    """The conditions that end the campaign at a close (Q13)."""

    last_round: Round | None = None
    score: Annotated[int, Field(ge=1, le=100_000), NOT_A_FLAG] | None = None
    score_from: Round = Field(1, description="The first round in which the score can end it")
    every_place: bool = False


class ConquestPack(Model):
    """All that one conquest needs."""

    scenario: Literal["conquest"] = Field("conquest", description="Whose format this is")
    format: Literal[1] = 1
    name: Name
    summary: Text = ""
    words: Vocabulary = Vocabulary()
    sides: tuple[Team, ...] = Field((), max_length=MOST_SIDES, description="With none, every player is a side")
    kinds: tuple[PlaceKind, ...] = Field((), max_length=50)
    places: tuple[Place, ...] = Field((), max_length=MOST_PLACES)
    links: Links = ()
    drawn: Links = Field((), exclude=True, description="Links that its maker added. Only the editor reads it")
    cut: Links = Field((), exclude=True, description="Links that its maker removed. Only the editor reads it")
    map: Literal["none", "hexes", "points"] = Field("none", description="`hexes` needs x and y on a lattice")
    backdrop: Backdrop = Backdrop()
    under_picture: UnderPicture | None = Field(None, exclude=True, description="For the editor. No campaign keeps it")
    reach: Literal["anywhere", "adjacent"] = "anywhere"
    front: bool = Field(False, description="Whether the places are a line, from the first side's end to the second's")
    deal: int = Field(0, ge=0, le=20, description="How many unheld places each side is dealt as it enters")
    more_decks: bool = Field(False, description="Whether the places are copied when too few are left to deal")
    schedule: tuple[Allowance, ...] = Field((Allowance(round=1, points=1000),), min_length=1, max_length=100)
    most_for_good: Points | None = Field(None, description="The cap on a seat's permanent bonuses")
    underdog: Underdog | None = None
    counters: tuple[Counter, ...] = Field((), max_length=12)
    results: tuple[Grade, ...] = Field((Grade(id="win", name="Win"),), min_length=1, max_length=8)
    draw: Amounts = {}
    tallies: tuple[TallyKind, ...] = Field((), max_length=8)
    rewarded: int | None = Field(None, ge=1, le=100, description="How many battles of a round reward a player")
    purchases: tuple[Purchase, ...] = Field((), max_length=50)
    tables: tuple[RollTable, ...] = Field((), max_length=20)
    ending: Finish = Finish()
    force_lists: bool = False

    @model_validator(mode="before")
    @classmethod
    def _ignore_schema(cls, given: Any) -> Any:
        """Let a file name its JSON Schema, as editors want."""
        return {name: each for name, each in given.items() if name != "$schema"} if isinstance(given, dict) else given

    @property
    def solo(self) -> bool:
        """Return whether every player is a side of his own."""
        return not self.sides

    @cached_property
    def side(self) -> Mapping[str, Team]:
        return {each.id: each for each in self.sides}

    @cached_property
    def kind(self) -> Mapping[str, PlaceKind]:
        return {each.id: each for each in self.kinds}

    @cached_property
    def counter(self) -> Mapping[str, Counter]:
        return {each.id: each for each in self.counters}

    @cached_property
    def grade(self) -> Mapping[str, Grade]:
        return {each.id: each for each in self.results}

    @cached_property
    def tally(self) -> Mapping[str, TallyKind]:
        return {each.id: each for each in self.tallies}

    @cached_property
    def purchase(self) -> Mapping[str, Purchase]:
        return {each.id: each for each in self.purchases}

    @cached_property
    def table(self) -> Mapping[str, RollTable]:
        return {each.id: each for each in self.tables}

    @property
    def _links_in_use(self) -> list[tuple[str, str]]:
        retired = {place.id for place in self.places if place.retired}
        return [link for link in self.links if retired.isdisjoint(link)]

    @cached_property
    def neighbours(self) -> Mapping[str, frozenset[str]]:
        linked: dict[str, set[str]] = {place.id: set() for place in self.places}
        for one, other in self._links_in_use:
            linked[one].add(other)
            linked[other].add(one)
        return {place: frozenset(others) for place, others in linked.items()}

    @cached_property
    def board(self) -> Board | None:
        if self.map == "none":
            return None
        towns = (
            Town(
                **place.model_dump(include={"id", "name", "lat", "lon", "x", "y"}),
                rank="city" if place.home or self.kind[place.kind].symbol == "city" else "town",
            )
            for place in in_use(self.places)
        )
        return Board(towns=tuple(towns), links=self._links_in_use, backdrop=self.backdrop, hexes=self.map == "hexes")

    @cached_property
    def _dealt(self) -> dict[int, Mapping[str, Place]]:
        return {}

    def places_in(self, decks: int) -> Mapping[str, Place]:
        """Return the places by id, with that many copies of each. A copy's id has two hyphens, as no pack's can.

        The copies of a home are retired and not left out, since it may have become one after they were dealt.
        """
        if decks not in self._dealt:
            copies = (
                place.but(
                    id=f"{place.id}--{n}", name=f"{place.name} {n}", holder=None, retired=place.retired or place.home
                )
                for n in range(2, decks + 1)
                for place in self.places
            )
            self._dealt[decks] = {place.id: place for place in (*self.places, *copies)}
        return self._dealt[decks]

    @property
    def kinds_in_play(self) -> list[PlaceKind]:
        """Return the kinds that are in use, and those that are retired but still on a place."""
        placed = {place.kind for place in in_use(self.places)}
        return [kind for kind in self.kinds if not kind.retired or kind.id in placed]

    @property
    def usual_grade(self) -> str:
        return in_use(self.results)[0].id

    def graded(self, grade: str) -> Grade:
        """Return a grade. A correction can name one that only a later edition has, which then counts as the usual."""
        return self.grade.get(grade) or self.grade[self.usual_grade]

    def points_in(self, round: int) -> int:
        return next(step.points for step in reversed(self.schedule) if step.round <= round)


def as_played(pack: ConquestPack) -> ConquestPack:
    """Return a pack without what only the editor reads, and without its picture's data."""
    return ConquestPack.model_validate(pack.model_dump(exclude={"backdrop": {"picture": {"data"}}}))


N = TypeVar("N", bound=Named)


def in_use(things: Iterable[N]) -> list[N]:
    return [each for each in things if not each.retired]
