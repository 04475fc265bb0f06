"""Deleting an account that has fought battles."""

import io

import pytest
from django.apps import apps
from django.test import Client

from campaign.accounts.models import Member
from campaign.club.members import account_deletion, membership
from campaign.club.stories import photos
from campaign.club.stories.models import Photo, WriteUp
from campaign.game import audit, roster
from scenarios.registry import SCENARIOS
from tests.support.club import figures
from tests.support.members import PASSWORD
from tests.transfer import games
from tests.web.routes import api_addresses, page_addresses
from tests.web.test_every_scenario import seated

pytestmark = pytest.mark.both_databases
NAME = "Armia_Łódź"


def tables_with(text):
    return {
        model._meta.label
        for model in apps.get_models()
        if text.casefold() in str(list(model.objects.values_list())).casefold()
        and model.__name__ not in ("Pack", "Map")
    }


def test_the_name_is_gone_everywhere_and_the_battles_stand(found, client_for, django_capture_on_commit_callbacks):
    club = found(cast={"german": "german", NAME: "polish"}, public=True)
    won = club.fight(pole=NAME, score=(200, 0))
    club.close()
    club.do("umpire", "amend", battle=won, reason="Miscounted", **figures(120, 0))
    battle = club.book(start=None, town="kutno", pole=NAME)
    club.do(NAME, "report", battle=battle, **figures(0, 90))
    club.do("german", "dispute", battle=battle, reason="It was a tie")
    german, his = (club.campaign.players.get(member__username=name) for name in ("german", NAME))
    roster.rename(club.campaign.pk, his.number, {"polish": f"Group {NAME}"})
    WriteUp.objects.create(player=german, author=german.member, battle=won, text="I won")
    WriteUp.objects.create(player=his, author=his.member, battle=won, text="My own story")
    photo = photos.add(his, won, io.BytesIO(games.jpeg()))
    photos.prepare.do(photo.pk)
    addresses, pins = [*page_addresses(club), *api_addresses(club), "/"], club.state()["pins"]
    assert NAME in club.get("umpire", "log/").text
    viewers = [Client(), client_for("german"), client_for("umpire")]
    opened = [{each for each in addresses if viewer.get(each).status_code == 200} for viewer in viewers]

    client = client_for(NAME)
    assert client.post("/account/delete/", {"password": "guess"}).status_code == 422
    with django_capture_on_commit_callbacks(execute=True):
        assert client.post("/account/delete/", {"password": PASSWORD}).status_code == 302

    for viewer, before in zip(viewers, opened, strict=True):
        for address in addresses:
            reply = viewer.get(address)
            assert reply.status_code == 200 or address not in before, address
            text = reply.getvalue().decode(errors="replace")
            assert NAME.casefold() not in text.casefold(), address
    assert tables_with(NAME) == set()
    assert NAME not in str(games.records_of(games.exported(club)))
    assert club.state()["pins"] == pins
    assert club.get("german", "battles/1/").json()["winner"] == "invader"
    assert [each.text for each in WriteUp.objects.all()] == ["I won"]
    assert not Photo.objects.exists() and not photo.picture_file.exists()
    club.close()
    assert audit.faults(club.campaign.pk) == []


def test_nobodys_words_are_rewritten(found, member):
    words = "We guard the bridge"
    club = found(name=words, cast={"german": "german", "Guard": "polish"})
    club.do("umpire", "amend", battle=club.fight(pole="Guard"), reason=words, **figures(120, 0))
    club.api("german").put(club.url + "battles/1/write-up/", {"text": words})
    club.post("umpire", "nights/", day="2039-09-01", time="19:30", time_zone="Europe/Warsaw", note=words)
    roster.rename(club.campaign.pk, 2, {"german": "Guard Corps"})
    account_deletion.erase(member("Guard"))
    for path in ("", "log/", "battles/1/story/", "nights/"):
        assert words in club.get("german", path).text, path
    assert "Guard Corps" in club.get("german").text


def test_the_name_goes_from_his_old_command_his_old_place_and_what_a_take_back_quoted(found, member):
    club = found(cast={NAME: "german", "pole": "polish"})
    roster.rename(club.campaign.pk, 2, {"german": f"Group {NAME}"})
    club.do(NAME, "jump_off", town="mlawa")
    club.do(NAME, "take_back", was=club.get(NAME).json()["slip"])
    assert "campaign.Entry" in tables_with(NAME)
    club.post("umpire", "hand-overs/", player=NAME, name="Tenth")
    assert club.api("umpire").delete(f"{club.url}players/{NAME}/").status_code == 204
    account_deletion.erase(member(NAME))
    assert tables_with(NAME) == set()
    assert NAME not in club.get("pole", "log/").text
    assert audit.faults(club.campaign.pk) == []


def test_the_name_goes_from_a_command_that_he_handed_on_before_he_took_another(found, member):
    club = found(cast={NAME: "german", "soviet": "soviet"})
    roster.rename(club.campaign.pk, 2, {"german": f"Group {NAME}"})
    assert club.post("umpire", "hand-overs/", player=NAME, name="Tenth").status_code == 200
    assert club.post("umpire", "hand-overs/", player="soviet", username=NAME).status_code == 200
    account_deletion.erase(member(NAME))
    assert tables_with(NAME) == set()


def test_the_invitation_ends_when_an_owner_expels_someone_who_has_taken_himself_out(club, member):
    known = club.post("umpire", "invitation/").json()["code"]
    assert club.api("german").delete(f"{club.url}players/german/").status_code == 204
    account_deletion.erase(member("german"), expelled=True)
    assert club.post("umpire", "invitation/").json()["code"] != known


@pytest.mark.parametrize(("leavers", "heir"), [(["german"], "soviet"), (["german", "soviet", "pole"], "owner")])
def test_the_last_umpires_job_goes_to_someone_who_still_plays_or_else_to_the_owner(club, member, leavers, heir):
    member("owner", is_superuser=True)
    for who in leavers:
        club.do(who, "leave", player=who)
    account_deletion.erase(member("umpire"))
    assert [each["username"] for each in club.get("pole").json()["players"] if each["umpire"]] == [heir]


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.one_database
def test_a_name_that_is_also_the_rules_own_word_does_no_harm(found, member, client_for, name):
    """These players are named after their sides."""
    member("owner", is_superuser=True)
    club, people = seated(found, name)
    games.play_at_random(club, people, 15)
    for username in people:
        account_deletion.erase(member(username))
        assert club.campaign.players.filter(umpire=True, member__isnull=False).count() == 1
    assert club.get("owner").json()["umpire"]
    for address in (club.page, club.page + "dispatches/", club.page + "players/", club.page + "desk/"):
        assert client_for("owner").get(address).status_code == 200
    assert audit.faults(club.campaign.pk) == []


def test_the_owner_deletes_an_account_with_his_own_password(club, member, client_for):
    member("owner", is_superuser=True)
    owner, address, script = client_for("owner"), f"/members/{member('pole').pk}/delete/", club.api("pole")
    assert owner.get(address).status_code == 200
    assert owner.post(address, {"password": ""}).status_code == 422
    assert [owner.post(address, {"password": PASSWORD}).url for _tap in range(2)] == ["/members/"] * 2
    assert not Member.objects.named("pole").exists()
    assert script.get(club.url).status_code == 401


def test_what_he_brought_in_an_import_goes_even_from_a_place_that_he_was_taken_out_of(club, member):
    his = club.campaign.players.get(member__username="pole")
    WriteUp.objects.create(player=his, author=None, battle=club.fight(), text="My own story")
    membership.take_out(club.campaign.pk, his.member_id, his.number)
    account_deletion.erase(member("pole"))
    assert not WriteUp.objects.exists()
