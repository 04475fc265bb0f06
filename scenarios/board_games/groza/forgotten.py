"""What can be added to a past turn of Groza. A plan cannot, since it would be made with hindsight."""

from collections.abc import Iterator

from scenarios.board_games.groza import actions as a
from scenarios.board_games.groza import turns
from scenarios.board_games.groza.play import occupation, railways
from scenarios.board_games.groza.state import State
from scenarios.board_games.shared.corrections.hooks import Addable, Moment
from scenarios.core.i18n import _

LEVEL_ROWS = 7


def moment(state: State) -> Moment | None:
    now = state.now
    if now.moving:
        return Moment(now.id, now.player_turn)
    return Moment(now.id, now.name) if now.phase == "scoring" else None


def addable(state: State) -> Iterator[Addable]:
    if turns.last_soviet_attack(state.now):
        yield Addable(_("The Soviets take a city"), a.TakeGrozaCity)
        if state.cities:
            yield Addable(_("The Axis retakes a city"), a.LoseGrozaCity)
        if occupation.open_incursions(state):
            yield Addable(_("The Soviets cross a border"), a.ReportGrozaIncursion)
    if side := state.now.moving:
        net = railways.NETS[side][0]
        yield Addable(_("A rail move"), a.MoveByGrozaRail, {"net": net}, side)
        if railways.rate(state, side):
            yield Addable(_("Rail capacity bought"), a.BuyGrozaRail, {"net": net, "points": 1}, side)
    if state.now.moving == "soviet":
        yield Addable(_("A count of the Holding Box"), a.CountGrozaBox)
        if state.box:
            yield Addable(_("Arrivals in the Holding Box"), a.ReinforceGrozaBox, side="soviet")
            yield Addable(_("Departures from the Holding Box"), a.LeaveGrozaBox, side="soviet")
    yield Addable(_("A row of a Victory Point Table"), a.ScoreGrozaChart, {"count": 1})
    yield Addable(
        _("The Victory Level Table"), a.EnterGrozaLevels, {"levels": []}, nested={"levels": range(LEVEL_ROWS - 1)}
    )
    yield Addable(_("Figures from the printed charts"), a.EnterGrozaFigures)
