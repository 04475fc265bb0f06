"""Reading a whole export, and checking that its records agree with one another. It touches no database."""

from base64 import b64decode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from campaign.accounts.models import fold
from campaign.club.announcements.posting import MOST_ANNOUNCEMENTS, MOST_PINNED
from campaign.game import dice
from campaign.game.roster import MOST_PLAYERS
from campaign.models import SECRET_ROLLS
from campaign.transfer import scratch
from campaign.transfer.exports import reader
from campaign.transfer.exports import records as r
from campaign.transfer.exports.envelope import damaged


@dataclass(frozen=True)
class ExportContents:
    campaign: r.CampaignRecord
    players: list[r.PlayerRecord]
    seals: list[r.SealRecord]
    rolls: list[r.RollRecord]
    entries: Sequence[r.EntryRecord]
    nights: list[r.NightRecord]
    write_ups: list[r.WriteUpRecord]
    photos: list[tuple[r.PhotoRecord, Path]]
    """Each picture waits in a file, and not in its record."""
    replies: list[r.ReplyRecord]
    deadlines: list[r.DeadlineRecord]
    seasons: list[r.SeasonRecord]
    announcements: list[r.AnnouncementRecord]
    abouts: list[r.AboutRecord]


@contextmanager
def opened(file: IO[bytes]) -> Iterator[ExportContents]:
    with scratch.folder() as folder:
        export = _read(file, Path(folder))
        if fault := next(_faults(export), None):
            raise damaged(fault)
        yield export


def _read(file: IO[bytes], folder: Path) -> ExportContents:
    kinds = reader.read(file, lambda photo, position: _spool_photo(photo, folder / str(position)))
    lists = (kinds[kind] for kind in ("player", "seal", "roll", "entry", "night", "write_up", "photo"))
    season = (kinds[kind] for kind in ("reply", "deadline", "season", "announcement", "about"))
    return ExportContents(kinds["campaign"][0], *lists, *season)


def _spool_photo(photo: r.PhotoRecord, path: Path) -> tuple[r.PhotoRecord, Path]:
    path.write_bytes(b64decode(photo.jpeg, validate=True))
    return photo.but(jpeg=""), path


def _faults(export: ExportContents) -> Iterator[str]:
    players = {player.number for player in export.players}
    names = [fold(player.username) for player in export.players if player.username]
    if (
        not 0 < len(export.players) <= MOST_PLAYERS
        or _repeats(each.number for each in export.players)
        or _repeats(names)
    ):
        yield _("its roster is empty, too long, or has someone twice")
    for position, entry in enumerate(export.entries, 1):
        earlier = [*entry.replacements, entry.takes_back or 0]
        if entry.number != position or max(earlier) >= position or entry.player not in {None, *players}:
            yield _("entry %(number)d is out of place") % {"number": position}
    if _repeats(night.number for night in export.nights):
        yield _("two club nights have one number")
    if any(each.player not in players for each in [*export.write_ups, *(photo for photo, _path in export.photos)]):
        yield _("a write-up or photo is by nobody on the roster")
    yield from _in_season(export, players)
    yield from _in_dice(export)


def _in_season(export: ExportContents, players: set[int]) -> Iterator[str]:
    nights = {night.number for night in export.nights}
    if any(each.night not in nights or each.player not in players for each in export.replies):
        yield _("a reply is to no club night, or from nobody on the roster")
    if _repeats((each.night, each.player) for each in export.replies):
        yield _("it has a reply twice")
    if max(len(export.deadlines), len(export.seasons), len(export.abouts)) > 1:
        yield _("it has two deadlines, two season's settings or two pages of the club's own")
    if len(export.announcements) > MOST_ANNOUNCEMENTS or sum(x.pinned for x in export.announcements) > MOST_PINNED:
        yield _("it has too many announcements, or too many that are pinned")


def _in_dice(export: ExportContents) -> Iterator[str]:
    seals = {seal.number: seal for seal in export.seals}
    if len(seals) != len(export.seals) or SECRET_ROLLS not in seals or seals[SECRET_ROLLS].bound:
        yield _("its seals are out of order")
    for seal in export.seals:
        if seal.secret and dice.commitment(seal.secret) != seal.hash:
            yield _("the secret of seal %(number)d does not match its hash") % {"number": seal.number}
    if _repeats(roll.key for roll in export.rolls) or _repeats(roll.number for roll in export.rolls):
        yield _("it has a roll twice")
    for roll in export.rolls:
        if roll.seal not in seals or roll.value > roll.sides:
            yield _("roll %(key)s cannot have been rolled") % {"key": roll.key}


def _repeats(values: Iterable[object]) -> bool:
    found = list(values)
    return len(set(found)) != len(found)
