"""Barbarossa's verdict if it stops early: the final total (B16, B17), on the turns that have been entered."""

from scenarios.board_games.barbarossa.events import GameEnded
from scenarios.board_games.barbarossa.pack import AXIS
from scenarios.board_games.barbarossa.play import scoring
from scenarios.board_games.barbarossa.state import BarbarossaVerdict, State
from scenarios.board_games.shared.ending.hooks import EndingHooks, Reckoning
from scenarios.core.i18n import _


def _reckon(state: State) -> Reckoning:
    items = scoring.final(state)
    verdict = scoring.on_points(state.pack, scoring.total(items))
    working = [
        _("Nothing of {turn} counts until that turn is ended.", turn=state.turn.name),
        *(f"{item}." for item in items),
        _("The total is {total} VP.", total=verdict.total),
    ]
    return Reckoning(verdict.level, GameEnded(verdict=verdict), verdict.winner, working, (verdict.total,))


def _least_victory(state: State, side: str) -> Reckoning:
    own = [level.name for level in state.pack.levels if level.winner == side]
    level, total = own[0] if side == AXIS else own[-1], scoring.total(scoring.final(state))
    return Reckoning(level, GameEnded(verdict=BarbarossaVerdict(by="points", level=level, winner=side, total=total)))


BARBAROSSA_ENDING = EndingHooks[State](
    progress=lambda state: "counting" if state.record.losses else "playing",
    reckon=_reckon,
    least_victory=_least_victory,
)
