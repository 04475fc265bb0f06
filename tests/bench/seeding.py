"""Fills an empty site with played campaigns whose players have accounts, and prints their credentials as JSON.

It runs in a process of its own, under the site's settings.
"""

import json
import sys

import django


def seed(name, number, players, bounds, preset=""):
    from django.test import Client

    from campaign.accounts.models import Member, Token
    from campaign.game import sample
    from campaign.models import Campaign, new_code
    from scenarios.registry import SCENARIOS
    from tests.bench.conquest_packs import Endless

    # Conquests share one seed, so that a long one begins as the usual one does.
    game, number = (Endless(SCENARIOS["conquest"], preset), 1) if preset else (sample.GAMES[0], number)
    campaign = sample.play(game=game, players=players, bounds=bounds, seed=number, tonight=False, slug=name)
    people = []
    for player in campaign.players.all():
        player.member, player.guest_name = Member.objects.create(username=f"{name}-{player.number}"), ""
        player.save()
        browser = Client()
        browser.force_login(player.member)
        token = Token.issue(player.member, "bench", may_write=True)
        people.append({"name": player.member.username, "session": browser.cookies["sessionid"].value, "token": token})
    Campaign.objects.filter(pk=campaign.pk).update(public=False, stamp=new_code())
    return people


def connect(slug, url):
    from campaign.club.notices import chat
    from campaign.club.notices.models import Channel
    from campaign.models import Campaign

    chat.choose(Campaign.objects.get(slug=slug), Channel.objects.create(name="Club", service="json", url=url))


def queries(slug, session):
    """Of the map page, when the campaign has just changed and when it has not."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from campaign.models import Campaign, new_code

    def count():
        with CaptureQueriesContext(connection) as asked:
            assert browser.get(f"/c/{slug}/").status_code == 200
        return len(asked)

    browser = Client()
    browser.cookies["sessionid"] = session
    count()
    Campaign.objects.filter(slug=slug).update(stamp=new_code())
    return {"changed": count(), "unchanged": count()}


if __name__ == "__main__":
    django.setup()
    wanted = json.loads(sys.argv[1])
    clubs = {name: seed(name, number, *size) for number, (name, size) in enumerate(wanted.items(), 1)}
    connect("posting", sys.argv[2])
    print(json.dumps({"clubs": clubs, "queries": queries("usual", clubs["usual"][1]["session"])}))
