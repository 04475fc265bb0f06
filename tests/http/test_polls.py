"""An open page's poll is answered from its receipt while nothing has happened, and by the usual checks otherwise."""

import re
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session

from campaign.game import tasks
from campaign.game.editions import raise_edition
from campaign.game.reading import cache
from tests.support.club import figures

pytestmark = pytest.mark.quick


def opened(club, client):
    """Return the tag of the page, and a function that polls as the page would."""
    tag, receipt = re.search(r'"live" content="(\w+)"[^>]* data-receipt="([^"]+)"', client.get(club.page).text).groups()
    return tag, lambda sender=client, page=club.page: sender.get(page + "tag/", headers={"X-Receipt": receipt})


@pytest.fixture
def clock(monkeypatch):
    now = SimpleNamespace(seconds=0)
    monkeypatch.setattr(cache, "monotonic", lambda: now.seconds)
    return now


def test_polls_take_one_query_a_second_until_there_is_news(club, client_for, clock, django_assert_num_queries):
    pole = client_for("pole")
    tag, poll = opened(club, pole)
    clock.seconds += 1
    with django_assert_num_queries(1):
        assert [poll().text for _poll in range(3)] == [tag] * 3
    club.book()
    assert tag != poll().text == pole.get(club.page + "tag/").text


def test_a_write_by_another_process_is_told_within_a_second(club, client_for, clock):
    tag, poll = opened(club, client_for("pole"))
    raise_edition(club.campaign.pk)
    clock.seconds += 1
    assert poll().text != tag


def test_a_page_that_waits_for_the_worker_is_told_at_once(club, client_for, clock):
    battle = club.book()
    club.do("german", "report", battle=battle, **figures(200))
    assert club.post("pole", "actions/", type="confirm", battle=battle).json()["pending"]
    tag, poll = opened(club, client_for("pole"))
    tasks.sweep()
    assert poll().text != tag


def test_a_receipt_tells_no_news_to_someone_who_was_logged_out(found, client_for):
    club = found(public=False)
    tag, poll = opened(club, client_for("pole"))
    Session.objects.all().delete()
    assert poll().text == tag
    club.book()
    assert poll().status_code == 302


def test_a_receipt_holds_for_one_login_and_one_campaign(found, client_for, client):
    club, german = found(public=False), client_for("german")
    tag, poll = opened(club, client_for("pole"))
    assert tag != poll(german).text == german.get(club.page + "tag/").text
    assert poll(client).status_code == 302
    assert poll(page="/c/another/").status_code == 404


@pytest.mark.parametrize("receipt", ["", ":", "autumn 1 tag:", "é\xff 1 2:3"])
def test_a_made_up_receipt_counts_for_nothing(found, client, receipt):
    assert client.get(found(public=False).page + "tag/", headers={"X-Receipt": receipt}).status_code == 302
