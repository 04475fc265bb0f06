"""The state of a game: the front, the Soviet rear, and a record for each turn."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from scenarios.board_games.barbarossa.house_rules import BarbarossaHouseRules
from scenarios.board_games.barbarossa.pack import (
    BarbarossaCity,
    BarbarossaDistrict,
    BarbarossaPack,
    BarbarossaTurn,
    InstabilityRow,
)
from scenarios.board_games.shared.ending.state import Endable
from scenarios.core.maps import Side
from scenarios.core.model import Model


class BarbarossaLosses(Model):
    soviet_ground: int = 0
    soviet_air: int = 0
    axis_ground: int = 0
    axis_air: int = 0
    soviet: int = Field(0, description="Loss points, with the surprise attack's")
    axis: int = Field(0, description="Loss points")


class BarbarossaStanding(Model):
    """What scores besides cities and districts, and what has been earned for good."""

    factories: int = Field(0, description="Captured so far")
    ladoga: bool = Field(True, description="Whether Leningrad can draw supply over the lake")
    fleet: bool = Field(True, description="Whether any Black Sea Fleet unit survives")
    kiev_early: bool = False
    leningrad_early: bool = False


class SovietRear(Model):
    """The Soviet figures that instability reduces. One that is missing has not been entered."""

    nkvd: dict[str, int] = Field({}, description="REs, by city")
    rps: dict[str, int] = Field({}, description="Infantry RPs produced, by district")
    special: dict[str, int] = Field({}, description="This turn's special replacements, by district")
    fallen: dict[str, bool] = Field({}, description="Cities lost in this German player turn, and not yet on the front")
    rail: int | None = None
    strikes: int = Field(0, description="Capacity lost to this turn's rail strikes")


class PoliticalRoll(Model):
    dice: tuple[int, ...]
    modifier: int

    @property
    def modified(self) -> int:
        return sum(self.dice) + self.modifier


class BarbarossaRecord(Model):
    """The record of one game turn."""

    total: int | None = Field(None, description="Victory points at its political check")
    declined: bool = False
    instability: PoliticalRoll | None = None
    surrender: PoliticalRoll | None = None
    overruns: int | None = None
    overruns_made: int = 0
    losses: BarbarossaLosses | None = None

    @property
    def overruns_left(self) -> int:
        return (self.overruns or 0) - self.overruns_made


class BarbarossaVerdict(Model):
    by: Literal["points", "surrender"]
    level: str
    winner: str | None
    total: int = Field(description="The final total, or the modified surrender roll")


class State(Endable):
    pack: BarbarossaPack = Field(exclude=True, repr=False)
    rules: BarbarossaHouseRules
    cities: dict[str, BarbarossaCity]
    districts: dict[str, BarbarossaDistrict]
    standing: BarbarossaStanding = BarbarossaStanding()
    standing_before: BarbarossaStanding = BarbarossaStanding()
    """The standing before the last turn that was played."""
    rear: SovietRear = SovietRear()
    records: tuple[BarbarossaRecord, ...] = (BarbarossaRecord(),)
    verdict: BarbarossaVerdict | None = None

    @property
    def sides(self) -> Sequence[Side]:
        return self.pack.sides

    @property
    def turn(self) -> BarbarossaTurn:
        return self.pack.turn(self.bound)

    @property
    def record(self) -> BarbarossaRecord:
        return self.records[-1]

    @property
    def losses(self) -> list[BarbarossaLosses]:
        """Return the losses of each turn that has been played."""
        return [record.losses for record in self.records if record.losses]

    @property
    def row(self) -> InstabilityRow:
        """Return the instability effects in force, which lapse when the turn's losses are entered."""
        roll = None if self.record.losses or self.ended else self.record.instability
        return self.pack.row(roll.modified if roll else 0)

    @property
    def unentered(self) -> list[BarbarossaCity]:
        return [city for city in self.cities.values() if not city.held]

    def cities_in(self, district: str | None) -> list[BarbarossaCity]:
        return sorted((city for city in self.cities.values() if city.district == district), key=lambda city: city.id)

    def recording(self, turn: int, **changes: object) -> "State":
        records = (each.but(**changes) if at == turn else each for at, each in enumerate(self.records, 1))
        return self.but(records=tuple(records))


def start(pack: BarbarossaPack, rules: BarbarossaHouseRules) -> State:
    cities, districts = {each.id: each for each in pack.cities}, {each.id: each for each in pack.districts}
    return State(pack=pack, rules=rules, cities=cities, districts=districts)
