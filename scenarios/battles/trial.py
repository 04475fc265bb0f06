"""What the trials of all rulesets share: who wins a battle, one campaign played by the real rules, and a spread."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Annotated, Generic, Literal

from pydantic import Field

from scenarios.core.contract import S, Scenario
from scenarios.core.i18n import gettext_noop
from scenarios.core.messages import Action
from scenarios.core.model import Model
from scenarios.core.people import Viewer
from scenarios.engine import play

CAMPAIGNS = 100
MOST_PLAYERS = 40
MOST_NIGHTS = 30
POWERS = {"square": 2, "proportion": 1, "even": 0}
UMPIRE = Viewer(umpire=True)

Odds = Annotated[
    Literal["square", "proportion", "even"],
    Field(
        title=gettext_noop("Who wins a battle"),
        json_schema_extra={
            "choices": {
                "square": gettext_noop("Points count for much: twice the points wins 4 games in 5"),
                "proportion": gettext_noop("Points count for something: twice the points wins 2 games in 3"),
                "even": gettext_noop("Points count for nothing: every battle is a toss of a coin"),
            }
        },
    ),
]
Seed = Annotated[
    int,
    Field(
        ge=1,
        le=999_999,
        title=gettext_noop("Seed"),
        description=gettext_noop("The same seed, pack and settings give the same result. Change it for other luck."),
    ),
]


def chance(odds: Odds, own: int, other: int) -> Fraction:
    """Return the chance of a win for an army of `own` points against one of `other`."""
    own, other = own ** POWERS[odds], other ** POWERS[odds]
    return Fraction(own, own + other) if own + other else Fraction(1, 2)


@dataclass(frozen=True)
class SeededDice:
    """Dice that remember no roll. A trial never cancels or corrects, so no key is asked for twice."""

    rng: Random

    def ready(self, key: str) -> bool:
        return True

    def roll(self, key: str, sides: int, thrown: int | None = None, *, secret: bool = False) -> int:
        return self.rng.randint(1, sides)


class Playing(Generic[S]):
    """One campaign of a trial, in which the umpire takes every action."""

    def __init__(self, scenario: Scenario[S], pack: Model, rules: Model, seed: int, number: int) -> None:
        # Each campaign has its own luck, so a trial comes out the same wherever it was interrupted.
        self.rng, self.scenario = Random(f"{seed}/{number}"), scenario
        self.state = scenario.begin(pack, rules, table_dice=False)

    def take(self, action: Action) -> None:
        self.state = play.perform(self.scenario, self.state, action, UMPIRE, SeededDice(self.rng))[-1].after

    def drain(self) -> None:
        for done in play.drain(self.scenario, self.state, SeededDice(self.rng), self.scenario.due):
            self.state = done.after

    def happens(self, odds: Fraction) -> bool:
        return self.rng.randrange(odds.denominator) < odds.numerator


class Spread(Model):
    """The middle figure, and the range that eight campaigns in ten fall within."""

    low: int
    usual: int
    high: int


def spread(figures: Iterable[int]) -> Spread:
    ordered = sorted(figures)
    tenth = len(ordered) // 10
    return Spread(low=ordered[tenth], usual=ordered[len(ordered) // 2], high=ordered[-1 - tenth])
