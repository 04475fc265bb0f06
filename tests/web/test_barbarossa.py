import html
import re

import pytest

from tests.game.secrecy import differences, same_dice
from tests.support.forms import form_in


@pytest.fixture
def start(found):
    return lambda: found(scenario="barbarossa-1941", cast={"umpire": "axis", "soviet": "soviet"}, public=True)


@pytest.fixture
def play(start):
    def played(nkvd=3):
        club = start()
        club.do("soviet", "end_turn", soviet_ground=2000, hexes={"lvov": "axis"})
        same_dice(club)
        club.do("umpire", "roll_instability")
        club.do("soviet", "enter_rear", nkvd={"riga": nkvd})
        return club

    return played


def test_two_like_campaigns_give_like_replies(play, client_for):
    assert differences(lambda _which: play(), client_for("umpire"), [{"type": "roll_overruns"}]) == []


def test_the_axis_sees_even_a_soviet_garrison(play, client_for):
    seen = differences(lambda which: play(6 if which else 3), client_for("umpire"))
    assert {"/api/v1/campaigns/same/", "/c/same/dispatches/", "/c/same/penalties/"} <= set(seen)


def test_both_sides_and_onlookers_see_every_entry(play):
    club = play()
    axis, soviet, onlooker = ((club.state(who), club.everything(who, "log/")) for who in ("umpire", "soviet", None))
    assert axis == soviet == onlooker
    assert "Riga NKVD: 3" in str(axis[1])


def test_an_old_form_changes_only_what_was_ticked_on_it(start, client_for):
    club, soviet = start(), client_for("soviet")
    club.do("umpire", "end_turn")
    form = form_in(soviet.get(club.page), "end_turn") | {
        "districts.baltic": "false",
        "fleet": "false",
        "ladoga": "true",
    }
    club.do("umpire", "correct_front", hexes={"riga": "axis"})
    assert soviet.post(club.page, form | {"hexes.lvov": "axis"}).status_code == 302
    assert (club.state()["total"], club.state()["standing"]["fleet"]) == (2, False)


def test_a_figure_that_is_rubbed_out_is_cleared(play, client_for):
    club, soviet = play(), client_for("soviet")
    form = form_in(soviet.get(club.page + "penalties/"), "enter_rear")
    soviet.post(club.page + "penalties/", form | {"nkvd.riga": "", "nkvd.minsk": "6"})
    assert club.state()["rear"]["nkvd"] == {"minsk": 6}


@pytest.mark.parametrize(
    ("name", "figures", "answer"),
    [
        ("political-check", {"turn": "Jul I 41", "territory": 3, "soviet_ground": 296}, "6 VP against 5"),
        ("district", {"turn": "Aug I 41", "roll": 9, "cities": "3 3", "multi_hex_cities": "5"}, "RPs lost: 1"),
        ("surrender", {"turn": "Oct II 41", "moscow": "all", "leningrad": "part", "dice": 10}, "13: German Strategic"),
        ("victory", {"territory": 21, "soviet_losses": 2000}, "25 VP: Stalemate"),
    ],
)
def test_a_calculator_answers_on_its_page(client, name, figures, answer):
    assert answer in client.get(f"/calculators/barbarossa-1941/{name}/", figures).text


@pytest.mark.parametrize(
    ("name", "first"), [("political-check", "Jul I 41"), ("district", "Jul I 41"), ("surrender", "Oct I 41")]
)
def test_a_calculator_lists_its_turns_in_order(client, name, first):
    turns = re.findall(r'<option value="([^"]+)"', client.get(f"/calculators/barbarossa-1941/{name}/").text)
    assert (turns[0], turns[-1]) == (first, "Mar II 42")


def test_rail_strikes_that_are_rubbed_out_are_none(play, client_for):
    club, soviet = play(), client_for("soviet")
    club.do("soviet", "enter_rear", rail=55, strikes=5)
    form = form_in(soviet.get(club.page + "penalties/"), "enter_rear")
    soviet.post(club.page + "penalties/", form | {"strikes": ""})
    assert (club.state()["rear"]["rail"], club.state()["rear"]["strikes"]) == (55, 0)


def test_a_city_named_in_another_alphabet_has_its_page(start, client_for):
    club = start()
    city = club.do("soviet", "describe_city", name="Харьков", full=1)["cities"][-1]
    assert form_in(client_for("soviet").get(f"{club.page}cities/{city['id']}/"), "describe_city")["name"] == "Харьков"


def test_the_surrender_calculator_opens_on_the_game_s_position_and_house_rule(found, client_for):
    cast, rules = {"umpire": "axis", "soviet": "soviet"}, {"date_modifiers_add_up": True}
    club, axis = found(scenario="barbarossa-1941", cast=cast, dice="table", house_rules=rules), client_for("umpire")
    club.do("umpire", "describe_city", name="Moscow", full=2)
    for _turn in range(12):
        club.do("soviet", "end_turn")
    club.do("soviet", "end_turn", factories=20, hexes={"moscow": "axis"})
    club.do("umpire", "roll_instability", thrown={"1": 6, "2": 6})
    [link] = re.findall(r'href="([^"]+/calculators/surrender/[^"]*)"', axis.get(club.page).text)
    assert "Roll 2d6 at −1" in axis.get(html.unescape(link)).text
