"""The actions that the players send. The docstrings are published with the API."""

from typing import Annotated, Literal

from pydantic import Field

from scenarios.board_games.groza import records as r
from scenarios.board_games.groza.amounts import REs
from scenarios.board_games.groza.turns import SideId
from scenarios.board_games.shared.adding import Adding
from scenarios.core.messages import NOT_A_FLAG, Action, Figure, Key, Sentence

MOST_CITIES, MOST_LEVELS, MOST_ITEMS = 80, 12, 40
Divisions = Annotated[int, Field(ge=0, le=100), NOT_A_FLAG]


class Timed(Action):
    at: Key | None = Field(None, description="The state's `at` as you saw it. Refused if the game has moved on.")


class WorkOnGrozaSetup(Timed):
    """Finish the set-up step that is open, or with `finish` false only save its ticks and counts (G2)."""

    type: Literal["set_up"] = "set_up"
    ticked: tuple[Key, ...] = Field((), max_length=MOST_ITEMS, description="Ids from the pack's `setup`")
    counts: dict[Key, Figure] = Field(
        {}, max_length=MOST_ITEMS, description="By item. Finishing counts an allowance never entered as used in full."
    )
    finish: bool = True


class PlanGrozaOperation(Action):
    """At step 7, record an amphibious or airborne operation for Jul I (G3)."""

    type: Literal["plan_operation"] = "plan_operation"
    kind: Literal["amphibious", "airborne"]
    target: r.Name
    forces: Sentence | None = None
    axis_baltic_hex: bool = Field(False, description="The target is an Axis-owned hex on the Baltic")


class NameGrozaSpetsnaz(Action):
    """At step 9, name a district's Spetsnaz regiment (G4)."""

    type: Literal["name_spetsnaz"] = "name_spetsnaz"
    district: r.District
    unit: r.Name


class DropGrozaPlan(Action):
    """Strike out a plan or a Spetsnaz regiment, while its step is still open."""

    type: Literal["drop_plan"] = "drop_plan"
    plan: Key = Field(description="A key of the state's `plans`")


class RevealGrozaPlan(Action):
    """In Soviet Jul I, carry out a plan or use a Spetsnaz regiment. Everyone is told, and it cannot be taken back."""

    type: Literal["reveal_plan"] = "reveal_plan"
    plan: Key = Field(description="A key of the state's `plans`")


class OpenGrozaTurn(Timed):
    """Complete the initial phase, with its garrison check (G12), Hungary (G15) or Ploesti (G17)."""

    type: Literal["open_turn"] = "open_turn"
    garrisons: dict[Key, r.Garrison] = Field({}, max_length=MOST_CITIES, description="Axis: by the id of each city")
    hungarian_border: r.Border | None = Field(None, description="Axis: needed while Hungary is neutral")
    weather: r.Name | None = Field(None, description="Unchanged if left out")
    ploesti_supplied: bool | None = Field(None, description="Soviet: needed while Ploesti is held and undamaged")


class EndGrozaTurn(Timed):
    """End the player turn (G1)."""

    type: Literal["end_turn"] = "end_turn"


class MoveByGrozaRail(Timed):
    """Charge a rail move to this turn's capacity (G6)."""

    type: Literal["move_by_rail"] = "move_by_rail"
    net: Literal["soviet", "outside", "inside", "both"] = Field(
        "soviet", description="The Axis nets are `outside` and `inside` the USSR"
    )
    res: REs


class BuyGrozaRail(Timed):
    """Spend resource points on rail capacity for this turn (G7)."""

    type: Literal["buy_rail"] = "buy_rail"
    net: r.Net = "soviet"
    points: Annotated[int, Field(ge=1, le=100), NOT_A_FLAG] = 1


class CountGrozaBox(Action):
    """Enter what is in the Holding Box, or put the count right (G8)."""

    type: Literal["count_box"] = "count_box"
    total: REs
    mountain: REs = Field(description="They are part of the total")


class BoxTraffic(Timed):
    other: REs = Field(0, validate_default=True, description="REs that are not mountain units")
    mountain: REs = Field(0, validate_default=True)


class ReinforceGrozaBox(BoxTraffic):
    """Add reinforcements to the Holding Box."""

    type: Literal["reinforce_box"] = "reinforce_box"


class LeaveGrozaBox(BoxTraffic):
    """Bring units from the Holding Box by strategic rail (G8). They are charged to the rail ledger."""

    type: Literal["leave_box"] = "leave_box"


class TakeGrozaCity(Adding):
    """The Soviets take an Axis city, which may be Ploesti (G11). With `new` false it corrects a held one's size."""

    type: Literal["take_city"] = "take_city"
    name: r.Name
    size: r.CitySize


class LoseGrozaCity(Action):
    """The Axis takes a city back."""

    type: Literal["lose_city"] = "lose_city"
    city: Key = Field(description="Its id or name")


class ReportGrozaIncursion(Action):
    """A Soviet ground unit enters a country (G13, G14), or the Soviets attack anything inside Hungary."""

    type: Literal["report_incursion"] = "report_incursion"
    into: r.Incursion


class EnterGrozaFigures(Action):
    """Enter or put right figures from the printed charts. Those left out stay as they are."""

    type: Literal["enter_figures"] = "enter_figures"
    figures: r.GrozaChartFigures = r.GrozaChartFigures()


class EnterGrozaNote(Adding):
    """Copy in an order of battle, a turn's reinforcements or Hungary's mobilization. With no text it is erased."""

    type: Literal["enter_note"] = "enter_note"
    about: Key = Field(description="`setup-2`, `setup-3`, `setup-6`, `mobilization`, or the `at` of an initial phase")
    text: Sentence | None = None


class ScoreGrozaChart(Adding):
    """Enter a row of a side's Victory Point Table, or with `new` false change it. With 0 points it is removed."""

    type: Literal["score_chart"] = "score_chart"
    side: SideId
    name: r.Name
    points: Annotated[int, Field(ge=0, le=1000), NOT_A_FLAG] = Field(description="For each one")
    count: Annotated[int, Field(ge=0, le=1000), NOT_A_FLAG] = 1


class EnterGrozaLevels(Action):
    """Enter the whole Victory Level Table (G19)."""

    type: Literal["enter_levels"] = "enter_levels"
    levels: tuple[r.GrozaLevel, ...] = Field((), max_length=MOST_LEVELS)


class CountGrozaPanzers(Action):
    """After Oct II, enter the panzer divisions in the replacement pool (G18)."""

    type: Literal["count_panzers"] = "count_panzers"
    divisions: Divisions


class CountGrozaPool(Timed):
    """Count the panzer divisions in the replacement pool (G18), for ending the game early in this turn."""

    type: Literal["count_pool"] = "count_pool"
    divisions: Divisions


class EndGroza(Action):
    """Give the verdict (G19). It cannot be taken back."""

    type: Literal["end_game"] = "end_game"
    difference: int | None = Field(None, ge=-(10**9), le=10**9, description="As you saw it. Refused if it has changed.")


Sent = (
    WorkOnGrozaSetup
    | PlanGrozaOperation
    | NameGrozaSpetsnaz
    | DropGrozaPlan
    | RevealGrozaPlan
    | OpenGrozaTurn
    | EndGrozaTurn
    | MoveByGrozaRail
    | BuyGrozaRail
    | CountGrozaBox
    | ReinforceGrozaBox
    | LeaveGrozaBox
    | TakeGrozaCity
    | LoseGrozaCity
    | ReportGrozaIncursion
    | EnterGrozaFigures
    | EnterGrozaNote
    | ScoreGrozaChart
    | EnterGrozaLevels
    | CountGrozaPanzers
    | CountGrozaPool
    | EndGroza
)
