"""The game as one viewer may see it."""

from pydantic import Field

from scenarios.board_games.leningrad import victory
from scenarios.board_games.leningrad.ending import LENINGRAD_ENDING
from scenarios.board_games.leningrad.house_rules import LeningradHouseRules
from scenarios.board_games.leningrad.pack import SEATS, Army, Seat, Weather
from scenarios.board_games.leningrad.play import auction
from scenarios.board_games.leningrad.state import (
    AirbaseLine,
    BiddingRound,
    InterceptionLine,
    Phase,
    RailLine,
    State,
    UpgradeLine,
)
from scenarios.board_games.shared.ending import views as early
from scenarios.core.model import Model
from scenarios.core.people import Viewer


class LeningradSeat(Model):
    seat: Seat
    army: Army | None
    players: tuple[str, ...]
    has_bid: bool = Field(description="In the open round")
    bid: int | None = Field(description="The sealed figure, if it is your own")


class LeningradView(Model):
    bound: int
    ended: bool
    ending: early.EndingView
    phase: Phase
    house_rules: LeningradHouseRules
    seats: tuple[LeningradSeat, ...]
    round: int = Field(description="Of the auction")
    revealed: BiddingRound | None = Field(description="The last bids to be opened")
    soviet: Seat | None
    bands: tuple[victory.VictoryBand, ...]
    turns: tuple[str, ...]
    player_turn: int = Field(description="Counted from 1, with two in each game turn")
    moving: Army | None
    weather: Weather
    airbases: tuple[AirbaseLine, ...]
    interceptions: tuple[InterceptionLine, ...] = Field(description="In this player turn")
    rail_capacity: dict[Army, int]
    railed: tuple[RailLine, ...] = Field(description="In this game turn")
    resource_points: int
    upgrades: tuple[UpgradeLine, ...]
    score: dict[str, int]
    totals: tuple[int, ...] = Field(description="The game total as each turn ended")
    total: int
    level: str | None = Field(description="The verdict, or what it would be on this total")


def _seat(state: State, seat: Seat, viewer: Viewer) -> LeningradSeat:
    return LeningradSeat(
        seat=seat,
        army=state.army_of(seat),
        players=tuple(viewer.names[player].username for player in state.players_of(seat)),
        has_bid=seat in state.sealed,
        bid=state.sealed.get(seat) if auction.knows_bid(state, seat, viewer) else None,
    )


def view(state: State, viewer: Viewer) -> LeningradView:
    return LeningradView(
        bound=state.bound,
        ended=state.ended,
        ending=early.view(LENINGRAD_ENDING, state),
        phase=state.phase,
        house_rules=state.rules,
        seats=tuple(_seat(state, seat, viewer) for seat in SEATS),
        round=state.round,
        revealed=state.revealed,
        soviet=state.soviet,
        bands=tuple(victory.bands(state.floors)) if state.floors else (),
        turns=state.turns,
        player_turn=state.player_turn,
        moving=state.moving if state.phase == "play" else None,
        weather=state.weather,
        airbases=tuple(state.airbases[place] for place in sorted(state.airbases)),
        interceptions=state.interceptions,
        rail_capacity=state.rail_capacity,
        railed=state.railed,
        resource_points=state.resource_points,
        upgrades=tuple(state.upgrades.values()),
        score=state.score,
        totals=state.totals,
        total=state.total,
        level=state.level or (victory.band_of(state.floors, state.total).level if state.floors else None),
    )
