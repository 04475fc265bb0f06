"""The tables of notices, mailboxes and chat channels.

No row holds a message's text. That is written when it is sent, so no name outlives its owner.
"""

import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign.club.notices.services import SERVICES
from campaign.models import Campaign

MOST_ATTEMPTS = 8


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Look(models.Model):
    """Records how far a campaign's notices are worked out. They are owed when the campaign's stamp differs."""

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, related_name="look")
    stamp = models.CharField(max_length=20, blank=True)
    head = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Look at campaign {self.campaign_id}"


class Notice(models.Model):
    """One duty of one member, for as long as it is on his to-do list."""

    member = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="notices")
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="notices")
    duty = models.CharField(max_length=64)
    since = models.DateTimeField()
    told = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "member", "duty"], name="one_notice_a_duty")]

    def __str__(self) -> str:
        return f"Notice {self.pk}"


class Destination(models.Model):
    """A mailbox or a chat channel, to which outbox.py sends one message at a time."""

    due = models.DateTimeField(default=timezone.now)
    # A worker's lease, and then the pause that the service wants. Unlike `due`, no retry button shortens it.
    held_until = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    fault = models.CharField(max_length=20, blank=True)
    status = models.PositiveIntegerField(default=0)
    delivered = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def given_up(self) -> bool:
        return self.attempts >= MOST_ATTEMPTS


class Mailbox(Destination):
    member = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="mailbox")
    address = models.EmailField(blank=True)
    confirmed = models.BooleanField(default=False)
    wanted = models.BooleanField(default=True)
    muted = models.ManyToManyField(Campaign, related_name="+")
    # In the unsubscribe link. It can only stop mail.
    token = models.CharField(max_length=24, unique=True, default=new_token)

    code = models.CharField(max_length=8, blank=True)
    code_owed = models.BooleanField(default=False)
    codes_day = models.DateField(null=True)
    codes_that_day = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Mailbox {self.pk}"


class MailServer(models.Model):
    """The SMTP server through which the site sends mail. There is one at most."""

    host = models.CharField(max_length=253)
    port = models.PositiveIntegerField()
    security = models.CharField(max_length=10)
    username = models.CharField(max_length=254, blank=True)
    password = models.CharField(max_length=500, blank=True)
    sender = models.EmailField()
    fault = models.CharField(max_length=20, blank=True)
    status = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return "The mail server"


class SiteAddress(models.Model):
    """The address that links start with, on a site that has no MAPROOM_URL. There is one at most."""

    url = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.url


class Channel(Destination):
    name = models.CharField(max_length=60, unique=True)
    service = models.CharField(max_length=20)
    url = models.TextField()
    # Those that an owner has allowed to post here. Any member can start a campaign, and call it what he likes.
    campaigns = models.ManyToManyField(Campaign, related_name="+")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def service_name(self) -> str:
        return SERVICES[self.service].name


class Feed(models.Model):
    """A campaign's dispatches going to a channel."""

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, related_name="feed")
    channel = models.ForeignKey(Channel, on_delete=models.CASCADE, related_name="feeds")
    headlines_only = models.BooleanField(default=False)
    # Every entry up to this one is posted, and so many lines of the next.
    entry = models.PositiveIntegerField()
    lines = models.PositiveIntegerField(default=0)
    ended = models.BooleanField(default=False)
    # Likewise for announcements, by their ids.
    announcement = models.PositiveIntegerField(default=0)
    announcement_lines = models.PositiveIntegerField(default=0)
    served = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Feed of campaign {self.campaign_id}"
