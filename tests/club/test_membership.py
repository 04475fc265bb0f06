"""A place goes to an account only by choice, counts against it only once accepted, and can be taken from it."""

import pytest
from django.test import Client

from campaign.accounts.models import Member
from campaign.game import audit
from tests.game.test_looking import log
from tests.game.test_roster import people, umpires
from tests.support.forms import words_in
from tests.support.members import PASSWORD


def take_out(club, by, who):
    return club.api(by).delete(f"{club.url}players/{who}/").status_code


def enlist(club, who, side="german"):
    club.api(who)
    return club.post("umpire", "players/", username=who, side=side).status_code


def follow_invitation(club, who, query="", **choice):
    code = club.post("umpire", f"invitation/{query}").json()["code"]
    return club.api(who).post(f"/api/v1/invitations/{code}/", choice).status_code


def notices(club, who):
    return [each["campaign"] for each in club.api(who).get("/api/v1/notices/").json()["results"]]


@pytest.mark.parametrize(
    ("page", "form"), [("players/", {"_do": "add", "side": "german"}), ("players/2/", {"_do": "hand_on"})]
)
@pytest.mark.parametrize("answer", ["member", "not"])
def test_a_form_asks_whether_the_member_of_that_name_is_meant(club, member, client_for, page, form, answer):
    tenth, eighth, umpire = member("tenth"), member("eighth"), client_for("umpire")
    for answered in ({}, {"meant": f"member-{eighth.pk}"}):
        asked = umpire.post(club.page + page, form | answered | {"name": "Tenth"})
        assert asked.status_code == 422
        assert "is called tenth. Do you mean him?" in asked.text and 'value="Tenth"' in asked.text
        assert club.get("tenth").status_code == 404
    assert umpire.post(club.page + page, form | {"name": "Tenth", "meant": f"{answer}-{tenth.pk}"}).status_code == 302
    assert club.get("tenth").status_code == (200 if answer == "member" else 404)
    assert people(club)["tenth" if answer == "member" else "Tenth"]["side"] == "german"


@pytest.mark.parametrize("by", ["umpire", "german"])
def test_someone_who_is_taken_out_is_an_outsider_and_his_place_and_name_stay(club, by):
    club.fight()
    assert take_out(club, "pole", "german") == 403
    assert take_out(club, by, "german") == 204
    assert club.get("german").status_code == 404
    assert club.api("german").get("/api/v1/campaigns/").json()["results"] == []
    assert (people(club)["german"]["username"], people(club)["german"]["side"]) == ("#2", "german")
    assert club.get("pole", "battles/1/").json()["seats"]["invader"]["name"] == "german"
    told = {"umpire": "german is taken out of the campaign", "german": "german takes himself out of the campaign"}
    assert log(club)[-1] == told[by]
    assert audit.faults(club.campaign.pk) == []


def test_a_player_who_has_handed_on_can_take_himself_out_on_his_page(club, client_for):
    club.post("umpire", "hand-overs/", player="german", name="Tenth")
    german = client_for("german")
    assert german.post(club.page + "players/5/", {"_do": "take_out"}).url == "/"
    assert german.get(club.page).status_code == 404


def test_his_command_can_stop_playing_as_he_is_taken_out(club, client_for):
    client_for("umpire").post(club.page + "players/2/", {"_do": "take_out", "leave": "on"})
    assert (people(club)["german"]["username"], people(club)["german"]["side"]) == ("#2", None)


@pytest.mark.parametrize("how", ["taken out", "dismissed first", "account deleted"])
def test_no_link_that_he_knew_lets_him_back_in(club, member, client_for, how):
    club.post("umpire", "players/", name="Modlin", side="polish")
    club.post("umpire", "umpires/", username="german")
    codes = [club.post("german", f"invitation/{query}").json()["code"] for query in ("", "?player=%235")]
    club.post("umpire", "nights/", day="2039-09-01", time="19:30", time_zone="Europe/Warsaw")
    calendar = club.get("german", "calendar/").json()["url"]
    assert Client().get(calendar).status_code == 200
    if how == "dismissed first":
        club.post("umpire", "umpires/", username="german", umpire=False)
    if how == "account deleted":
        member("owner", is_superuser=True)
        client_for("owner").post(f"/members/{member('german').pk}/delete/", {"password": PASSWORD})
    else:
        assert take_out(club, "umpire", "german") == 204
    assert (umpires(club), Client().get(calendar).status_code) == (["umpire"], 404)
    for code in codes:
        assert Client().get(f"/join/{code}/").status_code == 404


def test_going_private_ends_the_calendar_address_that_anyone_could_read(found, client_for):
    club, umpire = found(public=True), client_for("umpire")
    club.post("umpire", "nights/", day="2039-09-01", time="19:30", time_zone="Europe/Warsaw")

    def save(**typed):
        calendar = club.get("pole", "calendar/").json()["url"]
        form = {"_do": "settings", **umpire.get(club.page + "players/").context["settings"].seen}
        page = umpire.post(club.page + "players/", form | typed, follow=True)
        return Client().get(calendar).status_code, "calendar has a new address" in page.text

    assert save(**{"campaign-name": "Winter", "campaign-public": "on"}) == (200, False)
    assert save(**{"campaign-name": "Winter"}) == (404, True)
    assert save(**{"campaign-name": "Spring"}) == (200, False)


def test_only_an_invitation_brings_him_back_and_then_to_his_old_place(club):
    assert take_out(club, "german", "german") == 204
    assert enlist(club, "german") == 409
    assert club.post("umpire", "umpires/", username="german").status_code == 409
    assert club.post("umpire", "hand-overs/", player="soviet", username="german").status_code == 409
    assert club.get("german").status_code == 404
    assert follow_invitation(club, "german", side="german") == 200
    assert [each["username"] for each in people(club).values()] == ["umpire", "german", "soviet", "pole"]


def test_another_member_who_claims_his_place_takes_over_and_does_not_take_his_past(club):
    club.fight()
    take_out(club, "umpire", "german")
    assert follow_invitation(club, "tenth", "?player=%232") == 200
    assert (people(club)["tenth"]["side"], log(club)[-1]) == ("german", "tenth takes over from german")
    assert club.everything("pole", "log/")[-1]["by"] == "tenth"
    assert club.get("pole", "battles/1/").json()["seats"]["invader"]["name"] == "german"
    assert enlist(club, "german") == 409


def test_the_last_umpire_stays_unless_he_never_accepted_the_job(club):
    assert take_out(club, "umpire", "umpire") == 409
    club.api("tenth")
    club.post("umpire", "umpires/", username="tenth")
    assert take_out(club, "umpire", "umpire") == 204
    assert take_out(club, "tenth", "tenth") == 204
    assert umpires(club, "pole") == ["german"]


@pytest.mark.parametrize("how", ["action", "route", "page", "invitation", "invitation page"])
def test_a_place_gives_no_notices_until_it_is_accepted(club, client_for, how):
    assert enlist(club, "tenth") == 201
    tenth, tag = client_for("tenth"), club.get("pole")["ETag"]
    assert notices(club, "tenth") == []
    assert "Accept the place" in words_in(tenth.get("/")) and "Accept or decline" in tenth.get(club.page).text
    assert club.send("tenth", "jump_off", town="warszawa").status_code >= 400
    club.api("tenth").post(club.url + "actions/?preview=true", {"type": "jump_off", "town": "mlawa"})
    assert not club.get("tenth").json()["accepted"], "a refusal and a preview are not actions"
    if how == "action":
        club.do("tenth", "jump_off", town="mlawa")
    elif how == "route":
        club.post("tenth", "accept/")
        assert club.get("pole")["ETag"] == tag, "nobody else is told, since he may accept by a secret action"
    elif how == "page":
        tenth.post(club.page + "players/5/", {"_do": "accept"})
    elif how == "invitation page":
        address = f"/join/{club.post('umpire', 'invitation/').json()['code']}/"
        assert "This place is kept for tenth" in words_in(tenth.get(address))
        assert not club.get("tenth").json()["accepted"], "it takes the page's button"
        assert [tenth.post(address).url for _tap in range(2)] == [club.page] * 2
    else:
        assert follow_invitation(club, "tenth") == 200
    assert club.get("tenth").json()["accepted"]
    assert how == "action" or notices(club, "tenth") == [club.slug]


def test_a_player_who_left_is_asked_afresh_when_he_is_put_back(club):
    club.do("german", "leave", player="german")
    assert enlist(club, "german") == 201
    assert notices(club, "german") == []


def test_a_stranger_cannot_stop_a_password_link_and_the_link_does_not_open_his_campaign(club, client_for):
    code = club.post("umpire", "invitation/").json()["code"]
    Client().post(f"/join/{code}/", {"username": "tenth", "password": PASSWORD, "side": "german"})
    made = club.api("stranger").post("/api/v1/campaigns/", {"name": "Other", "scenario": "poland-1939"})
    club.api("stranger").post(made["Location"] + "players/", {"username": "tenth", "side": "german"})
    page = client_for("umpire").post(club.page + "passwords/", {"member": Member.objects.get(username="tenth").pk})
    assert page.status_code == 200
    opener = Client()
    assert opener.post(page.context["link"], {"password": "a new one for the hall"}).status_code == 302
    assert (opener.get(club.page).status_code, opener.get("/c/other/").status_code) == (200, 404)


def test_a_player_with_no_account_can_be_renamed(club, client_for):
    club.post("umpire", "players/", name="Modlni", side="polish")
    umpire, page = client_for("umpire"), club.page + "players/5/"
    taken = umpire.post(page, {"_do": "rename_guest", "guest": "Pole"})
    assert (taken.status_code, "is in this campaign already" in taken.text) == (409, True)
    assert umpire.post(page, {"_do": "rename_guest", "guest": "Modlin"}).status_code == 302
    assert people(club)["Modlin"]["username"] == "#5"
    assert umpire.post(club.page + "players/2/", {"_do": "rename_guest", "guest": "Tenth"}).status_code == 409


def test_a_command_cannot_be_handed_to_its_holder(club):
    club.post("umpire", "players/", name="Modlin", side="polish")
    for same in ({"player": "german", "username": "german"}, {"player": "#5", "name": "modlin"}):
        reply = club.post("umpire", "hand-overs/", **same)
        assert (reply.status_code, "holds this place already" in reply.text) == (409, True)
