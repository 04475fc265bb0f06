"""Deleting an account that has fought battles."""

import io

import pytest
from django.apps import apps
from django.test import Client

from campaign import audit, roster
from campaign.accounts import erasing
from campaign.accounts.models import Member
from campaign.stories import photos
from campaign.stories.models import Photo, WriteUp
from scenarios.registry import SCENARIOS
from tests.server.routes import api_addresses, page_addresses
from tests.server.test_every_scenario import seated
from tests.support.club import figures
from tests.support.members import PASSWORD
from tests.transfer import games

NAME = "Armia_Łódź"


def tables_with(text):
    return {
        model._meta.label
        for model in apps.get_models()
        if text.casefold() in str(list(model.objects.values_list())).casefold()
        and model.__name__ not in ("Pack", "Map")
    }


def test_the_name_is_gone_everywhere_and_the_battles_stand(found, client_for, django_capture_on_commit_callbacks):
    club = found(name=f"{NAME}'s league", cast={"german": "german", NAME: "polish"}, public=True)
    won = club.fight(pole=NAME, score=(200, 0))
    club.close()
    club.do("umpire", "amend", battle=won, reason=f"{NAME.upper()} miscounted, not {NAME}ka", **figures(120, 0))
    battle = club.book(start=None, town="kutno", pole=NAME)
    club.do(NAME, "report", battle=battle, **figures(0, 90))
    club.do("german", "dispute", battle=battle, reason=f"Ask {NAME}.")
    german, his = (club.campaign.players.get(member__username=name) for name in ("german", NAME))
    roster.rename(club.campaign.pk, his.number, {"polish": f"Group {NAME}"})
    WriteUp.objects.create(player=german, author=german.member, battle=won, text=f"I beat **{NAME}**")
    WriteUp.objects.create(player=his, author=his.member, battle=won, text="My own story")
    photo = photos.add(his, won, io.BytesIO(games.jpeg()))
    photos.prepare.do(photo.pk)
    club.campaign.nights.create(number=1, day="2039-09-01", time="19:30", minutes=60, note=f"{NAME} has the key")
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
            assert NAME.casefold() not in text.replace(f"{NAME}ka", "").casefold(), address
    assert "… miscounted, not Armia_Łódźka" in club.get("german", "log/").text
    assert tables_with(NAME) == {"campaign.Entry"}, "only in the longer word"
    assert NAME not in str(games.records_of(games.exported(club))).replace(f"{NAME}ka", "")
    assert club.state()["pins"] == pins
    assert club.get("german", "battles/1/").json()["winner"] == "invader"
    assert [each.text for each in WriteUp.objects.all()] == ["I beat **…**"]
    assert not Photo.objects.exists() and not photo.picture_file.exists()
    club.close()
    assert audit.faults(club.campaign.pk) == []


def test_the_name_goes_from_what_corrections_and_take_backs_quote(found, member):
    club = found(scenario="groza-1941", cast={"axis": "axis", NAME: "soviet"})
    for text in ("has the counters", "has the map"):
        club.do("axis", "enter_note", about="setup-2", text=f"{NAME} {text}")
    club.do("axis", "take_back", was=club.get("axis").json()["slip"])
    for text in ("has the dice", "has the charts"):
        club.do("axis", "amend_entry", entry="enter-note-1", figures={"text": f"{NAME} {text}"}, reason="A slip")
    erasing.erase(member(NAME))
    assert tables_with(NAME) == set()
    told = "was … has the dice, now … has the charts. It was first entered as … has the counters."
    assert told in club.get("axis", "log/").text
    assert audit.faults(club.campaign.pk) == []


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_name_that_is_also_the_rules_own_word_does_no_harm(found, member, client_for, name):
    """These players are named after their sides."""
    member("owner", is_superuser=True)
    club, people = seated(found, name)
    games.play_at_random(club, people, 15)
    for username in people:
        erasing.erase(member(username))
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
