"""Fills an empty site with played campaigns whose players have accounts, and prints their credentials as JSON.

It runs in a process of its own, under the site's settings.
"""

import json
import sys
from datetime import time, timedelta

import django


def seed(name, number, players, bounds, preset=""):
    from django.test import Client

    from campaign.accounts.models import Member, Token
    from campaign.game import sample
    from campaign.models import Campaign, new_code
    from scenarios.registry import SCENARIOS
    from tests.bench.conquest_packs import Endless

    game = Endless(SCENARIOS["conquest"], preset) if preset else sample.GAMES[0]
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
    add_season(campaign, bounds)
    return {"scenario": campaign.scenario, "people": people, "queries": queries(campaign, people[1]["session"])}


def add_season(campaign, bounds):
    """Give it all that a front page can show: nights, replies, a deadline and announcements."""
    from django.utils import timezone

    from campaign.club.announcements import posting
    from campaign.club.nights import replies, schedule
    from campaign.club.season import settings

    umpire, *players = campaign.players.all()
    now = timezone.now()
    days = schedule.days_of((now + timedelta(days=3, weeks=-bounds)).date(), bounds + 4, 1)
    nights = schedule.add(campaign.pk, days, time_zone="Europe/London", time=time(19, 30), place="The hall").nights
    settings.set_deadline(campaign.pk, now + timedelta(days=5), every_days=7)
    for player in players[:4]:
        replies.give(campaign.pk, player.member_id, nights[bounds].number, coming=True)
    for number in range(1 + bounds // 6):
        posting.announce(campaign.pk, umpire.member_id, f"Bring **terrain** for table {number}.", pinned=number == 0)


def connect(slug, url):
    from campaign.club.notices import chat
    from campaign.club.notices.models import Channel
    from campaign.models import Campaign

    chat.choose(Campaign.objects.get(slug=slug), Channel.objects.create(name="Club", service="json", url=url))


def queries(campaign, session):
    """Count the map page's queries when nothing has changed, and after each kind of change."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from campaign.game.editions import raise_edition
    from campaign.models import Campaign, new_code

    def count():
        with CaptureQueriesContext(connection) as asked:
            assert browser.get(f"/c/{campaign.slug}/").status_code == 200
        return len(asked)

    browser = Client()
    browser.cookies["sessionid"] = session
    count()
    counted = {"unchanged": count()}
    Campaign.objects.filter(pk=campaign.pk).update(stamp=new_code())
    counted["action"] = count()
    raise_edition(campaign.pk)
    return counted | {"edition": count()}


def _seed_of(name):
    """The crowd's clubs all differ. The others share a seed, so that a long campaign begins as the usual one does."""
    return 2 + int(name.removeprefix("club-")) if name.startswith("club-") else 1


if __name__ == "__main__":
    django.setup()
    wanted = json.loads(sys.argv[1])
    clubs = {name: seed(name, _seed_of(name), *size) for name, size in wanted.items()}
    if "posting" in clubs:
        connect("posting", sys.argv[2])
    print(json.dumps(clubs))
