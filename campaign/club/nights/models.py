"""The dates of club nights, the replies to them, and the deadline. None of this is game state."""

import secrets
import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, Player


def new_feed_code() -> str:
    return secrets.token_urlsafe(24)


class Night(models.Model):
    """A club night. It is stored in local time, so that it stays at 19:30 if the zone or the zone's rules change."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="nights")
    number = models.PositiveIntegerField()
    # Calendar apps know a night by this, wherever it is moved to.
    uid = models.UUIDField(default=uuid.uuid4)
    day = models.DateField()
    time = models.TimeField()
    minutes = models.PositiveIntegerField()
    place = models.CharField(max_length=120, blank=True)
    note = models.CharField(max_length=300, blank=True)
    cancelled = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)
    changed = models.DateTimeField(default=timezone.now)
    # Whether it is time to ask those who have not replied.
    asking = models.BooleanField(default=False)
    # A digest of the bound, the replies and their senders' sides, for which Map Room last paired it.
    paired = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["day", "time", "number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_night_a_number")]

    def __str__(self) -> str:
        return f"{self.day} {self.time}"


class Reply(models.Model):
    night = models.ForeignKey(Night, on_delete=models.CASCADE, related_name="replies")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    coming = models.BooleanField()
    changed = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_reply_a_night")]

    def __str__(self) -> str:
        return f"Reply {self.pk}"


class Deadline(models.Model):
    """The time at which the open bound closes by itself, and the rule for the bounds after it."""

    EXTENDED, MISSED, FAILED = "extended", "missed", "failed"

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, related_name="+")
    # Null while it waits for a night to be listed.
    at = models.DateTimeField(null=True)
    # The bound that `at` is for. If another is open, the umpire has closed that one himself.
    bound = models.PositiveIntegerField()
    # The rule, on the club's clock: `time` on `day` and every so many days from it, or on the day after each night.
    day = models.DateField(null=True)
    time = models.TimeField()
    every_days = models.PositiveIntegerField(null=True)
    after_nights = models.BooleanField(default=False)
    # A night that was half over by then belongs to an earlier bound.
    since = models.DateTimeField()
    # Whether the umpire has moved this one close off the rule.
    moved = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    # Whether it is time to remind those who owe something.
    reminding = models.BooleanField(default=False)
    # How often the open bound has been extended.
    extensions = models.PositiveIntegerField(default=0)
    # What the umpire has yet to hear of: one of the names above.
    news = models.CharField(max_length=10, blank=True)
    uid = models.UUIDField(default=uuid.uuid4)
    revision = models.PositiveIntegerField(default=0)
    changed = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Deadline of campaign {self.campaign_id}"

    @property
    def running(self) -> bool:
        return self.at is not None and not self.paused

    @property
    def overdue(self) -> bool:
        """Return whether it passed while the campaign was out of play, and its bound has yet to be closed."""
        return self.news == self.MISSED and self.at is not None and self.at <= timezone.now()


class Season(models.Model):
    """What Map Room does before each night, and when it next has anything to do for this campaign."""

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, related_name="season")
    ask = models.BooleanField(default=True)
    pair_days = models.PositiveIntegerField(null=True)
    # The campaign is looked at again when its stamp differs from this one, or at `wake`.
    stamp = models.CharField(max_length=20, blank=True)
    wake = models.DateTimeField(null=True)
    pairing_failed = models.BooleanField(default=False)
    # No new night gets a number up to this one, since an open page or a program may still mean one that has gone.
    last_night = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Season of campaign {self.campaign_id}"


class Feed(models.Model):
    """The secret URL of a campaign's calendar. Whoever has it can read the dates, so it is never exported."""

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, related_name="+")
    code = models.CharField(max_length=40, unique=True, default=new_feed_code)

    def __str__(self) -> str:
        return f"Calendar of campaign {self.campaign_id}"

    def get_absolute_url(self) -> str:
        return reverse("calendar", args=[self.code])
