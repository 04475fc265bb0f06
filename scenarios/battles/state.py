"""A battle's way from booked to resolved, and the part of a campaign's state that holds its battles."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, cast

from scenarios.core.contract import Game
from scenarios.core.model import Model
from scenarios.core.oversight import PastHandOver

Status = Literal["booked", "reported", "disputed", "confirmed", "resolved", "cancelled"]
CalledOffBy = Literal["players", "umpire", "end", "left", "absent"]
Facts = Mapping[str, Any]
"""A battle as it is stored in a row of its own."""
R = TypeVar("R", bound=str)
"""The names of the two seats at a table."""

# A void takes a battle's revisions away with its result. Skipping ahead keeps an old form from matching a new one.
REVISIONS_SKIPPED_BY_VOID = 1000


class Booking(Model, Generic[R]):
    """Where a battle stands. A ruleset adds its terms and its result, which must all be public."""

    ROLES: ClassVar[tuple[Any, Any]]

    id: int
    bound: int
    status: Status = "booked"
    revision: int = 1
    """A number that changes whenever the result does, so that a stale form can be detected."""
    cancel_asked_by: R | None = None
    reported_by: R | None = None
    """The seat that reported the result, or None if an umpire with no seat did."""
    dispute: str | None = None
    doubted: tuple[R, ...] = ()
    """The seats whose reports have been disputed."""
    hand_overs: int | None = None
    """How many hand-overs there had been when it was first reported or called off. Later holders did not fight it."""

    @property
    def unfinished(self) -> bool:
        return self.status not in ("resolved", "cancelled")

    @property
    def unconfirmed(self) -> bool:
        return self.status in ("booked", "reported", "disputed")

    @property
    def correctable(self) -> bool:
        return self.status in ("confirmed", "resolved")

    @property
    def undisputed(self) -> bool:
        """Return whether the close will confirm the report. It will not if a disputed seat has sent it again."""
        return self.status == "reported" and self.reported_by not in self.doubted

    def opposite(self, role: R) -> R:
        other: R = self.ROLES[role == self.ROLES[0]]
        return other

    def revised(self, status: Status, **changes: Any) -> Self:
        """Return the battle at its next revision, which answers any request to call it off."""
        return self.but(status=status, revision=self.revision + 1, cancel_asked_by=None, **changes)

    def reported(self, role: R | None, result: Model) -> Self:
        return self.revised("reported", result=result, reported_by=role, dispute=None)

    def disputed(self, reason: str) -> Self:
        doubted = tuple(role for role in self.ROLES if role in (*self.doubted, self.reported_by))
        return self.revised("disputed", dispute=reason, doubted=doubted)

    def voided(self) -> Self:
        return self.but(revision=self.revision + REVISIONS_SKIPPED_BY_VOID).revised(self.status)


B = TypeVar("B", bound=Booking[Any])


class BattleGame(Game, Generic[R, B]):
    """A campaign whose bounds are made of battles."""

    BATTLE: ClassVar[type[Booking[Any]]]
    """The ruleset's model of a battle."""
    BATTLE_RULE: ClassVar[str]
    """The number of the rule about reporting, answering and calling off."""
    CLOSE_RULE: ClassVar[str]

    battles: dict[int, B] = {}
    """The open bound's battles, and any older one that is still owed a roll."""
    next_battle: int = 1
    present: tuple[int, ...] = ()
    """The players who have come in this bound, once a night is booked."""

    @abstractmethod
    def players_at(self, battle: B, role: R) -> tuple[int, ...]:
        """Return the players in a seat: its commander, and then his partners."""

    @abstractmethod
    def plays(self, player: int | None) -> bool:
        """Return whether a player has joined and not left."""

    @abstractmethod
    def battle_name(self, battle: B) -> str:
        """Return how a sentence names a battle, such as “the battle at Kutno”."""

    @property
    @abstractmethod
    def bound_word(self) -> str: ...

    @property
    @abstractmethod
    def is_last(self) -> bool:
        """Return whether the open bound is the last by number."""

    @property
    def tonight(self) -> list[B]:
        return [b for b in self.battles.values() if b.bound == self.bound and b.status != "cancelled"]

    def of_any_age(self, number: int, stored: Callable[[int], Facts | None]) -> B | None:
        """Return a battle from the state or else from `stored`, which gives the facts of older ones."""
        if number in self.battles:
            return self.battles[number]
        facts = stored(number)
        return None if facts is None else cast(B, self.BATTLE.model_validate(facts))

    def leader(self, battle: B, role: R) -> int:
        return self.players_at(battle, role)[0]

    def seat(self, battle: B, player: int | None) -> R | None:
        """Return a player's seat at a battle, if any. A partner shares his commander's."""
        return next((role for role in battle.ROLES if player in self.players_at(battle, role)), None)

    def deserted(self, battle: B) -> bool:
        """Return whether a battle has no result and one of its two commanders has left."""
        return battle.status == "booked" and not all(self.plays(self.leader(battle, role)) for role in battle.ROLES)

    def with_battle(self, battle: B, **changes: Any) -> Self:
        changed = battle.but(**changes)
        if changed.status != "booked" and changed.hand_overs is None:
            changed = changed.but(hand_overs=len(self.oversight.hand_overs))
        return self.but(battles=self.battles | {battle.id: changed})

    def opened(self, bound: int, owing: set[int]) -> Self:
        """Open a bound. Unfinished battles carry over, and those in `owing` are kept for their rolls."""
        battles = {
            battle.id: battle.but(bound=bound) if battle.unfinished else battle
            for battle in self.battles.values()
            if battle.unfinished or battle.id in owing
        }
        return self.but(bound=bound, battles=battles)

    def hand_overs_since(self, battle: B) -> tuple[PastHandOver, ...]:
        return () if battle.hand_overs is None else self.oversight.hand_overs[battle.hand_overs :]
