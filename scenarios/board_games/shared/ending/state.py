"""What a game's state keeps of an early ending."""

from typing import Literal

from pydantic import Field

from scenarios.board_games.shared.seating import Seated
from scenarios.core.model import Model


class EarlyEnding(Model):
    """How a game ended before its last turn."""

    how: Literal["concession", "agreement"]
    side: str = Field(description="The side that conceded, or that accepted")
    level: str = Field(description="The verdict, in words")
    working: tuple[str, ...]


class Proposal(Model):
    side: str
    terms: str
    """The turn and the verdict that were proposed. It can be accepted only while they hold."""


class Endable(Seated):
    proposal: Proposal | None = None
    """The last proposal that nobody answered. Read it through `rules.open_proposal`, since it may have lapsed."""
    early: EarlyEnding | None = None

    def opponent(self, side: str) -> str:
        return next(each.id for each in self.sides if each.id != side)
