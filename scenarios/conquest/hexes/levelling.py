"""Searches for a map on which the sides win equally often, where no symmetry makes sure of it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from scenarios.conquest.hexes.grid import Hex
from scenarios.conquest.hexes.kinds import rings_of, scatter
from scenarios.conquest.hexes.race import Race, Worth
from scenarios.conquest.hexes.starts import Start, balanced

EFFORT = 80
"""The search stops after the work of so many races. It is counted and not timed, so that a seed decides the map."""
PLACING = 12
"""Placing the starts is as much work as so many races."""
DEALS = 12
"""The best of so many scatterings is the one that is improved by swaps."""
NEAR = 4
"""Only hexes within so many steps of a start are swapped."""
NEAR_ENOUGH = 5
"""It stops sooner if no side's share of the leads is this many per cent from a fair one."""

Swap = tuple[Hex, Hex]


class Layout(NamedTuple):
    starts: list[Start]
    kinds: dict[Hex, str]
    faults: list[int]
    """For each side: the square of how many per cent its share of the leads is from a fair one."""


def _unfairness(layout: Layout) -> int:
    return sum(layout.faults)


def fairest(cells: list[Hex], count: int, seed: int, dealt: Sequence[str], worths: Mapping[str, Worth]) -> Layout:
    """Return the best layout that the search finds. When no swap is left to try, it places the starts afresh."""
    chance, found, effort = Random(seed), list[Layout](), 0
    while effort < EFFORT - PLACING:
        starts, effort = balanced(cells, count, chance), effort + PLACING
        for layout in _improving(cells, starts, chance, dealt, worths):
            if max(layout.faults) < NEAR_ENOUGH**2:
                return layout
            found.append(layout)
            if (effort := effort + 1) >= EFFORT:
                break
    return min(found, key=_unfairness)


def _improving(
    cells: list[Hex], starts: list[Start], chance: Random, dealt: Sequence[str], worths: Mapping[str, Worth]
) -> Iterator[Layout]:
    """Race some scatterings, and then one swap of two hexes after another. Yield the best layout after each race.

    Both hexes are nearest to one side, which so keeps its number of each kind. Those at one distance are tried first.
    """
    race, rings = Race(cells, starts, chance), rings_of(cells, starts)[:NEAR]
    grounds = [{cell: at for at, ring in enumerate(rings) for cell in ring[side]} for side in range(len(starts))]

    def raced(kinds: dict[Hex, str]) -> Layout:
        counts = race.leads({cell: worths[kind] for cell, kind in kinds.items()})
        off = ([(100 * each * len(starts) // sum(leads) - 100) ** 2 for each in leads] for leads in counts)
        return Layout(starts, kinds, [sum(each) // len(each) for each in zip(*off, strict=True)])

    def swaps_in(ground: dict[Hex, int]) -> list[Swap]:
        kinds = best.kinds
        pairs = (pair for pair in combinations(ground, 2) if pair not in tried)
        useful = [(one, other) for one, other in pairs if worths[kinds[one]] != worths[kinds[other]]]
        level = [(one, other) for one, other in useful if ground[one] == ground[other]]
        # The mine in a side's first reach stays in it.
        return level or [(one, other) for one, other in useful if ground[one] or kinds[one] != "mine"]

    deals = []
    for _deal in range(DEALS):
        deals.append(raced(scatter(cells, starts, None, chance, dealt)))
        yield (best := min(deals, key=_unfairness))
    tried = set[Swap]()
    while any(options := list(map(swaps_in, grounds))):
        weights = [(fault + 1) * bool(swaps) for fault, swaps in zip(best.faults, options, strict=True)]
        one, other = swap = chance.choice(chance.choices(options, weights)[0])
        tried.add(swap)
        swapped = raced(best.kinds | {one: best.kinds[other], other: best.kinds[one]})
        yield (best := min(best, swapped, key=_unfairness))
