"""All that the editor draws, on flat ground: x runs rightwards and y downwards."""

from collections.abc import Iterable, Mapping
from math import floor, log10
from typing import Any

from pydantic import Field

from campaign.files import map_pictures
from campaign.workshop import drafts
from campaign.workshop.findings import findings_of
from campaign.workshop.mapping.conquest_map import ConquestMap
from campaign.workshop.mapping.draft_map import BLANK, Box, DraftMap, box_around
from campaign.workshop.mapping.opening import map_of
from campaign.workshop.models import Draft
from scenarios.core.maps import Point
from scenarios.core.model import Model

Spot = tuple[float, float]
Lines = list[list[Spot]]
UNMARKED = {"rank": "town", "frontier": None}


class DrawnTown(Model):
    id: str
    name: str
    rank: str
    frontier: str | None
    kind: str | None = Field(None, description="In a conquest, as are the next three")
    holder: str | None = None
    home: bool = False
    mission: str | None = None
    at: Spot = Field(description="On flat ground. On the globe that is Mercator's projection, in degrees")
    territory: Lines


class DrawnFinding(Model):
    text: str
    error: bool
    towns: tuple[str, ...]
    anchor: str


class DrawnSide(Model):
    id: str
    adjective: str
    colour: str
    shape: str


class DrawnKind(Model):
    id: str
    name: str
    symbol: str


class DrawnCell(Model):
    at: Spot
    territory: Lines


class MapDrawing(Model):
    revision: int
    map: str
    globe: bool
    bounds: Box = Field(description="Left, top, right, bottom")
    picture: str | None = Field(description="The address of the picture, which fills the bounds")
    borders: Lines
    rivers: Lines
    invaders: list[DrawnSide] = Field(description="Or, in a conquest, all its sides")
    kinds: list[DrawnKind]
    hexes: bool
    shore: list[DrawnCell] = Field(description="Where a hex could be added")
    towns: list[DrawnTown]
    links: list[tuple[str, str]]
    drawn: list[tuple[str, str]] = Field(description="The links that were added by choice")
    cut: list[tuple[str, str]] = Field(description="Those that were removed by choice")
    reserved: list[str] = Field(description="The ids of towns that are retired, or on the pack's other maps")
    findings: list[DrawnFinding]
    undo: str | None
    redo: str | None


def drawing_of(draft: Draft, key: str) -> MapDrawing:
    draft_map = map_of(draft, key)
    points, picture, flat = draft_map.points, draft_map.picture, draft_map.flat
    borders, rivers, home = _scenery(draft_map) if flat.globe else ([], [], [])
    hexes, shore, kinds = _of_conquest(draft_map) if isinstance(draft_map, ConquestMap) else ({}, [], [])
    bounds = _bounds(draft_map, [*points.values(), *(point for ring in home for point in ring)])
    if shore:
        bounds = box_around(corner for cell in shore for corner in cell.territory[0])
    digits = 5 - floor(log10(max(bounds[2] - bounds[0], bounds[3] - bounds[1])))
    territories = hexes or _territories(points, home, bounds if picture else None)
    undo, redo = drafts.next_steps(draft)
    return MapDrawing(
        revision=draft.revision,
        map=draft_map.key,
        globe=flat.globe,
        bounds=bounds,
        picture=f"{draft.get_absolute_url()}map/picture.jpg?v={map_pictures.version(picture)}" if picture else None,
        borders=_rounded(borders, digits),
        rivers=_rounded(rivers, digits),
        invaders=[DrawnSide(**_part(side, DrawnSide)) for side in draft_map.sides],
        kinds=kinds,
        hexes=draft_map.ground == "hexes",
        shore=shore,
        towns=[
            DrawnTown(
                **_part(UNMARKED | town, DrawnTown),
                at=points[id],
                territory=_rounded(territories.get(id, []), digits - 1),
            )
            for id, town in draft_map.towns.items()
        ],
        links=sorted(draft_map.links),
        drawn=sorted(draft_map.drawn),
        cut=sorted(draft_map.cut),
        reserved=sorted(draft_map.elsewhere - draft_map.towns.keys()),
        findings=[
            DrawnFinding(text=each.text, error=each.is_error, towns=each.towns, anchor=each.anchor)
            for each in findings_of(draft)
            if each.page == "map"
        ],
        undo=undo,
        redo=redo,
    )


def _of_conquest(draft_map: ConquestMap) -> tuple[dict[str, Lines], list[DrawnCell], list[DrawnKind]]:
    """Return the outlines of any hexes, the cells beside them, and the kinds of place."""
    kinds = [DrawnKind(**_part(kind, DrawnKind)) for kind in draft_map.document["kinds"]]
    if not (lattice := draft_map.lattice):
        return {}, [], kinds
    shore = [
        DrawnCell(at=lattice.point(*cell), territory=_rounded([lattice.corners_of(*cell)], 4))
        for cell in draft_map.shore(lattice)
    ]
    return {town: [lattice.corners(town)] for town in draft_map.towns}, shore, kinds


def _part(record: Mapping[str, Any], schema: type[Model]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if name in schema.model_fields}


def _rounded(lines: Iterable[Iterable[Point]], digits: int) -> Lines:
    return [[(round(x, digits), round(y, digits)) for x, y in line] for line in lines]


def _bounds(draft_map: DraftMap, points: list[Point]) -> Box:
    if picture := draft_map.picture:
        return 0, 0, picture.width, picture.height
    left, top, right, bottom = box_around(points or [(0, 0), BLANK])
    alone = 1 if draft_map.flat.globe else BLANK[0] / 2
    margin = max(right - left, bottom - top) / 8 or alone
    return left - margin, top - margin, right + margin, bottom + margin


def _scenery(draft_map: DraftMap) -> tuple[Lines, Lines, Lines]:
    """Return the lines of all borders, of the rivers, and of the defender's own border."""
    backdrop, flat = draft_map.document["backdrop"], draft_map.flat

    def outlines(countries: Iterable[Any]) -> Lines:
        return [
            list(map(flat, part[0])) for country in countries for part in country["polygons"] if part and part[0][3:]
        ]

    defender = draft_map.document.get("defender")
    homes = (country for country in backdrop["countries"] if defender and country["side"] == defender["id"])
    rivers = [list(map(flat, line)) for river in backdrop["rivers"] for line in river["lines"]]
    return outlines(backdrop["countries"]), rivers, outlines(homes)


def _territories(points: Mapping[str, Point], home: Lines, picture: Box | None) -> dict[str, Lines]:
    town_at = {point: town for town, point in points.items()}
    if len(town_at) < 2:
        return {}
    # Imported here so that a server whose members make no maps never loads shapely and numpy.
    from campaign.maps.territories import sketch

    return dict(zip(town_at.values(), sketch(list(town_at), home, picture), strict=True))
