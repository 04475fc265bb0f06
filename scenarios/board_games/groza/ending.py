"""Groza's verdict if it stops early: the score so far, with the awards for the end (G17 to G19)."""

from scenarios.board_games.groza import turns
from scenarios.board_games.groza.events import GameEnded
from scenarios.board_games.groza.play import scoring
from scenarios.board_games.groza.state import State
from scenarios.board_games.shared.ending.hooks import EndingHooks, Progress, Reckoning
from scenarios.core.i18n import _, gettext_noop


def _progress(state: State) -> Progress:
    return "setting_up" if state.now.step else "counting" if state.now.phase == "scoring" else "playing"


def _reckon(state: State) -> Reckoning | None:
    """Return the verdict. It names no winner, since the players' own table does not say whose each level is."""
    if state.bound not in state.pool:
        return None
    score = scoring.score_with(state, state.pool[state.bound], at_the_end=True)
    lines = (f"{_(turns.SIDES[line.side])} +{line.points}: {line.what}." for line in score.lines)
    working = [*lines, f"{scoring.working(score)}.", *scoring.why_no_level(state, score)]
    figures = score.axis, score.soviet, score.level
    return Reckoning(scoring.verdict(score), GameEnded(score=score), None, working, figures)


def _least_victory(state: State, side: str) -> Reckoning:
    level = _("{side} victory by concession", side=state.side(side).adjective)
    score = scoring.score_with(state, state.pool.get(state.bound, 0), at_the_end=True)
    return Reckoning(level, GameEnded(score=score.but(level=level)))


def reveals(state: State) -> str:
    return _("It shows everyone the Soviet plans that were never used.") if state.rules.secret_plans else ""


GROZA_ENDING = EndingHooks[State](
    progress=_progress,
    reckon=_reckon,
    least_victory=_least_victory,
    uncounted=gettext_noop("First count the panzer divisions that are in the replacement pool now."),
    count_form="board_games/groza/parts/pool.html",
    reveals=reveals,
)
