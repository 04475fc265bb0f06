"""The REST API for club nights, pairings and what is outstanding."""

import datetime
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from django.http import Http404, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints
from rest_framework.request import Request

from campaign.club.nights import desk, replies, schedule
from campaign.club.nights.models import Night
from campaign.club.nights.schedule import ZonedNight
from campaign.game.reading import read
from campaign.http import address
from campaign.http.rest import base
from campaign.http.rest.base import described, reply, route
from scenarios.core.club_night import Matter
from scenarios.core.messages import NOT_A_FLAG, Figure, Key, printable
from scenarios.core.model import Model
from scenarios.registry import SCENARIOS


def _require_string(value: Any) -> Any:
    """Refuse a date that is not a string, since pydantic would take a number for a timestamp."""
    if not isinstance(value, str):
        raise ValueError(_("Write a date as 2027-03-23, and a time as 19:30."))
    return value


Day = Annotated[datetime.date, BeforeValidator(_require_string)]
Clock = Annotated[
    str,
    StringConstraints(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$"),
    Field(description="On the club's clock, such as 19:30"),
]
Minutes = Annotated[int, Field(ge=schedule.SHORTEST, le=schedule.LONGEST), NOT_A_FLAG]
Tidied = AfterValidator(lambda text: " ".join(printable(text).split()))
Place = Annotated[str, StringConstraints(max_length=120), Tidied]
Note = Annotated[str, StringConstraints(max_length=300), Tidied]


class NewNights(Model):
    day: Day
    time: Clock
    minutes: Minutes = schedule.USUAL_MINUTES
    place: Place = ""
    note: Note = ""
    weeks: Annotated[int, Field(ge=1, le=schedule.MOST_WEEKS, description="How many nights"), NOT_A_FLAG] = 1
    every: Annotated[int, Field(ge=1, le=4, description="How many weeks apart"), NOT_A_FLAG] = 1
    time_zone: Key = Field("", description="An IANA name. Needed if the campaign has none yet.")
    if_listed: Literal["keep", "change"] | None = Field(
        None, description="For a night that is listed already with other details. Without it, that is refused."
    )


class NightChange(Model):
    day: Day | None = None
    time: Clock | None = None
    minutes: Minutes | None = None
    place: Place | None = None
    note: Note | None = None
    cancelled: bool | None = None
    revision: Figure | None = Field(None, description="As you saw it. Refused if it has moved on.")


class NightView(Model):
    id: int
    uid: str = Field(description="Its UID in the calendar feed")
    day: datetime.date
    time: Clock
    minutes: int
    starts: datetime.datetime
    ends: datetime.datetime
    place: str
    note: str
    cancelled: bool
    past: bool = Field(description="Whether it is over")
    revision: int


class Nights(Model):
    results: list[NightView]
    next: None = None


class CalendarChange(Model):
    time_zone: Key | None = Field(None, description="An IANA name. Every night keeps its time on the clock.")
    replace: Literal[True] | None = Field(None, description="Gives the feed a new address, and ends the old one")


class CalendarView(Model):
    time_zone: str | None
    url: str | None = Field(description="The iCalendar feed, which needs no login")


class Outstanding(Model):
    results: list[Matter]
    next: None = None
    parked: bool = Field(description="True when a worker's job keeps failing")


PRESENT = OpenApiParameter(
    "present",
    {"type": "array", "items": {"type": "string"}},
    explode=True,
    description="A username, once for each. If left out, those recorded in this bound, as amended by the replies.",
)
_nights = (scenario.club_night for scenario in SCENARIOS.values())
Proposal = reduce(or_, (night.pairings.type for night in _nights if night and night.pairings))


def _view(dated: ZonedNight) -> NightView:
    night = dated.night
    same = {name: getattr(night, name) for name in ("day", "minutes", "place", "note", "cancelled", "revision")}
    times = {"time": f"{night.time:%H:%M}", "starts": dated.starts, "ends": dated.ends}
    past = dated.ends <= timezone.now()
    return NightView.model_validate({"id": night.number, "uid": str(night.uid), "past": past, **same, **times})


def _fields(given: Model, *left_out: str) -> dict[str, Any]:
    fields = given.model_dump(exclude_none=True, exclude_unset=True, exclude={"revision", *left_out})
    return fields | ({"time": datetime.time.fromisoformat(fields["time"])} if "time" in fields else {})


def _views(request: Request, slug: str, written: list[Night]) -> list[NightView]:
    zone = read(slug, request.user).campaign.zone
    return [_view(ZonedNight(night, zone)) for night in written]


@described("GET", "list_nights", "List the club nights, all on one page", {200: Nights})
@described("POST", "add_nights", "Add a club night or a run of them, as the umpire", {201: Nights}, request=NewNights)
@route("GET", "POST")
def nights(request: Request, slug: str) -> HttpResponse:
    if request.method == "POST":
        campaign_id, new = base.as_umpire(request, slug).campaign.pk, base.body(request, NewNights)
        days = schedule.days_of(new.day, new.weeks, new.every)
        added = schedule.add(campaign_id, days, **_fields(new, "day", "weeks", "every"))
        return reply(Nights(results=_views(request, slug, added.nights)), 201)
    return reply(Nights(results=[_view(each) for each in schedule.nights_of(read(slug, request.user).campaign)]))


@described("PATCH", "change_night", "Move or cancel a club night, as the umpire", {200: NightView}, request=NightChange)
@described("DELETE", "delete_night", "Delete a club night that was listed by mistake, as the umpire", {204: None})
@route("PATCH", "DELETE")
def night(request: Request, slug: str, id: int) -> HttpResponse:
    reading = base.as_umpire(request, slug)
    if request.method == "DELETE":
        found = schedule.numbered(reading.campaign, id)
        if not found or not schedule.delete(reading.campaign.pk, [found]):
            raise Http404
        return HttpResponse(status=204)
    wanted = base.body(request, NightChange)
    changed = schedule.change(reading.campaign.pk, id, _fields(wanted), wanted.revision)
    return reply(_views(request, slug, [changed])[0])


@described("GET", "get_calendar", "Get the time zone and the calendar feed's address", {200: CalendarView})
@described("PATCH", "change_calendar", "Change either, as the umpire", {200: CalendarView}, request=CalendarChange)
@route("GET", "PATCH")
def calendar(request: Request, slug: str) -> HttpResponse:
    if request.method == "PATCH":
        campaign_id, wanted = base.as_umpire(request, slug).campaign.pk, base.body(request, CalendarChange)
        if wanted.time_zone is not None:
            schedule.set_zone(campaign_id, wanted.time_zone)
        if wanted.replace:
            schedule.replace_feed(campaign_id)
    campaign = read(slug, request.user).campaign
    feed = schedule.feed_of(campaign)
    link = address.as_reached(request, feed.get_absolute_url()) if feed else None
    return reply(CalendarView(time_zone=campaign.time_zone or None, url=link))


@described("GET", "list_outstanding", "List what is outstanding, as the umpire", {200: Outstanding})
@route("GET", members=True)
def outstanding(request: Request, slug: str) -> HttpResponse:
    reading = base.as_umpire(request, slug)
    return reply(Outstanding(results=desk.outstanding(reading), parked=reading.parked))


@described("GET", "propose_pairings", "Pair those who came, as the umpire", {200: Proposal}, parameters=[PRESENT])
@route("GET", members=True)
def pairings(request: Request, slug: str) -> HttpResponse:
    """Propose pairings without storing anything. Send the reply's `action` to `actions/` to book them."""
    reading = base.as_umpire(request, slug)
    if (offered := desk.club_night(reading).pairings) is None:
        raise Http404
    present = [base.player_called(reading, username, "present") for username in request.query_params.getlist("present")]
    return reply(offered.propose(replace(reading.ask(), replies=replies.for_pairing(reading)), present))
