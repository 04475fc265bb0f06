"""The game as one viewer may see it."""

from pydantic import Field

from scenarios.board_games.hof_gap.ending import HOF_GAP_ENDING
from scenarios.board_games.hof_gap.house_rules import HofGapHouseRules
from scenarios.board_games.hof_gap.pack import BLOCS, STOCKS, Bloc, Stock
from scenarios.board_games.hof_gap.play import cup, guards, schedule, stocks, territorials, victory
from scenarios.board_games.hof_gap.state import HofConditions, HofFront, HofMarch, HofPlacement, Phase, State
from scenarios.board_games.shared.ending import views as early
from scenarios.core.model import Model
from scenarios.core.people import Viewer


class HofBattalion(Model):
    id: str
    name: str
    city: str | None
    status: str = Field(description="`hidden`, or its morale")
    hex: str | None = Field(description="NATO's secret until it is revealed")


class HofDivisionRoll(Model):
    id: str
    name: str
    roll: int | None = Field(description="The Pact's secret")
    comes: bool | None = Field(description="NATO learns it when the division enters")
    entered: bool


class HofGapView(Model):
    bound: int
    ended: bool
    ending: early.EndingView
    turn: int = Field(description="The game turn, or 0 before GT1")
    phase: Phase
    house_rules: HofGapHouseRules
    conditions: dict[int, HofConditions]
    stocks: dict[Bloc, dict[Stock, int]]
    strikes_left: dict[str, int]
    cities: dict[str, tuple[str, ...]]
    vbk_hidden: bool
    vbk: tuple[HofBattalion, ...]
    thirteenth_rolled: bool
    thirteenth: tuple[HofDivisionRoll, ...]
    divisions_waiting: tuple[str, ...] = Field(description="The Pact's that you know can enter now")
    troops_waiting: tuple[str, ...] = Field(description="Its non-divisional units that can")
    marches: dict[str, HofMarch]
    placed: dict[str, HofPlacement]
    airborne_released: int | None = Field(description="The turn of its release")
    chit_list: tuple[str, ...] = Field(description="What the cup would be filled with now")
    cup: tuple[str, ...] = Field(description="In the order of the list. A draw's die counts along it.")
    drawn: tuple[str, ...]
    fronts: dict[int, HofFront]
    level: str | None = Field(description="The verdict, once the game has ended")


def view(state: State, viewer: Viewer) -> HofGapView:
    entering, secrets = state.phase in guards.ENTRIES, state.shows("wp", viewer)
    return HofGapView(
        bound=state.bound,
        ended=state.ended,
        ending=early.view(HOF_GAP_ENDING, state),
        turn=state.turn,
        phase=state.phase,
        house_rules=state.rules,
        conditions=state.conditions,
        stocks={side: {stock: stocks.balance(state, side, stock) for stock in STOCKS} for side in BLOCS},
        strikes_left=stocks.strikes_left(state),
        cities=state.cities,
        vbk_hidden=bool(state.hidden),
        vbk=tuple(_battalion(state, each.id, viewer) for each in state.pack.entering("hidden")),
        thirteenth_rolled=bool(state.thirteenth),
        thirteenth=tuple(_division(state, each, secrets) for each in state.pack.thirteenth.divisions),
        divisions_waiting=tuple(schedule.divisions_waiting(state, secrets=secrets) if entering else ()),
        troops_waiting=tuple(each.id for each in schedule.troops_waiting(state) if entering),
        marches=state.marches,
        placed=state.placed,
        airborne_released=schedule.airborne_release(state),
        chit_list=tuple(cup.chit_list(state) if state.phase == "opening" else ()),
        cup=state.cup,
        drawn=state.drawn,
        fronts=victory.fronts(state),
        level=state.level,
    )


def _battalion(state: State, unit: str, viewer: Viewer) -> HofBattalion:
    known = unit in state.revealed or state.shows("nato", viewer)
    return HofBattalion(
        id=unit,
        name=state.pack.counter[unit].name,
        city=territorials.own_city(state, unit),
        status=state.revealed.get(unit, "hidden"),
        hex=state.hidden.get(unit) if known else None,
    )


def _division(state: State, division: str, secrets: bool) -> HofDivisionRoll:
    first, entered = state.pack.formations[division][0], division in state.marches
    roll = state.thirteenth.get(division) if secrets else None
    comes = schedule.comes(state, first) if entered or roll is not None else None
    return HofDivisionRoll(id=division, name=first.formation, roll=roll, comes=comes, entered=entered)
