"""The board games' corrections, through the API and the pages."""

import re
from random import Random

import pytest
from django.utils.html import strip_tags

from campaign.game import audit, ledger
from scenarios.core.presentation import Offer, TypedEntry
from tests.game.secrecy import differences
from tests.scenarios.board_games.board_corrector import amendment, random_correction, restoring, voiding
from tests.scenarios.board_games.hof_gap.game import GUARDS, HEXES, columns, thrown
from tests.scenarios.board_games.test_board_corrections import GAMES, SEEDS
from tests.scenarios.profiles import profile_of
from tests.scenarios.random_player import fill
from tests.support.forms import form_in
from tests.web.test_every_scenario import seated
from tests.web.test_groza import go_to
from tests.web.test_hof_gap import to_gt2


def send(club, who, sent, query=""):
    return club.api(who).post(club.url + "actions/" + query, sent)


def correct(club, who, sent):
    preview = send(club, who, sent, "?preview=true")
    assert preview.status_code == 200, preview.content
    assert send(club, who, sent | {"previewed": preview.json()["previewed"]}).status_code == 200
    return preview.json()["changes"]


def dice(club):
    return {roll["key"]: (roll["value"], roll["first_typed"]) for roll in club.everything("umpire", "rolls/")}


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
@pytest.mark.parametrize("name", GAMES)
def test_random_corrections_through_the_api_leave_the_ledger_sound(found, client_for, name, seed):
    club, people = seated(found, name, dice=("table", "server")[seed % 2])
    chance, profile, made, umpire = Random(seed), profile_of(name), 0, client_for("umpire")
    for move in range(1, 61):
        who = chance.choice(people)
        offers = club.get(who).json()["offers"]
        if weights := [profile.eagerness.get(offer["action"]["type"], 1) for offer in offers]:
            assert send(club, who, fill(Offer(**chance.choices(offers, weights)[0]), chance)).status_code == 200
        if move % 5 == 0 and (own := [TypedEntry(**each) for each in club.everything("umpire", "entries/")]):
            sent, chosen = random_correction(own, chance)
            assert umpire.get(f"{club.page}corrections/{chosen.id}/").status_code == 200
            status = send(club, "umpire", sent).status_code
            assert status in (200, 409, 422)
            made += status == 200
    assert made
    assert audit.faults(club.campaign.pk) == []


@pytest.fixture
def rolled(found):
    club = found(scenario="barbarossa-1941", cast={"umpire": "axis", "soviet": "soviet"}, dice="table", public=True)
    club.do("umpire", "end_turn", soviet_ground=290, soviet_air=3, factories=3)
    club.do("umpire", "roll_instability", thrown={"1": 1, "2": 6})
    club.do("soviet", "end_turn")
    return club


def test_a_mistyped_die_is_put_right_on_the_dice_page_and_in_the_past_turn(rolled, client):
    sent = amendment("roll-instability-1", {"thrown.1": 2})
    assert send(rolled, "umpire", sent, "?preview=true").status_code == 200
    assert dice(rolled)["instability.2.1"] == (1, None), "a preview stores nothing"
    correct(rolled, "umpire", sent)
    assert dice(rolled) == {"instability.2.1": (2, 1), "instability.2.2": (6, None)}
    assert "corrected from 1" in client.get(rolled.page + "dice/?bound=2").text
    assert rolled.get(None, "?bound=2").json()["state"]["turns"][1]["instability"]["dice"] == [2, 6]
    assert "Die 1: was 1, now 2." in client.get(rolled.page + "corrections/").text
    assert audit.faults(rolled.campaign.pk) == []
    correct(rolled, "umpire", restoring("roll-instability-1"))
    assert dice(rolled)["instability.2.1"] == (1, None)


@pytest.fixture
def near_surrender(found):
    """In turn 9, after a surrender roll that a 6 for its first die would have carried."""
    club = found(scenario="barbarossa-1941", cast={"umpire": "axis", "soviet": "soviet"}, dice="table")
    club.do("umpire", "describe_city", name="Moscow", full=1)
    for _turn in range(6):
        club.do("umpire", "end_turn")
    club.do("umpire", "end_turn", factories=12, hexes={"moscow": "axis"})
    for roll, faces in (("instability", (6, 6)), ("surrender", (1, 6)), ("overruns", (1,))):
        club.do("umpire", f"roll_{roll}", thrown=thrown(faces))
    club.do("umpire", "end_turn")
    return club


SURRENDER = amendment("roll-surrender-1", {"thrown.1": 6})


def test_a_surrender_that_is_found_late_ends_the_game_and_can_be_put_back(near_surrender, client_for):
    club, before = near_surrender, near_surrender.state()
    for sent, ended in ((SURRENDER, True), (restoring("roll-surrender-1"), False)):
        correct(club, "umpire", sent)
        assert club.state()["ended"] == ended
        for page in ("", "dispatches/", "dice/?bound=9", "score/", "corrections/"):
            assert client_for("umpire").get(club.page + page).status_code == 200
        assert audit.faults(club.campaign.pk) == []
    assert club.state() == before
    assert club.get("umpire").json()["seal"]["secret"] is None, "the end published the old one"


def heard_after(club, act):
    """The types of the lines that a polling client is given."""
    cursor = club.get("soviet").json()["log_cursor"]
    act()
    return [line["type"] for line in club.everything("soviet", f"log/?cursor={cursor}")]


def test_a_polling_client_hears_each_line_once_while_the_turn_goes_back_and_forth(near_surrender, client_for):
    club = near_surrender
    club.do("umpire", "change_house_rule", rule="date_modifiers_add_up", value=True, reason="Too harsh")
    put_back = restoring("roll-surrender-1")
    for corrections in ([SURRENDER], [put_back], [SURRENDER, put_back], [SURRENDER]):
        heard = heard_after(club, lambda each=corrections: [correct(club, "umpire", sent) for sent in each])
        assert heard == ["entry_corrected"] * len(corrections)
        assert "Too harsh" in club.get("soviet", "log/").text
        assert "Too harsh" in client_for("soviet").get(club.page + "dispatches/").text


def test_a_polling_client_hears_of_a_turn_that_is_taken_back_and_ended_again(near_surrender):
    club = near_surrender
    heard = heard_after(club, lambda: [club.do("umpire", action) for action in ("take_back", "end_turn")])
    assert heard[:2] == ["taken_back", "losses_entered"]


def test_a_reopening_does_not_set_aside_a_surrender_that_is_found_after_it(near_surrender):
    club = near_surrender
    with ledger.writing(club.campaign.pk) as book:
        umpire = book.as_player(book.roster[0])
        while not book.state.ended:
            offered = {offer.action["type"]: offer for offer in book.scenario.offers(book.state, umpire)}
            type = next(each for each in ("end_game", "decline_roll", "end_turn") if each in offered)
            book.take(book.scenario.sent_action.validate_python({"type": type}), umpire)
    club.do("umpire", "reopen", reason="A recount")
    assert "The game now ends in Oct I 41." in correct(club, "umpire", SURRENDER)
    assert club.campaign.ended
    assert not club.do("umpire", "reopen", reason="Play on")["ended"]
    assert audit.faults(club.campaign.pk) == []


def test_the_form_holds_what_was_typed_keeps_bad_input_and_sends_only_what_changed(rolled, client_for):
    umpire, page = client_for("umpire"), rolled.page + "corrections/end-turn-1/"
    assert page in umpire.get(rolled.page + "corrections/?bound=1").text
    assert rolled.page + "corrections/" in umpire.get(rolled.page + "desk/").text
    form = form_in(umpire.get(page), "amend_entry") | {"reason": "<b>Miscounted"}
    assert (form["figures.soviet_ground"], form["figures.factories"]) == ("290", "3")
    refused = umpire.post(page, form | {"figures.soviet_ground": "lots", "_preview": ""})
    assert (refused.status_code, form_in(refused, "amend_entry")["figures.soviet_ground"]) == (422, "lots")
    form |= {"figures.soviet_ground": "190", "figures.ladoga": "false"}
    assert "the political total was 6, now 5" in umpire.post(page, form | {"_preview": ""}).text
    done = umpire.post(page, form, follow=True)
    assert "&lt;b&gt;Miscounted" in done.text
    action = rolled.campaign.entries.last().action
    assert action["figures"] == {"soviet_ground": "190", "ladoga": False}


def test_a_stale_form_undoes_no_other_correction(rolled, client_for):
    umpire, page = client_for("umpire"), rolled.page + "corrections/end-turn-1/"
    form = form_in(umpire.get(page), "amend_entry") | {"reason": "A slip", "figures.axis_air": "2"}
    correct(rolled, "umpire", amendment("end-turn-1", {"soviet_air": 4}))
    umpire.post(page, form)
    assert {"soviet_air": 4, "axis_air": 2}.items() <= rolled.state()["turns"][0]["losses"].items()


def test_a_double_tap_corrects_once(rolled, client_for):
    umpire, page = client_for("umpire"), rolled.page + "corrections/end-turn-1/"
    form = form_in(umpire.get(page), "amend_entry") | {"reason": "A slip", "figures.axis_air": "2"}
    head = rolled.campaign.head
    assert [umpire.post(page, form).status_code for _tap in range(2)] == [302, 302]
    assert rolled.campaign.head == head + 1


def test_a_player_is_offered_his_own_entries_and_an_onlooker_none(rolled):
    assert [each["id"] for each in rolled.everything("soviet", "entries/")] == ["end-turn-2"]
    assert rolled.get("soviet", "entries/end-turn-1/").status_code == 404
    assert rolled.everything(None, "entries/") == []


PROBES = [
    *(amendment("plan-operation-1", {"target": target}) for target in ("Lublin", "Galati")),
    *(each(f"plan-operation-{n}") for each in (voiding, restoring) for n in (1, 2, 3)),
    amendment("set-up-3", {}),
    *(amendment("hide-vbk-1", {"hexes.frg-63": place}) for place in ("H1015", "H1016")),
    *(amendment("roll-thirteenth-1", {"thrown.3": face}) for face in (1, 8)),
    restoring("roll-thirteenth-1"),
    voiding("list-cities-1"),
    amendment("list-cities-1", {"cities.Ansbach": ["H1016"]}),
    *(amendment(f"march-{n}", {"first.hex": "H3934"}, waive=True) for n in (1, 3)),
    amendment("march-3", {"first.units.0": None}),
    voiding("march-1"),
]


def test_a_corrected_plan_shows_to_the_soviets_alone(found, client_for):
    """The umpire plays the Axis."""

    def play(more):
        club = found(scenario="groza-1941", cast={"umpire": "axis", "axis": "axis", "soviet": "soviet"}, public=True)
        go_to(club, "setup-7")
        for target in ("Lublin", "Ploesti") if more else ():
            club.do("soviet", "plan_operation", kind="airborne", target=target)
        go_to(club, "setup-8")
        if more:
            correct(club, "soviet", amendment("plan-operation-1", {"target": "Galati"}))
            assert "was Lublin, now Galati" in client_for("soviet").get(club.page + "corrections/").text
        return club

    assert differences(play, client_for("umpire"), PROBES) == []


@pytest.mark.parametrize("secret", ["wp", "nato"])
def test_hof_gaps_corrected_secrets_show_to_their_side_alone(found, client_for, secret):
    """The umpire plays the other side. One game's corrected die fails a division that has entered."""

    def play(other):
        cast = {"nato": "nato", "wp": "wp", "umpire": "nato" if secret == "wp" else "wp"}
        club = found(scenario="hof-gap-1985", cast=cast, dice="table", public=True)
        club.do("nato", "list_cities", cities={"Ansbach": ["H1015", "H1016", "H1017"]})
        club.do("nato", "hide_vbk", hexes=HEXES)
        club.do("wp", "roll_thirteenth", thrown=thrown((0, 0, 3, 0, 0)))
        club.do("wp", "begin_pregame")
        to_gt2(club).do("wp", "march", waive=True, **columns(GUARDS, "H3933", "H3940"))
        if secret == "wp":
            correct(club, "wp", amendment("roll-thirteenth-1", {"thrown.3": 8 if other else 1}))
        else:
            correct(club, "nato", amendment("hide-vbk-1", {"hexes.frg-63": "H1016" if other else "H1017"}))
        correct(club, "nato", amendment("list-cities-1", {"cities.Ansbach": ["H1017"]}))
        assert ("was 3" if secret == "wp" else "was H1015") in client_for(secret).get(club.page + "corrections/").text
        return club

    assert differences(play, client_for("umpire"), PROBES) == []


def test_a_turns_lists_are_folded_after_its_figures_and_say_what_was_ticked(found, client_for):
    club, soviet = found(scenario="barbarossa-1941", cast={"umpire": "axis", "soviet": "soviet"}), client_for("soviet")
    hexes = {"lvov": "axis", "minsk": "axis", "riga": "isolated", "grozny": "soviet"}
    club.do("soviet", "end_turn", hexes=hexes, factories=2)
    address = re.search(r'href="([^"]+/corrections/[^"/]+/)"', soviet.get(club.page + "corrections/").text)[1]

    def folds(reply):
        found = re.findall(r'<details class="typed-group"( open)?><summary>(.*?)</summary>', reply.text)
        return [(bool(is_open), strip_tags(summary)) for is_open, summary in found]

    assert folds(soviet.get(address)) == [
        (True, "The rest of the front"),
        (False, "Cities Soviet-held: Grozny Axis-held: Lvov · Minsk Isolated: Riga"),
        (False, "Districts Nothing ticked or typed"),
    ]
    sent = form_in(soviet.get(address), "amend_entry") | {"figures.districts.baltic": "true", "_preview": ""}
    assert folds(soviet.post(address, sent))[2] == (True, "Districts Baltic MD is occupied")
