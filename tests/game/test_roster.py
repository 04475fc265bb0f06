"""Leaving, coming back, changing sides, handing on, and umpires."""

import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from campaign.club.members import membership
from campaign.game import audit
from scenarios.registry import SCENARIOS
from tests.game.test_looking import knows_the_rolls, log
from tests.support.club import figures
from tests.support.members import PASSWORD
from tests.web.test_every_scenario import seated

pytestmark = [pytest.mark.quick, pytest.mark.both_databases]


def people(club, who="umpire"):
    return {each["name"]: each for each in club.get(who).json()["players"]}


def umpires(club, who="umpire"):
    return [name for name, each in people(club, who).items() if each["umpire"]]


def test_he_is_not_paired_the_bound_closes_and_his_command_is_handed_on(found, client_for):
    club, german, umpire = found(dice="table"), client_for("german"), client_for("umpire")
    club.fight(score=(100, 0))
    club.close()
    club.do("german", "report", battle=club.book(start=None, town="kutno"), **figures(40))
    place, title = club.page + "players/2/", people(club)["german"]["titles"]["german"]
    assert f"{title} keeps its 2 pins" in german.get(place).text
    assert "Has left" in german.post(place, {"_do": "leave"}, follow=True).text
    assert club.send("pole", "book", invader="german", pole="pole", town="torun").status_code == 409
    assert umpire.post(club.page + "close/", {"type": "close_bound", "bound": 2}).status_code == 302
    assert club.campaign.bound == 3
    proposal = club.get("umpire", "pairings/?present=german&present=soviet&present=pole")
    assert (proposal.status_code, proposal.json()["detail"]) == (409, "german has left the campaign.")
    offered = re.findall(r'name="present\[\]" value="(\w+)"', umpire.get(club.page + "pairings/").text)
    assert sorted(offered) == ["pole", "soviet"]

    page = umpire.post(place, {"_do": "hand_on", "name": "Tenth"}, follow=True)
    heir, link = Client(), re.search(r"/join/[\w-]+/", page.text)[0]
    assert heir.post(link, {"username": "tenth", "password": PASSWORD}).status_code == 302
    now = people(club)
    assert (now["tenth"]["side"], now["tenth"]["titles"]["german"], now["german"]["side"]) == ("german", title, None)
    assert {pin["town"] for pin in club.state()["pins"] if pin["player"] == "tenth"} == {"mlawa", "plock", "kutno"}
    assert heir.post(club.page, {"type": "enter_roll", "value": 45}).status_code == 302, "the unrolled award is his"
    assert {"tenth takes over from german", "tenth claims a place that was kept"} <= set(log(club))
    assert audit.faults(club.campaign.pk) == []


def test_each_line_keeps_the_name_of_whoever_held_the_place_then(club):
    for giver, taker in (("german", "second"), ("second", "third"), ("third", "german")):
        club.api(taker)
        for _tap in range(2):
            reply = club.post("umpire", "hand-overs/", player=giver, username=taker)
        assert reply.status_code == 409, "he has nothing left to hand on"
    lines = club.everything("pole", "log/")
    assert [line["text"] for line in lines[-3:]] == [
        "second takes over from german",
        "third takes over from second",
        "german takes over from third",
    ]
    assert lines[0]["by"] == "german"
    assert [name for name, each in people(club).items() if each["side"] == "german"] == ["german"]


def test_a_campaign_that_was_handed_on_and_reopened_can_be_exported_and_imported(club, tmp_path):
    club.do("umpire", "end_campaign", bound=1)
    club.do("umpire", "reopen", reason="One more night")
    assert club.post("umpire", "hand-overs/", player="german", username="umpire").status_code == 200
    assert "could see any secret" in club.everything("pole", "log/")[-1]["detail"]
    assert list(people(club)) == ["umpire", "soviet", "pole", "german"]
    before, file, said = log(club), tmp_path / "autumn", StringIO()
    with file.open("w") as out:
        call_command("export", club.slug, stdout=out)
    call_command("import", str(file), same_people=True, stdout=said)
    club.url = f"/api/v1/campaigns/{said.getvalue().split()[-1]}/"
    assert log(club)[: len(before)] == before


def test_a_hand_over_is_refused_in_words_and_keeps_what_was_typed(club, client_for):
    reply = client_for("umpire").post(club.page + "players/2/", {"_do": "hand_on", "name": "soviet"})
    assert (reply.status_code, "Nobody can hold two" in reply.text) == (409, True)
    assert 'value="soviet"' in reply.text
    assert client_for("german").post(club.page + "players/2/", {"_do": "hand_on", "name": "Other"}).status_code == 403
    assert club.post("german", "hand-overs/", player="german", name="Other").status_code == 403
    assert club.post("umpire", "hand-overs/", player="nobody", name="Other").status_code == 422


def test_handing_on_a_kept_place_spoils_its_old_link(club):
    club.post("umpire", "players/", name="Fifth", side="soviet")
    old = club.post("umpire", "invitation/?player=%235").json()["code"]
    club.post("umpire", "hand-overs/", player="#5", name="Sixth")
    assert Client().get(f"/join/{old}/").status_code == 404


def test_changing_sides_names_the_new_command_and_coming_back_keeps_the_names(club, client_for):
    before, umpire = people(club)["german"]["titles"], client_for("umpire")
    assert umpire.post(club.page + "players/2/", {"_do": "move", "side": "soviet"}).status_code == 302
    moved = people(club)["german"]
    assert moved["side"] == "soviet"
    assert before.items() < moved["titles"].items()
    club.do("german", "leave", player="german")
    assert umpire.post(club.page + "players/2/", {"_do": "join", "side": "soviet"}).status_code == 302
    assert people(club)["german"] == moved


def test_a_campaign_is_never_left_without_an_umpire(club, client_for):
    umpire, tag = client_for("umpire"), club.get("pole")["ETag"]
    refused = umpire.post(club.page + "players/1/", {"_do": "dismiss"})
    assert (refused.status_code, "needs an umpire" in refused.text) == (409, True)
    assert club.post("german", "umpires/", username="german").status_code == 403
    assert "No member is called" in umpire.post(club.page + "players/", {"_do": "umpire", "username": "x"}).text
    umpire.post(club.page + "players/", {"_do": "umpire", "username": "german"})
    assert umpires(club) == ["umpire", "german"]
    assert club.get("pole")["ETag"] != tag
    umpire.post(club.page + "players/1/", {"_do": "dismiss"})
    assert umpires(club) == ["german"]
    assert club.post("german", "umpires/", username="german", umpire=False).status_code == 409
    assert log(club)[-2:] == ["german becomes an umpire", "umpire is no longer an umpire"]


@pytest.mark.parametrize("name", SCENARIOS)
def test_withdrawing_leaves_the_game_and_passes_on_the_umpires_job(found, member, name):
    club, (_umpire, first, *_others, last) = seated(found, name)
    for who in ("umpire", last):
        membership.withdraw(club.campaign.pk, member(who), leave=True)
    assert umpires(club, first) == [first]
    assert [name for name, each in people(club, first).items() if each["side"]] == [first, *_others]
    assert club.get(first).json()["offers"], "the game goes on"
    assert audit.faults(club.campaign.pk) == []


def test_in_a_board_game_two_players_swap_sides_and_the_log_says_what_they_have_seen(found):
    club = found(scenario="hof-gap-1985", cast={"first": "nato", "second": "wp"})
    club.do("second", "roll_thirteenth")
    assert club.send("first", "change_side", player="first", side="wp").status_code == 403
    assert club.send("umpire", "change_side", player="first", side="nato").status_code == 422
    club.do("umpire", "change_side", player="first", side="wp")
    club.do("umpire", "change_side", player="second", side="nato")
    assert knows_the_rolls(club.state("first"))
    assert not knows_the_rolls(club.state("second"))
    line = club.everything("first", "log/")[-1]
    assert line["text"] == "second changes sides, from Warsaw Pact to NATO"
    assert "has seen any secrets" in line["detail"]
    assert club.send("umpire", "take_back").status_code == 409


def test_a_new_name_from_an_old_tab_does_not_make_the_campaign_public_again(found, client_for):
    club, umpire = found(public=True), client_for("umpire")
    form = {"_do": "settings", **umpire.get(club.page + "players/").context["settings"].seen}
    umpire.post(club.page + "players/", form | {"campaign-name": "Autumn"})
    umpire.post(club.page + "players/", form | {"campaign-name": "Winter", "campaign-public": "on"})
    assert (club.campaign.name, club.campaign.public) == ("Winter", False)
