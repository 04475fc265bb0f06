"""What a conquest's trial is asked to play."""

from pydantic import Field

from scenarios.battles.trial import MOST_PLAYERS, Odds, Seed
from scenarios.conquest.pack import MOST_SIDES, ConquestPack
from scenarios.core.i18n import gettext_noop
from scenarios.core.model import Model

LONGEST = 40
"""A campaign that has not ended after this many rounds is ended by the umpire."""
DRAWS = 10
"""One battle in this many is a draw."""


class ConquestPlan(Model):
    players: int = Field(
        8,
        ge=2,
        le=MOST_PLAYERS,
        title=gettext_noop("Players"),
        description=gettext_noop("Every side gets the same number, so a few more may play."),
    )
    odds: Odds = "square"
    seed: Seed = 1

    def sides(self, pack: ConquestPack) -> list[str]:
        """Return each player's side, which is empty where he is his own."""
        if pack.solo:
            return [""] * (self.players if pack.map == "none" else min(self.players, MOST_SIDES))
        return list(pack.side) * -(-self.players // len(pack.sides))
