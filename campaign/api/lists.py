"""A player's own force lists, and any list that he may see as a spreadsheet."""

from typing import Any

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from campaign.files.spreadsheets.units import Row
from campaign.files.spreadsheets.writing import write_units
from campaign.game.reading import read
from campaign.http.rest import schemas
from campaign.http.rest.attachments import with_filename
from campaign.http.rest.base import described, reply, route


@described("GET", "list_own_lists", "List your earlier force lists, and the units in them", {200: schemas.OwnLists})
@route("GET")
def own(request: Request, slug: str) -> HttpResponse:
    reading = read(slug, request.user)
    own_lists = reading.theatre.own_lists
    if own_lists is None or (lists := own_lists(reading.ask())) is None:
        raise Http404
    return reply(lists)


@described("GET", "get_list_csv", "Get one seat's force list as CSV", {(200, "text/csv"): OpenApiTypes.STR})
@route("GET")
def csv(request: Request, slug: str, id: int, role: str) -> HttpResponse:
    reading = read(slug, request.user)
    facts = reading.history.battle(id)
    battle: Any = facts and reading.battle_view(facts)
    seat = dict(battle.seats).get(role) if battle and reading.theatre.own_lists else None
    if seat is None or seat.list is None:
        raise Http404
    rows = [Row.model_construct(**dict(unit)) for unit in seat.list.units]
    response = reply(write_units(rows), content_type="text/csv; charset=utf-8")
    return with_filename(
        response, seat.title, getattr(battle, "town_name", battle.title), suffix="csv", attachment=True
    )
