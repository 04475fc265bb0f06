"""What can be added to a past phase of Hof Gap. Nothing that reveals a secret can, and the cup stands as filled."""

from collections.abc import Iterator

from scenarios.board_games.hof_gap import actions as a
from scenarios.board_games.hof_gap import phrases
from scenarios.board_games.hof_gap.play import deploying, guards, schedule, stocks
from scenarios.board_games.hof_gap.state import State
from scenarios.board_games.shared.corrections.hooks import Addable, Moment
from scenarios.core.i18n import _


def moment(state: State) -> Moment:
    phase = _(phrases.PHASES[state.phase])
    if not state.turn:
        return Moment(state.phase, phase)
    name = _("{turn} ({phase})", turn=phrases.turn_name(state.turn), phase=phase.lower())
    return Moment(f"gt{state.turn}-{state.phase}", name)


def addable(state: State) -> Iterator[Addable]:
    if state.phase in ("operations", "reckoning"):
        yield Addable(_("A report of the front"), a.ReportHofFront)
    if state.phase in ("pregame", "operations"):
        for side in state.sides:
            title = _("{side} points spent", side=side.adjective)
            yield Addable(title, a.SpendHofPoints, {"side": side.id, "points": 1}, side.id, fixed=["side"])
    if state.phase == "pregame" and any(stocks.strikes_left(state).values()):
        yield Addable(_("An air strike"), a.FlyHofStrike, side="wp")
    if state.phase in guards.ENTRIES:
        yield from _pact_entries(state)
    if state.phase in guards.TURN and schedule.airborne_release(state) and schedule.airborne_waiting(state):
        yield Addable(_("An airborne battalion comes on"), a.LandHofAirborne, side="nato")
    if state.phase == "operations" and set(state.revealed.values()) - {"eliminated"}:
        yield Addable(_("A hit on a static battalion"), a.HitVbk, {"retreat": False}, "nato")
    if state.phase == "setup":
        for unit in (each for each in deploying.placeable(state) if each.id not in state.placed):
            if unit.entry == "unlisted" or unit.radius:
                owner = "nato" if unit.entry == "setup" else None
                yield Addable(_("The hex of {unit}", unit=unit.name), a.PlaceHofUnit, {"unit": unit.id}, owner)


def _pact_entries(state: State) -> Iterator[Addable]:
    for division in schedule.divisions_waiting(state, secrets=False):
        units = tuple(each.id for each in state.pack.formations[division])
        half = len(units) // 2
        columns = {"first": units[:half], "second": units[half:]}
        given = {name: {"units": list(own), "attached": []} for name, own in columns.items()}
        nested = {name: a.HofColumn.model_construct(hex="", units=own) for name, own in columns.items()}
        title = _("The columns of the {name}", name=phrases.formation_name(state.pack, division))
        yield Addable(title, a.OrderHofMarch, {"division": division, **given}, "wp", nested=nested)
    if schedule.troops_waiting(state):
        yield Addable(_("Army troops enter"), a.EnterHofUnits, {"units": []}, "wp")
