"""Fits a lattice of hexes to a board's towns, and gives each town its hex."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import dist, sqrt

from campaign.maps.layout import XY, Edge
from campaign.maps.svg import course
from scenarios.core.maps import Point

CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1), (2, 0))
"""The way round a hex, in thirds of a column and halves of a hex."""
NEIGHBOURS = ((1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1))
"""The hex beyond each edge, in columns and halves of a hex."""
SLACK = 0.2
"""How far a town may be from its hex's centre, as a share of a step."""


@dataclass(frozen=True)
class Lattice:
    """Columns of flat-topped hexes. For pointed tops, x and y change places."""

    pointed: bool
    origin: Point
    steps: Point
    cells: Mapping[str, XY]

    @classmethod
    def fit(cls, towns: Mapping[str, Point], pitch: float) -> "Lattice | None":
        """Return the lattice whose centres are about `pitch` apart, or None if the towns do not lie on one."""
        if not pitch:
            return None
        for pointed in (False, True):
            points = {town: (y, x) if pointed else (x, y) for town, (x, y) in towns.items()}
            xs, ys = zip(*points.values(), strict=True)
            (left, across), (top, down) = _steps(xs, pitch * sqrt(3) / 2), _steps(ys, pitch / 2)
            exact = {town: ((x - left) / across, (y - top) / down) for town, (x, y) in points.items()}
            cells = {town: (round(x), round(y)) for town, (x, y) in exact.items()}
            if (
                all(dist(exact[town], cell) < SLACK for town, cell in cells.items())
                and len({(x + y) % 2 for x, y in cells.values()}) == 1
                and len(set(cells.values())) == len(cells)
            ):
                return cls(pointed, (left, top), (across, down), cells)
        return None

    def point(self, column: float, row: float) -> Point:
        x, y = self.origin[0] + column * self.steps[0], self.origin[1] + row * self.steps[1]
        return (y, x) if self.pointed else (x, y)

    def cell_at(self, point: Point) -> XY:
        x, y = point[::-1] if self.pointed else point
        return round((x - self.origin[0]) / self.steps[0]), round((y - self.origin[1]) / self.steps[1])

    def corners(self, town: str) -> list[Point]:
        return self.corners_of(*self.cells[town])

    def corners_of(self, column: int, row: int) -> list[Point]:
        """Return the way round a hex, which ends where it began. Neighbours get exactly the same corners."""
        return [self.point((3 * column + dx) / 3, row + dy) for dx, dy in CORNERS]

    def edges(self, project: Callable[[Point], XY]) -> dict[str, list[Edge]]:
        at = {cell: town for town, cell in self.cells.items()}
        edges: dict[str, list[Edge]] = {town: [] for town in self.cells}
        for (column, row), town in at.items():
            for (dx, dy), (start, end) in zip(NEIGHBOURS, pairwise(map(project, self.corners(town))), strict=True):
                beyond = at.get((column + dx, row + dy))
                edges[town].append(Edge(beyond, start, end, "" if beyond else course([start, end])))
        return edges


def _steps(values: Iterable[float], about: float) -> tuple[float, float]:
    """Return the least value, and the step near to `about` that reaches the greatest in a whole number."""
    ordered = sorted(values)
    count = sum(round((after - before) / about) for before, after in pairwise(ordered))
    return ordered[0], (ordered[-1] - ordered[0]) / count if count else about
