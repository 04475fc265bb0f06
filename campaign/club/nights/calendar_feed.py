"""Serves the club nights and the deadline as iCalendar. A calendar app cannot log in, so the URL is the only key."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.club.nights import deadline_times, schedule
from campaign.club.nights.models import Feed
from campaign.game import serialize
from campaign.game.reading import read_invited
from campaign.http import address
from campaign.models import Campaign

REFRESH = timedelta(hours=6)
NOT_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
"""RFC 5545 has no way to write these characters, and an imported campaign may have them."""


@require_safe
def calendar(request: HttpRequest, code: str) -> HttpResponse:
    feed = (
        Feed.objects.filter(code=code, campaign__deleted=None)
        .select_related("campaign")
        .defer("campaign__state")
        .first()
    )
    if feed is None:
        raise Http404
    campaign = feed.campaign
    text = _ical(campaign, address.as_reached(request, campaign.get_absolute_url()))
    response = HttpResponse(text, content_type="text/calendar; charset=utf-8")
    response["ETag"] = f'"{serialize.digest(text)[:32]}"'
    response["Content-Disposition"] = f'inline; filename="{campaign.slug}.ics"'
    response["X-Robots-Tag"] = "noindex"
    patch_cache_control(response, private=True, no_cache=True)
    return get_conditional_response(request, etag=response["ETag"], response=response) or response


def _ical(campaign: Campaign, link: str) -> str:
    """Return the calendar's text. Times are in UTC, which every app reads alike and which needs no VTIMEZONE."""
    from icalendar import Calendar, Event, Timezone, vDuration, vText

    whole = Calendar()
    whole.add("version", "2.0")
    whole.add("prodid", "-//Map Room//Club nights//EN")
    for name in ("name", "x-wr-calname"):
        whole.add(name, vText(NOT_TEXT.sub(" ", campaign.name)))
    whole.add("refresh-interval", vDuration(REFRESH), parameters={"value": "DURATION"})
    # Outlook's name for the same.
    whole.add("x-published-ttl", vDuration(REFRESH))
    for properties in _events(campaign):
        event = Event()
        for name, value in (properties | {"url": link}).items():
            if value != "":
                event.add(name, NOT_TEXT.sub(" ", value) if isinstance(value, str) else value)
        whole.add_component(event)
    if not whole.subcomponents:
        # A calendar must hold something, or an app may refuse the subscription.
        whole.add_component(Timezone.from_tzid("UTC", first_date=date(2000, 1, 1), last_date=date(2000, 1, 2)))
    return bytes(whole.to_ical()).decode()


def _events(campaign: Campaign) -> Iterator[dict[str, Any]]:
    for dated in schedule.nights_of(campaign):
        night = dated.night
        yield {
            "uid": str(night.uid),
            "sequence": night.revision,
            "dtstamp": night.changed,
            "dtstart": dated.starts,
            "dtend": dated.ends,
            # An app need not show the status.
            "summary": _("Cancelled: %(name)s") % {"name": campaign.name} if night.cancelled else campaign.name,
            "status": "CANCELLED" if night.cancelled else "CONFIRMED",
            "location": night.place,
            "description": night.note,
        }
    reading = read_invited(campaign)
    if (deadline := deadline_times.of(reading.campaign)) and deadline.running:
        # With no end, it is a moment, and takes up none of anyone's time.
        yield {
            "uid": f"{deadline.uid}-{deadline.bound}",
            "sequence": deadline.revision,
            "dtstamp": deadline.changed,
            "dtstart": deadline.at,
            "summary": _("%(name)s: %(stage)s closes") % {"name": campaign.name, "stage": reading.stage},
            "transp": "TRANSPARENT",
        }
