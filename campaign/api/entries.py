"""The earlier entries that the caller may correct, and the past moments to which he may add one."""

from django.http import Http404, HttpResponse
from rest_framework.request import Request

from campaign.game.reading import read
from campaign.http.rest import base, schemas
from campaign.http.rest.base import CURSOR, described, listing, reply, route
from scenarios.core.presentation import TypedEntry


@described(
    "GET",
    "list_entries",
    "List the entries that you may correct",
    {200: schemas.Entries},
    parameters=[CURSOR],
)
@route("GET")
def entries(request: Request, slug: str) -> HttpResponse:
    found = list(enumerate(read(slug, request.user).history.typed_entries(), 1))
    return listing(request, found[base.number(request, "cursor") or 0 :])


@described("GET", "get_entry", "Get one entry, with the figures that you may amend", {200: TypedEntry})
@route("GET")
def entry(request: Request, slug: str, id: str) -> HttpResponse:
    for each in read(slug, request.user).history.typed_entries():
        if each.id == id:
            return reply(each)
    raise Http404


@described(
    "GET",
    "list_moments",
    "List the past moments to which you may add a forgotten entry",
    {200: schemas.Moments},
    parameters=[CURSOR],
)
@route("GET")
def moments(request: Request, slug: str) -> HttpResponse:
    found = list(enumerate(read(slug, request.user).history.past_moments(), 1))
    return listing(request, found[base.number(request, "cursor") or 0 :])
