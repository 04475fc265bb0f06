"""What a trial is asked to play, and all that it assumes about a battle."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from scenarios.battles.trial import MOST_NIGHTS, MOST_PLAYERS, Odds, Seed, chance
from scenarios.core.i18n import gettext_noop
from scenarios.core.model import Model
from scenarios.pin_campaign.house_rules import HouseRules
from scenarios.pin_campaign.pack import Both, Pack


class Plan(Model):
    players: int = Field(
        8,
        ge=2,
        le=MOST_PLAYERS,
        title=gettext_noop("Players"),
        description=gettext_noop("Shared out among the invading sides."),
    )
    nights: int = Field(
        10, ge=1, le=MOST_NIGHTS, title=gettext_noop("Nights"), description=gettext_noop("Each night is one bound.")
    )
    games: Literal["one", "two"] = Field(
        "one",
        title=gettext_noop("Games in a night"),
        json_schema_extra={
            "choices": {
                "one": gettext_noop("One game each: half of the club invades, and half defends"),
                "two": gettext_noop("Two games each: everyone invades once, and defends once"),
            }
        },
    )
    odds: Odds = "square"
    aim: Literal["anywhere", "cities"] = Field(
        "anywhere",
        title=gettext_noop("Targets"),
        json_schema_extra={
            "choices": {
                "anywhere": gettext_noop("Invaders attack any town that the rules allow, at random"),
                "cities": gettext_noop("Invaders make for the nearest city that still holds out"),
            }
        },
    )
    seed: Seed = 1

    def invaders_chance(self, points: Both[int]) -> Fraction:
        return chance(self.odds, points.invader, points.pole)

    def sides(self, pack: Pack) -> dict[int, str]:
        """Return each player's side."""
        return {at + 1: pack.invaders[at % len(pack.invaders)].id for at in range(self.players)}


def widest_margin(rules: HouseRules) -> int:
    """Return the widest margin of a trial's battles. Every margin from 1 to this is equally likely."""
    return max(1, rules.points // 4)
