"""What a club takes away: the map as a PNG, the replay, and the standings and battles as spreadsheets."""

import logging
from contextlib import suppress
from functools import lru_cache, partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from campaign.club.stories import drawings, files, replays
from campaign.club.stories.models import Replay
from campaign.files import pictures
from campaign.files.spreadsheets.writing import write_table
from campaign.game.map_cache import title_of
from campaign.game.reading import Reading, read, read_invited
from campaign.http.campaign_pages import campaign_view, number_in, show
from campaign.http.problems import Problem, problem_response
from campaign.http.rest import base
from campaign.http.rest.attachments import DOWNLOAD, with_filename
from campaign.http.rest.base import BOUND, described, reply, route
from campaign.models import Campaign
from scenarios.common.places import viewer_at_close
from scenarios.core.chronicle import CsvRows

logger = logging.getLogger(__name__)

SEPARATORS = {"comma": ",", "semicolon": ";"}
SEPARATOR = OpenApiParameter(
    "separator", str, enum=list(SEPARATORS), description="Excel expects semicolons where decimals take a comma"
)
ONE_BOUND = OpenApiParameter("bound", int, description="Only this bound's")
CSV = {(200, "text/csv"): OpenApiTypes.STR}


@require_safe
@campaign_view
def page(request: HttpRequest, reading: Reading) -> HttpResponse:
    campaign, bound = reading.campaign, number_in(request, "bound")
    if reading.scenario.theatre is None or (bound or 0) > campaign.bound:
        raise Http404
    if "replay" in request.GET and replays.ask_for(campaign).status != Replay.WAITING:
        return redirect(f"{request.path}#replay")
    context = {
        "bound": bound,
        "stages": {each: reading.scenario.stage(reading.state, each) for each in range(campaign.last_closed, 0, -1)},
        "replay": replays.current(campaign) if campaign.map_id else None,
        "frames": len(replays.bounds_shown(campaign.last_closed)),
    }
    return show(request, reading, "club/stories/downloads.html", context)


@described(
    "GET",
    "get_map_png",
    "Get the map as a PNG",
    {(200, "image/png"): OpenApiTypes.BINARY, 304: None},
    parameters=[BOUND, DOWNLOAD],
    description="While two others are waiting for new maps, it is 429 with `Retry-After`.",
)
@route("GET")
def png(request: Request, slug: str) -> HttpResponse:
    reading, bound = read(slug, request.user), base.number(request, "bound")
    campaign, situation = reading.campaign, reading.situation(bound)
    situation = situation if bound is None else situation.but(bound=bound)
    tag = drawings.digest_of(campaign, [situation])[:32]
    try:
        response = files.with_etag(request, tag, "image/png", partial(drawings.png_of, campaign, situation))
    except drawings.Busy:
        response = problem_response(429, _("The server is drawing other maps. Try again in a few seconds."))
        response["Retry-After"] = files.RETRY_SECONDS
        return response
    except pictures.Interrupted as error:
        logger.error("A map could not be painted: %s", error)
        raise Problem(503, _("The map could not be drawn. The server's log gives the cause.")) from None
    title = title_of(campaign, reading.bound_word, situation.bound)
    return with_filename(response, title, suffix="png", attachment="download" in request.query_params)


@described(
    "GET",
    "get_replay",
    "Get the closed bounds as an animated GIF",
    {(200, "image/gif"): OpenApiTypes.BINARY, 202: None, 304: None},
    description="It is 202 with `Retry-After` while it is being drawn, and 404 until a bound has closed.",
)
@route("GET")
def gif(request: Request, slug: str) -> HttpResponse:
    campaign = read(slug, request.user).campaign
    replay = replays.ask_for(campaign)
    if replay.status == Replay.FAILED:
        raise Problem(503, _("The replay could not be drawn. The server's log gives the cause."))
    with suppress(FileNotFoundError):
        if replay.status == Replay.READY:
            response = files.with_etag(request, replay.digest[:32], "image/gif", replay.file.read_bytes)
            return with_filename(response, campaign.name, _("replay"), suffix="gif")
    return files.not_yet()


@described("GET", "get_standings_csv", "Get the standings as CSV", CSV, parameters=[BOUND, SEPARATOR])
@route("GET")
def standings(request: Request, slug: str) -> HttpResponse:
    reading, bound = read(slug, request.user), base.number(request, "bound")
    state = reading.state if bound is None else reading.history.at(bound)
    if state is None:
        raise Http404
    viewer = reading.viewer if bound is None else viewer_at_close(reading.viewer, state)
    return _csv(request, reading, reading.theatre.chronicle.standings(state, viewer), _("standings"), bound)


@described("GET", "get_battles_csv", "Get the battles as CSV", CSV, parameters=[ONE_BOUND, SEPARATOR])
@route("GET")
def battles(request: Request, slug: str) -> HttpResponse:
    reading, bound = read(slug, request.user), base.number(request, "bound")
    if (bound or 0) > reading.campaign.bound:
        raise Http404
    table = _battles(reading.campaign, reading.campaign.stamp, bound, get_language())
    return _csv(request, reading, table, _("battles"), bound)


@lru_cache(maxsize=4)
def _battles(campaign: Campaign, stamp: str, bound: int | None, language: str) -> CsvRows:
    """Return the table of battles. It has only public facts and is slow to build, so one cached copy serves all."""
    reading = read_invited(campaign)
    return reading.theatre.chronicle.battles(reading.state, reading.history.battles(bound=bound)[::-1], reading.viewer)


def _csv(request: Request, reading: Reading, table: CsvRows, what: str, bound: int | None) -> HttpResponse:
    separator = SEPARATORS.get(request.query_params.get("separator", "comma"))
    if separator is None:
        raise Problem(422, _("The separator is either “comma” or “semicolon”."))
    response = reply("", content_type="text/csv; charset=utf-8")
    response.content = write_table(table, separator)
    title = reading.campaign.name if bound is None else title_of(reading.campaign, reading.bound_word, bound)
    return with_filename(response, title, what, suffix="csv", attachment=True)
