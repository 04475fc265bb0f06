"""Applying events to the state."""

from typing import Any

from scenarios.board_games.hof_gap import events
from scenarios.board_games.hof_gap.state import HofPlacement, State, account
from scenarios.board_games.shared import seating
from scenarios.core.messages import Event


def apply(state: State, event: Event) -> State:
    return state.but(**_changes(state, event))


def _changes(state: State, event: Event) -> dict[str, Any]:
    match event:
        case seating.PlayerSeated():
            return {"seats": seating.seats_after(state, event)}
        case events.CitiesListed():
            return {"cities": event.cities}
        case events.UnitsPlaced():
            return {"placed": state.placed | event.places}
        case events.VbkHidden():
            return {"hidden": event.hexes}
        case events.ThirteenthRolled():
            return {"thirteenth": event.results}
        case events.PhaseBegun():
            return {"phase": event.phase, "bound": max(event.turn, 1), "cup": (), "drawn": ()}
        case events.StrikeFlown():
            return {"strikes": state.strikes | {event.nation: event.number}}
        case events.DivisionMarched():
            return {"marches": state.marches | {event.division: event.march}, "placed": _after_march(state, event)}
        case events.ConditionsSet():
            return {"conditions": state.conditions | {event.turn: event.conditions}}
        case events.CupFilled():
            kept = {"left_out": event.left_out, "added": event.added}
            return {"phase": "operations", "cup": event.chits, "drawn": event.first, **kept}
        case events.ChitDrawn():
            return {"cup": tuple(c for c in state.cup if c != event.chit), "drawn": (*state.drawn, event.chit)}
        case events.VbkRevealed():
            return {"revealed": state.revealed | {event.unit: "disorganized"}}
        case events.VbkHit():
            return {"revealed": state.revealed | {event.unit: event.morale}}
        case events.PointsSpent():
            return {"spent": _after_spending(state, event)}
        case events.FrontReported():
            return {"fronts": state.fronts | {event.turn: event.front}}
        case events.GameEnded():
            return {"ended": True, "level": event.level, "fronts": state.fronts | event.fronts}
    raise TypeError(event.type)


def _after_march(state: State, event: events.DivisionMarched) -> dict[str, HofPlacement]:
    """Return the placements after a march. A unit attached under the division's earlier orders is free again."""
    earlier = state.marches[event.division].units if event.division in state.marches else []
    return {unit: place for unit, place in state.placed.items() if unit not in earlier} | {
        unit: HofPlacement(turn=event.march.turn, way="column", hex=column.hex)
        for column in event.march.columns
        for unit in (*column.units, *column.attached)
    }


def _after_spending(state: State, event: events.PointsSpent) -> dict[str, dict[int, int]]:
    name = account(event.side, event.stock)
    turns = state.spent.get(name, {})
    return state.spent | {name: turns | {event.turn: turns.get(event.turn, 0) + event.points}}
