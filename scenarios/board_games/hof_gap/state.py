"""The state of a game of Hof Gap."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from scenarios.board_games.hof_gap.house_rules import HofGapHouseRules
from scenarios.board_games.hof_gap.pack import Bloc, HofGapPack, Stock
from scenarios.board_games.shared import seating
from scenarios.board_games.shared.ending.state import Endable
from scenarios.core.maps import Side
from scenarios.core.model import Model
from scenarios.core.people import Viewer

Phase = Literal["setup", "pregame", "opening", "operations", "reckoning"]
Way = Literal["setup", "column", "edge", "off_map", "city", "west_edge", "drop", "helicopter"]
Morale = Literal["disorganized", "broken", "cadre", "eliminated"]


class HofPlacement(Model):
    """How a counter came into play. Where it has moved since is on the paper map."""

    turn: int
    way: Way
    hex: str | None = None


class HofConditions(Model):
    air: Bloc | None
    air_level: int
    initiative: Bloc
    momentum_side: Bloc
    momentum: int


class HofFile(Model):
    """A march column, as it was ordered."""

    hex: str
    units: tuple[str, ...]
    attached: tuple[str, ...]


class HofMarch(Model):
    turn: int
    columns: tuple[HofFile, ...]

    @property
    def units(self) -> list[str]:
        return [unit for column in self.columns for unit in (*column.units, *column.attached)]


class HofFront(Model):
    lead_hex: str | None
    nato_cities: int | None
    level: str = Field(description="On the row for the game's length. `Undecided` if that needs the cities counted")


class State(Endable):
    pack: HofGapPack = Field(exclude=True, repr=False)
    rules: HofGapHouseRules
    phase: Phase = "setup"
    cities: dict[str, tuple[str, ...]] = {}
    hidden: dict[str, str] = {}
    """NATO's secret: each static battalion's hex."""
    revealed: dict[str, Morale] = {}
    thirteenth: dict[str, int] = {}
    """The Pact's secret: each division's roll, from 0 to 9."""
    placed: dict[str, HofPlacement] = {}
    marches: dict[str, HofMarch] = {}
    strikes: dict[str, int] = {}
    spent: dict[str, dict[int, int]] = {}
    """The points spent, by `account` and then by turn."""
    conditions: dict[int, HofConditions]
    cup: tuple[str, ...] = ()
    """The chits in the cup, in the order of the list. The order of drawing does not exist until each draw is made."""
    drawn: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    fronts: dict[int, HofFront] = {}
    """The fronts as reported. Read them through `victory.fronts`, since the game's length may have changed."""
    level: str | None = None
    """The verdict, once the game has ended."""

    @property
    def sides(self) -> Sequence[Side]:
        return self.pack.sides

    @property
    def turn(self) -> int:
        """Return the game turn. Set-up and the pre-game phase are turn 0, though the ledger files them under GT1."""
        return 0 if self.phase in ("setup", "pregame") else self.bound

    @property
    def latest_conditions(self) -> HofConditions:
        return self.conditions[max(self.conditions)]

    def shows(self, side: Bloc, viewer: Viewer) -> bool:
        """Return whether the viewer may read this side's secrets."""
        return self.secrets_are_out or seating.sees(self, side, viewer)


def account(side: Bloc, stock: Stock) -> str:
    return f"{side}.{stock}"


def start(pack: HofGapPack, rules: HofGapHouseRules) -> State:
    first = HofConditions(
        air="wp", air_level=pack.air_level, initiative="wp", momentum_side="wp", momentum=pack.momentum
    )
    return State(pack=pack, rules=rules, conditions={1: first})
