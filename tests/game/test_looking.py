"""The umpire's look, and the side doors to secrets."""

import pytest
from django.test import Client

from campaign.game import audit, roster, serialize
from campaign.models import Campaign
from tests.game.secrecy import differences
from tests.scenarios.pin_campaign.units import units
from tests.support.club import CAST
from tests.support.forms import form_in

pytestmark = pytest.mark.quick
MARKER = "Zubr"
EVERYWHERE = ("", "battles/1/", "battles/1/list/?role=pole", "secrets/", "dispatches/")


def log(club, who="pole"):
    return [line["text"] for line in club.everything(who, "log/")]


def file_list(club, who="pole", **more):
    club.do(who, "save_list", battle=1, group="polish_infantry", units=units(f"hq 0 name={MARKER}"), **more)


@pytest.fixture
def listed(found):
    """The umpire plays a Soviet, and the Pole has a secret list."""
    club = found(cast={**CAST, "umpire": "soviet"})
    club.book()
    file_list(club)
    return club


@pytest.fixture
def sees(client_for):
    def shown(club, who="umpire"):
        replies = [client_for(who).get(club.page + each) for each in EVERYWHERE]
        replies += [club.get(who, each) for each in ("", "?bound=1", "lists/", "battles/1/pole.csv")]
        return any(MARKER in reply.text for reply in replies)

    return shown


def test_he_sees_only_between_asking_and_stopping_and_everyone_is_told(listed, sees, client_for):
    club, umpire = listed, client_for("umpire")
    assert not sees(club)
    form = form_in(umpire.get(club.page + "secrets/"), "look") | {"reason": "A query about tanks"}
    for _tap in range(2):
        assert MARKER in umpire.post(club.page + "secrets/", form, follow=True).text
    assert log(club).count("umpire, as umpire, looks at everybody's secrets") == 1
    assert "A query about tanks" in client_for("german").get(club.page + "secrets/").text
    assert club.get("pole").json()["looks"] == [{"umpire": "umpire", "player": None}]
    assert not sees(club, "german")
    umpire.post(club.page + "secrets/", form_in(umpire.get(club.page), "stop_looking"))
    assert not sees(club)
    assert log(club)[-1] == "umpire stops looking at secrets"


def test_a_look_at_one_player_opens_no_others_secrets_and_ends_with_its_bound(listed, sees):
    listed.do("umpire", "look", player="german")
    assert not sees(listed)
    listed.do("umpire", "look", player="pole")
    assert sees(listed)
    listed.close()
    assert listed.get("pole").json()["looks"] == []
    assert not sees(listed), "not in the closed bound either, since the list has carried over"


@pytest.mark.parametrize("fields", [{"at": "export"}, {"at": "account", "player": "pole"}])
def test_a_download_or_a_password_link_is_logged_and_opens_nothing(listed, sees, fields):
    listed.do("umpire", "look", **fields)
    assert log(listed)[-1].startswith("umpire, as umpire, ")
    assert not sees(listed)


def test_only_an_umpire_can_look_and_it_cannot_be_taken_back(listed):
    assert listed.send("german", "look").status_code == 403
    listed.do("umpire", "look")
    assert listed.send("umpire", "look", player="pole").status_code == 409
    assert listed.send("umpire", "take_back").status_code == 409


def test_a_player_with_no_account_has_secrets_too(found, sees):
    club = found(cast={"german": "german", "umpire": "soviet"})
    club.post("umpire", "players/", name="Fifth", side="polish")
    club.book(pole="#3")
    assert club.send("umpire", "save_list", battle=1, role="pole", group="polish_infantry").status_code == 403
    club.do("umpire", "look", player="#3")
    file_list(club, "umpire", role="pole")
    assert club.state()["battles"][0]["seats"]["pole"]["list"]
    club.do("umpire", "stop_looking")
    assert club.state()["battles"][0]["seats"]["pole"]["list"] is None


@pytest.mark.parametrize("door", ["leaves", "hands on", "is appointed again", "changes sides"])
def test_no_change_of_place_opens_a_secret(listed, sees, door):
    club = listed
    if door == "changes sides":
        club.do("umpire", "change_side", player="umpire", side="polish")
    elif door == "hands on":
        assert club.post("umpire", "hand-overs/", player="umpire", name="Fifth").status_code == 200
    else:
        club.do("umpire", "leave", player="umpire")
    if door == "is appointed again":
        for who, whom, umpire in (("umpire", "german", True), ("german", "umpire", False), ("german", "umpire", True)):
            assert club.post(who, "umpires/", username=whom, umpire=umpire).status_code == 200
    assert club.get("umpire").json()["umpire"]
    assert not sees(club)


def test_an_umpire_who_plays_must_look_before_he_joins_a_side_that_may_have_negated(found):
    club = found(cast={**CAST, "umpire": "polish"})
    club.both_invaders_win()
    refused = club.send("umpire", "change_side", player="umpire", side="german")
    assert (refused.status_code, "look at their secrets first" in refused.text) == (403, True)
    club.do("umpire", "change_side", player="pole", side="german")
    club.do("umpire", "look", player="german")
    club.do("umpire", "change_side", player="umpire", side="german")


def test_a_latecomer_made_umpire_cannot_read_the_bound_before_he_came(listed, sees):
    listed.close()
    listed.api("late")
    listed.post("umpire", "players/", username="late", side="soviet")
    listed.post("umpire", "umpires/", username="late")
    assert not sees(listed, "late")


def test_a_neutral_umpire_sees_and_everyone_is_told_when_he_comes_and_when_he_takes_a_side(listed, sees):
    listed.api("second")
    listed.post("umpire", "umpires/", username="second")
    assert "without asking" in listed.everything("pole", "log/")[-1]["detail"]
    assert sees(listed, "second")
    listed.post("second", "players/", username="second", side="german")
    assert "Until now second was an umpire with no side, and could see any secret" in log(listed)
    assert not sees(listed, "second")


def test_what_an_umpire_typed_for_others_does_not_go_with_his_command(listed, sees):
    listed.do("umpire", "look")
    file_list(listed, "umpire", role="pole")
    listed.api("heir")
    listed.post("umpire", "hand-overs/", player="umpire", username="heir")
    assert not sees(listed, "heir")
    assert "umpire, as umpire, looks at everybody's secrets" in log(listed), "the look stays under his name"
    assert listed.get("pole").json()["looks"] == []


@pytest.mark.slow
def test_asking_does_not_tell_whether_there_is_a_secret(found, client_for):
    def play(secret):
        club = found(cast={**CAST, "umpire": "soviet"}, public=True)
        club.book()
        if secret:
            file_list(club)
        club.do("umpire", "look", player="german")
        return club

    probes = [{"type": "look"}, {"type": "look", "player": "pole"}]
    assert differences(play, client_for("umpire"), probes) == []
    assert differences(play, Client()) == []


def knows_the_rolls(state):
    return any(division["roll"] is not None for division in state["thirteenth"])


def test_hof_gap_an_umpire_who_plays_asks_before_he_rolls_for_a_pact_with_no_account(found, client_for):
    club = found(scenario="hof-gap-1985", cast={"umpire": "nato"})
    club.post("umpire", "players/", name="Pact", side="wp")
    assert ("look", "Roll for the 13th Army") in [(x["type"], x["title"]) for x in club.get("umpire").json()["todo"]]
    assert "Ask to look" in client_for("umpire").get(club.page).text
    assert club.send("umpire", "roll_thirteenth").status_code == 403
    club.do("umpire", "look", player="#2")
    assert knows_the_rolls(club.do("umpire", "roll_thirteenth"))
    assert "comes." in client_for("umpire").get(club.page + "secrets/").text
    assert not knows_the_rolls(club.do("umpire", "stop_looking"))
    assert audit.faults(club.campaign.pk) == []


def test_leningrad_even_a_neutral_umpire_asks_for_a_bid(found, client_for):
    club = found(scenario="leningrad-1941", cast={"first": "a", "second": "b"})
    club.do("first", "bid", points=137)
    assert "has bid 137" not in client_for("umpire").get(club.page + "secrets/").text
    club.do("umpire", "look")
    assert "has bid 137" in client_for("umpire").get(club.page + "secrets/").text


def test_leningrad_an_umpire_who_plays_is_led_to_bid_for_a_seat_with_no_account(found, client_for):
    club = found(scenario="leningrad-1941", cast={"umpire": "a"})
    club.post("umpire", "players/", name="Other", side="b")
    club.do("umpire", "bid", points=10)
    assert "Ask to look" in client_for("umpire").get(club.page).text
    club.do("umpire", "look", player="#2")
    assert club.do("umpire", "bid", seat="b", points=20)["soviet"] == "b"


def test_a_hand_over_between_two_reads_does_not_make_a_playing_umpire_neutral(found, member, monkeypatch):
    club = found(cast={"umpire": "german", "pole": "polish"})
    secret = [{"name": "Bzura group", "category": "hq", "points": 30}]
    club.do("pole", "save_list", battle=club.book(invader="umpire"), group="polish_infantry", units=secret)
    assert b"Bzura group" in club.get("pole").content
    Campaign.objects.update(stamp="unread")
    roster_of = serialize.roster_of

    def after_a_hand_over(*given, **options):
        monkeypatch.setattr(serialize, "roster_of", roster_of)
        roster.hand_on(club.campaign.pk, member("umpire").pk, 1, member("heir"))
        return roster_of(*given, **options)

    monkeypatch.setattr(serialize, "roster_of", after_a_hand_over)
    reply = club.get("umpire")
    assert (b"heir" in reply.content, b"Bzura group" in reply.content) == (True, False)
