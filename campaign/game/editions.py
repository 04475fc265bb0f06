"""Tells open pages that something shown beside the game, such as a write-up, has changed."""

from campaign.models import Campaign, new_code


def new_edition() -> str:
    return new_code()


def raise_edition(campaign_id: int) -> None:
    """Make every open page refresh. Call it after the write, or in its transaction, and never for a secret."""
    Campaign.objects.filter(pk=campaign_id).update(edition=new_edition(), stamp=new_code())
