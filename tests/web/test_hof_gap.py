"""Hof Gap's secrets, and the forms that are more than an action's fields."""

import pytest
from django.test import Client

from tests.game.secrecy import differences, shows_at
from tests.scenarios.board_games.hof_gap.game import CZECH, GUARDS, HEXES, SIXTH, columns, thrown
from tests.support.forms import form_in
from tests.web.test_face_up import look_alike

ROLLS = (7, 8, 0, 9, 8)
PROBES = [
    {"type": "march", **columns("26th-artillery-division", "H3250", "H3351")},
    {"type": "march", **columns("81st-artillery-division", "H3250", "H3351")},
    {"type": "enter_units", "units": ["ussr-13th-engineer"], "hex": "H3250"},
    {"type": "hide_vbk", "hexes": HEXES},
    {"type": "reveal_vbk", "unit": "frg-63"},
    {"type": "hit_vbk", "unit": "frg-63"},
    {"type": "place_hsk", "hexes": {"frg-171-17": "H1015"}},
    {"type": "fill_cup"},
]


@pytest.fixture
def pregame(found):
    def play(rolls=ROLLS, hexes=HEXES, umpire=None):
        cast = {"nato": "nato", "wp": "wp"} | ({"umpire": umpire} if umpire else {})
        club = found(scenario="hof-gap-1985", cast=cast, public=True, dice="table")
        club.do("nato", "hide_vbk", hexes=hexes, waive=True)
        club.do("wp", "roll_thirteenth", thrown=thrown(rolls))
        club.do("wp", "begin_pregame")
        return club

    return play


def to_gt1(club):
    club.do("wp", "march", **columns(SIXTH, "H3933", "H3940"))
    club.do("wp", "march", **columns(CZECH, "H2351", "H1650"))
    club.do("wp", "end_turn")
    return club


def to_gt2(club):
    to_gt1(club).do("wp", "fill_cup", first=[SIXTH, CZECH])
    club.do("nato", "reveal_vbk", unit="frg-67")
    club.do("wp", "end_turn", waive=True)
    club.do("wp", "set_conditions", air="wp")
    club.do("nato", "place_hsk")
    return club


@pytest.mark.parametrize("who", ["nato", "umpire", None, "wp"])
def test_the_13th_armys_rolls_show_to_the_pact_alone(pregame, client_for, who):
    def play(other):
        return to_gt2(pregame(rolls=(9, 9, 9, 9, 9) if other else ROLLS, umpire="nato"))

    if who == "wp":
        assert shows_at(play, client_for(who), "/c/same/", "/c/same/arrivals/1/", "/c/same/forces/")
    else:
        assert differences(play, client_for(who) if who else Client(), PROBES) == []


def bring_on_all_but_the_13th_army(club):
    for division in club.state("nato")["divisions_waiting"]:
        club.do("wp", "march", **columns(division, "H3933", "H3940"), waive=True)
    if troops := club.state("nato")["troops_waiting"]:
        club.do("wp", "enter_units", units=troops, hex="H3933", waive=True)
    return club


def test_nobodys_prompts_tell_whether_a_13th_army_division_is_waiting(pregame, client_for):
    def play(other):
        club = bring_on_all_but_the_13th_army(pregame(rolls=(9, 9, 9, 9, 9) if other else ROLLS))
        club.do("wp", "end_turn")
        return bring_on_all_but_the_13th_army(club)

    twins = play(False), play(True)
    assert [bool(club.state("wp")["divisions_waiting"]) for club in twins] == [True, False]
    for who in ("wp", "nato", "umpire"):
        one, other = (club.get(who, "").json()["todo"] for club in twins)
        assert one == other
        look_alike(client_for(who), twins, "", "score/", "ledgers/", "wall/", *["desk/"] * (who == "umpire"))
    assert f"march/{GUARDS}/" in client_for("wp").get(twins[0].page).text
    assert differences(play, client_for("nato"), PROBES) == []


@pytest.mark.parametrize("who", ["wp", "umpire", None, "nato"])
def test_hidden_battalions_show_to_nato_alone(pregame, client_for, who):
    def play(other):
        return to_gt2(pregame(hexes=HEXES | {"frg-63": "H4499"} if other else HEXES, umpire="wp"))

    if who == "nato":
        assert shows_at(play, client_for(who), "/c/same/", "/api/v1/campaigns/same/")
    else:
        assert differences(play, client_for(who) if who else Client(), PROBES) == []


def test_server_dice_for_the_13th_army_are_not_listed(found):
    club = found(scenario="hof-gap-1985", cast={"nato": "nato", "wp": "wp"})
    assert all(each["roll"] in range(10) for each in club.do("wp", "roll_thirteenth")["thirteenth"])
    assert club.everything("nato", "rolls/") == []


def test_the_march_form_orders_by_place_and_remembers_the_diagram(pregame, client_for):
    club, pact = pregame(), client_for("wp")
    address = f"{club.page}march/2nd-mechanized-rifle-division/"
    fields = form_in(pact.get(address), "march") | {"first.hex": "2351", "second.hex": "h2250"}
    fields |= {"place.cz-hq-2nd-mechanized-rifle-division": "9", "column.cz-l-1a": "first", "place.cz-l-1a": "1"}
    assert pact.post(address, fields).status_code == 302
    assert club.state()["marches"]["2nd-mechanized-rifle-division"]["columns"][0] == {
        "hex": "H2351",
        "units": ["cz-6-2", "cz-8-2", "cz-dag-2", "cz-hq-2nd-mechanized-rifle-division"],
        "attached": ["cz-l-1a"],
    }
    alike = form_in(pact.get(f"{club.page}march/19th-mechanized-rifle-division/"), "march")
    assert alike["place.cz-hq-19th-mechanized-rifle-division"] == "4"


def test_the_cup_form_takes_chits_of_the_players_own(pregame, client_for):
    club, pact = to_gt1(pregame()), client_for("wp")
    fields = form_in(pact.get(club.page), "fill_cup") | {"pick.1": CZECH, "pick.2": SIXTH, "added": "Air, Weather"}
    assert pact.post(club.page, fields).status_code == 302
    assert (club.state()["drawn"], club.state()["cup"][-2:]) == ([CZECH, SIXTH], ["Air", "Weather"])


def test_a_refused_list_of_cities_stays_on_the_page(pregame, client_for):
    club, pact = pregame(), client_for("wp")
    address = f"{club.page}deploy/"
    fields = form_in(pact.get(address), "list_cities")
    reply = pact.post(address, fields | {"cities.Ansbach": "H1015, 101"})
    assert (reply.status_code, form_in(reply, "list_cities")["cities.Ansbach"]) == (422, "H1015, 101")
    pact.post(address, fields | {"cities.Ansbach": "H1015, 1014"})
    assert club.state()["cities"] == {"Ansbach": ["H1014", "H1015"]}


def test_a_checklist_tells_the_pact_alone_what_will_never_come(pregame, client_for):
    club = pregame()
    pact, nato = (client_for(who).get(f"{club.page}arrivals/1/").text for who in ("wp", "nato"))
    assert GUARDS in pact
    assert "It never comes." in pact.partition("81st Artillery")[2].partition("</section>")[0]
    assert ("81st Artillery" in nato, "It never comes." in nato) == (True, False)


def test_a_division_that_enters_after_the_cup_form_is_drawn_still_gets_its_chit(pregame, client_for):
    club, pact = to_gt1(pregame()), client_for("wp")
    fields = form_in(pact.get(club.page), "fill_cup") | {"pick.1": CZECH, "pick.2": SIXTH}
    fields["chits[]"].remove("vii-corps")
    club.do("wp", "march", **columns(GUARDS, "H3250", "H3351"))
    assert pact.post(club.page, fields).status_code == 302
    assert (GUARDS in club.state()["cup"], "vii-corps" in club.state()["cup"]) == (True, False)


def test_the_ledger_gives_points_back(pregame, client_for):
    club, pact = pregame(), client_for("wp")
    club.do("wp", "spend", side="wp", stock="munitions", points=30)
    address = f"{to_gt1(club).page}ledgers/"
    reply = pact.post(address, form_in(pact.get(address), "spend") | {"points": "72"})
    assert (reply.status_code, form_in(reply, "spend")["points"]) == (422, "72")
    pact.post(address, form_in(reply, "spend") | {"points": "27"})
    assert club.state()["stocks"]["wp"]["munitions"] == 30
    assert ">+27<" in pact.get(address).text


def test_one_form_takes_each_headquarters_in_turn(pregame, client_for):
    club, nato = pregame(), client_for("nato")
    address = f"{club.page}deploy/"
    fields = form_in(nato.get(address), "place_unit")
    nato.post(address, fields | {"unit": "us-hq-vii-corps", "hex": "H1010"})
    assert club.state()["placed"]["us-hq-vii-corps"]["hex"] == "H1010"
    assert '"us-hq-1st-armored-division" selected' in nato.get(address).text
    page = nato.post(address, form_in(nato.get(address), "place_unit") | {"unit": "frg-hq-ii-corps", "hex": "H4499"})
    assert ('"frg-hq-ii-corps" selected' in page.text, form_in(page, "place_unit")["hex"]) == (True, "H4499")
