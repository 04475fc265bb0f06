"""The map, as a picture and as data."""

import json

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from campaign import maps
from campaign.game import map_cache
from campaign.game.reading import read
from campaign.http.rest import base
from campaign.http.rest.attachments import DOWNLOAD, with_filename
from campaign.http.rest.base import BOUND, described, reply, route

SVG, GEOJSON = "image/svg+xml", "application/geo+json"
AROUND = OpenApiParameter("around", str, description="A town, for a small map of its neighbourhood")


@described(
    "GET",
    "get_map_svg",
    "Get the map as a picture",
    {(200, SVG): OpenApiTypes.STR},
    parameters=[BOUND, AROUND, DOWNLOAD],
)
@route("GET")
def svg(request: Request, slug: str) -> HttpResponse:
    reading = read(slug, request.user)
    bound = base.number(request, "bound")
    situation = reading.situation(bound)
    title = map_cache.title_of(reading.campaign, reading.bound_word, situation.bound if bound is None else bound)
    layout, around = map_cache.layout(reading.map_id), request.query_params.get("around")
    if around is not None and around not in layout.site:
        raise Http404
    response = reply(map_cache.svg(reading.map_id, situation, title, around), content_type=SVG)
    return with_filename(response, title, suffix="svg", attachment="download" in request.query_params)


@described(
    "GET", "get_map_geojson", "Get the towns and their pins", {(200, GEOJSON): OpenApiTypes.OBJECT}, parameters=[BOUND]
)
@route("GET")
def geojson(request: Request, slug: str) -> HttpResponse:
    reading = read(slug, request.user)
    situation, board = reading.situation(base.number(request, "bound")), reading.board
    features = maps.geojson(board, map_cache.layout(reading.map_id), situation)
    return reply(json.dumps(features), content_type=GEOJSON)
