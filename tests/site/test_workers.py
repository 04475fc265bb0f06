import signal
import sys
from pathlib import Path

import pytest

from campaign.site.celery import app
from campaign.site.workers import SWEEP

# -P keeps the script's own folder off the import path.
PROBE = [sys.executable, "-P", str(Path(__file__).with_name("worker_probe.py"))]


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
