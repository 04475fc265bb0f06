"""Telling a worker that a campaign owes work. The database holds what is owed, so a lost ring loses nothing."""

import logging

from celery import current_app
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


def ring(campaign_id: int) -> None:
    try:
        current_app.send_task("campaign.drain", args=[campaign_id])
    except OperationalError as error:
        logger.warning("The queue did not answer (%s). The sweep will find campaign %d.", error, campaign_id)
