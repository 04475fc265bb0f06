"""The earlier entries that the caller may correct, and the past moments to which he may add one."""

from collections.abc import Sequence

from django.http import Http404, HttpResponse
from rest_framework.request import Request

from campaign.game.reading import read
from campaign.http.rest import base, schemas
from campaign.http.rest.base import CURSOR, described, listing, reply, route
from scenarios.core.model import Model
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
    return _page_of(request, read(slug, request.user).history.typed_entries())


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
    return _page_of(request, read(slug, request.user).history.past_moments())


def _page_of(request: Request, found: Sequence[Model]) -> HttpResponse:
    """Reply with the items after the cursor, which counts them from 1."""
    return listing(request, list(enumerate(found, 1))[base.number(request, "cursor") or 0 :])
