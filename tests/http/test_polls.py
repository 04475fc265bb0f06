"""An open page's poll is answered from its receipt while nothing has happened, and by the usual checks otherwise."""

import re

import pytest
from django.contrib.sessions.models import Session

pytestmark = pytest.mark.quick


def opened(club, client):
    """Return the tag of the page, and a function that polls as the page would."""
    tag, receipt = re.search(r'"live" content="(\w+)"[^>]* data-receipt="([^"]+)"', client.get(club.page).text).groups()
    return tag, lambda sender=client, page=club.page: sender.get(page + "tag/", headers={"X-Receipt": receipt})


def test_a_poll_takes_one_query_until_there_is_news(club, client_for, django_assert_num_queries):
    pole = client_for("pole")
    tag, poll = opened(club, pole)
    with django_assert_num_queries(1):
        assert poll().text == tag
    club.book()
    assert tag != poll().text == pole.get(club.page + "tag/").text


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
