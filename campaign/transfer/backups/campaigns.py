"""Makes restored campaigns fit to play on."""

import logging
from datetime import datetime

from campaign.club.nights import deadline_times
from campaign.game import dice
from campaign.game.ledger import writing
from campaign.models import Campaign
from campaign.transfer.backups.present import ReplacedSite
from scenarios.common.restores import NoteRestore
from scenarios.core.people import SYSTEM

logger = logging.getLogger(__name__)


def resume(made: datetime, before: ReplacedSite | None) -> list[str]:
    """Give each running campaign new secrets, and tell its dispatches. Return the slugs of any that cannot be read.

    One that has ended rolls nothing more, unless it is reopened, and that brings new secrets too.
    """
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
