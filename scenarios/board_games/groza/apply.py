"""Applying events to the state."""

from collections.abc import Mapping, Sequence
from typing import Any

from scenarios.board_games.groza import events as e
from scenarios.board_games.groza import records as r
from scenarios.board_games.groza import turns
from scenarios.board_games.groza.play.scoring import row_key
from scenarios.board_games.groza.state import State
from scenarios.board_games.shared import seating
from scenarios.core.messages import Event

BOX_LINES_KEPT = 40
Changes = dict[str, Any]


def apply(state: State, event: Event) -> State:
    return state.but(
        **(_progress(state, event) or _ledgers(state, event) or _front(state, event) or _charts(state, event))
    )


def _without(whole: Mapping[str, Any], key: str) -> dict[str, Any]:
    return {each: value for each, value in whole.items() if each != key}


def _advance(state: State, event: e.Advanced) -> Changes:
    bound = turns.MOMENTS[event.to].bound
    return {"at": event.to, "bound": bound, "rail": state.rail if bound == state.bound else ()}


def _progress(state: State, event: Event) -> Changes:
    match event:
        case seating.PlayerSeated():
            return {"seats": seating.seats_after(state, event)}
        case e.StepSaved():
            return {"ticked": event.ticked, "counts": state.counts | event.counts}
        case e.StepFinished():
            stock = event.counts.get("resource_points", state.figures.soviet_resource_points)
            figures = state.figures.but(soviet_resource_points=stock)
            return _advance(state, event) | {"ticked": (), "counts": state.counts | event.counts, "figures": figures}
        case e.TurnOpened():
            return _advance(state, event) | _opening(state, event)
        case e.TurnEnded():
            return _advance(state, event)
        case e.GameEnded():
            return {"ended": True, "result": event.score}
    return {}


def _opening(state: State, event: e.TurnOpened) -> Changes:
    return {
        "weather": event.weather or state.weather,
        "border_gap": event.border_gap if state.now.side == "axis" else state.border_gap,
        "allied_rps": state.allied_rps | ({state.bound: event.allied_rps} if event.allied_rps else {}),
    }


def _ledgers(state: State, event: Event) -> Changes:
    match event:
        case e.PlanMade():
            return {"plans": state.plans | {event.slot: event.plan}}
        case e.PlanDropped():
            return {"plans": _without(state.plans, event.slot)}
        case e.PlanRevealed():
            return {"plans": _without(state.plans, event.slot), "revealed": (*state.revealed, event.plan)}
        case e.RailEntered():
            stock = state.figures.resource_points(event.side)
            # A correction can leave a purchase standing that the stock no longer covers.
            spent = {} if stock is None else {f"{event.side}_resource_points": max(stock - event.line.points, 0)}
            return {"rail": (*state.rail, event.line), "figures": state.figures.but(**spent)}
        case e.BoxEntered():
            return {"box_lines": (*state.box_lines, event.line)[-BOX_LINES_KEPT:]}
    return {}


def _front(state: State, event: Event) -> Changes:
    match event:
        case e.CityTaken():
            return {"cities": state.cities | {event.city.id: event.city}}
        case e.CityLost():
            return {"cities": _without(state.cities, event.city.id)}
        case e.GarrisonsChecked():
            cities = state.cities | {city.id: city for city in event.cities}
            return {"cities": cities, "garrison_points": state.garrison_points | {event.bound: event.points}}
        case e.PloestiDamaged():
            return {"ploesti_damaged": event.points}
        case e.ReservesReleased():
            return {"released": (*state.released, event.by)}
        case e.HungaryChanged():
            return {"hungary": event.now, "border_gap": False}
    return {}


def _charts(state: State, event: Event) -> Changes:
    match event:
        case e.FiguresEntered():
            return {"figures": state.figures.but(**event.figures)}
        case e.NoteEntered():
            return {
                "notes": state.notes | {event.about: event.text} if event.text else _without(state.notes, event.about)
            }
        case e.ChartScored():
            return {"chart": _with_row(state.chart, event.row)}
        case e.LevelsEntered():
            return {"levels": event.levels}
        case e.PanzersCounted():
            return {"panzers": event.divisions}
        case e.PoolCounted():
            return {"pool": state.pool | {state.bound: event.divisions}}
    return {}


def _with_row(chart: Sequence[r.GrozaChartRow], new: r.GrozaChartRow) -> tuple[r.GrozaChartRow, ...]:
    rows = [new if row_key(row) == row_key(new) else row for row in chart]
    return tuple(row for row in (rows if new in rows else [*rows, new]) if row.points)
