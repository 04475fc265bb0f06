"""Computes a board's layout on the plane."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from math import dist
from textwrap import wrap

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.maps.labels import label_tiers, region_extent
from campaign.maps.lattice import Lattice
from campaign.maps.layout import PLANE, XY, Bounds, Edge, Hexes, Land, Layout, Region, Scenery, Site
from campaign.maps.projection import Flattening
from campaign.maps.svg import line
from campaign.maps.territories import divide, ground_around, reach_of, spacings, to_xy
from scenarios.core.maps import Backdrop, Board, Country, Point

BORDER = 90
"""The space left round the theatre, in plane units."""
SHORE = 300
"""The sea that is drawn beyond the theatre, round a board of hexes."""
ROUGH = 4
STEP = PLANE // 1000
FAR = 1000 * PLANE
LEAST_REACH = 60
INLAND = 2
"""Ground reaches this many times farther where a coast may cut it off, so that no headland is left out."""
LEAST_SPAN = 1e-6
LINE_LENGTH = 14
SIZES = range(250, 5000, 50)


@dataclass(frozen=True)
class Projection:
    flat: Flattening
    centre: Point
    scale: float

    @classmethod
    def around(cls, flat: Flattening, places: Iterable[Point], margin: float = 0) -> "Projection":
        xs, ys = zip(*map(flat, places), strict=True)
        span = max(max(xs) - min(xs), max(ys) - min(ys), LEAST_SPAN) + 2 * margin
        return cls(flat, ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), (PLANE - 2 * BORDER) / span)

    def __call__(self, point: Point) -> XY:
        x, y = (
            round(max(-FAR, min(FAR, (at - middle) * self.scale)) + PLANE / 2)
            for at, middle in zip(self.flat(point), self.centre, strict=True)
        )
        return x, y

    def shape(self, country: Country) -> BaseGeometry:
        parts = [[list(map(self, ring)) for ring in polygon if len(ring) > 3] for polygon in country.polygons]
        # Rounding can make a narrow spit cross itself.
        valid = [
            shapely.make_valid(shapely.Polygon(shell, holes), method="structure", keep_collapsed=False)
            for shell, *holes in filter(None, parts)
        ]
        return shapely.union_all(valid, grid_size=1)

    def path(self, lines: Iterable[Iterable[Point]]) -> str:
        projected = (list(map(self, points)) for points in lines)
        return "".join(line(points) for points in projected if len(points) > 1)


def lay_out(board: Board) -> Layout:
    flat = Flattening.of(board.towns, board.backdrop)
    if not flat.globe:
        board = board.but(backdrop=Backdrop(credit=board.backdrop.credit, picture=board.backdrop.picture))
    backdrop = board.backdrop
    places = {town.id: town.place for town in board.towns}
    if board.hexes and not (flat.globe or board.defender):
        lattice = Lattice.fit(places, min(spacings(list(places.values()))))
        if lattice:
            return _lay_out_hexes(board, flat, lattice)
    homes = [country for country in backdrop.countries if board.defender and country.side == board.defender.id]
    project = _projection(board, flat, homes)
    towns = dict(zip(board.town, _spread(project(town.place) for town in board.town.values()), strict=True))
    points = shapely.MultiPoint(list(towns.values()))
    home = shapely.union_all([project.shape(country) for country in homes], grid_size=1)
    abroad = [(country, project.shape(country)) for country in backdrop.countries if country not in homes]
    if abroad and not board.defender:
        home = _dry_ground(list(towns.values()), shapely.union_all([shape for _, shape in abroad]))
    elif home.is_empty:
        home = _open_ground(list(towns.values()), _frame(backdrop, project) if backdrop.picture else None)
    left, top, right, bottom = map(round, shapely.GeometryCollection([home, points]).bounds)
    theatre = (left - BORDER, top - BORDER, right + BORDER, bottom + BORDER)
    frame = _frame(backdrop, project) or theatre
    if backdrop.picture:
        theatre = (min(left, frame[0]), min(top, frame[1]), max(right, frame[2]), max(bottom, frame[3]))
    sites = _sites(board, towns, divide(home, towns))
    land = shapely.union_all([home, *(shape for _, shape in abroad)])
    coast = land.boundary.intersection(shapely.box(*frame).buffer(-ROUGH))
    beyond = abroad if board.defender else [(country, shape.difference(home)) for country, shape in abroad]
    regions = tuple(_regions(board, project, shapely.box(*frame).difference(land), beyond))
    return Layout(
        defender=board.defender,
        invaders=board.invaders,
        credit=backdrop.credit,
        picture=backdrop.picture,
        frame=frame,
        theatre=theatre,
        scenery=Scenery(
            home=_outline(home),
            ribbon=_outline(home.simplify(ROUGH)),
            coast="".join(line(to_xy(part.coords)) for part in shapely.get_parts(coast.simplify(ROUGH)) if part.length),
            lands=tuple(Land(path=_outline(shape), side=country.side) for country, shape in abroad),
            rivers=tuple((river.rank, project.path(river.lines)) for river in backdrop.rivers),
            boundaries="".join(project.path(boundary.lines) for boundary in backdrop.boundaries),
            links="".join(line([towns[one], towns[other]]) for one, other in board.links),
        ),
        sites=sites,
        regions=regions,
        tiers=label_tiers(sites, regions, pieces=not board.defender),
    )


def _lay_out_hexes(board: Board, flat: Flattening, lattice: Lattice) -> Layout:
    """Lay out a board of hexes. Neighbours are taken to be linked, so only the exceptions are drawn."""
    picture = board.backdrop.picture
    corners = [corner for town in board.town for corner in lattice.corners(town)]
    project = Projection.around(flat, [*corners, *([(0, 0), (picture.width, picture.height)] if picture else [])])
    towns = {town: project(lattice.point(*cell)) for town, cell in lattice.cells.items()}
    edges = lattice.edges(project)
    home = shapely.union_all([shapely.Polygon([edge.start for edge in ring]) for ring in edges.values()])
    left, top, right, bottom = map(round, home.bounds)
    theatre = (left - BORDER, top - BORDER, right + BORDER, bottom + BORDER)
    frame = _frame(board.backdrop, project) or (left - SHORE, top - SHORE, right + SHORE, bottom + SHORE)
    if picture:
        theatre = (min(left, frame[0]), min(top, frame[1]), max(right, frame[2]), max(bottom, frame[3]))
    borders = {(town, edge.beyond): edge for town, ring in edges.items() for edge in ring if edge.beyond}
    barriers = (edge for (one, other), edge in borders.items() if one < other and other not in board.neighbours[one])
    (x, y), ring = next(zip(towns.values(), edges.values(), strict=True))
    about = [(edge.start[0] - x, edge.start[1] - y) for edge in ring]
    return Layout(
        defender=None,
        invaders=(),
        credit=board.backdrop.credit,
        picture=picture,
        frame=frame,
        theatre=theatre,
        scenery=Scenery(
            home=_outline(home),
            ribbon="",
            coast="",
            lands=(),
            rivers=(),
            boundaries="",
            links="".join(
                line([towns[one], towns[other]]) for one, other in board.links if (one, other) not in borders
            ),
            barriers="".join(line([edge.start, edge.end]) for edge in barriers),
        ),
        sites=_sites(board, towns, edges),
        regions=(),
        tiers=(),
        hexes=Hexes(pitch=round(dist(about[0], about[2])), outline=line(about) + "z"),
    )


def _projection(board: Board, flat: Flattening, homes: list[Country]) -> Projection:
    places = [town.place for town in board.towns]
    if picture := board.backdrop.picture:
        return Projection.around(flat, [*places, (0, 0), (picture.width, picture.height)])
    border = [point for country in homes for polygon in country.polygons for ring in polygon for point in ring]
    reach = INLAND if board.backdrop.countries and not board.defender else 1
    return Projection.around(flat, [*border, *places], 0 if border else reach * reach_of(list(map(flat, places))))


def _frame(backdrop: Backdrop, project: Projection) -> Bounds | None:
    if backdrop.picture:
        (left, top), (right, bottom) = project((0, 0)), project((backdrop.picture.width, backdrop.picture.height))
        return left, top, max(right, left + 1), max(bottom, top + 1)
    if backdrop.frame and backdrop.countries:
        west, south, east, north = backdrop.frame
        (left, top), (right, bottom) = project((west, north)), project((east, south))
        if min(right - left, bottom - top) > BORDER:
            return left, top, right, bottom
    return None


def _open_ground(towns: list[XY], picture: Bounds | None) -> BaseGeometry:
    ground = ground_around(towns, max(reach_of(towns), LEAST_REACH))
    if picture:
        # With the towns' own bounds, so that one on the very edge still has ground.
        ground &= shapely.GeometryCollection([shapely.box(*picture), shapely.multipoints(towns)]).envelope
    return shapely.set_precision(ground, 1)


def _dry_ground(towns: list[XY], land: BaseGeometry) -> BaseGeometry:
    """Return the land round the towns, less any island that has none. A town at sea gets an island of its own."""
    reach = max(reach_of(towns), LEAST_REACH)
    points = [shapely.Point(town) for town in towns]
    islands = [point.buffer(reach / 2, quad_segs=6) for point in points if not land.intersects(point)]
    ground = shapely.union_all([ground_around(towns, INLAND * reach) & land, *islands], grid_size=1)
    settled = shapely.MultiPoint(points)
    return shapely.union_all([part for part in shapely.get_parts(ground) if part.area and part.intersects(settled)])


def _spread(points: Iterable[XY]) -> Iterator[XY]:
    """Snap points to a coarse grid, which keeps markup short and pins on their links. No two get the same point."""
    taken: set[XY] = set()
    around: dict[XY, Iterator[XY]] = {}
    for x, y in points:
        wanted = round(x / STEP) * STEP, round(y / STEP) * STEP
        free = next(each for each in around.setdefault(wanted, _outwards(*wanted)) if each not in taken)
        taken.add(free)
        yield free


def _outwards(x: int, y: int) -> Iterator[XY]:
    for far in count(0, STEP):
        for along in range(-far, far + 1, STEP):
            yield from ((x + far, y + along), (x - far, y + along), (x + along, y + far), (x + along, y - far))


def _sites(board: Board, towns: dict[str, XY], edges: dict[str, list[Edge]]) -> tuple[Site, ...]:
    return tuple(
        Site(
            id=town.id, name=town.name, rank=town.rank, x=x, y=y, room=round(room) or PLANE, edges=tuple(edges[town.id])
        )
        for town, (x, y), room in zip(board.town.values(), towns.values(), spacings(list(towns.values())), strict=True)
    )


def _outline(shape: BaseGeometry) -> str:
    rings = shapely.get_rings(shapely.get_parts(shape))
    return "".join(line(to_xy(ring.coords)) + "z" for ring in rings)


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
