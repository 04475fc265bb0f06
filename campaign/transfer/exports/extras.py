"""Importing what is not game state: club nights, the season, announcements, write-ups and photos."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from django.db import IntegrityError
from django.utils.translation import gettext as _

from campaign.accounts.models import fold
from campaign.club.announcements.models import About, Announcement
from campaign.club.nights import deadline_times
from campaign.club.nights.models import Deadline, Night, Reply, Season
from campaign.club.season.tasks import WITH_SEASONS
from campaign.club.stories import photos
from campaign.club.stories.models import Photo, WriteUp
from campaign.files.pictures import PictureError
from campaign.game.editions import raise_edition
from campaign.models import Campaign, Player
from campaign.transfer.exports.contents import ExportContents
from campaign.transfer.exports.envelope import damaged
from campaign.transfer.exports.records import Contribution


def keep(campaign: Campaign, export: ExportContents, players: Mapping[int, Player], undo: ExitStack) -> None:
    """Store the export's nights, write-ups and photos. `undo` is given the removal of each file that is written."""
    authors = {player.member.folded_username: player.member for player in players.values() if player.member}
    battles = set(campaign.battles.values_list("number", flat=True))

    def fields(record: Contribution) -> dict[str, Any]:
        if record.battle not in battles:
            raise damaged(_("a write-up or photo is of a battle that was never booked"))
        whose = {"player": players[record.player], "author": authors.get(fold(record.author or ""))}
        return record.model_dump(exclude={"kind", "jpeg"}) | whose

    Night.objects.bulk_create(Night(campaign=campaign, **each.model_dump(exclude={"kind"})) for each in export.nights)
    _keep_season(campaign, export, players)
    try:
        WriteUp.objects.bulk_create(WriteUp(**fields(record)) for record in export.write_ups)
    except IntegrityError:
        raise damaged(_("it has a write-up twice")) from None
    for number, (record, path) in enumerate(export.photos, 1):
        photo = Photo(**fields(record))
        undo.callback(photo.remove_files)
        # As if a player had just sent it, so that no byte of the file's own is ever served.
        try:
            with path.open("rb") as file:
                photos.queue(photo, file)
        except PictureError as error:
            text = _("photo %(number)d cannot be used (%(cause)s)")
            raise damaged(text % {"number": number, "cause": error.text.rstrip(".")}) from None


def _keep_season(campaign: Campaign, export: ExportContents, players: Mapping[int, Player]) -> None:
    """Store the replies, the deadline and the umpire's words. No announcement is sent again."""
    nights = {night.number: night for night in campaign.nights.all()}
    Reply.objects.bulk_create(
        Reply(night=nights[each.night], player=players[each.player], coming=each.coming, changed=each.changed)
        for each in export.replies
    )
    for model, found in ((Season, export.seasons), (Announcement, export.announcements), (About, export.abouts)):
        for record in found:
            model.objects.create(campaign=campaign, **record.model_dump(exclude={"kind"}))
    if campaign.scenario in WITH_SEASONS:
        for deadline in export.deadlines:
            Deadline.objects.create(campaign=campaign, **deadline.model_dump(exclude={"kind"}))
            Season.objects.get_or_create(campaign=campaign)
            deadline_times.hold_if_missed(campaign)
    raise_edition(campaign.pk)


def prepare_photos(campaign: Campaign) -> list[str]:
    """Shrink the waiting photos now, for a command that has no worker. Return what was wrong with any that failed."""
    own = Photo.objects.filter(player__campaign=campaign)
    for photo_id in list(own.filter(status=Photo.WAITING).values_list("pk", flat=True)):
        photos.prepare.do(photo_id)
    return list(own.filter(status=Photo.FAILED).values_list("problem", flat=True))
