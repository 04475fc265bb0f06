"""The tables. `Entry`, `Roll` and `Seal` are the truth about a game, and the rest is derived from them."""

import secrets
from datetime import datetime, timedelta
from typing import ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.infra.fields import Document
from campaign.infra.formats import LEDGER_FORMAT

INVITATION_LIFETIME = timedelta(days=30)
SECRET_ROLLS = 0
"""The number of the first seal for secret rolls. All other seals count up from 1."""
LONGEST_TOPIC = 200
"""Longer topics are indexed by their start, since PostgreSQL cannot index a text of any length."""
PARKED_AFTER = 5
"""After this many failures in a row, a campaign's pending work waits for the umpire."""


def new_code() -> str:
    return secrets.token_urlsafe(12)


def invitation_expiry() -> datetime:
    return timezone.now() + INVITATION_LIFETIME


class Pack(models.Model):
    """A scenario's data as it was when a campaign began. It is named by its content, so it never changes."""

    digest = models.CharField(primary_key=True, max_length=64)
    name = models.TextField()
    document = models.TextField()

    def __str__(self) -> str:
        return self.digest


class Map(models.Model):
    """A map's board and the layout computed from it, keyed by the board's digest."""

    digest = models.CharField(primary_key=True, max_length=64)
    board = models.TextField()
    layout = models.TextField()
    layout_version = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.digest


class UndeletedCampaigns(models.Manager["Campaign"]):
    def get_queryset(self) -> "models.QuerySet[Campaign]":
        return super().get_queryset().filter(deleted=None)


class Campaign(models.Model):
    SAMPLE_SLUG = "sample"
    SAMPLE_PREFIX = "sample--"
    """The other games' samples start with this. No slug that is made from a name has two hyphens together."""
    SAMPLES = models.Q(slug=SAMPLE_SLUG) | models.Q(slug__startswith=SAMPLE_PREFIX)

    slug = models.SlugField(unique=True, max_length=60)
    name = models.CharField(max_length=80)
    public = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
    # An IANA name. Until the umpire chooses one it is blank, and times are shown in UTC.
    time_zone = models.CharField(max_length=60, blank=True)

    # A digest of the founder and his form's idempotency key, so that a double tap starts one campaign.
    key = models.CharField(max_length=64, blank=True)

    scenario = models.CharField(max_length=60)
    pack = models.ForeignKey(Pack, on_delete=models.PROTECT, related_name="+")
    # The name of the pack as it now stands, for listings. `pack` is the one that the campaign started with.
    pack_name = models.TextField(default="")
    map = models.ForeignKey(Map, null=True, on_delete=models.PROTECT, related_name="+")
    house_rules = Document()
    dice = models.CharField(max_length=10, choices=[("server", "server"), ("table", "table")])
    ledger_format = models.PositiveIntegerField(default=LEDGER_FORMAT)

    head = models.PositiveIntegerField(default=0)
    state = models.TextField()
    state_version = models.PositiveIntegerField()
    bound = models.PositiveIntegerField(default=1)
    ended = models.BooleanField(default=False)
    seal = models.PositiveIntegerField(default=1)
    # The oldest seal for secret rolls that is still kept back. A restore adds another, and a reopening replaces all.
    secret_seal = models.PositiveIntegerField(default=SECRET_ROLLS)
    # Replaced by every write, secret or not. It keys the caches and is never shown.
    stamp = models.CharField(max_length=20, default=new_code)
    # Replaced by each write to what pages show beside the game, such as dates and write-ups. Open pages then refresh,
    # and it keys the caches of those things. While it is blank there is nothing of the kind, and no page asks.
    edition = models.CharField(max_length=20, blank=True, default="")

    # Replaced by a restore, after which a number can mean another battle or revision. Every form carries it.
    epoch = models.CharField(max_length=20, default=new_code)

    owes_since = models.DateTimeField(null=True, db_index=True)
    failures = models.PositiveIntegerField(default=0)

    # A deleted campaign is hidden from everyone, and keeps its rows and its slug while it can be brought back.
    deleted = models.DateTimeField(null=True)

    objects: ClassVar[UndeletedCampaigns] = UndeletedCampaigns()
    everything: ClassVar[models.Manager["Campaign"]] = models.Manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key"], condition=~models.Q(key=""), name="one_campaign_a_key")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.slug])

    @property
    def is_sample(self) -> bool:
        return self.slug == self.SAMPLE_SLUG or self.slug.startswith(self.SAMPLE_PREFIX)

    @property
    def last_closed(self) -> int:
        """Return the number of the last closed bound, or 0 if none has closed."""
        return self.bound if self.ended else self.bound - 1

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")


class Player(models.Model):
    """A place on the roster. The ledger knows only its number, so names can be changed or erased."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="players")
    number = models.PositiveIntegerField()
    member = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="places")
    guest_name = models.CharField(max_length=40, blank=True)
    titles = Document(default=dict)
    umpire = models.BooleanField(default=False)
    # False while someone else has put the member here and he has not agreed. Only he is told which it is, since
    # the action by which he accepts may be a secret one.
    accepted = models.BooleanField(default=True)
    # The member who was taken out of this place. The history keeps his name for as long as he has an account.
    former_member = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_player_a_number"),
            models.UniqueConstraint(fields=["campaign", "member"], name="one_place_a_member"),
        ]

    def __str__(self) -> str:
        return f"Player {self.number}"

    @property
    def name(self) -> str:
        """Return the player's name, which is blank once his account has been deleted."""
        account = self.member or self.former_member
        return self.guest_name or (account.username if account else "")


class Invitation(models.Model):
    """A link that lets anyone join or, if it has a `player`, lets one person claim that place."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="invitations")
    player = models.OneToOneField(Player, null=True, on_delete=models.CASCADE, related_name="+")
    code = models.CharField(max_length=20, unique=True, default=new_code)
    expires = models.DateTimeField(default=invitation_expiry)

    def __str__(self) -> str:
        return f"Invitation to campaign {self.campaign_id}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.code])


class Entry(models.Model):
    """One entry of a ledger: an action, and the events that it caused."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    bound = models.PositiveIntegerField()
    # A log cursor counts within a chapter. Each new seal starts one, so unlike a board game's turn it never goes back.
    chapter = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)
    player = models.PositiveIntegerField(null=True)
    umpire = models.BooleanField()
    action = Document()
    events = Document()
    waived = Document(default=list)
    # New events for earlier entries, by their number, from a correction or a take-back.
    replacements = Document(default=dict)
    takes_back = models.PositiveIntegerField(null=True)
    key = models.CharField(max_length=64, blank=True)
    body_digest = models.CharField(max_length=64, blank=True)

    # Worked out from the fields above: what later entries have done to this one.
    replaced = Document(null=True)
    taken_back = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        # Each ends in the number. Otherwise SQLite walks the whole ledger in order rather than sort a few rows.
        indexes = [
            models.Index(fields=["campaign", "bound", "number"], name="entries_by_bound"),
            models.Index(fields=["campaign", "chapter", "number"], name="entries_by_chapter"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_entry_a_number"),
            models.UniqueConstraint(fields=["campaign", "key"], condition=~models.Q(key=""), name="one_entry_a_key"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.number}"


class Topic(models.Model):
    """One thing that an entry is about, such as `battle:12`."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="topics", db_index=False)
    name = models.CharField(max_length=LONGEST_TOPIC)
    entry = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name", "entry"], name="one_topic_an_entry")]

    def __str__(self) -> str:
        return self.name


class Seal(models.Model):
    """The secret behind one bound's server dice. A reopened bound gets a new one, since the old one is public."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="seals")
    number = models.PositiveIntegerField()
    bound = models.PositiveIntegerField()
    secret = models.CharField(max_length=64)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_seal_a_number")]

    def __str__(self) -> str:
        return f"Seal of bound {self.bound}"


class Roll(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="rolls")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=120)
    bound = models.PositiveIntegerField()
    seal = models.PositiveIntegerField()
    sides = models.PositiveIntegerField()
    value = models.PositiveIntegerField()
    thrown = models.BooleanField()
    # Set for an imported roll whose secret was not yet revealed, and so stayed behind: that secret's hash.
    earlier_hash = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["campaign", "bound", "number"], name="rolls_by_bound")]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_roll_a_key"),
            models.UniqueConstraint(fields=["campaign", "number"], name="one_roll_a_number"),
        ]

    def __str__(self) -> str:
        return f"{self.key}: {self.value}"


class ClosedBound(models.Model):
    """The game's state at the close of one bound."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="closed_bounds")
    number = models.PositiveIntegerField()
    state = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_close_a_bound")]

    def __str__(self) -> str:
        return f"Bound {self.number}"


class Pin(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="pins")
    town = models.CharField(max_length=60)
    side = models.CharField(max_length=60)
    player = models.PositiveIntegerField(null=True)
    provisional = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.side} pin on {self.town}"


class Battle(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="battles")
    number = models.PositiveIntegerField()
    bound = models.PositiveIntegerField()
    topics = models.TextField()
    facts = Document()

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["campaign", "bound", "number"], name="battles_by_bound")]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_battle_a_number")]

    def __str__(self) -> str:
        return f"Battle {self.number}"
