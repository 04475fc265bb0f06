"""Dice that anyone can check. docs/reference/security.md gives the recipe."""

import hmac
import secrets
from collections.abc import Mapping
from hashlib import sha256
from itertools import count

from django.db.models import Max
from django.utils.translation import gettext as _

from campaign.models import Campaign, Roll, Seal
from scenarios.core.contract import is_lot
from scenarios.core.messages import Objection, Refusal

RANGE = 2**256
NO_BOUND = 0
"""A seal for secret rolls has this as its bound."""
FIRST_SECRET_ROLL = 100_000_000
"""Secret rolls are numbered from here, or a gap among the others would give one away."""
SINGLE_LOOKUPS = 8


def face(secret: str, key: str, sides: int) -> int:
    # Numbers past the last whole multiple of `sides` are thrown away, or low faces would come up more often.
    fair = RANGE - RANGE % sides
    digests = (hmac.digest(secret.encode(), f"{key}:{attempt}".encode(), sha256) for attempt in count())
    return next(number for number in map(int.from_bytes, digests) if number < fair) % sides + 1


def commitment(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def seal(campaign: Campaign, number: int) -> None:
    bound = NO_BOUND if number == campaign.secret_seal else campaign.bound
    Seal.objects.create(campaign=campaign, number=number, bound=bound, secret=secrets.token_hex(32))


def renew(campaign: Campaign) -> None:
    """Put later rolls under new secrets, since those in use may be known. The caller saves the campaign.

    `secret_seal` stays as it is, so that earlier secret rolls are kept back until the end, with the new ones.
    """
    for bound in (NO_BOUND, campaign.bound):
        campaign.seal += 1
        Seal.objects.create(campaign=campaign, number=campaign.seal, bound=bound, secret=secrets.token_hex(32))


def is_published(campaign: Campaign, seal: Seal) -> bool:
    """Return whether anyone may read a seal's secret. A seal newer than this `campaign` object is not published."""
    in_use = seal.number >= (campaign.secret_seal if seal.bound == NO_BOUND else campaign.seal)
    return seal.number <= campaign.seal and (campaign.ended or not in_use)


class PreviewDice:
    """Dice that give the faces which the campaign's rolls have or would have, and store nothing."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._known: dict[str, int | None] = {}
        self._knows_all = False
        self._seals: dict[bool, Seal] = {}

    def ready(self, key: str) -> bool:
        return self.campaign.dice == "server" or is_lot(key) or self._fallen(key) is not None

    def roll(self, key: str, sides: int, thrown: int | None = None, *, secret: bool = False) -> int:
        return self._fallen(key) or thrown or face(self._seal(secret).secret, key, sides)

    def _fallen(self, key: str) -> int | None:
        """Return the face that a key was given, if any. The first few are looked up singly, and then all at once."""
        if key not in self._known and not self._knows_all:
            self._knows_all = len(self._known) >= SINGLE_LOOKUPS
            rolls = self.campaign.rolls.all() if self._knows_all else self.campaign.rolls.filter(key=key)
            self._known |= {key: None, **dict(rolls.order_by().values_list("key", "value"))}
        return self._known.get(key)

    def _seal(self, secret: bool) -> Seal:
        if secret not in self._seals:
            self._seals[secret] = _in_use(self.campaign, secret)
        return self._seals[secret]


class StoredDice(PreviewDice):
    """Dice that roll each key once, and store the results on `save`. Use them once, with the campaign locked."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self._unsaved: dict[bool, list[Roll]] = {}
        """The new rolls, by whether they are secret."""

    def roll(self, key: str, sides: int, thrown: int | None = None, *, secret: bool = False) -> int:
        if fallen := self._fallen(key):
            return fallen
        value = self._known[key] = super().roll(key, sides, thrown, secret=secret)
        made = {"bound": self.campaign.bound, "seal": self._seal(secret).number, "thrown": bool(thrown)}
        roll = Roll(campaign_id=self.campaign.pk, key=key, sides=sides, value=value, **made)
        self._unsaved.setdefault(secret, []).append(roll)
        return value

    def save(self) -> None:
        stored = self.campaign.rolls
        for secret, rolls in self._unsaved.items():
            alike = (stored.filter if secret else stored.exclude)(number__gt=FIRST_SECRET_ROLL)
            last = alike.aggregate(last=Max("number"))["last"] or (FIRST_SECRET_ROLL if secret else 0)
            for number, roll in enumerate(rolls, last + 1):
                roll.number = number
            Roll.objects.bulk_create(rolls)


def _in_use(campaign: Campaign, secret: bool) -> Seal:
    if secret:
        return campaign.seals.filter(bound=NO_BOUND).latest("number")
    return campaign.seals.get(number=campaign.seal)


def corrected_rolls(campaign: Campaign, faces: Mapping[str, int]) -> list[Roll]:
    """Return the table dice that a correction changes, with their new values, unsaved. The ledger keeps the old."""
    mistyped = [roll for roll in campaign.rolls.filter(key__in=faces) if roll.value != faces[roll.key]]
    for roll in mistyped:
        shown = faces[roll.key]
        if not roll.thrown:
            raise Refusal(Objection("state", None, _("Map Room rolled that die, so it cannot be changed.")))
        if not 1 <= shown <= roll.sides:
            text = _("A d%(sides)d cannot show %(face)d.") % {"sides": roll.sides, "face": shown}
            raise Refusal(Objection("input", None, text))
        roll.value = shown
    return mistyped
