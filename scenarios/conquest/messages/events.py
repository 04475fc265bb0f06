"""The events of a conquest. These are stored: a `type` is never renamed, and a new field needs a default."""

from typing import Literal

from scenarios.battles.state import CalledOffBy
from scenarios.conquest.pack import ConquestPack
from scenarios.conquest.state import (
    ArmyList,
    Bonus,
    Challenge,
    Fight,
    Owed,
    Owner,
    Recipients,
    Result,
    Role,
    Seat,
    TableRoll,
    Throw,
    of_player,
    of_side,
)
from scenarios.core.messages import PUT_RIGHT, Event
from scenarios.core.model import Model

THROWN = "thrown"
"""The topic of dice that were thrown at the table."""


class PlayerEvent(Event):
    player: int
    side: str

    def topics(self) -> tuple[str, ...]:
        return of_player(self.player), of_side(self.side)


class PlayerJoined(PlayerEvent):
    type: Literal["player_joined"] = "player_joined"


class PlayerLeft(PlayerEvent):
    type: Literal["player_left"] = "player_left"


class PlayerReturned(PlayerEvent):
    """A player who left is back, or somebody else has taken his place."""

    type: Literal["player_returned"] = "player_returned"


class SideChanged(PlayerEvent):
    type: Literal["side_changed"] = "side_changed"


class DeckAdded(Event):
    type: Literal["deck_added"] = "deck_added"
    decks: int


class PlacesDealt(Event):
    type: Literal["places_dealt"] = "places_dealt"
    side: str
    places: tuple[str, ...]
    lots: dict[str, int]

    def topics(self) -> tuple[str, ...]:
        return (of_side(self.side), *(f"place:{place}" for place in self.places))

    def rolls(self) -> dict[str, int]:
        return self.lots


class BattleEvent(Event):
    battle: Fight

    def topics(self) -> tuple[str, ...]:
        return self.battle.topics()


class BattleBooked(BattleEvent):
    type: Literal["battle_booked"] = "battle_booked"
    seats: dict[Role, Seat]
    mission: str


class NightBooked(Event):
    type: Literal["night_booked"] = "night_booked"
    present: tuple[int, ...]
    battles: int
    ahead: bool = False
    """Whether Map Room booked it beforehand, from the replies."""


class PartnersSeated(BattleEvent):
    type: Literal["partners_seated"] = "partners_seated"
    role: Role
    seat: Seat


class ChallengeEvent(Event):
    challenge: Challenge


class ChallengeMade(ChallengeEvent):
    type: Literal["challenge_made"] = "challenge_made"


class ChallengeEnded(ChallengeEvent):
    type: Literal["challenge_ended"] = "challenge_ended"
    how: Literal["accepted", "declined", "withdrawn", "lapsed"]


class ListSaved(BattleEvent):
    """A seat filed its force list. It is secret from everyone else."""

    type: Literal["list_saved"] = "list_saved"
    role: Role
    force: ArmyList

    def topics(self) -> tuple[str, ...]:
        return (*self.battle.topics(), "lists")


class CancelAsked(BattleEvent):
    type: Literal["cancel_asked"] = "cancel_asked"
    role: Role


class BattleKept(BattleEvent):
    type: Literal["battle_kept"] = "battle_kept"
    role: Role | None


class BattleCancelled(BattleEvent):
    type: Literal["battle_cancelled"] = "battle_cancelled"
    by: CalledOffBy


class ResultReported(BattleEvent):
    type: Literal["result_reported"] = "result_reported"
    role: Role | None
    result: Result
    usual_grade: str
    """The grade that a win with none named had then, for an amendment that turns a draw into one."""
    first: Result | None = None
    """The result as first reported, while an amendment stands."""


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


class BattleResolved(BattleEvent):
    """A result counts. Its `battle` names those who fought, even if they have handed their places on."""

    type: Literal["battle_resolved"] = "battle_resolved"
    result: Result
    taken_by: str | None
    credited: tuple[str, ...]
    """The sides that count a win."""
    unrewarded: tuple[int, ...]


class Income(Model):
    place: str
    amount: int
    throw: Throw | None = None
    formula: str = ""
    """The dice and what is done with them, such as `2d6x10`."""


class Consequence(Event):
    """A reward, or the effect of a purchase or of a table's row. It can be taken back only with its cause."""

    about: str = ""
    """The name of the purchase, table, tally or result that gave it."""
    battle: Fight | None = None

    def can_be_taken_back(self) -> bool:
        return True

    def topics(self) -> tuple[str, ...]:
        return (f"battle:{self.battle.id}",) if self.battle else ()


class CounterChanged(Consequence):
    """One entry of a counter. Nothing else changes one."""

    type: Literal["counter_changed"] = "counter_changed"
    owner: Owner
    counter: str
    by: int
    why: Literal["start", "result", "tally", "income", "cost", "effect", "ruling"]
    bound: int | None = None
    """The round whose income it is."""
    incomes: tuple[Income, ...] = ()

    def can_be_taken_back(self) -> bool:
        return self.why in ("cost", "effect")

    def topics(self) -> tuple[str, ...]:
        ruled = (PUT_RIGHT,) if self.why == "ruling" else ()
        return (*super().topics(), f"{self.owner}:{self.counter}", *ruled, *dice_topics(self))

    def rolls(self) -> dict[str, int]:
        return {key: face for throw in throws_in(self) for key, face in throw.rolls().items()}


class BonusGained(Consequence):
    type: Literal["bonus_gained"] = "bonus_gained"
    bonus: Bonus

    def topics(self) -> tuple[str, ...]:
        return (*super().topics(), self.bonus.owner)


class KindChanged(Consequence):
    type: Literal["kind_changed"] = "kind_changed"
    place: str
    kind: str

    def topics(self) -> tuple[str, ...]:
        return (*super().topics(), f"place:{self.place}")


class Bought(Event):
    type: Literal["purchase_made"] = "purchase_made"
    player: int
    side: str
    purchase: str
    name: str
    text: str

    def can_be_taken_back(self) -> bool:
        return True

    def topics(self) -> tuple[str, ...]:
        return "purchases", of_player(self.player), of_side(self.side)


class TableCalled(Event):
    """The umpire called for a roll on a table."""

    type: Literal["table_called"] = "table_called"
    table: str


class RollOwed(Event):
    type: Literal["roll_owed"] = "roll_owed"
    roll: Owed


class TableRolled(Event):
    type: Literal["table_rolled"] = "table_rolled"
    roll: TableRoll
    to: Recipients
    battle: Fight | None

    def topics(self) -> tuple[str, ...]:
        owners = map(of_side, self.to.sides) if self.to.as_sides else map(of_player, self.to.players)
        return (*([f"battle:{self.battle.id}"] if self.battle else owners), *dice_topics(self))

    def rolls(self) -> dict[str, int]:
        return self.roll.throw.rolls()


class PlaceTaken(Event):
    """A place changed hands at the close."""

    type: Literal["place_taken"] = "place_taken"
    place: str
    side: str
    was: str | None

    def topics(self) -> tuple[str, ...]:
        return (f"place:{self.place}", *(of_side(side) for side in (self.side, self.was) if side))


class BoundClosed(Event):
    type: Literal["bound_closed"] = "bound_closed"
    bound: int
    scores: dict[str, int]
    carried: int


class BoundOpened(Event):
    type: Literal["bound_opened"] = "bound_opened"
    bound: int


class CampaignEnded(Event):
    type: Literal["campaign_ended"] = "campaign_ended"
    bound: int
    winners: tuple[str, ...]


class Ruled(Event):
    reason: str

    def topics(self) -> tuple[str, ...]:
        return (PUT_RIGHT,)


class PlaceGiven(Ruled):
    type: Literal["place_given"] = "place_given"
    place: str
    side: str | None

    def topics(self) -> tuple[str, ...]:
        return (PUT_RIGHT, f"place:{self.place}", *([of_side(self.side)] if self.side else []))


class BonusRuled(Ruled):
    type: Literal["bonus_ruled"] = "bonus_ruled"
    bonus: Bonus
    granted: bool

    def topics(self) -> tuple[str, ...]:
        return PUT_RIGHT, self.bonus.owner


class PackChanged(Ruled):
    type: Literal["pack_changed"] = "pack_changed"
    pack: ConquestPack
    changes: tuple[str, ...]
    reset_kinds: tuple[str, ...] = ()
    """The places that lose a kind which they were given in play."""


class ResultCorrected(Ruled):
    """The public trace of a correction. The change itself is in the events that the correction replaces."""

    type: Literal["result_corrected"] = "result_corrected"
    battle: Fight
    result: Result | None
    """The result as amended, or None if it is voided."""

    def topics(self) -> tuple[str, ...]:
        return PUT_RIGHT, f"battle:{self.battle.id}"


class RollCorrected(Ruled):
    type: Literal["roll_corrected"] = "roll_corrected"
    was: Throw
    total: int


def throws_in(event: Event) -> list[Throw]:
    if isinstance(event, TableRolled):
        return [event.roll.throw]
    return [each.throw for each in event.incomes if each.throw] if isinstance(event, CounterChanged) else []


def dice_topics(event: Event) -> tuple[str, ...]:
    """Return the topics by which a correction finds dice that were thrown at the table."""
    thrown = tuple(f"die:{throw.key}" for throw in throws_in(event) if throw.thrown)
    return thrown and (THROWN, *thrown)


Stored = (
    PlayerJoined | PlayerLeft | PlayerReturned | SideChanged | DeckAdded | PlacesDealt | BattleBooked | NightBooked
    | ListSaved | CancelAsked | BattleKept | BattleCancelled | ResultReported | ResultStruckOut | ResultDisputed
    | ResultConfirmed | BattleResolved | CounterChanged | BonusGained | KindChanged | Bought | TableCalled | RollOwed
    | TableRolled | PlaceTaken | BoundClosed | BoundOpened | CampaignEnded | PlaceGiven | BonusRuled | PackChanged
    | ResultCorrected | RollCorrected | ChallengeMade | ChallengeEnded | PartnersSeated
)  # fmt: skip
