"""What can be added to a past turn of Barbarossa. A capture or a loss is a figure of the turn's own entry."""

from collections.abc import Iterator

from scenarios.board_games.barbarossa import actions as a
from scenarios.board_games.barbarossa.pack import AXIS
from scenarios.board_games.barbarossa.state import State
from scenarios.board_games.shared.corrections.hooks import Addable, Moment
from scenarios.core.i18n import _


def moment(state: State) -> Moment:
    if state.record.losses:
        return Moment("final-count", _("The final count"))
    return Moment(f"turn-{state.bound}", state.turn.name)


def addable(state: State) -> Iterator[Addable]:
    yield Addable(_("A city, with its hexes"), a.DescribeSovietCity, {"partial": 0, "factories": 0})
    yield Addable(_("Military districts"), a.AddMilitaryDistricts)
    if not state.record.losses:
        yield Addable(_("Garrisons, RPs and rail capacity"), a.EnterSovietRear)
    if state.row.overrun_odds and state.record.overruns_left:
        yield Addable(_("An overrun at reduced odds"), a.CountCheapOverrun, side=AXIS)
