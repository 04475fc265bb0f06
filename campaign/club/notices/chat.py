"""Posting a campaign's dispatches and announcements to a channel, as an onlooker reads them.

The ledger and the table of announcements are themselves the queues.
"""

import textwrap
from collections.abc import Callable, Iterator
from functools import partial

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.accounts.models import Member
from campaign.club.announcements.models import Announcement
from campaign.club.notices import outbox
from campaign.club.notices.delivery import Outcome
from campaign.club.notices.models import Channel, Feed
from campaign.club.notices.services import MOST_BYTES_A_LETTER, SERVICES, Service, one_line
from campaign.club.stories import markup
from campaign.game.reading import Reading, read_invited
from campaign.game.reading.bulletins import Bulletin, bulletins
from campaign.models import Campaign, Entry
from scenarios.core.presentation import Line

Cursor = tuple[int, int]
"""A feed's `entry` and `lines`, or the same for announcements."""


def channels_for(campaign: Campaign, member: Member) -> QuerySet[Channel]:
    """Return the channels that this umpire may choose: those allowed to the campaign, or for an owner all."""
    return Channel.objects.all() if member.is_superuser else Channel.objects.filter(campaigns=campaign)


@transaction.atomic
def allow(channel: Channel, campaign: Campaign, *, allowed: bool) -> None:
    if allowed:
        channel.campaigns.add(campaign)
    else:
        # The relation's own `remove` does not see a deleted campaign.
        Channel.campaigns.through.objects.filter(channel=channel, campaign=campaign).delete()
        channel.feeds.filter(campaign=campaign).delete()


@transaction.atomic
def choose(campaign: Campaign, channel: Channel | None, *, headlines_only: bool = False) -> None:
    """Post what happens from now on to one of `channels_for`, or to none."""
    Feed.objects.filter(campaign=campaign).exclude(channel=channel).delete()
    if channel:
        allow(channel, campaign, allowed=True)
        chosen = {"channel": channel, "headlines_only": headlines_only}
        start = {**chosen, "entry": campaign.head, "ended": campaign.ended, "announcement": last_announced(campaign)}
        Feed.objects.update_or_create(campaign=campaign, defaults=chosen, create_defaults=start)


def last_announced(campaign: Campaign) -> int:
    return campaign.announcements.values_list("pk", flat=True).last() or 0


def feed_of(campaign: Campaign) -> Feed | None:
    return Feed.objects.filter(campaign=campaign).select_related("channel").first()


def _behind() -> QuerySet[Feed]:
    unposted = Announcement.objects.filter(campaign=OuterRef("campaign"), pk__gt=OuterRef("announcement"))
    return Feed.objects.filter(Q(entry__lt=F("campaign__head")) | Exists(unposted), campaign__deleted=None)


def owed() -> QuerySet[Channel]:
    return Channel.objects.filter(outbox.ready(), Exists(_behind().filter(channel=OuterRef("pk"))))


def owed_since() -> Greatest:
    posting = Q(campaign__feed__channel=OuterRef("pk"), campaign__deleted=None)
    unposted = Entry.objects.filter(posting, number=F("campaign__feed__entry") + 1)
    announced = Announcement.objects.filter(posting, pk__gt=F("campaign__feed__announcement"))
    waiting = Coalesce(Subquery(unposted.order_by("at").values("at")[:1]), Subquery(announced.values("created")[:1]))
    return Greatest("due", "held_until", waiting)


def post(channel_id: int) -> None:
    row = Channel.objects.filter(pk=channel_id)
    if channel := row.first():
        outbox.deliver(row, outbox.ready(), _prepare, SERVICES[channel.service].pause)


def send_test(channel: Channel) -> Outcome | None:
    """Post a test message. Return None if the channel is busy, or resting as its service asks."""
    service = SERVICES[channel.service]
    delivery = {
        "url": channel.url,
        "text": service.escape(_("This is a test from Map Room. Dispatches will arrive here.")),
    }
    row, free = Channel.objects.filter(pk=channel.pk), Q(held_until__lte=timezone.now())
    return outbox.deliver(row, free, lambda _channel: (delivery, lambda: None), service.pause)


def _prepare(channel: Channel) -> outbox.Prepared | None:
    """Return the channel's next post, if any is owed. Campaigns that share the channel take turns."""
    for feed in _behind().filter(channel=channel).select_related("campaign").order_by("served"):
        for next_post in (_next_announcement, _next_dispatches):
            text, reached = next_post(feed, SERVICES[channel.service])
            advance = partial(Feed.objects.filter(pk=feed.pk).update, **reached)
            if text:
                return {"url": channel.url, "text": text}, partial(advance, served=timezone.now())
            advance()
    return None


def _next_dispatches(feed: Feed, service: Service) -> tuple[str, dict[str, int]]:
    """Return a post, and the feed's fields once it has been made."""
    reading = read_invited(feed.campaign)
    campaign, waiting = reading.campaign, partial(_waiting, feed, reading, service)
    text, (entry, lines) = _message(campaign.name, waiting, service, (campaign.head, 0))
    return text, {"entry": entry, "lines": lines, "ended": campaign.ended if entry == campaign.head else feed.ended}


def _next_announcement(feed: Feed, service: Service) -> tuple[str, dict[str, int]]:
    if (found := feed.campaign.announcements.filter(pk__gt=feed.announcement).first()) is None:
        return "", {"announcement_lines": 0}

    def waiting(room: int) -> Iterator[tuple[Cursor, str]]:
        lines = [part for line in markup.as_lines(found.text) for part in _fitted(one_line(line), service, room)]
        start = feed.announcement_lines if found.pk == feed.announcement + 1 else 0
        return (((found.pk - 1, at), line) for at, line in enumerate(lines) if at >= start)

    heading = _("%(name)s, from the umpire:") % {"name": feed.campaign.name}
    text, (announcement, lines) = _message(heading, waiting, service, (found.pk, 0))
    return text, {"announcement": announcement, "announcement_lines": lines}


def _message(
    title: str, waiting: Callable[[int], Iterator[tuple[Cursor, str]]], service: Service, end: Cursor
) -> tuple[str, Cursor]:
    """Return as many whole lines as fit under a title, and the cursor after them. `waiting` is given the room."""
    heading = service.escape(one_line(title))
    room = service.most_bytes - len(heading.encode())
    taken: list[str] = []
    for before, line in waiting(room - 1):
        room -= len(line.encode()) + 1
        if room < 0:
            return "\n".join([heading, *taken]), before
        taken.append(line)
    return "\n".join([heading, *taken]) if taken else "", end


def _waiting(feed: Feed, reading: Reading, service: Service, room: int) -> Iterator[tuple[Cursor, str]]:
    site = outbox.site_url()
    for bulletin in bulletins(reading.log, after=feed.entry):
        lines = [part for text in _texts(bulletin, feed) for part in _fitted(f"• {text}", service, room)]
        announced = feed.ended and bulletin.closed == reading.campaign.bound
        if bulletin.closed and site and not announced:
            lines.append(_gazette(reading, bulletin.closed, service, site))
        start = feed.lines if bulletin.entry == feed.entry + 1 else 0
        yield from (((bulletin.entry - 1, at), line) for at, line in enumerate(lines) if at >= start)


def _gazette(reading: Reading, bound: int, service: Service, site: str) -> str:
    words = _("Read the gazette for %(stage)s:") % {"stage": reading.scenario.stage(reading.state, bound)}
    return f"{service.escape(words)} {site}{reading.campaign.get_absolute_url()}gazette/{bound}/"


def _texts(bulletin: Bulletin, feed: Feed) -> Iterator[str]:
    for line in bulletin.lines:
        if line.news or bulletin.corrects or not feed.headlines_only:
            yield _sentence(line)
    for line in bulletin.restated:
        if line.news or not feed.headlines_only:
            yield _("As corrected: %(text)s") % {"text": _sentence(line)}


def _sentence(line: Line) -> str:
    return one_line(f"{line.text}. {line.detail}" if line.detail else line.text)


def _fitted(text: str, service: Service, room: int) -> list[str]:
    """Escape a line, in parts if it is too long. It is cut first, so that no cut falls inside an escape."""
    if len((whole := service.escape(text)).encode()) <= room:
        return [whole]
    return [service.escape(part) for part in textwrap.wrap(text, room // MOST_BYTES_A_LETTER)]
