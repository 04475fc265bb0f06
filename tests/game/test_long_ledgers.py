"""The database does no more for an evening's requests in a long campaign than in a short one."""

import pytest
from django.db import connection

from campaign.game import sample, tasks
from campaign.models import Campaign, new_code
from tests.support.club import figures

pytestmark = pytest.mark.sqlite


def steps_for_a_battle(member, client_for, api_for, bounds):
    """Of SQLite's virtual machine, which are the same on any hardware."""
    campaign = sample.play(players=2, bounds=bounds, seed=1, tonight=False, slug=f"bounds-{bounds}")
    campaign.players.filter(umpire=True).update(member=member("umpire"))
    campaign.save()
    page, api, url = client_for("umpire"), api_for("umpire"), f"/api/v1/campaigns/{campaign.slug}/"

    def act(**action):
        reply = api.post(f"{url}actions/", action, headers={"Idempotency-Key": action["type"]})
        assert reply.status_code == 200, reply.content
        return reply.json()

    offer = next(each for each in api.get(url).json()["offers"] if each["action"]["type"] == "book")
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        booked = act(**offer["action"], **{blank["field"]: blank["options"][0] for blank in offer["blanks"]})
        battle = booked["state"]["battles"][-1]["id"]
        act(type="report", battle=battle, **figures(0, 0))
        act(type="confirm", battle=battle)
        tasks.drain(campaign.pk)
        for address in ("", "tag/", "battles/", "battles/1/", "corrections/"):
            assert page.get(campaign.get_absolute_url() + address).status_code == 200
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


def test_no_query_of_an_evening_walks_the_whole_ledger(member, client_for, api_for):
    short, long = (steps_for_a_battle(member, client_for, api_for, bounds) for bounds in (5, 50))
    assert long < 1.5 * short


def test_the_log_does_not_walk_through_chapters_that_have_no_entries(club, django_assert_max_num_queries):
    club.fight()
    lines = club.everything("pole", "log/")
    club.campaign.seals.filter(number=1).update(number=5000)
    Campaign.objects.update(seal=5000, stamp=new_code())
    with django_assert_max_num_queries(20):
        assert club.everything("pole", "log/") == lines
