"""The state of a game of Groza."""

from collections.abc import Sequence

from pydantic import Field

from scenarios.board_games.groza import records as r
from scenarios.board_games.groza.pack import GrozaPack
from scenarios.board_games.groza.turns import MOMENTS, Moment, SideId
from scenarios.board_games.shared import seating
from scenarios.board_games.shared.ending.state import Endable
from scenarios.core.house_rules import house_rule
from scenarios.core.i18n import _, gettext_noop
from scenarios.core.maps import Side
from scenarios.core.messages import Objection, Refusal
from scenarios.core.model import Model
from scenarios.core.people import Viewer

PLOESTI = "ploesti"


class GrozaHouseRules(Model):
    secret_plans: bool = house_rule(
        True,
        "G3",
        gettext_noop("Soviet plans and Spetsnaz are secret"),
        gettext_noop("The Axis learns of each only when it is used, and is not told how many there are."),
    )


class State(Endable):
    pack: GrozaPack = Field(exclude=True, repr=False)
    rules: GrozaHouseRules
    at: str = "setup-1"
    ticked: tuple[str, ...] = ()
    counts: dict[str, int] = {}
    plans: dict[str, r.GrozaPlan] = {}
    """The plans not yet used, by slot. A slot would tell how many plans there are, so it is as secret as they."""
    revealed: tuple[r.GrozaPlan, ...] = ()
    weather: str | None = None
    """The weather, or None for the opening's clear weather."""
    rail: tuple[r.GrozaRailLine, ...] = ()
    box_lines: tuple[r.GrozaBoxLine, ...] = ()
    cities: dict[str, r.GrozaCity] = {}
    garrison_points: dict[int, int] = {}
    """The Axis points from each garrison check, by turn."""
    ploesti_damaged: int | None = None
    """The points that damaging Ploesti gave, or None while it is undamaged."""
    released: tuple[r.Incursion, ...] = ()
    hungary: r.Hungary = "neutral"
    border_gap: bool = False
    allied_rps: dict[int, dict[str, int]] = {}
    figures: r.GrozaChartFigures = r.GrozaChartFigures()
    notes: dict[str, str] = {}
    chart: tuple[r.GrozaChartRow, ...] = ()
    levels: tuple[r.GrozaLevel, ...] = ()
    panzers: int | None = None
    pool: dict[int, int] = {}
    """The panzer divisions in the pool, by the turn in which they were counted for an early ending."""
    result: r.GrozaScore | None = None

    @property
    def sides(self) -> Sequence[Side]:
        return self.pack.sides

    @property
    def now(self) -> Moment:
        return MOMENTS[self.at]

    @property
    def box(self) -> r.GrozaBox | None:
        return self.box_lines[-1].after if self.box_lines else None

    def shows_plans_to(self, viewer: Viewer) -> bool:
        return not self.rules.secret_plans or seating.sees(self, "soviet", viewer)

    def require(self, side: SideId | None, actor: Viewer, rule: str, at: str | None = None) -> None:
        """Refuse a form that was made for another moment, and then anyone who cannot act for the side."""
        if at not in (None, self.at):
            text = _("That was for another point in the game. It is now: {now}.", now=self.now.name)
            raise Refusal(Objection("state", "G1", text))
        seating.require(self, side, actor, rule)


def start(pack: GrozaPack, rules: GrozaHouseRules) -> State:
    return State(pack=pack, rules=rules)
