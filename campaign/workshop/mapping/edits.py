"""The edits that can be made to a map. Each says how things should end up, so sending one twice does no harm."""

from collections.abc import Callable
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import Field, RootModel

from campaign.workshop import drafts
from campaign.workshop.mapping.conquest_map import ConquestMap
from campaign.workshop.mapping.draft_map import DraftMap, refusal
from campaign.workshop.mapping.linking import link_of
from campaign.workshop.mapping.opening import map_of
from campaign.workshop.models import Draft
from scenarios.conquest.hexes.grid import Outline
from scenarios.conquest.pack import MOST_PLACES
from scenarios.core.authoring import Document
from scenarios.core.maps import FARTHEST, MOST_TOWNS, Point, Rank, Slug
from scenarios.core.messages import Objection, Refusal
from scenarios.core.model import Model
from scenarios.core.texts import Name, Text

Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST, allow_inf_nan=False)]
Place = Annotated[tuple[Coordinate, Coordinate], Field(description="x and y, or on the globe longitude and latitude")]


class PlaceTown(Model):
    type: Literal["place"]
    town: Slug = Field(description="An id of your choice. A town that has it already is never changed")
    name: Name
    place: Place

    def label(self, draft_map: DraftMap) -> str:
        return _("Place %(town)s") % {"town": self.name}

    def apply(self, draft_map: DraftMap) -> None:
        where = _checked(draft_map, self.place)
        if there := draft_map.towns.get(self.town):
            if {"name": self.name.strip(), **where}.items() <= there.items():
                return
            text = _("The map has %(name)s already, perhaps from another tab. Nothing is moved.") % there
            raise Refusal(Objection("state", None, text, "town"))
        if self.town in draft_map.elsewhere:
            raise refusal(
                _("The pack has a %(place)s with the id “%(id)s” elsewhere.") % {"id": self.town, **draft_map.words},
                "town",
            )
        draft_map.check_room(len(draft_map.every) + 1)
        with draft_map.rearranging():
            draft_map.add({"id": self.town, "name": self.name.strip(), **where})


class ChangeTown(Model):
    """Change a town. Any field that you leave out stays as it is."""

    type: Literal["change"]
    town: str
    name: Name | None = None
    place: Place | None = None
    rank: Rank | None = None
    frontier: str | None = Field(None, description="The invading side that may jump off here, or blank for none")
    kind: str | None = Field(None, description="In a conquest, as are the next three")
    holder: str | None = Field(None, description="The side that holds it at the start, or blank for none")
    home: bool | None = None
    mission: Text | None = Field(None, description="Blank for its kind's")

    def label(self, draft_map: DraftMap) -> str:
        only = self.model_fields_set - {"type", "town"}
        words = _("Move %(town)s") if only == {"place"} else _("Change %(town)s")
        return (_("Rename %(town)s") if only == {"name"} else words) % {"town": _town(draft_map, self.town)["name"]}

    def apply(self, draft_map: DraftMap) -> None:
        town = _town(draft_map, self.town)
        draft_map.mark(town, self.model_dump(exclude={"type", "town", "name", "place"}, exclude_none=True))
        if self.place:
            where = _checked(draft_map, self.place)
            with draft_map.rearranging():
                town.update(where)
        town["name"] = (self.name or town["name"]).strip()


class RemoveTown(Model):
    type: Literal["remove"]
    town: str

    def label(self, draft_map: DraftMap) -> str:
        return _("Delete %(town)s") % {"town": draft_map.towns.get(self.town, {}).get("name")}

    def apply(self, draft_map: DraftMap) -> None:
        if self.town in draft_map.towns:
            with draft_map.rearranging():
                draft_map.remove([self.town])


class LinkTowns(Model):
    """Link or unlink two towns. Links that are proposed later respect this choice."""

    type: Literal["link"]
    town: str
    other: str
    linked: bool

    def label(self, draft_map: DraftMap) -> str:
        words = _("Link %(town)s to %(other)s") if self.linked else _("Unlink %(town)s from %(other)s")
        return words % {"town": _town(draft_map, self.town)["name"], "other": _town(draft_map, self.other)["name"]}

    def apply(self, draft_map: DraftMap) -> None:
        if _town(draft_map, self.town) is _town(draft_map, self.other):
            raise refusal(_("A %(place)s cannot be linked to itself.") % draft_map.words, "other")
        draft_map.choose(link_of(self.town, self.other), linked=self.linked)


class ProposeLinks(Model):
    """Propose all links afresh, forgetting every one that was added or removed by choice."""

    type: Literal["propose"]

    def label(self, draft_map: DraftMap) -> str:
        return _("Propose all links afresh")

    def apply(self, draft_map: DraftMap) -> None:
        with draft_map.rearranging():
            draft_map.drawn, draft_map.cut = set(), set()


class ClearMap(Model):
    """Delete every town, the pack's other maps, and any countries and rivers. A picture stays."""

    type: Literal["clear"]

    def label(self, draft_map: DraftMap) -> str:
        return _("Clear the map")

    def apply(self, draft_map: DraftMap) -> None:
        draft_map.clear()


class PaintPlaces(Model):
    """In a conquest, give several places a kind or a first holder, or make them homes."""

    type: Literal["paint"]
    towns: tuple[str, ...] = Field(max_length=MOST_TOWNS)
    kind: str | None = None
    holder: str | None = Field(None, description="Blank for nobody")
    home: bool | None = None

    def label(self, draft_map: DraftMap) -> str:
        return _("Paint %(places)s") % draft_map.words

    def apply(self, draft_map: DraftMap) -> None:
        marks = self.model_dump(exclude={"type", "towns"}, exclude_none=True)
        for town in draft_map.towns.keys() & set(self.towns):
            draft_map.mark(draft_map.towns[town], marks)


class ShapeHexes(Model):
    """Cut hexes away, or add some."""

    type: Literal["shape"]
    cut: tuple[str, ...] = Field((), max_length=MOST_TOWNS)
    add: tuple[Place, ...] = Field((), max_length=MOST_PLACES, description="Their middles, as in the map's `shore`")

    def label(self, draft_map: DraftMap) -> str:
        return _("Add hexes") if self.add else _("Cut hexes away")

    def apply(self, draft_map: DraftMap) -> None:
        hexes = _of_hexes(draft_map)
        lattice = hexes.lattice
        with hexes.rearranging():
            hexes.remove(self.cut)
            for point in self.add:
                if lattice is None:
                    raise refusal(_("There are no hexes to add to. Make a new map."), "add")
                hexes.add_hex(lattice, point)


class GenerateHexes(Model):
    """Replace a map of hexes with a new one, on which the pack's kinds are scattered and each side has a fair start."""

    type: Literal["generate"]
    seed: int = Field(ge=0, le=999_999_999, description="The same seed gives the same map")
    size: int | None = Field(None, description="About how many hexes. The outline is kept symmetrical")
    shape: Outline = "hexagon"

    def label(self, draft_map: DraftMap) -> str:
        return _("Make a new map")

    def apply(self, draft_map: DraftMap) -> None:
        _of_hexes(draft_map).generate(self.seed, self.size, self.shape)


def _of_hexes(draft_map: DraftMap) -> ConquestMap:
    if not isinstance(draft_map, ConquestMap) or draft_map.ground != "hexes":
        raise refusal(_("This is not a map of hexes."))
    return draft_map


Edit = (
    PlaceTown | ChangeTown | RemoveTown | LinkTowns | ProposeLinks | ClearMap | PaintPlaces | ShapeHexes | GenerateHexes
)


class MapEdit(RootModel[Annotated[Edit, Field(discriminator="type")]]):
    pass


def make(draft: Draft, key: str, *edits: Edit) -> Draft:
    """Apply edits to the map called `key`, as one undoable step."""

    def apply(draft_map: DraftMap) -> None:
        for edit in edits:
            edit.apply(draft_map)

    return change(draft, key, edits[0].label, apply)


def change(draft: Draft, key: str, label: Callable[[DraftMap], str], edit: Callable[[DraftMap], object]) -> Draft:
    """Apply `edit` to the draft as it now stands, so that what two tabs do is merged and neither is stale."""
    words = label(map_of(draft, key))
    return drafts.change(draft, None, words, lambda document: edit(map_of(draft, key, document)))


def fields_at(place: Point, *, globe: bool) -> Document:
    x, y = (round(each, 6) for each in place)
    if globe:
        return {"lat": y, "lon": x if abs(x) <= 180 else round((x + 180) % 360 - 180, 6), "x": None, "y": None}
    return {"lat": None, "lon": None, "x": x, "y": y}


def _checked(draft_map: DraftMap, place: Point) -> Document:
    (x, y), globe, picture = place, draft_map.flat.globe, draft_map.picture
    if draft_map.ground != "points":
        raise refusal(_("Only on a map of points can a %(place)s be placed or moved.") % draft_map.words, "place")
    if globe and abs(y) > 90:
        raise refusal(_("A latitude is between −90 and 90."), "place")
    if picture and not (0 <= x <= picture.width and 0 <= y <= picture.height):
        text = _("That is off the picture, which is %(width)d across and %(height)d down.")
        raise refusal(text % {"width": picture.width, "height": picture.height}, "place")
    return fields_at(place, globe=globe)


def _town(draft_map: DraftMap, id: str) -> Document:
    if id not in draft_map.towns:
        raise Refusal(
            Objection("state", None, _("That %(place)s has been deleted, perhaps in another tab.") % draft_map.words)
        )
    return draft_map.towns[id]
