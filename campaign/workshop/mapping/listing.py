"""Puts a spreadsheet's towns on a map."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from django.utils.translation import gettext as _

from campaign.files.spreadsheets.sheets import Question
from campaign.maps.projection import Flattening
from campaign.workshop.mapping.backing import fitted, keep_on_globe
from campaign.workshop.mapping.draft_map import DraftMap
from campaign.workshop.mapping.edits import check_room, fields_at, id_for, refusal
from campaign.workshop.mapping.spreadsheet import Listed, TownSheet
from scenarios.core.maps import Backdrop, Point, Town
from scenarios.pin_campaign.checks.naming import several
from scenarios.pin_campaign.packs import Document

SCENERY = ("countries", "rivers", "boundaries", "seas")


def put_on(draft_map: DraftMap, listed: TownSheet, answers: Mapping[str, str]) -> None:
    """Put the towns on the map, or raise a `Question` that must be answered first."""
    if draft_map.towns and answers.get("keep") not in ("yes", "no"):
        choices = {"yes": _("Add to them"), "no": _("Replace them")}
        raise Question("keep", _("The map has towns now, perhaps from another tab."), choices)
    if draft_map.towns and answers["keep"] == "yes":
        _add(draft_map, listed, answers.get("known", ""))
    else:
        _replace(draft_map, listed, answers)
    check_room(len(draft_map.document["towns"]))


def _on_globe(draft_map: DraftMap, listed: TownSheet) -> bool:
    """Return whether these towns will stand by longitude and latitude. On a picture they cannot."""
    return listed.globe and not draft_map.picture


def _rows(draft_map: DraftMap, listed: TownSheet, places: Sequence[Point]) -> Iterator[tuple[Listed, Document]]:
    """Pair each row with the fields that give its place on this map."""
    globe = _on_globe(draft_map, listed)
    return zip(listed.towns, (fields_at(place, globe=globe) for place in places), strict=True)


def _marks(row: Listed) -> Document:
    """Return only the marks that the row gives. A spreadsheet with no such column must take none away."""
    return ({"rank": row.rank} if row.rank != "town" else {}) | ({"frontier": row.frontier} if row.frontier else {})


def _new_town(draft_map: DraftMap, name: str, fields: Document, taken: set[str]) -> Document:
    draft_map.add(town := {"id": id_for(name, taken), "name": name, **fields})
    taken.add(town["id"])
    return town


def _add(draft_map: DraftMap, listed: TownSheet, choice: str) -> None:
    """Add the towns that are new. One that the map has already, and that differs, is changed only as `choice` says."""
    places = _places(draft_map, listed, replace=False)
    if _on_globe(draft_map, listed) != draft_map.flat.globe:
        text = _("A pack cannot mix latitude and longitude with x and y. Replace its towns, or start a new pack.")
        raise refusal(text)
    known, differing = {town["name"].casefold(): town for town in draft_map.towns.values()}, []
    taken = {town["id"] for town in draft_map.document["towns"]}
    with draft_map.rearranging():
        for row, where in _rows(draft_map, listed, places):
            town, given = known.get(row.name.casefold()), where | _marks(row)
            if town is None:
                _new_town(draft_map, row.name, given, taken)
            elif choice == "update":
                town.update(given)
            elif choice == "both" and not any(where.items() <= each.items() for each in draft_map.towns.values()):
                names = {each["name"].casefold() for each in draft_map.towns.values()}
                numbered = (f"{row.name[:72]} ({number})" for number in count(2))
                _new_town(draft_map, next(name for name in numbered if name.casefold() not in names), given, taken)
            elif not given.items() <= town.items():
                differing.append(town)
    if differing and choice not in ("leave", "both"):
        raise _about_known(differing)


def _about_known(towns: Sequence[Document]) -> Question:
    text = _("These towns are on the map already, and differ in the sheet: %(towns)s.")
    choices = {
        "leave": _("Leave them as they are"),
        "update": _("Take the sheet's places and marks, and keep their other marks"),
        "both": _("They are other towns of the same names: add them too"),
    }
    return Question("known", text % {"towns": several(towns)}, choices)


def _replace(draft_map: DraftMap, listed: TownSheet, answers: Mapping[str, str]) -> None:
    """Replace this map's towns. One whose name stays keeps its chosen links, and its marks if another map has it."""
    places, names = _places(draft_map, listed, replace=True), {town.name.casefold() for town in listed.towns}
    mixed = _on_globe(draft_map, listed) != draft_map.flat.globe
    if mixed or names.isdisjoint(town["name"].casefold() for town in draft_map.document["towns"]):
        _start_again(draft_map, listed, answers.get("rest", ""), mixed=mixed)
    known = {town["name"].casefold(): town for town in draft_map.towns.values()}
    with draft_map.rearranging():
        draft_map.remove(draft_map.towns.keys() - {town["id"] for name, town in known.items() if name in names})
        taken, on_globe = {town["id"] for town in draft_map.document["towns"]}, {}
        for row, where in _rows(draft_map, listed, places):
            town = known.get(row.name.casefold()) or _new_town(draft_map, row.name, {}, taken)
            unmarked = {} if town["id"] in draft_map.elsewhere else {"rank": "town", "frontier": None}
            town.update(where | unmarked | _marks(row), name=row.name)
            on_globe[town["id"]] = row.place
    if listed.globe and draft_map.picture:
        keep_on_globe(draft_map, on_globe)


def _start_again(draft_map: DraftMap, listed: TownSheet, choice: str, *, mixed: bool) -> None:
    """Clear the map for another country's towns, as when Poland becomes Normandy. Ask if more than towns would go.

    `mixed` means that they are placed in another way than the pack's, and so cannot share a pack with what it has.
    """
    scenery = draft_map.document.get("under_picture") or draft_map.document["backdrop"]
    west, south, east, north = scenery["frame"] or (0, 0, 0, 0)
    fits = listed.globe and all(west <= t.place[0] <= east and south <= t.place[1] <= north for t in listed.towns)
    at_stake = [_("other maps")] * (len(draft_map.document["maps"]) > 1)
    at_stake += [_("borders and rivers")] * (any(scenery[name] for name in SCENERY) and not fits)
    choices = {"remove": _("Remove those too")} | ({} if mixed else {"keep": _("Keep those")})
    if at_stake and choice not in choices:
        text = _("These seem to be the towns of another country. The pack also has %(things)s.")
        raise Question("rest", text % {"things": ", ".join(at_stake)}, choices)
    if not at_stake or choice == "remove":
        draft_map.clear(keep_scenery=fits)


def _places(draft_map: DraftMap, listed: TownSheet, *, replace: bool) -> list[Point]:
    places, picture = [town.place for town in listed.towns], draft_map.picture
    if picture is None:
        return places
    if not listed.globe and all(0 <= x <= picture.width and 0 <= y <= picture.height for x, y in places):
        return places
    if draft_map.towns and not replace:
        text = _("To add towns to a picture, give x from 0 to %(width)d and y downwards from 0 to %(height)d.")
        raise refusal(text % {"width": picture.width, "height": picture.height})
    if listed.globe:
        flat = Flattening.of([Town(id="a", name="a", lon=lon, lat=lat) for lon, lat in places], Backdrop())
        places = list(map(flat, places))
    listed.afterword = _("The picture has no scale, so the towns are spread over it. Drag each to its place.")
    return fitted(places, picture)
