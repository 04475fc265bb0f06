"""Q9 and Q11: where a throw comes from. A roll that cannot be made now is owed, and nothing waits for it."""

from collections.abc import Iterable
from typing import Protocol

from scenarios.conquest.messages import events as e
from scenarios.conquest.pack import Handful
from scenarios.conquest.state import Owed, State, Throw
from scenarios.core.contract import Dice
from scenarios.core.messages import Event

PERCENTILE = "d100"


class Roller(Protocol):
    def throw(self, roll: Owed) -> Throw | None:
        """Return how the dice fell, or None if they must be owed."""

    def owe(self, roll: Owed) -> e.RollOwed: ...


def total_of(dice: str, typed: int) -> int:
    return 100 if (dice, typed) == (PERCENTILE, 0) else typed


class Rolling:
    """Rolls the server's dice, or takes a total that was thrown at the table."""

    def __init__(self, state: State, dice: Dice) -> None:
        self._at_table, self._dice = state.table_dice, dice

    def throw(self, roll: Owed, thrown: int | None = None) -> Throw | None:
        handful, key = Handful.of(roll.dice), roll.key
        if not self._at_table:
            keys = [f"{key}.{n}" for n in range(1, handful.number + 1)] if handful.number > 1 else [key]
            return Throw(key=key, dice=roll.dice, faces=tuple(self._dice.roll(each, handful.sides) for each in keys))
        if thrown is None and not self._dice.ready(key):
            return None
        return Throw(key=key, dice=roll.dice, faces=(self._dice.roll(key, handful.totals[-1], thrown),), thrown=True)

    def owe(self, roll: Owed) -> e.RollOwed:
        return e.RollOwed(roll=roll)


class Recorded:
    """Gives the throws that an entry already had, for a replay, which never rolls."""

    def __init__(self, events: Iterable[Event], dice: Dice) -> None:
        events = tuple(events)
        self._throws = {throw.key: throw for event in events for throw in e.throws_in(event)}
        self._automatic = {x.roll.key: x.roll.automatic for x in events if isinstance(x, e.RollOwed)}
        self._dice = dice

    def throw(self, roll: Owed) -> Throw | None:
        return self._throws.get(roll.key)

    def owe(self, roll: Owed) -> e.RollOwed:
        known = self._automatic.get(roll.key)
        return e.RollOwed(roll=roll.but(automatic=self._dice.ready(roll.key) if known is None else known))


class Unrolled:
    """Owes every roll, for a preview."""

    def throw(self, roll: Owed) -> Throw | None:
        return None

    def owe(self, roll: Owed) -> e.RollOwed:
        return e.RollOwed(roll=roll)
