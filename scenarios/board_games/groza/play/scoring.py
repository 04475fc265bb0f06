"""G17 to G19: victory points and the result."""

from collections.abc import Iterator, Sequence

from scenarios.board_games.groza import actions as a
from scenarios.board_games.groza import events as e
from scenarios.board_games.groza import records as r
from scenarios.board_games.groza import turns
from scenarios.board_games.groza.amounts import signed
from scenarios.board_games.groza.state import PLOESTI, State
from scenarios.board_games.shared import adding
from scenarios.core.contract import Dice
from scenarios.core.i18n import _, plain
from scenarios.core.messages import Event, Objection
from scenarios.core.people import Viewer

PLOESTI_POINTS, PANZER_POINTS = 15, 2
MOST_CHART_ROWS = 60


def fixed_awards(garrisons: int, damage: int, panzers: int, *, ploesti_held: bool) -> Iterator[r.GrozaScoreLine]:
    awards: list[tuple[turns.SideId, str, int]] = [
        ("axis", _("Garrisons found short"), garrisons),
        ("soviet", _("Ploesti held in supply"), damage),
        ("soviet", _("Ploesti held at the end"), PLOESTI_POINTS * ploesti_held),
        (
            "soviet",
            _("Panzers in the pool, {n} × {each}", n=panzers, each=PANZER_POINTS),
            PANZER_POINTS * panzers,
        ),
    ]
    return (r.GrozaScoreLine(side=side, what=what, points=points) for side, what, points in awards if points)


def tally(lines: Sequence[r.GrozaScoreLine], levels: Sequence[r.GrozaLevel] = ()) -> r.GrozaScore:
    """Add up the score, and find its level. `levels` must run from the highest down."""
    axis, soviet = (sum(line.points for line in lines if line.side == side) for side in turns.SIDES)
    level = next((row.name for row in levels if row.least is None or axis - soviet >= row.least), None)
    return r.GrozaScore(lines=tuple(lines), axis=axis, soviet=soviet, difference=axis - soviet, level=level)


def score(state: State) -> r.GrozaScore:
    """Return the score so far. The awards for the end count only once Oct II is over."""
    return state.result or score_with(state, state.panzers or 0, at_the_end=state.now.phase == "scoring")


def score_with(state: State, panzers: int, *, at_the_end: bool) -> r.GrozaScore:
    held = at_the_end and PLOESTI in state.cities
    garrisons = sum(state.garrison_points.values())
    fixed = fixed_awards(garrisons, state.ploesti_damaged or 0, panzers, ploesti_held=held)
    chart = (
        r.GrozaScoreLine(side=row.side, what=row_in_words(row), points=row.total) for row in state.chart if row.count
    )
    return tally([*fixed, *chart], state.levels)


def row_in_words(row: r.GrozaChartRow) -> str:
    return row.name if row.count == 1 else f"{row.name}, {row.count} × {row.points}"


def verdict(result: r.GrozaScore) -> str:
    return result.level or _("A difference of {difference}", difference=signed(result.difference))


def working(result: r.GrozaScore) -> str:
    return _(
        "Axis {axis} − Soviet {soviet} = {difference}",
        axis=result.axis,
        soviet=result.soviet,
        difference=signed(result.difference),
    )


def why_no_level(state: State, result: r.GrozaScore) -> Iterator[str]:
    if not state.levels:
        yield _("No Victory Level Table has been entered, so look the difference up on your Play Aid Chart.")
    elif not result.level:
        yield _("That is below every row of the Victory Level Table as entered.")


def row_key(row: r.GrozaChartRow | a.ScoreGrozaChart) -> str:
    return f"{row.side}:{plain(row.name)}"


def _row_meant(state: State, action: a.ScoreGrozaChart) -> r.GrozaChartRow | None:
    alike = [row for row in state.chart if adding.alike(row_key(row), row_key(action))]
    return min(alike, key=lambda row: row_key(row) != row_key(action), default=None)


def check_chart(state: State, action: a.ScoreGrozaChart, actor: Viewer) -> Iterator[Objection]:
    state.require(None, actor, "G19")
    if row := _row_meant(state, action):
        if action.points:
            figures = _("{n} × {each} VP", n=row.count, each=row.points)
            yield from adding.against_duplicate(action, "G19", row.name, figures)
        return
    if not action.points:
        yield Objection("input", "G19", _("A new row is worth at least 1 point."), "points")
    if len(state.chart) >= MOST_CHART_ROWS:
        yield Objection("state", "G19", _("The tables hold {most} rows in all.", most=MOST_CHART_ROWS))


def score_chart(state: State, action: a.ScoreGrozaChart, actor: Viewer, dice: Dice) -> Iterator[Event]:
    row = _row_meant(state, action)
    name = row.name if row and row_key(row) != row_key(action) else action.name
    yield e.ChartScored(row=r.GrozaChartRow(side=action.side, name=name, points=action.points, count=action.count))


def check_levels(state: State, action: a.EnterGrozaLevels, actor: Viewer) -> Iterator[Objection]:
    state.require(None, actor, "G19")
    if len({level.least for level in action.levels}) < len(action.levels):
        text = _("Each level needs a lowest difference of its own. Only the bottom one may have none.")
        yield Objection("input", "G19", text, "levels")


def enter_levels(state: State, action: a.EnterGrozaLevels, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield e.LevelsEntered(levels=tuple(sorted(action.levels, key=lambda row: (row.least is None, -(row.least or 0)))))


def check_panzers(state: State, action: a.CountGrozaPanzers, actor: Viewer) -> Iterator[Objection]:
    state.require(None, actor, "G18")
    if state.now.phase != "scoring":
        yield Objection("state", "G18", _("The panzer divisions are counted after Oct II."))


def count_panzers(state: State, action: a.CountGrozaPanzers, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield e.PanzersCounted(divisions=action.divisions)


def check_pool(state: State, action: a.CountGrozaPool, actor: Viewer) -> Iterator[Objection]:
    state.require(None, actor, "G18", action.at)
    if state.now.phase in ("setup", "scoring"):
        yield Objection("state", "G18", _("That count is for ending the game early, during one of its turns."))


def count_pool(state: State, action: a.CountGrozaPool, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield e.PoolCounted(divisions=action.divisions)


def check_end(state: State, action: a.EndGroza, actor: Viewer) -> Iterator[Objection]:
    state.require(None, actor, "G19")
    if state.now.phase != "scoring":
        yield Objection("state", "G19", _("The game ends after Oct II."))
    elif state.panzers is None:
        yield Objection("state", "G18", _("First count the panzer divisions in the replacement pool."))
    elif action.difference not in (None, score(state).difference):
        yield Objection("state", "G19", _("The score has changed. It is now {working}.", working=working(score(state))))


def end(state: State, action: a.EndGroza, actor: Viewer, dice: Dice) -> Iterator[Event]:
    yield e.GameEnded(score=score(state))
