"""Puts a picture under a draft's towns, removes it, and deletes the pictures that nothing uses."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from campaign.models import Map
from campaign.workshop.mapping.draft_map import DraftMap, box_around, place_of
from campaign.workshop.mapping.edits import fields_at
from campaign.workshop.models import Draft, Step, Trial
from scenarios.core.maps import Picture, Point

INSET = 0.07
A_DAY = 24 * 3600
"""A younger picture may belong to a pack that is still being saved."""


def put_under(draft_map: DraftMap, picture: Picture) -> None:
    """Put a picture under the towns. They keep their places from an earlier one, or else are spread over it."""
    towns, old, flat = draft_map.every, draft_map.picture, draft_map.flat
    if flat.globe:
        draft_map.document["under_picture"] = draft_map.document["backdrop"]
        keep_on_globe(draft_map, {town["id"]: place_of(town) for town in towns})
    if towns:
        points = [flat(place_of(town)) for town in towns]
        if old:
            points = [(x / old.width * picture.width, y / old.height * picture.height) for x, y in points]
        for town, point in zip(towns, points if old else fitted(points, picture), strict=True):
            town.update(fields_at(point, globe=False))
    draft_map.document["backdrop"] = {"picture": picture.model_dump()}


def keep_on_globe(draft_map: DraftMap, places: Mapping[str, Point]) -> None:
    """Remember these towns' longitudes and latitudes while they stand on a picture."""
    under = draft_map.document.setdefault("under_picture", {})
    known = {**under.get("places", {}), **places}
    under["places"] = {town["id"]: known[town["id"]] for town in draft_map.every if town["id"] in known}


def take_away(draft_map: DraftMap) -> None:
    """Remove the picture and restore the map that it covered. A town added since is placed by its neighbours."""
    if not draft_map.picture:
        return
    document = draft_map.document
    document["backdrop"] = {}
    if not (under := document.get("under_picture")):
        return
    known = {town["id"]: under["places"][town["id"]] for town in draft_map.every if town["id"] in under["places"]}
    if len(known) < min(2, len(draft_map.every)):
        # One town gives no scale for the others.
        return
    on_picture = {town["id"]: place_of(town) for town in draft_map.every}
    if added := on_picture.keys() - known.keys():
        estimate = _globe_from([(on_picture[id], place) for id, place in known.items()])
        known |= {id: estimate(on_picture[id]) for id in added}
    for town in draft_map.every:
        town.update(fields_at(known[town["id"]], globe=True))
    document["backdrop"] = {name: value for name, value in document.pop("under_picture").items() if name != "places"}


def _globe_from(pairs: Sequence[tuple[Point, Point]]) -> Callable[[Point], Point]:
    """Return a function from the picture to the globe, scaled by the box around the towns that are known on both."""
    first = pairs[0][1][0]
    # Longitudes are taken the short way round, for a map across the date line.
    west, south, east, north = box_around(((lon - first + 180) % 360 + first - 180, lat) for _, (lon, lat) in pairs)
    left, top, right, bottom = box_around(place for place, _globe in pairs)
    across, down = (east - west) / (right - left or 1), (north - south) / (bottom - top or 1)

    def estimate(point: Point) -> Point:
        lat = north - (point[1] - top) * (down or across)
        return west + (point[0] - left) * (across or down), max(-90, min(90, lat))

    return estimate


def fitted(points: Sequence[Point], picture: Picture) -> list[Point]:
    """Return points scaled to fill the picture, centred and in their own proportions."""
    left, top, right, bottom = box_around(points)
    shrink = max((right - left) / picture.width, (bottom - top) / picture.height) / (1 - 2 * INSET) or 1
    return [
        ((x - (left + right) / 2) / shrink + picture.width / 2, (y - (top + bottom) / 2) / shrink + picture.height / 2)
        for x, y in points
    ]


def clear_unused() -> None:
    for sharp in (Path(settings.MEDIA_ROOT) / "maps").glob(f"{'?' * 64}.jpg"):
        digest = sharp.stem
        uses = (
            Draft.objects.filter(picture=digest),
            Step.objects.filter(picture=digest),
            Trial.objects.filter(pack__contains=digest),
            Map.objects.filter(board__contains=digest),
        )
        with suppress(FileNotFoundError):
            if not any(each.exists() for each in uses) and sharp.stat().st_mtime < time.time() - A_DAY:
                sharp.unlink()
                sharp.with_stem(f"{digest}-small").unlink()
