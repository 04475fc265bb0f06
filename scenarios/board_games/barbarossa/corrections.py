"""Which of Barbarossa's entries can be corrected, and what follows. A roll keeps its dice and takes a new modifier."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from scenarios.board_games.barbarossa import actions as a
from scenarios.board_games.barbarossa import events, forgotten
from scenarios.board_games.barbarossa.pack import Holder
from scenarios.board_games.barbarossa.play import gazetteer, instability, reporting, scoring
from scenarios.board_games.barbarossa.registers import REGISTERS, pin_city
from scenarios.board_games.barbarossa.state import State
from scenarios.board_games.shared.corrections.figures import Figures, choice, dice, number, text, yes_or_no
from scenarios.board_games.shared.corrections.hooks import CorrectionHooks, EntryKind, Fact, Subject
from scenarios.core.contract import FoldedLedger
from scenarios.core.i18n import _
from scenarios.core.messages import Action, Events

CITY_FIGURES = ("full", "partial", "district", "factories")


def _losses(state: State, action: Action) -> Figures:
    yield number("soviet_ground", _("Soviet ground losses"))
    yield number("soviet_air", _("Soviet air losses"))
    yield number("axis_ground", _("Axis ground losses"))
    yield number("axis_air", _("Axis air losses"))


def _front(state: State, action: a.FrontChanges) -> Figures:
    unset, holders = _("no change"), {"soviet": _("Soviet-held"), "isolated": _("Isolated"), "axis": _("Axis-held")}
    for city in sorted(state.cities.values(), key=lambda each: each.id):
        if len(city.held) > 1:
            yield choice(f"hexes.{city.id}", _("{city}, all of it", city=city.name), holders, unset, _("Cities"))
        for n, (key, _value, _held) in enumerate(city.hexes, 1):
            name = _("{city}, hex {n}", city=city.name, n=n) if len(city.held) > 1 else city.name
            yield choice(f"hexes.{key}", name, holders, unset, _("Cities"))
    for key, district in state.districts.items():
        yield yes_or_no(f"districts.{key}", _("{name} MD is occupied", name=district.name), unset, _("Districts"))
    rest = _("The rest of the front")
    yield number("factories", _("Factories captured so far"), unset, rest)
    yield yes_or_no("ladoga", _("Lake Ladoga is open"), unset, rest)
    yield yes_or_no("fleet", _("The Black Sea Fleet is afloat"), unset, rest)
    if isinstance(action, a.CorrectBarbarossaFront):
        yield yes_or_no("kiev_early", _("Kiev was taken before Sep I"), unset, rest)
        yield yes_or_no("leningrad_early", _("Leningrad was isolated before Sep I"), unset, rest)


def _turn(state: State, action: a.EndBarbarossaTurn) -> Figures:
    yield from _losses(state, action)
    yield from _front(state, action)


def _rear(state: State, action: a.EnterSovietRear) -> Figures:
    unset = _("not entered")
    yield number("rail", _("Rail capacity"), unset)
    yield number("strikes", _("Capacity lost to rail strikes"), unset)
    for key, city in state.cities.items():
        yield number(f"nkvd.{key}", city.name, unset, _("NKVD REs"))
    for key, city in state.cities.items():
        yield yes_or_no(f"fallen.{key}", city.name, unset, _("Fallen in this German turn"))
    for field, group in (("rps", _("RPs produced")), ("special", _("Special replacements"))):
        for key, district in state.districts.items():
            yield number(f"{field}.{key}", _("{name} MD", name=district.name), unset, group)


def _city(state: State, action: a.DescribeSovietCity) -> Figures:
    yield text("name", _("Name"))
    yield number("full", _("Full city hexes"))
    yield number("partial", _("Partial city hexes"))
    yield choice("district", _("Military district"), {key: x.name for key, x in state.districts.items()}, _("none"))
    yield number("factories", _("Factories"))


def _known(given: Mapping[str, Any], places: Collection[str]) -> dict[str, Any]:
    return {key: value for key, value in given.items() if key in places}


def _turn_of(first: Events) -> int:
    turn: int = dict(first[0])["turn"]
    return turn


def _when(due: Callable[[State], object]) -> Callable[[State, Action, Events], Action | None]:
    return lambda state, action, first: action if _turn_of(first) == state.bound and due(state) else None


def _front_again(state: State, action: a.CorrectBarbarossaFront) -> dict[str, Any]:
    hexes = (each for city in state.cities.values() for each in reporting.marks(city, action.hexes).items())
    return {
        **{f"hexes.{key}": holder for key, holder in hexes},
        **{f"districts.{key}": occupied for key, occupied in action.districts.items()},
        **action.model_dump(include={"factories", "ladoga", "fleet"}, exclude_none=True),
    }


def _city_again(state: State, action: a.DescribeSovietCity) -> dict[str, Any]:
    if gazetteer.city_id(state, action) not in state.cities:
        return {}
    figures = action.model_dump(include={*CITY_FIGURES, "name"} if action.city else set(CITY_FIGURES))
    return figures | {"district": action.district or None}


def _resized(state: State, hexes: Mapping[str, Holder], first: Events) -> dict[str, Holder]:
    """Keep the ticks of a city whose hexes have been counted again.

    An only hex takes the tick of the first. One that was overlooked goes with the rest, if they are all in one state.
    """
    found = {key: hexes[f"{key}:1"] for key, city in state.cities.items() if f"{key}:1" in hexes and not city.held[1:]}
    for then in (city for event in first if isinstance(event, events.FrontMoved) for city in event.cities):
        city, had = state.cities.get(then.id), len(then.held)
        if city and len(rest := set(reporting.marked(city, hexes).held[:had])) == 1 and city.id not in hexes:
            found |= dict.fromkeys((key for key, _value, _held in city.hexes[had:]), rest.pop())
    return found | dict(hexes)


def _on_this_map(state: State, action: a.FrontChanges, first: Events) -> Action:
    return action.but(hexes=_resized(state, action.hexes, first), districts=_known(action.districts, state.districts))


def _fit_turn(state: State, action: a.EndBarbarossaTurn, first: Events) -> Action | None:
    """Fit a turn's entry to the corrected map. It stands even if it now lacks a roll that the Axis could have made."""
    due = _turn_of(first) == state.bound and not state.record.losses
    return _on_this_map(state, action, first) if due else None


def _fit_front(state: State, action: a.CorrectBarbarossaFront, first: Events) -> Action | None:
    due = _turn_of(first) == len(state.losses)
    return _on_this_map(state, action, first) if due else None


def _fit_rear(state: State, action: a.EnterSovietRear, first: Events) -> Action | None:
    by_city = {name: _known(getattr(action, name), state.cities) for name in ("nkvd", "fallen")}
    by_district = {name: _known(getattr(action, name), state.districts) for name in ("rps", "special")}
    return action.but(**by_city, **by_district) if _turn_of(first) == state.bound else None


def _fit_city(state: State, action: a.DescribeSovietCity, first: Events) -> Action:
    return action if action.district in state.districts else action.but(district=None)


def _facts(folded: FoldedLedger[State]) -> Iterator[Fact]:
    state = folded.state
    for turn, record in enumerate(state.records, 1):
        yield Fact(_("the Soviet loss total"), record.losses and record.losses.soviet, turn)
        yield Fact(_("the Axis loss total"), record.losses and record.losses.axis, turn)
        yield Fact(_("the political total"), instability.points(state) if turn == state.bound else record.total, turn)
    total = scoring.total(scoring.final(state))
    if state.verdict:
        verdict = state.verdict
        grounds = _("by surrender") if verdict.by == "surrender" else _("on {total} VP", total=verdict.total)
        yield Fact(_("the verdict"), f"“{verdict.level}, {grounds}”")
    else:
        yield Fact(_("the final total so far"), f"{total} ({scoring.on_points(state.pack, total).level})")


_checking = _when(lambda state: instability.phase(state) == "check")

BARBAROSSA_CORRECTIONS = CorrectionHooks[State](
    kinds={
        a.EndBarbarossaTurn: EntryKind(_turn, _fit_turn, subjects=lambda state, action: [Subject(state.bound)]),
        a.CorrectBarbarossaFront: EntryKind(
            _front,
            _fit_front,
            voidable=True,
            subjects=lambda state, action: [Subject(len(state.losses))],
            restates=_front_again,
        ),
        a.CorrectBarbarossaLosses: EntryKind(
            _losses,
            lambda state, action, first: action if action.of_turn <= len(state.losses) else None,
            voidable=True,
            subjects=lambda state, action: [Subject(action.of_turn)],
            restates=lambda state, action: action.model_dump(include=set(a.LossFigures.model_fields)),
        ),
        a.RollInstability: EntryKind(dice, _checking),
        a.DeclineInstability: EntryKind(fit=_checking),
        a.RollSovietSurrender: EntryKind(dice, _when(lambda state: instability.phase(state) == "surrender")),
        a.RollCheapOverruns: EntryKind(
            dice, _when(lambda state: state.row.overrun_odds and state.record.overruns is None)
        ),
        a.CountCheapOverrun: EntryKind(
            fit=lambda state, action, first: action if state.record.overruns_left else None, voidable=True
        ),
        a.EnterSovietRear: EntryKind(_rear, _fit_rear, voidable=True),
        a.DescribeSovietCity: EntryKind(
            _city,
            _fit_city,
            voidable=True,
            subjects=lambda state, action: [Subject(gazetteer.city_id(state, action), CITY_FIGURES)],
            restates=_city_again,
            pinned=pin_city,
        ),
        a.RemoveSovietCity: EntryKind(
            fit=lambda state, action, first: action if action.city in state.cities else None, voidable=True
        ),
        a.AddMilitaryDistricts: EntryKind(lambda state, action: [text("names", _("Districts"))], voidable=True),
        a.RemoveMilitaryDistrict: EntryKind(
            fit=lambda state, action, first: action if action.district in state.districts else None, voidable=True
        ),
        a.DeclareBarbarossaResult: EntryKind(
            fit=lambda state, action, first: action if instability.phase(state) == "final" else None
        ),
    },
    facts=_facts,
    moment=forgotten.moment,
    addable=forgotten.addable,
    as_seen=("turn", "left", "total"),
    registers=REGISTERS,
)
