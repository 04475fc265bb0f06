"""Posts, changes and reads announcements and the club's page. Each write takes the campaign's lock."""

import json
from datetime import timedelta
from functools import lru_cache

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.club.announcements.models import About, Announcement
from campaign.club.stories import markup
from campaign.club.stories.contributions import check_length, tidied
from campaign.game import roster, serialize
from campaign.game.ledger import writing
from campaign.game.reading.cache import CAMPAIGNS_KEPT
from campaign.models import Campaign
from scenarios.core.messages import Objection, Refusal

MOST_CHARACTERS = 2000
MOST_IN_ABOUT = 20_000
MOST_ANNOUNCEMENTS = 1000
MOST_PINNED = 5
MOST_FRESH = 2
FRESH_FOR = timedelta(days=7)
"""How long one that is not pinned stays on the front page, and how long any waits to be mailed."""


def _checked(text: str) -> str:
    text = tidied(text)
    check_length(text, MOST_CHARACTERS, "text")
    if not markup.as_lines(text):
        raise Refusal(Objection("input", None, _("Write something to announce."), "text"))
    return text


def _check_pinning(campaign: Campaign) -> None:
    if campaign.announcements.filter(pinned=True).count() >= MOST_PINNED:
        text = _("%(most)d are pinned already. Unpin one first.") % {"most": MOST_PINNED}
        raise Refusal(Objection("state", None, text, "pinned"))


def announce(campaign_id: int, by: int | None, text: str, *, pinned: bool = False, key: str = "") -> Announcement:
    """Post an announcement as the umpire whose member id is `by`. The same key and text again change nothing."""
    text, key = _checked(text), key and serialize.digest(json.dumps([by, key]))
    with writing(campaign_id) as ledger:
        roster.acting_umpire(ledger, by)
        campaign = ledger.campaign
        if key and (earlier := campaign.announcements.filter(key=key, text=text).first()):
            return earlier
        if campaign.announcements.count() >= MOST_ANNOUNCEMENTS:
            words = _("A campaign holds %(most)d announcements at most. Delete an old one.")
            raise Refusal(Objection("state", None, words % {"most": MOST_ANNOUNCEMENTS}))
        if pinned:
            _check_pinning(campaign)
        made = campaign.announcements.create(text=text, pinned=pinned, bound=campaign.bound, key=key)
        made.unsent.set(
            each.member_id for each in ledger.roster if each.member_id and each.member_id != by and each.accepted
        )
        ledger.show_change()
        return made


def change(campaign_id: int, id: int, *, text: str | None = None, pinned: bool | None = None) -> Announcement:
    """Reword, pin or unpin an announcement. It is not sent again."""
    text = None if text is None else _checked(text)
    with writing(campaign_id) as ledger:
        found = _numbered(ledger.campaign, id)
        if pinned and not found.pinned:
            _check_pinning(ledger.campaign)
        if text not in (None, found.text):
            found.text, found.edited = text, timezone.now()
        found.pinned = found.pinned if pinned is None else pinned
        found.save()
        ledger.show_change()
        return found


def delete(campaign_id: int, id: int) -> None:
    with writing(campaign_id) as ledger:
        _numbered(ledger.campaign, id).delete()
        ledger.show_change()


def _numbered(campaign: Campaign, id: int) -> Announcement:
    if found := campaign.announcements.filter(pk=id).first():
        return found
    raise Refusal(Objection("unknown", None, _("There is no such announcement.")))


def for_front_page(campaign: Campaign) -> tuple[list[Announcement], bool, bool]:
    """Return the fresh and pinned announcements, whether there are any at all, and whether the club has a page."""
    pinned, latest, has_page = _front_page(campaign.pk, campaign.edition) if campaign.edition else ([], [], False)
    fresh = [each for each in latest if each.created > timezone.now() - FRESH_FOR]
    return [*fresh, *pinned], bool(pinned or latest), has_page


@lru_cache(maxsize=CAMPAIGNS_KEPT)
def _front_page(campaign_id: int, edition: str) -> tuple[list[Announcement], list[Announcement], bool]:
    found = list(
        Announcement.objects.filter(campaign_id=campaign_id).order_by("-pinned", "-pk")[: MOST_PINNED + MOST_FRESH]
    )
    has_page = About.objects.filter(campaign_id=campaign_id).exclude(text="").exists()
    return [each for each in found if each.pinned], [each for each in found if not each.pinned][:MOST_FRESH], has_page


def about(campaign: Campaign) -> About:
    return About.objects.filter(campaign=campaign).first() or About(campaign=campaign)


def write_about(campaign_id: int, text: str, seen: int | None) -> None:
    """Replace the club's page. `seen` is the revision that was edited, and a stale one is refused."""
    text = tidied(text)
    check_length(text, MOST_IN_ABOUT, "text")
    with writing(campaign_id) as ledger:
        page = about(ledger.campaign)
        if text == page.text:
            return
        if seen not in (None, page.revision):
            words = _("The page has been changed since you opened it. Look at it, and save again to keep yours.")
            raise Refusal(Objection("state", None, words, "text"))
        page.text, page.revision = text, page.revision + 1
        page.save()
        ledger.show_change()
