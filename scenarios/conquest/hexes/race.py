"""A quick likeness of a trial, which tells how evenly the sides on a map would win.

Counting what lies near each side is not enough. A city behind a mine is taken far sooner than one behind open ground,
and a prize that two sides reach holds both of them up. So the sides race: in each turn each attacks the best hex next
to it, and takes it half of the time.

All the campaigns are played at once. A set of them is a number with one bit for each, and a hex is its index.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import and_, or_
from random import Random
from typing import NamedTuple

from scenarios.conquest.hexes.grid import Hex
from scenarios.conquest.hexes.starts import Start, gap

CAMPAIGNS = 1024
EVERY = (1 << CAMPAIGNS) - 1
TURNS = (5, 10)
"""The leaders are counted after so many turns, so that a map suits a small club and a large one."""
FARTHEST = 6
"""A side gets no farther than this many steps from its start."""
RARELY = CAMPAIGNS // 32
"""To save time, a hex that is won in fewer campaigns than this gives no reach."""
TOSSES = 3
"""So many coins are tossed to choose among hexes that are as good as one another."""


class Worth(NamedTuple):
    """What a kind of hex gives. Of two kinds, the greater is attacked first."""

    value: int
    pays: bool = False


class _Turn(NamedTuple):
    """One side's luck in one turn."""

    side: int
    tosses: dict[int, list[int]]
    """The coins of each hex that it could attack."""
    wins: int
    absent: int
    """The campaigns in which no rival is free to defend a hex of his own."""


class Race:
    """The luck is drawn once, so that two ways to scatter the kinds are compared on the same."""

    def __init__(self, cells: Sequence[Hex], starts: Sequence[Start], chance: Random) -> None:
        self.cells, homes = cells, {start[0] for start in starts}
        number = {cell: at for at, cell in enumerate(cells)}
        self.starts = [[number[cell] for cell in start] for start in starts]
        self.around = [[number[other] for other in cell.around() if other in number] for cell in cells]
        near = [[number[cell] for cell in cells if cell not in homes and gap(s, [cell]) <= FARTHEST] for s in starts]

        def coin() -> int:
            return chance.getrandbits(CAMPAIGNS)

        def turn_of(side: int) -> _Turn:
            hexes = chance.sample(near[side], len(near[side]))
            return _Turn(side, {at: [coin() for _ in range(TOSSES)] for at in hexes}, coin(), coin() & coin())

        # The order is turned round each time, so that no side always attacks first.
        order = range(len(starts))
        self.turns = [list(map(turn_of, order[:: (-1) ** turn])) for turn in range(TURNS[-1])]

    def leads(self, worths: Mapping[Hex, Worth]) -> list[list[int]]:
        """Return, for each of `TURNS`, in how many campaigns each side leads or shares the lead."""
        worth = [worths[cell] for cell in self.cells]
        war, leads = _War(self, worth), []
        for number, turns in enumerate(self.turns, 1):
            war.taken.clear()
            for turn in turns:
                war.attack(turn)
            if number in TURNS:
                leads.append(_leads(war.held, worth))
        return leads


class _War:
    """The campaigns in which each hex is a side's, in a side's reach, anyone's, or taken in this turn."""

    def __init__(self, race: Race, worth: list[Worth]) -> None:
        ranks = sorted(set(worth))
        digits = range((len(ranks) - 1).bit_length())[::-1]
        appeals = {each: [EVERY * (rank >> digit & 1) for digit in digits] for rank, each in enumerate(ranks)}
        self.appeal, self.around = [appeals[each] for each in worth], race.around
        self.held = [dict.fromkeys(start, EVERY) for start in race.starts]
        self.reach = [{other: EVERY for at in start for other in race.around[at]} for start in race.starts]
        self.owned = {at: EVERY for start in race.starts for at in start}
        self.taken: dict[int, int] = {}

    def attack(self, turn: _Turn) -> None:
        side, tosses, wins, absent = turn
        own, reach, owned, taken = self.held[side], self.reach[side], self.owned, self.taken
        hexes = [at for at in tosses if at in reach]
        barred = (own.get(at, 0) | taken.get(at, 0) | owned.get(at, 0) & absent for at in hexes)
        stakes = [reach[at] & wins & (EVERY ^ bar) for at, bar in zip(hexes, barred, strict=True)]
        chosen = _best(stakes, zip(*(self.appeal[at] + tosses[at] for at in hexes), strict=True))
        for at, campaigns in zip(hexes, chosen, strict=True):
            if won := campaigns & wins:
                wins ^= won
                self._take(side, at, won)

    def _take(self, side: int, at: int, won: int) -> None:
        for rival in self.held:
            if at in rival:
                rival[at] &= EVERY ^ won
        for record in (self.held[side], self.taken, self.owned):
            record[at] = record.get(at, 0) | won
        reach = self.reach[side]
        for other in self.around[at] if won.bit_count() >= RARELY else ():
            reach[other] = reach.get(other, 0) | won


def _best(entrants: list[int], digits: Iterable[Sequence[int]]) -> list[int]:
    """Return the campaigns in which each entrant has the highest number. Its binary digits come highest first."""
    for ones in digits:
        ahead = list(map(and_, entrants, ones))
        level = EVERY ^ reduce(or_, ahead)
        entrants = [one | entrant & level for one, entrant in zip(ahead, entrants, strict=True)]
    return entrants


def _leads(held: list[dict[int, int]], worth: list[Worth]) -> list[int]:
    """Add up each side's score in binary digits, lowest first, and count the campaigns in which it has the highest."""
    length = sum(each.value for each in worth).bit_length()
    scores = [[0] * length for _ in held]
    for score, own in zip(scores, held, strict=True):
        for at, campaigns in own.items():
            value, carry, digit = worth[at].value, 0, 0
            while value or carry:
                was, added = score[digit], campaigns * (value & 1)
                score[digit], carry = was ^ added ^ carry, was & added | carry & (was ^ added)
                value, digit = value >> 1, digit + 1
    return [each.bit_count() for each in _best([EVERY] * len(held), list(zip(*scores, strict=True))[::-1])]
