"""The actions that people send, and those that the system owes. The docstrings are published with the API."""

from typing import Annotated, Literal

from pydantic import Field

from scenarios.battles.actions import (
    Cancel,
    CloseBound,
    Dispute,
    EndCampaign,
    EnterRoll,
    For,
    KeepBattle,
    OnBattle,
    Revision,
    Void,
)
from scenarios.core.messages import NOT_A_FLAG, Action, ChangeSide, Correction, Figure, Key, Leave
from scenarios.core.model import Model
from scenarios.core.people import Player
from scenarios.pin_campaign.pack import Both, Kind, Role
from scenarios.pin_campaign.state import Result, Tally

Points = Annotated[int, Field(ge=1, le=100_000), NOT_A_FLAG]
MOST_PARTNERS = 5
Partners = Annotated[tuple[Player, ...], Field(max_length=MOST_PARTNERS)]
AwardIds = Annotated[tuple[Key, ...], Field(max_length=500)]
Lost = Annotated[
    tuple[Key, ...] | None, Field(max_length=2000, description="The `formations` of your own list that were destroyed")
]


class JumpOff(Action):
    """Nominate a jump-off town (P6)."""

    type: Literal["jump_off"] = "jump_off"
    town: Key
    player: For = None


class Pairing(Action):
    invader: Player
    pole: Player
    town: Key
    kind: Kind | None = Field(None, description="Needed only to decline a counter-attack, with `meeting`")
    points: Points | None = Field(None, description="The agreed total, if not the campaign's")
    invader_partners: Partners = ()
    pole_partners: Partners = ()
    bound: Figure | None = Field(None, description="The bound that it is for. Refused if that has closed.")


class Book(Pairing):
    """Book a battle, which fixes its terms (P3)."""

    type: Literal["book"] = "book"


class Figures(Model):
    """What each side scored."""

    invader: Tally
    pole: Tally
    conceded: Role | None = Field(None, description="The side that conceded")
    spent: AwardIds = Field((), description="Awards played at the table, and loans that failed a morale check")

    def as_result(self) -> Result:
        tallies = Both[Tally](invader=self.invader, pole=self.pole)
        return Result(tallies=tallies, conceded=self.conceded, spent=tuple(sorted(set(self.spent))))


class AlreadyPlayed(Pairing):
    """Book and report together, for a battle that has been fought (P3)."""

    type: Literal["already_played"] = "already_played"
    jump_off: Key | None = Field(None, description="The invader's jump-off, if he has yet to nominate one")
    brought: AwardIds = Field((), description="The awards really brought, by both sides")
    invader_fielded: Points | None = Field(None, description="The points really used, if not the allowance")
    pole_fielded: Points | None = None
    result: Figures
    confirm: bool = Field(False, description="An umpire with no seat confirms it at once")


class Report(OnBattle, Figures):
    """Report a result. Replacing one that is waiting for confirmation takes its `revision`."""

    type: Literal["report"] = "report"
    lost: Lost = None
    revision: Revision = None
    confirm: bool = Field(False, description="An umpire with no seat confirms it at once")


class Confirm(OnBattle):
    """Agree with the reported result. With `lost`, it is refused unless your own losses come to the same."""

    type: Literal["confirm"] = "confirm"
    lost: Lost = None
    revision: Revision = None


class NamePartners(OnBattle):
    """Set one side's partners in a doubles game (P2)."""

    type: Literal["name_partners"] = "name_partners"
    role: Role
    partners: Partners = ()
    was: Figure | None = Field(None, description="How many partners you saw. Refused if stale.")


class PlayAward(OnBattle):
    """Play an award, such as fighter cover, that waits for a battle of its holder's choice (P15)."""

    type: Literal["play_award"] = "play_award"
    award: Key


class Negate(OnBattle):
    """Give up the pin won in `battle` to cancel the rival's in `target`, or with null keep it (P14)."""

    type: Literal["negate"] = "negate"
    target: Figure | None = None
    was: Figure | None = Field(None, description="The target as you saw it, or 0 for none. Refused if stale.")


class ChangeSignposts(OnBattle):
    """Send the enemy's provisional pin to `town`, or with null let it stay (P20)."""

    type: Literal["change_signposts"] = "change_signposts"
    town: Key | None = None
    target: Figure | None = Field(None, description="The battle that won the pin, if not `battle` itself")
    was: Key | None = Field(None, description="The town as you saw it, or `-` for none. Refused if stale.")


class Amend(Correction):
    """Correct the figures of a confirmed result, however old."""

    type: Literal["amend"] = "amend"
    battle: Figure
    invader: Tally
    pole: Tally
    conceded: Role | Literal["nobody"] | None = Field(None, description="As reported, if left out")
    spent: AwardIds | None = Field(None, description="As reported, if left out")


class AmendRoll(Correction):
    """Correct an award or espionage die that was thrown at the table and mistyped. On a d100, 0 reads as 100."""

    type: Literal["amend_roll"] = "amend_roll"
    battle: Figure
    key: Key = Field(description="As in `rolls/`")
    value: Figure


class AmendPoints(Correction):
    """Correct the points that a battle was booked or played at, however old."""

    type: Literal["amend_points"] = "amend_points"
    battle: Figure
    points: Points = Field(description="The agreed total")
    invader_fielded: Points | None = Field(None, description="The points really used, if not the allowance")
    pole_fielded: Points | None = None


Sent = (
    JumpOff | Book | AlreadyPlayed | Report | Confirm | Dispute | Cancel | KeepBattle | NamePartners | PlayAward
    | EnterRoll | Negate | ChangeSignposts | CloseBound | EndCampaign | Amend | Void | AmendRoll
    | AmendPoints | Leave | ChangeSide
)  # fmt: skip
Amendment = Amend | Void | AmendRoll | AmendPoints
