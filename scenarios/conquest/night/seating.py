"""Who commands against whom, and who is a partner.

The numbers on each side settle how many tables there are. A matching then finds the best seating, as if no two tables
could want the same stake. If they do, groups of tables are seated afresh until none can be bettered. That is exact for
a night of up to four tables, and a search beyond.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations
from math import comb, factorial
from typing import NamedTuple

from scenarios.battles.matching import Apart, Pair, cheapest_pairs
from scenarios.battles.night import PairingHistory
from scenarios.conquest.messages.actions import MOST_PARTNERS
from scenarios.conquest.night.stakes import Choice, Stakes, claimed

TRIES_IN_A_PASS = 35_000
MOST_TRIES = 100_000
Table = tuple[tuple[int, ...], tuple[int, ...]]
"""The attackers and the defenders, each with the commander first."""


class Cost(NamedTuple):
    """The cost of a pair. Each field is summed over the night, and counts only where those before it are equal."""

    stand_ins: int = 0
    no_stake: int = 0
    rematches: int = 0
    unevenness: int = 0
    partnered: int = 0
    last_met: int = 0


def tables_for(sides: Mapping[int, str]) -> int:
    """Return the most tables that there can be with the fewest stand-ins."""
    everyone, largest = len(sides), max(Counter(sides.values()).values(), default=0)
    # The largest side needs an opponent for each full seat. Any that the others cannot supply are stand-ins.
    fewest = -(-everyone // (MOST_PARTNERS + 2))
    return min(everyone // 2, max(everyone - largest, fewest))


def _unevenness(past: PairingHistory, player: int, *, defends: bool) -> int:
    """Return how a seat would change the square of a player's lead in defences."""
    return 1 + 2 * past.defended[player] * (1 if defends else -1)


class Seating:
    """The seating of some players, given with their sides. A number below zero is a place for a partner."""

    def __init__(self, sides: Mapping[int, str], past: PairingHistory, stakes: Stakes, apart: Apart = ()) -> None:
        self.sides, self.past, self.solo = sides, past, stakes.state.pack.solo
        self.choices: dict[Pair, Choice] = {}
        self.costs: dict[Pair, Cost] = {}
        strength = Counter(sides.values())
        for attacker, defender in permutations(sorted(sides), 2):
            if frozenset((attacker, defender)) in apart:
                continue
            choice = self.choices[attacker, defender] = stakes.between(sides[attacker], sides[defender])
            met = past.met(attacker, defender)
            uneven = _unevenness(past, attacker, defends=False) + _unevenness(past, defender, defends=True)
            same = sides[attacker] == sides[defender]
            self.costs[attacker, defender] = Cost(same, not choice, met.times, uneven, 0, met.last_bound)
        for place in range(2 * tables_for(sides) - len(sides), 0):
            for player in sorted(sides):
                alone = strength[sides[player]] == 1 and not self.solo
                self.costs[player, place] = Cost(stand_ins=alone, partnered=past.partnered[player])

    def commanders(self) -> list[Pair]:
        """Return each table's attacker and defender."""
        costs = self.costs
        cheaper = {
            pair: cost for pair, cost in costs.items() if pair[1] < 0 or (cost, pair) < (costs[pair[::-1]], pair[::-1])
        }
        pairs = cheapest_pairs(cheaper, 2 * len(self.sides))
        wanted = self._wanted(pairs)
        if len(claimed(wanted, {})) < len(wanted):
            pairs = self._improved(pairs)
        return sorted(pair for pair in pairs if pair[1] > 0)

    def _wanted(self, pairs: Sequence[Pair]) -> list[Choice]:
        return [choice for pair in pairs if (choice := self.choices.get(pair))]

    def _improved(self, pairs: list[Pair]) -> list[Pair]:
        size = max(n for n in range(2, 6) if n == 2 or _tries(len(pairs), n) <= TRIES_IN_A_PASS)
        size = min(size, len(pairs))
        for _pass in range(MOST_TRIES // _tries(len(pairs), size) or 1):
            before = list(pairs)
            for group in combinations(range(len(pairs)), size):
                rest = [pair for at, pair in enumerate(pairs) if at not in group]
                for at, pair in zip(group, self._best([pairs[at] for at in group], rest), strict=True):
                    pairs[at] = pair
            if pairs == before or size == len(pairs):
                break
        return pairs

    def _best(self, group: Sequence[Pair], rest: Sequence[Pair]) -> Sequence[Pair]:
        """Return the best way to seat a group's players while the rest stay. On a tie, it is the group as it is."""
        claims = claimed(self._wanted(rest), {})

        def cost(pairs: Sequence[Pair], stakes: int) -> tuple[int, ...]:
            stand_ins, _no_stake, *others = map(sum, zip(*(self.costs[pair] for pair in pairs), strict=True))
            return stand_ins, -stakes, *others

        best, least = group, cost(group, len(claimed(self._wanted(group), claims)))
        for pairs in self._ways([player for pair in group for player in pair]):
            wanted = self._wanted(pairs)
            hopeful = cost(pairs, len(claims) + len(wanted)) < least
            if hopeful and (found := cost(pairs, len(claimed(wanted, claims)))) < least:
                best, least = pairs, found
        return best

    def _ways(self, players: Sequence[int]) -> Iterator[tuple[Pair, ...]]:
        if not players:
            yield ()
        for other in players[1:]:
            pairs = [pair for pair in ((players[0], other), (other, players[0])) if pair in self.costs]
            for rest in self._ways([each for each in players[1:] if each != other]) if pairs else ():
                yield from ((pair, *rest) for pair in pairs)

    def with_partners(self, commanders: Sequence[Pair], fought_for: Sequence[tuple[str, str]]) -> list[Table]:
        """Seat everyone else as a partner. Among the seats of his side, none gets a second before all have one."""
        partners = sorted(set(self.sides).difference(*commanders))
        places = [(at, role, n) for at in range(len(commanders)) for role in (0, 1) for n in range(MOST_PARTNERS)]
        options: dict[Pair, tuple[int, ...]] = {
            (player, ~number): (
                not self.solo and self.sides[player] != fought_for[at][role],
                n,
                self.past.met(player, commanders[at][1 - role]).times,
                _unevenness(self.past, player, defends=bool(role)),
            )
            for player in partners
            for number, (at, role, n) in enumerate(places)
        }
        seats = [([attacker], [defender]) for attacker, defender in commanders]
        for player, place in cheapest_pairs(options, len(partners)):
            at, role, _n = places[~place]
            seats[at][role].append(player)
        return [(tuple(attackers), tuple(defenders)) for attackers, defenders in seats]


def _tries(pairs: int, size: int) -> int:
    """Return how many seatings there are, over every group of this many pairs."""
    size = min(size, pairs)
    return comb(pairs, size) * factorial(2 * size) // factorial(size)
