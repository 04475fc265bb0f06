"""Works out when a deadline falls. Days are counted on the club's clock, so 09:00 stays 09:00 in summer time."""

from copy import copy
from datetime import datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaign.club.nights import clock
from campaign.club.nights.models import Deadline, Night
from campaign.game.reading.cache import CAMPAIGNS_KEPT
from campaign.models import Campaign

EXTENDED_BY_DAYS = 7
"""A deadline that does not repeat is put off by this many days."""


def stored(campaign: Campaign) -> Deadline | None:
    return Deadline.objects.filter(campaign=campaign).first()


def of(campaign: Campaign) -> Deadline | None:
    """Return the open bound's deadline, for reading only. It allows for a close that the sweep has yet to notice."""
    deadline = None if campaign.ended or not campaign.edition else _cached(campaign.pk, campaign.edition)
    if deadline and deadline.bound != campaign.bound:
        deadline = copy(deadline)
        return deadline if pass_on(deadline, campaign, early=True) else None
    return deadline


@lru_cache(maxsize=CAMPAIGNS_KEPT)
def _cached(campaign_id: int, edition: str) -> Deadline | None:
    return Deadline.objects.filter(campaign_id=campaign_id).first()


def save(deadline: Deadline) -> None:
    deadline.revision, deadline.changed = deadline.revision + 1, timezone.now()
    deadline.save()


def pass_on(deadline: Deadline, campaign: Campaign, *, early: bool) -> bool:
    """Aim a deadline at the bound that has opened, or return False if it does not repeat. Nothing is saved.

    `early` says that the umpire closed the last one himself.
    """
    if not (deadline.every_days or deadline.after_nights):
        return False
    deadline.bound, deadline.extensions = campaign.bound, 0
    deadline.news = "" if deadline.news == Deadline.EXTENDED else deadline.news
    advance(deadline, campaign, began=timezone.now() if early else deadline.at)
    return True


def advance(deadline: Deadline, campaign: Campaign, *, began: datetime | None = None) -> None:
    """Move a deadline to the next time that its rule gives, however many have been missed. Nothing is saved.

    What `began` off the rule gets at least half a period, so that a close on Tuesday is not followed by Wednesday's.
    """
    now = timezone.now()
    deadline.since, deadline.moved, deadline.reminding = now, False, False
    if deadline.after_nights:
        deadline.at = _morning_after(deadline, campaign)
        return
    assert deadline.day
    step = deadline.every_days or EXTENDED_BY_DAYS
    after = max(now, began + timedelta(days=step) / 2) if began else now
    periods = max(0, (after.date() - deadline.day).days // step - 1)
    while (at := clock.instant(deadline.day + timedelta(days=periods * step), deadline.time, campaign.zone)) <= after:
        periods += 1
    deadline.at = at


def _morning_after(deadline: Deadline, campaign: Campaign) -> datetime | None:
    """Return the deadline's time on the day after the open bound's first night, leaving out any that has passed."""
    now = timezone.now()
    for night in Night.objects.filter(campaign=campaign, cancelled=False, day__gte=(now - timedelta(days=10)).date()):
        starts, length = clock.instant(night.day, night.time, campaign.zone), timedelta(minutes=night.minutes)
        day = night.day + timedelta(days=1)
        while (at := clock.instant(day, deadline.time, campaign.zone)) < starts + length:
            day += timedelta(days=1)
        if starts + length / 2 > deadline.since and at > now:
            return at
    return None


def follow_schedule(campaign: Campaign, zone_was: str) -> None:
    """Keep a locked campaign's deadline in step with its nights and its zone. No such change closes a bound at once."""
    deadline, now = stored(campaign), timezone.now()
    if deadline is None or (deadline.running and deadline.at and deadline.at <= now):
        return
    was = (deadline.at, deadline.day, deadline.time)
    if deadline.after_nights and not deadline.moved:
        deadline.at = _morning_after(deadline, campaign)
    elif deadline.at and campaign.time_zone != zone_was:
        _follow_zone(deadline, deadline.at, campaign, zone_was)
    if (deadline.at, deadline.day, deadline.time) != was:
        deadline.reminding = False
        save(deadline)


def _follow_zone(deadline: Deadline, at: datetime, campaign: Campaign, zone_was: str) -> None:
    if zone_was:
        # Like a night, it keeps its time on the clock.
        local = at.astimezone(ZoneInfo(zone_was))
        moved = clock.instant(local.date(), local.time(), campaign.zone)
        deadline.at = moved if moved > timezone.now() else at
    elif deadline.day:
        # It was given as an instant, with no clock to keep to.
        local = clock.instant(deadline.day, deadline.time, ZoneInfo("UTC")).astimezone(campaign.zone)
        deadline.day, deadline.time = local.date(), local.time()


def hold_if_missed(campaign: Campaign) -> None:
    """Pause a deadline that passed while its campaign was in a file or deleted. The caller renews the edition.

    To close at once would leave nobody the time to enter what is missing.
    """
    deadline = stored(campaign)
    if deadline and deadline.running and deadline.at and deadline.at <= timezone.now():
        deadline.paused, deadline.reminding, deadline.news = True, False, Deadline.MISSED
        save(deadline)
