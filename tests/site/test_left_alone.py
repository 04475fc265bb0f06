"""A site that nobody tends: what it clears away, and how it meets restarts and outages."""

import sqlite3
import threading
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils import timezone

from campaign.accounts import links
from campaign.accounts.models import OneTimeLink
from campaign.infra import queue
from campaign.models import Invitation
from campaign.site import housekeeping
from tests.support.processes import PATIENCE, wait_until
from tests.support.sites import MAPROOM


@pytest.mark.both_databases
def test_only_what_has_expired_is_cleared(club, client_for, member):
    def issue(name):
        client_for(name)
        links.password_path(member(name))
        club.post("umpire", "players/", name=f"Kept for {name}", side="soviet")
        assert club.post("umpire", f"invitation/?player=%23{club.campaign.players.count()}").status_code == 200

    tables = {Session: "expire_date", OneTimeLink: "expires", Invitation: "expires"}
    issue("german")
    for model, field in tables.items():
        assert model.objects.update(**{field: timezone.now() - timedelta(seconds=1)})
    issue("soviet")
    housekeeping.tidy()
    for model, field in tables.items():
        assert [when > timezone.now() for when in model.objects.values_list(field, flat=True)] == [True]


def test_a_server_tidies_by_itself_and_refuses_a_newer_database(site):
    club = site(start=False, migrated=True)
    with closing(sqlite3.connect(club.data / "maproom.sqlite3", isolation_level=None)) as database:
        database.execute("INSERT INTO django_session VALUES ('old', '', '2001-01-01 00:00:00')")
        club.start()
        wait_until(lambda: not database.execute("SELECT * FROM django_session").fetchall())
        club.stop()
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_later', '2099')")
    assert "A newer Map Room" in club.run("serve", "--port", club.port, check=False).stderr


@pytest.mark.parametrize("postgres", [False, pytest.param(True, marks=pytest.mark.postgres)])
def test_processes_that_start_together_migrate_one_at_a_time(site, postgres):
    club = site(postgres=postgres, start=False)
    starting = [club.spawn(f"adduser{number}", [*MAPROOM, "adduser", f"army{number}"]) for number in range(3)]
    assert [process.wait(3 * PATIENCE) for process in starting] == [0, 0, 0]


def test_without_the_database_people_and_scripts_are_told_to_try_again(club, client_for, monkeypatch):
    def away(*args):
        raise OperationalError("the database system is shutting down")

    monkeypatch.setattr("campaign.game.ledger.locked", away)
    browser = client_for("german")
    browser.raise_request_exception = club.api("german").raise_request_exception = False
    page = browser.post(club.page, {"type": "jump_off", "town": "mlawa"})
    reply = club.send("german", "jump_off", town="mlawa")
    assert (page.status_code, reply.status_code, reply["Retry-After"]) == (503, 503, "5")
    assert "send the form again" in page.text


def test_a_broker_that_never_answers_holds_up_no_request_and_piles_nothing_up(settings, monkeypatch):
    settings.REDIS_URL = "redis://never-used"
    thawed, sent = threading.Event(), []
    monkeypatch.setattr(queue, "WAIT_SECONDS", 0)
    monkeypatch.setattr("celery.Celery.send_task", lambda *_, args, queue: (thawed.wait(PATIENCE), sent.extend(args)))
    for campaign in range(100):
        queue.enqueue_drain(campaign)
    assert sent == []
    thawed.set()
    queue._sender.submit(list).result()
    assert sent == list(range(queue.MOST_UNSENT))
    queue.enqueue_drain(100)
    queue._sender.submit(list).result()
    assert sent[-1] == 100
