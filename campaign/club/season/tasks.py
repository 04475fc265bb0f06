"""The job that keeps each campaign's dates. Each step is judged again under the lock, so several may run at once."""

import logging

from django.db import InterfaceError, OperationalError
from django.db.models import Case, F, Q, QuerySet, When
from django.db.models.functions import Now
from django.utils import timezone

from campaign.club.nights.models import Season
from campaign.club.season import closing, pairing
from campaign.game.ledger import writing
from campaign.infra.jobs import job
from campaign.models import Campaign
from scenarios.registry import SCENARIOS

logger = logging.getLogger(__name__)

WITH_SEASONS = [id for id, scenario in SCENARIOS.items() if scenario.club_night and scenario.club_night.season]


def owed() -> QuerySet[Campaign]:
    new = Q(season=None) & ~Q(time_zone="")
    changed = Q(season__isnull=False) & ~Q(season__stamp=F("stamp"))
    return Campaign.objects.filter(new | changed | Q(season__wake__lte=timezone.now()), scenario__in=WITH_SEASONS)


def _current(campaign_id: int) -> Campaign:
    return Campaign.everything.defer("state").get(pk=campaign_id)


@job("season.keep_time", owed, since=Case(When(season__wake__lte=Now(), then="season__wake")), punctual=True)
def keep_time(campaign_id: int) -> None:
    Season.objects.get_or_create(campaign_id=campaign_id)
    for part in (closing, pairing):
        if (due := part.next_step(_current(campaign_id))) is None or due > timezone.now():
            continue
        try:
            with writing(campaign_id) as ledger:
                if not ledger.campaign.deleted:
                    part.step(ledger)
        except (OperationalError, InterfaceError):
            # The database is away or busy. The sweep comes back to it.
            raise
        except Exception:
            logger.exception("Campaign %d could not keep its dates.", campaign_id)
            with writing(campaign_id) as ledger:
                part.give_up(ledger)
    campaign = _current(campaign_id)
    wake = min(filter(None, (closing.next_step(campaign), pairing.next_step(campaign))), default=None)
    Season.objects.filter(campaign=campaign).update(stamp=campaign.stamp, wake=wake)
