"""Adds, moves, cancels and deletes club nights. Each write takes the campaign's lock and renews its edition."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import F, Max
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.club.nights import clock, deadline_times
from campaign.club.nights.models import Feed, Night, Season, new_feed_code
from campaign.game.ledger import writing
from campaign.game.reading.cache import CAMPAIGNS_KEPT
from campaign.models import Campaign
from scenarios.core.messages import Objection, Refusal

MOST_WEEKS = 52
MOST_NIGHTS = 1000
USUAL_MINUTES = 180
SHORTEST, LONGEST = 15, 24 * 60
YEARS = range(2000, 2100)


@dataclass(frozen=True)
class ZonedNight:
    """A night with the campaign's time zone, from which its start and end follow."""

    night: Night
    zone: ZoneInfo

    @property
    def starts(self) -> datetime:
        return clock.instant(self.night.day, self.night.time, self.zone)

    @property
    def ends(self) -> datetime:
        return self.starts + timedelta(minutes=self.night.minutes)

    @property
    def oddity(self) -> str | None:
        return clock.oddity(self.night.day, self.night.time, self.zone)


def nights_of(campaign: Campaign) -> tuple[ZonedNight, ...]:
    """Return a campaign's nights, oldest first. One with no time zone has none, and costs no query."""
    return _nights(campaign.pk, campaign.edition, campaign.zone) if campaign.time_zone else ()


@lru_cache(maxsize=CAMPAIGNS_KEPT)
def _nights(campaign_id: int, edition: str, zone: ZoneInfo) -> tuple[ZonedNight, ...]:
    return tuple(ZonedNight(night, zone) for night in Night.objects.filter(campaign_id=campaign_id))


def numbered(campaign: Campaign, number: int) -> ZonedNight | None:
    return next((each for each in nights_of(campaign) if each.night.number == number), None)


def still_to_end(campaign: Campaign) -> list[ZonedNight]:
    now = timezone.now()
    recent = (now - timedelta(days=3)).date()
    return [each for each in nights_of(campaign) if each.night.day >= recent and each.ends > now]


def next_to_begin(campaign: Campaign) -> ZonedNight | None:
    now = timezone.now()
    return next((each for each in still_to_end(campaign) if each.starts > now and not each.night.cancelled), None)


@contextmanager
def _writing(campaign_id: int) -> Iterator[Campaign]:
    with writing(campaign_id) as ledger:
        ledger.show_change()
        zone_was = ledger.campaign.time_zone
        yield ledger.campaign
        deadline_times.follow_schedule(ledger.campaign, zone_was)


@dataclass(frozen=True)
class Added:
    """The nights of a run, and how many of them are new or were changed."""

    nights: list[Night]
    new: int
    changed: int


def days_of(day: date, weeks: int, every: int) -> list[date]:
    """Return the dates of `weeks` nights, `every` so many weeks apart."""
    _check_day(day)
    days = [day + timedelta(weeks=every * n) for n in range(weeks)]
    _check_day(days[-1])
    return days


def add(campaign_id: int, days: Sequence[date], *, time_zone: str = "", if_listed: str = "", **about: Any) -> Added:
    """Add a night on each day. If one is listed already with other details, `if_listed` must be `keep` or `change`."""
    about = {name: value for name, value in about.items() if value != ""}
    with _writing(campaign_id) as campaign:
        require_zone(campaign, time_zone)
        known = list(campaign.nights.all())
        standing = {night.day: night for night in known if night.time == about["time"] and not night.cancelled}
        changed = _resolve_listed([standing[each] for each in days if each in standing], about, if_listed)
        last, about = _last_number(campaign), {"minutes": USUAL_MINUTES} | about
        wanted = enumerate((each for each in days if each not in standing), last + 1)
        new = [Night(campaign=campaign, number=number, day=each, **about) for number, each in wanted]
        if len(known) + len(new) > MOST_NIGHTS:
            text = _("A campaign holds %(most)d club nights at most.") % {"most": MOST_NIGHTS}
            raise Refusal(Objection("state", None, text))
        made = {night.day: night for night in Night.objects.bulk_create(new)}
    return Added([(standing | made)[each] for each in days], len(new), changed)


def _last_number(campaign: Campaign) -> int:
    """Return the highest number that any night of the campaign has had."""
    retired = Season.objects.filter(campaign=campaign).values_list("last_night", flat=True).first()
    return max(retired or 0, campaign.nights.aggregate(last=Max("number"))["last"] or 0)


def retire_numbers(campaign_id: int, last: int) -> None:
    """Keep every number up to `last` from being given to a new night."""
    Season.objects.get_or_create(campaign_id=campaign_id)
    Season.objects.filter(campaign_id=campaign_id, last_night__lt=last).update(last_night=last)


def _resolve_listed(listed: list[Night], about: Mapping[str, Any], if_listed: str) -> int:
    """Keep, change or refuse the listed nights whose details differ, and return how many were changed."""
    differing = [night for night in listed if not _has(night, about)]
    if not differing or if_listed == "keep":
        return 0
    if if_listed != "change":
        first = differing[0]
        details = (first.place, first.note, _("%(minutes)d minutes") % {"minutes": first.minutes})
        text = ngettext(
            "%(day)s is listed already, with other details: %(details)s.",
            "%(n)d of these nights are listed already, with other details. %(day)s has: %(details)s.",
            len(differing),
        ) % {"n": len(differing), "day": date_format(first.day, "j F Y"), "details": "; ".join(filter(None, details))}
        raise Refusal(Objection("state", None, text, "if_listed"))
    for night in differing:
        _save(night, about)
    return len(differing)


def _has(night: Night, fields: Mapping[str, Any]) -> bool:
    return all(getattr(night, name) == value for name, value in fields.items())


def _save(night: Night, changes: Mapping[str, Any]) -> None:
    if changes.get("day", night.day) != night.day:
        # People answered for the other date.
        night.replies.all().delete()
        night.asking, night.paired = False, ""
    for name, value in changes.items():
        setattr(night, name, value)
    night.revision, night.changed = night.revision + 1, timezone.now()
    night.save()


def delete(campaign_id: int, nights: Iterable[ZonedNight]) -> int:
    """Delete nights that were listed by mistake, and return how many there were."""
    with _writing(campaign_id) as campaign:
        retire_numbers(campaign_id, _last_number(campaign))
        _total, by_model = campaign.nights.filter(pk__in=[each.night.pk for each in nights]).delete()
        return by_model.get(Night._meta.label, 0)


def change(campaign_id: int, number: int, changes: Mapping[str, Any], seen: int | None = None) -> Night:
    """Move, cancel or restore a night. `seen` is the revision that the form showed, and a stale one is refused."""
    with _writing(campaign_id) as campaign:
        night = campaign.nights.filter(number=number).first()
        if night is None:
            raise Refusal(Objection("unknown", None, _("There is no such club night.")))
        if _has(night, changes):
            return night
        if seen not in (None, night.revision):
            raise Refusal(Objection("state", None, _("This night has changed since you opened it. Look again.")))
        _check_day(changes.get("day", night.day))
        _save(night, changes)
        others = campaign.nights.filter(day=night.day, time=night.time, cancelled=False).exclude(number=number)
        if not night.cancelled and others.exists():
            raise Refusal(Objection("state", None, _("Another club night starts at that very time."), "day"))
    return night


def set_zone(campaign_id: int, name: str) -> None:
    with _writing(campaign_id) as campaign:
        _set_zone(campaign, name)


def require_zone(campaign: Campaign, name: str) -> None:
    """Give a locked campaign this zone if it has none. Refuse another than its own, or none at all."""
    if name and campaign.time_zone not in ("", name):
        text = _("The club's time zone is %(zone)s. Change that first.") % {"zone": campaign.time_zone}
        raise Refusal(Objection("state", None, text, "time_zone"))
    _set_zone(campaign, campaign.time_zone or name)


def _set_zone(campaign: Campaign, name: str) -> None:
    if name not in clock.zone_names():
        raise Refusal(Objection("input", None, _("Name the club's time zone, such as Europe/London."), "time_zone"))
    if name != campaign.time_zone:
        campaign.time_zone = name
        # Every night is now another instant, and calendar apps go by the revision.
        campaign.nights.update(revision=F("revision") + 1, changed=timezone.now())


def _check_day(day: date) -> None:
    if day.year not in YEARS:
        text = _("Club nights must fall between %(first)d and %(last)d.") % {"first": YEARS[0], "last": YEARS[-1]}
        raise Refusal(Objection("input", None, text, "day"))


def feed_of(campaign: Campaign) -> Feed | None:
    """Return the calendar feed, creating it on first use, since an imported campaign has nights but no feed."""
    dated = campaign.time_zone or deadline_times.of(campaign)
    return Feed.objects.get_or_create(campaign=campaign)[0] if dated else None


def replace_feed(campaign_id: int) -> bool:
    """Give the calendar a new address, and return whether it had one."""
    return bool(Feed.objects.filter(campaign_id=campaign_id).update(code=new_feed_code()))


def replace_feed_if_gone_private(was: Campaign) -> bool:
    """Give the calendar a new address if its campaign has gone private since `was` was read, and say whether it did.

    Any onlooker could read the old address, and it needs no login.
    """
    return was.public and Campaign.everything.filter(pk=was.pk, public=False).exists() and replace_feed(was.pk)
