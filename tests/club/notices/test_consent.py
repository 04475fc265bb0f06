"""A campaign reaches a member's mail only once he accepts, and the club's chat only if the owner allows it."""

from importlib import import_module

from django.apps import apps

from campaign.club import deletion
from campaign.club.notices.models import Channel, Feed
from tests.club.notices.conftest import DISCORD, later


def test_no_mail_until_he_accepts(found, subscribe, post):
    subscribe("tenth")
    club = found(cast={})
    later(minutes=1)
    club.post("umpire", "players/", username="tenth", side="german")
    club.post("umpire", "players/", name="Modlin", side="polish")
    later(minutes=6)
    assert post.mails == []
    club.post("tenth", "accept/")
    later(minutes=6)
    assert len(post.mails) == 1


def test_a_deleted_campaign_sends_nothing(club, subscribe, post, connect, hook, member):
    subscribe("german", "soviet")
    connect(club)
    later(minutes=1)
    club.do("german", "jump_off", town="mlawa")
    assert club.api("umpire").delete(club.url).status_code == 204
    later(minutes=6)
    assert (post.mails, hook.requests, member("soviet").duties) == ([], [], {})


def test_a_channel_is_for_the_campaigns_that_the_owner_allows(club, owner, client_for):
    channel = Channel.objects.create(name="Club", service="discord", url=DISCORD)
    page = f"/site/deliveries/channels/{channel.pk}/"
    assert club.post("umpire", "chat/", channel="Club").status_code == 422
    assert client_for("umpire").post(club.page + "chat/", {"channel": channel.pk}).status_code == 422
    assert club.get("umpire", "chat/").json()["channels"] == []
    assert "Autumn" in owner.get(page).text
    owner.post(page, {"allow": club.campaign.pk})
    assert club.post("umpire", "chat/", channel="Club").json()["channel"] == "Club"
    owner.post(page, {"stop": club.campaign.pk})
    assert club.get("umpire", "chat/").json()["channel"] is None
    assert club.post("umpire", "chat/", channel="Club").status_code == 422


def test_an_owner_can_stop_a_campaign_while_it_is_deleted(club, owner, connect, member):
    page = f"/site/deliveries/channels/{connect(club).pk}/"
    campaign_id = club.campaign.pk
    club.api("umpire").delete(club.url)
    assert f'name="stop" value="{campaign_id}"' in owner.get(page).text
    assert f'value="{campaign_id}"' not in owner.post(page, {"stop": campaign_id}, follow=True).text
    assert owner.post(page, {"allow": campaign_id}).status_code == 404
    deletion.bring_back(club.slug, member("umpire"))
    chosen = club.get("umpire", "chat/").json()
    assert (chosen["channel"], chosen["channels"]) == (None, [])


def test_a_campaign_that_posted_before_channels_were_allowed_keeps_its_channel(club):
    channel = Channel.objects.create(name="Club", service="discord", url=DISCORD)
    Feed.objects.create(campaign=club.campaign, channel=channel, entry=0)
    import_module("campaign.club.notices.migrations.0002_allowed_campaigns").allow_those_that_post(apps, None)
    assert club.get("umpire", "chat/").json()["channels"] == ["Club"]
