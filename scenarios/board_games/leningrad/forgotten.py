"""What can be added to a past player turn of Leningrad."""

from collections.abc import Iterator

from scenarios.board_games.leningrad import actions as a
from scenarios.board_games.leningrad.state import State
from scenarios.board_games.shared.corrections.hooks import Addable, Moment
from scenarios.core.i18n import _


def moment(state: State) -> Moment | None:
    if state.phase == "play":
        name = _("{army} {turn}", army=state.pack.adjective(state.moving), turn=state.turns[state.bound - 1])
        return Moment(f"turn-{state.bound}-{state.moving}", name)
    return {"setup": Moment("setup", _("Set-up")), "counting": Moment("final-count", _("The final count"))}.get(
        state.phase
    )


def addable(state: State) -> Iterator[Addable]:
    yield Addable(_("Victory points"), a.ScoreLeningradItem)
    if state.phase == "counting":
        return
    yield Addable(_("An airbase"), a.NoteAirbase, {"hits": 0, "operative": 0, "inoperative": 0})
    if state.phase == "play":
        yield from _in_play(state)
    yield Addable(_("A side's rail capacity"), a.SetLeningradRailCapacity)
    if state.rules.upgrades:
        yield Addable(_("The German resource points"), a.SetGermanResourcePoints)


def _in_play(state: State) -> Iterator[Addable]:
    moving, bases = state.seat_of(state.moving), state.airbases.values()
    yield Addable(_("An airfield built"), a.BuildAirfield, {"mp": 6}, moving)
    if bases:
        yield Addable(_("Hits on an airbase"), a.BombAirbase)
    if any(base.hits for base in bases):
        yield Addable(_("An airbase repaired"), a.RepairAirbase, {"hits": 1})
    if any(base.owner == state.waiting for base in bases):
        yield Addable(_("An interception"), a.FlyInterception, {"kind": "opportunity"}, state.seat_of(state.waiting))
    yield Addable(_("A rail move"), a.RailLeningradUnit, side=moving)
    if state.rules.upgrades and state.moving == "german":
        yield Addable(_("Work on a road"), a.UpgradeRoad, side=moving)
