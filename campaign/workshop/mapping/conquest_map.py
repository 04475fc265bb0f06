"""The places of a conquest's draft: on a map of points or of hexes, or in a list."""

from collections.abc import Iterable
from itertools import combinations
from math import dist
from random import Random

from django.utils.translation import gettext as _

from campaign.files.spreadsheets.cells import comparable
from campaign.maps.lattice import NEIGHBOURS, Lattice
from campaign.maps.layout import XY
from campaign.workshop.mapping.draft_map import Choices, DraftMap, refusal
from campaign.workshop.mapping.linking import Link, link_of
from scenarios.conquest import hexes
from scenarios.conquest.authoring import ground
from scenarios.conquest.authoring.references import in_use, remove_places
from scenarios.conquest.hexes.grid import Outline
from scenarios.conquest.hexes.names import made_up
from scenarios.conquest.pack import MOST_PLACES
from scenarios.core.authoring import Document
from scenarios.core.i18n import capital
from scenarios.core.maps import Point

PITCH = 2 * hexes.HALF_ROW


class ConquestMap(DraftMap):
    """A retired place is not on it. One that a running campaign has already is retired, and never removed."""

    field, most, longest_stem = "places", MOST_PLACES, 19

    def __init__(self, document: Document, base: Document | None) -> None:
        self.ground, self.running = document["map"], base is not None
        self.historic = {place["id"] for place in base["places"]} if base else set()
        retired = {place["id"] for place in document["places"] if place["retired"]}
        super().__init__(document, document, in_use(document["places"]), retired)

    @property
    def words(self) -> dict[str, str]:
        return dict(self.document["words"])

    @property
    def sides(self) -> list[Document]:
        return [side | {"adjective": capital(side["name"])} for side in self.document["sides"]]

    @property
    def kinds(self) -> list[Document]:
        return in_use(self.document["kinds"])

    @property
    def choices(self) -> Choices:
        holders = {"": _("Nobody")} | {side["id"]: side["adjective"] for side in self.sides}
        kinds: Choices = {"kind": (_("Kind"), {kind["id"]: kind["name"] for kind in self.kinds})}
        return kinds | ({"holder": (_("Held by"), holders)} if self.sides else {})

    def mark(self, town: Document, marks: Document) -> None:
        if other := marks.keys() - {"kind", "holder", "home", "mission", "boon", "value", "defence"}:
            raise refusal(_("A conquest's places have no such mark."), min(other))
        if "kind" in marks and marks["kind"] not in self.choices["kind"][1]:
            raise refusal(_("The pack no longer has that kind."), "kind")
        if marks.get("holder") and all(side["id"] != marks["holder"] for side in self.sides):
            raise refusal(_("The pack no longer has that side."), "holder")
        marks = {name: None if value == "" else value for name, value in marks.items()}
        if town["id"] in self.historic and marks.get("holder", town["holder"]) != town["holder"]:
            raise refusal(_("To hand over a %(place)s in a running campaign, make a ruling.") % self.words, "holder")
        unheld = town["holder"] and marks.get("holder", town["holder"]) is None
        town.update(({"home": False} if unheld else {}) | marks)

    def kind_named(self, name: str) -> Document | None:
        named = (kind for kind in self.kinds if comparable(name) in map(comparable, (kind["name"], kind["id"])))
        return next(named, None)

    def kind_called(self, name: str) -> str:
        """Return the id of the kind of that name, which is added if the pack has none."""
        kinds = self.document["kinds"]
        if not (found := self.kind_named(name)):
            kinds.append(found := ground.new_kind(self.id_for(name, {each["id"] for each in kinds}), name))
        return str(found["id"])

    def add(self, town: Document) -> Document:
        if len(town["id"]) > self.longest_stem + 5 or "--" in town["id"] or town["id"].endswith("-"):
            raise refusal(_("An id has 24 characters at most, and a hyphen only between two others."), "town")
        return super().add(ground.new_place(self.document, **town))

    def remove(self, ids: Iterable[str]) -> None:
        gone = set(ids) & self.towns.keys()
        for id in gone:
            self.towns.pop(id)["retired"] = True
        self.elsewhere |= gone & self.historic
        remove_places(self.document, gone - self.historic)

    def forget_towns(self) -> None:
        self.document["places"] = []

    def store(self) -> None:
        """Store the links. A retired place keeps its own, for the day that it is brought back."""
        kept = [link for link in self.document["links"] if not self.elsewhere.isdisjoint(link)]
        super().store()
        self.document["links"] += kept

    @property
    def lattice(self) -> Lattice | None:
        """Return the lattice of a map of hexes, if its places lie on one."""
        if self.ground != "hexes" or not (points := self.points):
            return None
        closest = (dist(*pair) for pair in combinations(points.values(), 2))
        return Lattice.fit(points, PITCH) or Lattice.fit(points, min(closest, default=0))

    def settled(self) -> set[Link]:
        if self.ground == "none":
            return self._known(self.links)
        if not (lattice := self.lattice):
            return super().settled()
        at = {cell: town for town, cell in lattice.cells.items()}
        touching = {link_of(town, at[other]) for cell, town in at.items() for other in _around(cell) if other in at}
        return (touching - self.cut) | self.drawn

    def shore(self, lattice: Lattice) -> list[XY]:
        """Return the cells beside the map, where a hex could be added."""
        return sorted({other for cell in lattice.cells.values() for other in _around(cell)} - {*lattice.cells.values()})

    def add_hex(self, lattice: Lattice, point: Point) -> None:
        """Add a hex at the cell nearest to a point, or bring back the one that was retired there."""
        cell = lattice.cell_at(point)
        if sum(cell) % 2 != sum(next(iter(lattice.cells.values()))) % 2:
            raise refusal(_("That is not the middle of a hex."), "add")
        for place in self.every:
            if lattice.cell_at((place["x"] or 0, place["y"] or 0)) == cell:
                place["retired"], self.towns[place["id"]] = False, place
                self.elsewhere.discard(place["id"])
                return
        self.check_room(len(self.every) + 1)
        name = next(made_up(["open"], Random(str(cell)), (place["name"] for place in self.every)))
        x, y = (round(each, 6) for each in lattice.point(*cell))
        self.add({"id": self.id_for(name, {place["id"] for place in self.every}), "name": name, "x": x, "y": y})

    @property
    def sizes(self) -> dict[str, int]:
        """Return the fewest and the most hexes that a map for these sides can have, and the number to suggest."""
        starts = ground.starts_in(self.document)
        least = hexes.fewest_hexes(starts)
        return {
            "least": least,
            "most": hexes.MOST_HEXES,
            "usual": len(self.towns) if len(self.towns) >= least else hexes.usual_size(starts),
        }

    def generate(self, seed: int, size: int | None, shape: Outline) -> None:
        self.check_not_running()
        if size is not None and not self.sizes["least"] <= size <= self.sizes["most"]:
            raise refusal(_("A map for these sides needs from %(least)d to %(most)d hexes.") % self.sizes, "size")
        ground.generate(self.document, seed, size, shape)


def _around(cell: XY) -> list[XY]:
    return [(cell[0] + across, cell[1] + down) for across, down in NEIGHBOURS]
