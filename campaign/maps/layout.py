"""A board's geometry, worked out once and stored.

Everything lies on the *plane*: a square of `PLANE` units a side around the ground that is fought over, with y
pointing down. A *size* is the side of that square on the screen, in pixels.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from scenarios.core.maps import Picture, Rank, Side, Situation
from scenarios.core.model import Model

LAYOUT_VERSION = 3
"""Raise it when the same board would be laid out differently."""
PLANE = 4000

XY = tuple[int, int]
Bounds = tuple[int, int, int, int]
"""These are the left, top, right and bottom edges."""


class Edge(NamedTuple):
    """A stretch of a territory's outline. All outlines run the same way round, so that they chain."""

    beyond: str | None
    """The town on the other side, or None along the country's border."""
    start: XY
    end: XY
    course: str
    """Relative path data along the border. An edge between two towns is straight, and has none."""


class Site(Model):
    """A town on the plane."""

    id: str
    name: str
    rank: Rank
    x: int
    y: int
    room: int
    """The distance to the nearest other town."""
    edges: tuple[Edge, ...]


class Region(Model):
    """The name of a country or a sea."""

    lines: tuple[str, ...]
    water: bool
    x: int
    y: int
    fits_from: int
    """The least size at which the name stays within what it names."""


class Label(NamedTuple):
    town: str
    dx: int
    dy: int
    anchor: str
    near: dict[str, float]
    """The towns close by, each with the least radius of a mark there that would touch this label."""


class TierLabels(Model):
    """The names that are shown over one range of sizes."""

    labels: tuple[Label, ...]
    regions: tuple[int, ...]


class Land(Model):
    path: str
    side: str | None


class Scenery(Model):
    """The fixed layers, as path data."""

    home: str
    ribbon: str
    """The home border with fewer points. Wide strokes are slow to paint, and hide the detail anyway."""
    coast: str
    lands: tuple[Land, ...]
    rivers: tuple[tuple[int, str], ...]
    boundaries: str
    links: str
    barriers: str = ""
    """The edges between hexes that touch but are not linked."""


class Hexes(Model):
    pitch: int
    """The distance between the centres of neighbours."""
    outline: str
    """The path data of a hex about the origin."""


class Layout(Model):
    version: int = LAYOUT_VERSION
    defender: Side | None
    invaders: tuple[Side, ...]
    credit: str
    picture: Picture | None = None
    """The map's picture, which fills the frame."""
    frame: Bounds
    theatre: Bounds
    scenery: Scenery
    sites: tuple[Site, ...]
    regions: tuple[Region, ...]
    tiers: tuple[TierLabels, ...]
    hexes: Hexes | None = None

    @cached_property
    def site(self) -> Mapping[str, Site]:
        return {site.id: site for site in self.sites}

    @cached_property
    def side(self) -> Mapping[str, Side]:
        return {side.id: side for side in (*self.invaders, self.defender) if side}

    @cached_property
    def spacing(self) -> int:
        """The usual distance from a town to its nearest neighbour."""
        return sorted(site.room for site in self.sites)[len(self.sites) // 2]

    @property
    def busy(self) -> bool:
        """Whether a picture or textures may lie under any name."""
        return bool(self.picture) or not self.defender

    def sides_in(self, situation: Situation) -> Mapping[str, Side]:
        return self.side or {side.id: side for side in situation.sides}
