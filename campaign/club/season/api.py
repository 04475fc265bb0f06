"""The REST API for the deadline, the replies to a night, and what happens before each night."""

import datetime
from typing import Annotated, Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from pydantic import BeforeValidator, Field, StrictBool
from rest_framework.request import Request

from campaign.club.nights import deadline_times, replies, schedule
from campaign.club.nights.api import Clock
from campaign.club.season import pairing, settings
from campaign.game.reading import Reading, read
from campaign.http.campaign_pages import umpire_only
from campaign.http.rest import base
from campaign.http.rest.base import described, reply, route
from scenarios.core.messages import NOT_A_FLAG, Key, Objection, Refusal
from scenarios.core.model import Model


def _require_time(value: Any) -> Any:
    """Refuse what pydantic would take for a timestamp, or for midnight."""
    if not (isinstance(value, str) and ":" in value):
        raise ValueError(_("Write a date and a time, such as 2027-03-24T09:00:00Z."))
    return value


Moment = Annotated[datetime.datetime, BeforeValidator(_require_time)]
DaysApart = Annotated[int, Field(ge=1, le=settings.MOST_DAYS_APART), NOT_A_FLAG]
DaysAhead = Annotated[int, Field(ge=1, le=settings.MOST_DAYS_AHEAD), NOT_A_FLAG]


class NewDeadline(Model):
    at: Moment | None = Field(None, description="The next close. With no offset, it is on the club's clock.")
    every_days: DaysApart | None = Field(None, description="How often it repeats, at the same time on the club's clock")
    after_nights: Clock | None = Field(None, description="In place of both: this time on the day after each club night")
    paused: StrictBool = False
    time_zone: Key = Field("", description="An IANA name, if the campaign has none yet")


class DeadlineChange(Model):
    at: Moment | None = Field(None, description="Moves the next close, and leaves the later ones")
    paused: StrictBool | None = None


class DeadlineView(Model):
    at: datetime.datetime | None = Field(None, description="Null with no deadline, or no night for it to follow")
    every_days: int | None = None
    after_nights: Clock | None = None
    paused: bool = False
    bound: int = Field(description="The bound that it closes")
    extensions: int = Field(0, description="How often that bound has been extended for want of a result")
    time_zone: str | None


class NightReply(Model):
    coming: StrictBool
    player: Key | None = Field(None, description="Whom the umpire is replying for")


class NightReplies(Model):
    coming: bool | None = Field(description="Your own reply, or that of the `player` for whom you have just replied")
    yes: list[str] = Field(description="Usernames")
    no: list[str]
    unanswered: list[str]
    pairing_at: datetime.datetime | None = Field(description="When Map Room books the battles, if it does")


class BeforeNights(Model):
    ask: StrictBool = Field(True, description="Whether those who have not replied to a night are reminded")
    pair_days: DaysAhead | None = Field(None, description="How long before each night its battles are booked")


def _reading(request: Request, slug: str) -> Reading:
    reading = read(slug, request.user)
    if reading.season is None:
        raise Http404
    return reading


def _deadline_view(reading: Reading) -> DeadlineView:
    view = DeadlineView(bound=reading.campaign.bound, time_zone=reading.campaign.time_zone or None)
    if (found := deadline_times.of(reading.campaign)) is None:
        return view
    same = {name: getattr(found, name) for name in ("at", "every_days", "paused", "extensions")}
    return view.but(**same, after_nights=f"{found.time:%H:%M}" if found.after_nights else None)


def _when(new: NewDeadline) -> datetime.datetime | datetime.time:
    if new.after_nights and (new.at or new.every_days):
        raise Refusal(Objection("input", None, _("Leave out “at” and “every_days” with this."), "after_nights"))
    if new.after_nights:
        return datetime.time.fromisoformat(new.after_nights)
    if new.at is None:
        raise Refusal(Objection("input", None, _("This is needed."), "at"))
    return new.at


@described("GET", "get_deadline", "Get when the open bound closes by itself", {200: DeadlineView})
@described("PUT", "set_deadline", "Set the deadline, as the umpire", {200: DeadlineView}, request=NewDeadline)
@described("PATCH", "change_deadline", "Move, pause or resume it", {200: DeadlineView}, request=DeadlineChange)
@described("DELETE", "end_deadline", "End the deadline, as the umpire", {204: None})
@route("GET", "PUT", "PATCH", "DELETE")
def deadline(request: Request, slug: str) -> HttpResponse:
    reading = _reading(request, slug)
    if request.method in ("GET", "HEAD"):
        return reply(_deadline_view(reading))
    campaign_id = umpire_only(reading).campaign.pk
    if request.method == "DELETE":
        settings.end_deadline(campaign_id)
        return HttpResponse(status=204)
    if request.method == "PUT":
        new = base.body(request, NewDeadline)
        settings.set_deadline(campaign_id, _when(new), **new.model_dump(exclude={"at", "after_nights"}))
    else:
        settings.change_deadline(campaign_id, **base.body(request, DeadlineChange).model_dump())
    return reply(_deadline_view(read(slug, request.user)))


@described("GET", "get_replies", "Get who is coming to a night, as one of the campaign's people", {200: NightReplies})
@described("PUT", "reply_to_night", "Say whether you are coming", {200: NightReplies}, request=NightReply)
@route("GET", "PUT", members=True)
def night_reply(request: Request, slug: str, id: int) -> HttpResponse:
    reading = _reading(request, slug)
    if (dated := schedule.numbered(reading.campaign, id)) is None:
        raise Http404
    if (player := reading.viewer.player) is None:
        raise Refusal(Objection("who", None, _("You are not in this campaign. Ask its umpire for an invitation.")))
    if request.method == "PUT":
        given = base.body(request, NightReply)
        player = player if given.player is None else base.player_called(reading, given.player, "player")
        replies.give(reading.campaign.pk, request.user.pk, id, coming=given.coming, player=player)
        reading = read(slug, request.user)
    said, names = replies.to(reading, dated), reading.viewer.names
    yes, no, unanswered = (
        [names[each].username for each in sorted(reading.playing) if said.get(each) is answer]
        for answer in (True, False, None)
    )
    at = pairing.pairing_time(reading.campaign, dated)
    return reply(NightReplies(coming=said.get(player), yes=yes, no=no, unanswered=unanswered, pairing_at=at))


@described("GET", "get_season", "Get what Map Room does before each night", {200: BeforeNights})
@described("PUT", "set_season", "Set that, as the umpire", {200: BeforeNights}, request=BeforeNights)
@route("GET", "PUT")
def season(request: Request, slug: str) -> HttpResponse:
    reading = _reading(request, slug)
    if request.method == "PUT":
        campaign_id = umpire_only(reading).campaign.pk
        settings.set_before_nights(campaign_id, **base.body(request, BeforeNights).model_dump())
        reading = read(slug, request.user)
    found = settings.season_of(reading.campaign)
    return reply(BeforeNights(ask=found.ask, pair_days=found.pair_days))
