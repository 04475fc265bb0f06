"""/healthz gives the age of slow work too, which is all that waits while Redis is down."""

import io
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from campaign.club.nights.models import Season
from campaign.club.notices import mail, tasks
from campaign.club.notices.models import Look
from campaign.club.stories import photos, replays
from tests.club.notices.conftest import later
from tests.transfer.games import jpeg

pytestmark = pytest.mark.both_databases

HOUR = timedelta(hours=1)


@pytest.fixture
def minutes_waited(client, settings, tmp_path):
    """What a monitor is told in an hour's time."""
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"

    def ask():
        with patch("django.utils.timezone.now", return_value=timezone.now() + HOUR):
            return client.get("/healthz").json()["oldest_waiting_seconds"] / 60

    return ask


def about(minutes):
    return pytest.approx(minutes, abs=2)


def test_a_change_waits_to_be_looked_at_and_then_for_the_chat(club, connect, minutes_waited):
    connect(club)
    later(days=1)
    assert minutes_waited() == 0
    club.book()
    tasks.post_to_chat.run_slice()
    assert minutes_waited() == about(60)
    tasks.look.run_slice()
    assert minutes_waited() == 0
    club.do("umpire", "cancel", battle=1)
    tasks.look.run_slice()
    assert minutes_waited() == about(60)


def test_old_entries_do_not_count_while_a_campaign_is_first_looked_at(club, minutes_waited):
    Look.objects.create(campaign=club.campaign)
    assert minutes_waited() == 0


def test_a_chat_that_rests_after_a_failure_is_not_waiting_for_a_worker(club, connect, minutes_waited):
    channel = connect(club)
    club.book()
    for rest, waited in ((HOUR / 3, about(40)), (2 * HOUR, 0)):
        type(channel).objects.update(due=timezone.now() + rest)
        assert minutes_waited() == waited


def test_what_a_deleted_campaign_never_posted_is_not_waiting(club, found, connect, minutes_waited):
    connect(deleted := found(name="Deleted"))
    channel = connect(club)
    deleted.book()
    long_ago = timezone.now() - 24 * HOUR
    deleted.campaign.entries.update(at=long_ago)
    type(channel).objects.update(due=long_ago, held_until=long_ago)
    deleted.api("umpire").delete(deleted.url)
    club.book()
    assert minutes_waited() == about(60)


def test_a_reminder_waits_from_when_it_is_ripe(club, subscribe, minutes_waited):
    subscribe("pole")
    later(days=1)
    later(days=1)
    club.book()
    tasks.look.run_slice()
    assert minutes_waited() == about(55)


def test_a_code_waits_from_when_it_is_asked_for(member, post, minutes_waited):
    mail.set_address(member("pole"), "pole@club.test")
    assert minutes_waited() == about(60)


def test_a_photo_and_a_replay_wait(club, minutes_waited):
    battle = club.fight()
    club.close()
    assert minutes_waited() == 0
    photo = photos.add(club.campaign.players.get(member__username="german"), battle, io.BytesIO(jpeg()), "")
    assert minutes_waited() == about(60)
    photo.delete()
    replays.ask_for(club.campaign)
    assert minutes_waited() == about(60)


def test_a_deadline_waits_only_once_it_is_due(club, client):
    club.api("umpire").put(club.url + "deadline/", {"at": "2039-09-01T09:00"})
    club.work()
    club.post("umpire", "announcements/", text="A change that the sweep has yet to see")
    assert client.get("/healthz").json()["oldest_waiting_seconds"] == 0
    Season.objects.update(wake=timezone.now() - HOUR)
    assert client.get("/healthz").json()["oldest_waiting_seconds"] / 60 == about(60)
