"""The pages and pieces that every scenario has: dispatches, dice, and what keeps a map up to date."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from campaign import maps
from campaign.files import map_pictures
from campaign.game import map_cache
from campaign.game.dice import NO_BOUND
from campaign.game.reading import Reading, read
from campaign.game.reading.log import Dispatch
from campaign.http.campaign_pages import campaign_view, number_in, show
from campaign.models import Map
from campaign.web import dice_checks
from scenarios.core.people import Viewer

A_YEAR = 365 * 24 * 3600
LINES_A_PAGE = 60


@require_safe
@campaign_view
def tag(request: HttpRequest, reading: Reading) -> HttpResponse:
    """Return the viewer's tag, which an open page polls every few seconds."""
    return HttpResponse(reading.tag, content_type="text/plain")


@require_safe
@campaign_view
def overlay(request: HttpRequest, reading: Reading) -> HttpResponse:
    situation = reading.situation(number_in(request, "bound"))
    return HttpResponse(maps.overlay(map_cache.layout(reading.map_id), situation))


@require_safe
def backdrop(request: HttpRequest, digest: str) -> HttpResponse:
    try:
        response = HttpResponse(map_cache.backdrop(digest), content_type="image/svg+xml")
    except Map.DoesNotExist:
        raise Http404 from None
    patch_cache_control(response, public=True, max_age=A_YEAR, immutable=True)
    return response


@require_safe
def picture(request: HttpRequest, slug: str) -> HttpResponse:
    map_id = read(slug, request.user).campaign.map_id
    return map_pictures.reply(request, map_cache.layout(map_id).picture if map_id else None)


@require_safe
@campaign_view
def dispatches(request: HttpRequest, reading: Reading) -> HttpResponse:
    bound = _bound(request, reading.rolls.furthest_bound, reading.rolls.furthest_bound)
    front = reading.scenario.pages[""]
    folds = front.keeps_secrets is not None and front.keeps_secrets(reading.state, reading.viewer)
    # Outside the fold he reads what an onlooker would, so not even the dates or the paging depend on a secret.
    log = replace(reading.log, viewer=Viewer(names=reading.viewer.names)) if folds else reading.log
    bounds: list[tuple[str, list[Any]]] = []
    secrets: list[tuple[str, list[Any]]] = []
    while bound and sum(len(lines) for _stage, lines in bounds) < LINES_A_PAGE:
        lines, stage = log.of_bound(bound), reading.scenario.stage(reading.state, bound)
        if lines or bound <= reading.campaign.bound:
            bounds.append((stage, lines[::-1]))
        if folds and (own := _secret_lines(lines, reading.log.of_bound(bound))):
            secrets.append((stage, own[::-1]))
        bound -= 1
    context = {
        "bounds": bounds,
        "earlier": bound,
        "live": True,
        "folds": folds,
        "folds_slip": folds and front.hides_entries,
        "secrets": secrets,
    }
    return show(request, reading, "campaign/dispatches.html", context)


def _secret_lines(public: list[Dispatch], own: list[Dispatch]) -> list[Dispatch]:
    told = set(public)
    return [line for line in own if line not in told]


@require_safe
@campaign_view
def dice(request: HttpRequest, reading: Reading) -> HttpResponse:
    last = reading.rolls.furthest_bound
    bound = _bound(request, reading.campaign.bound, last)
    stages = {each: reading.scenario.stage(reading.state, each) for each in range(1, last + 1)}
    rolls = reading.rolls.listed(bound=bound)
    checks = [dice_checks.follows(roll) for roll in rolls]
    context = {
        "stage": stages[bound],
        "bound": bound,
        "stages": stages,
        "seals": reading.rolls.seals_of(bound),
        "secret_seals": reading.rolls.seals_of(NO_BOUND),
        "rolls": list(zip(rolls, checks, strict=True)),
        "sound": checks.count(True),
        "unsound": checks.count(False),
        "checkable": reading.campaign.dice == "server" or any(roll.source == "server" for roll in rolls),
        "recipes": dice_checks.recipes(rolls),
    }
    return show(request, reading, "campaign/dice.html", context)


def _bound(request: HttpRequest, default: int, last: int) -> int:
    bound = number_in(request, "bound") or default
    if bound > last:
        raise Http404
    return bound
