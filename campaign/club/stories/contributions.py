"""The story of a battle as one viewer may see it, and who may add to it or take from it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.club.stories import markup
from campaign.club.stories.models import Contribution, Photo, WriteUp
from campaign.game import ledger
from campaign.game.editions import raise_edition
from campaign.game.reading import Reading
from campaign.models import Player
from scenarios.core.messages import Objection, Refusal

C = TypeVar("C", bound=Contribution)
MOST_CHARACTERS = 10_000
MOST_CAPTION = 200
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f]")


@dataclass(frozen=True)
class Signed(Generic[C]):
    item: C
    name: str
    own: bool

    @property
    def html(self) -> SafeString:
        return markup.as_html(self.item.text if isinstance(self.item, WriteUp) else "")


@dataclass
class Story:
    write_ups: list[Signed[WriteUp]] = field(default_factory=list)
    photos: list[Signed[Photo]] = field(default_factory=list)
    """A photo that is not ready is listed only for its sender."""

    def __bool__(self) -> bool:
        return bool(self.write_ups or self.photos)

    @property
    def ready_photos(self) -> list[Signed[Photo]]:
        return [photo for photo in self.photos if photo.item.status == Photo.READY]

    @property
    def unready(self) -> int:
        return len(self.photos) - len(self.ready_photos)

    @property
    def has_own(self) -> bool:
        return any(each.own for each in self.write_ups) or any(each.own for each in self.photos)


def place_of(reading: Reading) -> Player | None:
    return next((player for player in reading.roster if player.number == reading.viewer.player), None)


def fought_in(reading: Reading, battle: int) -> bool:
    facts = reading.history.battle(battle)
    if facts is None:
        raise Http404
    return reading.viewer.player in reading.theatre.chronicle.fighters(reading.state, facts)


def require_fighter(reading: Reading, battle: int) -> Player:
    place = place_of(reading)
    if not fought_in(reading, battle) or place is None:
        raise Refusal(Objection("who", None, _("Only the players of a battle can add to its story.")))
    return place


def written_by(place: Player) -> Q:
    return Q(author=None, player=place) | Q(author__isnull=False, author=place.member_id)


def signed(reading: Reading, item: C) -> Signed[C]:
    place, member = place_of(reading), item.author_id or item.player.member_id
    moved_on = item.author and item.author_id != item.player.member_id
    name = item.author.username if item.author and moved_on else reading.viewer.names[item.player.number].name
    return Signed(item, name, own=place is not None and member is not None and member == place.member_id)


def write_ups_in(reading: Reading) -> QuerySet[WriteUp]:
    return WriteUp.objects.filter(player__campaign=reading.campaign).select_related("player", "author")


def photos_in(reading: Reading) -> QuerySet[Photo]:
    place, ready = place_of(reading), Q(status=Photo.READY)
    found = Photo.objects.filter(ready | written_by(place) if place else ready, player__campaign=reading.campaign)
    return found.select_related("player", "author")


def stories(reading: Reading, battles: Iterable[int]) -> dict[int, Story]:
    found = {battle: Story() for battle in battles}
    for write_up in write_ups_in(reading).filter(battle__in=found):
        found[write_up.battle].write_ups.append(signed(reading, write_up))
    for photo in photos_in(reading).filter(battle__in=found):
        found[photo.battle].photos.append(signed(reading, photo))
    return found


def tidied(text: str) -> str:
    return CONTROLS.sub("", text.replace("\r\n", "\n").replace("\r", "\n")).strip("\n").rstrip()


def caption_from(typed: str) -> str:
    caption = " ".join(tidied(typed).split())
    check_length(caption, MOST_CAPTION, "caption")
    return caption


def check_length(text: str, most: int, name: str) -> None:
    if len(text) > most:
        words = _("It has %(count)s characters, and the most is %(most)s.")
        raise Refusal(Objection("input", None, words % {"count": f"{len(text):,}", "most": f"{most:,}"}, name))


def write_up_of(place: Player, battle: int) -> WriteUp | None:
    return WriteUp.objects.filter(written_by(place), battle=battle, player__campaign=place.campaign_id).first()


def write(place: Player, battle: int, typed: str) -> WriteUp | None:
    """Save a player's write-up of a battle, or remove it if the text is empty. Call it in a transaction."""
    text = tidied(typed)
    check_length(text, MOST_CHARACTERS, "text")
    ledger.locked(place.campaign_id)
    found = write_up_of(place, battle)
    if text == (found.text if found else ""):
        return found
    raise_edition(place.campaign_id)
    if found is None:
        return WriteUp.objects.create(player=place, author_id=place.member_id, battle=battle, text=text)
    if not text:
        found.delete()
        return None
    found.text, found.edited = text, timezone.now()
    found.save()
    return found


def recaption(photo: Photo, typed: str) -> None:
    caption = caption_from(typed)
    if caption != photo.caption:
        photo.caption = caption
        Photo.objects.filter(pk=photo.pk).update(caption=caption)
        raise_edition(photo.player.campaign_id)


def remove(reading: Reading, item: Contribution) -> None:
    if not (reading.viewer.umpire or signed(reading, item).own):
        raise Refusal(Objection("who", None, _("Only whoever added it, or the umpire, can remove it.")))
    item.delete()
    raise_edition(reading.campaign.pk)
