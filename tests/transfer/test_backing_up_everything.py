"""A site with one of everything, through a backup into another data folder."""

import io

from django.core.management import call_command

from campaign.accounts.models import RememberedCategory
from campaign.club.announcements.models import Announcement
from campaign.club.stories import photos
from campaign.club.stories.models import Photo
from campaign.files import map_pictures
from campaign.models import Campaign
from tests.http.world import World, everything_stored
from tests.transfer.games import jpeg


def files_in(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_every_row_and_file_comes_back_and_a_waiting_photo_is_resized(
    transactional_db, found, member, settings, tmp_path, monkeypatch
):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir()
    new.mkdir()
    settings.DATA_DIR, settings.MEDIA_ROOT = old, old / "uploads"
    world = World(found, member)
    RememberedCategory.keep(world.members["player"].pk, {"kawaleria": "cavalry"})
    map_pictures.keep(io.BytesIO(jpeg("olive")))
    waiting = photos.add(world.club.campaign.players.get(number=2), 1, io.BytesIO(jpeg("teal")))
    # A restore adds to the dispatches and the seals of one that is running.
    Campaign.everything.update(ended=True, epoch="same")
    monkeypatch.setattr("campaign.transfer.backups.campaigns.new_code", lambda: "same")
    # Nor does it mail an old announcement.
    rows, files = everything_stored() | {Announcement.unsent.through: []}, files_in(old)
    assert {file.parent.name for file in files} == {"incoming", "maps", "photos"}
    call_command("backup", tmp_path / "club.zip")

    call_command("flush", interactive=False)
    settings.DATA_DIR, settings.MEDIA_ROOT = new, new / "uploads"
    call_command("restore", tmp_path / "club.zip")
    assert everything_stored() == rows
    assert RememberedCategory.of(world.members["player"].pk) == {"kawaleria": ("cavalry",)}
    assert files.items() <= files_in(new).items()
    photos.prepare.run_slice()
    waiting.refresh_from_db()
    assert (waiting.status, waiting.picture_file.exists(), waiting.sent_file.exists()) == (Photo.READY, True, False)
