"""The work that the system owes, and the workers that do it."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from kombu.exceptions import OperationalError

from campaign.game import tasks
from campaign.models import PARKED_AFTER
from scenarios.registry import SCENARIOS
from tests.support.club import figures
from tests.support.processes import wait_until

pytestmark = [pytest.mark.quick, pytest.mark.both_databases]


def confirmed(club):
    battle = club.book()
    club.do("german", "report", battle=battle, **figures(200))
    club.do("pole", "confirm", battle=battle)


def test_a_confirmation_rings_for_a_worker_and_a_repeated_message_finds_nothing(
    club, monkeypatch, django_capture_on_commit_callbacks
):
    rung = []
    monkeypatch.setattr("campaign.infra.queue.enqueue_drain", rung.append)
    with django_capture_on_commit_callbacks(execute=True):
        confirmed(club)
    assert rung == [club.campaign.pk]
    assert club.state()["battles"][0]["status"] == "confirmed"
    tasks.drain(*rung)
    done = club.get("pole").json()
    tasks.drain(*rung)
    assert (done["pending"], len(done["state"]["battles"][0]["rolls"])) == (False, 2)
    assert club.get("pole").json() == done


def test_with_the_queue_down_a_result_is_kept_for_the_sweep(
    club, client, monkeypatch, django_capture_on_commit_callbacks
):
    def down(*args, **options):
        raise OperationalError("Connection refused")

    monkeypatch.setattr("celery.Celery.send_task", down)
    with django_capture_on_commit_callbacks(execute=True):
        confirmed(club)
    type(club.campaign).objects.update(owes_since="2000-01-01T00:00Z")
    assert client.get("/healthz").json()["oldest_waiting_seconds"] > 3600
    tasks.sweep()
    assert club.state()["battles"][0]["status"] == "resolved"
    assert client.get("/healthz").json() == {"database": "ok", "oldest_waiting_seconds": 0}


def test_a_close_does_not_wait_for_a_worker(club):
    confirmed(club)
    state = club.close()
    assert {"town": "plock", "side": "german", "player": "german"} in state["pins"]
    assert [roll["bound"] for roll in club.everything("pole", "rolls/")] == [1, 1]


def test_work_that_keeps_failing_is_parked_until_the_umpire_tries_again(club, client_for, monkeypatch):
    confirmed(club)
    tries = []

    def broken(*args):
        tries.append(args)
        raise ZeroDivisionError

    with monkeypatch.context() as patch:
        failing = replace(SCENARIOS["poland-1939"], decide=broken)
        patch.setattr("campaign.game.serialize.SCENARIOS", {"poland-1939": failing})
        for _sweep in range(PARKED_AFTER + 2):
            tasks.sweep()
    assert len(tries) == PARKED_AFTER
    umpire = client_for("umpire")
    assert "could not be resolved" in umpire.get(club.page).text
    assert client_for("pole").post(club.page + "retry/").status_code == 403
    umpire.post(club.page + "retry/")
    assert club.state()["battles"][0]["status"] == "resolved"


def test_a_stalled_worker_is_shown_to_the_umpire_alone_though_nothing_was_written(club, client_for, monkeypatch):
    def poll(client):
        with CaptureQueriesContext(connection) as queries:
            return client.get(club.page + "tag/").text, len(queries)

    confirmed(club)
    umpire, pole = client_for("umpire"), client_for("pole")
    assert "Finish it now" not in umpire.get(club.page).text + pole.get(club.page).text
    (tag, queries), poles = poll(umpire), poll(pole)

    later = timezone.now() + timedelta(seconds=31)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert all("Finish it now" in umpire.get(club.page + page).text for page in ("", "desk/"))
    assert poll(umpire)[0] != tag
    assert (poll(umpire)[1], poll(pole)) == (queries, poles)
    assert [club.get(who).json()["stalled"] for who in ("umpire", "pole")] == [True, False]

    assert "Finish it now" not in umpire.post(club.page + "retry/", follow=True).text
    assert club.state()["battles"][0]["status"] == "resolved"


@pytest.mark.postgres
@pytest.mark.redis
def test_a_separate_worker_resolves_a_battle_on_postgresql_and_redis(site):
    server = site(postgres=True, redis=True, start=False)
    server.start()
    tokens = server.tokens("umpire", "german", "pole")

    def ask(who, path, **body):
        reply = server.request(f"/api/v1/campaigns/{path}", body or None, token=tokens[who])
        assert reply.status in (200, 201), reply.body
        return reply.json()

    def fight(town):
        battle = ask("german", "autumn/actions/", type="book", invader="german", pole="pole", town=town)
        number = battle["state"]["battles"][0]["id"]
        ask("german", "autumn/actions/", type="report", battle=number, **figures(200))
        assert ask("pole", "autumn/actions/", type="confirm", battle=number)

    def resolved():
        wait_until(lambda: not ask("pole", "autumn/")["pending"])
        return ask("pole", "autumn/")["state"]["battles"][0]

    ask("umpire", "", name="Autumn", scenario="poland-1939")
    for username, side in (("german", "german"), ("pole", "polish")):
        ask("umpire", "autumn/players/", username=username, side=side)
    ask("german", "autumn/actions/", type="jump_off", town="mlawa")
    fight("plock")
    assert ask("pole", "autumn/")["pending"], "the web process must leave the work to a worker"
    # A request does not wait long for Redis, so its message may follow its reply.
    assert wait_until(server.queued, "the message") == 1

    server.start_worker()
    assert (resolved()["outcome"], len(resolved()["rolls"])) == ("outstanding", 2)
    wait_until(lambda: server.queued() == 0)
    ask("umpire", "autumn/actions/", type="close_bound", bound=1)
    fight("kutno")
    assert resolved()["town"] == "kutno"
    assert "Traceback" not in server.worker.output
    server.run("verify")
