"""Which of Hof Gap's entries can be corrected, and what follows. The cup, its draws and the reveals all stand."""

from collections.abc import Iterable, Iterator

from scenarios.board_games.hof_gap import actions as a
from scenarios.board_games.hof_gap import forgotten, phrases
from scenarios.board_games.hof_gap.events import VbkRevealed
from scenarios.board_games.hof_gap.pack import BLOCS, NATIONS, STOCKS, HofCounter
from scenarios.board_games.hof_gap.play import deploying, schedule, stocks, victory
from scenarios.board_games.hof_gap.state import State
from scenarios.board_games.shared.corrections.figures import Figures, choice, number, text, translated, words, yes_or_no
from scenarios.board_games.shared.corrections.hooks import CorrectionHooks, Disclosure, EntryKind, Fact, Subject, about
from scenarios.board_games.shared.corrections.messages import EntryCorrected
from scenarios.core.contract import FoldedLedger
from scenarios.core.i18n import _
from scenarios.core.messages import Action, Events
from scenarios.core.people import Viewer


def _names(counters: Iterable[HofCounter]) -> dict[str, str]:
    return {each.id: each.name for each in counters}


def _cities(state: State, action: a.ListHofCities) -> Figures:
    for name in deploying.city_names(state):
        yield words(f"cities.{name}", _("Other cities") if name == deploying.OTHER else name, _("none"))


def _place(state: State, action: a.PlaceHofUnit) -> Figures:
    yield text("hex", _("Hex"))
    if state.pack.counter[action.unit].entry == "unlisted":
        yield number("arrives", _("Turn of arrival, or 0 if it starts on the map"))


def _hidden(state: State, action: a.HideVbk) -> Figures:
    return (text(f"hexes.{each.id}", each.name) for each in state.pack.entering("hidden"))


def _thirteenth(state: State, action: a.RollThirteenthArmy) -> Figures:
    for die, division in enumerate(state.pack.thirteenth.divisions if action.thrown else (), 1):
        yield number(f"thrown.{die}", _("Die for the {name}", name=state.pack.formations[division][0].formation))


def _strike(state: State, action: a.FlyHofStrike) -> Figures:
    yield choice("nation", _("Nation"), {nation: _(NATIONS[nation]) for nation in state.pack.strikes})
    yield text("aircraft", _("Aircraft"), _("not given"))


def _march(state: State, action: a.OrderHofMarch) -> Figures:
    own = _names(state.pack.formations[action.division])
    troops = _names(schedule.troops_waiting(state, action.division))
    columns = (("first", action.first, _("First column")), ("second", action.second, _("Second column")))
    for field, column, group in columns:
        yield text(f"{field}.hex", _("entry hex"), group=group)
        for at in range(len(column.units) + 1):
            yield choice(f"{field}.units.{at}", _("unit {n}", n=at + 1), own, _("none"), group)
        for at in range(len(column.attached) + bool(troops)):
            yield choice(f"{field}.attached.{at}", _("attached unit {n}", n=at + 1), troops, _("none"), group)


def _entry(state: State, action: a.EnterHofUnits) -> Figures:
    yield text("hex", _("Entry hex"), _("off the map"))
    for at in range(len(action.units) + 1):
        yield choice(f"units.{at}", _("Unit {n}", n=at + 1), _names(schedule.troops_waiting(state)), _("none"))


def _conditions(state: State, action: a.SetHofConditions) -> Figures:
    sides = translated(phrases.SHORT)
    yield choice("air", _("Air superiority"), {**sides, "neither": _("Neither")})
    yield number("air_level", _("Its level"))
    yield choice("initiative", _("Initiative"), sides, _("not given"))
    yield choice("momentum_side", _("Side with the momentum"), sides, _("not entered"))
    yield number("momentum", _("Momentum"), _("not entered"))


def _hsk(state: State, action: a.PlaceHsk) -> Figures:
    return (text(f"hexes.{each.id}", each.name, _("the west edge")) for each in state.pack.entering("hsk"))


def _landing(state: State, action: a.LandHofAirborne) -> Figures:
    yield choice("unit", _("Battalion"), _names(state.pack.entering("airborne")))
    ways = {"west_edge": _("By the west edge"), "drop": _("By air drop"), "helicopter": _("By helicopter")}
    yield choice("way", _("How it came"), ways)
    yield text("hex", _("Hex"))


def _hit(state: State, action: a.HitVbk) -> Figures:
    yield choice("unit", _("Battalion"), _names(state.pack.counter[unit] for unit in state.revealed))
    yield yes_or_no("retreat", _("Lost to a retreat"))
    steps = {step: name for step, name in translated(phrases.MORALE).items() if step != "hidden"}
    yield choice("morale", _("Morale afterwards"), steps, _("one step down"))


def _fit_hit(state: State, action: a.HitVbk, first: Events) -> Action | None:
    morale = state.revealed.get(action.unit)
    return action if morale and (action.morale or morale != "eliminated") else None


def _fit_reveal(state: State, action: a.RevealVbk, first: Events) -> Action | None:
    return action if first == (VbkRevealed(unit=action.unit, hex=state.hidden[action.unit]),) else None


def _spending(state: State, action: a.SpendHofPoints) -> Figures:
    yield number("points", _("Points given back") if action.give_back else _("Points spent"))
    yield choice("stock", _("Stock"), translated(STOCKS))
    yield choice("side", _("Side"), translated(phrases.SHORT))


def _fit_spending(state: State, action: a.SpendHofPoints, first: Events) -> Action | None:
    """Fit a refund to the corrected stock, so that no more is given back than was spent."""
    points = min(action.points, stocks.spent_in_all(state, action.side, action.stock))
    return action if not action.give_back else action.but(points=points) if points else None


def _front(state: State, action: a.ReportHofFront) -> Figures:
    yield text("lead_hex", _("Hex of the Pact's lead regiment, or “exited”"), _("none qualifies"))
    yield number("nato_cities", _("NATO's city hexes"), _("not counted"))


def _discloses(state: State, event: EntryCorrected, viewer: Viewer) -> Disclosure:
    return "everything" if state.shows("nato" if event.side == "nato" else "wp", viewer) else "the_fact"


def _facts(folded: FoldedLedger[State]) -> Iterator[Fact]:
    state = folded.state
    for turn, conditions in state.conditions.items():
        yield Fact(_("air superiority"), f"“{phrases.air(conditions)}”", turn)
        yield Fact(_("the momentum"), phrases.momentum(conditions), turn)
    for side in BLOCS:
        for stock, name in STOCKS.items():
            subject = _("the {side} stock of {stock}", side=_(phrases.SHORT[side]), stock=_(name).lower())
            yield Fact(subject, stocks.balance(state, side, stock))
    for nation, left in stocks.strikes_left(state).items() if state.phase == "pregame" else ():
        yield Fact(_("the number of {nation} strikes left", nation=_(NATIONS[nation])), left)
    released = schedule.airborne_release(state)
    yield Fact(_("the release of the airborne brigade"), released and phrases.turn_name(released))
    for unit, morale in state.revealed.items():
        yield Fact(_("static battalion {unit}", unit=state.pack.counter[unit].name), _(phrases.MORALE[morale]))
    if state.level or state.fronts:
        level = victory.in_words(state.level or victory.fronts(state)[max(state.fronts)].level)
        yield Fact(_("the verdict") if state.ended else _("the verdict as the front stands"), f"“{level}”")


HOF_GAP_CORRECTIONS = CorrectionHooks[State](
    kinds={
        a.ListHofCities: EntryKind(_cities, voidable=True),
        a.PlaceHofUnit: EntryKind(_place, voidable=True, subjects=lambda state, action: [Subject(action.unit)]),
        a.HideVbk: EntryKind(_hidden, secret="nato", subjects=about("hidden battalions")),
        a.RollThirteenthArmy: EntryKind(_thirteenth, secret="wp"),
        a.FlyHofStrike: EntryKind(
            _strike,
            lambda state, action, first: action if stocks.strikes_left(state)[action.nation] else None,
            voidable=True,
        ),
        a.OrderHofMarch: EntryKind(_march, voidable=True),
        a.EnterHofUnits: EntryKind(_entry, voidable=True),
        a.SetHofConditions: EntryKind(
            _conditions, subjects=lambda state, action: [Subject(state.turn, ["air", "air_level", "initiative"])]
        ),
        a.PlaceHsk: EntryKind(_hsk, subjects=about("HSK")),
        a.LandHofAirborne: EntryKind(_landing, voidable=True),
        a.RevealVbk: EntryKind(fit=_fit_reveal, needed=True),
        a.HitVbk: EntryKind(_hit, _fit_hit, voidable=True),
        a.SpendHofPoints: EntryKind(_spending, _fit_spending, voidable=True),
        a.ReportHofFront: EntryKind(_front, voidable=True),
        a.EndHofGap: EntryKind(
            fit=lambda state, action, first: action if state.turn in state.fronts else None, needed=True
        ),
    },
    facts=_facts,
    moment=forgotten.moment,
    addable=forgotten.addable,
    as_seen=("turn", "was", "level"),
    keeps_secrets=lambda state: not state.secrets_are_out,
    discloses=_discloses,
    # A division that has entered stands, so its columns are judged as if every division came.
    without_secrets=lambda state: state.but(
        thirteenth=dict.fromkeys(state.thirteenth, 0), hidden=dict.fromkeys(state.hidden, "")
    ),
    anyone_waives=True,
)
