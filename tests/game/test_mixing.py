"""Corrections, rulings, changes of roster and of rule, reopening, a deletion and an export, all in one campaign."""

from collections import Counter
from random import Random

import pytest

from campaign.game import audit, roster
from scenarios.registry import SCENARIOS
from tests.game.mixing import DOOMED, Mixer
from tests.scenarios.board_games.test_board_corrections import SEEDS
from tests.support.selection import also_on_postgres
from tests.transfer.games import exported, imported, move_to
from tests.web.crawl import crawl
from tests.web.test_every_scenario import seated

MOVES = 150
NEVER_REPLACED = {
    *("entry_corrected", "entry_added", "result_corrected", "roll_corrected", "points_corrected", "taken_back"),
    *("umpire_looked", "house_rule_changed", "campaign_reopened", "place_handed_on", "umpire_set"),
}


class Poller:
    """An onlooker's client, which asks only for what has happened since it last asked."""

    def __init__(self, club):
        self.club, self.cursor, self.heard = club, "1.0.0", []

    def poll(self):
        self.heard += self.club.everything(None, f"log/?cursor={self.cursor}")
        self.cursor = self.club.get(None).json()["log_cursor"]


def traces(lines):
    return Counter((line["type"], line["at"]) for line in lines if line["type"] in NEVER_REPLACED)


def seen_by(club, people):
    return {who: (club.state(who), club.everything(who, "log/"), club.get(who).json()["todo"]) for who in people}


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
@pytest.mark.parametrize("name", also_on_postgres(SCENARIOS, "poland-1939", "groza-1941"))
def test_every_way_of_putting_right_in_one_campaign(found, member, client_for, name, seed):
    club, people = seated(found, name, dice=("table", "server")[seed % 2])
    roster.enlist(club.campaign.pk, member("umpire").pk, member(DOOMED), people[1])
    mixer, poller, chance = Mixer(club, [*people, DOOMED], seed), Poller(club), Random(seed)
    for move in range(MOVES):
        mixer.move(ending=move > MOVES - 50)
        if chance.random() < 0.1:
            poller.poll()
    assert len(mixer.done) > 10
    mixer.delete_an_account()
    club.work()
    poller.poll()
    assert audit.faults(club.campaign.pk) == []
    traced = traces(club.everything(None, "log/"))
    assert traces(poller.heard) == traced

    umpire = club.campaign.players.filter(umpire=True)[0].member.username
    replies = crawl(club, client_for(umpire), "umpire")
    assert [path for path, reply in replies.items() if DOOMED.encode() in reply.getvalue()] == []

    before, file = seen_by(club, [None, *mixer.people]), exported(club)
    assert DOOMED.encode() not in file
    move_to(club, imported(file))
    assert audit.faults(club.campaign.pk) == []
    assert seen_by(club, before) == before
    mixer.id = club.campaign.pk
    for _move in range(15):
        mixer.move()
    assert audit.faults(club.campaign.pk) == []
