"""Generates a map of hexes on which every side has a fair start.

Where the outline has a symmetry for the number of sides, all see the same map. Otherwise the homes are moved until the
sides have about as much room and as near a rival, and each is dealt the same kinds of hex at like distances.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, cycle
from math import atan2, sqrt
from random import Random
from typing import Any

from scenarios.conquest.hex_grid import CENTRE, Hex, Outline, cut, references, symmetry
from scenarios.conquest.hex_names import names

MOST_HEXES = 500
MOST_SIDES = 12
LEAST_A_SIDE = 9
USUAL_SIZE = {2: 19, 3: 31, 4: 37, 5: 61, 6: 55}
"""Each side's share is worth about 11 points, so nobody reaches 12 without taking more than his share."""
USUAL_A_SIDE = 12
KINDS = ("mine", "fort", "open", "city", "open", "open", "mine", "open", "open", "open", "open", "open")
"""The kinds that are dealt to each side's unheld hexes, over and over."""
COLUMN, HALF_ROW = 866, 500
"""The steps in x and y, which put the centres of neighbouring hexes 1,000 apart."""

Start = tuple[Hex, ...]
"""A side's home, and then its other hexes."""
Symmetry = Callable[[Hex], list[Hex]]


def fewest_hexes(sides: int) -> int:
    return max(LEAST_A_SIDE, sides) * sides


def usual_size(sides: int) -> int:
    return USUAL_SIZE.get(sides, USUAL_A_SIDE * sides)


def hex_map(
    sides: Sequence[str], seed: int, size: int | None = None, shape: Outline = "hexagon", dealt: Sequence[str] = KINDS
) -> dict[str, Any]:
    """Return the `places` and `links` of a map. It has about `size` hexes, since its outline is kept symmetrical.

    Raise ValueError if the number of sides or the size is out of range.
    """
    count = len(sides)
    if not 2 <= count <= MOST_SIDES or len(set(sides)) < count:
        raise ValueError(f"A map of hexes needs from 2 to {MOST_SIDES} different sides.")
    least, size = fewest_hexes(count), usual_size(count) if size is None else size
    if not least <= size <= MOST_HEXES:
        raise ValueError(f"A map for {count} sides needs from {least} to {MOST_HEXES} hexes.")
    chance, cells, alike = Random(seed), cut(shape, size, MOST_HEXES), symmetry(shape, count)
    starts = _symmetrical_starts(cells, alike, chance) if alike else _balanced_starts(cells, count, chance)
    starts.sort(key=lambda start: _bearing(start[0]))
    holders = {cell: side for side, start in zip(sides, starts, strict=True) for cell in start}
    homes = {start[0] for start in starts}
    kinds = _kinds(cells, starts, alike, chance, dealt)
    ids = references(cells)
    left, top = min(cell.x for cell in cells), min(cell.y for cell in cells)
    places = [
        {
            "id": ids[cell],
            "name": name,
            "kind": kinds[cell],
            "home": cell in homes,
            "holder": holders.get(cell),
            "x": (cell.x - left) * COLUMN,
            "y": (cell.y - top) * HALF_ROW,
        }
        for cell, name in zip(cells, names([kinds[cell] for cell in cells], chance), strict=True)
    ]
    links = [[ids[cell], ids[other]] for cell in cells for other in cell.around() if other in ids and cell < other]
    return {"places": places, "links": links}


def _bearing(cell: Hex) -> float:
    """Return a hex's angle about the centre, which grows clockwise from the west."""
    return atan2(cell.y, cell.x * sqrt(3))


def _gap(one: Collection[Hex], other: Collection[Hex]) -> int:
    return min(here.steps_to(there) for here in one for there in other)


def _starts_at(home: Hex, ground: Collection[Hex]) -> Iterator[Start]:
    """Yield each start of a home and two hexes that all touch one another."""
    beside = [cell for cell in home.around() if cell in ground]
    return ((home, one, other) for one, other in combinations(beside, 2) if one.steps_to(other) == 1)


def _symmetrical_starts(cells: list[Hex], alike: Symmetry, chance: Random) -> list[Start]:
    """Return the symmetrical starts that lie farthest apart, with the homes at the back."""

    def merit(starts: list[Start]) -> tuple[int, int, int]:
        mine, *others = starts
        gaps = sorted(_gap(mine, other) for other in others)
        return gaps[0], min(mine[0].steps_to(other[0]) for other in others), mine[0].steps_to(CENTRE)

    ground = set(cells)
    homes = [cell for cell in chance.sample(cells, len(cells)) if cell.x <= 0 and cell.y <= 0]
    options = (list(zip(*map(alike, start), strict=True)) for home in homes for start in _starts_at(home, ground))
    return max(options, key=merit)


def _balanced_starts(cells: list[Hex], count: int, chance: Random) -> list[Start]:
    """Space the starts round the rim, and then move each in turn for as long as that makes them fairer."""
    ground = set(cells)
    rim = sorted((cell for cell in cells if not ground.issuperset(cell.around())), key=_bearing)
    steps: dict[Start, list[int]] = {}

    def unfairness(starts: list[Start]) -> tuple[int, int]:
        for start in starts:
            if start not in steps:
                steps[start] = [_gap(start, [cell]) for cell in cells]
        gaps = [min(_gap(start, other) for other in starts if other is not start) for start in starts]
        rows = zip(*(steps[start] for start in starts), strict=True)
        nearest = Counter(row.index(min(row)) for row in rows if row.count(min(row)) == 1)
        room = [nearest[side] for side in range(count)]
        uneven = sum(abs(count * each - sum(room)) for each in room) + count * (max(room) - min(room))
        return sum(max(0, 2 - gap) for gap in gaps), uneven + max(count, len(cells) // 12) * (
            2 * max(gaps) - 3 * min(gaps)
        )

    def settled(first: int) -> list[Start]:
        homes = [rim[(first + side * len(rim) // count) % len(rim)] for side in range(count)]
        starts = [next(_starts_at(home, ground)) for home in homes]
        while True:
            before = unfairness(starts)
            for side in range(count):
                near = [cell for cell in rim if cell.steps_to(starts[side][0]) <= 1]
                moves = [starts[side], *(start for home in near for start in _starts_at(home, ground))]
                starts = min(([*starts[:side], move, *starts[side + 1 :]] for move in moves), key=unfairness)
            if unfairness(starts) == before:
                return starts

    tries = max(1, min(6, 3000 // (count * len(cells))))
    return min(map(settled, chance.sample(range(len(rim)), tries)), key=unfairness)


def _batches(free: list[Hex], starts: list[Start], alike: Symmetry | None) -> list[list[Hex]]:
    """Group unheld hexes into batches that favour no side. A hex that fits in no batch is left out."""
    if alike:
        return [list(batch) for batch in dict.fromkeys(tuple(sorted(set(alike(cell)))) for cell in free)]
    own: defaultdict[int, list[list[Hex]]] = defaultdict(lambda: [[] for _ in starts])
    for cell in free:
        gaps = [_gap(start, [cell]) for start in starts]
        if gaps.count(min(gaps)) == 1:
            own[min(gaps)][gaps.index(min(gaps))].append(cell)
    batches = [list(batch) for zones in own.values() for batch in zip(*zones, strict=False)]
    dealt = {cell for batch in batches for cell in batch}
    # What is left over is batched nearest first, or a crowded map would have nothing to deal.
    spare = (
        [cell for gap in sorted(own) for cell in own[gap][side] if cell not in dealt] for side in range(len(starts))
    )
    return batches + [list(batch) for batch in zip(*spare, strict=False)]


def _kinds(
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
        beside = [kind if other in batch else kinds.get(other, "open") for other in batch[0].around()]
        out_of_reach = kind == "mine" and "mine" not in kinds.values() and _gap(batch[:1], held) > 1
        return out_of_reach, 3 * beside.count(kind) + sum(each != "open" for each in beside) // 2

    for kind, _ in zip(cycle(dealt), range(len(batches))):
        if kind != "open":
            batch = min(batches, key=lambda batch: crowding(batch, kind))
            batches.remove(batch)
            kinds |= dict.fromkeys(batch, kind)
    return {cell: kinds.get(cell, "open") for cell in cells}
