"""What players add to a battle. None of it is game state, so it can be edited or erased without touching history."""

import secrets
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from campaign.models import Campaign, Player


def new_photo_code() -> str:
    """Return a random code in lower case, since it names files and some file systems ignore case."""
    return secrets.token_hex(12)


class Contribution(models.Model):
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="%(class)ss")
    # A place can change hands, and what was written stays its writer's. Empty in an imported campaign whose
    # player has no account here: it then belongs to whoever holds the place.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="+")
    # Its number within the campaign. The `Battle` row is only a cache of the ledger.
    battle = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class WriteUp(Contribution):
    text = models.TextField()
    edited = models.DateTimeField(null=True)

    class Meta:
        ordering = ["created", "pk"]
        constraints = [models.UniqueConstraint(fields=["player", "battle", "author"], name="one_write_up_a_battle")]

    def __str__(self) -> str:
        return f"Write-up of battle {self.battle}"


class Owed(models.Model):
    """A row for something that a background job makes, with that job's status and lease."""

    WAITING, READY, FAILED = "waiting", "ready", "failed"

    status = models.CharField(
        max_length=10, choices=[(each, each) for each in (WAITING, READY, FAILED)], default=WAITING, db_index=True
    )
    tries = models.PositiveIntegerField(default=0)
    # A worker that takes it moves this on, so no other takes it too unless the first is lost.
    due = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Photo(Contribution, Owed):
    code = models.CharField(max_length=24, unique=True, default=new_photo_code)
    caption = models.CharField(max_length=200, blank=True)
    # Of the file as it was sent, so that sending it twice adds it once.
    digest = models.CharField(max_length=64, blank=True)
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True)

    class Meta:
        ordering = ["created", "pk"]

    def __str__(self) -> str:
        return f"Photo of battle {self.battle}"

    @property
    def picture_file(self) -> Path:
        return Path(settings.MEDIA_ROOT) / "photos" / f"{self.code}.jpg"

    @property
    def thumbnail_file(self) -> Path:
        return Path(settings.MEDIA_ROOT) / "photos" / f"{self.code}-small.jpg"

    @property
    def sent_file(self) -> Path:
        """Return the original upload's path. It may give a location, so is never served, but a backup must hold it."""
        return Path(settings.MEDIA_ROOT) / "incoming" / self.code

    def remove_files(self) -> None:
        for file in (self.sent_file, self.picture_file, self.thumbnail_file):
            file.unlink(missing_ok=True)


class Replay(Owed):
    """A campaign's animated map. It has one row, so however many ask for it, one drawing at most is pending."""

    campaign = models.OneToOneField(Campaign, primary_key=True, on_delete=models.CASCADE, related_name="+")
    # Of all that it shows.
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"Replay of campaign {self.campaign_id}"

    @property
    def file(self) -> Path:
        return Path(settings.DATA_DIR) / "cache" / "replays" / f"{self.digest}.gif"

    @property
    def frames(self) -> Path:
        return self.file.parent / f"frames-{self.campaign_id}"

    def remove_files(self) -> None:
        self.file.unlink(missing_ok=True)


@receiver(post_delete, sender=Photo)
@receiver(post_delete, sender=Replay)
def _remove_files(instance: Photo | Replay, **signal: Any) -> None:
    transaction.on_commit(instance.remove_files, robust=True)


def erase_contributions(member_id: int) -> None:
    """Delete a member's write-ups and photos. Call it before his places are emptied."""
    his_places = models.Q(player__member=member_id) | models.Q(player__former_member=member_id)
    his = models.Q(author=member_id) | models.Q(his_places, author=None)
    WriteUp.objects.filter(his).delete()
    Photo.objects.filter(his).delete()
