"""The headings that a sheet of towns usually has, and the meanings that a person can give its columns."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.files.spreadsheets.cells import comparable, vocabulary
from scenarios.pin_campaign.packs import Document

MEANING, ASIDES = vocabulary("town_headings"), vocabulary("town_asides")
IN_ONE_CELL = {"lat lon": "lat lon", "lon lat": "lon lat", "x y": "both"}
AXES = (("lat", "lon"), ("x", "y"), ("x", "down"), ("x", "up"), ("lat lon",), ("lon lat",), ("both",))


def names_of(side: Document) -> set[str]:
    """Return the names by which a cell may mean this side, each with and without “the”."""
    bare = {comparable(side[field]).removeprefix("the ") for field in ("id", "name", "adjective", "people")} - {""}
    return bare | {f"the {name}" for name in bare}


def meaning_of(heading: str, invaders: Sequence[Document]) -> str:
    """Return what a heading means, if anything. A side's own column of jump-offs is `jump` and its id."""
    words = comparable(heading)
    bare = [word for word in words.removesuffix(" y n").split() if word not in ASIDES]
    both = IN_ONE_CELL.get(" ".join(MEANING.get(word, "?") for word in bare))
    if meaning := MEANING.get(words) or MEANING.get(" ".join(bare)) or both:
        return meaning
    for side in invaders:
        rests = {f" {words} ".replace(f" {name} ", " ").strip() for name in names_of(side)} - {words}
        if any(not rest or MEANING.get(rest) == "jump" for rest in rests):
            return f"jump {side['id']}"
    return "both" if not bare and "both" in map(MEANING.get, words.split()) else ""


def labels(invaders: Sequence[Document]) -> dict[str, str]:
    found = {"name": _("Name"), "lat": _("Latitude"), "lon": _("Longitude"), "x": _("X"), "y": _("Y")}
    found |= {"down": _("Y, downwards"), "up": _("Y, upwards"), "both": _("Both coordinates")}
    found |= {"lat lon": _("Latitude, longitude"), "lon lat": _("Longitude, latitude"), "city": _("Is a city")}
    found |= {"capital": _("Is the capital"), "rank": _("Town, city or capital"), "jump": _("Jump-off")}
    return found | {f"jump {side['id']}": _("%(side)s jump-off") % {"side": side["adjective"]} for side in invaders}
