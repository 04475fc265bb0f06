"""The tables. Each holds Markdown as it was typed, which is made safe each time that it is shown."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign.models import Campaign


class Announcement(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="announcements")
    text = models.TextField()
    pinned = models.BooleanField(default=False)
    # The bound whose gazette has it.
    bound = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)
    edited = models.DateTimeField(null=True)
    # A digest of the sender and his idempotency key, so that a double tap announces once.
    key = models.CharField(max_length=64, blank=True)
    # The members who have yet to be sent it by mail.
    unsent = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Announcement {self.pk}"


class About(models.Model):
    """The club's own rules and story."""

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, related_name="+")
    text = models.TextField()
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"About campaign {self.campaign_id}"
