"""Takes in photos: each is checked at once, recorded as waiting, and resized by a background job."""

import hashlib
import logging
import os
import shutil
from datetime import timedelta
from typing import IO

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from campaign.club.stories import leases
from campaign.club.stories.contributions import written_by
from campaign.club.stories.models import Photo
from campaign.files import pictures
from campaign.game import ledger
from campaign.game.editions import raise_edition
from campaign.infra.jobs import job
from campaign.models import Player
from scenarios.core.messages import Objection, Refusal

logger = logging.getLogger(__name__)

PICTURE_PIXELS = 2048
THUMBNAIL_PIXELS = 720
MOST_A_BATTLE = 12
"""The most photos that one player can add to a battle."""
MOST_A_CAMPAIGN = 3000


def add(place: Player, battle: int, file: IO[bytes], caption: str = "") -> Photo:
    """Add a photo to a battle, or return the one made from the same file. Raise `PictureError` or `Refusal`."""
    pictures.check(file)
    photo = Photo(player=place, author_id=place.member_id, battle=battle, caption=caption)
    # Copied before the lock is taken, so that a slow disk holds up nobody's result.
    _save_upload(photo, file)
    try:
        with transaction.atomic():
            ledger.locked(place.campaign_id)
            kept = _admit(photo, place)
    except BaseException:
        photo.remove_files()
        raise
    if kept is not photo:
        photo.remove_files()
    return kept


def queue(photo: Photo, file: IO[bytes]) -> None:
    """Add an imported photo without counting it, since an import has its own limits. Raise `PictureError`."""
    pictures.check(file)
    _save_upload(photo, file)
    photo.save()
    prepare.enqueue()


def _save_upload(photo: Photo, file: IO[bytes]) -> None:
    photo.sent_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with photo.sent_file.open("w+b") as kept:
        shutil.copyfileobj(file, kept)
        kept.seek(0)
        photo.digest = hashlib.file_digest(kept, "sha256").hexdigest()
        os.fsync(kept.fileno())


def _admit(photo: Photo, place: Player) -> Photo:
    everyones = Photo.objects.filter(player__campaign=place.campaign_id)
    own = everyones.filter(written_by(place), battle=photo.battle)
    own.filter(digest=photo.digest, status=Photo.FAILED).delete()
    if same := own.filter(digest=photo.digest).first():
        return same
    if own.count() >= MOST_A_BATTLE:
        text = _("You have %(most)d photos of this battle, which is the most. Remove one to make room.")
        raise Refusal(Objection("state", None, text % {"most": MOST_A_BATTLE}))
    if everyones.count() >= MOST_A_CAMPAIGN:
        text = _("This campaign has %(most)d photos, which is the most. Remove one to make room.")
        raise Refusal(Objection("state", None, text % {"most": MOST_A_CAMPAIGN}))
    photo.save()
    prepare.enqueue()
    return photo


@job("stories.photos", owed=lambda: leases.due(Photo.objects.all()), since=F("due"))
def prepare(photo_id: int) -> None:
    row = Photo.objects.filter(pk=photo_id)
    photo = leases.take(row, timedelta(seconds=pictures.SHRINK_SECONDS))
    if photo is None:
        return
    try:
        outcome = _copies(photo)
    except pictures.PictureError as error:
        outcome = {"status": Photo.FAILED, "problem": error.text}
    except (pictures.Interrupted, OSError) as error:
        logger.warning("Photo %d could not be prepared: %s", photo_id, error)
        leases.retry_later(row)
        return
    with transaction.atomic():
        # The campaign first, as every other write locks it first.
        raise_edition(photo.player.campaign_id)
        still_there = row.update(**outcome)
    if still_there and outcome["status"] == Photo.READY:
        photo.sent_file.unlink(missing_ok=True)
    else:
        photo.remove_files()


def _copies(photo: Photo) -> dict[str, str | int]:
    if photo.tries > leases.MOST_TRIES or not photo.sent_file.exists():
        return {"status": Photo.FAILED, "problem": _("The server could not prepare it. Send it again.")}
    photo.picture_file.parent.mkdir(parents=True, exist_ok=True)
    copies = [pictures.Copy(photo.picture_file, PICTURE_PIXELS), pictures.Copy(photo.thumbnail_file, THUMBNAIL_PIXELS)]
    width, height = pictures.shrink(photo.sent_file, copies)[0]
    for copy in copies:
        # The file that was sent is about to go, so these must outlast a power cut.
        with copy.file.open("r+b") as written:
            os.fsync(written.fileno())
    return {"status": Photo.READY, "width": width, "height": height}
