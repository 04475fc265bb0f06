"""A lattice of flat-topped hexes: its distances, its symmetries and the outlines of maps cut from it."""

from collections.abc import Callable, Collection, Iterator
from itertools import accumulate, groupby
from string import ascii_lowercase
from typing import Literal, NamedTuple

Outline = Literal["hexagon", "rectangle"]

FARTHEST = 16
"""No map of up to 500 hexes reaches more columns or rows than this from its centre."""


class Hex(NamedTuple):
    """A hex, counted from the map's centre. `y` is in half hexes, downwards, so `x + y` is always even."""

    x: int
    y: int

    def steps_to(self, other: "Hex") -> int:
        across = abs(self.x - other.x)
        return across + max(0, abs(self.y - other.y) - across) // 2

    def around(self) -> Iterator["Hex"]:
        return (Hex(self.x + dx, self.y + dy) for dx, dy in ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)))

    def turned(self, sixths: int) -> "Hex":
        x, y = self
        for _ in range(sixths):
            x, y = (x - y) // 2, (3 * x + y) // 2
        return Hex(x, y)

    def mirrored(self) -> "Hex":
        return Hex(-self.x, self.y)


CENTRE = Hex(0, 0)
Symmetry = Callable[[Hex], list[Hex]]


def cut(outline: Outline, size: int, most: int) -> list[Hex]:
    """Return the hexes of the symmetrical map that is nearest to `size`, and no larger than `most`."""
    if outline == "rectangle":
        boxes = (_box(x, y) for x in range(1, FARTHEST) for y in range(3 * x // 2, 2 * x + 2))
        return min((box for box in boxes if len(box) <= most), key=lambda box: abs(len(box) - size))

    def remoteness(cell: Hex) -> tuple[int, int]:
        return cell.steps_to(CENTRE), 3 * cell.x**2 + cell.y**2

    cells = sorted(_box(FARTHEST, 2 * FARTHEST), key=remoteness)
    counts = accumulate(len(list(ring)) for _, ring in groupby(cells, key=remoteness))
    return sorted(cells[: min((count for count in counts if count <= most), key=lambda count: abs(count - size))])


def _box(across: int, down: int) -> list[Hex]:
    return [Hex(x, y) for x in range(-across, across + 1) for y in range(-down, down + 1) if (x + y) % 2 == 0]


def symmetry(outline: Outline, sides: int) -> Symmetry | None:
    """Return a function that gives a hex's counterpart for each side, or None if the outline has no such symmetry."""
    if sides not in ((2, 3, 4, 6, 12) if outline == "hexagon" else (2, 4)):
        return None
    mirror = sides in (4, 12)
    turns = range(0, 6, 6 // (sides // 2 if mirror else sides))
    return lambda cell: [each.turned(turn) for turn in turns for each in (cell, cell.mirrored())[: 1 + mirror]]


def references(cells: Collection[Hex]) -> dict[Hex, str]:
    """Return each hex's grid reference: a letter for its column, and then its row."""
    left, top = min(cell.x for cell in cells), min(cell.y for cell in cells)
    columns = [*ascii_lowercase, *(f"a{letter}" for letter in ascii_lowercase)]
    return {cell: f"{columns[cell.x - left]}{(cell.y - top) // 2 + 1}" for cell in cells}
