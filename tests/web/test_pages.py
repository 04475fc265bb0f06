"""The pages, without a browser: who may open them, and forms sent as they would be with no script."""

from datetime import timedelta
from typing import Literal

import pytest
from django.test import Client
from django.utils import timezone

from campaign.accounts.models import Member
from campaign.http.forms import HouseRulesForm
from campaign.models import Campaign, Invitation
from scenarios.core.house_rules import house_rule
from scenarios.core.model import Model
from tests.support.club import figures
from tests.support.forms import form_in
from tests.support.members import PASSWORD
from tests.web.crawl import crawl, markup_in
from tests.web.routes import page_addresses
from tests.web.test_every_scenario import NAME

SET_UP = {"name": "Autumn", "dice": "server", "rules-map": "club", "rules-points": "1000"}
SET_UP |= {"rules-advance": "linked", "rules-winner_by": "pins", "rules-mechanised": "per_bound"}


def test_a_players_title_and_a_disputes_reason_stay_text_to_the_end(found, client_for):
    club = found(name=NAME, public=True, dice="table", cast={"german": "german", "pole": "polish"})

    def look(client, role):
        pages = markup_in(crawl(club, client, role, missing=None if club.campaign.ended else "battles/3/|replay"))
        assert [path for path, text in pages.items() if "<u>3" in text] == []
        return pages

    club.api("soviet")
    club.post("umpire", "players/", username="soviet", side="soviet", title=NAME)
    club.post("umpire", "players/", name=NAME, side="polish")
    club.fight(score=(200, 0))
    club.do("soviet", "report", battle=club.book("soviet", "ostrog", "luck"), **figures(40))
    club.do("pole", "dispute", battle=2, reason=NAME)
    look(client_for("umpire"), "umpire")
    for who in ("german", "pole"):
        look(client_for(who), "player")
    look(Client(), "stranger")
    club.do("umpire", "confirm", battle=2)
    club.close()
    club.book(start=None, town="kutno")
    club.do("umpire", "end_campaign", bound=2)
    assert "O&#x27;Neill &amp; Sons &lt;u&gt;3" in look(Client(), "stranger")["result/"]


def test_a_private_campaign_looks_like_one_that_is_not_there(club, client, client_for):
    stranger = client_for("stranger")
    for address in page_addresses(club):
        missing = address.replace(club.slug, "missing")
        assert client.get(address).status_code == client.get(missing).status_code != 200
        assert stranger.get(address).status_code == stranger.get(missing).status_code != 200
    assert "Autumn" not in stranger.get("/").text
    assert "Nominate your jump-off" in client_for("german").get("/").text


def test_setting_up_keeps_what_was_typed_and_a_double_tap_starts_one_campaign(client_for):
    umpire = client_for("umpire")
    refused = umpire.post("/new/", SET_UP | {"rules-points": "0", "rules-last_bound": "12"})
    assert refused.status_code == 422
    assert all(kept in refused.text for kept in ('value="Autumn"', 'value="12"', '<details class="fold" open'))
    form = SET_UP | {"_key": "one", "rules-map": "full", "rules-blitzkrieg_returns": "on", "rules-last_bound": "12"}
    assert [umpire.post("/new/", form).url for _tap in range(2)] == ["/c/autumn/players/"] * 2
    rules = Campaign.objects.get().house_rules
    assert (rules["map"], rules["last_bound"], rules["blitzkrieg_returns"]) == ("full", 12, True)
    page = umpire.get("/c/autumn/rules/").text
    assert all(rule in page for rule in ("153 towns", "ends after bound 12", "He keeps his own."))


def test_a_refused_newcomer_keeps_his_form_and_gets_no_half_account(club, client):
    link = club.post("umpire", "invitation/").json()["url"]
    form = {"side": "german", "title": "Third Army", "username": "fourth_army", "password": PASSWORD}
    refused = client.post(link, form)
    assert refused.status_code == 422
    assert all(text in refused.text for text in ("Another command is called Third Army", 'value="fourth_army"'))
    assert not Member.objects.named("fourth_army").exists()
    assert "Nominate your jump-off" in client.post(link, form | {"title": ""}, follow=True).text
    assert client.post(link, form).url == club.page, "a double tap"


def test_an_invitation_stops_working_when_it_expires_or_is_replaced(club, client, client_for):
    first = club.post("umpire", "invitation/").json()["url"]
    assert client_for("german").post(club.page + "players/", {"_do": "replace"}).status_code == 403
    assert first not in client_for("german").get(club.page + "players/").text
    client_for("umpire").post(club.page + "players/", {"_do": "replace"})
    second = club.post("umpire", "invitation/").json()["url"]
    assert (client.get(first).status_code, client.get(second).status_code) == (404, 200)
    Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert client.get(second).status_code == 404
    assert client.get(club.post("umpire", "invitation/").json()["url"]).status_code == 200


def test_a_kept_place_is_claimed_with_all_that_it_has_won(club, client, client_for):
    form = {"_do": "add", "name": "Tenth Army's player", "side": "german"}
    page = client_for("umpire").post(club.page + "players/", form, follow=True)
    club.do("umpire", "jump_off", town="wielun", player="#5")
    assert client_for("german").get(club.page + "players/5/").status_code == 403
    client.post(page.context["link"], {"username": "tenth_army", "password": PASSWORD})
    assert {"town": "wielun", "side": "german", "player": "tenth_army"} in club.state()["pins"]
    assert "Book your battle" in client.get(club.page).text


def test_a_command_is_renamed_everywhere(club, client_for):
    club.fight()
    form = {"_do": "rename", "german": "Army Group North", "polish": "Army Poznań"}
    german = client_for("german")
    assert "Another command is called Army Poznań" in german.post(club.page + "players/2/", form).text
    assert client_for("soviet").post(club.page + "players/2/", form).status_code == 403
    german.post(club.page + "players/2/", form | {"polish": "Group Narew"})
    assert "Third Army" not in german.get(club.page + "dispatches/").text
    assert "Army Group North wins at Płock" in german.get(club.page).text


def test_the_umpire_can_open_a_campaign_to_watchers(club, client, client_for):
    client_for("umpire").post(
        club.page + "players/", {"_do": "settings", "campaign-name": "Winter", "campaign-public": "on"}
    )
    assert "Winter" in client.get(club.page).text


def test_only_legal_towns_are_offered(club, client_for):
    club.do("german", "jump_off", town="mlawa")
    page = client_for("german").get(club.page + "book/")
    assert page.context["choices"][0] == "plock"
    assert set(page.context["choices"]) == {"plock", "warszawa", "ostrow-mazowiecka", "grudziadz", "torun"}


@pytest.mark.parametrize(
    ("typed", "words"),
    [({"destroyed.invader": "700"}, "cannot have lost 700"), ({"destroyed.invader": "7oo"}, "not a whole number")],
)
def test_an_impossible_score_comes_back_as_it_was_typed(club, client_for, typed, words):
    club.book()
    german, address = client_for("german"), club.page + "battles/1/report/"
    refused = german.post(address, form_in(german.get(address), "report") | typed | {"tile.3": "pole"})
    assert (refused.status_code, words in refused.text) == (422, True)
    assert form_in(refused, "report").items() >= (typed | {"tile.3": "pole"}).items()


def test_someone_elses_battle_is_refused_in_words(club, client_for):
    club.book()
    address = club.page + "battles/1/report/"
    refused = client_for("soviet").post(address, form_in(client_for("german").get(address), "report"))
    assert (refused.status_code, "The battle at Płock is not yours" in refused.text) == (403, True)


def test_we_already_played_takes_the_awards_really_brought_and_partners(found, client_for):
    club = found(dice="table")
    club.fight(score=(200, 0))
    for roll in (45, 20):
        club.do("german", "enter_roll", value=roll)
    club.close()
    german, address = client_for("german"), club.page + "played/?invader=german&pole=pole"
    form = form_in(german.get(address), "already_played")
    form |= {"route": "kutno", "points": "800", "brought[]": "1.2-german.1", "pole_partners[]": "soviet"}
    assert german.post(address, form | {"destroyed.invader": "30"}).status_code == 302
    battle = club.do("soviet", "confirm", battle=2)["battles"][0]
    club.work()
    assert (battle["allowance"], battle["seats"]["pole"]["partners"]) == ({"invader": 850, "pole": 480}, ["soviet"])
    assert [award["kind"] for award in club.state()["commands"][0]["awards"]] == ["plus_50", "artillery_support"]


@pytest.mark.parametrize(("typed", "name"), [("Lodz", "Łódź"), ("Kracow", "Kraków"), ("LEMBERG", "Lwów")])
def test_a_town_is_found_by_any_of_its_names(club, client_for, typed, name):
    rows = client_for("pole").get(club.page + "towns/", {"find": typed}).context["rows"]
    assert [row["town"].name for row in rows] == [name]


def test_someone_with_a_kept_place_is_not_let_in_a_second_time(club, client):
    club.post("umpire", "players/", name="Tenth", side="german")
    link = club.post("umpire", "invitation/").json()["url"]
    assert "Places are kept for Tenth" in client.get(link).text
    assert (
        "A place is kept for tenth"
        in client.post(link, {"side": "german", "username": "tenth", "password": PASSWORD}).text
    )


def test_an_umpire_who_plays_throws_for_a_rival_with_no_account_and_negates_once_he_has_asked(found):
    club = found(dice="table", cast={"umpire": "german", "pole": "polish"})
    club.post("umpire", "players/", name="Fifth", side="soviet")
    own = club.fight("umpire")
    played = {"invader": "#3", "pole": "pole", "jump_off": "ostrog", "town": "luck", "result": figures(100)}
    club.do("umpire", "already_played", **played, confirm=True)
    club.work()
    assert "Enter a roll for Fifth" in [todo["title"] for todo in club.get("umpire").json()["todo"]]
    assert club.send("umpire", "negate", battle=2, target=own).status_code == 403
    club.do("umpire", "look", player="#3")
    assert club.do("umpire", "negate", battle=2, target=own)["negations"] == [{"battle": 2, "target": own}]


def test_choices_are_offered_in_the_order_that_the_rules_give():
    class Figures(Model):
        held: Literal["none", "part", "all"] = house_rule(
            "none", "B15", "Held", "", {"none": "N", "part": "P", "all": "A"}
        )

    assert [label for _value, label in HouseRulesForm(Figures).fields["held"].choices] == ["N", "P", "A"]
