"""A read that may take seconds holds up no write. On SQLite, an ordinary transaction would."""

import pytest
from django.core.management import call_command
from django.forms import model_to_dict

from campaign.accounts.models import Member
from campaign.game import serialize, state_cache
from campaign.game.ledger_stream import StoredPast
from campaign.models import Entry
from campaign.transfer.exports import writing
from scenarios.engine import timeline
from tests.support.club import figures
from tests.support.processes import race

AMEND = {"type": "amend", "battle": 1, "reason": "Miscounted", **figures(0, 300)}
READS = {
    "preview": (timeline, "plan", lambda club: club.post("umpire", "actions/?preview=true", **AMEND)),
    "amendment": (timeline, "plan", lambda club: club.post("umpire", "actions/", **AMEND)),
    "export": (writing, "_seal", lambda club: club.post("umpire", "export/")),
    "verify": (serialize, "events_of", lambda club: call_command("verify")),
}


@pytest.mark.parametrize("read", READS)
def test_a_write_commits_in_the_middle_of_it(transactional_db, found, monkeypatch, read):
    club, (module, name, run) = found(), READS[read]
    club.fight()
    step = getattr(module, name)

    def after_a_write(*given):
        race(lambda: Member.objects.get_or_create(username="latecomer"))
        return step(*given)

    monkeypatch.setattr(module, name, after_a_write)
    run(club)
    assert Member.objects.named("latecomer").exists()


def test_a_walk_through_a_ledger_that_is_left_half_way_holds_up_no_write(transactional_db, found):
    """As it is by a refusal, whose traceback may keep it from being closed."""
    campaign = found().campaign
    last = campaign.entries.last()
    copies = (Entry(**model_to_dict(last, exclude=["id"]) | {"campaign": campaign, "number": n}) for n in range(9, 500))
    Entry.objects.bulk_create(copies)
    walks = [serialize.events_of(campaign), StoredPast(campaign, state_cache.of(campaign)).entries()]
    assert all(next(walk) for walk in walks)
    race(lambda: Member.objects.create(username="latecomer"))
    assert sum(1 for _entry in walks[1]) == campaign.entries.count() - 1
