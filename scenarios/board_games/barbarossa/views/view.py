"""The game as anyone sees it, for nothing in it is secret."""

from pydantic import Field

from scenarios.board_games.barbarossa.ending import BARBAROSSA_ENDING
from scenarios.board_games.barbarossa.house_rules import BarbarossaHouseRules
from scenarios.board_games.barbarossa.pack import BarbarossaCity, BarbarossaDistrict, InstabilityRow
from scenarios.board_games.barbarossa.play import instability, scoring
from scenarios.board_games.barbarossa.play.instability import Phase, PoliticalChance
from scenarios.board_games.barbarossa.play.penalties import SovietPenalties, penalties
from scenarios.board_games.barbarossa.play.scoring import PoliticalItem
from scenarios.board_games.barbarossa.state import (
    BarbarossaRecord,
    BarbarossaStanding,
    BarbarossaVerdict,
    SovietRear,
    State,
)
from scenarios.board_games.shared.ending import views as early
from scenarios.core.model import Model
from scenarios.core.people import Viewer


class BarbarossaView(Model):
    bound: int
    ended: bool
    ending: early.EndingView
    turn: str
    phase: Phase
    house_rules: BarbarossaHouseRules
    total: int | None = Field(description="Victory points at this turn's political check")
    minimum: int | None
    modifier: int | None = Field(description="To the instability roll. Null if the total is too low for one")
    working: tuple[PoliticalItem, ...] = Field(description="On the figures as they now stand")
    odds: tuple[PoliticalChance, ...] = Field(description="Of the roll that is due")
    surrender_modifiers: tuple[PoliticalItem, ...]
    effects: InstabilityRow | None = Field(description="In force until this turn ends")
    overruns_left: int
    penalties: SovietPenalties | None
    final_total: int = Field(description="If nothing more were to change")
    final_level: str
    final_working: tuple[PoliticalItem, ...]
    verdict: BarbarossaVerdict | None
    cities: tuple[BarbarossaCity, ...]
    districts: tuple[BarbarossaDistrict, ...]
    standing: BarbarossaStanding
    rear: SovietRear
    turns: tuple[BarbarossaRecord, ...]


def odds(state: State) -> tuple[PoliticalChance, ...]:
    match instability.phase(state):
        case "check":
            modifier = instability.margin(state.turn, instability.points(state)) or 0
            return instability.instability_odds(state.pack, state.turn, modifier)
        case "surrender":
            return instability.surrender_odds(state.pack, scoring.total(scoring.surrender_modifiers(state)))
    return ()


def view(state: State, viewer: Viewer) -> BarbarossaView:
    total, final = instability.points(state), scoring.final(state)
    return BarbarossaView(
        bound=state.bound,
        ended=state.ended,
        ending=early.view(BARBAROSSA_ENDING, state),
        turn=state.turn.name,
        phase=instability.phase(state),
        house_rules=state.rules,
        total=total,
        minimum=state.turn.minimum,
        modifier=instability.margin(state.turn, total),
        working=tuple(scoring.political(state)),
        odds=odds(state),
        surrender_modifiers=tuple(scoring.surrender_modifiers(state)),
        effects=state.row if state.row.rps else None,
        overruns_left=state.record.overruns_left if state.row.overrun_odds else 0,
        penalties=penalties(state),
        final_total=scoring.total(final),
        final_level=scoring.on_points(state.pack, scoring.total(final)).level,
        final_working=tuple(final),
        verdict=state.verdict,
        cities=tuple(state.cities.values()),
        districts=tuple(state.districts.values()),
        standing=state.standing,
        rear=state.rear,
        turns=(*state.records[:-1], state.record.but(total=total)),
    )
