"""The events of a pin campaign. These are stored: a `type` is never renamed, and a new field needs a default."""

from typing import Literal

from scenarios.battles.state import CalledOffBy
from scenarios.core.messages import PUT_RIGHT, Event
from scenarios.core.model import Model
from scenarios.pin_campaign.pack import Both, Role
from scenarios.pin_campaign.state import (
    Award,
    Battle,
    Command,
    Ending,
    OwedRoll,
    Pin,
    Result,
    Sabotage,
    Stance,
    Terms,
    Verdict,
)


class Fight(Model):
    """A battle's id, town and commands, which are enough to describe it after it has left the state."""

    id: int
    town: str
    commands: Both[str]

    @classmethod
    def of(cls, battle: Battle) -> "Fight":
        return cls(id=battle.id, town=battle.terms.town, commands=battle.terms.commands)

    def topics(self) -> tuple[str, ...]:
        commands = (f"command:{self.commands.invader}", f"command:{self.commands.pole}")
        return (f"battle:{self.id}", f"town:{self.town}", *commands)


class BattleEvent(Event):
    battle: Fight

    def topics(self) -> tuple[str, ...]:
        return self.battle.topics()


class PlayerJoined(Event):
    type: Literal["player_joined"] = "player_joined"
    commands: tuple[Command, ...]

    def topics(self) -> tuple[str, ...]:
        return tuple(f"command:{command.id}" for command in self.commands)


class PlayerEvent(Event):
    player: int
    commands: tuple[str, ...]

    def topics(self) -> tuple[str, ...]:
        return tuple(f"command:{command}" for command in self.commands)


class PlayerLeft(PlayerEvent):
    type: Literal["player_left"] = "player_left"


class PlayerReturned(PlayerEvent):
    """A player who left is back, or somebody else has taken his place."""

    type: Literal["player_returned"] = "player_returned"


class SideChanged(PlayerEvent):
    type: Literal["side_changed"] = "side_changed"
    side: str
    retired: str | None
    raised: Command | None
    """His invading command from now on. If he has led it before, he takes it up as it stands."""


class JumpedOff(Event):
    type: Literal["jumped_off"] = "jumped_off"
    command: str
    pin: Pin
    by_opponent: bool = False
    """Whether the defender entered it, together with the battle that is booked next."""

    def topics(self) -> tuple[str, ...]:
        return (f"command:{self.command}", f"town:{self.pin.town}")

    def can_be_taken_back(self) -> bool:
        return True


class BattleBooked(BattleEvent):
    type: Literal["battle_booked"] = "battle_booked"
    terms: Terms


class TermsRevised(BattleEvent):
    """The umpire has withdrawn, or given back, an award that was brought to a battle still to be fought."""

    type: Literal["terms_revised"] = "terms_revised"
    terms: Terms
    booked_with: Both[tuple[Award, ...]] | None


class PartnersNamed(BattleEvent):
    type: Literal["partners_named"] = "partners_named"
    role: Role
    partners: tuple[int, ...]


class AwardPlayed(BattleEvent):
    type: Literal["award_played"] = "award_played"
    role: Role
    award: Award


class CancelAsked(BattleEvent):
    type: Literal["cancel_asked"] = "cancel_asked"
    role: Role


class BattleKept(BattleEvent):
    type: Literal["battle_kept"] = "battle_kept"
    role: Role | None


class BattleCancelled(BattleEvent):
    type: Literal["battle_cancelled"] = "battle_cancelled"
    by: CalledOffBy


class JumpOffWithdrawn(BattleEvent):
    """A battle is called off, and so is the jump-off that the defender entered with it."""

    type: Literal["jump_off_withdrawn"] = "jump_off_withdrawn"
    town: str

    def topics(self) -> tuple[str, ...]:
        return (*self.battle.topics(), f"town:{self.town}")


class ResultReported(BattleEvent):
    type: Literal["result_reported"] = "result_reported"
    role: Role | None
    result: Result
    first: Result | None = None
    """The result as first reported, while an amendment stands."""
    lost: tuple[str, ...] = ()
    """The formations that the reporter ticked in his own list. Only his seat is ever shown them."""


class ResultStruckOut(BattleEvent):
    """A report that was voided. It stays in the history, and changes nothing."""

    type: Literal["result_struck_out"] = "result_struck_out"
    result: Result


class ResultDisputed(BattleEvent):
    type: Literal["result_disputed"] = "result_disputed"
    role: Role | None
    reason: str


class ResultConfirmed(BattleEvent):
    type: Literal["result_confirmed"] = "result_confirmed"
    by: Role | Literal["umpire", "close"]


class Corrected(Event):
    """The public trace of a correction. The change itself is in the events that the correction replaces."""

    battle: int
    town: str | None = None
    reason: str

    def topics(self) -> tuple[str, ...]:
        return (f"battle:{self.battle}", PUT_RIGHT)


class ResultCorrected(Corrected):
    type: Literal["result_corrected"] = "result_corrected"
    voided: bool
    score: Both[int] | None = None


class RollCorrected(Corrected):
    type: Literal["roll_corrected"] = "roll_corrected"
    key: str
    value: int


class PointsCorrected(Corrected):
    type: Literal["points_corrected"] = "points_corrected"
    points: int
    fielded: Both[int | None]


class BattleResolved(BattleEvent):
    type: Literal["battle_resolved"] = "battle_resolved"
    verdict: Verdict
    counter_attack: bool
    conceded: bool
    was: Stance
    stance: Stance
    claim: Pin | None


class AwardsGone(BattleEvent):
    type: Literal["awards_gone"] = "awards_gone"
    role: Role
    why: Literal["spent", "defeat", "morale"]
    awards: tuple[Award, ...]


class RollOwed(BattleEvent):
    type: Literal["roll_owed"] = "roll_owed"
    roll: OwedRoll


class Rolled(BattleEvent):
    key: str
    role: Role
    thrown: bool = False
    """Whether the die was thrown at the table."""

    def topics(self) -> tuple[str, ...]:
        return (*self.battle.topics(), f"die:{self.key}")


class AwardWon(Rolled):
    type: Literal["award_won"] = "award_won"
    value: int
    award: Award

    def rolls(self) -> dict[str, int]:
        return {self.key: self.value}


def further_key(award: str) -> str:
    return f"{award}.further"


class EspionageRolled(Rolled):
    type: Literal["espionage_rolled"] = "espionage_rolled"
    award: str
    sabotage: Sabotage

    def rolls(self) -> dict[str, int]:
        further = self.sabotage.further_roll
        return {self.key: self.sabotage.roll} | ({further_key(self.award): further} if further else {})


class NegationChosen(BattleEvent):
    """An invader chose a rival's pin to negate, or none. It is secret from all but his side."""

    type: Literal["negation_chosen"] = "negation_chosen"
    target: Fight | None


class SignpostsChanged(BattleEvent):
    type: Literal["signposts_changed"] = "signposts_changed"
    role: Role
    target: Fight
    town: str | None


class PinNegated(BattleEvent):
    """The pin won in `target` is cancelled. `battle` is the negator's."""

    type: Literal["pin_negated"] = "pin_negated"
    target: Fight
    gave_up: bool

    def topics(self) -> tuple[str, ...]:
        return (*self.battle.topics(), *self.target.topics())


class PinPlaced(BattleEvent):
    type: Literal["pin_placed"] = "pin_placed"
    pin: Pin

    def topics(self) -> tuple[str, ...]:
        return (*self.battle.topics(), f"town:{self.pin.town}")


class BoundClosed(Event):
    type: Literal["bound_closed"] = "bound_closed"
    bound: int
    pins: dict[str, int]
    carried: int


class BoundOpened(Event):
    type: Literal["bound_opened"] = "bound_opened"
    bound: int


class CampaignEnded(Event):
    type: Literal["campaign_ended"] = "campaign_ended"
    ending: Ending


Stored = (
    PlayerJoined | JumpedOff | BattleBooked | PartnersNamed | AwardPlayed | CancelAsked | BattleKept | BattleCancelled
    | ResultReported | ResultDisputed | ResultConfirmed | ResultCorrected | BattleResolved | AwardsGone
    | TermsRevised | RollOwed | AwardWon | EspionageRolled | NegationChosen | SignpostsChanged | PinNegated | PinPlaced
    | BoundClosed | BoundOpened | CampaignEnded | PlayerLeft | PlayerReturned | SideChanged
    | ResultStruckOut | RollCorrected | PointsCorrected | JumpOffWithdrawn
)  # fmt: skip
