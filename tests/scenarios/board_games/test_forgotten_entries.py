"""Adding a forgotten entry to a past turn. The figures follow from the rule that each test names."""

import pytest

from tests.scenarios.board_games.barbarossa import test_cases as barbarossa
from tests.scenarios.board_games.board_corrector import adding, amendment, entry, moments, restoring, voiding
from tests.scenarios.board_games.groza import game as groza
from tests.scenarios.board_games.hof_gap import game as hof_gap
from tests.scenarios.board_games.leningrad import games as leningrad
from tests.scenarios.board_games.leningrad.games import GERMAN, SOVIET
from tests.scenarios.board_games.test_board_correction_cases import correct, refusal, whole

LUBLIN = adding("jul-i-soviet-moves", "take_city", name="Lublin", size="dot")


@pytest.fixture
def august():
    return whole(groza.Game("aug-i-axis-moves"))


def test_g12_a_forgotten_capture_joins_the_later_garrison_checks(august):
    said = correct(august, "soviet", LUBLIN)
    assert said[0].startswith("A forgotten entry is added to Soviet Jul I:")
    assert (august.seen["cities"][0]["taken"], august.folded().closed[2].cities.keys()) == (2, {"lublin"})
    correct(august, "axis", amendment("open-turn-2", {"garrisons.lublin": "short"}))
    assert august.seen["garrison_points"] == {"3": 1, "4": 0}
    texts = [line.text for line in august.log("onlooker")]
    assert "Lublin" in texts[texts.index("Soviet Jul I ends") - 1]
    assert texts[texts.index("Soviet Jul I ends") - 1].endswith("(added later)")


def test_it_is_amended_voided_and_put_back_like_any_other(august):
    before = august.state
    august.send("soviet", LUBLIN)
    added = august.state
    assert (
        entry(august, "soviet", "added-entry-1").added,
        refusal(august, "axis", voiding("added-entry-1")).cause,
    ) == (True, "who")
    correct(august, "soviet", amendment("added-entry-1", {"name": "Radom"}))
    assert list(august.state.cities) == ["radom"]
    correct(august, "soviet", voiding("added-entry-1"))
    assert august.state == before
    correct(august, "soviet", restoring("added-entry-1"))
    assert august.state == added


def test_two_in_one_moment_count_in_the_order_added(august):
    august.send("soviet", LUBLIN)
    august.send("axis", adding("jul-i-soviet-moves", "lose_city", city="lublin"))
    assert not august.state.cities
    assert any("dropped" in line for line in correct(august, "soviet", voiding("added-entry-1")))


def test_a_city_that_was_entered_late_keeps_one_size(august):
    august.do("soviet", "take_city", name="Lublin", size="major")
    assert "has other figures" in refusal(august, "soviet", LUBLIN).text
    august.send("soviet", adding("jul-i-soviet-moves", "take_city", name="Lublin", size="major"))
    assert [(city["size"], city["taken"]) for city in august.seen["cities"]] == [("major", 2)]


@pytest.mark.parametrize(
    ("who", "sent", "cause", "words"),
    [
        ("soviet", adding("jul-i-soviet-moves", "move_by_rail", res=121), "state", "too little"),
        ("axis", adding("jul-i-soviet-moves", "move_by_rail", res=1), "who", "Soviet side"),
        ("onlooker", LUBLIN, "who", "Only a player"),
        ("soviet", adding("jul-i-soviet-moves", "take_city", name="Lublin"), "input", "needed"),
        ("soviet", adding("jul-i-soviet-moves", "end_turn"), "input", "Only these"),
        ("soviet", adding("jul-i-soviet-moves", ["take_city"]), "input", "Only these"),
        ("soviet", adding("setup-8", "plan_operation", kind="airborne", target="Lublin"), "input", "Only these"),
        ("axis", LUBLIN | {"moment": "aug-i-axis-moves"}, "state", "enter it as usual"),
        ("axis", LUBLIN | {"moment": "oct-i-axis-moves"}, "unknown", "no such moment"),
    ],
)
def test_it_is_judged_as_things_then_stood(august, who, sent, cause, words):
    objection = refusal(august, who, sent)
    assert (objection.cause, words in objection.text) == (cause, True)


def test_a_player_adds_for_the_side_that_he_has_now(august):
    august.seat("newcomer", "soviet")
    august.do("umpire", "change_side", player="soviet", side="axis")
    rail = adding("jul-i-soviet-moves", "move_by_rail", res=1)
    assert (august.allows("newcomer", rail), august.allows("soviet", rail)) == (True, False)
    offered = {x.action["type"] for each in moments(august, "soviet") if each.bound == 2 for x in each.additions}
    assert "take_city" in offered
    assert "move_by_rail" not in offered


def test_b8_a_forgotten_city_can_then_be_ticked_and_the_dice_stand():
    game = whole(barbarossa.Game())
    game.end(factories=5)
    game.do("roll_instability", 1, 2)
    rolled = game.dice.rolled
    game.send("axis", adding("turn-1", "describe_city", name="Orsha", full=1))
    correct(game, "axis", amendment("end-turn-1", {"hexes.orsha": "axis"}))
    assert game.view("axis")["turns"][1]["instability"] == {"dice": [1, 2], "modifier": 2}
    assert game.dice.rolled == rolled


def test_l10_forgotten_hits_carry_into_later_raids_and_no_die_is_added():
    game = whole(leningrad.begun())
    game.do(SOVIET, "note_airbase", hex="1705", owner="soviet", capacity=6)
    game.next_turn()
    game.do(GERMAN, "bomb_airbase", hex="1705", hits=1)
    game.send(GERMAN, adding("turn-1-german", "bomb_airbase", hex="1705", hits=2))
    assert game.view(GERMAN)["airbases"][0]["hits"] == 3
    assert refusal(game, GERMAN, adding("turn-1-german", "roll")).field == "action.type"


def test_h11_the_13th_army_cannot_enter_in_the_past_whatever_it_rolled():
    march = adding("gt2-opening", "march", **hof_gap.columns(hof_gap.GUARDS, "H3933", "H3940")) | {"waive": True}
    games = [whole(hof_gap.Game()).pregame(rolls=(roll,) * 5).open(3) for roll in (0, 9)]
    for who in ("nato", "wp"):
        assert refusal(games[0], who, march) == refusal(games[1], who, march)
        assert moments(games[0], who) == moments(games[1], who)
    assert "reveal a secret" in refusal(games[0], "wp", march).text
