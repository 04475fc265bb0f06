"""The check of every campaign rests while the server is busy. The clocks here are made up."""

from types import SimpleNamespace

import pytest

from campaign.game import audit


@pytest.mark.quick
def test_it_rests_after_each_campaign_by_how_much_other_threads_ran(found, monkeypatch):
    slugs = [found(name=name, cast={}).slug for name in ("Idle", "Busy", "Swamped")]
    spent, rests, others = {"own": 100, "others": 50}, [], iter([0, 0.25, 60])

    def check(campaign_id):
        spent["own"] += 2
        spent["others"] += next(others)
        return []

    clocks = {"process_time": lambda: sum(spent.values()), "thread_time": lambda: spent["own"]}
    monkeypatch.setattr(audit, "time", SimpleNamespace(**clocks, sleep=rests.append))
    monkeypatch.setattr(audit, "faults", check)
    assert list(audit.faults_by_slug()) == slugs
    assert rests == [0, 0.25 * audit.REST, audit.MOST_REST_SECONDS]
