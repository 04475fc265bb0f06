"""No form of a board game replaces or drops anything unasked."""

from types import SimpleNamespace

import pytest

from campaign.game import audit
from scenarios.board_games.leningrad.victory import FLOORED
from tests.scenarios.board_games.hof_gap.game import PACK
from tests.support.forms import form_in, words_in
from tests.web.test_face_up import groza, hof_gap, in_sight
from tests.web.test_groza import go_to

HEADQUARTERS = PACK.entering("unlisted")[0].id
LISTS = ("cities", "chart", "notes", "airbases", "score", "placed")


def barbarossa(found):
    club = found(scenario="barbarossa-1941", cast={"one": "axis", "other": "soviet"}, dice="table")
    club.do("one", "end_turn", soviet_ground=290, soviet_air=3, hexes=dict.fromkeys(["lvov", "riga", "kaunas"], "axis"))
    return club


def groza_at_war(found):
    club = found(scenario="groza-1941", cast={"axis": "axis", "soviet": "soviet", "other": "soviet"})
    go_to(club, "jul-i-soviet-moves")
    club.do("axis", "score_chart", side="axis", name="Oil fields", points=10)
    club.do("axis", "take_city", name="Łódź", size="major")
    club.do("axis", "enter_note", about="setup-2", text="Army Group North")
    return club


def leningrad(found):
    club = found(scenario="leningrad-1941", cast={"one": "a", "other": "b"})
    club.do("one", "bid", points=62)
    club.do("other", "bid", points=57)
    club.do("one", "note_airbase", hex="1B:1705", owner="soviet", capacity=6)
    club.do("one", "score", item="Città", points=10)
    return club


def headquarters(found):
    club = found(scenario="hof-gap-1985", cast={"one": "wp", "other": "nato"})
    club.do("one", "place_unit", unit=HEADQUARTERS, hex="H2020")
    return club


ADDING = [
    (barbarossa, "cities/", "describe_city", {"name": "riga", "full": "3"}, "Riga is entered already: 1 VP"),
    (barbarossa, "cities/", "describe_city", {"name": "Rī ga", "full": "3"}, "Riga is entered already"),
    (groza_at_war, "score/", "score_chart", {"side": "axis", "name": "OILFIELDS", "points": "3"}, "1 × 10 VP"),
    (groza_at_war, "", "take_city", {"name": "lodz", "size": "dot"}, "Łódź is entered already: Major city"),
    (groza_at_war, "charts/", "enter_note", {"about": "setup-2", "text": "South"}, "already: “Army Group North”"),
    (leningrad, "airbases/", "note_airbase", {"hex": "1705", "capacity": "3"}, "already: Soviet, capacity 6"),
    (leningrad, "score/", "score", {"item": "citta", "points": "5"}, "Città is entered already: +10"),
    (headquarters, "deploy/", "place_unit", {"unit": HEADQUARTERS, "hex": "H2121"}, "already: in H2020"),
]


def adding_form(reply, type):
    """Groza's rows each have a form of their own, before the one that adds."""
    return form_in(SimpleNamespace(text=reply.text.rpartition('id="new-row"')[2]), type)


@pytest.mark.parametrize(("start", "address", "type", "typed", "told"), ADDING)
def test_adding_what_is_there_asks_before_it_replaces_it(found, client_for, start, address, type, typed, told):
    club, client = start(found), client_for("other")
    before, page = club.state("other"), club.page + address
    form = adding_form(client.get(page), type) | typed
    plain = {
        name: value
        for name, value in form.items()
        if value and name not in ("new", "_key", "_epoch", "csrfmiddlewaretoken")
    }
    assert club.post("other", "actions/", **plain).status_code == 409, "a client is refused too, unless it says so"
    reply = client.post(page, form)
    assert (reply.status_code, club.state("other")) == (409, before)
    assert told in words_in(reply)
    assert "Replace it with what I have typed" in in_sight(reply)
    assert all(value in reply.text for value in typed.values())
    assert client.post(page, adding_form(reply, type) | typed | {"new": "false"}).status_code == 302
    after = club.state("other")
    assert after != before
    assert all(len(after[name]) == len(before[name]) for name in LISTS if name in after)


@pytest.mark.parametrize(
    ("start", "address", "type", "typed", "field"),
    [
        (barbarossa, "cities/riga/", "describe_city", {"full": "1"}, "cities"),
        (groza_at_war, "score/", "score_chart", {"count": "2"}, "chart"),
        (groza_at_war, "charts/?about=setup-2", "enter_note", {"text": "South"}, "notes"),
        (leningrad, "airbases/1b-1705/", "note_airbase", {"capacity": "3"}, "airbases"),
        (leningrad, "score/?type=score&item=Città", "score", {"points": "5"}, "score"),
    ],
)
def test_a_records_own_form_changes_it(found, client_for, start, address, type, typed, field):
    club, client = start(found), client_for("other")
    before, page = club.state("other")[field], club.page + address
    assert client.post(page, form_in(client.get(page), type) | typed).status_code == 302
    assert (after := club.state("other")[field]) != before
    assert len(after) == len(before)


def test_a_citys_own_page_renames_it_and_nothing_else(found, client_for):
    club, client = barbarossa(found), client_for("other")
    page = club.page + "cities/lvov/"
    form = form_in(client.get(page), "describe_city")
    assert "Riga is another city" in words_in(client.post(page, form | {"name": "riga"}))
    client.post(page, form | {"name": "Lviv"})
    assert club.state("other")["working"][0]["working"] == "Kaunas 1, Lviv 1, Riga 1"


def test_losses_put_right_under_score_amend_their_turn_once_and_can_be_previewed(found, client_for):
    club, client = barbarossa(found), client_for("other")
    club.do("one", "roll_instability", thrown={"1": 1, "2": 1})
    page = club.page + "losses/1/"
    form = form_in(client.get(page), "correct_losses") | {"soviet_ground": "390"}
    assert "the political total was 6, now 7" in words_in(client.post(page, form | {"_preview": ""}))
    assert [client.post(page, form).url for _tap in range(2)] == [club.page + "score/"] * 2
    assert [each["status"] for each in club.everything("one", "entries/")] == ["amended", "stands"]
    seen = club.do("one", "amend_entry", entry="end-turn-1", figures={"soviet_ground": 490}, reason="A slip")
    assert (seen["turns"][0]["losses"]["soviet"], seen["total"], seen["final_total"]) == (506, 8, 4)
    assert audit.faults(club.campaign.pk) == []


@pytest.mark.parametrize(
    ("start", "address", "type", "field", "theirs", "mine"),
    [
        (groza_at_war, "score/", "enter_levels", "levels", [{"name": "Rout"}], {"levels.0.name": "Draw"}),
        (headquarters, "deploy/", "list_cities", "cities", {"Ansbach": ["H1015"]}, {"cities.other": "H2020"}),
    ],
)
def test_a_list_from_an_old_tab_drops_nobodys_additions(found, client_for, start, address, type, field, theirs, mine):
    club, client = start(found), client_for("other")
    form = form_in(client.get(club.page + address), type) | mine
    stands = club.do("umpire", type, **{field: theirs})[field]
    reply = client.post(club.page + address, form)
    assert (reply.status_code, club.state("other")[field]) == (409, stands)
    assert "Rout" in words_in(reply) or "It now stands as H1015" in words_in(reply)
    assert mine.items() <= (again := form_in(reply, type)).items()
    assert client.post(club.page + address, again).status_code == 302


@pytest.mark.parametrize(
    ("step", "type", "typed"), [(7, "plan_operation", {"target": "Galati"}), (9, "name_spetsnaz", {"unit": "Galati"})]
)
def test_a_planning_step_does_not_end_over_a_plan_that_is_only_typed(found, client_for, step, type, typed):
    club, soviet = groza(found), client_for("soviet")
    go_to(club, at := f"setup-{step}")
    page = soviet.get(club.page)
    assert f'form="plan" name="ends_step" value="{at}" formnovalidate>Step {step} is done' in page.text
    ending = form_in(page, type) | {"ends_step": at}
    reply = soviet.post(club.page, ending | typed)
    assert ("not recorded yet" in words_in(reply), "Galati" in in_sight(reply)) == (True, True)
    assert club.state("soviet")["step"] == step
    soviet.post(club.page, ending)
    assert club.state("soviet")["step"] == step + 1


def test_nato_is_shown_the_strikes_that_beginning_gt1_would_cost_the_pact(found, client_for):
    club, nato = hof_gap(found), client_for("nato")
    club.do("nato", "begin_pregame")
    assert "9 air strikes left" in words_in(page := nato.get(club.page))
    assert nato.post(club.page, form := form_in(page, "end_turn")).status_code == 409
    assert nato.post(club.page, form | {"waive": "true"}).status_code == 302


def test_a_tied_bid_is_no_part_of_a_verdict_once_the_auction_is_off(found, client_for):
    club = found(scenario="leningrad-1941", cast={"one": "a", "other": "b"})
    for who in ("one", "other"):
        club.do(who, "bid", points=50)
    club.do("umpire", "change_house_rule", rule="auction", value=False, reason="We will choose")
    club.do("one", "choose_sides", soviet="a")
    club.do("one", "set_bands", **{level: 10 * at for at, level in enumerate(FLOORED)})
    page = client_for("one").get(club.page + "score/")
    assert ("bid=50" in page.text, "The bids were" in page.text) == (False, False)
