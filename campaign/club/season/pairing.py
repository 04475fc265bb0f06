"""Before a club night: asks who is coming, books their battles, and keeps the tables in step with the replies."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from campaign.club.nights import clock, deadline_times, schedule
from campaign.club.nights.models import Night, Season
from campaign.club.nights.schedule import ZonedNight
from campaign.club.season.settings import season_of
from campaign.game import serialize, topics
from campaign.game.ledger import Ledger
from campaign.game.reading import read_invited, read_locked
from campaign.models import Campaign, Entry
from scenarios.core.club_night import Attendance, PastEvent
from scenarios.core.people import SYSTEM

DAYS_TO_REPLY = 2
"""People are asked this long before the pairing or, where there is none, before the night."""
PAIRING_ACTIONS = ("book_night", "add_partner", "name_partners")
"""The types of action that the umpire's pairing form sends."""
ROSTER_ACTIONS = ("join", "leave", "change_side")


def coming_night(campaign: Campaign) -> ZonedNight | None:
    """Return the night that is under way, or else the next."""
    return next((each for each in schedule.still_to_end(campaign) if not each.night.cancelled), None)


def _days_before(dated: ZonedNight, days: int) -> datetime:
    return clock.instant(dated.night.day - timedelta(days=days), dated.night.time, dated.zone)


def is_held(campaign: Campaign) -> bool:
    """Return whether a bound is overdue. Pairing would call off battles that were fought, and must be entered again."""
    return bool((deadline := deadline_times.of(campaign)) and deadline.overdue)


def pairing_time(campaign: Campaign, dated: ZonedNight) -> datetime | None:
    """Return when a night is paired. It waits for a deadline that comes first, since the close changes the map."""
    if (days := season_of(campaign).pair_days) is None or is_held(campaign):
        return None
    at, deadline = _days_before(dated, days), deadline_times.of(campaign)
    return deadline.at if deadline and deadline.running and deadline.at and at < deadline.at < dated.starts else at


def _asking_time(campaign: Campaign, dated: ZonedNight) -> datetime | None:
    season = season_of(campaign)
    wanted = season.ask and not dated.night.asking
    return _days_before(dated, (season.pair_days or 0) + DAYS_TO_REPLY) if wanted else None


def _replies(campaign: Campaign, dated: ZonedNight) -> tuple[dict[int, bool], str]:
    """Return the replies by player, and a digest that changes when the tables may have to. To leave is to say no."""
    said, playing = dated.night.replies.order_by("player__number"), read_invited(campaign).playing
    given = {player: coming and player in playing for player, coming in said.values_list("player__number", "coming")}
    return given, serialize.digest(f"{campaign.bound} {given} {[playing.get(player) for player in given]}")


def _to_pair(campaign: Campaign, dated: ZonedNight) -> datetime | None:
    at = pairing_time(campaign, dated)
    return at if at and dated.night.paired != _replies(campaign, dated)[1] else None


def _asked_in_vain(campaign: Campaign) -> list[int]:
    """Return the ids of the nights that people are still asked about, though they have begun or are not the next."""
    dated = coming_night(campaign)
    wanted = dated if dated and dated.starts > timezone.now() else None
    return [each.night.pk for each in schedule.nights_of(campaign) if each.night.asking and each != wanted]


def _failure_is_stale(campaign: Campaign) -> bool:
    """Return whether the umpire is still told of a failed pairing, though its night is gone or he has paired it."""
    dated = coming_night(campaign)
    if not season_of(campaign).pairing_failed:
        return False
    return not (dated and dated.night.paired) or _paired_by_hand(campaign, dated)


def _paired_by_hand(campaign: Campaign, dated: ZonedNight) -> bool:
    """Return whether the umpire has paired a night since the last change that made Map Room try to."""
    changes = dated.night.replies.values_list("changed", flat=True)
    tried = max(filter(None, [pairing_time(campaign, dated), *changes]), default=dated.night.changed)
    for entry in campaign.entries.filter(bound=campaign.bound, at__gte=tried, taken_back=False).reverse():
        if entry.action["type"] in ROSTER_ACTIONS:
            return False
        if entry.action["type"] in PAIRING_ACTIONS and entry.umpire and entry.player:
            return True
    return False


def next_step(campaign: Campaign) -> datetime | None:
    """Return when `step` next has something to do. Once a night has begun, its tables are the umpire's."""
    if _asked_in_vain(campaign) or _failure_is_stale(campaign):
        return timezone.now()
    if campaign.ended or (dated := coming_night(campaign)) is None:
        return None
    if dated.starts <= timezone.now():
        return dated.ends
    return min(filter(None, [_asking_time(campaign, dated), _to_pair(campaign, dated), dated.starts]))


def step(ledger: Ledger) -> None:
    campaign, now = ledger.campaign, timezone.now()
    if stale := _asked_in_vain(campaign):
        Night.objects.filter(pk__in=stale).update(asking=False)
        ledger.show_change()
    if _failure_is_stale(campaign):
        Season.objects.filter(campaign=campaign).update(pairing_failed=False)
        ledger.show_change()
    if campaign.ended or (dated := coming_night(campaign)) is None or dated.starts <= now:
        return
    row = Night.objects.filter(pk=dated.night.pk)
    if (asking := _asking_time(campaign, dated)) and asking <= now:
        row.update(asking=True)
        ledger.show_change()
    if (pairing := _to_pair(campaign, dated)) and pairing <= now:
        given, digest = _replies(campaign, dated)
        _fill_tables(ledger, given)
        # The tables are this night's now, so any other that was paired must be paired again when its turn comes.
        campaign.nights.exclude(paired="").update(paired="")
        row.update(paired=digest)
        Season.objects.filter(campaign=campaign).update(pairing_failed=False)
        ledger.show_change()


def _fill_tables(ledger: Ledger, given: dict[int, bool]) -> None:
    # A confirmed result must be resolved before towns are chosen, as the booking itself would have it.
    ledger.drain()
    attendance = Attendance(
        coming=[player for player, coming in given.items() if coming],
        declined=[player for player, coming in given.items() if not coming],
        was_paired=partial(_was_paired, ledger),
        events_of=partial(_events_of, ledger, _last_night_ended(ledger.campaign)),
        called_off=set(_called_off_by_hand(ledger)),
    )
    season = read_locked(ledger).season
    assert season
    for action in season.fill_tables(lambda: read_locked(ledger).ask(), attendance):
        ledger.take(action, SYSTEM)


def _entries_of(ledger: Ledger, battle: int) -> QuerySet[Entry]:
    return topics.entries_about(ledger.campaign.pk, f"battle:{battle}")


def _was_paired(ledger: Ledger, battle: int) -> bool:
    """Return whether a pairing booked a battle and nobody has reported it since. A voided one has been fought."""
    entries = list(_entries_of(ledger, battle).filter(taken_back=False))
    return (
        bool(entries)
        and entries[0].action["type"] == "book_night"
        and all(x.action["type"] != "report" for x in entries)
    )


def _last_night_ended(campaign: Campaign) -> datetime | None:
    ends = (each.ends for each in schedule.nights_of(campaign) if not each.night.cancelled)
    return max((end for end in ends if end <= timezone.now()), default=None)


def _called_off_by_hand(ledger: Ledger) -> Iterator[int]:
    """Yield the battles that were booked since the last night ended, and that the umpire or their players called off.

    They are read from the ledger, so an import knows them too.
    """
    campaign, since = ledger.campaign, _last_night_ended(ledger.campaign)
    # The bound before counts too, since the umpire may close it after the night has been paired.
    recent = campaign.entries.filter(bound__gte=campaign.bound - 1, taken_back=False).exclude(player=None)
    for action, events in recent.values_list("action", "events"):
        if action["type"] == "cancel" and any(event["type"] == "battle_cancelled" for event in events):
            booking = _entries_of(ledger, action["battle"]).first()
            if booking and (since is None or booking.at >= since):
                yield action["battle"]


def _events_of(ledger: Ledger, since: datetime | None, battle: int) -> Iterator[PastEvent]:
    for entry in _entries_of(ledger, battle):
        by_hand = entry.player is not None and (since is None or entry.at >= since)
        for event in serialize.parse_events(ledger.scenario, entry.events):
            if f"battle:{battle}" in event.topics():
                yield PastEvent(event, by_hand)


def give_up(ledger: Ledger) -> None:
    """Leave a night whose pairing has failed until the replies change, and have the umpire told."""
    if dated := coming_night(ledger.campaign):
        # The one night that has a digest is the one that the failure is about.
        ledger.campaign.nights.exclude(paired="").update(paired="")
        Night.objects.filter(pk=dated.night.pk).update(asking=True, paired=_replies(ledger.campaign, dated)[1])
        Season.objects.filter(campaign=ledger.campaign).update(pairing_failed=True)
        ledger.show_change()
