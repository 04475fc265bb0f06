"""The umpire's desk: what is outstanding, and every tool that only he has."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.club.nights import wall_address
from campaign.game.reading import Reading
from campaign.http.campaign_pages import campaign_view, show, umpire_only
from scenarios.core.club_night import ClubNight, Matter
from scenarios.core.presentation import title_in

AFTER_THE_END = ("corrections",)
"""The desk's tools that still do something once the campaign has ended."""


def club_night(reading: Reading) -> ClubNight[Any]:
    if reading.scenario.club_night is None:
        raise Http404
    return reading.scenario.club_night


def outstanding(reading: Reading) -> list[Matter]:
    return list(club_night(reading).outstanding(reading.state, reading.viewer))


@require_safe
@campaign_view
def desk(request: HttpRequest, reading: Reading) -> HttpResponse:
    umpire_only(reading)
    tools: dict[str, list[tuple[str, str]]] = {}
    for address, page in reading.scenario.pages.items():
        if (name := title_in(reading.state, page.desk)) and (address in AFTER_THE_END or not reading.campaign.ended):
            tools.setdefault(page.purpose, []).append((address, name))
    context = {
        "steps": list(club_night(reading).steps(reading.state, reading.viewer)),
        "matters": outstanding(reading),
        "tools": tools,
        "wall": wall_address.path_for(request, reading),
        "wall_origin": wall_address.better_origin(request),
        "live": True,
    }
    return show(request, reading, "club/desk/desk.html", context)
