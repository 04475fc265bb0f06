"""Requests that meet at a conquest's lock. tests/game/test_races.py says how, and has the control."""

from functools import partial

import pytest

from campaign.game import ledger
from campaign.models import Player
from tests.conquest.club import valley
from tests.game.test_races import contest, racing, statuses  # noqa: F401

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def club(found):
    levy = {"counter": "gold", "cost": 100, "effect": {"do": "next_battle", "points": 100}}
    spoils = {"when": "win", "dice": "d6", "rows": [{"up_to": 6, "text": "Coin."}]}
    edits = {"counters": {"gold": {"start": 100}}, "kinds": {"mine": {"income": {"gold": "d6"}}}}
    return found(pack=valley(purchases={"levy": levy}, tables={"spoils": spoils}, **edits))


@racing
def test_two_attackers_cannot_both_stake_one_place(contest, club):  # noqa: F811
    stake = partial(club.send, type="book", defender="blue", place="pit")
    assert statuses(contest(*(partial(stake, who, attacker=who) for who in ("red", "green")))) == [200, 409]
    assert [battle["attacker"] for battle in club.state()["battles"]] == ["red"]


@racing
def test_two_players_cannot_both_spend_their_sides_last_gold(contest, club):  # noqa: F811
    buyers = (partial(club.send, who, "buy", purchase="levy") for who in ("red", "red2"))
    assert statuses(contest(*buyers)) == [200, 409]
    assert club.counter("gold")["red"] == 0


@racing
def test_two_confirmations_give_one_reward_and_one_roll(contest, club):  # noqa: F811
    club.do("red", "report", battle=club.book(place="pit"), winner="attacker")
    answers = (partial(club.send, who, "confirm", battle=1) for who in ("blue", "umpire"))
    assert statuses(contest(*answers)) == [200, 409]
    club.work()
    assert (club.counter("league")["red"], len(club.everything("red", "rolls/"))) == (3, 1)


@racing
def test_two_umpires_close_one_round_and_income_is_paid_once(contest, club):  # noqa: F811
    Player.objects.filter(member__username="green").update(umpire=True)
    replies = contest(*(partial(club.send, who, "close_bound", bound=1) for who in ("umpire", "green")))
    assert (statuses(replies), replies[1].json()["detail"]) == (
        [200, 409],
        "Round 1 is closed already. This is round 2.",
    )
    [roll] = club.everything("red", "rolls/")
    assert club.counter("gold")["blue"] == 100 + roll["value"]


@racing
def test_a_dispute_just_after_the_close_is_refused(contest, club):  # noqa: F811
    club.do("red", "report", battle=club.book(place="pit"), winner="attacker")
    dispute = partial(club.send, "blue", "dispute", battle=1, reason="It was a draw")
    assert statuses(contest(partial(club.send, "umpire", "close_bound", bound=1), dispute)) == [200, 409]
    assert club.holders()["pit"] == "red"


@racing
def test_two_workers_and_a_close_resolve_a_battle_once(contest, club):  # noqa: F811
    club.do("umpire", "report", battle=club.book(place="keep"), winner="attacker", confirm=True)
    workers = [partial(ledger.drain, club.campaign.pk) for _worker in range(2)]
    contest(*workers, partial(club.do, "umpire", "close_bound", bound=1))
    assert (club.counter("league")["red"], club.holders()["keep"], club.logged("table_rolled")) == (3, "red", 1)
