"""The actions that are the same in every ruleset of battles. The docstrings are published with the API."""

from typing import Annotated, Literal

from pydantic import Field

from scenarios.core.messages import Action, Correction, Figure, Key, Sentence
from scenarios.core.people import Player

MOST_PRESENT = 100
For = Annotated[Player | None, Field(description="Whom the umpire is acting for")]
Revision = Annotated[
    Figure | None, Field(description="The battle's `revision` as you saw it. Refused if it has moved on.")
]


class OnBattle(Action):
    battle: Figure


class Dispute(OnBattle):
    """Disagree with the reported result."""

    type: Literal["dispute"] = "dispute"
    reason: Sentence
    revision: Revision = None


class Cancel(OnBattle):
    """Ask to call a battle off. It takes both players, or the umpire."""

    type: Literal["cancel"] = "cancel"
    revision: Revision = None


class KeepBattle(OnBattle):
    """Decline, or withdraw, a request to call a battle off."""

    type: Literal["keep_battle"] = "keep_battle"


class EnterRoll(Action):
    """With table dice, enter the next roll that this player owes. On a d100, 0 reads as 100."""

    type: Literal["enter_roll"] = "enter_roll"
    value: Figure
    player: For = None
    key: Key | None = Field(None, description="Which of his rolls it is, if not simply the next")


class CloseBound(Action):
    """Close the bound."""

    type: Literal["close_bound"] = "close_bound"
    bound: Figure


class EndCampaign(Action):
    """Close the bound, and make it the last."""

    type: Literal["end_campaign"] = "end_campaign"
    bound: Figure


class Void(Correction):
    """Strike out a confirmed result. The battle is booked again, and can be reported or cancelled."""

    type: Literal["void"] = "void"
    battle: Figure


class Resolve(OnBattle):
    type: Literal["resolve"] = "resolve"


class Roll(Action):
    type: Literal["roll"] = "roll"
    key: str


SystemAction = Resolve | Roll
