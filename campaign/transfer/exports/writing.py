"""Writing a campaign's rows as an export."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar, cast

from django.db import models

from campaign.accounts.models import Member
from campaign.club.announcements.models import About
from campaign.club.nights.models import Deadline, Reply, Season
from campaign.club.stories.models import Photo, WriteUp
from campaign.files import map_pictures, pack_pictures
from campaign.game import dice, serialize
from campaign.infra.snapshot import long_snapshot
from campaign.models import Campaign, Seal
from campaign.transfer.exports import envelope, records
from scenarios.core.model import Model

R = TypeVar("R", bound=Model)


def export(campaign_id: int) -> Iterator[str]:
    """Yield the file's text, secrets and all. The caller has the right to them, or has logged the look."""
    with long_snapshot():
        campaign = Campaign.objects.get(pk=campaign_id)
        yield from envelope.wrap(record.model_dump(mode="json") for record in _records(campaign))


def _records(campaign: Campaign) -> Iterator[Model]:
    pack = serialize.scenario_of(campaign).pack_type.model_validate_json(campaign.pack.document)
    pack = pack_pictures.with_picture(pack, map_pictures.packed)
    yield _record(records.CampaignRecord, campaign, pack=pack.model_dump(mode="json"))
    for player in campaign.players.select_related("member", "former_member"):
        kept_for = None if player.member else player.name or None
        yield _record(records.PlayerRecord, player, username=_username(player.member), kept_for=kept_for)
    yield from (_seal(campaign, seal) for seal in campaign.seals.all())
    for roll in campaign.rolls.iterator():
        yield _record(records.RollRecord, roll, earlier_hash=roll.earlier_hash or None)
    for entry in campaign.entries.iterator(200):
        replacements = {int(number): events for number, events in entry.replacements.items()}
        yield _record(records.EntryRecord, entry, replacements=replacements)
    yield from (_record(records.NightRecord, night) for night in campaign.nights.order_by("number"))
    yield from _season(campaign)
    for write_up in WriteUp.objects.filter(player__campaign=campaign).select_related("player", "author"):
        yield _record(records.WriteUpRecord, write_up, **_authorship(write_up))
    for photo in Photo.objects.filter(player__campaign=campaign, status=Photo.READY).select_related("player", "author"):
        # Its file is gone if it has been deleted since the snapshot.
        with suppress(FileNotFoundError):
            jpeg = b64encode(photo.picture_file.read_bytes()).decode()
            yield _record(records.PhotoRecord, photo, jpeg=jpeg, **_authorship(photo))


def _season(campaign: Campaign) -> Iterator[Model]:
    replies = Reply.objects.filter(night__campaign=campaign).select_related("night", "player")
    for reply in replies.order_by("night__number", "player__number"):
        yield _record(records.ReplyRecord, reply, night=reply.night.number, player=reply.player.number)
    yield from (_record(records.DeadlineRecord, each) for each in Deadline.objects.filter(campaign=campaign))
    chosen = Season.objects.filter(campaign=campaign).exclude(ask=True, pair_days=None, last_night=0)
    yield from (_record(records.SeasonRecord, each) for each in chosen)
    yield from (_record(records.AnnouncementRecord, each) for each in campaign.announcements.all())
    yield from (_record(records.AboutRecord, each) for each in About.objects.filter(campaign=campaign))


def _record(kind: type[R], row: models.Model, **given: Any) -> R:
    """Build a record from the given fields and the row's others. It is not validated: what is stored must come out."""
    same = {name: getattr(row, name) for name in kind.model_fields if name != "kind" and name not in given}
    return cast("R", kind.model_construct(**same, **given))


def _seal(campaign: Campaign, seal: Seal) -> records.SealRecord:
    return records.SealRecord(
        number=seal.number,
        bound=None if seal.bound == dice.NO_BOUND else seal.bound,
        hash=dice.commitment(seal.secret),
        secret=seal.secret if dice.is_published(campaign, seal) else None,
    )


def _username(member: Member | None) -> str | None:
    return member.username if member else None


def _authorship(contribution: WriteUp | Photo) -> dict[str, Any]:
    return {"player": contribution.player.number, "author": _username(contribution.author)}
