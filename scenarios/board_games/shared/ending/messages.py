"""The actions and events of an early ending. The docstrings of the actions are published with the API."""

from typing import Literal

from pydantic import Field

from scenarios.board_games.shared.ending.state import EarlyEnding
from scenarios.board_games.shared.entries import UndoableEvent
from scenarios.core.messages import Action, Event, Key, Sentence

TOPIC = "ending"


class ForSide(Action):
    reason: Sentence | None = Field(None, description="Everyone sees it")


class OnTerms(ForSide):
    terms: Key | None = Field(None, description="The state's `ending.terms` as you saw them. Refused if changed.")


class Opening(OnTerms):
    side: Key | None = Field(None, description="Your own, unless you are an umpire who acts for a side")


class ConcedeGame(Opening):
    """End the game at once, and reveal its secrets. The other side wins, by the verdict as things stand if it can."""

    type: Literal["concede_game"] = "concede_game"


class ProposeEnding(Opening):
    """Offer to end the game with the verdict as things stand. It lapses when the turn or that verdict changes."""

    type: Literal["propose_ending"] = "propose_ending"


class AcceptEnding(OnTerms):
    """Accept the other side's proposal. This ends the game and reveals its secrets, and cannot be taken back."""

    type: Literal["accept_ending"] = "accept_ending"


class DeclineEnding(ForSide):
    """Turn down the other side's proposal, and play on."""

    type: Literal["decline_ending"] = "decline_ending"


class WithdrawEnding(ForSide):
    """Withdraw your side's proposal."""

    type: Literal["withdraw_ending"] = "withdraw_ending"


Sent = ConcedeGame | ProposeEnding | AcceptEnding | DeclineEnding | WithdrawEnding


class Spoken(Event):
    """Something that was said for a side."""

    side: str
    player: int | None
    by_umpire: bool
    """Whether he said it as umpire, for a side that is not his."""
    reason: str | None

    def topics(self) -> tuple[str, ...]:
        return (TOPIC,)


class EndingProposed(Spoken, UndoableEvent):
    type: Literal["ending_proposed"] = "ending_proposed"
    terms: str
    level: str


class EndingDeclined(Spoken, UndoableEvent):
    type: Literal["ending_declined"] = "ending_declined"


class EndingWithdrawn(Spoken, UndoableEvent):
    type: Literal["ending_withdrawn"] = "ending_withdrawn"


class EndedEarly(Spoken):
    """The game's own event for its end follows this one."""

    type: Literal["ended_early"] = "ended_early"
    ending: EarlyEnding


Stored = EndingProposed | EndingDeclined | EndingWithdrawn | EndedEarly


class ReckonAgain(Action):
    """What a correction decides in place of an early ending: the same word, on the corrected figures. Never stored."""

    type: Literal["reckon_again"] = "reckon_again"
    first: EndedEarly
