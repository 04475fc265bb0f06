"""Which of Leningrad's entries can be corrected, and what follows. The bids stand, and so does every turn played."""

from collections.abc import Callable, Iterator
from typing import Any

from scenarios.board_games.leningrad import actions as a
from scenarios.board_games.leningrad import events, forgotten, victory
from scenarios.board_games.leningrad.amounts import in_figures
from scenarios.board_games.leningrad.pack import ARMIES, ENGINEERS, SEATS, TURNS, WEATHERS
from scenarios.board_games.leningrad.play import airbases, scoring
from scenarios.board_games.leningrad.registers import REGISTERS
from scenarios.board_games.leningrad.state import AirbaseLine, State, turns_between
from scenarios.board_games.leningrad.views.narrate import PURPOSES
from scenarios.board_games.shared.corrections.figures import Figures, choice, dice, number, text, translated
from scenarios.board_games.shared.corrections.hooks import CorrectionHooks, EntryKind, Fact, Subject, about, as_typed
from scenarios.core.contract import FoldedLedger
from scenarios.core.i18n import _
from scenarios.core.messages import Action, Events, Refusal
from scenarios.core.presentation import TypedFigure

Fit = Callable[[State, Any, Events], Action | None]
CALENDAR = Subject("calendar", ["first"])
"""The first turn has one true value. The last does not, since the players may agree to stop early."""


def _armies(state: State) -> dict[str, str]:
    return {army: state.pack.adjective(army) for army in ARMIES}


def _base(state: State, field: str) -> TypedFigure:
    return choice(field, _("Airbase"), {place: base.title for place, base in state.airbases.items()})


def _sides(state: State, action: a.ChooseSovietSeat) -> Figures:
    yield choice("soviet", _("The Soviet seat"), {str(seat): state.pack.seat_name(seat) for seat in SEATS})


def _bands(state: State, action: a.SetVictoryBands) -> Figures:
    return (text(level, _("Lowest total for {level}", level=_(victory.LEVELS[level]))) for level in victory.FLOORED)


def _calendar(state: State, action: Action) -> Figures:
    yield choice("first", _("First turn"), {turn: turn for turn in TURNS})
    yield choice("last", _("Last turn"), {turn: turn for turn in TURNS})
    if isinstance(action, a.BeginLeningrad):
        yield from _weather(state, action)


def _weather(state: State, action: Action) -> Figures:
    yield choice("weather", _("Weather"), translated(WEATHERS))


def _next_weather(state: State, action: a.EndLeningradPlayerTurn) -> Figures:
    if state.moving == "soviet" and state.bound < len(state.turns):
        yield choice("weather", _("Next turn's weather"), translated(WEATHERS), _("not entered"))


def _weather_of(bound: int) -> Subject:
    return Subject(("weather", bound), ["weather"])


def _airbase(state: State, action: a.NoteAirbase) -> Figures:
    yield text("hex", _("Hex"))
    yield text("name", _("Name"), _("none"))
    yield choice("owner", _("Owner"), _armies(state))
    yield number("capacity", _("Capacity"))
    yield number("hits", _("Hits"))
    yield number("operative", _("Operative air units"))
    yield number("inoperative", _("Inoperative air units"))


def _airfield(state: State, action: a.BuildAirfield) -> Figures:
    yield text("hex", _("Hex"))
    yield number("mp", _("MPs spent"))


def _bombing(state: State, action: a.BombAirbase) -> Figures:
    yield _base(state, "hex")
    yield number("hits", _("Hits"))
    yield number("operative", _("Operative air units there"), _("as in the ledger"))
    yield number("inoperative", _("Inoperative air units there"), _("as in the ledger"))
    yield number("on_operative", _("Hits aimed at operative units"), _("the fewest"))


def _fit_bombing(state: State, action: a.BombAirbase, first: Events) -> Action:
    """Keep a raid's hits, even if they can no longer be shared out as they were."""
    try:
        airbases.bombed(state, action)
    except Refusal:
        return action.but(on_operative=None)
    return action


def _repair(state: State, action: a.RepairAirbase) -> Figures:
    yield _base(state, "hex")
    yield number("hits", _("Hits repaired"))


def _fit_repair(state: State, action: a.RepairAirbase, first: Events) -> Action | None:
    hits = min(action.hits, airbases.base_at(state, action.hex, "L11").hits)
    return action.but(hits=hits) if hits else None


def _interception(state: State, action: a.FlyInterception) -> Figures:
    yield _base(state, "base")
    yield text("fighter", _("Fighter"))
    yield choice("kind", _("Kind"), {"opportunity": _("By opportunity"), "regular": _("Regular")})
    yield text("hex", _("Hex"))
    yield text("force", _("Enemy force"))
    yield number("range", _("The fighter's range"), _("not given"))


def _capacity(state: State, action: a.SetLeningradRailCapacity) -> Figures:
    yield choice("army", _("Side"), _armies(state))
    yield number("res", _("REs a turn"))


def _rail(state: State, action: a.RailLeningradUnit) -> Figures:
    yield text("unit", _("Unit"))
    yield text("res", _("REs"))


def _upgrade(state: State, action: a.UpgradeRoad) -> Figures:
    yield text("hex", _("Hex"))
    yield choice("unit", _("Engineers"), translated(ENGINEERS))
    yield text("mp", _("MPs spent"))
    yield text("cost", _("The hex's cost, in other weather"), _("as it was priced"))


def _fit_upgrade(state: State, action: a.UpgradeRoad, first: Events) -> Action:
    """Keep the cost that a hex had at the table, in case the corrected weather is one that has no price."""
    assert isinstance(first[0], events.RoadWorked)
    return action.but(cost=action.cost or first[0].line.cost)


def _item(state: State, action: a.ScoreLeningradItem) -> Figures:
    yield text("item", _("Item"))
    yield text("points", _("Points"))


def _roll(state: State, action: a.RollLeningradDice) -> Figures:
    yield from dice(state, action)
    yield text("modifier", _("Modifier"))
    yield choice("purpose", _("What it was for"), translated(PURPOSES))


def _in_play(fit: Fit = as_typed) -> Fit:
    return lambda state, action, first: fit(state, action, first) if state.phase == "play" else None


def _airbase_in_words(base: AirbaseLine) -> str:
    figures = {"usable": base.usable, **dict(base)}
    return _("capacity {usable} of {capacity} with {operative} operative and {inoperative} inoperative", **figures)


def _facts(folded: FoldedLedger[State]) -> Iterator[Fact]:
    state = folded.state
    yield Fact(_("the calendar"), " – ".join((*state.turns[:1], *state.turns[-1:])) or None)
    for bound, then in {**folded.closed, state.bound: state}.items():
        yield Fact(_("the weather"), _(WEATHERS[then.weather]), bound)
    for bound, total in enumerate(state.totals, 1):
        yield Fact(_("the total at its end"), in_figures(total), bound)
    for base in state.airbases.values():
        yield Fact(_("the airbase at {hex}", hex=base.hex), _airbase_in_words(base))
    for army, name in _armies(state).items():
        capacity = next((res for own, res in state.rail_capacity.items() if own == army), None)
        yield Fact(_("the {army} rail capacity", army=name), capacity)
    for side in ARMIES:
        yield Fact(_("this turn's {army} rail use", army=state.pack.adjective(side)), in_figures(state.rail_used(side)))
    yield Fact(_("the German stock of resource points"), in_figures(state.resource_points))
    for line in state.upgrades.values():
        spent = _("{spent} of {cost} MPs along", spent=in_figures(line.spent), cost=in_figures(line.cost))
        yield Fact(_("the road at {hex}", hex=line.hex), _("a railway") if line.done else spent)
    yield Fact(_("the game total"), in_figures(state.total))
    if state.floors:
        level = _(state.level or victory.band_of(state.floors, state.total).level)
        yield Fact(_("the verdict") if state.ended else _("the level so far"), level)


LENINGRAD_CORRECTIONS = CorrectionHooks[State](
    kinds={
        a.ChooseSovietSeat: EntryKind(_sides, subjects=about("sides")),
        a.SetVictoryBands: EntryKind(_bands, subjects=about("bands")),
        a.BeginLeningrad: EntryKind(_calendar, subjects=lambda state, action: [CALENDAR, _weather_of(1)]),
        a.SetLeningradTurns: EntryKind(
            _calendar,
            _in_play(lambda state, x, first: x if len(turns_between(x.first, x.last)) >= state.bound else None),
            voidable=True,
            subjects=lambda state, action: [CALENDAR],
        ),
        a.SetLeningradWeather: EntryKind(
            _weather,
            _in_play(),
            voidable=True,
            subjects=lambda state, action: [_weather_of(state.bound)],
            restates=lambda state, action: {"weather": action.weather},
        ),
        a.EndLeningradPlayerTurn: EntryKind(
            _next_weather,
            _in_play(),
            needed=True,
            subjects=lambda state, action: [_weather_of(state.bound + 1)] if state.moving == "soviet" else [],
        ),
        a.NoteAirbase: EntryKind(_airbase, voidable=True),
        a.BuildAirfield: EntryKind(_airfield, _in_play(), voidable=True),
        a.BombAirbase: EntryKind(_bombing, _in_play(_fit_bombing), voidable=True),
        a.RepairAirbase: EntryKind(_repair, _in_play(_fit_repair), voidable=True),
        a.FlyInterception: EntryKind(
            _interception, _in_play(lambda state, x, first: x if x.base in state.airbases else None), voidable=True
        ),
        a.SetLeningradRailCapacity: EntryKind(_capacity, voidable=True),
        a.RailLeningradUnit: EntryKind(_rail, _in_play(), voidable=True),
        a.SetGermanResourcePoints: EntryKind(
            lambda state, action: [number("points", _("Resource points"))], voidable=True
        ),
        a.UpgradeRoad: EntryKind(_upgrade, _in_play(_fit_upgrade), voidable=True),
        a.ScoreLeningradItem: EntryKind(_item, voidable=True),
        a.StrikeLeningradLine: EntryKind(
            fit=lambda state, x, first: x if scoring.named(state, x) else None, voidable=True
        ),
        a.RollLeningradDice: EntryKind(_roll, _in_play()),
        a.EndLeningrad: EntryKind(fit=lambda state, action, first: action if state.phase == "counting" else None),
    },
    facts=_facts,
    moment=forgotten.moment,
    addable=forgotten.addable,
    as_seen=("player_turn", "total"),
    registers=REGISTERS,
)
