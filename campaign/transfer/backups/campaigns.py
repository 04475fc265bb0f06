"""Tells campaigns that a backup was downloaded, and makes restored ones fit to play on."""

import logging
from datetime import datetime

from django.db import InterfaceError, OperationalError
from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone

from campaign.accounts.models import Member
from campaign.club.nights import deadline_times, schedule
from campaign.club.nights.models import Deadline, Night, Season
from campaign.game import dice
from campaign.game.ledger import writing
from campaign.models import Campaign, new_code
from campaign.transfer.backups.present import ReplacedSite
from scenarios.common.restores import NoteDownload, NoteRestore
from scenarios.core.people import SYSTEM

logger = logging.getLogger(__name__)


def note_download(owner: Member) -> None:
    """Record in each running campaign that an owner is downloading its secrets, as an export does."""
    places = dict(owner.places.values_list("campaign", "number"))
    running = Campaign.everything.filter(ended=False).exclude(Campaign.SAMPLES).order_by("pk")
    for campaign_id, slug in list(running.values_list("pk", "slug")):
        try:
            with writing(campaign_id) as ledger:
                ledger.take(NoteDownload(owner=places.get(campaign_id)), SYSTEM)
        except (OperationalError, InterfaceError):
            # The database is away or full. With no trace, there is no download.
            raise
        except Exception:
            # A damaged campaign is when the backup is needed most.
            logger.exception("Campaign %s could not be told of a download.", slug)


def retire_night_numbers(before: ReplacedSite) -> None:
    """Keep the numbers of the nights that the restore undid from going to new ones."""
    used = [(each.campaign_id, each.number) for each in before.rows(Night)]
    used += [(each.campaign_id, each.last_night) for each in before.rows(Season)]
    for campaign_id, highest in dict(sorted(used)).items():
        if highest and campaign_id in before.campaigns:
            schedule.retire_numbers(campaign_id, highest)


def revise_dates(before: ReplacedSite) -> None:
    """Give a newer revision to each night and deadline that the restore changed, since calendar apps go by that."""
    dates: list[Night | Deadline] = [*before.rows(Night), *before.rows(Deadline)]
    for was in dates:
        changed = type(was).objects.filter(campaign=was.campaign_id, uid=was.uid).exclude(changed=was.changed)
        changed.update(revision=Greatest(F("revision"), was.revision) + 1, changed=timezone.now())


def with_missed_deadlines() -> list[str]:
    """Return the slugs of the running campaigns whose deadline is paused because its time has passed."""
    missed = [each.campaign_id for each in Deadline.objects.filter(paused=True) if each.overdue]
    return sorted(Campaign.objects.filter(pk__in=missed, ended=False).values_list("slug", flat=True))


def resume(made: datetime, before: ReplacedSite | None) -> list[str]:
    """Give each running campaign new secrets, and tell its dispatches. Return the slugs of any that cannot be read.

    One that has ended rolls nothing more, unless it is reopened, and that brings new secrets too.
    """
    Campaign.everything.update(epoch=new_code())
    unreadable = []
    for campaign in Campaign.everything.filter(ended=False).defer("state"):
        if before and (replaced := before.campaigns.get(campaign.pk)):
            # A log cursor starts with a seal's number, so this lets a client that had read further hear of the restore.
            campaign.seal = max(campaign.seal, replaced.seal)
        dice.renew(campaign)
        campaign.save(update_fields=["seal"])
        try:
            with writing(campaign.pk) as ledger:
                deadline_times.hold_if_missed(ledger.campaign)
                ledger.show_change()
                ledger.take(NoteRestore(made=f"{made.astimezone(campaign.zone):%H:%M %Z on %Y-%m-%d}"), SYSTEM)
        except Exception:
            # One damaged campaign must not keep a club from all the others.
            logger.exception("Campaign %s could not be read.", campaign.slug)
            unreadable.append(campaign.slug)
    return unreadable
