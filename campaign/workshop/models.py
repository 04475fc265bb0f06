"""A member's saved packs. They are written only through `drafts`."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.infra.fields import Document


class Draft(models.Model):
    """A pack as its maker left it, which may be unfinished or wrong. A campaign takes a copy of its own."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="drafts")
    # The id of the scenario whose pack it is.
    scenario = models.CharField(max_length=40, default="poland-1939")
    # If it holds changes to a running campaign: that campaign, and the document before any of them.
    campaign = models.ForeignKey("campaign.Campaign", on_delete=models.CASCADE, null=True, related_name="+")
    base = Document(null=True, default=None)
    # It has every field of a pack, each of the right type. It names its picture, which is kept apart.
    document = Document()
    revision = models.PositiveIntegerField(default=1)
    # The revision at which each of the document's top fields last changed.
    revised = Document(default=dict)
    # For each address that a row has lost by being renamed, the one that it got.
    moved = Document(default=dict)
    changed = models.DateTimeField(default=timezone.now)

    # Digests of idempotency keys: the one that made it, and the one that last changed it.
    first_key = models.CharField(max_length=64, blank=True)
    last_key = models.CharField(max_length=64, blank=True)

    # Worked out from the document, so that a list of packs need not read any.
    name = models.TextField()
    summary = models.TextField(blank=True)
    picture = models.CharField(max_length=64, blank=True)
    errors = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("-changed", "-pk")
        constraints = (models.UniqueConstraint(fields=("owner", "campaign"), name="one_draft_of_a_campaign_each"),)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("pack", args=[self.pk])


class Step(models.Model):
    """A change that can be undone. It holds the document from before the change or, once undone, from after it."""

    draft = models.ForeignKey(Draft, on_delete=models.CASCADE, related_name="steps")
    label = models.CharField(max_length=200)
    compressed = models.BinaryField()
    picture = models.CharField(max_length=64, blank=True)
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.label


class Trial(models.Model):
    """The random player's campaigns with a pack. It is written only through `trials.running`."""

    PLAYING, DONE, FAILED = "playing", "done", "failed"

    draft = models.ForeignKey(Draft, on_delete=models.CASCADE, related_name="trials")
    # The draft's document as it was, and its digest.
    pack = Document()
    digest = models.CharField(max_length=64)
    plan = Document()
    house_rules = Document()

    status = models.CharField(max_length=8, default=PLAYING, db_index=True)
    played = models.PositiveIntegerField(default=0)
    outcome = Document(default=dict)
    report = Document(null=True, default=None)
    drawing = models.TextField(blank=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"Trial {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("pack-trial", args=[self.draft_id, self.pk])
