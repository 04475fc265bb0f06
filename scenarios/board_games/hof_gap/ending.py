"""Hof Gap's verdict if it stops early: the front, read on the victory table's row for the turns played (H19, H20)."""

from scenarios.board_games.hof_gap.events import GameEnded
from scenarios.board_games.hof_gap.play import victory
from scenarios.board_games.hof_gap.state import State
from scenarios.board_games.shared.ending.hooks import EndingHooks, Progress, Reckoning
from scenarios.core.i18n import _, gettext_noop

PREFIXES = {"wp": "WP", "nato": "NATO"}


def _progress(state: State) -> Progress:
    return "counting" if state.phase == "reckoning" else "playing" if state.turn else "setting_up"


def _ended(state: State, level: str) -> GameEnded:
    return GameEnded(level=level, fronts=victory.rejudged(state))


def turns_played(state: State) -> int:
    """Return the game's length if it stops now. A turn counts once its cup has been filled."""
    return state.turn - (state.phase == "opening")


def _reckon(state: State) -> Reckoning | None:
    played = turns_played(state)
    if not (front := state.fronts.get(state.turn) or state.fronts.get(played)):
        return None
    row = max(played, min(state.pack.pact_victory))
    figures = row, front.lead_hex, front.nato_cities
    if (level := victory.level_on_row(state.pack, row, front)) == victory.UNDECIDED:
        return None
    working = list(victory.working(state.pack, *figures))
    if row != played:
        working.insert(0, _("The victory table has no row before GT{turn}, so that one is used.", turn=row))
    winner = next((side for side, prefix in PREFIXES.items() if level.startswith(prefix)), None)
    return Reckoning(victory.in_words(level), _ended(state, level), winner, working, figures)


def _least_victory(state: State, side: str) -> Reckoning:
    level = f"{PREFIXES[side]} {victory.GRADES['marginal']}"
    return Reckoning(victory.in_words(level), _ended(state, level))


HOF_GAP_ENDING = EndingHooks[State](
    progress=_progress,
    reckon=_reckon,
    least_victory=_least_victory,
    uncounted=gettext_noop("First say how the front stands now, with NATO's city hexes."),
    count_form="board_games/hof_gap/parts/count.html",
    reveals=lambda state: _("It shows everyone every secret."),
)
