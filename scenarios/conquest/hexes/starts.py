"""Places each side's first three hexes on a map."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations
from math import atan2, isqrt, sqrt
from random import Random

from scenarios.conquest.hexes.grid import CENTRE, Hex, Symmetry

Start = tuple[Hex, ...]
"""A side's home, and then its other hexes."""
FIRST_TRIES = 8
"""The search begins from the best of so many even spacings round the rim."""
MOVES_A_SIDE = 250
FIRST_LEEWAY = 30
"""How much unevenness the search's first move may add. It falls to nothing, so that the search can leave a dead end."""
TOUCHING = 1000
"""The unevenness of a start that touches another, which outweighs any other."""


def bearing(cell: Hex) -> float:
    """Return a hex's angle about the centre, which grows clockwise from the west."""
    return atan2(cell.y, cell.x * sqrt(3))


def gap(one: Collection[Hex], other: Collection[Hex]) -> int:
    return min(here.steps_to(there) for here in one for there in other)


def _starts_at(home: Hex, ground: Collection[Hex]) -> Iterator[Start]:
    """Yield each start of a home and two hexes that all touch one another."""
    beside = [cell for cell in home.around() if cell in ground]
    return ((home, one, other) for one, other in combinations(beside, 2) if one.steps_to(other) == 1)


def symmetrical(cells: list[Hex], alike: Symmetry, chance: Random) -> list[Start]:
    """Return the symmetrical starts that lie farthest apart, with the homes at the back."""

    def merit(starts: list[Start]) -> tuple[int, int, int]:
        mine, *others = starts
        gaps = sorted(gap(mine, other) for other in others)
        return gaps[0], min(mine[0].steps_to(other[0]) for other in others), mine[0].steps_to(CENTRE)

    ground = set(cells)
    homes = [cell for cell in chance.sample(cells, len(cells)) if cell.x <= 0 and cell.y <= 0]
    options = (list(zip(*map(alike, start), strict=True)) for home in homes for start in _starts_at(home, ground))
    return max(options, key=merit)


def balanced(cells: list[Hex], count: int, chance: Random) -> list[Start]:
    """Space the starts round the rim, and then move them about in search of the most even starts."""
    ground = set(cells)
    rim = sorted((cell for cell in cells if not ground.issuperset(cell.around())), key=bearing)
    depth = 2 * isqrt(len(cells) // count)

    @cache
    def surroundings(start: Start) -> list[int]:
        """Return the hexes within 0, 1, 2 and more steps of a start, each lot as the bits of a number."""
        within = [0] * depth
        for at, steps in enumerate(map(min, *map(steps_from, start))):
            for reach in range(steps, depth):
                within[reach] |= 1 << at
        return within

    @cache
    def steps_from(here: Hex) -> list[int]:
        return [here.steps_to(cell) for cell in cells]

    @cache
    def moves_from(home: Hex) -> list[Start]:
        return [start for cell in cells if cell.steps_to(home) <= 2 for start in _starts_at(cell, ground)]

    def unevenness(starts: list[Start]) -> int:
        return _unevenness(list(map(surroundings, starts)))

    def spaced(first: int) -> list[Start]:
        """Lay each start the same way along the rim, which leaves the most room between them."""
        homes = ((first + side * len(rim) // count) % len(rim) for side in range(count))
        return [_along(rim[at], rim[at - 1], ground) for at in homes]

    best = starts = min(map(spaced, chance.sample(range(len(rim)), FIRST_TRIES)), key=unevenness)
    least = now = unevenness(starts)
    for left in reversed(range(moves := MOVES_A_SIDE * count)):
        side, moved = left % count, list(starts)
        moved[side] = chance.choice(moves_from(starts[side][0]))
        if (then := unevenness(moved)) <= now + FIRST_LEEWAY * left // moves:
            starts, now = moved, then
        if now < least:
            best, least = starts, now
    return best


def _along(home: Hex, onward: Hex, ground: Collection[Hex]) -> Start:
    return min(_starts_at(home, ground), key=lambda start: sum(cell.steps_to(onward) for cell in start))


def _unevenness(sides: list[list[int]]) -> int:
    """Return how much some starts differ in frontage, room and exposure, and how close they stand.

    Each side is given by its surroundings. Its frontage is the hexes next to it, and its room is those that are nearer
    to it than to any other side. Its exposure is the rivals' hexes, of which the nearest count for most.
    """
    rooms, exposures, held, reached = [[0] * len(sides)], [0] * len(sides), 0, 0
    for steps, within in enumerate(zip(*sides, strict=True)):
        once = twice = 0
        for hexes in within:
            once, twice = once | hexes, twice | once & hexes
        held, alone, reached = held or once, once & ~twice & ~reached, once
        rooms.append([room + (hexes & alone).bit_count() for room, hexes in zip(rooms[-1], within, strict=True)])
        weight = TOUCHING if steps < 2 else max(1, 24 // steps**2)
        exposures = [
            exposure + weight * abs((hexes & held).bit_count() - 3)
            for exposure, hexes in zip(exposures, within, strict=True)
        ]
    frontages = [within[1].bit_count() for within in sides]
    near = 8 * _spread(frontages) + 12 * _spread(rooms[2]) + 6 * _spread(rooms[3])
    room = 120 * _spread(rooms[-1]) // max(rooms[-1])
    overlap = 3 * len(sides) - held.bit_count()
    return TOUCHING**2 * overlap + near + room + _spread(exposures) + sum(exposures) // 4


def _spread(figures: list[int]) -> int:
    """Return how far some figures lie from their middle one in all, plus their range."""
    ordered = sorted(figures)
    half = len(ordered) // 2
    return sum(ordered[-half:]) - sum(ordered[:half]) + ordered[-1] - ordered[0]
