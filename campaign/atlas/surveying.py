"""From a board in degrees to a layout on the plane."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import asinh, degrees, dist, radians, tan
from textwrap import wrap

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.atlas.layout import PLANE, XY, Land, Layout, Region, Scenery, Site
from campaign.atlas.lettering import letter_tiers, region_extent
from campaign.atlas.svg import line
from campaign.atlas.territories import divide, whole
from scenarios.maps import Board, Country, Point

BORDER = 90
"""The space left round the theatre, in plane units."""
ROUGH = 4
LINE_LENGTH = 14
SIZES = range(250, 5000, 50)


def _mercator(point: Point) -> Point:
    return point[0], -degrees(asinh(tan(radians(point[1]))))


@dataclass(frozen=True)
class Projection:
    """Mercator: it keeps the frame a rectangle and shapes true, so the nearest town looks nearest."""

    centre: Point
    scale: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Projection":
        xs, ys = zip(*map(_mercator, points), strict=True)
        span = max(max(xs) - min(xs), max(ys) - min(ys)) or 1
        return cls(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), (PLANE - 2 * BORDER) / span)

    def __call__(self, point: Point) -> XY:
        x, y = _mercator(point)
        return (
            round((x - self.centre[0]) * self.scale + PLANE / 2),
            round((y - self.centre[1]) * self.scale + PLANE / 2),
        )

    def shape(self, country: Country) -> BaseGeometry:
        parts = [[list(map(self, ring)) for ring in polygon] for polygon in country.polygons]
        # Rounding can make a narrow spit cross itself.
        valid = [
            shapely.make_valid(shapely.Polygon(shell, holes), method="structure", keep_collapsed=False)
            for shell, *holes in parts
        ]
        return shapely.union_all(valid, grid_size=1)

    def path(self, lines: Iterable[Iterable[Point]]) -> str:
        projected = (list(map(self, points)) for points in lines)
        return "".join(line(points) for points in projected if len(points) > 1)


def lay_out(board: Board) -> Layout:
    backdrop = board.backdrop
    homes = [country for country in backdrop.countries if country.side == board.defender.id]
    border = [point for country in homes for polygon in country.polygons for point in polygon[0]]
    project = Projection.around([*border, *((town.lon, town.lat) for town in board.towns)])
    towns = {town.id: _snap(project((town.lon, town.lat))) for town in board.towns}
    points = shapely.MultiPoint(list(towns.values()))
    home = (
        shapely.union_all([project.shape(country) for country in homes], grid_size=1)
        if homes
        else shapely.set_precision(points.convex_hull.buffer(BORDER), 1)
    )
    abroad = [(country, project.shape(country)) for country in backdrop.countries if country not in homes]
    west, south, east, north = backdrop.frame
    frame = (*project((west, north)), *project((east, south)))
    sites = _sites(board, towns, home)
    land = shapely.union_all([home, *(shape for _, shape in abroad)])
    coast = land.boundary.intersection(shapely.box(*frame).buffer(-ROUGH))
    regions = tuple(_regions(board, project, shapely.box(*frame).difference(land), abroad))
    left, top, right, bottom = map(round, shapely.GeometryCollection([home, points]).bounds)
    return Layout(
        defender=board.defender,
        invaders=board.invaders,
        credit=backdrop.credit,
        frame=frame,
        theatre=(left - BORDER, top - BORDER, right + BORDER, bottom + BORDER),
        scenery=Scenery(
            home=_outline(home),
            ribbon=_outline(home.simplify(ROUGH)),
            coast="".join(line(whole(part.coords)) for part in shapely.get_parts(coast.simplify(ROUGH)) if part.length),
            lands=tuple(Land(path=_outline(shape), side=country.side) for country, shape in abroad),
            rivers=tuple((river.rank, project.path(river.lines)) for river in backdrop.rivers),
            boundaries="".join(project.path(boundary.lines) for boundary in backdrop.boundaries),
            links="".join(line([towns[one], towns[other]]) for one, other in board.links),
        ),
        sites=sites,
        regions=regions,
        tiers=letter_tiers(sites, regions),
    )


def _snap(point: XY) -> XY:
    """To a tenth of one per cent of the plane, which keeps the markup short and pins on their links."""
    step = PLANE // 1000
    return round(point[0] / step) * step, round(point[1] / step) * step


def _sites(board: Board, towns: dict[str, XY], home: BaseGeometry) -> tuple[Site, ...]:
    edges = divide(home, towns)
    return tuple(
        Site(
            id=town.id,
            name=town.name,
            rank=town.rank,
            x=towns[town.id][0],
            y=towns[town.id][1],
            room=_room(town.id, towns),
            edges=tuple(edges[town.id]),
        )
        for town in board.towns
    )


def _room(town: str, towns: dict[str, XY]) -> int:
    return round(min((dist(towns[town], at) for other, at in towns.items() if other != town), default=PLANE))


def _outline(shape: BaseGeometry) -> str:
    rings = shapely.get_rings(shapely.get_parts(shape))
    return "".join(line(whole(ring.coords)) + "z" for ring in rings)


def _regions(
    board: Board,
    project: Projection,
    water: BaseGeometry,
    abroad: list[tuple[Country, BaseGeometry]],
) -> Iterator[Region]:
    names = [(sea.name, sea.label, water, True) for sea in board.backdrop.seas]
    names += [(country.name.upper(), country.label, shape, False) for country, shape in abroad]
    for name, label, shape, is_water in names:
        x, y = project(label)
        lines = tuple(wrap(name, LINE_LENGTH, break_long_words=False))
        width, height = region_extent(lines, is_water)
        for size in SIZES if lines else ():
            across, down = width * PLANE / size / 2, height * PLANE / size / 2
            box = shapely.box(x - across, y - down, x + across, y + down)
            if shape.intersection(box).area >= 0.96 * box.area:
                yield Region(lines=lines, water=is_water, x=x, y=y, fits_from=size)
                break
