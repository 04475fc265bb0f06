"""Deleting a campaign, and bringing it back."""

import io
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db.models import F
from django.test import Client

from campaign.accounts.models import Member
from campaign.club.stories import photos
from campaign.game import create
from campaign.models import Campaign, Entry, Pack
from campaign.site import housekeeping
from scenarios.registry import SCENARIOS
from tests.support.forms import words_in
from tests.transfer import games
from tests.web.routes import api_addresses

pytestmark = pytest.mark.both_databases


def delete(club, who="umpire"):
    return club.api(who).delete(club.url).status_code


def bring_back(club, who="umpire"):
    return club.api(who).post(f"/api/v1/deleted-campaigns/{club.slug}/bring-back/").status_code


def days_pass(days):
    Campaign.everything.update(deleted=F("deleted") - timedelta(days=days))
    housekeeping.tidy()


def test_it_is_gone_for_everyone_and_comes_back_as_it_was(found, client_for):
    club = found(public=True)
    club.fight()
    club.post("umpire", "nights/", day="2039-09-01", time="19:30", time_zone="Europe/Warsaw")
    invitation = club.post("umpire", "invitation/").json()["url"]
    ways_in = [urlsplit(each).path for each in (invitation, club.get("umpire", "calendar/").json()["url"])]
    addresses, before = [*api_addresses(club), club.page, *ways_in], club.get("pole").json()
    assert (delete(club, "pole"), delete(club)) == (403, 204)
    for who in ("umpire", "pole"):
        client = client_for(who)
        assert {client.get(each).status_code for each in addresses} - {405} == {404}
        assert club.api(who).get("/api/v1/campaigns/").json()["results"] == []
    assert club.send("umpire", "close_bound", bound=1).status_code == 404
    assert "Autumn" not in words_in(client_for("pole").get("/"))
    assert "Deleted campaigns (1) Autumn" in words_in(client_for("umpire").get("/"))
    assert found().slug != club.slug
    days_pass(29)
    assert (bring_back(club, "pole"), bring_back(club), bring_back(club)) == (404, 200, 200)
    assert club.get("pole").json() == before


def test_after_thirty_days_it_goes_for_good_with_its_photos(club, found, django_capture_on_commit_callbacks):
    photo = photos.add(club.campaign.players.get(number=2), club.fight(), io.BytesIO(games.jpeg()))
    photos.prepare.do(photo.pk)
    other = found(name="Other", scenario="groza-1941", cast={})
    delete(club)
    with django_capture_on_commit_callbacks(execute=True):
        days_pass(30)
    assert bring_back(club) == 404
    assert (list(Campaign.everything.all()), Pack.objects.count(), Entry.objects.count()) == ([other.campaign], 1, 0)
    assert not photo.picture_file.exists()


def test_a_backup_brings_back_one_that_was_deleted_in_it_long_ago(data_folder, club, back_up, restore):
    delete(club)
    Campaign.everything.update(deleted=F("deleted") - timedelta(days=31))
    file = back_up()
    housekeeping.tidy()
    restore(file)
    days_pass(29)
    assert (club.get("umpire").status_code, bring_back(club)) == (404, 200)


def test_its_recruits_are_forgotten_since_a_restore_can_give_its_id_to_a_stranger(club, found):
    other = found(name="Other", cast={}).campaign.pk
    for name, campaign_id in (("pole", club.campaign.pk), ("german", other)):
        Member.objects.filter(username=name).update(invited_to=campaign_id)
    delete(club)
    days_pass(30)
    assert dict(Member.objects.exclude(invited_to=None).values_list("username", "invited_to")) == {"german": other}


def test_the_form_that_started_it_can_start_another(api_for):
    api, new = api_for("umpire"), {"name": "Autumn", "scenario": "groza-1941"}
    for _attempt in range(2):
        made = api.post("/api/v1/campaigns/", new, headers={"Idempotency-Key": "one"})
        assert (made.status_code, api.delete(made["Location"]).status_code) == (201, 204)
    assert len(api.get("/api/v1/deleted-campaigns/").json()["results"]) == 2


def test_an_owner_can_delete_a_public_campaign_that_no_member_umpires(member, api_for):
    member("owner", is_superuser=True)
    create.create_campaign(SCENARIOS["groza-1941"], "Demo", "Umpire", public=True)
    assert [api_for(who).delete("/api/v1/campaigns/demo/").status_code for who in ("pole", "owner")] == [403, 204]


def test_an_ended_campaign_is_folded_away_on_the_front_page(found, client_for):
    found(public=True).do("umpire", "end_campaign", bound=1)
    for client in (client_for("pole"), Client()):
        unfolded, _fold, folded = client.get("/").text.partition('<details class="fold" id="ended">')
        assert ("Autumn" in unfolded, "Autumn" in folded) == (False, True)
