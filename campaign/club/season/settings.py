"""The umpire's changes to the deadline, and to what happens before each night. Each takes the campaign's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.club.nights import clock, deadline_times, schedule
from campaign.club.nights.models import Deadline, Season
from campaign.game.ledger import writing
from campaign.game.reading.cache import CAMPAIGNS_KEPT
from campaign.models import Campaign
from scenarios.core.messages import Objection, Refusal

MOST_DAYS_APART = 366
MOST_DAYS_AHEAD = 14
"""A night can be paired at most this many days ahead."""
MORNING = time(9)
CLOCKS_DIFFER_BY = timedelta(minutes=1)


def season_of(campaign: Campaign) -> Season:
    """Return the campaign's settings, for reading only."""
    return _season(campaign.pk, campaign.edition) if campaign.edition else Season()


@lru_cache(maxsize=CAMPAIGNS_KEPT)
def _season(campaign_id: int, edition: str) -> Season:
    return Season.objects.filter(campaign_id=campaign_id).first() or Season()


@contextmanager
def _writing(campaign_id: int) -> Iterator[Campaign]:
    with writing(campaign_id) as ledger:
        if ledger.campaign.ended:
            raise Refusal(Objection("state", None, _("The campaign has ended.")))
        ledger.show_change()
        # The sweep looks at every campaign that has this row.
        Season.objects.get_or_create(campaign=ledger.campaign)
        yield ledger.campaign


def set_before_nights(campaign_id: int, *, ask: bool, pair_days: int | None) -> None:
    with _writing(campaign_id) as campaign:
        Season.objects.filter(campaign=campaign).update(ask=ask, pair_days=pair_days, pairing_failed=False)


def set_deadline(
    campaign_id: int, when: datetime | time, *, every_days: int | None = None, paused: bool = False, time_zone: str = ""
) -> None:
    """Replace the deadline. `when` is the next close or, as a time of day, that on the morning after each night."""
    with _writing(campaign_id) as campaign:
        if time_zone or isinstance(when, time):
            schedule.require_zone(campaign, time_zone)
        deadline = Deadline(campaign=campaign, bound=campaign.bound, since=timezone.now(), paused=paused)
        if earlier := deadline_times.stored(campaign):
            deadline.pk, deadline.uid, deadline.revision = earlier.pk, earlier.uid, earlier.revision
        if isinstance(when, time):
            deadline.time, deadline.after_nights = when, True
            deadline_times.advance(deadline, campaign)
            if earlier and earlier.after_nights and earlier.bound == campaign.bound:
                # Last night is still this bound's, so that a change from 09:00 to noon does not lose a week.
                deadline.since = earlier.since
        else:
            deadline.at, deadline.every_days = _instant(when, campaign), every_days
            deadline.day, deadline.time = _on_club_clock(when, campaign)
        deadline_times.save(deadline)
        deadline_times.follow_schedule(campaign, campaign.time_zone)


def change_deadline(campaign_id: int, *, at: datetime | None = None, paused: bool | None = None) -> None:
    """Move the next close alone, or pause or resume the deadline. With neither, the umpire has only seen its news."""
    with _writing(campaign_id) as campaign:
        deadline = deadline_times.stored(campaign)
        if deadline is None or not (
            deadline.bound == campaign.bound or deadline_times.pass_on(deadline, campaign, early=True)
        ):
            raise Refusal(Objection("unknown", None, _("There is no deadline. Set one first.")))
        if at is not None:
            deadline.at, deadline.moved, deadline.reminding = _instant(at, campaign), True, False
            if not (deadline.every_days or deadline.after_nights):
                deadline.day, deadline.time = _on_club_clock(deadline.at, campaign)
        elif paused is False and deadline.paused and (deadline.at is None or deadline.at <= timezone.now()):
            if not (deadline.every_days or deadline.after_nights):
                raise Refusal(Objection("input", None, _("Its time has passed. Give it a new one."), "at"))
            deadline_times.advance(deadline, campaign)
        deadline.paused, deadline.news = deadline.paused if paused is None else paused, ""
        deadline_times.save(deadline)


def end_deadline(campaign_id: int) -> None:
    with writing(campaign_id) as ledger:
        if Deadline.objects.filter(campaign=ledger.campaign).delete()[0]:
            ledger.show_change()


def _on_club_clock(when: datetime, campaign: Campaign) -> tuple[date, time]:
    """Return the day and the time that the club's clock shows then, which is how a deadline's rule keeps it."""
    local = when.astimezone(campaign.zone) if when.tzinfo else when
    return local.date(), local.time().replace(fold=0)


def _instant(when: datetime, campaign: Campaign) -> datetime:
    """Return a time in UTC, reading one with no offset on the club's clock. A close is final, so none is past."""
    if when.year not in schedule.YEARS:
        years = {"first": schedule.YEARS[0], "last": schedule.YEARS[-1]}
        raise Refusal(Objection("input", None, _("A deadline must fall between %(first)d and %(last)d.") % years, "at"))
    at = when.astimezone(UTC) if when.tzinfo else clock.instant(when.date(), when.time(), campaign.zone)
    if at < timezone.now() - CLOCKS_DIFFER_BY:
        raise Refusal(Objection("input", None, _("That time has passed. Give one that is still to come."), "at"))
    return at
