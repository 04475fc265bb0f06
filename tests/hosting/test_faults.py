"""The fault run, cut short: each fault once, and no limit on any request's time. `make faults` is the whole."""

import shutil
from contextlib import ExitStack

import pytest

from tests.faults import breakages, checks, drills, rigs
from tests.faults.runs import Run

pytestmark = pytest.mark.hosting

FIRST = "id = (SELECT min(id) FROM campaign_entry WHERE action LIKE '%\"{}\"%')"
COPY = (
    "CREATE TEMP TABLE twin AS SELECT * FROM campaign_entry WHERE {};"
    "UPDATE twin SET id = 1000000, number = 1000000, key = '';"
    "INSERT INTO campaign_entry SELECT * FROM twin;"
)
DAMAGE = {
    "accepted but lost": f"DELETE FROM campaign_entry WHERE {FIRST.format('report')}",
    "stored more often than accepted": COPY.format(FIRST.format("confirm")),
    "was resolved 0 times": f"DELETE FROM campaign_entry WHERE {FIRST.format('resolve')}",
    "deadlines passed in": "DELETE FROM campaign_entry WHERE player IS NULL AND action LIKE '%close_bound%'",
    "was paired twice": COPY.format(FIRST.format("book_night").removesuffix(")") + " AND player IS NULL)"),
    "was made 2 times": COPY.format(FIRST.format("roll")),
    "used more often than rolled": COPY.format("id = (SELECT min(id) FROM campaign_entry WHERE events LIKE '%lot.%')"),
    "rolled and never used": "UPDATE campaign_roll SET key = key || '.0' WHERE key LIKE 'lot.%'",
    "players saw a roll": "UPDATE campaign_roll SET value = value % sides + 1",
    "maproom verify failed": "DELETE FROM campaign_pin",
}


@pytest.fixture
def cleanup(tmp_path):
    with ExitStack() as stack:
        # pytest shows this only for a test that failed.
        stack.callback(lambda: print(rigs.last_words(tmp_path)))
        yield stack


def play(rig, faults):
    run = Run(rig, seed=1939)
    run.play(faults, battles=40, rounds=1, seconds=900)
    assert run.happened == dict.fromkeys(faults, 1)
    return run


@pytest.mark.postgres
@pytest.mark.redis
def test_separate_processes_lose_nothing_and_recover_by_themselves(tmp_path, cleanup):
    run = play(rigs.Separate(tmp_path, cleanup, webs=2, workers=2), breakages.SEPARATE)
    drills.drill(run.rig, run.club(), bounds=1)
    assert list(checks.problems(run.rig, run.record)) == []


def test_the_embedded_server_loses_nothing_and_each_check_would_notice(tmp_path, cleanup):
    rig = rigs.Embedded(tmp_path, cleanup)
    run = play(rig, breakages.EMBEDDED)
    assert list(checks.problems(rig, run.record)) == []

    rig.webs[0].kill()
    sound = shutil.copytree(rig.site.data, tmp_path / "sound")
    for complaint, damage in DAMAGE.items():
        with rig.connect() as database:
            database.executescript(damage)
        assert any(complaint in problem for problem in checks.problems(rig, run.record)), complaint
        shutil.rmtree(rig.site.data)
        shutil.copytree(sound, rig.site.data)
