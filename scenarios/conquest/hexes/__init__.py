"""Generates a map of hexes on which every side has a fair start.

Where the outline has a symmetry for the number of sides, all see the same map. Otherwise the homes are moved until the
sides have about the same frontage, room and exposure. Each is then dealt the same kinds of hex, and those are moved
about until the sides win a race equally often.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from scenarios.conquest.hexes.grid import Outline, cut, references, symmetry
from scenarios.conquest.hexes.kinds import scatter
from scenarios.conquest.hexes.levelling import fairest
from scenarios.conquest.hexes.names import made_up
from scenarios.conquest.hexes.race import Worth
from scenarios.conquest.hexes.starts import bearing, symmetrical

MOST_HEXES = 500
MOST_SIDES = 12
LEAST_A_SIDE = 9
USUAL_SIZE = {2: 19, 3: 31, 4: 37, 5: 55, 6: 55}
"""Each side's share is worth about 11 points, so nobody reaches 12 without taking more than his share."""
USUAL_A_SIDE = 12
KINDS = ("mine", "fort", "open", "city", "open", "open", "mine", "open", "open", "open", "open", "open")
"""The kinds that are dealt to each side's unheld hexes, over and over."""
WORTHS = {"open": Worth(1), "fort": Worth(1), "mine": Worth(1, pays=True), "city": Worth(2)}
COLUMN, HALF_ROW = 866, 500
"""The steps in x and y, which put the centres of neighbouring hexes 1,000 apart."""


def fewest_hexes(sides: int) -> int:
    return max(LEAST_A_SIDE, sides) * sides


def usual_size(sides: int) -> int:
    return USUAL_SIZE.get(sides, USUAL_A_SIDE * sides)


def hex_map(
    sides: Sequence[str],
    seed: int,
    size: int | None = None,
    shape: Outline = "hexagon",
    dealt: Sequence[str] = KINDS,
    worths: Mapping[str, Worth] = WORTHS,
) -> dict[str, Any]:
    """Return the `places` and `links` of a map. It has about `size` hexes, since its outline is kept symmetrical.

    `worths` has each kind that is `dealt`, and `open` and `city`.
    Raise ValueError if the number of sides or the size is out of range.
    """
    count = len(sides)
    if not 2 <= count <= MOST_SIDES or len(set(sides)) < count:
        raise ValueError(f"A map of hexes needs from 2 to {MOST_SIDES} different sides.")
    least, size = fewest_hexes(count), usual_size(count) if size is None else size
    if not least <= size <= MOST_HEXES:
        raise ValueError(f"A map for {count} sides needs from {least} to {MOST_HEXES} hexes.")
    chance, cells, alike = Random(seed), cut(shape, size, MOST_HEXES), symmetry(shape, count)
    if alike:
        starts = symmetrical(cells, alike, chance)
        kinds = scatter(cells, starts, alike, chance, dealt)
    else:
        starts, kinds, _faults = fairest(cells, count, seed, dealt, worths)
    starts = sorted(starts, key=lambda start: bearing(start[0]))
    holders = {cell: side for side, start in zip(sides, starts, strict=True) for cell in start}
    homes = {start[0] for start in starts}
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
        for cell, name in zip(cells, made_up([kinds[cell] for cell in cells], chance), strict=True)
    ]
    links = [[ids[cell], ids[other]] for cell in cells for other in cell.around() if other in ids and cell < other]
    return {"places": places, "links": links}
