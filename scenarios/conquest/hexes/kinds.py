"""Scatters the kinds of hex over a map, so that they favour no side."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle
from random import Random

from scenarios.conquest.hexes.grid import CENTRE, Hex, Symmetry
from scenarios.conquest.hexes.starts import Start, gap

Rings = list[list[list[Hex]]]
"""For each number of steps, and then for each side: the hexes that far from it, and farther from any rival.

Those that are farthest from a rival come first, so the hexes of one batch are about as safe as one another.
"""


def scatter(
    cells: list[Hex], starts: list[Start], alike: Symmetry | None, chance: Random, dealt: Sequence[str]
) -> dict[Hex, str]:
    """Deal the kinds: a mine in each side's first reach, a city in a centre that all share, and the rest scattered."""
    held = [cell for start in starts for cell in start]
    kinds = dict.fromkeys(held, "open") | dict.fromkeys((start[0] for start in starts), "city")
    if alike:
        kinds.setdefault(CENTRE, "city")
    free = [cell for cell in chance.sample(cells, len(cells)) if cell not in kinds]
    batches = _batches(free, starts, alike)

    def crowding(batch: list[Hex], kind: str) -> tuple[bool, int]:
        around = ([kind if other in batch else kinds.get(other, "open") for other in cell.around()] for cell in batch)
        out_of_reach = kind == "mine" and "mine" not in kinds.values() and any(gap([c], held) > 1 for c in batch)
        return out_of_reach, max(3 * beside.count(kind) + (6 - beside.count("open")) // 2 for beside in around)

    for kind, _ in zip(cycle(dealt), range(len(batches))):
        if kind != "open":
            batch = min(batches, key=lambda batch: crowding(batch, kind))
            batches.remove(batch)
            kinds |= dict.fromkeys(batch, kind)
    return {cell: kinds.get(cell, "open") for cell in cells}


def rings_of(cells: list[Hex], starts: list[Start]) -> Rings:
    rings: defaultdict[int, list[list[Hex]]] = defaultdict(lambda: [[] for _ in starts])
    distances = {cell: sorted((gap(start, [cell]), side) for side, start in enumerate(starts)) for cell in cells}
    for cell in sorted(cells, key=lambda cell: -distances[cell][1][0]):
        (steps, side), (from_rival, _rival), *_others = distances[cell]
        if steps < from_rival:
            rings[steps][side].append(cell)
    return [rings[steps] for steps in range(1, max(rings) + 1)]


def _batches(free: list[Hex], starts: list[Start], alike: Symmetry | None) -> list[list[Hex]]:
    """Group unheld hexes into batches that favour no side. A hex that fits in no batch is left out."""
    if alike:
        return [list(batch) for batch in dict.fromkeys(tuple(sorted(set(alike(cell)))) for cell in free)]
    rings = rings_of(free, starts)
    batches = [list(batch) for ring in rings for batch in zip(*ring, strict=False)]
    dealt = {cell for batch in batches for cell in batch}
    # What is left over is batched nearest first, or a crowded map would have nothing to deal.
    spare = ([cell for ring in rings for cell in ring[side] if cell not in dealt] for side in range(len(starts)))
    return batches + [list(batch) for batch in zip(*spare, strict=False)]
