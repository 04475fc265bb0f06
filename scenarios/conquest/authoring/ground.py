"""What a conquest is fought over, and changing a document from one kind of ground to another."""

from math import ceil, sqrt

from scenarios.conquest import hexes
from scenarios.conquest.authoring.references import in_use, replace_kind
from scenarios.conquest.hexes.grid import Outline
from scenarios.conquest.hexes.race import Worth
from scenarios.conquest.pack import Place, PlaceKind
from scenarios.core.authoring import Document
from scenarios.core.i18n import _
from scenarios.core.maps import Backdrop

SOLO_STARTS = 6
"""A map where every player is a side is laid out as if for this many, and has no homes."""
SPACING = 100


def choices() -> dict[str, str]:
    return {
        "hexes": _("A map of hexes, which is made for you"),
        "points": _("A map of places, from a picture or a spreadsheet"),
        "cards": _("A list of cards, with no map"),
        "front": _("A line of battlefields between two sides"),
        "none": _("Nothing: it is a league"),
    }


def of(document: Document) -> str:
    if document["front"]:
        return "front"
    if document["map"] != "none":
        return str(document["map"])
    return "cards" if document["places"] or document["kinds"] else "none"


def _words() -> dict[str, tuple[str, str]]:
    return {
        "hexes": (_("hex"), _("hexes")),
        "cards": (_("card"), _("cards")),
        "front": (_("rung"), _("rungs")),
        **dict.fromkeys(("points", "none"), (_("place"), _("places"))),
    }


def new_kind(id: str, name: str, **more: object) -> Document:
    return PlaceKind(id=id, name=name).model_dump(mode="json") | more


def new_place(document: Document, id: str, name: str, **more: object) -> Document:
    """Return a place of the usual kind, with every field. The pack is given a kind if it has none."""
    if not in_use(document["kinds"]):
        document["kinds"].append(new_kind(f"kind_{len(document['kinds']) + 1}", _("Place")))
    fields = Place.model_construct(id=id, name=name, kind=_usual_kind(document)["id"]).model_dump(mode="json")
    return fields | more


def _usual_kind(document: Document) -> Document:
    kinds = in_use(document["kinds"])
    return next((kind for kind in kinds if kind["symbol"] in ("plain", "town")), kinds[0])


def change_to(document: Document, ground: str) -> None:
    """Make a document fit another kind of ground. Its places are kept wherever they can be."""
    words, was = document["words"], of(document)
    if (words["place"], words["places"]) in _words().values():
        words["place"], words["places"] = _words()[ground]
    has_map = ground in ("hexes", "points")
    document.update(map=ground if has_map else "none", front=ground == "front", more_decks=False)
    document["reach"] = "adjacent" if has_map else "anywhere"
    if ground == "none":
        for kind in list(document["kinds"]):
            document["kinds"].remove(kind)
            replace_kind(document, kind["id"], None)
        document["places"], document["ending"]["every_place"] = [], False
    elif not document["kinds"]:
        document["kinds"] = _first_kinds(ground)
    if ground in ("none", "front") or not document["places"]:
        document["deal"] = 0
    if ground == "hexes":
        generate(document, seed=1)
    elif ground != "points":
        _leave_the_map(document)
    elif was != "hexes":
        _spread(document)
    if ground == "front":
        _line_up(document)


def _line_up(document: Document) -> None:
    """Put the first side's places at one end and any other's at the far end, with the homes outermost."""
    first = [side["id"] for side in document["sides"][:1]]

    def position(place: Document) -> int:
        way = 0 if place["holder"] is None else -1 if place["holder"] in first else 1
        return way * (2 if place["home"] else 1)

    document["places"].sort(key=position)


def _first_kinds(ground: str) -> list[Document]:
    if ground in ("cards", "front"):
        return [new_kind("card", _("Card")) if ground == "cards" else new_kind("rung", _("Rung"))]
    city = new_kind("city", _("City"), symbol="city", value=2)
    if ground == "points":
        return [new_kind("town", _("Town"), symbol="town"), city]
    return [new_kind("open", _("Open ground")), new_kind("fort", _("Fort"), symbol="fort", defence=100), city]


def _leave_the_map(document: Document) -> None:
    document.update(links=[], drawn=[], cut=[], backdrop=Backdrop().model_dump(mode="json"), under_picture=None)
    for place in document["places"]:
        place.update(lat=None, lon=None, x=None, y=None)


def _spread(document: Document) -> None:
    """Stand the places that have no position in rows, each linked to the next across and down."""
    places = document["places"]
    if any(place["x"] is not None or place["lat"] is not None for place in places):
        return
    across = ceil(sqrt(len(places)))
    for at, place in enumerate(places):
        place.update(x=at % across * SPACING, y=at // across * SPACING)
        beside = [at + 1] * bool((at + 1) % across) + [at + across]
        document["links"] += [[place["id"], places[other]["id"]] for other in beside if other < len(places)]


def starts_in(document: Document) -> int:
    """Return the number of sides that a map of hexes is made for."""
    return max(2, len(document["sides"]) or SOLO_STARTS)


def generate(document: Document, seed: int, size: int | None = None, shape: Outline = "hexagon") -> None:
    """Replace the places with a map of hexes, over which the document's own kinds are scattered."""
    blank, roles = new_place(document, "", ""), _roles(document)
    starts = [str(number) for number in range(starts_in(document))]
    holders = dict(zip(starts, (side["id"] for side in document["sides"]), strict=False))
    others = [role for role in roles if role not in hexes.KINDS]
    dealt = [role if role in roles else "open" for role in hexes.KINDS]
    dealt[2:2] = [role for other in others for role in (other, "open")]
    kinds = {kind["id"]: kind for kind in in_use(document["kinds"])}
    worths = {role: Worth(max(0, kinds[id]["value"]), bool(kinds[id]["income"])) for role, id in roles.items()}
    made = hexes.hex_map(starts, seed, size, shape, dealt, worths)
    _leave_the_map(document)
    document["links"], document["places"] = made["links"], []
    for place in made["places"]:
        holder = holders.get(place["holder"])
        own = {"kind": roles[place["kind"]], "holder": holder, "home": place["home"] and holder is not None}
        document["places"].append(blank | place | own)
    document["deal"] = 0 if holders else max(document["deal"], 1)


def _roles(document: Document) -> dict[str, str]:
    """Return the kinds' ids by the generator's names for them. It knows `open`, `city`, `mine` and `fort`."""
    usual = _usual_kind(document)
    left = [kind for kind in in_use(document["kinds"]) if kind is not usual]
    suits = {
        "city": lambda kind: kind["symbol"] == "city",
        "mine": lambda kind: bool(kind["income"]) or kind["symbol"] == "mine",
        "fort": lambda kind: bool(kind["defence"]) or kind["symbol"] == "fort",
    }
    roles = {"open": usual["id"], "city": usual["id"]}
    for role, fits in suits.items():
        if found := next(filter(fits, left), None):
            roles[role] = found["id"]
            left.remove(found)
    return roles | {f"own:{kind['id']}": kind["id"] for kind in left}
