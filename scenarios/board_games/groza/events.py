"""The stored events. Only a reveal, the start of planning and the ending cannot be taken back."""

from typing import Literal

from scenarios.board_games.groza import records as r
from scenarios.board_games.groza.turns import MOMENTS, PLANNING_STEP, SideId
from scenarios.board_games.shared.entries import UndoableEvent
from scenarios.board_games.shared.seating import PlayerSeated
from scenarios.core.messages import Event


class Advanced(UndoableEvent):
    at: str
    to: str


class StepSaved(UndoableEvent):
    type: Literal["step_saved"] = "step_saved"
    step: int
    ticked: tuple[str, ...]
    counts: dict[str, int]


class StepFinished(Advanced):
    type: Literal["step_finished"] = "step_finished"
    counts: dict[str, int]

    def can_be_taken_back(self) -> bool:
        """Refuse to go back from the planning step: plans may be hidden, and before it their secrecy can change."""
        return MOMENTS[self.to].step != PLANNING_STEP


class TurnOpened(Advanced):
    type: Literal["turn_opened"] = "turn_opened"
    weather: str | None = None
    allied_rps: dict[str, int] = {}
    border_gap: bool = False


class TurnEnded(Advanced):
    type: Literal["turn_ended"] = "turn_ended"


class PlanMade(UndoableEvent):
    type: Literal["plan_made"] = "plan_made"
    slot: str
    plan: r.GrozaPlan


class PlanDropped(UndoableEvent):
    type: Literal["plan_dropped"] = "plan_dropped"
    slot: str
    plan: r.GrozaPlan


class PlanRevealed(Event):
    type: Literal["plan_revealed"] = "plan_revealed"
    slot: str
    plan: r.GrozaPlan


class RailEntered(UndoableEvent):
    type: Literal["rail_entered"] = "rail_entered"
    side: SideId
    line: r.GrozaRailLine


class BoxEntered(UndoableEvent):
    type: Literal["box_entered"] = "box_entered"
    line: r.GrozaBoxLine


class CityTaken(UndoableEvent):
    type: Literal["city_taken"] = "city_taken"
    city: r.GrozaCity
    corrected: bool = False


class CityLost(UndoableEvent):
    type: Literal["city_lost"] = "city_lost"
    city: r.GrozaCity


class GarrisonsChecked(UndoableEvent):
    type: Literal["garrisons_checked"] = "garrisons_checked"
    bound: int
    cities: tuple[r.GrozaCity, ...]
    points: int


class PloestiDamaged(UndoableEvent):
    type: Literal["ploesti_damaged"] = "ploesti_damaged"
    points: int


class ReservesReleased(UndoableEvent):
    type: Literal["reserves_released"] = "reserves_released"
    by: r.Incursion


class HungaryChanged(UndoableEvent):
    type: Literal["hungary_changed"] = "hungary_changed"
    was: r.Hungary
    now: r.Hungary


class FiguresEntered(UndoableEvent):
    type: Literal["figures_entered"] = "figures_entered"
    figures: dict[str, int]


class NoteEntered(UndoableEvent):
    type: Literal["note_entered"] = "note_entered"
    about: str
    text: str | None


class ChartScored(UndoableEvent):
    type: Literal["chart_scored"] = "chart_scored"
    row: r.GrozaChartRow


class LevelsEntered(UndoableEvent):
    type: Literal["levels_entered"] = "levels_entered"
    levels: tuple[r.GrozaLevel, ...]


class PanzersCounted(UndoableEvent):
    type: Literal["panzers_counted"] = "panzers_counted"
    divisions: int


class PoolCounted(UndoableEvent):
    type: Literal["pool_counted"] = "pool_counted"
    divisions: int


class GameEnded(Event):
    type: Literal["game_ended"] = "game_ended"
    score: r.GrozaScore


Stored = (
    PlayerSeated
    | StepSaved
    | StepFinished
    | TurnOpened
    | TurnEnded
    | PlanMade
    | PlanDropped
    | PlanRevealed
    | RailEntered
    | BoxEntered
    | CityTaken
    | CityLost
    | GarrisonsChecked
    | PloestiDamaged
    | ReservesReleased
    | HungaryChanged
    | FiguresEntered
    | NoteEntered
    | ChartScored
    | LevelsEntered
    | PanzersCounted
    | PoolCounted
    | GameEnded
)
