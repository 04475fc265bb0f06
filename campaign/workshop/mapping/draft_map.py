"""One map of a draft, as the editor reads and changes it. The draft's values may be wrong, so nothing is assumed."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, count

from django.utils.text import slugify
from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaign.maps.projection import Flattening
from campaign.workshop.mapping.linking import Link, link_of, settle
from scenarios.core.authoring import Document
from scenarios.core.i18n import plain
from scenarios.core.maps import Backdrop, Picture, Point, Town
from scenarios.core.messages import Objection, Refusal

BLANK = (1000, 700)
"""The width and height of a map that has neither a picture nor towns."""

Box = tuple[float, float, float, float]
Choices = dict[str, tuple[str, Mapping[str, str]]]
"""For each mark that a town can have: its label, and the names of its values."""


def refusal(text: str, field: str | None = None) -> Refusal:
    return Refusal(Objection("input", None, text, field))


def box_around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def place_of(town: Document) -> Point:
    return (town["x"] or 0, town["y"] or 0) if town["lon"] is None else (town["lon"], town["lat"] or 0)


class DraftMap(ABC):
    """What the maps of all scenarios share. A town is any place on one."""

    field: str
    """The document's list of towns."""
    most: int
    longest_stem: int
    """How much of a name goes into an id."""
    key = "main"
    ground = "points"
    """This is `points`, `hexes`, or `none` for a list that has no map."""
    running = False
    """Whether it is the map of a running campaign."""

    def __init__(self, document: Document, network: Document, towns: Iterable[Document], elsewhere: set[str]) -> None:
        """`network` holds the links. `elsewhere` has the ids that the pack uses off this map."""
        self.document, self.network, self.elsewhere = document, network, elsewhere
        self.towns: dict[str, Document] = {town["id"]: town for town in towns}
        self.links, self.drawn, self.cut = (self._known(network[name]) for name in ("links", "drawn", "cut"))

    @property
    @abstractmethod
    def words(self) -> dict[str, str]:
        """Return what a town is called, as `place` and `places`."""

    @property
    @abstractmethod
    def sides(self) -> list[Document]:
        """Return the sides that can be marked on it, each with an `id`, `adjective`, `colour` and `shape`."""

    @property
    @abstractmethod
    def choices(self) -> Choices: ...

    @abstractmethod
    def mark(self, town: Document, marks: Document) -> None:
        """Give a town these marks, or refuse one that it cannot have."""

    @abstractmethod
    def remove(self, ids: Iterable[str]) -> None: ...

    @abstractmethod
    def forget_towns(self) -> None:
        """Empty the document of towns and links."""

    @property
    def every(self) -> list[Document]:
        """Return all the pack's towns, even those that are not on this map."""
        towns: list[Document] = self.document[self.field]
        return towns

    @property
    def maps(self) -> Mapping[str, Document]:
        return {self.key: self.network}

    @property
    def picture(self) -> Picture | None:
        with suppress(ValidationError):
            return Picture.model_validate(self.document["backdrop"]["picture"])
        return None

    @property
    def flat(self) -> Flattening:
        places = ({axis: town[axis] for axis in ("lat", "lon", "x", "y")} for town in self.every)
        towns = [Town.model_construct(**place) for place in places]
        return Flattening.of(towns, Backdrop.model_construct(**self.document["backdrop"]))

    @property
    def points(self) -> dict[str, Point]:
        flat = self.flat
        return {id: flat(place_of(town)) for id, town in self.towns.items()}

    def id_for(self, name: str, taken: Collection[str]) -> str:
        stem = slugify(plain(name))[: self.longest_stem].strip("-_") or "town"
        return next(id for id in chain([stem], (f"{stem}-{number}" for number in count(2))) if id not in taken)

    def check_room(self, towns: int) -> None:
        if towns > self.most:
            raise refusal(_("A pack can have %(most)s %(places)s at most.") % {"most": f"{self.most:,}", **self.words})

    def check_not_running(self) -> None:
        if self.running:
            raise refusal(_("A running campaign keeps its map and its picture. You can add to it, and retire parts."))

    def add(self, town: Document) -> Document:
        self.every.append(town)
        self.towns[town["id"]] = town
        return town

    def clear(self, *, keep_scenery: bool = False) -> None:
        """Remove every town, and so the pack's other maps too. A picture stays."""
        self.check_not_running()
        self.towns, self.elsewhere, self.links, self.drawn, self.cut = {}, set(), set(), set(), set()
        self.forget_towns()
        if not keep_scenery:
            self.document.pop("under_picture", None)
            self.document["backdrop"] = self.document["backdrop"] if self.picture else Backdrop().model_dump()
        self.store()

    def settled(self) -> set[Link]:
        """Return the proposed links, with those that were added and removed by choice."""
        return settle(self.points, self.drawn, self.cut, self.links)

    @contextmanager
    def rearranging(self) -> Iterator[None]:
        """Propose the links afresh after a block that adds, removes or moves towns."""
        # Links from a file, such as Poland's, were somebody's choice too.
        proposed = self.settled()
        self.drawn |= self.links - proposed
        self.cut = (self.cut | proposed) - self.links
        yield
        self.drawn, self.cut = self._known(self.drawn), self._known(self.cut)
        self.links = self.settled()
        self.store()

    def choose(self, link: Link, *, linked: bool) -> None:
        for links, belongs in ((self.links, linked), (self.drawn, linked), (self.cut, not linked)):
            (links.add if belongs else links.discard)(link)
        self.store()

    def store(self) -> None:
        self.network.update(links=sorted(self.links), drawn=sorted(self.drawn), cut=sorted(self.cut))

    def _known(self, links: Iterable[Iterable[str]]) -> set[Link]:
        return {link_of(one, other) for one, other in links if one != other and {one, other} <= self.towns.keys()}
