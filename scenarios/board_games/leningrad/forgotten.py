"""What can be added to a past player turn of Leningrad."""

from collections.abc import Iterator

from scenarios.board_games.leningrad import actions as a
from scenarios.board_games.leningrad.state import State
from scenarios.board_games.shared.corrections.hooks import Blank, Moment
from scenarios.core.i18n import _


def moment(state: State) -> Moment | None:
    if state.phase == "play":
        name = _("{army} {turn}", army=state.pack.adjective(state.moving), turn=state.turns[state.bound - 1])
        return Moment(f"turn-{state.bound}-{state.moving}", name)
    return {"setup": Moment("setup", _("Set-up")), "counting": Moment("final-count", _("The final count"))}.get(
        state.phase
    )


def blanks(state: State) -> Iterator[Blank]:
    yield Blank(_("Victory points"), a.ScoreLeningradItem)
    if state.phase == "counting":
        return
    yield Blank(_("An airbase"), a.NoteAirbase, {"hits": 0, "operative": 0, "inoperative": 0})
    if state.phase == "play":
        yield from _in_play(state)
    yield Blank(_("A side's rail capacity"), a.SetLeningradRailCapacity)
    if state.rules.upgrades:
        yield Blank(_("The German resource points"), a.SetGermanResourcePoints)


def _in_play(state: State) -> Iterator[Blank]:
    moving, bases = state.seat_of(state.moving), state.airbases.values()
    yield Blank(_("An airfield built"), a.BuildAirfield, {"mp": 6}, moving)
    if bases:
        yield Blank(_("Hits on an airbase"), a.BombAirbase)
    if any(base.hits for base in bases):
        yield Blank(_("An airbase repaired"), a.RepairAirbase, {"hits": 1})
    if any(base.owner == state.waiting for base in bases):
        yield Blank(_("An interception"), a.FlyInterception, {"kind": "opportunity"}, state.seat_of(state.waiting))
    yield Blank(_("A rail move"), a.RailLeningradUnit, side=moving)
    if state.rules.upgrades and state.moving == "german":
        yield Blank(_("Work on a road"), a.UpgradeRoad, side=moving)
