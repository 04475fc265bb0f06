"""What the rules give the code that draws maps: a board, and the situation on it."""

from collections.abc import Mapping
from functools import cached_property
from math import asin, cos, dist, radians, sin, sqrt
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from scenarios.core.model import Model
from scenarios.core.texts import Label, Name, Text

Slug = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,59}$")]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
Shape = Literal[
    "circle",
    "square",
    "diamond",
    "triangle",
    "hexagon",
    "wedge",
    "plus",
    "spark",
    "hourglass",
    "dome",
    "heart",
    "chevron",
]
Symbol = Literal[
    "plain", "town", "city", "fort", "mine", "beach", "forest", "hills", "water", "port", "ruins", "shrine"
]
Rank = Literal["capital", "city", "town"]
Longitude = Annotated[float, Field(ge=-360, le=360, allow_inf_nan=False)]
Latitude = Annotated[float, Field(ge=-90, le=90, allow_inf_nan=False)]
Point = tuple[Longitude, Latitude]
"""A position on the globe: longitude and then latitude, as in GeoJSON."""
Course = Annotated[tuple[Point, ...], Field(max_length=20_000)]
Courses = Annotated[tuple[Course, ...], Field(max_length=500)]

EARTH_RADIUS_METRES = 6_371_000
MOST_TOWNS = 2000
FARTHEST = 100_000_000
"""The limit on x and y, either side of zero."""

STOCK_SIDES: tuple[tuple[str, Colour, Shape], ...] = (
    ("red", "#b8281f", "circle"),
    ("blue", "#1c5fb0", "square"),
    ("green", "#12876a", "triangle"),
    ("yellow", "#dba400", "diamond"),
    ("purple", "#55267d", "plus"),
    ("orange", "#e56b12", "wedge"),
    ("black", "#24242a", "spark"),
    ("pink", "#dc6fa8", "hourglass"),
    ("cyan", "#2aaed6", "dome"),
    ("brown", "#6b4220", "chevron"),
    ("lime", "#8fbf2a", "heart"),
    ("grey", "#7c828c", "hexagon"),
)
"""An id, a colour and a shape for each of twelve sides. The earlier ones are the easiest to tell apart."""


class Side(Model):
    id: Slug
    name: Name = Field(description="The country, such as Germany")
    adjective: Name = Field(description="Such as German")
    people: Name = Field(description="Such as Germans")
    colour: Colour
    shape: Shape


class Town(Model):
    """A town, placed by either `lat` and `lon` or `x` and `y`. All the towns of a pack use the same pair."""

    id: Slug
    name: Name
    aliases: tuple[Name, ...] = Field((), max_length=20)
    lat: float | None = Field(None, ge=-90, le=90)
    lon: float | None = Field(None, ge=-360, le=360)
    x: float | None = Field(None, ge=-FARTHEST, le=FARTHEST, description="Rightwards, from a picture's left edge")
    y: float | None = Field(None, ge=-FARTHEST, le=FARTHEST, description="Downwards, from a picture's top edge")
    rank: Rank = "town"
    frontier: Slug | None = Field(None, description="The invading side that may jump off here")

    @model_validator(mode="after")
    def _has_one_place(self) -> Self:
        if sorted(pair.count(None) for pair in ((self.lat, self.lon), (self.x, self.y))) != [0, 2]:
            raise ValueError("a town needs either lat and lon, or x and y")
        return self

    @property
    def place(self) -> Point:
        return (self.x or 0, self.y or 0) if self.lon is None else (self.lon, self.lat or 0)

    @property
    def is_city(self) -> bool:
        return self.rank != "town"

    def distance_to(self, other: "Town") -> int:
        """Return a distance that is only for comparing. It is a whole number, so that the rules use no floats."""
        metres = self.metres_to(other)
        return round(dist(self.place, other.place) * 1_000_000) if metres is None else metres

    def metres_to(self, other: "Town") -> int | None:
        """Return the great-circle distance, or None on a picture or a grid, which has no scale."""
        if self.lat is None or self.lon is None or other.lat is None or other.lon is None:
            return None
        north, east = radians(other.lat - self.lat), radians(other.lon - self.lon)
        chord = sin(north / 2) ** 2 + cos(radians(self.lat)) * cos(radians(other.lat)) * sin(east / 2) ** 2
        return round(2 * EARTH_RADIUS_METRES * asin(sqrt(min(chord, 1))))


class Country(Model):
    id: Slug
    name: Label
    label: Point
    side: Slug | None = Field(None, description="Whose homeland it is. The defender's is fought over.")
    polygons: tuple[Courses, ...] = Field(max_length=500, description="As in a GeoJSON MultiPolygon")


class River(Model):
    name: Label
    rank: int = Field(ge=1, le=3, description="1 is the widest")
    lines: Courses


class Boundary(Model):
    """A line of interest that plays no part in the rules."""

    name: Label
    lines: Courses


class Sea(Model):
    name: Label
    label: Point


class Picture(Model):
    """The picture that a map is drawn on."""

    digest: str = Field(pattern=r"^[0-9a-f]{64}$", description="The SHA-256 of its bytes")
    width: int = Field(ge=1, le=100_000, description="In the units of the towns' x")
    height: int = Field(ge=1, le=100_000, description="In the units of the towns' y")
    data: str | None = Field(None, description="In a file: the JPEG, PNG, WebP or HEIC itself, in base64")


class Backdrop(Model):
    """A map's background: a picture, countries and rivers, or nothing. Frame and lines need towns on the globe."""

    credit: Text = ""
    picture: Picture | None = None
    frame: tuple[Longitude, Latitude, Longitude, Latitude] | None = Field(None, description="West, south, east, north")
    countries: tuple[Country, ...] = Field((), max_length=100)
    rivers: tuple[River, ...] = Field((), max_length=300)
    boundaries: tuple[Boundary, ...] = Field((), max_length=100)
    seas: tuple[Sea, ...] = Field((), max_length=30)


class UnderPicture(Backdrop):
    """The towns' places on the globe and any borders, kept while a picture is in use and restored if it is removed."""

    picture: Literal[None] = None
    places: dict[Slug, Point] = Field({}, max_length=MOST_TOWNS, description="By town: longitude, then latitude")


class Board(Model):
    """One playable map. With no defender its sides are equal, and come with the situation, since more may join."""

    defender: Side | None = None
    invaders: tuple[Side, ...] = ()
    towns: tuple[Town, ...]
    links: tuple[tuple[Slug, Slug], ...]
    backdrop: Backdrop
    hexes: bool = Field(False, description="Whether the towns' x and y are the centres of a lattice of hexes")

    @cached_property
    def town(self) -> Mapping[str, Town]:
        return {town.id: town for town in self.towns}

    @cached_property
    def neighbours(self) -> Mapping[str, frozenset[str]]:
        linked: dict[str, set[str]] = {town.id: set() for town in self.towns}
        for one, other in self.links:
            linked[one].add(other)
            linked[other].add(one)
        return {town: frozenset(others) for town, others in linked.items()}


class Mark(Model):
    """A pin, or a battle, on a town."""

    town: str
    side: str = Field(description="Whose pin it is, or who is attacking")
    label: str = Field(description="In words, such as the name of the command")
    origin: str | None = Field(None, description="The town that the advance came from")


class Feature(Model):
    """What kind of place a town is. It belongs to the situation, since a kind can change in play."""

    town: str
    symbol: Symbol
    name: str = Field(description="The kind's name, for the legend and for titles")
    home: bool = False


class Situation(Model):
    """The public facts on a board at one moment.

    Between equal sides, `pins` are the holders, `provisional` what was taken this round and `battles` the open stakes.
    """

    bound: int
    pins: tuple[Mark, ...] = ()
    provisional: tuple[Mark, ...] = ()
    battles: tuple[Mark, ...] = ()
    sides: tuple[Side, ...] = Field((), description="The sides, on a board that has none of its own")
    features: tuple[Feature, ...] = ()
    targets: tuple[str, ...] = Field((), description="The towns that this viewer can attack")
    place_word: str = Field("", description="The campaign's word for a town, such as hex")
    bound_word: str = Field("", description="The campaign's word for a bound, such as round")
    place_pages: str = Field("towns", description="The folder of the towns' pages, under the campaign's URL")
    target_page: str = Field("book/?place=", description="Where a target is booked, less the target's id")

    def seen_from(self, present: "Situation") -> "Situation":
        """Return an earlier situation as it is shown today: with today's sides and words, and nothing to attack."""
        return self.but(targets=(), sides=present.sides, place_word=present.place_word, bound_word=present.bound_word)
