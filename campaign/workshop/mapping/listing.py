"""Puts a spreadsheet's towns on a map."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from django.utils.translation import gettext as _

from campaign.files.spreadsheets.sheets import Question
from campaign.maps.projection import Flattening
from campaign.workshop.mapping.backing import fitted, keep_on_globe
from campaign.workshop.mapping.conquest_map import ConquestMap
from campaign.workshop.mapping.draft_map import DraftMap, refusal
from campaign.workshop.mapping.edits import fields_at
from campaign.workshop.mapping.spreadsheet import Listed, TownSheet
from scenarios.core.authoring import Document
from scenarios.core.authoring.naming import several
from scenarios.core.maps import Backdrop, Point, Town

SCENERY = ("countries", "rivers", "boundaries", "seas")


def put_on(draft_map: DraftMap, listed: TownSheet, answers: Mapping[str, str]) -> None:
    """Put the towns on the map, or raise a `Question` that must be answered first."""
    draft_map.check_room(len(listed.towns))
    if draft_map.towns and answers.get("keep") not in ("yes", "no"):
        choices = {"yes": _("Add to them"), "no": _("Replace them")}
        raise Question("keep", _("The pack has %(places)s now, perhaps from another tab.") % draft_map.words, choices)
    if draft_map.towns and answers["keep"] == "yes":
        _add(draft_map, listed, answers.get("known", ""))
    else:
        _replace(draft_map, listed, answers)
    draft_map.check_room(len(draft_map.every))


def _on_globe(draft_map: DraftMap, listed: TownSheet) -> bool:
    """Return whether these towns will stand by longitude and latitude. On a picture they cannot."""
    return listed.globe and not draft_map.picture


def _rows(draft_map: DraftMap, listed: TownSheet, places: Sequence[Point]) -> Iterator[tuple[Listed, Document]]:
    """Pair each row with the fields that give its place on this map."""
    globe = _on_globe(draft_map, listed)
    fields = ({} if draft_map.ground == "none" else fields_at(place, globe=globe) for place in places)
    return zip(listed.towns, fields, strict=True)


def _marks(draft_map: DraftMap, row: Listed) -> Document:
    """Return only the marks that the row gives. A spreadsheet with no such column must take none away."""
    if isinstance(draft_map, ConquestMap):
        terms = {name: None if value == "" else value for name, value in row.terms}
        return terms | ({"kind": draft_map.kind_called(kind)} if (kind := terms.get("kind")) else {})
    return ({"rank": row.rank} if row.rank != "town" else {}) | ({"frontier": row.frontier} if row.frontier else {})


def _new_town(draft_map: DraftMap, name: str, fields: Document, taken: set[str]) -> Document:
    town = draft_map.add({"id": draft_map.id_for(name, taken), "name": name, **fields})
    taken.add(town["id"])
    return town


def _add(draft_map: DraftMap, listed: TownSheet, choice: str) -> None:
    """Add the towns that are new. One that the map has already, and that differs, is changed only as `choice` says."""
    places = _places(draft_map, listed, replace=False)
    if _on_globe(draft_map, listed) != draft_map.flat.globe:
        text = _("A pack cannot mix latitude and longitude with x and y. Replace its towns, or start a new pack.")
        raise refusal(text)
    known, differing = {town["name"].casefold(): town for town in draft_map.towns.values()}, []
    taken = {town["id"] for town in draft_map.every}
    with draft_map.rearranging():
        for row, where in _rows(draft_map, listed, places):
            town, given = known.get(row.name.casefold()), where | _marks(draft_map, row)
            if town is None:
                _new_town(draft_map, row.name, given, taken)
            elif choice == "update":
                town.update(where)
                draft_map.mark(town, _marks(draft_map, row))
            elif choice == "both" and not (
                where and any(where.items() <= each.items() for each in draft_map.towns.values())
            ):
                names = {each["name"].casefold() for each in draft_map.towns.values()}
                numbered = (f"{row.name[:72]} ({number})" for number in count(2))
                _new_town(draft_map, next(name for name in numbered if name.casefold() not in names), given, taken)
            elif not given.items() <= town.items():
                differing.append(town)
    if differing and choice not in ("leave", "both"):
        raise _about_known(differing)


def _about_known(towns: Sequence[Document]) -> Question:
    text = _("These are in the pack already, and differ in the sheet: %(towns)s.")
    choices = {
        "leave": _("Leave them as they are"),
        "update": _("Take the sheet's places and marks, and keep their other marks"),
        "both": _("They are others of the same names: add them too"),
    }
    return Question("known", text % {"towns": several(towns)}, choices)


def _replace(draft_map: DraftMap, listed: TownSheet, answers: Mapping[str, str]) -> None:
    """Replace this map's towns. One whose name stays keeps its chosen links, and its marks if another map has it."""
    places, names = _places(draft_map, listed, replace=True), {town.name.casefold() for town in listed.towns}
    mixed = _on_globe(draft_map, listed) != draft_map.flat.globe
    if mixed or names.isdisjoint(town["name"].casefold() for town in draft_map.every):
        _start_again(draft_map, listed, answers.get("rest", ""), mixed=mixed)
    known = {town["name"].casefold(): town for town in draft_map.towns.values()}
    with draft_map.rearranging():
        draft_map.remove(draft_map.towns.keys() - {town["id"] for name, town in known.items() if name in names})
        taken, on_globe = {town["id"] for town in draft_map.every}, {}
        for row, where in _rows(draft_map, listed, places):
            town = known.get(row.name.casefold()) or _new_town(draft_map, row.name, {}, taken)
            # A conquest's place keeps what the sheet does not mention, since that may be much typing.
            keeps = town["id"] in draft_map.elsewhere or isinstance(draft_map, ConquestMap)
            town.update(where, name=row.name)
            draft_map.mark(town, ({} if keeps else {"rank": "town", "frontier": None}) | _marks(draft_map, row))
            on_globe[town["id"]] = row.place
    if isinstance(draft_map, ConquestMap):
        # The sheet's order is that of a front.
        order = {id: at for at, id in enumerate(on_globe)}
        draft_map.every.sort(key=lambda town: order.get(town["id"], len(order)))
    if listed.globe and draft_map.picture:
        keep_on_globe(draft_map, on_globe)


def _start_again(draft_map: DraftMap, listed: TownSheet, choice: str, *, mixed: bool) -> None:
    """Clear the map for another country's towns, as when Poland becomes Normandy. Ask if more than towns would go.

    `mixed` means that they are placed in another way than the pack's, and so cannot share a pack with what it has.
    """
    scenery = draft_map.document.get("under_picture") or draft_map.document["backdrop"]
    west, south, east, north = scenery["frame"] or (0, 0, 0, 0)
    fits = listed.globe and all(west <= t.place[0] <= east and south <= t.place[1] <= north for t in listed.towns)
    at_stake = [_("other maps")] * (len(draft_map.maps) > 1)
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
