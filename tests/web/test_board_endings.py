"""Early endings and forgotten entries, through the pages, the API and an export."""

import re
from html import unescape

import pytest

from campaign.game import audit, serialize
from tests.game.secrecy import differences
from tests.scenarios.board_games.board_corrector import adding, amendment
from tests.scenarios.board_games.hof_gap.game import GERMAN, GUARDS, HEXES, columns, thrown
from tests.support.club import folded
from tests.support.forms import form_in
from tests.transfer.games import exported, imported
from tests.web.routes import page_addresses
from tests.web.test_board_corrections import correct
from tests.web.test_groza import go_to
from tests.web.test_hof_gap import to_gt2

FORM_WITH_A_BUTTON = r'name="type" value="(\w+)"(?:(?!</form>).)*<button'


def groza(found, plans=(), **settings):
    club = found(scenario="groza-1941", cast={"umpire": "axis", "axis": "axis", "soviet": "soviet"}, **settings)
    go_to(club, "setup-7")
    for target in plans:
        club.do("soviet", "plan_operation", kind="airborne", target=target)
    go_to(club, "jul-ii-axis-moves")
    return club


def hof_gap(found, rolls=(0, 0, 0, 0, 0), hexes=HEXES, umpire="nato"):
    club = found(scenario="hof-gap-1985", cast={"nato": "nato", "wp": "wp", "umpire": umpire}, dice="table")
    club.do("nato", "hide_vbk", hexes=hexes)
    club.do("wp", "roll_thirteenth", thrown=thrown(rolls))
    club.do("wp", "begin_pregame")
    to_gt2(club).do("wp", "fill_cup")
    return club


def leningrad(found):
    club = found(scenario="leningrad-1941", cast={"umpire": "a", "rival": "b"})
    club.do("umpire", "bid", points=62)
    club.do("rival", "bid", points=57)
    club.do("rival", "begin", first="Jun II 41", last="Jul II 41")
    club.do("rival", "note_airbase", hex="1705", owner="soviet", capacity=6)
    club.do("rival", "end_player_turn")
    return club


def barbarossa(found):
    club = found(scenario="barbarossa-1941", cast={"umpire": "axis", "soviet": "soviet"})
    club.do("soviet", "end_turn", factories=5)
    return club


UNDER_WAY = [barbarossa, groza, hof_gap, leningrad]


def forms_to_add(client, club):
    """The address of each form that the page offers, in every turn."""
    page = club.page + "forgotten/"
    listings = (client.get(f"{page}?bound={bound}").text for bound in range(1, club.campaign.bound + 1))
    found = (each for text in listings for each in re.findall(r'href="(\?moment=[^"]+)"><b>([^<]+)', text))
    return {unescape(title): page + unescape(query) for query, title in found}


@pytest.mark.parametrize("start", UNDER_WAY)
def test_after_a_concession_no_page_has_a_form_for_play(found, client_for, start):
    club, umpire = start(found), client_for("umpire")
    assert club.page + "end/" in umpire.get(club.page).text
    side = next(each["side"] for each in club.get("umpire").json()["players"] if each["username"] == "umpire")
    form = form_in(umpire.get(f"{club.page}end/?type=concede_game&side={side}"), "concede_game")
    done = umpire.post(club.page + "end/", form | {"reason": "<b>Late"}, follow=True)
    assert "side concedes" in done.text
    assert "&lt;b&gt;Late" in done.text
    own = {club.page + each.partition("/")[0] for each in serialize.scenario_of(club.campaign).pages if each}
    pages = [each for each in page_addresses(club) if each == club.page or each.startswith(tuple(own))]
    forms = {(each, x) for each in pages for x in re.findall(FORM_WITH_A_BUTTON, umpire.get(each).text, re.DOTALL)}
    assert {each for each in forms if each[1] not in ("reopen", "amend_entry")} == set()


def test_both_go_through_the_forms_and_survive_an_export(found, client_for):
    club, axis, soviet = groza(found, ["Galati"]), client_for("umpire"), client_for("soviet")
    page = forms_to_add(axis, club)["The Soviets take a city"]
    form = form_in(axis.get(page), "add_entry") | {"action.name": "Ploesti", "reason": "Nobody typed it"}
    refused = axis.post(page, form | {"_preview": ""})
    assert (refused.status_code, form_in(refused, "add_entry")["action.name"]) == (422, "Ploesti")
    form |= {"action.size": "dot"}
    assert "A forgotten entry is added to Soviet Jul I" in axis.post(page, form | {"_preview": ""}).text
    assert [axis.post(page, form).status_code for _tap in range(2)] == [302, 302]
    assert "Ploesti (added later)" in soviet.get(club.page + "dispatches/?bound=2").text

    end = club.page + "end/"
    axis.post(end, form_in(axis.get(end), "count_pool") | {"divisions": "2"})
    axis.post(end, form_in(axis.get(end), "propose_ending"))
    assert "proposes to end the game" in soviet.get(club.page).text
    assert "Galati" not in axis.get(club.page + "score/").text
    soviet.post(end, form_in(soviet.get(end), "accept_ending"))
    assert "Galati" in axis.get(club.page + "score/").text
    correct(club, "umpire", amendment("added-entry-1", {"size": "major"}))
    assert club.state()["score"]["soviet"] == 15 + 2 * 2

    copy = imported(exported(club))
    assert folded(copy) == folded(club.campaign)
    assert audit.faults(copy.pk) == audit.faults(club.campaign.pk) == []


@pytest.mark.parametrize("start", UNDER_WAY)
def test_every_form_for_a_forgotten_entry_opens_and_answers_when_sent_as_it_is(found, client_for, start):
    club, umpire = start(found), client_for("umpire")
    pages = forms_to_add(umpire, club)
    assert len(pages) >= 3
    for title, page in pages.items():
        reply = umpire.post(page, form_in(umpire.get(page), "add_entry") | {"reason": "Forgotten", "_preview": ""})
        assert reply.status_code in (200, 409, 422), title
        assert "There is no such field" not in reply.text
        assert "is not a list" not in reply.text


ENDINGS = [{"type": kind} for kind in ("concede_game", "accept_ending", "decline_ending", "propose_ending")]
ENDINGS += [{"type": "accept_ending", "waive": True}]


def test_neither_tells_the_axis_of_a_plan(found, client_for):
    def play(more):
        club = groza(found, ["Lublin", "Galati"] if more else [], public=True)
        correct(club, "umpire", adding("setup-8", "count_box", total=90, mountain=9))
        club.do("soviet", "count_pool", divisions=1)
        club.do("soviet", "propose_ending")
        return club

    probes = [
        *ENDINGS,
        *(adding(at, "take_city", name="Lublin", size="dot") for at in ("setup-7", "jul-i-soviet-moves")),
    ]
    assert differences(play, client_for("umpire"), probes) == []


@pytest.mark.parametrize("secret", ["wp", "nato"])
def test_neither_tells_of_hof_gaps_secrets(found, client_for, secret):
    def play(other):
        hidden = {"rolls": (9,) * 5} if secret == "wp" else {"hexes": HEXES | {"frg-63": "H1016"}}
        club = hof_gap(found, umpire="nato" if secret == "wp" else "wp", **(hidden if other else {}))
        correct(club, "wp", adding("pregame", "fly_strike", nation="ussr"))
        club.do(secret, "report_front", nato_cities=9)
        club.do(secret, "propose_ending")
        return club

    marches = (adding("gt2-opening", "march", **columns(each, "H3933", "H3940")) for each in (GUARDS, GERMAN))
    probes = [
        *ENDINGS,
        *(each | {"waive": True} for each in marches),
        adding("gt1-operations", "hit_vbk", unit="frg-63"),
    ]
    assert differences(play, client_for("umpire"), probes) == []
