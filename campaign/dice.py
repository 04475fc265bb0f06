"""Dice that anyone can check. docs/dice.md gives the recipe."""

import hmac
import secrets
from hashlib import sha256
from itertools import count

from django.db.models import Max

from campaign.models import Campaign, Roll, Seal

RANGE = 2**256


def face(secret: str, key: str, sides: int) -> int:
    # Numbers past the last whole multiple of `sides` are thrown away, or low faces would come up more often.
    fair = RANGE - RANGE % sides
    digests = (hmac.digest(secret.encode(), f"{key}:{attempt}".encode(), sha256) for attempt in count())
    return next(number for number in map(int.from_bytes, digests) if number < fair) % sides + 1


def commitment(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def seal(campaign: Campaign, bound: int) -> None:
    Seal.objects.get_or_create(campaign=campaign, bound=bound, defaults={"secret": secrets.token_hex(32)})


def revealed(campaign: Campaign, bound: int) -> bool:
    return campaign.ended or bound < campaign.bound


class StoredDice:
    """Rolls each key once, under the open bound's secret. Use it only with the campaign locked."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def ready(self, key: str) -> bool:
        return self.campaign.dice == "server" or self.campaign.rolls.filter(key=key).exists()

    def roll(self, key: str, sides: int, thrown: int | None = None) -> int:
        campaign = self.campaign
        if stored := campaign.rolls.filter(key=key).first():
            return stored.value
        value = thrown or face(campaign.seals.get(bound=campaign.bound).secret, key, sides)
        number = (campaign.rolls.aggregate(last=Max("number"))["last"] or 0) + 1
        Roll.objects.create(
            campaign=campaign,
            number=number,
            key=key,
            bound=campaign.bound,
            sides=sides,
            value=value,
            thrown=bool(thrown),
        )
        return value
