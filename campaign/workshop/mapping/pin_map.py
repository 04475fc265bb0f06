"""The map of a pin campaign's draft."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from campaign.workshop.mapping.draft_map import Choices, DraftMap, refusal
from scenarios.core.authoring import Document
from scenarios.core.maps import MOST_TOWNS


class PinMap(DraftMap):
    """A pack's maps share its towns: each has those that its links name, and those that no map names."""

    field, most, longest_stem = "towns", MOST_TOWNS, 50

    def __init__(self, document: Document, key: str) -> None:
        maps = document["maps"]
        self.key = key if key in maps else next(iter(maps), "main")
        network = maps.get(self.key) or {"name": _("Map"), "links": [], "drawn": [], "cut": []}
        elsewhere = {town for name, other in maps.items() if name != self.key for town in _named(other)}
        own = _named(network)
        towns = (town for town in document["towns"] if town["id"] in own or town["id"] not in elsewhere)
        super().__init__(document, network, towns, elsewhere)

    @property
    def words(self) -> dict[str, str]:
        return {"place": _("town"), "places": _("towns")}

    @property
    def sides(self) -> list[Document]:
        return list(self.document["invaders"])

    @property
    def maps(self) -> Mapping[str, Document]:
        return dict(self.document["maps"])

    @property
    def choices(self) -> Choices:
        return {
            "rank": (_("Kind"), {"town": _("Town"), "city": _("City"), "capital": _("Capital")}),
            "frontier": (_("Jump-off for"), {"": _("Nobody")} | {side["id"]: side["adjective"] for side in self.sides}),
        }

    def mark(self, town: Document, marks: Document) -> None:
        if other := marks.keys() - self.choices.keys():
            raise refusal(_("A pin campaign's towns have no such mark."), min(other))
        if (marks.get("frontier") or "") not in self.choices["frontier"][1]:
            raise refusal(_("That side is no longer one of the invaders."), "frontier")
        town.update({name: value or None for name, value in marks.items()})

    def remove(self, ids: Iterable[str]) -> None:
        """Remove towns from this map. A town leaves the pack when no other map has it."""
        gone = set(ids)
        self.towns = {id: town for id, town in self.towns.items() if id not in gone}
        gone -= self.elsewhere
        self.document["towns"] = [town for town in self.every if town["id"] not in gone]

    def forget_towns(self) -> None:
        self.network = {"name": _("Map")}
        self.document.update(towns=[], maps={})

    def store(self) -> None:
        super().store()
        self.document["maps"][self.key] = self.network


def _named(network: Document) -> set[str]:
    return {town for link in (*network["links"], *network["cut"]) for town in link}
