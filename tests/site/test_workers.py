import signal
import sys

import pytest
from redis import Redis

from campaign.infra.celery import app, make_app
from campaign.site.workers import SWEEP
from tests.support.processes import wait_until

PROBE = [sys.executable, "-c", "import tests.site.worker_probe"]


def hear(probe, words):
    """Waits for the probe to say this again, and returns what it has said meanwhile."""
    start = len(probe.output)
    probe.wait_for(lambda: words in probe.output[start:])
    return probe.output[start:]


def test_the_sweep_is_a_registered_task():
    app.loader.import_default_modules()
    assert SWEEP in app.tasks


@pytest.mark.parametrize("redis", [False, pytest.param(True, marks=pytest.mark.redis)], ids=["memory", "redis"])
def test_neither_endless_slow_work_nor_a_failed_sweep_holds_anything_up(site, redis):
    probe = site(redis=redis, start=False).spawn("probe", PROBE)
    assert "quick ran on worker-celery" in hear(probe, "quick ran")
    hear(probe, "swept")
    assert "the first sweep fails" in probe.output


@pytest.mark.redis
def test_work_resumes_after_redis_is_frozen_or_restarted(site):
    club = site(redis=True, start=False)
    probe = club.spawn("probe", PROBE)
    hear(probe, "quick ran")

    club.redis.send_signal(signal.SIGSTOP)
    try:
        hear(probe, "the broker refused")
    finally:
        club.redis.send_signal(signal.SIGCONT)
    hear(probe, "quick ran")

    club.redis.stop()
    hear(probe, "the broker refused")
    hear(probe, "swept")
    club.start_redis()
    assert "worker-celery" in hear(probe, "quick ran")


@pytest.mark.redis
def test_a_worker_outlasts_a_redis_that_refuses_and_leaves_another_programs_messages_alone(site):
    club = site(redis=True, start=False)
    with Redis.from_url(club.env["REDIS_URL"]) as broker:
        broker.lpush("celery", "another program's")
        probe = club.spawn("probe", PROBE)
        hear(probe, "quick ran")
        # As when it is full, cannot save or has become a replica: it answers, but with errors.
        broker.execute_command("ACL", "SETUSER", "default", "-brpop")
        wait_until(lambda: "NoPermissionError" in probe.output, "Redis to refuse the worker")
        broker.execute_command("ACL", "SETUSER", "default", "+brpop")
        hear(probe, "quick ran")
        assert [key for key in broker.scan_iter() if b"maproom:" not in key] == [b"celery"]
        assert broker.lrange("celery", 0, -1) == [b"another program's"]


@pytest.mark.parametrize(("query", "required"), [("", "CERT_REQUIRED"), ("?ssl_cert_reqs=none", "CERT_NONE")])
def test_the_certificate_of_a_rediss_address_is_checked_unless_it_says_not(site, query, required):
    club = site(env={"REDIS_URL": f"rediss://localhost/0{query}"}, start=False)
    ask = "from campaign.infra.celery import app; print(app.connection_for_write().ssl)"
    assert required in club.run("shell", "--command", ask).stdout


def test_celery_does_not_put_the_working_folder_on_the_import_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    make_app()
    assert str(tmp_path) not in sys.path
