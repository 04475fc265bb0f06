"""What one viewer may see of the game."""

from pydantic import Field

from scenarios.board_games.groza import records as r
from scenarios.board_games.groza import turns
from scenarios.board_games.groza.amounts import Halves
from scenarios.board_games.groza.ending import GROZA_ENDING
from scenarios.board_games.groza.play import railways, scoring
from scenarios.board_games.groza.state import PLOESTI, GrozaHouseRules, State
from scenarios.board_games.groza.views.reminders import reminders
from scenarios.board_games.shared.ending import views as early
from scenarios.core.i18n import _
from scenarios.core.model import Model
from scenarios.core.people import Viewer


class GrozaView(Model):
    bound: int = Field(description="The game turn: 1 is Jun II with the set-up, and 9 is Oct II")
    ended: bool
    ending: early.EndingView
    house_rules: GrozaHouseRules
    at: str = Field(description="The set-up step or the part of a player turn, such as `aug-i-axis-initial`")
    turn: str
    side: turns.SideId | None = Field(description="Whose move it is")
    phase: turns.Phase
    step: int | None
    ticked: tuple[str, ...]
    counts: dict[str, int]
    plans: dict[str, r.GrozaPlan] | None = Field(description="Those not yet used. Null if they are secret from you.")
    revealed: tuple[r.GrozaPlan, ...]
    weather: str
    rail: tuple[r.GrozaRailLine, ...] = Field(description="This game turn's ledger")
    rail_left: dict[r.Net, Halves]
    box: r.GrozaBox | None
    box_lines: tuple[r.GrozaBoxLine, ...]
    cities: tuple[r.GrozaCity, ...]
    garrison_points: dict[int, int] = Field(description="By the `bound` of each check")
    ploesti_held: bool
    ploesti_damaged: bool
    reserves_released: tuple[r.Incursion, ...]
    hungary: r.Hungary
    border_gap: bool
    allied_rps: dict[int, dict[str, int]]
    figures: r.GrozaChartFigures
    notes: dict[str, str]
    chart: tuple[r.GrozaChartRow, ...]
    levels: tuple[r.GrozaLevel, ...]
    panzers: int | None
    score: r.GrozaScore
    reminders: tuple[str, ...]


def view(state: State, viewer: Viewer) -> GrozaView:
    return GrozaView(
        bound=state.bound,
        ended=state.ended,
        ending=early.view(GROZA_ENDING, state),
        house_rules=state.rules,
        at=state.at,
        turn=turns.turn_name(state.bound),
        side=state.now.side,
        phase=state.now.phase,
        step=state.now.step,
        ticked=state.ticked,
        counts=state.counts,
        plans=state.plans if state.secrets_are_out or state.shows_plans_to(viewer) else None,
        revealed=state.revealed,
        weather=state.weather or _("Clear"),
        rail=state.rail,
        rail_left={net: railways.left(state.rail, net) for net in railways.CAPACITY},
        box=state.box,
        box_lines=state.box_lines,
        cities=tuple(state.cities.values()),
        garrison_points=state.garrison_points,
        ploesti_held=PLOESTI in state.cities,
        ploesti_damaged=state.ploesti_damaged is not None,
        reserves_released=state.released,
        hungary=state.hungary,
        border_gap=state.border_gap,
        allied_rps=state.allied_rps,
        figures=state.figures,
        notes=state.notes,
        chart=state.chart,
        levels=state.levels,
        panzers=state.panzers,
        score=scoring.score(state),
        reminders=tuple(reminders(state)),
    )
