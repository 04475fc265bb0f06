"""Ending a board game by concession or by agreement. The figures follow from the rule that each test names."""

from random import Random

import pytest

from scenarios.board_games.shared.ending import messages
from scenarios.registry import SCENARIOS
from tests.scenarios import invariants
from tests.scenarios.board_games.barbarossa import test_cases as barbarossa
from tests.scenarios.board_games.board_corrector import adding, amendment, voiding
from tests.scenarios.board_games.groza import game as groza
from tests.scenarios.board_games.hof_gap import game as hof_gap
from tests.scenarios.board_games.leningrad import games as leningrad
from tests.scenarios.board_games.leningrad.games import GERMAN, SOVIET
from tests.scenarios.board_games.test_board_correction_cases import correct, refusal, whole
from tests.scenarios.board_games.test_board_corrections import GAMES, check_pages
from tests.scenarios.profiles import profile_of
from tests.scenarios.random_campaign import RandomCampaign
from tests.scenarios.test_random_player import types_in

CONCEDE, PROPOSE, ACCEPT = {"type": "concede_game"}, {"type": "propose_ending"}, {"type": "accept_ending"}
DECLINE, WITHDRAW = {"type": "decline_ending"}, {"type": "withdraw_ending"}
REOPEN = {"type": "reopen", "reason": "We found another evening"}


def agree(game, one, other):
    game.send(one, PROPOSE)
    game.send(other, ACCEPT)
    return game.view("onlooker")


@pytest.fixture
def game():
    """Leningrad with a bid of 62, on which 63 is the least Soviet Marginal (L2)."""
    game = whole(leningrad.begun())
    game.do(SOVIET, "score", item="Luga", points=63)
    return game


def test_l2_an_agreed_ending_reads_the_total_so_far(game):
    game.send(GERMAN, PROPOSE)
    assert [each.type for each in game.todo(SOVIET)] == ["accept_ending"]
    assert not game.state.ended
    game.send(SOVIET, ACCEPT)
    seen = game.view("onlooker")
    assert (seen["ended"], seen["level"], seen["ending"]["result"]["how"]) == (True, "Soviet Marginal", "agreement")
    assert seen["ending"]["result"]["working"][:2] == ["Luga +63.", "The game total is 63."]


@pytest.mark.parametrize(
    ("points", "who", "level"),
    [(97, GERMAN, "Soviet Strategic"), (97, SOVIET, "German Marginal"), (62, GERMAN, "Soviet Marginal")],
)
def test_whoever_concedes_loses_by_the_figures_or_else_by_the_least_margin(game, points, who, level):
    game.do(SOVIET, "score", item="Luga", points=points, new=False)
    assert f"The verdict would be: {level}." in game.preview(who, CONCEDE)
    assert game.do(who, "concede_game")["level"] == level


@pytest.mark.parametrize(("sent", "level"), [("axis", "Soviet Marginal"), ("soviet", "Axis Marginal")])
def test_b16_barbarossa_counts_its_final_total(sent, level):
    """Territory of 21 and 2,000 loss points make 25, a stalemate (B17)."""
    game = whole(barbarossa.Game())
    game.end(factories=21, soviet_ground=2000)
    conceded = game.fork()
    assert agree(game, "axis", "soviet")["verdict"] == {
        "by": "points",
        "level": "Stalemate",
        "winner": None,
        "total": 25,
    }
    assert conceded.do("concede_game", who=sent)["verdict"]["level"] == level


def test_g19_groza_adds_the_awards_for_the_end_once_the_pool_is_counted():
    game = whole(groza.Game("jul-i-soviet-moves"))
    game.do("soviet", "take_city", name="Ploesti", size="dot")
    game.do("axis", "count_pool", divisions=1)
    game.go_to("jul-ii-axis-moves")
    assert "count the panzer divisions" in refusal(game, "axis", PROPOSE).text
    assert game.fork().do("soviet", "concede_game")["score"]["level"] == "Axis victory by concession"
    game.do("axis", "count_pool", divisions=3)
    assert agree(game, "axis", "soviet")["score"]["soviet"] == 15 + 3 * 2
    assert "which stands" in refusal(game, "axis", voiding("count-pool-2")).text


@pytest.mark.parametrize(
    ("turn", "filled", "level"),
    [(2, True, "WP Substantive"), (5, False, "WP Substantive"), (5, True, "WP Marginal"), (6, True, "NATO Marginal")],
)
def test_h19_hof_gap_reads_the_row_for_the_turns_played(turn, filled, level):
    """Column 26 is substantive on GT4, marginal on GT5 and nothing on GT6."""
    game = whole(hof_gap.Game()).open(turn)
    if filled:
        game.fill()
    assert "how the front stands" in refusal(game, "wp", PROPOSE).text
    game.do("wp", "report_front", lead_hex="H2526", nato_cities=8)
    game.send("wp", PROPOSE)
    assert game.view("wp")["vbk"][0]["hex"] is None
    seen = game.do("nato", "accept_ending") and game.view("wp")
    assert (seen["level"], seen["vbk"][0]["hex"]) == (level, "H1015")


def test_there_is_no_early_ending_before_play_or_after_the_last_turn(game):
    assert "not begun" in refusal(whole(leningrad.Game()), SOVIET, CONCEDE).text
    for _turn in range(3):
        game.next_turn()
    assert "Declare the verdict" in refusal(game, SOVIET, CONCEDE).text


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.do(SOVIET, "score", item="Pskov", points=40),
        lambda game: correct(game, SOVIET, amendment("score-1", {"points": 99})),
        lambda game: game.next_turn(),
    ],
)
def test_a_proposal_lapses_with_its_verdict_or_its_turn(game, change):
    terms = game.do(GERMAN, "propose_ending")["ending"]["terms"]
    change(game)
    assert game.view(SOVIET)["ending"]["proposed_by"] is None
    assert "has changed since" in refusal(game, SOVIET, ACCEPT).text
    assert "since you looked" in refusal(game, GERMAN, CONCEDE | {"terms": terms}).text


@pytest.mark.parametrize(("who", "answer"), [(SOVIET, DECLINE), (GERMAN, WITHDRAW), (GERMAN, {"type": "take_back"})])
def test_a_proposal_can_come_to_nothing(game, who, answer):
    before = game.state
    game.send(GERMAN, PROPOSE)
    game.send(who, answer)
    assert game.state == before


def test_any_player_speaks_for_his_side_and_for_no_other(game):
    game.seat("second", "b")
    assert "You speak for second, who will not be asked." in game.preview(GERMAN, CONCEDE)
    game.send(GERMAN, PROPOSE)
    wrong = [("second", ACCEPT), (GERMAN, ACCEPT | {"waive": True}), (SOVIET, WITHDRAW), ("onlooker", ACCEPT)]
    assert {refusal(game, *each).cause for each in (*wrong, (SOVIET, CONCEDE | {"side": "b"}))} == {"who"}
    assert game.allows("second", WITHDRAW)


def test_an_umpire_with_no_side_acts_for_either(game):
    assert refusal(game, "umpire", CONCEDE).field == "side"
    game.send("umpire", PROPOSE | {"side": "a"})
    assert game.do("umpire", "accept_ending")["ended"]


def test_an_umpire_who_plays_answers_himself_only_in_the_open_or_for_an_empty_side():
    game = whole(hof_gap.Game()).open(1)
    game.do("nato", "report_front", nato_cities=22)
    game.send("nato", PROPOSE)
    assert refusal(game, "nato", ACCEPT).waivable
    waived = game.fork()
    waived.send("nato", ACCEPT | {"waive": True})
    assert waived.log("wp")[-2].detail.startswith("nato, as umpire, enters this for the Warsaw Pact side.")
    game.do("wp", "leave", player="wp")
    assert game.do("nato", "accept_ending")["level"] == "NATO Strategic"


def test_the_verdict_follows_a_correction_and_a_reopening_plays_on(game):
    game.next_turn()
    agree(game, GERMAN, SOVIET)
    said = correct(game, GERMAN, adding("turn-1-german", "score", item="Pskov", points=-1))
    assert "The verdict was Soviet Marginal, now Draw." in said
    assert game.view(GERMAN)["ending"]["result"]["level"] == "Draw"
    assert "Play goes on from where it stopped." in game.preview("umpire", REOPEN)
    game.send("umpire", REOPEN)
    assert game.next_turn()["ending"]["result"] is None


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_random_game_can_be_ended_at_any_point_and_plays_on_when_reopened(name):
    profile, chance = profile_of(name), Random(1)
    campaign = RandomCampaign(SCENARIOS[name], profile, profile.runs[1])
    table, sides = campaign.table, [side.id for side in campaign.table.state.sides]
    counts = [{"type": "count_pool", "divisions": 2}, {"type": "report_front", "lead_hex": "H2526", "nato_cities": 9}]
    scripts = [[CONCEDE], [PROPOSE, DECLINE], [PROPOSE, WITHDRAW], [PROPOSE, ACCEPT], [PROPOSE]]
    while not table.state.ended:
        if table.view("onlooker")["ending"]["possible"] and chance.random() < 0.3:
            scripts.append(scripts.pop(0))
            for sent in (*counts, *scripts[-1]):
                whole_action = (
                    sent | {"waive": True} | ({"side": chance.choice(sides)} if sent in (CONCEDE, PROPOSE) else {})
                )
                if table.allows("umpire", whole_action):
                    invariants.check_stored(table, table.send("umpire", whole_action)[-1])
        else:
            table.send(*campaign.next_move(ending=True))
        if table.state.early:
            invariants.check_state(table)
            invariants.check_viewers(table, table.events[-5:], chance)
            check_pages(table, chance.choice(table.usernames))
            assert not any(table.offers(who) or table.todo(who) for who in table.usernames)
            table.send("umpire", REOPEN)
    invariants.check_ledger(table)
    reached = {each.type for entry in table.entries for each in (entry.action, *entry.events)}
    assert types_in(messages.Sent | messages.Stored) <= reached
