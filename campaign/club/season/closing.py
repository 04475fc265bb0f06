"""Closes a bound at its deadline, or extends it. Each function needs the campaign locked."""

from datetime import datetime, timedelta

from django.utils import timezone

from campaign.club.nights import deadline_times, schedule
from campaign.club.nights.models import Deadline
from campaign.game.ledger import Ledger
from campaign.game.reading import read_locked
from campaign.models import Campaign
from scenarios.core.people import SYSTEM

NOTICE = timedelta(hours=24)
LEAST_NOTICE = timedelta(hours=1)


def reminder_time(deadline: Deadline, campaign: Campaign) -> datetime:
    """Return when to remind people: a day before or, if a club night ends after that, once it is over."""
    assert deadline.at
    notice = min(NOTICE, timedelta(days=deadline.every_days) / 2) if deadline.every_days else NOTICE
    ends = (each.ends for each in schedule.nights_of(campaign) if not each.night.cancelled)
    return max([deadline.at - notice, *(end for end in ends if end <= deadline.at - LEAST_NOTICE)])


def next_step(campaign: Campaign) -> datetime | None:
    """Return when `step` next has something to do."""
    deadline = deadline_times.stored(campaign)
    if deadline is None or (campaign.ended and deadline.paused):
        return None
    if campaign.ended or deadline.bound != campaign.bound:
        return timezone.now()
    if not deadline.running:
        return None
    return deadline.at if deadline.reminding else reminder_time(deadline, campaign)


def step(ledger: Ledger) -> None:
    """Do what is due. The close and the move to the next deadline share a transaction, so the close happens once."""
    campaign, now = ledger.campaign, timezone.now()
    due, deadline = next_step(campaign), deadline_times.stored(campaign)
    if due is None or deadline is None or due > timezone.now():
        return
    ledger.show_change()
    on_time = not campaign.ended and deadline.bound == campaign.bound
    if on_time and deadline.at and deadline.at > now:
        deadline.reminding = True
        deadline.save()
        return
    if on_time:
        _close_or_extend(ledger, deadline)
    if campaign.ended:
        # It is kept for a reopening, which must not be undone by a deadline that has passed meanwhile.
        deadline.paused, deadline.reminding, deadline.news = True, False, Deadline.MISSED
    elif deadline.bound != campaign.bound and not deadline_times.pass_on(deadline, campaign, early=not on_time):
        deadline.delete()
        return
    deadline_times.save(deadline)


def _close_or_extend(ledger: Ledger, deadline: Deadline) -> None:
    reading = read_locked(ledger)
    assert reading.season
    if reading.season.has_result(reading.ask()):
        ledger.take(reading.season.close(ledger.state), SYSTEM)
    else:
        deadline.extensions, deadline.news = deadline.extensions + 1, Deadline.EXTENDED
        deadline_times.advance(deadline, ledger.campaign, began=deadline.at)


def give_up(ledger: Ledger) -> None:
    """Pause a deadline whose step has failed, and have the umpire told."""
    if deadline := deadline_times.stored(ledger.campaign):
        deadline.paused, deadline.reminding, deadline.news = True, False, Deadline.FAILED
        deadline.bound = ledger.campaign.bound
        deadline_times.save(deadline)
        ledger.show_change()
