"""Leningrad's verdict if it stops early: the band of the game total so far (L2)."""

from scenarios.board_games.leningrad import victory
from scenarios.board_games.leningrad.amounts import in_figures, signed
from scenarios.board_games.leningrad.events import GameEnded
from scenarios.board_games.leningrad.state import State
from scenarios.board_games.shared.ending.hooks import EndingHooks, Progress, Reckoning
from scenarios.core.i18n import _

PROGRESS: dict[str, Progress] = {"play": "playing", "counting": "counting"}


def _reckon(state: State) -> Reckoning:
    band = victory.band_of(state.floors, state.total)
    place = list(victory.LEVELS.values()).index(band.level) - list(victory.LEVELS).index("draw")
    winner = state.seat_of("soviet" if place > 0 else "german") if place else None
    items = ", ".join(f"{item} {signed(points)}" for item, points in state.score.items())
    working = [
        f"{items}." if items else _("No victory points have been entered under Score."),
        _("The game total is {total}.", total=in_figures(state.total)),
        _("{level} is {span}.", level=_(band.level), span=band.span),
    ]
    event = GameEnded(total=state.total, level=band.level)
    return Reckoning(_(band.level), event, winner, working, (state.total, band.level, state.soviet))


def _least_victory(state: State, seat: str) -> Reckoning:
    level = victory.LEVELS[f"{state.army_of(seat)}_marginal"]
    return Reckoning(_(level), GameEnded(total=state.total, level=level))


LENINGRAD_ENDING = EndingHooks[State](
    progress=lambda state: PROGRESS.get(state.phase, "setting_up"), reckon=_reckon, least_victory=_least_victory
)
