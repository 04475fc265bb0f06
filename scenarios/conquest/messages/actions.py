"""A conquest's own actions. The docstrings are published with the API."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from scenarios.battles.actions import (
    MOST_PRESENT,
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
from scenarios.conquest.pack import MOST_PLACES, Change, ConquestPack, as_played
from scenarios.conquest.state import MOST_UNITS, ArmyUnit, Role
from scenarios.core.messages import Action, ChangeSide, Correction, Figure, Key, Leave, Reasoned
from scenarios.core.model import Model
from scenarios.core.people import Player

MOST_PARTNERS = 2
Partners = Annotated[tuple[Player, ...], Field(max_length=10, description="Up to two")]
StandIn = Annotated[Key | None, Field(description="The side that this seat fights for, if the umpire books a stand-in")]
Tallies = dict[Role, Annotated[dict[Key, Figure], Field(max_length=20)]]
Winner = Annotated[Role | None, Field(description="Null for a draw")]
ForBound = Annotated[Figure | None, Field(description="The bound that it is for. Refused if that has closed.")]
Settles = Annotated[bool, Field(description="An umpire with no seat confirms it at once")]


class ConquestPairing(Model):
    attacker: Player
    defender: Player
    place: Key | None = Field(None, description="The stake, if any")
    attacker_partners: Partners = ()
    defender_partners: Partners = ()
    attacker_side: StandIn = None
    defender_side: StandIn = None

    def players(self, role: Role) -> tuple[int, ...]:
        return (getattr(self, role), *getattr(self, f"{role}_partners"))


class Declared(Model):
    winner: Winner
    result: Key | None = Field(None, description="The grade of a win, if not the pack's first")
    tallies: Tallies = Field({}, description='By seat, such as `{"attacker": {"painted": 2}}`')


class ConquestBook(Action, ConquestPairing):
    """Book a battle, which fixes its points (Q4, Q5). `waive` lets the umpire set reach aside."""

    type: Literal["book"] = "book"
    bound: ForBound = None


class ConquestAlreadyPlayed(Action, ConquestPairing, Declared):
    """Book and report together, for a battle that has been fought (Q6)."""

    type: Literal["already_played"] = "already_played"
    bound: ForBound = None
    confirm: Settles = False


class ConquestBookNight(Action):
    """The umpire records who came, and books all of these battles or none. `pairings/` proposes one (Q17)."""

    type: Literal["book_night"] = "book_night"
    battles: tuple[ConquestPairing, ...] = Field((), max_length=MOST_PRESENT)
    present: tuple[Player, ...] = Field((), max_length=MOST_PRESENT)
    double_up: bool = Field(False, description="Lets one person be in more than one of these battles")
    bound: ForBound = None


class MakeChallenge(Action):
    """Propose a battle, which is booked if the defender accepts before the close (Q18)."""

    type: Literal["challenge"] = "challenge"
    attacker: For = None
    defender: Player
    place: Key | None = Field(None, description="The stake, if any")
    attacker_partners: Partners = ()
    defender_partners: Partners = ()
    bound: ForBound = None


class AnswerChallenge(Action):
    """Accept a challenge, which books its battle, or decline it (Q18)."""

    type: Literal["answer_challenge"] = "answer_challenge"
    challenge: Figure
    accept: bool


class WithdrawChallenge(Action):
    """Take back a challenge that has not been answered (Q18)."""

    type: Literal["withdraw_challenge"] = "withdraw_challenge"
    challenge: Figure


class ConquestReport(OnBattle, Declared):
    """Declare a result (Q6). Replacing one that is waiting for confirmation takes its `revision`."""

    type: Literal["report"] = "report"
    revision: Revision = None
    confirm: Settles = False


class ConquestConfirm(OnBattle):
    """Agree with the reported result (Q6)."""

    type: Literal["confirm"] = "confirm"
    revision: Revision = None


class ConquestSaveList(OnBattle):
    """File a seat's force list, in place of any earlier one (Q16)."""

    type: Literal["save_list"] = "save_list"
    role: Role | None = Field(None, description="Whose it is, if not your own seat's")
    units: tuple[ArmyUnit, ...] = Field((), max_length=MOST_UNITS)
    revision: Figure | None = Field(None, description="The list's `revision` as you saw it, or 0 for none")


class Buy(Action):
    """Spend a counter on one of the pack's purchases (Q10)."""

    type: Literal["buy"] = "buy"
    purchase: Key
    place: Key | None = Field(None, description="The place whose kind it changes, if it changes one")
    player: For = None


class Whose(Model):
    side: Key | None = None
    player: Player | None = None


class RollOnTable(Action, Whose):
    """The umpire has a table rolled, for a side or a player or else for everyone (Q11)."""

    type: Literal["roll_table"] = "roll_table"
    table: Key


class Adjust(Reasoned, Whose):
    """The umpire changes the counter of a side or of a player (Q14)."""

    type: Literal["adjust"] = "adjust"
    counter: Key
    by: Change


class GivePlace(Reasoned):
    """The umpire gives a place to a side, or to nobody, at once (Q14)."""

    type: Literal["give_place"] = "give_place"
    place: Key
    side: Key | None = None


class GrantBonus(Reasoned, Whose):
    """The umpire gives a side or a player points in the next battle, or for good (Q14)."""

    type: Literal["grant_bonus"] = "grant_bonus"
    points: Change
    for_good: bool = False


class WithdrawBonus(Reasoned):
    """The umpire takes a bonus away. A battle that is booked with it keeps its points (Q14)."""

    type: Literal["withdraw_bonus"] = "withdraw_bonus"
    bonus: Annotated[str, Field(max_length=120)]


class ChangePack(Reasoned):
    """The umpire replaces the pack from now on. Nothing in it may be removed, but it can be `retired` (Q14)."""

    type: Literal["change_pack"] = "change_pack"
    pack: Annotated[ConquestPack, AfterValidator(as_played)]
    reset_kinds: tuple[Key, ...] = Field(
        (), max_length=MOST_PLACES, description="Places whose kind has changed in play, and is to be the pack's again"
    )


class ConquestAmend(Correction):
    """Correct a confirmed result, however old (Q15)."""

    type: Literal["amend"] = "amend"
    battle: Figure
    winner: Winner
    result: Key | None = Field(None, description="As reported, if left out")
    tallies: Tallies | None = Field(None, description="As reported, if left out")


class ConquestAmendRoll(Correction):
    """Correct dice that were thrown at the table and mistyped (Q15)."""

    type: Literal["amend_roll"] = "amend_roll"
    key: Key = Field(description="As in `rolls/`")
    value: Figure = Field(description="Their total")


class AddPartner(OnBattle):
    """The umpire seats a latecomer as a partner at a battle that is booked (Q17)."""

    type: Literal["add_partner"] = "add_partner"
    role: Role
    player: Player


class SeatPartners(OnBattle):
    """Map Room sets one seat's partners, as players say that they are coming or not (Q17)."""

    type: Literal["seat_partners"] = "seat_partners"
    role: Role
    partners: Partners


Ruling = Adjust | GivePlace | GrantBonus | WithdrawBonus | ChangePack
Amendment = ConquestAmend | ConquestAmendRoll | Void
Sent = (
    ConquestBook | ConquestAlreadyPlayed | ConquestBookNight | ConquestReport | ConquestConfirm | Dispute | Cancel
    | KeepBattle | ConquestSaveList | Buy | EnterRoll | RollOnTable | CloseBound | EndCampaign | Leave | ChangeSide
    | MakeChallenge | AnswerChallenge | WithdrawChallenge | AddPartner | Ruling | Amendment
)  # fmt: skip
