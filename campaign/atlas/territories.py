"""Dividing a country among its towns: each gets the ground that is nearer to it than to any other."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.atlas.layout import XY, Edge
from campaign.atlas.svg import course


def divide(country: BaseGeometry, towns: dict[str, XY]) -> dict[str, list[Edge]]:
    rings = list(_rings(country, towns))
    owner = {step: town for town, ring in rings for step in pairwise(ring)}
    edges: dict[str, list[Edge]] = {town: [] for town in towns}
    for town, ring in rings:
        for beyond, run in groupby(pairwise(ring), key=lambda step: owner.get((step[1], step[0]))):
            steps = list(run)
            points = [steps[0][0], *(end for _, end in steps)]
            edges[town].append(Edge(beyond, points[0], points[-1], "" if beyond else course(points)))
    return edges


def whole(coordinates: Sequence[Sequence[float]] | shapely.coords.CoordinateSequence) -> list[XY]:
    return [(round(point[0]), round(point[1])) for point in coordinates]


def _rings(country: BaseGeometry, towns: dict[str, XY]) -> Iterator[tuple[str, list[XY]]]:
    ids = list(towns)
    points = shapely.MultiPoint(list(towns.values()))
    nearest = shapely.STRtree(list(points.geoms))
    cells = shapely.voronoi_polygons(points, extend_to=country.buffer(10))
    # Cutting all the lines at once, on the grid, gives neighbours exactly the same corners.
    cuts = shapely.union_all([country.boundary, *(cell.boundary for cell in cells.geoms)], grid_size=1)
    for face in shapely.get_parts(shapely.orient_polygons(shapely.polygonize([cuts]))):
        inside = face.representative_point()
        if country.contains(inside):
            for ring in (face.exterior, *face.interiors):
                yield ids[int(nearest.nearest(inside))], whole(ring.coords)
