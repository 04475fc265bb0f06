"""The headings that a sheet of towns usually has, and the meanings that a person can give its columns."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.files.spreadsheets.words import comparable, phrases
from scenarios.pin_campaign.packs import Document

SPELLINGS = {
    "name": "name, names, town name, place name, placename, city name, label, title, nazwa, nom, nombre, nome, naam,"
    "ortsname, название",
    "town": "town, towns, place, places, settlement, village, locality, town city, city town, town or city, ort,"
    "miejscowość, lieu, commune, localidad, plaats",
    "city": "city, cities, is city, iscity, major, major city, miasto, stadt, ville, ciudad, città, город",
    "capital": "capital, is capital, stolica, hauptstadt, capitale",
    "rank": "rank, type, kind, class, category, town type, typ, rang, rodzaj",
    "jump": "jump off, jumpoff, jump offs, jumpoffs, jump off for, jump off side, jump off point, jumping off point,"
    "frontier, start, starting point, entry, entry point, invader",
    "lat": "lat, latitude, lattitude, breite, breitengrad, geographische breite, szerokość, szerokość geograficzna,"
    "latitud, latitudine, breedtegraad, широта",
    "lon": "lon, long, lng, longitude, longtitude, länge, längengrad, geographische länge, długość,"
    "długość geograficzna, longitud, longitudine, lengtegraad, долгота",
    "x": "x, xcoord, across",
    "y": "y, ycoord",
    "east": "easting, eastings, east, e",
    "north": "northing, northings, north, n",
    "down": "down",
    "both": "coordinates, coordinate, coords, co ordinates, position, gps, wkt, geometry, koordinaten, współrzędne,"
    "coordonnées, coordenadas, координаты",
    "location": "location",
    "lat lon": "latlon, latlong, latlng",
    "lon lat": "lonlat, lnglat, longlat",
}
MEANING = {phrase: meaning for meaning, words in SPELLINGS.items() for phrase in phrases(words)}
ASIDES = frozenset(
    phrases(
        "deg, degrees, decimal, dd, dms, wgs84, wgs, 84, gps, geo, coord, coords, coordinate, coordinates, pos,"
        "position, px, pixel, pixels, km, m, cm, mm, in, of, the, and, n, e, s, w, north, east, south, west, yes,"
        "no, optional"
    )
)
PAIRS = (("lat", "lon"), ("x", "y"), ("x", "down"), ("east", "north"))
IN_ONE_CELL = ("lat lon", "lon lat", "x y", "both")


def names_of(side: Document) -> set[str]:
    """Return the names by which a cell may mean this side, each with and without “the”."""
    bare = {comparable(side[field]).removeprefix("the ") for field in ("id", "name", "adjective", "people")} - {""}
    return bare | {f"the {name}" for name in bare}


def meaning_of(heading: str, invaders: Sequence[Document]) -> str:
    """Return what a heading means, if anything. A side's own column of jump-offs is `jump` and its id."""
    words = comparable(heading)
    bare = [word for word in words.removesuffix(" y n").split() if word not in ASIDES]
    if meaning := MEANING.get(words) or MEANING.get(" ".join(bare)):
        return meaning
    if (both := " ".join(MEANING.get(word, "?") for word in bare)) in IN_ONE_CELL:
        return both
    if not bare and any(MEANING.get(word) == "both" for word in words.split()):
        return "both"
    for side in invaders:
        for name in names_of(side):
            rest = f" {words} ".replace(f" {name} ", " ").strip()
            if rest != words and (not rest or MEANING.get(rest) == "jump"):
                return f"jump {side['id']}"
    return ""


def labels(invaders: Sequence[Document]) -> dict[str, str]:
    return {
        "name": _("Name"),
        "lat": _("Latitude"),
        "lon": _("Longitude"),
        "x": _("X"),
        "y": _("Y"),
        "down": _("Y, downwards"),
        "east": _("Easting"),
        "north": _("Northing"),
        "both": _("Both coordinates"),
        "lat lon": _("Latitude, longitude"),
        "lon lat": _("Longitude, latitude"),
        "x y": _("X, Y"),
        "city": _("Is a city"),
        "capital": _("Is the capital"),
        "rank": _("Town, city or capital"),
        "jump": _("Jump-off"),
    } | {f"jump {side['id']}": _("%(side)s jump-off") % {"side": side["adjective"]} for side in invaders}
