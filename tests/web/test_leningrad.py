import pytest
from django.test import Client

from scenarios.board_games.leningrad.victory import FLOORED
from tests.game.secrecy import differences, shows_at
from tests.support.forms import form_in

CAST = {"bidder": "a", "partner": "a", "rival": "b"}
PROBES = [{"type": "bid", "seat": seat, "points": points} for seat in "ab" for points in (0, 57, 62, 99)]


@pytest.fixture
def leningrad(found):
    return lambda **cast: found(scenario="leningrad-1941", cast=CAST | cast, public=True)


def bidding(leningrad, **cast):
    def play(high):
        club = leningrad(**cast)
        club.do("bidder", "bid", points=11 if high else 12)
        club.do("bidder", "take_back")
        club.do("bidder", "bid", points=62 if high else 57)
        return club

    return play


@pytest.mark.parametrize(("who", "cast"), [("rival", {}), (None, {}), ("umpire", {}), ("umpire", {"umpire": "b"})])
def test_a_sealed_figure_shows_nowhere_outside_its_seat(leningrad, client_for, who, cast):
    assert differences(bidding(leningrad, **cast), client_for(who) if who else Client(), PROBES) == []


def test_its_own_seat_does_see_it(leningrad, client_for):
    addresses = "/api/v1/campaigns/same/", "/c/same/", "/c/same/dispatches/"
    assert shows_at(bidding(leningrad), client_for("partner"), *addresses)


def test_a_roll_of_two_dice_leaves_the_form_on_two(leningrad, client_for):
    club, german = leningrad(), client_for("rival")
    club.do("bidder", "bid", points=62)
    club.do("rival", "bid", points=57)
    club.do("rival", "begin", first="Jul I 41", last="Jul II 41")
    form = form_in(german.get(club.page + "roll/?dice=2"), "roll")
    reply = german.post(club.page + "roll/", form, follow=True)
    assert (bool(reply.redirect_chain), form_in(reply, "roll")["dice"]) == (True, "2")


def test_an_umpire_who_plays_is_not_prompted_in_the_other_side_s_turn_but_can_end_it(leningrad, client_for):
    club, umpire = leningrad(umpire="a"), client_for("umpire")
    club.do("umpire", "bid", points=62)
    club.do("rival", "bid", points=57)
    club.do("rival", "begin", first="Jul I 41", last="Jul II 41")
    assert club.get("umpire").json()["todo"] == []
    umpire.post(club.page, form_in(umpire.get(club.page), "end_player_turn"))
    assert club.state()["moving"] == "soviet"


def test_without_the_auction_the_front_page_asks_for_the_sides_and_then_the_bands(found, client_for):
    club = found(scenario="leningrad-1941", cast=CAST, house_rules={"auction": False})
    player = client_for("rival")
    player.post(club.page, form_in(player.get(club.page), "choose_sides") | {"soviet": "b"})
    form = form_in(player.get(club.page), "set_bands") | dict(zip(FLOORED, range(-10, 50, 10), strict=True))
    refused = player.post(club.page, form | {"draw": -5})
    assert "Draw must start above German Marginal" in refused.text
    assert form_in(refused, "set_bands")["draw"] == "-5"
    assert "10 to 19" in player.post(club.page, form, follow=True).text
    assert club.state()["soviet"] == "b"


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("victory", {"bid": 62, "total": 63}, {"level": "Soviet Marginal"}),
        ("patrol", {"side": "axis", "range": 7, "base": "1B:1705", "hex": "1B:2105"}, {"may_intercept": False}),
        ("landing", {"attack": 3}, {"attack": 0.75}),
    ],
)
def test_a_calculator_answers_a_client(client, name, given, expected):
    reply = client.post(f"/api/v1/scenarios/leningrad-1941/calculators/{name}/", given, content_type="application/json")
    assert expected.items() <= reply.json().items()


@pytest.mark.parametrize(
    ("address", "answer"),
    [
        ("ground-modifier/?mud=True", "−2 to the roll"),
        ("several-against-one/?attackers=3&shots=-+a&reply=K", "The lone unit: Aborted"),
        ("airfield/?mp=4", "Capacity 2"),
        ("air-drop/?roll=2&dedicated=A&defence=3", "Attack 0, defence 1½"),
        ("support-zone/?primary=1705&hex=1806", 'class="beyond target"'),
    ],
)
def test_a_calculator_s_page_reads_its_own_form(client, address, answer):
    assert answer in client.get(f"/calculators/leningrad-1941/{address}").text
