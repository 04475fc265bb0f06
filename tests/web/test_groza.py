import pytest
from django.test import Client

from tests.game.secrecy import differences, shows_at
from tests.scenarios.board_games.groza.game import quiet_move
from tests.support.forms import form_in

CAST = {"axis": "axis", "soviet": "soviet"}
PROBES = [
    {"type": "set_up"},
    {"type": "plan_operation", "kind": "airborne", "target": "Galati"},
    {"type": "name_spetsnaz", "district": "kiev", "unit": "90"},
    *({"type": type, "plan": "airborne-1"} for type in ("drop_plan", "reveal_plan")),
]


def go_to(club, at):
    view = club.state()
    while view["at"] != at:
        who, sent = quiet_move(view)
        view = club.do(who, **sent)


def scheming(found, until):
    """The two games differ in how many plans there are, and in the slot of the one that is carried out."""

    def play(more):
        club = found(scenario="groza-1941", cast={**CAST, "umpire": "axis"}, public=True)
        go_to(club, "setup-7")
        for target in ("Ploesti", "Lublin", "Galati")[0 if more else 2 :]:
            club.do("soviet", "plan_operation", kind="airborne", target=target)
        if until != "setup-7":
            go_to(club, "setup-9")
            if more:
                club.do("soviet", "name_spetsnaz", district="kiev", unit="90")
            go_to(club, until)
        if until == "jul-i-soviet-moves":
            club.do("soviet", "reveal_plan", plan="airborne-3" if more else "airborne-1")
        return club

    return play


@pytest.mark.parametrize(
    ("who", "until"),
    [("umpire", "setup-7"), ("umpire", "setup-9"), *((who, "jul-i-soviet-moves") for who in ("axis", "umpire", None))],
)
def test_not_even_the_number_of_plans_shows_to_others(found, client_for, who, until):
    assert differences(scheming(found, until), client_for(who) if who else Client(), PROBES) == []


def test_the_soviets_do_see_their_plans(found, client_for):
    addresses = "/api/v1/campaigns/same/", "/c/same/", "/c/same/dispatches/"
    assert shows_at(scheming(found, "setup-7"), client_for("soviet"), *addresses)


def test_a_refused_checklist_keeps_its_ticks_and_counts(found, client_for):
    club, soviet = found(scenario="groza-1941", cast=CAST), client_for("soviet")
    go_to(club, "setup-4")
    typed = {"counts.air_units": "101", "ticked[]": ["navy"]}
    reply = soviet.post(club.page, form_in(soviet.get(club.page), "set_up") | typed)
    assert reply.status_code == 422
    assert typed.items() <= form_in(reply, "set_up").items()


def test_the_holding_box_calculator_answers_on_its_page_and_in_the_api(client):
    figures = {"box": 80, "mountain": 12, "leaving_other": 5.5, "leaving_mountain": 0}
    route = "/api/v1/scenarios/groza-1941/calculators/holding-box/"
    assert client.post(route, figures, content_type="application/json").json()["allowed"] is False
    assert "80 − 5.5 = 74.5" in client.get("/calculators/groza-1941/holding-box/", figures).text


def test_a_note_is_shown_when_its_turn_comes(found, client_for):
    club, soviet = found(scenario="groza-1941", cast=CAST), client_for("soviet")
    charts = club.page + "charts/"
    note = {"about": "jul-i-soviet-initial", "text": "Two rifle divisions"}
    soviet.post(charts, form_in(soviet.get(charts), "enter_note") | note)
    go_to(club, "jul-i-soviet-initial")
    assert "Two rifle divisions" in soviet.get(club.page).text


def test_one_form_takes_each_districts_spetsnaz_in_turn(found, client_for):
    club, soviet = found(scenario="groza-1941", cast={"axis": "axis", "soviet": "soviet"}), client_for("soviet")
    for _step in range(8):
        club.do("umpire", "set_up")
    assert soviet.get(club.page).text.count('name="unit"') == 1
    for unit in ("105th", "86th"):
        soviet.post(club.page, form_in(soviet.get(club.page), "name_spetsnaz") | {"unit": unit})
    named = {plan["target"]: plan["forces"] for plan in club.state("soviet")["plans"].values()}
    assert named == {"baltic": "105th", "western": "86th"}


def test_the_set_up_does_not_ask_about_dice_which_the_game_never_rolls(client_for):
    umpire = client_for("umpire")
    page = umpire.get("/new/groza-1941/")
    assert 'name="dice"' not in page.text and 'name="dice"' in umpire.get("/new/poland-1939/").text
    defaults = {each.html_name: each.value() for each in page.context["rules"] if each.value()}
    assert umpire.post("/new/groza-1941/", {"name": "Groza", **defaults}).status_code == 302
