"""Requests that meet at a barrier, on PostgreSQL, where only the campaign's row lock keeps them apart."""

from threading import Barrier

import pytest
from django.db import IntegrityError

from campaign import audit, ledger
from campaign.models import Campaign, Player
from tests.support.club import figures
from tests.support.processes import PATIENCE, race

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def two_umpires_close(club):
    Player.objects.filter(member__username="pole").update(umpire=True)
    return race(*(lambda who=who: club.send(who, "close_bound", bound=1) for who in ("umpire", "pole")))


def test_c2_two_umpires_close_one_bound(club):
    club.fight()
    winner, loser = sorted(two_umpires_close(club), key=lambda reply: reply.status_code)
    assert (winner.status_code, loser.status_code) == (200, 409)
    assert loser.json()["detail"] == "Bound 1 is closed already. This is bound 2."
    assert club.state()["bound"] == 2
    assert [line["type"] for line in club.everything("pole", "log/")].count("bound_closed") == 1


def test_without_the_lock_the_two_closes_collide(club, monkeypatch):
    both_have_read = Barrier(2)

    def unlocked(campaign_id):
        campaign = Campaign.objects.get(pk=campaign_id)
        both_have_read.wait(PATIENCE)
        return campaign

    monkeypatch.setattr(ledger, "locked", unlocked)
    with pytest.raises(IntegrityError):
        two_umpires_close(club)


@pytest.mark.parametrize("attempt", range(4))
def test_c3_a_negation_at_the_close_is_wholly_in_or_refused(club, attempt):
    own, rival = club.both_invaders_win()
    chosen, closed = race(
        lambda: club.send("german", "negate", battle=own, target=rival),
        lambda: club.send("umpire", "close_bound", bound=1),
    )
    won = {pin["town"] for pin in club.state()["pins"] if pin["player"]} - {"mlawa", "ostrog"}
    assert closed.status_code == 200
    assert (chosen.status_code, won) in [(200, set()), (409, {"plock", "luck"})]


def test_workers_and_a_close_resolve_a_battle_once(club):
    battle = club.book()
    club.do("german", "report", battle=battle, **figures(200))
    club.do("pole", "confirm", battle=battle)
    race(club.work, club.work, club.close)
    assert len(club.everything("pole", "rolls/")) == len(club.state()["commands"][0]["awards"]) == 2
    assert audit.faults(club.campaign.pk) == []


def test_two_invaders_cannot_both_have_one_town(found):
    club = found(cast={"german": "german", "german2": "german"})
    replies = race(*(lambda who=who: club.send(who, "jump_off", town="mlawa") for who in ("german", "german2")))
    assert sorted(reply.status_code for reply in replies) == [200, 409]
