"""What the rules tell the atlas: a board that never changes, and the situation on it."""

from collections.abc import Mapping
from functools import cached_property
from math import asin, cos, radians, sin, sqrt
from typing import Annotated, Literal

from pydantic import Field

from scenarios.model import Model

Slug = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,59}$")]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
Shape = Literal["circle", "square", "diamond", "triangle", "hexagon"]
Point = tuple[float, float]
"""Longitude, then latitude, as in GeoJSON."""

EARTH_RADIUS_METRES = 6_371_000


class Side(Model):
    id: Slug
    name: str = Field(description="The country, such as Germany")
    adjective: str = Field(description="Such as German")
    people: str = Field(description="Such as Germans")
    colour: Colour
    shape: Shape


class Town(Model):
    id: Slug
    name: str
    aliases: tuple[str, ...] = ()
    lat: float
    lon: float
    rank: Literal["capital", "city", "town"] = "town"
    frontier: Slug | None = Field(None, description="The invading side that may jump off here")

    @property
    def is_city(self) -> bool:
        return self.rank != "town"

    def metres_to(self, other: "Town") -> int:
        """The great-circle distance, as a whole number so that the rules compare integers."""
        north, east = radians(other.lat - self.lat), radians(other.lon - self.lon)
        chord = sin(north / 2) ** 2 + cos(radians(self.lat)) * cos(radians(other.lat)) * sin(east / 2) ** 2
        return round(2 * EARTH_RADIUS_METRES * asin(sqrt(chord)))


class Country(Model):
    id: Slug
    name: str
    label: Point
    side: Slug | None = Field(None, description="Whose homeland it is. The defender's is fought over.")
    polygons: tuple[tuple[tuple[Point, ...], ...], ...] = Field(description="As in a GeoJSON MultiPolygon")


class River(Model):
    name: str
    rank: int = Field(ge=1, le=3, description="1 is the widest")
    lines: tuple[tuple[Point, ...], ...]


class Boundary(Model):
    """A line of interest that plays no part in the rules."""

    name: str
    lines: tuple[tuple[Point, ...], ...]


class Sea(Model):
    name: str
    label: Point


class Backdrop(Model):
    credit: str
    frame: tuple[float, float, float, float] = Field(description="West, south, east, north")
    countries: tuple[Country, ...]
    rivers: tuple[River, ...] = ()
    boundaries: tuple[Boundary, ...] = ()
    seas: tuple[Sea, ...] = ()


class Board(Model):
    """One playable map."""

    defender: Side
    invaders: tuple[Side, ...]
    towns: tuple[Town, ...]
    links: tuple[tuple[Slug, Slug], ...]
    backdrop: Backdrop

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


class Situation(Model):
    """The public facts on a board at one moment."""

    bound: int
    pins: tuple[Mark, ...] = ()
    provisional: tuple[Mark, ...] = ()
    battles: tuple[Mark, ...] = ()
