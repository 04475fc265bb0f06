"""The state of a game of Leningrad."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from pydantic import Field

from scenarios.board_games.leningrad.amounts import Amount
from scenarios.board_games.leningrad.house_rules import LeningradHouseRules
from scenarios.board_games.leningrad.pack import TURNS, Army, Engineers, LeningradPack, Seat, Weather
from scenarios.board_games.leningrad.victory import Floors
from scenarios.board_games.shared.adding import alike
from scenarios.board_games.shared.ending.state import Endable
from scenarios.core.i18n import _
from scenarios.core.maps import Side
from scenarios.core.model import Model

Phase = Literal["sides", "setup", "play", "counting"]
Interception = Literal["opportunity", "regular"]


class AirbaseLine(Model):
    hex: str
    name: str = ""
    owner: Army
    capacity: int = Field(description="With no hits")
    hits: int = 0
    operative: int = 0
    inoperative: int = 0

    @property
    def usable(self) -> int:
        return self.capacity - self.hits

    @property
    def title(self) -> str:
        return f"{self.name} ({self.hex})" if self.name else self.hex


class InterceptionLine(Model):
    base: str
    fighter: str
    kind: Interception
    hex: str
    force: str


class RailLine(Model):
    army: Army
    unit: str
    res: Amount
    moves: int = 1


class UpgradeLine(Model):
    hex: str
    unit: Engineers = Field(description="The kind that last worked there")
    spent: Amount
    cost: Amount = Field(description="As it was when they last worked")
    done: bool = False


class BiddingRound(Model):
    a: int
    b: int


class State(Endable):
    pack: LeningradPack = Field(exclude=True, repr=False)
    rules: LeningradHouseRules
    phase: Phase = "sides"
    sealed: dict[Seat, int] = {}
    """The sealed bids, which are the game's only secret."""
    round: int = 1
    revealed: BiddingRound | None = None
    soviet: Seat | None = None
    floors: Floors = ()
    turns: tuple[str, ...] = ()
    moving: Army = "german"
    weather: Weather = "clear"
    airbases: dict[str, AirbaseLine] = {}
    interceptions: tuple[InterceptionLine, ...] = ()
    """The interceptions in this player turn's air phase."""
    rail_capacity: dict[Army, int] = {}
    railed: tuple[RailLine, ...] = ()
    """The units that have gone by rail in this game turn."""
    resource_points: int = 0
    upgrades: dict[str, UpgradeLine] = {}
    score: dict[str, int] = {}
    totals: tuple[int, ...] = ()
    """The game total as each turn ended."""
    rolls: int = 0
    level: str | None = None

    @property
    def sides(self) -> Sequence[Side]:
        """Return the seats as sides. Each keeps its id, and takes its army's name and colour once it has one."""
        armies = ((seat, self.army_of(seat.id)) for seat in self.pack.seats)
        return [self.pack.armies[army].but(id=seat.id) if army else seat for seat, army in armies]

    def army_of(self, seat: str | None) -> Army | None:
        if seat is None or self.soviet is None:
            return None
        return "soviet" if seat == self.soviet else "german"

    def seat_of(self, army: Army) -> Seat:
        return "a" if self.army_of("a") == army else "b"

    @property
    def waiting(self) -> Army:
        return "soviet" if self.moving == "german" else "german"

    @property
    def player_turn(self) -> int:
        """Return the player turn's number: 0 before play, and one past the last while the points are counted."""
        if self.phase in ("sides", "setup"):
            return 0
        return 2 * self.bound - (self.moving == "german") + (self.phase == "counting")

    @property
    def total(self) -> int:
        return sum(self.score.values())

    def rail_line(self, army: Army, unit: str) -> RailLine | None:
        return next((x for x in self.railed if (x.army, x.unit.casefold()) == (army, unit.casefold())), None)

    def rail_used(self, army: Army) -> Fraction:
        return sum((line.res for line in self.railed if line.army == army), Fraction())

    def flown_from(self, base: str) -> int:
        return sum(line.base == base for line in self.interceptions)

    def score_item(self, item: str) -> str:
        """Return an item's name as it was first spelt."""
        found = (each for each in self.score if alike(each, item))
        return min(found, key=lambda each: each.casefold() != item.casefold(), default=item)


def start(pack: LeningradPack, rules: LeningradHouseRules) -> State:
    return State(pack=pack, rules=rules)


def turns_between(first: str, last: str) -> tuple[str, ...]:
    return TURNS[TURNS.index(first) : TURNS.index(last) + 1]


def stage(state: State, bound: int) -> str:
    return state.turns[bound - 1] if 1 <= bound <= len(state.turns) else _("Set-up")
