"""Workers that reach a due deadline together. On PostgreSQL only the campaign's row lock keeps them apart."""

from threading import Barrier, get_ident

import pytest
from django.db import IntegrityError

from campaign.club.season import closing, pairing, tasks
from campaign.game import audit, ledger
from campaign.models import Campaign
from tests.club.season.clubs import PLAYERS
from tests.support.processes import PATIENCE, race

pytestmark = pytest.mark.django_db(transaction=True)
WORKERS = 4


def meet_at(monkeypatch, owner, name):
    """Have every worker wait for the others after its first call of a function."""
    everyone, real, arrived = Barrier(WORKERS), getattr(owner, name), set()

    def together(*given):
        found = real(*given)
        if get_ident() not in arrived:
            arrived.add(get_ident())
            everyone.wait(PATIENCE)
        return found

    monkeypatch.setattr(owner, name, together)


@pytest.fixture
def due(poland):
    poland.set_deadline(at="2027-03-10T09:00", every_days=7)
    poland.report()
    poland.clock.set("2027-03-10 09:00")
    return poland


def test_workers_that_have_all_seen_it_due_close_one_bound_and_book_one_night(due, monkeypatch, caplog):
    due.put("umpire", "season/", pair_days=7)
    due.reply(2, *PLAYERS)
    campaign_id = due.campaign.pk
    with monkeypatch.context() as patch:
        meet_at(patch, closing, "next_step")
        meet_at(patch, pairing, "next_step")
        race(*[lambda: tasks.keep_time.do(campaign_id)] * WORKERS)
    sent = [entry.action["type"] for entry in due.campaign.entries.filter(player=None)]
    assert (sent.count("close_bound"), sent.count("book_night"), due.seated) == (1, 1, sorted(PLAYERS))
    assert (due.closes, due.deadline["extensions"], due.deadline["paused"]) == ((2, "2027-03-17 09:00"), 0, False)
    assert (audit.faults(campaign_id), caplog.records) == ([], [])


@pytest.mark.postgres
def test_the_control_with_no_lock_collides(due, monkeypatch, caplog):
    campaign_id = due.campaign.pk
    monkeypatch.setattr(ledger, "locked", lambda pk: Campaign.objects.get(pk=pk))
    meet_at(monkeypatch, closing, "read_locked")
    race(*[lambda: tasks.keep_time.do(campaign_id)] * WORKERS)
    assert [record.exc_info[0] for record in caplog.records] == [IntegrityError] * (WORKERS - 1)


def test_a_close_by_hand_at_the_same_moment_closes_one_bound(due):
    campaign_id = due.campaign.pk
    reply, _job = race(lambda: due.send("umpire", "close_bound", bound=1), lambda: tasks.keep_time.do(campaign_id))
    due.work()
    assert (reply.status_code in (200, 409), due.closes) == (True, (2, "2027-03-17 09:00"))
