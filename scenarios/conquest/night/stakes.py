"""What two sides can fight for, and how many of a night's tables can have a stake of their own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import chain, islice
from operator import or_

from scenarios.battles.matching import share_out
from scenarios.conquest.play import ground
from scenarios.conquest.state import State

Choice = int
"""A set of places, with one bit for each. The lower the bit, the more the place is worth fighting for."""


class Stakes:
    """The places that can be staked now."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.places = sorted(ground.in_play(state), key=self._worth)
        self.bit = {place: 1 << at for at, place in enumerate(self.places)}
        self.targets = {side: self._choice(ground.targets(state, side)) for side in state.sides}
        self.held: dict[str | None, Choice] = dict.fromkeys((None, *state.sides), 0)
        for place, bit in self.bit.items():
            self.held[state.holders.get(place)] |= bit

    def _worth(self, place: str) -> tuple[int, bool, bool]:
        kind = self.state.kind_of(place)
        return -kind.value, not (kind.income or kind.boon), place in self.state.holders

    def _choice(self, places: Iterable[str]) -> Choice:
        return sum(self.bit[place] for place in places)

    def between(self, attackers: str, defenders: str) -> Choice:
        """Return the stakes for players of these sides. Of two of one side, either may stand in for any other."""
        if attackers != defenders:
            return self.targets[attackers] & (self.held[None] | self.held[defenders])
        others = (self.between(side, defenders) for side in self.targets if side != defenders)
        return reduce(or_, others, self.targets[attackers])

    def stand_in(self, side: str, place: str | None) -> tuple[str, str]:
        """Return the attacking and defending sides where two players of one side meet. He defends if he can."""
        others = [each for each in self.targets if each != side]
        if place is None or self.targets[side] & self.bit[place]:
            return side, self.state.holders.get(place or "", others[0])
        return next(each for each in others if self.targets[each] & self.bit[place]), side

    def named(self, choice: Choice) -> Iterator[str]:
        while choice:
            yield self.places[(choice & -choice).bit_length() - 1]
            choice &= choice - 1

    def _best_first(self, choice: Choice, defenders: str) -> Iterator[str]:
        """Yield first the places that the defenders could lose or win too, so that the battle matters to both."""
        mutual = self.held[defenders] | self.targets[defenders]
        return chain(self.named(choice & mutual), self.named(choice & ~mutual))

    def allot(self, tables: Mapping[int, tuple[Choice, str]]) -> dict[int, str]:
        """Give as many tables as possible a stake of their own. Each comes with its choice and its defenders' side."""
        # No table can need more options than there are tables.
        return share_out({at: list(islice(self._best_first(*each), len(tables))) for at, each in tables.items()})


Claims = dict[Choice, Choice]
"""Each place that a table has claimed, and all that this table could have instead."""


def claimed(choices: Sequence[Choice], before: Claims) -> Claims:
    """Return the claims with as many of these tables added as can be. Earlier tables move over to make room."""
    claims, taken, tried = dict(before), sum(before), 0

    def claim(choice: Choice) -> bool:
        nonlocal taken, tried
        if free := choice & ~taken:
            claims[free & -free] = choice
            taken |= free & -free
            return True
        while left := choice & ~tried:
            place = left & -left
            tried |= place
            if claim(claims[place]):
                claims[place] = choice
                return True
        return False

    for each in choices:
        # Places that led nowhere still do, until a claim changes.
        if claim(each):
            tried = 0
    return claims
