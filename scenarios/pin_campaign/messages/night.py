"""The action that books a night, and the event that records who came."""

from typing import Annotated, Literal

from pydantic import Field

from scenarios.battles.actions import MOST_PRESENT
from scenarios.core.messages import Action, Event, Figure, Key
from scenarios.core.model import Model
from scenarios.core.people import Player
from scenarios.pin_campaign.messages.actions import Partners, Points
from scenarios.pin_campaign.pack import Kind


class NightBattle(Model):
    invader: Player
    pole: Player
    town: Key
    kind: Kind | None = Field(None, description="Needed only to decline a counter-attack, with `meeting`")
    jump_off: Key | None = Field(None, description="The invader's jump-off, if he has yet to nominate one")
    points: Points | None = Field(None, description="The agreed total, if not the campaign's")
    invader_partners: Partners = ()
    pole_partners: Partners = ()


class BookNight(Action):
    """The umpire records who came, and books all of these battles or none. `pairings/` proposes one."""

    type: Literal["book_night"] = "book_night"
    battles: Annotated[tuple[NightBattle, ...], Field(max_length=MOST_PRESENT)] = Field(
        (), description="Every jump-off is taken first, and then the battles are booked in this order"
    )
    present: Annotated[tuple[Player, ...], Field(max_length=MOST_PRESENT)] = Field(
        (), description="Everyone who came in this bound. Whoever has no battle by the close has sat out."
    )
    double_up: bool = Field(False, description="Lets one person be in more than one of these battles")
    bound: Figure | None = Field(None, description="The bound that it is for. Refused if that has closed.")


class NightBooked(Event):
    type: Literal["night_booked"] = "night_booked"
    present: tuple[int, ...]
    battles: int
    sitting_out: tuple[int, ...]
    ahead: bool = False
    """Whether Map Room booked it beforehand, from the replies."""

    def can_be_taken_back(self) -> bool:
        return True
